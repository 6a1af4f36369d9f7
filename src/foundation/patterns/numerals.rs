//! The unsigned numbers that a scanner reads. Each function gives a value and how many units it took.

use std::ffi::CString;

use crate::values::string::{Builder, Text};

#[inline(always)]
fn digit(unit: u16, radix: u32) -> Option<u32> {
    char::from(u8::try_from(unit).ok()?).to_digit(radix)
}

fn digits_at(text: Text, start: usize, radix: u32) -> Text {
    let rest = text.skip(start);
    let mut length = 0;
    while rest
        .get(length)
        .is_some_and(|unit| digit(unit, radix).is_some())
    {
        length += 1;
    }
    rest.slice(0..length)
}

#[inline(always)]
fn has_letter(text: Text, index: usize, small: u8) -> bool {
    text.get(index)
        .is_some_and(|unit| unit | 0x20 == small.into())
}

/// One that is too large is the largest.
#[inline(always)]
pub(super) fn integer(text: Text, radix: u32) -> Option<(u64, usize)> {
    let (mut value, mut length) = (0_u64, 0);
    while let Some(digit) = text.get(length).and_then(|unit| digit(unit, radix)) {
        value = value
            .saturating_mul(radix.into())
            .saturating_add(digit.into());
        length += 1;
    }
    (length > 0).then_some((value, length))
}

fn after_hex_prefix(text: Text) -> Option<Text> {
    (text.has_at(0, b'0') && has_letter(text, 1, b'x')).then(|| text.skip(2))
}

/// With or without `0x`.
pub(super) fn hex_integer(text: Text) -> Option<(u64, usize)> {
    let prefixed = after_hex_prefix(text).and_then(|digits| integer(digits, 16));
    (prefixed.map(|(value, length)| (value, length + 2))).or_else(|| integer(text, 16))
}

struct Real<'a> {
    whole: Text<'a>,
    fraction: Text<'a>,
    exponent: i64,
    length: usize,
}

impl<'a> Real<'a> {
    /// A `marker` with no digits after it is no part of the number.
    fn read(text: Text<'a>, radix: u32, separator: Text, marker: u8) -> Option<Self> {
        let whole = digits_at(text, 0, radix);
        let (mut fraction, mut exponent, mut length) = (Text::EMPTY, 0, whole.len());
        let rest = text.skip(length);
        if !separator.is_empty() && rest.starts_with(separator) {
            fraction = digits_at(text, length + separator.len(), radix);
            length += separator.len() + fraction.len();
        }
        if has_letter(text, length, marker) {
            let is_negative = text.has_at(length + 1, b'-');
            let start = length + 1 + usize::from(is_negative || text.has_at(length + 1, b'+'));
            if let Some((magnitude, digits)) = integer(text.skip(start), 10) {
                // Far beyond any exponent that digits could make up for.
                let magnitude = magnitude.min(1 << 60) as i64;
                (exponent, length) = (
                    if is_negative { -magnitude } else { magnitude },
                    start + digits,
                );
            }
        }
        (whole.len() + fraction.len() > 0).then_some(Self {
            whole,
            fraction,
            exponent,
            length,
        })
    }

    /// The number with no separator, so that no locale affects its reading. A digit is worth `scale` in the exponent.
    fn spelled(&self, prefix: &str, marker: &str, scale: i64) -> Builder {
        let mut spelled = Builder::from(prefix);
        spelled.push(self.whole);
        spelled.push(self.fraction);
        spelled.push_str(marker);
        spelled.push_str(
            itoa::Buffer::new().format(self.exponent - scale * self.fraction.len() as i64),
        );
        spelled
    }
}

/// Correctly rounded.
#[inline(always)]
pub(super) fn real(text: Text, separator: Text) -> Option<(f64, usize)> {
    let point = separator.get(0).filter(|_| separator.len() == 1);
    let short = point.and_then(|point| match text {
        Text::Ascii(bytes) => short_real(bytes, point),
        Text::Wide(units) => short_real(units, point),
    });
    short.unwrap_or_else(|| any_real(text, separator))
}

/// The answer in one pass, unless the number has many digits or may have an exponent.
#[inline(always)]
fn short_real<U: Copy + Into<u16>>(units: &[U], point: u16) -> Option<Option<(f64, usize)>> {
    /// A double holds any integer of this many digits, and that power of ten, so one division rounds right.
    const EXACT_DIGITS: usize = 15;
    let (mut value, mut scale, mut digits, mut is_fraction) = (0_i64, 1_i64, 0, false);
    for unit in units.iter().map(|&unit| unit.into()) {
        match unit.wrapping_sub(b'0'.into()) {
            0..10 if digits == EXACT_DIGITS => return None,
            digit @ 0..10 => {
                (value, digits) = (value * 10 + i64::from(digit), digits + 1);
                scale *= if is_fraction { 10 } else { 1 };
            }
            _ if unit == point && !is_fraction => is_fraction = true,
            _ if digits > 0 && unit | 0x20 == b'e'.into() => return None,
            _ => break,
        }
    }
    Some((digits > 0).then(|| match is_fraction {
        true => (value as f64 / scale as f64, digits + 1),
        false => (value as f64, digits),
    }))
}

#[inline(never)]
fn any_real(text: Text, separator: Text) -> Option<(f64, usize)> {
    let real = Real::read(text, 10, separator, b'e')?;
    let value = real
        .spelled("", "e", 1)
        .complete()
        .ok()?
        .as_str()?
        .parse()
        .ok()?;
    Some((value, real.length))
}

/// As `%a` writes it, with the `0x`.
pub(super) fn hex_real(text: Text) -> Option<(f64, usize)> {
    let real = Real::read(after_hex_prefix(text)?, 16, Text::Ascii(b"."), b'p')?;
    let spelled = CString::new(real.spelled("0x", "p", 4).complete().ok()?.as_str()?).ok()?;
    // SAFETY: it ends in a NUL.
    let value = unsafe { libc::strtod(spelled.as_ptr(), std::ptr::null_mut()) };
    Some((value, real.length + 2))
}
