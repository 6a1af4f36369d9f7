//! The percent-encoding of URLs, over UTF-8.

use super::encoding::{Encoding, Loss};
use super::{Builder, Text};

/// Escapes every byte but the ASCII ones that are allowed. `None` if there is a lone surrogate.
pub(crate) fn escape(text: Text, is_allowed: impl Fn(u32) -> bool) -> Option<Builder> {
    let hex = |digit: u8| b"0123456789ABCDEF"[usize::from(digit)];
    let mut result = Builder::with_capacity(text.len());
    for &byte in Encoding::Utf8.encode(text, Loss::Refuse)?.iter() {
        if byte.is_ascii() && is_allowed(byte.into()) {
            result.push_ascii(&[byte]);
        } else {
            result.push_ascii(&[b'%', hex(byte >> 4), hex(byte & 0xf)]);
        }
    }
    Some(result)
}

/// `None` if an escape is malformed, or the bytes are not UTF-8.
pub(crate) fn unescape(text: Text) -> Option<Builder> {
    let escaped = Encoding::Utf8.encode(text, Loss::Refuse)?;
    let mut rest = escaped.iter();
    let mut bytes = Vec::with_capacity(escaped.len());
    while let Some(&byte) = rest.next() {
        let mut digit = || char::from(*rest.next()?).to_digit(16);
        bytes.push(if byte == b'%' {
            (digit()? << 4 | digit()?) as u8
        } else {
            byte
        });
    }
    str::from_utf8(&bytes).ok().map(Builder::from)
}
