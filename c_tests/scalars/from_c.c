/* Numbers, dates, boxes, data and formats through <objrt.h>. */
#include <math.h>
#include <objrt.h>

#include "check.h"

#define TAG_LIMIT ((INT64_C(1) << 55) - 1)
#define COUNT(array) (sizeof array / sizeof *array)

/* Checks the text of a string, and releases it. */
#define CHECK_TEXT(string, expected)                     \
    do {                                                 \
        char utf8[100] = "(no string)";                  \
        id made = (string);                              \
        if (made) objc_string_get_utf8(made, utf8, 100); \
        CHECK_STR(utf8, expected);                       \
        objc_release(made);                              \
    } while (0)

/* Checks that two numbers are the same but for their addresses, and releases them. */
static void check_alike(id inlined, id exported) {
    CHECK(objc_is_tagged(exported) ? inlined == exported : !objc_is_tagged(inlined));
    CHECK(objc_equal(inlined, exported));
    CHECK_STR(objc_number_type(inlined), objc_number_type(exported));
    objc_release(inlined);
    objc_release(exported);
}

/* Checks that both forms of each getter say the same of a value, and releases it. */
static void check_read_alike(id value) {
    int64_t wide[2] = {7, 7};
    int32_t narrow[2] = {7, 7};
    CHECK_EQ(objc_number_get_int64(value, &wide[0]), (objc_number_get_int64)(value, &wide[1]));
    CHECK_EQ(objc_number_get_int32(value, &narrow[0]), (objc_number_get_int32)(value, &narrow[1]));
    CHECK_EQ(objc_number_get_int64(value, NULL), (objc_number_get_int64)(value, NULL));
    CHECK(wide[0] == wide[1] && narrow[0] == narrow[1]);
    objc_release(value);
}

TEST(inline_and_exported_forms_agree) {
    for (int power = 0; power < 64; power++) {
        for (int step = 0; step < 6; step++) {
            uint64_t bits = (step < 3 ? 1 : -1) * (UINT64_C(1) << power) + step % 3 - 1;
            check_alike(objc_number_from_int32((int32_t)bits), (objc_number_from_int32)((int32_t)bits));
            check_alike(objc_number_from_uint32((uint32_t)bits), (objc_number_from_uint32)((uint32_t)bits));
            check_alike(objc_number_from_int64((int64_t)bits), (objc_number_from_int64)((int64_t)bits));
            check_alike(objc_number_from_uint64(bits), (objc_number_from_uint64)(bits));
            check_read_alike(objc_number_from_int64((int64_t)bits));
            check_read_alike(objc_number_from_uint64(bits));
            check_read_alike(objc_number_from_double((int64_t)bits / 2.0));
        }
    }
    id others[] = {NULL, objc_null(), objc_number_from_bool(true), objc_date_from_seconds(1), objc_string_from_utf8("1", 1)};
    for (size_t i = 0; i < COUNT(others); i++) check_read_alike(others[i]);
}

static uint64_t payload_of(id value, uint16_t expected_tag) {
    uint16_t tag = 0;
    uint64_t payload = 0;
    CHECK(objc_tagged_decode(value, &tag, &payload) && tag == expected_tag);
    CHECK_EQ(objc_retain_count(value), SIZE_MAX);
    return payload;
}

TEST(payloads_classes_and_counts) {
    CHECK_EQ(payload_of(objc_number_from_int8(1), 3), 0x10);
    CHECK_EQ(payload_of(objc_number_from_uint8(1), 3), 0x11);
    CHECK_EQ(payload_of(objc_number_from_int16(1), 3), 0x11);
    CHECK_EQ(payload_of(objc_number_from_uint16(1), 3), 0x12);
    for (int i = 1; i <= 3; i++) CHECK_EQ(payload_of(objc_number_from_int32(i), 3), i << 4 | 2);
    CHECK_EQ(payload_of(objc_number_from_float(2), 3), 0x24);
    CHECK_EQ(payload_of(objc_number_from_double(2), 3), 0x25);
    CHECK_EQ(payload_of(objc_date_from_seconds(0), 6), 0);
    CHECK_STR(object_getClassName(objc_date_from_now()), "__NSTaggedDate");
    CHECK_EQ(objc_retain_count(objc_number_from_bool(false)), SIZE_MAX);

    id heap[] = {objc_number_from_double(3.1415927), objc_number_from_uint64(UINT64_MAX), objc_number_from_int64(-TAG_LIMIT - 1)};
    for (size_t i = 0; i < COUNT(heap); i++) {
        CHECK_STR(object_getClassName(heap[i]), "__NSCFNumber");
        CHECK_EQ(objc_retain_count(heap[i]), 1);
        CHECK(objc_copy(heap[i]) == heap[i] && objc_retain_count(heap[i]) == 2 && !objc_mutable_copy(heap[i]));
        objc_release(heap[i]);
        objc_release(heap[i]);
    }
}

