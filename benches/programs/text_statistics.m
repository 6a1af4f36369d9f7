// Counts the words and word pairs of a text, and ranks them.
// Prints: 1016129 letters, 2331 words, 78652 pairs, 178 stems, commonest tion (3288)
#import "foundation.h"

#include <stdio.h>

#include "random.h"

static NSString *make_text(int lines) {
    NSArray *syllables = @[ @"an", @"the", @"ing", @"con", @"ver", @"sta", @"tion", @"re", @"ment", @"o", @"pla", @"qui" ];
    NSMutableArray *words = [NSMutableArray array];
    for (int count = 0; count < 5000; count++) {
        NSMutableString *word = [NSMutableString string];
        for (int length = 1 + random_below(5); length > 0; length--) [word appendString:syllables[random_below(12)]];
        if (count % 50 == 49) [word appendString:[NSString stringWithUTF8String:"é"]];
        [words addObject:count % 9 == 0 ? [word uppercaseString] : word];
    }
    NSMutableString *text = [NSMutableString string];
    for (int line = 0; line < lines; line++) {
        for (int column = 0; column < 10; column++) {
            // The bound is random too, so that a few words are common and most are rare.
            [text appendString:words[random_below(1 + random_below(1 + random_below(5000)))]];
            [text appendString:column == 9 ? @".\n" : random_below(8) ? @" " : @", "];
        }
    }
    return text;
}

static void tally(NSMutableDictionary *counts, NSString *key) { counts[key] = @([counts[key] intValue] + 1); }

static NSString *commonest(NSDictionary *counts) {
    NSArray *ranked = [[counts allKeys] sortedArrayUsingComparator:^NSComparisonResult(NSString *left, NSString *right) {
        return [(NSNumber *)counts[right] compare:(NSNumber *)counts[left]] ?: [left compare:right];
    }];
    return [NSString stringWithFormat:@"%@ (%@)", ranked[0], counts[ranked[0]]];
}

int main(void) {
    @autoreleasepool {
        NSCharacterSet *separators = [NSCharacterSet characterSetWithCharactersInString:@" ,."];
        NSMutableDictionary *words = [NSMutableDictionary dictionary], *pairs = [NSMutableDictionary dictionary];
        NSMutableSet *stems = [NSMutableSet set];
        unsigned long letters = 0;
        for (NSString *line in [make_text(12000) componentsSeparatedByString:@"\n"]) @autoreleasepool {
            NSString *previous = nil;
            for (NSString *piece in [line componentsSeparatedByCharactersInSet:separators]) {
                if (piece.length == 0) continue;
                NSString *word = [piece lowercaseString];
                letters += word.length;
                tally(words, word);
                if (previous) tally(pairs, [NSString stringWithFormat:@"%@ %@", previous, word]);
                if ([word hasSuffix:@"ing"]) [stems addObject:[word substringToIndex:word.length - 3]];
                previous = word;
            }
        }
        printf("%lu letters, %lu words, %lu pairs, %lu stems, commonest %s\n", letters, (unsigned long)words.count,
               (unsigned long)pairs.count, (unsigned long)stems.count, [commonest(words) UTF8String]);
    }
}
