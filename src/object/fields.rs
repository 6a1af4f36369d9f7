//! Fields through which a built-in object refers to another, as an atomic property does.

use std::marker::PhantomData;

use super::{Object, Retained, Trace, Tracer, View, property, weak};

/// Owns a `T`, or holds nil. Any thread may read or write it.
pub(crate) struct Strong<T: View = Object>(property::Strong, PhantomData<Retained<T>>);

impl<T: View> Strong<T> {
    #[inline]
    pub(crate) fn get(&self) -> Option<Retained<T>> {
        // SAFETY: only a `T` is ever stored.
        (self.0).get_atomically(|value| unsafe { value.cast_unchecked() })
    }

    #[cfg(any(feature = "keys", feature = "threads"))]
    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        !self.0.holds(None)
    }

    #[inline]
    pub(crate) fn set(&self, value: Option<Retained<T>>) {
        self.0.set_atomically(value.map(Retained::into_object));
    }
}

impl<T: View> Default for Strong<T> {
    fn default() -> Self {
        Self(property::Strong::default(), PhantomData)
    }
}

impl<T: View> Drop for Strong<T> {
    fn drop(&mut self) {
        self.0.clear();
    }
}

impl<T: View> Trace for Strong<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        (self.0.get().into_iter()).for_each(|value| tracer.strong(value));
    }
}

/// Refers to a `T` until that dies. Any thread may read or write it.
///
/// The runtime knows a weak slot by its address, so the slot is boxed and the handle free to move.
pub(crate) struct Weak<T: View = Object>(Box<weak::Slot>, PhantomData<Retained<T>>);

impl<T: View> Weak<T> {
    pub(crate) fn new(value: Option<&T>) -> Self {
        let slot = Box::<weak::Slot>::default();
        slot.init(value.map(T::as_object));
        Self(slot, PhantomData)
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<Retained<T>> {
        // SAFETY: only a `T` is ever stored.
        self.0.load().map(|value| unsafe { value.cast_unchecked() })
    }

    /// That of the value until its `dealloc` has run, and then 0. It runs none of the program's code.
    #[cfg(any(feature = "keys", feature = "threads"))]
    #[inline]
    pub(crate) fn address(&self) -> usize {
        self.0.address()
    }

    pub(crate) fn set(&self, value: Option<&T>) {
        self.0.store(value.map(T::as_object));
    }
}

impl<T: View> Default for Weak<T> {
    fn default() -> Self {
        Self::new(None)
    }
}

impl<T: View> Drop for Weak<T> {
    fn drop(&mut self) {
        self.0.destroy();
    }
}

impl<T: View> Trace for Weak<T> {}

/// An object that the program has registered, such as an observer. It is held weakly, or not at all
/// if its class refuses weak references.
#[cfg(any(feature = "keys", feature = "threads"))]
pub(crate) enum Registered {
    Weak(Weak),
    Unretained(usize),
}

#[cfg(any(feature = "keys", feature = "threads"))]
impl Registered {
    /// # Safety
    /// If the object refuses weak references, it is alive whenever [`Self::get`] is called.
    pub(crate) unsafe fn new(object: &Object) -> Self {
        match Weak::new(Some(object)) {
            weak if weak.address() != 0 || object.is_dying() => Self::Weak(weak),
            _ => Self::Unretained(object.bits()),
        }
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<Retained> {
        match self {
            Self::Weak(weak) => weak.get(),
            // SAFETY: as the caller of `new` promised.
            Self::Unretained(bits) => unsafe { Object::from_bits(*bits) }.map(View::retain),
        }
    }

    /// As [`Weak::address`].
    #[inline]
    pub(crate) fn address(&self) -> usize {
        match self {
            Self::Weak(weak) => weak.address(),
            Self::Unretained(bits) => *bits,
        }
    }
}

#[cfg(any(feature = "keys", feature = "threads"))]
impl Trace for Registered {}
