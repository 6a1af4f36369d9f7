//! Making and reading arrays.

use std::ops::Range;

use super::store::{Element, KeepAlive, Store};
use super::{Collection, Constant, LARGEST_HINT, Mutability, messages, mutated, store_of};
use crate::object::declare::StaticInstance;
use crate::object::{Object, Retained, View, class};
use crate::storage::{Deque, Full, sort_stably};
use crate::sys::fatal;
use crate::values::{Cause, Error, Kind, Result, range};

/// The contents of an array.
pub(crate) type Items = Deque<Retained>;

class! { pub(crate) struct Array("NSArray"): Collection, if |object| object.array_store().is_some(); }
class! { pub(crate) struct MutableArray("NSMutableArray"): Array; }
class! { pub(crate) sealed(Kind::Array) struct ConcreteArray("__NSArrayI"): Array { pub(super) store: Store<Items> } }
class! { pub(crate) sealed(Kind::MutableArray) struct ConcreteMutableArray("__NSArrayM"): MutableArray { pub(super) store: Store<Items> } }

/// What clang compiles `@[]` to.
#[unsafe(export_name = "__NSArray0__")]
static EMPTY: &Constant<ConcreteArray, Items> = {
    static OBJECT: Constant<ConcreteArray, Items> =
        Constant(StaticInstance::with(Store::new(Items::new())));
    &OBJECT
};

impl Object {
    #[inline(always)]
    pub(super) fn array_store(&self) -> Option<&Store<Items>> {
        store_of!(self, ConcreteArray | ConcreteMutableArray)
    }
}

impl Items {
    /// Empty, with room for about that many.
    #[inline]
    pub(crate) fn expecting(hint: usize) -> Self {
        Self::with_capacity(hint.min(LARGEST_HINT)).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn add(&mut self, item: Retained) -> Result<()> {
        Ok(self.push(item).map_err(|_| Full)?)
    }

    /// Retains each of `objects`.
    #[inline]
    pub(crate) fn from_slice(objects: &[Retained]) -> Result<Self> {
        let mut items = Self::with_capacity(objects.len())?;
        items.extend_cloned(objects)?;
        Ok(items)
    }
}

/// A C array of objects, none of which may be nil.
///
/// # Safety
/// `objects` is null, or points to that many `id`s, which last for `'a`.
#[inline]
pub(crate) unsafe fn borrow_raw<'a>(
    objects: *const *mut Object,
    count: usize,
) -> Result<&'a [Retained]> {
    // SAFETY: as the caller promises. An `id` that is not nil is laid out as a handle.
    unsafe {
        let objects = range::items(objects, count).ok_or_else(|| {
            Error::invalid(format_args!(
                "there cannot be {count} objects at {objects:p}"
            ))
        })?;
        match objects.iter().position(|object| object.is_null()) {
            Some(index) => Err(nil_at(index)),
            None => Ok(&*(std::ptr::from_ref(objects) as *const [Retained])),
        }
    }
}

impl FromIterator<Retained> for Items {
    fn from_iter<I: IntoIterator<Item = Retained>>(items: I) -> Self {
        Self::collect(items.into_iter().map(Ok))
            .unwrap_or_else(|error: Error| fatal!("{}", error.reason()))
    }
}

/// The same items in order. `belongs_after` may be inconsistent, and may throw.
pub(crate) fn sorted(
    items: &[Retained],
    belongs_after: impl FnMut(&Object, &Object) -> bool,
) -> Items {
    let mut order: Vec<&Object> = items.iter().map(|item| &**item).collect();
    sort_stably(&mut order, belongs_after);
    order.into_iter().map(View::retain).collect()
}

impl ConcreteArray {
    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Retained] {
        // SAFETY: nothing can change them.
        unsafe { self.store.borrow() }
    }
}

