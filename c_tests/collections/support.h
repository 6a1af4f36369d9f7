/* What the Objective-C tests of collections share. */
#import <Foundation/Foundation.h>

#include "check.h"

#define CHECK_EQUAL(a, ...) CHECK([(a) isEqual:(__VA_ARGS__)])
#define SET(...) [NSSet setWithObjects:__VA_ARGS__, nil]

/* A nil that the compiler does not warn of. */
static inline id nothing(void) { return nil; }

static inline NSMutableArray *upTo(int limit) {
    NSMutableArray *numbers = [NSMutableArray array];
    for (int i = 0; i < limit; i++) [numbers addObject:@(i)];
    return numbers;
}

static inline NSArray *looped(id<NSFastEnumeration> collection) {
    NSMutableArray *seen = [NSMutableArray array];
    for (id item in collection) [seen addObject:item];
    return seen;
}
