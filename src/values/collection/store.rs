//! What keeps a collection safe from the user code that its operations run.

use std::cell::UnsafeCell;
use std::ops::Range;
use std::ptr::NonNull;

use super::{Items, LARGEST_HINT};
use crate::object::{Object, Retained, Trace, Tracer, View, traced};
use crate::storage::{Full, HashTable, Ranges, Version};
use crate::values::abi::encode;

/// A collection's storage, inside its object. As on Apple's systems, threads may share it only for
/// reading, so it cannot keep a borrow flag as a `RefCell` does.
///
/// It is used like a `Cell` instead: each safe method is one step that runs no code of an element's,
/// not even `retain` or `release`, and returns nothing that borrows from the storage.
#[derive(Default)]
#[repr(transparent)]
pub(crate) struct Store<S>(UnsafeCell<S>);

impl<S> Store<S> {
    pub(super) const fn new(storage: S) -> Self {
        Self(UnsafeCell::new(storage))
    }

    /// # Safety
    /// The collection does not change while the result is in use: it is immutable, or no user code
    /// runs. A retain or a release may be user code.
    #[inline(always)]
    pub(crate) unsafe fn borrow(&self) -> &S {
        // SAFETY: as the caller promises.
        unsafe { &*self.0.get() }
    }

    /// # Safety
    /// Nothing else reaches the storage while the result is in use, so no user code runs.
    #[cfg(feature = "containers")]
    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "the caller promises exclusive use")]
    pub(crate) unsafe fn borrow_mut(&self) -> &mut S {
        // SAFETY: as the caller promises.
        unsafe { &mut *self.0.get() }
    }
}

/// Offers methods of the storage on its [`Store`]. None may clone or drop an element.
macro_rules! steps {
    ($($vis:vis fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        $vis fn $name(&self, $($argument: $type),*) $(-> $result)? {
            // SAFETY: the borrow ends with the call, which runs nothing that could reach the store.
            unsafe { (*self.0.get()).$name($($argument),*) }
        }
    )*};
}

impl Store<Items> {
    steps! {
        pub(super) fn version() -> Version;
        pub(super) fn version_word() -> *const Version;
        pub(super) fn as_raw() -> *const *mut Object;
        pub(super) fn peek(index: usize) -> Option<Element>;
        pub(super) fn push(item: Retained) -> Result<(), Retained>;
        pub(super) fn insert(index: usize, item: Retained) -> Result<(), Retained>;
        pub(super) fn set(index: usize, item: Retained) -> Retained;
        pub(super) fn exchange(first: usize, second: usize);
        pub(super) fn remove(index: usize) -> Retained;
        pub(super) fn remove_runs(runs: &[Range<usize>], removed: &mut Items) -> Result<(), Full>;
        pub(super) fn splice(range: Range<usize>, other: &mut Items) -> Result<(), Full>;
        pub(super) fn replace(other: Items) -> Items;
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.version().len()
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Retained> {
        // SAFETY: the store owns the element, and nothing has run since it was read.
        Some(unsafe { self.peek(index)?.as_object() }.retain())
    }
}

impl Trace for Store<Items> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        // SAFETY: a tracer sends no message.
        (unsafe { self.borrow() }.iter()).for_each(|item| tracer.strong_as("element", item));
    }
}

impl Items {
    /// The elements as a C array of `id`.
    #[inline(always)]
    pub(crate) fn as_raw(&self) -> *const *mut Object {
        self.as_ptr().cast()
    }

    #[inline(always)]
    fn peek(&self, index: usize) -> Option<Element> {
        self.get(index).map(|item| Element::of(item))
    }
}

/// A key of a dictionary and its value, or a member of a set and `()`.
#[repr(C)]
pub(crate) struct Entry<V> {
    pub(super) key: Retained,
    pub(super) value: V,
}

/// What a key may be paired with.
pub(crate) trait EntryValue: Clone {
    /// The value as an object. A member of a set is its own value.
    fn of(entry: &Entry<Self>) -> &Object;

    fn trace(entry: &Entry<Self>, tracer: &mut Tracer<'_>);
}

impl EntryValue for Retained {
    #[inline(always)]
    fn of(entry: &Entry<Self>) -> &Object {
        &entry.value
    }

    fn trace(entry: &Entry<Self>, tracer: &mut Tracer<'_>) {
        tracer.strong_as("key", &entry.key);
        tracer.strong_as("value", &entry.value);
    }
}

impl EntryValue for () {
    #[inline(always)]
    fn of(entry: &Entry<Self>) -> &Object {
        &entry.key
    }

    fn trace(entry: &Entry<Self>, tracer: &mut Tracer<'_>) {
        tracer.strong_as("element", &entry.key);
    }
}

/// One half of an entry.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Key,
    Value,
}

impl Part {
    #[inline(always)]
    pub(crate) fn of<T>(self, key: T, value: T) -> T {
        match self {
            Self::Key => key,
            Self::Value => value,
        }
    }
}

pub(crate) type Entries<V> = HashTable<Entry<V>>;

