//! The lock behind every runtime table.
//!
//! No user code runs under one, so it is held for nanoseconds: waiting spins before it sleeps, and
//! unlocking is a plain store. That is one atomic operation where a mutex needs two.
//!
//! A thread that takes a lock many times in a row becomes its *favourite*, and then needs none. It
//! announces itself in its [`Owner`] and checks that it is still the favourite. Any other thread
//! takes the lock as usual, ends the favour, and waits for the favourite to leave. The fences are
//! those of [`super::bias`].

use std::cell::{Cell, UnsafeCell};
use std::ops::{Deref, DerefMut};
use std::ptr;

use super::atomic::{Acquire, AtomicUsize, Backoff, Relaxed, Release, StaticWord};
use super::bias::{self, Owner, fence};
use super::{likely, thread, tools};

/// Ending a favour costs about as much as this many atomic operations. It doubles each time.
const FIRST_STREAK: u32 = if cfg!(loom) {
    0
} else if cfg!(tiny) {
    2
} else {
    2048
};
const MOST_DOUBLINGS: u32 = 10;

pub(crate) struct Lock<T> {
    held: StaticWord,
    /// The address of an [`Owner`], or 0. It changes only while `held` is.
    favourite: StaticWord,
    /// Guarded by `held`.
    streak: Cell<Streak>,
    value: UnsafeCell<T>,
}

#[derive(Clone, Copy)]
struct Streak {
    owner: usize,
    length: u32,
    doublings: u32,
}

// SAFETY: one thread at a time reaches the value, and no runtime table belongs to a thread.
unsafe impl<T> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self {
            held: StaticWord::new(0),
            favourite: StaticWord::new(0),
            streak: Cell::new(Streak {
                owner: 0,
                length: 0,
                doublings: 0,
            }),
            value: UnsafeCell::new(value),
        }
    }

    #[inline(always)]
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.lock_announcing(0)
    }

    /// As [`Self::lock`], for the second of a pair.
    #[inline(always)]
    pub(crate) fn lock_too(&self) -> Guard<'_, T> {
        self.lock_announcing(1)
    }

    #[inline(always)]
    fn lock_announcing(&self, place: usize) -> Guard<'_, T> {
        self.lock_plainly(place).unwrap_or_else(|| {
            self.take();
            Guard {
                lock: self,
                claim: &self.held,
            }
        })
    }

    /// The lock, if this thread can have it with no atomic operation, no wait and no call.
    #[inline(always)]
    fn lock_plainly(&self, place: usize) -> Option<Guard<'_, T>> {
        // Under ThreadSanitizer no thread is an owner, so these paths need no annotation.
        let me = bias::current_owner()?;
        let claim = &me.inside[place];
        let is_favourite = || self.favourite.load(Relaxed) == ptr::from_ref(me).addr();
        // If the place is in use, this is an inner lock, and is taken as usual.
        if !likely(is_favourite() && claim.load(Relaxed) == 0) {
            return None;
        }
        // Release: a waiter that sees this, rather than the 0 before it, must see as much.
        claim.store(ptr::from_ref(self).addr(), Release);
        fence::light();
        if likely(is_favourite()) {
            return Some(Guard { lock: self, claim });
        }
        claim.store(0, Release);
        None
    }

    #[inline(never)]
    extern "C" fn take(&self) {
        if thread::is_alone() {
            self.held.store(1, Relaxed);
        } else {
            let mut backoff = Backoff::default();
            // Acquire: sees what the last holder published with the Release of its guard.
            while self.held.load(Relaxed) != 0
                || self.held.compare_exchange(0, 1, Acquire, Relaxed).is_err()
            {
                backoff.wait();
            }
        }
        tools::note_acquire(self);

        let me = bias::current_owner().map_or(0, |me| ptr::from_ref(me).expose_provenance());
        let mut streak = self.streak.get();
        let favourite = self.favourite.load(Relaxed);
        if favourite != 0 && favourite != me {
            self.end_favour(favourite);
            streak.doublings = MOST_DOUBLINGS.min(streak.doublings + 1);
        }
        streak.length = if streak.owner == me {
            streak.length.saturating_add(1)
        } else {
            0
        };
        streak.owner = me;
        if streak.length >= FIRST_STREAK << streak.doublings && fence::is_available() {
            self.favourite.store(me, Relaxed);
        }
        self.streak.set(streak);
    }

    #[cold]
    fn end_favour(&self, favourite: usize) {
        self.favourite.store(0, Relaxed);
        fence::heavy();
        // SAFETY: an owner is never freed.
        let favourite: &Owner = unsafe { &*ptr::with_exposed_provenance(favourite) };
        let mut backoff = Backoff::default();
        // Acquire: sees what the favourite published with the Release of its guard.
        for claim in &favourite.inside {
            while claim.load(Acquire) == ptr::from_ref(self).addr() {
                backoff.wait();
            }
        }
    }
}

pub(crate) struct Guard<'a, T> {
    lock: &'a Lock<T>,
    /// The word to zero: the lock's own, or the favourite's announcement.
    claim: &'a AtomicUsize,
}

impl<T> Deref for Guard<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the guard holds the lock.
        unsafe { &*self.lock.value.get() }
    }
}

impl<T> DerefMut for Guard<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the guard holds the lock.
        unsafe { &mut *self.lock.value.get() }
    }
}

impl<T> Drop for Guard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        tools::note_release(self.lock);
        self.claim.store(0, Release);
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
        self.take();
    }

    unsafe fn let_go(&self) {
        drop(Guard {
            lock: self,
            claim: &self.held,
        });
    }
}
