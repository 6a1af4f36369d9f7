/* The smallest program that needs the library started: a tagged value and a counted one. */
#include <objrt.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    const char *greeting = "hello from C, at some length";
    id number = objc_number_from_int32(42);
    id string = objc_string_from_utf8(greeting, strlen(greeting));
    char text[64];
    objc_string_get_utf8(string, text, sizeof text);
    puts(text);
    objc_release(string);
    return !objc_is_tagged(number);
}
