//! Text without objects: one borrowed view, one builder, and every algorithm written once over them.

mod builder;
pub(super) mod bytes;
mod view;

pub(crate) use builder::Builder;
pub(crate) use view::{Text, all_ascii, units_in};
