//! What making an array, a dictionary and a set have in common.

use std::ops::Deref;

use crate::arch::VaList;
use crate::class::{Class, Sel};
use crate::foundation::ClassOf;
use crate::foundation::binding::cluster::{
    Contents, Made, Origin, Placeholders, is_librarys, ready_to_fill, set_up,
};
use crate::object::{BuiltinClass, Object, OpenClass, Retained, View};
use crate::values::abi::Pair;
use crate::values::c_array::CObjects;
use crate::values::collection::{Array, Collection, Items, Mutability, Snapshot, copy_of};
use crate::values::{Result, messages};

/// A C array of `id`.
pub(crate) type Objects = *const *mut Object;

messages! {
    counted fn init_with_objects(instance: Retained, objects: CObjects<'_>) -> Option<Retained> = "initWithObjects:count:";
}

/// NSArray, NSDictionary or NSSet.
pub(crate) trait Cluster: OpenClass {
    type Mutable: OpenClass;
    const PLACEHOLDERS: &'static Placeholders;

    /// An empty instance for the built-in `class`, with room for about `capacity` elements.
    fn with_room(class: &'static Class, capacity: usize) -> Retained<Self>;

    #[inline(always)]
    fn mutability(class: &'static Class) -> Mutability {
        match Self::PLACEHOLDERS.is_mutable(class) {
            true => Mutability::Mutable,
            false => Mutability::Immutable,
        }
    }
}

/// No elements, but room for about this many.
pub(crate) struct Capacity(pub(crate) usize);

impl<C: Cluster> Contents<C> for Capacity {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(C::PLACEHOLDERS);

    #[inline]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<C>> {
        Ok(C::with_room(class, self.0))
    }

    fn initialize(self, instance: Retained<C>) -> Made<C> {
        as_made(set_up(instance.into_object(), C::Mutable::CLASS, self.0))
    }
}

pub(crate) fn as_made<C: View>(initialized: Option<Retained>) -> Made<C> {
    Ok(initialized.and_then(|instance| instance.downcast().ok()))
}

/// Ends the designated initialiser, whose selector is `designated`. An instance of a subclass is given
/// the contents by `fill`, through its primitive methods.
#[inline]
pub(crate) fn initialize_designated<C: Cluster, T: Contents<C>>(
    this: Retained<C>,
    contents: T,
    designated: Sel,
    fill: impl FnOnce(&C, T) -> Result<()>,
) -> Made<C> {
    if is_librarys(this.as_object().class()) {
        return contents.make_designated(this).map(Some);
    }
    let this = as_made(ready_to_fill(
        this.into_object(),
        C::Mutable::CLASS,
        designated,
    ))?;
    this.map(|this: Retained<C>| fill(&this, contents).map(|()| this))
        .transpose()
}

/// Sends `initWithObjects:count:`.
pub(crate) fn initialize_with<C: View>(instance: Retained<C>, items: &[Retained]) -> Made<C> {
    as_made(init_with_objects(
        instance.into_object(),
        CObjects::of_handles(items),
    ))
}

/// `arrayWithObjects:count:` and `setWithObjects:count:`. A nil is left for the initialiser to refuse,
/// since a program may have replaced that to drop it.
#[inline]
pub(crate) fn with_objects<C: View>(class: ClassOf<C>, objects: CObjects<'_>) -> Made<C>
where
    for<'a> &'a [Retained]: Contents<C>,
{
    match objects.handles() {
        Ok(items) => items.make(Origin::Factory(class)),
        Err(_) => as_made(
            class
                .alloc()
                .and_then(|new| init_with_objects(new.into_object(), objects)),
        ),
    }
}

/// The arguments of a variadic method that takes objects, and a nil after them.
pub(crate) struct UntilNil<'call>(Option<&'call Object>, &'call mut VaList);

impl<'call> Pair<'call> for UntilNil<'call> {
    type First = Option<&'call Object>;
    type Second = &'call mut VaList;

    #[inline(always)]
    unsafe fn join(first: Self::First, rest: Self::Second) -> Self {
        Self(first, rest)
    }
}

impl UntilNil<'_> {
    pub(crate) fn items(self) -> Result<Items> {
        let Self(mut object, rest) = self;
        let mut items = Items::new();
        while let Some(item) = object {
            items.add(item.retain())?;
            // SAFETY: the nil is still to come.
            object = unsafe { rest.next_word() };
        }
        Ok(items)
    }
}

/// The elements of an argument, for which nil means none.
pub(crate) fn items_of<T: Deref<Target = Collection>>(collection: Option<&T>) -> Result<Items> {
    collection.map_or(Ok(Items::new()), |collection| collection.items())
}

/// The same for a caller that only reads them.
pub(crate) fn snapshot_of<T: Deref<Target = Collection>>(
    collection: Option<&T>,
) -> Result<Snapshot> {
    collection
        .map_or(Array::empty().deref(), T::deref)
        .snapshot()
}

pub(crate) fn copied_if(copy_items: bool, items: Items) -> Result<Items> {
    if copy_items {
        Items::collect(items.iter().map(|item| copy_of(item)))
    } else {
        Ok(items)
    }
}
