//! Turning misuse into an exception.

use super::{Named, exception};
use crate::class::Sel;
use crate::values::string::Str;
use crate::values::{Cause, Error};

/// Raises the error, on behalf of the method that met it.
#[cold]
pub(crate) fn raise(error: Error, receiver: Named<'_>, selector: Sel) -> ! {
    let class = match receiver {
        Named::Receiver(receiver) => receiver.class(),
        Named::InstanceOf(class) => class,
    };
    // Programs print this reason more than any other, and Apple's has the stars.
    let stars = if error.cause() == Cause::Range {
        "*** "
    } else {
        ""
    };
    let reason = format!("{stars}{}: {}", class.method_name(selector), error.reason());
    exception::throw(error.cause(), Str::from_str(&reason))
}

/// Raises the error, on behalf of the function that met it.
#[cold]
pub(crate) fn raise_from_function(error: Error, function: &str) -> ! {
    exception::throw(
        error.cause(),
        Str::from_str(&format!("{function}: {}", error.reason())),
    )
}
