/* User code that throws, changes the collection or releases it, in the middle of every operation. */
#include "support.h"

#include <pthread.h>

static long alive;
/* Runs when `patience` calls of hash, isEqual:, compare:, copy and description have been made. */
static void (^mischief)(void);
static int patience;

static void tick(void) {
    if (mischief && patience-- == 0) mischief();
}

@interface Token : NSObject <NSCopying>
@property int number;
@property(copy) void (^lastWords)(void);
@end

static Token *newToken(int number) {
    Token *made = [Token new];
    made.number = number;
    alive++;
    return made;
}

@implementation Token
- (void)dealloc {
    if (_lastWords) _lastWords();
    [_lastWords release];
    alive--;
    _number = -1;
    [super dealloc];
}
- (int)act {
    tick();
    CHECK(_number >= 0);
    return _number;
}
- (NSUInteger)hash { return [self act] % 3; }
- (BOOL)isEqual:(id)other { return [self act] == [other number]; }
- (NSComparisonResult)compare:(Token *)other { return [self act] - [other act]; }
- (id)copyWithZone:(__unused NSZone *)zone { return newToken([self act]); }
- (NSString *)description { return @([self act]).stringValue; }
@end

static Token *token(int number) { return [newToken(number) autorelease]; }

/* The collection is the only owner of its tokens. */
static id newFilled(Class kind) {
    id collection = [kind new];
    for (int i = 0; i < 14; i++) @autoreleasepool {
        int number = i * 5 % 14;
        if (kind == [NSMutableDictionary class]) [collection setObject:token(number) forKey:token(number)];
        else [collection addObject:token(number)];
    }
    return collection;
}

static id filled(Class kind) { return [newFilled(kind) autorelease]; }

typedef void (^Operation)(id collection, id twin);

/* Repeats the operation with each kind of mischief at each call that it makes. */
static void torment(Class kind, BOOL isAllOrNothing, Operation operation) {
    for (int trick = 0; trick < 3; trick++) {
        for (int delay = 0, reached = 1; reached; delay += 1 + delay / 4) {
            @autoreleasepool {
                __block id collection = newFilled(kind);
                id twin = filled(kind);
                void (^tricks[])(void) = {
                    ^{ [NSException raise:@"Mischief" format:@"thrown"]; },
                    ^{ [collection removeAllObjects]; },
                    ^{ [collection release], collection = nil; },
                };
                BOOL thrown = NO;
                mischief = tricks[trick], patience = delay;
                @try {
                    operation(collection, twin);
                } @catch (NSException *exception) {
                    CHECK([exception.name isEqual:trick == 0 ? @"Mischief" : NSGenericException]);
                    thrown = YES;
                }
                mischief = nil, reached = patience < 0;
                CHECK(reached || delay > 0);
                if (trick == 0) CHECK_EQ(thrown, reached);
                if (trick == 0 && thrown && isAllOrNothing) CHECK_EQUAL(collection, twin);
                [collection release];
            }
            CHECK_EQ(alive, 0);
        }
    }
}

#define TORMENT(...) torment(kind, YES, ^(__unused id it, __unused id twin) { __VA_ARGS__; })
/* For operations that keep what they have done when an exception cuts them short. */
#define TORMENT_STEPS(...) torment(kind, NO, ^(__unused id it, __unused id twin) { __VA_ARGS__; })

/* Makes an argument with no mischief. */
#define CALMLY(...)                         \
    ({                                      \
        void (^postponed)(void) = mischief; \
        mischief = nil;                     \
        id made = (__VA_ARGS__);            \
        mischief = postponed;               \
        made;                               \
    })

TEST(an_immutable_array_may_be_released_while_it_is_read) {
    NSUInteger (^readers[])(NSArray *) = {
        ^(NSArray *it) { return [NSSet setWithArray:it].count; },
        ^(NSArray *it) { return [NSDictionary dictionaryWithObjects:it forKeys:it].count; },
        ^(NSArray *it) { return [it sortedArrayUsingSelector:@selector(compare:)].count; },
        ^(NSArray *it) { return [it makeObjectsPerformSelector:@selector(act)], (NSUInteger)14; },
    };
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++) {
        @autoreleasepool {
            NSArray *array;
            @autoreleasepool { array = [filled([NSMutableArray class]) copy]; }
            mischief = ^{ [array release]; }, patience = 3;
            CHECK_EQ(readers[i](array), 14);
            mischief = nil;
            CHECK(patience < 0);
        }
        CHECK_EQ(alive, 0);
    }
}

