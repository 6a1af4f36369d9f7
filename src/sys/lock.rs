//! The lock behind every runtime table.
//!
//! No user code runs under one, so it is held for nanoseconds: waiting spins before it sleeps, and
//! unlocking is a plain store. That is one atomic operation where a mutex needs two.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};

use super::atomic::{Acquire, Backoff, Relaxed, Release, StaticFlag};
use super::{thread, tools};

pub(crate) struct Lock<T> {
    held: StaticFlag,
    value: UnsafeCell<T>,
}

// SAFETY: one thread at a time reaches the value, and no runtime table belongs to a thread.
unsafe impl<T> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self {
            held: StaticFlag::new(false),
            value: UnsafeCell::new(value),
        }
    }

    #[inline(always)]
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        if thread::is_alone() {
            self.held.store(true, Relaxed);
        } else if !self.try_take() {
            self.wait_for_turn();
        }
        tools::note_acquire(self);
        Guard(self)
    }

    /// Acquire: sees what the last holder published with its Release in `unlock`.
    #[inline(always)]
    fn try_take(&self) -> bool {
        self.held
            .compare_exchange(false, true, Acquire, Relaxed)
            .is_ok()
    }

    #[cold]
    fn wait_for_turn(&self) {
        let mut backoff = Backoff::default();
        while self.held.load(Relaxed) || !self.try_take() {
            backoff.wait();
        }
    }

    #[inline(always)]
    fn unlock(&self) {
        tools::note_release(self);
        self.held.store(false, Release);
    }
}

pub(crate) struct Guard<'a, T>(&'a Lock<T>);

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the guard holds the lock.
        unsafe { &*self.0.value.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the lock.
        unsafe { &mut *self.0.value.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.unlock();
    }
}

/// Locks that are held across `fork`, so that the child finds what they guard whole.
pub(crate) trait ForkLock: Sync {
    fn hold(&self);

    /// # Safety
    /// This thread called [`Self::hold`].
    unsafe fn let_go(&self);
}

impl<T> ForkLock for Lock<T> {
    fn hold(&self) {
        std::mem::forget(self.lock());
    }

    unsafe fn let_go(&self) {
        self.unlock();
    }
}
