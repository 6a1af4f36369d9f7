//! Reading the entries of a binary list by index, where they lie.

use std::fmt;

use smallvec::SmallVec;

use super::{HEADER, Index, TRAILER_SIZE, has_header, marker};
use crate::object::{NoMemory, Retained};
use crate::values::Result;
use crate::values::string::text::bytes;
use crate::values::string::{Str, Text};

/// What is wrong with a file, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Malformed {
    problem: &'static str,
    offset: usize,
}

impl fmt::Display for Malformed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} at byte {}", self.problem, self.offset)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    /// Always above `i64::MAX`.
    Large(u64),
    Float(f32),
    Double(f64),
    /// Seconds since 2001.
    Date(f64),
    Data(&'a [u8]),
    String(StoredText<'a>),
    Uid(u32),
    Array(References<'a>),
    Set(References<'a>),
    /// There are as many values as keys.
    Dictionary {
        keys: References<'a>,
        values: References<'a>,
    },
}

/// A string as the file has it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StoredText<'a> {
    /// Meant to be ASCII. Other bytes are read as Latin-1.
    Narrow(&'a [u8]),
    /// UTF-16, big-endian.
    Wide(&'a [[u8; 2]]),
}

impl StoredText<'_> {
    /// In UTF-16 units.
    #[inline]
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Narrow(bytes) => bytes.len(),
            Self::Wide(units) => units.len(),
        }
    }

    #[inline(always)]
    pub(crate) fn to_str(self) -> Result<Retained<Str>> {
        match self {
            Self::Narrow(ascii) if bytes::is_ascii(ascii) => Str::new(Text::Ascii(ascii)),
            Self::Narrow(latin) => string_of(latin.iter().map(|&byte| byte.into())),
            Self::Wide(units) => string_of(units.iter().copied().map(u16::from_be_bytes)),
        }
    }
}

#[inline(never)]
fn string_of(units: impl ExactSizeIterator<Item = u16>) -> Result<Retained<Str>> {
    let mut wide = SmallVec::<[u16; 64]>::new();
    wide.try_reserve_exact(units.len()).map_err(|_| NoMemory)?;
    wide.extend(units);
    Str::new(Text::Wide(&wide))
}

impl PartialEq<Text<'_>> for StoredText<'_> {
    #[inline]
    fn eq(&self, text: &Text) -> bool {
        match (*self, *text) {
            (Self::Narrow(stored), Text::Ascii(ascii)) => bytes::equal(stored, ascii),
            (Self::Narrow(stored), _) => text.units().eq(stored.iter().map(|&byte| byte.into())),
            (Self::Wide(stored), _) => {
                (text.units()).eq(stored.iter().copied().map(u16::from_be_bytes))
            }
        }
    }
}

/// The indexes in a container. [`Table::entry`] is what checks them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct References<'a> {
    bytes: &'a [u8],
    count: u32,
    width: u8,
}

impl References<'_> {
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.count as usize
    }

    #[inline]
    pub(crate) fn get(self, position: usize) -> Option<Index> {
        (position < self.len()).then(|| self.at(position))
    }

    #[cfg(any(feature = "archives", test))]
    #[inline]
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Index> {
        (0..self.len()).map(move |position| self.at(position))
    }

    #[inline(always)]
    fn at(self, position: usize) -> Index {
        let width = usize::from(self.width);
        // No table has an entry at the largest index.
        (unsigned(&self.bytes[position * width..][..width]).try_into()).unwrap_or(Index::MAX)
    }
}

/// Only the last eight bytes count.
#[inline(always)]
fn unsigned(bytes: &[u8]) -> u64 {
    match *bytes {
        [byte] => byte.into(),
        [high, low] => u16::from_be_bytes([high, low]).into(),
        [a, b, c, d] => u32::from_be_bytes([a, b, c, d]).into(),
        _ => (bytes.iter()).fold(0, |value, &byte| value << 8 | u64::from(byte)),
    }
}

/// A file whose entries could not add up to more bytes than this is spared the adding.
const HARMLESS_OVERLAP: usize = 64 << 10;

/// A binary list whose trailer agrees with its size, and whose entries together are small or at most
/// twice as large as it. So making one object of each index takes linear time and memory.
///
/// Containers may still be shared, or contain themselves: whoever follows them must check.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    /// The file up to the offsets.
    entries: &'a [u8],
    offsets: &'a [u8],
    offset_width: u8,
    reference_width: u8,
    count: Index,
    top: Index,
}

impl<'a> Table<'a> {
    #[inline(always)]
    pub(crate) fn new(file: &'a [u8]) -> Result<Self, Malformed> {
        let fail = |problem, offset| Malformed { problem, offset };
        if !has_header(file) {
            return Err(fail("The header of a binary list is missing", 0));
        }
        let (body, trailer) = (file.split_last_chunk::<TRAILER_SIZE>())
            .ok_or(fail("The binary list ends early", file.len()))?;
        let table = Self::described_by(trailer, body).ok_or(fail(
            "The binary list is cut short or has a wrong trailer",
            body.len(),
        ))?;
        if table.len().saturating_mul(file.len()) > HARMLESS_OVERLAP {
            table.check_fit(2 * file.len())?;
        }
        Ok(table)
    }

