// NSNumberFormatter and NSByteCountFormatter.
// needs: icu
#import <Foundation/Foundation.h>
#include <pthread.h>

#include "check.h"

#define CHECK_TEXT(string, text) CHECK_STR([(string) UTF8String], text)
#define WRITES(number, text) CHECK_TEXT([formatter stringFromNumber:number], text)
#define READS(text, number) CHECK([[formatter numberFromString:@text] isEqual:number])
#define REFUSES(text) CHECK(![formatter numberFromString:@text])
#define D(text) [NSDecimalNumber decimalNumberWithString:@text]

__attribute__((constructor)) static void choose_locale(void) { setenv("LC_ALL", "en_US.UTF-8", 1); }

static NSNumberFormatter *make(NSNumberFormatterStyle style, NSString *locale) {
    NSNumberFormatter *formatter = [NSNumberFormatter new];
    formatter.numberStyle = style;
    if (locale) formatter.locale = [NSLocale localeWithLocaleIdentifier:locale];
    return formatter;
}

TEST(styles) {
    const char *expected[] = {"-1234", "-1,234.5", "-$1,234.50", "-123,450%", "-1.2345E3", "minus one thousand two hundred thirty-four point five",
                              NULL, NULL, "-USD\u00a01,234.50", "-1,234.50 US dollars", "($1,234.50)"};
    for (NSUInteger style = 0; style < sizeof expected / sizeof *expected; style++) {
        if (!expected[style]) continue;
        CHECK_TEXT([NSNumberFormatter localizedStringFromNumber:@-1234.5 numberStyle:style], expected[style]);
        CHECK([[make(style, nil) numberFromString:@(expected[style])] isEqual:style ? @-1234.5 : @-1234]);
    }
    CHECK_TEXT([make(NSNumberFormatterOrdinalStyle, nil) stringFromNumber:@42], "42nd");
    CHECK_TEXT([make(NSNumberFormatterNoStyle, @"en@numbers=roman") stringFromNumber:@42], "XLII");
    NSNumberFormatter *formatter = make(NSNumberFormatterCurrencyStyle, @"de_DE");
    WRITES(D("12345678901234567890123.455"), "12.345.678.901.234.567.890.123,46\u00a0€");
    WRITES(@(ULLONG_MAX), "18.446.744.073.709.551.615,00\u00a0€");
    formatter.currencyCode = @"JPY";
    WRITES(@5.5, "6\u00a0¥");
    formatter = make(NSNumberFormatterSpellOutStyle, @"fr_FR");
    formatter.positiveFormat = @"0.0";
    formatter.minimumFractionDigits = 2;
    WRITES(@11, "onze");
}

TEST(properties_follow_the_style_until_set) {
    NSNumberFormatter *formatter = make(NSNumberFormatterNoStyle, @"pt_BR");
    CHECK(formatter.maximumIntegerDigits == 42 && formatter.groupingSize == 0 && !formatter.multiplier && formatter.allowsFloats);
    CHECK_TEXT(formatter.currencyCode, "BRL");
    CHECK_TEXT(formatter.decimalSeparator, ",");
    formatter.minimumIntegerDigits = 3;
    formatter.numberStyle = NSNumberFormatterPercentStyle;
    CHECK([formatter.multiplier isEqual:@100] && formatter.usesGroupingSeparator && !formatter.lenient);
    CHECK_TEXT(formatter.format, "#,000%;000%;#,000%");
    NSNumberFormatter *copy = [formatter copy];
    formatter.percentSymbol = @"pc";
    WRITES(@0.07, "007pc");
    CHECK_TEXT([copy stringFromNumber:@0.07], "007%");
    formatter.percentSymbol = nil;
    formatter.multiplier = @0.5;
    WRITES(@14, "007%");
    READS("007%", @14);
}

TEST(layout_and_rounding) {
    NSNumberFormatter *formatter = make(NSNumberFormatterNoStyle, nil);
    formatter.format = @"+#.##;nil;(#.##)";
    WRITES(@0.125, "+0.12");
    WRITES(@-3, "(3)");
    WRITES(@0, "nil");
    READS("nil", @0);
    WRITES(@(-INFINITY), "-∞");
    WRITES(NSDecimalNumber.notANumber, "NaN");
    formatter.roundingMode = NSNumberFormatterRoundHalfUp;
    formatter.formatWidth = 7;
    formatter.paddingCharacter = @"_";
    formatter.paddingPosition = NSNumberFormatterPadAfterPrefix;
    WRITES(@0.125, "+__0.13");
    CHECK(![formatter stringForObjectValue:@"1"] && [formatter stringForObjectValue:nil].length == 0);

    formatter = make(NSNumberFormatterDecimalStyle, nil);
    formatter.secondaryGroupingSize = 2;
    formatter.roundingIncrement = @0.05;
    WRITES(@1234567.13, "12,34,567.15");
    formatter.roundingIncrement = nil;
    formatter.usesSignificantDigits = YES;
    formatter.maximumSignificantDigits = 2;
    WRITES(@0.012345, "0.012");
    formatter.usesSignificantDigits = NO;
    formatter.maximumFractionDigits = NSUIntegerMax;
    formatter.positiveFormat = @"'unclosed";
    WRITES(@0.1234567, "0.1234567");
}

