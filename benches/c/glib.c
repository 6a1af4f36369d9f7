// GLib: GObject for objects, GVariant for values, and its own strings and collections.
#include <glib-object.h>
#include <string.h>

#include "harness.h"

static GObject *new_item(void) {
    static GType type;
    if (!type) {
        type = g_type_register_static_simple(G_TYPE_OBJECT, "Item", sizeof(GObjectClass), NULL, sizeof(GObject) + 16, NULL, 0);
    }
    return g_object_new(type, NULL);
}

#define Item GObject
#define retain_item g_object_ref
#define release_item g_object_unref
#define count_of(item) ((item)->ref_count)
#include "counting.h"

ROW("weak load + release") {
    GObject *item = new_item();
    GWeakRef weak;
    g_weak_ref_init(&weak, item);
    REPEAT(1) {
        GObject *loaded = g_weak_ref_get(&weak);
        EXPECT(loaded == item);
        g_object_unref(loaded);
    }
    g_weak_ref_clear(&weak);
    g_object_unref(item);
}

ROW("small integer: make and read") {
    REPEAT(1) {
        GVariant *number = g_variant_new_int64((gint64)turn);
        EXPECT(g_variant_get_int64(number) == (gint64)turn);
        g_variant_unref(number);
    }
}

ROW("fractional double: make and read") {
    REPEAT(1) {
        GVariant *number = g_variant_new_double(3.1415927);
        EXPECT(g_variant_get_double(number) == 3.1415927);
        g_variant_unref(number);
    }
}

static void make_strings(const char *text) {
    REPEAT(1) g_variant_unref(g_variant_new_string(text));
    GVariant *string = g_variant_new_string(text);
    EXPECT(strcmp(g_variant_get_string(string, NULL), text) == 0);
    g_variant_unref(string);
}

ROW("string of 3 bytes") { make_strings(TEXT_3); }
ROW("string of 9 bytes") { make_strings(TEXT_9); }
ROW("string of 32 bytes") { make_strings(TEXT_32); }

ROW("append 11 bytes") {
    REPEAT(ELEMENTS) {
        GString *text = g_string_new(NULL);
        EACH(index, ELEMENTS) g_string_append_len(text, TEXT_11, 11);
        EXPECT(text->len == 11 * ELEMENTS);
        g_string_free(text, TRUE);
    }
}

// The tables own their string keys, and hold number keys and values as plain words: GLib at its fastest.
static GHashTable *new_table(const gpointer keys[ELEMENTS], bool strings) {
    GHashTable *table = strings ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) : g_hash_table_new(NULL, NULL);
    EACH(index, ELEMENTS) g_hash_table_insert(table, strings ? g_strdup(keys[index]) : keys[index], GSIZE_TO_POINTER(index));
    EXPECT(g_hash_table_size(table) == ELEMENTS);
    return table;
}

static const gpointer *make_keys(bool strings) {
    static char texts[ELEMENTS][32];
    static gpointer keys[ELEMENTS];
    EACH(index, ELEMENTS) {
        g_snprintf(texts[index], sizeof texts[index], KEY_FORMAT, index);
        keys[index] = strings ? texts[index] : GINT_TO_POINTER(key_number(index));
    }
    return keys;
}

static void set_all(bool strings) {
    const gpointer *keys = make_keys(strings);
    REPEAT(ELEMENTS) g_hash_table_unref(new_table(keys, strings));
}

static void get_all(bool strings) {
    const gpointer *keys = make_keys(strings);
    GHashTable *table = new_table(keys, strings);
    REPEAT(ELEMENTS) EACH(index, ELEMENTS) EXPECT(g_hash_table_lookup(table, keys[index]) == GSIZE_TO_POINTER(index));
    g_hash_table_unref(table);
}

ROW("dictionary set, string key") { set_all(true); }
ROW("dictionary get, string key") { get_all(true); }
ROW("dictionary set, number key") { set_all(false); }
ROW("dictionary get, number key") { get_all(false); }
