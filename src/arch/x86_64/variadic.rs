//! The System V `va_list`, and the prologue of a variadic function.

use crate::arch::va_list::{Bank, take_from_stack};

const INTEGER_AREA_END: u32 = 6 * 8;
const VECTOR_AREA_END: u32 = INTEGER_AREA_END + 8 * 16;

/// A cursor over a call's arguments. A `va_list` parameter arrives from C as `&mut VaList`, and
/// `clone` is `va_copy`.
#[repr(C)]
pub(crate) struct VaList {
    pub(crate) integer_offset: u32,
    pub(crate) vector_offset: u32,
    pub(crate) stack: *const u8,
    pub(crate) registers: *const u8,
}

impl Clone for VaList {
    /// Volatile keeps the fields apart, since a wide load would wait for their narrow stores.
    #[inline(always)]
    fn clone(&self) -> Self {
        // SAFETY: they are fields.
        unsafe {
            Self {
                integer_offset: (&raw const self.integer_offset).read_volatile(),
                vector_offset: (&raw const self.vector_offset).read_volatile(),
                stack: (&raw const self.stack).read_volatile(),
                registers: self.registers,
            }
        }
    }
}

impl VaList {
    pub(crate) const ENCODING: &str = "[1{__va_list_tag=II^v^v}]";

    /// A list whose every argument is in memory, from `stack` on.
    pub(crate) fn in_memory(stack: *const u8) -> Self {
        Self {
            integer_offset: INTEGER_AREA_END,
            vector_offset: VECTOR_AREA_END,
            stack,
            registers: std::ptr::null(),
        }
    }

    /// Steps over one argument, and gives its address.
    #[inline]
    pub(in crate::arch) fn take(&mut self, bank: Bank) -> *const u8 {
        let (offset, step) = match bank {
            Bank::Integer if self.integer_offset < INTEGER_AREA_END => {
                (&mut self.integer_offset, 8)
            }
            Bank::Double if self.vector_offset < VECTOR_AREA_END => (&mut self.vector_offset, 16),
            _ => return take_from_stack(&mut self.stack, bank),
        };
        let argument = self.registers.wrapping_add(*offset as usize);
        *offset += step;
        argument
    }
}

/// The body of a naked function that calls `$target`, an `extern "C-unwind" fn(&mut VaList) -> R`,
/// with all of its own arguments, the fixed ones too. `R` must be returned in registers.
/// A pointer may be passed on to `$then`, by a tail call.
///
/// The frame holds the integer registers at 0, the vector registers at 48 and the list at 176.
macro_rules! variadic_entry {
    ($target:path) => {
        $crate::arch::variadic_entry!($target, then $target, if false)
    };
    ($target:path, then $then:path, if $is_passed_on:expr) => {
        ::std::arch::naked_asm!(
            ".cfi_startproc",
            "endbr64",
            "sub rsp, 200",
            ".cfi_adjust_cfa_offset 200",
            "mov [rsp], rdi",
            "mov [rsp + 8], rsi",
            "mov [rsp + 16], rdx",
            "mov [rsp + 24], rcx",
            "mov [rsp + 32], r8",
            "mov [rsp + 40], r9",
            ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
            "movaps [rsp + 48 + 16 * \\n], xmm\\n",
            ".endr",
            "lea rdi, [rsp + 176]",
            "lea rax, [rsp + 208]",
            "mov dword ptr [rdi + {integer_offset}], 0",
            "mov dword ptr [rdi + {vector_offset}], 48",
            "mov [rdi + {stack}], rax",
            "mov [rdi + {registers}], rsp",
            "call {target}",
            "add rsp, 200",
            ".cfi_adjust_cfa_offset -200",
            ".if {is_passed_on}",
            "mov rdi, rax",
            "jmp {then}",
            ".endif",
            "ret",
            ".cfi_endproc",
            integer_offset = const ::std::mem::offset_of!($crate::arch::VaList, integer_offset),
            vector_offset = const ::std::mem::offset_of!($crate::arch::VaList, vector_offset),
            stack = const ::std::mem::offset_of!($crate::arch::VaList, stack),
            registers = const ::std::mem::offset_of!($crate::arch::VaList, registers),
            target = sym $target,
            then = sym $then,
            is_passed_on = const $is_passed_on as u8,
        )
    };
}
pub(crate) use variadic_entry;
