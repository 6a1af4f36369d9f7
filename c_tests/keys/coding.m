/* Values by key and by path. */
#include <objc/runtime.h>

#include "support.h"

@interface Bare : NSObject {
  @public
    bool _flag;
    signed char _c;
    unsigned char _uc;
    short _s;
    unsigned short _us;
    int _i;
    unsigned _ui;
    long _l;
    unsigned long _ul;
    float _f;
    double _d;
    Small _small;
    Large _large;
    NSRect _rect;
    NSRange _range;
    id _strong;
    __weak id _weak;
    __unsafe_unretained id _unsafe;
    int _a, _isA, a, isA, _isB, b, isB, e, isE, isG;
    unsigned _bits : 3;
}
@end
@implementation Bare
@end

TEST(every_number_and_structure_by_method_and_by_variable) {
    for (id object in @[ [Thing new], [Bare new] ]) {
        [object setValuesForKeysWithDictionary:extremeNumbers()];
        CHECK_EQUAL([object dictionaryWithValuesForKeys:extremeNumbers().allKeys], extremeNumbers());
        CHECK([object valueForKey:@"flag"] == (id) @YES);
        CHECK_STR([[object valueForKey:@"f"] objCType], "f");
        [object setValuesForKeysWithDictionary:structures()];
        for (NSString *key in @[ @"small", @"rect", @"range" ]) CHECK_EQUAL([object valueForKey:key], structures()[key]);
        Large large;
        [[object valueForKey:@"large"] getValue:&large size:sizeof large];
        CHECK(large.letter == 'x' && large.reals[2] == 3 && large.number == -4);
        CHECK_RAISES(NSInvalidArgumentException, [object setValue:structures()[@"small"] forKey:@"rect"]);
        CHECK_RAISES(NSInvalidArgumentException, [object setValue:@"text" forKey:@"rect"]);
        CHECK_RAISES(NSInvalidArgumentException, [object setValue:nil forKey:@"rect"]);
        CHECK_RAISES(NSInvalidArgumentException, [object setValue:nil forKey:@"i"]);
        CHECK_EQUAL([object valueForKey:@"rect"], structures()[@"rect"]);

        [object setValuesForKeysWithDictionary:@{@"i" : @"42", @"d" : @"2.5", @"c" : @"YES", @"l" : @7.9}];
        CHECK_EQUAL([object dictionaryWithValuesForKeys:(@[ @"i", @"d", @"c", @"l" ])], @{@"i" : @42, @"d" : @2.5, @"c" : @1, @"l" : @7});
    }
}

TEST(a_variable_keeps_its_ownership) {
    Bare *bare = [Bare new];
    __weak id strong, weak, unsafe;
    @autoreleasepool {
        NSArray *objects = @[ [NSObject new], [NSObject new], [NSObject new] ];
        [bare setValue:strong = objects[0] forKey:@"strong"];
        [bare setValue:weak = objects[1] forKey:@"weak"];
        [bare setValue:unsafe = objects[2] forKey:@"unsafe"];
        CHECK([bare valueForKey:@"weak"] == objects[1] && [bare valueForKey:@"unsafe"] == objects[2]);
    }
    CHECK(!weak && !unsafe && !bare->_weak);
    @autoreleasepool {
        CHECK(strong && bare->_strong == strong);
        [bare setValuesForKeysWithDictionary:@{@"strong" : NSNull.null}];
    }
    CHECK(!strong);
}

@interface Ordered : Bare
@end
@implementation Ordered
- (int)getA { return 1; }
- (int)a { return 2; }
- (int)b { return 3; }
- (int)isB { return 4; }
- (int)isE { return 5; }
- (int)_e { return 6; }
- (int)_g { return 7; }
- (void)_setA:(int)value { isA = value; }
- (void)setIsA:(int)value { _isA = value; }
@end

@interface Closed : Bare
@end
@implementation Closed
+ (BOOL)accessInstanceVariablesDirectly { return NO; }
@end

