//! The storage of an ordered set: an array, and a table that finds a member's index.
//!
//! An insertion or a removal shifts one side of the array. Correcting those members' indexes would
//! cost far more than the shift, so the table has only a hint, from which a look-up scans outward.
//! A member is never further from its hint than the number of times it has been shifted since it
//! was last looked up. So the scans cost no more, in all, than the shifts did.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::array::beyond_bounds;
use super::object_table::ObjectTable;
use super::store::{Element, Entries, Entry, EntryValue, Part, Store};
use super::{Array, ConcreteMutableArray, Items};
use crate::object::{Object, Retained, Trace, Tracer, View};
use crate::storage::{Deque, Full};
use crate::values::Result;

/// An index plus [`OrderedSetStorage::origin`]. Threads that only read may correct it at once; any value is safe.
struct Hint(AtomicU32);

impl Clone for Hint {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl EntryValue for Hint {
    #[inline(always)]
    fn of(entry: &Entry<Self>) -> &Object {
        &entry.key
    }

    fn trace(_: &Entry<Self>, _: &mut Tracer<'_>) {}
}

/// A method that takes an `owner` may run user code, and keeps that object alive meanwhile.
pub(crate) struct OrderedSetStorage {
    array: Retained<ConcreteMutableArray>,
    /// What each element of the array is filed under, so that removal need not ask it.
    hashes: Store<Deque<u32>>,
    /// The keys borrow the array's references. So an entry is never dropped, and goes before its element does.
    entries: Store<Entries<Hint>>,
    /// Moves instead of the hints when the front of the array does.
    origin: Cell<u32>,
}

impl Trace for OrderedSetStorage {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.array.trace(tracer);
    }
}

impl Drop for OrderedSetStorage {
    fn drop(&mut self) {
        // A member's `dealloc` may know the set. Hiding the address keeps the emptying from being optimised out.
        std::hint::black_box(&*self).unfile_all();
    }
}

impl OrderedSetStorage {
    /// Empty, with room for about that many.
    pub(crate) fn expecting(hint: usize) -> Self {
        let entries = Store::new(Entries::new());
        entries.make_room_for(hint);
        Self {
            array: ConcreteMutableArray::make(Store::new(Items::expecting(hint))),
            hashes: Store::default(),
            entries,
            origin: Cell::new(0),
        }
    }

    /// The members in order, for reading.
    #[inline(always)]
    pub(crate) fn array(&self) -> &Array {
        &self.array
    }

    #[inline(always)]
    fn table<'a>(&'a self, owner: &'a Object) -> ObjectTable<'a, Hint> {
        let store = &self.entries;
        ObjectTable { owner, store }
    }

    /// `change` only moves numbers.
    #[inline(always)]
    fn with_hashes<R>(&self, change: impl FnOnce(&mut Deque<u32>) -> R) -> R {
        // SAFETY: the borrow ends with the call, which cannot reach the store.
        change(unsafe { self.hashes.borrow_mut() })
    }

    #[inline(always)]
    fn hint_for(&self, index: usize) -> u32 {
        self.origin.get().wrapping_add(index as u32)
    }

    /// `use_it` only loads or stores.
    #[inline(always)]
    fn with_hint<R>(&self, position: usize, use_it: impl FnOnce(&AtomicU32) -> R) -> R {
        // SAFETY: the borrow ends with the call, which cannot reach the store.
        let entry = unsafe { self.entries.borrow() }.get(position);
        use_it(&entry.expect("the position is an entry's").value.0)
    }

    /// Where the table has the member at `index`.
    fn position_of(&self, index: usize) -> usize {
        let (member, hash) = (
            self.array.store.peek(index),
            self.with_hashes(|all| all[index]),
        );
        // SAFETY: this runs no user code.
        let entries = unsafe { self.entries.borrow() };
        let found = entries.find(hash, |_, entry| Some(Element::of(&entry.key)) == member);
        found.expect("each member has an entry").0
    }

