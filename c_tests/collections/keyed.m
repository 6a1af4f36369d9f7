/* Dictionaries and sets. */
#include "support.h"

#import <objc/runtime.h>

/* Equal by its tens, and with a hash that always collides. */
@interface Decade : NSObject <NSCopying>
@property int year;
@end

static Decade *decade(int year) {
    Decade *made = [Decade new];
    made.year = year;
    return made;
}

@implementation Decade
- (NSUInteger)hash { return 7; }
- (BOOL)isEqual:(id)other { return [other isKindOfClass:[Decade class]] && [(Decade *)other year] / 10 == _year / 10; }
- (id)copyWithZone:(__unused NSZone *)zone { return decade(_year); }
@end

TEST(every_way_to_make_a_dictionary) {
    id keys[] = {@"a", @2}, values[] = {@1, @"b"};
    NSDictionary *expected = @{@2 : @"b", @"a" : @1};
    for (Class made in @[ [NSDictionary class], [NSMutableDictionary class] ]) {
        NSArray *dictionaries = @[
            [made dictionaryWithObjects:values forKeys:keys count:2],
            [made dictionaryWithObjects:@[ @1, @"b" ] forKeys:@[ @"a", @2 ]],
            [made dictionaryWithObjectsAndKeys:@1, @"a", @"b", @2, nil], [made dictionaryWithDictionary:expected],
            [[made alloc] initWithObjects:values forKeys:keys count:2],
            [[made alloc] initWithObjects:@[ @1, @"b" ] forKeys:@[ @"a", @2 ]],
            [[made alloc] initWithObjectsAndKeys:@1, @"a", @"b", @2, nil], [[made alloc] initWithDictionary:expected],
            [[made alloc] initWithDictionary:expected copyItems:YES]
        ];
        for (NSDictionary *dictionary in dictionaries) {
            CHECK([dictionary isEqualToDictionary:expected]);
            CHECK_EQ(dictionary.hash, expected.hash);
            CHECK_EQ([dictionary isKindOfClass:[NSMutableDictionary class]], made == [NSMutableDictionary class]);
        }
        CHECK_EQUAL([made dictionaryWithObject:@1 forKey:@2], @{@2 : @1});
        CHECK_EQUAL([made dictionary], [made new]);
    }
    CHECK_EQUAL([NSMutableDictionary dictionaryWithCapacity:NSUIntegerMax], @{});
    CHECK(![@{@1 : @1} isEqual:@{@1 : @2}] && ![@{@1 : @1} isEqual:@{@2 : @1}] && ![@{} isEqual:[NSSet set]]);
}

TEST(a_repeated_key_keeps_its_first_value_if_immutable_and_its_last_if_mutable) {
    NSString *key = @"key";
    CHECK_EQUAL((@{key : @1, key : @2}), @{key : @1});
    CHECK_EQUAL(([NSMutableDictionary dictionaryWithObjectsAndKeys:@1, key, @2, key, nil]), @{key : @2});
}

TEST(reading_a_dictionary) {
    NSDictionary<NSString *, NSNumber *> *ages = @{@"ann" : @30, @"bob" : @4, @"cy" : @30};
    CHECK_EQUAL(ages[@"bob"], @4);
    CHECK_EQUAL([ages valueForKey:@"bob"], @4);
    CHECK(ages[@"dee"] == nil && [ages objectForKey:nothing()] == nil);
    CHECK_EQUAL([NSSet setWithArray:ages.allKeys], SET(@"ann", @"bob", @"cy"));
    CHECK_EQUAL([ages objectsForKeys:ages.allKeys notFoundMarker:@0], ages.allValues);
    CHECK_EQUAL([ages objectsForKeys:@[ @"dee" ] notFoundMarker:@0], @[ @0 ]);
    CHECK_EQUAL([NSSet setWithArray:[ages allKeysForObject:@30.0]], SET(@"ann", @"cy"));
    CHECK_EQUAL([ages keysSortedByValueUsingSelector:@selector(compare:)].firstObject, @"bob");
    CHECK_EQUAL([ages keysSortedByValueUsingComparator:^(NSNumber *a, NSNumber *b) { return [b compare:a]; }].lastObject, @"bob");
    CHECK_EQUAL(looped(ages), ages.allKeys);
    CHECK_EQUAL(ages.keyEnumerator.allObjects, ages.allKeys);
    CHECK_EQUAL(ages.objectEnumerator.allObjects, ages.allValues);
    NSMutableDictionary *seen = [NSMutableDictionary dictionary];
    [ages enumerateKeysAndObjectsUsingBlock:^(id key, id age, BOOL *stop) {
        seen[key] = age;
        *stop = seen.count == 2;
    }];
    CHECK_EQ(seen.count, 2);
    CHECK_EQUAL([ages keysOfEntriesPassingTest:^BOOL(id key, id age, __unused BOOL *stop) { return seen[key] == age; }],
                [NSSet setWithArray:seen.allKeys]);
    __unsafe_unretained id keys[3] = {0}, values[3] = {0};
    [(NSDictionary *)ages getObjects:values andKeys:keys count:2];
    CHECK(keys[1] && ages[keys[1]] == values[1] && !keys[2]);
    [(NSDictionary *)ages getObjects:NULL andKeys:keys count:3];
    CHECK(keys[2] && !values[2]);
    [(NSDictionary *)ages getObjects:values andKeys:NULL count:3];
    CHECK(ages[keys[2]] == values[2]);
}

