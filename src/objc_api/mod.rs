//! The functions of `<objc/*.h>`, and those that only clang's code calls.

mod blocks;
mod compiler;
mod exceptions;
pub(crate) mod libdispatch;
mod tagged;
