#include "support.h"

static const NSComparator ascending = ^(id a, id b) { return [(NSNumber *)a compare:b]; };

static NSInteger byRemainder(id a, id b, void *divisor) {
    return [a intValue] % *(int *)divisor - [b intValue] % *(int *)divisor;
}

TEST(every_way_to_make_one) {
    id objects[] = {@1, @"two"};
    NSArray *expected = @[ @1, @"two" ];
    for (Class made in @[ [NSArray class], [NSMutableArray class], [expected class] ]) {
        NSArray *arrays = @[
            [made arrayWithObjects:@1, @"two", nil], [made arrayWithObjects:objects count:2],
            [made arrayWithArray:expected], [[made alloc] initWithObjects:@1, @"two", nil],
            [[made alloc] initWithObjects:objects count:2], [[made alloc] initWithArray:expected],
            [[made alloc] initWithArray:expected copyItems:YES]
        ];
        for (NSArray *array in arrays) {
            CHECK_EQUAL(array, expected);
            CHECK_EQ(array.hash, expected.hash);
            CHECK_EQ([array isKindOfClass:[NSMutableArray class]], made == [NSMutableArray class]);
        }
        CHECK_EQUAL([made arrayWithObject:@1], @[ @1 ]);
        CHECK_EQUAL([made array], @[]);
        CHECK_EQUAL([made new], @[]);
        CHECK_EQUAL([made arrayWithArray:nothing()], @[]);
    }
    CHECK_EQUAL([NSMutableArray arrayWithCapacity:NSUIntegerMax], @[]);
    CHECK_EQUAL([[NSMutableArray alloc] initWithCapacity:3], @[]);
    CHECK_STR(object_getClassName(expected), "__NSArrayI");
    CHECK_STR(object_getClassName([NSMutableArray array]), "__NSArrayM");
}

TEST(reading) {
    NSArray<NSString *> *array = @[ @"a", @"b", @"c", @"b" ];
    CHECK_EQ(array.count, 4);
    CHECK_EQUAL(array[2], @"c");
    CHECK_EQUAL(array.firstObject, @"a");
    CHECK_EQUAL(array.lastObject, @"b");
    CHECK(@[].firstObject == nil && @[].lastObject == nil);
    CHECK_EQ([array indexOfObject:[@"b" mutableCopy]], 1);
    CHECK_EQ([array indexOfObject:@"b" inRange:NSMakeRange(2, 2)], 3);
    CHECK_EQ([array indexOfObjectIdenticalTo:[@"b" mutableCopy]], NSNotFound);
    CHECK_EQ([array indexOfObjectIdenticalTo:array[2]], 2);
    CHECK_EQ([array indexOfObject:nothing()], NSNotFound);
    CHECK([array containsObject:@"c"] && ![array containsObject:@"d"]);
    CHECK_EQUAL([array firstObjectCommonWithArray:(@[ @"c", @"b" ])], @"b");
    CHECK_EQUAL([array subarrayWithRange:NSMakeRange(1, 2)], @[ @"b", @"c" ]);
    CHECK_EQUAL([array subarrayWithRange:NSMakeRange(4, 0)], @[]);
    CHECK_EQUAL([@[ @1 ] arrayByAddingObject:@2], @[ @1, @2 ]);
    CHECK_EQUAL([@[ @1 ] arrayByAddingObjectsFromArray:@[ @2 ]], @[ @1, @2 ]);
    CHECK_EQUAL([(@[ @1, @"x y", @2.5 ]) componentsJoinedByString:@"é"], @"1éx yé2.5");
    __unsafe_unretained NSString *two[2];
    [array getObjects:two range:NSMakeRange(2, 2)];
    CHECK(two[0] == array[2] && two[1] == array[3]);
    CHECK(![array isEqualToArray:nothing()] && ![array isEqual:@"a"] && ![@[] isEqual:@{}]);
}

TEST(copies) {
    NSMutableString *text = [@"text" mutableCopy];
    NSMutableArray *original = [@[ text ] mutableCopy];
    NSArray *shallow = [original copy], *deep = [[NSArray alloc] initWithArray:original copyItems:YES];
    [original removeAllObjects];
    [text appendString:@"!"];
    CHECK_EQUAL(shallow, @[ @"text!" ]);
    CHECK_EQUAL(deep, @[ @"text" ]);
    CHECK([shallow copy] == shallow);
}

