//! Sets.

use super::keyed::{Entries, Existing, Keyed, expecting};
use super::store::{Hold, Store};
use super::{Collection, Items, Mutability, collection_view};
use crate::class::{Class, Sel, builtin_class, sel};
use crate::object::{Object, Retained, View};
use crate::values::{Kind, Result};

type Members = Entries<()>;

builtin_class! {
    pub(crate) static NS_SET = "NSSet": NS_OBJECT;
    pub(crate) static NS_MUTABLE_SET = "NSMutableSet": NS_SET;
    pub(crate) static SET = "__NSSetI": NS_SET, holds Store<Members>, kind Kind::Set;
    pub(crate) static MUTABLE_SET = "__NSSetM": NS_MUTABLE_SET, holds Store<Members>, kind Kind::MutableSet;
}

collection_view!(Set("NSSet"): NS_SET, Set | MutableSet);

impl Object {
    #[inline(always)]
    pub(super) fn members(&self) -> Option<Keyed<'_, ()>> {
        // SAFETY: both classes hold that.
        unsafe { self.store::<Members>([Kind::Set, Kind::MutableSet]) }
            .map(|store| Keyed { owner: self, store })
    }
}

impl Collection {
    /// Sends the primitive that removes a key or a member, and returns whether the count fell.
    #[cold]
    pub(super) fn remove_from_subclass(
        &self,
        mutable: &Class,
        primitive: Sel,
        key: &Object,
    ) -> Result<bool> {
        let (_hold, before) = (Hold::new(self), self.len());
        // SAFETY: both such primitives take an object and return nothing.
        unsafe {
            self.mutable_subclass(mutable)?
                .send::<()>(primitive, (key,))
        };
        Ok(self.len() < before)
    }
}

impl Keyed<'_, ()> {
    #[inline(always)]
    fn add(&self, item: &Object) -> Result<()> {
        self.put(item, (), Existing::Keep, |item| Ok(item.retain()))
    }
}

impl Set {
    #[inline]
    fn make(mutability: Mutability, members: Members) -> Retained<Self> {
        let set = match mutability {
            Mutability::Immutable => SET.make(Store::new(members)),
            Mutability::Mutable => MUTABLE_SET.make(Store::new(members)),
        };
        // SAFETY: both classes are sets.
        unsafe { set.cast_unchecked() }
    }

    /// Empty, with room for about `hint` members.
    pub(crate) fn empty(mutability: Mutability, hint: usize) -> Retained<Self> {
        Self::make(mutability, expecting(hint))
    }

    pub(crate) fn of(mutability: Mutability, items: &[Retained]) -> Result<Retained<Self>> {
        Self::finish(Self::empty(mutability, items.len()), items)
    }

    /// An immutable set of the members and `items`.
    pub(crate) fn with(&self, items: &[Retained]) -> Result<Retained<Self>> {
        Self::finish(self.duplicate(Mutability::Immutable)?, items)
    }

    /// Adds to a new set, which nobody has seen yet.
    fn finish(set: Retained<Self>, items: &[Retained]) -> Result<Retained<Self>> {
        let members = set.members().expect("it is built in");
        items.iter().try_for_each(|item| members.add(item))?;
        Ok(set)
    }

    pub(crate) fn any(&self) -> Option<&Object> {
        match self.members() {
            Some(members) => members.at(0, |entry| &*entry.key),
            // SAFETY: neither takes an argument, and each returns an object at +0, or nil.
            None => unsafe {
                self.send::<Option<&Object>>(sel!("objectEnumerator"), ())?
                    .send(sel!("nextObject"), ())
            },
        }
    }

    pub(crate) fn duplicate(&self, mutability: Mutability) -> Result<Retained<Self>> {
        match self.members() {
            Some(members) => Ok(Self::make(
                mutability,
                members.store.read(Members::try_clone)?,
            )),
            None => Self::of(mutability, &self.items()?),
        }
    }

    /// What [`contains`](Self::contains) gives, if `set` is a built-in one and that takes no call.
    #[inline(always)]
    pub(crate) fn contains_quickly(set: &Object, item: &Object) -> Option<bool> {
        set.members()?
            .get_quickly(item, |_| ())
            .map(|found| found.is_some())
    }

    /// The set's own object that equals this one.
    pub(crate) fn member(&self, item: &Object) -> Result<Option<&Object>> {
        match self.members() {
            Some(members) => members.get(item, |entry| &*entry.key),
            // SAFETY: the primitive takes an object and returns one at +0, or nil.
            None => Ok(unsafe { self.send(sel!("member:"), (item,)) }),
        }
    }

    #[inline(never)]
    pub(crate) fn contains(&self, item: &Object) -> Result<bool> {
        Ok(self.member(item)?.is_some())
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
    fn mutable_members(&self) -> Option<Keyed<'_, ()>> {
        MUTABLE_SET
            .payload(self)
            .map(|store| Keyed { owner: self, store })
    }

    #[inline]
    pub(crate) fn add(&self, item: &Object) -> Result<()> {
        match self.mutable_members() {
            Some(members) => members.add(item),
            // SAFETY: the primitive takes an object and returns nothing.
            None => self
                .mutable_subclass(&NS_MUTABLE_SET)
                .map(|set| unsafe { set.send(sel!("addObject:"), (item,)) }),
        }
    }

    /// Returns whether it was there.
    pub(crate) fn remove(&self, item: &Object) -> Result<bool> {
        match self.mutable_members() {
            Some(members) => members.remove(item),
            None => self.remove_from_subclass(&NS_MUTABLE_SET, sel!("removeObject:"), item),
        }
    }

    pub(crate) fn add_all(&self, items: &[Retained]) -> Result<()> {
        let _hold = Hold::new(self);
        items.iter().try_for_each(|item| self.add(item))
    }

    fn remove_all(&self, items: &[Retained]) -> Result<()> {
        let _hold = Hold::new(self);
        items
            .iter()
            .try_for_each(|item| self.remove(item).map(drop))
    }

    /// The members whose presence in `other` is as given.
    fn those(&self, other: &Self, present: bool) -> Result<Items> {
        self.filter(|item, _| Ok(other.contains(item)? == present))
    }

    pub(crate) fn subtract(&self, other: &Self) -> Result<()> {
        let _hold = Hold::new(self);
        self.remove_all(&if self.len() <= other.len() {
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
        let (_hold, new) = (Hold::new(self), other.duplicate(Mutability::Mutable)?);
        if let Some((own, new)) = self.mutable_members().zip(new.members()) {
            own.take_over(&new);
            return Ok(());
        }
        // SAFETY: it takes no argument and returns nothing. A counted set overrides it.
        unsafe {
            self.mutable_subclass(&NS_MUTABLE_SET)?
                .send::<()>(sel!("removeAllObjects"), ())
        };
        self.add_all(&new.items()?)
    }

    pub(crate) fn clear(&self) -> Result<()> {
        match self.mutable_members() {
            Some(members) => {
                members.clear();
                Ok(())
            }
            None => self
                .mutable_subclass(&NS_MUTABLE_SET)
                .and_then(|_| self.remove_all(&self.items()?)),
        }
    }
}
