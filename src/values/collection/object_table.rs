//! A hash table whose keys are objects, for dictionaries and sets alike.

use super::key_hash::{KeyHashes, is_immutable_leaf};
use super::store::{Element, Entries, Entry, EntryValue, KeepAlive, Part, Store};
use super::{Collection, Items, mutated};
use crate::object::{Object, Retained, View};
use crate::storage::{Full, Version};
use crate::values::string::KnownKey;
use crate::values::{
    Number, Result, compares_directly, equal, equals_only_itself, has_stock_class, hash, spread,
};

/// The storage of a built-in dictionary or set, and the object that it is in.
pub(super) struct ObjectTable<'a, V> {
    pub(super) owner: &'a Object,
    pub(super) store: &'a Store<Entries<V>>,
}

/// Where a key is, and the hash to add it with. It is good until user code next runs.
pub(super) struct Place {
    pub(super) hash: u32,
    pub(super) position: Option<usize>,
}

/// Makes the key to store out of the one that is given.
pub(crate) type KeyMaker = fn(&Object) -> Result<Retained>;

/// The [`KeyMaker`] of a set.
#[inline(always)]
pub(super) fn retain_key(key: &Object) -> Result<Retained> {
    Ok(key.retain())
}

/// What to do with the value of a key that is there already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Existing {
    Keep,
    Replace,
}

/// Calls `use_it` if the key's hash can be had with no call.
#[inline(always)]
fn with_known<'a, R>(key: &'a Object, use_it: impl Fn(KnownKey<'a>) -> Option<R>) -> Option<R> {
    if !has_stock_class(key) && !equals_only_itself(key) {
        return None;
    }
    let other_hash = || match key.is_tagged() {
        true => Number::stored(key).map(|number| number.value.hash()),
        false => equals_only_itself(key).then(|| key.bits()),
    };
    KnownKey::with(key, other_hash, use_it)
}

/// The spread hash of any other key that needs no user code.
#[inline(never)]
fn compute_spread(key: &Object) -> Option<u32> {
    let spread = compares_directly(key).then(|| spread(hash(key)))?;
    KnownKey::remember(key, spread);
    Some(spread)
}

impl KeyHashes {
    /// The only hash of a key, if that takes no user code.
    #[inline(always)]
    pub(crate) fn direct(key: &Object) -> Option<u32> {
        with_known(key, |known| Some(known.spread)).or_else(|| compute_spread(key))
    }
}