TEST(changing) {
    NSMutableArray *array = upTo(3);
    array[3] = @3;
    array[0] = @1;
    [array insertObject:@9 atIndex:0];
    [array exchangeObjectAtIndex:0 withObjectAtIndex:4];
    CHECK_EQUAL(array, @[ @3, @1, @1, @2, @9 ]);
    [array addObjectsFromArray:array];
    [array removeObject:@1.0 inRange:NSMakeRange(0, 7)];
    [array removeObjectsInArray:@[ @9, @7 ]];
    CHECK_EQUAL(array, @[ @3, @2, @3, @1, @2 ]);
    [array replaceObjectsInRange:NSMakeRange(0, 4) withObjectsFromArray:array range:NSMakeRange(2, 2)];
    [array removeObjectIdenticalTo:@1];
    CHECK_EQUAL(array, @[ @3, @2 ]);
    [array setArray:array];
    [array removeLastObject];
    CHECK_EQUAL(array, @[ @3 ]);
    [array setArray:upTo(30)];
    [array removeObjectsInArray:[upTo(40) subarrayWithRange:NSMakeRange(1, 28)]];
    CHECK_EQUAL(array, @[ @0, @29 ]);
    [array removeObjectsInArray:array];
    [array removeLastObject];
    CHECK_EQUAL(array, @[]);
}

TEST(sorting_and_searching) {
    NSArray *mixed = @[ @13, @2, @21, @3, @12 ], *sorted = @[ @2, @3, @12, @13, @21 ];
    int ten = 10;
    CHECK_EQUAL([mixed sortedArrayUsingSelector:@selector(compare:)], sorted);
    CHECK_EQUAL([mixed sortedArrayWithOptions:NSSortStable usingComparator:ascending], sorted);
    CHECK_EQUAL([mixed sortedArrayUsingFunction:byRemainder context:&ten], @[ @21, @2, @12, @13, @3 ]);
    NSMutableArray *array = [mixed mutableCopy];
    [array sortUsingComparator:^NSComparisonResult(id a, id b) { return [a intValue] < [b intValue]; }];
    CHECK_EQUAL(array, sorted.reverseObjectEnumerator.allObjects);
    [array sortUsingSelector:@selector(compare:)];
    CHECK_EQUAL(array, sorted);

    NSUInteger (^search)(int, NSBinarySearchingOptions) = ^(int wanted, NSBinarySearchingOptions options) {
        NSArray *runs = @[ @9, @1, @3, @3, @3, @5 ];
        return [runs indexOfObject:@(wanted) inSortedRange:NSMakeRange(1, 5) options:options usingComparator:ascending];
    };
    CHECK_EQ(search(3, NSBinarySearchingFirstEqual), 2);
    CHECK_EQ(search(3, NSBinarySearchingLastEqual), 4);
    CHECK_EQ(search(3, NSBinarySearchingLastEqual | NSBinarySearchingInsertionIndex), 5);
    CHECK_EQ(search(4, 0), NSNotFound);
    CHECK_EQ(search(0, NSBinarySearchingLastEqual), NSNotFound);
    CHECK_EQ(search(9, NSBinarySearchingInsertionIndex), 6);
    CHECK_RAISES(NSInvalidArgumentException, search(3, NSBinarySearchingFirstEqual | NSBinarySearchingLastEqual));
}

