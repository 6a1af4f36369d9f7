/* Uses the library from the earliest constructor that a program may have. */
#include <objrt.h>
#include <stdio.h>

static id early_number;

__attribute__((constructor(101))) static void before_main(void) {
    void *pool = objc_autoreleasePoolPush();
    objc_autorelease(objc_string_from_utf8("too long to be tagged", 21));
    early_number = objc_number_from_int32(7);
    objc_autoreleasePoolPop(pool);
}

__attribute__((destructor)) static void after_main(void) {
    if (objc_is_tagged(early_number) && early_number == objc_number_from_int32(7)) puts("one key throughout");
}
