//! Reading a string. A subclass is read through its primitives, and no further than is needed.

use std::mem::MaybeUninit;
use std::ops::{Range, RangeBounds};
use std::ptr;

use super::borrows::Borrow;
use super::{Builder, Stored, Str, Text, out_of_bounds, within};
use crate::object::{Object, Retained};
use crate::tagged::string as packed;
use crate::values::{Error, Result};

/// A string's text as it was when this was made, whatever happens to the string meanwhile.
///
/// Its fields are whole words with no padding. The compiler then builds it in place, and does not copy
/// it with wide loads that would wait for the narrow stores.
pub(crate) struct Contents<'a> {
    /// Null if the text is in `unpacked`.
    units: *const u8,
    length: usize,
    unit_size: usize,
    unpacked: packed::Text,
    _keeper: Keeper<'a>,
}

/// What keeps a text's units as they are.
enum Keeper<'a> {
    /// They never change.
    Nothing,
    Borrow {
        _borrow: Borrow<'a>,
    },
    Copy {
        _units: Vec<u16>,
    },
}

/// Whether a string may be edited while it is read, as by the program's code. Being ready for that
/// costs a mutable string two atomic operations, so the busiest readers say when it cannot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edits {
    Possible,
    Impossible,
}

impl<'a> Contents<'a> {
    /// # Safety
    /// The units last as long as the keeper, or else for `'a`.
    #[inline(always)]
    unsafe fn new(text: Text, keeper: Keeper<'a>) -> Self {
        Self {
            units: ptr::with_exposed_provenance(text.address()),
            length: text.len(),
            unit_size: 1 + usize::from(text.is_wide()),
            unpacked: packed::Text::default(),
            _keeper: keeper,
        }
    }

    #[inline(always)]
    fn of_tagged(payload: u64) -> Self {
        Self {
            units: ptr::null(),
            length: packed::len(payload),
            unit_size: 1,
            unpacked: packed::decode(payload),
            _keeper: Keeper::Nothing,
        }
    }

    #[inline(always)]
    fn of_copy(units: Vec<u16>) -> Self {
        // SAFETY: moving a vector leaves its units in place.
        unsafe {
            let text = Text::from_raw(units.as_ptr().cast(), units.len(), true);
            Self::new(text, Keeper::Copy { _units: units })
        }
    }

    #[inline(always)]
    pub(crate) fn text(&self) -> Text<'_> {
        let units = match self.units.is_null() {
            true => ptr::from_ref(&self.unpacked).cast(),
            false => self.units,
        };
        // SAFETY: a tagged text starts with its bytes, and the keeper vouches for any other.
        unsafe { Text::from_raw(units, self.length, self.unit_size == 2) }
    }
}

impl<'a> Stored<'a> {
    #[inline(always)]
    fn view(self) -> Contents<'a> {
        // SAFETY: it is ready for edits.
        unsafe { self.view_allowing(Edits::Possible) }
    }

    /// # Safety
    /// `edits` is true of the time that the result is in use.
    #[inline(always)]
    pub(super) unsafe fn view_allowing(self, edits: Edits) -> Contents<'a> {
        // SAFETY: only a mutable string's units change, and a borrow keeps those.
        unsafe {
            match self {
                Self::Heap(heap) => {
                    let keeper = (edits == Edits::Possible)
                        .then(|| heap.borrow())
                        .flatten()
                        .map_or(Keeper::Nothing, |_borrow| Keeper::Borrow { _borrow });
                    Contents::new(heap.current_text(), keeper)
                }
                Self::Constant(constant) => Contents::new(constant.text(), Keeper::Nothing),
                Self::Tagged(payload) => Contents::of_tagged(payload),
            }
        }
    }
}

