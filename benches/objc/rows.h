// What the Objective-C rows share. They count references by hand, so that each does exactly the work that it names.
#pragma once

#import "foundation.h"

#include <stdio.h>
#include <string.h>

#define BENCH_SCOPE @autoreleasepool
#include "harness.h"

// The entry points that ARC calls, bound by symbol because each runtime declares them in another header.
#ifdef BENCH_GCC_RUNTIME
static inline id retain(id object) { return [object retain]; }
static inline void release(id object) { [object release]; }
static inline id autorelease(id object) { return [object autorelease]; }
#else
id retain(id) __asm__("objc_retain");
void release(id) __asm__("objc_release");
id autorelease(id) __asm__("objc_autorelease");
id init_weak(id *, id) __asm__("objc_initWeak");
id load_weak_retained(id *) __asm__("objc_loadWeakRetained");
void destroy_weak(id *) __asm__("objc_destroyWeak");
#endif

/// An object with 16 bytes of fields.
@interface Item : NSObject {
    id _value;
    long _number;
}
@property(atomic, retain) id value;
- (id)itself;
@end

@implementation Item
@synthesize value = _value;
- (id)itself {
    return self;
}
@end

#if !__has_feature(objc_arc)
static inline Item *new_item(void) { return [[Item alloc] init]; }
/// An item that lasts until the row ends.
static inline Item *some_item(void) { return autorelease(new_item()); }
#endif

#if !__has_feature(objc_arc) && !defined(BENCH_GCC_RUNTIME)
static inline void time_weak_loads(Item *item) {
    id weak;
    init_weak(&weak, item);
    REPEAT(1) {
        id loaded = load_weak_retained(&weak);
        EXPECT(loaded == item);
        release(loaded);
    }
    destroy_weak(&weak);
}
#endif
