#!/bin/bash
# clang 14 folds a local table's initialiser, and unless stopped leaves OBJC_STRING's records zero.
# shellcheck source=c_tests/scenario.sh disable=SC2046,SC2086
. "$SCENARIO"
needs "${OBJC%% *}"

cat >table.c <<'EOF'
#include <objrt.h>
#include <stdio.h>
int main(void) {
    const struct { id text; } rows[] = {{OBJC_STRING("one")}, {OBJC_STRING("two")}};
    puts(object_getClassName(rows[1].text));
}
EOF
$OBJC -Wall -Wextra -Werror table.c $(pkg-config --cflags --libs objrt) -o table
check constants_in_a_local_table prints __NSCFConstantString $RUN ./table
