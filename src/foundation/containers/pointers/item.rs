//! One pointer in a collection, with whatever ownership the collection has of it.

use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::callbacks::TableFunction;
use super::policy::{Relinquish, Size};
use crate::object::{Object, Retained, Trace, Tracer, weak};
use crate::values::abi::encode;

/// A `void *`, which may be an object, an address or an integer.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(transparent)]
pub(crate) struct Word(pub(super) usize);

/// A word that a method declares as an `id`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Id(pub(super) Word);

encode! { Word => "^v", Id => "@", }

impl Word {
    pub(super) const NULL: Self = Self(0);

    pub(super) fn of(object: &Object) -> Self {
        Self(object.bits())
    }

    pub(super) fn as_ptr<T>(self) -> *mut T {
        std::ptr::with_exposed_provenance_mut(self.0)
    }

    /// # Safety
    /// It is null, or an object that lasts for `'a`.
    #[inline(always)]
    pub(super) unsafe fn as_object<'a>(self) -> Option<&'a Object> {
        // SAFETY: as the caller promises.
        unsafe { Object::from_bits(self.0) }
    }
}

/// A clone keeps the pointer good while user code runs, even if that removes it from the collection.
#[derive(Clone)]
pub(super) enum Item {
    Unowned(Word),
    Strong(Retained),
    Weak(Arc<WeakSlot>),
    Owned(Arc<Owned>),
}

#[derive(Default)]
pub(super) struct WeakSlot(weak::Slot);

impl Drop for WeakSlot {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

/// A pointer that a function gives up.
pub(super) struct Owned {
    pub(super) word: Word,
    pub(super) release: Release,
}

pub(super) enum Release {
    Function(Relinquish, Option<Size>),
    /// With the table to pass, which is nil once a copy of that table shares the pointer.
    Callback(TableFunction, AtomicUsize),
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the program gave the function for such pointers.
        unsafe {
            match &self.release {
                Release::Function(relinquish, size) => relinquish(self.word, *size),
                Release::Callback(release, table) => release(Word(table.load(Relaxed)), self.word),
            }
        }
    }
}

impl Item {
    pub(super) const NULL: Self = Self::Unowned(Word::NULL);

    pub(super) fn weak(object: &Object) -> Self {
        let slot = Arc::<WeakSlot>::default();
        slot.0.init(Some(object));
        Self::Weak(slot)
    }

    /// The pointer. A weak one is only for comparing: it is null after its object's `dealloc`.
    #[inline(always)]
    pub(super) fn word(&self) -> Word {
        match self {
            Self::Unowned(word) => *word,
            Self::Strong(object) => Word::of(object),
            Self::Weak(slot) => Word(slot.0.address()),
            Self::Owned(owned) => owned.word,
        }
    }

    #[inline(always)]
    pub(super) fn is_dead(&self) -> bool {
        matches!(self, Self::Weak(slot) if slot.0.address() == 0)
    }

    /// An item that is not weak, unless the object is dying.
    #[inline]
    pub(super) fn strengthen(self) -> Option<Self> {
        match self {
            Self::Weak(slot) => slot.0.load().map(Self::Strong),
            other => Some(other),
        }
    }

    /// A clone, if making and dropping it runs no user code.
    #[inline]
    pub(super) fn clone_directly(&self) -> Option<Self> {
        match self {
            Self::Unowned(word) => Some(Self::Unowned(*word)),
            Self::Strong(object) if !object.counts_itself() => Some(Self::Strong(object.clone())),
            _ => None,
        }
    }

    /// For a copy of the collection.
    pub(super) fn share(self) -> Self {
        if let Self::Owned(owned) = &self
            && let Release::Callback(_, table) = &owned.release
        {
            table.store(0, Relaxed);
        }
        self
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Peeked {
        // SAFETY: the duplicate is never dropped.
        Peeked(ManuallyDrop::new(unsafe { std::ptr::read(self) }))
    }
}

impl Trace for Item {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        match self {
            Self::Strong(object) => tracer.strong_as("element", object),
            Self::Owned(_) => tracer.cannot_follow(),
            Self::Unowned(_) | Self::Weak(_) => {}
        }
    }
}

/// An item that is still its collection's, but does not borrow the storage, which a `retain` could change.
pub(super) struct Peeked(ManuallyDrop<Item>);

impl Peeked {
    /// # Safety
    /// The item is still in its collection.
    #[inline(always)]
    pub(super) unsafe fn to_item(&self) -> Item {
        Item::clone(&self.0)
    }

    /// The pointer at +0, for a caller in C or Objective-C. A weak one lasts until the pool ends.
    ///
    /// # Safety
    /// The item is still in its collection.
    #[inline(always)]
    pub(super) unsafe fn lend(&self) -> Option<Word> {
        match &*self.0 {
            Item::Weak(slot) => Some(Word(
                Arc::clone(slot).0.load()?.autorelease().expose_provenance(),
            )),
            other => Some(other.word()),
        }
    }
}
