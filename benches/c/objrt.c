// objrt from C.
#include <objrt.h>
#include <stdio.h>

static id new_item(void) {
    static Class item_class;
    if (!item_class) item_class = objc_class_define("Item", NULL, 16, NULL);
    return objc_object_new(item_class);
}

#define Item struct objc_object
#define retain_item objc_retain
#define release_item objc_release
#define count_of objc_retain_count
#include "counting.h"

ROW("weak load + release") {
    id item = new_item(), weak;
    objc_initWeak(&weak, item);
    REPEAT(1) {
        id loaded = objc_loadWeakRetained(&weak);
        EXPECT(loaded == item);
        objc_release(loaded);
    }
    objc_destroyWeak(&weak);
    objc_release(item);
}

ROW("weak init + destroy") {
    id item = new_item(), weak;
    REPEAT(1) {
        EXPECT(objc_initWeak(&weak, item) == item);
        objc_destroyWeak(&weak);
    }
    objc_release(item);
}

ROW("new, weak reference, release") {
    REPEAT(1) {
        id item = new_item(), weak;
        objc_initWeak(&weak, item);
        objc_release(item);
        EXPECT(!objc_loadWeakRetained(&weak));
        objc_destroyWeak(&weak);
    }
}

ROW("lock + unlock") {
    id item = new_item();
    REPEAT(1) EXPECT(objc_sync_enter(item) == 0 && objc_sync_exit(item) == 0);
    objc_release(item);
}

static const int64_t SMALL = 123456, TOO_LARGE_TO_TAG = INT64_MAX - 123456;

static void make_and_read(int64_t value) {
    REPEAT(1) {
        HIDE(value);
        id number = objc_number_from_int64(value);
        HIDE(number);
        int64_t read;
        EXPECT(objc_number_get_int64(number, &read) && read == value);
        objc_release(number);
    }
}

static void only_make(int64_t value) {
    REPEAT(1) {
        HIDE(value);
        id number = objc_number_from_int64(value);
        KEEP(number);
        EXPECT(objc_is_tagged(number) == (value == SMALL));
        objc_release(number);
    }
}

static void only_read(int64_t value) {
    id number = objc_number_from_int64(value);
    REPEAT(1) {
        HIDE(number);
        int64_t read;
        EXPECT(objc_number_get_int64(number, &read) && read == value);
    }
    objc_release(number);
}

ROW("small integer: make and read") { make_and_read(SMALL); }
ROW("small integer: make") { only_make(SMALL); }
ROW("small integer: read") { only_read(SMALL); }
ROW("heap integer: make and read") { make_and_read(TOO_LARGE_TO_TAG); }
ROW("heap integer: make") { only_make(TOO_LARGE_TO_TAG); }
ROW("heap integer: read") { only_read(TOO_LARGE_TO_TAG); }

ROW("fractional double: make and read") {
    REPEAT(1) {
        id number = objc_number_from_double(3.1415927);
        double read;
        EXPECT(objc_number_get_double(number, &read) && read == 3.1415927);
        objc_release(number);
    }
}

static void make_strings(const char *text) {
    size_t length = strlen(text);
    REPEAT(1) objc_release(objc_string_from_utf8(text, length));
    char read[64];
    id string = objc_string_from_utf8(text, length);
    EXPECT(objc_string_get_utf8(string, read, sizeof read) == length && strcmp(read, text) == 0);
    objc_release(string);
}

ROW("string of 3 bytes") { make_strings(TEXT_3); }
ROW("string of 9 bytes") { make_strings(TEXT_9); }
ROW("string of 32 bytes") { make_strings(TEXT_32); }

ROW("append 11 bytes") {
    id empty = objc_string_from_utf8("", 0), piece = objc_string_from_utf8(TEXT_11, 11);
    REPEAT(ELEMENTS) {
        id text = objc_mutable_copy(empty);
        EACH(index, ELEMENTS) objc_string_append(text, piece);
        EXPECT(objc_string_length(text) == 11 * ELEMENTS);
        objc_release(text);
    }
    objc_release(piece);
    objc_release(empty);
}

static id new_array(id element) {
    id array = objc_array_new();
    EACH(index, ELEMENTS) objc_array_append(array, element);
    EXPECT(objc_array_count(array) == ELEMENTS);
    return array;
}

ROW("array add") {
    id item = new_item();
    REPEAT(ELEMENTS) objc_release(new_array(item));
    objc_release(item);
}

ROW("array enumerate") {
    id item = new_item(), array = new_array(item);
    REPEAT(ELEMENTS) {
        size_t seen = 0, count = 0;
        const id *elements = objc_array_items(array, &count);
        EACH(index, count) seen += elements[index] == item;
        EXPECT(seen == ELEMENTS);
    }
    objc_release(array);
    objc_release(item);
}

typedef id MakeKey(size_t index);

static id string_key(size_t index) {
    char text[32];
    return objc_string_from_utf8(text, (size_t)snprintf(text, sizeof text, KEY_FORMAT, index));
}

static id number_key(size_t index) { return objc_number_from_int32(key_number(index)); }

/// Replaces the keys of the last call by new, equal ones.
static const id *make_keys(MakeKey make_key) {
    static id keys[ELEMENTS];
    EACH(index, ELEMENTS) {
        objc_release(keys[index]);
        keys[index] = make_key(index);
    }
    return keys;
}

static id new_dictionary(const id keys[ELEMENTS]) {
    id dictionary = objc_dictionary_new();
    EACH(index, ELEMENTS) objc_dictionary_set(dictionary, keys[index], objc_number_from_int64((int64_t)index));
    EXPECT(objc_dictionary_count(dictionary) == ELEMENTS);
    return dictionary;
}

static void set_all(MakeKey make_key) {
    const id *keys = make_keys(make_key);
    REPEAT(ELEMENTS) objc_release(new_dictionary(keys));
}

static void get_all(MakeKey make_key) {
    id dictionary = new_dictionary(make_keys(make_key));
    const id *keys = make_keys(make_key);
    REPEAT(ELEMENTS) EACH(index, ELEMENTS) {
        EXPECT(objc_dictionary_get(dictionary, keys[index]) == objc_number_from_int64((int64_t)index));
    }
    objc_release(dictionary);
}

ROW("dictionary set, string key") { set_all(string_key); }
ROW("dictionary get, string key") { get_all(string_key); }
ROW("dictionary set, number key") { set_all(number_key); }
ROW("dictionary get, number key") { get_all(number_key); }
