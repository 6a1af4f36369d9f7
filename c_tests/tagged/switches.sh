#!/bin/bash
# The key, and the switches that turn it and tagging off.
# also: aarch64
# shellcheck source=c_tests/scenario.sh disable=SC2046,SC2086
. "$SCENARIO"

$CC -O2 -Wall -Wextra -Werror "$FIXTURES/show.c" $(pkg-config --cflags --libs objrt) -o show
declare -A plain_one=([lsb]=0x127 [msb]=0xb000000000000012 [split]=0x8000000000000093)

each_process_has_its_own_key() {
    prints tagged:11111 $RUN ./show
    [ "$($RUN ./show)" != "$($RUN ./show)" ]
}

help_lists_every_documented_switch() {
    OBJC_HELP=YES $RUN ./show 2>&1 | grep -oE '(OBJC_|NSZombie)\w+' | sort -u >listed
    grep -oP '^\| `\K(OBJC_|NSZombie)\w+' "$ROOT/docs/debugging.md" | sort -u | diff - listed
}

check each_process_has_its_own_key each_process_has_its_own_key
check no_key prints "${plain_one[$LAYOUT]} tagged:11111" env OBJC_DISABLE_TAG_OBFUSCATION=YES $RUN ./show
check no_tagging prints tagged:00000 env OBJC_DISABLE_TAGGED_POINTERS=YES $RUN ./show
check no_means_no prints tagged:11111 env OBJC_DISABLE_TAGGED_POINTERS=NO $RUN ./show
check a_bad_value_is_named prints 'neither YES nor NO' env OBJC_DISABLE_TAGGED_POINTERS=perhaps $RUN ./show
check help_lists_every_documented_switch help_lists_every_documented_switch
