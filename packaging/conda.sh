#!/usr/bin/env bash
# conda.sh VARIABLE PACKAGE...
# Keeps conda-forge's build of the packages in the user's cache, installing it with micromamba the
# first time, and prints the shell line that exports its prefix. A variable already set is left alone.
set -eu
[ -z "${!1:-}" ] || exit 0
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/objrt/${2/=/-}

if [ ! -e "$prefix/complete" ]; then
    [ "${INSTALL_TOOLS:-yes}" != no ] && command -v micromamba >/dev/null || exit 0
    echo "Installing conda-forge's ${*:2} in $prefix (INSTALL_TOOLS=no prevents this)." >&2
    rm -rf "$prefix"
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge "${@:2}" >&2
    touch "$prefix/complete"
fi
printf 'export %s=%q\n' "$1" "$prefix"
