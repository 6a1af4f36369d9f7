//! NSAutoreleasePool: an object for a pool's token.
//!
//! The object is the first thing in its own pool, so it also dies when a pool around it ends.

use std::cell::Cell;

use super::{Owned, Table, Unretained};
use crate::class::{Class, builtin_class};
use crate::object::{Object, Retained, pool, view_type};
use crate::values::{Error, Result};

builtin_class! {
    pub(super) static NS_AUTORELEASE_POOL = "NSAutoreleasePool": NS_OBJECT, holds State;
}

pub(super) struct State {
    /// 0 before `init`.
    token: Cell<usize>,
    is_ending: Cell<bool>,
}

view_type! {
    struct PoolObject("NSAutoreleasePool") = |object| object.is_kind_of(&NS_AUTORELEASE_POOL);
}

impl PoolObject {
    fn state(&self) -> &State {
        // SAFETY: it is an NSAutoreleasePool.
        unsafe { self.payload() }
    }
}

fn begin(this: Retained<PoolObject>) -> Owned<PoolObject> {
    if this.state().token.get() == 0 {
        this.state().token.set(pool::push());
        // SAFETY: the pool and the program share the one reference, which `end` drops once.
        unsafe { this.root_autorelease() };
    }
    Owned(this)
}

/// Called by the program, by the pool as it drains, or by both in that order.
fn end(this: &PoolObject) {
    let state = this.state();
    if !state.is_ending.replace(true) {
        if state.token.get() != 0 {
            pool::pop(state.token.get());
        }
        // SAFETY: this is the first release of the one reference.
        unsafe { this.root_release() };
    }
}

fn add(object: Option<&Object>) {
    if let Some(object) = object {
        // SAFETY: as with `autorelease`, the caller gives up a reference.
        unsafe { object.root_autorelease() }
    }
}

fn refuse(_: &Object) -> Result<Unretained> {
    Err(Error::invalid(
        "an autorelease pool cannot be retained or autoreleased",
    ))
}

pub(super) fn methods(table: &mut Table<'_>) {
    table.method("init", begin);
    table.method("drain", end);
    table.method("release", |this: &PoolObject| {
        end(this);
        super::object::Oneway(())
    });
    table.method("retain", refuse);
    table.method("autorelease", refuse);
    table.method("addObject:", |_: &Object, object: Option<&Object>| {
        add(object)
    });
    table.class_method(
        "addObject:",
        |_: &'static Class, object: Option<&Object>| add(object),
    );
}
