//! What making an array, a dictionary and a set have in common.

use crate::arch::VaList;
use crate::class::{Class, Flags, Sel, sel};
use crate::foundation::Owned;
use crate::foundation::cluster::{Maker, ready_to_fill, set_up};
use crate::object::{Object, Retained, View};
use crate::values::Result;
use crate::values::collection::{Collection, Items, Mutability, copy_of};

pub(super) type Made = Result<Option<Retained>>;

/// One of the three class clusters.
pub(super) trait Family {
    type Contents<'a>: Default;

    fn mutable_class() -> &'static Class;

    /// The initialiser that all the others lead to.
    fn designated() -> Sel;

    fn built_in(class: &'static Class, contents: Self::Contents<'_>) -> Result<Retained>;

    /// Sends the designated initialiser.
    fn initialize(instance: Retained, contents: Self::Contents<'_>) -> Option<Retained>;

    /// Adds to an instance of a subclass, through its primitive methods.
    fn fill(instance: &Object, contents: Self::Contents<'_>) -> Result<()>;

    #[inline]
    fn mutability(class: &'static Class) -> Mutability {
        if class.descends_from(Self::mutable_class()) {
            Mutability::Mutable
        } else {
            Mutability::Immutable
        }
    }

    // Inlined, or the contents would be copied just after they were stored, which stalls.
    #[inline(always)]
    fn make(maker: Maker, contents: Self::Contents<'_>) -> Made {
        let class = maker.class();
        if class.has(Flags::BUILTIN) {
            return Self::built_in(class, contents).map(Some);
        }
        Self::make_subclass(maker, contents)
    }

    #[cold]
    fn make_subclass(maker: Maker, contents: Self::Contents<'_>) -> Made {
        let instance = maker.into_subclass_instance()?;
        Ok(instance.and_then(|instance| Self::initialize(instance, contents)))
    }

    /// What `init` does, and `initWithCapacity:` for a subclass.
    #[inline]
    fn init(this: Retained) -> Result<Owned> {
        let class = this.class();
        if class.has(Flags::BUILTIN) {
            Self::built_in(class, Default::default()).map(Owned)
        } else {
            Ok(Owned(this))
        }
    }

    /// What the designated initialiser does.
    fn init_with(this: Retained, contents: Self::Contents<'_>) -> Result<Option<Owned>> {
        let class = this.class();
        if class.has(Flags::BUILTIN) {
            return Self::built_in(class, contents).map(|made| Some(Owned(made)));
        }
        let this = ready_to_fill(this, Self::mutable_class(), Self::designated());
        this.map(|this| Self::fill(&this, contents).map(|()| Owned(this)))
            .transpose()
    }

    /// A built-in mutable collection with room for about `capacity` elements.
    fn with_room(class: &'static Class, capacity: usize) -> Result<Retained>;

    fn with_capacity(class: &'static Class, capacity: usize) -> Made {
        match Maker::Class(class).into_subclass_instance()? {
            Some(instance) => Ok(set_up(instance, Self::mutable_class(), capacity)),
            None => Self::with_room(class, capacity).map(Some),
        }
    }

    fn init_with_capacity(this: Retained, capacity: usize) -> Result<Owned> {
        if this.class().has(Flags::BUILTIN) {
            Self::with_room(this.class(), capacity).map(Owned)
        } else {
            Ok(Owned(this))
        }
    }
}

/// Sends `initWithObjects:count:`.
pub(super) fn init_with_objects(instance: Retained, items: &[Retained]) -> Option<Retained> {
    // SAFETY: it takes a C array and its length, consumes its receiver, and returns an object at +1.
    unsafe {
        instance.leak().send(
            sel!("initWithObjects:count:"),
            (items.as_ptr(), items.len()),
        )
    }
}

/// The arguments up to the nil that ends them.
pub(super) fn until_nil(first: Option<&Object>, rest: &mut VaList) -> Result<Items> {
    // SAFETY: the method's declaration requires objects, and a nil after them.
    let mut next = || unsafe { rest.next_word::<Option<&Object>>() };
    let (mut items, mut object) = (Items::new(), first);
    while let Some(item) = object {
        items.add(item.retain())?;
        object = next();
    }
    Ok(items)
}

/// The elements of an argument, for which nil means none.
pub(super) fn items_of<T: std::ops::Deref<Target = Collection>>(
    collection: Option<&T>,
) -> Result<Items> {
    collection.map_or(Ok(Items::new()), |collection| collection.items())
}

pub(super) fn copied_if(copy_items: bool, items: Items) -> Result<Items> {
    if copy_items {
        Items::collect(items.iter().map(|item| copy_of(item)))
    } else {
        Ok(items)
    }
}