    fn correct_hint(&self, index: usize) {
        self.with_hint(self.position_of(index), |hint| {
            hint.store(self.hint_for(index), Relaxed)
        });
    }

    #[inline(always)]
    pub(crate) fn contains(&self, owner: &Object, item: &Object) -> Result<bool> {
        let table = self.table(owner);
        (table
            .peek_quickly(item)
            .map_or_else(|| table.peek(item, Part::Key), Ok))
        .map(|found| found.is_some())
    }

    #[inline]
    pub(crate) fn index_of(&self, owner: &Object, item: &Object) -> Result<Option<usize>> {
        let position = self.table(owner).locate(item)?.position;
        position.map_or(Ok(None), |position| self.index_at(position))
    }

    #[inline]
    fn index_at(&self, position: usize) -> Result<Option<usize>> {
        let hint = self.with_hint(position, |hint| hint.load(Relaxed));
        let hint = hint.wrapping_sub(self.origin.get());
        match self.entries.peek(position, Part::Key) {
            member if member == self.array.store.peek(hint as usize) => Ok(Some(hint as usize)),
            member => member.map_or(Ok(None), |member| self.scan(member, position, hint)),
        }
    }

    fn scan(&self, member: Element, position: usize, hint: u32) -> Result<Option<usize>> {
        let len = self.array.store.len();
        let (middle, mut reach) = ((hint.cast_signed().max(0) as usize).min(len), 8);
        loop {
            let window = middle.saturating_sub(reach)..len.min(middle + reach);
            // SAFETY: the table owns the member, and a search by identity runs no user code.
            let found =
                (self.array).position(unsafe { member.as_object() }, window.clone(), true)?;
            if let Some(index) = found {
                self.with_hint(position, |hint| hint.store(self.hint_for(index), Relaxed));
            }
            if found.is_some() || window.len() == len {
                return Ok(found);
            }
            reach *= 4;
        }
    }

    /// Enters a member, which the array has or is about to have.
    #[inline(always)]
    fn file(&self, hash: u32, member: Element, hint: u32) -> Result<(), Full> {
        // SAFETY: the handle is never dropped, and is forgotten before the array gives the member up.
        let key = unsafe { Retained::adopt(member.as_object()) };
        let value = Hint(hint.into());
        self.entries
            .push(hash, Entry { key, value })
            .map_err(|entry| {
                std::mem::forget(entry);
                Full
            })
    }

    fn unfile(&self, index: usize) {
        std::mem::forget(self.entries.remove(self.position_of(index)));
    }

    fn unfile_all(&self) {
        self.entries.replace(Entries::new()).forget_entries();
    }

    /// Enters every member in the empty table.
    fn file_all(&self) -> Result<(), Full> {
        self.entries.make_room_for(self.array.store.len());
        let members = (0..).map_while(|index| self.array.store.peek(index));
        members.enumerate().try_for_each(|(index, member)| {
            self.file(
                self.with_hashes(|all| all[index]),
                member,
                self.hint_for(index),
            )
        })
    }

    /// Inserts at `index`, or else at the end, unless there is an equal member.
    #[inline]
    pub(crate) fn insert(&self, owner: &Object, item: &Object, index: Option<usize>) -> Result<()> {
        let element = item.retain();
        let (member, place) = (Element::of(&element), self.table(owner).locate(item)?);
        let len = self.array.store.len();
        let index = index.unwrap_or(len);
        if index > len {
            return Err(beyond_bounds(format_args!("index {index}"), len));
        }
        if place.position.is_some() {
            return Ok(());
        }
        let is_last = index == len;
        self.with_hashes(|all| {
            if is_last {
                all.push(place.hash)
            } else {
                all.insert(index, place.hash)
            }
        })
        .map_err(|_| Full)?;
        let origin = self.origin.get().wrapping_sub((index < len / 2).into());
        let inserted = if is_last {
            self.array.store.push(element)
        } else {
            self.array.store.insert(index, element)
        };
        let refused = match inserted {
            Err(element) => element,
            Ok(()) => match self.file(place.hash, member, origin.wrapping_add(index as u32)) {
                Err(Full) => self.array.store.remove(index),
                Ok(()) => {
                    self.origin.set(origin);
                    return Ok(());
                }
            },
        };
        self.with_hashes(|all| all.remove(index));
        drop(refused);
        Err(Full.into())
    }

