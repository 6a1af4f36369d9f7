//! The hash table inside an NSMapTable or an NSHashTable.

use std::cell::{Cell, OnceCell};

use smallvec::SmallVec;

use super::item::{Item, Peeked, Word};
use super::policy::{Equality, Memory, Policy};
use crate::object::{Object, Trace, Tracer};
use crate::values::collection::{
    Full, HashTable, KeepAlive, Part, Store, Version, is_directly_equal, mutated,
};
use crate::values::{Error, Result};

/// A weak table of up to this many entries leaves the dead ones out of its count.
const MOST_COUNTED: usize = 256;
/// Below this many entries, dead ones are not swept out.
const FEWEST_SWEPT: usize = 8;
/// A search starts again if user code changes the table, as the `dealloc` of a weak key may. It
/// gives up after this many starts.
const MOST_STARTS: usize = 64;

/// The value of a member of a hash table is null.
struct Pair {
    key: Item,
    value: Item,
}

impl Pair {
    #[inline(always)]
    fn is_dead(&self) -> bool {
        self.key.is_dead() || self.value.is_dead()
    }
}

#[derive(Default)]
pub(crate) struct Storage {
    pairs: Store<HashTable<Pair>>,
    /// For keys and for values. Without them it holds objects strongly.
    policies: OnceCell<[Policy; 2]>,
    /// How many entries survived the last sweep.
    survivors: Cell<usize>,
}

/// A release callback is given the dying table, and a value's `dealloc` may know it. They find it empty.
impl Drop for Storage {
    fn drop(&mut self) {
        // Hiding the address keeps the compiler from assuming that nothing else reads the store.
        let pairs = std::hint::black_box(&self.pairs);
        // SAFETY: the borrow ends before the old entries are dropped.
        let old = unsafe { pairs.borrow_mut() }.replace(HashTable::new());
        drop(old);
    }
}

impl Trace for Storage {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        // SAFETY: a tracer sends no message.
        (unsafe { self.pairs.borrow() }.iter()).for_each(|pair| {
            pair.key.trace(tracer);
            pair.value.trace(tracer);
        });
    }
}

/// The storage, and the object that it is in.
#[derive(Clone, Copy)]
pub(super) struct PointerTable<'a> {
    pub(super) owner: &'a Object,
    pub(super) storage: &'a Storage,
}

/// Where a key is, and the hash to add it with. It is good until user code next runs.
#[derive(Clone, Copy)]
struct Place {
    hash: u32,
    position: Option<usize>,
}

impl<'a> PointerTable<'a> {
    /// Only the first call counts.
    pub(super) fn configure(self, keys: Policy, values: Policy) {
        _ = self.storage.policies.set([keys, values]);
    }

