// needs: icu
#include <pthread.h>

#include "text.h"

#define CHECK_DATE(date, text) CHECK_TEXT(iso(date), text)
#define CHECK_RANGE(range, first, count) CHECK(NSEqualRanges(range, NSMakeRange(first, count)))

static NSCalendar *calendar(NSString *identifier, NSString *zone_name) {
    NSCalendar *made = [NSCalendar calendarWithIdentifier:identifier];
    made.timeZone = zone(zone_name);
    return made;
}

static NSCalendar *new_york(void) { return calendar(NSCalendarIdentifierGregorian, @"America/New_York"); }

static NSDateComponents *parts(NSDictionary *values) {
    NSDateComponents *made = [NSDateComponents new];
    for (NSNumber *unit in values) [made setValue:[values[unit] integerValue] forComponent:unit.unsignedIntegerValue];
    return made;
}

#define UNIT(name) @(NSCalendarUnit##name)

TEST(named_zones) {
    setenv("LC_ALL", "en_US.UTF-8", 1);
    setenv("TZ", "America/Los_Angeles", 1);
    NSTimeZone *pacific = NSTimeZone.systemTimeZone;
    NSDate *summer = at(@"2020-07-01T00:00:00Z");
    CHECK([pacific isEqualToTimeZone:[NSTimeZone timeZoneWithAbbreviation:@"PST"]] && !zone(@"Mars/Olympus") && !zone(@"../x"));
    CHECK_EQ([pacific secondsFromGMTForDate:summer], -7 * 3600);
    CHECK([pacific isDaylightSavingTimeForDate:summer] && [pacific daylightSavingTimeOffsetForDate:summer] == 3600);
    CHECK_TEXT([pacific abbreviationForDate:summer], "PDT");
    CHECK_DATE([pacific nextDaylightSavingTimeTransitionAfterDate:summer], "2020-11-01T09:00:00Z");
    CHECK_TEXT([pacific localizedName:NSTimeZoneNameStyleStandard locale:locale(@"en")], "Pacific Standard Time");
    CHECK_TEXT([pacific localizedName:NSTimeZoneNameStyleShortGeneric locale:locale(@"en_US")], "PT");
    CHECK([NSTimeZone.knownTimeZoneNames containsObject:@"Asia/Tokyo"] && NSTimeZone.timeZoneDataVersion.length >= 5);
    CHECK_TEXT([summer descriptionWithLocale:locale(@"en_US")], "Tuesday, June 30, 2020 at 5:00:00 PM Pacific Daylight Time");
    CHECK_TEXT([summer descriptionWithLocale:nil], "2020-07-01 00:00:00 +0000");
}

TEST(kept_names_follow_the_zone_date_and_locale) {
    NSTimeZone *pacific = zone(@"America/Los_Angeles"), *eastern = zone(@"America/New_York");
    NSDate *change = at(@"2020-11-01T09:00:00Z");
    for (int round = 0; round < 2; round++) {
        CHECK_TEXT([pacific abbreviationForDate:[change dateByAddingTimeInterval:-0.5]], "PDT");
        CHECK_TEXT([pacific abbreviationForDate:change], "PST");
        CHECK_TEXT([eastern abbreviationForDate:change], "EST");
        CHECK_TEXT([eastern localizedName:NSTimeZoneNameStyleStandard locale:locale(@"en")], "Eastern Standard Time");
        CHECK_TEXT([locale(@"en") localizedStringForCountryCode:@"DE"], "Germany");
        CHECK_TEXT([locale(@"fr") localizedStringForCountryCode:@"DE"], "Allemagne");
        CHECK([pacific.data isEqual:[NSData dataWithContentsOfFile:@"/usr/share/zoneinfo/America/Los_Angeles"] ?: NSData.data]);
        CHECK(NSLocale.commonISOCurrencyCodes.count < NSLocale.ISOCurrencyCodes.count);
    }
    NSDictionary *standard = NSTimeZone.abbreviationDictionary;
    NSTimeZone.abbreviationDictionary = @{@"HOME" : @"Asia/Tokyo"};
    CHECK_EQ(NSTimeZone.abbreviationDictionary.count, 1);
    NSTimeZone.abbreviationDictionary = standard;
}

