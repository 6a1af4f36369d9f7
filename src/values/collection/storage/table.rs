//! A hash table whose entries lie side by side, in the order in which they were added.
//!
//! A small table is only its entries, and is searched by scanning their hashes. A larger one adds an
//! index. Entries keep their hashes, so growth and removal never hash or compare a key, and the
//! order of enumeration does not depend on the process's hash key.

use super::index::Index;
use super::{Deque, Full, Version};

/// The most entries that are searched without an index.
const SCAN_LIMIT: usize = 8;
/// An index for fewer entries than this grows fourfold: it is cheap beside the time to rebuild it.
const EAGER_GROWTH_LIMIT: usize = 512;

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Entry<K, V> {
    pub(crate) key: K,
    pub(crate) value: V,
    pub(crate) hash: u32,
}

/// The debugger printers read it, and its entries.
#[repr(C)]
pub(crate) struct Table<K, V> {
    entries: Deque<Entry<K, V>>,
    /// Holds the position of every entry, and no other.
    index: Option<Index>,
}

impl<K, V> Table<K, V> {
    pub(crate) const fn new() -> Self {
        Self {
            entries: Deque::new(),
            index: None,
        }
    }

    #[inline(always)]
    pub(crate) fn with_capacity(capacity: usize) -> Result<Self, Full> {
        Ok(Self {
            entries: Deque::with_capacity(capacity)?,
            index: (capacity > SCAN_LIMIT)
                .then(|| Index::new(capacity))
                .transpose()?,
        })
    }

    #[inline]
    pub(crate) fn entries(&self) -> &[Entry<K, V>] {
        &self.entries
    }

    pub(crate) fn version(&self) -> &Version {
        self.entries.version()
    }

    /// The entries, if there are so few that they are searched one by one.
    #[inline(always)]
    pub(crate) fn few(&self) -> Option<&[Entry<K, V>]> {
        self.index.is_none().then_some(&self.entries)
    }

    /// The wrapping sum of the entries' hashes, in constant time.
    #[inline]
    pub(crate) fn sum_of_hashes(&self) -> u32 {
        let hashes = self.entries.iter().map(|entry| entry.hash);
        (self.index.as_ref()).map_or_else(|| hashes.fold(0, u32::wrapping_add), Index::sum)
    }

    /// Shows `accept` every entry with this hash, and seldom any other. Gives the first that it takes.
    #[inline(always)]
    pub(crate) fn find(
        &self,
        hash: u32,
        mut accept: impl FnMut(usize, &Entry<K, V>) -> bool,
    ) -> Option<(usize, &Entry<K, V>)> {
        let Some(index) = &self.index else {
            return self
                .entries
                .iter()
                .enumerate()
                .find(|&(position, entry)| entry.hash == hash && accept(position, entry));
        };
        // SAFETY: the index holds only positions of entries.
        let entry = |position| unsafe { self.entries.get_unchecked(position) };
        index
            .find(hash, |position| accept(position, entry(position)))
            .map(|position| (position, entry(position)))
    }

    /// Makes sure that one entry can be pushed.
    #[inline(always)]
    pub(crate) fn reserve(&mut self) -> Result<(), Full> {
        let len = self.entries.len();
        if len >= self.capacity() {
            let growth = if len < EAGER_GROWTH_LIMIT { 4 } else { 2 };
            self.rebuild_index(len * growth)?;
        }
        self.entries.reserve(1)
    }

    /// Adds an entry, whose key is absent, into room that was reserved.
    #[inline(always)]
    pub(crate) fn push(&mut self, entry: Entry<K, V>) {
        let (hash, position) = (entry.hash, self.entries.len());
        assert!(position < self.capacity());
        self.entries.push(entry);
        if let Some(index) = &mut self.index {
            index.insert(hash, position);
        }
    }

    /// How many entries can be searched without a new index.
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.index.as_ref().map_or(SCAN_LIMIT, Index::capacity)
    }

    #[inline(always)]
    pub(crate) fn value_mut(&mut self, position: usize) -> &mut V {
        &mut self.entries.edit()[position].value
    }

    /// Removes an entry. The last one takes its position.
    pub(crate) fn remove(&mut self, position: usize) -> Entry<K, V> {
        let last = self.entries.len() - 1;
        if let Some(index) = &mut self.index {
            index.remove(position, |position| self.entries[position].hash);
            if position != last {
                index.relocate(self.entries[last].hash, last, position);
            }
        }
        self.entries.edit().swap(position, last);
        self.entries.remove(last)
    }

    /// Takes the entries of `other` and returns the old ones, as one change.
    pub(crate) fn replace(&mut self, other: Self) -> Self {
        let index = std::mem::replace(&mut self.index, other.index);
        Self {
            entries: self.entries.replace(other.entries),
            index,
        }
    }

    #[cold]
    fn rebuild_index(&mut self, capacity: usize) -> Result<(), Full> {
        let index = self.index.insert(Index::new(capacity)?);
        (0..)
            .zip(self.entries.iter())
            .for_each(|(position, entry)| index.insert(entry.hash, position));
        Ok(())
    }
}

impl<K: Clone, V: Clone> Table<K, V> {
    pub(crate) fn try_clone(&self) -> Result<Self, Full> {
        let entries = Deque::collect(self.entries.iter().cloned().map(Ok))?;
        Ok(Self {
            entries,
            index: self.index.clone(),
        })
    }
}

impl<K, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeMap;

    proptest! {
        #![proptest_config(crate::property_tests::seeded(64))]
        #[test]
        fn follows_a_map_however_bad_the_hash(
            hashes in 1..200u32,
            steps in prop::collection::vec((0..20u8, 0..120u32, any::<u8>()), 0..500),
        ) {
            let (mut table, mut model) = (Table::<u32, u8>::new(), BTreeMap::new());
            for (operation, key, value) in steps {
                let hash_of = |key: &u32| (key % hashes).wrapping_mul(0x9e37_79b9);
                let hash = hash_of(&key);
                let found = table.find(hash, |_, entry| entry.key == key);
                prop_assert_eq!(found.map(|(_, entry)| &entry.value), model.get(&key));
                match (operation, found.map(|(position, _)| position)) {
                    (0, _) => drop(table.replace(table.try_clone().unwrap())),
                    (1..10, Some(position)) => {
                        prop_assert_eq!(Some(table.remove(position).value), model.remove(&key));
                    }
                    (_, position) => {
                        model.insert(key, value);
                        table.reserve().unwrap();
                        match position {
                            Some(position) => *table.value_mut(position) = value,
                            None => table.push(Entry { key, value, hash }),
                        }
                    }
                }
                prop_assert_eq!(table.entries().len(), model.len());
                prop_assert_eq!(table.sum_of_hashes(), model.keys().map(hash_of).fold(0, u32::wrapping_add));
            }
            let entries = table.entries().iter().map(|entry| (entry.key, entry.value));
            prop_assert_eq!(entries.collect::<BTreeMap<_, _>>(), model);
        }
    }
}
