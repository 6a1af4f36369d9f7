/* Ownership mistakes in Objective-C, without ARC. The argument picks one. */
#import <Foundation/Foundation.h>
#include <string.h>

static id pooled_number(void) {
    @autoreleasepool {
        return [NSNumber numberWithInt:42];
    }
}

int main(int argc, char **argv) {
    const char *mistake = argv[argc - 1];
    if (!strcmp(mistake, "string")) {
        NSMutableString *text = [[NSMutableString alloc] initWithString:@"gone"];
        [text length];
        [text release];
        [text length];
    } else if (!strcmp(mistake, "block")) {
        int (^block)(void) = [^{ return argc; } copy];
        [block release];
        [block copy];
    } else {
        printf("%d\n", [pooled_number() intValue]);
    }
}
