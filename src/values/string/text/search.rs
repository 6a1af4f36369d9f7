//! Finding one text in another, in time linear in their lengths.

use std::iter;
use std::ops::Range;

use memchr::memmem;
use smallvec::{SmallVec, smallvec};

use super::fold::{fold_segment, is_boundary, segments};
use super::view::{for_units, widen};
use super::{Builder, Options, Text, bytes};

/// Up to this length, trying a needle at every position is linear enough, and needs no set-up.
const SHORT_NEEDLE: usize = 16;
/// A search this far by the needle's first byte is over before a full searcher is set up.
const NEARBY: usize = 96;

/// The first match, or the last if backwards. An empty needle matches nowhere.
#[inline(always)]
pub(crate) fn find(haystack: Text, needle: Text, options: Options) -> Option<Range<usize>> {
    let is_usual = !options.has(Options::IGNORE_CASE | Options::ANCHORED | Options::BACKWARDS);
    match (haystack, needle) {
        _ if needle.is_empty() => None,
        (Text::Ascii(haystack), Text::Ascii(needle)) if is_usual => {
            find_bytes(haystack, needle).map(|start| start..start + needle.len())
        }
        _ => find_in_general(haystack, needle, options),
    }
}

fn find_in_general(haystack: Text, needle: Text, options: Options) -> Option<Range<usize>> {
    if is_plain(haystack, needle, options) {
        find_units(haystack, needle, options).map(|start| start..start + needle.len())
    } else {
        find_folded(haystack, needle, options)
    }
}

fn find_bytes(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    if let [byte] = needle {
        return memchr::memchr(*byte, haystack);
    }
    let (near, far) = haystack.split_at(if needle.len() <= SHORT_NEEDLE {
        NEARBY.min(haystack.len())
    } else {
        0
    });
    let is_match = |&start: &usize| {
        haystack[start..]
            .get(..needle.len())
            .is_some_and(|part| bytes::equal(part, needle))
    };
    match memchr::memchr_iter(needle[0], near).find(is_match) {
        None if !far.is_empty() => memmem::find(far, needle).map(|offset| near.len() + offset),
        found => found,
    }
}

/// Whether [`find_units`] is right and fast: a match has the needle's own units, but for ASCII case.
fn is_plain(haystack: Text, needle: Text, options: Options) -> bool {
    // U+212A, U+037E and U+1FEF are canonically these three.
    let has_no_equivalent = |unit: u16| unit < 0x80 && !b"K;`".contains(&(unit as u8));
    let folds =
        options.has(Options::IGNORE_CASE | Options::IGNORE_DIACRITICS | Options::IGNORE_WIDTH);
    (needle.len() <= SHORT_NEEDLE || options.has(Options::ANCHORED))
        && (matches!((haystack, needle), (Text::Ascii(_), Text::Ascii(_)))
            || options.is_exact()
            || !folds && needle.units().all(has_no_equivalent))
}

fn find_units(haystack: Text, needle: Text, options: Options) -> Option<usize> {
    let last = haystack.len().checked_sub(needle.len())?;
    let ignores_case = options.has(Options::IGNORE_CASE);
    let key = |unit: u16| {
        if ignores_case {
            (unit as u8).to_ascii_lowercase().into()
        } else {
            unit
        }
    };
    let first = key(needle.get(0)?);
    for_units!(haystack, |units| {
        let may_match = |&start: &usize| key(widen(units[start])) == first;
        let is_match = |&start: &usize| {
            iter::zip(&units[start..], needle.units())
                .all(|(&unit, wanted)| key(widen(unit)) == key(wanted))
                && is_boundary(haystack, start + needle.len(), options)
        };
        match (
            options.has(Options::ANCHORED),
            options.has(Options::BACKWARDS),
        ) {
            (true, backwards) => Some(if backwards { last } else { 0 }).filter(is_match),
            (false, false) => (0..last + 1).filter(may_match).find(is_match),
            (false, true) => (0..last + 1).filter(may_match).rfind(is_match),
        }
    })
}

/// Knuth-Morris-Pratt over the folded code points, which are never all held at once.
fn find_folded(haystack: Text, needle: Text, options: Options) -> Option<Range<usize>> {
    let backwards = options.has(Options::BACKWARDS);
    let fold_in_order = |text: Text, segment: Range<usize>| {
        let mut points = fold_segment(text.slice(segment), options);
        if backwards {
            points.reverse();
        }
        points
    };
    let pattern = Pattern::new(
        segments(needle, options, backwards).flat_map(|segment| fold_in_order(needle, segment)),
    );
    let length = pattern.points.len();
    // For the latest `length` code points: where their segment was entered, if they are its first.
    let mut entries: SmallVec<[Option<usize>; SHORT_NEEDLE]> = smallvec![None; length];
    let (mut slot, mut seen, mut matched) = (0, 0, 0);
    for segment in segments(haystack, options, backwards) {
        let mut entry = Some(if backwards {
            segment.end
        } else {
            segment.start
        });
        for point in fold_in_order(haystack, segment.clone()) {
            entries[slot] = entry.take();
            slot = if slot + 1 == length { 0 } else { slot + 1 };
            matched = pattern.advance(matched, point);
            seen += 1;
        }
        if options.has(Options::ANCHORED) && matched < seen {
            return None;
        }
        if let Some(entry) = entries[slot].filter(|_| matched == length) {
            return Some(if backwards {
                segment.start..entry
            } else {
                entry..segment.end
            });
        }
    }
    None
}

struct Pattern {
    points: SmallVec<[u32; SHORT_NEEDLE]>,
    /// For each prefix, the length of the longest shorter prefix that it ends with.
    borders: SmallVec<[usize; SHORT_NEEDLE]>,
}

