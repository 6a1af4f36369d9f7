//! The NS classes' methods and functions. Each checks its arguments, converts, and calls down.

mod binding;
mod block;
mod classes;
mod raise;

pub(crate) use binding::*;
pub(crate) use classes::CLASSES;
pub(crate) use raise::raise;
