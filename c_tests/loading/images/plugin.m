#import "base.h"

@interface Plugin : Base <Shared>
@end
@implementation Plugin
+ (void)load { strcat(loads, "plugin "); }
@end

@interface NSString (Plugin)
- (NSUInteger)doubleLength;
@end
@implementation NSString (Plugin)
- (NSUInteger)doubleLength { return self.length * 2; }
@end

#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Base (Plugin)
- (const char *)origin { return "plugin"; }
@end
