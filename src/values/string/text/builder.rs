//! Text that grows: scratch space for algorithms, and the contents of a mutable string.

use std::fmt;
use std::ops::Range;

use super::{Text, all_ascii, bytes, narrowed};

/// The first allocation, in bytes. Most builders never need a second.
const FIRST_CAPACITY: usize = 64;

/// The allocator rounds up to this anyway.
const SMALLEST_STEP: usize = 16;

/// Owned text. It keeps one byte a unit until something beyond ASCII arrives.
#[derive(Clone, Debug)]
pub(crate) struct Builder(Units);

#[derive(Clone, Debug)]
enum Units {
    Ascii(Vec<u8>),
    Wide(Vec<u16>),
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self(Units::Ascii(Vec::new()))
    }

    /// Room for `units` of ASCII and a terminator.
    #[inline]
    pub(crate) fn with_capacity(units: usize) -> Self {
        Self(Units::Ascii(Vec::with_capacity(
            (units + 1).next_multiple_of(SMALLEST_STEP),
        )))
    }

    /// Takes over bytes that are all below 128.
    #[inline]
    pub(super) fn from_ascii(ascii: Vec<u8>) -> Self {
        debug_assert!(ascii.is_ascii());
        Self(Units::Ascii(ascii))
    }

    #[inline]
    pub(crate) fn text(&self) -> Text<'_> {
        match &self.0 {
            Units::Ascii(bytes) => Text::Ascii(bytes),
            Units::Wide(units) => Text::Wide(units),
        }
    }

    /// In UTF-16 units.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.text().len()
    }

    #[inline]
    pub(crate) fn push(&mut self, text: Text) {
        match text {
            Text::Ascii(ascii) => self.push_ascii(ascii),
            Text::Wide(units) => self.push_wide(units),
        }
    }

    /// Appends bytes that are all below 128.
    #[inline]
    pub(crate) fn push_ascii(&mut self, ascii: &[u8]) {
        if !self.push_in_place(ascii) {
            self.grow_or_widen_ascii(ascii);
        }
    }

    /// Appends ASCII and a terminator, if the units need be neither moved nor widened.
    #[inline(always)]
    pub(crate) fn push_in_place(&mut self, ascii: &[u8]) -> bool {
        debug_assert!(ascii.is_ascii());
        match &mut self.0 {
            Units::Ascii(stored) if stored.capacity() - stored.len() > ascii.len() => {
                let length = stored.len();
                // SAFETY: the spare capacity has room for both, and the copy initialises it.
                unsafe {
                    bytes::copy_terminated(ascii, 1, stored.as_mut_ptr().add(length));
                    stored.set_len(length + ascii.len());
                }
                true
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn grow_or_widen_ascii(&mut self, ascii: &[u8]) {
        match &mut self.0 {
            Units::Ascii(stored) => {
                match stored.capacity() {
                    0 => *stored = Vec::with_capacity(FIRST_CAPACITY.max(ascii.len() + 1)),
                    _ => stored.reserve(ascii.len() + 1),
                }
                stored.extend_from_slice(ascii);
            }
            Units::Wide(stored) => stored.extend(ascii.iter().map(|&byte| u16::from(byte))),
        }
    }

    fn push_wide(&mut self, units: &[u16]) {
        match &mut self.0 {
            Units::Ascii(stored) if all_ascii(units) => {
                stored.extend(units.iter().map(|&unit| unit as u8))
            }
            _ => self.wide(units.len()).extend_from_slice(units),
        }
    }

    #[inline]
    pub(crate) fn push_str(&mut self, string: &str) {
        if bytes::is_ascii(string.as_bytes()) {
            self.push_ascii(string.as_bytes());
        } else {
            self.wide(string.len()).extend(string.encode_utf16());
        }
    }

    #[inline]
    pub(crate) fn push_unit(&mut self, unit: u16) {
        if unit < 0x80 {
            self.push_ascii(&[unit as u8]);
        } else {
            self.wide(1).push(unit);
        }
    }

    /// Appends a character, or a surrogate as itself.
    #[inline]
    pub(crate) fn push_code_point(&mut self, point: u32) {
        match char::from_u32(point) {
            Some(character) if point > 0xffff => {
                self.push_wide(character.encode_utf16(&mut [0; 2]))
            }
            _ => self.push_unit(point as u16),
        }
    }

    /// Appends `count` copies of an ASCII character.
    pub(crate) fn push_repeated(&mut self, ascii: u8, count: usize) {
        debug_assert!(ascii.is_ascii());
        match &mut self.0 {
            Units::Ascii(stored) => stored.resize(stored.len() + count, ascii),
            Units::Wide(stored) => stored.resize(stored.len() + count, ascii.into()),
        }
    }

    /// Makes room for `extra` more units as wide as those held. False if memory does not allow it.
    pub(crate) fn try_reserve(&mut self, extra: usize) -> bool {
        match &mut self.0 {
            Units::Ascii(stored) => stored.try_reserve(extra).is_ok(),
            Units::Wide(stored) => stored.try_reserve(extra).is_ok(),
        }
    }

    /// Panics unless `range` lies within the text.
    pub(crate) fn replace(&mut self, range: Range<usize>, text: Text) {
        if range.len() == self.len() && matches!(self.0, Units::Wide(_)) {
            *self = text.into();
            return;
        }
        match (&mut self.0, text) {
            (Units::Ascii(stored), Text::Ascii(ascii)) => splice(stored, range, ascii),
            (Units::Ascii(stored), Text::Wide(units)) if all_ascii(units) => {
                splice(stored, range, &narrowed(units))
            }
            (_, Text::Ascii(ascii)) => splice(self.wide(0), range, ascii),
            (_, Text::Wide(units)) => splice(self.wide(units.len()), range, units),
        }
    }

    /// Writes the units of `source` over those from `destination` on. Panics unless both fit.
    pub(crate) fn copy_within(&mut self, source: Range<usize>, destination: usize) {
        match &mut self.0 {
            Units::Ascii(stored) => stored.copy_within(source, destination),
            Units::Wide(stored) => stored.copy_within(source, destination),
        }
    }

    /// Puts a NUL just past ASCII text, where it stays until the next change.
    #[inline]
    pub(crate) fn terminate(&mut self) {
        if let Units::Ascii(stored) = &mut self.0 {
            stored.reserve(1);
            stored.spare_capacity_mut()[0].write(0);
        }
    }

    /// The units in their wide form. If they must be converted, it leaves room for `extra` more.
    #[inline]
    fn wide(&mut self, extra: usize) -> &mut Vec<u16> {
        if let Units::Ascii(ascii) = &self.0 {
            self.0 = Units::Wide(widened(ascii, extra));
        }
        match &mut self.0 {
            Units::Wide(units) => units,
            Units::Ascii(_) => unreachable!("the units were just widened"),
        }
    }
}

/// `Vec::splice` would move the new units one at a time.
fn splice<T: Copy + Default>(
    stored: &mut Vec<T>,
    range: Range<usize>,
    units: &[impl Copy + Into<T>],
) {
    let (old_length, end) = (stored.len(), range.start + units.len());
    let new_length = old_length - range.len() + units.len();
    if new_length != old_length {
        stored.resize(old_length.max(new_length), T::default());
        stored.copy_within(range.end..old_length, end);
        stored.truncate(new_length);
    }
    for (slot, &unit) in stored[range.start..end].iter_mut().zip(units) {
        *slot = unit.into();
    }
}

#[cold]
fn widened(ascii: &[u8], extra: usize) -> Vec<u16> {
    let mut units = Vec::with_capacity((ascii.len() + extra).max(FIRST_CAPACITY / 2));
    units.extend(ascii.iter().map(|&byte| u16::from(byte)));
    units
}

impl From<Text<'_>> for Builder {
    fn from(text: Text) -> Self {
        let mut builder = Self::with_capacity(text.len().max(FIRST_CAPACITY / 2 - 1));
        builder.push(text);
        builder
    }
}

impl From<&str> for Builder {
    fn from(string: &str) -> Self {
        let mut builder = Self::new();
        builder.push_str(string);
        builder
    }
}

impl From<Vec<u16>> for Builder {
    fn from(units: Vec<u16>) -> Self {
        Self(Units::Wide(units))
    }
}

impl Extend<char> for Builder {
    fn extend<I: IntoIterator<Item = char>>(&mut self, characters: I) {
        characters
            .into_iter()
            .for_each(|character| self.push_code_point(character.into()));
    }
}

impl fmt::Write for Builder {
    #[inline]
    fn write_str(&mut self, string: &str) -> fmt::Result {
        self.push_str(string);
        Ok(())
    }
}