TEST(reading) {
    NSNumberFormatter *formatter = make(NSNumberFormatterDecimalStyle, nil);
    READS(" 9,007,199,254,740,993 ", @9007199254740993);
    READS("1E300", @1e300);
    REFUSES("12 apples");
    REFUSES("");
    CHECK(![formatter numberFromString:[@"" stringByPaddingToLength:100000 withString:@"1" startingAtIndex:0]]);
    CHECK_STR([formatter numberFromString:@"12"].objCType, "q");
    id value = nil;
    NSError *error = nil;
    NSRange range = {2, 7};
    CHECK([formatter getObjectValue:&value forString:@"a 1.5 pie" range:&range error:&error] && [value isEqual:@1.5]);
    CHECK(range.location == 2 && range.length == 3);
    CHECK(![formatter getObjectValue:&value forString:@"pie" range:NULL error:&error] && error.code == NSFormattingError);
    formatter.generatesDecimalNumbers = YES;
    CHECK_TEXT([formatter numberFromString:@"0.12345678901234567890123"].description, "0.12345678901234567890123");
    formatter.minimum = @1;
    formatter.maximum = D("10");
    formatter.allowsFloats = NO;
    READS("10", @10);
    REFUSES("11");
    REFUSES("0");
    REFUSES("1.5");
    formatter = make(NSNumberFormatterCurrencyStyle, nil);
    REFUSES("42.5");
    formatter.lenient = YES;
    READS("42.5", @42.5);
}

TEST(any_prefix_or_suffix_can_be_read_with) {
    NSDictionary *settings = @{@"positiveFormat" : @"~0", @"negativeFormat" : @"0~", @"positivePrefix" : @"~", @"negativeSuffix" : @" ~"};
    for (NSString *key in settings) {
        NSNumberFormatter *formatter = make(NSNumberFormatterDecimalStyle, nil);
        [formatter setValue:settings[key] forKey:key];
        NSNumber *number = [key hasPrefix:@"negative"] ? @-5 : @5;
        NSString *text = [formatter stringFromNumber:number];
        CHECK([text containsString:@"~"] && [[formatter numberFromString:text] isEqual:number]);
        REFUSES("~");
    }
    NSNumberFormatter *formatter = make(NSNumberFormatterDecimalStyle, nil);
    formatter.positiveFormat = @"¤¤¤¤¤¤0";
    WRITES(@5, "5");
    READS("5", @5);
}

static void *use_shared(void *shared) {
    NSNumberFormatter *formatter = (__bridge id)shared;
    for (int i = 0; i < 100; i++) @autoreleasepool {
        if (i % 10 == 0) formatter.maximumFractionDigits = 2 + i;
        WRITES(@1234.25, "1,234.25");
        READS("1,234.25", @1234.25);
    }
    return NULL;
}

TEST(threads_share_one) {
    NSNumberFormatter *formatter = make(NSNumberFormatterDecimalStyle, nil);
    pthread_t thread;
    CHECK_EQ(pthread_create(&thread, NULL, use_shared, (__bridge void *)formatter), 0);
    use_shared((__bridge void *)formatter);
    pthread_join(thread, NULL);
}

/// A number in the formatter's notation, or nearly so.
static NSString *random_numeral(NSNumberFormatter *formatter, unsigned *seed) {
    NSArray *signs = @[ formatter.groupingSeparator, formatter.currencyGroupingSeparator, formatter.decimalSeparator ];
    NSArray *runs = @[ @"123", @"450", @"000", @"987", @"0", @"7", @"05", @"60", @"", @"1234", @"18446744073709551615" ];
    BOOL is_negative = rand_r(seed) % 3 == 0;
    NSMutableString *text = [is_negative ? formatter.negativePrefix : formatter.positivePrefix mutableCopy];
    for (int count = rand_r(seed) % 4; count >= 0; count--) {
        [text appendString:runs[(unsigned)rand_r(seed) % (rand_r(seed) % 2 ? 4 : runs.count)]];
        if (count > 0) [text appendString:signs[(unsigned)rand_r(seed) % signs.count]];
    }
    NSArray *exponents = @[ @"3", @"-7", @"0", @"-0", @"05", @"99", @"-99", @"+2", @"308", @"-", @"" ];
    if (formatter.numberStyle == NSNumberFormatterScientificStyle && rand_r(seed) % 4)
        [text appendFormat:@"%@%@", formatter.exponentSymbol, exponents[(unsigned)rand_r(seed) % exponents.count]];
    if (rand_r(seed) % 8) [text appendString:is_negative ? formatter.negativeSuffix : formatter.positiveSuffix];
    return text;
}

