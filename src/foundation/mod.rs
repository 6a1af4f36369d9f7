//! The NS classes' methods and functions. Each checks its arguments, converts, and calls down.

mod autorelease_pool;
mod binding;
mod block;
mod character_set;
mod classes;
mod constants;
mod exception;

mod mutation;
mod object;
mod plain_types;
mod raise;
pub(crate) mod string;

pub(crate) use binding::*;
pub(crate) use classes::CLASSES;
pub(crate) use plain_types::{Out, Zone};
pub(crate) use raise::raise;
