//! Sleeping in the kernel on a word, and the short spin that is worth trying first.
//!
//! Nothing here is a cancellation point or changes `errno`, since any release may come here.

#[cfg(loom)]
pub(crate) use super::model::{wait, wait_with_alarm, wake};
#[cfg(not(loom))]
pub(crate) use kernel::{wait, wait_with_alarm, wake};

/// For [`wake`]: every sleeper.
pub(crate) const ALL: u32 = i32::MAX as u32;

#[cfg(not(loom))]
mod kernel {
    use std::ptr;
    use std::sync::atomic::AtomicUsize;
    use std::time::{Duration, Instant};

    /// Sleeps until [`wake`] or for no reason, unless the low half of `word` is no longer that of
    /// `expected`. Returns false, without sleeping, once the deadline has passed.
    pub(crate) fn wait(word: &AtomicUsize, expected: usize, deadline: Option<Instant>) -> bool {
        wait_with_alarm(word, expected, deadline, Duration::MAX)
    }

    /// The same, and the sleep ends after `alarm` at the latest.
    pub(crate) fn wait_with_alarm(
        word: &AtomicUsize,
        expected: usize,
        deadline: Option<Instant>,
        alarm: Duration,
    ) -> bool {
        let left = deadline.map_or(alarm, |deadline| {
            deadline
                .saturating_duration_since(Instant::now())
                .min(alarm)
        });
        if left.is_zero() {
            return false;
        }
        let timeout = left.as_secs().try_into().ok().map(|tv_sec| libc::timespec {
            tv_sec,
            tv_nsec: left.subsec_nanos().into(),
        });
        futex(word, libc::FUTEX_WAIT, expected as u32, timeout.as_ref());
        true
    }

    /// Wakes up to `count` of the threads that sleep on `word`.
    pub(crate) fn wake(word: &AtomicUsize, count: u32) {
        futex(word, libc::FUTEX_WAKE, count, None);
    }

    fn futex(word: &AtomicUsize, operation: i32, value: u32, timeout: Option<&libc::timespec>) {
        const { assert!(cfg!(target_endian = "little")) };
        let operation = operation | libc::FUTEX_PRIVATE_FLAG;
        let timeout = timeout.map_or(ptr::null(), ptr::from_ref);
        // SAFETY: the kernel only reads the word and the timeout, and `errno` is this thread's.
        unsafe {
            let errno = *libc::__errno_location();
            libc::syscall(libc::SYS_futex, word.as_ptr(), operation, value, timeout);
            *libc::__errno_location() = errno;
        }
    }
}

/// A few microseconds of waiting for a lock: about what it costs to sleep and be woken.
#[derive(Default)]
pub(crate) struct Spin {
    rounds: u32,
}

impl Spin {
    const MOST_ROUNDS: u32 = if cfg!(loom) { 0 } else { 4 };
    const FIRST_PAUSES: u32 = 16;

    /// Pauses, or returns false if it is time to sleep. Each pause is twice the last, because every
    /// look at the lock takes its cache line from the holder.
    #[cold]
    pub(crate) fn pause(&mut self) -> bool {
        if self.rounds == Self::MOST_ROUNDS {
            return false;
        }
        (0..Self::FIRST_PAUSES << self.rounds).for_each(|_| std::hint::spin_loop());
        self.rounds += 1;
        true
    }
}
