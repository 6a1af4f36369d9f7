//! Dictionaries.

use super::object_table::{Existing, KeyMaker, ObjectTable, retain_key};
use super::store::{Element, Entries, KeepAlive, Part, Store};
use super::{Collection, Constant, Items, Mutability, copy_of, messages, store_of};
use crate::object::declare::StaticInstance;
use crate::object::{Object, Retained, View, class};
use crate::storage::sort_stably;
use crate::values::{Error, Kind, Result, has_stock_class};

type Pairs = Entries<Retained>;

class! { pub(crate) struct Dictionary("NSDictionary"): Collection, if |object| object.dictionary_table().is_some(); }
class! { pub(crate) struct MutableDictionary("NSMutableDictionary"): Dictionary; }
class! { pub(crate) sealed(Kind::Dictionary) struct ConcreteDictionary("__NSDictionaryI"): Dictionary { pub(super) store: Store<Pairs> } }
class! { pub(crate) sealed(Kind::MutableDictionary) struct ConcreteMutableDictionary("__NSDictionaryM"): MutableDictionary { pub(super) store: Store<Pairs> } }

/// What clang compiles `@{}` to.
#[unsafe(export_name = "__NSDictionary0__")]
static EMPTY: &Constant<ConcreteDictionary, Pairs> = {
    static OBJECT: Constant<ConcreteDictionary, Pairs> =
        Constant(StaticInstance::with(Store::new(Pairs::new())));
    &OBJECT
};

impl Object {
    #[inline(always)]
    pub(super) fn dictionary_table(&self) -> Option<ObjectTable<'_, Retained>> {
        let store = store_of!(self, ConcreteDictionary | ConcreteMutableDictionary)?;
        Some(ObjectTable { owner: self, store })
    }
}

impl Dictionary {
    #[inline(always)]
    fn make(mutability: Mutability, pairs: Pairs) -> Retained<Self> {
        match mutability {
            Mutability::Immutable => ConcreteDictionary::make(Store::new(pairs)).upcast(),
            Mutability::Mutable => ConcreteMutableDictionary::make(Store::new(pairs)).upcast(),
        }
    }

    /// Empty, with room for about `hint` keys.
    #[inline]
    pub(crate) fn empty(mutability: Mutability, hint: usize) -> Retained<Self> {
        let dictionary = Self::make(mutability, Pairs::new());
        dictionary
            .dictionary_table()
            .expect("it is built in")
            .store
            .make_room_for(hint);
        dictionary
    }

    /// An immutable dictionary, with copies of the keys.
    pub(crate) fn new(keys: &[Retained], values: &[Retained]) -> Result<Retained<Self>> {
        Self::zip(Mutability::Immutable, keys, values, copy_of)
    }

