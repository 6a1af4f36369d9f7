#!/bin/bash
# Loading ten times the classes takes about ten times the instructions.
# shellcheck source=c_tests/scenario.sh
. "$SCENARIO"
needs valgrind

read -ra flags <<<"$(pkg-config --cflags --libs objrt-objc)"

# Each class has a variable, a protocol, a selector of its own, +load and a category on NSObject.
program() {
    echo '#import <objc/NSObject.h>'
    echo 'static int loaded;'
    for ((i = 0; i < $1; i++)); do
        echo "@protocol P$i @end @interface C$i : NSObject <P$i> { int field; } @end"
        echo "@implementation C$i + (void)load { loaded += [self m$i]; } + (int)m$i { return 1; } @end"
        echo "@implementation C$i (Extra) - (void)extra {} @end"
        ((i % 10)) || echo "@implementation NSObject (K$i) - (void)k$i {} @end"
    done
    echo "int main(void) { return loaded != $1; }"
}

instructions() {
    program "$1" >classes.m
    $OBJC classes.m "${flags[@]}" -o classes
    valgrind --tool=callgrind --callgrind-out-file=counts ./classes 2>/dev/null
    awk '$1 == "summary:" { print $2 }' counts
}

grows_linearly() {
    few=$(instructions 1000)
    many=$(instructions 10000)
    echo "$few instructions for 1,000 classes, $many for 10,000"
    ((few > 0 && many < few * 12))
}

check "10,000 classes" grows_linearly