TEST(getters_refuse_what_does_not_fit) {
    id largest = objc_number_from_uint64(UINT64_MAX), tenth = objc_number_from_double(0.1);
    id odd = objc_number_from_int64((INT64_C(1) << 53) + 1), yes = objc_number_from_bool(true);
    uint64_t whole = 0;
    double real = 0;
    bool truth = false;
    CHECK(objc_number_get_uint64(largest, &whole) && whole == UINT64_MAX);
    CHECK(objc_number_get_double(tenth, &real) && real == 0.1);
    CHECK(objc_number_get_bool(objc_number_from_double(1), &truth) && truth);
    CHECK(!objc_number_get_int64(largest, NULL) && !objc_number_get_int64(tenth, NULL));
    CHECK(!objc_number_get_double(largest, &real) && !objc_number_get_double(odd, &real) && real == 0.1);
    CHECK(!objc_number_get_float(tenth, NULL) && objc_number_get_float(yes, NULL));
    CHECK(!objc_number_get_uint32(objc_number_from_int32(-1), NULL) && !objc_number_get_bool(odd, NULL));
    CHECK(!objc_number_get_double(NULL, &real) && !objc_number_get_double(objc_null(), &real));
    CHECK(objc_is_number(yes) && objc_is_boolean(yes) && !objc_is_boolean(objc_number_from_int8(1)));
    CHECK(!objc_is_number(NULL) && !objc_number_type(objc_null()));
    objc_release(largest);
    objc_release(tenth);
}

TEST(comparison) {
    id half = objc_number_from_double(0.5), one = objc_number_from_int32(1), date = objc_date_from_seconds(1);
    int order = 9;
    CHECK(!objc_compare(one, date, &order) && !objc_compare(one, NULL, &order) && order == 9);
    CHECK(!objc_equal(one, date));
    CHECK(objc_compare(half, one, &order) && order == -1);
    CHECK(objc_compare(objc_number_from_bool(true), one, &order) && order == 0);
    CHECK_EQ(objc_hash(objc_number_from_bool(true)), objc_hash(one));
    CHECK(objc_compare(date, objc_date_from_seconds(0), &order) && order == 1);
    CHECK(objc_compare(objc_string_from_utf8("a", 1), objc_string_from_utf8("b", 1), &order) && order == -1);
    objc_release(half);
}

TEST(dates_read_back) {
    const double seconds[] = {0, 7e8 + 0.1, -1, 1e300, 0x1p-16};
    for (size_t i = 0; i < COUNT(seconds); i++) {
        double read = NAN;
        id date = objc_date_from_seconds(seconds[i]);
        CHECK(objc_date_get_seconds(date, &read) && read == seconds[i]);
        objc_release(date);
    }
    CHECK(!objc_date_get_seconds(NULL, NULL) && !objc_date_get_seconds(objc_number_from_int32(1), NULL));
}

TEST(boxes) {
    struct { int32_t x, y; } point = {1, 2}, read = {0, 0};
    id box = objc_box_from_bytes(&point, sizeof point, "{Point=ii}");
    id same = objc_box_from_bytes(&point, sizeof point, "{Point=ii}");
    id named = objc_box_from_bytes(&point, sizeof point, "struct point");
    CHECK(objc_box_get_bytes(named, &read, sizeof read) && read.y == 2);
    CHECK(!objc_box_get_bytes(box, &read, 4) && !objc_box_get_bytes(box, NULL, 8) && !objc_box_get_bytes(NULL, &read, 8));
    CHECK_STR(objc_box_type(named), "struct point");
    CHECK(objc_equal(box, same) && objc_hash(box) == objc_hash(same) && !objc_equal(box, named));
    CHECK(!objc_box_from_bytes(&point, 4, "{Point=ii}") && !objc_box_from_bytes(&point, SIZE_MAX, "any"));
    CHECK(!objc_box_from_bytes(NULL, 8, "any") && !objc_box_from_bytes(&point, 8, NULL));
    objc_release(box);
    objc_release(same);
    objc_release(named);
}

TEST(data) {
    id fixed = objc_data_from_bytes("abab", 4), growing = objc_data_new();
    size_t length = 0;
    CHECK(objc_data_append(growing, "ab", 2) && objc_data_append(growing, objc_data_bytes(growing, NULL), 2));
    CHECK(objc_equal(fixed, growing) && objc_hash(fixed) == objc_hash(growing));
    id copy = objc_copy(growing), changing = objc_mutable_copy(fixed);
    CHECK(objc_data_set_length(growing, 1) && objc_data_append(growing, NULL, 2));
    ((char *)objc_data_mutable_bytes(growing))[1] = 'z';
    CHECK(!objc_data_append(growing, "", SIZE_MAX) && !objc_data_set_length(growing, SIZE_MAX));
    CHECK_STR(objc_data_bytes(growing, &length), "az");
    CHECK(length == 3 && objc_equal(copy, fixed) && objc_data_append(changing, "c", 1));
    CHECK(!objc_data_append(fixed, "c", 1) && !objc_data_mutable_bytes(copy) && !objc_data_bytes(objc_null(), NULL));
    CHECK(!objc_data_from_bytes(NULL, 1) && !objc_data_from_bytes("", SIZE_MAX));
    id all[] = {fixed, growing, copy, changing};
    for (size_t i = 0; i < COUNT(all); i++) objc_release(all[i]);
}

TEST(formats) {
    int stored = 0;
    CHECK_TEXT(objc_string_from_format("é %d %s %.1f", 1, "ü", 2.5), "é 1 ü 2.5");
    CHECK_TEXT(objc_string_from_format("%@ %@ %@", objc_number_from_int32(1), NULL, objc_date_from_seconds(0)),
               "1 (null) 2001-01-01 00:00:00 +0000");
    CHECK(!objc_string_from_format(NULL) && !objc_string_from_format("\xff") && !objc_string_from_format("%n", &stored));

    id fixed = objc_string_from_format("a"), text = objc_mutable_copy(fixed);
    CHECK(objc_string_append_format(text, "%@%d", text, 1));
    CHECK(!objc_string_append_format(text, "lost%n", &stored) && !objc_string_append_format(fixed, "b"));
    CHECK_TEXT(text, "aa1");
}
