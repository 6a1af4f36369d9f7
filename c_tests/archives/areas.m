// The classes of URLs, numbers, patterns, dates and locales, through the real archiver.
// needs: icu
#import "archives.h"

static NSArray *values(void) {
    NSLocale *swiss = [NSLocale localeWithLocaleIdentifier:@"de_CH"];
    NSTimeZone *tokyo = [NSTimeZone timeZoneWithName:@"Asia/Tokyo"];
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierHebrew];
    calendar.locale = swiss;
    calendar.timeZone = tokyo;
    calendar.firstWeekday = 3;
    NSDateComponents *components = [NSDateComponents new];
    components.year = 5780;
    components.nanosecond = -1;
    components.leapMonth = YES;
    components.calendar = calendar;
    components.timeZone = tokyo;
    NSRegularExpression *pattern = [NSRegularExpression regularExpressionWithPattern:@"a(b+)(c)?" options:NSRegularExpressionCaseInsensitive error:NULL];

    NSDateFormatter *dates = [NSDateFormatter new];
    dates.locale = swiss;
    dates.timeZone = tokyo;
    dates.calendar = calendar;
    dates.dateFormat = @"EEEE d MMMM y, h a";
    dates.AMSymbol = @"früh";
    NSISO8601DateFormatter *iso = [NSISO8601DateFormatter new];
    iso.timeZone = tokyo;
    iso.formatOptions |= NSISO8601DateFormatWithFractionalSeconds;
    NSNumberFormatter *numbers = [NSNumberFormatter new];
    numbers.locale = swiss;
    numbers.numberStyle = NSNumberFormatterCurrencyStyle;
    numbers.currencySymbol = @"¤¤";
    numbers.multiplier = [NSDecimalNumber decimalNumberWithString:@"1.5"];
    NSByteCountFormatter *bytes = [NSByteCountFormatter new];
    bytes.countStyle = NSByteCountFormatterCountStyleBinary;
    bytes.includesActualByteCount = YES;
    return @[
        [NSURL URLWithString:@"b?c" relativeToURL:[NSURL URLWithString:@"https://example.com/a/"]], [NSURL fileURLWithPath:@"/é x" isDirectory:YES],
        [NSURLQueryItem queryItemWithName:@"name" value:nil], [NSDecimalNumber decimalNumberWithString:@"-12345678901234567890.123456789"],
        NSDecimalNumber.notANumber,
        [NSDecimalNumberHandler decimalNumberHandlerWithRoundingMode:NSRoundUp scale:1 raiseOnExactness:NO raiseOnOverflow:NO raiseOnUnderflow:NO raiseOnDivideByZero:YES],
        pattern, [pattern firstMatchInString:@"xABB" options:0 range:NSMakeRange(0, 4)], swiss, tokyo, [NSTimeZone timeZoneForSecondsFromGMT:-5400],
        calendar, components, [[NSDateInterval alloc] initWithStartDate:[NSDate dateWithTimeIntervalSince1970:1] duration:0.1], dates, iso, numbers, bytes
    ];
}

/// Formatters and handlers are equal only to themselves, so they are compared by what they do.
static id behaviour(id value) {
    if ([value isKindOfClass:NSDecimalNumberHandler.class])
        return [[NSDecimalNumber decimalNumberWithString:@"1.21"] decimalNumberByRoundingAccordingToBehavior:value];
    if (![value isKindOfClass:NSFormatter.class]) return value;
    BOOL takesNumbers = [value isKindOfClass:NSNumberFormatter.class] || [value isKindOfClass:NSByteCountFormatter.class];
    return [value stringForObjectValue:takesNumbers ? @1234567 : [NSDate dateWithTimeIntervalSince1970:0.5]];
}

#define CHECK_SAME(copy, value) CHECK_STR([behaviour(copy) isEqual:behaviour(value)] ? "" : [value description].UTF8String, "")

TEST(each_comes_back_securely) {
    for (id value in values()) {
        CHECK([value conformsToProtocol:@protocol(NSSecureCoding)]);
        Class class = [value isKindOfClass:NSTextCheckingResult.class] ? NSTextCheckingResult.class : [value class];
        NSData *data = [NSKeyedArchiver archivedDataWithRootObject:value requiringSecureCoding:YES error:NULL];
        CHECK_SAME(securely(data, @[ class ], NULL), value);
        CHECK_SAME(securely(inXML(value), @[ class ], NULL), value);
        CHECK(!securely(data, @[ NSArray.class ], NULL));
    }
}

