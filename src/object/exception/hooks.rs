//! The functions that a program may put in the way of every exception.

use std::ffi::c_int;
use std::mem::transmute_copy;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

use crate::class::{Class, Object};

pub(crate) type Preprocessor = extern "C-unwind" fn(Option<&Object>) -> Option<&Object>;
pub(crate) type Matcher = extern "C-unwind" fn(&Class, &Object) -> c_int;
pub(crate) type UncaughtHandler = extern "C-unwind" fn(Option<&Object>);

pub(crate) static PREPROCESSOR: Hook<Preprocessor> = Hook::new(unchanged);
pub(crate) static MATCHER: Hook<Matcher> = Hook::new(is_kind_of);
pub(crate) static UNCAUGHT_HANDLER: Hook<UncaughtHandler> = Hook::new(do_nothing);

extern "C-unwind" fn unchanged(thrown: Option<&Object>) -> Option<&Object> {
    thrown
}

extern "C-unwind" fn is_kind_of(class: &Class, thrown: &Object) -> c_int {
    thrown.is_kind_of(class).into()
}

extern "C-unwind" fn do_nothing(_: Option<&Object>) {}

/// A function pointer of type `F` that any thread may replace.
pub(crate) struct Hook<F> {
    custom: AtomicPtr<()>,
    default: F,
}

impl<F: Copy> Hook<F> {
    const fn new(default: F) -> Self {
        assert!(size_of::<Option<F>>() == size_of::<*mut ()>());
        Self {
            custom: AtomicPtr::new(ptr::null_mut()),
            default,
        }
    }

    /// The program's function, if it has set one.
    pub(crate) fn custom(&self) -> Option<F> {
        // SAFETY: the word holds an `Option<F>`. Acquire: sees what preceded `replace`.
        unsafe { transmute_copy(&self.custom.load(Acquire)) }
    }

    pub(super) fn get(&self) -> F {
        self.custom().unwrap_or(self.default)
    }

    /// `None` restores the default.
    pub(crate) fn set(&self, function: Option<F>) {
        // SAFETY: the word holds an `Option<F>`.
        self.custom
            .store(unsafe { transmute_copy(&function) }, Release);
    }

    /// As [`Self::set`], and gives the function that was in use.
    pub(crate) fn replace(&self, function: Option<F>) -> F {
        // SAFETY: the word holds an `Option<F>`.
        let old: Option<F> =
            unsafe { transmute_copy(&self.custom.swap(transmute_copy(&function), AcqRel)) };
        old.unwrap_or(self.default)
    }
}
