//! Memory straight from the kernel.

use std::ptr::{self, NonNull};

/// `length` zero bytes, at `hint` if that place is free and otherwise wherever the kernel likes.
pub(super) fn map_zeros(hint: usize, length: usize) -> Option<NonNull<libc::c_void>> {
    let access = libc::PROT_READ | libc::PROT_WRITE;
    let kind = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
    // SAFETY: without MAP_FIXED the address is a hint, and nothing is replaced.
    let memory = unsafe {
        libc::mmap(
            ptr::without_provenance_mut(hint),
            length,
            access,
            kind,
            -1,
            0,
        )
    };
    NonNull::new(memory).filter(|_| memory != libc::MAP_FAILED)
}