    /// An immutable dictionary of the entries that have a value. No two have the same key.
    #[cfg(feature = "keys")]
    #[inline(always)]
    pub(crate) fn from_literals<const N: usize>(
        entries: [(&'static crate::values::string::Literal, Option<Retained>); N],
    ) -> Result<Retained<Self>> {
        let dictionary = Self::empty(Mutability::Immutable, N);
        let table = dictionary.dictionary_table().expect("it is built in");
        for (key, value) in entries {
            let (key, Some(value)) = (key.as_str(), value) else {
                continue;
            };
            if has_stock_class(key) {
                // SAFETY: a literal is immortal.
                let stored = unsafe { Retained::adopt(key.as_object()) };
                table.push(key.spread(), stored, value)?;
            } else {
                table.put(key, value, Existing::Keep, retain_key)?;
            }
        }
        Ok(dictionary)
    }

    /// Stores each key as what `make_key` makes of it. As on Apple's systems, a repeated key keeps its
    /// first value in an immutable dictionary, and its last in a mutable one.
    #[inline]
    pub(crate) fn zip(
        mutability: Mutability,
        keys: &[Retained],
        values: &[Retained],
        make_key: KeyMaker,
    ) -> Result<Retained<Self>> {
        let dictionary = Self::empty(mutability, keys.len());
        let existing = if mutability == Mutability::Mutable {
            Existing::Replace
        } else {
            Existing::Keep
        };
        let table = dictionary.dictionary_table().expect("it is built in");
        keys.iter()
            .zip(values)
            .try_for_each(|(key, value)| table.put(key, value.clone(), existing, make_key))?;
        table.store.shrink_if_sparse();
        Ok(dictionary)
    }

    pub(crate) fn duplicate(&self, mutability: Mutability) -> Result<Retained<Self>> {
        let table = self.dictionary_table();
        if let Some(pairs) = table.as_ref().and_then(ObjectTable::copy_quickly) {
            return Ok(Self::make(mutability, pairs));
        }
        // A built-in dictionary's keys are copies already.
        let make_key = if table.is_some() { retain_key } else { copy_of };
        let (keys, values) = self.keys_and_values()?;
        Self::zip(mutability, &keys, &values, make_key)
    }

    /// Moves the entries of a built-in mutable dictionary into a new immutable one.
    #[cfg(feature = "attributed")]
    #[inline]
    pub(crate) fn take_contents(&self) -> Result<Retained<Self>> {
        let table = self.mutable_table().ok_or_else(Error::immutable)?;
        Ok(Self::make(
            Mutability::Immutable,
            table.store.replace(Pairs::new()),
        ))
    }

    pub(crate) fn get(&self, key: &Object) -> Result<Option<Retained>> {
        match self.dictionary_table().filter(|_| has_stock_class(self)) {
            Some(table) => table.get(key, Part::Value),
            None => Ok(messages::object_for_key(self, key)),
        }
    }

    /// As [`Self::get`], for a caller in C or Objective-C. A built-in dictionary gets no message.
    pub(crate) fn peek(&self, key: &Object) -> Result<Option<Element>> {
        match self.dictionary_table() {
            Some(table) => table.peek(key, Part::Value),
            None => Ok(messages::peek_for_key(self, Some(key))),
        }
    }

    /// What [`Self::peek`] gives, if `dictionary` is a built-in one and that takes no call.
    #[inline(always)]
    pub(crate) fn peek_quickly(dictionary: &Object, key: &Object) -> Option<Option<Element>> {
        dictionary.dictionary_table()?.peek_quickly(key)
    }

    pub(crate) fn values(&self) -> Result<Items> {
        match self.dictionary_table() {
            Some(table) => table.list(Part::Value),
            None => Ok(self.keys_and_values()?.1),
        }
    }

    pub(crate) fn keys_and_values(&self) -> Result<(Items, Items)> {
        if let Some(table) = self.dictionary_table() {
            let version = self.version();
            let lists = (table.list(Part::Key)?, table.list(Part::Value)?);
            return self.expect_version(version).map(|()| lists);
        }
        let (mut keys, mut values) = (Items::new(), Items::new());
        self.for_each(|key, value| {
            keys.add(key.retain())
                .and_then(|()| values.add(value.retain()))
        })?;
        Ok((keys, values))
    }

    pub(crate) fn keys_sorted_by_value(
        &self,
        belongs_after: impl Fn(&Object, &Object) -> bool,
    ) -> Result<Items> {
        let (keys, values) = self.keys_and_values()?;
        let mut order: Vec<_> = keys
            .iter()
            .zip(values.iter().map(|value| &**value))
            .collect();
        sort_stably(&mut order, |earlier, later| {
            belongs_after(earlier.1, later.1)
        });
        Ok(order.into_iter().map(|(key, _)| key.clone()).collect())
    }

    #[inline(always)]
    pub(super) fn mutable_table(&self) -> Option<ObjectTable<'_, Retained>> {
        ConcreteMutableDictionary::of(self)
            .map(|this| &this.store)
            .map(|store| ObjectTable { owner: self, store })
    }

    /// Whether it is a built-in mutable dictionary whose primitives need no message.
    #[inline(always)]
    fn is_stock_mutable(&self) -> bool {
        self.mutable_table().is_some() && has_stock_class(self)
    }

    /// Stores a new key as what `make_key` makes of it.
    #[inline(always)]
    pub(crate) fn set(&self, key: &Object, value: Retained, make_key: KeyMaker) -> Result<()> {
        if self.is_stock_mutable() {
            return self.set_stored(key, value, make_key);
        }
        (self.as_mutable::<MutableDictionary>())
            .map(|dictionary| messages::set_object_for_key(dictionary, &value, Some(key)))
    }

    #[inline(always)]
    pub(crate) fn set_stored(
        &self,
        key: &Object,
        value: Retained,
        make_key: KeyMaker,
    ) -> Result<()> {
        let table = self.mutable_table().ok_or_else(Error::immutable)?;
        table.put(key, value, Existing::Replace, make_key)
    }

    /// Returns whether the key was there.
    pub(crate) fn remove(&self, key: &Object) -> Result<bool> {
        if self.is_stock_mutable() {
            return self.remove_stored(key);
        }
        self.remove_by_message(key)
    }

    pub(super) fn remove_by_message(&self, key: &Object) -> Result<bool> {
        let (_alive, before) = (KeepAlive::new(self), self.len());
        messages::remove_object_for_key(self.as_mutable::<MutableDictionary>()?, Some(key));
        Ok(self.len() < before)
    }

    pub(crate) fn remove_stored(&self, key: &Object) -> Result<bool> {
        self.mutable_table()
            .ok_or_else(Error::immutable)?
            .remove(key)
    }

    pub(crate) fn remove_all(&self, keys: &[Retained]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        keys.iter().try_for_each(|key| self.remove(key).map(drop))
    }

    pub(crate) fn clear(&self) -> Result<()> {
        match self.mutable_table() {
            Some(table) => {
                table.clear();
                Ok(())
            }
            None => self
                .as_mutable::<MutableDictionary>()
                .and_then(|_| self.remove_all(&self.items()?)),
        }
    }

    /// Becomes equal to `other`. That is copied first, so an exception from a key loses nothing.
    pub(crate) fn assign(&self, other: &Self) -> Result<()> {
        let (_alive, new) = (KeepAlive::new(self), other.duplicate(Mutability::Mutable)?);
        if let Some((own, new)) = self.mutable_table().zip(new.dictionary_table()) {
            own.take_over(&new);
            return Ok(());
        }
        messages::remove_all_objects(self.as_mutable::<MutableDictionary>()?);
        self.set_all(&new.items()?, &new.values()?)
    }

    /// Sets each of the other's keys to its value there.
    pub(crate) fn merge(&self, other: &Self, make_key: KeyMaker) -> Result<()> {
        let _alive = KeepAlive::new(self.as_mutable::<MutableDictionary>()?);
        let (keys, values) = other.keys_and_values()?;
        (keys.iter().zip(values.iter()))
            .try_for_each(|(key, value)| self.set(key, value.clone(), make_key))
    }

    pub(crate) fn set_all(&self, keys: &[Retained], values: &[Retained]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        keys.iter()
            .zip(values)
            .try_for_each(|(key, value)| self.set(key, value.clone(), copy_of))
    }
}
