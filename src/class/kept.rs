//! Memory for what a program adds to a class or a protocol at run time.

use std::any::Any;
use std::ffi::{CStr, CString};
use std::ptr;

use crate::sys::c_text::CText;

/// Owns values until their class is disposed of, after which the program may not use them.
#[derive(Default)]
pub(super) struct Kept(Vec<Box<dyn Any>>);

impl Kept {
    pub(super) fn keep<T: 'static>(&mut self, value: T) -> &'static T {
        self.0.push(Box::new(value));
        // SAFETY: that box holds a `T`, which never moves and lives as long as the class.
        unsafe { &*ptr::from_ref(&*self.0[self.0.len() - 1]).cast() }
    }

    pub(super) fn text(&mut self, text: &CStr) -> CText<'static> {
        CText::new(self.keep(CString::from(text)))
    }
}
