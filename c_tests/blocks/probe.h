/* An object that counts how many of its kind are alive, and a way to start threads. */
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <pthread.h>

#include "check.h"

static _Atomic int live_probes;

@interface Probe : NSObject
@property int value;
@end

@implementation Probe
- (instancetype)init {
    if ((self = [super init])) live_probes++;
    return self;
}
- (void)dealloc {
    live_probes--;
#if !__has_feature(objc_arc)
    [super dealloc];
#endif
}
@end

static inline void *call_block(void *block) {
    @autoreleasepool {
        ((__bridge void (^)(void))block)();
    }
    return NULL;
}

/* Runs the block on that many threads at once, and waits for them. */
static inline void on_threads(int count, void (^work)(void)) {
    pthread_t threads[8];
    for (int i = 0; i < count; i++) CHECK_EQ(pthread_create(&threads[i], NULL, call_block, (__bridge void *)work), 0);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}
