//! Reading a string. A subclass is read through its primitives, and no further than is needed.

use std::ops::{Range, RangeBounds};

use super::{Builder, Stored, Str, Text};
use crate::class::sel;
use crate::object::Retained;
use crate::tagged::string as packed;
use crate::values::Error;
use crate::values::range::within;

/// A string's text, borrowed where it can be.
///
/// A mutable string lends its own buffer. So while one of these lives, its holder must not change
/// that string or run a user's code, which reading a subclass does: see [`Str::view_before`].
pub(crate) struct Contents<'a>(Source<'a>);

enum Source<'a> {
    Borrowed(Text<'a>),
    Unpacked(packed::Text),
    Copied(Vec<u16>),
}

impl Contents<'_> {
    #[inline(always)]
    pub(crate) fn text(&self) -> Text<'_> {
        match &self.0 {
            Source::Borrowed(text) => *text,
            Source::Unpacked(bytes) => Text::Ascii(bytes),
            Source::Copied(units) => Text::Wide(units),
        }
    }
}

impl Str {
    /// The number of UTF-16 units.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        match self.stored() {
            Some(Stored::Tagged(payload)) => packed::len(payload),
            Some(Stored::Heap(heap)) => heap.text().len(),
            Some(Stored::Constant(constant)) => constant.text().len(),
            // SAFETY: NSString declares the method so.
            None => unsafe { self.send(sel!("length"), ()) },
        }
    }

    #[inline(always)]
    pub(crate) fn unit_at(&self, index: usize) -> Result<u16, Error> {
        self.stored_unit(index)
            .map_or_else(|| self.unit_of_subclass(index), Ok)
    }

    /// `None` for a subclass too.
    #[inline(always)]
    pub(super) fn stored_unit(&self, index: usize) -> Option<u16> {
        match self.stored()? {
            Stored::Tagged(payload) => packed::byte_at(payload, index).map(u16::from),
            Stored::Heap(heap) => heap.text().get(index),
            Stored::Constant(constant) => constant.text().get(index),
        }
    }

    #[cold]
    fn unit_of_subclass(&self, index: usize) -> Result<u16, Error> {
        let length = self.len();
        if index < length {
            Ok(self.ask_unit(index))
        } else {
            Err(Error::index(index, length))
        }
    }

    fn ask_unit(&self, index: usize) -> u16 {
        // SAFETY: NSString declares the method so.
        unsafe { self.send(sel!("characterAtIndex:"), (index,)) }
    }

    /// The text, if it lies in memory. ASCII text is followed by a NUL.
    #[inline(always)]
    pub(crate) fn text_in_place(&self) -> Option<Text<'_>> {
        match self.stored()? {
            Stored::Tagged(_) => None,
            Stored::Heap(heap) => Some(heap.text()),
            Stored::Constant(constant) => Some(constant.text()),
        }
    }

    #[inline(always)]
    pub(crate) fn view(&self) -> Contents<'_> {
        Contents(match self.stored() {
            Some(Stored::Heap(heap)) => Source::Borrowed(heap.text()),
            Some(Stored::Constant(constant)) => Source::Borrowed(constant.text()),
            Some(Stored::Tagged(payload)) => Source::Unpacked(packed::decode(payload)),
            None => Source::Copied(self.ask_all_units()),
        })
    }

    #[cold]
    fn ask_all_units(&self) -> Vec<u16> {
        self.ask_units(0..self.len())
    }

    /// Calls `read` with a part of the text, under the same rules as for a view.
    #[inline(always)]
    pub(crate) fn read_range<R>(
        &self,
        range: impl RangeBounds<usize>,
        read: impl FnOnce(Text) -> R,
    ) -> Result<R, Error> {
        let (unpacked, copied);
        let (text, range) = match self.stored() {
            Some(Stored::Heap(heap)) => (heap.text(), within(&range, heap.text().len())?),
            Some(Stored::Constant(constant)) => {
                (constant.text(), within(&range, constant.text().len())?)
            }
            Some(Stored::Tagged(payload)) => {
                unpacked = packed::decode(payload);
                (Text::Ascii(&unpacked), within(&range, unpacked.len())?)
            }
            None => {
                copied = self.ask_units(within(&range, self.len())?);
                (Text::Wide(&copied), 0..copied.len())
            }
        };
        Ok(read(text.slice(range)))
    }

    #[cold]
    fn ask_units(&self, range: Range<usize>) -> Vec<u16> {
        range.map(|index| self.ask_unit(index)).collect()
    }

    /// A view that stays valid while `others` are read, even if they change this string.
    #[inline(always)]
    pub(crate) fn view_before<const N: usize>(&self, others: [&Str; N]) -> Contents<'_> {
        if others.iter().any(|other| other.is_subclass()) {
            self.view_of_copy()
        } else {
            self.view()
        }
    }

    #[cold]
    fn view_of_copy(&self) -> Contents<'static> {
        Contents(Source::Copied(self.view().text().units().collect()))
    }

    /// A new string that `rewrite` makes from this one's text.
    #[inline]
    pub(crate) fn map(&self, rewrite: impl FnOnce(Text) -> Builder) -> Retained<Str> {
        rewrite(self.view().text()).finish()
    }

    /// The same, where `rewrite` gives `None` for a text that stays as it is.
    #[inline]
    pub(crate) fn map_or_keep(
        &self,
        rewrite: impl FnOnce(Text) -> Option<Builder>,
    ) -> Retained<Str> {
        let contents = self.view();
        match rewrite(contents.text()) {
            Some(rewritten) => rewritten.finish(),
            None => self.part(contents.text()),
        }
    }

    /// What `search` finds in `bounds`, given that it looks outwards from `focus`. It gets a text,
    /// and the focus within that.
    #[inline]
    pub(super) fn search_near(
        &self,
        focus: Range<usize>,
        bounds: Range<usize>,
        search: impl Fn(Text, Range<usize>) -> Option<Range<usize>>,
    ) -> Result<Option<Range<usize>>, Error> {
        /// What a search may look at beyond its result: one code point.
        const CONTEXT: usize = 2;
        // A subclass is read in growing windows, so that a loop of searches stays linear.
        let mut margin = if self.is_subclass() { 16 } else { usize::MAX };
        loop {
            let start = focus.start.saturating_sub(margin).max(bounds.start);
            let end = focus.end.saturating_add(margin).min(bounds.end);
            let found = self
                .read_range(start..end, |text| {
                    search(text, focus.start - start..focus.end - start)
                })?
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