TEST(changing_a_dictionary) {
    NSMutableString *key = [@"key" mutableCopy];
    NSMutableDictionary *dictionary = [NSMutableDictionary new];
    dictionary[key] = @1;
    [key appendString:@"s"];
    NSDictionary *before = [dictionary copy];
    [dictionary addEntriesFromDictionary:@{@"key" : @2, @"b" : @3, @"c" : @4, @"d" : @5}];
    [dictionary addEntriesFromDictionary:dictionary];
    dictionary[@"b"] = nil;
    [dictionary setValue:nil forKey:@"c"];
    [dictionary removeObjectsForKeys:@[ @"d", @"absent" ]];
    CHECK_EQUAL(dictionary, @{@"key" : @2});
    CHECK_EQUAL(before, @{@"key" : @1});
    [dictionary setDictionary:@{@1 : @1, @2 : @2}];
    CHECK_RAISES(NSInvalidArgumentException, [dictionary setObject:nothing() forKey:@1]);
    CHECK_RAISES(NSInvalidArgumentException, dictionary[nothing()] = @1);
    CHECK_RAISES(NSInvalidArgumentException, dictionary[(id)[NSObject new]] = @1);
    CHECK_RAISES(NSInvalidArgumentException, [dictionary removeObjectForKey:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, (void)@{@1 : nothing()});
    CHECK_RAISES(NSInvalidArgumentException, ([NSDictionary dictionaryWithObjectsAndKeys:@1, nil]));
    CHECK_RAISES(NSInvalidArgumentException, [NSDictionary dictionaryWithObjects:@[ @1 ] forKeys:@[]]);
    CHECK_RAISES(NSInvalidArgumentException, ((NSMutableDictionary *)before)[@1] = @1);
    CHECK_EQUAL(dictionary, @{@1 : @1, @2 : @2});
    CHECK_RAISES(NSGenericException, for (id each in dictionary) dictionary[@[ each ]] = @0);
    CHECK_RAISES(NSGenericException, for (id each in dictionary.keyEnumerator) dictionary[each] = nil);
    CHECK_RAISES(NSGenericException, [dictionary enumerateKeysAndObjectsUsingBlock:^(__unused id each, __unused id value, __unused BOOL *stop) {
        [dictionary removeAllObjects];
    }]);
    CHECK_EQ(dictionary.count, 0);
}

TEST(equal_keys_match_whatever_their_form) {
    NSString *longText = @"longer than any tagged string";
    NSArray *groups = @[
        @[ @1, @1L, @1.0, @1.0f, @YES, @((char)1) ], @[ @(1LL << 60), @(1ULL << 60), @0x1p60 ], @[ @0, @-0.0, @NO ],
        @[ @(NAN), @((double)NAN) ], @[ @-1 ], @[ @(UINT64_MAX) ], @[ @1.5, @1.5f ],
        @[ @"abc", [@"abc" mutableCopy], [[@"abc" mutableCopy] copy] ], @[ @"é", [@"é" mutableCopy] ],
        @[ longText, [longText mutableCopy], [[longText mutableCopy] copy] ], @[ decade(1990), decade(1999) ],
        @[ decade(2000) ], @[ @[ @1, @"a" ], [@[ @1.0, [@"a" mutableCopy] ] mutableCopy] ], @[ SET(@1, @2), SET(@2.0, @1) ]
    ];
    for (NSArray *group in groups) {
        for (id stored in group) {
            NSMutableDictionary *large = [NSMutableDictionary dictionary];
            for (NSArray *other in groups) large[other.lastObject] = other;
            large[stored] = @"found";
            CHECK_EQ(large.count, groups.count);
            for (id probe in group) CHECK([large[probe] isEqual:@"found"] && @{stored : @1}[probe] && [SET(stored) member:probe] == stored);
        }
    }
}

TEST(a_literal_finds_its_own_key_and_no_other_every_time) {
    NSArray *literals = @[ @"", @"a", @"seven77", @"eight888", @"elementario", @"~not taggable", @"é", @"thirty-two characters, precisely",
                           @"thirty-three characters, precisely", @"absent" ];
    for (NSUInteger padding = 0; padding <= 20; padding += 20) {
        NSMutableDictionary *made = [NSMutableDictionary dictionary];
        for (NSUInteger index = 0; index < padding; index++) made[@(index)] = @"padding";
        for (NSString *literal in [literals subarrayWithRange:NSMakeRange(padding ? 0 : 2, padding ? 9 : 7)]) {
            made[[NSString stringWithUTF8String:literal.UTF8String]] = literal;
        }
        for (int round = 0; round < 2; round++) {
            for (NSString *literal in literals) CHECK_EQ(made[literal], [made.allValues containsObject:literal] ? literal : nil);
        }
    }
}

TEST(the_order_of_adding_survives_removals) {
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionaryWithObjects:upTo(200) forKeys:upTo(200)];
    NSMutableSet *set = [NSMutableSet setWithArray:upTo(200)];
    NSMutableArray *order = upTo(200);
    for (NSUInteger step = 0; order.count; step++) {
        id gone = order[step * 7 % order.count];
        [order removeObject:gone], [set removeObject:gone], [dictionary removeObjectForKey:gone];
        if (step % 3 == 0) [order addObject:gone], [set addObject:gone], dictionary[gone] = gone;
        CHECK([looped(dictionary) isEqual:order] && [[[dictionary copy] allValues] isEqual:order]);
        CHECK([set.objectEnumerator.allObjects isEqual:order] && set.anyObject == order.firstObject);
    }
}

