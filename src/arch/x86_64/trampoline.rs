//! The code that lets a block serve as a method.

/// The bytes of one trampoline.
pub(crate) const TRAMPOLINE_SIZE: usize = 64;

/// Where a method that returns its result through memory enters the trampoline.
pub(crate) const TRAMPOLINE_STRET_ENTRY: usize = 32;

/// The body of a naked function that is only ever copied. Each copy turns `(self, _cmd, ...)` into
/// `(block, self, ...)` and jumps to the block, whose address is `$distance` bytes after the copy.
macro_rules! block_trampoline {
    (distance: $distance:expr, invoke: $invoke:expr) => {
        ::std::arch::naked_asm!(
            "2: endbr64",
            "mov rsi, rdi",
            "mov rdi, [rip + 2b + {distance}]",
            "jmp [rdi + {invoke}]",
            ".org 2b + {stret_entry}, 0xcc",
            "endbr64",
            "mov rdx, rsi",
            "mov rsi, [rip + 2b + {distance}]",
            "jmp [rsi + {invoke}]",
            ".org 2b + {size}, 0xcc",
            distance = const $distance,
            invoke = const $invoke,
            stret_entry = const $crate::arch::TRAMPOLINE_STRET_ENTRY,
            size = const $crate::arch::TRAMPOLINE_SIZE,
        )
    };
}
pub(crate) use block_trampoline;
