/* Arguments and results survive a send, whether it hits the cache or runs arbitrary code first. */
#import <Foundation/NSObject.h>
#import <objc/message.h>

#include "check.h"

typedef struct { long words[5]; } Large;
typedef struct { double x, y; } Point;
typedef struct { long first, second; } Pair;
typedef float Vector __attribute__((vector_size(16)));

/* Ruins every register that a call may change. */
static void ruin_registers(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        __asm__ volatile(".irp r, 0, 1, 2, 3, 4, 5, 6, 7\n vcmptrueps %ymm0, %ymm0, %ymm\\r\n .endr");
    __asm__ volatile(".irp r, ax, cx, dx, si, di, 8, 9, 10, 11\n mov $-1, %%r\\r\n .endr\n"
                     ".irp r, 0, 1, 2, 3, 4, 5, 6, 7\n pcmpeqd %%xmm\\r, %%xmm\\r\n .endr"
                     : : : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11",
                           "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
#else
    __asm__ volatile(".irp r, 0, 1, 2, 3, 4, 5, 6, 7, 8\n mov x\\r, #-1\n movi v\\r\\().16b, #255\n .endr"
                     : : : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8",
                           "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8");
#endif
}

#define EIGHT(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7)
#define MIXED(n) :(long)i##n :(double)d##n
#define PASS_MIXED(n) :n + 1 :n + 0.5
#define VECTOR(n) :(Vector)v##n
#define PASS_VECTOR(n) :(Vector){n, n + 10, n + 20, n + 30}

static int initialisations;

@interface Target : NSObject
@end
@implementation Target
+ (void)initialize {
    initialisations++;
    ruin_registers();
}
- (Large)large EIGHT(MIXED) :(double)spilled :(Large)copied {
    CHECK([self isKindOfClass:[Target class]]);
#define CHECK_MIXED(n) CHECK(i##n == n + 1 && d##n == n + 0.5);
    EIGHT(CHECK_MIXED)
    CHECK(spilled == 99);
    copied.words[0]++;
    return copied;
}
- (Point)point EIGHT(MIXED) {
    EIGHT(CHECK_MIXED)
    return (Point){d0, d7};
}
- (Vector)vectors EIGHT(VECTOR) {
#define CHECK_VECTOR(n) CHECK(v##n[0] == n && v##n[3] == n + 30);
    EIGHT(CHECK_VECTOR)
    return v7;
}
- (double)sum:(int)count, ... {
    va_list arguments;
    va_start(arguments, count);
    double sum = 0;
    while (count--) sum += va_arg(arguments, int) * va_arg(arguments, double);
    va_end(arguments);
    return sum;
}
- (long double)twice:(long double)value { return value * 2; }
- (_Complex long double)complex:(long double)value { return __builtin_complex(value, -value); }
- (float)single { return 1; }
- (Pair)pair { return (Pair){1, 2}; }
@end

/* Reaches Target's methods through super. */
@interface Heir : Target
@end
@implementation Heir
#define FORWARD_MIXED(n) :i##n :d##n
- (Large)large EIGHT(MIXED) :(double)spilled :(Large)copied {
    return [super large EIGHT(FORWARD_MIXED) :spilled :copied];
}
- (Point)point EIGHT(MIXED) { return [super point EIGHT(FORWARD_MIXED)]; }
@end

/* Reaches them by forwarding. */
@interface Relay : NSObject
@end
@implementation Relay
- (id)forwardingTargetForSelector:(SEL)selector {
    static Target *target;
    if (!target && selector) target = [Target new];
    ruin_registers();
    return target;
}
@end

/* Gains them by resolution. */
@interface Resolver : NSObject
@end
@implementation Resolver
+ (BOOL)resolveInstanceMethod:(SEL)selector {
    Method method = class_getInstanceMethod([Target class], selector);
    class_addMethod(self, selector, method_getImplementation(method), method_getTypeEncoding(method));
    ruin_registers();
    return YES;
}
- (BOOL)isKindOfClass:(Class)other { return other == [Target class]; }
@end

/* An instance of a class that has never had a message. */
static id cold(Class superclass) {
    static int serial;
    char name[16];
    snprintf(name, sizeof name, "Cold%d", serial++);
    Class cls = objc_allocateClassPair(superclass, name, 0);
    objc_registerClassPair(cls);
    return class_createInstance(cls, 0);
}

/* Runs the sends cold and warm, by each route to the method. */
static void on_every_route(void (^sends)(Target *)) {
    Class routes[] = {[Target class], [Heir class], [Relay class], [Resolver class]};
    for (int i = 0; i < 4; i++) {
        Target *target = cold(routes[i]);
        sends(target);
        sends(target);
    }
}

TEST(the_first_send_really_runs_initialize) {
    Target *target = cold([Target class]);
    int before = initialisations;
    CHECK([target single] == 1);
    CHECK_EQ(initialisations, before + 1);
}

TEST(all_registers_the_stack_and_a_large_result) {
    on_every_route(^(Target *target) {
        Large result = [target large EIGHT(PASS_MIXED) :99 :(Large){{1, 2, 3, 4, 5}}];
        CHECK(result.words[0] == 2 && result.words[4] == 5);
    });
}

TEST(all_registers_and_a_result_in_registers) {
    on_every_route(^(Target *target) {
        Point result = [target point EIGHT(PASS_MIXED)];
        CHECK(result.x == 0.5 && result.y == 7.5);
    });
}

TEST(vectors) {
    on_every_route(^(Target *target) { CHECK([target vectors EIGHT(PASS_VECTOR)][2] == 27); });
}

TEST(variadic_arguments) {
    on_every_route(^(Target *target) {
        CHECK([target sum:9, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 1, .5, 4, .25] == 5);
    });
}

TEST(long_doubles) {
    on_every_route(^(Target *target) {
        CHECK([target twice:1.25L] == 2.5L);
        CHECK(__imag__[target complex:3] == -3);
    });
}

#ifdef __x86_64__
/* These are in assembly since clang passes wide vectors in memory unless the whole file is built for AVX. */
typedef struct { unsigned char bytes[8][64]; } Registers;

/* A sender that loads eight vectors from its fourth argument, and a method that stores eight in its third. */
#define EACH_VECTOR(line) ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n" line "\n.endr\n"
#define VECTOR_PAIR(name, loaded, stored)                                                                          \
    __attribute__((naked)) static void send_##name(void) {                                                         \
        __asm__("vzeroupper\n" EACH_VECTOR("vmovups 64 * \\n(%rcx), %" #loaded "\\n") "jmp *objc_msgSend@GOTPCREL(%rip)"); \
    }                                                                                                              \
    __attribute__((naked)) static void take_##name(void) {                                                         \
        __asm__(EACH_VECTOR("vmovups %" #stored "\\n, 64 * \\n(%rdx)") "vzeroupper\n ret");                        \
    }
VECTOR_PAIR(half_empty, xmm, ymm)
VECTOR_PAIR(avx, ymm, ymm)
VECTOR_PAIR(avx512, zmm, zmm)

/* The method must find the first `width` bytes of each vector, and zeros above them. */
static void check_vectors(IMP send, IMP take, SEL selector, int width) {
    CHECK(class_addMethod([Target class], selector, take, "v@:^v^v"));
    if (!(width == 64 ? __builtin_cpu_supports("avx512f") : __builtin_cpu_supports("avx"))) return;
    on_every_route(^(Target *target) {
        Registers sent = {0}, found = {0};
        for (int index = 0; index < 8; index++) memset(sent.bytes[index], index + 1, width);
        ((void (*)(id, SEL, Registers *, const Registers *))send)(target, selector, &found, &sent);
        CHECK(memcmp(&found, &sent, sizeof sent) == 0);
    });
}

TEST(wide_vectors) {
    check_vectors(send_half_empty, take_half_empty, @selector(halfEmpty), 16);
    check_vectors(send_avx, take_avx, @selector(avx), 32);
    check_vectors(send_avx512, take_avx512, @selector(avx512), 64);
}
#endif

TEST(nil_returns_zero_of_every_kind) {
    Target *volatile nobody = nil;
    for (int i = 0; i < 20; i++) { /* More rounds than the x87 stack has room for. */
        CHECK([nobody single] == 0 && [nobody twice:1] == 0 && [nobody complex:1] == 0);
        CHECK([nobody pair].first == 0 && [nobody pair].second == 0);
        Point point = [nobody point EIGHT(PASS_MIXED)];
        CHECK(point.x == 0 && point.y == 0);
        CHECK([nobody vectors EIGHT(PASS_VECTOR)][3] == 0);
        CHECK([nobody large EIGHT(PASS_MIXED) :99 :(Large){{1, 2, 3, 4, 5}}].words[4] == 0);
    }
}

static Large spread(__unused id self, SEL selector, long value) {
    return (Large){{value, (long)sel_getName(selector), 0, 0, value}};
}

#ifndef __x86_64__
#define method_invoke_stret method_invoke
#define objc_msgSendSuper_stret objc_msgSendSuper
#endif

TEST(the_c_messengers_return_large_results) {
    SEL selector = @selector(spread:);
    class_addMethod([Target class], selector, (IMP)spread, "{Large=[5q]}@:q");
    Target *target = [Heir new];
    Method method = class_getInstanceMethod([Target class], selector);
    Large result = ((Large (*)(id, Method, long))method_invoke_stret)(target, method, 7);
    CHECK_EQ(result.words[4], 7);
    CHECK_STR((const char *)result.words[1], "spread:");
    struct objc_super super = {target, [Target class]};
    result = ((Large (*)(struct objc_super *, SEL, long))objc_msgSendSuper_stret)(&super, selector, 8);
    CHECK_EQ(result.words[4], 8);
}

TEST(the_forwarding_implementation_can_be_called) {
    id relay = [Relay new];
    float (*single)(id, SEL) = (float (*)(id, SEL))[relay methodForSelector:@selector(single)];
    CHECK_EQ(single, _objc_msgForward);
    CHECK(single(relay, @selector(single)) == 1);
}
