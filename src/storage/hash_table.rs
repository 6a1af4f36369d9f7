//! A hash table that keeps its entries in the order in which they were added.
//!
//! A small table is only its entries, and is searched by scanning their hashes. A larger one adds an
//! index, and a removal there leaves a tombstone until the next rebuild. Entries keep their hashes,
//! so the table never hashes or compares a key itself. Like the deque, it hands back what it removes.

use super::index::Index;
use super::{Deque, Full, Version};

/// The most entries that are searched without an index.
const SCAN_LIMIT: usize = 8;
/// An index for fewer entries than this grows fourfold: it is cheap beside the time to rebuild it.
const EAGER_GROWTH_LIMIT: usize = 512;
/// The table shrinks when its index has room for more than this many times its entries.
const MOST_SLACK: usize = 8;

#[repr(C)]
struct Slot<T> {
    /// `None` for a tombstone.
    entry: Option<T>,
    /// In the first and the last of adjacent tombstones it is their number, so one step skips them.
    hash: u32,
}

/// The debugger printers read it, and its slots.
#[repr(C)]
pub(crate) struct HashTable<T> {
    /// The last is never a tombstone.
    slots: Deque<Slot<T>>,
    /// Holds the position of every entry, and no other.
    index: Option<Index>,
}

impl<T> HashTable<T> {
    pub(crate) const fn new() -> Self {
        Self {
            slots: Deque::new(),
            index: None,
        }
    }

    #[cfg(any(feature = "json", feature = "property-lists", feature = "xml"))]
    #[inline(always)]
    pub(crate) fn with_capacity(capacity: usize) -> Result<Self, Full> {
        let mut table = Self::new();
        table.prepare(capacity).map(|()| table)
    }

