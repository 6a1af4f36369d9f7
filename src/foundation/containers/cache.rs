//! NSCache.
//!
//! Until the first eviction, a use only stamps its entry. Then the table is sorted by the stamps and
//! kept in the order of use, so that the first entry is the next to go.
//!
//! One mutex guards the table. No user code runs under it: entries are shared, so that keys are
//! compared, the delegate is told and objects are released after unlocking. Any of those may use the cache.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use crate::class::sel;
use crate::foundation::{Copied, MethodTable, method};
use crate::object::{Object, Retained, Trace, Tracer, View, Weak, class};
use crate::sys::mutex::Mutex;
use crate::values::collection::{Full, HashTable, KeepAlive, KeyHashes, is_directly_equal};
use crate::values::message::responds;
use crate::values::string::Str;
use crate::values::{Error, Result, equal, messages};

class! {
    pub(super) struct Cache("NSCache"): Object {
        contents: Mutex<Contents>,
        name: Copied<Str>,
        delegate: Weak,
        /// Zero is no limit.
        count_limit: AtomicUsize,
        cost_limit: AtomicUsize,
        evicts_discarded: AtomicBool = AtomicBool::new(true),
    }
}

messages! {
    fn set_object(cache: &Cache, value: Option<&Object>, key: Option<&Object>, cost: usize) = "setObject:forKey:cost:";
    optional fn will_evict(delegate: &Object, cache: &Cache, value: &Object) = "cache:willEvictObject:";
    fn is_content_discarded(value: &Object) -> bool = "isContentDiscarded";
    optional fn discard_content(value: &Object) = "discardContentIfPossible";
}

struct Entry {
    key: Retained,
    value: Retained,
    cost: usize,
    is_discardable: bool,
    /// What [`Contents::uses`] was at its last use.
    stamp: AtomicU64,
}

// SAFETY: only its stamp changes, and any thread may retain and message its objects.
unsafe impl Sync for Entry {}

type Evicted = SmallVec<[Arc<Entry>; 2]>;

#[derive(Default)]
struct Contents {
    entries: HashTable<Arc<Entry>>,
    cost: u128,
    uses: u64,
    is_in_order: bool,
}

impl Trace for Contents {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        for entry in self.entries.iter() {
            tracer.strong_as("key", &entry.key);
            tracer.strong_as("value", &entry.value);
        }
    }
}

impl Contents {
    fn remove(&mut self, position: usize) -> Option<Arc<Entry>> {
        (self.entries.remove(position)).inspect(|entry| self.cost -= entry.cost as u128)
    }

    fn push(&mut self, hash: u32, entry: Arc<Entry>) -> Result<(), Arc<Entry>> {
        let cost = entry.cost as u128;
        self.uses += 1;
        entry.stamp.store(self.uses, Relaxed);
        self.entries.push(hash, entry).map(|()| self.cost += cost)
    }

    /// Makes an entry the last to go. Without the memory for that, it goes now, and is returned.
    #[inline(always)]
    fn touch(&mut self, position: usize) -> Option<Arc<Entry>> {
        if !self.is_in_order {
            self.uses += 1;
            self.entries.get(position)?.stamp.store(self.uses, Relaxed);
            return None;
        }
        (self.entries.move_to_end(position).err()).inspect(|lost| self.cost -= lost.cost as u128)
    }

    /// The one that was used least recently. Without the memory to sort them, it is the oldest.
    fn evict(&mut self) -> Option<Arc<Entry>> {
        if !self.is_in_order {
            self.is_in_order =
                (self.entries.sort_by_key(|entry| entry.stamp.load(Relaxed))).is_ok();
        }
        self.remove(self.entries.first_from(0)?.0)
    }
}

/// What a look-up takes out from under the lock.
enum Hit {
    Value(Retained),
    /// Its value must be asked something first, or has a `retain` of its own.
    Entry(Arc<Entry>),
}

impl Cache {
    /// Runs `act` under the lock, with the position of the entry for `key` and the hash to add it with.
    #[inline(always)]
    fn with_key<R>(
        &self,
        key: &Object,
        act: impl FnOnce(&mut Contents, Option<usize>, u32) -> R,
    ) -> Result<R> {
        if let Some(hash) = KeyHashes::direct(key) {
            let mut contents = self.contents.lock();
            let found = contents.entries.find(hash, |_, _| true);
            if found
                .is_none_or(|(_, entry)| entry.key.is(key) || is_directly_equal(key, &entry.key))
            {
                let position = found.map(|(position, _)| position);
                return Ok(act(&mut contents, position, hash));
            }
        }
        self.with_key_by_messages(key, act)
    }

    #[inline(never)]
    fn with_key_by_messages<R>(
        &self,
        key: &Object,
        act: impl FnOnce(&mut Contents, Option<usize>, u32) -> R,
    ) -> Result<R> {
        let _alive = KeepAlive::new(self);
        let hashes = KeyHashes::of(key)?;
        // Whether each entry that has been asked has an equal key. Keeping it keeps its address its own.
        let mut asked = BTreeMap::<*const Entry, (Arc<Entry>, bool)>::new();
        loop {
            let mut unasked = Vec::new();
            let mut contents = self.contents.lock();
            let mut is_match = |_, entry: &Arc<Entry>| {
                entry.key.is(key)
                    || is_directly_equal(key, &entry.key)
                    || match asked.get(&Arc::as_ptr(entry)) {
                        Some(&(_, is_equal)) => is_equal,
                        None => {
                            unasked.push(entry.clone());
                            false
                        }
                    }
            };
            let position = (std::iter::once(hashes.own).chain(hashes.other))
                .find_map(|hash| Some(contents.entries.find(hash, &mut is_match)?.0));
            if position.is_some() || unasked.is_empty() {
                return Ok(act(&mut contents, position, hashes.own));
            }
            drop(contents);
            for entry in unasked {
                let is_equal = equal(&entry.key, key);
                asked.insert(Arc::as_ptr(&entry), (entry, is_equal));
                if is_equal {
                    break;
                }
            }
        }
    }

