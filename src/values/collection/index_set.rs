//! Sets of array indexes.

use std::ops::Range;

use super::storage::Ranges;
use super::store::Store;
use crate::class::{Class, builtin_class};
use crate::object::{NoMemory, Retained, view_type};
use crate::values::{Cause, Error, Result};

/// A new instance is all zeros, which is the empty set.
type Payload = Store<Option<Box<Ranges>>>;

builtin_class! {
    pub(crate) static NS_INDEX_SET = "NSIndexSet": NS_OBJECT, holds Payload;
    pub(crate) static NS_MUTABLE_INDEX_SET = "NSMutableIndexSet": NS_INDEX_SET, holds Payload;
}

view_type! {
    pub(crate) struct IndexSet("NSIndexSet") = |object| object.is_kind_of(&NS_INDEX_SET);
}

impl IndexSet {
    /// NSNotFound, which every index is below.
    pub(crate) const LIMIT: usize = isize::MAX as usize;

    /// An instance of `class`, which is NSIndexSet or descends from it.
    pub(crate) fn new(class: &'static Class, ranges: Ranges) -> Result<Retained<Self>> {
        let set = class
            .instantiate(0)
            .and_then(|set| set.downcast::<Self>().ok())
            .ok_or(NoMemory)?;
        set.edit(|own| *own = ranges);
        Ok(set)
    }

    pub(crate) fn check(range: Range<usize>) -> Result<Range<usize>> {
        if range.end > Self::LIMIT {
            return Err(Error::new(
                Cause::Range,
                "the range exceeds the maximum index value of NSNotFound - 1",
            ));
        }
        Ok(range)
    }

    fn store(&self) -> &Payload {
        // SAFETY: the view matched.
        unsafe { self.payload() }
    }

    /// `reader` must run no user code: give that a [`snapshot`](Self::snapshot).
    #[inline]
    pub(crate) fn read<R>(&self, reader: impl FnOnce(&Ranges) -> R) -> R {
        self.store()
            .read(|ranges| reader(ranges.as_deref().unwrap_or(&Ranges::default())))
    }

    /// `writer` must run no user code, and not read this set.
    #[inline]
    pub(crate) fn edit(&self, writer: impl FnOnce(&mut Ranges)) {
        self.store()
            .write(|ranges| writer(ranges.get_or_insert_default()));
    }

    /// As [`Self::edit`], with the indexes of `other`, which may be this set.
    #[inline]
    pub(crate) fn edit_with(&self, other: &Self, writer: impl Fn(&mut Ranges, &Ranges)) {
        let apply = |theirs: &Ranges| self.edit(|own| writer(own, theirs));
        if self.is(other) {
            apply(&self.snapshot());
        } else {
            other.read(apply);
        }
    }

    pub(crate) fn clear(&self) {
        self.store()
            .write(|ranges| ranges.iter_mut().for_each(|ranges| ranges.clear()));
    }

    pub(crate) fn snapshot(&self) -> Ranges {
        self.read(Ranges::clone)
    }
}
