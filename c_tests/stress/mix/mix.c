/* A seeded random mix of every lifetime operation on eight threads, held to a model.
 *
 *   mix OPERATIONS [SEED]
 *
 * Each thread has private variables, whose contents the model knows exactly, and all threads share
 * some more, which they race on. Every object has a serial number and must die once, and only when
 * no private variable holds it. */
#include <objrt.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { THREADS = 8, OWN = 32, SHARED = 16, KEYS = 3, POOL_EVERY = 200, PHASES = 10, ALIVE = 0x600d };

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))
#define ADD(counter, change) __atomic_add_fetch(&(counter), change, __ATOMIC_RELAXED)

struct item {
    id atomic_child, racy_child; /* Children are leaves, so there are no cycles. */
    id weak;
    long state, serial;
    long holders;    /* the model: how many private variables own it */
    long lock_depth; /* guarded by the item's own lock */
};

struct worker {
    uint64_t random;
    id strong[OWN], weak[OWN];
    long weak_serial[OWN]; /* the model: what each weak variable was last given */
    long born, serial_sum;
};

static Class leaf_class, large_class;
static id holders[SHARED];
static struct worker workers[THREADS];
static long operations, died, died_serial_sum;

static struct item *item(id object) { return objc_object_data(object, leaf_class); }
static ptrdiff_t offset_of(id object, id *variable) { return (char *)variable - (char *)object; }

static void finalize(id object) {
    struct item *dying = item(object);
    REQUIRE(dying->state == ALIVE && dying->holders == 0 && dying->lock_depth == 0);
    dying->state = 0;
    ADD(died, 1), ADD(died_serial_sum, dying->serial);
    REQUIRE(!objc_storeWeak(&dying->weak, object));
    objc_destroyWeak(&dying->weak);
    objc_release(dying->atomic_child), objc_release(dying->racy_child);
}

static unsigned pick(struct worker *me, unsigned count) {
    me->random = me->random * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)((me->random >> 33) % count);
}

static id new_item(struct worker *me) {
    id object = objc_object_new(pick(me, 16) ? leaf_class : large_class);
    item(object)->state = ALIVE;
    me->serial_sum += item(object)->serial = ++me->born * THREADS + (me - workers);
    return object;
}

/* Takes over a reference, or NULL. */
static void hold(id *variable, id object) {
    if (object) REQUIRE(item(object)->state == ALIVE), ADD(item(object)->holders, 1);
    if (*variable) ADD(item(*variable)->holders, -1);
    objc_storeStrong(variable, object);
    objc_release(object);
}

static void load_own_weak(struct worker *me, unsigned index) {
    id loaded = objc_loadWeakRetained(&me->weak[index]);
    REQUIRE(!loaded || item(loaded)->serial == me->weak_serial[index]);
    for (int i = 0; i < OWN && !loaded; i++) REQUIRE(!me->strong[i] || item(me->strong[i])->serial != me->weak_serial[index]);
    hold(&me->strong[index], loaded);
}

static void lock_and_check(id object) {
    for (long depth = 1; depth <= 2; depth++) objc_sync_enter(object), REQUIRE(++item(object)->lock_depth == depth);
    for (long depth = 2; depth >= 1; depth--) REQUIRE(item(object)->lock_depth-- == depth), REQUIRE(!objc_sync_exit(object));
}

static void step(struct worker *me) {
    unsigned first = pick(me, OWN), second = pick(me, OWN);
    id *own = &me->strong[first], holder = holders[pick(me, SHARED)];
    struct item *shared = item(holder);
    const void *key = &holders[pick(me, KEYS)];
    switch (pick(me, 18)) {
    case 0: case 1: hold(own, new_item(me)); break;
    case 2: hold(own, NULL); break;
    case 3: hold(own, objc_retain(me->strong[second])); break;
    case 4: objc_retainAutorelease(*own); break;
    case 5: hold(own, objc_retainAutoreleasedReturnValue(objc_retainAutoreleaseReturnValue(me->strong[second]))); break;
    case 6:
        REQUIRE(objc_storeWeak(&me->weak[second], *own) == *own);
        me->weak_serial[second] = *own ? item(*own)->serial : 0;
        break;
    case 7: load_own_weak(me, first); break;
    case 8:
        if (first == second) break;
        objc_destroyWeak(&me->weak[first]);
        objc_moveWeak(&me->weak[first], &me->weak[second]);
        me->weak_serial[first] = me->weak_serial[second], me->weak_serial[second] = 0;
        break;
    case 9: objc_storeWeak(&shared->weak, *own); break;
    case 10: hold(own, objc_loadWeakRetained(&shared->weak)); break;
    case 11: objc_setProperty_atomic(holder, NULL, *own, offset_of(holder, &shared->atomic_child)); break;
    case 12: hold(own, objc_retain(objc_getProperty(holder, NULL, offset_of(holder, &shared->atomic_child), 1))); break;
    case 13: objc_storeStrong(&shared->racy_child, *own); break;
    case 14: objc_setAssociatedObject(holder, key, *own, OBJC_ASSOCIATION_RETAIN); break;
    case 15: hold(own, objc_retainAutoreleasedReturnValue(objc_getAssociatedObject(holder, key))); break;
    case 16: lock_and_check(*own && second % 2 ? *own : holder); break;
    case 17:
        if (!*own) break;
        objc_setAssociatedObject(*own, key, objc_autorelease(new_item(me)), OBJC_ASSOCIATION_RETAIN);
        if (pick(me, 2000)) break;
        for (int i = 0; i < 5000; i++) objc_retainAutorelease(*own); /* past the inline count */
    }
}

static void *work(void *argument) {
    for (long done = 0; done < operations / THREADS / PHASES; done += POOL_EVERY) {
        void *pool = objc_autoreleasePoolPush();
        for (int i = 0; i < POOL_EVERY; i++) step(argument);
        objc_autoreleasePoolPop(pool);
    }
    return NULL;
}

static long peak_kib(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int main(int count, char **arguments) {
    long born = 0, serial_sum = 0, early_kib = 0;
    REQUIRE(count > 1);
    operations = atol(arguments[1]);
    leaf_class = objc_class_define("Leaf", NULL, sizeof(struct item), finalize);
    large_class = objc_class_define("Large", leaf_class, 1000, NULL);
    for (int i = 0; i < THREADS; i++) workers[i].random = (count > 2 ? atol(arguments[2]) : 1) * THREADS + i;
    for (int i = 0; i < SHARED; i++) holders[i] = new_item(&workers[0]);

    /* New threads in each phase, which inherit the last ones' objects and heaps. */
    for (int phase = 0; phase < PHASES; phase++) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++) REQUIRE(!pthread_create(&threads[i], NULL, work, &workers[i]));
        for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
        if (phase == 1) early_kib = peak_kib();
    }

    for (struct worker *each = workers; each < workers + THREADS; each++) {
        for (int i = 0; i < OWN; i++) hold(&each->strong[i], NULL), objc_destroyWeak(&each->weak[i]);
        born += each->born, serial_sum += each->serial_sum;
    }
    for (int i = 0; i < SHARED; i++) objc_release(holders[i]);
    REQUIRE(died == born && died_serial_sum == serial_sum);
    printf("%ld operations, %ld objects each destroyed once; peak memory %ld KiB early and %ld KiB at the end: %s\n",
           operations, born, early_kib, peak_kib(), peak_kib() - early_kib < 2048 ? "flat" : "growing");
    return 0;
}
