/* Weak references. */
#include <objc/runtime.h>
#include <sched.h>

#include "node.h"

static bool reads(id *slot, id expected) {
    id loaded = objc_loadWeakRetained(slot);
    objc_release(loaded);
    return loaded == expected;
}

TEST(init_store_copy_move_destroy) {
    id first = new_node(NULL), second = new_node(NULL), slot = TAGGED, copy = first, moved = first;
    CHECK_EQ(objc_initWeak(&slot, first), first);
    objc_copyWeak(&copy, &slot);
    CHECK_EQ(objc_storeWeak(&slot, second), second);
    CHECK_EQ(objc_storeWeak(&slot, second), second);
    objc_moveWeak(&moved, &slot);
    CHECK(reads(&slot, NULL) && reads(&copy, first) && reads(&moved, second));
    CHECK_EQ(objc_retain_count(first), 1);
    objc_destroyWeak(&copy);
    copy = TAGGED; /* The memory is the program's again. */
    objc_release(first), objc_release(second);
    CHECK(copy == TAGGED && reads(&moved, NULL));
    CHECK_EQ(new_deaths(), 2);
}

TEST(tagged_and_immortal_values_are_kept) {
    id values[] = {TAGGED, (id)node_class}, slot = NULL, copy;
    for (int i = 0; i < 2; i++) {
        objc_storeWeak(&slot, values[i]);
        objc_copyWeak(&copy, &slot);
        objc_release(values[i]);
        CHECK(reads(&slot, values[i]) && reads(&copy, values[i]));
        objc_destroyWeak(&copy);
    }
    objc_destroyWeak(&slot);
}

static id global, earlier;

static void take_weak_references(id dying) {
    id local, copy;
    CHECK_EQ(objc_storeWeak(&global, dying), NULL);
    CHECK_EQ(objc_initWeak(&local, dying), NULL);
    objc_copyWeak(&copy, &earlier);
    CHECK(reads(&earlier, NULL) && reads(&local, NULL) && copy == NULL);
}

TEST(a_dying_object_is_never_stored_or_loaded) {
    id object = new_node(take_weak_references);
    objc_storeWeak(&global, (id)node_class);
    objc_storeWeak(&earlier, object);
    objc_release(object);
    CHECK(global == NULL && earlier == NULL && new_deaths() == 1);
}

TEST(an_object_at_the_most_inline_count_stays_loadable) {
    id object = new_node(NULL), slot = NULL;
    for (int count = 1; count <= 4100; count++) {
        objc_storeWeak(&slot, objc_retain(object));
        CHECK(reads(&slot, object));
    }
    for (int count = 0; count <= 4100; count++) objc_release(object);
    CHECK(slot == NULL && new_deaths() == 1);
}

enum { MANY = 100000 };
static id slots[MANY], objects[MANY];

TEST(every_remaining_slot_is_zeroed) {
    int counts[] = {1, 2, 3, 4, 5, 6, 7, 8, 10000};
    for (int round = 0; round < 9; round++) {
        id object = new_node(NULL);
        for (int i = 0; i < counts[round]; i++) objc_initWeak(&slots[i], object);
        for (int i = 1; i < counts[round]; i += 3) objc_destroyWeak(&slots[i]), slots[i] = TAGGED;
        objc_release(object);
        for (int i = 0; i < counts[round]; i++) CHECK_EQ(slots[i], i % 3 == 1 ? TAGGED : NULL);
    }
}

TEST(exactly_the_dead_read_nil) {
    enum { COUNT = ROUNDS(MANY), STRIDE = 7919 };
    for (int i = 0; i < COUNT; i++) objc_initWeak(&slots[i], objects[i] = new_node(NULL));
    for (long step = 0; step < COUNT; step++) {
        long victim = step * STRIDE % COUNT;
        CHECK(reads(&slots[victim], objects[victim]));
        objc_release(objects[victim]);
        CHECK(reads(&slots[victim], objects[victim] = NULL));
        if (step % (COUNT / 10) == 0)
            for (int i = 0; i < COUNT; i++) CHECK_EQ(slots[i], objects[i]);
    }
}

