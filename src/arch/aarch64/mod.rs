//! The aarch64 processor.

mod message;
mod thread;
mod trampoline;
mod variadic;

pub(crate) use message::*;
pub(crate) use thread::*;
pub(crate) use trampoline::*;
pub(crate) use variadic::*;
