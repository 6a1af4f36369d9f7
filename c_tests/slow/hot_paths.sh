#!/usr/bin/env bash
# The hot paths make no call and no frame. qemu lists the instructions that each really executes,
# so a function may keep its rare cases, and an early exit cannot pass for the fast path.
# also: aarch64
. "$SCENARIO"
needs python3 "qemu-$ARCH"
[ "$PROFILE" = release ] || skip "only a release build is inlined"

# are_lean [threaded]
are_lean() {
    QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 "qemu-$ARCH" -d exec,nochain -D trace ./paths "$@"
    python3 "$FIXTURES/judge.py" listing trace | tee "counts-$compiler_name-${1:-alone}"
}

for compiler_name in CC OBJC; do
    build "--static objrt" "${!compiler_name}" -O2 -static -pthread -Wl,--gc-sections "$FIXTURES/paths.c" -o paths
    "${CROSS}objdump" --disassemble --no-show-raw-insn paths >listing
    check "with one thread, built by ${!compiler_name}" are_lean
    check "with threads, built by ${!compiler_name}" are_lean threaded
done
