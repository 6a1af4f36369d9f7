//! Dictionaries.

use super::keyed::{Entries, Existing, Keyed, Own, expecting};
use super::storage::sort_stably;
use super::store::{Constant, Hold, Store};
use super::{Items, Mutability, collection_view, copy_of};
use crate::class::{builtin_class, sel};
use crate::object::{Object, Retained, View};
use crate::values::{Kind, Result};

type Pairs = Entries<Retained>;

builtin_class! {
    pub(crate) static NS_DICTIONARY = "NSDictionary": NS_OBJECT;
    pub(crate) static NS_MUTABLE_DICTIONARY = "NSMutableDictionary": NS_DICTIONARY;
    pub(crate) static DICTIONARY = "__NSDictionaryI": NS_DICTIONARY, holds Store<Pairs>, kind Kind::Dictionary;
    pub(crate) static MUTABLE_DICTIONARY = "__NSDictionaryM": NS_MUTABLE_DICTIONARY, holds Store<Pairs>, kind Kind::MutableDictionary;
}

/// What clang compiles `@{}` to.
#[unsafe(export_name = "__NSDictionary0__")]
static EMPTY: &Constant<Pairs> = {
    static OBJECT: Constant<Pairs> = Constant(DICTIONARY.class(), Store::new(Pairs::new()));
    &OBJECT
};

collection_view!(Dictionary("NSDictionary"): NS_DICTIONARY, Dictionary | MutableDictionary);

impl Object {
    #[inline(always)]
    pub(super) fn pairs(&self) -> Option<Keyed<'_, Retained>> {
        // SAFETY: both classes hold that.
        unsafe { self.store::<Pairs>([Kind::Dictionary, Kind::MutableDictionary]) }
            .map(|store| Keyed { owner: self, store })
    }
}

impl Dictionary {
    #[inline(always)]
    fn make(mutability: Mutability, pairs: Pairs) -> Retained<Self> {
        let dictionary = match mutability {
            Mutability::Immutable => DICTIONARY.make(Store::new(pairs)),
            Mutability::Mutable => MUTABLE_DICTIONARY.make(Store::new(pairs)),
        };
        // SAFETY: both classes are dictionaries.
        unsafe { dictionary.cast_unchecked() }
    }

    /// Empty, with room for about `hint` keys.
    #[inline]
    pub(crate) fn empty(mutability: Mutability, hint: usize) -> Retained<Self> {
        Self::make(mutability, expecting(hint))
    }

    /// An immutable dictionary, with copies of the keys.
    pub(crate) fn new(keys: &[Retained], values: &[Retained]) -> Result<Retained<Self>> {
        Self::zip(Mutability::Immutable, keys, values, copy_of)
    }

    /// Stores each key as what `own` makes of it. As on Apple's systems, a repeated key keeps its
    /// first value in an immutable dictionary, and its last in a mutable one.
    #[inline]
    pub(crate) fn zip(
        mutability: Mutability,
        keys: &[Retained],
        values: &[Retained],
        own: Own,
    ) -> Result<Retained<Self>> {
        let dictionary = Self::empty(mutability, keys.len());
        let existing = if mutability == Mutability::Mutable {
            Existing::Replace
        } else {
            Existing::Keep
        };
        let pairs = dictionary.pairs().expect("it is built in");
        keys.iter()
            .zip(values)
            .try_for_each(|(key, value)| pairs.put(key, value.clone(), existing, own))?;
        Ok(dictionary)
    }

    pub(crate) fn duplicate(&self, mutability: Mutability) -> Result<Retained<Self>> {
        match self.pairs() {
            Some(pairs) => Ok(Self::make(mutability, pairs.store.read(Pairs::try_clone)?)),
            None => self
                .keys_and_values()
                .and_then(|(keys, values)| Self::zip(mutability, &keys, &values, copy_of)),
        }
    }

