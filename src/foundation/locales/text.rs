//! Text on its way to and from ICU.

use std::ffi::{CStr, c_char};
use std::iter;
use std::marker::PhantomData;
use std::ptr::NonNull;

use smallvec::SmallVec;

use crate::object::Retained;
use crate::sys::icu::{self, Failure};
use crate::values::Result;
use crate::values::collection::{Array, Items};
use crate::values::string::{Str, Text};

/// UTF-16 units whose number fits ICU's `int32_t`.
pub(crate) struct Units(SmallVec<[u16; 64]>);

impl Units {
    #[inline]
    pub(crate) fn new(text: Text) -> Result<Self, Failure> {
        let mut units = SmallVec::new();
        icu::length(text.len())?;
        (units.try_reserve(text.len())).map_err(|_| Failure::NO_MEMORY)?;
        match text {
            Text::Ascii(ascii) => {
                units.resize(ascii.len(), 0);
                iter::zip(&mut *units, ascii).for_each(|(unit, &byte)| *unit = byte.into());
            }
            Text::Wide(wide) => units.extend_from_slice(wide),
        }
        Ok(Self(units))
    }

    pub(crate) fn of(string: &Str) -> Result<Self> {
        Ok(Self::new(string.try_view()?.text())?)
    }

    pub(crate) fn as_ptr(&self) -> *const u16 {
        self.0.as_ptr()
    }

    pub(crate) fn count(&self) -> i32 {
        self.0.len() as i32
    }
}

/// The string that a function writes, as for [`icu::written`].
pub(crate) fn string(
    write: impl FnMut(*mut u16, i32) -> Result<i32, Failure>,
) -> Result<Retained<Str>> {
    Str::new(Text::Wide(&icu::written(write)?))
}

/// The identifier that a function writes. `None` if that is empty, or the function refuses its input.
pub(crate) fn identifier(
    mut write: impl FnMut(*mut c_char, i32) -> Result<i32, Failure>,
) -> Result<Option<String>> {
    let bytes = icu::unless_refused(icu::written(|out: *mut u8, room| write(out.cast(), room)))?;
    let bytes = bytes.filter(|bytes| !bytes.is_empty());
    Ok(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

/// A C string that ICU never frees, or null.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Constant(*const c_char);

impl Constant {
    pub(crate) fn get(self) -> Option<&'static str> {
        // SAFETY: only ICU makes one, as the declaration of its function says.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str().ok())?
    }
}

/// A C string as an argument.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Name<'a>(NonNull<c_char>, PhantomData<&'a CStr>);

impl<'a> From<&'a CStr> for Name<'a> {
    fn from(text: &'a CStr) -> Self {
        Self(NonNull::from(text).cast(), PhantomData)
    }
}

icu::objects! { pub(crate) UEnumeration => uenum_close; }
icu::functions! {
    fn uenum_next(list: &mut UEnumeration, length: Option<&mut i32>; status) -> *const c_char;
}

/// What is left of a list. ICU gives none at all for some empty ones.
pub(crate) fn listed(mut list: Option<icu::Owned<UEnumeration>>) -> Result<Vec<String>> {
    let mut names = Vec::new();
    while let Some(list) = &mut list
        && let name = uenum_next(list, None)?
        && !name.is_null()
    {
        // SAFETY: it is a C string until the next call.
        names.push(unsafe { CStr::from_ptr(name) }.to_string_lossy().into());
    }
    Ok(names)
}

pub(crate) fn array(names: impl IntoIterator<Item: AsRef<str>>) -> Retained<Array> {
    let strings = (names.into_iter()).map(|name| Str::from_str(name.as_ref()).into_object());
    Array::new(Items::from_iter(strings))
}
