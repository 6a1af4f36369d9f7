//! Boxed structs, and null.

use std::ffi::{CStr, c_char, c_void};

use super::types::{Id, Owned, expect};
use crate::values::boxed::measure;
use crate::values::range::items;
use crate::values::{self, Boxed};

/// A boxed copy of the `size` bytes at `value`, at +1. `type_name` tells kinds of boxes apart, and is
/// copied. For Objective-C to read the box it should be the type's encoding, such as "{Point=dd}".
/// Boxes are equal if their names and bytes are, so clear any padding first.
/// NULL for a NULL pointer, an impossible size, or an encoding of another size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn objc_box_from_bytes(
    value: *const c_void,
    size: usize,
    type_name: *const c_char,
) -> Owned {
    // SAFETY: the caller passes that many bytes, and a C string.
    let (bytes, name) = unsafe {
        (
            items(value.cast(), size)?,
            CStr::from_ptr(type_name.as_ref().map(|_| type_name)?),
        )
    };
    let encodes_another_size = measure(name)
        .is_ok_and(|(layout, length)| length == name.count_bytes() && layout.size() != size);
    (!encodes_another_size).then(|| Some(Boxed::new(bytes, name).ok()?.into_object()))?
}

/// Copies a box's value to `out`. False unless it is a box of exactly `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_box_get_bytes(
    boxed: Id<'_>,
    out: *mut c_void,
    size: usize,
) -> bool {
    let bytes = expect::<Boxed>(boxed)
        .and_then(|boxed| boxed.bytes_of_size(size).ok())
        .filter(|_| !out.is_null());
    // SAFETY: the caller has room for `size` bytes.
    bytes.is_some_and(|bytes| unsafe {
        out.copy_from(bytes.as_ptr().cast(), size);
        true
    })
}

/// A box's type name, which lives as long as the box. NULL unless it is a box or a number.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_box_type(boxed: Id<'_>) -> *const c_char {
    let contents = expect::<Boxed>(boxed).and_then(|boxed| boxed.contents().ok());
    contents.map_or(std::ptr::null(), |contents| contents.encoding.as_ptr())
}

/// The immortal object that stands for NULL in a collection.
#[unsafe(no_mangle)]
pub extern "C" fn objc_null() -> Id<'static> {
    Some(values::null())
}
