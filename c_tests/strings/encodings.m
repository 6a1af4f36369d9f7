/* Bytes in and out, and whole files. */
#include "forms.h"

#define DATA(literal) [NSData dataWithBytes:literal length:sizeof(literal) - 1]
#define DECODED(literal, name) [[NSString alloc] initWithData:DATA(literal) encoding:name]
#define CHECK_BYTES(text, name, literal)                            \
    EACH(text) {                                                    \
        CHECK([[s dataUsingEncoding:name] isEqual:DATA(literal)]);  \
        CHECK([DECODED(literal, name) isEqual:s]);                  \
    }

TEST(each_encoding_both_ways) {
    CHECK_BYTES(@"a\0b", NSASCIIStringEncoding, "a\0b");
    CHECK_BYTES(@"é😀", NSUTF8StringEncoding, "\xc3\xa9\xf0\x9f\x98\x80");
    CHECK_BYTES(@"aé", NSISOLatin1StringEncoding, "a\xe9");
    CHECK_BYTES(@"Ł", NSISOLatin2StringEncoding, "\xa3");
    CHECK_BYTES(@"€é", NSWindowsCP1252StringEncoding, "\x80\xe9");
    CHECK_BYTES(@"é", NSMacOSRomanStringEncoding, "\x8e");
    CHECK_BYTES(@"a", NSUTF16StringEncoding, "\xff\xfe" "a\0");
    CHECK_BYTES(@"😀", NSUTF16BigEndianStringEncoding, "\xd8\x3d\xde\0");
    CHECK_BYTES(@"a", NSUTF16LittleEndianStringEncoding, "a\0");
    CHECK_BYTES(@"a", NSUTF32StringEncoding, "\xff\xfe\0\0a\0\0\0");
    CHECK_BYTES(@"😀", NSUTF32BigEndianStringEncoding, "\0\x01\xf6\0");
    CHECK_BYTES(@"a", NSUTF32LittleEndianStringEncoding, "a\0\0\0");
    CHECK_TEXT(DECODED("\xef\xbb\xbfmarked", NSUTF8StringEncoding), "marked");
    CHECK_TEXT(DECODED("\0a", NSUTF16StringEncoding), "a");
    size_t count = 0;
    for (const NSStringEncoding *each = NSString.availableStringEncodings; *each; each++, count++)
        CHECK([@"a" canBeConvertedToEncoding:*each]);
    CHECK_EQ(count, 12);
}

