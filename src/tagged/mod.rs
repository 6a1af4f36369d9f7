//! The bit formats of tagged pointers.
//!
//! A tagged pointer is a flag bit, a *tag* that picks a class, and a *payload*. [`Layout`] says
//! where those lie, and a [`Codec`] adds the key that scrambles them. [`number`], [`string`] and
//! [`date`] turn values into payloads, and only values that read back bit for bit. All of that is
//! stateless; [`live`] is the one codec that this process uses for its own pointers.

mod codec;
pub mod date;
mod layout;
pub mod live;
pub mod number;
pub mod string;
mod tag;
#[cfg(test)]
mod tests;

pub use codec::{Codec, Permutation};
pub use layout::Layout;
pub use tag::Tag;
