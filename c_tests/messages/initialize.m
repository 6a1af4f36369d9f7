/* +initialize runs once for each class, before any other message, whatever it does. */
#import <objc/NSObject.h>
#import <objc/runtime.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "check.h"

#ifdef CHECK_EMULATED
enum { FRESH_CLASSES = 300 };
#else
enum { FRESH_CLASSES = 2000 };
#endif

static void *run_block(void *block) {
    @autoreleasepool {
        ((__bridge_transfer void (^)(void))block)();
    }
    return NULL;
}

static pthread_t start(void (^work)(void)) {
    pthread_t thread;
    pthread_create(&thread, NULL, run_block, (__bridge_retained void *)[work copy]);
    return thread;
}

static void together(void (^first)(void), void (^second)(void)) {
    pthread_t other = start(first);
    second();
    pthread_join(other, NULL);
}

static char order[64];

@interface Parent : NSObject
@end
@implementation Parent
+ (void)initialize { strcat(strcat(order, class_getName([self class])), " "); }
@end
@interface Child : Parent
@end
@implementation Child
@end

TEST(superclass_first_and_again_for_a_subclass_without_its_own) {
    Class child = objc_getClass("Child");
    CHECK(class_getInstanceMethod(child, @selector(self)) && class_getInstanceSize(child));
    CHECK_STR(order, "");
    (void)[Child new];
    (void)[Parent new];
    CHECK_STR(order, "Parent Child ");
}

/* Each fresh class keeps its state in its extra bytes. */
struct state {
    atomic_int runs;
    atomic_bool finished;
    __unsafe_unretained Class partner;
};
static struct state *state_of(Class cls) { return object_getIndexedIvars(cls); }

@interface Slow : NSObject
@end
@implementation Slow
+ (void)initialize {
    if (self == [Slow class]) return;
    state_of(self)->runs++;
    sched_yield();
    [state_of(self)->partner self];
    state_of(self)->finished = true;
}
+ (BOOL)isReady { return state_of(self)->finished; }
@end

static Class fresh(Class partner) {
    static atomic_int serial;
    char name[24];
    snprintf(name, sizeof name, "Fresh%d", serial++);
    Class cls = objc_allocateClassPair([Slow class], name, sizeof(struct state));
    objc_registerClassPair(cls);
    state_of(cls)->partner = partner;
    return cls;
}

TEST(racing_threads_wait_for_one_run) {
    static Class classes[FRESH_CLASSES];
    for (int i = 0; i < FRESH_CLASSES; i++) classes[i] = fresh(fresh(Nil));
    void (^message_all)(void) = ^{
        for (int i = 0; i < FRESH_CLASSES; i++) CHECK([classes[i] isReady]);
    };
    together(message_all, message_all);
    for (int i = 0; i < FRESH_CLASSES; i++) {
        CHECK(state_of(classes[i])->runs == 1 && state_of(state_of(classes[i])->partner)->runs == 1);
    }
}

TEST(initialising_does_not_block_associations_and_locks) {
    void (^mixed)(void) = ^{
        for (int i = 0; i < FRESH_CLASSES / 4; i++) {
            id object = class_createInstance(fresh(Nil), 0);
            @synchronized(object) {
                objc_setAssociatedObject(object, order, [fresh(Nil) new], OBJC_ASSOCIATION_RETAIN);
            }
            CHECK([[objc_getAssociatedObject(object, order) class] isReady]);
        }
    };
    together(mixed, mixed);
}

static atomic_bool weakling_started;

static void use_weakly(id object) {
    __weak id weak = object;
    CHECK_EQ(weak, object);
}

@interface Weakling : NSObject
@end
@implementation Weakling
+ (void)initialize {
    weakling_started = true;
    for (int i = 0; i < 20; i++) {
        use_weakly([self new]);
        usleep(500);
    }
}
@end

TEST(weak_references_work_inside_and_beside_a_slow_initialize) {
    together(^{ [Weakling self]; }, ^{
        while (!weakling_started) sched_yield();
        for (int i = 0; i < 100; i++) use_weakly(class_createInstance(objc_getClass("Weakling"), 0));
    });
}

@interface Box : NSObject
@property(atomic, strong) id content;
@end
@implementation Box
@end

@interface UsesProperties : NSObject
@end
@implementation UsesProperties
+ (void)initialize {
    for (int i = 0; i < 300; i++) [Box new].content = [Box new];
}
@end

TEST(an_atomic_property_can_hold_an_instance_of_an_uninitialised_class) {
    Box *box = [Box new];
    box.content = class_createInstance(objc_getClass("UsesProperties"), 0);
    CHECK_STR(class_getName([box.content class]), "UsesProperties");
}

static int throws;

@interface Thrower : NSObject
@end
@implementation Thrower
+ (void)initialize {
    throws++;
    @throw [Box new];
}
@end

TEST(a_throwing_initialize_leaves_nobody_waiting) {
    long whole = random(), same_whole = whole;
    double real = (double)whole / 3;
    __asm__ volatile("" : "+r"(whole));
    bool caught = false;
    @try {
        [Thrower self];
    } @catch (Box *box) {
        caught = true;
    }
    CHECK(caught && whole == same_whole && real == (double)same_whole / 3);
    pthread_join(start(^{ CHECK([Thrower new] != nil); }), NULL);
    CHECK_EQ(throws, 1);
}

static atomic_int cluster_stage;

@interface Cluster : NSObject
@end
@interface Concrete : Cluster
@end
@implementation Concrete
@end
@implementation Cluster
+ (void)initialize {
    if (self != [Cluster class]) return;
    (void)[Concrete new];
    cluster_stage = 1;
    usleep(20000);
    cluster_stage = 2;
}
@end

TEST(a_subclass_is_not_ready_for_others_before_its_superclass) {
    together(^{ [Cluster self]; }, ^{
        while (cluster_stage == 0) sched_yield();
        (void)[Concrete new];
        CHECK_EQ((int)cluster_stage, 2);
    });
}

static atomic_bool stuck_started, stuck_released;

@interface Stuck : NSObject
@end
@implementation Stuck
+ (void)initialize {
    stuck_started = true;
    while (!stuck_released) usleep(500);
}
@end

TEST(a_forked_child_stops_only_at_a_class_caught_initialising) {
    pthread_t thread = start(^{ [Stuck self]; });
    while (!stuck_started) sched_yield();
    CHECK_FATAL("Stuck", if ([fresh(Nil) isReady]) [Stuck self]);
    stuck_released = true;
    pthread_join(thread, NULL);
}
