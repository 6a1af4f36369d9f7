/* Subclasses that implement only the primitive methods get all the rest. */
#include "support.h"

#import <objc/runtime.h>
#include <objrt.h>

@interface Squares : NSArray
@end

@implementation Squares
- (NSUInteger)count { return 40; }
- (id)objectAtIndex:(NSUInteger)index { return [NSMutableString stringWithFormat:@"%lu", index * index]; }
@end

@interface List : NSMutableArray
@end

@implementation List {
    NSMutableArray *_items;
}
- (instancetype)init {
    if ((self = [super init])) _items = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return _items.count; }
- (id)objectAtIndex:(NSUInteger)index { return _items[index]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index { [_items insertObject:object atIndex:index]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [_items removeObjectAtIndex:index]; }
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object { _items[index] = object; }
@end

@interface Caseless : NSMutableDictionary
@end

@implementation Caseless {
    NSMutableDictionary *_entries;
}
- (instancetype)init { return [self initWithCapacity:0]; }
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    if ((self = [super init])) _entries = [NSMutableDictionary dictionaryWithCapacity:capacity];
    return self;
}
- (NSUInteger)count { return _entries.count; }
- (id)objectForKey:(id)key { return _entries[[key lowercaseString]]; }
- (NSEnumerator *)keyEnumerator { return _entries.keyEnumerator; }
- (void)setObject:(id)object forKey:(id)key { _entries[[key lowercaseString]] = object; }
- (void)removeObjectForKey:(id)key { _entries[[key lowercaseString]] = nil; }
@end

@interface Bag : NSMutableSet
@end

@implementation Bag {
    NSMutableArray *_items;
}
- (instancetype)init {
    if ((self = [super init])) _items = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return _items.count; }
- (id)member:(id)object { return [_items firstObjectCommonWithArray:@[ object ]]; }
- (NSEnumerator *)objectEnumerator { return _items.objectEnumerator; }
- (void)addObject:(id)object {
    if (![self member:object]) [_items addObject:object];
}
- (void)removeObject:(id)object { [_items removeObject:object]; }
@end

@interface Countdown : NSEnumerator
@property int left;
@end

@implementation Countdown
- (id)nextObject { return _left ? @(_left--) : nil; }
@end

@interface Unfinished : NSMutableArray
@end

@implementation Unfinished
@end

@implementation NSArray (Second)
- (id)secondObject { return self[1]; }
@end

TEST(an_array_of_computed_elements) {
    NSArray *squares = [Squares new], *plain = [squares copy];
    CHECK([plain isEqual:squares] && [squares isEqual:plain] && plain.hash == squares.hash);
    CHECK_EQUAL(looped(squares), plain);
    CHECK_EQUAL(squares.description, plain.description);
    CHECK_EQUAL(squares.reverseObjectEnumerator.nextObject, squares.lastObject);
    CHECK_EQUAL([squares secondObject], [plain secondObject]);
    CHECK_EQ([squares indexOfObject:@"49"], 7);
    CHECK_EQUAL([squares sortedArrayUsingSelector:@selector(compare:)][2], @"100");
    CHECK_EQUAL(@{plain : @1}[squares], @1);
    CHECK_EQ(objc_array_count(squares), 40);
}

TEST(a_mutable_dictionary) {
    NSMutableDictionary *headers = [Caseless dictionaryWithObjectsAndKeys:@1, @"One", nil];
    headers[@"TWO"] = @2;
    [headers addEntriesFromDictionary:@{@"Three" : @3}];
    headers[@"ONE"] = nil;
    NSDictionary *plain = @{@"two" : @2, @"three" : @3};
    CHECK([headers isKindOfClass:[Caseless class]] && [headers[@"Two"] isEqual:@2]);
    CHECK([plain isEqual:headers] && [headers isEqual:plain] && plain.hash == headers.hash);
    CHECK_EQUAL([headers copy], plain);
    CHECK_EQUAL(looped(headers), headers.allKeys);
    CHECK_EQUAL(headers.objectEnumerator.allObjects, headers.allValues);
    CHECK_EQUAL(headers.description, plain.description);
    __unsafe_unretained id keys[2] = {0}, values[2] = {0};
    [headers getObjects:values andKeys:keys count:1];
    CHECK(values[0] && plain[keys[0]] == values[0] && !keys[1] && !values[1]);
    CHECK_RAISES(NSGenericException, for (id key in headers) headers[key] = nil);
    [headers removeAllObjects];
    CHECK_EQUAL(headers, [Caseless dictionary]);
}

