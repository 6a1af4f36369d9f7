//! Copies of C values, each with its type encoding.

pub(crate) mod geometry;

use std::alloc::Layout;
use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::fmt::Display;
use std::slice;

use super::data::text::write_summary;
use super::number::{Number, Scalar, Typed};
use super::string::Builder;
use super::{Equality, Error, Kind, Result, hash_bytes, messages};
use crate::class::encoding::Type;
use crate::object::{Object, Retained, View, class, tail_of};
use geometry::Shape;

class! { pub(crate) struct Boxed("NSValue"): Object; }
class! {
    /// Its tail holds the value, then its encoding with a NUL.
    pub(crate) sealed(Kind::Boxed) struct ConcreteValue("NSConcreteValue"): Boxed {
        value_size: usize,
        encoding_size: usize,
    }
}

messages! {
    primitive fn objc_type(value: &Boxed) -> *const c_char = "objCType";
    primitive unsafe fn get_value(value: &Boxed, out: *mut c_void) = "getValue:";
}

#[derive(PartialEq)]
pub(crate) struct Contents<'a> {
    pub(crate) encoding: &'a CStr,
    pub(crate) bytes: Cow<'a, [u8]>,
}

impl Contents<'_> {
    #[cold]
    fn wrong_size(self, wanted: usize) -> Error {
        Error::invalid(format_args!(
            "cannot get {wanted} bytes from a {:?}, which has {}",
            self.encoding,
            self.bytes.len()
        ))
    }

    /// The value, if a number can have its type.
    fn as_number(&self) -> Option<Scalar> {
        Typed::read(self).map(|typed| typed.value)
    }
}

/// The layout of the type that `encoding` starts with, and the length of its text.
pub(crate) fn measure(encoding: &CStr) -> Result<(Layout, usize)> {
    let refuse =
        |why: &dyn Display| Error::invalid(format_args!("the type encoding {encoding:?} {why}"));
    let ty = Type::parse(encoding.to_bytes()).map_err(|error| refuse(&error))?;
    let layout = ty.layout().ok_or_else(|| refuse(&"gives no size"))?;
    Ok((layout, ty.text.len()))
}

/// The size of the type that `encoding` starts with.
pub(crate) fn size_of_encoded(encoding: &CStr) -> Result<usize> {
    Ok(measure(encoding)?.0.size())
}

impl Boxed {
    pub(crate) fn new(bytes: &[u8], encoding: &CStr) -> Result<Retained<Self>> {
        let encoding = encoding.to_bytes_with_nul();
        let sizes = || (bytes.len(), encoding.len());
        let object = ConcreteValue::make_and_fill(bytes.len() + encoding.len(), sizes, |tail| {
            let (value, rest) = tail.split_at_mut(bytes.len());
            value.write_copy_of_slice(bytes);
            rest.write_copy_of_slice(encoding);
        })?;
        Ok(object.upcast())
    }

    /// Fails only for a subclass whose `objCType` is unsound.
    #[inline]
    pub(crate) fn contents(&self) -> Result<Contents<'_>> {
        let Some(concrete) = ConcreteValue::of(self) else {
            return self.ask_subclass();
        };
        // SAFETY: `new` filled the tail, which ends with the encoding's only NUL.
        unsafe {
            let tail = slice::from_raw_parts(
                tail_of(concrete).as_ptr(),
                concrete.value_size + concrete.encoding_size,
            );
            let (bytes, encoding) = tail.split_at(concrete.value_size);
            Ok(Contents {
                encoding: CStr::from_bytes_with_nul_unchecked(encoding),
                bytes: bytes.into(),
            })
        }
    }

    #[cold]
    fn ask_subclass(&self) -> Result<Contents<'_>> {
        // SAFETY: `objCType` returns a C string that lives as long as its receiver, or null.
        let encoding = unsafe {
            let start = objc_type(self);
            if start.is_null() {
                c""
            } else {
                CStr::from_ptr(start)
            }
        };
        let mut bytes = vec![0; size_of_encoded(encoding)?];
        // SAFETY: `getValue:` fills in one value of that type.
        unsafe { get_value(self, bytes.as_mut_ptr().cast()) };
        Ok(Contents {
            encoding,
            bytes: bytes.into(),
        })
    }

    /// The bytes, which must be `size` in number.
    #[inline(always)]
    pub(crate) fn bytes_of_size(&self, size: usize) -> Result<Cow<'_, [u8]>> {
        match self.contents()? {
            Contents { bytes, .. } if bytes.len() == size => Ok(bytes),
            other => Err(other.wrong_size(size)),
        }
    }

    pub(crate) fn describe(&self, out: &mut Builder) -> Result<()> {
        let contents = self.contents()?;
        match Shape::with_encoding(contents.encoding) {
            Some(shape) => shape.describe(out, &contents.bytes),
            None => write_summary(out, &contents.bytes),
        }
        Ok(())
    }
}

/// Values are equal if their types and their bytes are, padding included. As on a Mac, a value may equal
/// a number of its type, and so it hashes as that does.
impl Equality for Boxed {
    fn equals(&self, other: &Self) -> Result<bool> {
        let (Ok(own), Ok(theirs)) = (self.contents(), other.contents()) else {
            return Ok(false);
        };
        // A decimal number may have more digits than its bytes show.
        let is_all_of = |number: &Number| {
            (own.as_number()).is_some_and(|value| {
                number.value().is_ok_and(|theirs| theirs == value) && number.is_exactly(value)
            })
        };
        Ok(own == theirs && other.cast().is_none_or(is_all_of))
    }

    fn hash(&self) -> usize {
        self.contents().map_or(0, |contents| {
            (contents.as_number()).map_or_else(|| hash_bytes(&contents.bytes), Scalar::hash)
        })
    }
}
