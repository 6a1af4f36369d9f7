/* NSAutoreleasePool. */
#include "trace.h"

TEST(drain_and_release_both_end_a_pool) {
    NSAutoreleasePool *outer = [[NSAutoreleasePool alloc] init];
    [[Fault new] autorelease];
    NSAutoreleasePool *inner = [NSAutoreleasePool new];
    [NSAutoreleasePool addObject:[Fault new]];
    [inner addObject:[Fault new]];
    CHECK_EQ(live_faults, 3);
    [inner drain];
    CHECK_EQ(live_faults, 1);
    [outer release];
    CHECK_EQ(live_faults, 0);
}

static void watch(NSAutoreleasePool *pool) {
    static char key;
    objc_setAssociatedObject(pool, &key, [[Fault new] autorelease], OBJC_ASSOCIATION_RETAIN);
}

TEST(a_pool_that_an_exception_skips_ends_with_the_one_around_it) {
    @autoreleasepool {
        @try {
            NSAutoreleasePool *skipped = [NSAutoreleasePool new];
            watch(skipped);
            throw_object([[Fault new] autorelease]);
            [skipped drain];
        } @catch (Fault *fault) {
            CHECK_EQ(live_faults, 2);
        }
    }
    CHECK_EQ(live_faults, 0);
}

TEST(the_pool_object_dies_with_its_pool) {
    NSAutoreleasePool *outer = [NSAutoreleasePool new];
    watch(outer);
    watch([NSAutoreleasePool new]);
    [outer drain];
    CHECK_EQ(live_faults, 0);

    NSAutoreleasePool *never_started = [NSAutoreleasePool alloc];
    @autoreleasepool {
        watch(never_started);
    }
    [never_started release];
    CHECK_EQ(live_faults, 0);
}

TEST(a_pool_cannot_be_kept) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    CHECK_RAISES(NSInvalidArgumentException, [pool retain]);
    CHECK_RAISES(NSInvalidArgumentException, [pool autorelease]);
    [pool drain];
}
