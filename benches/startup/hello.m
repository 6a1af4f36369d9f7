// Prints: hello, world
#import "foundation.h"

#include <stdio.h>

int main(void) {
    @autoreleasepool {
        puts([[NSString stringWithFormat:@"hello, %@", @"world"] UTF8String]);
    }
}
