//! Strong variables, and the accessors of properties.
//!
//! Every store exchanges the old value for the new in one step, so writers that race never release
//! one value twice.
//!
//! The reader of an atomic property retains the value under the lock of the variable's stripe. Its
//! writer takes no lock, but waits for any reader there before it releases the old value. Each side
//! writes one word and then reads the other's, all `SeqCst`, so they cannot miss each other: either
//! the reader finds the new value, or the writer finds the lock taken.

use super::{Object, Retained, View, hazard};
use crate::sys::atomic::{AtomicUsize, Relaxed, SeqCst, between_seq_cst_accesses};
use crate::sys::striped::striped;
use crate::sys::{thread, tools};
use crate::tagged::live;

striped! {
    pub(super) static PROPERTIES: () = ();
}

/// A variable that owns a reference to its value, or holds nil.
#[repr(transparent)]
#[derive(Default)]
pub(crate) struct Strong(AtomicUsize);

impl Strong {
    #[inline(always)]
    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// The value, which a racing writer could release at any moment.
    #[inline(always)]
    pub(crate) fn get(&self) -> Option<&Object> {
        // It sees the object as the writer's `exchange` published it.
        // SAFETY: the variable owns a reference.
        unsafe { Object::from_bits(self.0.load(SeqCst)) }
    }

    #[inline(always)]
    pub(crate) fn holds(&self, value: Option<&Object>) -> bool {
        self.0.load(Relaxed) == value.map_or(0, Object::bits)
    }

    #[inline(always)]
    fn exchange(&self, value: Option<Retained>) -> Option<Retained> {
        if thread::is_alone() {
            return self.exchange_unshared(value);
        }
        // It publishes the new object, and sees the old one as its writer published it.
        // SAFETY: the variable's reference to the old value is ours alone now.
        unsafe { from_bits(self.0.swap(into_bits(value), SeqCst)) }
    }

    /// For a variable that no other thread can reach.
    #[inline(always)]
    fn exchange_unshared(&self, value: Option<Retained>) -> Option<Retained> {
        let old = self.0.load(Relaxed);
        self.0.store(into_bits(value), Relaxed);
        // SAFETY: as in `exchange`.
        unsafe { from_bits(old) }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        drop(self.exchange_unshared(None));
    }

    #[inline(always)]
    pub(crate) fn set(&self, value: Option<Retained>) {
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
        tools::note_release(self);
        let old = self.exchange(value);
        tools::note_acquire(self);
        between_seq_cst_accesses();
        PROPERTIES.stripe(self.address()).wait_for_holder();
        old.into_iter().for_each(hazard::release_when_unprotected);
    }

    /// Retains the value, and passes it to `then`.
    #[inline(always)]
    pub(crate) fn get_atomically<R>(&self, then: impl FnOnce(Retained) -> R) -> Option<R> {
        // Nil and tagged values need no retaining, and so no lock.
        let seen = self.0.load(SeqCst);
        if seen == 0 || live::is_tagged(seen) {
            tools::note_acquire(self);
            return Retained::tagged(seen).map(then);
        }
        let guard = PROPERTIES.lock(self.address());
        between_seq_cst_accesses();
        let value = self.get();
        tools::note_acquire(self);
        Some(then(hazard::retain_and_unlock(value?, guard)))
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
