// NSNumber: classes, conversions, order, hashes and text, in every representation.
// cflags: -Wno-objc-literal-compare
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <objrt.h>

#include "check.h"

#define CHECK_TEXT(object, text) CHECK_STR([[object description] UTF8String], text)

static const long long tagLimit = (1LL << 55) - 1;

/** A user's number, which has only the primitive methods. */
@interface Tally : NSNumber
@property unsigned short count;
@end

@implementation Tally
- (const char *)objCType {
    return @encode(unsigned short);
}
- (void)getValue:(void *)value {
    *(unsigned short *)value = self.count;
}
@end

@implementation NSNumber (Doubling)
- (NSNumber *)doubled {
    return @(self.doubleValue * 2);
}
@end

static bool isTagged(id object) { return objc_is_tagged((__bridge void *)object); }

TEST(classes) {
    for (NSNumber *number in @[ @1, @2.0, @3.1415927, @(UINT64_MAX) ]) {
        CHECK_STR(object_getClassName(number), "__NSCFNumber");
        CHECK([number copy] == number);
        CHECK([number copyWithZone:NULL] == number);
    }
    CHECK([@1 superclass] == [NSNumber class]);
    CHECK([NSNumber superclass] == [NSValue class]);
    CHECK([NSValue superclass] == [NSObject class]);
    CHECK([@1 conformsToProtocol:@protocol(NSCopying)]);
    CHECK([[NSNumber alloc] init] == nil);
    CHECK_TEXT([@21 doubled], "42");
    CHECK_TEXT([@0.75 doubled], "1.5");
}

TEST(only_what_reads_back_is_tagged) {
    for (NSNumber *number in @[ @0, @-1, @2.0, @2.0f, @(tagLimit), @(-tagLimit), @(UINT_MAX) ]) {
        CHECK(isTagged(number));
    }
    for (NSNumber *number in @[ @(tagLimit + 1), @(-tagLimit - 1), @0.5, @-0.0, @(NAN), @(INFINITY), @YES ]) {
        CHECK(!isTagged(number));
    }
    CHECK(signbit([@-0.0 doubleValue]));
}

TEST(booleans_are_two_objects) {
    CHECK(@YES == [NSNumber numberWithBool:(BOOL)2]);
    CHECK(@NO == [[NSNumber alloc] initWithBool:NO]);
    CHECK(@YES != @1);
    CHECK_STR(object_getClassName(@YES), "__NSCFBoolean");
    CHECK([@YES isKindOfClass:[NSNumber class]]);
    CHECK([@YES isEqual:@1] && [@1.0 isEqual:@YES] && ![@YES isEqual:@2] && [@NO isEqual:@0]);
    CHECK_TEXT(@YES, "1");
    CHECK([@0.5 boolValue] && [@256 boolValue] && [@(1LL << 60) boolValue] && ![@-0.0 boolValue]);
}

