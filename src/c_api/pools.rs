//! Autorelease pools, and the hand-off of returned values.

use std::ffi::c_void;

use super::counts::objc_retain;
use super::types::{Consumed, Id, Owned};
use crate::object::{Object, Retained, pool};

/// Begins an autorelease pool on this thread, and returns its token.
#[unsafe(no_mangle)]
pub extern "C" fn objc_autoreleasePoolPush() -> *mut c_void {
    std::ptr::without_provenance_mut(pool::push())
}

/// Ends a pool, and any begun after it, releasing what they hold, newest first. NULL does nothing.
/// A token that was already popped, or is another thread's, is fatal.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleasePoolPop(token: *mut c_void) {
    if !token.is_null() {
        pool::pop(token.addr());
    }
}

/// Gives your reference to the innermost pool, and returns the value, borrowed. With no pool it is
/// released when the thread ends.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autorelease(value: Consumed) -> Id<'static> {
    value.map(Retained::autorelease)
}

/// objc_retain, then objc_autorelease.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainAutorelease(value: Id<'_>) -> Id<'static> {
    objc_retain(value).map(Retained::autorelease)
}

/// As objc_autorelease, for a value that you are about to return. If the caller passes it straight
/// to objc_retainAutoreleasedReturnValue, the reference goes to the caller instead of the pool.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_autoreleaseReturnValue(value: Consumed) -> Id<'static> {
    value.map(Retained::offer_for_program)
}

/// objc_retain, then objc_autoreleaseReturnValue.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainAutoreleaseReturnValue(value: Id<'_>) -> Id<'static> {
    Some(value?.retain_and_offer())
}

/// Returns, at +1, a value that a function has just returned borrowed. It takes the reference from
/// objc_autoreleaseReturnValue if that was given this same object, and retains otherwise.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_retainAutoreleasedReturnValue(value: Id<'_>) -> Owned {
    Some(value?.claim())
}

/// For a returned value that you will not keep: releases at once the reference from
/// objc_autoreleaseReturnValue, if there is one. The result may then be dead.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_unsafeClaimAutoreleasedReturnValue(value: Id<'_>) -> Id<'_> {
    /// Apart, so that the claim needs no frame.
    #[inline(never)]
    extern "C-unwind" fn release(value: &Object) -> Id<'_> {
        // SAFETY: the offered reference is ours.
        unsafe { value.release_raw() };
        // Unless the result is opaque, the caller keeps its own copy and makes no tail call.
        std::hint::black_box(Some(value))
    }
    let value = value?;
    if value.take_offer() {
        release(value)
    } else {
        Some(value)
    }
}
