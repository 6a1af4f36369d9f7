/* Stops with a value of every kind in a local variable. */
#include <objrt.h>
#include <stdlib.h>
#include <string.h>

static id string(const char *text) { return objc_string_from_utf8(text, strlen(text)); }

#define LOCAL __attribute__((unused)) id

int main(void) {
    Class Widget = objc_class_define("Widget", NULL, 8, NULL), Colour = objc_class_define("Colour", NULL, 0, NULL);
    objc_tagged_register_class(20, Colour);
    objc_tagged_register_class(200, Colour);
    LOCAL v_nil = NULL, v_class = (id)Widget, v_object = objc_retain(objc_object_new(Widget));
    LOCAL v_wild = (id)0x1000, v_not_object = calloc(1, 64);
    LOCAL v_extended = objc_tagged_encode(20, 0xabc), v_keyless = objc_tagged_encode(200, 0xdef);
    LOCAL v_unregistered = objc_tagged_encode(1, 5);
    LOCAL v_ascii = string("a\"b"), v_six_bit = string("September"), v_five_bit = string("11111111113");
    LOCAL v_heap = string("too long to be tagged"), v_wide = string("né 🙂"), v_constant = OBJC_STRING("café");
    LOCAL v_mutable = objc_mutable_copy(v_ascii);
    LOCAL v_int = objc_number_from_int32(-7), v_whole = objc_number_from_double(2);
    LOCAL v_real = objc_number_from_double(0.25), v_large = objc_number_from_uint64(UINT64_MAX);
    LOCAL v_bool = objc_number_from_bool(true);
    LOCAL v_date = objc_date_from_seconds(-86400.5), v_far_date = objc_date_from_seconds(1e15);
    LOCAL v_array = objc_array_new(), v_dictionary = objc_dictionary_new(), v_set = objc_set_new();
    LOCAL v_long = objc_array_new(), v_itself = objc_array_new();
    objc_set_add(v_set, v_int);
    objc_set_add(v_set, v_bool);
    objc_array_append(v_array, v_set);
    objc_array_insert(v_array, 0, v_real);
    objc_dictionary_set(v_dictionary, v_ascii, v_array);
    objc_dictionary_set(v_dictionary, v_int, v_whole);
    for (int i = 0; i < 1000; i++) objc_array_append(v_long, objc_number_from_int32(i % 2));
    objc_array_append(v_itself, v_itself);
    __builtin_trap();
}
