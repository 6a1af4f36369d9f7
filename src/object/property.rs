//! Strong variables, and the accessors of properties.
//!
//! Every store exchanges the old value for the new in one step, so writers that race never release
//! one value twice. An atomic property also locks the variable's stripe, under which a reader
//! retains what it finds before any writer can release it.

use super::{Object, Retained, loan};
use crate::sys::atomic::{AcqRel, Acquire, AtomicUsize, Relaxed, Release};
use crate::sys::heap;
use crate::sys::striped::striped;

striped! {
    pub(super) static PROPERTIES: () = ();
}

/// A variable that owns a reference to its value, or holds nil.
#[repr(transparent)]
#[cfg_attr(loom, derive(Default))]
pub(crate) struct Strong(AtomicUsize);

impl Strong {
    #[inline(always)]
    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// The value, which a racing writer could release at any moment.
    #[inline(always)]
    pub(crate) fn get(&self) -> Option<&Object> {
        // Acquire: sees the object as the writer's `exchange` published it.
        // SAFETY: the variable owns a reference.
        unsafe { Object::from_bits(self.0.load(Acquire)) }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, value: Option<&Object>) -> bool {
        self.0.load(Relaxed) == value.map_or(0, Object::bits)
    }

    #[inline(always)]
    fn exchange(&self, value: Option<Retained>) -> Option<Retained> {
        let new = value.map_or(0, |value| value.leak().bits());
        let mut old = 0;
        let plainly = || {
            old = self.0.load(Relaxed);
            self.0.store(new, Release);
        };
        if !heap::plainly_or_share(self.address(), plainly) {
            // AcqRel: publishes the new object, and sees the old one as its writer published it.
            old = self.0.swap(new, AcqRel);
        }
        // SAFETY: the variable's reference to the old value is ours alone now.
        unsafe { Object::from_bits(old).map(|old| Retained::adopt(old)) }
    }

    #[inline(always)]
    pub(crate) fn set(&self, value: Option<Retained>) {
        drop(self.exchange(value));
    }

    /// As [`Self::set`], for a value that the caller only borrows.
    #[inline(always)]
    pub(crate) fn store(&self, value: Option<&Object>) {
        if !self.holds(value) {
            // SAFETY: the reference is added here.
            self.set(value.map(|value| unsafe { Retained::adopt(value.retain_raw()) }));
        }
    }

    #[inline]
    pub(crate) fn set_atomically(&self, value: Option<Retained>) {
        let guard = PROPERTIES.lock(self.address());
        let old = self.exchange(value);
        drop(guard);
        if let Some(old) = old {
            loan::release_after_loans(old);
        }
    }

    #[inline]
    pub(crate) fn get_atomically(&self) -> Option<Retained> {
        let guard = PROPERTIES.lock(self.address());
        self.get()
            .map(|value| loan::retain_and_unlock(value, guard))
    }
}

/// Locks two structure properties, or one and the other end of its copy.
pub(crate) fn lock_both(first: usize, second: usize) -> impl Sized {
    PROPERTIES.lock_both(first, second)
}
