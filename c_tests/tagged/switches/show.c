/* Prints how this process represents the number 1, and whether it still reads as 1. */
#include <objrt.h>
#include <stdio.h>

int main(void) {
    id one = objc_number_from_int32(1), text = objc_string_from_utf8("a", 1), date = objc_date_from_seconds(1);
    int64_t value = 0;
    if (!objc_number_get_int64(one, &value) || value != 1) return 1;
    printf("%p tagged:%d%d%d%d%d\n", (void *)one, objc_is_tagged(one), objc_is_tagged(text), objc_is_tagged(date),
           objc_tagged_enabled(), objc_tagged_encode(1, 0) != NULL);
    objc_release(one);
    objc_release(text);
    objc_release(date);
}
