/* objc_sync_enter and objc_sync_exit. */
#include "node.h"

static id lock;
static long counter;

static void *count_under_lock(void *unused) {
    for (int i = 0; i < ROUNDS(50000); i++) {
        objc_sync_enter(lock), objc_sync_enter(lock);
        CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);
        long seen = counter;
        if (i % 5000 == 0) usleep(200); /* Long enough for the others to go to sleep. */
        counter = seen + 1;
        CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_SUCCESS);
    }
    return unused;
}

TEST(any_value_is_a_recursive_lock) {
    id values[] = {new_node(NULL), TAGGED, (id)node_class};
    for (int i = 0; i < 3; i++) {
        lock = values[i], counter = 0;
        on_threads(4, count_under_lock);
        CHECK_EQ(counter, 4 * ROUNDS(50000));
        objc_release(lock);
    }
}

TEST(nil_locks_nothing_and_succeeds) {
    CHECK_EQ(objc_sync_enter(NULL), OBJC_SYNC_SUCCESS);
    CHECK_EQ(objc_sync_exit(NULL), OBJC_SYNC_SUCCESS);
}

static void *fail_to_unlock(void *unused) {
    CHECK_EQ(objc_sync_exit(lock), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    return unused;
}

TEST(a_lock_left_held_dies_with_its_object) {
    id other = new_node(NULL), first = lock = new_node(NULL);
    objc_sync_enter(first);
    CHECK_EQ(objc_sync_exit(other), OBJC_SYNC_NOT_OWNING_THREAD_ERROR);
    on_threads(1, fail_to_unlock);
    objc_release(first);
    CHECK_EQ(lock = new_node(NULL), first);
    on_threads(1, count_under_lock);
    objc_release(lock), objc_release(other);
}

static void lock_itself(id dying) {
    objc_sync_enter(dying);
    CHECK_EQ(objc_sync_exit(dying), OBJC_SYNC_SUCCESS);
}

TEST(many_locks_at_once_and_none_left_behind) {
    enum { HELD = 100 };
    id held[HELD];
    long before = resident_kib();
    for (int round = 0; round < ROUNDS(1000000) / HELD; round++) {
        for (int i = 0; i < HELD; i++) objc_sync_enter(held[i] = new_node(lock_itself));
        for (int i = 0; i < HELD; i++) CHECK_EQ(objc_sync_exit(held[i]), OBJC_SYNC_SUCCESS), objc_release(held[i]);
    }
    CHECK(resident_kib() - before < 1024);
}
