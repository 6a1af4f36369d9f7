//! `@synchronized`: a recursive lock for any value.
//!
//! A value has an entry in its stripe only while it is locked. A thread that finds another's entry
//! marks it as awaited and sleeps on the stripe's signal, which the last exit then raises.

use super::Object;
use super::header::LOCKED;
use crate::sys::atomic::give_way;
use crate::sys::futex::Signal;
use crate::sys::lock::Guard;
use crate::sys::striped::{
    AddressMap, Hidden, STRIPES, address_map, remove_and_trim, stripe_of, striped,
};
use crate::sys::{likely, thread};

/// Most critical sections are short, so a waiter looks again this often before it sleeps.
const TRIES_BEFORE_SLEEP: u32 = 5;

#[derive(Clone, Copy, PartialEq)]
struct Monitor {
    thread: usize,
    depth: usize,
    is_awaited: bool,
}

pub(super) struct Monitors {
    /// A stripe seldom has two at once.
    first: Option<(Hidden, Monitor)>,
    more: AddressMap<Hidden, Monitor>,
}

striped! {
    pub(super) static MONITORS: Monitors = Monitors { first: None, more: address_map() };
}

static UNLOCKED: [Signal; STRIPES] = [const { Signal::new() }; STRIPES];

impl Monitor {
    #[inline(always)]
    fn new() -> Self {
        Self {
            thread: thread::id(),
            depth: 1,
            is_awaited: false,
        }
    }
}

impl Monitors {
    #[inline(always)]
    fn find(&mut self, key: Hidden) -> Option<&mut Monitor> {
        match &mut self.first {
            Some((first, monitor)) if *first == key => Some(monitor),
            _ if self.more.is_empty() => None,
            _ => self.more.get_mut(&key),
        }
    }

    #[inline(always)]
    fn add(&mut self, key: Hidden, monitor: Monitor) {
        match self.first {
            None => self.first = Some((key, monitor)),
            Some(_) => drop(self.more.insert(key, monitor)),
        }
    }
}

/// Takes a monitor out, unlocks the stripe, and wakes whoever awaits the monitor.
#[inline(always)]
fn remove(mut monitors: Guard<'_, Monitors>, address: usize) {
    let key = Hidden::new(address);
    let removed = match monitors.first.take_if(|(first, _)| *first == key) {
        Some((_, monitor)) => Some(monitor),
        None => remove_and_trim(&mut monitors.more, key),
    };
    drop(monitors);
    if removed.is_some_and(|monitor| monitor.is_awaited) {
        UNLOCKED[stripe_of(address)].wake_all();
    }
}

/// Locks the value at `address`, which is never read.
#[inline(always)]
pub(crate) fn lock(address: usize) {
    let mut monitors = MONITORS.lock(address);
    if likely(monitors.first.is_none() && monitors.more.is_empty()) {
        monitors.first = Some((Hidden::new(address), Monitor::new()));
    } else {
        drop(monitors);
        lock_among_others(address);
    }
}

#[inline(never)]
fn lock_among_others(address: usize) {
    let (key, me) = (Hidden::new(address), thread::id());
    for tries in 0.. {
        let mut monitors = MONITORS.lock(address);
        match monitors.find(key) {
            None => return monitors.add(key, Monitor::new()),
            Some(monitor) if monitor.thread == me => return monitor.depth += 1,
            Some(_) if tries < TRIES_BEFORE_SLEEP => {
                drop(monitors);
                (0..1 << tries).for_each(|_| give_way());
            }
            Some(monitor) => {
                monitor.is_awaited = true;
                UNLOCKED[stripe_of(address)].wait(monitors);
            }
        }
    }
}

/// Locks an object, whose death will drop the lock if it is still held.
#[inline]
pub(crate) fn enter(object: &Object) {
    object.mark(LOCKED);
    lock(object.bits());
}

/// Undoes one [`lock`] or [`enter`], or returns false if this thread does not hold the lock.
#[inline(always)]
pub(crate) fn unlock(address: usize) -> bool {
    let mut monitors = MONITORS.lock(address);
    if likely(monitors.first == Some((Hidden::new(address), Monitor::new()))) {
        monitors.first = None;
        return true;
    }
    unlock_among_others(monitors, address)
}

#[inline(never)]
fn unlock_among_others(mut monitors: Guard<'_, Monitors>, address: usize) -> bool {
    let Some(monitor) = monitors
        .find(Hidden::new(address))
        .filter(|monitor| monitor.thread == thread::id())
    else {
        return false;
    };
    monitor.depth -= 1;
    if monitor.depth == 0 {
        remove(monitors, address);
    }
    true
}

/// Drops the lock of an object that died holding it, so that a new one there starts free.
pub(super) fn forget(address: usize) {
    remove(MONITORS.lock(address), address);
}

/// For the child of a fork: drops the locks of the threads that are gone.
pub(super) fn forget_other_threads() {
    for mut monitors in MONITORS.each() {
        monitors
            .first
            .take_if(|(_, monitor)| monitor.thread != thread::id());
        monitors
            .more
            .retain(|_, monitor| monitor.thread == thread::id());
    }
}
