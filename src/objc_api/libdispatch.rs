//! Gives libdispatch's worker threads autorelease pools.
//!
//! libdispatch exports two function pointers for a runtime to fill in, and so do we. The loader binds
//! both libraries to whichever pair it meets first, so they meet in any order of loading.

use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Release;

use crate::object::pool;

#[unsafe(export_name = "_dispatch_begin_NSAutoReleasePool")]
static BEGIN_POOL: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

#[unsafe(export_name = "_dispatch_end_NSAutoReleasePool")]
static END_POOL: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

extern "C" fn begin_pool() -> usize {
    pool::push()
}

extern "C-unwind" fn end_pool(token: usize) {
    // A worker that was already busy when the hooks were set has no pool.
    if token != 0 {
        pool::pop(token);
    }
}

pub(crate) fn start() {
    // In this order, so that no worker begins a pool that it cannot end.
    END_POOL.store(end_pool as *mut (), Release);
    BEGIN_POOL.store(begin_pool as *mut (), Release);
}
