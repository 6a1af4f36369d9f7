//! The NS classes' methods and functions. Each checks its arguments, converts, and calls down.

mod autorelease_pool;
mod binding;
mod block;
mod character_set;
mod classes;
mod cluster;
mod coder;
mod collection;
mod constants;
mod data;
mod date;
pub(crate) mod error;
mod exception;

pub(crate) mod file;
mod format;
mod geometry;
mod mutation;
mod names;
mod number;
mod object;
mod plain_types;
mod raise;
pub(crate) mod string;
mod value;

pub(crate) use binding::*;
pub(crate) use classes::CLASSES;
pub(crate) use plain_types::{Out, Zone};
pub(crate) use raise::{raise, raise_from_function};
