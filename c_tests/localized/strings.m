// What a locale changes in strings, and transforms. The current locale is Turkish.
// needs: icu
#import <Foundation/Foundation.h>
#include <pthread.h>

#include "check.h"

#define CHECK_TEXT(string, text) CHECK_STR([(string) UTF8String], text)
#define IN(name) [NSLocale localeWithLocaleIdentifier:@name]

__attribute__((constructor)) static void choose_locale(void) { setenv("LC_ALL", "tr_TR.UTF-8", 1); }

static NSComparisonResult order(NSString *left, NSString *right, NSStringCompareOptions options, id locale) {
    return [left compare:right options:options range:NSMakeRange(0, left.length) locale:locale];
}

TEST(order) {
    CHECK_EQ(order(@"ä", @"z", 0, IN("de")), NSOrderedAscending);
    CHECK_EQ(order(@"ä", @"z", 0, IN("sv")), NSOrderedDescending);
    CHECK_EQ(order(@"a", @"B", 0, IN("en")), NSOrderedAscending);
    CHECK_EQ(order(@"a", @"B", 0, IN("en_US_POSIX")), NSOrderedDescending);
    CHECK_EQ(order(@"a", @"B", 0, nil), NSOrderedDescending);
    CHECK_EQ(order(@"é", @"e\u0301", 0, IN("en")), NSOrderedSame);
    CHECK_EQ(order(@"é", @"E", NSDiacriticInsensitiveSearch, IN("en")), NSOrderedAscending);
    CHECK_EQ(order(@"é", @"E", NSDiacriticInsensitiveSearch | NSCaseInsensitiveSearch, IN("en")), NSOrderedSame);
    CHECK_EQ(order(@"a", @"A", NSCaseInsensitiveSearch | NSForcedOrderingSearch, IN("en")), NSOrderedAscending);
    NSSortDescriptor *standard = [NSSortDescriptor sortDescriptorWithKey:nil ascending:YES selector:@selector(localizedStandardCompare:)];
    CHECK_TEXT([[(@[ @"i", @"da", @"çb10", @"I", @"Çb9", @"cz" ]) sortedArrayUsingDescriptors:@[ standard ]] componentsJoinedByString:@" "],
               "cz Çb9 çb10 da I i");
    CHECK_EQ([@"İ" localizedCaseInsensitiveCompare:@"i"], NSOrderedSame);
    CHECK_EQ(CFStringCompare(CFSTR("çz"), CFSTR("d"), kCFCompareLocalized), kCFCompareLessThan);
    CHECK([[NSPredicate predicateWithFormat:@"SELF <[l] 'Z' AND SELF > 'Z' AND SELF ==[cl] 'ÇI' AND SELF ENDSWITH[cl] 'I'"] evaluateWithObject:@"çı"]);
}

static NSString *random_word(unsigned *seed) {
    static const char letters[] = "aAbcChHzZ0019 -_.\t\1";
    char word[16] = {0};
    for (int count = rand_r(seed) % 15; count > 0; count--) word[count - 1] = letters[(unsigned)rand_r(seed) % (sizeof letters - 1)];
    return @(word);
}

/// The same text, in two bytes a unit.
static NSString *widened(NSString *ascii) {
    NSMutableString *wide = [[ascii stringByAppendingString:@"é"] mutableCopy];
    [wide deleteCharactersInRange:NSMakeRange(ascii.length, 1)];
    return wide;
}

TEST(order_is_the_same_however_text_is_stored) {
    const NSStringCompareOptions all[] = {0, NSCaseInsensitiveSearch, NSDiacriticInsensitiveSearch, NSNumericSearch | NSForcedOrderingSearch};
    unsigned seed = 1;
    for (NSLocale *locale in @[ IN("en"), IN("cs"), IN("da"), IN("th") ]) {
        for (int round = 0; round < 400; round++) {
            NSString *start = random_word(&seed);
            NSString *left = [start stringByAppendingString:random_word(&seed)];
            NSString *right = round % 3 ? [start stringByAppendingString:random_word(&seed)] : left.uppercaseString;
            NSStringCompareOptions options = all[round % 4];
            NSComparisonResult expected = order(widened(left), widened(right), options, locale);
            CHECK_EQ(order(left, right, options, locale), expected);
            CHECK_EQ(order(widened(left), right, options, locale), expected);
            CHECK_EQ(order(left, widened(right), options, locale), expected);
        }
    }
}