impl<V: EntryValue> ObjectTable<'_, V> {
    #[inline(always)]
    fn expect_version(&self, version: Version) -> Result<()> {
        if self.store.version() == version {
            Ok(())
        } else {
            Err(mutated(self.owner))
        }
    }

    /// Shows `visit` each key and value, until it gives an answer.
    #[inline(always)]
    pub(super) fn search<T>(
        &self,
        mut visit: impl FnMut(&Object, &Object) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        if self.owner.cast().is_some_and(Collection::is_immutable) {
            // SAFETY: nothing can change it.
            return (unsafe { self.store.borrow() }.iter())
                .find_map(|entry| visit(&entry.key, V::of(entry)).transpose())
                .transpose();
        }
        let (version, mut start) = (self.store.version(), 0);
        while let Some((position, key, value)) = self.store.peek_from(start) {
            let get = |part| {
                self.store
                    .get(position, part)
                    .ok_or_else(|| mutated(self.owner))
            };
            let (key, value) = (
                get(Part::Key)?,
                (value != key).then(|| get(Part::Value)).transpose()?,
            );
            if let Some(answer) = visit(&key, value.as_ref().unwrap_or(&key))? {
                return Ok(Some(answer));
            }
            drop((key, value));
            self.expect_version(version)?;
            start = position + 1;
        }
        Ok(None)
    }

    /// All the keys, or all the values.
    #[inline]
    pub(super) fn list(&self, part: Part) -> Result<Items> {
        let (mut items, mut start) = (Items::with_capacity(self.store.len())?, 0);
        while let Some((position, item)) = self.store.get_from(start, part) {
            items.push(item).map_err(|_| Full)?;
            start = position + 1;
        }
        Ok(items)
    }

    /// The stored key that equals `key`, or its value.
    #[inline(always)]
    pub(super) fn get(&self, key: &Object, part: Part) -> Result<Option<Retained>> {
        Ok((self.locate(key)?.position).and_then(|position| self.store.get(position, part)))
    }

    /// As [`Self::get`], for a caller in C or Objective-C.
    #[inline(always)]
    pub(super) fn peek(&self, key: &Object, part: Part) -> Result<Option<Element>> {
        Ok((self.locate(key)?.position).and_then(|position| self.store.peek(position, part)))
    }

    /// A key's value with no call at all, or `None` if that is not enough to tell.
    #[inline(always)]
    pub(super) fn peek_quickly(&self, key: &Object) -> Option<Option<Element>> {
        // SAFETY: this runs no user code.
        let table = unsafe { self.store.borrow() };
        let value = |entry: &Entry<V>| Some(Element::of(V::of(entry)));
        // The very key is often there, and then needs no hashing.
        if table.is_small()
            && let Some(entry) = table.iter().find(|entry| entry.key.is(key))
        {
            return Some(value(entry));
        }
        with_known(
            key,
            #[inline(always)]
            |known| {
                let Some((_, entry)) = table.find(known.spread, |_, _| true) else {
                    return Some(None);
                };
                (entry.key.is(key) || known.evidently_equals(&entry.key)).then(|| value(entry))
            },
        )
    }

    /// The positions of the entries whose keys may equal one with these hashes.
    fn candidates(&self, hashes: &KeyHashes) -> Vec<usize> {
        let mut positions = Vec::new();
        for hash in std::iter::once(hashes.own).chain(hashes.other) {
            self.store.all_with_hash(hash, &mut positions);
        }
        positions
    }

    /// The key and value of the only entry whose key may equal `key`, without comparing the two.
    pub(super) fn only_candidate(&self, key: &Object) -> Result<Option<(Retained, Retained)>> {
        let get = |position, part| self.store.get(position, part);
        Ok(match self.candidates(&KeyHashes::of(key)?)[..] {
            [only] => get(only, Part::Key).zip(get(only, Part::Value)),
            _ => None,
        })
    }

    #[inline(always)]
    pub(super) fn locate(&self, key: &Object) -> Result<Place> {
        // If the two ways met in one `Result`, that would pass through memory and stall the quick one.
        let place = match self.locate_directly(key) {
            Some(place) => place,
            None => self.locate_by_messages(key)?,
        };
        Ok(place)
    }

    /// `None` if only user code can tell.
    #[inline(always)]
    fn locate_directly(&self, key: &Object) -> Option<Place> {
        let hash = KeyHashes::direct(key)?;
        // SAFETY: this runs no user code.
        let found = unsafe { self.store.borrow() }.find(hash, |_, _| true);
        match found {
            Some((_, entry)) if !entry.key.is(key) && !is_directly_equal(key, &entry.key) => None,
            _ => Some(Place {
                hash,
                position: found.map(|(position, _)| position),
            }),
        }
    }

    #[inline(never)]
    fn locate_by_messages(&self, key: &Object) -> Result<Place> {
        let (_alive, key) = (KeepAlive::new(self.owner), key.retain());
        let version = self.store.version();
        let hashes = KeyHashes::of(&key)?;
        self.expect_version(version)?;
        let is_at = |position| {
            let is_match = self.store.peek(position, Part::Key) == Some(Element::of(&key))
                || (self.store.get(position, Part::Key)).is_some_and(|stored| equal(&stored, &key));
            self.expect_version(version).map(|()| is_match)
        };
        let place = |position| {
            Ok(Place {
                hash: hashes.own,
                position,
            })
        };
        // Keys seldom share a hash, so the others are listed only if the first is not the one.
        let first = self.store.first_with_hash(hashes.own);
        if first.map_or(Ok(hashes.other.is_none()), is_at)? {
            return place(first);
        }
        for position in self.candidates(&hashes) {
            if Some(position) != first && is_at(position)? {
                return place(Some(position));
            }
        }
        place(None)
    }

    /// Sets a key's value. A new key is stored as what `make_key` makes of it.
    #[inline(always)]
    pub(super) fn put(
        &self,
        key: &Object,
        value: V,
        existing: Existing,
        make_key: KeyMaker,
    ) -> Result<()> {
        match self.locate_directly(key) {
            Some(Place {
                position: Some(position),
                ..
            }) => self.put_at(position, value, existing),
            Some(Place { hash, .. }) if compares_directly(key) => {
                self.push(hash, make_key(key)?, value)
            }
            // Copying any other key is user code.
            place => self.put_by_messages(key, place, value, existing, make_key),
        }
    }

    #[inline(never)]
    fn put_by_messages(
        &self,
        key: &Object,
        place: Option<Place>,
        value: V,
        existing: Existing,
        make_key: KeyMaker,
    ) -> Result<()> {
        let (_alive, key) = (KeepAlive::new(self.owner), key.retain());
        let mut place = place.map_or_else(|| self.locate_by_messages(&key), Ok)?;
        if let Some(position) = place.position {
            return self.put_at(position, value, existing);
        }
        let version = self.store.version();
        let stored = make_key(&key)?;
        if !stored.is(&key) && Collection::matches(&stored) {
            // The copy of a mutable collection may be filed under its contents.
            place.hash = KeyHashes::of(&stored)?.own;
        }
        self.expect_version(version)?;
        self.push(place.hash, stored, value)
    }

    #[inline(always)]
    fn put_at(&self, position: usize, value: V, existing: Existing) -> Result<()> {
        if existing == Existing::Replace {
            drop(self.store.set_value(position, value));
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn push(&self, hash: u32, key: Retained, value: V) -> Result<()> {
        Ok(self
            .store
            .push(hash, Entry { key, value })
            .map_err(|_| Full)?)
    }

    /// Gives a key what `change` makes of its value, or removes it if that is `None`. `change` must
    /// leave the table alone. Returns whether the key was there.
    #[inline]
    pub(super) fn update(
        &self,
        key: &Object,
        change: impl FnOnce(&Object) -> Option<V>,
    ) -> Result<bool> {
        let Some(position) = self.locate(key)?.position else {
            return Ok(false);
        };
        match self
            .store
            .get(position, Part::Value)
            .and_then(|old| change(&old))
        {
            Some(new) => drop(self.store.set_value(position, new)),
            None => drop(self.store.remove(position)),
        }
        Ok(true)
    }

    /// Returns whether the key was there.
    pub(super) fn remove(&self, key: &Object) -> Result<bool> {
        let position = self.locate(key)?.position;
        Ok(position
            .and_then(|position| self.store.remove(position))
            .is_some())
    }

    /// A copy of the table that hashes nothing. `None` if a key's hash may have changed since it was
    /// added, or if retaining is user code: then the entries must be added one by one.
    #[inline]
    pub(super) fn copy_quickly(&self) -> Option<Entries<V>> {
        // SAFETY: this runs no user code. If it gives up, the table still owns what it releases.
        unsafe { self.store.borrow() }.copy_with(|entry| {
            let key = &entry.key;
            let has_fixed_hash =
                is_immutable_leaf(key) || equals_only_itself(key) && !key.counts_itself();
            (has_fixed_hash && !V::of(entry).counts_itself()).then(|| Entry {
                key: key.clone(),
                value: entry.value.clone(),
            })
        })
    }

    /// Takes the entries of a collection that nobody else has seen.
    pub(super) fn take_over(&self, other: &ObjectTable<'_, V>) {
        drop(self.store.replace(other.store.replace(Entries::new())));
    }

    pub(super) fn clear(&self) {
        drop(self.store.replace(Entries::new()));
    }
}

#[inline(never)]
pub(crate) fn is_directly_equal(key: &Object, other: &Object) -> bool {
    compares_directly(key) && compares_directly(other) && equal(key, other)
}
