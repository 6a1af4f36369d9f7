//! The header word.
//!
//! ```text
//!  63     52   51       50         49      48   47        3   2      1       0
//! [  count  |spilled|displaced|associated|weak|    class    |dying|counted|cell]
//! ```
//!
//! A *bare* header has only a class, and may lie in read-only memory. A literal, a class or a stack
//! block with one is immortal. An object in the program's own memory is counted by [`external`].
//! `<objrt/counting.h>` repeats `cell` and the count for its inline code.

use std::sync::atomic::Ordering;

use super::{Object, external};
use crate::class::{CLASS_MASK, Class, Flags, NS_OBJECT_CLASS, late_overrides};
use crate::sys::atomic::{AcqRel, Acquire, AtomicUsize, Relaxed, Release};
use crate::sys::futex::Spin;
use crate::sys::thread;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Header(pub(super) usize);

/// The object lies in a cell of our own heap and was born with no counting methods of its own, so the
/// fast paths may count and free it. Under a sanitizer or a debugging switch, none has this.
pub(crate) const CELL: usize = 1 << 0;
/// The count is in the header, which is not bare.
pub(super) const COUNTED: usize = 1 << 1;
/// The last release has happened. Its reference stays in the count until the memory is freed, so
/// that a release from `dealloc` can be told from one that comes too late.
pub(super) const DYING: usize = 1 << 2;
// These say which side tables may know the object, and are never cleared.
pub(super) const WEAKLY_HELD: usize = 1 << 48;
pub(super) const ASSOCIATED: usize = 1 << 49;
/// A C++ handle to it names a base class that lies at an unusual offset. Only `<objrt.hpp>` reads this.
pub(crate) const DISPLACED_BASE: usize = 1 << 50;
/// Part of the count is in the spill table. Then the inline count is at least 1.
pub(super) const SPILLED: usize = 1 << 51;

pub(crate) const COUNT_SHIFT: u32 = 52;
/// Without [`COUNTED`]: the object is immortal, though its class would not say so.
const IMMORTAL: usize = 1 << COUNT_SHIFT;
pub(super) const MOST_INLINE: usize = if cfg!(any(tiny, loom)) {
    3
} else {
    usize::MAX >> COUNT_SHIFT
};

impl Header {
    /// Of a new object, with a count of 1.
    #[inline(always)]
    pub(super) fn new(class: &Class, is_cell: bool) -> Self {
        Self(class.bits() | COUNTED | if is_cell { CELL } else { 0 }).plus(1)
    }

    #[inline(always)]
    pub(super) fn has(self, flags: usize) -> bool {
        self.0 & flags != 0
    }

    /// Whether the fast paths may count the object.
    #[inline(always)]
    pub(super) fn is_counted_inline(self) -> bool {
        const { assert!(CELL == 1) };
        // loom's objects are not cells, but must take the same paths.
        self.has(if cfg!(loom) {
            COUNTED
        } else {
            late_overrides::header_mask()
        })
    }

    /// Whether the object has no count anywhere.
    #[inline(always)]
    pub(super) fn is_immortal(self) -> bool {
        let class = self.class();
        // A program cannot fill in the other built-in classes, so their bare instances are the library's.
        let is_static = || {
            class.kind() != 0
                || class.has(Flags::META | Flags::ZOMBIE | Flags::BUILTIN)
                    && !class.is(NS_OBJECT_CLASS)
        };
        !self.has(COUNTED) && (is_static() || self.has(IMMORTAL))
    }

    /// Whether the count is kept by [`external`].
    #[inline(always)]
    pub(super) fn is_external(self) -> bool {
        !self.has(COUNTED) && !self.is_immortal()
    }

    /// Whether retaining and releasing do nothing, and send no message.
    #[inline(always)]
    pub(super) fn ignores_counting(self) -> bool {
        self.is_immortal() && !self.class().has(Flags::CUSTOM_COUNTING)
    }

    #[inline(always)]
    pub(super) fn has_all(self, flags: usize) -> bool {
        self.0 & flags == flags
    }

    #[inline(always)]
    pub(super) fn with(self, flags: usize) -> Self {
        Self(self.0 | flags)
    }

    #[inline(always)]
    pub(super) fn without(self, flags: usize) -> Self {
        Self(self.0 & !flags)
    }

    #[inline(always)]
    pub(super) fn count(self) -> usize {
        self.0 >> COUNT_SHIFT
    }

    #[inline(always)]
    pub(super) fn without_count(self) -> Self {
        self.minus(self.count())
    }

    #[inline(always)]
    pub(super) fn is_full(self) -> bool {
        self.0 >= MOST_INLINE << COUNT_SHIFT
    }

    #[inline(always)]
    pub(super) fn plus(self, references: usize) -> Self {
        Self(self.0 + (references << COUNT_SHIFT))
    }

    #[inline(always)]
    pub(super) fn minus(self, references: usize) -> Self {
        Self(self.0 - (references << COUNT_SHIFT))
    }

    #[inline(always)]
    pub(super) fn class(self) -> &'static Class {
        // SAFETY: a header is an object's first word.
        unsafe { Class::in_word(self.0) }
    }
}

/// An object that is not tagged.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Boxed<'a>(&'a AtomicUsize);

