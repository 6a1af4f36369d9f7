// Who owns the numbers, dates and data that methods return.
#import <Foundation/Foundation.h>

#include "check.h"

@interface NSObject (Counting)
- (BOOL)_tryRetain;
- (BOOL)_isDeallocating;
@end

TEST(tagged_values_and_singletons_are_immortal) {
    id values[] = {@1, @2.0, @YES, [NSDate date], [NSNull null]};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        [values[i] release];
        CHECK([values[i] _tryRetain] && ![values[i] _isDeallocating]);
        CHECK_EQ([values[i] retainCount], NSUIntegerMax);
    }
}

TEST(an_initialiser_gives_one_reference) {
    id values[] = {
        [[NSNumber alloc] initWithDouble:3.1415927],
        [[[@1 class] alloc] initWithUnsignedLongLong:UINT64_MAX],
        [[NSDate alloc] initWithTimeIntervalSince1970:1e300],
        [[NSValue alloc] initWithBytes:"x" objCType:"c"],
        [[[[NSData data] class] alloc] initWithBytes:"x" length:1],
        [NSMutableData new],
    };
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        CHECK_EQ([values[i] retainCount], 1);
        CHECK([values[i] _tryRetain] && [values[i] retainCount] == 2);
        [values[i] release];
        [values[i] release];
    }
}

TEST(a_factory_gives_its_reference_to_the_pool) {
    id values[4];
    @autoreleasepool {
        values[0] = [@0.5 retain];
        values[1] = [[NSMutableData dataWithLength:1] retain];
        values[2] = [[NSString stringWithFormat:@"%20d", 1] retain];
        values[3] = [NSStringFromRect(NSZeroRect) retain];
        for (int i = 0; i < 4; i++) CHECK_EQ([values[i] retainCount], 2);
    }
    for (int i = 0; i < 4; i++) {
        CHECK_EQ([values[i] retainCount], 1);
        [values[i] release];
    }
}

TEST(a_description_outlives_its_string) {
    NSString *string = [[NSString alloc] initWithFormat:@"too long for a tag: %d", 1];
    NSString *description = string.description;
    CHECK_EQ(string.retainCount, 2);
    [string release];
    CHECK([description isEqual:@"too long for a tag: 1"]);
}
