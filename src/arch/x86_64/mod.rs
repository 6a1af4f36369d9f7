//! The x86_64 processor.

mod variadic;

pub(crate) use variadic::*;
