#!/usr/bin/env bash
# Each way to get the source gives a working library. These start from the last commit.
. "$SCENARIO"
needs git cargo

outside=$(mktemp -d)
# One cargo directory, so that the dependencies are built once.
export CARGO_TARGET_DIR=$outside/target
unset PKG_CONFIG_PATH COMMAND_PROFILE

# installs_and_runs SOURCE SETTING...
installs_and_runs() {
    make -C "$1" install PREFIX="$1/prefix" "${@:2}"
    PKG_CONFIG_PATH=$1/prefix/lib/pkgconfig build objrt-objc "$OBJC" "$HELLO/hello.m" -o hello
    prints "hello from Objective-C" ./hello
    prints NSTaggedPointerString make -C "$1" demo "${@:2}"
}

from_a_clone() {
    git clone --quiet "file://$ROOT" "$outside/clone"
    installs_and_runs "$outside/clone" LAYOUT=msb
    prints "define OBJRT_LAYOUT_MSB 1" cat "$outside/clone/prefix/include/objrt/objrt/config.h"
    test -z "$(git -C "$outside/clone" status --porcelain --untracked-files=no)"
}

from_the_archive() {
    make -C "$outside/clone" dist
    tar -xf "$outside"/clone/build/objrt-*.tar.gz -C "$outside"
    installs_and_runs "$(echo "$outside"/objrt-*)" PROFILE=dev
}

the_command_by_cargo() {
    cargo install --locked --debug --git "file://$ROOT" --root "$outside/cargo" objrt
    prints abc "$outside/cargo/bin/objrt" decode 0xa000000006362613
}

check "a clone installs, and its demo runs" from_a_clone
check "the source archive installs, and its demo runs" from_the_archive
check "cargo package verifies" cargo package --locked --allow-dirty --manifest-path "$outside/clone/Cargo.toml"
check "cargo install --git gives the command" the_command_by_cargo
rm -rf "$outside"
