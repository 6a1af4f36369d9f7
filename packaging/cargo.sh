#!/usr/bin/env bash
# cargo.sh OUT SUBCOMMAND [ARGUMENT...]
# Runs cargo on the library, then copies its archive and generated headers into OUT.
set -eu -o pipefail
out=$1
mkdir -p "$out"

# Configurations share cargo's directory, so that they share dependencies. Each copies out its
# products before the next may overwrite them.
exec 9>build/cargo.lock
flock 9

messages=$("${CARGO:-cargo}" "$2" --lib --no-default-features --message-format=json-render-diagnostics "${@:3}")
generated=$(sed -n 's|.*"out_dir":"\([^"]*/objrt-[0-9a-f]*/out\)".*|\1|p' <<<"$messages")
archive=$(sed -n 's|.*"\([^"]*/libobjrt\.a\)".*|\1|p' <<<"$messages")

rm -rf "$out/include"
cp -r "$generated/include" "$out/include"
[ -z "$archive" ] || cp "$archive" "$out/rust.a"