TEST(enumerating) {
    NSArray *array = upTo(40);
    CHECK_EQUAL(looped(array), array);
    CHECK_EQUAL(looped(array.objectEnumerator), array);
    NSEnumerator *backwards = upTo(4).reverseObjectEnumerator;
    for (id last in backwards) {
        CHECK_EQUAL(last, @3);
        break;
    }
    CHECK_EQUAL(backwards.nextObject, @2);
    CHECK_EQUAL(backwards.allObjects, @[ @1, @0 ]);
    CHECK(backwards.nextObject == nil);

    NSMutableArray *seen = [NSMutableArray array];
    void (^note)(id, NSUInteger, BOOL *) = ^(id item, NSUInteger index, BOOL *stop) {
        CHECK_EQUAL(item, @(index));
        [seen addObject:item];
        *stop = seen.count % 2 == 0;
    };
    [array enumerateObjectsUsingBlock:note];
    [array enumerateObjectsWithOptions:NSEnumerationReverse usingBlock:note];
    CHECK_EQUAL(seen, @[ @0, @1, @39, @38 ]);

    BOOL (^endsInSeven)(id, NSUInteger, BOOL *) = ^BOOL(id item, NSUInteger index, BOOL *stop) {
        *stop = index == 27;
        return [item intValue] % 10 == 7;
    };
    CHECK_EQ([array indexOfObjectPassingTest:endsInSeven], 7);
    CHECK_EQ([array indexOfObjectWithOptions:NSEnumerationReverse passingTest:endsInSeven], 37);
    CHECK_EQUAL([array objectsAtIndexes:[array indexesOfObjectsPassingTest:endsInSeven]], @[ @7, @17, @27 ]);

    NSArray *lists = @[ upTo(1), upTo(2) ];
    [lists makeObjectsPerformSelector:@selector(removeLastObject)];
    [lists makeObjectsPerformSelector:@selector(addObject:) withObject:@5];
    CHECK_EQUAL(lists, @[ @[ @5 ], @[ @0, @5 ] ]);
}

TEST(removing_while_going_backwards_is_allowed) {
    NSMutableArray *array = upTo(6);
    for (NSNumber *number in array.reverseObjectEnumerator) {
        if (number.intValue % 2) [array removeObject:number];
    }
    [array enumerateObjectsWithOptions:NSEnumerationReverse usingBlock:^(id item, NSUInteger index, __unused BOOL *stop) {
        if ([item isEqual:@2]) [array removeObjectAtIndex:index];
    }];
    CHECK_EQUAL(array, @[ @0, @4 ]);
}

TEST(mutation_while_enumerating_raises) {
    NSMutableArray *array = upTo(3);
    CHECK_RAISES(NSGenericException, for (id item in array)[array addObject:item]);
    CHECK_RAISES(NSGenericException, for (id item in array) array[0] = item);
    CHECK_RAISES(NSGenericException, for (id item in array.objectEnumerator)[array removeObject:item]);
    CHECK_RAISES(NSGenericException, [array enumerateObjectsUsingBlock:^(__unused id item, NSUInteger index, __unused BOOL *stop) {
        [array removeObjectAtIndex:index];
    }]);
    [array enumerateObjectsUsingBlock:^(__unused id item, __unused NSUInteger index, BOOL *stop) {
        [array addObject:@7];
        *stop = YES;
    }];
    CHECK_EQUAL(array, @[ @2, @7 ]);
}

