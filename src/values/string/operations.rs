//! What can be asked of a string, and made from it.

use std::cmp::Ordering;
use std::ops::{Range, RangeBounds};

use super::text::boundaries::{self, Division, Piece};
use super::text::{all_ascii, case, compare, search};
use super::{Builder, Options, Str, Text, heap};
use crate::object::{NoMemory, Retained, View};
use crate::values::Error;
use crate::values::charset::CharSet;
use crate::values::collection::Array;
use crate::values::range::within;

type Found = Result<Option<Range<usize>>, Error>;

impl Str {
    pub(crate) fn compare(
        &self,
        other: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Result<Ordering, Error> {
        let other = other.view_before([self]);
        self.read_range(range, |text| compare::compare(text, other.text(), options))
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
        let part = part.view_before([self]);
        let part = part.text();
        let length = self.len();
        let range = start..length.min(start.saturating_add(part.len()));
        !part.is_empty() && matches!(self.read_range(range, |own| own == part), Ok(true))
    }

    pub(crate) fn find(
        &self,
        needle: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Found {
        /// No unit folds to more than 12 code points, and each of those takes at most two units.
        const MOST_GROWTH: usize = 24;
        let needle = needle.view_before([self]);
        let longest =
            (!options.has(Options::IGNORE_DIACRITICS)).then(|| MOST_GROWTH * needle.text().len());
        self.search_from_end(range, options, longest, |text| {
            search::find(text, needle.text(), options)
        })
    }

    pub(crate) fn find_member(
        &self,
        set: &CharSet,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Found {
        let test = set.tester();
        let search = |text: Text| search::find_code_point(text, options, &test);
        self.unchanged_by(set, |string| {
            string.search_from_end(range, options, Some(2), search)
        })
    }

    /// Runs a search that starts at one end of `range`, and whose matches are at most `longest`.
    #[inline]
    fn search_from_end(
        &self,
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
        self.search_near(focus..focus, bounds, |text, _| search(text))
    }

    /// Calls `read` with this text, where a subclass's membership test cannot change it.
    #[inline]
    pub(crate) fn unchanged_by<R>(&self, set: &CharSet, read: impl FnOnce(&Str) -> R) -> R {
        let copy = (set.is_subclass() && !self.is_subclass()).then(|| self.copy());
        read(copy.as_deref().unwrap_or(self))
    }

    #[inline]
    pub(crate) fn substring(&self, range: impl RangeBounds<usize>) -> Result<Retained<Str>, Error> {
        self.read_range(range, |text| self.part(text))
    }

    /// A string of `part`, which is some of this one's text.
    #[inline]
    pub(crate) fn part(&self, part: Text) -> Retained<Str> {
        if self.is_fixed() && part.len() == self.len() {
            self.retain()
        } else {
            heap::sharing(self, part).unwrap_or_else(|| Str::new(part))
        }
    }

    pub(crate) fn appending(&self, other: &Str) -> Retained<Str> {
        let other = other.view_before([self]);
        concatenate([self.view().text(), other.text()])
    }

    pub(crate) fn replacing(
        &self,
        range: Range<usize>,
        replacement: &Str,
    ) -> Result<Retained<Str>, Error> {
        let replacement = replacement.view_before([self]);
        let contents = self.view();
        let text = contents.text();
        let range = within(&range, text.len())?;
        Ok(concatenate([
            text.slice(0..range.start),
            replacement.text(),
            text.skip(range.end),
        ]))
    }

    pub(crate) fn replacing_all(
        &self,
        target: &Str,
        replacement: &Str,
        options: Options,
        range: Range<usize>,
    ) -> Result<Retained<Str>, Error> {
        let length = self.len();
        match self.with_replacements(target, replacement, options, range.clone())? {
            None => Ok(self.copy()),
            Some((replaced, _)) if range.len() == length => Ok(replaced.finish()),
            Some((replaced, _)) => self.replacing(range, &replaced.finish()),
        }
    }

    /// Cut to `length`, or extended to it by repeating `padding` from `offset`.
    pub(crate) fn padded(
        &self,
        length: usize,
        padding: &Str,
        offset: usize,
    ) -> Result<Retained<Str>, Error> {
        let padding = padding.view_before([self]);
        let contents = self.view();
        let text = contents.text();
        if length <= text.len() {
            return Ok(self.part(text.slice(0..length)));
        }
        if offset >= padding.text().len() {
            return Err(Error::invalid("the index is not within the padding"));
        }
        let mut padded = Builder::from(text);
        padded.pad(length, padding.text(), offset).ok_or(NoMemory)?;
        Ok(padded.finish())
    }

    pub(crate) fn trimmed(&self, set: &CharSet) -> Retained<Str> {
        self.unchanged_by(set, |string| {
            let contents = string.view();
            string.part(
                contents
                    .text()
                    .slice(search::trim(contents.text(), set.tester())),
            )
        })
    }

    pub(crate) fn lowercase(&self) -> Retained<Str> {
        self.change_case(u8::is_ascii_uppercase, case::lowercase)
    }

    pub(crate) fn uppercase(&self) -> Retained<Str> {
        self.change_case(u8::is_ascii_lowercase, case::uppercase)
    }

    #[inline]
    fn change_case(
        &self,
        changes: impl Fn(&u8) -> bool,
        convert: impl Fn(Text) -> Builder,
    ) -> Retained<Str> {
        match self.view().text() {
            text @ Text::Ascii(ascii) if !ascii.iter().any(changes) => self.part(text),
            text => convert(text).finish(),
        }
    }

    pub(crate) fn split(&self, separator: &Str) -> Retained<Array> {
        let separator = separator.view_before([self]);
        let contents = self.view();
        let text = contents.text();
        array_of(search::split(
            text,
            search::matches(text, separator.text(), Options::NONE),
        ))
    }

    pub(crate) fn split_at_members(&self, set: &CharSet) -> Retained<Array> {
        self.unchanged_by(set, |string| {
            let contents = string.view();
            let text = contents.text();
            array_of(search::split(
                text,
                search::matching_code_points(text, set.tester()),
            ))
        })
    }

    /// The whole lines, or paragraphs, that `range` touches.
    pub(crate) fn enclosing_lines(
        &self,
        range: Range<usize>,
        division: Division,
    ) -> Result<Piece, Error> {
        let Range { start, end } = self.enclosing(range, |text, focus| {
            let lines = boundaries::enclosing_lines(text, focus, division);
            lines.contents.start..lines.end
        })?;
        let last_two = end.saturating_sub(2).max(start)..end;
        let terminator = self.read_range(last_two, |text| {
            boundaries::terminator_length(text, division)
        })?;
        Ok(Piece {
            contents: start..end - terminator,
            end,
        })
    }

    /// The grapheme cluster that holds the unit at `index`.
    #[inline]
    pub(crate) fn enclosing_character(&self, index: usize) -> Result<Range<usize>, Error> {
        match self.is_evidently_whole(index..index.saturating_add(1)) {
            true => Ok(index..index + 1),
            false => self.find_character(index),
        }
    }

    /// Whether the range has units, and those on both sides of each end show that a cluster ends there.
    #[inline(always)]
    fn is_evidently_whole(&self, Range { start, end }: Range<usize>) -> bool {
        let is_alone = |text: Text, index| text.get(index).is_none_or(boundaries::stands_alone);
        let is_cut =
            |text, index: usize| is_alone(text, index.wrapping_sub(1)) && is_alone(text, index);
        start < end
            && match self.text_in_place() {
                Some(text @ Text::Wide(units)) => {
                    end <= units.len() && is_cut(text, start) && is_cut(text, end)
                }
                Some(Text::Ascii(ascii)) => end <= ascii.len(),
                None => self.is_tagged() && end <= self.len(),
            }
    }

    #[inline(never)]
    fn find_character(&self, index: usize) -> Result<Range<usize>, Error> {
        self.unit_at(index)?;
        let run = self.enclosing(index..index + 1, |text, focus| {
            boundaries::enclosing_run(text, focus.start)
        })?;
        let cluster = self.read_range(run.clone(), |text| {
            boundaries::character_in_run(text, index - run.start)
        })?;
        Ok(run.start + cluster.start..run.start + cluster.end)
    }

    /// The grapheme clusters that `range` touches.
    pub(crate) fn enclosing_characters(&self, range: Range<usize>) -> Result<Range<usize>, Error> {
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
    ) -> Result<Range<usize>, Error> {
        let length = self.len();
        let widened = self.search_near(within(&range, length)?, 0..length, |text, focus| {
            Some(widen(text, focus))
        })?;
        Ok(widened.unwrap_or(range))
    }
}

#[inline]
fn concatenate<const N: usize>(parts: [Text; N]) -> Retained<Str> {
    if parts
        .iter()
        .any(|part| matches!(part, Text::Wide(units) if !all_ascii(units)))
    {
        return heap::from_parts(parts);
    }
    let mut whole = Builder::with_capacity(parts.iter().map(|part| part.len()).sum());
    parts.into_iter().for_each(|part| whole.push(part));
    whole.finish()
}

/// An immutable array with a string for each text.
#[inline]
pub(crate) fn array_of<'a>(texts: impl Iterator<Item = Text<'a>>) -> Retained<Array> {
    Array::new(texts.map(|text| Str::new(text).into_object()).collect())
}