    /// Does nothing if a member at another index is equal.
    pub(crate) fn replace(&self, owner: &Object, index: usize, item: &Object) -> Result<()> {
        let element = item.retain();
        let place = self.table(owner).locate(item)?;
        self.array.check_index(index)?;
        if place
            .position
            .is_some_and(|position| position != self.position_of(index))
            || self.array.store.peek(index) == Some(Element::of(item))
        {
            return Ok(());
        }
        self.file(place.hash, Element::of(&element), self.hint_for(index))?;
        self.unfile(index);
        self.with_hashes(|all| all.set(index, place.hash));
        drop(self.array.store.set(index, element));
        Ok(())
    }

    pub(crate) fn remove(&self, index: usize) -> Result<()> {
        self.array.check_index(index)?;
        self.unfile(index);
        let is_in_front = index < self.array.store.len() / 2;
        self.origin
            .set(self.origin.get().wrapping_add(is_in_front.into()));
        self.with_hashes(|all| all.remove(index));
        drop(self.array.store.remove(index));
        Ok(())
    }

    /// The runs are in order, and lie in the array.
    pub(crate) fn remove_runs(&self, runs: &[Range<usize>]) -> Result<()> {
        let (len, indexes) = (self.array.store.len(), runs.iter().cloned().flatten());
        let Some(span) = (runs.first().zip(runs.last())).map(|(first, last)| first.start..last.end)
        else {
            return Ok(());
        };
        let count = runs.iter().map(Range::len).sum();
        let mut elements = Items::new();
        let mut kept_hashes = Deque::with_capacity(span.len() - count)?;
        for gap in runs.windows(2).map(|pair| pair[0].end..pair[1].start) {
            self.with_hashes(|all| kept_hashes.extend_cloned(&all[gap]))?;
        }
        // Entering a member costs a fraction of taking one out.
        let starts_afresh = count > len / 4;
        // Part of the set cannot be put back, so the steps from here on must not fail.
        match starts_afresh {
            true => self.unfile_all(),
            false => indexes.for_each(|index| self.unfile(index)),
        }
        (self.with_hashes(|all| all.splice(span.clone(), &mut kept_hashes)))
            .and_then(|()| self.array.store.remove_runs(runs, &mut elements))
            .and_then(|()| {
                if starts_afresh {
                    self.file_all()
                } else {
                    Ok(())
                }
            })
            .unwrap_or_else(|Full| crate::sys::fatal!("out of memory for an ordered set"));
        if !starts_afresh {
            if span.start < len - span.end {
                self.origin.set(self.hint_for(count));
            }
            (span.start..span.end - count).for_each(|index| self.correct_hint(index));
        }
        Ok(())
    }

    pub(crate) fn exchange(&self, first: usize, second: usize) -> Result<()> {
        self.array.check_index(first.max(second))?;
        self.array.store.exchange(first, second);
        self.with_hashes(|all| all.exchange(first, second));
        self.correct_hint(first);
        self.correct_hint(second);
        Ok(())
    }

    /// Puts the member that was at `order[n]` at `start + n`. The order is a permutation of those indexes.
    pub(crate) fn reorder(&self, start: usize, mut order: Vec<usize>) {
        for first in start..start + order.len() {
            let mut index = first;
            // Each cycle is followed once, and its indexes are marked as in place.
            loop {
                let source = std::mem::replace(&mut order[index - start], index);
                if source == first {
                    break;
                }
                self.array.store.exchange(index, source);
                self.with_hashes(|all| all.exchange(index, source));
                index = source;
            }
            self.correct_hint(first);
        }
    }

    pub(crate) fn clear(&self) {
        self.with_hashes(|all| all.replace(Deque::new()));
        self.unfile_all();
        drop(self.array.store.replace(Items::new()));
    }
}
