// Rows of timed operations, for C, C++ and Objective-C.
//
//     ROW("name") {
//         set-up;
//         REPEAT(operations in one round) { the timed work; }
//         EXPECT(the result is right);
//     }
//
// A process runs one row: `program NAME alone|threaded|busy`. It prints one "UNIT VALUE" line a figure.
// `threaded` first starts an idle thread, and `busy` runs the row on two threads at once.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Elements in the collections of a row.
enum { ELEMENTS = 1000, MILLION = 1000000 };

void bench_register(const char *name, void (*row)(void));
void bench_start(size_t operations_per_round);
void bench_stop(void);
__attribute__((noreturn)) void bench_wrong(const char *expectation);

/// How often REPEAT runs its body.
size_t bench_rounds(void);
/// 0, or 1 on the second thread of a `busy` run.
int bench_thread(void);
/// Waits for the other thread of a `busy` run.
void bench_meet(void);

/// The memory that is now resident, in bytes.
size_t bench_resident(void);
/// Reports the bytes that each of `count` objects took since `bench_resident` gave `before`. Only the first
/// call counts, since later rounds reuse the memory.
void bench_report_growth(size_t before, size_t count);
/// Also reports the peak resident memory of the process.
void bench_report_peak(void);

#ifdef __cplusplus
}
#endif

#define BENCH_PASTE(a, b) a##b
#define BENCH_NAME(prefix, number) BENCH_PASTE(prefix, number)

#ifndef BENCH_SCOPE
#define BENCH_SCOPE
#endif

#define ROW(name) BENCH_ROW(name, __COUNTER__)
#define BENCH_ROW(name, number) \
    static void BENCH_NAME(body_, number)(void); \
    static void BENCH_NAME(row_, number)(void) { BENCH_SCOPE { BENCH_NAME(body_, number)(); } } \
    __attribute__((constructor)) static void BENCH_NAME(register_, number)(void) { \
        bench_register(name, BENCH_NAME(row_, number)); \
    } \
    static void BENCH_NAME(body_, number)(void)

/// The body sees its round's number as `turn`.
#define REPEAT(operations) \
    for (size_t turns = bench_rounds(), turn = (bench_start(operations), 0); \
         turn < turns || (bench_stop(), false); turn++)

#define EACH(index, count) for (size_t index = 0; index < (size_t)(count); index++)

#define EXPECT(condition) ((condition) ? (void)0 : bench_wrong(#condition))

/// Makes the compiler compute `value`, and assume that any memory is then read and written.
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")
/// Makes the compiler forget what it knows of a variable.
#define HIDE(variable) __asm__ volatile("" : "+r"(variable))

// The data of the rows, the same in every language.
#define TEXT_3 "abc"
#define TEXT_9 "Hello, 42"
#define TEXT_11 "hello world"
#define TEXT_32 "The quick brown fox jumps over i"
#define KEY_FORMAT "property.name.%zu"
static inline int key_number(size_t index) { return 1000 + 7 * (int)index; }