/* A string that has only the primitive methods. */
@interface Letter : NSString
@end

@implementation Letter
- (NSUInteger)length { return 1; }
- (unichar)characterAtIndex:(__unused NSUInteger)index { return 'x'; }
@end

TEST(a_subclass_inside_a_key_matches_the_built_in_class) {
    NSArray *own = @[ [Letter new], [Squares new] ], *builtIn = @[ @"x", [[Squares new] copy] ];
    CHECK([SET(own) containsObject:builtIn] && [SET(builtIn) containsObject:own]);
    CHECK([SET(own[1]) containsObject:builtIn[1]] && [SET(builtIn[1]) containsObject:own[1]]);
}

TEST(a_mutable_set) {
    NSMutableSet *bag = [Bag setWithObjects:@1, @2, @3, nil];
    [bag unionSet:SET(@3, @4)];
    [bag minusSet:SET(@1)];
    [bag intersectSet:SET(@1, @2, @4)];
    CHECK([bag isKindOfClass:[Bag class]] && [bag containsObject:@4]);
    CHECK([bag isEqual:SET(@2, @4)] && [SET(@2, @4) isEqual:bag] && bag.hash == [SET(@2, @4) hash]);
    CHECK_EQUAL(looped(bag), @[ @2, @4 ]);
    [bag setSet:SET(@9)];
    CHECK_EQUAL([bag mutableCopy], SET(@9));
}

TEST(an_enumerator) {
    Countdown *countdown = [Countdown new];
    countdown.left = 2;
    CHECK_EQUAL(looped(countdown), @[ @2, @1 ]);
    countdown.left = 1;
    CHECK_EQUAL(countdown.allObjects, @[ @1 ]);
}

TEST(a_missing_primitive_raises) {
    CHECK_RAISES(NSInvalidArgumentException, (void)[Unfinished new].lastObject);
    CHECK_RAISES(NSInvalidArgumentException, [[Unfinished new] insertObject:@1 atIndex:0]);
    CHECK_RAISES(NSInvalidArgumentException, [[NSEnumerator new] nextObject]);
}

TEST(a_subclass_of_the_concrete_class_made_at_run_time) {
    NSMutableArray *array = upTo(2);
    Class watched = objc_allocateClassPair([array class], "Watched", 0);
    objc_registerClassPair(watched);
    object_setClass(array, watched);
    [array addObject:@2];
    CHECK_EQUAL(looped(array), upTo(3));
}

static NSUInteger below(NSUInteger limit) { return (NSUInteger)random() % limit; }

TEST(random_changes_to_built_in_and_subclassed_arrays_follow_a_model) {
    for (NSMutableArray *array in @[ [NSMutableArray array], [List arrayWithCapacity:1] ]) {
        int model[2000], fresh = 0;
        NSUInteger count = 0;
        srandom(2);
        for (int step = 0; step < 600; step++) {
            NSUInteger at = below(count + 1), removed = below(MIN(count - at, 3u) + 1), added = below(4);
            NSMutableArray *objects = [NSMutableArray array];
            memmove(model + at + added, model + at + removed, (count - at - removed) * sizeof *model);
            for (NSUInteger i = 0; i < added; i++) [objects addObject:@((model[at + i] = fresh++) + 0.5)];
            if (removed == 0 && added == 1) [array insertObject:objects[0] atIndex:at];
            else if (removed == 1 && added == 1) array[at] = objects[0];
            else if (removed == 1 && added == 0) [array removeObject:array[at]];
            else if (removed == 0 && at == count) [array addObjectsFromArray:objects];
            else [array replaceObjectsInRange:NSMakeRange(at, removed) withObjectsFromArray:objects];
            count += added - removed;
            NSUInteger index = 0;
            for (NSNumber *number in array) CHECK_EQ(number.intValue, model[index++]);
            CHECK_EQ(index, count);
        }
        [array sortUsingSelector:@selector(compare:)];
        for (NSUInteger i = 1; i < count; i++) CHECK([array[i - 1] intValue] < [array[i] intValue]);
    }
}
