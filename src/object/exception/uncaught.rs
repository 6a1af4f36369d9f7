//! The last words of a program whose exception nothing catches. Its stack is still intact.

use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::{CStr, c_char};

use super::hooks;
use crate::class::{Object, Sel, sel};
use crate::sys::thread::per_thread;
use crate::sys::{fatal, say};

per_thread! { unsafe zeroed reporting: Cell<bool>; }

/// Whether this thread is running the uncaught-exception handler.
pub(crate) fn is_reporting() -> bool {
    reporting().get()
}

#[cold]
pub(super) fn stop(thrown: Option<&Object>) -> ! {
    report(thrown);
    std::process::abort()
}

/// Runs the program's handler, then prints what was thrown.
pub(super) fn report(thrown: Option<&Object>) {
    /// Keeps an exception from the handler from unwinding into a program that has ended.
    struct NoWayBack;
    impl Drop for NoWayBack {
        fn drop(&mut self) {
            fatal!("an exception was thrown while an uncaught one was being reported");
        }
    }

    let no_way_back = NoWayBack;
    if reporting().replace(true) {
        return;
    }
    hooks::UNCAUGHT_HANDLER.get()(thrown);
    say(format_args!(
        "*** Terminating due to uncaught exception{}",
        describe(thrown)
    ));
    std::mem::forget(no_way_back);
}

fn describe(thrown: Option<&Object>) -> String {
    match thrown {
        None => ": nil".into(),
        Some(object) if object.responds_to(sel!("name")) && object.responds_to(sel!("reason")) => {
            format!(
                " '{}', reason: '{}'",
                text_of(object, sel!("name")),
                text_of(object, sel!("reason"))
            )
        }
        Some(object) => format!(
            " of class '{}': {}",
            object.class(),
            text_of(object, sel!("description"))
        ),
    }
}

/// The string that a getter returns. Strings belong to a higher layer, so they are asked by message.
fn text_of(object: &Object, getter: Sel) -> Cow<'_, str> {
    // SAFETY: the getters return objects, and `UTF8String` null or a C string.
    let text = || unsafe {
        let string: &Object = object.try_send::<Option<&Object>>(getter, ())??;
        let bytes: *const c_char = string.try_send(sel!("UTF8String"), ())?;
        (!bytes.is_null()).then(|| CStr::from_ptr(bytes).to_string_lossy())
    };
    text().unwrap_or("(null)".into())
}
