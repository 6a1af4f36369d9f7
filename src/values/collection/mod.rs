//! Arrays, dictionaries, sets and index sets.
//!
//! User code runs in the middle of many operations: `hash`, `isEqual:`, `copy`, comparators, blocks,
//! and the `dealloc` of a removed element. It may throw, change the collection or release it. So:
//! - storage is borrowed only between such calls, and removed elements die after the borrow;
//! - the collection is kept alive, and whatever is passed to the call is retained;
//! - a position is used after the call only if the collection's version is the same.
//!
//! A subclass is reached through its primitive methods. So is a built-in class that the program has
//! patched, where Apple's would send them: in steps on one element, but not in those on all of them.
//! The functions named `…_stored` are the built-in primitives themselves, and never send one.

mod array;
mod array_search;
#[cfg(any(feature = "json", feature = "property-lists", feature = "xml"))]
mod building;
mod counted_set;
mod cursor;
mod deep_copy;
mod description;
mod dictionary;
mod equality;
mod index_set;
mod key_hash;
pub(crate) mod messages;
mod mutable_array;
mod object_table;
#[cfg(feature = "containers")]
mod ordered_members;
mod set;
mod snapshot;
mod store;
mod string_keys;
#[cfg(feature = "core-foundation")]
pub(crate) mod words;

pub(crate) use crate::storage::{Ranges, Version, sort_stably};
pub(crate) use array::{
    Array, ConcreteArray, ConcreteMutableArray, Items, MutableArray, borrow_raw, sorted,
};
pub(crate) use counted_set::CountedSet;
pub(crate) use cursor::Cursor;
pub(crate) use deep_copy::deep_copy;
pub(crate) use dictionary::{
    ConcreteDictionary, ConcreteMutableDictionary, Dictionary, MutableDictionary,
};
pub(crate) use index_set::{IndexSet, MutableIndexSet};
pub(crate) use key_hash::hash_by_content;
pub(crate) use set::{ConcreteMutableSet, ConcreteSet, MutableSet, Set};
pub(crate) use snapshot::Snapshot;
pub(crate) use store::{Element, KeepAlive, Part, Store};

#[cfg(feature = "containers")]
pub(crate) use {
    crate::storage::{Deque, Full, HashTable},
    array::beyond_bounds,
    key_hash::KeyHashes,
    mutable_array::expect_one_each,
    object_table::is_directly_equal,
    ordered_members::OrderedSetStorage,
};

use super::{Cause, Error, Kind, Result};
use crate::class::{Class, Flags};
use crate::object::declare::StaticInstance;
use crate::object::{BuiltinClass, NoMemory, Object, Retained, View, view_type};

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
        match object.heap_kind() {
            Kind::Array | Kind::MutableArray => Array::of(object).map(Self::Array),
            Kind::Dictionary | Kind::MutableDictionary => {
                Dictionary::of(object).map(Self::Dictionary)
            }
            Kind::Set | Kind::MutableSet => Set::of(object).map(Self::Set),
            Kind::Other => Self::of_subclass(object),
            _ => None,
        }
    }

    fn of_subclass(object: &'a Object) -> Option<Self> {
        object
            .heap_class()?
            .lineage()
            .find_map(|class| match class {
                _ if class.is(Array::CLASS) => Array::of(object).map(Self::Array),
                _ if class.is(Dictionary::CLASS) => Dictionary::of(object).map(Self::Dictionary),
                _ if class.is(Set::CLASS) => Set::of(object).map(Self::Set),
                _ => None,
            })
    }

    /// As [`Self::of`], but it also takes a proxy's word.
    #[inline]
    fn of_or_proxy(object: &'a Object) -> Option<Self> {
        Self::of(object).or_else(|| {
            object
                .heap_class()
                .filter(|class| class.has(Flags::CUSTOM_QUERIES))?;
            (object.cast_or_proxy().map(Self::Array))
                .or_else(|| object.cast_or_proxy().map(Self::Dictionary))
                .or_else(|| object.cast_or_proxy().map(Self::Set))
        })
    }
}

