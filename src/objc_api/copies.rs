//! Results that the caller frees with `free`.

use std::ffi::{c_char, c_uint};
use std::mem::MaybeUninit;
use std::ptr;

use crate::sys::fatal;

/// Where the caller wants the length of a list, if anywhere.
pub(super) type Count<'a> = Option<&'a mut MaybeUninit<c_uint>>;

/// The items and a zero one, then `extra_bytes` that are not initialised.
fn terminated<T: Copy>(items: &[T], extra_bytes: usize) -> *mut T {
    let bytes = size_of_val(items) + size_of::<T>() + extra_bytes;
    // SAFETY: `malloc` accepts any size, and its memory is new and large enough.
    unsafe {
        // `calloc` would pass over the C library's per-thread cache.
        let copy = libc::malloc(bytes).cast::<T>();
        if copy.is_null() {
            fatal!("out of memory for {bytes} bytes");
        }
        copy.copy_from_nonoverlapping(items.as_ptr(), items.len());
        copy.add(items.len()).write_bytes(0, 1);
        copy
    }
}

/// As [`terminated`], but null if there are no items.
pub(super) fn list_with_room<T: Copy>(items: &[T], extra_bytes: usize, count: Count<'_>) -> *mut T {
    if let Some(count) = count {
        count.write(items.len() as c_uint);
    }
    if items.is_empty() {
        return ptr::null_mut();
    }
    terminated(items, extra_bytes)
}

/// The items and a zero one. Null if there are none, or nothing to have any.
pub(super) fn list<T: Copy>(items: Option<impl AsRef<[T]>>, count: Count<'_>) -> *mut T {
    list_with_room(items.as_ref().map_or(&[], AsRef::as_ref), 0, count)
}

/// The bytes as a C string, or null for none.
pub(super) fn text(bytes: Option<&[u8]>) -> *mut c_char {
    bytes.map_or(ptr::null_mut(), |bytes| terminated(bytes, 0).cast())
}
