//! The AAPCS64 `va_list`, and the prologue of a variadic function.

use crate::arch::va_list::{Bank, take_from_stack};

/// A cursor over a call's arguments. A `va_list` parameter arrives from C as `&mut VaList`, and
/// `clone` is `va_copy`.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct VaList {
    pub(crate) stack: *const u8,
    pub(crate) integers_end: *const u8,
    pub(crate) vectors_end: *const u8,
    /// Negative while saved registers remain, like `vector_offset`.
    pub(crate) integer_offset: i32,
    pub(crate) vector_offset: i32,
}

impl VaList {
    pub(crate) const ENCODING: &str = "{__va_list=^v^v^vii}";

    /// A list whose every argument is in memory, from `stack` on.
    pub(crate) fn in_memory(stack: *const u8) -> Self {
        Self {
            stack,
            integers_end: std::ptr::null(),
            vectors_end: std::ptr::null(),
            integer_offset: 0,
            vector_offset: 0,
        }
    }

    /// Steps over one argument, and gives its address.
    #[inline]
    pub(in crate::arch) fn take(&mut self, bank: Bank) -> *const u8 {
        let (end, offset, step) = match bank {
            Bank::Integer => (self.integers_end, &mut self.integer_offset, 8),
            Bank::Double | Bank::LongDouble => (self.vectors_end, &mut self.vector_offset, 16),
        };
        if *offset >= 0 {
            return take_from_stack(&mut self.stack, bank);
        }
        let argument = end.wrapping_offset(*offset as isize);
        *offset += step;
        argument
    }
}

/// The body of a naked function that calls `$target`, an `extern "C-unwind" fn(&mut VaList) -> R`,
/// with all of its own arguments, the fixed ones too. `R` must be returned in registers.
/// A pointer may be passed on to `$then`, by a tail call.
///
/// The frame holds the list at 16, the integer registers at 48 and the vector registers at 112.
macro_rules! variadic_entry {
    ($target:path) => {
        $crate::arch::variadic_entry!($target, then $target, if false)
    };
    ($target:path, then $then:path, if $is_passed_on:expr) => {
        ::std::arch::naked_asm!(
            ".cfi_startproc",
            "bti c",
            "stp x29, x30, [sp, #-240]!",
            ".cfi_def_cfa_offset 240",
            ".cfi_offset x29, -240",
            ".cfi_offset x30, -232",
            "mov x29, sp",
            "stp x0, x1, [sp, #48]",
            "stp x2, x3, [sp, #64]",
            "stp x4, x5, [sp, #80]",
            "stp x6, x7, [sp, #96]",
            "stp q0, q1, [sp, #112]",
            "stp q2, q3, [sp, #144]",
            "stp q4, q5, [sp, #176]",
            "stp q6, q7, [sp, #208]",
            "add x0, sp, #16",
            "add x9, sp, #240",
            "add x10, sp, #112",
            "mov w11, #-64",
            "mov w12, #-128",
            "str x9, [x0, #{stack}]",
            "str x9, [x0, #{vectors_end}]",
            "str x10, [x0, #{integers_end}]",
            "str w11, [x0, #{integer_offset}]",
            "str w12, [x0, #{vector_offset}]",
            "bl {target}",
            "ldp x29, x30, [sp], #240",
            ".cfi_def_cfa_offset 0",
            ".cfi_restore x29",
            ".cfi_restore x30",
            ".if {is_passed_on}",
            "b {then}",
            ".endif",
            "ret",
            ".cfi_endproc",
            stack = const ::std::mem::offset_of!($crate::arch::VaList, stack),
            integers_end = const ::std::mem::offset_of!($crate::arch::VaList, integers_end),
            vectors_end = const ::std::mem::offset_of!($crate::arch::VaList, vectors_end),
            integer_offset = const ::std::mem::offset_of!($crate::arch::VaList, integer_offset),
            vector_offset = const ::std::mem::offset_of!($crate::arch::VaList, vector_offset),
            target = sym $target,
            then = sym $then,
            is_passed_on = const $is_passed_on as u8,
        )
    };
}
pub(crate) use variadic_entry;
