//! What can be asked of a string, and made from it.

use std::cmp::Ordering;
use std::ops::{Range, RangeBounds};

use super::contents::Edits;
use super::text::boundaries::{self, Division, Piece};
use super::text::{case, clusters, compare, search};
use super::{Builder, Options, Str, Text, within};
use crate::object::Retained;
use crate::values::charset::CharSet;
use crate::values::collection::{Array, Items};
use crate::values::{Error, Result};

type Found = Result<Option<Range<usize>>>;

impl Str {
    /// As [`Self::compare`], for the whole string. Its first bytes usually decide.
    #[inline(always)]
    pub(crate) fn order(&self, other: &Str, options: Options) -> Result<Ordering> {
        if !options.has(Options::IGNORE_CASE | Options::NUMERIC)
            && let Some((own, others)) = self.sort_key().zip(other.sort_key())
            && (own != others || self.is(other))
        {
            return Ok(own.cmp(&others));
        }
        self.compare(other, options, ..)
    }

    #[inline(never)]
    pub(crate) fn compare(
        &self,
        other: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Result<Ordering> {
        let other = other.try_view()?;
        // SAFETY: it only reads.
        unsafe { self.glance(range, |text| compare::compare(text, other.text(), options)) }
    }

    /// Unit by unit. Nothing has an empty prefix or suffix.
    pub(crate) fn has_prefix(&self, prefix: &Str) -> bool {
        self.has_at(0, prefix)
    }

    pub(crate) fn has_suffix(&self, suffix: &Str) -> bool {
        self.len()
            .checked_sub(suffix.len())
            .is_some_and(|start| self.has_at(start, suffix))
    }

    /// Most answers are no, which the first unit tells without unpacking anything.
    #[inline(always)]
    fn has_at(&self, start: usize, part: &Str) -> bool {
        let firsts = self.stored_unit(start).zip(part.stored_unit(0));
        firsts.is_none_or(|(own, wanted)| own == wanted) && self.has_all_at(start, part)
    }

    #[inline(never)]
    fn has_all_at(&self, start: usize, part: &Str) -> bool {
        let part = part.view();
        let part = part.text();
        let length = self.len();
        let range = start..length.min(start.saturating_add(part.len()));
        // SAFETY: it only reads.
        !part.is_empty() && matches!(unsafe { self.glance(range, |own| own == part) }, Ok(true))
    }

    pub(crate) fn find(
        &self,
        needle: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Found {
        /// No unit folds to more than 12 code points, and each of those takes at most two units.
        const MOST_GROWTH: usize = 24;
        let needle = needle.try_view()?;
        let longest =
            (!options.has(Options::IGNORE_DIACRITICS)).then(|| MOST_GROWTH * needle.text().len());
        let search = |text: Text| search::find(text, needle.text(), options);
        // SAFETY: it only reads.
        unsafe { self.search_from_end(Edits::Impossible, range, options, longest, search) }
    }

    pub(crate) fn find_member(
        &self,
        set: &CharSet,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Found {
        let test = set.tester();
        let search = |text: Text| search::find_code_point(text, options, &test);
        let edits = match set.is_subclass() {
            true => Edits::Possible,
            false => Edits::Impossible,
        };
        // SAFETY: only a subclass answers with the program's code.
        unsafe { self.search_from_end(edits, range, options, Some(2), search) }
    }

    /// Runs a search that starts at one end of `range`, and whose matches are at most `longest`.
    ///
    /// # Safety
    /// `edits` is true of `search`.
    #[inline]
    unsafe fn search_from_end(
        &self,
        edits: Edits,
        range: impl RangeBounds<usize>,
        options: Options,
        longest: Option<usize>,
        search: impl Fn(Text) -> Option<Range<usize>>,
    ) -> Found {
        let Range { start, end } = within(&range, self.len())?;
        let reach = longest
            .filter(|_| options.has(Options::ANCHORED))
            .map_or(usize::MAX, |longest| longest + 2);
        let reach = reach.min(end - start);
        let (focus, bounds) = match options.has(Options::BACKWARDS) {
            true => (end, end - reach..end),
            false => (start, start..start + reach),
        };
        // SAFETY: as the caller promises.
        unsafe { self.search_near(edits, focus..focus, bounds, |text, _| search(text)) }
    }

    #[inline]
    pub(crate) fn substring(&self, range: impl RangeBounds<usize>) -> Result<Retained<Str>> {
        // SAFETY: it only copies.
        unsafe { self.glance(range, Str::new) }?
    }

    /// The same, but all of an immutable string is that string. So it is on a Mac, and programs
    /// compare the addresses.
    #[inline]
    pub(crate) fn substring_or_self(
        &self,
        range: impl RangeBounds<usize>,
    ) -> Result<Retained<Str>> {
        if self.is_immutable() && within(&range, self.len())?.len() == self.len() {
            return self.copy();
        }
        self.substring(range)
    }

    pub(crate) fn appending(&self, other: &Str) -> Result<Retained<Str>> {
        self.appending_text(other.try_view()?.text())
    }

    #[inline]
    pub(crate) fn appending_text(&self, text: Text) -> Result<Retained<Str>> {
        Str::joined([self.try_view()?.text(), text])
    }

    pub(crate) fn replacing(
        &self,
        range: Range<usize>,
        replacement: &Str,
    ) -> Result<Retained<Str>> {
        let replacement = replacement.try_view()?;
        let contents = self.try_view()?;
        let text = contents.text();
        let range = within(&range, text.len())?;
        Str::joined([
            text.slice(0..range.start),
            replacement.text(),
            text.skip(range.end),
        ])
    }

    pub(crate) fn replacing_all(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: Range<usize>,
    ) -> Result<Retained<Str>> {
        let length = self.len();
        match self.with_replacements(target, replacement, options, range.clone())? {
            None => self.new_copy(),
            Some((replaced, _)) if range.len() == length => replaced.finish(),
            Some((replaced, _)) => self.replacing(range, &*replaced.finish()?),
        }
    }

    /// Cut to `length`, or extended to it by repeating `padding` from `offset`.
    pub(crate) fn padded(
        &self,
        length: usize,
        padding: &Str,
        offset: usize,
    ) -> Result<Retained<Str>> {
        let padding = padding.try_view()?;
        let contents = self.try_view()?;
        let text = contents.text();
        if length <= text.len() {
            return Str::new(text.slice(0..length));
        }
        if padding.text().is_empty() {
            return Err(Error::invalid("empty pad string"));
        }
        if offset >= padding.text().len() {
            return Err(Error::invalid("out of range padIndex"));
        }
        let mut padded = Builder::from(text);
        padded.pad(length, padding.text(), offset);
        padded.finish()
    }

    pub(crate) fn trimmed(&self, set: &CharSet) -> Result<Retained<Str>> {
        self.part(|text| text.slice(search::trim(text, set.tester())))
    }

    pub(crate) fn lowercase(&self) -> Result<Retained<Str>> {
        self.change_case(u8::is_ascii_uppercase, case::lowercase)
    }

    pub(crate) fn uppercase(&self) -> Result<Retained<Str>> {
        self.change_case(u8::is_ascii_lowercase, case::uppercase)
    }

    #[inline]
    fn change_case(
        &self,
        changes: impl Fn(&u8) -> bool,
        convert: impl Fn(Text) -> Builder,
    ) -> Result<Retained<Str>> {
        self.map_or_keep(|text| match text {
            Text::Ascii(ascii) if !ascii.iter().any(changes) => None,
            _ => Some(convert(text)),
        })
    }

    /// The strings, with this one between each two. It sends no `description`, so anything else is an error.
    pub(crate) fn join(&self, strings: &Array) -> Result<Retained<Str>> {
        let strings = strings.snapshot()?;
        let separator = self.try_view()?;
        let (mut out, mut before) = (Builder::new(), Text::EMPTY);
        for string in strings.iter() {
            out.push(std::mem::replace(&mut before, separator.text()));
            out.push_string(string.expect()?);
        }
        out.finish()
    }

    pub(crate) fn split(&self, separator: &Str) -> Result<Retained<Array>> {
        let separator = separator.try_view()?;
        let contents = self.try_view()?;
        let separators = search::matches(contents.text(), separator.text(), Options::NONE);
        array_of(search::split(contents.text(), separators))
    }

    pub(crate) fn split_at_members(&self, set: &CharSet) -> Result<Retained<Array>> {
        let contents = self.try_view()?;
        let separators = search::matching_code_points(contents.text(), set.tester());
        array_of(search::split(contents.text(), separators))
    }

    /// The whole lines, or paragraphs, that `range` touches.
    pub(crate) fn enclosing_lines(&self, range: Range<usize>, division: Division) -> Result<Piece> {
        let Range { start, end } = self.enclosing(range, |text, focus| {
            let lines = boundaries::enclosing_lines(text, focus, division);
            lines.enclosing
        })?;
        let last_two = end.saturating_sub(2).max(start)..end;
        let terminator = self.read_range(last_two, |text| {
            boundaries::terminator_length(text, division)
        })?;
        Ok(Piece {
            contents: start..end - terminator,
            enclosing: start..end,
        })
    }

    /// The grapheme cluster that holds the unit at `index`.
    #[inline]
    pub(crate) fn enclosing_character(&self, index: usize) -> Result<Range<usize>> {
        match self.is_evidently_whole(index..index.saturating_add(1)) {
            true => Ok(index..index + 1),
            false => self.find_character(index),
        }
    }

    /// Whether the range has units, and those on both sides of each end show that a cluster ends there.
    #[inline(always)]
    fn is_evidently_whole(&self, Range { start, end }: Range<usize>) -> bool {
        let is_alone = |text: Text, index| text.get(index).is_none_or(clusters::stands_alone);
        let is_cut =
            |text, index: usize| is_alone(text, index.wrapping_sub(1)) && is_alone(text, index);
        start < end
            && match self.immutable_text() {
                Some(text @ Text::Wide(units)) => {
                    end <= units.len() && is_cut(text, start) && is_cut(text, end)
                }
                Some(Text::Ascii(ascii)) => end <= ascii.len(),
                None => self.is_tagged() && end <= self.len(),
            }
    }

    #[inline(never)]
    fn find_character(&self, index: usize) -> Result<Range<usize>> {
        self.unit_at(index)?;
        let unit = |index| self.unit(index);
        let is_boundary =
            |&index: &usize| clusters::is_boundary(&unit, index, |end| self.start_of_flags(end));
        let (start, length) = ((1..index + 1).rfind(is_boundary), self.len());
        Ok(start.unwrap_or(0)..(index + 1..length).find(is_boundary).unwrap_or(length))
    }

    /// The grapheme clusters that `range` touches.
    pub(crate) fn enclosing_characters(&self, range: Range<usize>) -> Result<Range<usize>> {
        let length = self.len();
        if self.is_evidently_whole(range.clone()) || within(&range, length)?.start == length {
            return Ok(range);
        }
        let last = range.end - usize::from(!range.is_empty());
        Ok(self.enclosing_character(range.start)?.start..self.enclosing_character(last)?.end)
    }

    #[inline]
    fn enclosing(
        &self,
        range: Range<usize>,
        widen: impl Fn(Text, Range<usize>) -> Range<usize>,
    ) -> Result<Range<usize>> {
        let length = self.len();
        let (focus, search) = (within(&range, length)?, |text: Text, focus| {
            Some(widen(text, focus))
        });
        // SAFETY: it is ready for edits.
        let widened = unsafe { self.search_near(Edits::Possible, focus, 0..length, search) }?;
        Ok(widened.unwrap_or(range))
    }
}

/// An immutable array with a string for each text.
#[inline]
pub(crate) fn array_of<'a>(texts: impl Iterator<Item = Text<'a>>) -> Result<Retained<Array>> {
    let strings = texts.map(|text| Str::new(text).map(Retained::into_object));
    Ok(Array::new(Items::collect(strings)?))
}