    /// Gives a new table room. It works in place, since moving a table just after its narrow fields
    /// are stored would stall the processor.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, capacity: usize) -> Result<(), Full> {
        debug_assert!(self.slots.is_empty());
        self.slots.prepare(capacity)?;
        self.index = index_for(capacity)?;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.index.as_ref().map_or(self.slots.len(), Index::len)
    }

    /// Its length is the position after the last entry.
    #[inline(always)]
    pub(crate) fn version(&self) -> Version {
        self.slots.version()
    }

    #[inline(always)]
    pub(crate) fn version_word(&self) -> *const Version {
        self.slots.version_word()
    }

    /// Whether there are so few entries that they are searched one by one.
    #[inline(always)]
    pub(crate) fn is_small(&self) -> bool {
        self.index.is_none()
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| slot.entry.as_ref())
    }

    #[inline(always)]
    pub(crate) fn get(&self, position: usize) -> Option<&T> {
        self.slots.get(position)?.entry.as_ref()
    }

    /// The next entry and its position. `start` is 0, or one more than the position of an entry.
    #[inline(always)]
    pub(crate) fn first_from(&self, start: usize) -> Option<(usize, &T)> {
        let slot = self.slots.get(start)?;
        if let Some(entry) = &slot.entry {
            return Some((start, entry));
        }
        let position = start + slot.hash as usize;
        Some((position, self.get(position)?))
    }

    /// Shows `accept` the entries with this hash, and gives the first that it takes.
    #[inline(always)]
    pub(crate) fn find(
        &self,
        hash: u32,
        mut accept: impl FnMut(usize, &T) -> bool,
    ) -> Option<(usize, &T)> {
        match &self.index {
            Some(index) => index.find(
                hash,
                #[inline(always)]
                |position| self.slots.get(position)?.offer(hash, position, &mut accept),
            ),
            None => (self.slots.iter().enumerate())
                .find_map(|(position, slot)| slot.offer(hash, position, &mut accept)),
        }
    }

    /// Adds an entry whose key is absent, or gives it back if there is no room.
    #[inline(always)]
    pub(crate) fn push(&mut self, hash: u32, entry: T) -> Result<(), T> {
        if self.slots.len() >= self.capacity() && self.grow().is_err() {
            return Err(entry);
        }
        if self.slots.reserve(1).is_err() {
            return Err(entry);
        }
        if let Some(index) = &mut self.index {
            index.insert(hash, self.slots.len());
        }
        let entry = Some(entry);
        self.slots.push_reserved(Slot { entry, hash });
        Ok(())
    }

    /// The entry at a position, for a change that leaves its key alone.
    #[inline(always)]
    pub(crate) fn edit(&mut self, position: usize) -> &mut T {
        let entry = self.slots.edit()[position].entry.as_mut();
        entry.expect("the position is an entry's")
    }

    /// Removes the entry at a position. The others keep their order, but not their positions.
    pub(crate) fn remove(&mut self, position: usize) -> Option<T> {
        let Some(index) = &mut self.index else {
            return self.slots.remove(position).entry;
        };
        let entry = self.slots.edit()[position].entry.take()?;
        index.remove(position, |position| self.slots[position].hash);
        self.join_tombstones(position);
        self.shrink_if_sparse();
        Some(entry)
    }

    /// Removes the entries that `is_doomed` picks, and returns them.
    #[cfg(feature = "containers")]
    pub(crate) fn remove_where(&mut self, is_doomed: impl Fn(&T) -> bool) -> Vec<T> {
        // A removal may move the other entries, so each is found again by its hash.
        let doomed = self
            .slots
            .iter()
            .filter(|slot| slot.entry.as_ref().is_some_and(&is_doomed));
        let hashes: Vec<u32> = doomed.map(|slot| slot.hash).collect();
        let remove = |hash| self.remove(self.find(hash, |_, entry| is_doomed(entry))?.0);
        hashes.into_iter().filter_map(remove).collect()
    }

    /// Frees the table without dropping its entries.
    #[cfg(feature = "containers")]
    pub(crate) fn forget_entries(mut self) {
        (self.slots.edit().iter_mut()).for_each(|slot| std::mem::forget(slot.entry.take()));
    }

    /// Moves an entry to the end of the order. It comes back if there is no room for it there.
    #[cfg(feature = "containers")]
    #[inline]
    pub(crate) fn move_to_end(&mut self, position: usize) -> Result<(), T> {
        let (end, hash) = (self.slots.len(), self.slots[position].hash);
        if position + 1 == end {
            return Ok(());
        }
        if let Some(index) = self.index.as_mut().filter(|index| end < index.capacity())
            && self.slots.reserve(1).is_ok()
        {
            index.repoint(hash, position, end);
            let entry = self.slots.edit()[position].entry.take();
            self.slots.push_reserved(Slot { entry, hash });
            self.join_tombstones(position);
            return Ok(());
        }
        (self.remove(position)).map_or(Ok(()), |entry| self.push(hash, entry))
    }

    /// Failure changes nothing.
    #[cfg(feature = "containers")]
    pub(crate) fn sort_by_key(&mut self, key: impl Fn(&T) -> u64) -> Result<(), Full> {
        let index = index_for(self.len())?;
        (self.slots.edit()).sort_unstable_by_key(|slot| slot.entry.as_ref().map(&key));
        self.reindex(index);
        Ok(())
    }

    /// Gives back memory, if the table has far more room than entries.
    #[inline]
    pub(crate) fn shrink_if_sparse(&mut self) {
        if !self.is_small() && self.len() * MOST_SLACK < self.capacity() {
            // Without the memory for a smaller index, the old one stays.
            let _ = self.rebuild(self.len() * 2);
        }
    }

    /// Takes the entries of `other` and returns the old ones, as one change.
    pub(crate) fn replace(&mut self, other: Self) -> Self {
        Self {
            slots: self.slots.replace(other.slots),
            index: std::mem::replace(&mut self.index, other.index),
        }
    }

    /// A table of what `copy` makes of each entry, no larger than they need. `None` if `copy` gives
    /// that, or without the memory.
    #[inline]
    pub(crate) fn copy_with(&self, mut copy: impl FnMut(&T) -> Option<T>) -> Option<Self> {
        let len = self.len();
        let mut slots = Deque::with_capacity(len).ok()?;
        for slot in self.slots.iter() {
            if let Some(entry) = &slot.entry {
                let (entry, hash) = (Some(copy(entry)?), slot.hash);
                slots.push_reserved(Slot { entry, hash });
            }
        }
        let mut copy = Self { slots, index: None };
        if len == self.slots.len() && self.capacity() <= len * MOST_SLACK / 2 {
            copy.index = self.index.clone();
        } else if len > SCAN_LIMIT {
            copy.rebuild(len).ok()?;
        }
        Some(copy)
    }

    /// How many slots can be searched without a new index.
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.index.as_ref().map_or(SCAN_LIMIT, Index::capacity)
    }

    /// Makes one run of the new tombstone at `position` and its neighbours.
    #[inline(always)]
    fn join_tombstones(&mut self, position: usize) {
        let run_at = |position| match self.slots.get(position) {
            Some(Slot { entry: None, hash }) => *hash as usize,
            _ => 0,
        };
        let first = position - run_at(position.wrapping_sub(1));
        let last = position + run_at(position + 1);
        if last + 1 == self.slots.len() {
            return self.slots.truncate(first);
        }
        let (slots, length) = (self.slots.edit(), (last + 1 - first) as u32);
        (slots[first].hash, slots[last].hash) = (length, length);
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Full> {
        let len = self.len();
        let is_eager = len < EAGER_GROWTH_LIMIT && len == self.slots.len();
        self.rebuild(len * if is_eager { 4 } else { 2 })
    }

    /// Drops the tombstones, and makes a new index with room for `capacity` entries.
    #[cold]
    fn rebuild(&mut self, capacity: usize) -> Result<(), Full> {
        self.reindex(index_for(capacity)?);
        Ok(())
    }

    /// Drops the tombstones, and enters the rest in a new `index`.
    fn reindex(&mut self, index: Option<Index>) {
        self.index = index;
        let (slots, mut len) = (self.slots.edit(), 0);
        for position in 0..slots.len() {
            if slots[position].entry.is_some() {
                if position != len {
                    slots.swap(position, len);
                }
                if let Some(index) = &mut self.index {
                    index.insert(slots[len].hash, len);
                }
                len += 1;
            }
        }
        self.slots.truncate(len);
    }
}

