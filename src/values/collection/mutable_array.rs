//! Changing arrays. A failure leaves the array as it was.

use std::ops::Range;

use super::array::beyond_bounds;
use super::store::{KeepAlive, Store};
use super::{Array, ConcreteMutableArray, Items, MutableArray, messages, sorted};
use crate::object::{Object, Retained, View};
use crate::storage::{Full, Ranges};
use crate::values::{Error, Result, has_stock_class};

impl Array {
    #[inline(always)]
    fn mutable_store(&self) -> Option<&Store<Items>> {
        ConcreteMutableArray::of(self).map(|this| &this.store)
    }

    /// Whether it is a built-in mutable array whose primitives need no message.
    #[inline(always)]
    fn is_stock_mutable(&self) -> bool {
        self.mutable_store().is_some() && has_stock_class(self)
    }

    #[inline(always)]
    pub(crate) fn push(&self, item: Retained) -> Result<()> {
        if self.is_stock_mutable() {
            return self.push_stored(item);
        }
        (self.as_mutable::<MutableArray>()).map(|array| messages::add_object(array, &item))
    }

    #[inline(always)]
    pub(crate) fn push_stored(&self, item: Retained) -> Result<()> {
        let store = self.mutable_store().ok_or_else(Error::immutable)?;
        Ok(store.push(item).map_err(|_| Full)?)
    }

    #[inline]
    pub(crate) fn insert(&self, index: usize, item: Retained) -> Result<()> {
        if self.is_stock_mutable() {
            return self.insert_stored(index, item);
        }
        let array = self.as_mutable::<MutableArray>()?;
        if index != self.len() {
            self.check_index(index)?;
        }
        messages::insert_object_at_index(array, Some(&item), index);
        Ok(())
    }

    #[inline]
    pub(crate) fn insert_stored(&self, index: usize, item: Retained) -> Result<()> {
        let store = self.mutable_store().ok_or_else(Error::immutable)?;
        if index != store.len() {
            self.check_index(index)?;
        }
        Ok(store.insert(index, item).map_err(|_| Full)?)
    }

    #[inline]
    pub(crate) fn set(&self, index: usize, item: Retained) -> Result<()> {
        if self.is_stock_mutable() {
            return self.set_stored(index, item);
        }
        self.check_index(index)?;
        (self.as_mutable::<MutableArray>())
            .map(|array| messages::replace_object_at_index(array, index, Some(&item)))
    }

    #[inline]
    pub(crate) fn set_stored(&self, index: usize, item: Retained) -> Result<()> {
        let store = self.mutable_store().ok_or_else(Error::immutable)?;
        self.check_index(index)
            .map(|()| drop(store.set(index, item)))
    }

    #[inline]
    pub(crate) fn remove(&self, index: usize) -> Result<()> {
        if self.is_stock_mutable() {
            return self.remove_stored(index);
        }
        self.check_index(index)?;
        (self.as_mutable::<MutableArray>())
            .map(|array| messages::remove_object_at_index(array, index))
    }

    #[inline]
    pub(crate) fn remove_stored(&self, index: usize) -> Result<()> {
        let store = self.mutable_store().ok_or_else(Error::immutable)?;
        self.check_index(index).map(|()| drop(store.remove(index)))
    }

    #[inline]
    pub(crate) fn swap(&self, first: usize, second: usize) -> Result<()> {
        self.check_index(first.max(second))?;
        let Some(store) = self.mutable_store() else {
            let (_alive, was_first) = (KeepAlive::new(self), self.get(first)?);
            self.set(first, self.get(second)?)?;
            return self.set(second, was_first);
        };
        store.exchange(first, second);
        Ok(())
    }

    /// Puts `new` in place of the elements in `range`.
    pub(crate) fn splice(&self, range: Range<usize>, mut new: Items) -> Result<()> {
        self.check_range(&range)?;
        if let Some(store) = self.mutable_store() {
            return Ok(store.splice(range, &mut new)?);
        }
        let _alive = KeepAlive::new(self.as_mutable::<MutableArray>()?);
        range
            .clone()
            .rev()
            .try_for_each(|index| self.remove(index))?;
        (range.start..)
            .zip(new.iter())
            .try_for_each(|(index, item)| self.insert(index, item.clone()))
    }

    pub(crate) fn replace_all(&self, new: Items) -> Result<()> {
        let Some(store) = self.mutable_store() else {
            return self.splice(0..self.len(), new);
        };
        drop(store.replace(new));
        Ok(())
    }

