/* The blocks ABI under manual counting, where each copy and release is visible.
 * Without PIC, the program holds its own copies of the block classes. */
// cflags: -fno-pic
// ldflags: -no-pie -Qunused-arguments
#include <objrt/config.h>
#include <Block.h>

#include "probe.h"

typedef int (^Getter)(void);

/* The stack block and its variable are gone once this returns. */
static __attribute__((noinline)) Getter make_counter(int start) {
    __block int next = start;
    return Block_copy(^{ return next++; });
}

TEST(each_place_has_its_class) {
    int captured = 1;
    Getter global = ^{ return 0; }, stack = ^{ return captured; }, heap = Block_copy(stack);
    CHECK_STR(object_getClassName(global), "__NSGlobalBlock__");
    CHECK_STR(object_getClassName(stack), "__NSStackBlock__");
    CHECK_STR(object_getClassName(heap), "__NSMallocBlock__");
    CHECK_EQ(object_getClass(heap), _NSConcreteMallocBlock);
    CHECK_STR(class_getName([heap superclass]), "NSBlock");
    CHECK([global isKindOfClass:objc_getClass("NSBlock")] && [stack isKindOfClass:[NSObject class]]);
    Block_release(heap);
}

TEST(only_a_stack_block_moves) {
    int captured = 7;
    Getter global = ^{ return 0; }, stack = ^{ return captured; }, heap = Block_copy(stack);
    CHECK_EQ(Block_copy(global), global);
    CHECK(heap != stack);
    CHECK_EQ(Block_copy(heap), heap);
    CHECK_EQ([heap retainCount], 2);
    CHECK_EQ([stack retain], stack);
    CHECK_EQ(_Block_copy(NULL), NULL);
    Block_release(NULL);
    Block_release(global);
    Block_release(stack);
    [stack release];
    [heap release];
    CHECK_EQ(heap() + stack() + global(), 14);
    Block_release(heap);
}

TEST(messages_and_functions_share_one_count) {
    Probe *probe = [Probe new];
    Getter stack = ^{ return probe.value; };
    Getter first = [stack copy], second = [(id)stack copyWithZone:NULL];
    CHECK(first != second);
    CHECK_EQ([probe retainCount], 3);
    [probe release];
    Block_release([first retain]);
    [Block_copy(first) release];
    Block_release(first);
    @autoreleasepool {
        [second autorelease];
        CHECK_EQ(live_probes, 1);
    }
    CHECK_EQ(live_probes, 0);
}

#define CHECK_CAPTURE_OF(size)                                            \
    do {                                                                  \
        struct { unsigned char bytes[size]; } data;                       \
        for (int i = 0; i < size; i++) data.bytes[i] = (i * 7 + 1) % 256; \
        int (^copy)(int) = Block_copy(^(int i) { return +data.bytes[i]; }); \
        for (int i = 0; i < size; i++) CHECK_EQ(copy(i), data.bytes[i]);  \
        CHECK_EQ(Block_size(copy), 32 + size);                            \
        Block_release(copy);                                              \
    } while (0)

TEST(captures_of_any_size_arrive_whole) {
    CHECK_CAPTURE_OF(1);
    CHECK_CAPTURE_OF(15);
    CHECK_CAPTURE_OF(16);
    CHECK_CAPTURE_OF(17);
    CHECK_CAPTURE_OF(32);
    CHECK_CAPTURE_OF(33);
    CHECK_CAPTURE_OF(64);
    CHECK_CAPTURE_OF(65);
    CHECK_CAPTURE_OF(480);
    CHECK_CAPTURE_OF(481);
    CHECK_CAPTURE_OF(70000);
}

TEST(captures_keep_their_alignment) {
    long double wide = 1.5;
    __block long double shared = 2.5;
    Getter copy = Block_copy(^int { return ((uintptr_t)&wide | (uintptr_t)&shared) % 16 + (wide + shared != 4); });
    CHECK_EQ(copy(), 0);
    Block_release(copy);
}

TEST(a_shared_variable_outlives_its_scope) {
    Getter low = make_counter(1), high = make_counter(100);
    CHECK_EQ(low(), 1);
    CHECK_EQ(high(), 100);
    CHECK_EQ(low(), 2);
    Block_release(low);
    Block_release(high);
}

TEST(a_shared_variable_moves_once_for_all_its_users) {
    __block int total = 1;
    int *on_stack = &total;
    void (^add)(void) = ^{ total += 10; };
    void (^first)(void) = Block_copy(add), (^second)(void) = Block_copy(^{ total *= 2; });
    CHECK(&total != on_stack);
    add();
    first();
    Block_release(first);
    second();
    Block_release(second);
    CHECK_EQ(total, 42);
}

TEST(a_shared_variable_does_not_retain_its_object) {
    __block Probe *probe = [Probe new];
    Getter copy = Block_copy(^{ return probe.value; });
    CHECK_EQ([probe retainCount], 1);
    Block_release(copy);
    CHECK_EQ([probe retainCount], 1);
    [probe release];
}

TEST(a_captured_block_is_copied_too) {
    Probe *probe = [Probe new];
    probe.value = 20;
    Getter inner = ^{ return probe.value; }, absent = nil;
    Getter outer = Block_copy(^{ return inner() + (absent ? 0 : 1); });
    [probe release];
    CHECK_EQ(outer(), 21);
    Block_release(outer);
    CHECK_EQ(live_probes, 0);
}

TEST(a_count_past_24_bits_stays_exact) {
#if defined(CHECK_EMULATED) || defined(OBJRT_TINY)
    const long copies = (1 << 17) + 1;
#else
    const long copies = (1 << 24) + 1;
#endif
    Probe *probe = [Probe new];
    Getter block = Block_copy(^{ return probe.value + 3; });
    [probe release];
    for (long i = 1; i < copies; i++) _Block_copy(block);
    CHECK_EQ([block retainCount], copies);
    for (long i = 1; i < copies; i++) Block_release(block);
    CHECK_EQ(block(), 3);
    CHECK_EQ(live_probes, 1);
    Block_release(block);
    CHECK_EQ(live_probes, 0);
}

TEST(a_block_tells_its_signature) {
    struct Large { long words[8]; };
    Probe *none = nil;
    id plain = ^(int number) { return number * 0.5; }, with_helpers = ^{ return (long)none; };
    CHECK(_Block_has_signature(plain));
    CHECK_STR(_Block_signature(plain), "d12@?0i8");
    CHECK_STR(_Block_signature(with_helpers), "q8@?0");
    CHECK(!_Block_use_stret(plain));
#ifdef __x86_64__
    CHECK(_Block_use_stret(^{ return (struct Large){{0}}; }));
#endif
}

TEST(a_block_answers_invoke) {
    __block int calls = 0;
    [^{ calls++; } performSelector:@selector(invoke)];
    CHECK_EQ(calls, 1);
}

TEST(a_block_cannot_be_allocated) {
    CHECK_RAISES(NSInvalidArgumentException, [objc_getClass("__NSMallocBlock__") alloc]);
}
