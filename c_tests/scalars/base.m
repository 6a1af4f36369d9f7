// cflags: -fobjc-arc-exceptions
// Foundation's macros and plain functions.
#import <Foundation/Foundation.h>

#include "check.h"

typedef NS_ENUM(uint8_t, Suit) { Hearts, Spades };
typedef NS_OPTIONS(NSUInteger, Sides) { Left = 1, Right = 2 };

NS_ASSUME_NONNULL_BEGIN
API_AVAILABLE(macos(10.10), ios(8.0))
@interface Card : NSObject <NSSecureCoding>
@property(nonatomic) NSInteger rank NS_SWIFT_NAME(value);
- (instancetype)init NS_UNAVAILABLE;
- (instancetype)initWithRank:(NSInteger)rank NS_DESIGNATED_INITIALIZER NS_AVAILABLE(10_6, 4_0);
@end
NS_ASSUME_NONNULL_END

@implementation Card
+ (BOOL)supportsSecureCoding {
    return YES;
}
- (instancetype)initWithRank:(NSInteger)rank {
    if ((self = [super init])) _rank = rank;
    return self;
}
- (instancetype)initWithCoder:(NSCoder *)coder {
    return [self initWithRank:[coder decodeIntegerForKey:@"rank"]];
}
- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeInteger:self.rank forKey:@"rank"];
}
@end

@interface KeyLengths : NSCoder
@end

@implementation KeyLengths
- (NSInteger)decodeIntegerForKey:(NSString *)key {
    return (NSInteger)key.length;
}
@end

TEST(macros) {
    int calls = 0;
    CHECK(MAX(MIN(++calls, 5), ABS(-++calls - 10)) == 12 && calls == 2);
    CHECK(MIN(0.5, 1) == 0.5 && ABS(-0.5) == 0.5);
    Sides both = Left | Right;
    CHECK(sizeof(Suit) == 1 && both == 3 && NSNotFound == NSIntegerMax);
    CHECK_EQ(NSSwapHostIntToBig(0x01020304), 0x04030201);
    CHECK_EQ(NSSwapLittleShortToHost(0x0102), 0x0102);
}

TEST(bridging_moves_ownership) {
    __weak id weak;
    @autoreleasepool {
        CFTypeRef held = CFBridgingRetain([NSObject new]);
        weak = (__bridge id)held;
        CFRelease(CFRetain(held));
        CHECK(weak != nil && CFBridgingRelease(held) != nil);
    }
    CHECK(weak == nil);
}

#if !__has_include(<dispatch/dispatch.h>)
TEST(dispatch_once_without_libdispatch) {
    static dispatch_once_t once;
    __block int runs = 0;
    for (int i = 0; i < 3; i++) dispatch_once(&once, ^{ runs++; });
    CHECK_EQ(runs, 1);
}
#endif

TEST(names) {
    CHECK_STR(NSStringFromClass([Card class]).UTF8String, "Card");
    CHECK_STR(NSStringFromSelector(@selector(initWithRank:)).UTF8String, "initWithRank:");
    CHECK_STR(NSStringFromProtocol(@protocol(NSSecureCoding)).UTF8String, "NSSecureCoding");
    CHECK(NSClassFromString(@"Card") == [Card class] && NSClassFromString(@"NSNumber") == [NSNumber class]);
    CHECK(NSSelectorFromString(@"rank") == @selector(rank));
    CHECK(NSProtocolFromString(@"NSSecureCoding") == @protocol(NSSecureCoding));
    CHECK(!NSClassFromString(@"Absent") && !NSClassFromString(@"Card\0s") && !NSProtocolFromString(@"Absent"));

    id none = nil;
    SEL noSelector = NULL;
    CHECK(!NSStringFromClass(none) && !NSStringFromSelector(noSelector) && !NSStringFromProtocol(none));
    CHECK(!NSClassFromString(none) && !NSSelectorFromString(none) && !NSProtocolFromString(none));
}

TEST(sizes_of_encodings) {
    NSUInteger size = 0, alignment = 0;
    CHECK_STR(NSGetSizeAndAlignment("{?=cd[3s]}i", &size, &alignment), "i");
    CHECK(size == 24 && alignment == 8);
    CHECK_STR(NSGetSizeAndAlignment("^v", NULL, NULL), "");
    CHECK_RAISES(NSInvalidArgumentException, NSGetSizeAndAlignment("{?=c", &size, NULL));
}

TEST(ranges) {
    NSRange a = {2, 4}, b = {5, 3}, apart = {6, 1};
    CHECK(NSLocationInRange(2, a) && NSLocationInRange(5, a) && !NSLocationInRange(6, a) && !NSLocationInRange(1, a));
    CHECK_STR(NSStringFromRange(NSUnionRange(a, b)).UTF8String, "{2, 6}");
    CHECK_STR(NSStringFromRange(NSIntersectionRange(b, a)).UTF8String, "{5, 1}");
    CHECK_STR(NSStringFromRange(NSIntersectionRange(a, apart)).UTF8String, "{0, 0}");
    NSRange large = {NSNotFound, NSUIntegerMax};
    CHECK(NSEqualRanges(NSRangeFromString(NSStringFromRange(large)), large));
    CHECK(NSEqualRanges(NSRangeFromString(@"at 7"), NSMakeRange(7, 0)));
}

TEST(geometry) {
    NSRect a = NSMakeRect(0, 0, 4, 4), b = CGRectMake(2, 3, 4, 4), apart = NSOffsetRect(a, 4, 0);
    CHECK_STR(NSStringFromRect(NSIntersectionRect(a, b)).UTF8String, "{{2, 3}, {2, 1}}");
    CHECK_STR(NSStringFromRect(NSUnionRect(a, b)).UTF8String, "{{0, 0}, {6, 7}}");
    CHECK(NSEqualRects(NSUnionRect(NSZeroRect, b), b) && NSIntersectsRect(a, b) && !NSIntersectsRect(a, apart));
    CHECK(NSContainsRect(a, NSInsetRect(a, 1, 1)) && !NSContainsRect(a, b));
    CHECK(NSPointInRect(NSZeroPoint, a) && !NSPointInRect(NSMakePoint(4, 0), a) && NSMidY(b) == 5);
    CHECK_STR(NSStringFromPoint(CGPointMake(0.1, -2)).UTF8String, "{0.10000000000000001, -2}");
    CHECK_STR(NSStringFromSize(NSSizeFromString(@"width=1.5e1; height=-.5")).UTF8String, "{15, -0.5}");
    CHECK(NSEqualPoints(NSPointFromString(@"{3}"), NSMakePoint(3, 0)));
    CHECK(NSEqualRects(NSRectFromString(NSStringFromRect(b)), b));
}

TEST(the_coder_is_abstract) {
    NSCoder *coder = [KeyLengths new];
    Card *card = [[Card alloc] initWithCoder:coder];
    CHECK_EQ(card.rank, 4);
    CHECK(![NSCoder new].allowsKeyedCoding);
    CHECK_RAISES(NSInvalidArgumentException, [card encodeWithCoder:coder]);
}
