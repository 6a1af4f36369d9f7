//! Finding keys, for dictionaries and sets alike.

use smallvec::SmallVec;

use super::storage::{Entry, Table, Version};
use super::store::{Hold, Store};
use super::{LARGEST_HINT, mutated};
use crate::object::{Object, Retained, View};
use crate::values::string::Str;
use crate::values::{Result, equal, hash, hash_word, is_plain, known_hash, plain_hash};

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

/// What to do with the value of a key that is there already.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Existing {
    Keep,
    Replace,
}

/// A user's hash may be neither keyed nor well spread.
#[inline(always)]
pub(super) fn spread(hash: usize) -> u32 {
    hash_word(hash as u64) as u32
}

/// Empty, with room for about that many.
#[inline]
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
        read: impl FnOnce(&'a Entry<Retained, V>) -> R,
    ) -> Option<Option<R>> {
        self.store.read(
            #[inline(always)]
            |table| {
                // This finds a literal, whose hash is not kept anywhere, and spares other keys the hashing.
                if let Some(entry) = table
                    .few()
                    .and_then(|few| few.iter().find(|entry| entry.key.is(key)))
                {
                    return Some(Some(read(entry)));
                }
                let Some((_, entry)) = table.find(spread(known_hash(key)?), |_, _| true) else {
                    return Some(None);
                };
                (entry.key.is(key) || Str::are_evidently_equal(key, &entry.key))
                    .then(|| Some(read(entry)))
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

    fn candidates(&self, hash: u32) -> SmallVec<[usize; 4]> {
        let mut positions = SmallVec::new();
        let note = |position, entry: &Entry<_, _>| {
            positions.extend((entry.hash == hash).then_some(position));
            false
        };
        self.store.read(|table| table.find(hash, note));
        positions
    }

    #[inline(always)]
    fn locate(&self, key: &Object) -> Result<Place<'a, V>> {
        self.locate_plainly(key)
            .map_or_else(|| self.locate_by_messages(key), Ok)
    }

    /// `None` if only user code can tell.
    #[inline(always)]
    fn locate_plainly(&self, key: &Object) -> Option<Place<'a, V>> {
        let hash = spread(plain_hash(key)?);
        let found = self.store.read(|table| table.find(hash, |_, _| true));
        match found {
            Some((_, entry)) if !entry.key.is(key) && !is_plainly_equal(key, &entry.key) => None,
            _ => Some(Place { hash, found }),
        }
    }

    #[inline(never)]
    fn locate_by_messages(&self, key: &Object) -> Result<Place<'a, V>> {
        let (_hold, key, version) = (Hold::new(self.owner), key.retain(), self.version());
        let hash = spread(hash(&key));
        self.expect_version(version)?;
        let found = self
            .store
            .read(|table| table.find(hash, |_, entry| entry.key.is(&key)));
        if found.is_some() {
            return Ok(Place { hash, found });
        }
        for position in self.candidates(hash) {
            let is_match = self
                .at(position, |entry| entry.key.clone())
                .is_some_and(|stored| equal(&stored, &key));
            self.expect_version(version)?;
            if is_match {
                return Ok(Place {
                    hash,
                    found: self.at(position, |entry| (position, entry)),
                });
            }
        }
        Ok(Place { hash, found: None })
    }

    /// Sets a key's value. A new key is stored as what `own` makes of it.
    #[inline(always)]
    pub(super) fn put(
        &self,
        key: &Object,
        value: V,
        existing: Existing,
        own: impl FnOnce(&Object) -> Result<Retained>,
    ) -> Result<()> {
        match self.locate_plainly(key) {
            Some(place) => self.put_at(place, value, existing, || own(key)),
            None => self.put_by_messages(key, value, existing, own),
        }
    }

    #[inline(never)]
    fn put_by_messages(
        &self,
        key: &Object,
        value: V,
        existing: Existing,
        own: impl FnOnce(&Object) -> Result<Retained>,
    ) -> Result<()> {
        let (place, version) = (self.locate_by_messages(key)?, self.version());
        self.put_at(place, value, existing, || {
            let (_hold, key) = (Hold::new(self.owner), key.retain());
            let owned = own(&key)?;
            drop(key);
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
            (Some((position, _)), Existing::Replace) => {
                drop(
                    self.store
                        .write(|table| std::mem::replace(table.value_mut(position), value)),
                );
            }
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
fn is_plainly_equal(plain: &Object, other: &Object) -> bool {
    is_plain(other) && equal(plain, other)
}
