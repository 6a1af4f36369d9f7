//! Changing a mutable string. A subclass is changed through its one primitive.

use std::ops::{Range, RangeBounds};

use super::heap::Heap;
use super::text::search;
use super::{Builder, NS_MUTABLE_STRING, Options, Stored, Str, Text};
use crate::class::sel;
use crate::values::Error;
use crate::values::range::{NSRange, within};

impl Str {
    /// The storage of a mutable string, or `None` for a mutable subclass.
    #[inline(always)]
    fn editable(&self) -> Result<Option<&Heap>, Error> {
        match self.stored() {
            Some(Stored::Heap(heap)) if heap.is_mutable() => Ok(Some(heap)),
            None if self.is_kind_of(&NS_MUTABLE_STRING) => Ok(None),
            _ => Err(Error::immutable()),
        }
    }

    /// `text` may be this string's own. Any other view of this string is invalid afterwards.
    #[inline(always)]
    pub(crate) fn append(&self, text: Text) -> Result<(), Error> {
        if self.append_in_place(text) {
            Ok(())
        } else {
            self.append_slowly(text)
        }
    }

    #[inline(always)]
    fn append_in_place(&self, text: Text) -> bool {
        matches!((self.stored(), text), (Some(Stored::Heap(heap)), Text::Ascii(ascii)) if heap.append_in_place(ascii))
    }

    #[inline(never)]
    fn append_slowly(&self, text: Text) -> Result<(), Error> {
        match self.editable()? {
            Some(heap) if !heap.text().overlaps(text) => {
                // SAFETY: it is mutable, and the one text that is read meanwhile is not its own.
                unsafe { heap.append(text) };
                Ok(())
            }
            _ => {
                let suffix = Str::new(text);
                let length = self.len();
                self.replace_by_copy(length..length, &suffix)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn append_string(&self, suffix: &Str) -> Result<(), Error> {
        match suffix.text_in_place() {
            Some(text) if self.append_in_place(text) => Ok(()),
            _ => self.append_view_of(suffix),
        }
    }

    #[inline(never)]
    fn append_view_of(&self, suffix: &Str) -> Result<(), Error> {
        self.append(suffix.view().text())
    }

    /// As with [`Self::append`], `text` may be this string's own.
    #[inline(always)]
    pub(crate) fn replace(&self, range: impl RangeBounds<usize>, text: Text) -> Result<(), Error> {
        match self.editable()? {
            Some(heap) if !heap.text().overlaps(text) => {
                let range = within(&range, heap.text().len())?;
                // SAFETY: it is mutable, and the one text that is read meanwhile is not its own.
                unsafe { heap.replace(range, text) };
                Ok(())
            }
            _ => {
                let replacement = Str::new(text);
                self.replace_by_copy(within(&range, self.len())?, &replacement)
            }
        }
    }

    /// For a subclass, and for a string that was given some of its own text.
    #[cold]
    fn replace_by_copy(&self, range: Range<usize>, replacement: &Str) -> Result<(), Error> {
        if !self.is_subclass() {
            return self.replace(range, replacement.view().text());
        }
        let arguments = (NSRange::from(range), replacement);
        // SAFETY: NSMutableString declares the method so.
        unsafe { self.send::<()>(sel!("replaceCharactersInRange:withString:"), arguments) };
        Ok(())
    }

    /// Replaces every match within `range`, and counts them.
    pub(crate) fn replace_all(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: Range<usize>,
    ) -> Result<usize, Error> {
        self.editable()?;
        match self.with_replacements(target, replacement, options, range.clone())? {
            Some((replaced, count)) => self.replace(range, replaced.text()).map(|()| count),
            None => Ok(0),
        }
    }

    /// The text of `range` with every match replaced, and their number, if there is any.
    #[inline(always)]
    pub(super) fn with_replacements(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Result<Option<(Builder, usize)>, Error> {
        let target = target.view_before([replacement, self]);
        let replacement = replacement.view_before([self]);
        self.read_range(
            range,
            #[inline(always)]
            |text| search::replace_all(text, target.text(), replacement.text(), options),
        )
    }
}
