//! The aarch64 processor.

mod variadic;

pub(crate) use variadic::*;
