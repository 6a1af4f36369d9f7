//! Calls that clang makes in place of a message or an accessor.

use std::ffi::c_void;

use crate::class::{Class, sel};
use crate::object::{self, Retained, monitor};

/// `[class alloc]`.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc(class: Option<&'static Class>) -> Option<Retained> {
    object::alloc(class?)
}

/// `[class allocWithZone:nil]`.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_allocWithZone(class: Option<&'static Class>) -> Option<Retained> {
    // SAFETY: it takes a zone, which may be null, and returns an object at +1.
    unsafe { class?.send(sel!("allocWithZone:"), (0usize,)) }
}

/// `[[class alloc] init]`.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_alloc_init(class: Option<&'static Class>) -> Option<Retained> {
    object::alloc_init(class?)
}

/// Runs the C++ copy of an atomic property, which is user code, with both places locked. It takes
/// the locks of `@synchronized`, which are recursive and which waiters sleep on.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn objc_copyCppObjectAtomic(
    target: *mut c_void,
    source: *const c_void,
    copy: unsafe extern "C-unwind" fn(*mut c_void, *const c_void),
) {
    struct Locked(usize);
    impl Drop for Locked {
        fn drop(&mut self) {
            monitor::unlock(self.0);
        }
    }
    let lock = |address| {
        monitor::lock(address);
        Locked(address)
    };
    let _locks = (
        lock(target.addr().min(source.addr())),
        lock(target.addr().max(source.addr())),
    );
    // SAFETY: clang passes the copy that fits the two places.
    unsafe { copy(target, source) }
}
