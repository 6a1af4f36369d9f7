#!/bin/bash
# Users' programs under Valgrind and the sanitizers, against the library as installed.
# shellcheck source=c_tests/scenario.sh disable=SC2046,SC2086
. "$SCENARIO"
needs valgrind setarch "${OBJC%% *}"

for tool in plain address thread; do
    flags="-O1 -gdwarf-4 -pthread -Wall -Wextra -Werror"
    [ $tool = plain ] || flags+=" -fsanitize=$tool"
    $CC $flags "$FIXTURES/program.c" $(pkg-config --cflags --libs objrt) -o c-$tool &
    $OBJC $flags -fobjc-arc "$FIXTURES/program.m" $(pkg-config --cflags --libs objrt-objc) -o objc-$tool
    wait $!
done

memcheck() { valgrind --quiet --leak-check=full --error-exitcode=1 "./$1-plain" "${@:2}"; }
# Older sanitizers cannot cope with a newer kernel's wide address randomisation.
sanitized() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}
asan() { sanitized "./$1-address" "${@:2}"; }
tsan() { sanitized "./$1-thread" "${@:2}"; }

is_silent() {
    "$@" >said 2>&1 || true
    echo 'total 600' | diff - said
}

# reports_only TEXT HEADINGS COMMAND...: it has the text, and one line that starts a report.
reports_only() {
    "${@:3}" >said 2>&1 && return 1
    cat said
    grep -qF "$1" said
    [ "$(grep -cE "$2" said)" = 1 ]
}
in_memcheck='^==[0-9]+== [^ ]'
in_asan='ERROR: AddressSanitizer|irect leak of'

for language in c objc; do
    for tool in memcheck asan tsan; do
        check "$language is silent under $tool" is_silent $tool $language
    done
    check "$language leak, memcheck" reports_only '1 blocks are definitely lost' "$in_memcheck" memcheck $language leak
    check "$language leak, asan" reports_only 'in 1 object(s)' "$in_asan" asan $language leak
    check "$language race, tsan" fails_with 'data race' tsan $language race
    for use in read retain call; do
        check "$language $use after release, asan" reports_only heap-use-after-free "$in_asan" asan $language $use
    done
done
check 'c read after release, memcheck' reports_only "free'd" "$in_memcheck" memcheck c read
check 'objc call after release, memcheck' fails_with "free'd" memcheck objc call
