/* Searching, comparing, cutting and converting, on every representation. */
#include "forms.h"

#define CHECK_FINDS(text, needle, mask, at, count) EACH_PAIR(text, needle) CHECK_RANGE([s rangeOfString:t options:mask], at, count)
#define CHECK_MISSES(text, needle, mask) CHECK_FINDS(text, needle, mask, NSNotFound, 0)
#define CHECK_ORDER(left, right, mask, order) \
    EACH_PAIR(left, right) CHECK([s compare:t options:mask] == order && [t compare:s options:mask] == -order)
#define CHECK_GIVES(text, property, expected) EACH(text) CHECK_TEXT(s.property, expected)

TEST(search) {
    CHECK_FINDS(@"abcabc", @"bc", 0, 1, 2);
    CHECK_FINDS(@"abcabc", @"bc", NSBackwardsSearch, 4, 2);
    CHECK_FINDS(@"abcabc", @"BC", NSCaseInsensitiveSearch | NSBackwardsSearch | NSAnchoredSearch, 4, 2);
    CHECK_MISSES(@"abcabc", @"bc", NSAnchoredSearch);
    CHECK_MISSES(@"abc", @"", 0);
    CHECK_MISSES(@"abc", @"abcd", 0);
    EACH(@"abcabc") {
        CHECK_RANGE([s rangeOfString:@"a" options:0 range:NSMakeRange(1, 5)], 3, 1);
        CHECK_ABSENT([s rangeOfString:@"ca" options:0 range:NSMakeRange(0, 3) locale:nil]);
        CHECK([s containsString:@"ca"] && ![s containsString:@"CA"] && ![s containsString:@""]);
        CHECK([s hasPrefix:@"ab"] && [s hasPrefix:s] && ![s hasPrefix:@"b"] && ![s hasPrefix:@""]);
        CHECK([s hasSuffix:@"bc"] && ![s hasSuffix:@"xabcabc"] && ![s hasSuffix:@""]);
        CHECK_TEXT([s commonPrefixWithString:@"ABX" options:NSCaseInsensitiveSearch], "ab");
        CHECK_RAISES(NSRangeException, [s rangeOfString:@"a" options:0 range:NSMakeRange(1, 6)]);
        CHECK_RAISES(NSInvalidArgumentException, [s rangeOfString:nothing()]);
        CHECK_RAISES(NSInvalidArgumentException, [s hasPrefix:nothing()]);
    }
}

TEST(search_beyond_ascii) {
    CHECK_FINDS(@"cafe\u0301s", @"é", 0, 3, 2);
    CHECK_MISSES(@"cafe\u0301s", @"é", NSLiteralSearch);
    CHECK_MISSES(@"cafe\u0301s", @"e", 0);
    CHECK_FINDS(@"cafe\u0301s", @"e", NSLiteralSearch, 3, 1);
    CHECK_FINDS(@"cafe\u0301s", @"FE", NSDiacriticInsensitiveSearch | NSCaseInsensitiveSearch, 2, 3);
    CHECK_FINDS(@"Straße", @"SSE", NSCaseInsensitiveSearch, 4, 2);
    CHECK_FINDS(@"xＡＢ", @"AB", NSWidthInsensitiveSearch, 1, 2);
    CHECK_FINDS(@"a😀b😀", @"😀", NSBackwardsSearch, 4, 2);
    EACH(@"Crème") {
        CHECK([s localizedCaseInsensitiveContainsString:@"CRÈ"] && ![s localizedCaseInsensitiveContainsString:@"CRE"]);
        CHECK([s localizedStandardContainsString:@"CRE"]);
        CHECK_RANGE([s localizedStandardRangeOfString:@"EM"], 2, 2);
    }
}

