// needs: icu
#include "text.h"

TEST(identifiers_get_their_usual_spelling) {
    CHECK_TEXT(locale(@"EN_us_posix").localeIdentifier, "en_US_POSIX");
    CHECK_TEXT(locale(@"sr-latn-rs").localeIdentifier, "sr-Latn-RS");
    CHECK_TEXT(locale(@"English").localeIdentifier, "en");
    CHECK_TEXT([NSLocale canonicalLanguageIdentifierFromString:@"zh_TW"], "zh-Hant");
    CHECK_TEXT(NSLocale.systemLocale.localeIdentifier, "");
    CHECK([locale(@"de_DE") isEqual:locale(@"de_de")] && ![locale(@"de_DE") isEqual:locale(@"de")]);
    CHECK_EQ(locale(@"de_DE").hash, locale(@"de_de").hash);
}

TEST(components) {
    NSString *identifier = @"zh_Hant_HK@calendar=chinese;currency=EUR";
    NSDictionary *parts = [NSLocale componentsFromLocaleIdentifier:identifier];
    CHECK([parts isEqual:@{NSLocaleLanguageCode : @"zh", NSLocaleScriptCode : @"Hant", NSLocaleCountryCode : @"HK",
                           @"calendar" : @"chinese", NSLocaleCurrencyCode : @"EUR"}]);
    CHECK([[NSLocale localeIdentifierFromComponents:parts] isEqual:identifier]);
    CHECK_TEXT(locale(@"en-US").countryCode, "US");
    CHECK_TEXT(locale(@"en_US_POSIX").variantCode, "POSIX");
    CHECK(!locale(@"en").countryCode && !locale(@"en").scriptCode && ![locale(@"en") objectForKey:@"other"]);
    CHECK_EQ([NSLocale windowsLocaleCodeFromLocaleIdentifier:@"en-US"], 1033);
    CHECK_TEXT([NSLocale localeIdentifierFromWindowsLocaleCode:1031], "de_DE");
}

TEST(conventions) {
    NSLocale *german = locale(@"de_DE");
    CHECK_TEXT(german.decimalSeparator, ",");
    CHECK_TEXT(german.groupingSeparator, ".");
    CHECK_TEXT(german.currencyCode, "EUR");
    CHECK_TEXT(german.currencySymbol, "€");
    CHECK_TEXT(german.quotationBeginDelimiter, "„");
    CHECK_TEXT(german.alternateQuotationEndDelimiter, "‘");
    CHECK(german.usesMetricSystem && !locale(@"en_US").usesMetricSystem && !locale(@"de").currencyCode);
    CHECK([german.exemplarCharacterSet characterIsMember:u'Ä'] && ![german.exemplarCharacterSet characterIsMember:u'ñ']);
    CHECK_TEXT(german.calendarIdentifier, "gregorian");
    CHECK_TEXT(locale(@"th_TH").calendarIdentifier, "buddhist");
    CHECK_TEXT(locale(@"ja-JP-u-ca-japanese").calendarIdentifier, "japanese");
    CHECK_EQ([NSLocale characterDirectionForLanguage:@"ar"], NSLocaleLanguageDirectionRightToLeft);
    CHECK_EQ([NSLocale lineDirectionForLanguage:@"en"], NSLocaleLanguageDirectionTopToBottom);
}

TEST(a_value_is_the_same_when_asked_again_but_a_calendar_is_new) {
    NSLocale *german = locale(@"de_DE");
    NSMutableString *key = [NSLocaleDecimalSeparator mutableCopy];
    CHECK_TEXT([german objectForKey:key], ",");
    [key setString:NSLocaleGroupingSeparator];
    CHECK_TEXT([german objectForKey:key], ".");
    CHECK_TEXT(german.decimalSeparator, ",");
    [[german objectForKey:NSLocaleCalendar] setFirstWeekday:5];
    CHECK_EQ([[german objectForKey:NSLocaleCalendar] firstWeekday], 2);
    CHECK([german objectForKey:@"Calendar"] == nil);
}

TEST(names_and_lists) {
    NSLocale *english = locale(@"en_US");
    CHECK_TEXT([english localizedStringForLocaleIdentifier:@"fr_FR"], "French (France)");
    CHECK_TEXT([locale(@"fr") localizedStringForLanguageCode:@"de_DE"], "allemand");
    CHECK_TEXT([english displayNameForKey:NSLocaleCountryCode value:@"jp"], "Japan");
    CHECK_TEXT([english localizedStringForScriptCode:@"Cyrl"], "Cyrillic");
    CHECK_TEXT([english localizedStringForCurrencyCode:@"EUR"], "Euro");
    CHECK_TEXT([english displayNameForKey:NSLocaleCurrencySymbol value:@"GBP"], "£");
    CHECK_TEXT([english localizedStringForCalendarIdentifier:@"hebrew"], "Hebrew Calendar");
    CHECK(![english localizedStringForCountryCode:@"QQ"] && ![english localizedStringForCurrencyCode:@"QQQ"]);
    CHECK([NSLocale.availableLocaleIdentifiers containsObject:@"pt_BR"] && [NSLocale.ISOLanguageCodes containsObject:@"fi"]);
    CHECK([NSLocale.ISOCountryCodes containsObject:@"NZ"] && [NSLocale.ISOCurrencyCodes containsObject:@"DEM"]);
    CHECK([NSLocale.commonISOCurrencyCodes containsObject:@"USD"] && ![NSLocale.commonISOCurrencyCodes containsObject:@"DEM"]);
}

TEST(an_identifier_that_icu_cannot_take_has_the_root_conventions) {
    CHECK_TEXT(locale([@"de" stringByPaddingToLength:5000 withString:@"_a" startingAtIndex:0]).decimalSeparator, ".");
    CHECK_TEXT(locale(@"dé_DE").groupingSeparator, ",");
}

@interface Shouting : NSFormatter
@end
@implementation Shouting
- (NSString *)stringForObjectValue:(id)value { return [value uppercaseString]; }
- (BOOL)isPartialStringValid:(NSString *)partial newEditingString:(NSString **)replacement errorDescription:(NSString **)__unused error {
    *replacement = partial.uppercaseString;
    return [partial isEqual:*replacement];
}
@end

TEST(a_formatter_of_ones_own) {
    CHECK_TEXT([[[Shouting new] copy] editingStringForObjectValue:@"hey"], "HEY");
    NSString *partial = @"abc";
    NSRange selection = {0, 0};
    CHECK(![[Shouting new] isPartialStringValid:&partial proposedSelectedRange:&selection originalString:@""
                          originalSelectedRange:selection errorDescription:NULL]);
    CHECK_TEXT(partial, "ABC");
    CHECK_EQ(selection.location, 3);
    CHECK_RAISES(NSInvalidArgumentException, [[NSFormatter new] stringForObjectValue:@1]);
}
