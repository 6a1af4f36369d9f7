//! Strings.

pub(crate) mod text;

pub(crate) use text::{Builder, Text};
