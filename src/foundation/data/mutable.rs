//! Changing an NSMutableData.

use std::ffi::c_void;
use std::ops::Range;
use std::ptr;

use super::{bytes_of, required};
use crate::foundation::Table;
use crate::foundation::cluster::abstract_method;
use crate::values::data::MutableData;
use crate::values::range::{NSRange, within};
use crate::values::{Data, Result};

pub(in crate::foundation) fn methods(table: &mut Table<'_>) {
    table.method("mutableBytes", |_: &Data| abstract_method::<*mut c_void>());
    table.method("setLength:", |_: &Data, _: usize| abstract_method::<()>());
    super::creation::mutable_methods(table);

    // SAFETY: the callers pass as many bytes as they say.
    unsafe {
        table.method(
            "appendBytes:length:",
            |this: &MutableData, bytes: *const c_void, length: usize| {
                this.append(required(bytes, length)?)
            },
        );
        table.method("appendData:", |this: &MutableData, other: Option<&Data>| {
            this.append(bytes_of(other))
        });
        table.method("increaseLengthBy:", |this: &MutableData, extra: usize| {
            this.append(run(ptr::null(), extra))
        });
        table.method("setData:", |this: &MutableData, other: Option<&Data>| {
            this.splice(0..usize::MAX, bytes_of(other))
        });
        table.method(
            "resetBytesInRange:",
            |this: &MutableData, range: NSRange| {
                replace(this, range, run(ptr::null(), range.length))
            },
        );
        table.method(
            "replaceBytesInRange:withBytes:",
            |this: &MutableData, range: NSRange, bytes: *const c_void| {
                replace(this, range, required(bytes, range.length)?)
            },
        );
        table.method(
            "replaceBytesInRange:withBytes:length:",
            |this: &MutableData, range: NSRange, bytes: *const c_void, length: usize| {
                replace(this, range, run(bytes, length))
            },
        );
    }
}

pub(in crate::foundation) fn primitives(table: &mut Table<'_>) {
    super::primitives(table);
    table.method("mutableBytes", |this: &MutableData| {
        this.start().cast::<c_void>()
    });
    table.method("setLength:", MutableData::set_length);
}

fn run(bytes: *const c_void, length: usize) -> *const [u8] {
    ptr::slice_from_raw_parts(bytes.cast(), length)
}

/// # Safety
/// As for [`MutableData::splice`].
#[inline(always)]
unsafe fn replace(data: &MutableData, range: NSRange, source: *const [u8]) -> Result<()> {
    within(&(range.location..), data.bytes().len())?;
    let range = within(&Range::from(range), isize::MAX as usize)?;
    // SAFETY: as the caller promises.
    unsafe { data.splice(range, source) }
}
