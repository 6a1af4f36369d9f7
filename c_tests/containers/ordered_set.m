/* NSOrderedSet and NSMutableOrderedSet. */
#import "../collections/support.h"

#define ORDERED(...) [NSMutableOrderedSet orderedSetWithObjects:__VA_ARGS__, nil]

/* Has only the primitive methods. */
@interface Listed : NSMutableOrderedSet
@property NSMutableArray *list;
@end

@implementation Listed
- (instancetype)init {
    if ((self = [super init])) _list = [NSMutableArray array];
    return self;
}
- (NSUInteger)count { return _list.count; }
- (id)objectAtIndex:(NSUInteger)index { return _list[index]; }
- (NSUInteger)indexOfObject:(id)object { return [_list indexOfObject:object]; }
- (void)removeObjectAtIndex:(NSUInteger)index { [_list removeObjectAtIndex:index]; }
- (void)insertObject:(id)object atIndex:(NSUInteger)index {
    if (![_list containsObject:object]) [_list insertObject:object atIndex:index];
}
- (void)replaceObjectAtIndex:(NSUInteger)index withObject:(id)object {
    if (![_list containsObject:object]) _list[index] = object;
}
@end

static NSComparator const ascending = ^(NSNumber *a, NSNumber *b) { return [a compare:b]; };

static NSUInteger below(NSUInteger limit) { return (NSUInteger)random() % limit; }

static NSIndexSet *someIndexes(NSUInteger limit) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet];
    NSUInteger odds = 1 + below(12);
    for (NSUInteger index = 0; index < limit; index++)
        if (below(odds) == 0) [indexes addIndex:index];
    return indexes;
}

/* Does one random thing to both. `fresh` counts up through numbers that neither has seen. */
static void step(NSMutableOrderedSet *set, NSMutableArray *model, int *fresh) {
    NSUInteger count = model.count, at = below(count + 1), other = below(count + 1);
    NSIndexSet *indexes = someIndexes(count);
    NSMutableArray *added = [NSMutableArray array];
    switch (count < 20 ? 0 : below(11)) {
    case 0:
        indexes = someIndexes(count + 70);
        while (added.count < indexes.count) [added addObject:@((*fresh)++)];
        if (count > 150 || (indexes.count && indexes.lastIndex >= count + added.count)) break;
        [set insertObjects:added atIndexes:indexes];
        [model insertObjects:added atIndexes:indexes];
        break;
    case 1:
    case 2:
        [set insertObject:@(*fresh) atIndex:at];
        [model insertObject:@((*fresh)++) atIndex:at];
        break;
    case 3:
        [set removeObject:model[at % count]];
        [model removeObjectAtIndex:at % count];
        break;
    case 4:
        set[at] = model[at] = @((*fresh)++);
        break;
    case 5:
        [set exchangeObjectAtIndex:at % count withObjectAtIndex:other % count];
        [model exchangeObjectAtIndex:at % count withObjectAtIndex:other % count];
        break;
    case 6:
        at = below(count - indexes.count + 1);
        [added setArray:[model objectsAtIndexes:indexes]];
        [set moveObjectsAtIndexes:indexes toIndex:at];
        [model removeObjectsAtIndexes:indexes];
        [model replaceObjectsInRange:NSMakeRange(at, 0) withObjectsFromArray:added];
        break;
    case 7:
        [set removeObjectsAtIndexes:indexes];
        [model removeObjectsAtIndexes:indexes];
        break;
    case 8: {
        NSRange range = NSMakeRange(at, below(count - at + 1));
        [set sortRange:range options:0 usingComparator:ascending];
        [added setArray:[[model subarrayWithRange:range] sortedArrayUsingComparator:ascending]];
        [model replaceObjectsInRange:range withObjectsFromArray:added];
        break;
    }
    case 9:
        [added setArray:[model objectsAtIndexes:indexes].reverseObjectEnumerator.allObjects];
        [set replaceObjectsAtIndexes:indexes withObjects:added];
        [model replaceObjectsAtIndexes:indexes withObjects:added];
        break;
    default:
        [set insertObject:model[other % count] atIndex:at];
        [set addObjectsFromArray:[model objectsAtIndexes:indexes]];
    }
}

static void followsAnArray(NSMutableOrderedSet *set, int steps) {
    NSMutableArray *model = [NSMutableArray array];
    NSArray *view = set.array;
    int fresh = 0;
    srandom(7);
    while (steps--) @autoreleasepool {
        step(set, model, &fresh);
        CHECK_EQUAL(view, model);
        if (steps % 16) continue;
        for (NSUInteger index = 0; index < model.count; index++) CHECK_EQ([set indexOfObject:model[index]], index);
        CHECK_EQ([set indexOfObject:@(fresh)], NSNotFound);
    }
}

TEST(follows_an_array_through_random_changes) { followsAnArray([NSMutableOrderedSet orderedSet], 600); }

TEST(a_subclass_needs_only_the_primitives) {
    followsAnArray([Listed orderedSet], 100);
    Listed *set = [Listed orderedSetWithArray:@[ @1, @2, @1 ]];
    CHECK_EQUAL(set.list, @[ @1, @2 ]);
    CHECK_EQUAL(looped(set), @[ @1, @2 ]);
    CHECK_EQUAL(ORDERED(@1, @2), set);
    CHECK_EQUAL([set copy], set);
    [set removeAllObjects];
    CHECK_EQ(set.list.count, 0);
}

