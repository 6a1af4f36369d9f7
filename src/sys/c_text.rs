//! C strings where C expects one word: in records, arguments and results.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::ptr::NonNull;

/// A `const char *` that lives for `'a`. `Option<CText>` is one that may be NULL.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct CText<'a>(NonNull<c_char>, PhantomData<&'a CStr>);

// SAFETY: it is a shared reference to bytes that do not change.
unsafe impl Sync for CText<'_> {}

impl<'a> CText<'a> {
    pub(crate) const fn new(text: &'a CStr) -> Self {
        Self(NonNull::from_ref(text).cast(), PhantomData)
    }

    pub(crate) fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    pub(crate) fn get(self) -> &'a CStr {
        // SAFETY: it points to a C string that lives that long.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    pub(crate) fn bytes(self) -> &'a [u8] {
        self.get().to_bytes()
    }
}
