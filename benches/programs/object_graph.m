// Builds, edits and drops view trees whose nodes point back weakly at their parents and delegates.
// Prints: offsets 98060314, named 17103, changes 183594, survivors 0
#import "foundation.h"

#include <stdio.h>

#include "random.h"

@class View;

@interface Controller : NSObject
@property(nonatomic, strong) View *root;
@property(nonatomic) NSInteger changes;
@end

@interface View : NSObject
@property(nonatomic, copy) NSString *name;
@property(nonatomic, weak) View *parent;
@property(nonatomic, weak) Controller *delegate;
@property(nonatomic, readonly) NSMutableArray *children;
@property(nonatomic) NSInteger offset;
@end

@implementation Controller
@end

@implementation View
- (instancetype)initWithName:(NSString *)name {
    if ((self = [super init])) {
        _name = [name copy];
        _children = [NSMutableArray array];
        _offset = random_below(100);
    }
    return self;
}

- (void)addChild:(View *)child {
    [self.children addObject:child];
    child.parent = self;
    child.delegate = self.delegate;
    self.delegate.changes++;
}

- (void)removeFromParent {
    [self.parent.children removeObjectIdenticalTo:self];
    self.parent = nil;
    self.delegate.changes++;
}

- (NSInteger)absoluteOffset {
    NSInteger offset = 0;
    for (View *view = self; view; view = view.parent) offset += view.offset;
    return offset;
}

- (void)visit:(void (^)(View *))visitor {
    visitor(self);
    for (View *child in self.children) [child visit:visitor];
}
@end

static Controller *build(int count) {
    Controller *controller = [[Controller alloc] init];
    controller.root = [[View alloc] initWithName:@"root"];
    controller.root.delegate = controller;
    NSMutableArray *views = [NSMutableArray arrayWithObject:controller.root];
    for (int number = 1; number < count; number++) {
        View *view = [[View alloc] initWithName:[NSString stringWithFormat:@"view-%d", number]];
        [views[random_below(number)] addChild:view];
        [views addObject:view];
    }
    for (int edits = 0; edits < count / 50; edits++) [views[count / 10 + random_below(count * 9 / 10)] removeFromParent];
    return controller;
}

int main(void) {
    __block long offsets = 0, named = 0;
    long changes = 0, survivors = 0;
    for (int round = 0; round < 6; round++) {
        __weak View *root;
        @autoreleasepool {
            Controller *controller = build(30000);
            root = controller.root;
            [controller.root visit:^(View *view) {
                offsets += [view absoluteOffset];
                named += [view.name hasSuffix:@"7"];
            }];
            changes += controller.changes;
        }
        survivors += root != nil;
    }
    printf("offsets %ld, named %ld, changes %ld, survivors %ld\n", offsets, named, changes, survivors);
}
