//! Making an ordered set.

use std::ops::Range;

use super::{MutableOrderedSet, OrderedSet, members_in};
use crate::class::{Class, sel};
use crate::foundation::binding::cluster::{Contents, Made, Origin, Placeholders, constructors};
use crate::foundation::collection::making::{
    Capacity, Cluster, Objects, UntilNil, copied_if, initialize_designated, initialize_with,
    items_of, snapshot_of, with_objects,
};
use crate::foundation::collection::required;
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{Object, Retained, View, class};
use crate::values::abi::Zone;
use crate::values::collection::{Array, Items, Mutability, Set, borrow_raw};
use crate::values::{Kind, Result};

class! { pub(crate) struct Placeholder("__NSPlaceholderOrderedSet"): MutableOrderedSet; }

static PLACEHOLDERS: Placeholders =
    Placeholders::new::<Placeholder, OrderedSet, MutableOrderedSet>();

impl Cluster for OrderedSet {
    type Mutable = MutableOrderedSet;
    const PLACEHOLDERS: &'static Placeholders = &PLACEHOLDERS;

    fn with_room(class: &'static Class, capacity: usize) -> Retained<Self> {
        Self::empty(Self::mutability(class), capacity)
    }
}

impl Contents<OrderedSet> for &[Retained] {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    fn into_concrete(self, class: &'static Class) -> Result<Retained<OrderedSet>> {
        OrderedSet::from_items(OrderedSet::mutability(class), self)
    }

    fn initialize(self, instance: Retained<OrderedSet>) -> Made<OrderedSet> {
        initialize_with(instance, self)
    }
}

/// The placeholder has these of its own too, so that a program can swizzle them.
pub(crate) fn initializers(table: &mut MethodTable<'_, OrderedSet>) {
    method!(table, "init", |this: Retained<OrderedSet>| Capacity(0)
        .make_designated(this));
    method!(
        table,
        "initWithObjects:count:",
        |this: Retained<OrderedSet>, objects: Objects, count: usize| {
            // SAFETY: the caller passes that many objects.
            let items = unsafe { borrow_raw(objects, count) }?;
            initialize_designated(
                this,
                items,
                sel!("initWithObjects:count:"),
                OrderedSet::add_all,
            )
        }
    );
}

/// A nil array has no elements.
fn part_of(array: Option<&Array>, range: Range<usize>, copies: bool) -> Result<Items> {
    copied_if(copies, array.unwrap_or(Array::empty()).slice(range, 0)?)
}

pub(crate) fn methods(table: &mut MethodTable<'_, OrderedSet>) {
    table.adopts(&[c"NSCopying", c"NSMutableCopying"]);
    initializers(table);
    class_method!(
        table,
        "allocWithZone:",
        |class: ClassOf<OrderedSet>, _: Zone| PLACEHOLDERS.alloc(class.get())
    );
    class_method!(table, "orderedSet", |class: ClassOf<OrderedSet>| {
        Contents::make(&[][..], Origin::Factory(class))
    });
    class_method!(
        table,
        "orderedSetWithObjects:count:",
        with_objects::<OrderedSet>
    );
    class_method!(
        table,
        "orderedSetWithObjects:",
        |class: ClassOf<OrderedSet>, objects: UntilNil<'_>| {
            objects.items()?[..].make(Origin::Factory(class))
        }
    );
    method!(
        table,
        "initWithObjects:",
        |this: Retained<OrderedSet>, objects: UntilNil<'_>| {
            objects.items()?[..].make(Origin::Init(this))
        }
    );
    method!(
        table,
        "initWithArray:copyItems:",
        |this: Retained<OrderedSet>, array: Option<&Array>, copies: bool| {
            copied_if(copies, items_of(array)?)?[..].make(Origin::Init(this))
        }
    );
    method!(
        table,
        "initWithOrderedSet:copyItems:",
        |this: Retained<OrderedSet>, other: Option<&OrderedSet>, copies: bool| {
            copied_if(copies, members_in(other)?)?[..].make(Origin::Init(this))
        }
    );
    constructors! { table, OrderedSet;
        "orderedSetWithObject:", "initWithObject:", (item: Option<&Object>) => &[required(item, "object")?.retain()][..];
        "orderedSetWithArray:", "initWithArray:", (array: Option<&Array>) => &snapshot_of(array)?[..];
        "orderedSetWithArray:range:copyItems:", "initWithArray:range:copyItems:",
            (array: Option<&Array>, range: Range<usize>, copies: bool) => &part_of(array, range, copies)?[..];
        "orderedSetWithOrderedSet:", "initWithOrderedSet:", (other: Option<&OrderedSet>) => &members_in(other)?[..];
        "orderedSetWithOrderedSet:range:copyItems:", "initWithOrderedSet:range:copyItems:",
            (other: Option<&OrderedSet>, range: Range<usize>, copies: bool)
            => &part_of(other.map(OrderedSet::elements).as_deref(), range, copies)?[..];
        "orderedSetWithSet:", "initWithSet:", (set: Option<&Set>) => &snapshot_of(set)?[..];
        "orderedSetWithSet:copyItems:", "initWithSet:copyItems:",
            (set: Option<&Set>, copies: bool) => &copied_if(copies, items_of(set)?)?[..];
    }
    method!(
        table,
        "copyWithZone:",
        |this: &OrderedSet, _: Zone| match this.kind() {
            Kind::OrderedSet => Ok(this.retain()),
            _ => OrderedSet::from_items(Mutability::Immutable, &this.items()?),
        }
    );
    method!(
        table,
        "mutableCopyWithZone:",
        |this: &OrderedSet, _: Zone| {
            OrderedSet::from_items(Mutability::Mutable, &this.items()?)
        }
    );
}

pub(crate) fn mutable_methods(table: &mut MethodTable<'_, OrderedSet>) {
    class_method!(
        table,
        "orderedSetWithCapacity:",
        |class: ClassOf<OrderedSet>, capacity: usize| {
            Capacity(capacity).make(Origin::Factory(class))
        }
    );
    method!(
        table,
        "initWithCapacity:",
        |this: Retained<OrderedSet>, capacity: usize| Capacity(capacity).make_designated(this)
    );
}
