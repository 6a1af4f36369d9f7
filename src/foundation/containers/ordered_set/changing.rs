//! NSMutableOrderedSet.

use std::ops::Range;

use super::{OrderedSet, members_in, views};
use crate::foundation::binding::cluster::abstract_method;
use crate::foundation::collection::making::{Objects, items_of, snapshot_of};
use crate::foundation::collection::order::{Comparator, by_block};
use crate::foundation::collection::required;
use crate::foundation::{MethodTable, method};
use crate::object::{Object, Retained, View};
use crate::values::Result;
use crate::values::collection::{
    Array, IndexSet, Items, KeepAlive, Ranges, Set, beyond_bounds, borrow_raw, expect_one_each,
    messages, mutated, sort_stably,
};

/// Up to this many objects are inserted one by one. More are appended, and moved into place together.
const MOST_INSERTED_SINGLY: usize = 32;

impl OrderedSet {
    #[inline]
    fn add(&self, item: &Object) -> Result<()> {
        match self.stock_members() {
            Some(members) => members.insert(self, item, None),
            None => {
                messages::insert_object_at_index(self, Some(item), self.len());
                Ok(())
            }
        }
    }

    pub(super) fn add_all(&self, items: &[Retained]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        items.iter().try_for_each(|item| self.add(item))
    }

    /// Each item that is new goes to its index, less one for each before it that was not new.
    fn insert_at(&self, indexes: impl Iterator<Item = usize>, items: &[Retained]) -> Result<()> {
        let (_alive, old_len) = (KeepAlive::new(self), self.len());
        let members = (self.stock_members()).filter(|_| items.len() > MOST_INSERTED_SINGLY);
        let (mut places, mut skipped) = (Vec::new(), 0);
        for (index, item) in indexes.zip(items) {
            let before = self.len();
            match members {
                Some(members) => members.insert(self, item, None)?,
                None => messages::insert_object_at_index(self, Some(item), index - skipped),
            }
            if self.len() > before {
                places.extend(members.map(|_| index - skipped));
            } else {
                skipped += 1;
            }
        }
        match members {
            Some(_) if self.len() != old_len + places.len() => Err(mutated(self)),
            Some(_) => self.relocate(
                &Ranges::from_iter(std::iter::once(old_len..self.len())),
                &places,
            ),
            None => Ok(()),
        }
    }

    /// Moves the members at `sources` so that they end up at `places`, which are as many and in order.
    fn relocate(&self, sources: &Ranges, places: &[usize]) -> Result<()> {
        let Some((&first, &last)) = places.first().zip(places.last()) else {
            return Ok(());
        };
        let span = first.min(sources.span().start)..sources.span().end.max(last + 1);
        let mut staying = (span.clone()).filter(|&index| !sources.contains(index..index + 1));
        let (mut moving, mut places) = (sources.iter(), places.iter().peekable());
        let source = |index| match places.next_if_eq(&&index) {
            Some(_) => moving.next(),
            None => staying.next(),
        };
        self.reorder(span.start, span.filter_map(source).collect())
    }

    /// Puts the member that was at `order[n]` at `start + n`.
    pub(crate) fn reorder(&self, start: usize, order: Vec<usize>) -> Result<()> {
        if let Some(members) = self.stock_members() {
            members.reorder(start, order);
            return Ok(());
        }
        let elements = self.elements();
        let items = Items::collect(order.iter().map(|&index| elements.get(index)))?;
        self.splice(start..start + order.len(), &items)
    }

    fn splice(&self, range: Range<usize>, items: &[Retained]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        self.elements().check_range(&range)?;
        self.remove_runs(std::slice::from_ref(&range))?;
        self.insert_at(range.start.., items)
    }

    fn remove_runs(&self, runs: &[Range<usize>]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        (self.elements()).check_indexes(runs.last().cloned().unwrap_or_default())?;
        if let Some(members) = self.stock_members() {
            return members.remove_runs(runs);
        }
        (runs.iter().cloned().flatten().rev())
            .for_each(|index| messages::remove_object_at_index(self, index));
        Ok(())
    }

    fn remove_at(&self, indexes: &Ranges) -> Result<()> {
        self.remove_runs(&Vec::from_iter(indexes.runs()))
    }

    fn remove_all(&self, items: &[Retained]) -> Result<()> {
        let (_alive, elements) = (KeepAlive::new(self), self.elements());
        let (version, mut doomed) = (elements.version(), Ranges::default());
        for item in items {
            if let Some(index) = self.index_of(item)? {
                doomed.insert(index..index + 1);
            }
        }
        elements.expect_version(version)?;
        self.remove_at(&doomed)
    }

