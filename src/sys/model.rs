//! What loom needs in place of statics and the kernel. The protocols themselves are the real ones.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use loom::thread::Thread;

use super::atomic::{AtomicUsize, Relaxed};

thread_local! {
    /// loom runs all of a model's threads on one real thread.
    static EXECUTION: Cell<u64> = const { Cell::new(0) };
    /// The threads inside [`wait`], each with the address of its word.
    static SLEEPERS: RefCell<Vec<(usize, Thread)>> = const { RefCell::new(Vec::new()) };
}

/// A word that starts afresh in each execution. Its first use must come before any thread starts.
pub(crate) struct StaticWord(usize, RefCell<Option<(u64, &'static AtomicUsize)>>);

// SAFETY: models run one at a time, each on one real thread.
unsafe impl Sync for StaticWord {}

impl StaticWord {
    pub(crate) const fn new(value: usize) -> Self {
        Self(value, RefCell::new(None))
    }

    /// After a plain store that races with an update, loom lets each thread go on from its own value.
    /// Real writes to one word have one order, which loom gives only to updates.
    pub(crate) fn store(&self, value: usize, order: Ordering) {
        self.swap(value, order);
    }
}

impl std::ops::Deref for StaticWord {
    type Target = AtomicUsize;

    fn deref(&self) -> &AtomicUsize {
        let mut word = self.1.borrow_mut();
        word.take_if(|(execution, _)| *execution != EXECUTION.get());
        word.get_or_insert_with(|| {
            (
                EXECUTION.get(),
                Box::leak(Box::new(AtomicUsize::new(self.0))),
            )
        })
        .1
    }
}

/// Tells a model's threads apart, as the thread pointer does real ones.
pub(crate) fn this_thread() -> usize {
    loom::thread_local!(static MARK: u8 = 0);
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

/// A futex wait. Any deadline has passed. Without one, loom reports a deadlock if nobody wakes it.
pub(crate) fn wait(word: &AtomicUsize, expected: usize, deadline: Option<Instant>) -> bool {
    if deadline.is_some() {
        return false;
    }
    // Like the kernel, an update always reads the latest value.
    if word.fetch_add(0, Relaxed) == expected {
        let sleeper = (std::ptr::from_ref(word).addr(), loom::thread::current());
        SLEEPERS.with_borrow_mut(|sleepers| sleepers.push(sleeper));
        loom::thread::park();
    }
    true
}

/// The alarm never rings, so that a model shows that the wake-ups alone suffice.
pub(crate) fn wait_with_alarm(
    word: &AtomicUsize,
    expected: usize,
    deadline: Option<Instant>,
    _: Duration,
) -> bool {
    wait(word, expected, deadline)
}

pub(crate) fn wake(word: &AtomicUsize, count: u32) {
    // It tells loom that the order of this and a wait matters.
    word.fetch_add(0, Relaxed);
    let is_here = |sleeper: &mut (usize, Thread)| sleeper.0 == std::ptr::from_ref(word).addr();
    SLEEPERS.with_borrow_mut(|sleepers| {
        let woken = sleepers.extract_if(.., is_here).take(count as usize);
        woken.for_each(|(_, thread)| thread.unpark());
    });
}

/// Runs `body` under every schedule with up to that many preemptions.
pub(crate) fn check(preemptions: usize, body: impl Fn() + Send + Sync + 'static) {
    static LAST_EXECUTION: Mutex<u64> = Mutex::new(0);
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.check(move || {
        let mut last = LAST_EXECUTION.lock().expect("counting cannot panic");
        *last += 1;
        EXECUTION.set(*last);
        drop(last);
        body();
    });
}
