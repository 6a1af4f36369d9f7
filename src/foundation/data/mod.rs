//! NSData, and what NSMutableData inherits.

mod conversion;
mod creation;
pub(super) mod mutable;

use std::ffi::c_void;
use std::ops::Range;
use std::ptr;

use super::cluster::{abstract_method, alloc_abstract};
use super::value::copy_out;
use super::{Owned, Table, Zone};
use crate::object::Object;
use crate::object::block::block_type;
use crate::values::data::text::{write_dump, write_summary};
use crate::values::data::{MutableData, find};
use crate::values::range::{NSRange, items, within};
use crate::values::string::Str;
use crate::values::{Data, Error, Result};

block_type! {
    struct RangeVisitor(bytes: *const u8, range: NSRange, stop: &mut i8);
}

pub(super) fn methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying", c"NSMutableCopying"]);
    table.method("length", |_: &Data| abstract_method::<usize>());
    table.method("bytes", |_: &Data| abstract_method::<*const c_void>());
    creation::methods(table);
    conversion::methods(table);

    // SAFETY: the caller has room for all the bytes.
    table.method("getBytes:", |this: &Data, out: *mut c_void| unsafe {
        copy_out(this.bytes(), out)
    });
    // SAFETY: the caller has room for that many bytes.
    table.method(
        "getBytes:length:",
        |this: &Data, out: *mut c_void, most: usize| unsafe {
            copy_out(this.bytes().get(..most).unwrap_or(this.bytes()), out)
        },
    );
    // SAFETY: the caller has room for the range.
    table.method(
        "getBytes:range:",
        |this: &Data, out: *mut c_void, range: Range<usize>| unsafe {
            copy_out(part(this, &range)?, out)
        },
    );
    table.method("subdataWithRange:", |this: &Data, range: Range<usize>| {
        Data::new(part(this, &range)?)
    });
    table.method(
        "enumerateByteRangesUsingBlock:",
        |this: &Data, visitor: &RangeVisitor| {
            let (start, length) = (this.bytes().as_ptr(), this.bytes().len());
            if length > 0 {
                visitor.call(start, (0..length).into(), &mut 0);
            }
        },
    );
    table.method("rangeOfData:options:range:", search);

    for name in ["isEqual:", "isEqualToData:"] {
        table.method(name, |this: &Data, other: Option<&Object>| {
            other.is_some_and(|other| this.equals_object(other))
        });
    }
    table.method("hash", Data::hash);
    table.method("copyWithZone:", |this: &Data, _: Zone| {
        this.copy().map(Owned)
    });
    table.method("mutableCopyWithZone:", |this: &Data, _: Zone| {
        MutableData::new(this.bytes()).map(Owned)
    });
    table.method("description", |this: &Data| {
        Str::build(|out| write_summary(out, this.bytes()))
    });
    table.method("debugDescription", |this: &Data| {
        Str::build(|out| write_dump(out, this.bytes()))
    });
}

pub(super) fn primitives(table: &mut Table<'_>) {
    table.class_method("allocWithZone:", alloc_abstract);
    table.method("length", |this: &Data| this.bytes().len());
    table.method("bytes", |this: &Data| {
        this.bytes()
            .first()
            .map_or(ptr::null(), |_| this.bytes().as_ptr().cast::<c_void>())
    });
}

/// A caller's bytes, where NULL does not stand for zeros.
///
/// # Safety
/// Unless it is null, the pointer has that many.
unsafe fn required(bytes: *const c_void, length: usize) -> Result<*const [u8]> {
    // SAFETY: as the caller promises.
    let bytes = unsafe { items(bytes.cast::<u8>(), length) };
    Ok(bytes
        .ok_or_else(|| Error::invalid(format_args!("NULL bytes, or an absurd length: {length}")))?)
}

fn bytes_of(data: Option<&Data>) -> *const [u8] {
    data.map(Data::bytes).unwrap_or_default()
}

fn part<'a>(data: &'a Data, range: &Range<usize>) -> Result<&'a [u8]> {
    let bytes = data.bytes();
    Ok(&bytes[within(range, bytes.len())?])
}

fn search(
    data: &Data,
    needle: &Data,
    options: usize,
    range: Range<usize>,
) -> Result<Option<Range<usize>>> {
    const BACKWARDS: usize = 1;
    const ANCHORED: usize = 2;
    let (bytes, needle) = data.bytes_with(needle);
    let found = find(
        &bytes[within(&range, bytes.len())?],
        needle,
        options & BACKWARDS != 0,
        options & ANCHORED != 0,
    );
    Ok(found.map(|found| range.start + found.start..range.start + found.end))
}
