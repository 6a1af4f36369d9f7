#import "shapes.h"

@implementation Shape
+ (void)load { note("class"); }
@end