/// The store of an instance of either concrete class of a cluster, with one look at its class.
macro_rules! store_of {
    ($object:expr, $immutable:ident | $mutable:ident) => {
        // SAFETY: only those two classes and their subclasses have those kinds.
        unsafe {
            match $object.heap_kind() as u8 {
                $immutable::KIND => Some(&$object.cast_unchecked::<$immutable>().store),
                $mutable::KIND => Some(&$object.cast_unchecked::<$mutable>().store),
                _ => None,
            }
        }
    };
}
use store_of;

impl Object {
    /// The kind, with no look at the tag: no tagged value is a built-in collection.
    #[inline(always)]
    fn heap_kind(&self) -> Kind {
        self.heap_class().map_or(Kind::Other, Kind::of)
    }
}

/// An immutable collection in the library's own data.
#[repr(transparent)]
struct Constant<T, S>(StaticInstance<T, Store<S>>);

// SAFETY: an immutable collection's storage is only ever read.
unsafe impl<T, S> Sync for Constant<T, S> {}

impl Collection {
    /// Whether instances of `class` are collections.
    pub(crate) fn is_class(class: &'static Class) -> bool {
        [Array::CLASS, Dictionary::CLASS, Set::CLASS]
            .iter()
            .any(|root| class.descends_from(root))
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape<'_> {
        Shape::of_or_proxy(self).expect("a proxy keeps to its class")
    }

    /// The object as a collection, if it is one or stands in for one.
    #[inline]
    pub(crate) fn of_or_proxy(object: &Object) -> Option<&Self> {
        Shape::of_or_proxy(object).map(|shape| -> &Self {
            match shape {
                Shape::Array(array) => array,
                Shape::Dictionary(dictionary) => dictionary,
                Shape::Set(set) => set,
            }
        })
    }

    /// The word that changes when the collection does, unless it is a subclass's.
    #[inline]
    pub(crate) fn version_word(&self) -> Option<*const Version> {
        (self.array_store().map(|store| store.version_word()))
            .or_else(|| Some(self.dictionary_table()?.store.version_word()))
            .or_else(|| Some(self.set_table()?.store.version_word()))
    }

    /// Differs after a change. For a subclass, only a change of count shows.
    #[inline(always)]
    pub(crate) fn version(&self) -> Version {
        (self.array_store().map(|store| store.version()))
            .or_else(|| Some(self.dictionary_table()?.store.version()))
            .or_else(|| Some(self.set_table()?.store.version()))
            .unwrap_or_else(|| Version::of_length(messages::count(self)))
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        (self.array_store().map(|store| store.len()))
            .or_else(|| Some(self.dictionary_table()?.store.len()))
            .or_else(|| Some(self.set_table()?.store.len()))
            .unwrap_or_else(|| messages::count(self))
    }

    #[inline]
    pub(crate) fn expect_version(&self, version: Version) -> Result<()> {
        if self.version() == version {
            Ok(())
        } else {
            Err(mutated(self))
        }
    }

    /// Whether it is built in and immutable.
    #[inline]
    pub(crate) fn is_immutable(&self) -> bool {
        matches!(self.heap_kind(), Kind::Array | Kind::Dictionary | Kind::Set)
    }

    /// The receiver, if it is of the cluster's mutable class.
    #[cold]
    fn as_mutable<Mutable: View + 'static>(&self) -> Result<&Object> {
        (self.cast_or_proxy().map(Mutable::as_object)).ok_or_else(Error::immutable)
    }

    /// A shallow copy, built in whatever the receiver is.
    pub(crate) fn copy(&self, mutability: Mutability) -> Result<Retained> {
        if mutability == Mutability::Immutable && self.is_immutable() {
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
pub(crate) fn too_deep() -> Error {
    Error::invalid("the collection is nested too deeply")
}

impl From<crate::storage::Full> for Error {
    #[cold]
    fn from(_: crate::storage::Full) -> Self {
        NoMemory.into()
    }
}