impl Array {
    /// The immortal one with no elements.
    #[inline]
    pub(crate) fn empty() -> &'static Self {
        EMPTY.0.get()
    }

    /// An immutable array.
    #[inline]
    pub(crate) fn new(items: Items) -> Retained<Self> {
        Self::make(Mutability::Immutable, items)
    }

    #[inline(always)]
    pub(crate) fn make(mutability: Mutability, items: Items) -> Retained<Self> {
        match mutability {
            Mutability::Immutable => ConcreteArray::make(Store::new(items)).upcast(),
            Mutability::Mutable => ConcreteMutableArray::make(Store::new(items)).upcast(),
        }
    }

    /// The elements where they lie and their number, until the next change. A subclass has none.
    #[inline]
    pub(crate) fn in_place(&self) -> Option<(*const *mut Object, usize)> {
        self.array_store()
            .map(|store| (store.as_raw(), store.len()))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        (self.array_store()).map_or_else(|| messages::count(self), |store| store.len())
    }

    /// The elements of a built-in immutable array.
    #[inline(always)]
    fn immutable_items(&self) -> Option<&[Retained]> {
        ConcreteArray::of(self).map(ConcreteArray::as_slice)
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Result<Retained> {
        let stored = self.array_store().and_then(|store| store.get(index));
        stored.map_or_else(|| self.get_from_subclass(index), Ok)
    }

    #[cold]
    fn get_from_subclass(&self, index: usize) -> Result<Retained> {
        self.check_index(index)?;
        messages::object_at_index(self, index).ok_or_else(|| nil_at(index))
    }

    /// As [`Self::get`], for a caller in C or Objective-C.
    #[inline(always)]
    pub(crate) fn peek(&self, index: usize) -> Result<Element> {
        let stored = self.array_store().and_then(|store| store.peek(index));
        stored.map_or_else(|| self.peek_in_subclass(index), Ok)
    }

    #[cold]
    fn peek_in_subclass(&self, index: usize) -> Result<Element> {
        self.check_index(index)?;
        messages::peek_at_index(self, index).ok_or_else(|| nil_at(index))
    }

    #[inline]
    pub(super) fn check_index(&self, index: usize) -> Result<()> {
        let len = self.len();
        if index < len {
            Ok(())
        } else {
            Err(beyond_bounds(format_args!("index {index}"), len))
        }
    }

    #[inline]
    pub(crate) fn check_range(&self, range: &Range<usize>) -> Result<()> {
        let (len, start, count) = (self.len(), range.start, range.len());
        if range.end <= len {
            Ok(())
        } else {
            Err(beyond_bounds(
                format_args!("range {{{start}, {count}}} extends"),
                len,
            ))
        }
    }

    /// Checks the span of an index set.
    pub(crate) fn check_indexes(&self, mut span: Range<usize>) -> Result<()> {
        let len = self.len();
        match span.next_back() {
            Some(last) if last >= len => Err(beyond_bounds(
                format_args!("index {last} in index set"),
                len,
            )),
            _ => Ok(()),
        }
    }

    /// The elements in `range`, with room for `extra` more.
    pub(crate) fn slice(&self, range: Range<usize>, extra: usize) -> Result<Items> {
        self.check_range(&range)?;
        let mut copy = Items::with_capacity(range.len().saturating_add(extra))?;
        self.copy_into(range, &mut copy)?;
        Ok(copy)
    }

    /// All the elements, and then those of `other`.
    pub(crate) fn followed_by(&self, other: &Self) -> Result<Items> {
        let added = other.len();
        let mut items = self.slice(0..self.len(), added)?;
        other.copy_into(0..added, &mut items).map(|()| items)
    }

    /// Appends the elements of a range that lies within the array.
    #[inline(always)]
    fn copy_into(&self, range: Range<usize>, copy: &mut Items) -> Result<()> {
        copy.reserve(range.len())?;
        if let Some(items) = self.immutable_items() {
            copy.extend_cloned(&items[range])?;
        } else if let Some(store) = self.array_store() {
            for index in range {
                copy.push_reserved(store.get(index).ok_or_else(|| mutated(self))?);
            }
        } else {
            for index in range {
                copy.push_reserved(self.get_from_subclass(index)?);
            }
        }
        Ok(())
    }

    /// Shows `visit` the element at each index, until it gives an answer. The indexes must lie in the
    /// array, which must not change.
    #[inline]
    pub(crate) fn search_at<T>(
        &self,
        indexes: impl Iterator<Item = usize>,
        visit: impl FnMut(&Object, usize) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.search_checking(indexes, true, visit)
    }

    /// The same in either direction. As on Apple's systems, going backwards allows removal.
    #[inline]
    pub(crate) fn search_in_order<T>(
        &self,
        indexes: impl DoubleEndedIterator<Item = usize>,
        backwards: bool,
        visit: impl FnMut(&Object, usize) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        if backwards {
            self.search_checking(indexes.rev(), false, visit)
        } else {
            self.search_at(indexes, visit)
        }
    }

    #[inline(always)]
    fn search_checking<T>(
        &self,
        indexes: impl Iterator<Item = usize>,
        forbids_change: bool,
        mut visit: impl FnMut(&Object, usize) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let _alive = KeepAlive::new(self);
        if let Some(items) = self.immutable_items() {
            return indexes
                .map_while(|index| Some(visit(items.get(index)?, index)))
                .find_map(Result::transpose)
                .transpose();
        }
        let (store, version) = (self.array_store(), self.version());
        for index in indexes {
            let item = match store.and_then(|store| store.get(index)) {
                Some(item) => item,
                None if index < self.len() => self.get_from_subclass(index)?,
                None => return Err(mutated(self)),
            };
            if let Some(answer) = visit(&item, index)? {
                return Ok(Some(answer));
            }
            drop(item);
            if forbids_change
                && store.map_or_else(|| self.version(), |store| store.version()) != version
            {
                return Err(mutated(self));
            }
        }
        Ok(None)
    }
}

#[cold]
fn nil_at(index: usize) -> Error {
    Error::invalid(format_args!(
        "attempt to insert nil object from objects[{index}]"
    ))
}

#[cold]
pub(crate) fn beyond_bounds(what: std::fmt::Arguments<'_>, len: usize) -> Error {
    match len.checked_sub(1) {
        Some(last) => Error::new(
            Cause::Range,
            format_args!("{what} beyond bounds [0 .. {last}]"),
        ),
        None => Error::new(
            Cause::Range,
            format_args!("{what} beyond bounds for empty array"),
        ),
    }
}