/* Objects of every size, whose pages empty and pass to other sizes, and slots that gather on a few of them. */
TEST(random_stores_and_deaths_agree_with_a_model) {
    enum { SLOTS = 3000, OBJECTS = 2000 };
    static id model[SLOTS];
    unsigned seed = 1;
    memset(slots, 0, sizeof slots);
    new_deaths();
    for (int phase = 0; phase < 12; phase++) {
        for (int i = 0; i < OBJECTS; i++) objects[i] = class_createInstance(node_class, phase * 48 + i % 2 * 16);
        for (int step = 0; step < ROUNDS(40000); step++) {
            int slot = rand_r(&seed) % SLOTS, target = rand_r(&seed) % (1 + rand_r(&seed) % OBJECTS);
            CHECK(reads(&slots[slot], model[slot]));
            objc_storeWeak(&slots[slot], model[slot] = objects[target]);
            if (step % 100) continue;
            for (int i = 0; i < SLOTS; i++) model[i] = model[i] == objects[target] ? NULL : model[i];
            objc_release(objects[target]), objects[target] = NULL;
            CHECK(memcmp(slots, model, sizeof model) == 0);
        }
        for (int i = 0; i < OBJECTS; i++) objc_release(objects[i]);
        memset(model, 0, sizeof model);
        CHECK(memcmp(slots, model, sizeof model) == 0);
        CHECK_EQ(new_deaths(), OBJECTS);
    }
}

TEST(objects_built_inside_another_have_referrers_of_their_own) {
    Class root = class_getSuperclass(node_class);
    id outer = class_createInstance(root, 32), weak[3];
    void **room = object_getIndexedIvars(outer);
    id all[] = {outer, objc_constructInstance(root, room), objc_constructInstance(root, room + 2)};
    for (int i = 0; i < 3; i++) objc_initWeak(&weak[i], all[i]);
    objc_destructInstance(all[1]);
    CHECK(reads(&weak[0], outer) && reads(&weak[1], NULL) && reads(&weak[2], all[2]));
    objc_destructInstance(all[2]);
    objc_release(outer);
    CHECK(!weak[0] && !weak[2]);
}

TEST(memory_stays_flat) {
    long before = 0;
    id slot = NULL;
    for (int i = 0; i < ROUNDS(1000000); i++) {
        if (i < 2) before = resident_kib(); /* An emulator has translated all this by the second time. */
        id object = new_node(NULL);
        objc_storeWeak(&slot, object);
        objc_release(object);
        objc_storeWeak(&slot, NULL);
    }
    CHECK(resident_kib() - before < 1024);
    new_deaths();
}

static bool done;

static void *release_or_load(void *is_loader) {
    for (int i = 0; is_loader ? !__atomic_load_n(&done, __ATOMIC_RELAXED) : i < ROUNDS(1000000); i++) {
        id object = is_loader ? objc_loadWeakRetained(&global) : objc_storeWeak(&global, new_node(NULL));
        if (object) CHECK_EQ(node(object)->value, 0);
        objc_release(object);
    }
    __atomic_store_n(&done, true, __ATOMIC_RELAXED);
    return NULL;
}

TEST(loads_race_with_the_last_release) {
    on_threads(3, release_or_load);
    CHECK_EQ(new_deaths(), ROUNDS(1000000));
    id first = objc_storeWeak(&global, new_node(NULL)), second = objc_storeWeak(&earlier, new_node(NULL));
    CHECK(reads(&global, first) && reads(&earlier, second));
    objc_release(first), objc_release(second);
}

static void *store_own_objects(void *unused) {
    for (int i = 0; i < ROUNDS(50000); i++) {
        id object = new_node(NULL);
        objc_storeWeak(&global, i % 3 ? object : TAGGED);
        objc_release(object);
    }
    return unused;
}

TEST(racing_stores_leave_the_slot_on_no_dead_objects_list) {
    on_threads(4, store_own_objects);
    CHECK(global == NULL || global == TAGGED);
}