TEST(a_rule_in_tz_gives_what_its_zone_does) {
    setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", 1);
    [NSTimeZone resetSystemTimeZone];
    NSTimeZone *rule = NSTimeZone.systemTimeZone;
    CHECK([zone(rule.name) isEqual:rule]);
    CHECK_TEXT([rule localizedName:NSTimeZoneNameStyleDaylightSaving locale:locale(@"en")], "GMT-04:00");
    // objrt reads the first itself, but not for a locale with a keyword.
    for (NSString *pattern in @[ @"yyyy-MM-dd HH:mm", @"d MMM y H:mm", @"d MMM y H:mm Z", @"d MMM y" ]) {
        NSDateFormatter *own = formatter(@"en_US", @"GMT", pattern), *icu = formatter(@"en_US@numbers=latn", @"America/New_York", pattern);
        NSDateFormatter *winter = formatter(@"en_US", @"GMT-0500", pattern);
        own.timeZone = rule;
        if (![pattern containsString:@"H"]) own.defaultDate = icu.defaultDate = at(@"2020-07-01T16:00:00Z");
        for (NSString *start in @[ @"2021-03-14T05:00:00Z", @"2021-11-07T04:00:00Z" ]) {
            for (int step = 0; step < 16; step++) {
                NSDate *date = [at(start) dateByAddingTimeInterval:step / 2 * 1800];
                own.lenient = icu.lenient = step % 2;
                CHECK_TEXT([own stringFromDate:date], [icu stringFromDate:date].UTF8String);
                NSString *text = [winter stringFromDate:date];
                CHECK_TEXT(iso([own dateFromString:text]) ?: @"nil", (iso([icu dateFromString:text]) ?: @"nil").UTF8String);
            }
        }
    }
    CHECK_DATE([NSCalendar.currentCalendar startOfDayForDate:at(@"2021-07-01T12:00:00Z")], "2021-07-01T04:00:00Z");
}

TEST(components_both_ways_in_every_calendar) {
    NSDateComponents *all = [new_york() componentsInTimeZone:zone(@"Asia/Tokyo") fromDate:at(@"2019-12-30T20:05:06Z")];
    CHECK(all.year == 2019 && all.month == 12 && all.day == 31 && all.hour == 5 && all.minute == 5 && all.second == 6);
    CHECK(all.weekday == 3 && all.weekOfYear == 1 && all.yearForWeekOfYear == 2020 && all.quarter == 4 && all.validDate);
    CHECK_DATE(all.date, "2019-12-30T20:05:06Z");
    CHECK([all isEqual:[all copy]] && ![parts(@{UNIT(Year) : @2021, UNIT(Month) : @2, UNIT(Day) : @29}) isValidDateInCalendar:new_york()]);
    CHECK_DATE([new_york() dateWithEra:1 year:2020 month:14 day:0 hour:25 minute:0 second:0 nanosecond:0], "2021-02-01T06:00:00Z");
    CHECK_DATE([calendar(NSISO8601Calendar, @"GMT") dateWithEra:1 yearForWeekOfYear:2020 weekOfYear:53 weekday:1 hour:0 minute:0 second:0 nanosecond:0],
               "2021-01-03T00:00:00Z");
    CHECK(![new_york() dateFromComponents:parts(@{UNIT(Year) : @(NSIntegerMin)})] && ![NSCalendar calendarWithIdentifier:@"mayan"]);
    NSDate *date = at(@"2020-06-01T12:00:00Z");
    NSDictionary *years = @{NSHebrewCalendar : @5780, NSBuddhistCalendar : @2563, NSJapaneseCalendar : @2, NSChineseCalendar : @37,
                            NSIslamicCivilCalendar : @1441, NSPersianCalendar : @1399, NSIndianCalendar : @1942,
                            NSRepublicOfChinaCalendar : @109, NSCalendarIdentifierCoptic : @1736};
    for (NSString *identifier in years) {
        NSCalendar *each = calendar(identifier, @"Asia/Kolkata");
        NSDateComponents *own = [each components:NSUIntegerMax fromDate:date];
        CHECK_EQ(own.year, [years[identifier] integerValue]);
        CHECK([[each dateFromComponents:own] isEqual:date]);
        NSDate *later = [date dateByAddingTimeInterval:900 * 86400];
        CHECK_EQ([each components:NSCalendarUnitYearForWeekOfYear fromDate:date toDate:later options:0].yearForWeekOfYear, 2);
        CHECK_EQ(own.leapMonth, [identifier isEqual:NSChineseCalendar]);
    }
}

