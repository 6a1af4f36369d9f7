/* Nothing refers to any symbol of this file. */
#import "shapes.h"

@implementation Shape (Naming)
+ (void)load { note("category"); }
+ (NSString *)label { return @"subclass"; }
@end
