//! The routine that the unwinder asks what each Objective-C frame does about an exception.

use std::ffi::c_int;

use super::catch_type::CatchType;
use super::table::{Plan, Table};
use super::unwind::{Actions, Frame, Reason};
use super::{Plain, UnwindHeader, cxx};
use crate::sys::fatal;

pub(super) type Personality =
    unsafe extern "C-unwind" fn(c_int, Actions, u64, *mut UnwindHeader, &mut Frame) -> Reason;

#[unsafe(export_name = "__objc_personality_v0")]
unsafe extern "C-unwind" fn personality(
    version: c_int,
    actions: Actions,
    language: u64,
    header: *mut UnwindHeader,
    frame: &mut Frame,
) -> Reason {
    // SAFETY: the unwinder passes the exception in flight, and a frame that clang compiled.
    unsafe {
        if language == Plain::LANGUAGE {
            let thrown = (*header.cast::<Plain>()).object.as_deref();
            return visit(frame, actions, header, |clause| {
                CatchType::is_clause_for(clause, thrown)
            });
        }
        // Only a C++ library can match C++ types, which Objective-C++ frames may name.
        match cxx::library_of(&*header).or_else(cxx::library) {
            Some(library) => {
                (library.symbols.personality)(version, actions, language, header, frame)
            }
            None => visit(frame, actions, header, |_| false),
        }
    }
}

/// # Safety
/// The unwinder is carrying `header` through `frame`.
unsafe fn visit(
    frame: &mut Frame,
    actions: Actions,
    header: *mut UnwindHeader,
    catches: impl Fn(*const CatchType) -> bool,
) -> Reason {
    let table = frame.table();
    if table.is_null() {
        return Reason::CONTINUE_UNWIND;
    }
    // SAFETY: the table and the function are the same frame's.
    let plan =
        unsafe { Table::new(table, frame.function_start()) }.plan(frame.call_site(), catches);
    let (pad, selector) = match (plan, actions.is_search()) {
        (Plan::Pass, _) | (Plan::CleanUp { .. }, true) => return Reason::CONTINUE_UNWIND,
        (Plan::Catch { .. }, true) => return Reason::HANDLER_FOUND,
        (Plan::Terminate, true) => return Reason::SEARCH_FAILED,
        (Plan::CleanUp { pad }, false) => (pad, 0),
        (Plan::Catch { pad, selector }, false) => (pad, selector),
        (Plan::Terminate, false) => {
            fatal!("a thread was unwound through a call that must not throw")
        }
    };
    // SAFETY: both come from the frame's table.
    unsafe { frame.land(pad, header, selector) };
    Reason::INSTALL_CONTEXT
}
