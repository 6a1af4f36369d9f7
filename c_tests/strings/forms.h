/* One text in every representation that a string can have. */
#import <Foundation/Foundation.h>

#include "check.h"

/* A subclass that has only the primitives, and counts the units that are read. */
@interface Wrapped : NSString
@property(copy) NSString *inner;
@property NSUInteger reads;
@end

@implementation Wrapped
- (instancetype)initWithCharacters:(const unichar *)characters length:(NSUInteger)length {
    if ((self = [super init])) _inner = [NSString stringWithCharacters:characters length:length];
    return self;
}
- (NSUInteger)length {
    return _inner.length;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    _reads++;
    return [_inner characterAtIndex:index];
}
@end

@interface WrappedMutable : NSMutableString
@end

@implementation WrappedMutable {
    NSMutableString *_inner;
}
- (instancetype)init {
    if ((self = [super init])) _inner = [NSMutableString string];
    return self;
}
- (NSUInteger)length {
    return _inner.length;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return [_inner characterAtIndex:index];
}
- (void)replaceCharactersInRange:(NSRange)range withString:(NSString *)replacement {
    [_inner replaceCharactersInRange:range withString:replacement];
}
@end

/* As it comes, stored two bytes a unit whatever the text, and a subclass. */
static inline NSArray<NSMutableString *> *mutable_forms(NSString *text) {
    NSMutableString *wide = [NSMutableString stringWithString:@"é"];
    [wide appendString:text];
    [wide appendString:@"."];
    [wide deleteCharactersInRange:NSMakeRange(0, 1)];
    [wide deleteCharactersInRange:NSMakeRange(text.length, 1)];
    return @[ [text mutableCopy], wide, [WrappedMutable stringWithString:text] ];
}

/* The text as given (a constant, usually), tagged or on the heap, a subclass, and the mutable forms. */
static inline NSArray<NSString *> *forms(NSString *text) {
    NSArray *immutable = @[ text, [[text mutableCopy] copy], [Wrapped stringWithString:text] ];
    return [immutable arrayByAddingObjectsFromArray:mutable_forms(text)];
}

/* Runs the statement that follows with `s` as each form of the text. */
#define EACH(text) for (NSString *s in forms(text))
/* The same, with `t` as each form of another text too. */
#define EACH_PAIR(text, other) EACH(text) for (NSString *t in forms(other))

#define CHECK_TEXT(string, expected) CHECK_STR([(string) UTF8String], expected)
#define CHECK_RANGE(range, at, count) CHECK_TEXT(NSStringFromRange(range), NSStringFromRange(NSMakeRange(at, count)).UTF8String)
#define CHECK_ABSENT(range) CHECK_RANGE(range, NSNotFound, 0)
/* Checks an array of strings, written with a bar after each. */
#define CHECK_PARTS(array, expected) CHECK_TEXT([[(array) arrayByAddingObject:@""] componentsJoinedByString:@"|"], expected)

/* Nil, where a header asks for more. */
static inline id nothing(void) {
    return nil;
}
