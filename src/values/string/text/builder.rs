//! Text that grows: scratch space for algorithms, and the contents of a mutable string.

use std::fmt;
use std::ops::Range;

use super::view::{for_units, widen};
use super::{Text, all_ascii, bytes, utf8};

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

/// Evaluates `$body` with `$stored` bound to either kind of vector.
macro_rules! for_stored {
    ($builder:expr, |$stored:ident| $body:expr) => {
        match &mut $builder.0 {
            Units::Ascii($stored) => $body,
            Units::Wide($stored) => $body,
        }
    };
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

    /// Room for `units` of ASCII and a terminator, which is kept if the text turns wide.
    #[inline]
    pub(crate) fn with_capacity(units: usize) -> Self {
        Self(Units::Ascii(Vec::with_capacity(
            (units + 1).next_multiple_of(SMALLEST_STEP),
        )))
    }

    /// `None` unless the bytes are UTF-8. It is for those that are not all ASCII.
    pub(crate) fn from_utf8(utf8: &[u8]) -> Option<Self> {
        let mut units = Vec::with_capacity(utf8.len());
        utf8::decode(utf8, &mut units).map(|()| units.into())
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
            Units::Wide(stored) => stored.extend_from_slice(units),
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
            utf8::decode(string.as_bytes(), self.wide(string.len()));
        }
    }

    #[inline]
    pub(crate) fn push_unit(&mut self, unit: u16) {
        match &mut self.0 {
            Units::Ascii(_) if unit < 0x80 => self.push_ascii(&[unit as u8]),
            _ => self.wide(1).push(unit),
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

    /// Extends the text to `length` by repeating `padding` from `offset`, which lies within it.
    /// `None` if memory does not allow it.
    pub(crate) fn pad(&mut self, length: usize, padding: Text, offset: usize) -> Option<()> {
        let extra = length - self.len();
        for_stored!(self, |stored| stored.try_reserve(extra)).ok()?;
        let mut next = padding.skip(offset);
        while self.len() < length {
            self.push(next.slice(0..next.len().min(length - self.len())));
            next = padding;
        }
        Some(())
    }

    #[inline]
    pub(crate) fn truncate(&mut self, length: usize) {
        for_stored!(self, |stored| stored.truncate(length))
    }

    /// Replaces all of the text, which returns to one byte a unit if it can.
    #[inline]
    pub(crate) fn set(&mut self, text: Text) {
        match (&self.0, text) {
            (Units::Wide(_), Text::Ascii(_)) => *self = text.into(),
            (Units::Wide(_), Text::Wide(units)) if all_ascii(units) => *self = text.into(),
            _ => {
                self.truncate(0);
                self.push(text);
            }
        }
    }

    /// Gives `range` a new length by moving what follows it. Any units gained are to be overwritten.
    pub(crate) fn resize_range(&mut self, range: Range<usize>, length: usize) {
        let old_length = self.len();
        let new_length = old_length - range.len() + length;
        if new_length != old_length {
            for_stored!(self, |stored| {
                stored.resize(old_length.max(new_length), 0);
                stored.copy_within(range.end..old_length, range.start + length);
                stored.truncate(new_length);
            })
        }
    }

    /// Writes `text` over the units from `start` on. Panics unless it fits.
    pub(crate) fn overwrite(&mut self, start: usize, text: Text) {
        if matches!((&self.0, text), (Units::Ascii(_), Text::Wide(units)) if !all_ascii(units)) {
            self.wide(0);
        }
        for_stored!(self, |stored| for_units!(text, |units| {
            for (slot, &unit) in stored[start..start + units.len()].iter_mut().zip(units) {
                *slot = widen(unit) as _;
            }
        }))
    }

    /// Writes the units of `source` over those from `destination` on. Panics unless both fit.
    pub(crate) fn copy_within(&mut self, source: Range<usize>, destination: usize) {
        for_stored!(self, |stored| stored.copy_within(source, destination))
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
            self.0 = Units::Wide(widened(ascii, ascii.capacity().max(ascii.len() + extra)));
        }
        match &mut self.0 {
            Units::Wide(units) => units,
            Units::Ascii(_) => unreachable!("the units were just widened"),
        }
    }
}

#[cold]
fn widened(ascii: &[u8], capacity: usize) -> Vec<u16> {
    let mut units = Vec::with_capacity(capacity.max(FIRST_CAPACITY / 2));
    units.extend(ascii.iter().map(|&byte| u16::from(byte)));
    units
}

impl From<Text<'_>> for Builder {
    #[inline]
    fn from(text: Text) -> Self {
        let capacity = text.len().max(FIRST_CAPACITY / 2 - 1);
        let mut builder = match text {
            Text::Wide(units) if !all_ascii(units) => Vec::with_capacity(capacity).into(),
            _ => Self::with_capacity(capacity),
        };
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