    /// What [`get`](Self::get) gives, if `dictionary` is a built-in one and that takes no call.
    #[inline(always)]
    pub(crate) fn get_quickly<'a>(
        dictionary: &'a Object,
        key: &Object,
    ) -> Option<Option<&'a Object>> {
        dictionary.pairs()?.get_quickly(key, |entry| &*entry.value)
    }

    pub(crate) fn get(&self, key: &Object) -> Result<Option<&Object>> {
        match self.pairs() {
            Some(pairs) => pairs.get(key, |entry| &*entry.value),
            // SAFETY: the primitive takes an object and returns one at +0, or nil.
            None => Ok(unsafe { self.send(sel!("objectForKey:"), (key,)) }),
        }
    }

    /// A built-in dictionary's own key that equals this one.
    pub(crate) fn stored_key(&self, key: &Object) -> Result<Option<&Object>> {
        self.pairs()
            .map_or(Ok(None), |pairs| pairs.get(key, |entry| &*entry.key))
    }

    pub(crate) fn values(&self) -> Result<Items> {
        self.gather(|_, value| value)
    }

    pub(crate) fn keys_and_values(&self) -> Result<(Items, Items)> {
        let (version, lists) = (self.version(), (self.items()?, self.values()?));
        self.expect_version(version).map(|()| lists)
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
    fn mutable_pairs(&self) -> Option<Keyed<'_, Retained>> {
        MUTABLE_DICTIONARY
            .payload(self)
            .map(|store| Keyed { owner: self, store })
    }

    /// Stores a new key as a copy.
    #[inline]
    pub(crate) fn set(&self, key: &Object, value: Retained) -> Result<()> {
        self.set_owning(key, value, copy_of)
    }

    /// Stores a new key as what `own` makes of it.
    #[inline(always)]
    pub(crate) fn set_owning(&self, key: &Object, value: Retained, own: Own) -> Result<()> {
        if let Some(pairs) = self.mutable_pairs() {
            return pairs.put(key, value, Existing::Replace, own);
        }
        let subclass = self.mutable_subclass(&NS_MUTABLE_DICTIONARY);
        // SAFETY: the primitive takes two objects and returns nothing.
        subclass
            .map(|dictionary| unsafe { dictionary.send(sel!("setObject:forKey:"), (&*value, key)) })
    }

    /// As [`Keyed::update`], for a built-in mutable dictionary.
    #[inline]
    pub(crate) fn update(
        &self,
        key: &Object,
        change: impl FnOnce(&Retained) -> Option<Retained>,
    ) -> Result<bool> {
        self.mutable_pairs()
            .map_or(Ok(false), |pairs| pairs.update(key, change))
    }

    /// Returns whether the key was there.
    pub(crate) fn remove(&self, key: &Object) -> Result<bool> {
        match self.mutable_pairs() {
            Some(pairs) => pairs.remove(key),
            None => {
                self.remove_from_subclass(&NS_MUTABLE_DICTIONARY, sel!("removeObjectForKey:"), key)
            }
        }
    }

    pub(crate) fn remove_all(&self, keys: &[Retained]) -> Result<()> {
        let _hold = Hold::new(self);
        keys.iter().try_for_each(|key| self.remove(key).map(drop))
    }

    pub(crate) fn clear(&self) -> Result<()> {
        match self.mutable_pairs() {
            Some(pairs) => {
                pairs.clear();
                Ok(())
            }
            None => self
                .mutable_subclass(&NS_MUTABLE_DICTIONARY)
                .and_then(|_| self.remove_all(&self.items()?)),
        }
    }

    /// Becomes equal to `other`. That is copied first, so an exception from a key loses nothing.
    pub(crate) fn assign(&self, other: &Self) -> Result<()> {
        let (_hold, new) = (Hold::new(self), other.duplicate(Mutability::Mutable)?);
        if let Some((own, new)) = self.mutable_pairs().zip(new.pairs()) {
            own.take_over(&new);
            return Ok(());
        }
        self.clear()?;
        self.set_all(&new.items()?, &new.values()?)
    }

    pub(crate) fn set_all(&self, keys: &[Retained], values: &[Retained]) -> Result<()> {
        let _hold = Hold::new(self);
        keys.iter()
            .zip(values)
            .try_for_each(|(key, value)| self.set(key, value.clone()))
    }
}