TEST(invalid_bytes_give_nil_at_every_length) {
    const char *faults[] = {"\xc3", "\xe2\x82", "\x80", "\xc0\x80", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        for (int length = 0; length < 40; length++) {
            char bytes[64];
            snprintf(bytes, sizeof bytes, "%*s%s", length, "", faults[i]);
            CHECK([NSString stringWithUTF8String:bytes] == nil);
            CHECK([[NSMutableString alloc] initWithUTF8String:bytes] == nil);
            CHECK([NSString stringWithCString:bytes encoding:NSASCIIStringEncoding] == nil);
        }
    CHECK(DECODED("a\0b", NSUTF16LittleEndianStringEncoding) == nil);
    CHECK(DECODED("\0\x11\0\0", NSUTF32BigEndianStringEncoding) == nil);
    CHECK(DECODED("a", 12345) == nil);
    const char *volatile null = NULL;
    CHECK_RAISES(NSInvalidArgumentException, [NSString stringWithUTF8String:null]);
    CHECK_RAISES(NSInvalidArgumentException, [NSString stringWithString:nothing()]);
    CHECK_RAISES(NSInvalidArgumentException, [NSString stringWithCharacters:(const unichar *)null length:1]);
}

TEST(text_that_an_encoding_lacks) {
    EACH(@"aé€") {
        CHECK(![s canBeConvertedToEncoding:NSISOLatin1StringEncoding]);
        CHECK([s dataUsingEncoding:NSASCIIStringEncoding] == nil);
        CHECK([[s dataUsingEncoding:NSASCIIStringEncoding allowLossyConversion:YES] isEqual:DATA("ae?")]);
        CHECK_STR([s cStringUsingEncoding:NSASCIIStringEncoding], NULL);
        CHECK_EQ([s lengthOfBytesUsingEncoding:NSASCIIStringEncoding], 0);
        CHECK_EQ([s lengthOfBytesUsingEncoding:NSUTF8StringEncoding], 6);
        CHECK_EQ([s lengthOfBytesUsingEncoding:NSUTF16StringEncoding], 6);
        CHECK_EQ([s maximumLengthOfBytesUsingEncoding:NSUTF8StringEncoding], 9);
        CHECK_EQ(s.smallestEncoding, NSUnicodeStringEncoding);
    }
    CHECK_EQ(@"a".fastestEncoding, NSASCIIStringEncoding);
}

TEST(buffers) {
    EACH(@"aé😀") {
        char buffer[16];
        NSUInteger used;
        NSRange rest, all = NSMakeRange(0, 4);
        CHECK(![s getCString:buffer maxLength:7 encoding:NSUTF8StringEncoding]);
        CHECK([s getCString:buffer maxLength:8 encoding:NSUTF8StringEncoding]);
        CHECK_STR(buffer, "aé😀");
        CHECK([s getBytes:buffer maxLength:6 usedLength:&used encoding:NSUTF8StringEncoding options:0 range:all remainingRange:&rest]);
        CHECK_EQ(used, 3);
        CHECK_RANGE(rest, 2, 2);
        CHECK([s getBytes:NULL maxLength:0 usedLength:&used encoding:NSUTF32StringEncoding options:0 range:all remainingRange:NULL]);
        CHECK_EQ(used, 12);
        CHECK(![s getBytes:buffer maxLength:16 usedLength:NULL encoding:NSASCIIStringEncoding options:0 range:rest remainingRange:NULL]);
        CHECK_STR([[s substringToIndex:2] cStringUsingEncoding:NSISOLatin1StringEncoding], "a\xe9");
    }
    CHECK_TEXT([[NSString alloc] initWithBytesNoCopy:strdup("freed") length:5 encoding:NSUTF8StringEncoding freeWhenDone:YES], "freed");
    CHECK_TEXT([[NSString alloc] initWithCharactersNoCopy:(unichar[]){0xe9} length:1 freeWhenDone:NO], "é");
}

TEST(each_class_makes_its_own_kind) {
    for (Class class in @[ NSMutableString.class, WrappedMutable.class ]) {
        NSArray *made = @[
            [class stringWithUTF8String:"é"], [class stringWithFormat:@"%@", @"é"], [[class alloc] initWithString:@"é"],
            [[class alloc] initWithBytes:"\xe9" length:1 encoding:NSISOLatin1StringEncoding],
            [class stringWithCharacters:(unichar[]){0xe9} length:1]
        ];
        for (NSMutableString *s in made) {
            [s appendString:@"!"];
            CHECK_TEXT(s, "é!");
            CHECK([s isKindOfClass:class]);
        }
        CHECK([[class stringWithCapacity:4] isKindOfClass:class] && [[class string] isKindOfClass:class]);
    }
    CHECK_TEXT(((Wrapped *)[Wrapped stringWithUTF8String:"é"]).inner, "é");
}

TEST(percent_encoding) {
    EACH(@"a b/é%") {
        NSString *escaped = [s stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URLPathAllowedCharacterSet];
        CHECK_TEXT(escaped, "a%20b/%C3%A9%25");
        CHECK([escaped.stringByRemovingPercentEncoding isEqual:s]);
        CHECK(s.stringByRemovingPercentEncoding == nil);
    }
}

TEST(whole_files) {
    char directory[PATH_MAX];
    CHECK([[NSTemporaryDirectory() stringByAppendingString:@"objrt-XXXXXX"] getFileSystemRepresentation:directory maxLength:PATH_MAX]);
    CHECK(mkdtemp(directory));
    NSString *path = [@(directory) stringByAppendingPathComponent:@"é.txt"], *link = [path stringByAppendingString:@".link"];
    NSError *error = nil;
    NSStringEncoding used = 0;

    CHECK([NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:&error] == nil);
    CHECK_EQ(error.code, 260);
    EACH(@"première\n") {
        CHECK([s writeToFile:path atomically:YES encoding:NSUTF16StringEncoding error:NULL]);
        CHECK_TEXT([NSString stringWithContentsOfFile:path usedEncoding:&used error:NULL], "première\n");
        CHECK_EQ(used, NSUTF16StringEncoding);
        CHECK([s writeToFile:path atomically:NO encoding:NSISOLatin1StringEncoding error:NULL]);
    }
    CHECK([[NSString alloc] initWithContentsOfFile:path encoding:NSUTF8StringEncoding error:&error] == nil);
    CHECK_EQ(error.code, 261);
    CHECK([[NSString alloc] initWithContentsOfFile:path usedEncoding:NULL error:&error] == nil);
    CHECK_EQ(error.code, 264);
    CHECK(![@"€" writeToFile:path atomically:NO encoding:NSASCIIStringEncoding error:&error]);
    CHECK_EQ(error.code, 517);
    CHECK_TEXT([NSMutableString stringWithContentsOfFile:path encoding:NSISOLatin1StringEncoding error:NULL], "première\n");

    CHECK_EQ(symlink(path.fileSystemRepresentation, link.fileSystemRepresentation), 0);
    CHECK_TEXT(link.stringByResolvingSymlinksInPath.lastPathComponent, "é.txt");
    CHECK(unlink(link.UTF8String) == 0 && unlink(path.UTF8String) == 0 && rmdir(directory) == 0);
    CHECK(![@"a" writeToFile:path atomically:YES encoding:NSUTF8StringEncoding error:&error]);
    CHECK_EQ(error.code, 4);
}
