/* Small values live inside the pointer. The rest are counted objects. */
#include <objrt.h>
#include <stdio.h>

/* Prints a row, and releases the value. */
static void show(const char *what, id value) {
    printf("%-22s %-22s 0x%016zx  %-10s ", what, object_getClassName(value), (size_t)value,
           objc_region_name(objc_memory_region(value)));
    size_t count = objc_retain_count(value);
    if (count == SIZE_MAX) {
        puts("immortal");
    } else {
        printf("%zu\n", count);
    }
    objc_release(value);
}

static void finalize_point(id point) {
    printf("The last release finalized the %s.\n", object_getClassName(point));
}

OBJC_STRING_CONSTANT(greeting, "hello");

int main(void) {
    printf("%-22s %-22s %-18s  %-10s %s\n", "value", "class", "pointer", "storage", "count");
    show("42", objc_number_from_int32(42));
    show("2.0", objc_number_from_double(2.0));
    show("3.1415927", objc_number_from_double(3.1415927));
    show("UINT64_MAX", objc_number_from_uint64(UINT64_MAX));
    show("\"abc\"", objc_string_from_cstring("abc"));
    show("\"abcdefghijk\"", objc_string_from_cstring("abcdefghijk"));
    show("a constant string", greeting);
    show("a mutable copy of it", objc_mutable_copy(greeting));
    show("a date", objc_date_from_seconds(800000000));

    id point = objc_object_new(objc_class_define("Point", NULL, 2 * sizeof(double), finalize_point));
    show("our own, retained", objc_retain(point));
    objc_release(point);
    return 0;
}
