/* Classes, counts and identity; and that every representation gives the same answers. */
#include <objc/objc-internal.h>
#include <objc/runtime.h>
#include <objrt.h>

#include "forms.h"

#define CHECK_CLASS(object, name) CHECK_STR(object_getClassName(object), name)
#define BITS(object) ((uintptr_t)(__bridge void *)(object))

static NSString *formatted(const char *text) {
    return [[NSString alloc] initWithFormat:@"%s", text];
}

static uint64_t payload(NSString *string) {
    uint16_t tag = 0;
    uint64_t bits = 0;
    CHECK(objc_tagged_decode((__bridge void *)string, &tag, &bits));
    CHECK_EQ(tag, 2);
    return bits;
}

TEST(literals_are_immortal_constants) {
    for (NSString *literal in @[ @"abc", @"été", @"a literal that is rather long" ]) {
        CHECK_CLASS(literal, "__NSCFConstantString");
        CHECK_EQ(objc_retain_count(literal), UINT64_MAX);
        CHECK([literal copy] == literal);
    }
    NSString *first = @"shared", *second = @"shared";
    CHECK(first == second);
    CHECK_EQ(@"a😀".length, 3);
    CHECK_EQ([@"a\0b" characterAtIndex:2], 'b');
}

TEST(short_strings_are_tagged) {
    const char *texts[] = {"abc", "8", "123abc", "234abc", "lalala", "abcdefgh", "eilotrm.apd"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        CHECK_CLASS(formatted(texts[i]), "NSTaggedPointerString");
        CHECK_EQ(objc_retain_count(formatted(texts[i])), UINT64_MAX);
        CHECK_TEXT(formatted(texts[i]), texts[i]);
    }
    CHECK_EQ(payload(formatted("abc")), 0x6362613);
    CHECK_EQ(payload(formatted("8")), 0x381);
    CHECK_EQ(payload([[@"abc" mutableCopy] copy]), 0x6362613);
    CHECK(formatted("") == [NSString string] && [NSString new] == [@"a" substringToIndex:0]);
    CHECK_EQ(objc_retain_count(formatted("")), UINT64_MAX);
}

static NSString *repeated(NSString *text, NSUInteger length) {
    return [@"" stringByPaddingToLength:length withString:text startingAtIndex:0];
}

TEST(long_substrings_act_as_copies) {
    for (NSString *pattern in @[ @"abcdefg", @"abcdéfg" ]) {
        const NSRange ranges[] = {{7, 1393}, {700, 700}, {707, 693}, {0, 1399}, {7, 700}};
        for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
            NSString *part, *expected = repeated(pattern, ranges[i].length);
            @autoreleasepool {
                part = [repeated(pattern, 1400) substringWithRange:ranges[i]];
            }
            CHECK([part isEqual:expected] && part.hash == expected.hash && part.hash == expected.hash);
            CHECK_TEXT(part, expected.UTF8String);
            CHECK_TEXT([part substringFromIndex:7], repeated(pattern, ranges[i].length - 7).UTF8String);
            CHECK([part copy] == part);
            CHECK_RAISES(NSInvalidArgumentException, [(NSMutableString *)part appendString:@"!"]);
        }
    }
    NSString *ascii = repeated(@"a", 1000);
    CHECK([@{ascii : @1}[[[@"é" stringByAppendingString:ascii] substringFromIndex:1]] isEqual:@1]);
    NSMutableString *changing = [ascii mutableCopy];
    NSString *before = [changing substringFromIndex:1];
    [changing setString:repeated(@"b", 1000)];
    CHECK([before isEqual:repeated(@"a", 999)]);
}

TEST(all_of_an_immutable_string_is_that_string) {
    for (NSString *s in @[ @"a literal that is not short", repeated(@"abç", 30) ]) {
        NSRange all = NSMakeRange(0, s.length);
        CHECK([s substringWithRange:all] == s && [s substringFromIndex:0] == s && [s substringToIndex:s.length] == s);
        CHECK(CFBridgingRelease(CFStringCreateWithSubstring(NULL, (__bridge CFStringRef)s, CFRangeMake(0, s.length))) == s);
        CHECK_RAISES(NSRangeException, [s substringWithRange:NSMakeRange(1, s.length)]);
        for (NSMutableString *changing in mutable_forms(s)) {
            NSString *before = [changing substringWithRange:all];
            [changing appendString:@"!"];
            CHECK([before isEqual:s]);
        }
    }
}

