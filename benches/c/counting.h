// The rows of any counted object in C. The including file defines the type `Item`, with 16 bytes of fields, and
// `new_item`, `retain_item`, `release_item` and `count_of`.
#pragma once

#include <string.h>

#include "harness.h"

ROW("retain + release") {
    Item *item = new_item();
    REPEAT(1) {
        KEEP(retain_item(item));
        release_item(item);
    }
    EXPECT(count_of(item) == 1);
    release_item(item);
}

ROW("new + release") {
    REPEAT(1) {
        Item *item = new_item();
        EXPECT(item);
        release_item(item);
    }
}

ROW("build and free a million, each") {
    static Item *items[MILLION];
    memset(items, 1, sizeof items);
    size_t before = bench_resident();
    REPEAT(MILLION) {
        EACH(index, MILLION) items[index] = new_item();
        bench_report_growth(before, MILLION);
        EXPECT(count_of(items[MILLION - 1]) == 1);
        EACH(index, MILLION) release_item(items[index]);
    }
}