#define CHECK_TYPE(Name, name, type, value, stored)                            \
    for (NSNumber *number in @[                                                \
             [NSNumber numberWith##Name:value], [[NSNumber alloc] initWith##Name:value] \
         ]) {                                                                  \
        CHECK(number.name##Value == (type)value);                              \
        CHECK_STR(number.objCType, @encode(stored));                           \
        struct { stored read; char guard; } box = {0, 7};                      \
        [number getValue:&box.read];                                           \
        CHECK(box.read == (stored)(type)value && box.guard == 7);              \
    }

TEST(every_type_keeps_its_extremes) {
    CHECK_TYPE(Char, char, signed char, SCHAR_MIN, signed char)
    CHECK_TYPE(UnsignedChar, unsignedChar, unsigned char, UCHAR_MAX, short)
    CHECK_TYPE(Short, short, short, SHRT_MIN, short)
    CHECK_TYPE(UnsignedShort, unsignedShort, unsigned short, USHRT_MAX, int)
    CHECK_TYPE(Int, int, int, INT_MIN, int)
    CHECK_TYPE(UnsignedInt, unsignedInt, unsigned, UINT_MAX, long)
    CHECK_TYPE(Long, long, long, LONG_MIN, long)
    CHECK_TYPE(UnsignedLong, unsignedLong, unsigned long, 5, long)
    CHECK_TYPE(LongLong, longLong, long long, LLONG_MAX, long)
    CHECK_TYPE(UnsignedLongLong, unsignedLongLong, unsigned long long, ULLONG_MAX, unsigned long)
    CHECK_TYPE(Integer, integer, NSInteger, -5, long)
    CHECK_TYPE(UnsignedInteger, unsignedInteger, NSUInteger, NSUIntegerMax, unsigned long)
    CHECK_TYPE(Float, float, float, 0.1f, float)
    CHECK_TYPE(Float, float, float, 3.0f, float)
    CHECK_TYPE(Double, double, double, DBL_MAX, double)
    CHECK_TYPE(Double, double, double, -3.0, double)
    CHECK_TYPE(Bool, bool, BOOL, YES, BOOL)
    CHECK_EQ([@((int8_t)-5) intValue], -5);
}

TEST(getters_convert_as_casts_do) {
    CHECK_EQ([@-2.9 intValue], -2);
    CHECK_EQ([@300 unsignedCharValue], 44);
    CHECK_EQ([@-1 unsignedLongLongValue], ULLONG_MAX);
    CHECK_EQ([@(ULLONG_MAX) longLongValue], -1);
    CHECK_EQ([@1e19 unsignedLongLongValue], 10000000000000000000ULL);
    CHECK_EQ([@1e300 longLongValue], LLONG_MAX);
    CHECK_EQ([@(NAN) intValue], 0);
    CHECK([@(ULLONG_MAX) doubleValue] == 0x1p64);
    CHECK([@0.1f doubleValue] == (double)0.1f);
}

TEST(order_is_mathematical) {
    NSArray<NSNumber *> *rising = @[
        @(-INFINITY), @(INT64_MIN), @(-tagLimit - 1), @(-tagLimit), @-1, @-0.5, @(NAN), @0, @YES, @1.1,
        @0x1p53, @((1LL << 53) + 1), @(tagLimit), @(tagLimit + 1), @(INT64_MAX), @(1ULL << 63),
        @(UINT64_MAX), @0x1p64, @(INFINITY)
    ];
    for (NSUInteger i = 0; i < rising.count; i++) {
        for (NSUInteger j = 0; j < rising.count; j++) {
            CHECK_EQ([rising[i] compare:rising[j]], (i > j) - (i < j));
            CHECK_EQ([rising[i] isEqual:rising[j]], i == j);
            CHECK_EQ([rising[i] isEqualToNumber:rising[j]], i == j);
        }
    }
}

TEST(text_is_exact) {
    CHECK_TEXT(@(UINT64_MAX), "18446744073709551615");
    CHECK_TEXT(@(1ULL << 63), "9223372036854775808");
    CHECK_TEXT(@(INT64_MIN), "-9223372036854775808");
    CHECK_TEXT(@(tagLimit), "36028797018963967");
    CHECK_TEXT(@(tagLimit + 1), "36028797018963968");
    CHECK_TEXT(@(-tagLimit - 1), "-36028797018963968");
    CHECK_TEXT(@'a', "97");
    CHECK_TEXT(@2.0, "2");
    CHECK_TEXT(@-0.0, "-0");
    CHECK_TEXT(@0.1f, "0.1");
    CHECK_TEXT(@1e8f, "1e+08");
    CHECK_TEXT(@1e16, "1e+16");
    CHECK_TEXT(@(M_PI), "3.141592653589793");
    CHECK_TEXT(@(-NAN), "nan");
    CHECK_TEXT(@(-INFINITY), "-inf");
    CHECK_STR([@1.5 stringValue].UTF8String, "1.5");
    CHECK_STR([@-7 descriptionWithLocale:nil].UTF8String, "-7");
}

/** The value as each type that holds it exactly. */
static NSArray<NSNumber *> *forms(long double value) {
    NSMutableArray *forms = [NSMutableArray array];
#define ADD(Name, type, least, most)                                  \
    if (value >= least && value <= most && (type)value == value) {    \
        [forms addObject:[NSNumber numberWith##Name:(type)value]];    \
    }
    ADD(Bool, BOOL, 0, 1)
    ADD(Char, signed char, SCHAR_MIN, SCHAR_MAX)
    ADD(UnsignedChar, unsigned char, 0, UCHAR_MAX)
    ADD(Short, short, SHRT_MIN, SHRT_MAX)
    ADD(UnsignedShort, unsigned short, 0, USHRT_MAX)
    ADD(Int, int, INT_MIN, INT_MAX)
    ADD(UnsignedInt, unsigned, 0, UINT_MAX)
    ADD(LongLong, long long, LLONG_MIN, LLONG_MAX)
    ADD(UnsignedLongLong, unsigned long long, 0, ULLONG_MAX)
    ADD(Float, float, -FLT_MAX, FLT_MAX)
    ADD(Double, double, -DBL_MAX, DBL_MAX)
    return forms;
}

TEST(equal_values_find_each_other) {
    const long double edges[] = {
        0, -0.0, 1, -1, 0.5, 127, 128, 255, 65535, INT_MIN, UINT_MAX, tagLimit, tagLimit + 1,
        -tagLimit - 1, INT64_MIN, INT64_MAX, 0x1p63L, UINT64_MAX, 0x1p64L,
    };
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++) {
        CHECK(forms(edges[i]).count > 0);
        for (NSNumber *key in forms(edges[i])) {
            NSDictionary *dictionary = @{key : @"found"};
            for (NSNumber *other in forms(edges[i])) {
                CHECK_EQ(key.hash, other.hash);
                CHECK(dictionary[other] != nil);
            }
        }
    }
    CHECK(@{@(NAN) : @1}[@(-(double)NAN)] != nil);
    CHECK(@{@(UINT64_MAX) : @1}[@-1] == nil);
}

TEST(nil_and_other_classes) {
    NSNumber *none = nil;
    id text = @"1";
    for (NSNumber *number in @[ @1, @1.5, @YES ]) {
        CHECK(![number isEqual:none] && ![number isEqual:text]);
        CHECK_RAISES(NSInvalidArgumentException, [number compare:none]);
        CHECK_RAISES(NSInvalidArgumentException, [number compare:text]);
        CHECK_RAISES(NSInvalidArgumentException, [number isEqualToNumber:none]);
    }
}

TEST(a_subclass_needs_only_the_primitives) {
    Tally *tally = [Tally new];
    tally.count = 65535;
    CHECK_EQ(tally.intValue, 65535);
    CHECK([tally isEqual:@65535.0] && [@65535 isEqual:tally]);
    CHECK_EQ(tally.hash, [@65535 hash]);
    CHECK_EQ([@1 compare:tally], NSOrderedAscending);
    CHECK_TEXT(tally, "65535");
}
