#include <objrt.h>

#include "totals.h"

typedef id Value;

#define new_object objc_dictionary_new
#define new_array objc_array_new
#define new_integer objc_number_from_int64
#define new_real objc_number_from_double
#define new_string objc_string_from_utf8
#define put(object, key, value) objc_dictionary_set_owned(object, OBJC_STRING(key), value)
#define push objc_array_append_owned
#define element objc_array_get
#define integer_at(object, key) integer_of(objc_dictionary_get(object, OBJC_STRING(key)))
#define drop objc_release

static int64_t integer_of(id number) {
    int64_t integer = 0;
    objc_number_get_int64(number, &integer);
    return integer;
}

static void walk(Value value, struct Totals *totals) {
    double real;
    id key, child;
    totals->values++;
    if (objc_number_get_double(value, &real)) {
        totals->sum += real;
    } else if (objc_is_string(value)) {
        totals->text_bytes += objc_string_get_utf8(value, NULL, 0);
    } else if (objc_is_array(value)) {
        size_t count;
        const id *children = objc_array_items(value, &count);
        for (size_t index = 0; index < count; index++) walk(children[index], totals);
    } else {
        objc_iterator entries = objc_iterate(value);
        while (objc_iterator_next(&entries, &key, &child)) walk(child, totals);
    }
}

#include "document.h"