TEST(sums_and_differences) {
    NSCalendar *c = new_york();
    NSDate *before = at(@"2020-03-07T02:30:00-05:00");
    CHECK_DATE([c dateByAddingUnit:NSCalendarUnitDay value:2 toDate:before options:0], "2020-03-09T06:30:00Z");
    CHECK_DATE([c dateByAddingUnit:NSCalendarUnitHour value:48 toDate:before options:0], "2020-03-09T07:30:00Z");
    CHECK_DATE([c dateByAddingUnit:NSCalendarUnitMonth value:1 toDate:at(@"2020-01-31T12:00:00Z") options:0], "2020-02-29T12:00:00Z");
    CHECK_DATE([c dateByAddingUnit:NSCalendarUnitMinute value:45 toDate:before options:NSCalendarWrapComponents], "2020-03-07T07:15:00Z");
    NSDateComponents *gap = [c components:NSCalendarUnitDay | NSCalendarUnitMinute fromDate:before toDate:at(@"2020-03-08T03:15:00-04:00") options:0];
    CHECK(gap.day == 0 && gap.minute == 23 * 60 + 45 && gap.hour == NSDateComponentUndefined);
    srand48(1);
    for (int i = 0; i < 300; i++) {
        NSDate *start = [before dateByAddingTimeInterval:mrand48() / 16], *end = [before dateByAddingTimeInterval:mrand48() / 16];
        NSDateComponents *between = [c components:NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay | NSCalendarUnitSecond fromDate:start toDate:end options:0];
        CHECK([[c dateByAddingComponents:between toDate:start options:0] isEqual:end] && labs(between.second) < 25 * 3600);
    }
}

TEST(ranges_and_ordinals) {
    NSCalendar *c = new_york();
    NSDate *date = at(@"2020-02-12T15:00:00Z"), *start;
    NSTimeInterval length;
    CHECK_RANGE([c rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitMonth forDate:date], 1, 29);
    CHECK_RANGE([c rangeOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitYear forDate:date], 1, 366);
    CHECK_RANGE([c rangeOfUnit:NSCalendarUnitWeekOfYear inUnit:NSCalendarUnitMonth forDate:date], 5, 5);
    CHECK_RANGE([c rangeOfUnit:NSCalendarUnitYear inUnit:NSCalendarUnitDay forDate:date], NSNotFound, NSNotFound);
    CHECK_RANGE([c minimumRangeOfUnit:NSCalendarUnitDay], 1, 28);
    CHECK_EQ([c ordinalityOfUnit:NSCalendarUnitDay inUnit:NSCalendarUnitEra forDate:date], 737467);
    CHECK_EQ([c ordinalityOfUnit:NSCalendarUnitHour inUnit:NSCalendarUnitWeekOfYear forDate:date], 3 * 24 + 11);
    CHECK([c rangeOfUnit:NSCalendarUnitQuarter startDate:&start interval:&length forDate:date] && length == 91 * 86400 - 3600);
    CHECK_DATE(start, "2020-01-01T05:00:00Z");
    CHECK([calendar(NSJapaneseCalendar, @"GMT") rangeOfUnit:NSCalendarUnitEra startDate:&start interval:NULL forDate:date]);
    CHECK_DATE(start, "2019-05-01T00:00:00Z");
    CHECK_DATE([calendar(NSGregorianCalendar, @"America/Sao_Paulo") startOfDayForDate:at(@"2017-10-15T12:00:00Z")], "2017-10-15T03:00:00Z");
    CHECK([c nextWeekendStartDate:&start interval:&length options:0 afterDate:date] && length == 2 * 86400 && [c isDateInWeekend:start]);
    CHECK_DATE(start, "2020-02-15T05:00:00Z");
    CHECK([c isDate:date equalToDate:start toUnitGranularity:NSCalendarUnitWeekOfYear] && ![c isDate:date inSameDayAsDate:start]);
    c.locale = locale(@"de_DE");
    CHECK(c.firstWeekday == 2 && c.minimumDaysInFirstWeek == 4 && [c isEqual:[c copy]] && ![c isEqual:new_york()]);
    CHECK_TEXT(c.weekdaySymbols[0], "Sonntag");
}

