//! Making the instances of a class cluster.
//!
//! `alloc` gives a bare instance of the abstract class, which `init` exchanges for a concrete one.
//! A user's subclass keeps its instance instead, and is sent its designated initialiser.

use super::{Owned, Zone};
use crate::class::{Class, Flags, Sel, sel};
use crate::object::{self, Retained};
use crate::values::{Error, Result};

/// The receiver of a factory method, or that of an `init` method.
pub(crate) enum Maker {
    Class(&'static Class),
    Instance(Retained),
}

impl Maker {
    #[inline]
    pub(crate) fn class(&self) -> &'static Class {
        match self {
            Self::Class(class) => class,
            Self::Instance(instance) => instance.class(),
        }
    }

    /// The instance that awaits its initialiser, unless the class is one of the library's own.
    #[inline]
    pub(crate) fn into_subclass_instance(self) -> Result<Option<Retained>> {
        match self {
            _ if self.class().has(Flags::BUILTIN) => Ok(None),
            Self::Class(class) => object::alloc(class)
                .map(Some)
                .ok_or_else(|| object::NoMemory.into()),
            Self::Instance(instance) => Ok(Some(instance)),
        }
    }
}

/// Readies a subclass's instance for the contents that were given to `initializer`. `mutable` is the
/// cluster's abstract mutable class.
pub(crate) fn ready_to_fill(
    this: Retained,
    mutable: &'static Class,
    initializer: Sel,
) -> Option<Retained> {
    // A subclass that overrides the initialiser is calling it through `super`, and sets itself up.
    if overrides(this.class(), mutable, initializer) {
        Some(this)
    } else {
        set_up(this, mutable, 0)
    }
}

/// Runs whichever of `initWithCapacity:` and `init` a subclass makes its storage in.
pub(crate) fn set_up(this: Retained, mutable: &'static Class, capacity: usize) -> Option<Retained> {
    let has_own =
        this.is_kind_of(mutable) && overrides(this.class(), mutable, sel!("initWithCapacity:"));
    // SAFETY: both consume their receiver, and return an object at +1 or nil.
    unsafe {
        if has_own {
            this.leak().send(sel!("initWithCapacity:"), (capacity,))
        } else {
            this.leak().send(sel!("init"), ())
        }
    }
}

fn overrides(class: &'static Class, ancestor: &'static Class, selector: Sel) -> bool {
    let code = |class: &'static Class| class.imp_for(selector).map(|imp| imp as usize);
    code(class) != code(ancestor)
}

/// Adds each factory method with its `init` twin. Both work out the contents from their arguments
/// and pass them to `$finish`, a `fn(Maker, Contents) -> Result<Option<Retained<T>>>`.
macro_rules! constructors {
    ($table:ident, $finish:path; $($factory:literal, $init:literal, ($($argument:ident: $type:ty),*) => $contents:expr;)*) => {$(
        $table.class_method($factory, |class: &'static $crate::class::Class, $($argument: $type),*| {
            $finish($crate::foundation::cluster::Maker::Class(class), $contents)
        });
        $table.method($init, |this: $crate::object::Retained, $($argument: $type),*| -> $crate::values::Result<_> {
            let made = $finish($crate::foundation::cluster::Maker::Instance(this), $contents)?;
            Ok(made.map($crate::foundation::Owned))
        });
    )*};
}
pub(crate) use constructors;

/// `+allocWithZone:` for a concrete class, so that `[[[value class] alloc] init…]` works.
pub(crate) fn alloc_abstract(concrete: &'static Class, _: Zone) -> Option<Owned> {
    concrete
        .lineage()
        .find(|class| class.kind() == 0)?
        .instantiate(0)
        .map(Owned)
}

/// What a primitive method does in the abstract class.
#[cold]
pub(crate) fn abstract_method<R>() -> Result<R> {
    Err(Error::abstract_method())
}
