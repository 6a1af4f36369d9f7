#import "base.h"

char loads[64];

@implementation Base {
    char grown[21];
}
+ (void)load { strcat(strcat(loads, called_early()), " "); }
- (void)fill { memset(grown, 0x5a, sizeof grown); }
- (BOOL)isFilled { return grown[0] == 0x5a && grown[sizeof grown - 1] == 0x5a; }
- (const char *)origin { return "library"; }
- (void)declared {}
@end

Protocol *protocol_in_library(void) { return @protocol(Shared); }
SEL selector_in_library(void) { return @selector(declared); }
