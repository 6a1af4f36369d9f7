//! The older percent escapes, which take an encoding and treat a string as a whole URL.

use super::syntax::Component::Fragment;
use crate::foundation::{MethodTable, method};
use crate::object::Retained;
use crate::values::Result;
use crate::values::string::text::encoding::catalog::numbered;
use crate::values::string::text::encoding::{Encoding, Loss, UTF8_MARK};
use crate::values::string::text::{percent, units_in, vec_with_capacity};
use crate::values::string::{Builder, Str, Text};

/// Whether RFC 2396 lets a URL hold the character.
pub(crate) fn is_legal(point: u32) -> bool {
    u8::try_from(point).is_ok_and(|byte| Fragment.allows(byte))
}

/// Each character's code point and text.
fn characters(mut rest: Text<'_>) -> impl Iterator<Item = (u32, Text<'_>)> {
    rest.code_points().map(move |point| {
        let character = rest.slice(0..units_in(point));
        rest = rest.skip(character.len());
        (point, character)
    })
}

/// `None` if the encoding lacks a character that is to be escaped.
pub(crate) fn add(
    text: Text,
    encoding: Encoding,
    stays: impl Fn(u32) -> bool,
) -> Result<Option<Retained<Str>>> {
    let mut escaped = Builder::with_capacity(text.len());
    for (point, character) in characters(text) {
        if stays(point) {
            escaped.push_code_point(point);
            continue;
        }
        let push = |bytes: &[u8]| {
            for bytes in [encoding.byte_order_mark(), bytes] {
                percent::push_escaped(&mut escaped, bytes, |_| false);
            }
        };
        if encoding
            .with_encoded(character, Loss::Refuse, push)?
            .is_none()
        {
            return Ok(None);
        }
    }
    escaped.finish().map(Some)
}

/// `None` if an escape is malformed, or a run of them is not text in the encoding.
pub(crate) fn replace(
    mut rest: Text,
    encoding: Encoding,
    stays: impl Fn(u32) -> bool,
) -> Result<Option<Retained<Str>>> {
    const ESCAPE: usize = "%00".len();
    let escape_at = |text: Text, at: usize| {
        let escape = [0, 1, 2].map(|offset| {
            text.get(at + offset)
                .and_then(|unit| u8::try_from(unit).ok())
                .unwrap_or(0)
        });
        percent::escaped_byte(&escape)
    };
    let mut plain = Builder::with_capacity(rest.len());
    let mut bytes = vec_with_capacity(rest.len() / ESCAPE)?;
    while let Some(sign) = rest.position(|unit| unit == b'%'.into()) {
        plain.push(rest.slice(0..sign));
        bytes.clear();
        bytes.extend((sign..).step_by(ESCAPE).map_while(|at| escape_at(rest, at)));
        let Some(decoded) = encoding.decode(&bytes).filter(|_| !bytes.is_empty()) else {
            return Ok(None);
        };
        let mut run = rest.slice(sign..sign + bytes.len() * ESCAPE);
        rest = rest.skip(sign + run.len());
        // Decoding drops a byte order mark, which here is a character like any other.
        if matches!(encoding, Encoding::Utf8) && bytes.starts_with(UTF8_MARK) {
            plain.push_str("\u{feff}");
            run = run.skip(UTF8_MARK.len() * ESCAPE);
        }
        for (point, character) in characters(decoded.complete()?) {
            let length = (encoding.length_of(character).unwrap_or(1) * ESCAPE).min(run.len());
            plain.push(if stays(point) {
                run.slice(0..length)
            } else {
                character
            });
            run = run.skip(length);
        }
    }
    plain.push(rest);
    plain.finish().map(Some)
}

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    method!(
        table,
        "stringByAddingPercentEscapesUsingEncoding:",
        |this: &Str, encoding: usize| {
            match numbered(encoding) {
                Some(Encoding::Utf8) => percent::escape(this.try_view()?.text(), is_legal)
                    .map(|escaped| escaped.finish())
                    .transpose(),
                Some(encoding) => add(this.try_view()?.text(), encoding, is_legal),
                None => Ok(None),
            }
        }
    );
    method!(
        table,
        "stringByReplacingPercentEscapesUsingEncoding:",
        |this: &Str, encoding: usize| {
            numbered(encoding).map_or(Ok(None), |encoding| {
                replace(this.try_view()?.text(), encoding, |_| false)
            })
        }
    );
}
