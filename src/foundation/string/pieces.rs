//! Dividing a string: components, lines, words and characters.

use std::ops::Range;

use crate::foundation::localized::{CurrentLocale, Rules};
use crate::foundation::{MethodTable, method};
use crate::object::View;
use crate::object::block::block_type;
use crate::values::abi::Out;
use crate::values::range::NSRange;
use crate::values::string::Str;
use crate::values::string::text::boundaries::{Division, Piece};
use crate::values::{Error, Result, messages};

messages! {
    fn get_line_ends(this: &Str, start: Out<usize>, end: Out<usize>, contents_end: Out<usize>, range: Range<usize>)
        = "getLineStart:end:contentsEnd:forRange:";
    fn get_paragraph_ends(this: &Str, start: Out<usize>, end: Out<usize>, contents_end: Out<usize>, range: Range<usize>)
        = "getParagraphStart:end:contentsEnd:forRange:";
}

block_type! { struct LineVisitor(line: &Str, stop: &mut i8); }
block_type! { struct PieceVisitor(piece: Option<&Str>, range: NSRange, enclosing: NSRange, stop: &mut i8); }

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    method!(table, "componentsSeparatedByString:", Str::split);
    method!(
        table,
        "componentsSeparatedByCharactersInSet:",
        Str::split_at_members,
    );
    method!(
        table,
        "rangeOfComposedCharacterSequenceAtIndex:",
        Str::enclosing_character,
    );
    method!(
        table,
        "rangeOfComposedCharacterSequencesForRange:",
        Str::enclosing_characters,
    );
    method!(table, "lineRangeForRange:", line_range::<false>);
    method!(table, "paragraphRangeForRange:", line_range::<true>);
    method!(
        table,
        "getLineStart:end:contentsEnd:forRange:",
        get_line::<false>
    );
    method!(
        table,
        "getParagraphStart:end:contentsEnd:forRange:",
        get_line::<true>,
    );
    method!(
        table,
        "enumerateLinesUsingBlock:",
        |this: &Str, block: &LineVisitor| {
            visit(
                this,
                0..this.len(),
                (Division::Lines, Rules::Plain),
                false,
                |line, stop| {
                    this.substring(line.contents)
                        .map(|line| block.call(&line, stop))
                },
            )
        },
    );
    method!(
        table,
        "enumerateSubstringsInRange:options:usingBlock:",
        enumerate
    );
}

fn lines_or(paragraphs: bool) -> Division {
    if paragraphs {
        Division::Paragraphs
    } else {
        Division::Lines
    }
}

fn line_range<const PARAGRAPHS: bool>(this: &Str, range: Range<usize>) -> Result<Range<usize>> {
    if this.is_customized() {
        let (mut start, mut end) = (0, 0);
        let get = if PARAGRAPHS {
            get_paragraph_ends
        } else {
            get_line_ends
        };
        get(
            this,
            Out::to(&mut start),
            Out::to(&mut end),
            Out::NOWHERE,
            range,
        );
        return Ok(start..end);
    }
    this.enclosing_lines(range, lines_or(PARAGRAPHS))
        .map(|lines| lines.enclosing)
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
    end.set(lines.enclosing.end);
    contents_end.set(lines.contents.end);
    Ok(())
}

fn enumerate(this: &Str, range: Range<usize>, options: usize, block: &PieceVisitor) -> Result<()> {
    use Division::{Characters, Lines, Paragraphs, Sentences, Words};
    const DIVISION: usize = 0xff;
    const REVERSE: usize = 1 << 8;
    const SUBSTRING_NOT_REQUIRED: usize = 1 << 9;
    const LOCALIZED: usize = 1 << 10;
    let division = [Lines, Paragraphs, Characters, Words, Sentences]
        .get(options & DIVISION)
        .copied();
    let division = division.ok_or_else(|| Error::invalid("unknown enumeration option"))?;
    let locale = (options & LOCALIZED != 0).then(CurrentLocale::get);
    let rules = locale.as_ref().map_or(Rules::Plain, CurrentLocale::rules);
    visit(
        this,
        range,
        (division, rules),
        options & REVERSE != 0,
        |Piece {
             contents,
             enclosing,
         },
         stop| {
            let piece = (options & SUBSTRING_NOT_REQUIRED == 0)
                .then(|| this.substring(contents.clone()))
                .transpose()?;
            block.call(piece.as_deref(), contents.into(), enclosing.into(), stop);
            Ok(())
        },
    )
}

/// Calls `visitor` with each piece, until it sets its flag.
fn visit(
    this: &Str,
    range: Range<usize>,
    (division, rules): (Division, Rules),
    backwards: bool,
    visitor: impl Fn(Piece, &mut i8) -> Result<()>,
) -> Result<()> {
    // The visitor may give up the last other reference.
    let this = this.retain();
    let mut visit = |piece| {
        let mut stop = 0;
        visitor(piece, &mut stop).map(|()| stop == 0)
    };
    let Some(mut pieces) = rules.divide(&this, range.clone(), division)? else {
        return this.for_each_piece(range, division, backwards, visit);
    };
    if !backwards {
        pieces.reverse();
    }
    this.visit_pieces(&mut pieces, backwards, &mut visit)
        .map(drop)
}
