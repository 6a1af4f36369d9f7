//! Finding keys, for dictionaries and sets alike.

use smallvec::SmallVec;

use super::storage::{Entry, Table, Version};
use super::store::{Hold, Kept, Store};
use super::{LARGEST_HINT, mutated};
use crate::object::{Object, Retained};
use crate::values::string::KnownKey;
use crate::values::{Number, Result, equal, equals_only_itself, hash, is_plain, spread};

pub(super) type Entries<V> = Table<Retained, V>;

/// The storage of a built-in dictionary or set, and the object that it is in.
pub(super) struct Keyed<'a, V> {
    pub(super) owner: &'a Object,
    pub(super) store: &'a Store<Entries<V>>,
}

/// Where a key is, or else what adding it needs. It is good until user code next runs.
struct Place<'a, V> {
    hash: u32,
    found: Option<(usize, &'a Entry<Retained, V>)>,
}

/// Makes the key to store out of the one that is given.
pub(crate) type Own = fn(&Object) -> Result<Retained>;

/// What to do with the value of a key that is there already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Existing {
    Keep,
    Replace,
}

#[inline(always)]
fn with_known<'a, R>(key: &'a Object, use_it: impl Fn(KnownKey<'a>) -> Option<R>) -> Option<R> {
    let other_hash = || match key.is_tagged() {
        true => Number::stored(key).map(|number| number.value.hash()),
        false => equals_only_itself(key).then(|| key.bits()),
    };
    KnownKey::with(key, other_hash, use_it)
}

/// The spread hash of any other key that needs no user code.
#[inline(never)]
fn compute_spread(key: &Object) -> Option<u32> {
    let spread = is_plain(key).then(|| spread(hash(key)))?;
    KnownKey::remember(key, spread);
    Some(spread)
}

/// Empty, with room for about that many.
#[inline(always)]
pub(super) fn expecting<V>(hint: usize) -> Entries<V> {
    Table::with_capacity(hint.min(LARGEST_HINT)).unwrap_or_default()
}

impl<'a, V> Keyed<'a, V> {
    #[inline(always)]
    pub(super) fn version_word(&self) -> *const Version {
        self.store.read(|table| &raw const *table.version())
    }

    #[inline(always)]
    pub(super) fn version(&self) -> Version {
        self.store.read(|table| *table.version())
    }

    #[inline(always)]
    fn expect_version(&self, version: Version) -> Result<()> {
        if self.version() == version {
            Ok(())
        } else {
            Err(mutated(self.owner))
        }
    }

