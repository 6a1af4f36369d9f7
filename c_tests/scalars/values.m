// NSValue, NSDate and NSNull.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

#define CHECK_TEXT(object, text) CHECK_STR([[object description] UTF8String], text)

typedef struct __attribute__((objc_boxable)) {
    short a, b;
} Pair;

/** A user's date, which has only the primitive methods. */
@interface Moment : NSDate
@end

@implementation Moment {
    NSTimeInterval _seconds;
}
- (instancetype)initWithTimeIntervalSinceReferenceDate:(NSTimeInterval)seconds {
    if ((self = [super init])) _seconds = seconds;
    return self;
}
- (NSTimeInterval)timeIntervalSinceReferenceDate {
    return _seconds;
}
@end

static NSDate *at(NSTimeInterval seconds) { return [NSDate dateWithTimeIntervalSinceReferenceDate:seconds]; }

TEST(a_value_copies_its_bytes_and_its_type) {
    char type[32];
    strcpy(type, @encode(Pair));
    Pair pair = {1, 2}, read = {0, 0};
    NSValue *value = [NSValue valueWithBytes:&pair objCType:type], *literal = @(pair);
    pair.a = type[0] = 9;
    [value getValue:&read size:sizeof read];
    CHECK(read.a == 1 && read.b == 2);
    CHECK_STR(value.objCType, @encode(Pair));
    CHECK([value isEqual:literal] && [value isEqualToValue:literal] && value.hash == literal.hash);
    CHECK(![value isEqual:@(pair)] && ![value isEqual:nil]);
    CHECK(![value isEqual:[NSValue value:&read withObjCType:"[2s]"]]);
    CHECK([value copy] == value);
    CHECK_TEXT(value, "{length = 4, bytes = 0x01000200}");
    CHECK_RAISES(NSInvalidArgumentException, [value getValue:&read size:2]);
    CHECK_RAISES(NSInvalidArgumentException, (void)value.rangeValue);
}

TEST(a_value_may_be_large_but_needs_a_sound_type) {
    struct { long double wide; char text[2000]; } large = {1.5L, "text"}, read;
    [[[NSValue alloc] initWithBytes:&large objCType:@encode(__typeof__(large))] getValue:&read];
    CHECK(read.wide == 1.5L && strcmp(read.text, "text") == 0);
    const char *bad[] = {"", "{open=i", "[99999999999999999999i]", "!"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        CHECK_RAISES(NSInvalidArgumentException, [NSValue valueWithBytes:&large objCType:bad[i]]);
    }
    CHECK_RAISES(NSInvalidArgumentException, [NSValue valueWithBytes:(void *_Nonnull)NULL objCType:"i"]);
}

TEST(pointers_and_unretained_objects) {
    int local = 0;
    CHECK([NSValue valueWithPointer:&local].pointerValue == &local);
    __weak id weak;
    NSValue *value;
    @autoreleasepool {
        NS_VALID_UNTIL_END_OF_SCOPE id object = [NSObject new];
        weak = object;
        value = [NSValue valueWithNonretainedObject:object];
        CHECK(value.nonretainedObjectValue == object);
        CHECK(@{value : @1}[[NSValue valueWithNonretainedObject:object]] != nil);
    }
    CHECK(weak == nil && value != nil);
}

TEST(ranges_and_geometry_in_values) {
    NSRange range = {1, 2};
    NSRect rect = {{1, 2.5}, {3, 4}};
    CHECK(NSEqualRanges([NSValue valueWithRange:range].rangeValue, range));
    CHECK(NSEqualPoints([NSValue valueWithPoint:rect.origin].pointValue, rect.origin));
    CHECK(NSEqualSizes([NSValue valueWithSize:rect.size].sizeValue, rect.size));
    CHECK(NSEqualRects([NSValue valueWithRect:rect].rectValue, rect));
    CHECK([@(range) isEqual:[NSValue valueWithRange:range]]);
    CHECK([@(rect) isEqual:[NSValue valueWithRect:rect]]);
    CHECK_TEXT(@(range), "NSRange: {1, 2}");
    CHECK_TEXT(@(rect.origin), "NSPoint: {1, 2.5}");
    CHECK_TEXT(@(rect.size), "NSSize: {3, 4}");
    CHECK_TEXT(@(rect), "NSRect: {{1, 2.5}, {3, 4}}");
}

TEST(null_is_one_object) {
    CHECK([NSNull null] == [NSNull new] && [NSNull null] == [[NSNull null] copy]);
    CHECK([[NSNull null] isMemberOfClass:[NSNull class]]);
    CHECK([[NSNull null] isEqual:[NSNull null]] && ![[NSNull null] isEqual:nil]);
    CHECK_TEXT([NSNull null], "<null>");
    CHECK(@{[NSNull null] : @1}[[NSNull null]] != nil);
}

TEST(dates_are_tagged_unless_they_would_not_read_back) {
    CHECK_STR(object_getClassName([NSDate date]), "__NSTaggedDate");
    CHECK_STR(object_getClassName(at(0)), "__NSTaggedDate");
    const double odd[] = {0x1p-16, 0x1p48, 1e-300, -0.0, INFINITY};
    for (size_t i = 0; i < sizeof odd / sizeof *odd; i++) {
        double read = at(odd[i]).timeIntervalSinceReferenceDate;
        CHECK_STR(object_getClassName(at(odd[i])), "__NSDate");
        CHECK(memcmp(&read, &odd[i], sizeof read) == 0);
    }
    CHECK([at(-0.0) isEqual:at(0)] && at(-0.0).hash == at(0).hash);
}