TEST(a_result_may_be_associated_with_its_source) {
    static char key;
    NSArray<NSString * (^)(NSString *)> *derivations = @[
        ^(NSString *s) { return [s substringFromIndex:1]; },
        ^(NSString *s) { return s.lowercaseString; },
        ^(NSString *s) { return s.precomposedStringWithCanonicalMapping; },
        ^(NSString *s) { return s.lastPathComponent; },
        ^(NSString *s) { return s.stringByExpandingTildeInPath; },
        ^(NSString *s) { return [s commonPrefixWithString:s options:0]; },
        ^(NSString *s) { return [s stringByReplacingOccurrencesOfString:@"?" withString:@""]; },
        ^(NSString *s) { return [s stringByPaddingToLength:s.length withString:@" " startingAtIndex:0]; },
        ^(NSString *s) { return [s stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet]; },
    ];
    for (NSString *pattern in @[ @"abc", @"abç" ])
        for (NSString * (^derive)(NSString *) in derivations) {
            __weak NSString *weak;
            @autoreleasepool {
                NSString *source = repeated(pattern, 1000);
                objc_setAssociatedObject(weak = source, &key, derive(source), OBJC_ASSOCIATION_RETAIN);
            }
            CHECK(weak == nil);
        }
}

TEST(a_block_that_was_handed_over_lasts_as_long_as_its_string) {
    enum { LENGTH = 40 };
    char *bytes = malloc(LENGTH + 1);
    unichar *units = malloc(LENGTH * sizeof *units);
    for (int i = 0; i < LENGTH; i++) bytes[i] = 'q', units[i] = 0xe9;
    bytes[LENGTH] = '!';
    __attribute__((objc_precise_lifetime)) NSArray *strings = @[
        [[NSString alloc] initWithBytesNoCopy:bytes length:LENGTH encoding:NSUTF8StringEncoding freeWhenDone:YES],
        [[NSString alloc] initWithCharactersNoCopy:units length:LENGTH freeWhenDone:YES]
    ];
    CHECK(bytes[0] == 'q' && units[0] == 0xe9);
    CHECK_TEXT(strings[0], repeated(@"q", LENGTH).UTF8String);
    CHECK([[NSSet setWithArray:strings] isEqual:[NSSet setWithArray:@[ repeated(@"q", LENGTH), repeated(@"é", LENGTH) ]]]);
}

TEST(other_strings_are_counted) {
    const char *texts[] = {"abcdefghijk", "aaabbbcccddddeee"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        NSString *heap = [[NSString alloc] initWithFormat:@"%s", texts[i]];
        CHECK_CLASS(heap, "__NSCFString");
        CHECK_EQ(objc_retain_count(heap), 1);
        __attribute__((objc_precise_lifetime)) NSString *copy = [heap copy];
        CHECK(copy == heap);
        CHECK_EQ(objc_retain_count(heap), 2);
    }
    NSMutableString *first = [@"abc" mutableCopy], *second = [first mutableCopy];
    CHECK_CLASS(first, "__NSCFString");
    CHECK_CLASS([NSMutableString new], "__NSCFString");
    CHECK_EQ(objc_retain_count(second), 1);
    CHECK(BITS(first) != BITS(second));
}

TEST(superclasses) {
    const char *names[] = {"__NSCFConstantString", "__NSCFString", "NSMutableString", "NSString", "NSObject"};
    Class class = [@"abc" class];
    for (size_t i = 0; i < 5; i++, class = class_getSuperclass(class)) CHECK_STR(class_getName(class), names[i]);
    CHECK([formatted("abc") superclass] == [NSString class]);
    CHECK([@"abc" conformsToProtocol:@protocol(NSCopying)]);
}

