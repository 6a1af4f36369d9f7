//! Letting one thread use plain loads and stores on memory until a second thread wants it.
//!
//! A [`Bias`] names the [`Owner`] of some memory, or says that it is shared. The owner raises its
//! `busy` flag, checks the bias, does a few plain instructions and lowers the flag. Another thread
//! marks the bias as being revoked, has the kernel run a full fence on every running thread of the
//! process, and waits until the flag is down. After that fence either the owner's check fails or
//! its flag is visible, so the owner needs no fence of its own. From then on everybody uses atomics.
//!
//! A busy owner never waits, so revoking cannot deadlock. Any thread can finish a revocation that
//! another began, so a fork cannot strand one.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::AtomicI32;

use super::atomic::{Acquire, AtomicBool, AtomicPtr, AtomicUsize, Backoff, Relaxed, Release};
use super::likely;
use super::thread::per_thread;

/// A revocation takes microseconds, so an owner earns each by this many grants.
const REVOCATION_COST: i32 = 16;
const MOST_CREDIT: i32 = 4 * REVOCATION_COST;
const MOST_DEBT: i32 = -16 * REVOCATION_COST;

/// A thread's identity as an owner. It is never freed, and may pass to a new thread.
#[repr(C)]
pub(crate) struct Owner {
    /// The inline C of `<objrt.h>` writes this too.
    busy: AtomicBool,
    /// The addresses of the locks that the thread holds as their favourite, or 0.
    pub(super) inside: [AtomicUsize; 2],
    /// A heuristic, so lost updates do not matter.
    credit: AtomicI32,
}

impl Owner {
    pub(crate) fn new() -> Self {
        Self {
            busy: AtomicBool::new(false),
            inside: [AtomicUsize::new(0), AtomicUsize::new(0)],
            credit: AtomicI32::new(MOST_CREDIT),
        }
    }

    /// For the child of a fork, where the thread is gone.
    pub(crate) fn mark_idle(&self) {
        self.busy.store(false, Release);
    }

    fn add_credit(&self, change: i32) -> i32 {
        let credit = (self.credit.load(Relaxed) + change).clamp(MOST_DEBT, MOST_CREDIT);
        self.credit.store(credit, Relaxed);
        credit
    }
}

per_thread! { unsafe zeroed owner: Cell<Option<&'static Owner>>; }

/// This thread as an owner, once it has allocated a cell.
#[inline(always)]
pub(super) fn current_owner() -> Option<&'static Owner> {
    #[cfg(loom)]
    if cfg!(loom) {
        return super::model::current_owner();
    }
    owner().get()
}

pub(super) fn set_current_owner(me: Option<&'static Owner>) {
    owner().set(me);
}

/// From the thread pointer to [`current_owner`], for the inline C of `<objrt.h>`.
pub(crate) fn current_owner_offset() -> usize {
    owner::offset()
}

/// Not null, which stands for a thread that owns nothing.
const SHARED: *mut Owner = ptr::without_provenance_mut(REVOKING);
/// Set in the owner's address while its last plain access may be under way.
const REVOKING: usize = 1;

#[repr(transparent)]
pub(crate) struct Bias(AtomicPtr<Owner>);

impl Bias {
    /// A real one is part of a page's record, which starts as zeros.
    #[cfg(loom)]
    pub(super) fn new() -> Self {
        Self(AtomicPtr::new(SHARED))
    }

    /// Gives memory that nobody is using to `owner`, unless that has been losing its memory lately.
    pub(crate) fn grant(&self, owner: &'static Owner) {
        let is_earned = fence::is_available() && owner.add_credit(1) > 0;
        self.0.store(
            if is_earned {
                ptr::from_ref(owner).cast_mut()
            } else {
                SHARED
            },
            Relaxed,
        );
    }

    /// Runs `access` and returns true if the memory is this thread's alone. `access` must never
    /// wait. It may ask for other memory as its last step, which ends the hold on both.
    #[inline(always)]
    pub(crate) fn if_owned(&self, access: impl FnOnce()) -> bool {
        let me = current_owner();
        let address = me.map_or(ptr::null(), ptr::from_ref);
        if !likely(ptr::eq(self.0.load(Relaxed), address)) {
            return false;
        }
        // SAFETY: a bias in use is never null, and this one equals `me`.
        let me = unsafe { me.unwrap_unchecked() };
        me.busy.store(true, Relaxed);
        fence::light();
        let is_owned = ptr::eq(self.0.load(Relaxed), address);
        if likely(is_owned) {
            access();
        }
        // Release: publishes the plain access to the Acquire in `revoke`.
        me.busy.store(false, Release);
        is_owned
    }

    #[inline(always)]
    pub(crate) fn is_shared(&self) -> bool {
        // Acquire: sees the last plain access, by way of the Release that ends `revoke`.
        self.0.load(Acquire) == SHARED
    }

    /// Makes atomic operations on the memory safe for any thread.
    #[inline(always)]
    pub(crate) fn share(&self) {
        if !self.is_shared() {
            self.revoke();
        }
    }

    #[cold]
    extern "C" fn revoke(&self) {
        let mark = |owner: *mut Owner| Some(owner.map_addr(|address| address | REVOKING));
        let (Ok(before) | Err(before)) = self.0.fetch_update(Acquire, Acquire, mark);
        // SAFETY: an owner is never freed.
        let Some(owner) = (unsafe { before.map_addr(|address| address & !REVOKING).as_ref() })
        else {
            return;
        };
        fence::heavy();
        let mut backoff = Backoff::default();
        while owner.busy.load(Acquire) {
            backoff.wait();
        }
        owner.add_credit(-REVOCATION_COST);
        self.0.store(SHARED, Release);
    }
}

pub(crate) use fence::enable;

/// A pair of fences, of which the frequent one is free.
#[cfg(not(loom))]
pub(super) mod fence {
    use std::sync::atomic::{
        AtomicBool,
        Ordering::{Relaxed, SeqCst},
        compiler_fence,
    };

    use crate::sys::fatal;

    static AVAILABLE: AtomicBool = AtomicBool::new(false);

    fn membarrier(command: libc::c_int) -> bool {
        // SAFETY: the call touches no memory.
        unsafe { libc::syscall(libc::SYS_membarrier, command, 0, 0) == 0 }
    }

    /// Lets memory be granted from now on, if the kernel can take it back.
    pub(crate) fn enable() {
        AVAILABLE.store(
            membarrier(libc::MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED),
            Relaxed,
        );
    }

    pub(crate) fn is_available() -> bool {
        AVAILABLE.load(Relaxed)
    }

    #[inline(always)]
    pub(crate) fn light() {
        compiler_fence(SeqCst);
    }

    pub(crate) fn heavy() {
        if !membarrier(libc::MEMBARRIER_CMD_PRIVATE_EXPEDITED) {
            let error = std::io::Error::last_os_error();
            fatal!(
                "membarrier has stopped working ({error}): allow it, or set OBJC_DISABLE_PRIVATE_PAGES=YES"
            );
        }
    }
}

/// What `membarrier` promises: as if both sides ran a full fence.
#[cfg(loom)]
pub(super) mod fence {
    pub(crate) fn enable() {}

    pub(crate) fn is_available() -> bool {
        true
    }

    pub(crate) fn light() {
        loom::sync::atomic::fence(std::sync::atomic::Ordering::SeqCst);
    }

    pub(crate) use light as heavy;
}
