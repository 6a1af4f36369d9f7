// What ICU does the most of: formatting and reading numbers, and ordering words.
#import "rows.h"

static NSLocale *german(void) { return autorelease([[NSLocale alloc] initWithLocaleIdentifier:@"de_DE"]); }

static NSNumberFormatter *formatter(void) {
    NSNumberFormatter *formatter = autorelease([[NSNumberFormatter alloc] init]);
    [formatter setLocale:german()];
    [formatter setNumberStyle:NSNumberFormatterDecimalStyle];
    // GNUstep's decimal style would write no fraction.
    [formatter setMaximumFractionDigits:3];
    return formatter;
}

ROW("number formatter, write") {
    NSNumberFormatter *shared = formatter();
    NSNumber *number = [NSNumber numberWithDouble:1234567.25];
    REPEAT(1) @autoreleasepool {
        EXPECT([[shared stringFromNumber:number] length] == 12);
    }
}

ROW("number formatter, read") {
    NSNumberFormatter *shared = formatter();
    REPEAT(1) @autoreleasepool {
        EXPECT([[shared numberFromString:@"1.234.567,25"] doubleValue] == 1234567.25);
    }
}

ROW("number formatter, read a price") {
    NSNumberFormatter *shared = formatter();
    [shared setNumberStyle:NSNumberFormatterCurrencyStyle];
    REPEAT(1) @autoreleasepool {
        EXPECT([[shared numberFromString:@"1.234.567,25\u00a0€"] doubleValue] == 1234567.25);
    }
}

ROW("number formatter, read an exponent") {
    NSNumberFormatter *shared = formatter();
    [shared setNumberStyle:NSNumberFormatterScientificStyle];
    REPEAT(1) @autoreleasepool {
        EXPECT([[shared numberFromString:@"1,25E3"] doubleValue] == 1250);
    }
}

ROW("compare in a locale") {
    NSLocale *locale = german();
    REPEAT(1) EXPECT([@"apricot jam" compare:@"Apricot tart" options:0 range:NSMakeRange(0, 11) locale:locale] == NSOrderedAscending);
}