TEST(next_dates) {
    NSCalendar *c = new_york();
    NSDate *spring = at(@"2021-03-14T05:00:00Z"), *autumn = at(@"2021-11-07T04:00:00Z");
#define NEXT(date, hour, option) [c nextDateAfterDate:date matchingHour:hour minute:30 second:0 options:option]
    CHECK_DATE(NEXT(spring, 2, NSCalendarMatchNextTime), "2021-03-14T07:00:00Z");
    CHECK_DATE(NEXT(spring, 2, NSCalendarMatchNextTimePreservingSmallerUnits), "2021-03-14T07:30:00Z");
    CHECK_DATE(NEXT(spring, 2, NSCalendarMatchPreviousTimePreservingSmallerUnits), "2021-03-14T06:30:00Z");
    CHECK_DATE(NEXT(spring, 2, NSCalendarMatchStrictly), "2021-03-15T06:30:00Z");
    CHECK_DATE(NEXT(autumn, 1, NSCalendarMatchStrictly), "2021-11-07T05:30:00Z");
    CHECK_DATE(NEXT(autumn, 1, NSCalendarMatchStrictly | NSCalendarMatchLast), "2021-11-07T06:30:00Z");
    CHECK_RAISES(NSInvalidArgumentException, NEXT(spring, 2, 0));
    NSDateComponents *leap = parts(@{UNIT(Month) : @2, UNIT(Day) : @29});
    CHECK_DATE([c nextDateAfterDate:spring matchingComponents:leap options:NSCalendarMatchStrictly], "2024-02-29T05:00:00Z");
    CHECK_DATE([c nextDateAfterDate:spring matchingComponents:leap options:NSCalendarMatchNextTime], "2022-03-01T05:00:00Z");
    CHECK_DATE([c nextDateAfterDate:spring matchingComponents:leap options:NSCalendarMatchStrictly | NSCalendarSearchBackwards], "2020-02-29T05:00:00Z");
    CHECK_DATE([c nextDateAfterDate:spring matchingComponents:parts(@{UNIT(Month) : @11, UNIT(Weekday) : @5, UNIT(WeekdayOrdinal) : @4})
                            options:NSCalendarMatchStrictly], "2021-11-25T05:00:00Z");
    CHECK_DATE([c nextDateAfterDate:spring matchingUnit:NSCalendarUnitMonth value:3 options:NSCalendarMatchStrictly], "2022-03-01T05:00:00Z");
    CHECK(![c nextDateAfterDate:spring matchingUnit:NSCalendarUnitYear value:2000 options:NSCalendarMatchStrictly]);
    CHECK_DATE([c dateBySettingHour:0 minute:0 second:0 ofDate:at(@"2021-06-01T20:00:00Z") options:0], "2021-06-01T04:00:00Z");
    NSMutableArray *found = [NSMutableArray array];
    [c enumerateDatesStartingAfterDate:autumn matchingComponents:parts(@{UNIT(Minute) : @30}) options:NSCalendarMatchStrictly
                            usingBlock:^(NSDate *date, BOOL is_exact, BOOL *stop) {
        [found addObject:[iso(date) substringWithRange:NSMakeRange(11, 5)]];
        *stop = !is_exact || found.count == 4;
    }];
    CHECK_TEXT([found componentsJoinedByString:@" "], "04:30 05:30 06:30 07:30");
}

