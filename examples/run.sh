#!/usr/bin/env bash
# run.sh DIRECTORY
# `make demo`: builds the examples there against the install in $STAGE, and runs them.
set -eu
examples=$(dirname "$0")
mkdir -p "$1"

echo "C (examples/values.c)"
$CC "$examples/values.c" -I"$STAGE/include/objrt" -L"$STAGE/lib" -Wl,-rpath,"$STAGE/lib" -lobjrt -o "$1/values"
$RUN "$1/values"

echo
if command -v "${OBJC%% *}" >/dev/null && "$ROOT/packaging/provision.sh" pkg-config; then
    echo "Objective-C (examples/library.m)"
    # shellcheck disable=SC2162 # pkg-config escapes spaces with backslashes
    read -a flags < <(pkg-config --cflags --libs objrt-objc)
    $OBJC -fobjc-arc "$examples/library.m" "${flags[@]}" -o "$1/library"
    $RUN "$1/library"
else
    echo "With clang and pkg-config installed, the demo also runs an Objective-C example."
fi
