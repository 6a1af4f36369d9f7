#!/usr/bin/env bash
# The linker says nothing of a pattern that matches no function, as after a rename.
. "$SCENARIO"

[ "$PROFILE" = release ] || skip "the patterns are for an optimised library"
"${CROSS}objdump" --section-headers "$STAGE/lib/libobjrt.a" | awk '$2 ~ /^\.text\./ { print $2 }' >sections

every_pattern_matches() {
    local patterns pattern status=0
    # .text.startup comes from the C compiler's own objects.
    patterns=$(grep '^ *\*(' "$ROOT/packaging/start_up.ld" | grep -o '\.text\.[^ )]*' | grep -vxF .text.startup)
    while read -r pattern; do
        pattern=${pattern//./\\.}
        grep -qx "${pattern//\*/.*}" sections && continue
        echo "packaging/start_up.ld: nothing matches ${pattern//\\/}"
        status=1
    done <<<"$patterns"
    return $status
}

check "every pattern of start_up.ld matches a function" every_pattern_matches