TEST(styles_templates_and_symbols) {
    NSDate *date = at(@"2020-03-05T14:07:09Z");
    NSDateFormatter *f = formatter(@"de_DE", @"Europe/Berlin", nil);
    CHECK_TEXT([f stringFromDate:date], "");
    f.dateStyle = NSDateFormatterFullStyle;
    CHECK_TEXT([f stringFromDate:date], "Donnerstag, 5. März 2020");
    CHECK_DATE([f dateFromString:@"Donnerstag, 5. März 2020"], "2020-03-04T23:00:00Z");
    f.locale = locale(@"en_US");
    f.doesRelativeDateFormatting = YES;
    CHECK_TEXT([f stringFromDate:[NSDate dateWithTimeIntervalSince1970:0]], "Thursday, January 1, 1970");
    [f setLocalizedDateFormatFromTemplate:@"dMMMM"];
    CHECK_TEXT(f.dateFormat, "MMMM d");
    f.monthSymbols = [@"a b c d e f g h i j k l" componentsSeparatedByString:@" "];
    CHECK_TEXT([[f copy] stringFromDate:date], "c 5");
    f.monthSymbols = nil;
    f.calendar = [NSCalendar calendarWithIdentifier:NSHebrewCalendar];
    CHECK_TEXT([f stringFromDate:date], "Adar 9");
    CHECK(![f stringForObjectValue:@1] && [f.PMSymbol isEqual:@"PM"]);
}

TEST(parsing) {
    NSDateFormatter *f = formatter(@"en_US_POSIX", @"Europe/Paris", @"d MMM yy");
    CHECK_DATE([f dateFromString:@"1 Feb 50"], "1950-01-31T23:00:00Z");
    CHECK(![f dateFromString:@"30 Feb 20"] && ![f dateFromString:@"1 Feb 20 or so"]);
    f.lenient = YES;
    CHECK_DATE([f dateFromString:@"30 Feb 20"], "2020-02-29T23:00:00Z");
    id value;
    NSError *error;
    NSRange range = {3, 11};
    CHECK([f getObjectValue:&value forString:@"on 1 Feb 20, so" range:&range error:&error] && range.length == 8);
    CHECK(![f getObjectValue:&value forString:@"never" range:NULL error:&error] && error.code == 2048);
    f.dateFormat = @"H:mm zzz";
    CHECK_DATE([f dateFromString:@"1:30 EST"], "2000-01-01T06:30:00Z");
    CHECK_TEXT([f stringFromDate:at(@"2000-01-01T06:30:00Z")], "7:30 GMT+1");
    CHECK_DATE(at(@"2021-02-30T00:00:00Z"), "2021-03-02T00:00:00Z");
}

/* objrt does numeric patterns itself, but not for a locale with a keyword. */
TEST(numeric_patterns_agree_with_icu) {
    NSArray *patterns = @[@"yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX", @"yyyyMMddHHmmssSSZ", @"YYYY-'W'ww-ee HH:mmxxx", @"yyyy-DDD", @"dd/MM ss.SSSSSS XX", @"HHmm", @"d.M.y H:mm", @"d MMMM y HH:mm:ss"];
    NSCalendar *weeks = [NSCalendar calendarWithIdentifier:NSGregorianCalendar];
    weeks.firstWeekday = 2;
    weeks.minimumDaysInFirstWeek = 4;
    srand48(2);
    for (NSString *pattern in patterns) {
        for (NSString *name in @[@"GMT", @"GMT-0330", @"Europe/London"]) {
            NSDateFormatter *own = formatter(@"en_US_POSIX", name, pattern), *icu = formatter(@"en_US_POSIX@numbers=latn", name, pattern);
            own.calendar = icu.calendar = weeks;
            for (int i = 0; i < 60; i++) {
                NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:(drand48() - 0.5) * (i % 2 ? 13e10 : 2e9)];
                NSMutableString *text = [[icu stringFromDate:date] mutableCopy];
                CHECK_TEXT([own stringFromDate:date], text.UTF8String);
                if (i % 3) [text replaceCharactersInRange:NSMakeRange(lrand48() % text.length, lrand48() % 2)
                                               withString:[@"0123456789:-+ TZ" substringWithRange:NSMakeRange(lrand48() % 16, lrand48() % 4 > 0)]];
                NSDate *ours = [own dateFromString:text], *theirs = [icu dateFromString:text];
                check_that(ours == theirs || [ours isEqual:theirs], __FILE__, __LINE__, "%s as %s", text.UTF8String, pattern.UTF8String);
            }
        }
    }
}

