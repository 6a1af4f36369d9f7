//! The one instance of something, such as the default notification centre.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use super::{Retained, View};
use crate::sys::{switches, tools};

/// An object that is made on first use and never released. It takes no lock, which a fork could strand.
pub(crate) struct Immortal<T>(AtomicPtr<T>);

impl<T: View> Immortal<T> {
    pub(crate) const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<&'static T> {
        // SAFETY: the pointer is null or leaked. Acquire: pairs with `get_or_make`.
        unsafe { self.0.load(Acquire).as_ref() }.inspect(|_| tools::note_acquire(self))
    }

    /// Threads may race to make it, and one wins.
    #[inline]
    pub(crate) fn get_or_make(&self, make: impl FnOnce() -> Retained<T>) -> &'static T {
        self.get().unwrap_or_else(|| {
            let new = make();
            tools::note_release(self);
            let pointer = ptr::from_ref::<T>(&new).cast_mut();
            if (self
                .0
                .compare_exchange(ptr::null_mut(), pointer, AcqRel, Acquire))
            .is_ok()
            {
                new.leak();
            }
            self.get().expect("one thread has set it")
        })
    }

    /// For a value that is kept only to save making it again. It is not kept while live objects are
    /// tracked, since it would look like the program's leak.
    #[allow(dead_code, reason = "only the areas use it")]
    pub(crate) fn cached<E>(
        &self,
        make: impl FnOnce() -> Result<Retained<T>, E>,
    ) -> Result<Retained<T>, E>
    where
        T: 'static,
    {
        match self.get() {
            Some(known) => Ok(known.retain()),
            None if switches::is_tracking() => make(),
            None => make().map(|new| self.get_or_make(|| new).retain()),
        }
    }
}
