//! What loom needs in place of statics and the heap's pages. The protocols themselves are the real ones.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;

use super::atomic::AtomicUsize;
use super::bias::{Bias, Owner};

thread_local! {
    /// loom runs all of a model's threads on one real thread.
    static EXECUTION: Cell<u64> = const { Cell::new(0) };
    /// All memory counts as one page.
    static PAGE: Cell<Option<&'static Bias>> = const { Cell::new(None) };
    /// One address may have a page of its own.
    static APART: Cell<Option<(usize, &'static Bias)>> = const { Cell::new(None) };
    static OWNER: Cell<Option<(&'static Owner, loom::thread::ThreadId)>> = const { Cell::new(None) };
}

/// A word that starts afresh in each execution. Its first use must come before any thread starts.
pub(crate) struct StaticWord(usize, RefCell<Option<(u64, &'static AtomicUsize)>>);

impl StaticWord {
    pub(crate) const fn new(value: usize) -> Self {
        Self(value, RefCell::new(None))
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

/// Gives the page to this thread.
pub(crate) fn make_memory_private() {
    let owner = Box::leak(Box::new(Owner::new()));
    page().grant(owner);
    OWNER.set(Some((owner, loom::thread::current().id())));
}

fn page() -> &'static Bias {
    PAGE.get().expect("a model is running")
}

pub(super) unsafe fn bias_of_cell(address: usize) -> &'static Bias {
    match APART.get() {
        Some((apart, bias)) if apart == address => bias,
        _ => page(),
    }
}

/// Puts `address` in a second page, which may be private to this thread.
pub(crate) fn set_apart(address: usize, is_private: bool) {
    let bias = Box::leak(Box::new(Bias::new()));
    if is_private {
        let owner = current_owner().unwrap_or_else(|| Box::leak(Box::new(Owner::new())));
        OWNER.set(Some((owner, loom::thread::current().id())));
        bias.grant(owner);
    }
    APART.set(Some((address, bias)));
}

pub(super) fn current_owner() -> Option<&'static Owner> {
    let (owner, thread) = OWNER.get()?;
    (thread == loom::thread::current().id()).then_some(owner)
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
        PAGE.set(Some(Box::leak(Box::new(Bias::new()))));
        OWNER.set(None);
        APART.set(None);
        body();
    });
}
