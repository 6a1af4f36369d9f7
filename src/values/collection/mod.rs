//! Arrays, dictionaries, sets and index sets.
//!
//! User code runs in the middle of many operations: `hash`, `isEqual:`, `copy`, comparators, blocks,
//! and the `dealloc` of a removed element. It may throw, change the collection or release it. So:
//! - storage is borrowed only between such calls, and removed elements die after the borrow;
//! - the collection is held, and whatever is passed to the call is retained;
//! - a position is used after the call only if the collection's version is the same.
//!
//! An element that is returned as `&Object` lasts until it is removed, as in Objective-C.

mod array;
mod cursor;
mod description;
mod dictionary;
mod equality;
mod hashing;
mod index_set;
mod keyed;
mod mutable_array;
mod set;
mod storage;
mod store;

pub(crate) use array::{
    ARRAY, Array, Items, MUTABLE_ARRAY, NS_ARRAY, NS_MUTABLE_ARRAY, borrow_raw, sorted,
};
pub(crate) use cursor::{Cursor, Visit};
pub(crate) use dictionary::{
    DICTIONARY, Dictionary, MUTABLE_DICTIONARY, NS_DICTIONARY, NS_MUTABLE_DICTIONARY,
};
pub(crate) use index_set::{IndexSet, NS_INDEX_SET, NS_MUTABLE_INDEX_SET};
pub(crate) use set::{MUTABLE_SET, NS_MUTABLE_SET, NS_SET, SET, Set};
pub(crate) use storage::{Ranges, Version};
pub(crate) use store::Hold;

use store::Store;

use super::{Cause, Error, Kind, Result};
use crate::class::{Class, sel};
use crate::object::{NoMemory, Object, Retained, View, view_type};
use crate::sys::likely;

/// Room that is asked for in advance is only a hint, so no more than this many elements is set aside.
const LARGEST_HINT: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mutability {
    Immutable,
    Mutable,
}

view_type! {
    /// An array, a dictionary or a set.
    pub(crate) struct Collection("a collection") = |object| Shape::of(object).is_some();
}

