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

@interface Base (Plugin) <NSCopying>
@end
#pragma clang diagnostic ignored "-Wobjc-protocol-method-implementation"
@implementation Base (Plugin)
- (id)copyWithZone:(NSZone *)zone { return self; }
- (const char *)origin { return "plugin"; }
@end
