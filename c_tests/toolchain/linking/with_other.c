#include <objrt.h>

uint32_t other_sum(uint32_t count);

int main(void) {
    id string = objc_string_from_utf8("a string on the heap", 20);
    bool right = other_sum(4) == 10 && objc_retain_count(string) == 1;
    objc_release(string);
    return !right;
}
