//! Ranges, orders, C strings and out-parameters, as the arguments and results of methods.

use std::cmp::Ordering;
use std::ffi::{CStr, c_char};
use std::ops::Range;

use super::{Argument, Return, encode};
use crate::values::range::NSRange;
use crate::values::{Error, Result};

/// An `NSZone *`, which nothing looks at.
#[repr(transparent)]
pub(crate) struct Zone(usize);

impl Zone {
    pub(crate) const DEFAULT: Self = Self(0);
}

encode! {
    Zone => "^{_NSZone=}",
    NSRange => "{_NSRange=QQ}",
}

impl Argument for Range<usize> {
    type Raw = NSRange;
    const ENCODING: &str = <NSRange as Argument>::ENCODING;

    #[inline(always)]
    unsafe fn from_raw(raw: NSRange) -> Result<Self> {
        Ok(raw.into())
    }
}

/// Lets a type be returned as another: `returned_as! { Type as Raw => |value| conversion; }`.
macro_rules! returned_as {
    ($($type:ty as $raw:ty => |$value:ident| $conversion:expr;)*) => {$(
        impl Return for $type {
            type Raw = $raw;
            const ENCODING: &str = <$raw as Return>::ENCODING;

            #[inline(always)]
            fn into_raw(self) -> Result<$raw> {
                let $value = self;
                Ok($conversion)
            }
        }
    )*};
}

returned_as! {
    Range<usize> as NSRange => |range| range.into();
    Option<Range<usize>> as NSRange => |found| found.map_or(NSRange::NOT_FOUND, NSRange::from);
    Ordering as isize => |order| order as isize;
}

/// A C string that must not be NULL.
impl Argument for &CStr {
    type Raw = *const c_char;
    const ENCODING: &'static str = "r*";

    #[inline(always)]
    unsafe fn from_raw(raw: Self::Raw) -> Result<Self> {
        if raw.is_null() {
            return Err(Error::invalid("NULL C string"));
        }
        // SAFETY: as the caller promises.
        Ok(unsafe { CStr::from_ptr(raw) })
    }
}

/// Where the caller wants a result, if anywhere.
#[repr(transparent)]
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) const NOWHERE: Self = Self(std::ptr::null_mut());

    pub(crate) fn set(&self, value: T) {
        if !self.0.is_null() {
            // SAFETY: it is a method's argument, which is NULL or has room for a `T`.
            unsafe { self.0.write(value) }
        }
    }
}

macro_rules! out_parameters {
    ($($type:ty => $encoding:literal,)*) => {$(
        impl Argument for Out<$type> {
            type Raw = *mut $type;
            const ENCODING: &str = $encoding;

            #[inline(always)]
            unsafe fn from_raw(raw: Self::Raw) -> Result<Self> {
                Ok(Self(raw))
            }
        }
    )*};
}

out_parameters! {
    *const crate::object::Object => "^@",
    usize => "^Q",
    NSRange => "^{_NSRange=QQ}",
}
