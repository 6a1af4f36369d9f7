// Numbers and strings.
#import "rows.h"

ROW("small integer: make and read") {
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) {
            int value = 1000 + (int)index;
            EXPECT([[NSNumber numberWithInt:value] intValue] == value);
        }
    }
}

ROW("fractional double: make and read") {
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) {
            double value = 3.1415927 * (double)(int)(index + 1);
            EXPECT([[NSNumber numberWithDouble:value] doubleValue] == value);
        }
    }
}

static void make_strings(const char *text) {
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) EXPECT([NSString stringWithUTF8String:text] != nil);
    }
    EXPECT(strcmp([[NSString stringWithUTF8String:text] UTF8String], text) == 0);
}

ROW("string of 3 bytes") { make_strings(TEXT_3); }
ROW("string of 9 bytes") { make_strings(TEXT_9); }
ROW("string of 32 bytes") { make_strings(TEXT_32); }

static void compare_equal_strings(const char *text) {
    NSString *left = [NSString stringWithUTF8String:text], *right = [NSString stringWithUTF8String:text];
    REPEAT(1) EXPECT([left isEqualToString:right]);
}

ROW("equal strings of 3 bytes") { compare_equal_strings(TEXT_3); }
ROW("equal strings of 32 bytes") { compare_equal_strings(TEXT_32); }

ROW("format an int and a string") {
    NSString *name = [NSString stringWithUTF8String:TEXT_11];
    REPEAT(100) @autoreleasepool {
        NSString *text = nil;
        EACH(index, 100) text = [NSString stringWithFormat:@"item %d: %@", 1000 + (int)index, name];
        EXPECT([text isEqualToString:@"item 1099: " TEXT_11]);
    }
}

ROW("append 11 bytes") {
    NSString *piece = [NSString stringWithUTF8String:TEXT_11];
    REPEAT(ELEMENTS) {
        NSMutableString *text = [[NSMutableString alloc] init];
        EACH(index, ELEMENTS) [text appendString:piece];
        EXPECT([text length] == 11 * ELEMENTS);
        release(text);
    }
}
