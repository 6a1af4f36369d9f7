/* Blocks that capture C++ objects, whose copying may throw. ARC assumes that it never does. */
#include <stdexcept>
#include <string>

#include <Block.h>

#include "check.h"

struct Tracked {
    static inline int live, copies_until_failure = -1;
    const Tracked *self = this;
    Tracked() { live++; }
    Tracked(const Tracked &) {
        if (copies_until_failure-- == 0) throw std::runtime_error("copy");
        live++;
    }
    ~Tracked() { live--; }
    bool was_constructed_here() const { return self == this; }
};

static bool (^kept)();

TEST(constructors_and_destructors_run) {
    {
        Tracked by_value;
        __block Tracked shared;
        std::string text(100, 'x');
        kept = Block_copy(^{ return by_value.was_constructed_here() && shared.was_constructed_here() && text.size() == 100; });
    }
    CHECK_EQ(Tracked::live, 2);
    CHECK(kept());
    Block_release(kept);
    CHECK_EQ(Tracked::live, 0);
}

TEST(a_copy_that_throws_leaves_nothing_behind) {
    for (int copies = 0; copies < 3; copies++) {
        Tracked first, second;
        __block Tracked shared;
        auto block = ^{ return first.was_constructed_here() && second.was_constructed_here() && shared.was_constructed_here(); };
        Tracked::copies_until_failure = copies;
        try {
            _Block_copy(block);
            CHECK(!"the copy succeeded");
        } catch (const std::runtime_error &) {
            CHECK(block());
        }
        kept = Block_copy(block);
        CHECK(kept());
        Block_release(kept);
    }
    CHECK_EQ(Tracked::live, 0);
}
