//! Making and reading arrays.

use std::ops::Range;

use super::storage::{Deque, Ranges, sort_stably};
use super::store::{Constant, Hold, Kept, Store};
use super::{LARGEST_HINT, Mutability, Set, Visit, collection_view, mutated};
use crate::class::{builtin_class, sel};
use crate::object::{Object, Retained, View};
use crate::sys::fatal;
use crate::values::string::Str;
use crate::values::{
    Cause, Error, Kind, Number, Result, equal, equals_only_itself, is_plain, range,
};

/// The contents of an array.
pub(crate) type Items = Deque<Retained>;

builtin_class! {
    pub(crate) static NS_ARRAY = "NSArray": NS_OBJECT;
    pub(crate) static NS_MUTABLE_ARRAY = "NSMutableArray": NS_ARRAY;
    pub(crate) static ARRAY = "__NSArrayI": NS_ARRAY, holds Store<Items>, kind Kind::Array;
    pub(crate) static MUTABLE_ARRAY = "__NSArrayM": NS_MUTABLE_ARRAY, holds Store<Items>, kind Kind::MutableArray;
}

/// What clang compiles `@[]` to.
#[unsafe(export_name = "__NSArray0__")]
static EMPTY: &Constant<Items> = {
    static OBJECT: Constant<Items> = Constant(ARRAY.class(), Store::new(Items::new()));
    &OBJECT
};

collection_view!(Array("NSArray"): NS_ARRAY, Array | MutableArray);

impl Object {
    #[inline(always)]
    pub(super) fn array_store(&self) -> Option<&Store<Items>> {
        // SAFETY: both classes hold that.
        unsafe { self.store::<Items>([Kind::Array, Kind::MutableArray]) }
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
        self.reserve(1)?;
        self.push(item);
        Ok(())
    }

    /// Retains `count` objects from a C array, none of which may be nil.
    ///
    /// # Safety
    /// `objects` is null, or points to that many `id`s.
    #[inline]
    pub(crate) unsafe fn from_raw(objects: *const *mut Object, count: usize) -> Result<Self> {
        // SAFETY: as the caller promises.
        let objects = unsafe { borrow_raw(objects, count) }?;
        let mut items = Self::with_capacity(count)?;
        items.extend_cloned(objects)?;
        Ok(items)
    }