TEST(usual_numbers_read_as_icu_reads_them) {
    const NSNumberFormatterStyle styles[] = {NSNumberFormatterNoStyle, NSNumberFormatterDecimalStyle, NSNumberFormatterCurrencyStyle,
                                             NSNumberFormatterCurrencyISOCodeStyle, NSNumberFormatterCurrencyAccountingStyle,
                                             NSNumberFormatterPercentStyle, NSNumberFormatterScientificStyle};
    const unsigned style_count = sizeof styles / sizeof *styles;
    NSArray *patterns = @[ @"#,##0.00 kg", @"0.0‰", @"¤#,##0", @"#0'.'", @"#,##0',5'", @"'7'0", @"0.0'E'" ];
    unsigned seed = 1;
    for (NSString *locale in @[ @"en_US", @"de_DE", @"de_CH", @"fr_FR", @"sv_SE", @"es_ES", @"hi_IN", @"ar_EG", @"en_US_POSIX", @"en@numbers=roman" ]) {
        for (unsigned variant = 0; variant < 5 * style_count; variant++) {
            NSNumberFormatter *pair[2];
            for (int i = 0; i < 2; i++) {
                pair[i] = make(styles[variant % style_count], locale);
                if (variant / style_count == 1) pair[i].lenient = YES;
                if (variant / style_count == 2) {
                    pair[i].usesGroupingSeparator = variant % style_count == 0;
                    pair[i].maximumFractionDigits = 1;
                    pair[i].currencyCode = @"JPY";
                }
                if (variant / style_count == 3) pair[i].positiveFormat = patterns[(variant + locale.length) % patterns.count];
                if (variant / style_count == 4) pair[i].currencyCode = @"978";
            }
            // These change no answer, but have ICU read every text, and each number pass through a decimal.
            pair[1].formatWidth = 0;
            pair[1].allowsFloats = YES;
            NSNumberFormatter *signs = [locale containsString:@"@"] ? make(styles[variant % style_count], @"en") : pair[1];
            for (int round = 0; round < 20; round++) {
                NSString *text = random_numeral(signs, &seed);
                NSNumber *quick = [pair[0] numberFromString:text], *expected = [pair[1] numberFromString:text];
                CHECK_TEXT(([NSString stringWithFormat:@"%@ %u %@: %@ %s", locale, variant, text, quick, quick.objCType]),
                           ([NSString stringWithFormat:@"%@ %u %@: %@ %s", locale, variant, text, expected, expected.objCType].UTF8String));
            }
        }
    }
    NSNumberFormatter *formatter = make(NSNumberFormatterDecimalStyle, @"de_DE");
    READS("1.234", @1234);
    formatter.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    READS("1.234", @1.234);
}

#define COUNTS(count, text) CHECK_TEXT([formatter stringFromByteCount:count], text)

TEST(byte_counts) {
    NSByteCountFormatter *formatter = [NSByteCountFormatter new];
    COUNTS(0, "Zero KB");
    COUNTS(1, "1 byte");
    COUNTS(999, "999 bytes");
    COUNTS(-123456, "-123 KB");
    COUNTS(999999, "1 MB");
    COUNTS(1234567890, "1.23 GB");
    COUNTS(LLONG_MIN, "-9.22 EB");
    CHECK_TEXT([NSByteCountFormatter stringFromByteCount:1023 countStyle:NSByteCountFormatterCountStyleMemory], "1,023 bytes");
    formatter.zeroPadsFractionDigits = formatter.includesActualByteCount = YES;
    COUNTS(2000000, "2.0 MB (2,000,000 bytes)");
    formatter.includesActualByteCount = formatter.adaptive = NO;
    formatter.allowedUnits = NSByteCountFormatterUseKB | NSByteCountFormatterUseGB;
    COUNTS(12, "0.0120 KB");
    COUNTS(12345678, "12,346 KB");
    formatter.includesUnit = NO;
    CHECK_TEXT([[formatter copy] stringForObjectValue:@1500], "1.50");
}
