/* Tagged pointers from C: this process's own, and those of other formats. */
#include <objrt.h>

#include "check.h"

static int payload_bits(uint16_t tag) { return tag < 7 ? 60 : 52; }

TEST(every_tag_carries_its_widest_payloads) {
    for (uint16_t tag = 0; tag <= 263; tag++) {
        if (tag == 7) continue;
        uint64_t largest = (UINT64_C(1) << payload_bits(tag)) - 1, payloads[] = {0, 1, largest};
        for (size_t i = 0; i < 3; i++) {
            id value = objc_tagged_encode(tag, payloads[i]);
            uint16_t read_tag = 7;
            uint64_t payload = 2;
            CHECK(objc_is_tagged(value) && (objc_is_tagged)(value));
            CHECK(objc_tagged_decode(value, &read_tag, &payload));
            CHECK_EQ(read_tag, tag);
            CHECK_EQ(payload, payloads[i]);
        }
        CHECK_EQ(objc_tagged_encode(tag, largest + 1), NULL);
    }
}

TEST(signed_payloads_keep_their_sign) {
    for (uint16_t tag = 1; tag <= 201; tag += 200) {
        int64_t half = INT64_C(1) << (payload_bits(tag) - 1), values[] = {-half, -1, half - 1}, read;
        for (size_t i = 0; i < 3; i++) {
            CHECK(objc_tagged_decode_signed(objc_tagged_encode_signed(tag, values[i]), NULL, &read));
            CHECK_EQ(read, values[i]);
        }
        CHECK_EQ(objc_tagged_encode_signed(tag, half), NULL);
        CHECK_EQ(objc_tagged_encode_signed(tag, -half - 1), NULL);
    }
}

TEST(reserved_tags_and_plain_pointers_are_refused) {
    CHECK_EQ(objc_tagged_encode(7, 0), NULL);
    CHECK_EQ(objc_tagged_encode(264, 0), NULL);
    CHECK_EQ(objc_tagged_encode_signed(UINT16_MAX, 0), NULL);
    uint64_t untouched = 5;
    CHECK(!objc_is_tagged(&untouched) && !(objc_is_tagged)(&untouched) && !objc_is_tagged(NULL));
    CHECK(!objc_tagged_decode(&untouched, NULL, &untouched) && !objc_tagged_decode(NULL, NULL, NULL));
    CHECK_EQ(untouched, 5);
}

TEST(a_free_tag_takes_one_class) {
    Class colour = objc_class_define("Colour", NULL, 0, NULL), other = objc_class_define("Other", NULL, 0, NULL);
    uint16_t tags[] = {1, 8, 136, 263};
    for (size_t i = 0; i < 4; i++) {
        id value = objc_tagged_encode(tags[i], 0xff8800);
        CHECK_EQ(object_getClass(value), NULL);
        CHECK(objc_tagged_register_class(tags[i], colour) && objc_tagged_register_class(tags[i], colour));
        CHECK(!objc_tagged_register_class(tags[i], other));
        CHECK_EQ(objc_tagged_class(tags[i]), colour);
        CHECK_STR(object_getClassName(value), "Colour");
        CHECK(objc_is_kind_of(value, objc_lookUpClass("NSObject")));
        objc_release(objc_retain(value));
        CHECK_EQ(objc_retain_count(value), SIZE_MAX);
        CHECK_EQ(objc_object_data(value, colour), NULL);
    }
    CHECK_EQ(object_getClass(objc_tagged_encode(9, 0)), NULL);
    CHECK(!objc_tagged_register_class(7, other) && !objc_tagged_register_class(9, NULL));
    CHECK(!objc_tagged_register_class(9, object_getClass((id)other)));
    CHECK_EQ(objc_tagged_class(9), NULL);
}

TEST(other_formats_need_no_state) {
    uint64_t int_one[] = {0x127, 0xb000000000000012, 0x8000000000000093};
    for (uint32_t layout = 0; layout < 3; layout++) {
        objc_tagged_format format = {layout, 0, {0}};
        uint16_t tag;
        uint64_t payload;
        CHECK_EQ(objc_tagged_format_encode(&format, OBJC_TAG_NUMBER, 0x12), int_one[layout]);
        CHECK(objc_tagged_format_decode(&format, int_one[layout], &tag, &payload));
        CHECK(tag == OBJC_TAG_NUMBER && payload == 0x12);
        CHECK(!objc_tagged_format_decode(&format, 0x600001a27c00, &tag, &payload));
    }
    objc_tagged_format shuffled = {OBJC_TAGGED_LAYOUT_SPLIT, 0x30b0f70f6586ba80, {0, 1, 5, 6, 2, 3, 4}};
    CHECK_EQ(objc_tagged_format_encode(&shuffled, OBJC_TAG_NUMBER, 42 << 4 | 3), 0xb0b0f70f6586af9e);
    shuffled.permutation[0] = 1;
    objc_tagged_format no_layout = {3, 0, {0}};
    CHECK_EQ(objc_tagged_format_encode(&shuffled, 3, 0), 0);
    CHECK_EQ(objc_tagged_format_encode(&no_layout, 3, 0), 0);
    CHECK(!objc_tagged_format_decode(NULL, 0x127, NULL, NULL));
}

TEST(one_known_pointer_gives_the_key) {
    objc_tagged_format found, own = objc_tagged_format_current();
    CHECK(objc_tagged_format_recover(OBJC_TAGGED_LAYOUT_LSB, 0x19ec25e574ba1459, 3, 0x12, &found));
    CHECK_EQ(found.key, 0x19ec25e574ba157e);
    CHECK(!objc_tagged_format_recover(OBJC_TAGGED_LAYOUT_MSB, 0x19ec25e574ba1459, 3, 0x12, &found));

    uintptr_t bits = (uintptr_t)objc_tagged_encode(4, 99);
    CHECK_EQ(objc_tagged_format_encode(&own, 4, 99), bits);
    CHECK(objc_tagged_format_recover(own.layout, bits, 4, 99, &found));
    CHECK_EQ(found.key, own.key);
}
