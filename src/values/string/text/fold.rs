//! Folding: rewriting text so that whatever the options call equal has the same code points.
//!
//! Text folds one segment at a time. A segment is a character with the marks that follow it, or, in
//! a literal search, a character alone. A match never takes part of one.

use std::iter;
use std::ops::Range;

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::case::{fold_case, lower_unit, lowercase};
use super::memo::{Memo, single_unit};
use super::normal::can_sort_marks;
use super::{Builder, Options, Text, units_in};
use crate::values::no_memory;

pub(super) type Folded = SmallVec<[u32; 4]>;

/// Whether a code point belongs to the segment of the one before it.
#[inline]
pub(super) fn extends_segment(point: u32) -> bool {
    const HANGUL_VOWELS_AND_FINALS: Range<u32> = 0x1160..0x1200;
    point >= 0x300
        && (HANGUL_VOWELS_AND_FINALS.contains(&point)
            || char::from_u32(point).is_some_and(is_combining_mark))
}

/// The first code point of any segment that starts with `unit`, once folded, if the unit alone tells.
#[inline(always)]
pub(super) fn lead(unit: u16, options: Options) -> Option<u16> {
    static DECOMPOSED: Memo = Memo::new();
    static CASELESS: Memo = Memo::new();
    fn ask(character: char, options: Options) -> Option<u16> {
        let folded = fold_beyond_ascii(Text::Wide(&[character as u16]), options);
        let first = folded[0].try_into().ok();
        first.filter(|_| !extends_segment(character.into()))
    }
    if options.has(Options::IGNORE_WIDTH) && has_unusual_width(unit.into())
        || !options.decomposes() && !is_simple(unit)
    {
        None
    } else if options.has(Options::IGNORE_CASE) {
        CASELESS.get(unit, |character| ask(character, Options::IGNORE_CASE))
    } else {
        DECOMPOSED.get(unit, |character| ask(character, Options::NONE))
    }
}

/// Whether the unit neither decomposes nor folds to several, so that alone it folds to its lead.
#[inline(always)]
fn is_simple(unit: u16) -> bool {
    static SIMPLE: Memo = Memo::new();
    let ask = |character: char| {
        let alone = || iter::once(character);
        (alone().nfd().eq(alone()) && single_unit(fold_case(character).into_iter()).is_some())
            .then_some(0)
    };
    SIMPLE.get(unit, ask).is_some()
}

/// A unit that can take this one's place wherever case is ignored: as a rule, its small form.
#[inline(always)]
pub(super) fn caseless_twin(unit: u16) -> u16 {
    static TWINS: Memo = Memo::new();
    let ask = |character: char| {
        let (unit, twin) = (character as u16, lower_unit(character as u16)?);
        let fold = |unit, options| fold_beyond_ascii(Text::Wide(&[unit]), options);
        [
            Options::IGNORE_CASE,
            Options::IGNORE_CASE | Options::LITERAL,
        ]
        .into_iter()
        .all(|options| unit == twin || fold(unit, options) == fold(twin, options))
        .then_some(twin)
    };
    TWINS.get(unit, ask).unwrap_or(unit)
}

/// Whether a segment starts or ends at `index`.
#[inline(always)]
pub(super) fn is_boundary(text: Text, index: usize, options: Options) -> bool {
    text.get(index)
        .is_none_or(|unit| unit < 0x300 || lead(unit, Options::NONE).is_some())
        || is_boundary_in_context(text, index, options)
}

#[inline(never)]
fn is_boundary_in_context(text: Text, index: usize, options: Options) -> bool {
    let splits_marks = || {
        let follows_character =
            index > 0 && text.get(index - 1).is_some_and(|unit| unit >= b' '.into());
        follows_character
            && text
                .skip(index)
                .code_points()
                .next()
                .is_some_and(extends_segment)
    };
    options.is_exact() || !(text.splits_pair(index) || options.decomposes() && splits_marks())
}

/// The segments of `text`, from its end if `backwards`.
pub(super) fn segments(
    text: Text<'_>,
    options: Options,
    backwards: bool,
) -> impl Iterator<Item = Range<usize>> {
    let mut rest = 0..text.len();
    iter::from_fn(move || {
        let mut inner =
            (rest.start + 1..rest.end).filter(|&index| is_boundary(text, index, options));
        if rest.is_empty() {
            None
        } else if backwards {
            let start = inner.next_back().unwrap_or(rest.start);
            Some(start..std::mem::replace(&mut rest.end, start))
        } else {
            let end = inner.next().unwrap_or(rest.end);
            Some(std::mem::replace(&mut rest.start, end)..end)
        }
    })
}

