// The C++ standard library.
#include <memory>
#include <mutex>

struct Item {
    long fields[2];
};

using WeakItem = std::weak_ptr<Item>;
static std::shared_ptr<Item> make_item() { return std::make_shared<Item>(); }
static size_t count_of(const std::shared_ptr<Item> &item) { return item.use_count(); }

#include "weak_handles.hpp"

ROW("lock + unlock") {
    std::recursive_mutex mutex;
    size_t entered = 0;
    REPEAT(1) {
        std::lock_guard<std::recursive_mutex> guard(mutex);
        entered++;
    }
    EXPECT(entered == bench_rounds());
}

ROW("array add") {
    auto item = make_item();
    REPEAT(ELEMENTS) {
        std::vector<std::shared_ptr<Item>> array;
        EACH(index, ELEMENTS) array.push_back(item);
        EXPECT(count_of(item) == 1 + ELEMENTS);
    }
}

ROW("array enumerate") {
    auto item = make_item();
    std::vector<std::shared_ptr<Item>> array(ELEMENTS, item);
    REPEAT(ELEMENTS) {
        KEEP(array.data());
        size_t seen = 0;
        for (const auto &element : array) seen += element == item;
        EXPECT(seen == ELEMENTS);
    }
}
