#!/usr/bin/env bash
# The opt-in warnings, and a heap whose addresses carry a tag.
# also: aarch64
. "$SCENARIO"

build objrt "$CC" "$FIXTURES/program.c" -o program
check 'silent by default' lacks 'objrt[' $RUN ./program
check 'a missing pool' prints 'was autoreleased with no pool' env OBJC_DEBUG_MISSING_POOLS=YES $RUN ./program
check 'a lock on nil' prints '@synchronized (nil)' env OBJC_DEBUG_NIL_SYNC=YES $RUN ./program

if [ "$ARCH" = aarch64 ]; then
    build objrt "$CC" "$FIXTURES/program.c" "$FIXTURES/tagging_malloc.c" -o tagging
    if [ "$LAYOUT" = lsb ]; then
        check 'objects keep their top byte' prints 'Stray with top byte 0xb4 and count 2' $RUN ./tagging
    else
        check 'the layout refuses tagged addresses' fails_with 'LAYOUT=lsb' $RUN ./tagging
    fi
fi