    /// The elements as a C array of `id`.
    pub(crate) fn as_raw(&self) -> *const *mut Object {
        self.as_ptr().cast()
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
pub(crate) fn sorted(items: &Items, belongs_after: impl FnMut(&Object, &Object) -> bool) -> Items {
    let mut order: Vec<&Object> = items.iter().map(|item| &**item).collect();
    sort_stably(&mut order, belongs_after);
    order.into_iter().map(View::retain).collect()
}

impl Array {
    /// The immortal one with no elements.
    #[inline]
    pub(crate) fn empty() -> &'static Self {
        // SAFETY: it is laid out as an instance of a class of arrays.
        unsafe { EMPTY.as_object().cast_unchecked() }
    }

    /// An immutable array.
    #[inline]
    pub(crate) fn new(items: Items) -> Retained<Self> {
        Self::make(Mutability::Immutable, items)
    }

    #[inline(always)]
    pub(crate) fn make(mutability: Mutability, items: Items) -> Retained<Self> {
        let array = match mutability {
            Mutability::Immutable => ARRAY.make(Store::new(items)),
            Mutability::Mutable => MUTABLE_ARRAY.make(Store::new(items)),
        };
        // SAFETY: both classes are arrays.
        unsafe { array.cast_unchecked() }
    }

    /// The elements where they lie and their number, until the next change. A subclass has none.
    #[inline]
    pub(crate) fn in_place(&self) -> Option<(*const *mut Object, usize)> {
        self.array_store()
            .map(|store| store.read(|items| (items.as_raw(), items.len())))
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.array_store().map_or_else(
            || self.send_count(),
            |store| store.read(|items| items.len()),
        )
    }

    /// The elements of a built-in immutable array, which no user code can change.
    #[inline(always)]
    fn frozen_items(&self) -> Option<&[Retained]> {
        ARRAY
            .payload(self)
            .map(|store| store.read(|items| &**items))
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Result<&Object> {
        let stored = self
            .array_store()
            .and_then(|store| store.read(|items| items.get(index).map(|item| &**item)));
        stored.map_or_else(|| self.get_from_subclass(index), Ok)
    }

    #[cold]
    fn get_from_subclass(&self, index: usize) -> Result<&Object> {
        self.check_index(index)?;
        // SAFETY: the primitive takes an index and returns an object at +0.
        let item: Option<&Object> = unsafe { self.send(sel!("objectAtIndex:"), (index,)) };
        item.ok_or_else(|| nil_at(index))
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

    pub(crate) fn check_indexes(&self, indexes: &Ranges) -> Result<()> {
        indexes
            .iter()
            .next_back()
            .map_or(Ok(()), |last| self.check_index(last))
    }

    /// The elements in `range`, with room for `extra` more.
    pub(crate) fn slice(&self, range: Range<usize>, extra: usize) -> Result<Items> {
        self.check_range(&range)?;
        let mut copy = Items::with_capacity(range.len().saturating_add(extra))?;
        match self.array_store() {
            Some(store) => store.read(|items| copy.extend_cloned(&items[range]))?,
            None => range
                .into_iter()
                .try_for_each(|index| copy.add(self.get(index)?.retain()))?,
        }
        Ok(copy)
    }

    /// Shows `visit` the element at each index, until it gives an answer. The indexes must lie in the
    /// array, which must not change.
    #[inline]
    pub(crate) fn search_at<T>(
        &self,
        indexes: impl Iterator<Item = usize>,
        visit: impl Visit<usize, T>,
    ) -> Result<Option<T>> {
        self.search_checking(indexes, true, visit)
    }

    /// The same in either direction. As on Apple's systems, going backwards allows removal.
    #[inline]
    pub(crate) fn search_in_order<T>(
        &self,
        indexes: impl DoubleEndedIterator<Item = usize>,
        backwards: bool,
        visit: impl Visit<usize, T>,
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
        mut visit: impl Visit<usize, T>,
    ) -> Result<Option<T>> {
        let _hold = Hold::new(self);
        if let Some(items) = self.frozen_items() {
            return indexes
                .map_while(|index| Some(visit(items.get(index)?, index)))
                .find_map(Result::transpose)
                .transpose();
        }
        let (store, version) = (self.array_store(), self.version());
        for index in indexes {
            let item = match store.and_then(|store| store.read(|items| items.get(index))) {
                Some(item) => &**item,
                None if index < self.len() => self.get_from_subclass(index)?,
                None => return Err(mutated(self)),
            };
            if let Some(answer) = Kept::during(item, || visit(item, index))? {
                return Ok(Some(answer));
            }
            let now = || {
                store.map_or_else(
                    || self.version(),
                    |store| store.read(|items| *items.version()),
                )
            };
            if forbids_change && now() != version {
                return Err(mutated(self));
            }
        }
        Ok(None)
    }

    /// Tells whether an object equals an element.
    ///
    /// Once it has been asked often, strings and numbers are hashed. Other objects may have
    /// `isEqual:` but no `hash`.
    pub(crate) fn membership_test(&self) -> impl FnMut(&Object) -> Result<bool> {
        const SCANS_BEFORE_HASHING: usize = 8;
        let (mut asked, mut set) = (0, None);
        move |wanted| {
            asked += 1;
            if asked == SCANS_BEFORE_HASHING {
                let items =
                    Some(self.items()?).filter(|items| items.iter().all(|item| is_plain(item)));
                set = items
                    .map(|items| Set::of(Mutability::Immutable, &items))
                    .transpose()?;
            }
            match &set {
                Some(set) if is_plain(wanted) => set.contains(wanted),
                _ => Ok(self.position(wanted, 0..self.len(), false)?.is_some()),
            }
        }
    }

    /// The first index in `range` of `wanted` itself or, unless `by_identity`, of an equal object.
    #[inline]
    pub(crate) fn position(
        &self,
        wanted: &Object,
        range: Range<usize>,
        by_identity: bool,
    ) -> Result<Option<usize>> {
        self.check_range(&range)?;
        match (self.array_store()).filter(|_| by_identity || equals_only_itself(wanted)) {
            Some(store) => Ok(store
                .read(|items| position_of_same(&items[range.clone()], wanted))
                .map(|skipped| range.start + skipped)),
            None => self.position_by_comparing(wanted, range, by_identity),
        }
    }

    fn position_by_comparing(
        &self,
        wanted: &Object,
        mut range: Range<usize>,
        by_identity: bool,
    ) -> Result<Option<usize>> {
        if let Some(store) = self.array_store().filter(|_| is_plain(wanted)) {
            // Skips what can be ruled out with no user code, which is usually all before the answer.
            let Some(skipped) =
                store.read(|items| first_not_ruled_out(&items[range.clone()], wanted))
            else {
                return Ok(None);
            };
            range.start += skipped;
            if is_plain(self.get(range.start)?) {
                return Ok(Some(range.start));
            }
        }
        let (version, wanted) = (self.version(), wanted.retain());
        let matches = |item: &Object| {
            if by_identity {
                wanted.is(item)
            } else {
                equal(&wanted, item)
            }
        };
        let found = self.search_at(range, |item: &Object, index| {
            Ok(matches(item).then_some(index))
        })?;
        self.expect_version(version).map(|()| found)
    }

    /// The index in a sorted `range` before which all elements are `is_before`.
    pub(crate) fn partition_point(
        &self,
        mut range: Range<usize>,
        mut is_before: impl FnMut(&Object) -> bool,
    ) -> Result<usize> {
        self.check_range(&range)?;
        let (_hold, version) = (Hold::new(self), self.version());
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            range = if is_before(&self.get(middle)?.retain()) {
                middle + 1..range.end
            } else {
                range.start..middle
            };
            self.expect_version(version)?;
        }
        Ok(range.start)
    }
}

/// The first item that equals `wanted`, which is plain, or is not plain itself.
fn first_not_ruled_out(items: &[Retained], wanted: &Object) -> Option<usize> {
    #[inline(always)]
    fn first(items: &[Retained], is_equal: impl Fn(&Object) -> Option<bool>) -> Option<usize> {
        (items.iter()).position(|item| is_equal(item).unwrap_or_else(|| !is_plain(item)))
    }
    if let Some(number) = Number::stored(wanted) {
        return first(items, |item| {
            Some(Number::stored(item)?.value == number.value)
        });
    }
    let text = wanted.cast::<Str>()?;
    first(items, |item| {
        let other = Some(item).filter(|item| Str::is_stored(item))?.cast()?;
        Some(text.equals(other))
    })
}

/// Compares a group at a time, with one branch for each.
#[inline]
fn position_of_same(items: &[Retained], wanted: &Object) -> Option<usize> {
    const GROUP: usize = 8;
    let lacks_it =
        |group: &&[Retained; GROUP]| !group.iter().fold(false, |any, item| any | item.is(wanted));
    let skipped = GROUP * items.as_chunks().0.iter().take_while(lacks_it).count();
    let found = items[skipped..].iter().position(|item| item.is(wanted));
    found.map(|index| skipped + index)
}

#[cold]
fn nil_at(index: usize) -> Error {
    Error::invalid(format_args!(
        "attempt to insert nil object from objects[{index}]"
    ))
}

#[cold]
pub(super) fn beyond_bounds(what: std::fmt::Arguments<'_>, len: usize) -> Error {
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