static void *compare_often(void *swedish) {
    for (int round = 0; round < 100; round++) @autoreleasepool {
        CHECK_EQ(order(@"ä", @"z", round % 2 ? NSNumericSearch : 0, (__bridge NSLocale *)swedish), NSOrderedDescending);
        // More locales than are remembered.
        CHECK_EQ(order(@"ä", @"z", 0, [NSLocale localeWithLocaleIdentifier:[NSString stringWithFormat:@"de_DE_V%d", round]]), NSOrderedAscending);
    }
    return NULL;
}

TEST(threads_share_a_locale) {
    NS_VALID_UNTIL_END_OF_SCOPE NSLocale *swedish = IN("sv_SE");
    pthread_t threads[3];
    for (int i = 0; i < 3; i++) CHECK_EQ(pthread_create(&threads[i], NULL, compare_often, (__bridge void *)swedish), 0);
    for (int i = 0; i < 3; i++) CHECK_EQ(pthread_join(threads[i], NULL), 0);
}

TEST(case_and_search) {
    CHECK_TEXT(@"Iiİı".localizedLowercaseString, "ıiiı");
    CHECK_TEXT(@"Iiİı".localizedUppercaseString, "IİİI");
    CHECK_TEXT([@"ijs ISLAND" capitalizedStringWithLocale:IN("nl")], "IJs Island");
    CHECK_TEXT([@"άι" uppercaseStringWithLocale:IN("el")], "ΑΪ");
    CHECK_TEXT([@"i" uppercaseStringWithLocale:nil], "I");
    CHECK_TEXT([@"IİI\u0307" stringByFoldingWithOptions:NSCaseInsensitiveSearch locale:IN("az")], "ıii");
    CHECK([@"DİYARBAKIR" localizedCaseInsensitiveContainsString:@"diyarbakır"] && ![@"I" localizedCaseInsensitiveContainsString:@"i"]);
    CHECK_EQ([@"İxIİ" rangeOfString:@"i" options:NSCaseInsensitiveSearch range:NSMakeRange(1, 3) locale:IN("tr")].location, 3);
    NSMutableString *string = [@"i" mutableCopy];
    CFStringUppercase((__bridge CFMutableStringRef)string, (__bridge CFLocaleRef)IN("tr"));
    CHECK_TEXT(string, "İ");
}

/* Reading it releases a locale, and puts another language in its place. */
@interface Fickle : NSString
@property NSLocale *locale;
@end

@implementation Fickle
- (NSUInteger)length {
    if (_locale) @autoreleasepool {
        _locale = nil;
        static NSLocale *other;
        other = [[NSLocale alloc] initWithLocaleIdentifier:@"en_US"];
        [@"I" lowercaseStringWithLocale:other];
    }
    return 1;
}
- (unichar)characterAtIndex:(NSUInteger)index {
    return 'I';
}
@end

TEST(a_subclass_may_release_the_locale) {
    Fickle *capital = [Fickle new];
    __block __unsafe_unretained NSLocale *locale;
    void (^renew)(void) = ^{
        @autoreleasepool {
            capital.locale = [[NSLocale alloc] initWithLocaleIdentifier:@"tr_TR"];
            locale = capital.locale;
        }
    };
    renew();
    CHECK_TEXT([capital lowercaseStringWithLocale:locale], "ı");
    renew();
    CHECK_TEXT([capital stringByFoldingWithOptions:NSCaseInsensitiveSearch locale:locale], "ı");
    renew();
    CHECK_EQ([@"ı" compare:capital options:NSCaseInsensitiveSearch range:NSMakeRange(0, 1) locale:locale], NSOrderedSame);
}

TEST(numbers) {
    CHECK_TEXT(([NSString localizedStringWithFormat:@"%d %.2f %x %@ %s", -1234567, 1234.5, 4096, @0.5, "1.5"]), "-1.234.567 1.234,50 1000 0,5 1.5");
    CHECK_TEXT(([[NSString alloc] initWithFormat:@"%7d|%-7d|%+07d|%.1e|%f" locale:IN("en"), 1234, 1234, 12, 1500.0, -INFINITY]),
               "  1,234|1,234  |+000012|1.5E+03|-∞");
    CHECK_TEXT([@123456789 descriptionWithLocale:IN("hi")], "12,34,56,789");
    CHECK_TEXT([@12 descriptionWithLocale:IN("fa")], "۱۲");
    CHECK_TEXT([@1234.5 descriptionWithLocale:@{NSLocaleDecimalSeparator : @"_"}], "1234_5");
    CHECK_TEXT([@[ @1.5 ] descriptionWithLocale:IN("de")], "(\n    \"1,5\"\n)");
    CHECK_TEXT([[NSDecimalNumber decimalNumberWithString:@"1,5" locale:IN("de")] descriptionWithLocale:IN("fr")], "1,5");
    CHECK_TEXT((__bridge_transfer NSString *)CFStringCreateWithFormat(NULL, (__bridge CFTypeRef)IN("de"), CFSTR("%g"), 1.5), "1,5");
}

