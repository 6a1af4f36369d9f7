#!/usr/bin/env bash
# Each kind of check can fail, and `make test` counts what does.
. "$SCENARIO"

cat >failing.c <<'SOURCE'
#include "check.h"
TEST(condition) { CHECK(1 > 2); }
TEST(integers) { CHECK_EQ(1, 2); }
TEST(fractions) { CHECK_EQ(1.25, 1.5); }
TEST(strings) { CHECK_STR("a", NULL); }
TEST(child_survives) { CHECK_FATAL("a", fputs("a", stderr)); }
TEST(child_says_something_else) { CHECK_FATAL("boom", abort()); }
TEST(nothing) {}
TEST(passing) { CHECK(2 > 1); }
SOURCE
$CC -I"$ROOT/c_tests" failing.c -o failing

cat >failing.sh <<'SOURCE'
. "$SCENARIO"
first_step_fails() { false; true; }
check steps first_step_fails
check prints prints a echo b
check lacks lacks a echo a
check fails_with fails_with a echo a
needs a-tool-that-nobody-has
SOURCE

# is_tallied COUNTS COMMAND...
is_tallied() {
    mkdir -p inner && cd inner && rm -f tally
    TALLY=tally fails_with FAILED "$ROOT/c_tests/record.sh" name "${@:2}"
    test "$(cut -d " " -f 1-3 tally)" = "$1"
}

check "a program's failures" is_tallied "1 7 0" ../failing
check "a scenario's failures and skips" is_tallied "0 4 1" bash ../failing.sh
check "a crash" is_tallied "0 1 0" false
