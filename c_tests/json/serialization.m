// NSJSONSerialization. from_c.c has the grammar, which both interfaces share.
#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

static NSError *lastError;

static id readData(NSData *data, NSJSONReadingOptions options) {
    NSError *error;
    id value = [NSJSONSerialization JSONObjectWithData:data options:options error:&error];
    lastError = error;
    return value;
}

static id parse(NSString *text, NSJSONReadingOptions options) {
    return readData([text dataUsingEncoding:NSUTF8StringEncoding], options);
}

static const char *textOf(id value, NSJSONWritingOptions options) {
    NSError *error;
    NSData *data = [NSJSONSerialization dataWithJSONObject:value options:options error:&error];
    __autoreleasing NSString *text = data ? [[NSString alloc] initWithData:data encoding:NSUTF8StringEncoding] : nil;
    lastError = error;
    return text.UTF8String;
}

static const char *reasonForRefusing(id value) {
    CHECK(![NSJSONSerialization isValidJSONObject:value]);
    @try {
        return textOf(value, 0);
    } @catch (NSException *exception) {
        CHECK([exception.name isEqual:NSInvalidArgumentException]);
        __autoreleasing NSString *reason = exception.reason;
        return reason.UTF8String;
    }
}

TEST(reading) {
    NSDictionary *value = parse(@"{\"list\": [1, 1.5, true, null, \"text\"]}", 0);
    CHECK([value isEqual:@{@"list" : @[ @1, @1.5, @YES, NSNull.null, @"text" ]}]);
    CHECK_STR([value[@"list"][0] objCType], "q");
    CHECK_STR([parse(@"1.0", NSJSONReadingFragmentsAllowed) objCType], "d");
    CHECK(value[@"list"][2] == (id)@YES);
    CHECK(![value isKindOfClass:NSMutableDictionary.class]);

    NSMutableArray *list = parse(@"[{}, \"a\"]", NSJSONReadingMutableContainers | NSJSONReadingMutableLeaves);
    [list[1] appendString:@"b"];
    list[0][@"c"] = @NO;
    [list addObject:@1];
    CHECK_STR(textOf(list, 0), "[{\"c\":false},\"ab\",1]");
    CHECK([parse(@"a: 'b' // c", NSJSONReadingJSON5Allowed | NSJSONReadingTopLevelDictionaryAssumed) isEqual:@{@"a" : @"b"}]);
}

TEST(records_share_only_equal_immutable_values) {
    NSMutableArray *records = [NSMutableArray array];
    // The references differ only between their first and last eight bytes.
    for (int i = 0; i < 100; i++) [records addObject:@[ @"ADMINISTRATOR", [NSString stringWithFormat:@"reference %02d of the year", i / 2] ]];
    NSString *text = @(textOf(records, 0));
    NSArray<NSArray *> *read = parse(text, 0);
    CHECK([read isEqual:records]);
    CHECK(read[0][0] == read[99][0]);
    read = parse(text, NSJSONReadingMutableLeaves);
    [read[0][0] appendString:@"S"];
    CHECK([read[0][0] isEqual:@"ADMINISTRATORS"] && [read[1] isEqual:records[1]]);
}

TEST(encodings) {
    const NSStringEncoding encodings[] = {NSUTF16LittleEndianStringEncoding, NSUTF16BigEndianStringEncoding,
                                          NSUTF32LittleEndianStringEncoding, NSUTF32BigEndianStringEncoding};
    for (int i = 0; i < 4; i++) {
        for (NSString *mark in @[ @"", @"\ufeff" ]) {
            NSData *list = [[mark stringByAppendingString:@"[\"é😀\"]\r\n"] dataUsingEncoding:encodings[i]];
            CHECK([readData(list, 0) isEqual:@[ @"é😀" ]]);
            NSData *digit = [[mark stringByAppendingString:@"7"] dataUsingEncoding:encodings[i]];
            CHECK([readData(digit, NSJSONReadingFragmentsAllowed) isEqual:@7]);
        }
    }
}

