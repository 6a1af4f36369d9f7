//! Listing the strong references in a built-in object's fields, for the report of retain cycles.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::sync::OnceLock;
use std::sync::atomic;

use super::{Object, Retained, View};
use crate::class::{Class, Holder, Sel};
use crate::sys::mutex::Mutex;

/// What the fields of a built-in class are made of. It is used only while no other thread runs, and
/// must send no message.
#[diagnostic::on_unimplemented(
    note = "list its fields that hold objects with `traced!`, or wrap a foreign type in `Untraced`"
)]
pub(crate) trait Trace {
    /// Shows the tracer each object that the value keeps alive.
    fn trace(&self, _: &mut Tracer<'_>) {}
}

pub(crate) struct Tracer<'a> {
    holder: Holder,
    visit: &'a mut dyn FnMut(Holder, Option<&Object>),
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(
        field: &'static str,
        visit: &'a mut dyn FnMut(Holder, Option<&Object>),
    ) -> Self {
        let holder = Holder::Field(field);
        Self { holder, visit }
    }

    pub(crate) fn strong(&mut self, object: &Object) {
        (self.visit)(self.holder, Some(object));
    }

    /// For a collection, whose references go by a role such as "key" and not by their field.
    pub(crate) fn strong_as(&mut self, role: &'static str, object: &Object) {
        (self.visit)(Holder::Role(role), Some(object));
    }

    /// For what may keep objects alive, but cannot be looked into.
    pub(crate) fn cannot_follow(&mut self) {
        (self.visit)(self.holder, None);
    }
}

/// Implements [`Trace`] through the fields named: `traced! { Entry { key, value }, Options {} }`.
macro_rules! traced {
    ($($type:ty { $($field:tt),* }),* $(,)?) => {$(
        impl $crate::object::Trace for $type {
            fn trace(&self, _tracer: &mut $crate::object::Tracer<'_>) {
                $($crate::object::Trace::trace(&self.$field, _tracer);)*
            }
        }
    )*};
}
pub(crate) use traced;

traced! {
    () {}, bool {}, u8 {}, u16 {}, u32 {}, u64 {}, usize {}, i8 {}, i16 {}, i32 {}, i64 {}, isize {},
    f32 {}, f64 {}, String {}, std::ffi::CString {}, Sel {}, &'static Class {},
    atomic::AtomicBool {}, atomic::AtomicU8 {}, atomic::AtomicU32 {}, atomic::AtomicU64 {},
    atomic::AtomicUsize {}, atomic::AtomicIsize {},
}

/// A value of a type from elsewhere, which holds no object.
#[derive(Default)]
pub(crate) struct Untraced<T>(pub(crate) T);

impl<T> Trace for Untraced<T> {}

/// What can be copied owns nothing.
impl<T: Copy> Trace for Cell<T> {}

impl<T: View> Trace for Retained<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.strong(self.as_object());
    }
}

/// One that is held may be halfway through a change.
impl<T: Trace + Default> Trace for Mutex<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        match self.try_lock() {
            Some(value) => value.trace(tracer),
            None => tracer.cannot_follow(),
        }
    }
}

impl<T: Trace> Trace for RefCell<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        match self.try_borrow() {
            Ok(value) => value.trace(tracer),
            Err(_) => tracer.cannot_follow(),
        }
    }
}

impl<A: Trace, B: Trace> Trace for (A, B) {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.0.trace(tracer);
        self.1.trace(tracer);
    }
}

macro_rules! containers {
    ($([$($generics:tt)*] $type:ty => |$this:ident| $contents:expr;)*) => {$(
        impl<T: Trace, $($generics)*> Trace for $type {
            fn trace(&self, tracer: &mut Tracer<'_>) {
                let $this = self;
                $contents.into_iter().for_each(|item| T::trace(&item, tracer));
            }
        }
    )*};
}

containers! {
    [] Option<T> => |this| this;
    [] Box<T> => |this| [&**this];
    [] Box<[T]> => |this| this.iter();
    [const N: usize] [T; N] => |this| this;
    [] Vec<T> => |this| this;
    [] VecDeque<T> => |this| this;
    [K] BTreeMap<K, T> => |this| this.values();
    [] OnceCell<T> => |this| this.get();
    [] OnceLock<T> => |this| this.get();
    [] crate::sys::once::Once<T> => |this| this.get();
}
