//! NSLock, NSRecursiveLock, NSCondition and NSConditionLock. In the child of a fork, one that
//! another thread held is free.

use std::sync::atomic::{AtomicIsize, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::clock;
use crate::foundation::{Copied, MethodTable, method};
use crate::object::{Object, Retained, class, traced};
use crate::sys::condition::{Condition, Held};
use crate::sys::mutex::RawMutex;
use crate::sys::say;
use crate::values::Date;
use crate::values::string::Str;

traced! { RawMutex {}, Condition {} }

class! {
    pub(super) struct BasicLock("NSLock"): Object {
        mutex: RawMutex,
        name: Copied<Str>,
    }
}

/// Reading the clocks costs several times as much as taking a free lock.
fn lock_before(mutex: &RawMutex, limit: Option<&Date>) -> bool {
    mutex.try_lock() || mutex.lock_until(Some(clock::at(limit)))
}

pub(super) fn basic_methods(table: &mut MethodTable<'_, BasicLock>) {
    table.adopts(&[c"NSLocking"]);
    table.field("name", |this| &this.name);
    method!(table, "lock", |this: &BasicLock| this.mutex.lock());
    method!(table, "unlock", |this: &BasicLock| this.mutex.unlock());
    method!(table, "tryLock", |this: &BasicLock| this.mutex.try_lock());
    method!(
        table,
        "lockBeforeDate:",
        |this: &BasicLock, limit: Option<&Date>| lock_before(&this.mutex, limit)
    );
}

class! {
    pub(super) struct RecursiveLock("NSRecursiveLock"): Object {
        mutex: RawMutex,
        /// How often its holder has locked it. Only the holder uses this.
        depth: AtomicUsize,
        name: Copied<Str>,
    }
}

impl RecursiveLock {
    #[inline(always)]
    fn lock_by(&self, lock: impl FnOnce(&RawMutex) -> bool) -> bool {
        let depth = if self.mutex.is_held_by_this_thread() {
            self.depth.load(Relaxed)
        } else if lock(&self.mutex) {
            0
        } else {
            return false;
        };
        self.depth.store(depth + 1, Relaxed);
        true
    }

    fn unlock(&self) {
        if !self.mutex.is_held_by_this_thread() {
            return complain_of_unlock(self);
        }
        match self.depth.load(Relaxed) {
            1 => self.mutex.unlock(),
            depth => self.depth.store(depth - 1, Relaxed),
        }
    }
}

#[cold]
fn complain_of_unlock(lock: &Object) {
    say(format_args!(
        "{lock:?} was sent -unlock by a thread that does not hold it"
    ));
}

pub(super) fn recursive_methods(table: &mut MethodTable<'_, RecursiveLock>) {
    table.adopts(&[c"NSLocking"]);
    table.field("name", |this| &this.name);
    method!(table, "lock", |this: &RecursiveLock| {
        this.lock_by(|mutex| mutex.lock_until(None));
    });
    method!(table, "unlock", RecursiveLock::unlock);
    method!(table, "tryLock", |this: &RecursiveLock| this
        .lock_by(RawMutex::try_lock));
    method!(
        table,
        "lockBeforeDate:",
        |this: &RecursiveLock, limit: Option<&Date>| {
            this.lock_by(|mutex| lock_before(mutex, limit))
        }
    );
}

class! {
    pub(super) struct ConditionVariable("NSCondition"): Object {
        mutex: RawMutex,
        condition: Condition,
        name: Copied<Str>,
    }
}

/// Notes when a sleep ended, since the wait for the mutex after it is no time-out.
struct Timed<'a> {
    mutex: &'a RawMutex,
    woke: Option<Instant>,
}

impl Held for Timed<'_> {
    fn unlocked(mut self, sleep: impl FnOnce()) -> Self {
        self.mutex.unlocked(|| {
            sleep();
            self.woke = Some(Instant::now());
        });
        self
    }
}

