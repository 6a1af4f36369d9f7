//! Counted strings. One class holds both kinds, as on Apple's systems.
//!
//! An immutable string's units follow its payload, in one byte each and with a NUL if they are all
//! ASCII. A mutable string has a [`Builder`] there instead, and its text is the end of the
//! builder's: edits near the front change the gap before it, so that the rest need not move.
//! A long substring has a reference there to the string whose units it shares.

use std::cell::Cell;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::text::{all_ascii, bytes};
use super::{Builder, HEAP_STRING, Str, Text, gap};
use crate::object::{NoMemory, Retained, View};
use crate::sys::fatal;

const WIDE: usize = 1 << 0;
/// The units do not follow the payload.
pub(super) const OUTSIDE: usize = 1 << 1;
const MUTABLE: usize = 1 << 2;
const LENGTH_SHIFT: u32 = 3;

/// Fewer bytes than this are copied as fast as they are shared.
const SMALLEST_SHARED: usize = 512;

#[repr(C)]
pub(crate) struct Heap {
    /// The length, above the flags.
    shape: Cell<usize>,
    /// The address of the units if they are outside. Otherwise the hash, or 0 before it is known.
    word: AtomicUsize,
}

/// An immutable string whose `tail` bytes are filled in by `fill`.
#[inline(always)]
fn allocate(shape: usize, tail: usize, fill: impl FnOnce(NonNull<u8>)) -> Retained<Str> {
    let payload = || Heap {
        shape: Cell::new(shape),
        word: AtomicUsize::new(0),
    };
    let string = HEAP_STRING
        .make_with_tail(payload, tail)
        .unwrap_or_else(|NoMemory| out_of_memory(tail));
    // SAFETY: the object has this payload, and so is a string.
    unsafe {
        fill(string.payload::<Heap>().tail());
        string.cast_unchecked()
    }
}

#[cold]
fn out_of_memory(size: usize) -> ! {
    fatal!("out of memory for a string of {size} bytes")
}

#[inline(always)]
pub(super) fn from_ascii(ascii: &[u8]) -> Retained<Str> {
    allocate(ascii.len() << LENGTH_SHIFT, ascii.len() + 1, |tail| {
        // SAFETY: the tail is new, and has this size.
        unsafe { bytes::copy_terminated(ascii, 1, tail.as_ptr()) }
    })
}

/// The parts in a row, with two bytes for each unit.
#[inline]
pub(super) fn from_parts<const N: usize>(parts: [Text; N]) -> Retained<Str> {
    let length: usize = parts.iter().map(|part| part.len()).sum();
    allocate(length << LENGTH_SHIFT | WIDE, 2 * length, |tail| {
        let mut next = tail.cast::<u16>().as_ptr();
        for part in parts {
            // SAFETY: the tail is new, has room for every part, and is aligned like the payload.
            unsafe {
                part.copy_to(next);
                next = next.add(part.len());
            }
        }
    })
}

/// A string that shares the units of `part` with `whole`, if they are its own and that is worthwhile.
///
/// They must be at least half of what is kept alive, which bounds the waste. So a loop that keeps
/// dropping the front of a string copies it only each time that it halves.
#[inline(always)]
pub(super) fn sharing(whole: &Str, part: Text) -> Option<Retained<Str>> {
    if part.addresses().len() < SMALLEST_SHARED {
        return None;
    }
    share(whole, part)
}

fn share(whole: &Str, part: Text) -> Option<Retained<Str>> {
    let heap = HEAP_STRING
        .payload(whole)
        .filter(|heap| !heap.is_mutable())?;
    let owner = heap.owner().unwrap_or(whole);
    let text = owner.text_in_place()?;
    let width = match part {
        // ASCII is stored as such, so that its C string lasts as long as it does.
        Text::Wide(units) => (!all_ascii(units)).then_some(WIDE)?,
        // Only the end of the text has its NUL.
        Text::Ascii(_) => (part.addresses().end == text.addresses().end).then_some(0)?,
    };
    if !text.overlaps(part) || 2 * part.len() < text.len() {
        return None;
    }
    let shape = part.len() << LENGTH_SHIFT | OUTSIDE | width;
    // SAFETY: the tail is new, has this size, and is aligned like the payload.
    let string = allocate(shape, size_of::<Retained<Str>>(), |tail| unsafe {
        tail.cast().write(owner.retain())
    });
    let word = &HEAP_STRING.payload(&string)?.word;
    word.store(part.addresses().start, Relaxed);
    Some(string)
}

pub(super) fn mutable(builder: Builder) -> Retained<Str> {
    let shape = builder.len() << LENGTH_SHIFT | MUTABLE | OUTSIDE;
    // SAFETY: the tail is new, has this size, and is aligned like the payload.
    let string = allocate(shape, size_of::<Builder>(), |tail| unsafe {
        tail.cast().write(builder)
    });
    // SAFETY: it has this payload, and nothing has borrowed its text.
    unsafe { string.payload::<Heap>().edit(|_, gap| gap) };
    string
}

