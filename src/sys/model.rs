//! What loom needs in place of statics and the heap's pages. The protocols themselves are the real ones.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;
use std::sync::atomic::Ordering;

use super::atomic::AtomicBool;
use super::bias::{Bias, Owner};

thread_local! {
    /// loom runs all of a model's threads on one real thread.
    static EXECUTION: Cell<u64> = const { Cell::new(0) };
    static PAGE: Cell<Option<(&'static Bias, &'static Owner, loom::thread::ThreadId)>> = const { Cell::new(None) };
}

/// A flag that starts afresh in each execution. Its first use must come before any thread starts.
pub(crate) struct StaticFlag(bool, RefCell<Option<(u64, &'static AtomicBool)>>);

impl StaticFlag {
    pub(crate) const fn new(value: bool) -> Self {
        Self(value, RefCell::new(None))
    }

    fn current(&self) -> &'static AtomicBool {
        let mut flag = self.1.borrow_mut();
        flag.take_if(|(execution, _)| *execution != EXECUTION.get());
        flag.get_or_insert_with(|| {
            (
                EXECUTION.get(),
                Box::leak(Box::new(AtomicBool::new(self.0))),
            )
        })
        .1
    }

    pub(crate) fn load(&self, order: Ordering) -> bool {
        self.current().load(order)
    }

    pub(crate) fn store(&self, value: bool, order: Ordering) {
        self.current().store(value, order);
    }

    pub(crate) fn compare_exchange(
        &self,
        old: bool,
        new: bool,
        success: Ordering,
        failure: Ordering,
    ) -> Result<bool, bool> {
        self.current().compare_exchange(old, new, success, failure)
    }
}

/// From now on all memory counts as one page, which is private to this thread.
pub(crate) fn make_memory_private() {
    let (bias, owner) = (
        Box::leak(Box::new(Bias::new())),
        Box::leak(Box::new(Owner::new())),
    );
    bias.grant(owner);
    PAGE.set(Some((bias, owner, loom::thread::current().id())));
}

pub(super) fn bias_and_owner(_: usize) -> Option<(&'static Bias, Option<&'static Owner>)> {
    PAGE.get().map(|(bias, owner, thread)| {
        (
            bias,
            (thread == loom::thread::current().id()).then_some(owner),
        )
    })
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
        PAGE.set(None);
        body();
    });
}