TEST(misuse_raises_and_changes_nothing) {
    NSMutableArray *array = upTo(3);
    CHECK_RAISES(NSRangeException, (void)array[3]);
    CHECK_RAISES(NSRangeException, [@[] objectAtIndex:0]);
    CHECK_RAISES(NSRangeException, array[4] = @4);
    CHECK_RAISES(NSRangeException, [array insertObject:@4 atIndex:4]);
    CHECK_RAISES(NSRangeException, [array removeObjectAtIndex:NSUIntegerMax]);
    CHECK_RAISES(NSRangeException, [array replaceObjectAtIndex:3 withObject:@3]);
    CHECK_RAISES(NSRangeException, [array exchangeObjectAtIndex:0 withObjectAtIndex:3]);
    CHECK_RAISES(NSRangeException, [array subarrayWithRange:NSMakeRange(2, NSUIntegerMax)]);
    CHECK_RAISES(NSRangeException, [array removeObjectsInRange:NSMakeRange(1, 3)]);
    CHECK_RAISES(NSRangeException, [array removeObject:@0 inRange:NSMakeRange(0, 4)]);
    CHECK_RAISES(NSInvalidArgumentException, [array addObject:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, array[0] = nothing());
    CHECK_RAISES(NSInvalidArgumentException, (void)(@[ @1, nothing() ]));
    CHECK_RAISES(NSInvalidArgumentException, [NSArray arrayWithObjects:NULL count:1]);
    CHECK_RAISES(NSInvalidArgumentException, [array arrayByAddingObject:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [array addObjectsFromArray:(id) @"text"]);
    CHECK_RAISES(NSInvalidArgumentException, [array sortUsingComparator:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [array enumerateObjectsUsingBlock:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [(NSMutableArray *)[array copy] addObject:@3]);
    CHECK_EQUAL(array, upTo(3));
    NSString *reason;
    @try {
        [array objectAtIndex:5];
    } @catch (NSException *exception) {
        reason = exception.reason;
    }
    CHECK_STR(reason.UTF8String, "*** -[__NSArrayM objectAtIndex:]: index 5 beyond bounds [0 .. 2]");
}

TEST(the_same_object_is_found_and_removed_at_every_place) {
    id wanted = [NSObject new];
    for (int length = 0; length < 20; length++) {
        CHECK_EQ([upTo(length) indexOfObjectIdenticalTo:wanted], NSNotFound);
        for (int place = 0; place <= length; place++) {
            for (int copies = 1; copies <= 3; copies++) {
                NSMutableArray *array = upTo(length);
                [array insertObject:wanted atIndex:place];
                for (int more = 1; more < copies; more++) [array addObject:wanted];
                CHECK_EQ([array indexOfObjectIdenticalTo:wanted], place);
                CHECK_EQ([[array copy] indexOfObjectIdenticalTo:wanted inRange:NSMakeRange(place / 2, length - place / 2)],
                         place < length ? place : NSNotFound);
                [array removeObjectIdenticalTo:wanted];
                CHECK_EQUAL(array, upTo(length));
            }
        }
    }
}

TEST(an_index_set_changes_with_itself_and_at_its_limit) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSetWithIndex:1];
    [indexes addIndex:NSNotFound - 2];
    [indexes addIndexes:indexes];
    [indexes shiftIndexesStartingAtIndex:2 by:1];
    CHECK_RAISES(NSRangeException, [indexes shiftIndexesStartingAtIndex:0 by:1]);
    [indexes shiftIndexesStartingAtIndex:NSNotFound by:NSIntegerMax];
    CHECK(indexes.count == 2 && indexes.firstIndex == 1 && indexes.lastIndex == NSNotFound - 1);
    NSMutableIndexSet *copy = [indexes mutableCopy], *other = [indexes mutableCopy];
    [indexes removeIndexes:indexes];
    [copy shiftIndexesStartingAtIndex:0 by:NSIntegerMin];
    [other removeAllIndexes];
    CHECK(indexes.count == 0 && [copy isEqual:indexes] && [other isEqual:indexes]);
}

TEST(an_enumeration_sees_changes_to_the_runs_ahead) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSet], *seen = [NSMutableIndexSet indexSet];
    for (NSUInteger index = 0; index < 200; index += 4) [indexes addIndexesInRange:NSMakeRange(index, 2)];
    NSUInteger all[101];
    NSRange rest = NSMakeRange(1, 300);
    CHECK(([indexes getIndexes:all maxCount:101 inIndexRange:NULL]) == 100 && all[33] == 65 && all[99] == 197);
    CHECK(([indexes getIndexes:all maxCount:40 inIndexRange:&rest]) == 40 && all[39] == 80 && rest.location == 81);
    [indexes enumerateIndexesUsingBlock:^(NSUInteger index, __unused BOOL *stop) {
        [seen addIndex:index];
        if (index == 4) [indexes removeIndex:8];
        if (index == 100) [indexes addIndex:106];
        if (index == 120) [indexes shiftIndexesStartingAtIndex:124 by:-1];
    }];
    CHECK_EQUAL(seen, indexes);
    CHECK(seen.hash == indexes.hash && seen.count == 100 && ![seen containsIndex:8] && [seen containsIndex:123]);
    [seen shiftIndexesStartingAtIndex:9 by:-1];
    [seen shiftIndexesStartingAtIndex:11 by:1];
    CHECK(seen.count == indexes.count && seen.lastIndex == indexes.lastIndex && ![seen isEqual:indexes]);
}

