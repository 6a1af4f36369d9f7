//! A hook for diagnostics that must see every object come and go.
//!
//! While there is an observer the cell heap stays off, so every object takes the slow paths, which
//! are the only ones that look for it.

use std::ptr::NonNull;
use std::sync::OnceLock;

use super::Object;

pub(crate) struct Observer {
    /// The object has its header, and that many bytes, but no contents yet.
    pub(crate) born: fn(&Object, usize),
    /// The object is destroyed. Returning true keeps its memory, header and all, from being freed.
    pub(crate) died: fn(NonNull<Object>) -> bool,
}

pub(crate) static OBSERVER: OnceLock<Observer> = OnceLock::new();
