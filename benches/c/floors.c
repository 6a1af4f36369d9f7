// What the machine itself charges. No runtime can go below these.
#include <stdatomic.h>
#include <stdlib.h>

#include "harness.h"

long call_labs(long) __asm__("labs");

ROW("call into a shared library") {
    long (*call)(long) = call_labs;
    HIDE(call);
    REPEAT(1) EXPECT(call(-1) == 1);
}

ROW("atomic add + subtract") {
    static atomic_long count;
    REPEAT(1) {
        atomic_fetch_add(&count, 1);
        EXPECT(atomic_fetch_sub(&count, 1) == 1);
    }
}

ROW("plain add + subtract") {
    static volatile long count;
    REPEAT(1) {
        count++;
        count--;
    }
    EXPECT(count == 0);
}

ROW("malloc + free") {
    REPEAT(1) {
        void *memory = malloc(24);
        KEEP(memory);
        EXPECT(memory);
        free(memory);
    }
}