TEST(immutable_strings_refuse_changes) {
    for (NSMutableString *s in @[ @"abc", formatted("abc"), formatted("aaabbbcccddddeee"), formatted("") ]) {
        NSString *before = [s mutableCopy];
        CHECK_RAISES(NSInvalidArgumentException, [s appendString:@"x"]);
        CHECK_RAISES(NSInvalidArgumentException, [s appendFormat:@"%d", 1]);
        CHECK_RAISES(NSInvalidArgumentException, [s setString:@""]);
        CHECK_RAISES(NSInvalidArgumentException, [s deleteCharactersInRange:NSMakeRange(0, 0)]);
        CHECK_RAISES(NSInvalidArgumentException,
                     [s replaceOccurrencesOfString:@"?" withString:@"" options:0 range:NSMakeRange(0, 0)]);
        @try {
            [s insertString:@"x" atIndex:0];
        } @catch (NSException *exception) {
            CHECK_EQ([exception.reason hasSuffix:@"Attempt to mutate immutable object with insertString:atIndex:"],
                     [s isKindOfClass:NSMutableString.class]);
        }
        CHECK([s isEqual:before]);
    }
}

TEST(equal_text_is_equal_in_every_form) {
    NSArray *texts = @[ @"", @"a", @"abc", @"abcdefg", @"abcdefgh", @"eilotrm.apd", @"abcdefghijk", @"a\0b", @"é",
                        @"e\u0301", @"exactly thirty-two bytes of text", @"exactly thirty-two bytes of test", @"😀 wide" ];
    for (NSString *text in texts)
        for (NSString *other in texts)
            EACH_PAIR(text, other) {
                CHECK_EQ([s isEqual:t], text == other);
                CHECK_EQ([s isEqualToString:t], text == other);
                CHECK_EQ(s.hash == t.hash, text == other);
            }
    for (NSString *text in texts) EACH_PAIR(text, text) CHECK([@{s : @1}[t] isEqual:@1]);
}

TEST(nil_and_other_classes_are_unequal) {
    EACH(@"1") {
        CHECK(![s isEqual:nil] && ![s isEqualToString:nothing()]);
        CHECK(![s isEqual:@1] && ![s isEqualToString:(id)@1] && ![s isEqualToString:(id)[NSObject new]]);
        CHECK_EQ([s compare:nothing()], NSOrderedDescending);
    }
}

TEST(copies_and_results_do_not_follow_changes) {
    for (NSMutableString *s in mutable_forms(@"a rather long text")) {
        NSUInteger hash = s.hash;
        NSArray *results = @[
            [s copy], [s mutableCopy], [NSString stringWithString:s], [s substringFromIndex:0], s.lowercaseString,
            [s stringByAppendingString:@""], [s stringByReplacingOccurrencesOfString:@"?" withString:@""],
            [s stringByTrimmingCharactersInSet:NSCharacterSet.newlineCharacterSet], [s componentsSeparatedByString:@","][0]
        ];
        [s appendString:@"!"];
        for (NSString *result in results) CHECK_TEXT(result, "a rather long text");
        CHECK(s.hash != hash);
    }
}

TEST(halves_of_an_emoji) {
    EACH(@"😀") {
        NSString *high = [s substringToIndex:1], *low = [s substringFromIndex:1];
        CHECK_EQ(high.length, 1);
        CHECK_EQ([high characterAtIndex:0], 0xd83d);
        CHECK_EQ(high.hash, [[high mutableCopy] hash]);
        CHECK_TEXT(high, NULL);
        CHECK_FATAL("reason: 'cut: \uFFFD'", [NSException raise:@"Half" format:@"cut: %@", high]);
        CHECK_FATAL("] cut: \uFFFD", NSLog(@"cut: %@", high); abort());
        CHECK([low dataUsingEncoding:NSUTF8StringEncoding] == nil);
        CHECK([high.uppercaseString isEqual:high] && [low.precomposedStringWithCanonicalMapping isEqual:low]);
        CHECK([[high stringByAppendingString:low] isEqual:s]);
    }
}

