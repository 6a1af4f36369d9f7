//! The code that lets a block serve as a method.

/// The bytes of one trampoline.
pub(crate) const TRAMPOLINE_SIZE: usize = 32;

/// A result's address has a register of its own, so such methods need no second entry.
pub(crate) const TRAMPOLINE_STRET_ENTRY: usize = 0;

/// The body of a naked function that is only ever copied. Each copy turns `(self, _cmd, ...)` into
/// `(block, self, ...)` and jumps to the block, whose address is `$distance` bytes after the copy.
macro_rules! block_trampoline {
    (distance: $distance:expr, invoke: $invoke:expr) => {
        ::std::arch::naked_asm!(
            "2: bti c",
            "mov x1, x0",
            "ldr x0, 2b + {distance}",
            "ldr x16, [x0, #{invoke}]",
            "br x16",
            ".org 2b + {size}",
            distance = const $distance,
            invoke = const $invoke,
            size = const $crate::arch::TRAMPOLINE_SIZE,
        )
    };
}
pub(crate) use block_trampoline;
