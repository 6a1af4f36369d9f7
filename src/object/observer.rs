//! A hook for diagnostics that must see every object come and go.
//!
//! While there is an observer the cell heap stays off, so every object takes the slow paths, which
//! are the only ones that look for it.

use std::ptr::NonNull;
use std::sync::OnceLock;

use super::Object;
use crate::sys::lock::ForkLock;

pub(crate) struct Observer {
    /// Memory of that size and alignment for an object.
    pub(crate) allocate: fn(usize, usize) -> Option<NonNull<u8>>,
    /// The object has its header, and that many bytes, but no contents yet.
    pub(crate) born: fn(&Object, usize),
    /// The object is destroyed. Returning true takes over its memory, header and all.
    pub(crate) died: fn(NonNull<Object>) -> bool,
    /// What the hooks lock. A thread that holds one of these takes no other table's lock.
    pub(crate) locks: &'static [&'static dyn ForkLock],
}

pub(crate) static OBSERVER: OnceLock<Observer> = OnceLock::new();
