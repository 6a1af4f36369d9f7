// Times each ROW of a generated file once, on samples of the size that the command line gives, and prints a
// "NAME<tab>NANOSECONDS" line for it. A call that raises, crashes or takes too long prints no figure.
#pragma once

#import "reflection.h"
#import "samples.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "second_thread.h"

enum { MOST_CALLS = 4096, BATCH = 32, TRIES = 7, SECONDS_ALLOWED = 5 };
_Static_assert(2 + TRIES * BATCH <= SPARES, "each call may use up a spare name");

static struct Call {
    const char *name;
    id (*receiver)(void);
    void (*run)(id);
} calls[MOST_CALLS];
static size_t call_count;

/// The statement sees as `self` what the receiver's expression gave, which is evaluated anew for every call.
#define ROW(number, name, receiver, ...) \
    static id receiver_##number(void) { return (id)(receiver); } \
    static void run_##number(id self) { __VA_ARGS__; } \
    __attribute__((constructor)) static void register_##number(void) { \
        calls[call_count++] = (struct Call){name, receiver_##number, run_##number}; \
    }

#define USE(...) \
    __auto_type result = (__VA_ARGS__); \
    __asm__ volatile("" : : "r"(&result) : "memory")

#define FREED(...) \
    USE(__VA_ARGS__); \
    free((void *)result)

#define CAUGHT(...) \
    @try { \
        __VA_ARGS__; \
        abort(); \
    } @catch (id) { \
    }

#define REPEAT(...) \
    for (NSUInteger step = 0; step < size; step++) __VA_ARGS__

/// The statement sees as `list` the arguments of the format "%d %@".
#define WITH_LIST(...) \
    ^(int last, ...) { \
        va_list list; \
        va_start(list, last); \
        __VA_ARGS__; \
        va_end(list); \
    }(0, 1234, ascii)

static double time_batch(const struct Call *call, int count) {
    struct timespec start, end;
    id receivers[BATCH];
    @autoreleasepool {
        for (int index = 0; index < count; index++) receivers[index] = call->receiver();
        clock_gettime(CLOCK_MONOTONIC, &start);
        @autoreleasepool {
            for (int index = 0; index < count; index++) call->run(receivers[index]);
        }
        clock_gettime(CLOCK_MONOTONIC, &end);
    }
    return ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / count;
}

static void time_call(const struct Call *call) {
    alarm(SECONDS_ALLOWED);
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
    start_idle_thread();
    time_batch(call, 1);
    double best = time_batch(call, 1);
    // A slow call needs no batch to outweigh the clock.
    int count = best < 20e3 ? BATCH : 1;
    for (int try = 0; try < TRIES; try++) best = fmin(best, time_batch(call, count));
    dprintf(STDOUT_FILENO, "%s\t%f\n", call->name, best);
}

int main(int count, char **arguments) {
    if (count != 3) return 2;
    // Otherwise a figure depends on whether its blocks happen to lie at the top of the heap, where `free` gives the
    // pages back and the next batch faults them in again.
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    @autoreleasepool {
        make_samples(strtoul(arguments[1], NULL, 10), arguments[2]);
        make_reflection();
        for (size_t index = 0; index < call_count; index++) {
            pid_t child = fork();
            if (child < 0) return 1;
            if (child == 0) {
                time_call(&calls[index]);
                _exit(0);
            }
            waitpid(child, NULL, 0);
        }
    }
}
