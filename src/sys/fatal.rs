//! The one way that the runtime stops a program.

use std::fmt::Arguments;
use std::io::Write;

/// Prints the cause, formatted as by `format!`, and aborts.
macro_rules! fatal {
    ($($message:tt)*) => { $crate::sys::fail(format_args!($($message)*)) };
}
pub(crate) use fatal;

/// Prints one line to standard error, in one write and with no lock that a fork could strand.
pub(crate) fn say(message: Arguments<'_>) {
    let mut buffer = [0; 4096];
    let capacity = buffer.len() - 1;
    let mut rest = &mut buffer[..capacity];
    // The only error is a full buffer, and the start of a message is better than none.
    let _ = write!(rest, "objrt[{}]: {message}", std::process::id());
    let length = capacity - rest.len();
    buffer[length] = b'\n';
    // SAFETY: the buffer holds that many bytes.
    unsafe { libc::write(libc::STDERR_FILENO, buffer.as_ptr().cast(), length + 1) };
}

/// What [`fatal!`] calls.
#[cold]
#[inline(never)]
pub(crate) fn fail(cause: Arguments<'_>) -> ! {
    say(format_args!("{cause} (to debug, break on abort)"));
    std::process::abort()
}

/// Keeps a bug of ours from unwinding into the program as if it were an exception.
pub(crate) fn make_panics_fatal() {
    std::panic::set_hook(Box::new(|panic| fatal!("internal error: {panic}")));
}
