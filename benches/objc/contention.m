// Two threads at work on the same objects.
#import "rows.h"

#include <sched.h>

static Item *shared_item(void) {
    static Item *item;
    if (bench_thread() == 0 && !item) {
        item = new_item();
        item.value = some_item();
    }
    bench_meet();
    return item;
}

ROW("one object: retain + release") {
    Item *item = shared_item();
    REPEAT(1) release(retain(item));
    EXPECT([item retainCount] == 1);
}

// Counting may be cheaper until a second thread has touched an object. This is the cost afterwards.
ROW("retain + release after another thread's use") {
    Item *item = shared_item();
    release(retain(item));
    bool working = bench_thread() == 0;
    REPEAT(1) if (working) release(retain(item));
    EXPECT([item retainCount] == 1);
}

ROW("one object: atomic property get") {
    Item *item = shared_item(), *value = item.value;
    REPEAT(100) @autoreleasepool {
        EACH(index, 100) EXPECT(item.value == value);
    }
}

ROW("one object: @synchronized") {
    static size_t entered;
    if (bench_thread() == 0) entered = 0;
    Item *item = shared_item();
    REPEAT(1) @synchronized(item) {
        entered++;
    }
    EXPECT(entered == 2 * bench_rounds());
}

#ifndef BENCH_GCC_RUNTIME
ROW("one object: weak load + release") { time_weak_loads(shared_item()); }
#endif

enum { BATCHES = 16, BATCH = 256 };

/// A queue from thread 0 to thread 1. `full` passes a batch back and forth, with release and acquire.
static struct Batch {
    _Alignas(128) bool full;
    Item *items[BATCH];
} queue[BATCHES];

static void pass_batch(struct Batch *batch, bool consuming) {
    while (__atomic_load_n(&batch->full, __ATOMIC_ACQUIRE) != consuming) sched_yield();
    if (consuming) {
        EXPECT([batch->items[0] retainCount] == 1);
        EACH(index, BATCH) release(batch->items[index]);
    } else {
        EACH(index, BATCH) batch->items[index] = new_item();
    }
    __atomic_store_n(&batch->full, !consuming, __ATOMIC_RELEASE);
}

ROW("made on one thread, released on the other") {
    bool consuming = bench_thread() == 1;
    if (consuming) bench_report_peak();
    REPEAT(MILLION / BATCH * BATCH) EACH(index, MILLION / BATCH) pass_batch(&queue[index % BATCHES], consuming);
}