TEST(the_order_of_search) {
    NSArray *keys = @[ @"a", @"b", @"e", @"g" ];
    Bare *bare = [Bare new];
    for (NSString *key in keys) [bare setValue:@9 forKey:key];
    CHECK(bare->_a == 9 && bare->_isB == 9 && bare->e == 9 && bare->isG == 9 && !bare->_isA && !bare->b && !bare->isE);
    Ordered *ordered = [Ordered new];
    CHECK_EQUAL([ordered dictionaryWithValuesForKeys:keys], @{@"a" : @1, @"b" : @3, @"e" : @5, @"g" : @7});
    [ordered setValue:@8 forKey:@"a"];
    CHECK(ordered->isA == 8 && !ordered->_isA && !ordered->_a);
    CHECK_RAISES(NSUndefinedKeyException, [[Closed new] valueForKey:@"a"]);
    CHECK_RAISES(NSUndefinedKeyException, [[Closed new] setValue:@1 forKey:@"a"]);
    CHECK_EQUAL([Bare valueForKey:@"description"], @"Bare");
}

@interface Lenient : Thing
@property NSMutableDictionary *extras;
@end
@implementation Lenient
- (id)valueForUndefinedKey:(NSString *)key { return self.extras[key]; }
- (void)setValue:(id)value forUndefinedKey:(NSString *)key { self.extras[key] = value; }
- (void)setNilValueForKey:(NSString *)key { [self setValue:@-1 forKey:key]; }
- (BOOL)validateName:(id *)name error:(NSError **)error {
    *name = [*name uppercaseString];
    if (![*name length]) *error = [NSError errorWithDomain:@"empty" code:1 userInfo:nil];
    return [*name length] != 0;
}
@end