    fn trim(&self, contents: &mut Contents, evicted: &mut Evicted) {
        let exceeds =
            |amount, limit: &AtomicUsize| (1..amount).contains(&(limit.load(Relaxed) as u128));
        while (exceeds(contents.entries.len() as u128, &self.count_limit)
            || exceeds(contents.cost, &self.cost_limit))
            && let Some(entry) = contents.evict()
        {
            evicted.push(entry);
        }
    }

    /// Tells the delegate and the objects that they have left.
    fn see_off<'a>(&self, evicted: impl IntoIterator<Item = &'a Arc<Entry>>) {
        for entry in evicted {
            if let Some(delegate) = self.delegate.get() {
                will_evict(&delegate, self, &entry.value);
            }
            if entry.is_discardable {
                discard_content(&entry.value);
            }
        }
    }

    fn get(&self, key: Option<&Object>) -> Result<Option<Retained>> {
        let Some(key) = key else { return Ok(None) };
        let found = self.with_key(
            key,
            #[inline(always)]
            |contents, position, _| {
                let entry = contents.entries.get(position?)?;
                let hit = match entry.is_discardable || entry.value.counts_itself() {
                    true => Hit::Entry(entry.clone()),
                    false => Hit::Value(entry.value.clone()),
                };
                Some((hit, contents.touch(position?)))
            },
        )?;
        let entry = match found {
            Some((Hit::Entry(entry), _)) => entry,
            Some((Hit::Value(value), _)) => return Ok(Some(value)),
            None => return Ok(None),
        };
        if entry.is_discardable && self.evicts_discarded.load(Relaxed) {
            let _alive = KeepAlive::new(self);
            if is_content_discarded(&entry.value) {
                // Another thread may have stored a new object meanwhile.
                self.remove_if(key, |stored| Arc::ptr_eq(stored, &entry))?;
                return Ok(None);
            }
        }
        Ok(Some(entry.value.clone()))
    }

    fn set(&self, value: Option<&Object>, key: Option<&Object>, cost: usize) -> Result<()> {
        let value = value.ok_or_else(|| Error::invalid("attempt to insert nil value"))?;
        let Some(key) = key else { return Ok(()) };
        let (_alive, mut evicted) = (KeepAlive::new(self), Evicted::new());
        let is_discardable = responds(value, sel!("isContentDiscarded"));
        let entry = Arc::new(Entry {
            key: key.retain(),
            value: value.retain(),
            cost,
            is_discardable,
            stamp: AtomicU64::new(0),
        });
        let (replaced, pushed) = self.with_key(key, |contents, position, hash| {
            let replaced = position.and_then(|position| contents.remove(position));
            let pushed = contents.push(hash, entry);
            self.trim(contents, &mut evicted);
            (replaced, pushed)
        })?;
        self.see_off(
            replaced
                .iter()
                .filter(|old| !old.value.is(value))
                .chain(&evicted),
        );
        Ok(pushed.map_err(|_| Full)?)
    }

    fn remove_if(&self, key: &Object, is_doomed: impl Fn(&Arc<Entry>) -> bool) -> Result<()> {
        let _alive = KeepAlive::new(self);
        let removed = self.with_key(key, |contents, position, _| {
            let position = position
                .filter(|&position| contents.entries.get(position).is_some_and(is_doomed))?;
            contents.remove(position)
        })?;
        self.see_off(&removed);
        Ok(())
    }

    fn set_limit(&self, limit: &AtomicUsize, amount: usize) {
        let (_alive, mut evicted) = (KeepAlive::new(self), Evicted::new());
        limit.store(amount, Relaxed);
        self.trim(&mut self.contents.lock(), &mut evicted);
        self.see_off(&evicted);
    }
}

pub(super) fn methods(table: &mut MethodTable<'_, Cache>) {
    (table.property("name", |this: &Cache| {
        this.name.get().unwrap_or_else(Str::empty)
    }))
    .setter(|this: &Cache, name: Option<&Str>| this.name.set(name))
    .copy();
    table.field("delegate", |this| &this.delegate);
    table.field("evictsObjectsWithDiscardedContent", |this| {
        &this.evicts_discarded
    });
    (table.property("countLimit", |this: &Cache| this.count_limit.load(Relaxed)))
        .setter(|this: &Cache, count: usize| this.set_limit(&this.count_limit, count));
    (table.property("totalCostLimit", |this: &Cache| {
        this.cost_limit.load(Relaxed)
    }))
    .setter(|this: &Cache, cost: usize| this.set_limit(&this.cost_limit, cost));

    method!(table, "objectForKey:", Cache::get);
    method!(
        table,
        "setObject:forKey:",
        |this: &Cache, value: Option<&Object>, key: Option<&Object>| set_object(
            this, value, key, 0
        )
    );
    method!(table, "setObject:forKey:cost:", Cache::set);
    method!(
        table,
        "removeObjectForKey:",
        |this: &Cache, key: Option<&Object>| key
            .map_or(Ok(()), |key| this.remove_if(key, |_| true))
    );
    method!(table, "removeAllObjects", |this: &Cache| {
        let _alive = KeepAlive::new(this);
        let old = std::mem::take(&mut *this.contents.lock());
        this.see_off(old.entries.iter());
    });
}
