/* A correct threaded program under ARC, or with an argument, the same with that one mistake. */
#import <Foundation/Foundation.h>
#import <objc/runtime.h>
#include <pthread.h>
#include <string.h>

enum { THREADS = 3, ROUNDS = 200 };

static long total, set_up;

@interface Counter : NSObject {
  @public
    long visits[THREADS], locked;
}
@property(atomic, strong) id latest;
@property(atomic, weak) id watched;
@end

@implementation Counter
- (void)dealloc {
    for (int i = 0; i < THREADS; i++) __atomic_fetch_add(&total, visits[i], __ATOMIC_RELAXED);
}
@end

/* Whichever thread comes first initialises it, and the others read what that wrote. */
@interface Lazy : NSObject
@end

@implementation Lazy
+ (void)initialize {
    set_up = 1;
}
+ (long)step {
    return set_up;
}
@end

static Counter *guarded;
static NSDictionary *settings;
static NSMutableArray *queue;
static NSMutableDictionary *index_of;
static void (^jobs[THREADS][ROUNDS])(long);

static void *work(void *argument) {
    long me = (long)argument;
    for (int round = 0; round < ROUNDS; round++) @autoreleasepool {
        jobs[me][round](me);
        jobs[me][round] = nil;
        @synchronized(guarded) {
            guarded->locked++;
        }
        NSString *text = [NSString stringWithFormat:@"round %d of thread %ld, née %@", round, me, settings[@"name"]];
        guarded.latest = @[ text, @(round + 0.5), [text mutableCopy] ];
        NSArray *latest = guarded.latest;
        guarded.watched = latest;
        if (![latest[0] isEqual:latest[2]] || ![latest[0] UTF8String] || [latest[0] hash] != [latest[2] hash]) puts("wrong");
        (void)[guarded.watched count];
        if (round == 0) @try {
            [latest objectAtIndex:3];
        } @catch (NSException *expected) {
        }
    }
    return NULL;
}

static void *race(void *unused) {
    guarded->locked++;
    return unused;
}

/* An instance of a class made at run time, which only its packed header leads to. */
static void *leak_one(void *index) {
    if (index) return NULL;
    Class made = objc_allocateClassPair([Counter class], "Made", 0);
    objc_registerClassPair(made);
    (void)(__bridge_retained void *)[made new];
    return NULL;
}

static void run_threads(void *(*body)(void *)) {
    pthread_t threads[THREADS];
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, body, (void *)i);
    for (long i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

int main(int argc, char **argv) {
    const char *mistake = argv[argc - 1];
    @autoreleasepool {
        guarded = [Counter new];
        // What is still in use at exit is no leak, however it is stored.
        queue = [NSMutableArray new];
        index_of = [NSMutableDictionary new];
        for (int i = 0; i < 20; i++) {
            [queue insertObject:[NSObject new] atIndex:0];
            index_of[@(i + 0.5)] = queue[0];
        }
        settings = @{@"name" : [@"a long enough name" uppercaseString]};
        for (int round = 0; round < ROUNDS; round++) {
            __block Counter *counter = [Counter new];
            void (^job)(long) = ^(long me) { counter->visits[me] += [Lazy step]; };
            for (int i = 0; i < THREADS; i++) jobs[i][round] = job;
        }
    }
    run_threads(work);

    __unsafe_unretained Counter *dead;
    @autoreleasepool {
        Counter *alive = [Counter new];
        dead = alive;
    }
    if (!strcmp(mistake, "read")) total += dead->locked;
    if (!strcmp(mistake, "retain")) guarded.latest = dead;
    if (!strcmp(mistake, "call")) [dead hash];
    if (!strcmp(mistake, "leak")) run_threads(leak_one);
    if (!strcmp(mistake, "race")) run_threads(race);
    printf("total %ld\n", total);
}
