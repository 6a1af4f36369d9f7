//! The percent-encoding of URLs, over UTF-8.

use super::encoding::{Encoding, Loss};
use super::{Builder, Text};

/// Escapes every byte but the ASCII ones that are allowed. `None` if there is a lone surrogate.
pub(crate) fn escape(text: Text, is_allowed: impl Fn(u32) -> bool) -> Option<Builder> {
    let hex = |digit: u8| b"0123456789ABCDEF"[usize::from(digit)];
    let utf8 = Encoding::Utf8.encode(text, Loss::Refuse)?;
    let mut escaped = vec![0; 3 * utf8.len()];
    let mut length = 0;
    for &byte in utf8.iter() {
        if byte.is_ascii() && is_allowed(byte.into()) {
            escaped[length] = byte;
            length += 1;
        } else {
            escaped[length..length + 3].copy_from_slice(&[b'%', hex(byte >> 4), hex(byte & 0xf)]);
            length += 3;
        }
    }
    escaped.truncate(length);
    Some(Builder::from_ascii(escaped))
}

/// `None` if an escape is malformed, or the bytes are not UTF-8.
pub(crate) fn unescape(text: Text) -> Option<Builder> {
    let escaped = Encoding::Utf8.encode(text, Loss::Refuse)?;
    let mut rest = &*escaped;
    let mut bytes = Vec::with_capacity(escaped.len());
    while let Some((&byte, after)) = rest.split_first() {
        if byte == b'%' {
            let (digits, after) = after.split_first_chunk::<2>()?;
            let [high, low] = digits.map(|digit| char::from(digit).to_digit(16));
            bytes.push((high? << 4 | low?) as u8);
            rest = after;
        } else {
            let plain;
            (plain, rest) = rest.split_at(memchr::memchr(b'%', rest).unwrap_or(rest.len()));
            bytes.extend_from_slice(plain);
        }
    }
    match bytes.is_ascii() {
        true => Some(Builder::from_ascii(bytes)),
        false => Builder::from_utf8(&bytes),
    }
}
