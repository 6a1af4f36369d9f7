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
        let plan = if language == Plain::LANGUAGE {
            plan_for_object(&mut *header.cast(), frame, actions)
        } else if let Some(library) = cxx::library_of(&*header).or_else(cxx::library) {
            // Only a C++ library can match C++ types, which Objective-C++ frames may name.
            return (library.symbols.personality)(version, actions, language, header, frame);
        } else {
            plan_for(frame, |_| false)
        };
        follow(plan, frame, actions, header)
    }
}

fn plan_for_object(plain: &mut Plain, frame: &mut Frame, actions: Actions) -> Plan {
    if actions.is_handler_frame() {
        return plain.plan;
    }
    // SAFETY: the clauses come from the frame's table.
    let plan = plan_for(frame, |clause| unsafe {
        CatchType::is_clause_for(clause, plain.object.as_deref())
    });
    if actions.is_search() {
        plain.plan = plan;
    }
    plan
}

fn plan_for(frame: &mut Frame, catches: impl Fn(*const CatchType) -> bool) -> Plan {
    let table = frame.table();
    if table.is_null() {
        return Plan::Pass;
    }
    // SAFETY: the table and the function are the same frame's.
    unsafe { Table::new(table, frame.function_start()) }.plan(frame.call_site(), catches)
}

/// # Safety
/// The unwinder is carrying `header` through `frame`, and the plan is that frame's.
unsafe fn follow(
    plan: Plan,
    frame: &mut Frame,
    actions: Actions,
    header: *mut UnwindHeader,
) -> Reason {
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
