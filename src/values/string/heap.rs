//! Counted strings. One class holds both kinds, as on Apple's systems.
//!
//! An immutable string's units follow its payload, in one byte each and with a NUL if they are all
//! ASCII. A mutable string has a [`Builder`] there instead, and its text is the end of the
//! builder's: what is deleted near the front leaves a gap, so that the rest need not move.

use std::cell::Cell;
use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::text::{all_ascii, bytes};
use super::{Builder, HEAP_STRING, Str, Text};
use crate::object::{NoMemory, Retained};
use crate::sys::fatal;

const WIDE: usize = 1 << 0;
const MUTABLE: usize = 1 << 1;
const LENGTH_SHIFT: u32 = 2;

#[repr(C)]
pub(crate) struct Heap {
    /// The length, above the two flags.
    shape: Cell<usize>,
    /// If immutable, the hash, or 0 before it is known. If mutable, the address of the units.
    word: AtomicUsize,
}

/// An immutable string whose `tail` bytes are filled in by `fill`.
#[inline(always)]
fn allocate(shape: usize, tail: usize, fill: impl FnOnce(NonNull<u8>)) -> Retained<Str> {
    let payload = Heap {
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

/// For units of which at least one is beyond ASCII.
pub(super) fn from_wide(units: &[u16]) -> Retained<Str> {
    debug_assert!(!all_ascii(units));
    allocate(
        units.len() << LENGTH_SHIFT | WIDE,
        size_of_val(units),
        |tail| {
            // SAFETY: the tail is new, has this size, and is aligned like the payload.
            unsafe {
                tail.cast()
                    .copy_from_nonoverlapping(NonNull::from(units).cast::<u16>(), units.len())
            }
        },
    )
}

pub(super) fn mutable(builder: Builder) -> Retained<Str> {
    let shape = builder.len() << LENGTH_SHIFT | MUTABLE;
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

    /// ASCII text is followed by a NUL.
    #[inline(always)]
    pub(super) fn text(&self) -> Text<'_> {
        let units = match self.is_mutable() {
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
        Some(self.word.load(Relaxed)).filter(|&hash| hash != 0 && !self.is_mutable())
    }

    /// Whether both are immutable and have the same ASCII text, of a length that needs no call.
    #[inline(always)]
    pub(super) fn has_same_short_text(&self, other: &Self) -> bool {
        let (shape, length) = (self.shape.get(), self.shape.get() >> LENGTH_SHIFT);
        // SAFETY: an immutable ASCII string's tail has that many bytes.
        let ascii =
            |heap: &Self| unsafe { std::slice::from_raw_parts(heap.tail().as_ptr(), length) };
        shape == other.shape.get()
            && shape & (MUTABLE | WIDE) == 0
            && (8..=32).contains(&length)
            && bytes::equal(ascii(self), ascii(other))
    }

    /// Threads that race here store the same value.
    pub(super) fn remember_hash(&self, hash: usize) {
        if !self.is_mutable() {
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
        unsafe { self.edit(|builder, gap| replace_after_gap(builder, gap, range, text)) }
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
        self.shape.set(text.len() << LENGTH_SHIFT | MUTABLE | width);
        self.word.store(text.addresses().start, Relaxed);
    }
}

/// Replaces `range` of the text that follows the gap, and returns the gap's new length.
fn replace_after_gap(builder: &mut Builder, gap: usize, range: Range<usize>, text: Text) -> usize {
    let (start, end) = (gap + range.start, gap + range.end);
    let (before, after) = (range.start, builder.len() - end);
    if before == 0 && after == 0 {
        builder.replace(0..end, text);
        return 0;
    }
    if before >= after || text.len() >= range.len() {
        builder.replace(start..end, text);
        return gap;
    }
    let wider_gap = gap + range.len() - text.len();
    builder.copy_within(gap..start, wider_gap);
    builder.replace(end - text.len()..end, text);
    if wider_gap <= builder.len() / 2 {
        return wider_gap;
    }
    // This moves fewer units than were deleted, so each deleted unit costs constant time.
    builder.replace(0..wider_gap, Text::EMPTY);
    0
}

impl Drop for Heap {
    #[inline]
    fn drop(&mut self) {
        if self.is_mutable() {
            // SAFETY: a mutable string's tail is a builder, and dies with it.
            unsafe { self.tail().cast::<Builder>().drop_in_place() }
        }
    }
}
