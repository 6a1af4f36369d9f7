// The rows of any C++ smart pointer. The including file defines `make_item()`, which gives a handle to an object
// with 16 bytes of fields, and `count_of(handle)`.
#pragma once

#include <vector>

#include "harness.h"

ROW("retain + release") {
    auto item = make_item();
    REPEAT(1) {
        auto copy = item;
        KEEP(copy.get());
    }
    EXPECT(count_of(item) == 1);
}

ROW("new + release") {
    REPEAT(1) {
        auto item = make_item();
        KEEP(item.get());
        EXPECT(item);
    }
}

ROW("build and free a million, each") {
    std::vector<decltype(make_item())> items(MILLION);
    size_t before = bench_resident();
    REPEAT(MILLION) {
        for (auto &item : items) item = make_item();
        bench_report_growth(before, MILLION);
        EXPECT(count_of(items.back()) == 1);
        for (auto &item : items) item = nullptr;
    }
}
