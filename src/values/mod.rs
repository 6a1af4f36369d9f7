//! Numbers, strings, dates and collections: every algorithm, once, on typed handles.

pub(crate) mod charset;
mod error;
mod generic;
mod hashing;
mod kind;
pub(crate) mod range;
pub(crate) mod string;

pub(crate) use error::{Cause, Error, Result};
pub(crate) use generic::*;
pub(crate) use hashing::{hash_bytes, hash_word};
pub(crate) use kind::Kind;