TEST(units_by_index_and_range) {
    EACH(@"abcdefgh") {
        unichar units[9] = {0};
        [s getCharacters:units range:NSMakeRange(6, 2)];
        CHECK(units[0] == 'g' && units[1] == 'h' && units[2] == 0);
        [s getCharacters:units];
        for (NSUInteger i = 0; i < 8; i++) CHECK(units[i] == 'a' + i && [s characterAtIndex:i] == 'a' + i);
        CHECK_RAISES(NSRangeException, [s characterAtIndex:8]);
        CHECK_RAISES(NSRangeException, [s getCharacters:units range:NSMakeRange(1, NSUIntegerMax)]);
    }
}

TEST(editing) {
    for (NSMutableString *s in mutable_forms(@"abc")) {
        [s appendString:s];
        [s insertString:@"é" atIndex:3];
        [s appendFormat:@"%d", 42];
        CHECK_TEXT(s, "abcéabc42");
        [s replaceCharactersInRange:NSMakeRange(1, 3) withString:s];
        [s deleteCharactersInRange:NSMakeRange(0, 2)];
        CHECK_TEXT(s, "bcéabc42abc42");
        CHECK_EQ([s replaceOccurrencesOfString:@"BC" withString:@"-" options:NSCaseInsensitiveSearch range:NSMakeRange(1, 12)], 2);
        CHECK_RAISES(NSRangeException, [s insertString:@"x" atIndex:12]);
        CHECK_RAISES(NSRangeException, [s deleteCharactersInRange:NSMakeRange(NSUIntegerMax, 2)]);
        CHECK_RAISES(NSInvalidArgumentException, [s appendString:nothing()]);
        CHECK_RAISES(NSInvalidArgumentException, [s appendString:(id)@1]);
        CHECK_TEXT(s, "bcéa-42a-42");
        [s setString:s];
        CHECK_TEXT(s, "bcéa-42a-42");
        [s setString:@""];
        CHECK_TEXT(s, "");
    }
    CHECK_TEXT([NSMutableString stringWithCapacity:NSUIntegerMax], "");
}

TEST(appending_goes_on_after_any_change_of_width) {
    for (NSMutableString *s in mutable_forms(@"ab")) {
        for (NSString *t in mutable_forms(@"c")) [s appendString:t];
        CHECK_TEXT(s, "abccc");
        [s deleteCharactersInRange:NSMakeRange(0, 1)];
        [s appendFormat:@"%C", (unichar)0xe9];
        [s appendString:@"d"];
        [s appendString:s];
        CHECK_TEXT(s, "bcccédbcccéd");
    }
}

TEST(deleting_near_the_front_leaves_the_rest_in_place) {
    NSMutableString *s = [[@"" stringByPaddingToLength:1000 withString:@"0123456789" startingAtIndex:0] mutableCopy];
    const char *start = s.UTF8String;
    [s deleteCharactersInRange:NSMakeRange(0, 10)];
    [s replaceCharactersInRange:NSMakeRange(2, 5) withString:@"-"];
    CHECK(s.UTF8String == start + 14 && [s hasPrefix:@"01-7890"] && strlen(s.UTF8String) == 986);

    /* As a queue, it moves no more than it deletes, and so keeps to its buffer. */
    NSUInteger moved = 0;
    for (int round = 0; round < 5000; round++) {
        const char *second = s.UTF8String + 1;
        [s appendString:[s substringToIndex:1]];
        [s deleteCharactersInRange:NSMakeRange(0, 1)];
        if (s.UTF8String != second) moved += s.length;
    }
    CHECK(moved > 3 * s.length && moved < 7 * s.length);
    [s appendString:@"é"];
    while (s.length > 1) [s deleteCharactersInRange:NSMakeRange(0, 1)];
    CHECK_TEXT(s, "é");
}

TEST(a_block_may_release_the_string_that_it_is_shown) {
    __block NSString *text = [@"a first long line\na second long line" mutableCopy];
    __weak NSString *weak = text;
    __unsafe_unretained NSString *receiver = text;
    NSMutableArray *lines = [NSMutableArray array];
    [receiver enumerateLinesUsingBlock:^(NSString *line, __unused BOOL *stop) {
        text = nil;
        CHECK(weak != nil);
        [lines addObject:line];
    }];
    CHECK_PARTS(lines, "a first long line|a second long line|");
    CHECK(weak == nil);
}