impl<T> Slot<T> {
    #[inline(always)]
    fn offer(
        &self,
        hash: u32,
        position: usize,
        accept: &mut impl FnMut(usize, &T) -> bool,
    ) -> Option<(usize, &T)> {
        let entry = self.entry.as_ref().filter(|_| self.hash == hash)?;
        accept(position, entry).then_some((position, entry))
    }
}

#[inline(always)]
fn index_for(capacity: usize) -> Result<Option<Index>, Full> {
    (capacity > SCAN_LIMIT)
        .then(|| Index::new(capacity))
        .transpose()
}

impl<T> Default for HashTable<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn stepped<T: Copy>(table: &HashTable<T>) -> Vec<T> {
        std::iter::successors(table.first_from(0), |(last, _)| table.first_from(last + 1))
            .map(|(_, entry)| *entry)
            .collect()
    }

    proptest! {
        #![proptest_config(crate::property_tests::seeded(64))]
        #[test]
        fn follows_a_list_however_bad_the_hash(
            hashes in 1..200u32,
            steps in prop::collection::vec((0..20u8, 0..120u32, any::<u8>()), 0..900),
        ) {
            let (mut table, mut model) = (HashTable::<(u32, u8)>::new(), Vec::<(u32, u8)>::new());
            for (step, (operation, key, value)) in steps.into_iter().enumerate() {
                let hash = (key % hashes).wrapping_mul(0x9e37_79b9);
                let found = table.find(hash, |_, entry| entry.0 == key);
                let place = model.iter().position(|entry| entry.0 == key);
                prop_assert_eq!(found.map(|(_, entry)| *entry), place.map(|place| model[place]));
                let is_draining = step / 300 == 1;
                match (operation, found.map(|(position, _)| position).zip(place)) {
                    (0, _) if value < 40 => drop(table.replace(table.copy_with(|entry| Some(*entry)).unwrap())),
                    (1..10, Some((position, place))) => {
                        prop_assert_eq!(table.remove(position), Some(model.remove(place)));
                    }
                    #[cfg(feature = "containers")]
                    (10..16, Some((position, place))) => {
                        table.move_to_end(position).unwrap();
                        model[place..].rotate_left(1);
                    }
                    #[cfg(feature = "containers")]
                    (16, _) if value < 40 => {
                        table.sort_by_key(|entry| entry.0.into()).unwrap();
                        model.sort_unstable();
                    }
                    (_, Some((position, place))) => (table.edit(position).1, model[place].1) = (value, value),
                    (_, None) if is_draining => {
                        let first = table.first_from(0).map(|(position, _)| position);
                        let removed = first.and_then(|position| table.remove(position));
                        prop_assert_eq!(removed, (!model.is_empty()).then(|| model.remove(0)));
                    }
                    (_, None) => {
                        model.push((key, value));
                        table.push(hash, (key, value)).unwrap();
                    }
                }
                prop_assert_eq!(table.len(), model.len());
                prop_assert_eq!(&stepped(&table), &model);
                prop_assert!(table.iter().eq(&model));
                prop_assert!(table.capacity() <= SCAN_LIMIT.max(model.len() * MOST_SLACK));
            }
        }
    }

    #[test]
    fn a_queue_is_seldom_rebuilt() {
        const LEN: u32 = 1023;
        let (mut table, mut rebuilds) = (HashTable::new(), 0);
        for key in 0..100 * LEN {
            let before = table.slots.len();
            table.push(key.wrapping_mul(0x9e37_79b9), key).unwrap();
            if key >= LEN {
                let (oldest, _) = table.first_from(0).unwrap();
                assert_eq!(table.remove(oldest), Some(key - LEN));
            }
            rebuilds += usize::from(table.slots.len() <= before);
        }
        assert!(rebuilds <= 100, "{rebuilds} rebuilds");
    }
}