impl Pattern {
    fn new(points: impl Iterator<Item = u32>) -> Self {
        let mut pattern = Self {
            points: points.collect(),
            borders: smallvec![0],
        };
        for index in 1..pattern.points.len() {
            let border = pattern.advance(pattern.borders[index - 1], pattern.points[index]);
            pattern.borders.push(border);
        }
        pattern
    }

    /// How much of the pattern matches after `point`, given how much did before.
    #[inline]
    fn advance(&self, mut matched: usize, point: u32) -> usize {
        loop {
            if self.points.get(matched) == Some(&point) {
                return matched + 1;
            }
            if matched == 0 {
                return 0;
            }
            matched = self.borders[matched - 1];
        }
    }
}

/// Every match that overlaps no earlier one, in the order of the search. At most one if anchored.
#[inline]
pub(crate) fn matches(
    haystack: Text,
    needle: Text,
    options: Options,
) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0..haystack.len();
    iter::from_fn(move || {
        let found = find(haystack.slice(rest.clone()), needle, options)?;
        let found = rest.start + found.start..rest.start + found.end;
        rest = match (
            options.has(Options::ANCHORED),
            options.has(Options::BACKWARDS),
        ) {
            (true, _) => 0..0,
            (false, true) => rest.start..found.start,
            (false, false) => found.end..rest.end,
        };
        Some(found)
    })
}

/// The parts of `text` around `separators`, which ascend. There is always one more part than separators.
#[inline]
pub(crate) fn split<'a>(
    text: Text<'a>,
    mut separators: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = Text<'a>> {
    let mut next_start = Some(0);
    iter::from_fn(move || {
        let start = next_start?;
        let separator = separators.next();
        next_start = separator.as_ref().map(|separator| separator.end);
        Some(text.slice(start..separator.map_or(text.len(), |separator| separator.start)))
    })
}

/// `text` with every match replaced, and the number of matches; `None` if there is none.
#[inline(always)]
pub(crate) fn replace_all(
    text: Text,
    target: Text,
    replacement: Text,
    options: Options,
) -> Option<(Builder, usize)> {
    // Usually there is none, and so no need to set out.
    find(text, target, options)?;
    Some(replace_matches(text, target, replacement, options))
}

fn replace_matches(
    text: Text,
    target: Text,
    replacement: Text,
    options: Options,
) -> (Builder, usize) {
    let found = matches(text, target, options);
    if options.has(Options::BACKWARDS) {
        replace_ranges(
            text,
            found.collect::<Vec<_>>().into_iter().rev(),
            replacement,
        )
    } else {
        replace_ranges(text, found, replacement)
    }
}

fn replace_ranges(
    text: Text,
    ranges: impl Iterator<Item = Range<usize>>,
    replacement: Text,
) -> (Builder, usize) {
    let mut result = Builder::with_capacity(text.len() + replacement.len());
    let (mut copied, mut count) = (0, 0);
    for range in ranges {
        result.push(text.slice(copied..range.start));
        result.push(replacement);
        (copied, count) = (range.end, count + 1);
    }
    result.push(text.skip(copied));
    (result, count)
}

/// The first code point that passes `test`, or the last if backwards.
#[inline(always)]
pub(crate) fn find_code_point(
    text: Text,
    options: Options,
    test: impl Fn(u32) -> bool,
) -> Option<Range<usize>> {
    let backwards = options.has(Options::BACKWARDS);
    if !options.has(Options::ANCHORED) {
        let is_surrogate = |unit: u16| unit & 0xf800 == 0xd800;
        let stops = |unit| is_surrogate(unit) || test(unit.into());
        let index = if backwards {
            text.last_position(stops)
        } else {
            text.position(stops)
        }?;
        if !text.get(index).is_some_and(is_surrogate) {
            return Some(index..index + 1);
        }
    }
    find_by_decoding(text, options, &test)
}

fn find_by_decoding(
    text: Text,
    options: Options,
    test: &dyn Fn(u32) -> bool,
) -> Option<Range<usize>> {
    let backwards = options.has(Options::BACKWARDS);
    let mut points = text.code_points();
    let mut passed = 0;
    loop {
        let point = if backwards {
            points.next_back()
        } else {
            points.next()
        }?;
        let width = super::units_in(point);
        if test(point) {
            let start = if backwards {
                text.len() - passed - width
            } else {
                passed
            };
            return Some(start..start + width);
        }
        if options.has(Options::ANCHORED) {
            return None;
        }
        passed += width;
    }
}

/// Every code point that passes `test`.
#[inline]
pub(crate) fn matching_code_points(
    text: Text,
    test: impl Fn(u32) -> bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    iter::from_fn(move || {
        let found = find_code_point(text.skip(start), Options::NONE, &test)?;
        let found = start + found.start..start + found.end;
        start = found.end;
        Some(found)
    })
}

/// What remains without the code points at either end that pass `test`.
#[inline]
pub(crate) fn trim(text: Text, test: impl Fn(u32) -> bool) -> Range<usize> {
    let kept = |options| find_code_point(text, options, |point| !test(point));
    kept(Options::NONE)
        .zip(kept(Options::BACKWARDS))
        .map_or(0..0, |(first, last)| first.start..last.end)
}

/// The length of the longest start of `text` that is equivalent to a start of `other`.
pub(crate) fn common_prefix(text: Text, other: Text, options: Options) -> usize {
    let length = text.len();
    let (text, other) = super::compare::without_common_start(text, other, options);
    let mut wanted = super::fold::folded(other, options);
    length - text.len()
        + segments(text, options, false)
            .take_while(|segment| {
                let points = fold_segment(text.slice(segment.clone()), options);
                points.into_iter().all(|point| wanted.next() == Some(point))
            })
            .last()
            .map_or(0, |segment| segment.end)
}
