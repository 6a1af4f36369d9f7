//! Turning misuse into an exception.

use super::Named;
use crate::class::Sel;
use crate::sys::fatal;
use crate::values::Error;

/// Raises the error, on behalf of the method that met it.
#[cold]
pub(crate) fn raise(error: Error, receiver: Named<'_>, selector: Sel) -> ! {
    let class = match receiver {
        Named::Receiver(receiver) => receiver.class(),
        Named::InstanceOf(class) => class,
    };
    fatal!(
        "{:?}: {}: {}",
        error.cause(),
        class.method_name(selector),
        error.reason()
    )
}
