#include <json.h>

#include "totals.h"

typedef json_object *Value;

#define new_object json_object_new_object
#define new_array() json_object_new_array_ext(4)
#define new_integer json_object_new_int64
#define new_real json_object_new_double
#define new_string json_object_new_string_len
// The keys are literals, which json-c can be told not to copy.
#define put(object, key, value) json_object_object_add_ex(object, key, value, JSON_C_OBJECT_KEY_IS_CONSTANT)
#define push json_object_array_add
#define element json_object_array_get_idx
#define integer_at(object, key) json_object_get_int64(json_object_object_get(object, key))
#define drop json_object_put

static void walk(Value value, struct Totals *totals) {
    json_object_iter entry;
    totals->values++;
    switch (json_object_get_type(value)) {
    case json_type_object:
        json_object_object_foreachC(value, entry) walk(entry.val, totals);
        break;
    case json_type_array:
        for (size_t index = 0; index < json_object_array_length(value); index++) walk(element(value, index), totals);
        break;
    case json_type_string:
        totals->text_bytes += (size_t)json_object_get_string_len(value);
        break;
    default:
        totals->sum += json_object_get_double(value);
    }
}

#include "document.h"