impl Object {
    #[inline(always)]
    pub(super) fn boxed(&self) -> Option<Boxed<'_>> {
        self.word().map(Boxed)
    }

    /// Notes that a side table is about to know the object, and gives its header unless that is bare.
    #[inline(always)]
    pub(super) fn mark(&self, flag: usize) -> Option<Header> {
        let boxed = self.boxed()?;
        let header = boxed.header();
        if !header.has(COUNTED) {
            self.refuse_zombie(None);
        }
        header.has(COUNTED).then(|| {
            if header.has(flag) {
                header
            } else {
                boxed.add_flag(header, flag)
            }
        })
    }

    pub(crate) fn note_displaced_base(&self) {
        self.mark(DISPLACED_BASE);
    }

    /// Whether the last release has happened.
    pub(crate) fn is_dying(&self) -> bool {
        self.boxed().map(Boxed::header).is_some_and(|header| {
            header.has(DYING) || header.is_external() && external::is_dying(self)
        })
    }

    /// Whether retaining and releasing can change anything, overrides aside.
    #[inline]
    pub(crate) fn is_counted(&self) -> bool {
        self.boxed()
            .is_some_and(|boxed| !boxed.header().is_immortal())
    }

    /// Gives a destroyed object a bare header.
    ///
    /// # Safety
    /// The object is on the heap, and fit to be an instance of `class`, which is a zombie's.
    pub(crate) unsafe fn make_immortal(&self, class: &'static Class) {
        if let Some(boxed) = self.boxed() {
            boxed.overwrite(Header(class.bits()));
        }
    }

    /// Makes an object immortal, if it is as it was born. Under a debugging tool it stays counted.
    ///
    /// # Safety
    /// The caller owns a reference. If that is the only one, no other thread can reach the object.
    pub(super) unsafe fn stop_counting(&self) {
        let Some(boxed) = self.boxed() else { return };
        let class = boxed.header().class();
        if boxed.acquire_header() == Header::new(class, true) {
            boxed.overwrite(Header(class.bits()).with(IMMORTAL));
        }
    }

    /// Changes the class, and gives the old one. `None` for a tagged value.
    ///
    /// # Safety
    /// The object is writable, and fit to be an instance of `class`, which is realized.
    pub(crate) unsafe fn set_class(&self, class: &'static Class) -> Option<&'static Class> {
        let boxed = self.boxed()?;
        let stale = CLASS_MASK
            | if class.has(Flags::CUSTOM_COUNTING) {
                CELL
            } else {
                0
            };
        let (Ok(old) | Err(old)) = boxed.update(boxed.header(), |header| {
            let changed = header.without(stale).with(class.bits());
            let needs_flag = header.is_immortal() && !changed.is_immortal();
            Some(changed.with(if needs_flag { IMMORTAL } else { 0 }))
        });
        Some(old.class())
    }
}

impl<'a> Boxed<'a> {
    #[inline(always)]
    pub(super) fn object(self) -> &'a Object {
        // SAFETY: the word starts an object.
        unsafe { &*std::ptr::from_ref(self.0).cast() }
    }

    #[inline(always)]
    pub(super) fn header(self) -> Header {
        Header(self.0.load(Relaxed))
    }

    /// For a release, which may be the last. Acquire: sees what each earlier release published.
    #[inline(always)]
    pub(super) fn acquire_header(self) -> Header {
        Header(self.0.load(Acquire))
    }

    /// Only for a thread that no other can race with.
    #[inline(always)]
    pub(super) fn overwrite(self, header: Header) {
        self.0.store(header.0, Relaxed);
    }

    /// Adds one to the count of `seen`, unless another thread has changed the header since.
    #[inline(always)]
    pub(super) fn try_increment(self, seen: Header) -> bool {
        // Relaxed: the caller's own reference keeps the object alive, so there is nothing to publish.
        self.try_replace(seen, seen.plus(1), Relaxed)
    }

    /// Takes one from the count of `seen`, unless another thread has changed the header since.
    #[inline(always)]
    pub(super) fn try_decrement(self, seen: Header) -> bool {
        // Release: publishes this thread's use of the object to the last release's `acquire_header`.
        self.try_replace(seen, seen.minus(1), Release)
    }

    /// Applies `change` to the header, of which `seen` is this thread's latest reading, unless it
    /// declines. Either way it gives the header that `change` last saw.
    #[inline(always)]
    pub(super) fn update(
        self,
        mut seen: Header,
        change: impl Fn(Header) -> Option<Header>,
    ) -> Result<Header, Header> {
        let mut spin = Spin::default();
        // AcqRel: `change` may be any release, the last one included.
        while !self.try_replace(seen, change(seen).ok_or(seen)?, AcqRel) {
            // Threads that take turns get more done than threads that fight for the cache line.
            spin.pause();
            seen = self.acquire_header();
        }
        Ok(seen)
    }

    /// Gives the header as it was when the flag went in, or was found there.
    #[inline(never)]
    fn add_flag(self, seen: Header, flag: usize) -> Header {
        let (Ok(header) | Err(header)) = self.update(seen, |header| {
            (!header.has(flag)).then(|| header.with(flag))
        });
        header
    }

    /// `seen` is this thread's latest reading of the header.
    #[inline(always)]
    fn try_replace(self, seen: Header, new: Header, order: Ordering) -> bool {
        if thread::is_alone() {
            self.overwrite(new);
            return true;
        }
        self.0
            .compare_exchange(seen.0, new.0, order, Relaxed)
            .is_ok()
    }
}
