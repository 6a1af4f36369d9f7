/* Classes defined from C. */
#include "node.h"

static char order[8];
static void finalize_base(id object) { (void)object, strcat(order, "base"); }
static void finalize_leaf(id object) { (void)object, strcat(order, "<"); }

TEST(a_subclass_has_its_own_data_and_dies_first) {
    Class base = objc_class_define("Base", NULL, 12, finalize_base);
    Class middle = objc_class_define("Middle", base, 0, NULL);
    Class leaf = objc_class_define("Leaf", middle, sizeof(long double), finalize_leaf);
    id object = objc_object_new(leaf);
    char *first = objc_object_data(object, base), *second = objc_object_data(object, leaf);
    CHECK(first >= (char *)object + 8 && second >= first + 12);
    CHECK_EQ((uintptr_t)second % _Alignof(long double), 0);
    CHECK_EQ(second, (objc_object_data)(object, leaf));
    CHECK_STR(object_getClassName(object), "Leaf");
    CHECK_EQ(object_getClass(object), leaf);
    CHECK_EQ(objc_lookUpClass("Leaf"), leaf);
    CHECK_STR(class_getName(class_getSuperclass(base)), "NSObject");
    CHECK(objc_is_kind_of(object, base) && !objc_is_kind_of(object, node_class));
    CHECK_EQ(objc_object_data(object, node_class), NULL);
    objc_release(object);
    CHECK_STR(order, "<base");
}

TEST(data_starts_zeroed_at_every_size) {
    for (size_t size = 1; size < 700; size += 7) {
        char name[32];
        snprintf(name, sizeof name, "Sized%zu", size);
        Class cls = objc_class_define(name, NULL, size, NULL);
        for (int round = 0; round < 3; round++) {
            id object = objc_object_new(cls);
            unsigned char *data = objc_object_data(object, cls);
            for (size_t i = 0; i < size; i++) CHECK_EQ(data[i], 0);
            memset(data, 0xff, size);
            objc_release(object);
        }
    }
}

TEST(bad_definitions_are_refused) {
    CHECK_EQ(objc_class_define(NULL, NULL, 8, NULL), NULL);
    CHECK_EQ(objc_class_define("", NULL, 8, NULL), NULL);
    CHECK_EQ(objc_class_define("Node", NULL, 8, NULL), NULL);
    CHECK_EQ(objc_class_define("NSObject", NULL, 8, NULL), NULL);
    CHECK_EQ(objc_class_define("Huge", NULL, SIZE_MAX, NULL), NULL);
    CHECK_EQ(objc_class_define("Huge", NULL, (size_t)1 << 32, NULL), NULL);
    CHECK_EQ(objc_lookUpClass("Huge"), NULL);
    Class metaclass = object_getClass((id)node_class);
    CHECK_EQ(objc_class_define("OnMeta", metaclass, 8, NULL), NULL);
    CHECK_EQ(objc_object_new(metaclass), NULL);
}

TEST(null_is_accepted_everywhere) {
    objc_release(NULL);
    CHECK(!objc_retain(NULL) && !objc_object_new(NULL) && !objc_copy(NULL) && !objc_mutable_copy(NULL));
    CHECK(!object_getClass(NULL) && !class_getSuperclass(NULL) && !objc_lookUpClass(NULL));
    CHECK(!objc_object_data(NULL, NULL) && !objc_object_data(NULL, node_class) && !objc_object_data(TAGGED, node_class));
    CHECK(!objc_is_kind_of(NULL, node_class) && objc_equal(NULL, NULL));
    CHECK_EQ(objc_retain_count(NULL), 0);
    CHECK_STR(object_getClassName(NULL), "nil");
}

TEST(an_object_equals_only_itself_and_cannot_be_copied) {
    id first = new_node(NULL), second = new_node(NULL);
    CHECK(objc_equal(first, first) && !objc_equal(first, second) && !objc_equal(first, NULL));
    CHECK(objc_hash(first) != objc_hash(second));
    CHECK(!objc_copy(first) && !objc_mutable_copy(first));
    objc_release(first), objc_release(second);
}
