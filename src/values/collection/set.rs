//! Sets.

use super::object_table::{Existing, ObjectTable, retain_key};
use super::store::{Element, Entries, KeepAlive, Part, Store};
use super::{Collection, Items, Mutability, messages, store_of};
use crate::object::{Object, Retained, View, class};
use crate::values::{Error, Kind, Result, has_stock_class};

class! { pub(crate) struct Set("NSSet"): Collection, if |object| object.set_table().is_some(); }
class! { pub(crate) struct MutableSet("NSMutableSet"): Set; }
class! { pub(crate) sealed(Kind::Set) struct ConcreteSet("__NSSetI"): Set { store: Store<Entries<()>> } }
class! { pub(crate) sealed(Kind::MutableSet) struct ConcreteMutableSet("__NSSetM"): MutableSet { pub(super) store: Store<Entries<()>> } }

impl Object {
    #[inline(always)]
    pub(super) fn set_table(&self) -> Option<ObjectTable<'_, ()>> {
        let store = store_of!(self, ConcreteSet | ConcreteMutableSet)?;
        Some(ObjectTable { owner: self, store })
    }
}

impl ObjectTable<'_, ()> {
    #[inline(always)]
    fn add(&self, item: &Object) -> Result<()> {
        self.put(item, (), Existing::Keep, retain_key)
    }
}

impl Set {
    #[inline]
    fn make(mutability: Mutability, entries: Entries<()>) -> Retained<Self> {
        match mutability {
            Mutability::Immutable => ConcreteSet::make(Store::new(entries)).upcast(),
            Mutability::Mutable => ConcreteMutableSet::make(Store::new(entries)).upcast(),
        }
    }

    /// Empty, with room for about `hint` members.
    pub(crate) fn empty(mutability: Mutability, hint: usize) -> Retained<Self> {
        let set = Self::make(mutability, Entries::new());
        set.set_table()
            .expect("it is built in")
            .store
            .make_room_for(hint);
        set
    }

    pub(crate) fn from_items(mutability: Mutability, items: &[Retained]) -> Result<Retained<Self>> {
        Self::finish(Self::empty(mutability, items.len()), items)
    }

    /// An immutable set of the members and `items`.
    pub(crate) fn with(&self, items: &[Retained]) -> Result<Retained<Self>> {
        Self::finish(self.duplicate(Mutability::Immutable)?, items)
    }

    /// Adds to a new set, which nobody has seen yet.
    fn finish(set: Retained<Self>, items: &[Retained]) -> Result<Retained<Self>> {
        let table = set.set_table().expect("it is built in");
        items.iter().try_for_each(|item| table.add(item))?;
        table.store.shrink_if_sparse();
        Ok(set)
    }

    /// Some member, for a caller in Objective-C.
    pub(crate) fn peek_any(&self) -> Option<Element> {
        match self.set_table() {
            Some(table) => table.store.peek(0, Part::Key),
            // The enumerator may be what owns the member, so it goes to the pool.
            None => {
                let enumerator = messages::object_enumerator(self)?;
                enumerator.clone().autorelease();
                messages::peek_next_object(&enumerator)
            }
        }
    }

    pub(crate) fn duplicate(&self, mutability: Mutability) -> Result<Retained<Self>> {
        match self.set_table().and_then(|table| table.copy_quickly()) {
            Some(entries) => Ok(Self::make(mutability, entries)),
            None => Self::from_items(mutability, &self.items()?),
        }
    }

    /// The member that equals `item`, for a caller in Objective-C. A built-in set gets no message.
    #[inline]
    pub(crate) fn peek_member(&self, item: &Object) -> Result<Option<Element>> {
        match self.set_table() {
            Some(table) => table.peek(item, Part::Key),
            None => Ok(messages::peek_member(self, item)),
        }
    }

    #[inline(never)]
    pub(crate) fn contains(&self, item: &Object) -> Result<bool> {
        Ok(match has_stock_class(self) {
            true => self.peek_member(item)?.is_some(),
            false => messages::peek_member(self, item).is_some(),
        })
    }

