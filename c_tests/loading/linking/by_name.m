/* Imports nothing, and nothing refers to it. */
__attribute__((objc_root_class))
@interface FoundByName
@end
@implementation FoundByName
@end