#[derive(Clone, Copy)]
pub(crate) enum Shape<'a> {
    Array(&'a Array),
    Dictionary(&'a Dictionary),
    Set(&'a Set),
}

impl<'a> Shape<'a> {
    #[inline]
    fn of(object: &'a Object) -> Option<Self> {
        let array = || object.cast().map(Self::Array);
        array()
            .or_else(|| object.cast().map(Self::Dictionary))
            .or_else(|| object.cast().map(Self::Set))
    }
}

/// Declares the view of a family of collections, which can also be used as a [`Collection`].
macro_rules! collection_view {
    ($view:ident($name:literal): $abstract:ident, $immutable:ident | $mutable:ident) => {
        #[repr(transparent)]
        pub(crate) struct $view($crate::values::collection::Collection);

        // SAFETY: it is a transparent wrapper, and whatever matches is a collection.
        unsafe impl View for $view {
            const NAME: &str = $name;

            #[inline(always)]
            fn matches(object: &Object) -> bool {
                match object.heap_kind() {
                    Kind::$immutable | Kind::$mutable => true,
                    kind => {
                        kind == Kind::Other
                            && $crate::values::collection::is_subclassed(object, &$abstract)
                    }
                }
            }
        }

        impl ::std::ops::Deref for $view {
            type Target = $crate::values::collection::Collection;

            #[inline(always)]
            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    };
}
use collection_view;

#[cold]
fn is_subclassed(object: &Object, class: &Class) -> bool {
    object.is_kind_of(class)
}

impl Object {
    /// The kind, with no look at the tag: no tagged value is a built-in collection.
    #[inline(always)]
    fn heap_kind(&self) -> Kind {
        self.heap_class().map_or(Kind::Other, Kind::of)
    }

    /// The storage of a built-in collection of either kind.
    ///
    /// # Safety
    /// The classes of both kinds hold an `S`.
    #[inline(always)]
    unsafe fn store<S>(&self, kinds: [Kind; 2]) -> Option<&Store<S>> {
        let kind = self.heap_kind();
        // SAFETY: as the caller promises.
        likely(kind == kinds[0] || kind == kinds[1]).then(|| unsafe { self.payload() })
    }
}

impl Collection {
    #[inline]
    pub(crate) fn shape(&self) -> Shape<'_> {
        Shape::of(self).expect("the view matched")
    }

    /// Calls `visit` with the role and bits of all that a built-in collection owns. It sends nothing.
    pub(crate) fn each_owned(&self, mut visit: impl FnMut(&'static str, usize)) {
        if let Some(store) = self.array_store() {
            store.read(|items| items.iter().for_each(|item| visit("element", item.bits())));
        } else if let Some(members) = self.members() {
            members.store.read(|table| {
                table
                    .entries()
                    .iter()
                    .for_each(|entry| visit("element", entry.key.bits()))
            });
        } else if let Some(pairs) = self.pairs() {
            pairs.store.read(|table| {
                for entry in table.entries() {
                    visit("key", entry.key.bits());
                    visit("value", entry.value.bits());
                }
            });
        }
    }

    /// The word that changes when the collection does, unless it is a subclass's.
    #[inline]
    pub(crate) fn version_word(&self) -> Option<*const Version> {
        let array = || {
            self.array_store()
                .map(|store| store.read(|items| &raw const *items.version()))
        };
        let dictionary = || self.pairs().map(|pairs| pairs.version_word());
        array()
            .or_else(dictionary)
            .or_else(|| self.members().map(|members| members.version_word()))
    }

    /// Differs after a change. For a subclass, only a change of count shows.
    #[inline]
    pub(crate) fn version(&self) -> Version {
        // SAFETY: the word is part of this collection.
        self.version_word().map_or_else(
            || Version::of_length(self.send_count()),
            |word| unsafe { *word },
        )
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        // SAFETY: the word is part of this collection.
        self.version_word()
            .map_or_else(|| self.send_count(), |word| unsafe { *word }.len())
    }

    #[cold]
    fn send_count(&self) -> usize {
        // SAFETY: `count` takes no argument and returns an NSUInteger.
        unsafe { self.send(sel!("count"), ()) }
    }

    #[inline]
    fn expect_version(&self, version: Version) -> Result<()> {
        if self.version() == version {
            Ok(())
        } else {
            Err(mutated(self))
        }
    }

    /// Whether it is built in and immutable.
    #[inline]
    pub(crate) fn is_frozen(&self) -> bool {
        matches!(self.heap_kind(), Kind::Array | Kind::Dictionary | Kind::Set)
    }

    /// The receiver, if it is an instance of a subclass of `mutable`.
    #[cold]
    fn mutable_subclass(&self, mutable: &Class) -> Result<&Object> {
        if self.is_kind_of(mutable) {
            Ok(self)
        } else {
            Err(Error::immutable())
        }
    }

    /// A shallow copy, built in whatever the receiver is.
    pub(crate) fn copy(&self, mutability: Mutability) -> Result<Retained> {
        if mutability == Mutability::Immutable && self.is_frozen() {
            return Ok(self.retain().into_object());
        }
        Ok(match self.shape() {
            Shape::Array(array) => Array::make(mutability, array.items()?).into_object(),
            Shape::Dictionary(dictionary) => dictionary.duplicate(mutability)?.into_object(),
            Shape::Set(set) => set.duplicate(mutability)?.into_object(),
        })
    }
}

/// A copy of a key or an element, which must conform to NSCopying.
#[inline(always)]
pub(crate) fn copy_of(value: &Object) -> Result<Retained> {
    super::copy(value).ok_or_else(|| cannot_copy(value))
}

#[cold]
fn cannot_copy(value: &Object) -> Error {
    Error::invalid(format_args!(
        "{value:?} cannot be copied: copyWithZone: is missing or gave nil"
    ))
}

#[cold]
pub(crate) fn mutated(collection: &Object) -> Error {
    Error::new(
        Cause::Generic,
        format_args!("Collection {collection:?} was mutated while being enumerated."),
    )
}

#[cold]
fn too_deep() -> Error {
    Error::invalid("the collection is nested too deeply")
}

impl From<storage::Full> for Error {
    #[cold]
    fn from(_: storage::Full) -> Self {
        NoMemory.into()
    }
}
