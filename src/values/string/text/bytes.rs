//! Copying and comparing bytes without a call into libc when there are few, as in most strings.
//!
//! A run of N to 2N bytes is covered by its first N and its last N.

use std::cmp::Ordering;
use std::mem::MaybeUninit;

use super::{Text, all_ascii};

/// The longest run that needs neither a call nor an allocation.
pub(crate) const FEW: usize = 32;

#[inline(always)]
fn ends<const N: usize, T: Copy>(run: &[T]) -> Option<([T; N], [T; N])> {
    Some((*run.first_chunk()?, *run.last_chunk()?))
}

#[inline(always)]
fn copy_ends<const N: usize>(source: &[u8], destination: &mut [MaybeUninit<u8>]) {
    if let Some((first, last)) = ends::<N, _>(source) {
        destination[..N].copy_from_slice(&first.map(MaybeUninit::new));
        destination[source.len() - N..].copy_from_slice(&last.map(MaybeUninit::new));
    }
}

/// Initialises the first `source.len()` bytes of `destination`.
#[inline(always)]
pub(crate) fn copy(source: &[u8], destination: &mut [MaybeUninit<u8>]) {
    let destination = &mut destination[..source.len()];
    match source.len() {
        0..2 => copy_ends::<1>(source, destination),
        2..4 => copy_ends::<2>(source, destination),
        4..8 => copy_ends::<4>(source, destination),
        8..16 => copy_ends::<8>(source, destination),
        16..=32 => copy_ends::<16>(source, destination),
        _ => _ = destination.write_copy_of_slice(source),
    }
}

/// The same for a text that is all ASCII, however it is stored.
#[inline(always)]
pub(crate) fn copy_narrowed(source: Text, destination: &mut [MaybeUninit<u8>]) {
    match source {
        Text::Ascii(ascii) => copy(ascii, destination),
        Text::Wide(units) => {
            for (slot, &unit) in destination[..units.len()].iter_mut().zip(units) {
                slot.write(unit as u8);
            }
        }
    }
}

/// Copies `source`, and `nuls` zeros after it. Panics unless they fit.
#[inline(always)]
pub(crate) fn copy_terminated(source: &[u8], nuls: usize, buffer: &mut [MaybeUninit<u8>]) {
    copy(source, buffer);
    buffer[source.len()..][..nuls].fill(MaybeUninit::new(0));
}

#[inline(always)]
fn narrow_ends<'a, const N: usize>(units: &[u16], bytes: &'a mut [u8]) -> Option<&'a [u8]> {
    let (first, last) = ends::<N, _>(units)?;
    let seen = (0..N).fold(0, |seen, index| seen | first[index] | last[index]);
    let bytes = (seen < 0x80).then_some(&mut bytes[..units.len()])?;
    for index in 0..N {
        bytes[index] = first[index] as u8;
    }
    for index in 0..N {
        bytes[units.len() - N + index] = last[index] as u8;
    }
    Some(bytes)
}

/// Calls `read` with the units as bytes, if they are all ASCII.
#[inline(always)]
pub(crate) fn with_narrowed<R>(units: &[u16], read: impl FnOnce(&[u8]) -> R) -> Option<R> {
    let (mut short, long) = ([0; FEW], &mut Vec::new());
    Some(read(match units.len() {
        0 => &[],
        1 => narrow_ends::<1>(units, &mut short)?,
        2..4 => narrow_ends::<2>(units, &mut short)?,
        4..8 => narrow_ends::<4>(units, &mut short)?,
        8..16 => narrow_ends::<8>(units, &mut short)?,
        16..=32 => narrow_ends::<16>(units, &mut short)?,
        _ => {
            all_ascii(units).then(|| long.extend(units.iter().map(|&unit| unit as u8)))?;
            long
        }
    }))
}

#[inline(always)]
pub(super) fn compare(left: &[u8], right: &[u8]) -> Ordering {
    if left.len().min(right.len()) <= 16 {
        left.iter().cmp(right)
    } else {
        left.cmp(right)
    }
}

#[inline(always)]
pub(crate) fn equal(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len()
        && match left.len() {
            0..2 => left.first() == right.first(),
            2..4 => ends::<2, _>(left) == ends(right),
            4..8 => ends::<4, _>(left) == ends(right),
            8..16 => ends::<8, _>(left) == ends(right),
            16..=32 => ends::<16, _>(left) == ends(right),
            _ => left == right,
        }
}

#[inline(always)]
pub(crate) fn is_ascii(bytes: &[u8]) -> bool {
    const HIGH_BITS: u128 = u128::from_ne_bytes([0x80; 16]);
    let merged = match bytes.len() {
        4..8 => ends(bytes)
            .map(|(first, last)| (u32::from_ne_bytes(first) | u32::from_ne_bytes(last)).into()),
        8..16 => ends(bytes)
            .map(|(first, last)| (u64::from_ne_bytes(first) | u64::from_ne_bytes(last)).into()),
        16..=32 => {
            ends(bytes).map(|(first, last)| u128::from_ne_bytes(first) | u128::from_ne_bytes(last))
        }
        _ => None,
    };
    merged.map_or_else(|| bytes.is_ascii(), |merged: u128| merged & HIGH_BITS == 0)
}
