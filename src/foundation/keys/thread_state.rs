//! What each thread keeps to itself, so that reading a key takes no lock.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::rc::Rc;

use super::KeyPath;
use super::accessor::{Getter, Setter};
use super::cache::Cache;
use super::observing::Announcement;
use crate::class::Sel;
use crate::sys::thread::{AtExit, per_thread};

#[derive(Default)]
pub(super) struct State {
    pub(super) getters: Cache<Getter>,
    pub(super) setters: Cache<Setter>,
    pub(super) validators: Cache<Option<Sel>>,
    pub(super) paths: Cache<Rc<KeyPath>>,
    /// The changes that have begun and not ended, the latest last.
    #[expect(
        clippy::vec_box,
        reason = "each is filled and read in place, since copying one costs more"
    )]
    pub(super) announcements: RefCell<Vec<Box<Announcement>>>,
}

per_thread! { unsafe zeroed key_state: Cell<*mut State>; }

#[inline(always)]
pub(super) fn with<R>(work: impl FnOnce(&State) -> R) -> R {
    // SAFETY: the state is this thread's, and is freed only once the thread's own code has returned.
    work(unsafe { key_state().get().as_ref().unwrap_or_else(|| &*create()) })
}

#[cold]
fn create() -> *mut State {
    extern "C" fn free(_: *mut c_void) {
        let state = key_state().replace(std::ptr::null_mut());
        if !state.is_null() {
            // SAFETY: it came from the box below. What its values do as they die goes to a new state.
            drop(unsafe { Box::from_raw(state) });
        }
    }
    static AT_EXIT: AtExit = AtExit::new(free);
    AT_EXIT.arm();
    key_state().set(Box::into_raw(Box::default()));
    key_state().get()
}
