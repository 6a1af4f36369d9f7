//! `<objc/objc-exception.h>`.

use crate::object::Object;
use crate::object::exception::hooks::{self, Matcher, Preprocessor, UncaughtHandler};
use crate::object::exception::{self, UnwindHeader};

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_exception_throw(object: Option<&Object>) {
    exception::throw(object);
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_exception_rethrow() {
    exception::rethrow();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn objc_begin_catch(header: *mut UnwindHeader) -> *const Object {
    // SAFETY: a landing pad passes on what the unwinder gave it.
    unsafe { exception::begin_catch(header) }
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_end_catch() {
    exception::end_catch();
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_terminate() -> ! {
    exception::terminate()
}

#[unsafe(no_mangle)]
extern "C" fn objc_setExceptionPreprocessor(hook: Option<Preprocessor>) -> Preprocessor {
    hooks::PREPROCESSOR.replace(hook)
}

#[unsafe(no_mangle)]
extern "C" fn objc_setExceptionMatcher(hook: Option<Matcher>) -> Matcher {
    hooks::MATCHER.replace(hook)
}

#[unsafe(no_mangle)]
extern "C" fn objc_setUncaughtExceptionHandler(hook: Option<UncaughtHandler>) -> UncaughtHandler {
    hooks::UNCAUGHT_HANDLER.replace(hook)
}