TEST(arrays) {
    Class kind = [NSMutableArray class];
    TORMENT([it isEqual:twin]);
    TORMENT([twin isEqual:it]);
    TORMENT([it description]);
    TORMENT([it componentsJoinedByString:@","]);
    TORMENT([it indexOfObject:token(99)]);
    TORMENT([it removeObject:[it objectAtIndex:3]]);
    TORMENT([it removeObjectsInArray:twin]);
    TORMENT([[it firstObjectCommonWithArray:@[ token(9) ]] number]);
    TORMENT([it sortUsingSelector:@selector(compare:)]);
    TORMENT([it sortedArrayUsingComparator:^(Token *a, Token *b) { return [a compare:b]; }]);
    TORMENT([it indexOfObject:token(3) inSortedRange:NSMakeRange(0, 14) options:0 usingComparator:^(Token *a, Token *b) { return [a compare:b]; }]);
    TORMENT([it makeObjectsPerformSelector:@selector(act)]);
    TORMENT([it enumerateObjectsWithOptions:NSEnumerationReverse usingBlock:^(id item, __unused NSUInteger index, __unused BOOL *stop) { [item act]; }]);
    TORMENT([it indexesOfObjectsPassingTest:^BOOL(id item, __unused NSUInteger index, __unused BOOL *stop) { return [item act] % 2; }]);
    TORMENT([[[NSArray alloc] initWithArray:it copyItems:YES] release]);
    TORMENT([NSSet setWithArray:it]);
    TORMENT([NSDictionary dictionaryWithObjects:it forKeys:it]);
}

TEST(dictionaries) {
    Class kind = [NSMutableDictionary class];
    TORMENT([it isEqual:twin]);
    TORMENT([twin isEqual:it]);
    TORMENT([it description]);
    TORMENT(CHECK_EQ([[it objectForKey:token(9)] number] % 9, 0));
    TORMENT([it setObject:token(1) forKey:token(99)]);
    TORMENT([it setObject:[[it objectEnumerator] nextObject] forKey:token(9)]);
    TORMENT([it removeObjectForKey:token(9)]);
    TORMENT_STEPS([it removeObjectsForKeys:@[ token(9), token(1) ]]);
    TORMENT_STEPS([it addEntriesFromDictionary:CALMLY(@{token(9) : token(0), token(99) : token(0), token(1) : token(0)})]);
    TORMENT([it allKeysForObject:token(9)]);
    TORMENT([it keysSortedByValueUsingSelector:@selector(compare:)]);
    TORMENT([it keysOfEntriesPassingTest:^BOOL(id key, id value, __unused BOOL *stop) { return [key act] == [value act]; }]);
}

TEST(sets) {
    Class kind = [NSMutableSet class];
    TORMENT([it isEqual:twin]);
    TORMENT([twin isSubsetOfSet:it]);
    TORMENT(CHECK_EQ([[it member:token(9)] number] % 9, 0));
    TORMENT([it addObject:token(99)]);
    TORMENT([it removeObject:[it anyObject]]);
    TORMENT_STEPS([it unionSet:CALMLY(SET(token(98), token(1), token(99)))]);
    TORMENT_STEPS([it minusSet:twin]);
    TORMENT_STEPS([it intersectSet:CALMLY(SET(token(1), token(2)))]);
    TORMENT([it enumerateObjectsUsingBlock:^(id item, __unused BOOL *stop) { [item act]; }]);
}

TEST(counted_sets) {
    Class kind = [NSCountedSet class];
    TORMENT([it isEqual:twin]);
    TORMENT([it countForObject:token(9)]);
    TORMENT([it addObject:[it anyObject]]);
    TORMENT([it removeObject:[it anyObject]]);
}