TEST(names_of_months_are_read_as_by_icu) {
    for (NSString *name in @[ @"en_GB", @"de_DE", @"cs_CZ", @"fi_FI", @"vi_VN", @"ar_EG", @"th_TH" ]) {
        NSDateFormatter *own = formatter(name, @"Europe/Rome", @"d MMMM y"), *icu = formatter([name stringByAppendingString:@"@currency=EUR"], @"Europe/Rome", @"d MMMM y");
        for (NSString *month in own.monthSymbols) {
            for (NSString *form in @[ @"5 %@ 2020", @"31 %@ 1999", @"05 %@ 20", @"5 %@x 2020" ]) {
                NSString *text = [form stringByReplacingOccurrencesOfString:@"%@" withString:form.length % 2 ? month : month.uppercaseString];
                NSDate *ours = [own dateFromString:text], *theirs = [icu dateFromString:text];
                check_that(ours == theirs || [ours isEqual:theirs], __FILE__, __LINE__, "%s in %s", text.UTF8String, name.UTF8String);
            }
        }
    }
}

static void *format_often(void *shared) {
    for (int i = 0; i < 200; i++) @autoreleasepool {
        NSDateFormatter *f = (__bridge NSDateFormatter *)shared;
        NSDate *date = [NSDate dateWithTimeIntervalSinceReferenceDate:i * 86400];
        f.lenient = i % 2;
        CHECK([[f dateFromString:[f stringFromDate:date]] isEqual:date]);
    }
    return NULL;
}

TEST(threads_share_a_formatter) {
    NSDateFormatter *shared = formatter(@"fr_FR", @"Europe/Paris", @"d MMMM y H:mm");
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, format_often, (__bridge void *)shared);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
}

TEST(core_foundation) {
    CFLocaleRef german = CFLocaleCreate(NULL, CFSTR("de_DE"));
    CHECK([(__bridge NSLocale *)german isEqual:locale(@"de_DE")] && CFGetTypeID(german) == CFLocaleGetTypeID());
    CHECK(CFEqual(CFLocaleGetValue(german, kCFLocaleDecimalSeparator), CFSTR(",")) && CFEqual(CFLocaleGetIdentifier(german), CFSTR("de_DE")));
    CFTimeZoneRef tokyo = CFTimeZoneCreateWithName(NULL, CFSTR("JST"), true);
    CHECK(CFEqual(CFTimeZoneGetName(tokyo), CFSTR("Asia/Tokyo")) && CFTimeZoneGetSecondsFromGMT(tokyo, 0) == 9 * 3600);
    NSString *text = @"No: it's 42 o'clock, Grüße!";
    CFStringTokenizerRef words = CFStringTokenizerCreate(NULL, (__bridge CFStringRef)text, CFRangeMake(2, text.length - 2), kCFStringTokenizerUnitWord, german);
    NSMutableArray *found = [NSMutableArray array];
    while (CFStringTokenizerAdvanceToNextToken(words) != kCFStringTokenizerTokenNone) {
        CFRange range = CFStringTokenizerGetCurrentTokenRange(words);
        [found addObject:[text substringWithRange:NSMakeRange(range.location, range.length)]];
    }
    CHECK_TEXT([found componentsJoinedByString:@"|"], "it's|42|o'clock|Grüße");
    CHECK(CFStringTokenizerGoToTokenAtIndex(words, 10) & kCFStringTokenizerTokenHasHasNumbersMask);
    CFRelease(words);
    CFRelease(tokyo);
    CFRelease(german);
}
