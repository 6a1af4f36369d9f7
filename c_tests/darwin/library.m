/* What Darwin's C library has beyond glibc's. */
#import <Foundation/Foundation.h>
#include <libkern/OSAtomic.h>
#include <mach/mach_time.h>
#include <malloc/malloc.h>
#include <objc/runtime.h>
#include <os/lock.h>
#include <pthread/pthread.h>

#include "check.h"

static void *run_block(void *block) {
    ((__bridge void (^)(void))block)();
    return NULL;
}

static void on_threads(int count, void (^work)(void)) {
    pthread_t threads[count];
    for (int i = 0; i < count; i++) pthread_create(&threads[i], NULL, run_block, (__bridge void *)work);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

TEST(bounded_strings_are_cut_and_terminated) {
    char text[6];
    volatile size_t capacity = sizeof text;
    CHECK_EQ(strlcpy(text, "abcdefgh", capacity), 8);
    CHECK_STR(text, "abcde");
    CHECK_EQ(strlcpy(text, "xy", capacity - 6), 2);
    CHECK_STR(text, "abcde");
    strlcpy(text, "xy", capacity);
    CHECK_EQ(strlcat(text, "12345", capacity), 7);
    CHECK_STR(text, "xy123");
    CHECK_EQ(strlcat(text, "z", capacity - 4), 3);
    CHECK_STR(strnstr(text, "12", 4), "123");
    CHECK_STR(strnstr(text, "12", 3), NULL);
    CHECK(strstr(getprogname(), "library") && !strchr(getprogname(), '/'));
}

TEST(digits_are_recognized_among_all_ints) {
    for (int c = -300; c < 0x10100; c++) {
        bool is_hex = c > 0 && c < 128 && strchr("0123456789abcdefABCDEF", c);
        CHECK_EQ(isnumber(c), c >= '0' && c <= '9');
        CHECK_EQ(ishexnumber(c), is_hex);
        CHECK_EQ(digittoint(c), is_hex ? strtol((char[]){(char)c, 0}, NULL, 16) : 0);
    }
}

TEST(allocations_are_resized_and_measured) {
    char *block = reallocf(strdup("kept"), 1000);
    CHECK_STR(block, "kept");
    CHECK(malloc_size(block) >= 1000 && malloc_size(block) < 1100);
    CHECK((block = reallocf(block, 0)));
    CHECK_EQ(reallocf(block, SIZE_MAX / 2), NULL);

    CHECK_EQ(malloc_size(NULL) + malloc_size(&block) + malloc_size((__bridge void *)@"a literal string"), 0);
    CHECK_EQ(malloc_size((__bridge void *)@(getpid())), 0);
    for (size_t extra = 8; extra < 3000000; extra *= 7) {
        id object = class_createInstance(NSObject.class, extra);
        size_t size = malloc_size((__bridge void *)object);
        CHECK(size >= extra + 8 && size <= 2 * extra + 64);
    }
    CHECK_EQ(malloc_good_size(17), 32);
}

TEST(blocks_sort_and_search) {
    int (^by_tens)(const void *, const void *) = ^(const void *a, const void *b) {
        return *(const short *)a / 10 - *(const short *)b / 10;
    };
    short numbers[] = {52, 31, 10, 50, 33, 51, 30}, stable[] = {10, 31, 33, 30, 52, 50, 51};
    CHECK_EQ(mergesort_b(numbers, 7, sizeof(short), by_tens), 0);
    CHECK_EQ(memcmp(numbers, stable, sizeof stable), 0);
    CHECK(heapsort_b(numbers, 7, 0, by_tens) == -1 && errno == EINVAL);

    short tens[] = {40, 10, 70, 20};
    qsort_b(tens, 4, sizeof(short), by_tens);
    for (int i = 0; i < 4; i++) CHECK_EQ(bsearch_b(&tens[i], tens, 4, sizeof(short), by_tens), &tens[i]);
    CHECK(tens[0] == 10 && tens[3] == 70);
    CHECK_EQ(bsearch_b(&(short){30}, tens, 4, sizeof(short), by_tens), NULL);
}

static void say_at_exit(NSString *text) {
    atexit_b(^{ fputs(text.UTF8String, stderr); });
}

TEST(blocks_run_at_exit_in_reverse) {
    CHECK_FATAL("second first", atexit(abort); say_at_exit(@"first"); say_at_exit(@"second "); exit(0));
}

/* glibc's own would hide ours. */
uint32_t objrt_arc4random_uniform(uint32_t bound);

TEST(random_numbers_cover_their_range) {
    unsigned seen = 0;
    for (int i = 0; i < 1000; i++) seen |= 1u << objrt_arc4random_uniform(5);
    CHECK_EQ(seen, 31);
    CHECK_EQ(objrt_arc4random_uniform(0) + arc4random_uniform(1), 0);
}

TEST(threads_know_who_they_are) {
    uint64_t first = 0;
    CHECK(pthread_main_np());
    CHECK_EQ(pthread_threadid_np(NULL, &first), 0);
    CHECK_EQ(first, getpid());
    pthread_t first_thread = pthread_self();
    on_threads(1, ^{
        uint64_t own, other;
        char name[16];
        CHECK(!pthread_main_np());
        CHECK(pthread_threadid_np(NULL, &own) == 0 && own == (uint64_t)gettid());
        CHECK(pthread_threadid_np(first_thread, &other) == 0 && other == first);
        CHECK_EQ(pthread_setname_np("com.example.a-long-name"), 0);
        pthread_getname_np(pthread_self(), name, sizeof name);
        CHECK_STR(name, "com.example.a-l");
        CHECK_EQ(pthread_setname_np(pthread_self(), "glibc's way"), 0);
    });
    pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER;
    CHECK_EQ(pthread_mutex_trylock(&recursive) + pthread_mutex_trylock(&recursive), 0);
}

static bool is_on_stack_of(pthread_t thread, const void *address) {
    uintptr_t top = (uintptr_t)pthread_get_stackaddr_np(thread);
    return top - (uintptr_t)address < pthread_get_stacksize_np(thread);
}

TEST(threads_know_their_stacks) {
    void *first = __builtin_frame_address(0);
    CHECK(is_on_stack_of(pthread_self(), first));
    on_threads(1, ^{
        void *second = __builtin_frame_address(0);
        pthread_t second_thread = pthread_self();
        CHECK(is_on_stack_of(second_thread, second) && !is_on_stack_of(second_thread, first));
        on_threads(1, ^{ CHECK(is_on_stack_of(second_thread, second) && !is_on_stack_of(pthread_self(), second)); });
    });
}

TEST(misusing_an_unfair_lock_is_fatal) {
    os_unfair_lock lock = OS_UNFAIR_LOCK_INIT;
    CHECK_FATAL("does not hold", os_unfair_lock_unlock(&lock));
    CHECK(os_unfair_lock_trylock(&lock) && !os_unfair_lock_trylock(&lock));
    CHECK_FATAL("already holds", os_unfair_lock_lock(&lock));
}

TEST(locks_and_atomics_lose_no_update) {
    static os_unfair_lock unfair = OS_UNFAIR_LOCK_INIT;
    static OSSpinLock spin = OS_SPINLOCK_INIT;
    static int64_t totals[3];
    on_threads(3, ^{
        for (int i = 0; i < 5000; i++) {
            os_unfair_lock_lock(&unfair);
            totals[0]++;
            os_unfair_lock_unlock(&unfair);
            OSSpinLockLock(&spin);
            totals[1]++;
            OSSpinLockUnlock(&spin);
            OSAtomicIncrement64(&totals[2]);
        }
    });
    for (int i = 0; i < 3; i++) CHECK_EQ(totals[i], 15000);
}

TEST(atomics_give_the_documented_value) {
    int32_t number = 5;
    CHECK_EQ(OSAtomicAdd32Barrier(2, &number), 7);
    CHECK_EQ(OSAtomicDecrement32(&number), 6);
    CHECK(!OSAtomicCompareAndSwap32Barrier(5, 9, &number) && OSAtomicCompareAndSwap32(6, 9, &number));
    uint32_t bits = 1;
    CHECK_EQ(OSAtomicOr32Orig(6, &bits), 1);
    CHECK_EQ(OSAtomicXor32Barrier(2, &bits), 5);
    uint8_t bytes[2] = {0};
    CHECK(!OSAtomicTestAndSet(9, bytes) && bytes[1] == 0x40);
    CHECK(OSAtomicTestAndClear(9, bytes) && bytes[1] == 0);
}

TEST(bytes_are_swapped) {
    _Static_assert(OSSwapHostToBigConstInt32(0x01020304) == 0x04030201, "");
    uint8_t bytes[9] = {0};
    OSWriteBigInt32(bytes, 1, 0x01020304);
    CHECK_EQ(bytes[1], ntohs(0x100));
    CHECK_EQ(OSReadLittleInt16(bytes, 1), 0x0201);
    CHECK_EQ(OSReadBigInt64(bytes, 1), 0x0102030400000000);
}

TEST(machs_clock_counts_nanoseconds) {
    mach_timebase_info_data_t unit;
    CHECK_EQ(mach_timebase_info(&unit), KERN_SUCCESS);
    uint64_t start = mach_absolute_time();
    usleep(2000);
    CHECK((mach_absolute_time() - start) * unit.numer / unit.denom >= 2000000);
    CHECK(mach_continuous_time() > start);
}

TEST(objects_compare_as_on_a_mac) {
    CHECK([@"a" isEqualTo:@"a".mutableCopy] && ![@"a" isEqualTo:nil] && [@"a" isNotEqualTo:@1]);
    CHECK([@1 isLessThan:@2] && ![@2 isLessThan:@2] && [@2 isLessThanOrEqualTo:@2] && ![@3 isLessThanOrEqualTo:@2]);
    CHECK([@3 isGreaterThan:@2] && ![@2 isGreaterThan:@2] && [@2 isGreaterThanOrEqualTo:@2]);
}

#define CHECK_RECT(rect, text) CHECK_STR(NSStringFromRect(rect).UTF8String, text)

TEST(rectangles_follow_core_graphics) {
    CGRect a = CGRectMake(4, 4, -4, -4), b = CGRectMake(2, 1, 6, 2), slice, rest;
    CHECK(CGRectEqualToRect(a, CGRectMake(0, 0, 4, 4)) && CGRectGetMaxX(a) == 4 && CGRectGetMidY(a) == 2);
    CHECK_RECT(CGRectUnion(a, b), "{{0, 0}, {8, 4}}");
    CHECK_RECT(CGRectUnion(CGRectNull, b), "{{2, 1}, {6, 2}}");
    CHECK_RECT(CGRectIntersection(a, b), "{{2, 1}, {2, 2}}");
    CHECK_RECT(CGRectIntegral(CGRectMake(0.5, -0.5, 1, 1)), "{{0, -1}, {2, 2}}");
    CHECK_RECT(CGRectInset(a, 1, -1), "{{1, -1}, {2, 6}}");
    CHECK(CGRectIsNull(CGRectInset(a, 3, 0)) && CGRectIsNull(CGRectIntersection(a, CGRectOffset(a, 5, 0))));
    CHECK(CGRectIntersectsRect(a, b) && !CGRectIntersectsRect(a, CGRectOffset(a, 4, 0)));
    CHECK(CGRectContainsPoint(a, CGPointZero) && !CGRectContainsPoint(a, CGPointMake(4, 0)));
    CHECK(CGRectContainsRect(CGRectInfinite, a) && !CGRectContainsRect(a, b) && CGRectIsEmpty(CGRectNull));
    CGRectDivide(b, &slice, &rest, 1, CGRectMaxXEdge);
    CHECK_RECT(slice, "{{7, 1}, {1, 2}}");
    CHECK_RECT(rest, "{{2, 1}, {5, 2}}");
}

TEST(transforms_compose_and_invert) {
    CGAffineTransform t = CGAffineTransformTranslate(CGAffineTransformMakeScale(2, -4), 1, 2);
    CHECK(CGAffineTransformEqualToTransform(t, CGAffineTransformMake(2, 0, 0, -4, 2, -8)));
    CHECK(CGPointEqualToPoint(CGPointApplyAffineTransform(CGPointMake(1, 1), t), CGPointMake(4, -12)));
    CHECK_RECT(CGRectApplyAffineTransform(CGRectMake(0, 0, 1, 1), t), "{{2, -12}, {2, 4}}");
    CHECK(CGRectIsNull(CGRectApplyAffineTransform(CGRectNull, t)));

    CGAffineTransform sheared = CGAffineTransformMake(1, 2, 3, 4, 5, 6), flat = CGAffineTransformScale(t, 0, 1);
    CHECK(CGAffineTransformIsIdentity(CGAffineTransformConcat(sheared, CGAffineTransformInvert(sheared))));
    CHECK(CGAffineTransformEqualToTransform(CGAffineTransformInvert(flat), flat));

    CGSize turned = CGSizeApplyAffineTransform(CGSizeMake(1, 0), CGAffineTransformRotate(t, M_PI / 2));
    CHECK(fabs(turned.width) < 1e-9 && fabs(turned.height + 4) < 1e-9);
    CHECK_STR(@encode(CGAffineTransform), "{CGAffineTransform=dddddd}");
}
