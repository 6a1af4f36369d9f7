#!/bin/bash
# The inline and exported forms of numbers still agree with no key, and with no tagging at all.
# shellcheck source=c_tests/scenario.sh
. "$SCENARIO"

build objrt "$CC" -O2 -D_GNU_SOURCE -I"$ROOT/c_tests" "$ROOT/c_tests/scalars/from_c.c" -o from_c
check without_a_key env OBJC_DISABLE_TAG_OBFUSCATION=YES ./from_c
check without_tags env OBJC_DISABLE_TAGGED_POINTERS=YES ./from_c inline_and_exported_forms_agree dates_read_back