    /// Keeps only the members that pass.
    pub(crate) fn keep(&self, mut passes: impl FnMut(&Object) -> Result<bool>) -> Result<()> {
        let (_alive, mut doomed) = (KeepAlive::new(self), Vec::new());
        self.elements().search_at(0..self.len(), |item, index| {
            doomed.extend((!passes(item)?).then_some(index..index + 1));
            Ok(None::<()>)
        })?;
        self.remove_runs(&doomed)
    }

    /// `belongs_after` works on a copy, so the set keeps its order if that throws.
    pub(crate) fn sort(
        &self,
        range: Range<usize>,
        mut belongs_after: impl FnMut(&Object, &Object) -> bool,
    ) -> Result<()> {
        let (_alive, elements, start) = (KeepAlive::new(self), self.elements(), range.start);
        let (version, items) = (elements.version(), elements.slice(range.clone(), 0)?);
        let mut order = Vec::from_iter(range);
        sort_stably(&mut order, |first, second| {
            belongs_after(&items[first - start], &items[second - start])
        });
        drop(items);
        elements.expect_version(version)?;
        self.reorder(start, order)
    }

    /// Checks that `count` more members can end at `end`.
    fn check_insertion(&self, end: usize, count: usize) -> Result<()> {
        match self.len() + count {
            len if end > len => Err(beyond_bounds(format_args!("index {}", end - 1), len)),
            _ => Ok(()),
        }
    }
}

pub(crate) fn primitives(table: &mut MethodTable<'_, OrderedSet>) {
    method!(
        table,
        "insertObject:atIndex:",
        |this: &OrderedSet, item: Option<&Object>, index: usize| {
            (this.members()).insert(this, required(item, "object")?, Some(index))
        }
    );
    method!(
        table,
        "removeObjectAtIndex:",
        |this: &OrderedSet, index: usize| this.members().remove(index)
    );
    method!(
        table,
        "replaceObjectAtIndex:withObject:",
        |this: &OrderedSet, index: usize, item: Option<&Object>| {
            (this.members()).replace(this, index, required(item, "object")?)
        }
    );
    method!(table, "removeAllObjects", |this: &OrderedSet| this
        .members()
        .clear());
}

pub(crate) fn methods(table: &mut MethodTable<'_, OrderedSet>) {
    method!(
        table,
        "insertObject:atIndex:",
        |_: &Object, _: Option<&Object>, _: usize| abstract_method::<()>()
    );
    method!(table, "removeObjectAtIndex:", |_: &Object, _: usize| {
        abstract_method::<()>()
    });
    method! { table, "replaceObjectAtIndex:withObject:", |_: &Object, _: usize, _: Option<&Object>| {
        abstract_method::<()>()
    }}
    adding(table);
    removing(table);
    replacing(table);
    reordering(table);
}

fn adding(table: &mut MethodTable<'_, OrderedSet>) {
    method!(
        table,
        "addObject:",
        |this: &OrderedSet, item: Option<&Object>| this.add(required(item, "object")?)
    );
    method!(
        table,
        "addObjects:count:",
        |this: &OrderedSet, objects: Objects, count: usize| {
            // SAFETY: the caller passes that many objects.
            this.add_all(unsafe { borrow_raw(objects, count) }?)
        }
    );
    method!(
        table,
        "addObjectsFromArray:",
        |this: &OrderedSet, array: Option<&Array>| this.add_all(&snapshot_of(array)?)
    );
    method!(
        table,
        "unionSet:",
        |this: &OrderedSet, other: Option<&Set>| this.add_all(&snapshot_of(other)?)
    );
    method!(
        table,
        "unionOrderedSet:",
        |this: &OrderedSet, other: Option<&OrderedSet>| this.add_all(&members_in(other)?)
    );
    method!(
        table,
        "insertObjects:atIndexes:",
        |this: &OrderedSet, array: Option<&Array>, indexes: &IndexSet| {
            let (items, indexes) = (items_of(array)?, indexes.ranges().snapshot());
            expect_one_each(&indexes, &items)?;
            this.check_insertion(indexes.span().end, items.len())?;
            this.insert_at(indexes.iter(), &items)
        }
    );
}