TEST(keeps_the_first_of_equal_objects) {
    NSString *first = [@"a rather long string" mutableCopy];
    NSMutableOrderedSet *set = ORDERED(first, @"b", [first copy], @"c");
    CHECK_EQ(set.count, 3);
    CHECK(set.firstObject == first);
    CHECK([set.set member:@"a rather long string"] == first);
    set[1] = @"c";
    [set insertObjects:@[ @"c", @"d" ] atIndexes:[NSIndexSet indexSetWithIndexesInRange:NSMakeRange(3, 2)]];
    CHECK_EQUAL(set.array, @[ first, @"b", @"c", @"d" ]);
    set[0] = @"a rather long string";
    CHECK(set[0] != first);
    CHECK_EQ([set indexOfObject:first], 0);
}

TEST(a_member_whose_hash_has_changed_can_be_removed) {
    NSMutableString *name = [@"before" mutableCopy];
    NSMutableOrderedSet *set = ORDERED(@1, name, @2);
    [name setString:@"after"];
    [set removeObjectAtIndex:1];
    CHECK_EQUAL(set, ORDERED(@1, @2));
}

static void addNew(NSUInteger count, NSMutableOrderedSet *set, NSHashTable *living) {
    while (count--) {
        id member = [NSObject new];
        [living addObject:member];
        [set addObject:member];
        [set addObject:member];
    }
}

TEST(a_member_lives_exactly_as_long_as_it_is_held) {
    NSHashTable *living = [NSHashTable weakObjectsHashTable];
    NSMutableOrderedSet *set = [NSMutableOrderedSet new];
#define LEAVES(number, ...) @autoreleasepool { __VA_ARGS__; } CHECK_EQ(living.count, number)
    LEAVES(40, addNew(40, set, living));
    LEAVES(39, [set removeObjectAtIndex:7]);
    LEAVES(38, set[3] = @3);
    LEAVES(36, [set removeObjectsInRange:NSMakeRange(10, 2)]);
    LEAVES(16, [set removeObjectsInRange:NSMakeRange(10, 20)]);
    LEAVES(0, [set removeAllObjects]);
    LEAVES(20, addNew(20, set, living));
    LEAVES(0, set = nil);
}

TEST(views_are_live_and_copies_are_not) {
    NSMutableOrderedSet *set = ORDERED(@1, @2);
    NSArray *array = set.array, *frozen = [array copy];
    NSSet *members = set.set;
    NSOrderedSet *copy = [set copy];
    [set addObject:@3];
    CHECK_EQUAL(array, @[ @1, @2, @3 ]);
    CHECK_EQUAL(members, SET(@3, @2, @1));
    CHECK_EQUAL(looped(members), array);
    CHECK_EQUAL(frozen, @[ @1, @2 ]);
    CHECK_EQUAL(copy, ORDERED(@1, @2));
    CHECK([copy copy] == copy);
    CHECK(![copy isKindOfClass:NSMutableOrderedSet.class]);
    CHECK(![array respondsToSelector:@selector(addObject:)]);
    CHECK_EQUAL([[set.class alloc] initWithOrderedSet:set range:NSMakeRange(1, 2) copyItems:YES], ORDERED(@2, @3));
}

TEST(compares_and_combines) {
    NSMutableOrderedSet *set = ORDERED(@1, @2, @3);
    CHECK(![set isEqual:set.reversedOrderedSet] && ![set isEqual:set.array] && ![set isEqual:set.set]);
    CHECK(![set isSubsetOfOrderedSet:[NSOrderedSet orderedSetWithArray:@[ @1, @2, @4 ]]]);
    CHECK([set isSubsetOfOrderedSet:set.reversedOrderedSet] && ![set isSubsetOfSet:SET(@1, @2, @4)]);
    CHECK([set intersectsSet:SET(@3, @9)] && ![set intersectsOrderedSet:ORDERED(@9)]);
    [set unionOrderedSet:ORDERED(@5, @1, @4)];
    [set minusSet:SET(@2, @9)];
    [set intersectOrderedSet:ORDERED(@4, @5, @1)];
    CHECK_EQUAL(set.array, @[ @1, @5, @4 ]);
    CHECK_STR(set.description.UTF8String, "{(\n    1,\n    5,\n    4\n)}");
    CHECK_EQ([set indexOfObjectPassingTest:^BOOL(id item, NSUInteger index __unused, BOOL *stop __unused) {
        return [item intValue] > 4;
    }], 1);
    [set intersectOrderedSet:set];
    CHECK_EQ(set.count, 3);
    [set minusOrderedSet:set];
    CHECK(set.count == 0 && set.lastObject == nil);
}

TEST(misuse_raises_and_changes_nothing) {
    NSMutableOrderedSet *set = ORDERED(@1, @2);
    CHECK_RAISES(NSRangeException, (void)set[2]);
    CHECK_RAISES(NSRangeException, [set insertObject:@3 atIndex:3]);
    CHECK_RAISES(NSRangeException, [set removeObjectsInRange:NSMakeRange(1, NSUIntegerMax)]);
    CHECK_RAISES(NSRangeException, [set moveObjectsAtIndexes:[NSIndexSet indexSetWithIndex:0] toIndex:2]);
    CHECK_RAISES(NSRangeException, [set insertObjects:@[ @3 ] atIndexes:[NSIndexSet indexSetWithIndex:3]]);
    CHECK_RAISES(NSInvalidArgumentException, [set addObject:nothing()]);
    CHECK_EQUAL(set, ORDERED(@1, @2));
    CHECK_RAISES(NSGenericException, for (id item in set) [set addObject:@([item intValue] + 5)]);
    CHECK_RAISES(NSGenericException, [set sortUsingComparator:^(id a, id b) {
        [set removeAllObjects];
        return ascending(a, b);
    }]);
}