impl Str {
    /// The number of UTF-16 units.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        match self.stored() {
            Some(Stored::Tagged(payload)) => packed::len(payload),
            Some(Stored::Heap(heap)) => heap.len(),
            Some(Stored::Constant(constant)) => constant.text().len(),
            None => self.ask_length(),
        }
    }

    #[inline(always)]
    pub(crate) fn unit_at(&self, index: usize) -> Result<u16> {
        self.unit(index).ok_or_else(|| self.no_such_index(index))
    }

    #[cold]
    fn no_such_index(&self, index: usize) -> Error {
        out_of_bounds(format_args!("Index {index}"), self.len())
    }

    #[inline(always)]
    pub(super) fn unit(&self, index: usize) -> Option<u16> {
        self.stored_unit(index).or_else(|| self.ask_unit(index))
    }

    /// `None` for a subclass too.
    #[inline(always)]
    pub(super) fn stored_unit(&self, index: usize) -> Option<u16> {
        match self.stored()? {
            Stored::Tagged(payload) => packed::byte_at(payload, index).map(u16::from),
            Stored::Heap(heap) => heap.get(index),
            Stored::Constant(constant) => constant.text().get(index),
        }
    }

    /// What `getCharacters:range:` does unless a subclass has its own.
    pub(crate) fn get_units(
        &self,
        range: Range<usize>,
        buffer: &mut [MaybeUninit<u16>],
    ) -> Result<()> {
        if !self.is_subclass() {
            // SAFETY: it only copies.
            return unsafe { self.glance(range, |text| text.copy_to(buffer)) };
        }
        self.ask_each_into(within(&range, self.len())?, buffer);
        Ok(())
    }

    /// The text, if it lies in memory and never changes.
    #[inline(always)]
    pub(crate) fn immutable_text(&self) -> Option<Text<'_>> {
        match self.stored()? {
            Stored::Tagged(_) => None,
            Stored::Heap(heap) => heap.immutable_text(),
            Stored::Constant(constant) => Some(constant.text()),
        }
    }

    /// The first eight bytes as one number that orders as they do, if the string is ASCII that never
    /// changes and they are at hand. A shorter text ends in zeros.
    #[inline(always)]
    pub(super) fn sort_key(&self) -> Option<u64> {
        Some(u64::from_be_bytes(match self.stored()? {
            Stored::Tagged(payload) => packed::first_eight(payload),
            Stored::Heap(heap) => *heap.immutable_ascii()?.first_chunk()?,
            Stored::Constant(constant) => *constant.ascii()?.first_chunk()?,
        }))
    }

    /// The string's own units, if they are ASCII and end in a NUL. They last until it changes.
    #[inline(always)]
    pub(crate) fn c_string_in_place(&self) -> Option<*const u8> {
        let start = |text: Text| match text {
            Text::Ascii(ascii) => Some(ascii.as_ptr()),
            Text::Wide(_) => None,
        };
        match self.stored()? {
            // SAFETY: only the address is kept.
            Stored::Heap(heap) if heap.is_terminated() => start(unsafe { heap.current_text() }),
            Stored::Constant(constant) => start(constant.text()),
            _ => None,
        }
    }

    /// The text of `object`, if it is one of the library's own strings.
    pub(crate) fn stored_contents(object: &Object) -> Option<Contents<'_>> {
        Stored::of(object).map(Stored::view)
    }

    /// A subclass is copied, and that can fail.
    #[inline(always)]
    pub(crate) fn try_view(&self) -> Result<Contents<'_>> {
        self.try_view_of_length(|| self.ask_length())
    }

    /// The same for a caller that may know the length of a subclass already.
    #[inline(always)]
    pub(super) fn try_view_of_length(
        &self,
        length: impl FnOnce() -> usize,
    ) -> Result<Contents<'_>> {
        match self.stored() {
            Some(stored) => Ok(stored.view()),
            None => Ok(Contents::of_copy(self.ask_units(0..length())?)),
        }
    }

    /// The same for a caller that cannot return an error. It raises, as the subclass's own methods may.
    #[inline(always)]
    pub(crate) fn view(&self) -> Contents<'_> {
        self.try_view()
            .unwrap_or_else(|_| crate::values::no_memory::raise())
    }

    /// Calls `read` with a part of the text.
    #[inline(always)]
    pub(crate) fn read_range<R>(
        &self,
        range: impl RangeBounds<usize>,
        read: impl FnOnce(Text) -> R,
    ) -> Result<R> {
        // SAFETY: it is ready for edits.
        unsafe { self.read_allowing(Edits::Possible, range, read) }
    }

    /// The same, for less.
    ///
    /// # Safety
    /// `read` neither edits this string nor runs the program's code.
    #[inline(always)]
    pub(super) unsafe fn glance<R>(
        &self,
        range: impl RangeBounds<usize>,
        read: impl FnOnce(Text) -> R,
    ) -> Result<R> {
        // SAFETY: as the caller promises.
        unsafe { self.read_allowing(Edits::Impossible, range, read) }
    }

    /// # Safety
    /// `edits` is true of `read`.
    #[inline(always)]
    pub(super) unsafe fn read_allowing<R>(
        &self,
        edits: Edits,
        range: impl RangeBounds<usize>,
        read: impl FnOnce(Text) -> R,
    ) -> Result<R> {
        let (contents, copied);
        let text = match self.stored() {
            Some(stored) => {
                // SAFETY: as the caller promises.
                contents = unsafe { stored.view_allowing(edits) };
                let whole = contents.text();
                whole.slice(within(&range, whole.len())?)
            }
            None => {
                copied = self.ask_units(within(&range, self.len())?)?;
                Text::Wide(&copied)
            }
        };
        Ok(read(text))
    }

    /// A new string that `rewrite` makes from this one's text.
    #[inline]
    pub(crate) fn map(&self, rewrite: impl FnOnce(Text) -> Builder) -> Result<Retained<Str>> {
        rewrite(self.try_view()?.text()).finish()
    }

    /// The same, where `rewrite` gives `None` for a text that stays as it is.
    #[inline]
    pub(crate) fn map_or_keep(
        &self,
        rewrite: impl FnOnce(Text) -> Option<Builder>,
    ) -> Result<Retained<Str>> {
        let contents = self.try_view()?;
        match rewrite(contents.text()) {
            Some(rewritten) => rewritten.finish(),
            None => Str::new(contents.text()),
        }
    }

    /// A new string of the part of the text that `select` returns.
    #[inline]
    pub(crate) fn part(&self, select: impl FnOnce(Text) -> Text) -> Result<Retained<Str>> {
        Str::new(select(self.try_view()?.text()))
    }

    /// What `search` finds in `bounds`, given that it looks outwards from `focus`. It gets a text,
    /// and the focus within that.
    ///
    /// # Safety
    /// `edits` is true of `search`.
    #[inline]
    pub(super) unsafe fn search_near(
        &self,
        edits: Edits,
        focus: Range<usize>,
        bounds: Range<usize>,
        search: impl Fn(Text, Range<usize>) -> Option<Range<usize>>,
    ) -> Result<Option<Range<usize>>> {
        /// What a search may look at beyond its result: one code point.
        const CONTEXT: usize = 2;
        // A subclass is read in growing windows, so that a loop of searches stays linear.
        let mut margin = if self.is_subclass() { 16 } else { usize::MAX };
        loop {
            let start = focus.start.saturating_sub(margin).max(bounds.start);
            let end = focus.end.saturating_add(margin).min(bounds.end);
            let search = |text: Text| search(text, focus.start - start..focus.end - start);
            // SAFETY: as the caller promises.
            let found = unsafe { self.read_allowing(edits, start..end, search) }?
                .map(|found| start + found.start..start + found.end);
            let (first, last) = found
                .as_ref()
                .map_or((start, end), |found| (found.start, found.end));
            if (start == bounds.start || first >= start + CONTEXT)
                && (end == bounds.end || last + CONTEXT <= end)
            {
                return Ok(found);
            }
            margin *= 4;
        }
    }
}
