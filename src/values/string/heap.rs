//! Counted strings. One class holds them all, as on Apple's systems, and what follows its fields,
//! the *tail*, differs:
//!
//! | String | Tail |
//! |---|---|
//! | immutable | the units, in one byte each and with a NUL if they are all ASCII |
//! | immutable, in a block from `malloc` | nothing |
//! | mutable | a [`Mutable`] |

use std::cell::UnsafeCell;
use std::mem::{self, ManuallyDrop, MaybeUninit};
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::borrows::{Borrow, Borrows};
use super::text::bytes;
use super::{Builder, HeapString, Str, Text, gap};
use crate::object::{NoMemory, Retained};

const WIDE: usize = 1 << 0;
/// The units are not in the tail.
const OUTSIDE: usize = 1 << 1;
const MUTABLE: usize = 1 << 2;
/// See [`Heap::mark`].
const MARKED: usize = 1 << 3;
const LENGTH_SHIFT: u32 = 4;

#[repr(C)]
pub(crate) struct Heap {
    /// The length, above the flags.
    shape: AtomicUsize,
    /// The address of the units if they are outside. Otherwise the hash, or 0 before it is known.
    word: AtomicUsize,
}

/// The string's text is the end of the builder's: see [`gap`].
struct Mutable {
    builder: UnsafeCell<Builder>,
    borrows: Borrows,
}

fn shape_of(text: Text) -> usize {
    text.len() << LENGTH_SHIFT | if text.is_wide() { WIDE } else { 0 }
}

#[inline(always)]
fn allocate<T>(
    shape: usize,
    word: usize,
    count: usize,
    fill: impl FnOnce(&mut [MaybeUninit<T>]),
) -> Result<Retained<Str>, NoMemory> {
    let (shape, word) = (shape.into(), word.into());
    // Until the tail is filled, dropping the string would read it.
    let heap = ManuallyDrop::new(Heap { shape, word });
    HeapString::make_and_fill(count, || (ManuallyDrop::into_inner(heap),), fill)
        .map(Retained::upcast)
}

/// An immutable string of the parts in a row, in units of type `T`, which `copy` writes.
#[inline(always)]
fn with_units_inside<T, const N: usize>(
    parts: [Text; N],
    copy: impl Fn(Text, &mut [MaybeUninit<T>]),
    terminator: Option<T>,
) -> Result<Retained<Str>, NoMemory> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    let count = length + usize::from(terminator.is_some());
    let width = if size_of::<T>() == 1 { 0 } else { WIDE };
    allocate(
        length << LENGTH_SHIFT | width,
        0,
        count,
        #[inline(always)]
        |mut tail| {
            for part in parts {
                copy(part, tail);
                tail = &mut tail[part.len()..];
            }
            if let Some(terminator) = terminator {
                tail[0].write(terminator);
            }
        },
    )
}

/// The parts in a row, with one byte for each unit. They must be ASCII.
#[inline(always)]
pub(super) fn narrow<const N: usize>(parts: [Text; N]) -> Result<Retained<Str>, NoMemory> {
    with_units_inside(parts, bytes::copy_narrowed, Some(0))
}

/// The parts in a row, with two bytes for each unit.
#[inline]
pub(super) fn wide<const N: usize>(parts: [Text; N]) -> Result<Retained<Str>, NoMemory> {
    with_units_inside(parts, |part, tail| part.copy_to(tail), None)
}

/// # Safety
/// The text starts a block from `malloc` that nothing will change, and that the result is to free.
pub(super) unsafe fn adopting(text: Text) -> Result<Retained<Str>, NoMemory> {
    allocate::<u8>(shape_of(text) | OUTSIDE, text.address(), 0, |_| {})
}

pub(super) fn mutable(mut builder: Builder) -> Result<Retained<Str>, NoMemory> {
    builder.complete()?;
    builder.reserve(0, false)?;
    builder.terminate();
    let text = builder.text();
    let shape = shape_of(text) | MUTABLE | OUTSIDE;
    // Moving a builder leaves its units in place.
    allocate(shape, text.address(), 1, |tail| {
        tail[0].write(Mutable {
            builder: builder.into(),
            borrows: Borrows::default(),
        });
    })
}

impl Heap {
    #[inline(always)]
    fn tail(&self) -> *const u8 {
        // The reference covers the fields alone; the allocation's own provenance has been exposed.
        ptr::with_exposed_provenance(ptr::from_ref(self).addr() + size_of::<Self>())
    }

    #[inline(always)]
    fn has(&self, flags: usize) -> bool {
        self.shape.load(Relaxed) & flags != 0
    }

    #[inline(always)]
    pub(super) fn is_mutable(&self) -> bool {
        self.has(MUTABLE)
    }

    /// Whether ASCII text is followed by a NUL.
    #[inline(always)]
    pub(super) fn is_terminated(&self) -> bool {
        self.shape.load(Relaxed) & (OUTSIDE | MUTABLE) != OUTSIDE
    }

    #[inline(always)]
    fn state(&self) -> Option<&Mutable> {
        // SAFETY: that is the tail of a mutable string.
        self.is_mutable().then(|| unsafe { &*self.tail().cast() })
    }

