//! Between UTF-16 and UTF-8.

use std::iter;

use encoding_rs::mem::{convert_utf8_to_utf16_without_replacement, convert_utf16_to_utf8_partial};

/// Whether no surrogate is alone.
pub(super) fn is_well_formed(units: &[u16]) -> bool {
    let is_high = |unit: &u16| unit & 0xfc00 == 0xd800;
    let is_low = |unit: &u16| unit & 0xfc00 == 0xdc00;
    let [first, following @ ..] = units else {
        return true;
    };
    // With no early exit, this is vectorised.
    let halves_agree = iter::zip(units, following).fold(true, |agree, (unit, next)| {
        agree & (is_high(unit) == is_low(next))
    });
    halves_agree && !is_low(first) && !units.last().is_some_and(is_high)
}

/// The length in UTF-8. `None` if a surrogate is alone.
pub(super) fn length(units: &[u16]) -> Option<usize> {
    /// So many units' extra bytes can be added up in 16 bits.
    const BLOCK: usize = 1 << 14;
    let extra = |&unit: &u16| {
        u16::from(unit >= 0x80) + u16::from((unit >= 0x800) & (unit & 0xf800 != 0xd800))
    };
    let blocks = units.chunks(BLOCK);
    let extras = blocks.map(|block| usize::from(block.iter().map(extra).sum::<u16>()));
    is_well_formed(units).then(|| units.len() + extras.sum::<usize>())
}

/// Appends the UTF-8 of `units`, or nothing if a surrogate is alone.
pub(super) fn encode(units: &[u16], utf8: &mut Vec<u8>) -> Option<()> {
    let start = utf8.len();
    utf8.resize(start + length(units)?, 0);
    let (read, _) = convert_utf16_to_utf8_partial(units, &mut utf8[start..]);
    debug_assert_eq!(read, units.len());
    Some(())
}

/// Lends the UTF-8 of `units`, unless a surrogate is alone.
#[inline]
pub(super) fn with_encoded<R>(units: &[u16], read: impl FnOnce(&[u8]) -> R) -> Option<R> {
    /// So many units need no measuring and no allocation.
    const FEW: usize = 64;
    let (mut short, mut long);
    let utf8 = if units.len() <= FEW {
        is_well_formed(units).then_some(())?;
        short = [0; 3 * FEW + 1];
        let (_, length) = convert_utf16_to_utf8_partial(units, &mut short);
        &short[..length]
    } else {
        long = Vec::new();
        encode(units, &mut long)?;
        &long
    };
    Some(read(utf8))
}

/// Appends the units of `utf8`, or nothing if it is not valid.
pub(super) fn decode(utf8: &[u8], units: &mut Vec<u16>) -> Option<()> {
    let start = units.len();
    units.resize(start + utf8.len(), 0);
    let written = convert_utf8_to_utf16_without_replacement(utf8, &mut units[start..]);
    units.truncate(start + written.unwrap_or(0));
    written.map(drop)
}
