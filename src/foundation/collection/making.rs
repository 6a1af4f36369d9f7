//! What making an array, a dictionary and a set have in common.

use crate::arch::VaList;
use crate::class::{Class, Flags, Sel, sel};
use crate::foundation::Owned;
use crate::foundation::cluster::Maker;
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

    #[inline]
    fn make(maker: Maker, contents: Self::Contents<'_>) -> Made {
        let class = maker.class();
        match maker.into_subclass_instance()? {
            Some(instance) => Ok(Self::initialize(instance, contents)),
            None => Self::built_in(class, contents).map(Some),
        }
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
        // A subclass that overrides this method is calling it through `super`, and sets itself up.
        let this = if Self::overrides(class, Self::designated()) {
            Some(this)
        } else {
            Self::set_up(this, 0)
        };
        this.map(|this| Self::fill(&this, contents).map(|()| Owned(this)))
            .transpose()
    }

    /// Runs whichever of `initWithCapacity:` and `init` a subclass makes its storage in.
    fn set_up(this: Retained, capacity: usize) -> Option<Retained> {
        let has_own = this.is_kind_of(Self::mutable_class())
            && Self::overrides(this.class(), sel!("initWithCapacity:"));
        // SAFETY: both consume their receiver, and return an object at +1 or nil.
        unsafe {
            if has_own {
                this.leak().send(sel!("initWithCapacity:"), (capacity,))
            } else {
                this.leak().send(sel!("init"), ())
            }
        }
    }

    fn overrides(class: &'static Class, selector: Sel) -> bool {
        let code = |class: &'static Class| class.imp_for(selector).map(|imp| imp as usize);
        code(class) != code(Self::mutable_class())
    }

    /// A built-in mutable collection with room for about `capacity` elements.
    fn with_room(class: &'static Class, capacity: usize) -> Result<Retained>;

    fn with_capacity(class: &'static Class, capacity: usize) -> Made {
        match Maker::Class(class).into_subclass_instance()? {
            Some(instance) => Ok(Self::set_up(instance, capacity)),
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