    /// # Safety
    /// The result is not used after an edit, unless that edit finds the buffer borrowed.
    #[inline(always)]
    pub(super) unsafe fn current_text(&self) -> Text<'_> {
        let shape = self.shape.load(Relaxed);
        let units = match shape & OUTSIDE {
            0 => self.tail(),
            _ => ptr::with_exposed_provenance(self.word.load(Relaxed)),
        };
        // SAFETY: the shape describes the units, from creation and after each edit.
        unsafe { Text::from_raw(units, shape >> LENGTH_SHIFT, shape & WIDE != 0) }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.shape.load(Relaxed) >> LENGTH_SHIFT
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<u16> {
        // SAFETY: the text is used at once.
        unsafe { self.current_text() }.get(index)
    }

    /// `None` for a mutable string.
    #[inline(always)]
    pub(super) fn immutable_text(&self) -> Option<Text<'_>> {
        // SAFETY: there will be no edit.
        (!self.is_mutable()).then(|| unsafe { self.current_text() })
    }

    /// What keeps the current text valid through edits. An immutable string needs nothing.
    #[inline(always)]
    pub(super) fn borrow(&self) -> Option<Borrow<'_>> {
        self.state().map(|state| state.borrows.begin())
    }

    /// The text, if it is ASCII and never changes.
    #[inline(always)]
    pub(super) fn immutable_ascii(&self) -> Option<&[u8]> {
        match self.immutable_text()? {
            Text::Ascii(ascii) => Some(ascii),
            Text::Wide(_) => None,
        }
    }

    #[inline(always)]
    pub(super) fn known_hash(&self) -> Option<usize> {
        Some(self.word.load(Relaxed)).filter(|&hash| hash != 0 && !self.has(OUTSIDE))
    }

    /// Threads that race here store the same value.
    pub(super) fn remember_hash(&self, hash: usize) {
        if !self.has(OUTSIDE) {
            self.word.store(hash, Relaxed);
        }
    }

    /// Sets a mark that lasts until any of the present units change, and says whether it was set.
    /// It tells a cache that goes by address that this is still the same text.
    pub(super) fn mark(&self) -> bool {
        self.has(MARKED) || self.shape.fetch_or(MARKED, Relaxed) & MARKED != 0
    }

    /// Appends text, if the string is mutable and has room for it as it is stored.
    #[inline(always)]
    pub(super) fn append_if_room(&self, text: Text) -> bool {
        self.append_by(text.len(), |builder| {
            let fits =
                builder.capacity() - builder.len() > text.len() && !builder.must_widen_for(text);
            if fits {
                builder.push(text);
                builder.terminate();
            }
            fits
        })
    }

    /// The same with no call, if the string is ASCII too.
    #[inline(always)]
    pub(super) fn append_ascii_if_room(&self, ascii: &[u8]) -> bool {
        self.append_by(
            ascii.len(),
            #[inline(always)]
            |builder| builder.push_in_place(ascii),
        )
    }

    /// `push` adds that many units and moves none, or else returns false.
    #[inline(always)]
    fn append_by(&self, units: usize, push: impl FnOnce(&mut Builder) -> bool) -> bool {
        let Some(state) = self.state() else {
            return false;
        };
        // SAFETY: a reference to the builder never outlasts a method of this type, and the units
        // that may be borrowed stay as they are.
        let appended = push(unsafe { &mut *state.builder.get() });
        if appended {
            let shape = self.shape.load(Relaxed) + (units << LENGTH_SHIFT);
            self.shape.store(shape, Relaxed);
        }
        appended
    }

    /// Panics unless the string is mutable and has the range. After an error, nothing has changed.
    #[inline]
    pub(super) fn replace(&self, range: Range<usize>, text: Text) -> Result<(), NoMemory> {
        let Mutable { builder, borrows } = self.state().expect("the string is mutable");
        // SAFETY: a reference to the builder never outlasts a method of this type. Borrowed units,
        // which `text` may be, are only read.
        let builder = unsafe { &mut *builder.get() };
        let mut gap = builder.len() - self.len();
        if borrows.is_borrowed() || gap::wants_new_buffer(builder, gap, &range, text) {
            let old = builder.text().skip(gap);
            let new = Builder::joined(&[old.slice(0..range.start), text, old.skip(range.end)])?;
            borrows.retire(mem::replace(builder, new));
            gap = 0;
        } else {
            gap = gap::replace(builder, gap, range, text)?;
        }
        builder.terminate();
        let text = builder.text().skip(gap);
        let shape = shape_of(text) | MUTABLE | OUTSIDE;
        self.shape.store(shape, Relaxed);
        self.word.store(text.address(), Relaxed);
        Ok(())
    }
}

impl Drop for Heap {
    #[inline]
    fn drop(&mut self) {
        let address = *self.word.get_mut();
        // SAFETY: the string owns its state or its block, and nothing borrows from it any more.
        unsafe {
            if self.is_mutable() {
                self.tail().cast::<Mutable>().cast_mut().drop_in_place();
            } else if self.has(OUTSIDE) {
                libc::free(ptr::with_exposed_provenance_mut(address));
            }
        }
    }
}