TEST(date_arithmetic) {
    CHECK([NSDate dateWithTimeIntervalSince1970:0].timeIntervalSinceReferenceDate == -978307200);
    CHECK([[NSDate alloc] initWithTimeIntervalSince1970:1.5].timeIntervalSince1970 == 1.5);
    CHECK([[at(10) dateByAddingTimeInterval:2.5] timeIntervalSinceDate:at(1)] == 11.5);
    CHECK([[NSDate dateWithTimeInterval:1 sinceDate:at(1)] isEqualToDate:at(2)]);
    CHECK([[[NSDate alloc] initWithTimeInterval:-1 sinceDate:at(1)] isEqual:at(0)]);
    CHECK(isnan([at(1) timeIntervalSinceDate:(NSDate *_Nonnull)nil]));
}

TEST(dates_follow_the_clock) {
    double before = CFAbsoluteTimeGetCurrent();
    NSArray<NSDate *> *dates = @[
        [NSDate date], [NSDate new], NSDate.now, at(NSDate.timeIntervalSinceReferenceDate),
        [[NSDate dateWithTimeIntervalSinceNow:1e6] dateByAddingTimeInterval:-1e6],
        [[[NSDate alloc] initWithTimeIntervalSinceNow:-1e6] dateByAddingTimeInterval:1e6]
    ];
    CHECK(fabs(before + NSTimeIntervalSince1970 - time(NULL)) < 1000);
    for (NSDate *date in dates) {
        CHECK(fabs(date.timeIntervalSinceReferenceDate - before) < 1000);
        CHECK(fabs(date.timeIntervalSinceNow) < 1000);
    }
    CHECK(at(0).timeIntervalSinceNow < -before + 1000);
}

TEST(date_order_and_ties) {
    NSDate *none = nil;
    for (NSNumber *seconds in @[ @100, @0x1p50 ]) {
        NSDate *date = at(seconds.doubleValue), *same = at(seconds.doubleValue), *later = at(0x1p51);
        CHECK([date earlierDate:same] == date && [date laterDate:same] == date);
        CHECK([later earlierDate:date] == date && [date laterDate:later] == later);
        CHECK_EQ([date compare:later], NSOrderedAscending);
        CHECK_EQ([later compare:date], NSOrderedDescending);
        CHECK([date isEqual:same] && date.hash == same.hash && [date copy] == date);
        CHECK(![date isEqual:seconds] && ![date isEqual:none] && ![date isEqualToDate:none]);
        CHECK_EQ([date compare:none], NSOrderedSame);
        CHECK([date earlierDate:none] == date);
    }
}

TEST(date_text) {
    CHECK_TEXT(at(0), "2001-01-01 00:00:00 +0000");
    CHECK_TEXT(at(-0.5), "2000-12-31 23:59:59 +0000");
    CHECK_TEXT([NSDate dateWithTimeIntervalSince1970:1709210096], "2024-02-29 12:34:56 +0000");
    CHECK_TEXT(NSDate.distantPast, "0001-01-01 00:00:00 +0000");
    CHECK_STR([NSDate.distantFuture descriptionWithLocale:nil].UTF8String, "4001-01-01 00:00:00 +0000");
    CHECK_TEXT(at(INFINITY), "inf seconds from 2001");
}

TEST(a_date_subclass_needs_only_the_primitives) {
    Moment *moment = [Moment dateWithTimeIntervalSince1970:NSTimeIntervalSince1970 + 60];
    CHECK([moment isMemberOfClass:[Moment class]]);
    CHECK([moment isEqual:at(60)] && [at(60) isEqual:moment] && moment.hash == at(60).hash);
    CHECK_TEXT([moment dateByAddingTimeInterval:1], "2001-01-01 00:01:01 +0000");
    CHECK(fabs([Moment date].timeIntervalSinceNow) < 1000);
}

#define BOXED(x) [NSValue value:&(__typeof__(x)){x} withObjCType:@encode(__typeof__(x))]

/// Whether the two are equal, which must not depend on their order or on who asks.
static BOOL agree(NSValue *first, NSValue *second) {
    BOOL equal = [first isEqual:second];
    for (NSArray<NSValue *> *pair in @[ @[ first, second ], @[ second, first ] ]) {
        CHECK_EQ([pair[0] isEqualToValue:pair[1]], equal);
        CHECK_EQ([@[ pair[0] ] containsObject:pair[1]], equal);
        CHECK_EQ([@[ pair[0] ] isEqual:@[ pair[1] ]], equal);
        CHECK_EQ([[NSSet setWithObject:pair[0]] containsObject:pair[1]], equal);
        CHECK_EQ(@{pair[0] : @1}[pair[1]] != nil, equal);
    }
    CHECK(!equal || first.hash == second.hash);
    return equal;
}

TEST(a_value_equals_a_number_of_its_type) {
    CHECK(agree(BOXED(-42), @(-42)) && agree(BOXED(1.5f), @1.5f) && agree(BOXED(0.1), @0.1) && agree(BOXED(LLONG_MAX), @LLONG_MAX));
    CHECK(!agree(BOXED(41), @42) && !agree(BOXED(42), @42.0) && !agree([NSValue valueWithPointer:NULL], @0));
    CHECK(agree(BOXED(0.1), [NSDecimalNumber decimalNumberWithString:@"0.1"]));
    CHECK(!agree(BOXED(0.1), [NSDecimalNumber decimalNumberWithString:@"0.1000000000000000000000001"]));
    CHECK(!agree(BOXED(0x1p60), [NSDecimalNumber decimalNumberWithString:@"1152921504606846977"]));
}
