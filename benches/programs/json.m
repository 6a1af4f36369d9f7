// Writes a document as JSON, parses it back and compares the two.
// Prints: 3612478 characters, 4 documents equal
#import "foundation.h"

#include <stdio.h>

#include "random.h"

static void write_value(id value, NSMutableString *out) {
    if ([value isKindOfClass:[NSString class]]) {
        [out appendFormat:@"\"%@\"", [value stringByReplacingOccurrencesOfString:@"\"" withString:@"\\\""]];
    } else if ([value isKindOfClass:[NSNumber class]]) {
        if ([value doubleValue] == [value longLongValue]) [out appendFormat:@"%lld", [value longLongValue]];
        else [out appendFormat:@"%.3f", [value doubleValue]];
    } else if ([value isKindOfClass:[NSArray class]]) {
        [out appendString:@"["];
        NSUInteger written = 0;
        for (id element in value) {
            if (written++) [out appendString:@","];
            write_value(element, out);
        }
        [out appendString:@"]"];
    } else if ([value isKindOfClass:[NSDictionary class]]) {
        [out appendString:@"{"];
        NSUInteger written = 0;
        for (NSString *key in value) {
            if (written++) [out appendString:@","];
            write_value(key, out);
            [out appendString:@":"];
            write_value(((NSDictionary *)value)[key], out);
        }
        [out appendString:@"}"];
    } else {
        [out appendString:@"null"];
    }
}

@interface Parser : NSObject
@property(nonatomic, copy) NSString *text;
@property(nonatomic) NSUInteger position;
@end

@implementation Parser
- (unichar)peek {
    return _position < _text.length ? [_text characterAtIndex:_position] : 0;
}

- (BOOL)accept:(unichar)character {
    if ([self peek] != character) return NO;
    _position++;
    return YES;
}

- (NSString *)parseString {
    NSUInteger start = ++_position;
    BOOL escaped = NO;
    for (; [self peek] != '"'; _position++) escaped |= [self accept:'\\'];
    NSString *string = [_text substringWithRange:NSMakeRange(start, _position++ - start)];
    return escaped ? [string stringByReplacingOccurrencesOfString:@"\\\"" withString:@"\""] : string;
}

- (NSNumber *)parseNumber {
    NSUInteger start = _position;
    BOOL fractional = NO;
    for (unichar next; (next = [self peek]) == '-' || next == '.' || (next >= '0' && next <= '9'); _position++) {
        fractional |= next == '.';
    }
    NSString *digits = [_text substringWithRange:NSMakeRange(start, _position - start)];
    return fractional ? @([digits doubleValue]) : @([digits longLongValue]);
}

- (id)parseValue {
    if ([self accept:'[']) {
        NSMutableArray *array = [NSMutableArray array];
        for (; ![self accept:']']; [self accept:',']) [array addObject:[self parseValue]];
        return array;
    }
    if ([self accept:'{']) {
        NSMutableDictionary *object = [NSMutableDictionary dictionary];
        for (; ![self accept:'}']; [self accept:',']) {
            NSString *key = [self parseString];
            [self accept:':'];
            object[key] = [self parseValue];
        }
        return object;
    }
    if ([self accept:'n']) {
        _position += 3;
        return [NSNull null];
    }
    return [self peek] == '"' ? [self parseString] : [self parseNumber];
}
@end

static NSDictionary *make_user(int number) {
    NSMutableArray *scores = [NSMutableArray array];
    for (int count = random_below(8); count > 0; count--) [scores addObject:@(random_below(100000))];
    return @{
        @"id" : @(number),
        @"name" : [NSString stringWithFormat:@"User \"%d\" of the service", number],
        @"email" : [NSString stringWithFormat:@"user%d@example.org", number],
        @"balance" : @(random_below(1000000) / 8.0),
        @"manager" : number % 3 ? (id) @(number / 3) : [NSNull null],
        @"tags" : @[ @"active", number % 2 ? @"staff" : @"administrator" ],
        @"address" : @{@"city" : @"Springfield", @"postcode" : @(10000 + number)},
        @"scores" : scores,
    };
}

int main(void) {
    unsigned long characters = 0, equal = 0;
    for (int round = 0; round < 4; round++) @autoreleasepool {
        NSMutableArray *users = [NSMutableArray array];
        for (int number = 0; number < 4000; number++) [users addObject:make_user(number)];
        NSMutableString *text = [NSMutableString string];
        write_value(users, text);
        Parser *parser = [[Parser alloc] init];
        parser.text = text;
        equal += [users isEqual:[parser parseValue]];
        characters += text.length;
    }
    printf("%lu characters, %lu documents equal\n", characters, equal);
}
