//! NSSet and NSMutableSet.

use super::making::{
    Capacity, Cluster, UntilNil, copied_if, initialize_designated, initialize_with, items_of,
    snapshot_of, with_objects,
};
use super::{each_until_stopped, enumerator, is_equal_by, required};
use crate::class::{Class, sel};
use crate::foundation::binding::cluster::{
    Contents, Made, Origin, Placeholders, abstract_method, constructors,
};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::block::block_type;
use crate::object::{BuiltinClass, Object, OpenClass, Retained, View, class};
use crate::values::Result;
use crate::values::abi::Zone;
use crate::values::c_array::CObjects;
use crate::values::collection::{
    Array, Collection, CountedSet, Element, Items, Mutability, MutableSet, Part, Set, messages,
};

block_type! {
    struct Visitor(item: &Object, stop: &mut i8);
    struct Test(item: &Object, stop: &mut i8) -> i8;
}

class! { pub(crate) struct Placeholder("__NSPlaceholderSet"): MutableSet; }

static PLACEHOLDERS: Placeholders = Placeholders::new::<Placeholder, Set, MutableSet>();

impl Cluster for Set {
    type Mutable = MutableSet;
    const PLACEHOLDERS: &'static Placeholders = &PLACEHOLDERS;

    #[inline]
    fn with_room(class: &'static Class, capacity: usize) -> Retained<Self> {
        if class.is(CountedSet::CLASS) {
            return CountedSet::allocate().upcast();
        }
        Self::empty(Self::mutability(class), capacity)
    }
}

impl Contents<Set> for &[Retained] {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    #[inline(always)]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<Set>> {
        if class.is(CountedSet::CLASS) {
            let set = Set::with_room(class, 0);
            return set.add_all(self).map(|()| set);
        }
        Set::from_items(Set::mutability(class), self)
    }

    fn initialize(self, instance: Retained<Set>) -> Made<Set> {
        initialize_with(instance, self)
    }
}

impl Contents<Set> for Option<&Set> {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    #[inline(always)]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<Set>> {
        match self.filter(|_| !class.is(CountedSet::CLASS)) {
            Some(other) => other.duplicate(Set::mutability(class)),
            None => items_of(self)?[..].into_concrete(class),
        }
    }

    fn initialize(self, instance: Retained<Set>) -> Made<Set> {
        initialize_with(instance, &snapshot_of(self)?)
    }
}

pub(crate) fn methods(table: &mut MethodTable<'_, Set>) {
    making(table);
    reading(table);
    deriving(table);
}

/// Of both concrete classes.
pub(crate) fn primitives(table: &mut MethodTable<'_, Set>) {
    method!(table, "count", |this: &Set| this.len());
    method!(table, "member:", member);
    method!(table, "objectEnumerator", |this: &Set| {
        enumerator::forward(this, Part::Key)
    });
}

/// The placeholder has these of its own too, as Apple's has, so that a program can swizzle them.
pub(crate) fn initializers(table: &mut MethodTable<'_, Set>) {
    method!(table, "init", |this: Retained<Set>| Capacity(0)
        .make_designated(this));
    method!(
        table,
        "initWithObjects:count:",
        |this: Retained<Set>, objects: CObjects<'_>| {
            let items = objects.handles()?;
            initialize_designated(this, items, sel!("initWithObjects:count:"), Set::add_all)
        }
    );
}

fn making(table: &mut MethodTable<'_, Set>) {
    initializers(table);
    class_method!(table, "allocWithZone:", |class: ClassOf<Set>, _: Zone| {
        PLACEHOLDERS.alloc(class.get())
    });
    class_method!(table, "set", |class: ClassOf<Set>| Contents::make(
        &[][..],
        Origin::Factory(class)
    ));
    class_method!(
        table,
        "setWithObject:",
        |class: ClassOf<Set>, item: Option<&Object>| with_objects(class, [item][..].into())
    );
    class_method!(table, "setWithObjects:count:", with_objects::<Set>);
    class_method!(
        table,
        "setWithObjects:",
        |class: ClassOf<Set>, objects: UntilNil<'_>| {
            objects.items()?[..].make(Origin::Factory(class))
        }
    );
    method!(
        table,
        "initWithObjects:",
        |this: Retained<Set>, objects: UntilNil<'_>| {
            objects.items()?[..].make(Origin::Init(this))
        }
    );
    method!(
        table,
        "initWithSet:copyItems:",
        |this: Retained<Set>, other: Option<&Set>, copy_items: bool| copied_if(
            copy_items,
            items_of(other)?
        )?[..]
            .make(Origin::Init(this))
    );
    constructors! { table, Set;
        "setWithArray:", "initWithArray:", (array: Option<&Array>) => &snapshot_of(array)?[..];
        "setWithSet:", "initWithSet:", (other: Option<&Set>) => other;
    }
}

#[inline(always)]
fn member(this: &Set, item: Option<&Object>) -> Result<Option<Element>> {
    item.map_or(Ok(None), |item| this.peek_member(item))
}

