/* Half-open ranges of indexes. */
#pragma once

#import <Foundation/NSValue.h>

typedef struct __attribute__((objc_boxable)) _NSRange {
    NSUInteger location;
    NSUInteger length;
} NSRange;
typedef NSRange *NSRangePointer;

NS_INLINE NSRange NSMakeRange(NSUInteger location, NSUInteger length) {
    NSRange range = {location, length};
    return range;
}

/** The first index after the range. */
NS_INLINE NSUInteger NSMaxRange(NSRange range) { return range.location + range.length; }

NS_INLINE BOOL NSLocationInRange(NSUInteger location, NSRange range) {
    return location >= range.location && location - range.location < range.length;
}

NS_INLINE BOOL NSEqualRanges(NSRange a, NSRange b) {
    return a.location == b.location && a.length == b.length;
}

NS_INLINE NSRange NSUnionRange(NSRange a, NSRange b) {
    NSUInteger start = MIN(a.location, b.location);
    return NSMakeRange(start, MAX(NSMaxRange(a), NSMaxRange(b)) - start);
}

/** {0, 0} unless one range starts inside the other. */
NS_INLINE NSRange NSIntersectionRange(NSRange a, NSRange b) {
    if (!NSLocationInRange(a.location, b) && !NSLocationInRange(b.location, a)) {
        return NSMakeRange(0, 0);
    }
    NSUInteger start = MAX(a.location, b.location);
    return NSMakeRange(start, MIN(NSMaxRange(a), NSMaxRange(b)) - start);
}

NS_ASSUME_NONNULL_BEGIN

/** "{location, length}". */
FOUNDATION_EXPORT NSString *NSStringFromRange(NSRange range);
/** The first two integers of the text; 0 for each that is missing. */
FOUNDATION_EXPORT NSRange NSRangeFromString(NSString *text);

@interface NSValue (NSValueRangeExtensions)
+ (NSValue *)valueWithRange:(NSRange)range;
@property(readonly) NSRange rangeValue;
@end

NS_ASSUME_NONNULL_END