TEST(index_sets) {
    NSMutableIndexSet *indexes = [NSMutableIndexSet indexSetWithIndexesInRange:NSMakeRange(1, 5)];
    [indexes removeIndexesInRange:NSMakeRange(3, 2)];
    [indexes addIndexes:[NSIndexSet indexSetWithIndex:7]];
    CHECK(indexes.count == 4 && indexes.firstIndex == 1 && indexes.lastIndex == 7);
    CHECK([indexes indexGreaterThanIndex:2] == 5 && [indexes indexGreaterThanOrEqualToIndex:2] == 2);
    CHECK([indexes indexLessThanIndex:5] == 2 && [indexes indexLessThanOrEqualToIndex:NSUIntegerMax] == 7);
    CHECK([indexes indexLessThanIndex:0] == NSNotFound && [NSIndexSet indexSet].lastIndex == NSNotFound);
    CHECK([indexes containsIndexesInRange:NSMakeRange(1, 2)] && ![indexes containsIndex:6]);
    CHECK([indexes containsIndexes:[indexes copy]] && ![indexes intersectsIndexesInRange:NSMakeRange(3, 2)]);
    CHECK_EQ([indexes countOfIndexesInRange:NSMakeRange(2, 5)], 2);
    CHECK_EQUAL(indexes, [[NSIndexSet alloc] initWithIndexSet:indexes]);
    CHECK([indexes.description hasSuffix:@">[number of indexes: 4 (in 3 ranges), indexes: (1-2 5 7)]"]);
    NSUInteger buffer[2];
    NSRange rest = NSMakeRange(2, 10);
    CHECK_EQ([indexes getIndexes:buffer maxCount:2 inIndexRange:&rest], 2);
    CHECK(buffer[0] == 2 && buffer[1] == 5 && NSEqualRanges(rest, NSMakeRange(6, 6)));
    NSMutableString *seen = [NSMutableString string];
    [indexes enumerateIndexesWithOptions:NSEnumerationReverse usingBlock:^(NSUInteger index, BOOL *stop) {
        [seen appendFormat:@"%lu ", index];
        *stop = index == 2;
    }];
    [indexes enumerateRangesUsingBlock:^(NSRange range, __unused BOOL *stop) { [seen appendString:NSStringFromRange(range)]; }];
    CHECK_EQUAL(seen, @"7 5 2 {1, 2}{5, 1}{7, 1}");
    CHECK_EQ([indexes indexPassingTest:^BOOL(NSUInteger index, __unused BOOL *stop) { return index > 2; }], 5);
    CHECK_RAISES(NSRangeException, [indexes addIndex:NSNotFound]);
    CHECK_RAISES(NSRangeException, [indexes shiftIndexesStartingAtIndex:0 by:NSIntegerMax]);

    NSMutableArray *array = upTo(8);
    NSArray *taken = [array objectsAtIndexes:indexes];
    [array removeObjectsAtIndexes:indexes];
    CHECK_EQUAL(array, @[ @0, @3, @4, @6 ]);
    CHECK_RAISES(NSRangeException, [array removeObjectsAtIndexes:indexes]);
    CHECK_RAISES(NSInvalidArgumentException, [array insertObjects:@[] atIndexes:indexes]);
    [array insertObjects:taken atIndexes:indexes];
    CHECK_EQUAL(array, upTo(8));
    [indexes shiftIndexesStartingAtIndex:5 by:-2];
    [array replaceObjectsAtIndexes:indexes withObjects:@[ @9, @9, @9, @9 ]];
    CHECK_EQUAL(array, @[ @0, @9, @9, @9, @4, @9, @6, @7 ]);
}

@interface Leaver : NSObject
@end

@implementation Leaver
- (void)leave:(NSMutableArray *)array { [array removeObjectIdenticalTo:self]; }
@end

TEST(elements_may_remove_themselves_when_told_to_perform) {
    NSMutableArray *array = [NSMutableArray arrayWithObjects:[Leaver new], [Leaver new], [Leaver new], nil];
    [array makeObjectsPerformSelector:@selector(leave:) withObject:array];
    CHECK_EQ(array.count, 0);
}
