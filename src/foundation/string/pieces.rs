//! Dividing a string: components, lines, words and characters.

use std::ops::Range;

use crate::foundation::{Out, Table};
use crate::object::View;
use crate::object::block::block_type;
use crate::values::range::NSRange;
use crate::values::string::Str;
use crate::values::string::text::boundaries::{self, Division};
use crate::values::{Error, Result};

block_type! { struct LineVisitor(line: &Str, stop: &mut i8); }
block_type! { struct PieceVisitor(piece: Option<&Str>, range: NSRange, enclosing: NSRange, stop: &mut i8); }

pub(super) fn methods(table: &mut Table<'_>) {
    table.method("componentsSeparatedByString:", Str::split);
    table.method(
        "componentsSeparatedByCharactersInSet:",
        Str::split_at_members,
    );
    table.method(
        "rangeOfComposedCharacterSequenceAtIndex:",
        Str::enclosing_character,
    );
    table.method(
        "rangeOfComposedCharacterSequencesForRange:",
        Str::enclosing_characters,
    );
    table.method("lineRangeForRange:", line_range::<false>);
    table.method("paragraphRangeForRange:", line_range::<true>);
    table.method("getLineStart:end:contentsEnd:forRange:", get_line::<false>);
    table.method(
        "getParagraphStart:end:contentsEnd:forRange:",
        get_line::<true>,
    );
    table.method(
        "enumerateLinesUsingBlock:",
        |this: &Str, block: &LineVisitor| {
            visit(
                this,
                0..this.len(),
                Division::Lines,
                false,
                |contents, _, stop| this.substring(contents).map(|line| block.call(&line, stop)),
            )
        },
    );
    table.method("enumerateSubstringsInRange:options:usingBlock:", enumerate);
}

fn lines_or(paragraphs: bool) -> Division {
    if paragraphs {
        Division::Paragraphs
    } else {
        Division::Lines
    }
}

fn line_range<const PARAGRAPHS: bool>(this: &Str, range: Range<usize>) -> Result<Range<usize>> {
    this.enclosing_lines(range, lines_or(PARAGRAPHS))
        .map(|lines| lines.contents.start..lines.end)
}

fn get_line<const PARAGRAPHS: bool>(
    this: &Str,
    start: Out<usize>,
    end: Out<usize>,
    contents_end: Out<usize>,
    range: Range<usize>,
) -> Result<()> {
    let lines = this.enclosing_lines(range, lines_or(PARAGRAPHS))?;
    start.set(lines.contents.start);
    end.set(lines.end);
    contents_end.set(lines.contents.end);
    Ok(())
}

fn enumerate(this: &Str, range: Range<usize>, options: usize, block: &PieceVisitor) -> Result<()> {
    use Division::{Characters, Lines, Paragraphs, Sentences, Words};
    const DIVISION: usize = 0xff;
    const REVERSE: usize = 1 << 8;
    const SUBSTRING_NOT_REQUIRED: usize = 1 << 9;
    let division = [Lines, Paragraphs, Characters, Words, Sentences]
        .get(options & DIVISION)
        .copied();
    let division = division.ok_or_else(|| Error::invalid("unknown enumeration option"))?;
    visit(
        this,
        range,
        division,
        options & REVERSE != 0,
        |contents, enclosing, stop| {
            let piece = (options & SUBSTRING_NOT_REQUIRED == 0)
                .then(|| this.substring(contents.clone()))
                .transpose()?;
            block.call(piece.as_deref(), contents.into(), enclosing.into(), stop);
            Ok(())
        },
    )
}

/// Calls `visitor` with each piece's contents and enclosing range. It may edit the latter.
fn visit(
    this: &Str,
    range: Range<usize>,
    division: Division,
    reverses: bool,
    visitor: impl Fn(Range<usize>, Range<usize>, &mut i8) -> Result<()>,
) -> Result<()> {
    // The visitor may give up the last other reference.
    let _held = this.retain();
    let mut pieces = this
        .read_range(range.clone(), |text| boundaries::pieces(text, division))?
        .into_iter()
        .enumerate();
    let (first_length, mut stop) = (this.len(), 0);
    while let Some((index, piece)) = if reverses {
        pieces.next_back()
    } else {
        pieces.next()
    } {
        // Edits move only what follows them.
        let growth = if reverses {
            0
        } else {
            this.len().wrapping_sub(first_length)
        };
        let moved = |start: usize, end: usize| {
            (range.start + start).wrapping_add(growth)..(range.start + end).wrapping_add(growth)
        };
        let enclosing_start = if index == 0 { 0 } else { piece.contents.start };
        visitor(
            moved(piece.contents.start, piece.contents.end),
            moved(enclosing_start, piece.end),
            &mut stop,
        )?;
        if stop != 0 {
            break;
        }
    }
    Ok(())
}
