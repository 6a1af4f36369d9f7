#!/bin/bash
# Every method that the headers declare has an implementation with the type encoding that clang
# gives the declaration.
# also: aarch64
# shellcheck source=c_tests/scenario.sh
. "$SCENARIO"
needs "${OBJC%% *}"

# compare HEADER...: builds and runs the comparison for the interfaces in these headers.
compare() {
    awk -f "$FIXTURES/protocols.awk" "$@" >interfaces.h
    build objrt-objc "$OBJC" -Wno-nullability-completeness -I. "$FIXTURES/compare.m" -o compare
    $RUN ./compare
}

headers=$STAGE/include/objrt
check every_method_is_implemented compare "$headers"/objc/NSObject.h "$headers"/Foundation/*.h

printf '%s\n' '@interface NSNumber (Wrong)' '- (long)intValue;' '+ (id)absent;' '@end' >wrong.h
finds_faults() {
    fails_with '-[NSNumber intValue] is declared q16@0:8' compare wrong.h
    fails_with '+[NSNumber absent] is missing' $RUN ./compare
}
check a_wrong_type_and_a_gap_are_found finds_faults