TEST(sets) {
    id objects[] = {@1, @2, @1.0};
    NSSet *pair = SET(@2, @1);
    for (Class made in @[ [NSSet class], [NSMutableSet class] ]) {
        CHECK_EQUAL([made setWithObjects:objects count:3], pair);
        CHECK_EQUAL([made setWithSet:pair], [[made alloc] initWithArray:@[ @1, @2, @2 ]]);
        CHECK_EQUAL([made setWithObject:@1], [[made alloc] initWithObjects:@1, nil]);
        CHECK_EQUAL([[made alloc] initWithSet:pair copyItems:YES], [pair mutableCopy]);
        CHECK([made set] != nil && [[made new] anyObject] == nil);
    }
    CHECK([pair containsObject:pair.anyObject] && ![pair containsObject:@3] && ![pair containsObject:nothing()]);
    CHECK([SET(@1) isSubsetOfSet:pair] && ![pair isSubsetOfSet:SET(@1, @3)] && ![pair isEqualToSet:SET(@1, @3)]);
    CHECK([pair intersectsSet:SET(@2, @3)] && ![pair intersectsSet:SET(@3)]);
    CHECK_EQUAL([[pair setByAddingObject:@3] setByAddingObjectsFromSet:SET(@4)], [pair setByAddingObjectsFromArray:@[ @3, @4 ]]);
    CHECK_EQUAL(looped(pair), pair.allObjects);
    CHECK_EQUAL([pair objectsPassingTest:^BOOL(id item, __unused BOOL *stop) { return [item isEqual:@2]; }], SET(@2));

    NSMutableSet *set = [NSMutableSet setWithCapacity:2];
    [set addObjectsFromArray:upTo(40)];
    CHECK_EQUAL([NSSet setWithArray:looped(set)], set);
    [set intersectSet:SET(@1, @2, @3, @99)];
    [set minusSet:SET(@2)];
    [set unionSet:SET(@3, @4)];
    [set unionSet:set];
    CHECK_RAISES(NSInvalidArgumentException, [set addObject:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [set removeObject:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [set unionSet:(id) @[]]);
    CHECK_RAISES(NSInvalidArgumentException, [(NSMutableSet *)pair addObject:@3]);
    CHECK_EQUAL(set, SET(@1, @3, @4));
    CHECK_RAISES(NSGenericException, for (id item in set)[set removeObject:item]);
    [set minusSet:set];
    CHECK_EQ(set.count, 0);
}

TEST(counted_sets) {
    NSCountedSet *words = [NSCountedSet setWithArray:@[ @"a", @"b", @"a" ]];
    [words addObject:@"a"];
    [words addObjectsFromArray:@[ @"c", @"c" ]];
    NSCountedSet *before = [words copy];
    CHECK([before isKindOfClass:[NSCountedSet class]] && [before isEqual:words]);
    [words removeObject:@"a"];
    CHECK(![before isEqual:words]);
    [words removeObject:@"b"];
    CHECK([words countForObject:@"a"] == 2 && [words countForObject:@"b"] == 0 && [before countForObject:@"a"] == 3);
    CHECK_EQUAL([NSSet setWithArray:looped(words)], SET(@"a", @"c"));
    CHECK_RAISES(NSGenericException, for (id word in words)[words addObject:word]);
    [words removeAllObjects];
    CHECK_EQ(words.count, 0);
    NSCountedSet *twice = [[NSCountedSet alloc] initWithArray:@[ @1, @1, @"a b" ]];
    CHECK_EQUAL(twice.description, [NSString stringWithFormat:@"<NSCountedSet: %p> (1 [2], a b [1])", twice]);
    CHECK(![twice isEqual:SET(@1, @"a b")] && ![SET(@1, @"a b") isEqual:twice]);
    [twice removeObject:@1];
    CHECK([twice isEqual:SET(@1, @"a b")] && [SET(@1, @"a b") isEqual:twice]);
}

static NSUInteger below(NSUInteger limit) { return (NSUInteger)random() % limit; }

/* One of several forms of the key with this number. */
static id keyNumbered(int number) {
    switch (number % 4) {
    case 0: return below(2) ? @(number) : @((double)number);
    case 1: return [below(2) ? [NSString class] : [NSMutableString class] stringWithFormat:@"%d", number];
    case 2: return [NSString stringWithFormat:@"a long and wide key, № %d", number];
    default: return decade(number * 10 + (int)below(10));
    }
}

TEST(random_changes_follow_a_model) {
    enum { KEYS = 60 };
    int model[KEYS] = {0};
    NSUInteger count = 0;
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    NSMutableSet *set = [NSMutableSet set];
    srandom(1);
    for (int step = 1; step < 4000; step++) {
        int number = (int)below(KEYS);
        id key = keyNumbered(number);
        CHECK_EQ([dictionary[key] intValue], model[number]);
        CHECK_EQ([set containsObject:key], model[number] != 0);
        count -= model[number] != 0;
        model[number] = below(10) < (step / 500 % 2 ? 1 : 8) ? step : 0;
        count += model[number] != 0;
        dictionary[key] = model[number] ? @(step) : nil;
        model[number] ? [set addObject:key] : [set removeObject:key];
        CHECK(dictionary.count == count && set.count == count);
        if (below(100) == 0) {
            CHECK_EQUAL(set, [NSSet setWithArray:looped(dictionary)]);
            dictionary = [[dictionary copy] mutableCopy];
        }
    }
}

/* It equals only itself, until a test says otherwise. */
@interface Thing : NSObject <NSCopying>
@property(copy) void (^whenCopied)(void);
@end

@implementation Thing
- (id)copyWithZone:(__unused NSZone *)zone {
    if (self.whenCopied) self.whenCopied();
    return self;
}
@end

@interface LesserThing : Thing
@end

@implementation LesserThing
@end

TEST(an_object_without_equality_goes_by_its_address) {
    NSMutableArray *things = [NSMutableArray array];
    NSMutableDictionary *places = [NSMutableDictionary dictionary];
    for (int i = 0; i < 40; i++) {
        Thing *thing = [Thing new];
        CHECK(!places[thing] && ![things containsObject:thing]);
        places[thing] = @(i);
        [things addObject:thing];
    }
    for (Thing *thing in things) CHECK_EQ([places[thing] intValue], [things indexOfObject:thing]);
    CHECK([[NSSet setWithArray:things] isEqual:[NSSet setWithArray:places.allKeys]]);
    Thing *meddler = [Thing new];
    meddler.whenCopied = ^{ [places removeAllObjects]; };
    CHECK_RAISES(NSGenericException, places[meddler] = @0);
}

TEST(equality_that_is_added_later_is_used) {
    id first = [LesserThing new], second = [LesserThing new];
    CHECK(![SET(first) containsObject:second] && ![@[ first ] containsObject:second]);
    NSDictionary *byArray = @{@[ first ] : @1};
    class_addMethod([Thing class], @selector(hash), imp_implementationWithBlock(^NSUInteger(__unused id this) { return 1; }), "Q@:");
    class_addMethod([Thing class], @selector(isEqual:),
                    imp_implementationWithBlock(^BOOL(id this, id other) { return this == other || [other class] == [LesserThing class]; }), "c@:@");
    CHECK([SET(first) containsObject:second] && [@[ first ] containsObject:second] && [@[ first ] isEqual:@[ second ]]);
    CHECK(byArray[@[ first ]]);
}
