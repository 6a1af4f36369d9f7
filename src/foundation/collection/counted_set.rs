//! NSCountedSet: a subclass of NSMutableSet over a dictionary from each member to its count.

use std::cell::UnsafeCell;

use super::enumerator;
use super::for_in::{self, State};
use crate::class::builtin_class;
use crate::foundation::{Owned, Table, Unretained, Zone};
use crate::object::{Object, Retained, View, view_type};
use crate::values::collection::{Collection, Dictionary, Hold, Mutability, NS_MUTABLE_SET};
use crate::values::{Number, Result};

/// A plain slot, so that all zeros is a valid one. A subclass's instance starts that way.
pub(crate) struct Counts(UnsafeCell<Option<Retained<Dictionary>>>);

builtin_class! {
    pub(crate) static NS_COUNTED_SET = "NSCountedSet": NS_MUTABLE_SET, holds Counts;
}

view_type! {
    struct CountedSet("NSCountedSet") = |object| object.is_kind_of(&NS_COUNTED_SET);
}

fn with_counts(counts: Retained<Dictionary>) -> Retained {
    NS_COUNTED_SET.make(Counts(UnsafeCell::new(Some(counts))))
}

pub(super) fn new() -> Retained {
    with_counts(Dictionary::empty(Mutability::Mutable, 0))
}

impl CountedSet {
    fn counts(&self) -> &Dictionary {
        // SAFETY: the view matched. The slot is written once, when nothing has been borrowed from it.
        unsafe {
            let slot = self.payload::<Counts>().0.get();
            if (*slot).is_none() {
                slot.write(Some(Dictionary::empty(Mutability::Mutable, 0)));
            }
            (*slot).as_deref().expect("it was just filled")
        }
    }

    fn count_of(&self, item: &Object) -> Result<usize> {
        Ok(self.counts().get(item)?.map_or(0, count_in))
    }

    /// Returns false, and does nothing, if the count is 0 or would become so.
    fn adjust(&self, item: &Object, change: isize) -> Result<bool> {
        self.counts().update(item, |old| {
            let count = count_in(old).saturating_add_signed(change);
            (count != 0).then(|| as_value(count))
        })
    }

    fn add(&self, item: &Object) -> Result<()> {
        let _hold = Hold::new(self);
        if self.adjust(item, 1)? {
            return Ok(());
        }
        self.counts()
            .set_owning(item, as_value(1), |item| Ok(item.retain()))
    }

    fn remove(&self, item: &Object) -> Result<()> {
        let _hold = Hold::new(self);
        if self.adjust(item, -1)? {
            return Ok(());
        }
        self.counts().remove(item).map(drop)
    }
}

fn count_in(value: &Object) -> usize {
    Number::stored(value).map_or(0, |count| count.value.to_bits() as usize)
}

fn as_value(count: usize) -> Retained {
    Number::new(count as u64).into_object()
}

pub(crate) fn methods(table: &mut Table<'_>) {
    fn is_equal(this: &CountedSet, other: Option<&Object>) -> Result<bool> {
        match other.and_then(Object::cast::<CountedSet>) {
            Some(other) => this.counts().equals(other.counts()),
            None => this
                .cast::<Collection>()
                .map_or(Ok(false), |this| super::is_equal(this, other)),
        }
    }
    table.method("count", |this: &CountedSet| this.counts().len());
    table.method(
        "countForObject:",
        |this: &CountedSet, item: Option<&Object>| item.map_or(Ok(0), |item| this.count_of(item)),
    );
    table.method("member:", |this: &CountedSet, item: Option<&Object>| {
        item.map_or(Ok(None), |item| this.counts().stored_key(item))
            .map(|found| found.map(Unretained::new))
    });
    table.method("objectEnumerator", |this: &CountedSet| {
        enumerator::forward(this.counts(), false)
    });
    table.method(
        "countByEnumeratingWithState:objects:count:",
        |this: &CountedSet, state: &mut State, buffer: *mut *mut Object, capacity: usize| {
            for_in::next_batch(this.counts(), state, buffer, capacity)
        },
    );
    table.method("addObject:", CountedSet::add);
    table.method("removeObject:", CountedSet::remove);
    table.method("removeAllObjects", |this: &CountedSet| {
        this.counts().clear()
    });
    table.method("hash", |this: &CountedSet| this.counts().hash_of_keys());
    table.method("isEqual:", is_equal);
    table.method("isEqualToSet:", is_equal);
    for name in ["copyWithZone:", "mutableCopyWithZone:"] {
        table.method(name, |this: &CountedSet, _: Zone| {
            this.counts()
                .duplicate(Mutability::Mutable)
                .map(with_counts)
                .map(Owned)
        });
    }
}
