// The receivers and arguments of the sweep, each with `size` characters, bytes or elements. What is searched for
// stands last, and each twin equals its sample without being the same object.
#pragma once

#import "foundation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static NSUInteger size;
static NSRange most;
static char *bytes;
static unichar *units;
static id *objects;
/// Room for whatever a call writes.
static void *scratch;

static NSString *path, *needle, *member, *ascii, *ascii_twin, *wide, *wide_twin, *base64;
static NSData *data, *data_twin, *data_needle, *base64_data;
static NSArray *array, *array_twin, *mutable_array;
static NSDictionary *dictionary, *dictionary_twin, *mutable_dictionary;
static NSSet *set, *set_twin, *mutable_set;
static NSIndexSet *indexes, *indexes_twin, *scattered, *scattered_twin;
static NSCharacterSet *characters;
static NSNumber *number, *fraction;
static NSValue *value;
static NSDate *date;
static NSError *error, *error_twin;
static NSException *exception;
static NSObject *plain;

/// Stands for any callback: it ignores its arguments and answers no.
static long (^const callback)(void) = ^{ return 0L; };
static const NSComparator comparator = ^(id left, id right) { return [(NSString *)left compare:right]; };
static NSInteger compare_function(id left, id right, void *context) { return comparator(left, right); }

/// A mutable copy that has grown once, so that the next call does not pay for what many calls share.
static inline id fresh(id sample) {
    id copy = [[sample mutableCopy] autorelease];
    if ([copy isKindOfClass:[NSArray class]]) {
        [copy addObject:member];
        [copy removeLastObject];
    } else if ([copy isKindOfClass:[NSData class]]) {
        [copy appendData:sample];
        [copy setLength:size];
    } else if ([copy isKindOfClass:[NSString class]]) {
        [copy appendString:sample];
        [copy deleteCharactersInRange:NSMakeRange(size, size)];
    }
    return copy;
}

static NSArray *make_array(void) {
    NSMutableArray *strings = [NSMutableArray array];
    for (unsigned index = 0; index < size; index++) {
        [strings addObject:[NSString stringWithFormat:@"element %u", index * 2654435761u]];
    }
    return [strings copy];
}

static NSIndexSet *make_indexes(NSUInteger step) {
    NSMutableIndexSet *made = [NSMutableIndexSet indexSet];
    for (NSUInteger index = 0; index < size; index += step) [made addIndex:index];
    return [made copy];
}

static void make_text(void) {
    static const char sentence[] = "The quick brown fox jumps over the lazy dog\n";
    bytes = calloc(size + 1, 1);
    units = calloc(size, sizeof *units);
    for (NSUInteger index = 0; index < size; index++) {
        bytes[index] = index + 2 < size ? sentence[index % strlen(sentence)] : '#';
        units[index] = bytes[index] == 'e' ? 0x3b5 : bytes[index];
    }
    needle = [NSString stringWithUTF8String:"##"];
    ascii = [NSString stringWithUTF8String:bytes];
    ascii_twin = [NSString stringWithUTF8String:bytes];
    wide = [NSString stringWithCharacters:units length:size];
    wide_twin = [NSString stringWithCharacters:units length:size];
    characters = [NSCharacterSet characterSetWithCharactersInString:needle];
    data = [NSData dataWithBytes:bytes length:size];
    data_twin = [NSData dataWithBytes:bytes length:size];
    data_needle = [NSData dataWithBytes:"##" length:2];
    base64 = [data base64EncodedStringWithOptions:0];
    base64_data = [data base64EncodedDataWithOptions:0];
}

static void make_collections(void) {
    array = make_array();
    array_twin = make_array();
    member = [array_twin lastObject];
    objects = calloc(size, sizeof *objects);
    [array getObjects:objects range:NSMakeRange(0, size)];
    dictionary = [NSDictionary dictionaryWithObjects:array forKeys:array];
    dictionary_twin = [NSDictionary dictionaryWithObjects:array_twin forKeys:array_twin];
    set = [NSSet setWithArray:array];
    set_twin = [NSSet setWithArray:array_twin];
    mutable_array = [array mutableCopy];
    mutable_dictionary = [dictionary mutableCopy];
    mutable_set = [set mutableCopy];
    indexes = make_indexes(1);
    indexes_twin = make_indexes(1);
    scattered = make_indexes(2);
    scattered_twin = make_indexes(2);
}

static void make_samples(NSUInteger wanted) {
    size = wanted;
    most = NSMakeRange(1, size - 1);
    scratch = calloc(size + 1024, 16);
    make_text();
    make_collections();
    path = @"file";
    [data writeToFile:path atomically:NO];
    number = [NSNumber numberWithInt:123456];
    fraction = [NSNumber numberWithDouble:3.1415927];
    value = [NSValue valueWithRange:most];
    date = [NSDate dateWithTimeIntervalSinceReferenceDate:7e8];
    error = [NSError errorWithDomain:needle code:1 userInfo:dictionary];
    error_twin = [NSError errorWithDomain:needle code:1 userInfo:dictionary_twin];
    exception = [NSException exceptionWithName:needle reason:ascii userInfo:dictionary];
    plain = [NSObject new];
}
