/* Without ARC, only properties say which variables own their values. */
#import <Foundation/Foundation.h>

@interface Owner : NSObject {
  @public
    id plain;
}
@property(retain) id owned;
@property(assign) id delegate;
@end
@implementation Owner
@end

int main(void) {
    Owner *a = [Owner new], *b = [Owner new], *c = [Owner new];
    a.owned = a;
    b.delegate = b;
    c->plain = [c retain];
}
