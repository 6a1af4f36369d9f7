//! Bytes as text: descriptions in hexadecimal, and Base64.

use std::fmt::Write;

use base64::Engine;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};

use crate::values::string::Builder;

/// A description shows this many bytes: all there are, or the first 16 and the last 8.
const MOST_SHOWN: usize = 24;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true),
);

/// Appends `{length = 2, bytes = 0x6869}`.
pub(crate) fn write_summary(out: &mut Builder, bytes: &[u8]) {
    _ = write!(out, "{{length = {}, bytes = 0x", bytes.len());
    if bytes.len() <= MOST_SHOWN {
        write_hexadecimal(out, bytes);
    } else {
        write_groups(out, &bytes[..16]);
        out.push_ascii(b" ... ");
        write_groups(out, &bytes[bytes.len() - 8..]);
        out.push_ascii(b" ");
    }
    out.push_ascii(b"}");
}

/// Appends every byte, as in `<68656c6c 6f>`.
pub(crate) fn write_dump(out: &mut Builder, bytes: &[u8]) {
    out.push_ascii(b"<");
    write_groups(out, bytes);
    out.push_ascii(b">");
}

fn write_groups(out: &mut Builder, bytes: &[u8]) {
    for (index, group) in bytes.chunks(4).enumerate() {
        if index > 0 {
            out.push_ascii(b" ");
        }
        write_hexadecimal(out, group);
    }
}

fn write_hexadecimal(out: &mut Builder, bytes: &[u8]) {
    for byte in bytes {
        out.push_ascii(
            &[byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)]),
        );
    }
}

/// Base64, with `line_end` between lines of `line_length` characters.
pub(crate) fn to_base64(bytes: &[u8], line_length: Option<usize>, line_end: &[u8]) -> Vec<u8> {
    let text = BASE64.encode(bytes).into_bytes();
    match line_length {
        Some(length) => text.chunks(length).collect::<Vec<_>>().join(line_end),
        None => text,
    }
}

/// The bytes that padded Base64 stands for. `skip_unknown` passes over other characters.
pub(crate) fn from_base64(text: &[u8], skip_unknown: bool) -> Option<Vec<u8>> {
    if !skip_unknown {
        return BASE64.decode(text).ok();
    }
    let is_known = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    BASE64
        .decode(text.iter().copied().filter(is_known).collect::<Vec<_>>())
        .ok()
}
