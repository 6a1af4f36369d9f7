// objrt from C++, row for row as objrt.c, to show that the handles cost nothing.
#include <objrt.hpp>

struct Item {
    long fields[2];
};

using WeakItem = objrt::weak<Item>;
static objrt::strong<Item> make_item() { return objrt::make<Item>(); }
static size_t count_of(const objrt::strong<Item> &item) { return objc_retain_count(item.get()); }

#include "weak_handles.hpp"

ROW("lock + unlock") {
    auto item = make_item();
    size_t entered = 0;
    REPEAT(1) {
        objrt::lock guard(item);
        entered++;
    }
    EXPECT(entered == bench_rounds());
}

ROW("small integer: make and read") {
    int64_t small = 123456;
    REPEAT(1) {
        HIDE(small);
        id number = objrt::box(small).detach();
        HIDE(number);
        EXPECT(objrt::as<int64_t>(objrt::adopt(number)) == small);
    }
}

ROW("fractional double: make and read") {
    REPEAT(1) EXPECT(objrt::as<double>(objrt::box(3.1415927)) == 3.1415927);
}