    pub(crate) fn extend(&self, other: &Array) -> Result<()> {
        let (_alive, new) = (KeepAlive::new(self), other.items()?);
        match self.mutable_store() {
            Some(_) => self.splice(self.len()..self.len(), new),
            None => new.iter().try_for_each(|item| self.push(item.clone())),
        }
    }

    /// `belongs_after` works on a copy, so the array keeps its order if that throws.
    pub(crate) fn sort(&self, belongs_after: impl FnMut(&Object, &Object) -> bool) -> Result<()> {
        if self.mutable_store().is_none() {
            self.as_mutable::<MutableArray>()?;
        }
        let (_alive, version) = (KeepAlive::new(self), self.version());
        let new = sorted(&self.items()?, belongs_after);
        self.expect_version(version)?;
        self.replace_all(new)
    }

    /// Removes the elements in `range` that are `wanted` itself or, unless `by_identity`, equal to it.
    #[inline]
    pub(crate) fn remove_matches(
        &self,
        wanted: &Object,
        range: Range<usize>,
        by_identity: bool,
    ) -> Result<()> {
        let match_from = |start| self.position(wanted, start..range.end, by_identity);
        let Some(first) = match_from(range.start)? else {
            return Ok(());
        };
        let Some(mut last) = match_from(first + 1)? else {
            return self.remove(first);
        };
        let mut doomed = vec![first..first + 1, last..last + 1];
        while let Some(index) = match_from(last + 1)? {
            doomed.push(index..index + 1);
            last = index;
        }
        self.remove_runs(&doomed)
    }

    pub(crate) fn remove_where(
        &self,
        mut is_doomed: impl FnMut(&Object) -> Result<bool>,
    ) -> Result<()> {
        let mut doomed = Vec::new();
        self.search_at(0..self.len(), |item, index| {
            doomed.extend(is_doomed(item)?.then_some(index..index + 1));
            Ok(None::<()>)
        })?;
        self.remove_runs(&doomed)
    }

    pub(crate) fn remove_at(&self, indexes: &Ranges) -> Result<()> {
        self.remove_runs(&Vec::from_iter(indexes.runs()))
    }

    /// The runs are in order.
    fn remove_runs(&self, runs: &[Range<usize>]) -> Result<()> {
        self.check_indexes(runs.last().cloned().unwrap_or_default())?;
        if let Some(store) = self.mutable_store() {
            return Ok(store.remove_runs(runs, &mut Items::new())?);
        }
        let _alive = KeepAlive::new(self);
        (runs.iter().cloned().flatten().rev()).try_for_each(|index| self.remove(index))
    }

    /// Inserts `new` so that its elements end up at `indexes`.
    pub(crate) fn insert_at(&self, indexes: &Ranges, new: &[Retained]) -> Result<()> {
        expect_one_each(indexes, new)?;
        let (Some(first), Some(last)) = (indexes.iter().next(), indexes.iter().next_back()) else {
            return Ok(());
        };
        let old = first..last + 1 - new.len();
        if old.end > self.len() {
            return Err(beyond_bounds(
                format_args!("index {last} in index set"),
                self.len() + new.len(),
            ));
        }
        if self.mutable_store().is_none() {
            let _alive = KeepAlive::new(self);
            return (indexes.iter().zip(new.iter()))
                .try_for_each(|(index, item)| self.insert(index, item.clone()));
        }
        let kept = self.slice(old.clone(), 0)?;
        let (mut kept, mut new) = (kept.iter(), new.iter());
        let mut pending = indexes.iter().peekable();
        let source = |index| match pending.next_if_eq(&index) {
            Some(_) => new.next(),
            None => kept.next(),
        };
        self.splice(old, (first..=last).filter_map(source).cloned().collect())
    }

    pub(crate) fn set_at(&self, indexes: &Ranges, new: &[Retained]) -> Result<()> {
        expect_one_each(indexes, new)?;
        self.check_indexes(indexes.span())?;
        let _alive = KeepAlive::new(self);
        indexes
            .iter()
            .zip(new.iter())
            .try_for_each(|(index, item)| self.set(index, item.clone()))
    }
}

pub(crate) fn expect_one_each(indexes: &Ranges, items: &[Retained]) -> Result<()> {
    match (items.len(), indexes.len()) {
        (items, indexes) if items == indexes => Ok(()),
        (items, indexes) => Err(Error::invalid(format_args!(
            "count of array ({items}) differs from count of index set ({indexes})"
        ))),
    }
}
