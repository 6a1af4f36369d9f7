//! Noticing Valgrind and the sanitizers in the user's program, and telling them what they cannot see.

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::arch::{valgrind_request, weak_address};

static THREAD_SANITIZER: AtomicBool = AtomicBool::new(false);

pub(crate) fn start() {
    THREAD_SANITIZER.store(!weak_address!("__tsan_acquire").is_null(), Relaxed);
}

/// Six instructions, and right even before [`start`].
#[inline]
pub(crate) fn is_on_valgrind() -> bool {
    const RUNNING_ON_VALGRIND: [usize; 6] = [0x1001, 0, 0, 0, 0, 0];
    valgrind_request(&RUNNING_ON_VALGRIND) != 0
}

/// Whether a tool is present that must see each allocation.
pub(crate) fn watch_memory() -> bool {
    // Every sanitizer that replaces `malloc` has this function.
    !weak_address!("__sanitizer_get_allocated_size").is_null() || is_on_valgrind()
}

/// Tells ThreadSanitizer that this thread now sees all that came before `note_release` on `place`.
#[inline(always)]
pub(crate) fn note_acquire<T>(place: *const T) {
    if THREAD_SANITIZER.load(Relaxed) {
        annotate(weak_address!("__tsan_acquire"), place.cast());
    }
}

/// The other half of [`note_acquire`].
#[inline(always)]
pub(crate) fn note_release<T>(place: *const T) {
    if THREAD_SANITIZER.load(Relaxed) {
        annotate(weak_address!("__tsan_release"), place.cast());
    }
}

#[cold]
extern "C" fn annotate(function: *const (), place: *const c_void) {
    // SAFETY: ThreadSanitizer is present, and both of its functions take any address.
    unsafe { std::mem::transmute::<*const (), extern "C" fn(*const c_void)>(function)(place) }
}
