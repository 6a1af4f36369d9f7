#include <objc/runtime.h>

#include "forms.h"

static NSCharacterSet *set_of(NSString *characters) {
    return [NSCharacterSet characterSetWithCharactersInString:characters];
}

TEST(members_beyond_ascii_count_in_the_hash) {
    NSMutableSet *hashes = [NSMutableSet set];
    for (NSUInteger point = 0x80; point < 0x30000; point += 0x400)
        [hashes addObject:@([NSCharacterSet characterSetWithRange:NSMakeRange(point, 1)].hash)];
    CHECK_EQ(hashes.count, 192);

    NSCharacterSet *digits = NSCharacterSet.decimalDigitCharacterSet;
    NSMutableCharacterSet *rebuilt = [[NSCharacterSet characterSetWithBitmapRepresentation:digits.bitmapRepresentation] mutableCopy];
    CHECK_EQ(rebuilt.hash, digits.hash);
    [rebuilt addCharactersInString:@"é"];
    CHECK(rebuilt.hash != digits.hash);
}

TEST(predefined_sets) {
    const struct {
        NSCharacterSet *set;
        NSString *members, *others;
    } rows[] = {
        {NSCharacterSet.alphanumericCharacterSet, @"aZ9é\u0301½中𝐀", @"_ -😀"},
        {NSCharacterSet.capitalizedLetterCharacterSet, @"ǅ", @"Aa"},
        {NSCharacterSet.controlCharacterSet, @"\0\n\x7f\u200d", @" a"},
        {NSCharacterSet.decimalDigitCharacterSet, @"09٣", @"a.½"},
        {NSCharacterSet.decomposableCharacterSet, @"é한", @"eßﬁ"},
        {NSCharacterSet.illegalCharacterSet, @"\u0378\uffff", @"a😀"},
        {NSCharacterSet.letterCharacterSet, @"aZé中\u0301", @"1_"},
        {NSCharacterSet.lowercaseLetterCharacterSet, @"aéß", @"A中"},
        {NSCharacterSet.newlineCharacterSet, @"\n\v\f\r\u2028\u2029", @" \t"},
        {NSCharacterSet.nonBaseCharacterSet, @"\u0301\u20dd", @"é"},
        {NSCharacterSet.punctuationCharacterSet, @".,!_-(«#", @"$+<a"},
        {NSCharacterSet.symbolCharacterSet, @"$+<^€😀", @".#a"},
        {NSCharacterSet.uppercaseLetterCharacterSet, @"AÉǅ", @"a1"},
        {NSCharacterSet.whitespaceCharacterSet, @" \t\u00a0\u3000", @"\n\ra"},
        {NSCharacterSet.whitespaceAndNewlineCharacterSet, @" \t\n\r\u2028", @"a\0"},
        {NSCharacterSet.URLQueryAllowedCharacterSet, @"aZ9&=?/", @" #%[é"},
        {NSCharacterSet.URLHostAllowedCharacterSet, @"a.:[]", @"/@"},
        {NSCharacterSet.URLUserAllowedCharacterSet, @"a~", @":@"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        CHECK([rows[i].set isSupersetOfSet:set_of(rows[i].members)]);
        CHECK_ABSENT([rows[i].members rangeOfCharacterFromSet:rows[i].set.invertedSet]);
        CHECK_ABSENT([rows[i].others rangeOfCharacterFromSet:rows[i].set]);
    }
    CHECK(NSCharacterSet.letterCharacterSet == NSCharacterSet.letterCharacterSet);
}

TEST(searching_by_set) {
    NSCharacterSet *set = set_of(@"b😀");
    CHECK([set characterIsMember:'b'] && [set longCharacterIsMember:0x1f600] && ![set characterIsMember:0xd83d]);
    CHECK([set hasMemberInPlane:1] && ![set hasMemberInPlane:2] && ![set.invertedSet hasMemberInPlane:17]);
    EACH(@"ab😁😀") {
        CHECK_RANGE([s rangeOfCharacterFromSet:set], 1, 1);
        CHECK_RANGE([s rangeOfCharacterFromSet:set options:NSBackwardsSearch], 4, 2);
        CHECK_ABSENT([s rangeOfCharacterFromSet:set options:NSAnchoredSearch]);
        CHECK_ABSENT([s rangeOfCharacterFromSet:set options:0 range:NSMakeRange(2, 2)]);
        CHECK_TEXT([s stringByTrimmingCharactersInSet:set], "ab😁");
        CHECK_RAISES(NSInvalidArgumentException, [s rangeOfCharacterFromSet:nothing()]);
        CHECK_RAISES(NSInvalidArgumentException, [s stringByTrimmingCharactersInSet:(id)@"b"]);
    }
}

TEST(searching_across_scripts) {
    NSMutableCharacterSet *set = NSMutableCharacterSet.uppercaseLetterCharacterSet;
    [set addCharactersInRange:NSMakeRange(0x4e00, 0x80)];
    [set removeCharactersInString:@"Ж"];
    EACH(@"жЖЯ\u4dff\u4e00\u4e7f\u4e80É😀𐐀é")
        CHECK_PARTS([s componentsSeparatedByCharactersInSet:set], "жЖ|\u4dff||\u4e80|😀|é|");
}

TEST(changing_a_set) {
    NSMutableCharacterSet *set = NSMutableCharacterSet.alphanumericCharacterSet;
    NSCharacterSet *before = [set copy];
    [set addCharactersInString:@"_"];
    [set removeCharactersInRange:NSMakeRange('0', 10)];
    CHECK([set characterIsMember:'_'] && [set characterIsMember:0xe9] && ![set characterIsMember:'5']);
    CHECK([before isEqual:NSCharacterSet.alphanumericCharacterSet] && ![before isEqual:set]);

    [set formIntersectionWithCharacterSet:[NSCharacterSet characterSetWithRange:NSMakeRange('X', 10)]];
    [set formUnionWithCharacterSet:set];
    [set removeCharactersInString:@"Y"];
    CHECK([set isEqual:set_of(@"XZ_a")] && set.hash == set_of(@"XZ_a").hash);
    [set invert];
    CHECK([set isEqual:set_of(@"XZ_a").invertedSet]);

    CHECK_RAISES(NSInvalidArgumentException, [set addCharactersInRange:NSMakeRange(0x10ffff, 2)]);
    CHECK_RAISES(NSInvalidArgumentException, [(NSMutableCharacterSet *)before invert]);
    CHECK(![[NSMutableCharacterSet new] hasMemberInPlane:0] && ![[NSCharacterSet new] characterIsMember:0]);
    set = [NSCharacterSet.newlineCharacterSet mutableCopy];
    [set addCharactersInRange:NSMakeRange(',', 1)];
    CHECK_PARTS([@"a,b\nc" componentsSeparatedByCharactersInSet:set], "a|b|c|");
}

TEST(bitmaps) {
    NSData *bitmap = set_of(@"A😀").bitmapRepresentation;
    const uint8_t *bytes = bitmap.bytes;
    CHECK(bitmap.length == 8192 + 1 + 8192 && bytes['A' / 8] == 1 << 'A' % 8 && bytes[8192] == 1);
    CHECK([[NSCharacterSet characterSetWithBitmapRepresentation:bitmap] isEqual:set_of(@"A😀")]);
}

@interface Vowels : NSCharacterSet
@end

@implementation Vowels
- (BOOL)characterIsMember:(unichar)character {
    return character == 'a' || character == 0xe9;
}
@end

TEST(a_subclass_is_asked) {
    Vowels *vowels = [Vowels new];
    EACH(@"abéca") CHECK_PARTS([s componentsSeparatedByCharactersInSet:vowels], "|b|c||");
    CHECK([vowels longCharacterIsMember:0xe9] && ![vowels longCharacterIsMember:0x100e9]);
    CHECK([vowels.invertedSet isEqual:set_of(@"aé").invertedSet]);
}

TEST(a_standard_set_may_be_held_weakly_and_have_associations) {
    static char key;
    __weak NSCharacterSet *weak;
    @autoreleasepool {
        weak = NSCharacterSet.symbolCharacterSet;
        objc_setAssociatedObject(NSCharacterSet.symbolCharacterSet, &key, set_of(@"é"), OBJC_ASSOCIATION_RETAIN);
    }
    CHECK(weak == NSCharacterSet.symbolCharacterSet);
    CHECK([objc_getAssociatedObject(NSCharacterSet.symbolCharacterSet, &key) isEqual:set_of(@"é")]);
}
