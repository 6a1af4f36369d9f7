//! Sleeping until something that a lock guards has changed.

use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::lock::Guard;

/// A condition variable with no state that a fork could leave broken.
///
/// The counter is read under the lock that guards the condition and raised after the condition
/// changed under it, so that lock gives all the ordering.
pub(crate) struct Signal(AtomicU32);

impl Signal {
    pub(crate) const fn new() -> Self {
        Self(AtomicU32::new(0))
    }

    /// Unlocks, and sleeps until the next [`Self::wake_all`] or for no reason.
    pub(crate) fn wait<T>(&self, guard: Guard<'_, T>) {
        let seen = self.0.load(Relaxed);
        drop(guard);
        self.futex(libc::FUTEX_WAIT, seen);
    }

    pub(crate) fn wake_all(&self) {
        self.0.fetch_add(1, Relaxed);
        self.futex(libc::FUTEX_WAKE, i32::MAX as u32);
    }

    fn futex(&self, operation: i32, value: u32) {
        let operation = operation | libc::FUTEX_PRIVATE_FLAG;
        let forever = ptr::null::<libc::timespec>();
        // SAFETY: the kernel only reads the counter.
        unsafe { libc::syscall(libc::SYS_futex, self.0.as_ptr(), operation, value, forever) };
    }
}