impl<V: EntryValue> Store<Entries<V>> {
    steps! {
        pub(super) fn len() -> usize;
        pub(super) fn version() -> Version;
        pub(super) fn version_word() -> *const Version;
        pub(super) fn peek_from(start: usize) -> Option<(usize, Element, Element)>;
        pub(super) fn first_with_hash(hash: u32) -> Option<usize>;
        pub(super) fn all_with_hash(hash: u32, positions: &mut Vec<usize>);
        pub(super) fn push(hash: u32, entry: Entry<V>) -> Result<(), Entry<V>>;
        pub(super) fn set_value(position: usize, value: V) -> V;
        pub(super) fn remove(position: usize) -> Option<Entry<V>>;
        pub(super) fn replace(other: Entries<V>) -> Entries<V>;
        pub(super) fn shrink_if_sparse();
        fn prepare(capacity: usize) -> Result<(), Full>;
    }

    /// Gives a new table room for about that many, if there is the memory.
    #[inline(always)]
    pub(super) fn make_room_for(&self, hint: usize) {
        _ = self.prepare(hint.min(LARGEST_HINT));
    }

    /// The key or the value of the entry at a position.
    #[inline(always)]
    pub(super) fn get(&self, position: usize, part: Part) -> Option<Retained> {
        self.get_from(position, part).map(|(_, item)| item)
    }

    /// The position of the next entry, and its key or value.
    #[inline(always)]
    pub(super) fn get_from(&self, start: usize, part: Part) -> Option<(usize, Retained)> {
        let (position, key, value) = self.peek_from(start)?;
        // SAFETY: the store owns the element, and nothing has run since it was read.
        Some((
            position,
            unsafe { part.of(key, value).as_object() }.retain(),
        ))
    }

    #[inline(always)]
    pub(super) fn peek(&self, position: usize, part: Part) -> Option<Element> {
        let (_, key, value) = self.peek_from(position)?;
        Some(part.of(key, value))
    }
}

impl<V: EntryValue> Trace for Store<Entries<V>> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        // SAFETY: a tracer sends no message.
        (unsafe { self.borrow() }.iter()).for_each(|entry| V::trace(entry, tracer));
    }
}

impl<V: EntryValue> Entries<V> {
    /// The position, key and value of the next entry.
    #[inline(always)]
    fn peek_from(&self, start: usize) -> Option<(usize, Element, Element)> {
        let (position, entry) = self.first_from(start)?;
        Some((position, Element::of(&entry.key), Element::of(V::of(entry))))
    }

    #[inline(always)]
    fn first_with_hash(&self, hash: u32) -> Option<usize> {
        self.find(hash, |_, _| true).map(|(position, _)| position)
    }

    fn all_with_hash(&self, hash: u32, positions: &mut Vec<usize>) {
        self.find(hash, |position, _| {
            positions.push(position);
            false
        });
    }

    #[inline(always)]
    fn set_value(&mut self, position: usize, value: V) -> V {
        std::mem::replace(&mut self.edit(position).value, value)
    }
}

impl Store<Ranges> {
    steps! {
        pub(crate) fn len() -> usize;
        pub(crate) fn changes() -> usize;
        pub(crate) fn span() -> Range<usize>;
        pub(crate) fn first_within(bounds: Range<usize>) -> Option<Range<usize>>;
        pub(crate) fn last_within(bounds: Range<usize>) -> Option<Range<usize>>;
        pub(crate) fn count_within(bounds: Range<usize>) -> usize;
        pub(crate) fn contains(range: Range<usize>) -> bool;
        pub(crate) fn snapshot() -> Ranges;
        pub(crate) fn insert(range: Range<usize>);
        pub(crate) fn remove(range: Range<usize>);
        pub(crate) fn shift(start: usize, delta: isize);
        pub(crate) fn replace(other: Ranges) -> Ranges;
    }
}

traced! { Store<Ranges> {}, Part {} }

impl Ranges {
    fn snapshot(&self) -> Self {
        self.clone()
    }
}

/// An object at +0 on its way to a C or Objective-C caller, for whom it lasts until it is removed
/// from its collection. Rust code uses the getters that return a [`Retained`].
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(crate) struct Element(NonNull<Object>);

encode! { Element => "@", Option<Element> => "@", }

impl Element {
    #[inline(always)]
    pub(crate) fn of(object: &Object) -> Self {
        Self(NonNull::from(object))
    }

    #[inline(always)]
    pub(crate) fn as_ptr(self) -> *mut Object {
        self.0.as_ptr()
    }

    /// # Safety
    /// The object lasts for `'a`.
    #[inline(always)]
    pub(crate) unsafe fn as_object<'a>(self) -> &'a Object {
        // SAFETY: as the caller promises.
        unsafe { self.0.as_ref() }
    }
}

/// Keeps a collection alive while user code runs. If that code gave up the last other reference, the
/// collection goes to the pool, so that the caller's receiver and its elements are still good.
pub(crate) struct KeepAlive(Option<Retained>);

impl KeepAlive {
    #[inline]
    pub(crate) fn new(object: &Object) -> Self {
        Self(Some(object.retain()))
    }
}

impl Drop for KeepAlive {
    #[inline]
    fn drop(&mut self) {
        if let Some(last) = self.0.take_if(|object| object.root_count() == 1) {
            last.autorelease();
        }
    }
}
