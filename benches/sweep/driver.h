// Times the ROWs of a generated file whose numbers the command line gives after the size of the samples, each in a process of
// its own. Prints "NUMBER<tab>NANOSECONDS<tab>WHETHER THE RESULT WAS ZERO" for each, or "NUMBER<tab><tab>WHAT WENT WRONG".
// It makes and removes files in the current folder.
#pragma once

#import "classes.h"
#import "reflection.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "second_thread.h"

enum { MOST_CALLS = 8192, BATCH = 32, TRIES = 7, NANOSECONDS_WANTED = 5000000, SECONDS_ALLOWED = 5 };
_Static_assert(2 + TRIES * BATCH <= SPARES, "each call may use up a spare name");

static struct Call {
    id (*receiver)(void);
    void (*run)(id);
} calls[MOST_CALLS];
static uintptr_t last_result;

/// The statement sees as `self` what the receiver's expression gave, which is evaluated anew for every call.
#define ROW(number, receiver, ...) \
    static id receiver_##number(void) { return (id)(receiver); } \
    static void run_##number(id self) { __VA_ARGS__; } \
    __attribute__((constructor)) static void register_##number(void) { \
        calls[number] = (struct Call){receiver_##number, run_##number}; \
    }

#define USE(...) \
    __auto_type result = (__VA_ARGS__); \
    memcpy(&last_result, &result, MIN(sizeof result, sizeof last_result)); \
    __asm__ volatile("" : : "r"(&last_result) : "memory")

#define FREED(...) \
    USE(__VA_ARGS__); \
    free((void *)result)

#define CAUGHT(...) \
    @try { \
        __VA_ARGS__; \
        abort(); \
    } @catch (id) { \
    }

/// The statement sees as `list` the arguments of the format "%d %@".
#define WITH_LIST(...) \
    ^(int last, ...) { \
        va_list list; \
        va_start(list, last); \
        __VA_ARGS__; \
        va_end(list); \
    }(0, 1234, ascii)

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/// Processor time. Reading that clock takes a system call, so the wall's is closer for a batch that never waited.
static double time_batch(const struct Call *call, int count) {
    id receivers[BATCH];
    @autoreleasepool {
        for (int index = 0; index < count; index++) receivers[index] = call->receiver();
        double processor = now(CLOCK_THREAD_CPUTIME_ID), wall = now(CLOCK_MONOTONIC);
        @autoreleasepool {
            for (int index = 0; index < count; index++) call->run(receivers[index]);
        }
        wall = now(CLOCK_MONOTONIC) - wall;
        return fmin(wall, now(CLOCK_THREAD_CPUTIME_ID) - processor) / count;
    }
}

static double time_call(const struct Call *call) {
    time_batch(call, 1);
    double deadline = now(CLOCK_THREAD_CPUTIME_ID) + NANOSECONDS_WANTED, best = time_batch(call, 1);
    // A slow call needs no batch to outweigh the clock.
    int count = best < 10e3 ? BATCH : 1;
    for (int try = 0; try < TRIES && ((try == 0 && count > 1) || now(CLOCK_THREAD_CPUTIME_ID) < deadline); try++) {
        best = fmin(best, time_batch(call, count));
    }
    return best;
}

static void report_call(int number) {
    int report = dup(STDOUT_FILENO), nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    alarm(SECONDS_ALLOWED);
    start_idle_thread();
    @try {
        double time = time_call(&calls[number]);
        dprintf(report, "%d\t%f\t%d\n", number, time, last_result == 0);
    } @catch (NSException *raised) {
        const char *reason = raised.reason.UTF8String ?: "";
        dprintf(report, "%d\t\traises: %.*s\n", number, (int)MIN(strcspn(reason, "\t\n"), 100), reason);
    }
}

int main(int count, char **arguments) {
    if (count < 2) return 2;
    // Otherwise a figure depends on whether its blocks happen to lie at the top of the heap, where `free` gives the
    // pages back and the next batch faults them in again.
    mallopt(M_TRIM_THRESHOLD, 1 << 30);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    @autoreleasepool {
        make_samples(strtoul(arguments[1], NULL, 10));
        make_reflection();
        // Hundreds of children would each load ICU and its data.
        [new_DateFormatter() stringFromDate:date];
        [new_NumberFormatter() stringFromNumber:number];
        for (int index = 2; index < count; index++) {
            int number = atoi(arguments[index]), status;
            pid_t child = fork();
            if (child < 0) return 1;
            if (child == 0) {
                report_call(number);
                _exit(0);
            }
            waitpid(child, &status, 0);
            if (status != 0) dprintf(STDOUT_FILENO, "%d\t\t%s\n", number, WTERMSIG(status) == SIGALRM ? "hangs" : "crashes");
        }
    }
}