TEST(words) {
    NSMutableString *text = [@"x สวัสดีครับ, world" mutableCopy];
    [text enumerateSubstringsInRange:NSMakeRange(1, text.length - 1)
                             options:NSStringEnumerationByWords | NSStringEnumerationLocalized
                          usingBlock:^(NSString *word, NSRange range, __unused NSRange enclosing, __unused BOOL *stop) {
        [text replaceCharactersInRange:range withString:[NSString stringWithFormat:@"<%@>", word]];
    }];
    CHECK_TEXT(text, "x <สวัสดี><ครับ>, <world>");
}

TEST(long_text_without_spaces_is_transformed_as_a_whole_would_be) {
    struct { NSString *name, *piece, *result, *between; } cases[] = {
        {NSStringTransformToXMLHex, @"é😀", @"&#xE9;&#x1F600;", @""},
        {NSStringTransformMandarinToLatin, @"中国", @"zhōng guó", @" "},
        {NSStringTransformToLatin, @"きゃっか", @"kyakka", @""},
        {@"NFC", @"xe\u0301", @"xé", @""},
        {@"Name-Any", @"\\N{DIGIT_ONE}x\\N{SNOWMAN}", @"\\N{DIGIT_ONE}x☃", @""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        NSUInteger count = 7000 / cases[i].piece.length;
        NSString *text = [@"" stringByPaddingToLength:count * cases[i].piece.length withString:cases[i].piece startingAtIndex:0];
        NSString *each = [cases[i].result stringByAppendingString:cases[i].between];
        NSString *expected = [@"" stringByPaddingToLength:count * each.length - cases[i].between.length withString:each startingAtIndex:0];
        check_that([[text stringByApplyingTransform:cases[i].name reverse:NO] isEqual:expected], __FILE__, __LINE__, "%s", cases[i].name.UTF8String);
    }
}

TEST(transforms) {
    CHECK_TEXT([@"Привет" stringByApplyingTransform:NSStringTransformToLatin reverse:NO], "Privet");
    CHECK_TEXT([@"ひらがな" stringByApplyingTransform:NSStringTransformLatinToHiragana reverse:YES], "hiragana");
    CHECK_TEXT([@"Crème" stringByApplyingTransform:NSStringTransformStripDiacritics reverse:NO], "Creme");
    CHECK_TEXT([@"Æ ß" stringByApplyingTransform:@"Latin-ASCII; Lower" reverse:NO], "ae ss");
    CHECK(![@"a" stringByApplyingTransform:@"No-Such" reverse:NO]);

    NSString *accents = [@"" stringByPaddingToLength:3000 withString:@"é é" startingAtIndex:0];
    NSString *names = [accents stringByApplyingTransform:NSStringTransformToUnicodeName reverse:NO];
    CHECK([names hasPrefix:@"\\N{LATIN SMALL LETTER E WITH ACUTE} "]);
    CHECK([[names stringByApplyingTransform:@"Name-Any" reverse:NO] isEqual:accents]);

    NSMutableString *string = [@"ééé" mutableCopy];
    NSRange updated;
    CHECK([string applyTransform:NSStringTransformToXMLHex reverse:NO range:NSMakeRange(1, 1) updatedRange:&updated]);
    CHECK_TEXT(string, "é&#xE9;é");
    CHECK(updated.location == 1 && updated.length == 6);
    CHECK_RAISES(NSRangeException, [string applyTransform:NSStringTransformToLatin reverse:NO range:NSMakeRange(9, 1) updatedRange:NULL]);
    CFRange range = {1, 7};
    CHECK(CFStringTransform((__bridge CFMutableStringRef)string, &range, kCFStringTransformToXMLHex, true) && range.length == 2);
    CHECK(CFStringTransform((__bridge CFMutableStringRef)string, NULL, kCFStringTransformStripCombiningMarks, false));
    CHECK_TEXT(string, "eee");
}
