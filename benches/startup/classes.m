// Loads CLASSES classes (100, 1000 or 10000), and finds and uses each one once.
// Prints: every class answered
#import "foundation.h"

#include <stdio.h>

#define DEFINE(digits) \
    @interface Loaded##digits : Base { long _field; } @end \
    @implementation Loaded##digits \
    +(int)number { return digits; } \
    -(void)method##digits {} \
    @end

// A macro cannot expand itself, so each digit has its own.
#define DEFINE_10(d) DEFINE(d##0) DEFINE(d##1) DEFINE(d##2) DEFINE(d##3) DEFINE(d##4) \
    DEFINE(d##5) DEFINE(d##6) DEFINE(d##7) DEFINE(d##8) DEFINE(d##9)
#define DEFINE_100(d) DEFINE_10(d##0) DEFINE_10(d##1) DEFINE_10(d##2) DEFINE_10(d##3) DEFINE_10(d##4) \
    DEFINE_10(d##5) DEFINE_10(d##6) DEFINE_10(d##7) DEFINE_10(d##8) DEFINE_10(d##9)
#define DEFINE_1000(d) DEFINE_100(d##0) DEFINE_100(d##1) DEFINE_100(d##2) DEFINE_100(d##3) DEFINE_100(d##4) \
    DEFINE_100(d##5) DEFINE_100(d##6) DEFINE_100(d##7) DEFINE_100(d##8) DEFINE_100(d##9)
#define DEFINE_10000(d) DEFINE_1000(d##0) DEFINE_1000(d##1) DEFINE_1000(d##2) DEFINE_1000(d##3) DEFINE_1000(d##4) \
    DEFINE_1000(d##5) DEFINE_1000(d##6) DEFINE_1000(d##7) DEFINE_1000(d##8) DEFINE_1000(d##9)
#define PASTE(a, b) a##b
#define DEFINE_ALL(count) PASTE(DEFINE_, count)(1)

@interface Base : NSObject
@end

@implementation Base
+ (int)number {
    return 0;
}
@end

DEFINE_ALL(CLASSES)

int main(void) {
    // Each name has its own storage, because ObjFW remembers look-ups by the address of the name.
    static char names[CLASSES][16];
    for (int number = CLASSES; number < 2 * CLASSES; number++) {
        char *name = names[number - CLASSES];
        snprintf(name, sizeof names[0], "Loaded%d", number);
        if ([(Class)objc_getClass(name) number] != number) return 1;
    }
    puts("every class answered");
}
