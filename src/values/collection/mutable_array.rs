//! Changing arrays. A failure leaves the array as it was.

use std::ops::Range;

use super::array::beyond_bounds;
use super::storage::{Full, Ranges};
use super::store::{Hold, Store};
use super::{Array, Items, MUTABLE_ARRAY, NS_MUTABLE_ARRAY, sorted};
use crate::class::{Arguments, Sel, sel};
use crate::object::{Object, Retained, View};
use crate::values::{Error, Result};

impl Array {
    #[inline(always)]
    fn mutable_store(&self) -> Option<&Store<Items>> {
        MUTABLE_ARRAY.payload(self)
    }

    /// # Safety
    /// The method takes these arguments and returns nothing.
    #[cold]
    unsafe fn tell_subclass(&self, selector: Sel, arguments: impl Arguments) -> Result<()> {
        // SAFETY: as the caller promises.
        self.mutable_subclass(&NS_MUTABLE_ARRAY)
            .map(|array| unsafe { array.send(selector, arguments) })
    }

    #[inline(always)]
    pub(crate) fn push(&self, item: Retained) -> Result<()> {
        let Some(store) = self.mutable_store() else {
            // SAFETY: it takes an object.
            return unsafe { self.tell_subclass(sel!("addObject:"), (&*item,)) };
        };
        store.write(|items| items.reserve(1))?;
        store.write(|items| items.push(item));
        Ok(())
    }

    #[inline]
    pub(crate) fn insert(&self, index: usize, item: Retained) -> Result<()> {
        if index != self.len() {
            self.check_index(index)?;
        }
        match self.mutable_store() {
            Some(store) => Ok(store
                .write(|items| items.insert(index, item))
                .map_err(|_| Full)?),
            // SAFETY: it takes an object and an index.
            None => unsafe { self.tell_subclass(sel!("insertObject:atIndex:"), (&*item, index)) },
        }
    }

    #[inline]
    pub(crate) fn set(&self, index: usize, item: Retained) -> Result<()> {
        self.check_index(index)?;
        let Some(store) = self.mutable_store() else {
            // SAFETY: it takes an index and an object.
            return unsafe {
                self.tell_subclass(sel!("replaceObjectAtIndex:withObject:"), (index, &*item))
            };
        };
        drop(store.write(|items| std::mem::replace(&mut items.edit()[index], item)));
        Ok(())
    }

    #[inline]
    pub(crate) fn remove(&self, index: usize) -> Result<()> {
        self.check_index(index)?;
        let Some(store) = self.mutable_store() else {
            // SAFETY: it takes an index.
            return unsafe { self.tell_subclass(sel!("removeObjectAtIndex:"), (index,)) };
        };
        drop(store.write(|items| items.remove(index)));
        Ok(())
    }

    #[inline]
    pub(crate) fn swap(&self, first: usize, second: usize) -> Result<()> {
        self.check_index(first.max(second))?;
        let Some(store) = self.mutable_store() else {
            let (_hold, was_first) = (Hold::new(self), self.get(first)?.retain());
            self.set(first, self.get(second)?.retain())?;
            return self.set(second, was_first);
        };
        store.write(|items| items.edit().swap(first, second));
        Ok(())
    }

    /// Puts `new` in place of the elements in `range`.
    pub(crate) fn splice(&self, range: Range<usize>, mut new: Items) -> Result<()> {
        self.check_range(&range)?;
        if let Some(store) = self.mutable_store() {
            return Ok(store.write(|items| items.splice(range, &mut new))?);
        }
        let _hold = Hold::new(self.mutable_subclass(&NS_MUTABLE_ARRAY)?);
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
        drop(store.write(|items| items.replace(new)));
        Ok(())
    }

    pub(crate) fn extend(&self, other: &Array) -> Result<()> {
        let (_hold, new) = (Hold::new(self), other.items()?);
        match self.mutable_store() {
            Some(_) => self.splice(self.len()..self.len(), new),
            None => new.iter().try_for_each(|item| self.push(item.clone())),
        }
    }

    /// `belongs_after` works on a copy, so the array keeps its order if that throws.
    pub(crate) fn sort(&self, belongs_after: impl FnMut(&Object, &Object) -> bool) -> Result<()> {
        if self.mutable_store().is_none() {
            self.mutable_subclass(&NS_MUTABLE_ARRAY)?;
        }
        let (_hold, version) = (Hold::new(self), self.version());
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
        let mut doomed = Ranges::from_iter([first..first + 1, last..last + 1]);
        while let Some(index) = match_from(last + 1)? {
            doomed.insert(index..index + 1);
            last = index;
        }
        self.remove_at(&doomed)
    }

    pub(crate) fn remove_where(
        &self,
        mut is_doomed: impl FnMut(&Object) -> Result<bool>,
    ) -> Result<()> {
        let mut doomed = Ranges::default();
        self.search_at(0..self.len(), |item: &Object, index| {
            doomed.insert(index..index + usize::from(is_doomed(item)?));
            Ok(None::<()>)
        })?;
        self.remove_at(&doomed)
    }

    pub(crate) fn remove_at(&self, indexes: &Ranges) -> Result<()> {
        self.check_indexes(indexes)?;
        let runs = indexes.runs();
        let (Some(store), [first, .., last]) = (self.mutable_store(), runs) else {
            let _hold = Hold::new(self);
            return runs
                .iter()
                .rev()
                .try_for_each(|run| self.splice(run.clone(), Items::new()));
        };
        // The survivors between the runs move down, which gathers the rest in one run.
        let mut removed = Items::with_capacity(indexes.len())?;
        Ok(store.write(|items| {
            let survivors = runs.windows(2).flat_map(|pair| pair[0].end..pair[1].start);
            (first.start..)
                .zip(survivors)
                .for_each(|(to, from)| items.edit().swap(to, from));
            items.splice(last.end - indexes.len()..last.end, &mut removed)
        })?)
    }

    /// Inserts `new` so that its elements end up at `indexes`.
    pub(crate) fn insert_at(&self, indexes: &Ranges, new: &Items) -> Result<()> {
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
        let kept = self.slice(old.clone(), 0)?;
        let (mut kept, mut new) = (kept.iter(), new.iter());
        let source = |index| {
            if indexes.contains(index..index + 1) {
                new.next()
            } else {
                kept.next()
            }
        };
        self.splice(old, (first..=last).filter_map(source).cloned().collect())
    }

    pub(crate) fn set_at(&self, indexes: &Ranges, new: &Items) -> Result<()> {
        expect_one_each(indexes, new)?;
        self.check_indexes(indexes)?;
        let _hold = Hold::new(self);
        indexes
            .iter()
            .zip(new.iter())
            .try_for_each(|(index, item)| self.set(index, item.clone()))
    }
}

fn expect_one_each(indexes: &Ranges, items: &Items) -> Result<()> {
    match (items.len(), indexes.len()) {
        (items, indexes) if items == indexes => Ok(()),
        (items, indexes) => Err(Error::invalid(format_args!(
            "count of array ({items}) differs from count of index set ({indexes})"
        ))),
    }
}