fn reading(table: &mut MethodTable<'_, Set>) {
    fn enumerate(this: &Set, block: &Visitor) -> Result<()> {
        each_until_stopped(this, |item, _, stop| {
            block.call(item, stop);
            Ok(())
        })
    }
    method!(table, "member:", |_: &Object, _: Option<&Object>| {
        abstract_method::<Element>()
    });
    method!(table, "objectEnumerator", |_: &Object| {
        abstract_method::<Element>()
    });
    method!(
        table,
        "containsObject:",
        |this: &Set, item: Option<&Object>| {
            item.map_or(Ok(false), |item| {
                Set::contains_quickly(this, item).map_or_else(|| this.contains(item), Ok)
            })
        }
    );
    method!(table, "anyObject", Set::peek_any);
    table
        .property("allObjects", |this: &Set| this.items().map(Array::new))
        .copy();
    method! { table, "descriptionWithLocale:", |this: &Set, locale: Option<&Object>| this
    .describe(locale, 0),}
    method!(table, "isEqual:", |this: &Set, other: Option<&Object>| {
        is_equal_by::<Set>(this, other, messages::is_equal_to_set)
    });
    method!(table, "isEqualToSet:", super::is_equal);
    method!(
        table,
        "isSubsetOfSet:",
        |this: &Set, other: Option<&Set>| {
            other.map_or(Ok(this.len() == 0), |other| this.is_subset(other))
        }
    );
    method!(
        table,
        "intersectsSet:",
        |this: &Set, other: Option<&Set>| {
            other.map_or(Ok(false), |other| this.intersects(other))
        }
    );
    crate::values::messages! {
        fn send_enumerate(this: &Set, options: usize, block: &Visitor) = "enumerateObjectsWithOptions:usingBlock:";
    }
    method!(
        table,
        "enumerateObjectsUsingBlock:",
        |this: &Set, block: &Visitor| send_enumerate(this, 0, block)
    );
    method!(
        table,
        "enumerateObjectsWithOptions:usingBlock:",
        |this: &Set, _: usize, block: &Visitor| enumerate(this, block),
    );
}

/// The members, or a dictionary's keys, for which a block answers YES.
pub(super) fn keys_passing(
    this: &Collection,
    test: impl Fn(&Object, &Object, &mut i8) -> i8,
) -> Result<Retained<Set>> {
    let mut passed = Items::new();
    each_until_stopped(this, |key, value, stop| {
        if test(key, value, stop) != 0 {
            passed.add(key.retain())
        } else {
            Ok(())
        }
    })?;
    Set::from_items(Mutability::Immutable, &passed)
}

fn deriving(table: &mut MethodTable<'_, Set>) {
    fn passing(this: &Set, test: &Test) -> Result<Retained<Set>> {
        keys_passing(this, |item, _, stop| test.call(item, stop))
    }
    method!(
        table,
        "setByAddingObject:",
        |this: &Set, item: Option<&Object>| { this.with(&[required(item, "object")?.retain()]) }
    );
    method! { table, "setByAddingObjectsFromSet:", |this: &Set, other: Option<&Set>| this
    .with(&snapshot_of(other)?),}
    method! { table, "setByAddingObjectsFromArray:", |this: &Set, array: Option<&Array>| this
    .with(&snapshot_of(array)?),}
    method!(table, "objectsPassingTest:", passing);
    method!(
        table,
        "objectsWithOptions:passingTest:",
        |this: &Set, _: usize, test: &Test| passing(this, test),
    );
}

pub(crate) fn mutable_methods(table: &mut MethodTable<'_, Set>) {
    class_method!(
        table,
        "setWithCapacity:",
        |class: ClassOf<Set>, capacity: usize| Capacity(capacity).make(Origin::Factory(class))
    );
    method!(
        table,
        "initWithCapacity:",
        |this: Retained<Set>, capacity: usize| Capacity(capacity).make_designated(this)
    );
    method!(table, "addObject:", |_: &Object, _: Option<&Object>| {
        abstract_method::<()>()
    });
    method!(table, "removeObject:", |_: &Object, _: Option<&Object>| {
        abstract_method::<()>()
    });
    method!(table, "removeAllObjects", |this: &Set| this.clear());
    method!(
        table,
        "addObjectsFromArray:",
        |this: &Set, array: Option<&Array>| this.add_all(&snapshot_of(array)?),
    );
    method!(table, "unionSet:", |this: &Set, other: Option<&Set>| {
        this.add_all(&snapshot_of(other)?)
    });
    method!(table, "minusSet:", |this: &Set, other: Option<&Set>| {
        other.map_or(Ok(()), |other| this.subtract(other))
    });
    method!(table, "intersectSet:", |this: &Set, other: Option<&Set>| {
        other.map_or_else(|| this.clear(), |other| this.intersect(other))
    });
    method!(table, "setSet:", |this: &Set, other: Option<&Set>| {
        this.assign(other.unwrap_or(&Set::empty(Mutability::Immutable, 0)))
    });
}

pub(crate) fn mutable_primitives(table: &mut MethodTable<'_, Set>) {
    method!(table, "addObject:", |this: &Set, item: Option<&Object>| {
        this.add_stored(required(item, "object")?)
    });
    method!(
        table,
        "removeObject:",
        |this: &Set, item: Option<&Object>| {
            this.remove_stored(required(item, "object")?).map(drop)
        }
    );
    method!(table, "removeAllObjects", Set::clear);
}
