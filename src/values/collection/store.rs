//! What keeps a collection safe from the user code that its operations run.

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;

use crate::class::Class;
use crate::object::{Object, Retained, View};

/// A collection's storage, inside its object. As on Apple's systems, threads may share it only for
/// reading.
///
/// The closures may retain, but must not release or send a message. The only references that may
/// leave them are `&Object`s, which do not point into the storage, and those into an immutable one.
#[repr(transparent)]
pub(crate) struct Store<S>(UnsafeCell<S>);

impl<S> Store<S> {
    pub(super) const fn new(storage: S) -> Self {
        Self(UnsafeCell::new(storage))
    }

    #[inline(always)]
    pub(super) fn read<'a, R>(&'a self, reader: impl FnOnce(&'a S) -> R) -> R {
        // SAFETY: no closure runs code that could reach the collection again.
        reader(unsafe { &*self.0.get() })
    }

    #[inline(always)]
    pub(super) fn write<R>(&self, writer: impl FnOnce(&mut S) -> R) -> R {
        // SAFETY: as in `read`.
        writer(unsafe { &mut *self.0.get() })
    }
}

/// An immutable collection in the library's own data. Its first word is only a class, so it is immortal.
#[repr(C)]
pub(super) struct Constant<S>(pub(super) &'static Class, pub(super) Store<S>);

impl<S> Constant<S> {
    #[inline(always)]
    pub(super) fn as_object(&'static self) -> &'static Object {
        // SAFETY: it starts with a class, and lives for ever.
        unsafe {
            Object::from_bits(std::ptr::from_ref(self).expose_provenance()).unwrap_unchecked()
        }
    }
}

// SAFETY: an immutable collection's storage is only ever read.
unsafe impl<S> Sync for Constant<S> {}

/// A reference to an element while user code looks at it. It is counted inline, for tight loops.
pub(super) struct Kept<'a>(&'a Object);

impl<'a> Kept<'a> {
    #[inline(always)]
    pub(super) fn new(element: &'a Object) -> Self {
        Self(element.retain_raw())
    }

    /// Keeps `element` while `work` runs.
    #[inline(always)]
    pub(super) fn during<R>(element: &'a Object, work: impl FnOnce() -> R) -> R {
        let kept = Self::new(element);
        let result = work();
        // A plain drop would be the same call that unwinding makes, and not inline.
        // SAFETY: `new` added the reference, and the destructor does not run.
        unsafe { ManuallyDrop::new(kept).0.release_raw() };
        result
    }
}

impl Drop for Kept<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: `new` added the reference.
        unsafe { self.0.release_raw() }
    }
}

/// Keeps an object alive while user code runs. If that code gave up the last other reference, the
/// object goes to the pool, so that what callers have borrowed from it is still good.
pub(crate) struct Hold(ManuallyDrop<Retained>);

impl Hold {
    #[inline]
    pub(crate) fn new(object: &Object) -> Self {
        Self(ManuallyDrop::new(object.retain()))
    }
}

impl Drop for Hold {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: the field is not used again.
        let reference = unsafe { ManuallyDrop::take(&mut self.0) };
        if reference.root_count() == 1 {
            reference.autorelease();
        }
    }
}