    /// Reads the entry at a position.
    #[inline(always)]
    pub(super) fn at<R>(
        &self,
        position: usize,
        read: impl FnOnce(&'a Entry<Retained, V>) -> R,
    ) -> Option<R> {
        self.store
            .read(|table| table.entries().get(position).map(read))
    }

    /// Shows `visit` the key and value that `split` finds in each entry, until it gives an answer.
    #[inline(always)]
    pub(super) fn search<T>(
        &self,
        split: impl Fn(&'a Entry<Retained, V>) -> (&'a Object, &'a Object),
        mut visit: impl FnMut(&Object, &Object) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let version = self.version();
        for (key, value) in (0..).map_while(|position| self.at(position, &split)) {
            if let Some(answer) = visit(key, value)? {
                return Ok(Some(answer));
            }
            self.expect_version(version)?;
        }
        Ok(None)
    }

    /// Reads the entry for a key.
    #[inline(always)]
    pub(super) fn get<R>(
        &self,
        key: &Object,
        read: impl FnOnce(&'a Entry<Retained, V>) -> R,
    ) -> Result<Option<R>> {
        Ok(self.locate(key)?.found.map(|(_, entry)| read(entry)))
    }

    /// The same with no call at all, or `None` if that is not enough to tell.
    #[inline(always)]
    pub(super) fn get_quickly<R>(
        &self,
        key: &Object,
        read: impl Fn(&'a Entry<Retained, V>) -> R,
    ) -> Option<Option<R>> {
        self.store.read(
            #[inline(always)]
            |table| {
                // The very key is often there, and then needs no hashing.
                if let Some(entry) = table
                    .few()
                    .and_then(|few| few.iter().find(|entry| entry.key.is(key)))
                {
                    return Some(Some(read(entry)));
                }
                with_known(
                    key,
                    #[inline(always)]
                    |known| {
                        let Some((_, entry)) = table.find(known.spread, |_, _| true) else {
                            return Some(None);
                        };
                        (entry.key.is(key) || known.evidently_equals(&entry.key))
                            .then(|| Some(read(entry)))
                    },
                )
            },
        )
    }

    /// The position of the one entry that has this hash, if there is exactly one.
    pub(super) fn only_candidate(&self, hash: u32) -> Option<usize> {
        let mut first = None;
        let second = self.store.read(|table| {
            table.find(hash, |position, entry| {
                entry.hash == hash && first.replace(position).is_some()
            })
        });
        first.filter(|_| second.is_none())
    }

    #[inline(always)]
    fn has_key_at(&self, position: usize, key: &Object, version: Version) -> Result<bool> {
        let is_match = match self.at(position, |entry| &*entry.key) {
            Some(stored) if !stored.is(key) => Kept::during(stored, || equal(stored, key)),
            stored => stored.is_some(),
        };
        self.expect_version(version).map(|()| is_match)
    }

    /// The position of `key`, if it is in an entry with this hash other than the first.
    #[cold]
    fn later_match(&self, hash: u32, key: &Object) -> Result<Option<usize>> {
        let version = self.version();
        let mut positions = SmallVec::<[usize; 4]>::new();
        let note = |position, entry: &Entry<_, _>| {
            positions.extend((entry.hash == hash).then_some(position));
            false
        };
        self.store.read(|table| table.find(hash, note));
        for &position in &positions[1..] {
            if self.has_key_at(position, key, version)? {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn locate(&self, key: &Object) -> Result<Place<'a, V>> {
        self.locate_plainly(key)
            .map_or_else(|| self.locate_by_messages(key), Ok)
    }

    /// `None` if only user code can tell.
    #[inline(always)]
    fn locate_plainly(&self, key: &Object) -> Option<Place<'a, V>> {
        let hash = with_known(key, |known| Some(known.spread)).or_else(|| compute_spread(key))?;
        let found = self.store.read(|table| table.find(hash, |_, _| true));
        match found {
            Some((_, entry)) if !entry.key.is(key) && !is_plainly_equal(key, &entry.key) => None,
            _ => Some(Place { hash, found }),
        }
    }

    #[inline(never)]
    fn locate_by_messages(&self, key: &Object) -> Result<Place<'a, V>> {
        let (_hold, _kept, version) = (Hold::new(self.owner), Kept::new(key), self.version());
        let hash = spread(hash(key));
        self.expect_version(version)?;
        // Keys seldom share a hash, so the others are listed only if the first is not the one.
        let first = self
            .store
            .read(|table| table.find(hash, |_, entry| entry.hash == hash));
        let mut found = first.map(|(position, _)| position);
        if let Some(first) = found
            && !self.has_key_at(first, key, version)?
        {
            found = self.later_match(hash, key)?;
        }
        let found = found.and_then(|position| self.at(position, |entry| (position, entry)));
        Ok(Place { hash, found })
    }

    /// Sets a key's value. A new key is stored as what `own` makes of it.
    #[inline(always)]
    pub(super) fn put(&self, key: &Object, value: V, existing: Existing, own: Own) -> Result<()> {
        match self.locate_plainly(key) {
            Some(place) if place.found.is_some() || is_plain(key) => {
                self.put_at(place, value, existing, || own(key))
            }
            // Copying any other key is user code.
            place => self.put_by_messages(key, place, value, existing, own),
        }
    }

    #[inline(never)]
    fn put_by_messages(
        &self,
        key: &Object,
        place: Option<Place<'a, V>>,
        value: V,
        existing: Existing,
        own: Own,
    ) -> Result<()> {
        let place = place.map_or_else(|| self.locate_by_messages(key), Ok)?;
        let version = self.version();
        self.put_at(place, value, existing, || {
            let _hold = Hold::new(self.owner);
            let owned = Kept::during(key, || own(key))?;
            self.expect_version(version).map(|()| owned)
        })
    }

    /// `own_key` must leave the collection unchanged, or fail.
    #[inline(always)]
    fn put_at(
        &self,
        place: Place<'_, V>,
        value: V,
        existing: Existing,
        own_key: impl FnOnce() -> Result<Retained>,
    ) -> Result<()> {
        match (place.found, existing) {
            (Some(_), Existing::Keep) => {}
            (Some((position, _)), Existing::Replace) => self.replace_value(position, value),
            (None, _) => {
                let entry = Entry {
                    key: own_key()?,
                    value,
                    hash: place.hash,
                };
                self.store.write(|table| table.reserve())?;
                self.store.write(|table| table.push(entry));
            }
        }
        Ok(())
    }

    /// Gives a key the value that `change` makes of its old one, without user code. Returns false if
    /// there is no old one or no new one.
    #[inline]
    pub(super) fn update(
        &self,
        key: &Object,
        change: impl FnOnce(&V) -> Option<V>,
    ) -> Result<bool> {
        let found = self.locate(key)?.found;
        let new = found.and_then(|(position, entry)| Some((position, change(&entry.value)?)));
        Ok(new
            .map(|(position, value)| self.replace_value(position, value))
            .is_some())
    }

    #[inline(always)]
    fn replace_value(&self, position: usize, value: V) {
        drop(
            self.store
                .write(|table| std::mem::replace(table.value_mut(position), value)),
        );
    }

    /// Returns whether the key was there.
    pub(super) fn remove(&self, key: &Object) -> Result<bool> {
        let position = self.locate(key)?.found.map(|(position, _)| position);
        Ok(position
            .map(|position| self.store.write(|table| table.remove(position)))
            .is_some())
    }

    /// Takes the entries of a collection that nobody else has seen.
    pub(super) fn take_over(&self, other: &Keyed<'_, V>) {
        let entries = other.store.write(std::mem::take);
        drop(self.store.write(|table| table.replace(entries)));
    }

    pub(super) fn clear(&self) {
        drop(self.store.write(|table| table.replace(Table::new())));
    }
}

#[inline(never)]
fn is_plainly_equal(key: &Object, other: &Object) -> bool {
    is_plain(key) && is_plain(other) && equal(key, other)
}