    /// A bad entry is an error only if something refers to it.
    #[inline(never)]
    fn check_fit(self, mut room: usize) -> Result<(), Malformed> {
        for index in 0..self.count {
            let size = self.entry(index).map_or(0, Entry::size);
            room = (room.checked_sub(size))
                .ok_or_else(|| self.malformed(index, "Objects overlap each other"))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn described_by(trailer: &[u8; TRAILER_SIZE], body: &'a [u8]) -> Option<Self> {
        let (offset_width, reference_width) = (trailer[6], trailer[7]);
        let [count, top, start] = [8, 16, 24].map(|at| unsigned(&trailer[at..at + 8]));
        let (count, top) = (Index::try_from(count).ok()?, Index::try_from(top).ok()?);
        let (entries, offsets) = body.split_at_checked(start.try_into().ok()?)?;
        let is_consistent = top < count
            && offset_width > 0
            && reference_width > 0
            && offsets.len() == count as usize * usize::from(offset_width);
        is_consistent.then_some(Self {
            entries,
            offsets,
            offset_width,
            reference_width,
            count,
            top,
        })
    }

    /// The number of entries, which is less than the file's size.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.count as usize
    }

    /// The root.
    #[inline]
    pub(crate) fn top(&self) -> Index {
        self.top
    }

    #[inline(always)]
    fn offset(&self, index: Index) -> Option<usize> {
        let width = usize::from(self.offset_width);
        let start = index as usize * width;
        Some(unsigned(self.offsets.get(start..start + width)?) as usize)
    }

    /// An error at the place of an entry.
    #[cold]
    pub(crate) fn malformed(&self, index: Index, problem: &'static str) -> Malformed {
        let offset = self.offset(index).unwrap_or(self.entries.len());
        Malformed { problem, offset }
    }

    #[inline(always)]
    pub(crate) fn entry(&self, index: Index) -> Result<Entry<'a>, Malformed> {
        self.decode(index).ok_or_else(|| {
            let problem = match index < self.count {
                true => "An object is of no known type or does not fit in the list",
                false => "A reference leads past the object table",
            };
            self.malformed(index, problem)
        })
    }

    #[inline(always)]
    fn decode(&self, index: Index) -> Option<Entry<'a>> {
        let offset = self.offset(index).filter(|&at| at >= HEADER.len())?;
        let (&first, rest) = self.entries.get(offset..)?.split_first()?;
        let low = first & 0x0f;
        let width = self.reference_width;
        let references = |count: usize, bytes| {
            let count = count.try_into().ok()?;
            Some(References {
                bytes,
                count,
                width,
            })
        };
        let list =
            || counted(low, rest, width.into()).and_then(|(count, bytes)| references(count, bytes));
        Some(match first & 0xf0 {
            marker::INTEGER if low <= 4 => match unsigned(rest.get(..1 << low)?) {
                // Eight bytes are signed. Sixteen are how an unsigned value past those is written.
                large if low == 4 && large > i64::MAX as u64 && rest[0] < 0x80 => {
                    Entry::Large(large)
                }
                bits => Entry::Integer(bits as i64),
            },
            marker::DATA => Entry::Data(counted(low, rest, 1)?.1),
            marker::NARROW_STRING => Entry::String(StoredText::Narrow(counted(low, rest, 1)?.1)),
            marker::WIDE_STRING => {
                Entry::String(StoredText::Wide(counted(low, rest, 2)?.1.as_chunks().0))
            }
            marker::UID => Entry::Uid(unsigned(rest.get(..=low.into())?).try_into().ok()?),
            marker::ARRAY => Entry::Array(list()?),
            marker::SET => Entry::Set(list()?),
            marker::DICTIONARY => {
                let (count, bytes) = counted(low, rest, 2 * usize::from(width))?;
                let (keys, values) = bytes.split_at(bytes.len() / 2);
                Entry::Dictionary {
                    keys: references(count, keys)?,
                    values: references(count, values)?,
                }
            }
            _ => match first {
                marker::NULL => Entry::Null,
                marker::FALSE => Entry::Boolean(false),
                marker::TRUE => Entry::Boolean(true),
                marker::FLOAT => Entry::Float(f32::from_be_bytes(*rest.first_chunk()?)),
                marker::DOUBLE => Entry::Double(f64::from_be_bytes(*rest.first_chunk()?)),
                marker::DATE => Entry::Date(f64::from_be_bytes(*rest.first_chunk()?)),
                _ => return None,
            },
        })
    }
}

/// The count of an entry, and its contents at `unit` bytes each.
#[inline(always)]
fn counted(low: u8, rest: &[u8], unit: usize) -> Option<(usize, &[u8])> {
    let (count, rest) = count(low, rest)?;
    Some((count, rest.get(..count.checked_mul(unit)?)?))
}

/// The count that a marker's low half gives or announces, and what follows it.
#[inline(always)]
fn count(low: u8, rest: &[u8]) -> Option<(usize, &[u8])> {
    if low != marker::LONG_COUNT {
        return Some((low.into(), rest));
    }
    let (&first, rest) = rest.split_first()?;
    let power = first.checked_sub(marker::INTEGER).filter(|&low| low <= 4)?;
    let (count, rest) = rest.split_at_checked(1 << power)?;
    Some((unsigned(count).try_into().ok()?, rest))
}

impl Entry<'_> {
    /// The bytes of its contents, where their number can vary.
    #[inline(always)]
    fn size(self) -> usize {
        match self {
            Self::Data(bytes) | Self::String(StoredText::Narrow(bytes)) => bytes.len(),
            Self::String(StoredText::Wide(units)) => size_of_val(units),
            Self::Array(items) | Self::Set(items) => items.bytes.len(),
            Self::Dictionary { keys, .. } => 2 * keys.bytes.len(),
            _ => 0,
        }
    }
}