/// The code points that one segment folds to.
#[inline]
pub(super) fn fold_segment(segment: Text, options: Options) -> Folded {
    let single = |point: u32| Folded::from_buf_and_len([point; 4], 1);
    match (segment.len(), segment.get(0)) {
        (1, Some(unit @ ..0x80)) if options.has(Options::IGNORE_CASE) => {
            single((unit as u8).to_ascii_lowercase().into())
        }
        (1, Some(unit)) if unit < 0x80 || options.is_exact() => single(unit.into()),
        (1, Some(unit)) if is_simple(unit) => lead(unit, options).map_or_else(
            || fold_beyond_ascii(segment, options),
            |lead| single(lead.into()),
        ),
        // From U+1F000 to U+1FBFF, where the emoji are, nothing folds.
        (2, Some(0xd83c..=0xd83e)) if segment.splits_pair(1) => segment.code_points().collect(),
        _ => fold_beyond_ascii(segment, options),
    }
}

fn fold_beyond_ascii(segment: Text, options: Options) -> Folded {
    if !can_sort_marks(segment) {
        no_memory::raise();
    }
    // A lone surrogate can only come first, and folds to itself.
    let mut folded: Folded = segment
        .code_points()
        .take(1)
        .filter(|&point| char::from_u32(point).is_none())
        .collect();
    let mut characters: SmallVec<[char; 4]> =
        segment.code_points().filter_map(char::from_u32).collect();
    if options.has(Options::IGNORE_WIDTH) {
        characters
            .iter_mut()
            .for_each(|character| *character = usual_width(*character));
    }
    if options.decomposes() {
        characters = characters.into_iter().nfd().collect();
    }
    if options.has(Options::IGNORE_CASE) {
        characters = characters.into_iter().flat_map(fold_case).collect();
    }
    if options.has(Options::IGNORE_DIACRITICS)
        && characters
            .first()
            .is_some_and(|&base| takes_diacritics(base))
    {
        characters.retain(|character| !is_combining_mark(*character));
    }
    folded.extend(characters.into_iter().map(u32::from));
    folded
}

/// Latin, Greek and Cyrillic. In other scripts a mark may be a vowel, or make another letter.
fn takes_diacritics(base: char) -> bool {
    base < '\u{530}' && !is_combining_mark(base)
}

#[inline(always)]
fn has_unusual_width(point: u32) -> bool {
    matches!(point, 0x3000 | 0xff00..=0xffef)
}

fn usual_width(character: char) -> char {
    let mut usual = character;
    // U+FFE3, the full-width macron, is the only one that decomposes further than its width.
    match character {
        '\u{ffe3}' => usual = '\u{af}',
        _ if has_unusual_width(character.into()) => {
            decompose_compatible(character, |part| usual = part)
        }
        _ => {}
    }
    usual
}

/// The code points that a whole text folds to.
pub(super) fn folded(text: Text<'_>, options: Options) -> impl Iterator<Item = u32> {
    segments(text, options, false)
        .flat_map(move |segment| fold_segment(text.slice(segment), options))
}

/// `text` without the distinctions that `options` ignore. What they leave alone keeps its form.
pub(crate) fn fold(text: Text, options: Options) -> Builder {
    match text {
        Text::Ascii(_) if options.has(Options::IGNORE_CASE) => return lowercase(text),
        Text::Ascii(_) => return text.into(),
        Text::Wide(_) => {}
    }
    let mut result = Builder::with_capacity(text.len());
    let options = options | Options::LITERAL;
    for range in segments(text, options, false) {
        let segment = text.slice(range);
        let points = fold_segment(segment, options);
        let is_only_decomposed = points.iter().map(|&point| units_in(point)).sum::<usize>()
            > segment.len()
            && points == fold_segment(segment, Options::NONE);
        if is_only_decomposed {
            result.push(segment);
        } else {
            points
                .into_iter()
                .for_each(|point| result.push_code_point(point));
        }
    }
    result
}
