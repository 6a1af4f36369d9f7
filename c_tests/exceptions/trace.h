/* A log of steps, one letter each, and exceptions that count how many of them are alive. */
#import <Foundation/Foundation.h>
#import <objc/objc-exception.h>
#import <objc/runtime.h>
#include <pthread.h>

#include "check.h"

static __thread char trace[64];
static int live_faults;

static inline void step(char letter) {
    size_t length = strlen(trace);
    trace[length] = letter;
    trace[length + 1] = '\0';
}

#define CHECK_TRACE(expected) (CHECK_STR(trace, expected), trace[0] = '\0')

@interface Fault : NSObject
@end
@implementation Fault
- (instancetype)init {
    if ((self = [super init])) __atomic_add_fetch(&live_faults, 1, __ATOMIC_RELAXED);
    return self;
}
- (void)dealloc {
    __atomic_sub_fetch(&live_faults, 1, __ATOMIC_RELAXED);
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

@interface DiskFault : Fault
@end
@implementation DiskFault
@end

static __attribute__((noinline, unused)) void throw_object(id object) {
    @throw object;
}

/* The thread has a small stack. */
static inline void *on_a_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    void *result = NULL;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    CHECK_EQ(pthread_create(&thread, &attributes, body, argument), 0);
    pthread_join(thread, &result);
    return result;
}