    #[inline(always)]
    pub(super) fn policy(self, part: Part) -> &'a Policy {
        (self.storage.policies.get()).map_or(&Policy::STRONG_OBJECTS, |[keys, values]| {
            part.of(keys, values)
        })
    }

    /// `look` runs no user code.
    #[inline(always)]
    fn read<R>(self, look: impl FnOnce(&HashTable<Pair>) -> R) -> R {
        // SAFETY: the borrow ends with the call, which cannot reach the store.
        look(unsafe { self.storage.pairs.borrow() })
    }

    /// `change` runs no user code, so it returns what it removes.
    #[inline(always)]
    fn write<R>(self, change: impl FnOnce(&mut HashTable<Pair>) -> R) -> R {
        // SAFETY: the borrow ends with the call, which cannot reach the store.
        change(unsafe { self.storage.pairs.borrow_mut() })
    }

    #[inline(always)]
    pub(super) fn version(self) -> Version {
        self.read(HashTable::version)
    }

    pub(super) fn version_word(self) -> *const Version {
        self.read(HashTable::version_word)
    }

    #[inline(always)]
    fn is_weak(self) -> bool {
        [Part::Key, Part::Value]
            .iter()
            .any(|&part| self.policy(part).memory == Memory::Weak)
    }

    /// A large table counts its dead entries too, since programs expect this to take constant time.
    pub(super) fn len(self) -> usize {
        match self.read(HashTable::len) {
            ..=MOST_COUNTED => self.live_len(),
            len => len,
        }
    }

    pub(super) fn live_len(self) -> usize {
        self.read(|pairs| match self.is_weak() {
            true => pairs.iter().filter(|pair| !pair.is_dead()).count(),
            false => pairs.len(),
        })
    }

    #[inline(always)]
    fn peek(self, position: usize, part: Part) -> Option<Peeked> {
        self.read(|pairs| {
            pairs
                .get(position)
                .map(|pair| part.of(&pair.key, &pair.value).peek())
        })
    }

    /// Never a weak item.
    #[inline(always)]
    fn item(self, position: usize, part: Part) -> Option<Item> {
        // SAFETY: nothing has run since it was read.
        unsafe { self.peek(position, part)?.to_item() }.strengthen()
    }

    #[inline(always)]
    fn lend(self, position: usize, part: Part) -> Option<Word> {
        // SAFETY: nothing has run since it was read.
        unsafe { self.peek(position, part)?.lend() }
    }

    #[inline(always)]
    fn locate(self, key: Word) -> Result<Place> {
        let policy = self.policy(Part::Key);
        if let Some(hash) = policy.direct_hash(key) {
            let by_address = policy.equality == Equality::Address;
            let found = self.read(|pairs| {
                let found = pairs.find(hash, |_, pair| !by_address || pair.key.word() == key);
                found.map(|(position, pair)| {
                    (
                        position,
                        pair.key.word() == key || directly_equals(key, &pair.key),
                    )
                })
            });
            if found.is_none_or(|(_, is_match)| is_match) {
                let position = found.map(|(position, _)| position);
                return Ok(Place { hash, position });
            }
        }
        // Passing this `Result` on whole would send the quick way's through memory too, and stall it.
        let Place { hash, position } = self.locate_by_calls(key)?;
        Ok(Place { hash, position })
    }

    #[inline(never)]
    fn locate_by_calls(self, key: Word) -> Result<Place> {
        let (_alive, policy) = (KeepAlive::new(self.owner), self.policy(Part::Key));
        let hashes = policy.hashes(self.owner, key)?;
        let place = |position| {
            Ok(Place {
                hash: hashes.own,
                position,
            })
        };
        'search: for _ in 0..MOST_STARTS {
            let (version, mut others) = (self.version(), SmallVec::<[usize; 4]>::new());
            let same = (std::iter::once(hashes.own).chain(hashes.other)).find_map(|hash| {
                self.read(|pairs| {
                    let is_same = |position, pair: &Pair| {
                        others.push(position);
                        pair.key.word() == key
                    };
                    pairs.find(hash, is_same).map(|(position, _)| position)
                })
            });
            if same.is_some() {
                return place(same);
            }
            for position in others {
                let is_match = (self.item(position, Part::Key))
                    .is_some_and(|stored| policy.are_equal(self.owner, stored.word(), key));
                if self.version() != version {
                    continue 'search;
                }
                if is_match {
                    return place(Some(position));
                }
            }
            return place(None);
        }
        Err(mutated(self.owner))
    }

    #[inline(always)]
    pub(super) fn accepts(self, key: Word) -> bool {
        self.policy(Part::Key).no_key != Some(key)
    }

    #[inline(always)]
    fn position(self, key: Word) -> Result<Option<usize>> {
        if self.accepts(key) {
            Ok(self.locate(key)?.position)
        } else {
            Ok(None)
        }
    }

    /// Whether the key is there, be its value dead or alive.
    #[inline]
    pub(super) fn has_key(self, key: Word) -> Result<bool> {
        Ok(self.position(key)?.is_some())
    }

    /// The stored key or its value, at +0.
    #[inline]
    pub(super) fn get(self, key: Word, part: Part) -> Result<Option<Word>> {
        Ok(self
            .position(key)?
            .and_then(|position| self.lend(position, part)))
    }

    /// The stored key and its value, at +0.
    pub(super) fn get_both(self, key: Word) -> Result<Option<(Word, Word)>> {
        Ok(self
            .position(key)?
            .and_then(|position| self.lend_both(position)))
    }

    #[inline(always)]
    fn lend_both(self, position: usize) -> Option<(Word, Word)> {
        Some((
            self.lend(position, Part::Key)?,
            self.lend(position, Part::Value)?,
        ))
    }

    /// The first position from `*start` on for which `take` gives something. `start` moves past it.
    #[inline(always)]
    fn next<T>(self, start: &mut usize, take: impl Fn(usize) -> Option<T>) -> Option<T> {
        loop {
            let position = self.read(|pairs| Some(pairs.first_from(*start)?.0))?;
            *start = position + 1;
            if let Some(taken) = take(position) {
                return Some(taken);
            }
        }
    }

    /// The next live key and its value, at +0. `start` is 0 at first.
    #[inline]
    pub(super) fn lend_next(self, start: &mut usize) -> Option<(Word, Word)> {
        self.next(start, |position| self.lend_both(position))
    }

    /// The live keys and their values, none of them weak.
    pub(super) fn pairs(self) -> impl Iterator<Item = (Item, Item)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            self.next(&mut start, |position| {
                Some((
                    self.item(position, Part::Key)?,
                    self.item(position, Part::Value)?,
                ))
            })
        })
    }

    /// Adds a key with its value. If the key is there already, only the part named is replaced.
    #[inline]
    pub(super) fn put(self, key: Word, value: Word, replaced: Option<Part>) -> Result<()> {
        if !self.accepts(key) {
            return Err(Error::invalid(format_args!(
                "{:#x} cannot be a key of this table",
                key.0
            )));
        }
        let place = self.locate(key)?;
        let (keys, values) = (self.policy(Part::Key), self.policy(Part::Value));
        let _alive = match keys.guard(self.owner, key) {
            None => values.guard(self.owner, value),
            guard => guard,
        };
        let version = self.version();
        let Some(position) = place.position else {
            let pair = Pair {
                key: keys.acquire(self.owner, key)?,
                value: values.acquire(self.owner, value)?,
            };
            return match self.version() == version {
                true => self.push(place.hash, pair),
                false => self.add(key, pair),
            };
        };
        let Some(part) = replaced else { return Ok(()) };
        // Giving up the old pointer would free the new one.
        let is_same = |pair: &Pair| part.of(&pair.key, &pair.value).word() == part.of(key, value);
        if self.policy(part).takes_over()
            && self.read(|pairs| pairs.get(position).is_some_and(is_same))
        {
            return Ok(());
        }
        let new = self.policy(part).acquire(self.owner, part.of(key, value))?;
        let position = if self.version() == version {
            Some(position)
        } else {
            self.locate(key)?.position
        };
        let position = position.ok_or_else(|| mutated(self.owner))?;
        drop(self.write(|pairs| {
            let pair = pairs.edit(position);
            std::mem::replace(part.of(&mut pair.key, &mut pair.value), new)
        }));
        Ok(())
    }

    fn add(self, key: Word, pair: Pair) -> Result<()> {
        let Place { hash, position } = self.locate(key)?;
        if let Some(position) = position {
            drop(self.write(|pairs| std::mem::replace(pairs.edit(position), pair)));
            return Ok(());
        }
        self.push(hash, pair)
    }

    /// The key is absent.
    #[inline(always)]
    fn push(self, hash: u32, pair: Pair) -> Result<()> {
        self.write(
            #[inline(always)]
            |pairs| pairs.push(hash, pair),
        )
        .map_err(|_| Full)?;
        if self.is_weak() {
            self.remove_dead(hash);
        }
        Ok(())
    }

    /// After an entry was added with that hash.
    fn remove_dead(self, hash: u32) {
        if self.read(HashTable::len) >= FEWEST_SWEPT.max(2 * self.storage.survivors.get()) {
            return self.sweep();
        }
        // New objects reuse the addresses of dead ones, whose entries would make one long collision.
        drop(self.write(|pairs| pairs.remove(pairs.find(hash, |_, pair| pair.is_dead())?.0)));
    }

    #[cold]
    fn sweep(self) {
        let dead = self.write(|pairs| pairs.remove_where(Pair::is_dead));
        self.storage.survivors.set(self.read(HashTable::len));
        drop(dead);
    }

    pub(super) fn remove(self, key: Word) -> Result<()> {
        let removed =
            (self.position(key)?).and_then(|position| self.write(|pairs| pairs.remove(position)));
        self.storage
            .survivors
            .update(|survivors| survivors.min(self.read(HashTable::len)));
        drop(removed);
        Ok(())
    }

    pub(super) fn clear(self) {
        self.storage.survivors.set(0);
        drop(self.write(|pairs| pairs.replace(HashTable::new())));
    }

    /// Gives a new table the policies and the entries of `source`.
    pub(super) fn fill_from(self, source: PointerTable<'_>) -> Result<()> {
        let (_alive, keys, values) = (
            KeepAlive::new(source.owner),
            *source.policy(Part::Key),
            *source.policy(Part::Value),
        );
        self.configure(keys, values);
        let clone = |pair: &Pair| {
            let (key, value) = (pair.key.clone_directly()?, pair.value.clone_directly()?);
            Some(Pair { key, value })
        };
        if keys.copies_plainly()
            && values.copies_plainly()
            && let Some(copy) = source.read(|pairs| pairs.copy_with(clone))
        {
            self.write(|empty| empty.replace(copy));
            return Ok(());
        }
        for (key, value) in Vec::from_iter(source.pairs()) {
            let pair = Pair {
                key: keys.duplicate(self.owner, key.clone())?,
                value: values.duplicate(self.owner, value.clone())?,
            };
            self.add(key.word(), pair)?;
        }
        Ok(())
    }

    /// Adds a member of another hash table, unless there is an equal one.
    pub(super) fn share_member(self, member: Item) -> Result<()> {
        if self.has_key(member.word())? {
            return Ok(());
        }
        let key = self
            .policy(Part::Key)
            .duplicate(self.owner, member.clone())?;
        self.add(
            member.word(),
            Pair {
                key,
                value: Item::NULL,
            },
        )
    }

    /// Whether `other` has the same keys, with equal values.
    pub(super) fn equals(self, other: PointerTable<'_>) -> Result<bool> {
        let _alive = (KeepAlive::new(self.owner), KeepAlive::new(other.owner));
        if !(self.policy(Part::Key).is_like(other.policy(Part::Key))
            && self.policy(Part::Value).is_like(other.policy(Part::Value)))
        {
            return Ok(self.pairs().next().is_none() && other.pairs().next().is_none());
        }
        let len = |table: PointerTable<'_>| match table.is_weak() {
            true => table.pairs().count(),
            false => table.len(),
        };
        let own_len = len(self);
        if own_len != len(other) {
            return Ok(false);
        }
        for (key, value) in self.pairs().take(own_len) {
            let twin = (other.position(key.word())?)
                .and_then(|position| other.item(position, Part::Value));
            if !twin.is_some_and(|twin| {
                self.policy(Part::Value)
                    .are_equal(self.owner, value.word(), twin.word())
            }) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Whether `key`, an object, equals a stored one with no need of user code.
#[inline]
fn directly_equals(key: Word, stored: &Item) -> bool {
    // SAFETY: the caller's key is an object.
    matches!((unsafe { key.as_object() }, stored), (Some(key), Item::Strong(stored)) if is_directly_equal(key, stored))
}