impl Heap {
    #[inline(always)]
    fn tail(&self) -> NonNull<u8> {
        // The reference covers the payload alone; the allocation's own provenance has been exposed.
        let address = ptr::from_ref(self).addr() + size_of::<Self>();
        // SAFETY: an address within an object is not 0.
        unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(address)) }
    }

    #[inline(always)]
    pub(super) fn is_mutable(&self) -> bool {
        self.shape.get() & MUTABLE != 0
    }

    #[inline(always)]
    fn is_outside(&self) -> bool {
        self.shape.get() & OUTSIDE != 0
    }

    /// The string whose units this one shares.
    pub(super) fn owner(&self) -> Option<&Str> {
        // SAFETY: that is what the tail holds if the units are outside and do not change.
        (self.is_outside() && !self.is_mutable())
            .then(|| unsafe { &**self.tail().cast::<Retained<Str>>().as_ref() })
    }

    /// ASCII text is followed by a NUL.
    #[inline(always)]
    pub(super) fn text(&self) -> Text<'_> {
        let units = match self.is_outside() {
            true => ptr::with_exposed_provenance(self.word.load(Relaxed)),
            false => self.tail().as_ptr().cast_const(),
        };
        // SAFETY: the shape describes the units, from creation and after each edit.
        unsafe {
            Text::from_raw(
                units,
                self.shape.get() >> LENGTH_SHIFT,
                self.shape.get() & WIDE != 0,
            )
        }
    }

    #[inline(always)]
    pub(super) fn known_hash(&self) -> Option<usize> {
        Some(self.word.load(Relaxed)).filter(|&hash| hash != 0 && !self.is_outside())
    }

    /// The text, if it is ASCII and lies in the object itself.
    #[inline(always)]
    pub(super) fn ascii_inside(&self) -> Option<&[u8]> {
        let shape = self.shape.get();
        // SAFETY: the tail has that many bytes if the units are ASCII and not outside.
        (shape & (OUTSIDE | WIDE) == 0).then(|| unsafe {
            std::slice::from_raw_parts(self.tail().as_ptr(), shape >> LENGTH_SHIFT)
        })
    }

    /// Threads that race here store the same value.
    pub(super) fn remember_hash(&self, hash: usize) {
        if !self.is_outside() {
            self.word.store(hash, Relaxed);
        }
    }

    /// Appends ASCII, if the string is mutable and has room for it as it is stored.
    #[inline(always)]
    pub(super) fn append_in_place(&self, ascii: &[u8]) -> bool {
        // SAFETY: a mutable string's tail is a builder. The units that may be borrowed stay as they are.
        let appended = self.is_mutable()
            && unsafe { self.tail().cast::<Builder>().as_mut() }.push_in_place(ascii);
        if appended {
            self.shape
                .set(self.shape.get() + (ascii.len() << LENGTH_SHIFT));
        }
        appended
    }

    /// # Safety
    /// As for [`Self::edit`], so `text` is not this string's own.
    #[inline(always)]
    pub(super) unsafe fn append(&self, text: Text) {
        // SAFETY: as the caller promises.
        unsafe {
            self.edit(|builder, gap| {
                builder.push(text);
                gap
            })
        }
    }

    /// Panics unless `range` lies within the text.
    ///
    /// # Safety
    /// As for [`Self::append`].
    #[inline(always)]
    pub(super) unsafe fn replace(&self, range: Range<usize>, text: Text) {
        // SAFETY: as the caller promises.
        unsafe { self.edit(|builder, gap| gap::replace(builder, gap, range, text)) }
    }

    /// `change` is given the length of the gap, and returns its new one.
    ///
    /// # Safety
    /// The string is mutable, and no borrow of its text is used again.
    #[inline(always)]
    unsafe fn edit(&self, change: impl FnOnce(&mut Builder, usize) -> usize) {
        // SAFETY: a mutable string's tail is a builder, to which nothing else refers.
        let builder = unsafe { self.tail().cast::<Builder>().as_mut() };
        let gap = builder.len() - (self.shape.get() >> LENGTH_SHIFT);
        let gap = change(builder, gap);
        builder.terminate();
        let text = builder.text().skip(gap);
        let width = if matches!(text, Text::Wide(_)) {
            WIDE
        } else {
            0
        };
        self.shape
            .set(text.len() << LENGTH_SHIFT | MUTABLE | OUTSIDE | width);
        self.word.store(text.addresses().start, Relaxed);
    }
}

impl Drop for Heap {
    #[inline]
    fn drop(&mut self) {
        if !self.is_outside() {
            return;
        }
        // SAFETY: the tail holds what keeps the outside units, and dies with the string.
        unsafe {
            match self.is_mutable() {
                true => self.tail().cast::<Builder>().drop_in_place(),
                false => self.tail().cast::<Retained<Str>>().drop_in_place(),
            }
        }
    }
}
