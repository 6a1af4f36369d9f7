//! Apple's formats: those of `printf`, with `%@`, `%C` and `%S`, and without `%n`.

mod arguments;
mod decimal;
mod field;
mod localized;
mod real;
mod spec;
#[cfg(test)]
mod tests;

use arguments::{Arguments, Value};
use spec::{Length, Spec, Style, Unit};

use super::string::{Builder, Text};
use super::{Error, compares_directly, describe, try_description};
use crate::arch::VaList;

pub(crate) use localized::{Symbols, write_localized};
pub(crate) use real::write_general;

/// Room for most results, so that a builder allocates once.
pub(crate) const USUAL_LENGTH: usize = 127;

/// The largest width, and the largest precision of a number.
const LARGEST_FIELD: u32 = 1 << 24;

const NULL: &[u8] = b"(null)";

/// What is wrong with a format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Refusal {
    Store,
    LargeField,
    SkippedArgument,
    ArgumentOfTwoTypes,
    DeepCollection,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::invalid(match refusal {
            Refusal::Store => "%n is not allowed in a format",
            Refusal::LargeField => "a format's width or precision is above 16777216",
            Refusal::SkippedArgument => "a format skips one of its numbered arguments",
            Refusal::ArgumentOfTwoTypes => "a format gives one argument two types",
            Refusal::DeepCollection => "a collection is too deep or too large to describe",
        })
    }
}

/// Appends `format` with its arguments filled in. After a refusal, `out` may hold a part of it.
///
/// # Safety
/// The list must hold the arguments that the format describes.
#[inline(always)]
pub(crate) unsafe fn write_format(
    out: &mut Builder,
    format: Text,
    list: &mut VaList,
) -> Result<(), Refusal> {
    // SAFETY: the caller vouches for the list.
    unsafe { write_for(Caller::ObjectiveC, out, format, list) }
}

/// What becomes of a collection that cannot be described: C gets a refusal, and Objective-C the
/// exception that its method raises.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Caller {
    C,
    ObjectiveC,
}

/// # Safety
/// As for [`write_format`].
#[inline(always)]
pub(crate) unsafe fn write_for(
    caller: Caller,
    out: &mut Builder,
    format: Text,
    list: &mut VaList,
) -> Result<(), Refusal> {
    // SAFETY: the caller vouches for the list.
    unsafe {
        match format {
            Text::Ascii(bytes) => write_all(caller, out, Arguments::new(bytes, list)),
            Text::Wide(units) => write_all(caller, out, Arguments::new(units, list)),
        }
    }
}

#[inline(never)]
fn write_all(
    caller: Caller,
    out: &mut Builder,
    mut arguments: Arguments<impl Unit>,
) -> Result<(), Refusal> {
    loop {
        let literal = arguments.literal();
        if !literal.is_empty() {
            out.push(literal);
        }
        // Most fields have no options, and their copy of the code is much the shorter for knowing it.
        let goes_on = match arguments.has_options() {
            false => write_next(caller, out, &mut arguments, false)?,
            true => write_next_with_options(caller, out, &mut arguments)?,
        };
        if !goes_on {
            return Ok(());
        }
    }
}

#[inline(never)]
fn write_next_with_options(
    caller: Caller,
    out: &mut Builder,
    arguments: &mut Arguments<impl Unit>,
) -> Result<bool, Refusal> {
    write_next(caller, out, arguments, true)
}

/// Writes a field, or returns false if the format has no more.
#[inline(always)]
fn write_next(
    caller: Caller,
    out: &mut Builder,
    arguments: &mut Arguments<impl Unit>,
    has_options: bool,
) -> Result<bool, Refusal> {
    match arguments.next_field(has_options)? {
        Some((_, Value::Object(Some(object))))
            if caller == Caller::C && !compares_directly(object) =>
        {
            out.push_string(&*try_description(object).map_err(|_| Refusal::DeepCollection)?);
        }
        Some((spec, value)) => write_value(out, spec, value),
        None => return Ok(false),
    }
    Ok(true)
}

#[inline(always)]
fn write_value(out: &mut Builder, spec: Spec, value: Value) {
    // Only a call that is not inlined needs the style in memory, so each takes a copy of its own.
    let (style, letter) = (|| spec.style, spec.letter());
    match value {
        // `%%`. An unknown conversion stands for itself in the same way.
        Value::None => out.push_unit(spec.conversion),
        Value::Word(word) => write_word(out, spec, word),
        // As on Apple's systems, an object's field has no width and no precision.
        Value::Object(Some(object)) => describe(object, out),
        Value::Object(None) => out.push_ascii(NULL),
        Value::Bytes(bytes) => field::write_bytes(out, &style(), bytes.unwrap_or(NULL)),
        Value::Units(units) => {
            field::write_text(out, &style(), units.map_or(Text::Ascii(NULL), Text::Wide))
        }
        Value::LongDouble(real) => real::write_long_double(out, &style(), letter, real),
        Value::Double(real) if matches!(letter, b'a' | b'A') => {
            real::write_hexadecimal(out, &style(), letter, real)
        }
        Value::Double(real) => real::write_double(out, &style(), letter, real),
    }
}

/// Only as many low bits of `word` count as the conversion's type has.
#[inline(always)]
fn write_word(out: &mut Builder, spec: Spec, word: u64) {
    let (style, letter) = (|| spec.style, spec.letter());
    let unused_bits = match spec.length {
        Length::Char => 56,
        Length::Short => 48,
        Length::Int => 32,
        Length::Long | Length::LongDouble => 0,
    };
    let unsigned = word & u64::MAX >> unused_bits;
    match letter {
        b'd' | b'i' | b'D' => {
            let value = word.cast_signed() << unused_bits >> unused_bits;
            field::write_decimal(
                out,
                &style(),
                field::sign(&style(), value < 0),
                value.unsigned_abs(),
            );
        }
        b'u' | b'U' => field::write_decimal(out, &style(), b"", unsigned),
        b'p' => field::write_bits(out, &style(), letter, word),
        b'c' => {
            let whole = Style {
                precision: None,
                ..style()
            };
            field::write_bytes(out, &whole, &[word as u8]);
        }
        b'C' if spec.style.width == 0 => out.push_unit(word as u16),
        b'C' => field::write_text(out, &style(), Text::Wide(&[word as u16])),
        _ => field::write_bits(out, &style(), letter, unsigned),
    }
}