TEST(compare) {
    CHECK_ORDER(@"abc", @"abd", 0, NSOrderedAscending);
    CHECK_ORDER(@"ab", @"abc", 0, NSOrderedAscending);
    CHECK_ORDER(@"Z", @"a", 0, NSOrderedAscending);
    CHECK_ORDER(@"Z", @"a", NSCaseInsensitiveSearch, NSOrderedDescending);
    CHECK_ORDER(@"ÉTÉ", @"été", NSCaseInsensitiveSearch, NSOrderedSame);
    CHECK_ORDER(@"ABC", @"abc", NSCaseInsensitiveSearch | NSForcedOrderingSearch, NSOrderedAscending);
    CHECK_ORDER(@"é", @"e\u0301", 0, NSOrderedSame);
    CHECK_ORDER(@"é", @"e\u0301", NSLiteralSearch, NSOrderedDescending);
    CHECK_ORDER(@"résumé", @"resume", NSDiacriticInsensitiveSearch, NSOrderedSame);
    CHECK_ORDER(@"file9", @"file10", 0, NSOrderedDescending);
    CHECK_ORDER(@"file9", @"file10", NSNumericSearch, NSOrderedAscending);
    CHECK_ORDER(@"1.99999999999999999999999", @"1.100000000000000000000000", NSNumericSearch, NSOrderedAscending);
    EACH(@"xABx") {
        CHECK_EQ([s compare:@"AB" options:0 range:NSMakeRange(1, 2)], NSOrderedSame);
        CHECK_EQ([s compare:@"AC" options:0 range:NSMakeRange(1, 2) locale:nil], NSOrderedAscending);
        CHECK_EQ([s caseInsensitiveCompare:@"XabX"], NSOrderedSame);
        CHECK_EQ([s localizedCaseInsensitiveCompare:@"XabX"], NSOrderedSame);
        CHECK_RAISES(NSRangeException, [s compare:@"" options:0 range:NSMakeRange(5, 0)]);
    }
    NSArray *words = @[ @"b10", @"Éa", @"B2", @"eb", @"a", @"_z", @"A", @"ea" ];
    CHECK_PARTS([words sortedArrayUsingSelector:@selector(localizedCompare:)], "_z|a|A|b10|B2|ea|Éa|eb|");
    CHECK_PARTS([words sortedArrayUsingSelector:@selector(localizedStandardCompare:)], "_z|a|A|B2|b10|ea|Éa|eb|");
}

TEST(every_form_sorts_in_the_same_order) {
    NSArray<NSString *> *sorted = @[
        @"", @"a", @"a\0", @"a\0b", @"ab", @"eilotrm", @"eilotrm\0", @"eilotrm.", @"eilotrm.a", @"eilotrm.apd",
        @"eilotrm.apd and more", @"eilotrm.b~", @"eilotrma", @"eilotrmé", @"eilotrn", @"ét", @"f", @"~~~~~~~~"
    ];
    for (NSUInteger i = 0; i < sorted.count; i++)
        for (NSUInteger j = 0; j < sorted.count; j++)
            EACH_PAIR(sorted[i], sorted[j]) CHECK_EQ([s compare:t], (i > j) - (i < j));
}

TEST(substrings_and_joins) {
    EACH(@"hello") {
        CHECK_TEXT([s substringFromIndex:5], "");
        CHECK_TEXT([s substringToIndex:2], "he");
        CHECK_TEXT([s substringWithRange:NSMakeRange(1, 3)], "ell");
        CHECK_TEXT([s stringByAppendingString:@", wide wörld"], "hello, wide wörld");
        CHECK_TEXT([s stringByReplacingCharactersInRange:NSMakeRange(1, 3) withString:@"é"], "héo");
        CHECK_TEXT([s stringByPaddingToLength:10 withString:@"abc" startingAtIndex:1], "hellobcabc");
        CHECK_TEXT([s stringByPaddingToLength:2 withString:@"" startingAtIndex:0], "he");
        CHECK_RAISES(NSRangeException, [s substringFromIndex:6]);
        CHECK_RAISES(NSRangeException, [s substringToIndex:6]);
        CHECK_RAISES(NSRangeException, [s substringWithRange:NSMakeRange(NSNotFound, 0)]);
        CHECK_RAISES(NSInvalidArgumentException, [s stringByAppendingString:nothing()]);
        CHECK_RAISES(NSInvalidArgumentException, [s stringByPaddingToLength:9 withString:@"" startingAtIndex:0]);
        CHECK_RAISES(NSMallocException, [s stringByPaddingToLength:NSUIntegerMax withString:@" " startingAtIndex:0]);
    }
}