TEST(reading_errors) {
    CHECK(!parse(@"[1,\n  x]", 0));
    CHECK([lastError.domain isEqual:NSCocoaErrorDomain] && lastError.code == 3840);
    CHECK_STR([lastError.userInfo[NSDebugDescriptionErrorKey] UTF8String], "Invalid value around line 2, column 2.");
    CHECK([lastError.userInfo[@"NSJSONSerializationErrorIndex"] isEqual:@6]);
    CHECK(!parse(@"1", 0) && [lastError.userInfo[NSDebugDescriptionErrorKey] hasPrefix:@"JSON text did not start"]);
    CHECK(![NSJSONSerialization JSONObjectWithData:NSData.data options:0 error:NULL]);
    CHECK_RAISES(NSInvalidArgumentException, readData(nil, 0));
}

TEST(writing) {
    CHECK_STR(textOf(@[ @0.45, @0.45f, @10.0, @1e21, @((char)1), @YES, @(ULLONG_MAX), @"a/b" ], 0),
              "[0.45000000000000001,0.44999998807907104,10,1e+21,1,true,18446744073709551615,\"a\\/b\"]");
    CHECK_STR(textOf(@"a/b", NSJSONWritingFragmentsAllowed | NSJSONWritingWithoutEscapingSlashes), "\"a/b\"");
    CHECK_STR(textOf(@{@"a" : @[]}, NSJSONWritingPrettyPrinted), "{\n  \"a\" : [\n\n  ]\n}");
    CHECK_STR(textOf(@{@"B" : @0, @"a10" : @0, @"b" : @0, @"a9" : @0, @"_" : @0}, NSJSONWritingSortedKeys),
              "{\"_\":0,\"a9\":0,\"a10\":0,\"b\":0,\"B\":0}");
    uint64_t bits = 2001;
    for (int i = 0; i < 500; i++) {
        double real;
        bits = bits * 6364136223846793005 + 1442695040888963407;
        memcpy(&real, &bits, sizeof real);
        NSArray *reals = @[ @(isfinite(real) ? real : 0), @((double)(bits >> i % 64) / 1e9) ];
        CHECK([parse(@(textOf(reals, 0)), 0) isEqual:reals]);
    }
}

TEST(writing_errors) {
    CHECK([NSJSONSerialization isValidJSONObject:@{@"a" : @[ NSNull.null, @1, @"" ]}]);
    CHECK_STR(reasonForRefusing(@[ NSUUID.UUID ]), "Invalid type in JSON write (NSUUID)");
    CHECK_STR(reasonForRefusing(@{@1 : @2}), "Invalid (non-string) key in JSON dictionary");
    CHECK_STR(reasonForRefusing(@[ @(NAN) ]), "Invalid number value (NaN) in JSON write");
    CHECK_STR(reasonForRefusing(@[ @(-INFINITY) ]), "Invalid number value (infinite) in JSON write");
    CHECK(strstr(reasonForRefusing(@"a"), "Invalid top-level type in JSON write"));
    CHECK(strstr(reasonForRefusing(NSSet.set), "Invalid top-level type in JSON write"));
    CHECK(strstr(reasonForRefusing(nil), "value parameter is nil"));
    CHECK(!textOf(@[ [@"😀" substringToIndex:1] ], 0) && lastError.code == 3852);
}

TEST(long_numbers_are_decimal) {
    NSString *text = @"[79228162514264337593543950335,-0.123456789012345678901]";
    NSArray *numbers = parse(text, 0);
    CHECK([numbers[0] isKindOfClass:NSDecimalNumber.class] && [numbers[1] isKindOfClass:NSDecimalNumber.class]);
    CHECK_STR(textOf(numbers, 0), text.UTF8String);
    for (NSNumber *other in parse(@"[0.00012345678901234567, 18446744073709551615, 1.23456789012345678901e300]", 0)) {
        CHECK(![other isKindOfClass:NSDecimalNumber.class]);
    }
    CHECK([parse(@"[1.23456789012345678901e-300]", 0) isEqual:@[ @1.23456789012345678901e-300 ]]);
    CHECK_STR(reasonForRefusing(@[ NSDecimalNumber.notANumber ]), "Invalid number value (NaN) in JSON write");
}

