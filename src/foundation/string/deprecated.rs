//! The methods from before a C string or a file came with its encoding. They use the default one, UTF-8.

use std::ffi::CStr;
use std::ops::Range;

use super::bytes::{autoreleased, initialize_by_utf8, with_given_bytes};
use super::creation::initialize;
use super::{files, valid};
use crate::foundation::{MethodTable, factories, method};
use crate::object::Retained;
use crate::values::abi::Out;
use crate::values::c_array::CArray;
use crate::values::range::{NSRange, room};
use crate::values::string::text::bytes::copy_terminated;
use crate::values::string::text::encoding::Loss;
use crate::values::string::text::encoding::catalog::{UTF8, numbered};
use crate::values::string::{Str, Text};
use crate::values::{Cause, Error, Result};

/// At most `limit` bytes for the start of `text`, and how many units they stand for.
fn encode(text: Text, loss: Loss, limit: usize) -> (Vec<u8>, usize) {
    numbered(UTF8).map_or_else(Default::default, |utf8| {
        utf8.encode_prefix(text, loss, limit)
    })
}

fn unconvertible() -> Error {
    Error::new(
        Cause::CharacterConversion,
        "the string has half of a surrogate pair",
    )
}

fn c_bytes(this: &Str, loss: Loss) -> Result<Vec<u8>> {
    let contents = this.try_view()?;
    let (bytes, units) = encode(contents.text(), loss, usize::MAX);
    (units == contents.text().len())
        .then_some(bytes)
        .ok_or_else(unconvertible)
}

/// Unlike in the newer method, `limit` does not count the NUL, and what does not fit is left out.
fn get_c_string(
    this: &Str,
    buffer: *mut u8,
    limit: usize,
    range: Range<usize>,
    rest: Out<NSRange>,
) -> Result<()> {
    let encoded = this.read_range(range.clone(), |text| {
        let strict = encode(text, Loss::Refuse, limit);
        let is_all_that_fits =
            strict.1 == text.len() || strict.1 == encode(text, Loss::Allow, limit).1;
        is_all_that_fits.then_some(strict)
    });
    let (bytes, units) = encoded?.ok_or_else(unconvertible)?;
    // SAFETY: the caller has room for `limit` bytes and a NUL.
    copy_terminated(&bytes, 1, valid(unsafe { room(buffer, bytes.len() + 1) })?);
    rest.set((range.start + units..range.end).into());
    Ok(())
}

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    factories! { table, Str;
        "stringWithCString:" => "initWithCString:" (string: &CStr);
        "stringWithCString:length:" => "initWithCString:length:" (bytes: *const u8, length: usize);
        "stringWithContentsOfFile:" => "initWithContentsOfFile:" (path: Option<&Str>);
    }
    method!(
        table,
        "initWithCString:",
        |this: Retained<Str>, string: &CStr| initialize_by_utf8(this, string.to_bytes())
    );
    method!(
        table,
        "initWithCString:length:",
        |this: Retained<Str>, bytes: CArray<'_, u8>| initialize_by_utf8(
            this,
            valid(bytes.items())?
        )
    );
    let adopt = |this: Retained<Str>, bytes: *mut u8, length: usize, frees: bool| {
        with_given_bytes(this, bytes.cast(), length, UTF8, frees)
    };
    method!(table, "initWithCStringNoCopy:length:freeWhenDone:", adopt);

    method!(table, "cString", |this: &Str| autoreleased(
        &c_bytes(this, Loss::Refuse)?,
        1
    ));
    method!(table, "lossyCString", |this: &Str| autoreleased(
        &c_bytes(this, Loss::Allow)?,
        1
    ));
    method!(table, "cStringLength", |this: &Str| c_bytes(
        this,
        Loss::Refuse
    )
    .map(|bytes| bytes.len()));
    let get_start = |this: &Str, buffer: *mut u8, limit: usize| {
        get_c_string(this, buffer, limit, 0..this.len(), Out::NOWHERE)
    };
    let get_all = |this: &Str, buffer: *mut u8| {
        get_c_string(this, buffer, usize::MAX, 0..this.len(), Out::NOWHERE)
    };
    method!(table, "getCString:", get_all);
    method!(table, "getCString:maxLength:", get_start);
    method!(
        table,
        "getCString:maxLength:range:remainingRange:",
        get_c_string
    );

    let read = |this: Retained<Str>, path: Option<&Str>| {
        initialize(this, files::read_any(path, &Out::NOWHERE, &Out::NOWHERE)?)
    };
    method!(table, "initWithContentsOfFile:", read);
    let write = |this: &Str, path: Option<&Str>, is_atomic: bool| {
        files::write(this, path, is_atomic, UTF8, Out::NOWHERE)
    };
    method!(table, "writeToFile:atomically:", write);
}