TEST(split_trim_and_replace) {
    NSCharacterSet *spaces = NSCharacterSet.whitespaceAndNewlineCharacterSet;
    EACH_PAIR(@", a, , é, ", @", ") CHECK_PARTS([s componentsSeparatedByString:t], "|a||é||");
    EACH(@"") CHECK_PARTS([s componentsSeparatedByString:@","], "|");
    EACH(@"abc") CHECK_PARTS([s componentsSeparatedByString:@""], "abc|");
    EACH(@"a b\r\nc") CHECK_PARTS([s componentsSeparatedByCharactersInSet:spaces], "a|b||c|");
    EACH(@"\u00a0 a b\n") CHECK_TEXT([s stringByTrimmingCharactersInSet:spaces], "a b");
    EACH(@" \t") CHECK_TEXT([s stringByTrimmingCharactersInSet:spaces], "");
    EACH(@"aaaaa") {
        CHECK_TEXT([s stringByReplacingOccurrencesOfString:@"aa" withString:@"é"], "ééa");
        CHECK_TEXT([s stringByReplacingOccurrencesOfString:@"" withString:@"x"], "aaaaa");
        CHECK_TEXT([s stringByReplacingOccurrencesOfString:s withString:@""], "");
        CHECK_TEXT([s stringByReplacingOccurrencesOfString:@"aa" withString:@"b" options:NSBackwardsSearch range:NSMakeRange(0, 5)], "abb");
        CHECK_TEXT([s stringByReplacingOccurrencesOfString:@"a" withString:@"b" options:NSAnchoredSearch range:NSMakeRange(1, 3)], "abaaa");
        CHECK_RAISES(NSInvalidArgumentException, [s stringByReplacingOccurrencesOfString:@"a" withString:nothing()]);
    }
}

TEST(case_and_normal_forms) {
    CHECK_GIVES(@"Hello 1", lowercaseString, "hello 1");
    CHECK_GIVES(@"Hello 1", uppercaseString, "HELLO 1");
    CHECK_GIVES(@"Straße", localizedUppercaseString, "STRASSE");
    CHECK_GIVES(@"ΟΔΟΣ É", localizedLowercaseString, "οδος é");
    CHECK_GIVES(@"it's a WELL-known éTÉ, ǆ ßa", capitalizedString, "It's A Well-Known Été, ǅ Ssa");
    CHECK_GIVES(@"e\u0301ﬁ", precomposedStringWithCanonicalMapping, "éﬁ");
    CHECK_GIVES(@"éﬁ", decomposedStringWithCanonicalMapping, "e\u0301ﬁ");
    CHECK_GIVES(@"e\u0301ﬁ", precomposedStringWithCompatibilityMapping, "éfi");
    CHECK_GIVES(@"éﬁ", decomposedStringWithCompatibilityMapping, "e\u0301fi");
    EACH(@"Crème 한が") {
        CHECK_TEXT([s stringByFoldingWithOptions:NSDiacriticInsensitiveSearch locale:nil], "Creme 한が");
        CHECK_TEXT([s stringByFoldingWithOptions:NSCaseInsensitiveSearch locale:nil], "crème 한が");
    }
}

static NSArray *pieces(NSString *string, NSStringEnumerationOptions options) {
    NSMutableArray *found = [NSMutableArray array];
    [string enumerateSubstringsInRange:NSMakeRange(0, string.length)
                               options:options
                            usingBlock:^(NSString *piece, NSRange range, NSRange enclosing, __unused BOOL *stop) {
                                if (piece) CHECK([piece isEqual:[string substringWithRange:range]]);
                                [found addObject:piece ?: [string substringWithRange:enclosing]];
                            }];
    return found;
}

