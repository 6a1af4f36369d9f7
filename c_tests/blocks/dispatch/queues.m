/* On Linux, libdispatch's headers make its objects plain pointers, which ARC does not count. */
#include <dispatch/dispatch.h>

#include "../probe.h"

@interface Person : NSObject
@property(nonatomic, copy) NSString *name;
@property(atomic, strong) NSString *atomicName;
@property(nonatomic) dispatch_queue_t queue;
@end
@implementation Person
@end

/* A worker releases a block and drains its pool after it has signalled. */
static bool probes_die_soon(void) {
    for (int i = 0; i < 3000 && live_probes != 0; i++) usleep(1000);
    return live_probes == 0;
}

static void run_concurrently(int count, dispatch_block_t work) {
    dispatch_queue_t queue = dispatch_queue_create("concurrent", DISPATCH_QUEUE_CONCURRENT);
    dispatch_group_t group = dispatch_group_create();
    for (int i = 0; i < count; i++) dispatch_group_async(group, queue, work);
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    dispatch_release(group);
    dispatch_release(queue);
}

static void autorelease_a_probe(void) {
    __autoreleasing __unused Probe *probe = [Probe new];
}

TEST(a_queued_block_owns_what_it_captures) {
    Person *person = [Person new];
    person.queue = dispatch_queue_create("serial", DISPATCH_QUEUE_SERIAL);
    __block int total = 0;
    for (int i = 1; i <= 100; i++) {
        Probe *probe = [Probe new];
        probe.value = i;
        dispatch_async(person.queue, ^{ total += probe.value; });
    }
    dispatch_sync(person.queue, ^{ CHECK_EQ(total, 5050); });
    dispatch_release(person.queue);
    CHECK(probes_die_soon());
}

/* Idle workers stay for five seconds, so thread exit cannot be what drains these. */
TEST(workers_drain_their_pools) {
    run_concurrently(200, ^{ autorelease_a_probe(); });
    CHECK(probes_die_soon());
}

TEST(a_queue_can_ask_for_a_pool_around_each_block) {
    dispatch_queue_t queue = dispatch_queue_create("pooled",
        dispatch_queue_attr_make_with_autorelease_frequency(DISPATCH_QUEUE_SERIAL, DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM));
    dispatch_suspend(queue);
    for (int i = 0; i < 10; i++) {
        dispatch_async(queue, ^{
            CHECK_EQ(live_probes, 0);
            autorelease_a_probe();
        });
    }
    dispatch_resume(queue);
    dispatch_sync(queue, ^{});
    dispatch_release(queue);
}

TEST(a_thousand_blocks_assign_one_property) {
    Person *person = [Person new];
    for (NSString *text in @[ @"abc", @"abcdefghijk" ]) {
        run_concurrently(1000, ^{ person.name = [NSString stringWithFormat:@"%@", text]; });
        run_concurrently(1000, ^{ person.atomicName = [NSString stringWithFormat:@"%@", text]; });
        CHECK([person.name isEqual:text] && [person.atomicName isEqual:text]);
        run_concurrently(1000, ^{
            @synchronized(person) {
                person.name = [NSString stringWithFormat:@"%@", person.name];
            }
        });
        CHECK([person.name isEqual:text]);
    }
}

TEST(blocks_that_libdispatch_makes_are_objects) {
    @autoreleasepool {
        Probe *probe = [Probe new];
        dispatch_block_t block = dispatch_block_create(0, ^{ probe.value = 5; });
        CHECK_STR(object_getClassName(block), "__NSMallocBlock__");
        dispatch_async(dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0), block);
        CHECK_EQ(dispatch_block_wait(block, DISPATCH_TIME_FOREVER), 0);
        CHECK_EQ(probe.value, 5);
    }
    CHECK(probes_die_soon());
}

TEST(once_apply_and_after_take_blocks) {
    static dispatch_once_t once;
    __block _Atomic int onces = 0, sum = 0;
    dispatch_queue_t queue = dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0);
    dispatch_apply(100, queue, ^(size_t i) {
        dispatch_once(&once, ^{ onces++; });
        sum += i;
    });
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    dispatch_after(dispatch_time(DISPATCH_TIME_NOW, NSEC_PER_MSEC), queue, ^{
        sum += onces;
        dispatch_semaphore_signal(done);
    });
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
    dispatch_release(done);
    CHECK_EQ(sum, 4951);
}
