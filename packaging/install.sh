#!/usr/bin/env bash
# install.sh install|stage|uninstall OUT PREFIX LIBDIR [DESTDIR]
# A stage is an install for tests: it takes whichever products OUT has, and says nothing.
set -eu -o pipefail
action=$1 out=$2 prefix=$3 libdir=$4 destdir=${5:-}

# Calls `file MODE SOURCE PATH` or `link TARGET PATH` for everything that is installed.
manifest() {
    for header in $(find include -type f ! -name config.h); do
        file 644 "$header" "$prefix/include/objrt/${header#include/}"
    done
    file 644 "$out/config.h" "$prefix/include/objrt/objrt/config.h"
    file 644 "$out/libobjrt.a" "$libdir/libobjrt.a"
    file 755 "$out/libobjrt.so" "$libdir/libobjrt.so.$VERSION"
    link "libobjrt.so.$VERSION" "$libdir/$SONAME"
    link "$SONAME" "$libdir/libobjrt.so"
    file 644 "$out/objrt.pc" "$libdir/pkgconfig/objrt.pc"
    file 644 "$out/objrt-objc.pc" "$libdir/pkgconfig/objrt-objc.pc"
}

configure() {
    local rpath='-Wl,-rpath,${libdir}'
    [ "$prefix" != /usr ] || rpath=
    for template in packaging/*.in; do
        sed -e "s|@PREFIX@|$prefix|; s|@LIBDIR@|$libdir|; s|@RPATH@|$rpath|" \
            -e "s|@VERSION@|$VERSION|; s|@LAYOUT@|$OBJRT_LAYOUT|" "$template" >"$out/$(basename "$template" .in)"
    done
    sed "/begin choices/,/end choices/c #define OBJRT_LAYOUT_${OBJRT_LAYOUT^^} 1${OBJRT_TINY:+\\n#define OBJRT_TINY 1}" \
        include/objrt/config.h >"$out/config.h"
}

if [ "$action" = uninstall ]; then
    file() { rm -f "$destdir$3"; }
    link() { rm -f "$destdir$2"; }
else
    file() { [[ $action = stage && ! -e $2 ]] || install -C -D -m "$1" "$2" "$destdir$3"; }
    link() { ln -sfn "$1" "$destdir$2"; }
    configure
fi
manifest
