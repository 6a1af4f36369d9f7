#!/usr/bin/env bash
# Files that begin as they would on a Mac compile with the usual flags.
. "$SCENARIO"
needs "${OBJC%% *}"

read -ra flags < <(pkg-config --cflags objrt-objc)
modules=(-fmodules -fmodules-cache-path=modules)

# runs_after LINES FLAG...
runs_after() {
    printf '%s\n#include "%s"\n' "$1" "$FIXTURES/annotations.m" >first.m
    build objrt-objc "$OBJC" -fobjc-arc "${@:2}" first.m -o first
    prints "7 {0, 1}" ./first
}

# compiles SOURCE FLAG...
compiles() {
    $OBJC "${flags[@]}" -xobjective-c -fobjc-arc -Wall -Werror -fsyntax-only "${@:2}" - <<<"$1"
}

# tests_characters FLAG...
tests_characters() {
    build objrt-objc "$OBJC" "$@" "$FIXTURES/character_tests.m" -o characters
    prints 111110001010 ./characters
}

check "Foundation first" runs_after ''
check "glibc first, fortified" runs_after '#include <string.h>' -O1 -D_FORTIFY_SOURCE=2 -D_GNU_SOURCE
check "strict C" runs_after '' -std=c11
check "Objective-C++" compiles "$(printf '#include <%s>\n' cstdlib cstring cerrno cstdio mutex Darwin.h "$FIXTURES/annotations.m")" \
    -xobjective-c++
check "glibc's __nonnull still counts" fails_with "null passed" compiles '#import <Foundation/Foundation.h>
int f(void) { return closedir(0); }' -include dirent.h
check "and so does Apple's" fails_with "null passed" compiles '#include <stdlib.h>
void f(void *__nonnull p) { f(0); }'

for level in -O0 -O2; do
    check "character tests fit a BOOL at $level" tests_characters $level
    check "and in Objective-C++ at $level" tests_characters $level -lstdc++ -xobjective-c++
done
check "the wide ones ignore a program's own macros" compiles $'#define isspace(c) missing\n#include <wctype.h>' -include ctype.h
check "character tests with modules" tests_characters "${modules[@]}"

check "@import" runs_after '@import Foundation;' "${modules[@]}"
check "@import after glibc" runs_after $'#include <stdlib.h>\n#include <pthread.h>\n@import Foundation;' "${modules[@]}"
while read -r module use; do
    check "@import $module" compiles "@import $module; void f(void) { (void)$use; }" "${modules[@]}"
done <<'ROWS'
Darwin              (mach_absolute_time() + strlen(""))
ObjectiveC          class_getName(NSObject.class)
ObjectiveC.runtime  objc_getClass("")
Foundation.NSString @"".length
Dispatch            dispatch_get_main_queue().description
CoreGraphics        CGRectIsNull(CGRectZero)
CoreFoundation      CFRangeMake(0, (UInt8)1)
ROWS

check "plain C sees none of it" fails_with TargetConditionals.h build objrt "$CC" -include TargetConditionals.h "$HELLO/hello.c"
