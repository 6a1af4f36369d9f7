//! A collection's elements, for a reader that may run the program's code.

use std::ops::Deref;

use super::{Collection, ConcreteArray, Items};
use crate::object::{Retained, View};
use crate::values::Result;

/// The elements as they were when this was made.
pub(crate) struct Snapshot(Keeper);

enum Keeper {
    /// An immutable array itself, which saves retaining and releasing each element.
    Whole(Retained<ConcreteArray>),
    Copy(Items),
}

impl Collection {
    /// What [`Self::items`] lists, for a caller that only reads it.
    pub(crate) fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot(match ConcreteArray::of(self) {
            Some(array) => Keeper::Whole(array.retain()),
            None => Keeper::Copy(self.items()?),
        }))
    }
}

impl Deref for Snapshot {
    type Target = [Retained];

    #[inline]
    fn deref(&self) -> &[Retained] {
        match &self.0 {
            Keeper::Whole(array) => array.as_slice(),
            Keeper::Copy(items) => items,
        }
    }
}
