# shellcheck shell=bash
# Sourced by each scenario, c_tests/<area>/<name>.sh, as `. "$SCENARIO"`.
#
# A scenario starts in an empty directory. Its environment has:
#   ROOT              the source tree; a scenario's own sources go in c_tests/<area>/<name>/
#   STAGE             the prefix of a staged install, which PKG_CONFIG_PATH names too
#   ARCH, LAYOUT      what that install was built for, and PROFILE: dev or release
#   CC CXX OBJC OBJCXX  compilers for it; CROSS is the prefix of its binutils
#   RUN               what to put before a program to run it: empty, or qemu
# `make test` runs it natively, and on aarch64 too if it has the line "# also: aarch64".

set -eu -o pipefail
# shellcheck disable=SC2034
FIXTURES=${0%.sh} HELLO=$ROOT/c_tests/toolchain/hello
passed=0 failed=0 skipped=0

# check NAME COMMAND...: one test. It passes if the command, or every step of the function, succeeds.
check() {
    echo "test $1"
    set +e
    (set -e; "${@:2}") >.output 2>&1
    local status=$?
    set -e
    if [ "$status" = 0 ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        cat .output
        echo "FAILED: $1 (status $status)"
    fi
}

# needs TOOL...: skips the rest of the scenario unless they are all installed.
needs() {
    for tool; do
        command -v "$tool" >/dev/null || skip "$tool is not installed"
    done
}

# skip REASON: ends the scenario as skipped.
skip() {
    echo "SKIPPED: $1"
    skipped=1
    exit 0
}

# prints TEXT COMMAND...: the command succeeds, and its output holds the text.
prints() {
    local output
    output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
    printf 'expected success and "%s" from %s, which said:\n%s\n' "$1" "${*:2}" "$output"
    return 1
}

# lacks TEXT COMMAND...: the command succeeds, and its output does not hold the text.
lacks() {
    local output
    output=$("${@:2}" 2>&1) && [[ $output != *"$1"* ]] && return
    printf 'expected success and no "%s" from %s, which said:\n%s\n' "$1" "${*:2}" "$output"
    return 1
}

# fails_with TEXT COMMAND...: the command fails, and its output holds the text.
fails_with() {
    local output
    ! output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
    printf 'expected failure and "%s" from %s, which said:\n%s\n' "$1" "${*:2}" "$output"
    return 1
}

# build PACKAGE COMPILER ARGUMENT...: compiles and links strictly, with pkg-config's flags last.
# PACKAGE may begin with pkg-config's options, and COMPILER may hold several words.
build() {
    # shellcheck disable=SC2046
    $2 -Wall -Wextra -Werror "${@:3}" $(pkg-config --cflags --libs $1)
}

summarise() {
    [ $? = 0 ] || failed=$((failed + 1))
    echo "$passed passed, $failed failed, $skipped skipped"
    exit $((failed != 0 || passed + skipped == 0))
}
trap summarise EXIT