TEST(the_sample_still_opens) {
    NSArray *all = values(), *copies = unarchived(sample(@"locales.archive", all));
    CHECK_EQ(copies.count, all.count);
    for (NSUInteger i = 0; i < copies.count; i++) CHECK_SAME(copies[i], all[i]);
}

/// The fields of an archived formatter, together with its attributes.
static NSDictionary *fields_of(id root) {
    NSString *text = [[NSString alloc] initWithData:inXML(root) encoding:NSUTF8StringEncoding];
    NSArray *objects = [[text stringByReplacingOccurrencesOfString:@"CF$UID" withString:@"uid"] propertyList][@"$objects"];
    NSMutableDictionary *fields = [objects[1] mutableCopy];
    NSDictionary *attributes = objects[[fields[@"NS.attributes"][@"uid"] intValue]];
    [attributes[@"NS.keys"] enumerateObjectsUsingBlock:^(NSDictionary *key, NSUInteger i, BOOL *stop __unused) {
        fields[objects[[key[@"uid"] intValue]]] = objects[[attributes[@"NS.objects"][i][@"uid"] intValue]];
    }];
    return fields;
}

/// A formatter of that class whose attributes are these names and values, from object 7. The two `others` are objects 5 and 6.
static NSData *formatter(NSString *class, NSArray *pairs, NSArray *others) {
    NSDictionary *attributes = @{@"$class" : uid(4), @"NS.keys" : @[ uid(7), uid(9) ], @"NS.objects" : @[ uid(8), uid(10) ]};
    NSArray *start = @[ @{@"$class" : uid(2), @"NS.attributes" : uid(3)}, named(class), attributes, named(@"NSMutableDictionary") ];
    return forged([[start arrayByAddingObjectsFromArray:others] arrayByAddingObjectsFromArray:pairs]);
}

TEST(formatters_have_a_macs_layout) {
    NSData *data = formatter(@"NSDateFormatter", @[ @"dateFormat", @"d 'of' MMMM", @"dateStyle", @3 ], @[ @"", @"" ]);
    NSDateFormatter *dates = securely(data, @[ NSDateFormatter.class ], NULL);
    CHECK_STR(dates.dateFormat.UTF8String, "d 'of' MMMM");
    NSDictionary *fields = fields_of(dates);
    CHECK([fields[@"dateFormat"] isEqual:dates.dateFormat] && fields[@"NS.format"] && [fields[@"NS.natural"] isEqual:@NO]);

    NSDictionary *drawn = @{@"$class" : uid(5), @"NSString" : uid(6)};
    data = formatter(@"NSNumberFormatter", @[ @"attributedStringForZero", drawn, @"zeroSymbol", @"none" ], @[ named(@"NSAttributedString"), @"none" ]);
    NSNumberFormatter *numbers = securely(data, @[ NSNumberFormatter.class ], NULL);
    CHECK_STR([numbers stringFromNumber:@0].UTF8String, "none");
    CHECK([fields_of(numbers)[@"formatterBehavior"] isEqual:@1040]);
    numbers.formatterBehavior = NSNumberFormatterBehavior10_0;
    CHECK([fields_of(numbers)[@"formatterBehavior"] isEqual:@1000]);
}

TEST(a_chain_of_bases_cannot_grow_without_bound) {
    NSString *step = [[@"" stringByPaddingToLength:2000 withString:@"a" startingAtIndex:0] stringByAppendingString:@"/"];
    NSMutableArray *objects = [@[ named(@"NSArray"), named(@"NSURL"), step, @"x:/", @{@"$class" : uid(3), @"NS.relative" : uid(5)} ] mutableCopy];
    NSMutableArray *links = [NSMutableArray array];
    for (NSUInteger base = 6; base < 306; base++) {
        [objects addObject:@{@"$class" : uid(3), @"NS.base" : uid(base), @"NS.relative" : uid(4)}];
        [links addObject:uid(base + 1)];
    }
    [objects insertObject:@{@"$class" : uid(2), @"NS.objects" : links} atIndex:0];
    CHECK(refuses(forged(objects), @"expands"));
}
