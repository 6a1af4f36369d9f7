//! The one instance of something, such as the default notification centre.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use super::{Retained, View};
use crate::sys::{switches, tools};

/// An object that is made on first use and never released. It takes no lock, which a fork could strand.
/// It is not counted, since the threads that share it would fight over its header.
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

    /// Threads may race to make it, and one wins. What a loser made may never be freed either.
    #[inline]
    pub(crate) fn get_or_make(&self, make: impl FnOnce() -> Retained<T>) -> &'static T {
        self.get().unwrap_or_else(|| {
            let new = make();
            // SAFETY: `new` is a reference, and nobody has borrowed from it.
            unsafe { new.as_object().stop_counting() };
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

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;
    use crate::class::NS_OBJECT_CLASS;
    use crate::object::Object;

    fn new_object() -> Retained {
        NS_OBJECT_CLASS.instantiate(0).unwrap()
    }

    #[test]
    fn only_an_object_that_nobody_else_holds_loses_its_count() {
        let [alone, shared] = [const { Immortal::<Object>::new() }; 2];
        assert!(!alone.get_or_make(new_object).is_counted());
        let held = new_object();
        assert_eq!(shared.get_or_make(|| held.clone()).root_count(), 2);
    }
}
