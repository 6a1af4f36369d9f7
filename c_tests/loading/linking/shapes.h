#import <Foundation/Foundation.h>

@protocol Drawable
@end

@interface Shape : NSObject <Drawable>
@end

@interface Shape (Naming)
+ (NSString *)label;
@end

void note(const char *event);
