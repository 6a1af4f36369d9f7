#include <jansson.h>

#include "totals.h"

typedef json_t *Value;

#define new_object json_object
#define new_array json_array
#define new_integer json_integer
#define new_real json_real
#define new_string json_stringn
#define put json_object_set_new
#define push json_array_append_new
#define element json_array_get
#define integer_at(object, key) json_integer_value(json_object_get(object, key))
#define drop json_decref

static void walk(Value value, struct Totals *totals) {
    const char *key;
    size_t index;
    Value child;
    totals->values++;
    if (json_is_object(value)) json_object_foreach(value, key, child) walk(child, totals);
    else if (json_is_array(value)) json_array_foreach(value, index, child) walk(child, totals);
    else if (json_is_string(value)) totals->text_bytes += json_string_length(value);
    else totals->sum += json_number_value(value);
}

#include "document.h"