TEST(random_edits_agree_with_an_array_of_units) {
    const unichar alphabet[] = {'e', 'i', 'l', 'Q', 0, 0xe9, 0xd83d, 0xde00};
    unsigned seed = 1;
    for (NSMutableString *s in mutable_forms(@"")) {
        unichar model[64], added[8];
        NSUInteger length = 0;
        for (int round = 0; round < 400; round++) {
            NSUInteger start = rand_r(&seed) % (length + 1), removed = rand_r(&seed) % (length - start + 1);
            NSUInteger count = MIN((NSUInteger)rand_r(&seed) % 8, 64 - length), letters = round % 50 < 40 ? 3 : 8;
            for (NSUInteger i = 0; i < count; i++) added[i] = alphabet[rand_r(&seed) % letters];
            NSString *text = forms([NSString stringWithCharacters:added length:count])[round % 6];
            if (start == length) [s appendString:text];
            else [s replaceCharactersInRange:NSMakeRange(start, removed) withString:text];
            memmove(model + start + count, model + start + removed, 2 * (length - start - removed));
            memcpy(model + start, added, 2 * count);
            length += count - removed;

            NSString *expected = [NSString stringWithCharacters:model length:length];
            CHECK_EQ(s.length, length);
            for (NSUInteger i = 0; i < length; i++) CHECK_EQ([s characterAtIndex:i], model[i]);
            CHECK([s isEqual:expected] && [expected isEqual:s] && s.hash == expected.hash);
            CHECK_STR(s.UTF8String, expected.UTF8String);
        }
    }
}

TEST(scanning_a_subclass_reads_it_a_bounded_number_of_times) {
    Wrapped *s = [Wrapped stringWithString:[@"" stringByPaddingToLength:8000 withString:@"some more é, words\n" startingAtIndex:0]];
    NSUInteger length = s.length, lines = 0;
    for (NSUInteger at = 0; at + 19 <= length; at += 19, lines++) {
        NSRange rest = NSMakeRange(at, length - at);
        CHECK_RANGE([s rangeOfString:@"," options:0 range:rest], at + 11, 1);
        CHECK_ABSENT([s rangeOfString:@"," options:NSAnchoredSearch range:rest]);
        CHECK_RANGE([s rangeOfString:@"\n" options:NSBackwardsSearch range:NSMakeRange(0, at + 19)], at + 18, 1);
        CHECK_RANGE([s rangeOfCharacterFromSet:NSCharacterSet.newlineCharacterSet options:0 range:rest], at + 18, 1);
        CHECK_RANGE([s lineRangeForRange:NSMakeRange(at + 3, 0)], at, 19);
        CHECK_RANGE([s rangeOfComposedCharacterSequenceAtIndex:at + 10], at + 10, 1);
        CHECK_TEXT([s substringWithRange:NSMakeRange(at, 4)], "some");
        CHECK([s hasPrefix:@"some"]);
    }
    CHECK(s.reads < 1000 * lines);
}

/* Reading it replaces the text of another string. */
@interface Meddler : Wrapped
@property NSMutableString *victim;
@end

@implementation Meddler
- (unichar)characterAtIndex:(NSUInteger)index {
    [_victim setString:@"é"];
    [_victim setString:@"changed while being searched"];
    return [super characterAtIndex:index];
}
@end

TEST(an_argument_that_changes_the_receiver_corrupts_nothing) {
    Meddler *meddler = [Meddler stringWithString:@"while"];
    NSMutableString *victim = meddler.victim = [@"the text that was there at first" mutableCopy];
    CHECK_TEXT([victim stringByAppendingString:meddler], "changed while being searchedwhile");
    [victim appendString:@" and more"];
    CHECK_RAISES(NSRangeException, [victim replaceCharactersInRange:NSMakeRange(30, 4) withString:meddler]);
    [victim setString:@"a format of %@ and %d, which its argument replaces"];
    CHECK_TEXT(([NSString stringWithFormat:victim, meddler, 2]), "a format of while and 2, which its argument replaces");
}