TEST(undefined_keys_and_nil) {
    Thing *thing = [Thing new];
    for (NSString *key in @[ @"missing", @"", @"pointer", @"isa", @"setName:", @"dealloc", @"na\0me", @"%n", @"é" ]) {
        CHECK_RAISES(NSUndefinedKeyException, [thing valueForKey:key]);
        CHECK_RAISES(NSUndefinedKeyException, [thing setValue:@1 forKey:key]);
    }
    CHECK_RAISES(NSUndefinedKeyException, [[Bare new] valueForKey:@"bits"]);
    CHECK_RAISES(NSInvalidArgumentException, [thing valueForKey:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [thing setValue:@1 forKey:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [thing valueForKey:(id) @1]);
    @try {
        [thing valueForKey:@"missing"];
    } @catch (NSException *exception) {
        CHECK([exception.reason hasSuffix:@" valueForUndefinedKey:]: this class is not key value coding-compliant for the key missing."]);
        CHECK_EQUAL(exception.userInfo, @{@"NSTargetObjectUserInfoKey" : thing, @"NSUnknownUserInfoKey" : @"missing"});
    }

    Lenient *lenient = [Lenient new];
    lenient.extras = [NSMutableDictionary dictionary];
    [lenient setValue:nil forKey:@"i"];
    CHECK_EQ(lenient.i, -1);
    /* More keys than any cache holds, in a string that changes. */
    NSMutableString *key = [NSMutableString string];
    for (int i = 0; i < 4000; i++) {
        [key setString:[NSString stringWithFormat:@"a key from outside %d", i]];
        [lenient setValue:@(i) forKey:key];
    }
    CHECK_EQUAL([lenient valueForKey:key], @3999);
    [key setString:@"i"];
    CHECK_EQUAL([lenient valueForKey:key], @-1);
}

TEST(validation) {
    Thing *thing = [Thing new];
    thing.next = [Lenient new];
    NSString *name = @"ann";
    NSError *error;
    CHECK([thing validateValue:&name forKey:@"name" error:&error] && [name isEqual:@"ann"]);
    CHECK([thing validateValue:&name forKeyPath:@"next.name" error:&error] && [name isEqual:@"ANN"]);
    name = @"";
    CHECK(![thing validateValue:&name forKeyPath:@"next.name" error:&error] && [error.domain isEqual:@"empty"]);
}

@interface Dynamic : Bare
@end
@implementation Dynamic
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    return !strcmp(sel_getName(selector), "neverNamedInCode") &&
           class_addMethod(self, selector, imp_implementationWithBlock(^{ return 2.5; }), "d@:");
}
@end

TEST(methods_that_come_or_change_later) {
    Dynamic *dynamic = [Dynamic new];
    CHECK_EQUAL([dynamic valueForKey:@"neverNamedInCode"], @2.5);
    CHECK_EQUAL([dynamic valueForKey:@"ul"], @0);
    class_addMethod(Dynamic.class, @selector(ul), imp_implementationWithBlock(^{ return @"added"; }), "@@:");
    CHECK_EQUAL([dynamic valueForKey:@"ul"], @"added");
    id value = @1;
    CHECK([dynamic validateValue:&value forKey:@"ul" error:NULL]);
    class_addMethod(Dynamic.class, sel_registerName("validateUl:error:"), imp_implementationWithBlock(^BOOL { return NO; }), "c@:^@^@");
    CHECK(![dynamic validateValue:&value forKey:@"ul" error:NULL]);
    class_replaceMethod(Dynamic.class, @selector(ul), imp_implementationWithBlock(^{ return @"replaced"; }), "@@:");
    CHECK_EQUAL([@{@"it" : dynamic} valueForKeyPath:@"it.ul"], @"replaced");
    class_addMethod(Dynamic.class, @selector(valueForKey:), imp_implementationWithBlock(^(__unused id self, id key) { return key; }), "@@:@");
    CHECK_EQUAL([@{@"it" : dynamic} valueForKeyPath:@"it.ul.uppercaseString"], @"UL");
    class_addMethod(Dynamic.class, @selector(valueForKeyPath:), imp_implementationWithBlock(^(__unused id self, id path) { return path; }), "@@:@");
    CHECK_EQUAL([@{@"it" : dynamic} valueForKeyPath:@"it.ul.uppercaseString"], @"ul.uppercaseString");
}

TEST(paths) {
    Thing *thing = [Thing named:@"first"];
    [thing setValue:@"lost" forKeyPath:@"next.name"];
    CHECK(![thing valueForKeyPath:@"next.next.name"]);
    thing.next = [Thing new];
    [thing setValue:@"second" forKeyPath:@"next.name"];
    CHECK_EQUAL([thing valueForKeyPath:@"next.name.length"], @6);
    CHECK_RAISES(NSUndefinedKeyException, [thing valueForKeyPath:@"next."]);
    CHECK([NSNull.null valueForKeyPath:@"any.thing"] == NSNull.null);

    NSString *longest = [@"" stringByPaddingToLength:127 * 5 withString:@"self." startingAtIndex:0];
    [thing setValue:@5 forKeyPath:[longest stringByAppendingString:@"i"]];
    CHECK_EQUAL([thing valueForKeyPath:[longest stringByAppendingString:@"i"]], @5);
    NSString *tooLong = [longest stringByAppendingString:@"self.i"];
    CHECK_RAISES(NSInvalidArgumentException, [thing valueForKeyPath:tooLong]);
    CHECK_RAISES(NSInvalidArgumentException, [thing setValue:@1 forKeyPath:tooLong]);
    CHECK_RAISES(NSInvalidArgumentException, [Recorder of:thing path:tooLong options:0]);
}

TEST(collections_pass_a_key_to_their_members) {
    NSArray *things = @[ [Thing named:@"a"], [Thing new], [Thing named:@"a"] ];
    NSSet *set = [NSSet setWithArray:things];
    CHECK_EQUAL([things valueForKey:@"name"], @[ @"a", NSNull.null, @"a" ]);
    CHECK_EQUAL([things valueForKeyPath:@"name.length"], @[ @1, NSNull.null, @1 ]);
    CHECK_EQUAL([set valueForKey:@"name"], SET(@"a"));
    [things setValue:@1 forKey:@"i"];
    [set setValue:@2 forKey:@"l"];
    CHECK([things[1] i] == 1 && [things[1] l] == 2);
    CHECK_EQUAL([things valueForKey:@"@count"], @3);
    CHECK_EQUAL([@{@"count" : @"mine"} valueForKey:@"count"], @"mine");
    CHECK_EQUAL([@{@"count" : @"mine"} valueForKeyPath:@"@allKeys.@count"], @1);

    NSMutableArray *circle = [NSMutableArray array];
    [circle addObject:@[ circle ]];
    CHECK_RAISES(NSInvalidArgumentException, [circle valueForKey:@"name"]);
    [circle removeAllObjects];
}

@interface NSArray (Custom)
@end
@implementation NSArray (Custom)
- (id)_lastForKeyPath:(NSString *)path { return [self.lastObject valueForKeyPath:path]; }
@end

TEST(operators) {
    NSArray *rows = @[ @{@"n" : @4, @"all" : @[ @1, @2 ]}, @{@"n" : @1, @"all" : @[ @2 ]}, @{}, @{@"n" : @4} ];
    NSDictionary *expected = @{
        @"@count" : @4, @"@count.n" : @4, @"@sum.n" : @9, @"@avg.n" : @2.25, @"@min.n" : @1, @"@max.n" : @4,
        @"@unionOfObjects.n" : @[ @4, @1, @4 ], @"@distinctUnionOfObjects.n" : @[ @4, @1 ],
        @"@unionOfArrays.all" : @[ @1, @2, @2 ], @"@distinctUnionOfArrays.all" : @[ @1, @2 ],
        @"@sum.all.@max.self" : @4, @"@last.n" : @4,
    };
    for (NSString *path in expected) {
        CHECK_EQUAL([rows valueForKeyPath:path], expected[path]);
        CHECK_EQUAL([@{@"rows" : rows} valueForKeyPath:[@"rows." stringByAppendingString:path]], expected[path]);
    }
    CHECK_EQUAL([SET(SET(@1, @2), SET(@2, @3)) valueForKeyPath:@"@distinctUnionOfSets.self"], SET(@1, @2, @3));
    CHECK_EQUAL([@[] valueForKeyPath:@"@sum.n"], @0);
    CHECK(![@[] valueForKeyPath:@"@avg.n"] && ![@[] valueForKeyPath:@"@max.n"]);
    CHECK_EQUAL([(@[ @LONG_MAX, @LONG_MAX, @1 ]) valueForKeyPath:@"@sum.self"], @ULONG_MAX);
    CHECK_EQUAL([(@[ @1e30, @0.5, @-1e30, @"2" ]) valueForKeyPath:@"@sum.self"], @2.5);
    CHECK_EQUAL([[(@[ @0.1, @0.2f ]) valueForKeyPath:@"@sum.self"] decimalNumberByAdding:NSDecimalNumber.one], @1.3);
    CHECK_EQUAL([[(@[ @1, @0, @0 ]) valueForKeyPath:@"@avg.self"] description], @"0.33333333333333333333333333333333333333");
    CHECK_EQUAL([(@[ @1e200, @1e200 ]) valueForKeyPath:@"@sum.self"], @2e200);
    CHECK_RAISES(NSInvalidArgumentException, [rows valueForKeyPath:@"@median.n"]);
}

/* Keeps whatever key it is given. */
@interface Bag : NSObject
@end

@implementation Bag {
    id _value;
}
- (id)valueForUndefinedKey:(NSString *)key {
    return key ? _value : nil;
}
- (void)setValue:(id)value forUndefinedKey:(NSString *)key {
    if (key) _value = value;
}
@end

TEST(undefined_keys_are_announced) {
    Bag *bag = [Bag new];
    Recorder *recorder = [Recorder of:bag path:@"colour" options:OLD | NEW];
    [bag setValue:@"red" forKey:@"colour"];
    CHECK_TOLD(recorder, setting(nil, @"red"));
}
