//! Changing a mutable string. A subclass is changed through its one primitive.

use std::ops::{Range, RangeBounds};

use super::contents::Edits;
use super::heap::Heap;
use super::text::search;
use super::{Builder, MutableStr, Options, Stored, Str, Text, within};
use crate::values::{Error, Result, messages};

messages! {
    primitive fn replace_characters(string: &Str, range: Range<usize>, replacement: &Str) = "replaceCharactersInRange:withString:";
}

impl Str {
    /// The storage of a mutable string, or `None` for a mutable subclass.
    #[inline(always)]
    fn editable(&self) -> Result<Option<&Heap>> {
        match self.stored() {
            Some(Stored::Heap(heap)) if heap.is_mutable() => Ok(Some(heap)),
            None if self.cast_or_proxy::<MutableStr>().is_some() => Ok(None),
            _ => Err(Error::immutable()),
        }
    }

    #[cfg(feature = "patterns")]
    pub(crate) fn require_mutable(&self) -> Result<()> {
        self.editable().map(drop)
    }

    #[inline(always)]
    pub(crate) fn append(&self, text: Text) -> Result<()> {
        if self.append_in_place(text) {
            Ok(())
        } else {
            self.append_slowly(text)
        }
    }

    #[inline(always)]
    fn append_in_place(&self, text: Text) -> bool {
        let Text::Ascii(ascii) = text else {
            return false;
        };
        matches!(self.stored(), Some(Stored::Heap(heap)) if heap.append_ascii_if_room(ascii))
    }

    #[inline(never)]
    fn append_slowly(&self, text: Text) -> Result<()> {
        match self.stored() {
            Some(Stored::Heap(heap)) if heap.append_if_room(text) => Ok(()),
            _ => self.replace(self.len().., text),
        }
    }

    #[inline(always)]
    pub(crate) fn append_string(&self, suffix: &Str) -> Result<()> {
        match suffix.immutable_text() {
            Some(text) if self.append_in_place(text) => Ok(()),
            _ => self.append_view_of(suffix),
        }
    }

    #[inline(never)]
    fn append_view_of(&self, suffix: &Str) -> Result<()> {
        self.edit_with(suffix, |text| self.append(text))
    }

    #[inline]
    pub(crate) fn replace(&self, range: impl RangeBounds<usize>, text: Text) -> Result<()> {
        match self.editable()? {
            Some(heap) => Ok(heap.replace(within(&range, heap.len())?, text)?),
            None => self.replace_in_subclass(within(&range, self.len())?, text),
        }
    }

    #[inline]
    pub(crate) fn replace_by(&self, range: impl RangeBounds<usize>, string: &Str) -> Result<()> {
        self.edit_with(string, |text| self.replace(range, text))
    }

    /// Calls `edit`, which edits this string and no other, with the text of `source`.
    #[inline(always)]
    fn edit_with(&self, source: &Str, edit: impl FnOnce(Text) -> Result<()>) -> Result<()> {
        let edits = match self.is(source) || self.is_subclass() {
            true => Edits::Possible,
            false => Edits::Impossible,
        };
        // SAFETY: only a subclass is edited by the program's code.
        unsafe { source.read_allowing(edits, .., edit) }?
    }

    #[cold]
    fn replace_in_subclass(&self, range: Range<usize>, text: Text) -> Result<()> {
        replace_characters(self, range, &*Str::new(text)?);
        Ok(())
    }

    /// Replaces every match within `range`, and counts them.
    pub(crate) fn replace_all(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: Range<usize>,
    ) -> Result<usize> {
        if self.editable()?.is_none() {
            return self.replace_each(target, &*replacement.copy()?, options, range);
        }
        match self.with_replacements(target, replacement, options, range.clone())? {
            Some((replaced, count)) => self.replace(range, replaced.complete()?).map(|()| count),
            None => Ok(0),
        }
    }

    /// A subclass may keep attributes for the text between matches, so it takes an edit for each.
    #[cold]
    fn replace_each(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: Range<usize>,
    ) -> Result<usize> {
        let (target, mut found) = (target.try_view()?, Vec::new());
        self.read_range(range.clone(), |text| {
            search::matches(text, target.text(), options)
                .try_for_each(|next| found.try_reserve(1).map(|()| found.push(next)))
        })??;
        // From the last to the first, no edit moves another's range.
        if !options.has(Options::BACKWARDS) {
            found.reverse();
        }
        for next in &found {
            replace_characters(
                self,
                range.start + next.start..range.start + next.end,
                replacement,
            );
        }
        Ok(found.len())
    }

    /// The text of `range` with every match replaced, and their number, if there is any.
    #[inline(always)]
    pub(super) fn with_replacements(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Result<Option<(Builder, usize)>> {
        let target = target.try_view()?;
        let replacement = replacement.try_view()?;
        // SAFETY: it only reads, and builds a new text.
        unsafe {
            self.glance(
                range,
                #[inline(always)]
                |text| search::replace_all(text, target.text(), replacement.text(), options),
            )
        }
    }
}
