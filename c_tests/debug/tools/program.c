/* A correct threaded program in C, or with an argument, the same with that one mistake. */
#include <objrt.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

enum { THREADS = 3, ROUNDS = 200 };

struct counter {
    long visits[THREADS], locked;
};
static Class Counter;
static id guarded, published, watched;
static long total;
static char key;

static struct counter *data(id counter) { return objc_object_data(counter, Counter); }

/* Reads what every thread wrote before its release. */
static void finalize(id counter) {
    for (int i = 0; i < THREADS; i++) __atomic_fetch_add(&total, data(counter)->visits[i], __ATOMIC_RELAXED);
}

static id shared[ROUNDS];

static void *work(void *argument) {
    long me = (long)argument;
    for (int round = 0; round < ROUNDS; round++) {
        void *pool = objc_autoreleasePoolPush();
        data(shared[round])->visits[me]++;
        objc_storeWeak(&watched, shared[round]);
        objc_release(shared[round]);
        objc_release(objc_loadWeakRetained(&watched));

        objc_sync_enter(guarded);
        data(guarded)->locked++;
        objc_sync_exit(guarded);

        id fresh = objc_object_new(Counter);
        data(fresh)->locked = 1;
        objc_setAssociatedObject(guarded, &key, fresh, OBJC_ASSOCIATION_RETAIN);
        if (data(objc_getAssociatedObject(guarded, &key))->locked != 1) puts("wrong");
        objc_storeStrong(&published, fresh);
        objc_autorelease(fresh);
        objc_autoreleasePoolPop(pool);
    }
    objc_autorelease(objc_object_new(Counter));
    return NULL;
}

static void *race(void *unused) {
    data(guarded)->locked++;
    return unused;
}

static void run_threads(void *(*body)(void *)) {
    pthread_t threads[THREADS];
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, body, (void *)i);
    for (long i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

/* On a thread of its own, so that no stale copy of the pointer stays on a stack. Every table of the
 * runtime's has known the object, and none may pass for a reference to it. */
static void *leak_one(void *index) {
    if (index) return NULL;
    id leaked = objc_object_new(Counter), weak;
    void *pool = objc_autoreleasePoolPush();
    objc_retainAutorelease(leaked);
    objc_autoreleasePoolPop(pool);
    objc_initWeak(&weak, leaked);
    objc_destroyWeak(&weak);
    objc_sync_enter(leaked);
    objc_sync_exit(leaked);
    objc_setAssociatedObject(leaked, &key, (id)Counter, OBJC_ASSOCIATION_ASSIGN);
    for (int i = 0; i < 5000; i++) objc_retain(leaked);
    return NULL;
}

int main(int argc, char **argv) {
    const char *mistake = argv[argc - 1];
    Counter = objc_class_define("Counter", NULL, sizeof(struct counter), finalize);
    guarded = objc_object_new(Counter);
    for (int round = 0; round < ROUNDS; round++) {
        shared[round] = objc_object_new(Counter);
        for (int i = 1; i < THREADS; i++) objc_retain(shared[round]);
    }
    run_threads(work);

    id dead = objc_object_new(Counter);
    volatile struct counter *stale = data(dead);
    objc_release(dead);
    if (!strcmp(mistake, "read")) total += stale->locked;
    if (!strcmp(mistake, "retain")) objc_retain(dead);
    if (!strcmp(mistake, "call")) (objc_retain_count)(dead);
    if (!strcmp(mistake, "leak")) run_threads(leak_one);
    if (!strcmp(mistake, "race")) run_threads(race);

    objc_storeStrong(&published, NULL);
    objc_release(guarded);
    printf("total %ld\n", total);
}