/* Asking it replaces the text of a string. */
@interface MeddlingSet : NSCharacterSet
@property NSMutableString *victim;
@end

@implementation MeddlingSet
- (BOOL)characterIsMember:(unichar)unit {
    [_victim setString:@"é"];
    [_victim setString:@"changed while being searched, and now without that letter"];
    return unit == 'z';
}
@end

TEST(a_set_that_changes_the_string_corrupts_nothing) {
    MeddlingSet *set = [MeddlingSet new];
    set.victim = [@"the text that was there at first had a z" mutableCopy];
    CHECK_RANGE([set.victim rangeOfCharacterFromSet:set], 39, 1);
}

TEST(a_string_may_be_edited_with_itself) {
    for (NSMutableString *s in mutable_forms(@"long enough to be on the heap")) {
        NSString *once = [s copy];
        for (int i = 0; i < 4; i++) [s appendString:s];
        [s insertString:s atIndex:once.length];
        [s replaceCharactersInRange:NSMakeRange(0, once.length) withString:s];
        CHECK([s isEqual:[@"" stringByPaddingToLength:63 * once.length withString:once startingAtIndex:0]]);
    }
}

/* A tagged string of the program's own: as many stars as its payload says. */
@interface Stars : NSString
@end

@implementation Stars
- (NSUInteger)length {
    return _objc_getTaggedPointerValue((__bridge void *)self);
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return '*';
}
@end

TEST(a_tagged_subclass_equals_the_same_text) {
    _objc_registerTaggedPointerClass(OBJC_TAG_1, Stars.class);
    NSString *stars = (__bridge NSString *)_objc_makeTaggedPointer(OBJC_TAG_1, 3);
    EACH(formatted("***")) CHECK([s isEqual:stars] && [stars isEqual:s] && [s isEqualToString:stars] && s.hash == stars.hash);
    EACH(formatted("**")) CHECK(![s isEqual:stars] && ![stars isEqualToString:s]);
}

/* Each gets out of the way when it is first read: one changes its class, and one its method. */
@interface Faulted : Wrapped
@end
@interface Unpatched : Wrapped
@end
static int first_reads;

@implementation Faulted
- (unichar)characterAtIndex:(NSUInteger)index {
    first_reads++;
    object_setClass(self, Wrapped.class);
    return [self characterAtIndex:index];
}
@end

@implementation Unpatched
- (unichar)characterAtIndex:(NSUInteger)index {
    first_reads++;
    method_setImplementation(class_getInstanceMethod(Unpatched.class, _cmd), [Wrapped instanceMethodForSelector:_cmd]);
    return [self characterAtIndex:index];
}
@end

TEST(a_subclass_may_change_its_primitive_while_it_is_read) {
    CHECK_TEXT([Faulted stringWithString:@"lazy"], "lazy");
    CHECK_EQ(first_reads, 1);
    CHECK_TEXT([Unpatched stringWithString:@"lazy"], "lazy");
    CHECK_EQ(first_reads, 2);
}

@interface Incomplete : NSString
@end
@implementation Incomplete
@end

TEST(missing_primitives_raise) {
    CHECK_RAISES(NSInvalidArgumentException, (void)[Incomplete new].length);
    CHECK_RAISES(NSInvalidArgumentException, (void)[Incomplete new].UTF8String);
    CHECK_RAISES(NSInvalidArgumentException, [Incomplete stringWithString:@"abc"]);
}

@implementation NSString (Doubling)
- (NSString *)doubled {
    return [self stringByAppendingString:self];
}
@end

TEST(categories_reach_every_form) {
    EACH(@"ab") CHECK_TEXT([s doubled], "abab");
}

TEST(a_long_ascii_part_of_wide_text_keeps_its_own_c_string) {
    NSString *whole = [@"é" stringByPaddingToLength:2000 withString:@"x" startingAtIndex:0], *part = [whole substringFromIndex:1];
    CHECK_EQ(part.UTF8String, part.UTF8String);
}
