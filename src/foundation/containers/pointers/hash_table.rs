//! NSHashTable.

use super::functions::PointerFunctions;
use super::item::{Id, Item, Word};
use super::policy::{Policy, options};
use super::table::{PointerTable, Storage};
use super::tables::AnyTable;
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{Object, Retained, class};
use crate::values::collection::{KeepAlive, Mutability, Part, Set};
use crate::values::{Error, Result, messages};

class! { pub(crate) struct HashTable("NSHashTable"): AnyTable { storage: Storage } }

impl HashTable {
    #[inline(always)]
    pub(super) fn table(&self) -> PointerTable<'_> {
        PointerTable {
            owner: self,
            storage: &self.storage,
        }
    }

    pub(super) fn configure(&self, members: Policy) {
        self.table().configure(members, Policy::OPAQUE);
    }

    #[inline]
    pub(super) fn add(&self, member: Word) -> Result<()> {
        if self.table().accepts(member) {
            self.table().put(member, Word::NULL, None)
        } else {
            Ok(())
        }
    }

    /// The members of `source`, which are to be shown to this table. nil has none.
    fn members_of(&self, source: Option<&Self>) -> Result<Vec<Item>> {
        source.map_or(Ok(Vec::new()), |source| {
            Ok(source.members_for(self)?.collect())
        })
    }

    fn members_for(&self, other: &Self) -> Result<impl Iterator<Item = Item>> {
        if !(self.table().policy(Part::Key)).is_like(other.table().policy(Part::Key)) {
            return Err(Error::invalid(
                "the tables hold different sorts of pointers",
            ));
        }
        Ok(self.table().pairs().map(|(key, _)| key))
    }

    /// The first members, up to `limit`, whose presence in `other` is as given.
    fn those(&self, other: Option<&Self>, present: bool, limit: usize) -> Result<Vec<Item>> {
        let _alive = (
            KeepAlive::new(self),
            other.map(|other| KeepAlive::new(other)),
        );
        let (mut members, mut found) = (self.members_for(other.unwrap_or(self))?, Vec::new());
        while found.len() < limit
            && let Some(member) = members.next()
        {
            if other.map_or(Ok(false), |other| other.table().has_key(member.word()))? == present {
                found.push(member);
            }
        }
        Ok(found)
    }

    fn remove_all(&self, members: &[Item]) -> Result<()> {
        let _alive = KeepAlive::new(self);
        (members.iter()).try_for_each(|member| self.table().remove(member.word()))
    }
}

type Made = Option<Retained<HashTable>>;

messages! {
    fn init(this: Retained<HashTable>, options: usize, capacity: usize) -> Made = "initWithOptions:capacity:";
}

fn with_options(class: ClassOf<HashTable>, options: usize) -> Made {
    init(class.alloc()?, options, 0)
}

pub(crate) fn methods(table: &mut MethodTable<'_, HashTable>) {
    method!(
        table,
        "initWithOptions:capacity:",
        |this: Retained<HashTable>, options: usize, _: usize| {
            Policy::from_options(options)
                .map(|policy| this.configure(policy))
                .map(|()| this)
        }
    );
    method!(
        table,
        "initWithPointerFunctions:capacity:",
        |this: Retained<HashTable>, functions: &PointerFunctions, _: usize| {
            this.configure(functions.policy.get());
            this
        }
    );
    class_method!(table, "hashTableWithOptions:", with_options);
    class_method!(
        table,
        "weakObjectsHashTable" | "hashTableWithWeakObjects",
        |class: ClassOf<HashTable>| with_options(class, options::WEAK)
    );
    (table.property("pointerFunctions", |this: &HashTable| {
        PointerFunctions::new(this.table().policy(Part::Key))
    }))
    .copy();

    method!(table, "member:", |this: &HashTable, item: Id| {
        (this.table().get(item.0, Part::Key)).map(|member| Id(member.unwrap_or(Word::NULL)))
    });
    method!(table, "containsObject:", |this: &HashTable, item: Id| this
        .table()
        .has_key(item.0));
    method!(table, "addObject:", |this: &HashTable, item: Id| this
        .add(item.0));
    method!(table, "removeObject:", |this: &HashTable, item: Id| this
        .table()
        .remove(item.0));
    method!(table, "objectEnumerator", |this: &HashTable| this
        .enumerator(Part::Key));
    (table.property("anyObject", |this: &HashTable| {
        Id(this
            .table()
            .lend_next(&mut 0)
            .map_or(Word::NULL, |(member, _)| member))
    }))
    .nonatomic();
    (table.property("allObjects", |this: &HashTable| this.objects(Part::Key))).copy();
    (table.property("setRepresentation", |this: &HashTable| {
        Set::from_items(Mutability::Immutable, &this.objects(Part::Key)?.items()?)
    }))
    .copy();
    combining(table);
}

fn combining(table: &mut MethodTable<'_, HashTable>) {
    method!(
        table,
        "isEqualToHashTable:",
        |this: &HashTable, other: Option<&Object>| this.equals(other)
    );
    method! { table, "intersectsHashTable:", |this: &HashTable, other: Option<&HashTable>| this
    .those(other, true, 1)
    .map(|shared| !shared.is_empty())}
    method! { table, "isSubsetOfHashTable:", |this: &HashTable, other: Option<&HashTable>| this
    .those(other, false, 1)
    .map(|own| own.is_empty())}
    method!(
        table,
        "intersectHashTable:",
        |this: &HashTable, other: Option<&HashTable>| {
            let _alive = KeepAlive::new(this);
            this.remove_all(&this.those(other, false, usize::MAX)?)
        }
    );
    method!(
        table,
        "minusHashTable:",
        |this: &HashTable, other: Option<&HashTable>| this.remove_all(&this.members_of(other)?)
    );
    method!(
        table,
        "unionHashTable:",
        |this: &HashTable, other: Option<&HashTable>| {
            let _alive = KeepAlive::new(this);
            (this.members_of(other)?.into_iter())
                .try_for_each(|member| this.table().share_member(member))
        }
    );
}
