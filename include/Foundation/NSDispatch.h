/* libdispatch where it is installed. Elsewhere just dispatch_once, which needs no queue. */
#pragma once

#if __has_include(<dispatch/dispatch.h>)
#include <dispatch/dispatch.h>
#else
#include <stdint.h>
#include <unistd.h>

typedef intptr_t dispatch_once_t;
typedef void (^dispatch_block_t)(void);

/** Runs `block` the first time; other callers wait until it has finished. */
static inline void dispatch_once(dispatch_once_t *predicate,
                                 __attribute__((noescape)) dispatch_block_t block) {
    const dispatch_once_t running = 1, done = -1;
    /* This acquire pairs with the release below, which publishes what the block wrote. */
    while (__builtin_expect(__atomic_load_n(predicate, __ATOMIC_ACQUIRE) != done, 0)) {
        if (__sync_bool_compare_and_swap(predicate, 0, running)) {
      block();
      __atomic_store_n(predicate, done, __ATOMIC_RELEASE);
        } else {
      usleep(50);
        }
    }
}
#endif
