//! Where lines, paragraphs, user-perceived characters, words and sentences begin and end.

use std::iter;
use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::{Memo, Text};

/// Below this unit, no two characters make one cluster.
const FIRST_JOINER: u16 = 0x300;

/// What text is divided into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Division {
    Lines,
    Paragraphs,
    Characters,
    Words,
    Sentences,
}

/// One line, word or the like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) contents: Range<usize>,
    /// The end of the terminator or the filler that follows the contents.
    pub(crate) end: usize,
}

impl Division {
    #[inline]
    fn is_terminator(self, unit: u16) -> bool {
        let ends_paragraph = (unit == 0x0a) | (unit == 0x0d) | (unit == 0x2029);
        ends_paragraph | (self == Self::Lines) & ((unit == 0x85) | (unit == 0x2028))
    }
}

/// How many units at the end of `text` are one line's terminator.
pub(crate) fn terminator_length(text: Text, division: Division) -> usize {
    let mut last = text.units().rev();
    match (last.next(), last.next()) {
        (Some(0x0a), Some(0x0d)) => 2,
        (unit, _) => unit.is_some_and(|unit| division.is_terminator(unit)).into(),
    }
}

/// The whole lines, or paragraphs, that `range` touches.
pub(crate) fn enclosing_lines(text: Text, range: Range<usize>, division: Division) -> Piece {
    let is_terminator = |unit| division.is_terminator(unit);
    let is_crlf = |index: usize| text.has_at(index, b'\r') && text.has_at(index + 1, b'\n');
    let outside_crlf = |index: usize| index - usize::from(index > 0 && is_crlf(index - 1));
    let before = text.slice(0..outside_crlf(range.start));
    let start = before
        .scan_back(is_terminator)
        .map_or(0, |terminator| terminator + 1);
    let last = outside_crlf(range.end - usize::from(!range.is_empty()));
    let contents_end = text
        .skip(last)
        .scan(is_terminator)
        .map_or(text.len(), |offset| last + offset);
    let end = contents_end + 1 + usize::from(is_crlf(contents_end));
    Piece {
        contents: start..contents_end,
        end: end.min(text.len()),
    }
}

/// The shortest run around the unit at `index` whose grapheme clusters depend on nothing outside it.
/// As on Apple's systems, CR LF is two clusters.
pub(crate) fn enclosing_run(text: Text, index: usize) -> Range<usize> {
    let is_certain = |&index: &usize| is_certain_boundary(text, index);
    let start = (1..index + 1).rfind(is_certain).unwrap_or(0);
    start
        ..(index + 1..text.len())
            .find(is_certain)
            .unwrap_or(text.len())
}

/// The cluster of such a run that holds the unit at `index`.
pub(crate) fn character_in_run(run: Text, index: usize) -> Range<usize> {
    characters_between(run, 0..run.len())
        .find(|cluster| cluster.contains(&index))
        .unwrap_or(0..run.len())
}

/// Whether a cluster ends between this unit and any other of which the same is true.
#[inline(always)]
pub(crate) fn stands_alone(unit: u16) -> bool {
    static ALONE: Memo = Memo::new();
    // Whatever joins anything joins another of itself, or else a consonant that follows it.
    let ask = |character| {
        let row = String::from_iter([character, character, 'क']);
        (row.graphemes(true).count() == 3).then_some(0)
    };
    unit < FIRST_JOINER || ALONE.get(unit, ask).is_some()
}

/// Whether the two code points around `index` are enough to tell that a cluster starts there.
#[inline]
fn is_certain_boundary(text: Text, index: usize) -> bool {
    let is_alone = |index| text.get(index).is_none_or(stands_alone);
    is_alone(index - 1) && is_alone(index) || is_boundary_by_the_rules(text, index)
}

fn is_boundary_by_the_rules(text: Text, index: usize) -> bool {
    if text.splits_pair(index) {
        return false;
    }
    match (
        text.slice(0..index).chars_lossy().next_back(),
        text.skip(index).chars_lossy().next(),
    ) {
        (Some(before), Some(after)) => {
            let mut utf8 = [0; 8];
            let length = [before, after].into_iter().fold(0, |length, character| {
                length + character.encode_utf8(&mut utf8[length..]).len()
            });
            // Placing the pair at offset 1 makes the cursor ask for more where earlier text matters.
            let mut cursor = GraphemeCursor::new(1 + before.len_utf8(), 1 + length, true);
            str::from_utf8(&utf8[..length])
                .is_ok_and(|pair| cursor.is_boundary(pair, 1) == Ok(true))
        }
        _ => true,
    }
}

/// The clusters in a range that starts and ends at boundaries.
fn characters_between(text: Text, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let is_single = text.slice(range.clone()).code_points().nth(1).is_none();
    let several = match is_single {
        true => Vec::new(),
        false => ranges(
            range.start,
            text.slice(range.clone()).to_string().graphemes(true),
        )
        .map(|(range, _)| range)
        .collect(),
    };
    is_single.then_some(range).into_iter().chain(several)
}

/// Pairs consecutive parts of a text with their ranges in UTF-16 units.
fn ranges<'a>(
    mut end: usize,
    parts: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    parts.map(move |part| {
        let start = end;
        end += part.encode_utf16().count();
        (start..end, part)
    })
}

/// Divides all of `text`. Only words leave anything out: what precedes the first.
pub(crate) fn pieces(text: Text, division: Division) -> Vec<Piece> {
    let whole = |contents: Range<usize>| Piece {
        end: contents.end,
        contents,
    };
    match division {
        Division::Lines | Division::Paragraphs => {
            let line_at = |start: usize| {
                (start < text.len()).then(|| enclosing_lines(text, start..start, division))
            };
            iter::successors(line_at(0), |line| line_at(line.end)).collect()
        }
        Division::Characters => {
            let (mut pieces, mut start) = (Vec::with_capacity(text.len()), 0);
            for end in (1..text.len() + 1).filter(|&end| is_certain_boundary(text, end)) {
                match end - start {
                    1 => pieces.push(whole(start..end)),
                    _ => pieces.extend(characters_between(text, start..end).map(whole)),
                }
                start = end;
            }
            pieces
        }
        Division::Sentences => ranges(0, text.to_string().split_sentence_bounds())
            .map(|(range, _)| whole(range))
            .collect(),
        Division::Words => {
            let mut words: Vec<Piece> = Vec::new();
            for (range, part) in ranges(0, text.to_string().split_word_bounds()) {
                if part.chars().any(char::is_alphanumeric) {
                    words.push(whole(range));
                } else if let Some(word) = words.last_mut() {
                    word.end = range.end;
                }
            }
            words
        }
    }
}
