//! The one-word protocol beneath [`Lock`](super::lock::Lock) and [`Mutex`](super::mutex::Mutex).
//!
//! The word is 0, or an even number that stands for the holder. A waiter spins briefly, then adds
//! [`CONTENDED`] and sleeps. An unlock that finds that bit wakes one sleeper, which sets it again on
//! behalf of the others. So only one wake-up is under way at a time, however many threads wait.
//! The lock is not handed to that sleeper: a running thread may take it first.
//!
//! While the process has no [`SLEEPERS`], unlocking is only a store. It then looks again, for one that
//! has come meanwhile and whose bit it erased. A processor may look before others see the store, and
//! miss a sleeper that still found the lock held. So a sleeper counts itself a while before it sleeps,
//! which gives such a store time to arrive, and sets an alarm in case it did not.

use std::time::{Duration, Instant};

use super::atomic::{
    Relaxed, Release, SeqCst, StaticWord, between_seq_cst_accesses, between_store_and_load,
};
use super::futex::{self, Spin};
use super::{likely, thread, tools};

const CONTENDED: usize = 1;

const FIRST_ALARM: Duration = Duration::from_millis(10);
/// Each alarm is this many times as far off as the last, so that a sleeper does not poll.
const ALARM_GROWTH: u32 = 8;

/// How many threads have stopped spinning for a lock, and do not have it yet. It is not in the lock,
/// which its next holder may free at once. A fork can only leave it too high, which costs only time.
static SLEEPERS: Sleepers = Sleepers(StaticWord::new(0));

/// Every unlock reads it, so it has its cache lines to itself.
#[repr(align(128))]
struct Sleepers(StaticWord);

pub(super) struct LockWord(StaticWord);

impl LockWord {
    pub(super) const fn new() -> Self {
        Self(StaticWord::new(0))
    }

    /// Who holds it, or 0.
    #[inline(always)]
    pub(super) fn holder(&self) -> usize {
        // SeqCst: see `Lock::wait_for_holder`.
        self.0.load(SeqCst) & !CONTENDED
    }

    #[inline(always)]
    pub(super) fn try_lock(&self, holder: usize) -> bool {
        let is_taken = if thread::is_alone() {
            let is_free = self.0.load(Relaxed) == 0;
            if likely(is_free) {
                self.0.store(holder, Relaxed);
            }
            is_free
        } else {
            // Acquires what the last holder published in `unlock`. SeqCst: see `holder`.
            self.0.compare_exchange(0, holder, SeqCst, Relaxed).is_ok()
        };
        if likely(is_taken) {
            tools::note_acquire(self);
        }
        is_taken
    }

    /// Waits for the lock and takes it. Returns false if the deadline passes first.
    #[cold]
    pub(super) fn lock_contended(&self, holder: usize, deadline: Option<Instant>) -> bool {
        if self.spin_for_lock(holder) {
            return true;
        }
        SLEEPERS.0.fetch_add(1, SeqCst);
        between_seq_cst_accesses();
        Spin::default().pause();
        let is_taken = self.sleep_for_lock(holder, deadline);
        SLEEPERS.0.fetch_sub(1, Relaxed);
        is_taken
    }

    /// Gives up at once if others sleep already.
    fn spin_for_lock(&self, holder: usize) -> bool {
        let mut spin = Spin::default();
        loop {
            match self.0.load(Relaxed) {
                0 if self.try_lock(holder) => return true,
                0 => {}
                seen if seen & CONTENDED != 0 || !spin.pause() => return false,
                _ => {}
            }
        }
    }

    fn sleep_for_lock(&self, mut holder: usize, deadline: Option<Instant>) -> bool {
        let mut alarm = FIRST_ALARM;
        loop {
            let seen = self.0.load(Relaxed);
            if seen != 0 && (seen & CONTENDED != 0 || self.mark_contended(seen)) {
                if !futex::wait_with_alarm(&self.0, seen | CONTENDED, deadline, alarm) {
                    return false;
                }
                (holder, alarm) = (holder | CONTENDED, alarm.saturating_mul(ALARM_GROWTH));
            }
            if self.spin_for_lock(holder) {
                return true;
            }
        }
    }

    fn mark_contended(&self, seen: usize) -> bool {
        self.0
            .compare_exchange(seen, seen | CONTENDED, Relaxed, Relaxed)
            .is_ok()
    }

    /// Takes the lock from a holder that will never unlock it, unless another thread does so first.
    pub(super) fn take_over(&self, gone: usize, holder: usize) -> bool {
        let replace = |seen| (seen & !CONTENDED == gone).then_some(holder | seen & CONTENDED);
        self.0.fetch_update(SeqCst, Relaxed, replace).is_ok()
    }

    #[inline(always)]
    pub(super) fn unlock(&self) {
        tools::note_release(self);
        if !likely(SLEEPERS.0.load(Relaxed) == 0) {
            return self.unlock_among_sleepers();
        }
        // Release: publishes what the lock guards to the next `try_lock`.
        self.0.store(0, Release);
        between_store_and_load();
        // SeqCst: aarch64 then keeps it after the store, and it costs x86_64 nothing.
        if !likely(SLEEPERS.0.load(SeqCst) == 0) {
            self.wake_one();
        }
    }

    #[inline(never)]
    extern "C" fn unlock_among_sleepers(&self) {
        // Release: as in `unlock`.
        if self.0.swap(0, Release) & CONTENDED != 0 {
            self.wake_one();
        }
    }

    #[cold]
    extern "C" fn wake_one(&self) {
        futex::wake(&self.0, 1);
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use std::thread::{scope, sleep, yield_now};

    use super::*;

    #[test]
    fn a_sleeper_that_nobody_wakes_still_gets_the_lock() {
        let lock = LockWord::new();
        assert!(lock.try_lock(2));
        scope(|threads| {
            let waiter = threads.spawn(|| lock.lock_contended(4, None));
            while lock.0.load(Relaxed) & CONTENDED == 0 {
                yield_now();
            }
            sleep(FIRST_ALARM / 2);
            // All that an unlock does when it misses the sleeper.
            lock.0.store(0, Release);
            assert!(waiter.join().unwrap());
        });
        assert_eq!(lock.0.load(Relaxed) & !CONTENDED, 4);
    }
}
