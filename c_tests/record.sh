#!/usr/bin/env bash
# record.sh NAME COMMAND...
# Runs one step of `make test`, adds its counts to the file $TALLY, and shows its output only if
# something failed. A step that prints no counts, such as a compiler, counts only when it fails.
set -u
output=$("${@:2}" 2>&1)
status=$?
# Processor time, since the clock says little while other steps run.
seconds=$(awk -v tick="$(getconf CLK_TCK)" '{ printf "%.1f", ($16 + $17) / tick }' /proc/$$/stat)

read -r passed failed skipped < <(awk '
    /^[0-9]+ passed, [0-9]+ failed/ { passed = $1; failed = $3; skipped = $5 }
    /^test result: /                { passed += $4; failed += $6; skipped += $8 }
    END                             { print passed + 0, failed + 0, skipped + 0 }' <<<"$output")
((status == 0 || failed > 0)) || failed=1
echo "$passed $failed $skipped $seconds $1" >>"$TALLY"

if ((failed > 0)); then
    printf 'FAILED  %s (status %d)\n%s\n' "$1" "$status" "$(tail -n 60 <<<"$output")"
    exit 1
elif ((skipped > 0)); then
    printf 'skipped %s: %s\n' "$1" "$(sed -n 's/^SKIPPED: //p' <<<"$output")"
elif ((passed > 0)); then
    printf 'ok      %s (%d in %s s)\n' "$1" "$passed" "$seconds"
fi
