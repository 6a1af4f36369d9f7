//! Results that the caller frees with `free`.

use std::ffi::{c_char, c_uint};
use std::mem::MaybeUninit;
use std::ptr::{self, NonNull};

use crate::sys::fatal;

/// Where the caller wants the length of a list, if anywhere.
pub(super) type Count<'a> = Option<&'a mut MaybeUninit<c_uint>>;

/// Zeroed memory from the C library.
pub(super) fn zeroed(bytes: usize) -> NonNull<u8> {
    // SAFETY: it accepts any size.
    NonNull::new(unsafe { libc::calloc(1, bytes) }.cast())
        .unwrap_or_else(|| fatal!("out of memory for {bytes} bytes"))
}

/// The items and a zero one, then `extra_bytes` of zeros. Null if there are no items.
pub(super) fn list_with_room<T: Copy>(items: &[T], extra_bytes: usize, count: Count<'_>) -> *mut T {
    if let Some(count) = count {
        count.write(items.len() as c_uint);
    }
    if items.is_empty() {
        return ptr::null_mut();
    }
    let copy = zeroed(size_of_val(items) + size_of::<T>() + extra_bytes)
        .cast::<T>()
        .as_ptr();
    // SAFETY: the memory is new and large enough.
    unsafe { copy.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
    copy
}

/// The items and a zero one. Null if there are none, or nothing to have any.
pub(super) fn list<T: Copy>(items: Option<Vec<T>>, count: Count<'_>) -> *mut T {
    list_with_room(&items.unwrap_or_default(), 0, count)
}

/// The bytes as a C string, or null for none.
pub(super) fn text(bytes: Option<&[u8]>) -> *mut c_char {
    bytes.map_or(ptr::null_mut(), |bytes| {
        let copy = zeroed(bytes.len() + 1).as_ptr();
        // SAFETY: the memory is new, and one byte longer than the text.
        unsafe { copy.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        copy.cast()
    })
}