TEST(streams) {
    NSError *error;
    NSOutputStream *output = [NSOutputStream outputStreamToMemory];
    CHECK_RAISES(NSInvalidArgumentException, [NSJSONSerialization writeJSONObject:@[] toStream:output options:0 error:NULL]);
    [output open];
    CHECK([NSJSONSerialization writeJSONObject:@[ @1, @2 ] toStream:output options:0 error:NULL] == 5);
    NSInputStream *input = [NSInputStream inputStreamWithData:[output propertyForKey:NSStreamDataWrittenToMemoryStreamKey]];
    [input open];
    CHECK([[NSJSONSerialization JSONObjectWithStream:input options:0 error:NULL] isEqual:@[ @1, @2 ]]);

    uint8_t buffer[3];
    [output = [NSOutputStream outputStreamToBuffer:buffer capacity:sizeof buffer] open];
    CHECK([NSJSONSerialization writeJSONObject:@[ @1, @2 ] toStream:output options:0 error:&error] == 0 && error);
    [input = [NSInputStream inputStreamWithFileAtPath:@"/dev/null/missing"] open];
    CHECK(![NSJSONSerialization JSONObjectWithStream:input options:0 error:&error] && error.code == ENOTDIR);
}

static void (^whenRead)(void);

@interface Word : NSString
@end
@implementation Word
- (NSUInteger)length { return 2; }
- (unichar)characterAtIndex:(NSUInteger)index {
    if (whenRead) whenRead();
    return index ? '"' : 0xe9;
}
- (id)copyWithZone:(NSZone *)zone { return self; }
@end

@interface Seven : NSNumber
@end
@implementation Seven
- (const char *)objCType { return @encode(int); }
- (void)getValue:(void *)value { *(int *)value = 7; }
@end

@interface List : NSArray
@end
@implementation List
- (NSUInteger)count { return 2; }
- (id)objectAtIndex:(NSUInteger)index { return index ? [Word new] : [Seven new]; }
@end

@interface Table : NSDictionary
@end
@implementation Table
- (NSUInteger)count { return 2; }
- (NSEnumerator *)keyEnumerator { return [@[ [Word new], @"a" ] objectEnumerator]; }
- (id)objectForKey:(id)key { return [key isEqual:@"a"] ? [List new] : NSNull.null; }
@end

TEST(subclasses) {
    CHECK([NSJSONSerialization isValidJSONObject:[Table new]]);
    CHECK_STR(textOf([Table new], 0), "{\"é\\\"\":null,\"a\":[7,\"é\\\"\"]}");
    CHECK_STR(textOf([Table new], NSJSONWritingSortedKeys), "{\"a\":[7,\"é\\\"\"],\"é\\\"\":null}");
}

TEST(a_change_meanwhile_raises) {
    NSMutableDictionary *table = [NSMutableDictionary new];
    table[[Word new]] = [NSMutableString stringWithString:@"freed while its key is read"];
    table[@"b"] = @1;
    whenRead = ^{ [table removeAllObjects]; };
    CHECK_RAISES(NSGenericException, textOf(table, 0));
    whenRead = nil;
}

// Last, since the class stays patched.
TEST(keys_honour_a_swizzled_hash) {
    NSString *key = @"a key too long to be tagged";
    Class class = object_getClass([key mutableCopy]);
    class_replaceMethod(class, @selector(hash), imp_implementationWithBlock(^NSUInteger(id self) { return [self length]; }), "Q@:");
    CHECK([parse(@"{\"a key too long to be tagged\": 1}", 0)[key] isEqual:@1]);
}
