#include <objrt.h>

#include "check.h"

static int finalized;

static void count_death(id object) {
    (void)object;
    finalized++;
}

static id new_thing(void) {
    static Class thing;
    if (!thing) thing = objc_class_define("Thing", NULL, 0, count_death);
    return objc_object_new(thing);
}

static id number(int64_t value) { return objc_number_from_int64(value); }
static id text(const char *utf8) { return objc_string_from_utf8(utf8, strlen(utf8)); }

static int64_t value_of(id boxed) {
    int64_t value = -1;
    objc_number_get_int64(boxed, &value);
    return value;
}

/* The array's one-digit elements, read as one decimal number. */
static int64_t digits(id array) {
    size_t count;
    const id *items = objc_array_items(array, &count);
    int64_t all = 0;
    for (size_t i = 0; i < count; i++) all = all * 10 + value_of(items[i]);
    return all;
}

static int by_value(id a, id b, void *sign) { return (int)(value_of(a) - value_of(b)) * *(int *)sign; }

static int by_meddling(id a, id b, void *array) {
    objc_array_append(array, a);
    return a != b;
}

TEST(arrays) {
    id array = objc_array_new();
    int descending = -1;
    CHECK(objc_array_append(array, number(2)) && objc_array_append_owned(array, number(3)));
    CHECK(objc_array_insert(array, 0, number(1)) && objc_array_insert(array, 3, number(4)));
    CHECK(objc_array_set(array, 1, number(9)) && objc_array_remove(array, 2));
    CHECK_EQ(digits(array), 194);
    CHECK_EQ(objc_array_index_of(array, objc_number_from_double(4)), 2);
    CHECK_EQ(objc_array_index_of(array, number(5)), SIZE_MAX);
    CHECK(objc_array_sort(array, by_value, &descending));
    CHECK(objc_array_count(array) == 3 && value_of(objc_array_get(array, 0)) == 9);

    id items[] = {number(9), number(4), number(1), NULL};
    id frozen = objc_array_from_objects(items, 3), copy = objc_copy(array);
    CHECK(objc_equal(frozen, array) && objc_hash(frozen) == objc_hash(copy));
    CHECK(objc_is_array(frozen) && !objc_is_dictionary(frozen) && !objc_is_set(frozen) && !objc_is_array(NULL));
    CHECK(!objc_array_from_objects(items, 4) && !objc_array_from_objects(NULL, 1) && !objc_array_from_objects(items, SIZE_MAX));
    CHECK(!objc_array_get(array, 3) && !objc_array_set(array, 3, copy) && !objc_array_insert(array, 4, copy));
    CHECK(!objc_array_remove(array, 3) && !objc_array_append(array, NULL) && !objc_array_sort(array, NULL, NULL));
    CHECK_EQ(digits(array), 941);
    CHECK(!objc_array_sort(array, by_meddling, array));
    CHECK(objc_array_clear(array) && objc_array_count(array) == 0);
    CHECK_EQ(digits(copy), 941);
    objc_release(array), objc_release(frozen), objc_release(copy);
}

TEST(dictionaries) {
    id dictionary = objc_dictionary_new(), key = text("a key too long to be tagged");
    id changing = objc_mutable_copy(key);
    finalized = 0;
    CHECK(objc_dictionary_set_owned(dictionary, objc_retain(changing), new_thing()));
    CHECK_EQ(objc_retain_count(changing), 1);
    CHECK_EQ(objc_retain_count(objc_dictionary_get(dictionary, key)), 1);
    CHECK(objc_dictionary_set(dictionary, key, number(1)));
    CHECK_EQ(finalized, 1);
    CHECK(!objc_dictionary_set(dictionary, key, NULL) && !objc_dictionary_set_owned(dictionary, NULL, new_thing()));
    CHECK_EQ(finalized, 2);
    id frozen = objc_dictionary_from_objects(&key, (id[]){number(1)}, 1);
    CHECK(objc_is_dictionary(frozen) && objc_equal(dictionary, frozen));
    CHECK(objc_dictionary_remove(dictionary, changing) && !objc_dictionary_remove(dictionary, key));
    CHECK(objc_dictionary_count(dictionary) == 0 && !objc_dictionary_get(dictionary, key));

    id thing = new_thing();
    CHECK(objc_dictionary_set(dictionary, thing, number(7)));
    CHECK_EQ(value_of(objc_dictionary_get(dictionary, thing)), 7);
    CHECK(objc_dictionary_clear(dictionary) && objc_retain_count(thing) == 1);
    objc_release(dictionary), objc_release(frozen), objc_release(key), objc_release(changing), objc_release(thing);
}

