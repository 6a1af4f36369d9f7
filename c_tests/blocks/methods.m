/* Blocks that serve as methods. */
// cflags: -fobjc-arc-exceptions
#import <objc/message.h>

#include "probe.h"

typedef struct { long words[6]; } Large;

@interface Probe (Added)
- (double)sum:(long)a :(long)b :(long)c :(long)d :(long)e :(long)f :(long)g :(double)h;
- (Large)largeFrom:(long)first;
- (void)fail;
@end

static void add_method(SEL selector, id block) {
    CHECK(class_addMethod([Probe class], selector, imp_implementationWithBlock(block), "v@:"));
}

static int call(IMP method) {
    return ((int (*)(id, SEL))method)(nil, NULL);
}

TEST(self_and_every_argument_arrive) {
    int captured = 1000;
    add_method(@selector(sum::::::::), ^(Probe *self, long a, long b, long c, long d, long e, long f, long g, double h) {
        return captured + self.value + a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + h;
    });
    Probe *probe = [Probe new];
    probe.value = 200;
    CHECK([probe sum:1 :2 :3 :4 :5 :6 :7 :0.5] == 1340.5);
}

TEST(a_result_returns_through_memory) {
    add_method(@selector(largeFrom:), ^(Probe *self, long first) { return (Large){{first, 0, 0, 0, 0, self.value}}; });
    Probe *probe = [Probe new];
    probe.value = 8;
    Large large = [probe largeFrom:3];
    CHECK_EQ(large.words[0], 3);
    CHECK_EQ(large.words[5], 8);
}

TEST(an_exception_leaves_the_block) {
    add_method(@selector(fail), ^(__unused id self) { [NSException raise:NSGenericException format:@"no"]; });
    CHECK_RAISES(NSGenericException, [(Probe *)[Probe alloc] fail]);
}

TEST(the_method_owns_its_block_until_it_is_removed) {
    int before = live_probes;
    IMP method;
    @autoreleasepool {
        Probe *probe = [Probe new];
        id block = ^(__unused id self) { return (Large){{probe.value}}; };
        method = imp_implementationWithBlock(block);
        CHECK_EQ(imp_getBlock(method), block);
    }
    CHECK_EQ(live_probes, before + 1);
    CHECK(imp_removeBlock(method));
    CHECK_EQ(live_probes, before);
    CHECK(!imp_removeBlock(method));
    CHECK_EQ(imp_getBlock(method), nil);
    CHECK_FATAL("imp_removeBlock", ((Large (*)(id, SEL))method)(nil, NULL));
}

TEST(other_values_are_refused) {
    IMP method = imp_implementationWithBlock(^{ return 1; });
    CHECK_EQ(imp_implementationWithBlock(nil), NULL);
    CHECK_EQ(imp_implementationWithBlock([NSObject new]), NULL);
    CHECK_EQ(imp_implementationWithBlock(@5), NULL);
    CHECK_EQ(imp_getBlock(NULL), nil);
    CHECK_EQ(imp_getBlock((IMP)((uintptr_t)method + 4)), nil);
    CHECK(!imp_removeBlock((IMP)call));
    CHECK(imp_removeBlock(method));
}

TEST(thousands_are_made_on_several_threads_and_reused) {
    enum { COUNT = 3000 };
    on_threads(3, ^{
        IMP methods[COUNT];
        for (int i = 0; i < COUNT; i++) methods[i] = imp_implementationWithBlock(^{ return i; });
        for (int i = 0; i < COUNT; i++) CHECK_EQ(call(methods[i]), i);
        for (int i = 0; i < COUNT; i++) CHECK(imp_removeBlock(methods[i]));
    });
    IMP first = imp_implementationWithBlock(^{ return 1; });
    imp_removeBlock(first);
    CHECK_EQ(imp_implementationWithBlock(^{ return 2; }), first);
    CHECK_EQ(call(first), 2);
}

TEST(a_method_is_executable_and_not_writable) {
    uintptr_t method = (uintptr_t)imp_implementationWithBlock(^{}), start, end;
    char permissions[5] = "";
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, permissions) == 3 && end <= method) continue;
    fclose(maps);
    CHECK_STR(permissions, "r-xp");
}

TEST(a_forked_child_makes_its_own) {
    IMP inherited = imp_implementationWithBlock(^{ return 1; });
    CHECK_FATAL("1 2", fprintf(stderr, "%d %d", call(inherited), call(imp_implementationWithBlock(^{ return 2; }))); abort());
}
