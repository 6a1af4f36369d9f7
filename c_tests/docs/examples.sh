#!/usr/bin/env bash
# The demos run, and so does every C, C++ and Objective-C block of the README and docs/.
#
# A block is a whole program. If it has no main, it need only compile. If the next block is marked
# `output`, the program must print exactly that. A block marked `fails` too, as in "```c fails", is
# only compiled: it shows a mistake.
. "$SCENARIO"

extract() {
    awk -v stem="$(basename "$1" .md)" '
        BEGIN { suffix["c"] = "c"; suffix["cpp"] = suffix["c++"] = "cpp"
                suffix["objc"] = suffix["objective-c"] = "m"; suffix["objcpp"] = suffix["objective-c++"] = "mm" }
        /^ *```/ {
            inside = !inside
            language = substr($1, 4)
            file = ""
            if (inside && language in suffix) file = program = stem "-" NR "." suffix[language]
            if (file && $2 == "fails") printf "" >(file ".fails")
            if (inside && language == "output") file = program ".expected"
            next
        }
        file { print >file }' "$1"
}

block_works() {
    local package=objrt compiler
    case $1 in
        *.c) compiler=$CC ;;
        *.cpp) compiler=$CXX ;;
        *.m) package=objrt-objc compiler="$OBJC -fobjc-arc" ;;
        *.mm) package=objrt-objc compiler="$OBJCXX -fobjc-arc" ;;
    esac
    if [ -e "$1.fails" ] || ! grep -q 'int main *(' "$1"; then
        build $package "$compiler" -Wno-unused -Wno-unused-parameter -shared -fPIC "$1" -o block.so
        return
    fi
    build $package "$compiler" -Wno-unused-parameter -pthread "$1" -o block
    ./block >printed
    [ ! -e "$1.expected" ] || diff "$1.expected" printed
}

demos_run() {
    "$ROOT/examples/run.sh" demos >printed
    grep -E 'NSTaggedPointerString .* tagged .* immortal' printed
    grep -E '__NSCFNumber .* heap .* 1$' printed
    grep -F 'Objective-C' printed
}

shopt -s nullglob
for page in "$ROOT"/*.md "$ROOT"/docs/*.md; do extract "$page"; done
for block in *.c *.cpp *.m *.mm; do check "$block" block_works "$block"; done
check "the README shows C" compgen -G "README-*.c"
check "the README shows Objective-C" compgen -G "README-*.m"
check "the demos" demos_run