TEST(sets) {
    id set = objc_set_new(), frozen = objc_set_from_objects((id[]){number(1), number(1)}, 2);
    CHECK(objc_set_add(set, number(1)) && objc_set_add(set, objc_number_from_double(1)) && !objc_set_add(set, NULL));
    CHECK(objc_is_set(set) && objc_set_count(set) == 1 && objc_equal(set, frozen));
    CHECK(objc_set_contains(set, number(1)) && !objc_set_contains(set, number(2)));
    CHECK(objc_set_remove(set, number(1)) && !objc_set_remove(set, number(1)) && objc_set_clear(set));
    objc_release(set), objc_release(frozen);
}

TEST(the_wrong_kind_of_value_and_immutable_ones_are_refused) {
    id one = number(1);
    id values[] = {NULL, one, new_thing(), objc_array_from_objects(&one, 1), objc_set_from_objects(&one, 1),
                   objc_dictionary_from_objects(&one, &one, 1)};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        id it = values[i];
        finalized = 0;
        CHECK(!objc_array_append_owned(it, new_thing()) && !objc_dictionary_set_owned(it, one, new_thing()));
        CHECK_EQ(finalized, 2);
        CHECK(!objc_array_remove(it, 0) && !objc_array_clear(it) && !objc_array_set(it, 0, one));
        CHECK(!objc_dictionary_remove(it, one) && !objc_dictionary_clear(it));
        CHECK(!objc_set_add(it, one) && !objc_set_remove(it, one) && !objc_set_clear(it));
        CHECK_EQ(objc_array_count(it) + objc_dictionary_count(it) + objc_set_count(it), i >= 3);
        objc_iterator iterator = objc_iterate(it);
        CHECK_EQ(objc_iterator_next(&iterator, NULL, NULL), i >= 3);
        objc_release(it);
    }
}

TEST(iteration) {
    id collections[] = {objc_array_new(), objc_set_new(), objc_dictionary_new()};
    for (int i = 0; i < 100; i++) {
        objc_array_append(collections[0], number(i));
        objc_set_add(collections[1], number(i));
        objc_dictionary_set(collections[2], number(i), number(i * i));
    }
    for (int kind = 0; kind < 3; kind++) {
        id item, value;
        int seen = 0;
        objc_iterator iterator = objc_iterate(collections[kind]);
        for (; objc_iterator_next(&iterator, &item, &value); seen++) {
            CHECK_EQ(value_of(item), seen);
            CHECK_EQ(value_of(value), kind == 2 ? seen * seen : seen);
        }
        CHECK(seen == 100 && !iterator.mutated);

        iterator = objc_iterate(collections[kind]);
        CHECK(objc_iterator_next(&iterator, &item, NULL));
        CHECK(objc_array_remove(collections[kind], 0) || objc_set_remove(collections[kind], item) ||
              objc_dictionary_remove(collections[kind], item));
        CHECK(!objc_iterator_next(&iterator, &item, NULL) && iterator.mutated);
        objc_release(collections[kind]);
    }
}

TEST(a_million_nested_arrays_are_freed) {
#ifdef CHECK_EMULATED
    enum { DEPTH = 100000 };
#else
    enum { DEPTH = 1000000 };
#endif
    id nest = new_thing();
    for (int i = 0; i < DEPTH; i++) {
        id outer = objc_array_new();
        objc_array_append_owned(outer, nest);
        nest = outer;
    }
    finalized = 0;
    objc_release(nest);
    CHECK_EQ(finalized, 1);
}
