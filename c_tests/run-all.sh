#!/usr/bin/env bash
# `make test`: gets the tools, runs every suite that has them, and adds up the results.
set -u
mkdir -p build
export TALLY=$PWD/build/tally
# The command then shares its dependencies with the Rust tests, which saves a minute.
export COMMAND_PROFILE=dev
: >"$TALLY"

# has SUITE GROUP...: whether the suite's tools are there. If not, it counts as skipped.
has() {
    packaging/provision.sh "${@:2}" && return
    echo "skipped $1"
    echo "0 0 1 0 $1" >>"$TALLY"
    return 1
}

# loom needs a build of its own, so it runs with the slow tests.
suites=(suite-rust)
[ -z "${SLOW:-}" ] || suites+=(suite-loom)
if has "the C tests" native; then
    suites=(suite-release suite-tiny "${suites[@]}")
    languages="c cpp m mm sh"
    has "the Objective-C tests and the scenarios" clang || languages="c cpp"
    if [ "$HOSTTYPE" = aarch64 ] || has "the aarch64 tests" aarch64; then suites+=(suite-other); fi
    # A scenario skips itself when it lacks a tool.
    packaging/provision.sh scenarios sanitizers valgrind
    eval "$(packaging/conda.sh DISPATCH_PREFIX libdispatch)"
fi

# Two more jobs than cores, since two cargo runs may be waiting for their turn.
"$MAKE" --keep-going --jobs=$(($(nproc) + 2)) LANGUAGES="${languages:-}" "${suites[@]}"
status=$?

awk -v status=$status -v seconds=$SECONDS -v in_ci="${CI:-}" '
    { passed += $1; failed += $2; skipped += $3 }
    $2 { $1 = $2 = $3 = $4 = ""; sub(/^ +/, ""); print "FAILED  " $0 }
    END {
        if (status && !failed) failed = 1
        if (in_ci && skipped) print "In CI nothing may be skipped."
        printf "The tests took %d s.\n%d passed, %d failed, %d skipped\n", seconds, passed, failed, skipped
        exit failed || (in_ci && skipped)
    }' "$TALLY"
