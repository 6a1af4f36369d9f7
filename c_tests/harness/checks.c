/* The harness itself: checks evaluate their operands once, and see a child die. */
#include "check.h"

static int order;

TEST(tests_run_in_source_order) { CHECK_EQ(order++, 0); }

TEST(operands_are_evaluated_once) {
    CHECK_EQ(order, 1);
    CHECK_EQ(1, order++);
    CHECK(order++ == 2);
    CHECK_STR(&"abcd"[order++], "d");
    CHECK_EQ(order, 4);
}

TEST(a_fatal_child_leaves_the_parent_alone) {
    CHECK_FATAL("boom", order = 0; fputs("a boom\n", stderr); abort());
    CHECK(order != 0);
}