TEST(lines_words_and_characters) {
    EACH(@"one\r\ntwo\u2028three\n\n") {
        NSUInteger start, end, contentsEnd;
        [s getLineStart:&start end:&end contentsEnd:&contentsEnd forRange:NSMakeRange(4, 0)];
        CHECK(start == 0 && contentsEnd == 3 && end == 5);
        [s getParagraphStart:NULL end:&end contentsEnd:NULL forRange:NSMakeRange(5, 1)];
        CHECK_EQ(end, 15);
        CHECK_RANGE([s lineRangeForRange:NSMakeRange(6, 4)], 5, 10);
        CHECK_RANGE([s lineRangeForRange:NSMakeRange(16, 0)], 16, 0);
        CHECK_RANGE([s paragraphRangeForRange:NSMakeRange(10, 0)], 5, 10);
        CHECK_PARTS(pieces(s, NSStringEnumerationByLines), "one|two|three||");
        CHECK_PARTS(pieces(s, NSStringEnumerationByParagraphs), "one|two\u2028three||");
        NSMutableArray *lines = [NSMutableArray array];
        [s enumerateLinesUsingBlock:^(NSString *line, BOOL *stop) {
            [lines addObject:line];
            *stop = lines.count == 2;
        }];
        CHECK_PARTS(lines, "one|two|");
    }
    EACH(@" It's 3.5, ok. Né?") {
        CHECK_PARTS(pieces(s, NSStringEnumerationByWords | NSStringEnumerationReverse), "Né|ok|3.5|It's|");
        CHECK_PARTS(pieces(s, NSStringEnumerationByWords | NSStringEnumerationSubstringNotRequired), " It's |3.5, |ok. |Né?|");
        CHECK_PARTS(pieces(s, NSStringEnumerationBySentences), " It's 3.5, ok. |Né?|");
    }
    EACH(@"ae\u0301👍🏽🇫🇷🇩🇪") {
        CHECK_PARTS(pieces(s, NSStringEnumerationByComposedCharacterSequences), "a|e\u0301|👍🏽|🇫🇷|🇩🇪|");
        CHECK_RANGE([s rangeOfComposedCharacterSequenceAtIndex:6], 3, 4);
        CHECK_RANGE([s rangeOfComposedCharacterSequencesForRange:NSMakeRange(2, 2)], 1, 6);
        CHECK_RANGE([s rangeOfComposedCharacterSequencesForRange:NSMakeRange(15, 0)], 15, 0);
        CHECK_RAISES(NSRangeException, [s rangeOfComposedCharacterSequenceAtIndex:15]);
    }
    EACH_PAIR(@"abcd", @"a中ж한") {
        for (NSString *plain in @[ s, t ]) {
            CHECK_RANGE([plain rangeOfComposedCharacterSequenceAtIndex:3], 3, 1);
            CHECK_RANGE([plain rangeOfComposedCharacterSequencesForRange:NSMakeRange(0, 4)], 0, 4);
            CHECK_RANGE([plain rangeOfComposedCharacterSequencesForRange:NSMakeRange(1, 0)], 1, 1);
            CHECK_RAISES(NSRangeException, [plain rangeOfComposedCharacterSequenceAtIndex:4]);
            CHECK_RAISES(NSRangeException, [plain rangeOfComposedCharacterSequenceAtIndex:NSUIntegerMax]);
            CHECK_RAISES(NSRangeException, [plain rangeOfComposedCharacterSequencesForRange:NSMakeRange(1, 4)]);
        }
    }
}

TEST(a_block_may_edit_the_piece_it_is_given) {
    for (NSUInteger reverse = 0; reverse <= NSStringEnumerationReverse; reverse += NSStringEnumerationReverse)
        for (NSMutableString *s in mutable_forms(@"a bb ccc")) {
            [s enumerateSubstringsInRange:NSMakeRange(0, s.length)
                                  options:NSStringEnumerationByWords | reverse
                               usingBlock:^(NSString *word, NSRange range, __unused NSRange enclosing, __unused BOOL *stop) {
                                   [s replaceCharactersInRange:range withString:word.length == 2 ? @"" : [word stringByAppendingString:@"é"]];
                               }];
            CHECK_TEXT(s, "aé  cccé");
        }
}

TEST(a_walk_reads_only_what_it_reaches) {
    Wrapped *s = [Wrapped stringWithString:[@"" stringByPaddingToLength:90000 withString:@"Ça va 🇫🇷.\n" startingAtIndex:0]];
    for (NSUInteger reverse = 0; reverse <= NSStringEnumerationReverse; reverse += NSStringEnumerationReverse)
        for (NSUInteger by = NSStringEnumerationByLines; by <= NSStringEnumerationBySentences; by++) {
            __block NSUInteger calls = s.reads = 0;
            [s enumerateSubstringsInRange:NSMakeRange(0, s.length)
                                  options:by | reverse
                               usingBlock:^(__unused NSString *piece, __unused NSRange range, __unused NSRange all, BOOL *stop) {
                                   *stop = ++calls == 3;
                               }];
            CHECK(calls == 3 && s.reads < 1000);
        }
}

TEST(a_long_row_of_flags_is_paired_anew_after_an_edit) {
    NSMutableString *row = [[@"" stringByPaddingToLength:400 withString:@"🇫🇷" startingAtIndex:0] mutableCopy];
    for (NSUInteger i = 0; i < 400; i++) CHECK_RANGE([row rangeOfComposedCharacterSequenceAtIndex:i], i / 4 * 4, 4);
    [row replaceCharactersInRange:NSMakeRange(0, 2) withString:@"ab"];
    for (NSUInteger i = 397; i >= 2; i--) CHECK_RANGE([row rangeOfComposedCharacterSequenceAtIndex:i], (i - 2) / 4 * 4 + 2, 4);
}

TEST(a_range_error_gives_the_range_and_the_length) {
    EACH(@"abc") @try {
        CHECK(![s substringWithRange:NSMakeRange(1, 5)]);
    } @catch (NSException *exception) {
        CHECK([exception.reason hasSuffix:@"substringWithRange:]: Range {1, 5} out of bounds; string length 3"]);
    }
    EACH(@"abc") CHECK_TEXT([s commonPrefixWithString:nothing() options:0], "");
}

