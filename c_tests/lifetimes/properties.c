/* Strong variables, property accessors and associated objects. */
#include "node.h"

static ptrdiff_t child_offset(id object) { return (char *)&node(object)->child - (char *)object; }

TEST(a_store_retains_the_new_value_and_releases_the_old) {
    id variable = NULL, first = new_node(NULL);
    objc_storeStrong(&variable, first);
    objc_release(first);
    objc_storeStrong(&variable, variable);
    CHECK(objc_retain_count(variable) == 1 && new_deaths() == 0);
    node(first)->child = new_node(NULL);
    objc_storeStrong(&variable, node(first)->child); /* The old value was the new one's only owner. */
    CHECK(objc_retain_count(variable) == 1 && new_deaths() == 1);
    objc_storeStrong(&variable, NULL);
    CHECK_EQ(new_deaths(), 1);
}

TEST(only_an_atomic_getter_autoreleases) {
    id owner = new_node(NULL), value = new_node(NULL);
    void *pool = objc_autoreleasePoolPush();
    objc_setProperty(owner, NULL, child_offset(owner), value, 1, 0);
    CHECK_EQ(objc_getProperty(owner, NULL, child_offset(owner), 0), value);
    CHECK_EQ(objc_retain_count(value), 2);
    CHECK_EQ(objc_getProperty(owner, NULL, child_offset(owner), 1), value);
    CHECK_EQ(objc_retain_count(value), 3);
    CHECK_EQ(objc_getProperty(NULL, NULL, 8, 1), NULL);
    objc_autoreleasePoolPop(pool);
    objc_release(value), objc_release(owner);
    CHECK_EQ(new_deaths(), 2);
}

enum { WRITES = ROUNDS(50000) };
static id owner;
static const char key;

static void *race_writers(void *index) {
    for (int i = 0; i < WRITES; i++) {
        id value = new_node(NULL);
        if ((intptr_t)index % 2) objc_storeStrong(&node(owner)->child, value);
        else objc_setProperty_nonatomic(owner, NULL, value, child_offset(owner));
        objc_release(value);
    }
    return NULL;
}

static void *race_atomically(void *index) {
    for (int i = 0; i < WRITES; i++) {
        void *pool = objc_autoreleasePoolPush();
        if ((intptr_t)index % 2) {
            id found[] = {objc_getProperty(owner, NULL, child_offset(owner), 1), objc_getAssociatedObject(owner, &key)};
            for (int j = 0; j < 2; j++) CHECK(!found[j] || node(found[j])->value == 0);
        } else {
            objc_setProperty_atomic(owner, NULL, objc_autorelease(new_node(NULL)), child_offset(owner));
            objc_setAssociatedObject(owner, &key, objc_autorelease(new_node(NULL)), OBJC_ASSOCIATION_RETAIN);
        }
        objc_autoreleasePoolPop(pool);
    }
    return NULL;
}

TEST(racing_writers_and_atomic_readers_release_each_value_once) {
    void *(*races[])(void *) = {race_writers, race_atomically};
    for (int i = 0; i < 2; i++) {
        owner = new_node(NULL);
        on_threads(4, races[i]);
        objc_release(owner);
        CHECK_EQ(new_deaths(), 4 * WRITES + 1);
    }
}

static struct { long words[16]; } structs[2] = {{{0}}, {{1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}}};

static void *copy_structs(void *index) {
    __typeof__(structs[0]) own, *from = &structs[index != NULL], *to = &structs[index == NULL];
    for (long i = 0; i < WRITES; i++) {
        objc_copyStruct(to, from, sizeof own, 1, 0);
        objc_copyStruct(&own, to, sizeof own, 1, 0);
        CHECK_EQ(own.words[0], own.words[15]);
        own.words[0] = own.words[15] = i;
        objc_copyStruct(from, &own, sizeof own, 1, 0);
    }
    return NULL;
}

TEST(structs_copied_both_ways_are_never_torn) { on_threads(2, copy_structs); }

enum { BYSTANDERS = 1000 };
static id bystanders[BYSTANDERS];

static void use_every_lock(id dying) {
    (void)dying;
    void *pool = objc_autoreleasePoolPush();
    for (int i = -1; i < BYSTANDERS; i++) {
        id other = i < 0 ? owner : bystanders[i];
        objc_setAssociatedObject(other, other, TAGGED, OBJC_ASSOCIATION_RETAIN);
        CHECK_EQ(objc_getAssociatedObject(other, other), TAGGED);
        objc_setProperty_atomic(other, NULL, TAGGED, child_offset(other));
        CHECK_EQ(objc_getProperty(other, NULL, child_offset(other), 1), TAGGED);
    }
    objc_autoreleasePoolPop(pool);
}

TEST(an_old_value_may_use_properties_and_associations_as_it_dies) {
    /* Large objects, so that they cover every stripe. */
    Class large = objc_class_define("Large", node_class, 8192, NULL);
    for (int i = 0; i < BYSTANDERS; i++) bystanders[i] = objc_object_new(large);
    owner = new_node(NULL);
    node(owner)->child = new_node(use_every_lock);
    objc_setProperty_atomic(owner, NULL, NULL, child_offset(owner));
    for (int i = 0; i < 2; i++) {
        id value = new_node(use_every_lock);
        objc_setAssociatedObject(owner, &key, value, OBJC_ASSOCIATION_RETAIN);
        objc_release(value);
    }
    objc_release(owner);
    for (int i = 0; i < BYSTANDERS; i++) objc_release(bystanders[i]);
    CHECK_EQ(new_deaths(), BYSTANDERS + 4);
}

TEST(a_thousand_keys_on_one_object) {
    id object = new_node(NULL);
    for (intptr_t i = 0; i < 1000; i++) {
        id value = new_node(NULL);
        node(value)->value = i;
        objc_setAssociatedObject(object, (void *)i, value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        objc_release(value);
    }
    objc_setAssociatedObject(object, NULL, NULL, OBJC_ASSOCIATION_ASSIGN);
    CHECK(!objc_getAssociatedObject(object, NULL) && new_deaths() == 1);
    for (intptr_t i = 1; i < 1000; i++) CHECK_EQ(node(objc_getAssociatedObject(object, (void *)i))->value, i);
    objc_removeAssociatedObjects(object);
    CHECK_EQ(new_deaths(), 999);
    objc_release(object);
}

TEST(assigning_does_not_retain_and_a_tagged_owner_never_dies) {
    id value = new_node(NULL);
    objc_setAssociatedObject(TAGGED, &key, value, OBJC_ASSOCIATION_ASSIGN);
    objc_release(TAGGED);
    CHECK(objc_getAssociatedObject(TAGGED, &key) == value && objc_retain_count(value) == 1);
    CHECK_FATAL("is not an association policy", objc_setAssociatedObject(value, &key, value, 77));
    objc_removeAssociatedObjects(TAGGED);
    objc_release(value);
}