TEST(an_inconsistent_comparator_loses_nothing) {
    NSMutableArray *array = upTo(500);
    srandom(3);
    [array sortUsingComparator:^NSComparisonResult(__unused id a, __unused id b) { return random() % 3 - 1; }];
    CHECK(![array isEqual:upTo(500)]);
    CHECK_EQUAL([array sortedArrayUsingSelector:@selector(compare:)], upTo(500));
}

TEST(a_key_whose_hash_has_changed_is_still_owned) {
    @autoreleasepool {
        NSMutableSet *set = filled([NSMutableSet class]);
        for (Token *each in set) each.number++;
        [set addObjectsFromArray:upTo(100)];
        CHECK_EQ(looped(set).count, 114);
    }
    CHECK_EQ(alive, 0);
}

TEST(a_dying_element_may_use_its_collection) {
    NSMutableArray *array = [NSMutableArray array];
    NSMutableDictionary *dictionary = [NSMutableDictionary dictionary];
    void (^removals[])(void) = {
        ^{ [array removeLastObject], [dictionary removeObjectForKey:@"key"]; },
        ^{ array[0] = @0, dictionary[@"key"] = @0; },
        ^{ [dictionary removeAllObjects], [array removeAllObjects]; },
        ^{ [dictionary setDictionary:@{}], [array removeObjectsInRange:NSMakeRange(0, 1)]; },
    };
    for (size_t i = 0; i < sizeof removals / sizeof *removals; i++) {
        @autoreleasepool {
            Token *dying = token(1);
            dying.lastWords = ^{
                [array setArray:upTo(50)];
                for (id number in array) dictionary[number] = number;
            };
            [array setArray:@[ dying ]];
            [dictionary setDictionary:@{@"key" : dying}];
        }
        @autoreleasepool {
            removals[i]();
        }
        CHECK(alive == 0 && array.count == 50 && dictionary[@49]);
    }
}

TEST(collections_that_contain_themselves) {
    NSMutableArray *a = upTo(1), *b = upTo(1);
    for (NSMutableArray *each in @[ a, b ]) [each addObjectsFromArray:@[ each, each, @{@1 : each} ]];
    CHECK([a isEqual:b] && a.hash == b.hash && [[[a copy] autorelease] isEqual:b]);
    b[0] = @1;
    CHECK(![a isEqual:b]);
    NSMutableSet *set = [NSMutableSet set];
    [set addObjectsFromArray:@[ set ]];
    CHECK_EQUAL(set.description, @"{(\n    {(...)}\n)}");
    for (id each in @[ a, b, set ]) [each removeAllObjects];
}

#ifdef CHECK_EMULATED
enum { DEPTH = 10000 };
#else
enum { DEPTH = 100000 };
#endif

/* A counted set compares itself by a message, as a user's class would, so that nest needs the stack. */
static id newNest(BOOL byMessages) {
    Class set = byMessages ? [NSCountedSet class] : [NSSet class];
    id nest = newToken(1);
    for (int i = 0; i < DEPTH; i++) {
        id inner = nest, key = @1;
        nest = i % 3 == 0   ? [[NSArray alloc] initWithObjects:&inner count:1]
               : i % 3 == 1 ? [[set alloc] initWithObjects:&inner count:1]
                            : [[NSDictionary alloc] initWithObjects:&inner forKeys:&key count:1];
        [inner release];
    }
    return nest;
}

static void *useDeepNests(__unused void *argument) {
    for (int byMessages = 0; byMessages < 2; byMessages++) @autoreleasepool {
        id a = [newNest(byMessages) autorelease], b = [newNest(byMessages) autorelease];
        CHECK_EQ([a hash], [[[b mutableCopy] autorelease] hash]);
        CHECK_RAISES(NSInvalidArgumentException, [a description]);
        if (byMessages) CHECK_RAISES(NSInvalidArgumentException, [a isEqual:b]);
        else CHECK_EQUAL(a, b);
    }
    return NULL;
}

TEST(deep_nests_on_a_small_stack) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    CHECK_EQ(pthread_create(&thread, &attributes, useDeepNests, NULL), 0);
    pthread_join(thread, NULL);
    CHECK_EQ(alive, 0);
}
