//! What collections keep their elements in. Nothing here knows about objects.

mod deque;
mod index;
mod ranges;
mod sort;
mod table;

pub(crate) use deque::{Deque, Full, Version};
pub(crate) use ranges::Ranges;
pub(crate) use sort::sort_stably;
pub(crate) use table::{Entry, Table};