TEST(numbers) {
    for (NSString *yes in @[ @" t", @"Y", @"-007", @"\u200b1" ]) CHECK(yes.boolValue);
    for (NSString *no in @[ @"-y", @"0T", @"+", @"0.5", @"" ]) CHECK(!no.boolValue);
    EACH(@" -42abc") CHECK(s.intValue == -42 && s.integerValue == -42 && s.doubleValue == -42 && s.boolValue);
    EACH(@"3000000000") CHECK(s.intValue == INT_MAX && s.longLongValue == 3000000000);
    EACH(@"-99999999999999999999") CHECK(s.intValue == INT_MIN && s.longLongValue == LLONG_MIN);
    EACH(@"+.5e1x") CHECK(s.intValue == 0 && s.doubleValue == 5 && s.floatValue == 5);
    EACH(@"0.1e") CHECK(s.doubleValue == 0.1 && s.floatValue == 0.1f);
    EACH(@"1e999") CHECK(s.doubleValue == HUGE_VAL);
    for (NSString *zero in @[ @"", @"-", @".", @"e5", @"0x10", @"nan", @"inf", @"no", @"000" ])
        EACH(zero) CHECK(s.doubleValue == 0 && s.intValue == 0 && !s.boolValue);
    for (NSString *yes in @[ @"YES", @"y", @" true", @"+007" ]) EACH(yes) CHECK(s.boolValue);
}

TEST(paths) {
    const struct {
        NSString *path;
        const char *components, *last, *parent, *extension, *stem;
    } rows[] = {
        {@"/tmp/a.tar.gz", "/|tmp|a.tar.gz|", "a.tar.gz", "/tmp", "gz", "/tmp/a.tar"},
        {@"/tmp/", "/|tmp|/|", "tmp", "/", "", "/tmp"},
        {@"a.d//é.app//", "a.d|é.app|/|", "é.app", "a.d", "app", "a.d//é"},
        {@"a.d/.profile", "a.d|.profile|", ".profile", "a.d", "", "a.d/.profile"},
        {@"name", "name|", "name", "", "", "name"},
        {@"/", "/|", "/", "/", "", "/"},
        {@"", "", "", "", "", ""},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        EACH(rows[i].path) {
            CHECK_PARTS(s.pathComponents, rows[i].components);
            CHECK_TEXT(s.lastPathComponent, rows[i].last);
            CHECK_TEXT(s.stringByDeletingLastPathComponent, rows[i].parent);
            CHECK_TEXT(s.pathExtension, rows[i].extension);
            CHECK_TEXT(s.stringByDeletingPathExtension, rows[i].stem);
        }
    EACH(@"/tmp/") {
        CHECK(s.absolutePath && ![s substringFromIndex:1].absolutePath);
        CHECK_TEXT([s stringByAppendingPathComponent:@"/a//b/"], "/tmp/a/b");
        CHECK_TEXT([s stringByAppendingPathComponent:@"/a/b/"], "/tmp/a/b");
        CHECK_TEXT([s stringByAppendingPathExtension:@"txt"], "/tmp.txt");
        CHECK_PARTS(([s stringsByAppendingPaths:@[ @"a", @"b" ]]), "/tmp/a|/tmp/b|");
        CHECK_TEXT([NSString pathWithComponents:s.pathComponents], "/tmp");
        CHECK_STR(s.fileSystemRepresentation, "/tmp/");
    }
    CHECK_TEXT([@"" stringByAppendingPathComponent:@"a"], "a");
    CHECK_TEXT([@"/" stringByAppendingPathExtension:@"a"], NULL);
    setenv("HOME", "/home/me", 1);
    CHECK_TEXT(NSHomeDirectory(), "/home/me");
    CHECK_GIVES(@"/é/~", stringByExpandingTildeInPath, "/é/~");
    CHECK_GIVES(@"/a//b", stringByExpandingTildeInPath, "/a/b");
    CHECK_GIVES(@"~b/", stringByExpandingTildeInPath, "~b");
    CHECK_GIVES(@"/", stringByExpandingTildeInPath, "/");
    CHECK_GIVES(@"~/a", stringByExpandingTildeInPath, "/home/me/a");
    CHECK_GIVES(@"/home/me/a", stringByAbbreviatingWithTildeInPath, "~/a");
    CHECK_GIVES(@"/home/meg", stringByAbbreviatingWithTildeInPath, "/home/meg");
    CHECK_GIVES(@"~/./a//../b/", stringByStandardizingPath, "/home/me/b");
    CHECK_GIVES(@"./a/../b", stringByStandardizingPath, "a/../b");
}
