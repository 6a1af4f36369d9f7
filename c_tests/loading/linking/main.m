/* Prints the order of +load calls and constructors, and what each could see. */
#import "shapes.h"
#import <objc/runtime.h>

void note(const char *event) { printf("%s; ", event); }

@interface Square : Shape
@end
@implementation Square
+ (void)load {
    if ([Shape conformsToProtocol:@protocol(Drawable)]) note([Shape label].UTF8String);
}
@end

@interface Silent : Square
@end
@implementation Silent
@end

__attribute__((constructor(101))) static void earliest_constructor(void) { note("constructor"); }

int main(void) {
    printf("%s.\n", class_getName(objc_getClass("FoundByName")));
}