    /// What [`Self::contains`] gives, if `set` is a built-in one and that takes no call.
    #[inline(always)]
    pub(crate) fn contains_quickly(set: &Object, item: &Object) -> Option<bool> {
        let table = set.set_table().filter(|_| has_stock_class(set))?;
        table.peek_quickly(item).map(|found| found.is_some())
    }

    /// Whether some member's presence in `other` is as given.
    fn has_any(&self, other: &Self, present: bool) -> Result<bool> {
        Ok(self
            .search(|item: &Object, _| Ok((other.contains(item)? == present).then_some(())))?
            .is_some())
    }

    pub(crate) fn is_subset(&self, other: &Self) -> Result<bool> {
        Ok(self.len() <= other.len() && !self.has_any(other, false)?)
    }

    pub(crate) fn intersects(&self, other: &Self) -> Result<bool> {
        if self.len() <= other.len() {
            self.has_any(other, true)
        } else {
            other.has_any(self, true)
        }
    }

    #[inline(always)]
    fn mutable_table(&self) -> Option<ObjectTable<'_, ()>> {
        ConcreteMutableSet::of(self)
            .map(|this| &this.store)
            .map(|store| ObjectTable { owner: self, store })
    }

    /// Whether it is a built-in mutable set whose primitives need no message.
    #[inline(always)]
    fn is_stock_mutable(&self) -> bool {
        self.mutable_table().is_some() && has_stock_class(self)
    }

    #[inline]
    pub(crate) fn add(&self, item: &Object) -> Result<()> {
        if self.is_stock_mutable() {
            return self.add_stored(item);
        }
        (self.as_mutable::<MutableSet>()).map(|set| messages::add_object(set, item))
    }

    #[inline]
    pub(crate) fn add_stored(&self, item: &Object) -> Result<()> {
        self.mutable_table().ok_or_else(Error::immutable)?.add(item)
    }

    /// Returns whether the count fell.
    pub(crate) fn remove(&self, item: &Object) -> Result<bool> {
        if self.is_stock_mutable() {
            return self.remove_stored(item);
        }
        let (_alive, before) = (KeepAlive::new(self), self.len());
        messages::remove_object(self.as_mutable::<MutableSet>()?, item);
        Ok(self.len() < before)
    }

    pub(crate) fn remove_stored(&self, item: &Object) -> Result<bool> {
        self.mutable_table()
            .ok_or_else(Error::immutable)?
            .remove(item)
    }

    pub(crate) fn add_all(&self, items: &[Retained]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        items.iter().try_for_each(|item| self.add(item))
    }

    pub(crate) fn remove_all(&self, items: &[Retained]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        items
            .iter()
            .try_for_each(|item| self.remove(item).map(drop))
    }

    /// The members whose presence in `other` is as given.
    fn those(&self, other: &Self, present: bool) -> Result<Items> {
        self.filter(|item, _| Ok(other.contains(item)? == present))
    }

    pub(crate) fn subtract(&self, other: &Self) -> Result<()> {
        let _alive = KeepAlive::new(self);
        // Between built-in sets, asking first would only search twice.
        let is_plain =
            self.is_stock_mutable() && other.set_table().is_some() && has_stock_class(other);
        self.remove_all(&if is_plain && other.len() <= self.len() {
            other.items()?
        } else if self.len() <= other.len() {
            self.those(other, true)?
        } else {
            other.those(self, true)?
        })
    }

    pub(crate) fn intersect(&self, other: &Self) -> Result<()> {
        self.remove_all(&self.those(other, false)?)
    }

    /// Becomes equal to `other`. That is copied first, so an exception from a member loses nothing.
    pub(crate) fn assign(&self, other: &Self) -> Result<()> {
        let (_alive, new) = (KeepAlive::new(self), other.duplicate(Mutability::Mutable)?);
        if let Some((own, new)) = self.mutable_table().zip(new.set_table()) {
            own.take_over(&new);
            return Ok(());
        }
        messages::remove_all_objects(self.as_mutable::<MutableSet>()?);
        self.add_all(&new.items()?)
    }

    pub(crate) fn clear(&self) -> Result<()> {
        match self.mutable_table() {
            Some(table) => {
                table.clear();
                Ok(())
            }
            None => self
                .as_mutable::<MutableSet>()
                .and_then(|_| self.remove_all(&self.items()?)),
        }
    }
}