pub(super) fn condition_methods(table: &mut MethodTable<'_, ConditionVariable>) {
    type This = ConditionVariable;
    table.adopts(&[c"NSLocking"]);
    table.field("name", |this| &this.name);
    method!(table, "lock", |this: &This| this.mutex.lock());
    method!(table, "unlock", |this: &This| this.mutex.unlock());
    method!(table, "signal", |this: &This| this.condition.notify_one());
    method!(table, "broadcast", |this: &This| this
        .condition
        .notify_all());
    method!(table, "wait", |this: &This| {
        this.condition.wait(&this.mutex);
    });
    method!(
        table,
        "waitUntilDate:",
        |this: &This, limit: Option<&Date>| {
            let (mutex, deadline) = (&this.mutex, Some(clock::at(limit)));
            let timed = Timed { mutex, woke: None };
            this.condition.wait_until(timed, deadline).woke < deadline
        }
    );
}

class! {
    pub(super) struct ConditionLock("NSConditionLock"): Object {
        /// What the program holds. It is taken and given up only under `gate`, and nobody waits on it,
        /// so a waiter that is only looking at the value never makes a `tryLock` fail.
        held: RawMutex,
        gate: RawMutex,
        unlocked: Condition,
        value: AtomicIsize,
        name: Copied<Str>,
    }
}

impl ConditionLock {
    /// The gate is held.
    fn take(&self, wanted: Option<isize>) -> bool {
        wanted.is_none_or(|wanted| wanted == self.value.load(Relaxed)) && self.held.try_lock()
    }

    fn try_lock(&self, wanted: Option<isize>) -> bool {
        self.gate.lock();
        let is_locked = self.take(wanted);
        self.gate.unlock();
        is_locked
    }

    fn lock_before(&self, wanted: Option<isize>, limit: Option<&Date>) -> bool {
        self.try_lock(wanted) || self.lock(wanted, Some(clock::at(limit)))
    }

    fn lock(&self, wanted: Option<isize>, deadline: Option<Instant>) -> bool {
        self.gate.lock();
        let is_locked = loop {
            if self.take(wanted) {
                break true;
            }
            if deadline.is_some_and(|deadline| deadline <= Instant::now()) {
                break false;
            }
            self.unlocked.wait_until(&self.gate, deadline);
        };
        self.gate.unlock();
        is_locked
    }

    fn unlock(&self, value: Option<isize>) {
        self.gate.lock();
        if let Some(value) = value {
            self.value.store(value, Relaxed);
        }
        self.held.unlock();
        // Under the gate, since the next holder may free the lock.
        self.unlocked.notify_all();
        self.gate.unlock();
    }
}

pub(super) fn condition_lock_methods(table: &mut MethodTable<'_, ConditionLock>) {
    type This = ConditionLock;
    table.adopts(&[c"NSLocking"]);
    table.field("name", |this| &this.name);
    method!(
        table,
        "initWithCondition:",
        |this: Retained<This>, value: isize| {
            this.value.store(value, Relaxed);
            this
        }
    );
    table.property("condition", |this: &This| {
        this.gate.lock();
        let value = this.value.load(Relaxed);
        this.gate.unlock();
        value
    });
    method!(table, "lock", |this: &This| _ = this.lock(None, None));
    method!(table, "lockWhenCondition:", |this: &This, value: isize| _ =
        this.lock(Some(value), None));
    method!(table, "tryLock", |this: &This| this.try_lock(None));
    method!(
        table,
        "tryLockWhenCondition:",
        |this: &This, value: isize| this.try_lock(Some(value))
    );
    method!(
        table,
        "lockBeforeDate:",
        |this: &This, limit: Option<&Date>| this.lock_before(None, limit)
    );
    method! { table, "lockWhenCondition:beforeDate:", |this: &This, value: isize, limit: Option<&Date>| {
        this.lock_before(Some(value), limit)
    }}
    method!(table, "unlock", |this: &This| this.unlock(None));
    method!(
        table,
        "unlockWithCondition:",
        |this: &This, value: isize| this.unlock(Some(value))
    );
}
