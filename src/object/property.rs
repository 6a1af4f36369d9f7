//! Strong variables, and the accessors of properties.
//!
//! Every store exchanges the old value for the new in one step, so writers that race never release
//! one value twice. An atomic property also locks the variable's stripe, under which a reader
//! retains what it finds before any writer can release it.
//!
//! In a private page the owner takes no lock. Any other reader or writer shares the page first.

use super::{Object, Retained, View, loan};
use crate::sys::atomic::{AcqRel, Acquire, AtomicUsize, Relaxed, Release};
use crate::sys::striped::striped;
use crate::sys::{heap, likely};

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

    /// Only for a thread that no other can race with.
    #[inline(always)]
    fn replace_plainly(&self, new: usize) -> usize {
        let old = self.0.load(Relaxed);
        self.0.store(new, Release);
        old
    }

    #[inline(always)]
    fn exchange(&self, value: Option<Retained>) -> Option<Retained> {
        let (new, mut old) = (into_bits(value), 0);
        if !heap::plainly_or_share(self.address(), || old = self.replace_plainly(new)) {
            // AcqRel: publishes the new object, and sees the old one as its writer published it.
            old = self.0.swap(new, AcqRel);
        }
        // SAFETY: the variable's reference to the old value is ours alone now.
        unsafe { from_bits(old) }
    }

    /// Gives the old value or, unless the variable is in this thread's private page, `value` back.
    #[inline(always)]
    fn exchange_privately(
        &self,
        value: Option<Retained>,
    ) -> Result<Option<Retained>, Option<Retained>> {
        let mut spare = into_bits(value);
        let is_private = heap::if_private(self.address(), || spare = self.replace_plainly(spare));
        // SAFETY: whichever value the variable does not hold now is ours.
        let spare = unsafe { from_bits(spare) };
        if likely(is_private) {
            Ok(spare)
        } else {
            Err(spare)
        }
    }

    /// In a private page this needs no frame: every call is a tail call.
    #[inline(always)]
    pub(crate) fn set(&self, value: Option<Retained>) {
        match self.exchange_privately(value) {
            Ok(old) => drop(old),
            Err(value) => self.set_slowly(value),
        }
    }

    #[inline(never)]
    extern "C-unwind" fn set_slowly(&self, value: Option<Retained>) {
        drop(self.exchange(value));
    }

    /// As [`Self::set`], for a value that the caller only borrows.
    #[inline(always)]
    pub(crate) fn store(&self, value: Option<&Object>) {
        if self.holds(value) {
            return;
        }
        match value {
            Some(value) if !value.retain_quickly() => self.store_slowly(value),
            // SAFETY: the reference was added just now.
            _ => self.set(value.map(|value| unsafe { Retained::adopt(value) })),
        }
    }

    #[inline(never)]
    extern "C-unwind" fn store_slowly(&self, value: &Object) {
        self.set(Some(value.retain()));
    }

    #[inline(always)]
    pub(crate) fn set_atomically(&self, value: Option<Retained>) {
        match self.exchange_privately(value) {
            Ok(old) => old.into_iter().for_each(loan::release_after_loans),
            Err(value) => self.set_locked(value),
        }
    }

    #[inline(never)]
    extern "C-unwind" fn set_locked(&self, value: Option<Retained>) {
        let guard = PROPERTIES.lock(self.address());
        let old = self.exchange(value);
        drop(guard);
        old.into_iter().for_each(loan::release_after_loans);
    }

    /// Retains the value, and passes it to `then`.
    #[inline(always)]
    pub(crate) fn get_atomically<R>(&self, then: impl FnOnce(Retained) -> R) -> Option<R> {
        let mut retained = None;
        heap::if_private(self.address(), || {
            let value = self.get();
            retained = value.is_none_or(Object::retain_quickly).then_some(value);
        });
        match retained {
            // SAFETY: the reference was added just now.
            Some(value) => Some(then(unsafe { Retained::adopt(value?) })),
            None => self.get_locked(then),
        }
    }

    #[inline(never)]
    fn get_locked<R>(&self, then: impl FnOnce(Retained) -> R) -> Option<R> {
        // The page's owner would take no lock, so take the page, unless it is this thread's.
        heap::plainly_or_share(self.address(), || {});
        let guard = PROPERTIES.lock(self.address());
        Some(then(loan::retain_and_unlock(self.get()?, guard)))
    }
}

#[inline(always)]
fn into_bits(value: Option<Retained>) -> usize {
    value.map_or(0, |value| value.leak().bits())
}

/// # Safety
/// The bits are 0, or a value to which the caller owns a reference.
#[inline(always)]
unsafe fn from_bits(bits: usize) -> Option<Retained> {
    // SAFETY: as the caller promises.
    unsafe { Object::from_bits(bits).map(|value| Retained::adopt(value)) }
}

/// Locks two structure properties, or one and the other end of its copy.
pub(crate) fn lock_both(first: usize, second: usize) -> impl Sized {
    PROPERTIES.lock_both(first, second)
}
