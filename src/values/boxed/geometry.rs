//! Foundation's own structs: their encodings, and their text in braces.

use std::ffi::CStr;

use crate::values::format::write_general;
use crate::values::string::text::parse;
use crate::values::string::{Builder, Text};

/// A struct of 8-byte fields.
pub(crate) struct Shape {
    name: &'static str,
    pub(crate) encoding: &'static CStr,
    /// The text, with `u` for each unsigned field and `d` for each `double`.
    pattern: &'static str,
}

pub(crate) const RANGE: Shape = Shape {
    name: "NSRange",
    encoding: c"{_NSRange=QQ}",
    pattern: "{u, u}",
};
pub(crate) const POINT: Shape = Shape {
    name: "NSPoint",
    encoding: c"{CGPoint=dd}",
    pattern: "{d, d}",
};
pub(crate) const SIZE: Shape = Shape {
    name: "NSSize",
    encoding: c"{CGSize=dd}",
    pattern: "{d, d}",
};
pub(crate) const RECT: Shape = Shape {
    name: "NSRect",
    encoding: c"{CGRect={CGPoint=dd}{CGSize=dd}}",
    pattern: "{{d, d}, {d, d}}",
};

impl Shape {
    pub(super) fn with_encoding(encoding: &CStr) -> Option<&'static Self> {
        [&RANGE, &POINT, &SIZE, &RECT]
            .into_iter()
            .find(|shape| shape.encoding == encoding)
    }

    /// Appends the text of the struct in `bytes`, after its name.
    pub(super) fn describe(&self, out: &mut Builder, bytes: &[u8]) {
        out.push_str(self.name);
        out.push_str(": ");
        self.write(out, bytes);
    }

    /// Appends the text of the struct in `bytes`.
    pub(crate) fn write(&self, out: &mut Builder, bytes: &[u8]) {
        let mut fields = bytes
            .as_chunks()
            .0
            .iter()
            .map(|&field| u64::from_ne_bytes(field));
        let mut next = || fields.next().expect("the bytes are those of this struct");
        for symbol in self.pattern.bytes() {
            match symbol {
                b'u' => out.push_str(itoa::Buffer::new().format(next())),
                b'd' => write_general(out, 17, f64::from_bits(next())),
                _ => out.push_ascii(&[symbol]),
            }
        }
    }
}

/// The runs of `text` that start at a digit, or at `signs` before one, and go on through `inner`.
fn numerals<'a>(
    mut text: Text<'a>,
    signs: &'static [u8],
    inner: &'static [u8],
) -> impl Iterator<Item = Text<'a>> {
    let among =
        |unit: u16, marks: &[u8]| u8::try_from(unit).is_ok_and(|byte| marks.contains(&byte));
    let is_digit = move |unit| among(unit, b"0123456789");
    std::iter::from_fn(move || {
        let digit = text.position(is_digit)?;
        let start = text
            .slice(0..digit)
            .last_position(|unit| !among(unit, signs))
            .map_or(0, |last| last + 1);
        let end = digit
            + text
                .skip(digit)
                .count_while(|unit| is_digit(unit) || among(unit, inner));
        let numeral = text.slice(start..end);
        text = text.skip(end);
        Some(numeral)
    })
}

/// The first `N` unsigned integers in `text`, with 0 for each that is missing.
pub(crate) fn scan_integers<const N: usize>(text: Text) -> [usize; N] {
    let mut found =
        numerals(text, b"", b"").map(|digits| digits.to_string().parse().unwrap_or(usize::MAX));
    [(); N].map(|()| found.next().unwrap_or(0))
}

/// The first `N` real numbers in `text`, with 0 for each that is missing.
pub(crate) fn scan_reals<const N: usize>(text: Text) -> [f64; N] {
    let mut found = numerals(text, b"+-.", b"+-.eE").map(parse::double);
    [(); N].map(|()| found.next().unwrap_or(0.0))
}
