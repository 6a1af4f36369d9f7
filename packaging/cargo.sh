#!/usr/bin/env bash
# cargo.sh OUT ARGUMENT...
# Runs cargo, then copies what it made for this crate into OUT: rust.a or objrt, and include/.
set -eu -o pipefail
out=$1
mkdir -p "$out"

if ! command -v "${CARGO:=cargo}" >/dev/null; then
    echo "cargo is not on the PATH. Install Rust; or, under sudo, run \`make\` as yourself first." >&2
    exit 1
fi

# The configurations of a profile share cargo's directory, so that they share dependencies. Each
# copies out its products before the next may overwrite them.
exec 9>"${out%%-*}.lock"
flock 9

messages=$(MAKEFLAGS='' "$CARGO" "$2" --message-format=json-render-diagnostics "${@:3}")
field() { sed -n "s|.*$1.*|\1|p" <<<"$messages"; }
command=$(field '"executable":"\([^"]*/objrt\)"')

if [ -n "$command" ]; then
    cp "$command" "$out/objrt"
    exit
fi
rm -rf "$out/include"
cp -r "$(field '"out_dir":"\([^"]*/objrt-[0-9a-f]*/out\)"')/include" "$out/include"
archive=$(field '"\([^"]*/libobjrt\.a\)"')
[ -z "$archive" ] || cp "$archive" "$out/rust.a"