fn removing(table: &mut MethodTable<'_, OrderedSet>) {
    fn intersect(this: &OrderedSet, other: Option<&Set>) -> Result<()> {
        let other = other.map(Set::retain);
        this.keep(|item| {
            other
                .as_ref()
                .map_or(Ok(false), |other| other.contains(item))
        })
    }
    method!(table, "removeObject:", |this: &OrderedSet,
                                     item: Option<&Object>|
     -> Result<()> {
        if let Some(index) = item.map_or(Ok(None), |item| this.index_of(item))? {
            messages::remove_object_at_index(this, index);
        }
        Ok(())
    });
    method!(table, "removeAllObjects", |this: &OrderedSet| this
        .splice(0..this.len(), &[]));
    method!(
        table,
        "removeObjectsInRange:",
        |this: &OrderedSet, range: Range<usize>| this.splice(range, &[])
    );
    method!(
        table,
        "removeObjectsAtIndexes:",
        |this: &OrderedSet, indexes: &IndexSet| this.remove_at(&indexes.ranges().snapshot())
    );
    method!(
        table,
        "removeObjectsInArray:",
        |this: &OrderedSet, array: Option<&Array>| this.remove_all(&snapshot_of(array)?)
    );
    method!(
        table,
        "minusSet:",
        |this: &OrderedSet, other: Option<&Set>| this.remove_all(&snapshot_of(other)?)
    );
    method!(
        table,
        "minusOrderedSet:",
        |this: &OrderedSet, other: Option<&OrderedSet>| this.remove_all(&members_in(other)?)
    );
    method!(table, "intersectSet:", intersect);
    method! { table, "intersectOrderedSet:", |this: &OrderedSet, other: Option<&OrderedSet>| intersect(
        this,
        other.map(views::set).as_deref()
    )}
}

fn replacing(table: &mut MethodTable<'_, OrderedSet>) {
    method!(
        table,
        "setObject:atIndex:" | "setObject:atIndexedSubscript:",
        |this: &OrderedSet, item: Option<&Object>, index: usize| {
            if index == this.len() {
                messages::insert_object_at_index(this, item, index);
            } else {
                messages::replace_object_at_index(this, index, item);
            }
        }
    );
    method!(
        table,
        "replaceObjectsInRange:withObjects:count:",
        |this: &OrderedSet, range: Range<usize>, objects: Objects, count: usize| {
            // SAFETY: the caller passes that many objects. They are retained, since the set may be what owns them.
            this.splice(
                range,
                &Items::from_slice(unsafe { borrow_raw(objects, count) }?)?,
            )
        }
    );
    method!(
        table,
        "replaceObjectsAtIndexes:withObjects:",
        |this: &OrderedSet, indexes: &IndexSet, array: Option<&Array>| {
            let (_alive, items, indexes) = (
                KeepAlive::new(this),
                items_of(array)?,
                indexes.ranges().snapshot(),
            );
            expect_one_each(&indexes, &items)?;
            this.remove_at(&indexes)?;
            this.insert_at(indexes.iter(), &items)
        }
    );
}

fn reordering(table: &mut MethodTable<'_, OrderedSet>) {
    fn exchange(this: &OrderedSet, first: usize, second: usize) -> Result<()> {
        let (low, high) = (first.min(second), first.max(second));
        if let Some(members) = this.stock_members() {
            return members.exchange(low, high);
        }
        let (_alive, elements) = (KeepAlive::new(this), this.elements());
        let (was_high, was_low) = (elements.get(high)?, elements.get(low)?);
        if low != high {
            // Replacing one with the other would be refused as a duplicate.
            messages::remove_object_at_index(this, high);
            messages::replace_object_at_index(this, low, Some(&was_high));
            messages::insert_object_at_index(this, Some(&was_low), high);
        }
        Ok(())
    }
    /// `index` counts the members that stay.
    fn move_to(this: &OrderedSet, indexes: &IndexSet, index: usize) -> Result<()> {
        let (_alive, elements, indexes) = (
            KeepAlive::new(this),
            this.elements(),
            indexes.ranges().snapshot(),
        );
        let places = index..index.saturating_add(indexes.len());
        elements.check_indexes(indexes.span())?;
        elements.check_range(&places)?;
        if this.stock_members().is_some() && indexes.len() > MOST_INSERTED_SINGLY {
            return this.relocate(&indexes, &Vec::from_iter(places));
        }
        let items = Items::collect(indexes.iter().map(|index| elements.get(index)))?;
        this.remove_at(&indexes)?;
        this.insert_at(places, &items)
    }
    method!(table, "exchangeObjectAtIndex:withObjectAtIndex:", exchange);
    method!(table, "moveObjectsAtIndexes:toIndex:", move_to);
    method!(
        table,
        "sortUsingComparator:",
        |this: &OrderedSet, block: &Comparator| this.sort(0..this.len(), by_block(block))
    );
    method!(
        table,
        "sortWithOptions:usingComparator:",
        |this: &OrderedSet, _: usize, block: &Comparator| this.sort(0..this.len(), by_block(block))
    );
    method!(
        table,
        "sortRange:options:usingComparator:",
        |this: &OrderedSet, range: Range<usize>, _: usize, block: &Comparator| this
            .sort(range, by_block(block))
    );
}
