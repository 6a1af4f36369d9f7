//! Text without objects: one borrowed view, one builder, and every algorithm written once over them.

pub(crate) mod boundaries;
mod builder;
pub(crate) mod bytes;
pub(crate) mod compare;
pub(crate) mod encoding;
pub(crate) mod fold;
mod options;
pub(crate) mod parse;
pub(crate) mod path;
pub(crate) mod percent;
pub(crate) mod search;
#[cfg(test)]
mod tests;
pub(crate) mod transform;
mod view;

pub(crate) use builder::Builder;
pub(crate) use options::Options;
pub(crate) use view::{Text, all_ascii, narrowed, units_in};
