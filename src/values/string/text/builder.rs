//! Text that grows: scratch space for algorithms, and the contents of a mutable string.
//!
//! Appending reports no error. A builder that runs out of memory drops that text and remembers it,
//! as a C stream does, and [`Builder::complete`] tells at the end.

use std::alloc::{Layout, alloc};
use std::fmt;
use std::ops::Range;
use std::ptr::NonNull;

use super::view::{for_units, widen};
use super::{Text, bytes, utf8};
use crate::object::NoMemory;

/// The first allocation, in bytes. Most builders never need a second.
const FIRST_CAPACITY: usize = 64;

/// The allocator rounds up to this anyway.
const SMALLEST_STEP: usize = 16;

/// Owned text. It keeps one byte a unit until something beyond ASCII arrives.
#[derive(Clone, Debug)]
pub(crate) struct Builder {
    units: Units,
    has_failed: bool,
}

/// `Vec::try_with_capacity`, which is not stable. `try_reserve` would go through the code for growing.
#[inline]
pub(crate) fn vec_with_capacity<T>(capacity: usize) -> Result<Vec<T>, NoMemory> {
    let layout = Layout::array::<T>(capacity).map_err(|_| NoMemory)?;
    if layout.size() == 0 {
        return Ok(Vec::new());
    }
    // SAFETY: the size is not zero, and the block has the layout that a vector of that capacity has.
    unsafe {
        let block = NonNull::new(alloc(layout)).ok_or(NoMemory)?;
        Ok(Vec::from_raw_parts(block.as_ptr().cast(), 0, capacity))
    }
}

#[derive(Clone, Debug)]
enum Units {
    Ascii(Vec<u8>),
    Wide(Vec<u16>),
}

/// Evaluates `$body` with `$stored` bound to either kind of vector.
macro_rules! for_stored {
    ($builder:expr, |$stored:ident| $body:expr) => {
        match &mut $builder.units {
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
    const fn of(units: Units) -> Self {
        Self {
            units,
            has_failed: false,
        }
    }

    #[inline]
    pub(crate) const fn new() -> Self {
        Self::of(Units::Ascii(Vec::new()))
    }

    /// What `make` gives, or else a builder that has run out of memory.
    #[inline]
    pub(crate) fn attempt(make: impl FnOnce() -> Result<Self, NoMemory>) -> Self {
        make().unwrap_or_else(Self::from)
    }

    /// What `rewrite` makes of the text, unless that is incomplete.
    #[inline]
    pub(crate) fn then(&self, rewrite: impl FnOnce(Text) -> Self) -> Self {
        Self::attempt(|| self.complete().map(rewrite))
    }

    /// Room for `units` of ASCII and a terminator, which is kept if the text turns wide. It is a hint.
    #[inline]
    pub(crate) fn with_capacity(units: usize) -> Self {
        let bytes = (units + 1).next_multiple_of(SMALLEST_STEP);
        Self::from_ascii(vec_with_capacity(bytes).unwrap_or_default())
    }

    /// The parts in a row.
    #[inline]
    pub(crate) fn joined(parts: &[Text]) -> Result<Self, NoMemory> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        let capacity = (length + 1).max(FIRST_CAPACITY / 2);
        let mut whole = match parts.iter().all(|part| part.is_ascii()) {
            true => Self::from_ascii(vec_with_capacity(capacity.next_multiple_of(SMALLEST_STEP))?),
            false => vec_with_capacity(capacity)?.into(),
        };
        parts.iter().for_each(|&part| whole.push(part));
        Ok(whole)
    }

    /// `None` unless the bytes are UTF-8. It is for those that are not all ASCII.
    pub(crate) fn from_utf8(utf8: &[u8]) -> Option<Self> {
        match vec_with_capacity(utf8.len()) {
            Ok(mut units) => utf8::decode(utf8, &mut units).map(|()| units.into()),
            Err(error) => Some(error.into()),
        }
    }

    /// Takes over bytes that are all below 128.
    #[inline]
    pub(super) fn from_ascii(ascii: Vec<u8>) -> Self {
        debug_assert!(ascii.is_ascii());
        Self::of(Units::Ascii(ascii))
    }

    /// The same for bytes that are still to be worked out.
    #[inline]
    pub(super) fn collect_ascii(ascii: impl ExactSizeIterator<Item = u8>) -> Self {
        Self::attempt(|| {
            let mut bytes = vec_with_capacity(ascii.len())?;
            bytes.extend(ascii);
            Ok(Self::from_ascii(bytes))
        })
    }

    pub(super) fn collect_units(units: impl ExactSizeIterator<Item = u16>) -> Self {
        Self::attempt(|| {
            let mut stored = vec_with_capacity(units.len())?;
            stored.extend(units);
            Ok(stored.into())
        })
    }

    /// The text so far, without whatever memory did not allow.
    #[inline]
    pub(crate) fn text(&self) -> Text<'_> {
        match &self.units {
            Units::Ascii(bytes) => Text::Ascii(bytes),
            Units::Wide(units) => Text::Wide(units),
        }
    }

    /// The text, if it has all that was appended.
    #[inline]
    pub(crate) fn complete(&self) -> Result<Text<'_>, NoMemory> {
        match self.has_failed {
            true => Err(NoMemory),
            false => Ok(self.text()),
        }
    }

    /// For a builder that has been given the text of `part`, which may be incomplete.
    #[inline]
    pub(crate) fn inherit_failure(&mut self, part: &Self) {
        self.has_failed |= part.has_failed;
    }

    /// In UTF-16 units.
    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        match &self.units {
            Units::Ascii(bytes) => bytes.capacity(),
            Units::Wide(units) => units.capacity(),
        }
    }

    /// Makes room for `extra` more units and a terminator, in two bytes each if `is_wide`. After an
    /// error, nothing has changed.
    #[inline]
    pub(crate) fn reserve(&mut self, extra: usize, is_wide: bool) -> Result<(), NoMemory> {
        if self.capacity() - self.len() > extra && (!is_wide || self.text().is_wide()) {
            return Ok(());
        }
        self.grow(extra.saturating_add(1), is_wide)
    }

    #[inline(never)]
    fn grow(&mut self, extra: usize, is_wide: bool) -> Result<(), NoMemory> {
        match &mut self.units {
            Units::Ascii(ascii) if is_wide => {
                let needed = ascii.len().saturating_add(extra);
                let mut units =
                    vec_with_capacity(needed.max(ascii.capacity()).max(FIRST_CAPACITY / 2))?;
                units.extend(ascii.iter().map(|&byte| u16::from(byte)));
                self.units = Units::Wide(units);
                Ok(())
            }
            Units::Ascii(ascii) if ascii.capacity() == 0 => {
                ascii.try_reserve(extra.max(FIRST_CAPACITY))
            }
            Units::Ascii(ascii) => ascii.try_reserve(extra),
            Units::Wide(units) => units.try_reserve(extra),
        }
        .map_err(|_| NoMemory)
    }

    /// The units after [`Self::reserve`], unless that fails or has failed before.
    #[inline]
    fn with_room(&mut self, extra: usize, is_wide: bool) -> Option<&mut Units> {
        self.has_failed = self.has_failed || self.reserve(extra, is_wide).is_err();
        (!self.has_failed).then_some(&mut self.units)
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
            Text::Wide(_) => self.push_slowly(text),
        }
    }

    /// Appends bytes that are all below 128.
    #[inline]
    pub(crate) fn push_ascii(&mut self, ascii: &[u8]) {
        if !self.push_in_place(ascii) {
            self.push_slowly(Text::Ascii(ascii));
        }
    }

    /// Appends ASCII and a terminator, if the units need be neither moved nor widened.
    #[inline(always)]
    pub(crate) fn push_in_place(&mut self, ascii: &[u8]) -> bool {
        debug_assert!(ascii.is_ascii());
        match &mut self.units {
            Units::Ascii(stored) if stored.capacity() - stored.len() > ascii.len() => {
                let length = stored.len();
                bytes::copy_terminated(ascii, 1, stored.spare_capacity_mut());
                // SAFETY: the copy has initialised that much.
                unsafe { stored.set_len(length + ascii.len()) };
                true
            }
            _ => false,
        }
    }

    #[inline(never)]
    fn push_slowly(&mut self, text: Text) {
        let is_wide = self.must_widen_for(text);
        match (self.with_room(text.len(), is_wide), text) {
            (Some(Units::Ascii(stored)), Text::Ascii(ascii)) => stored.extend_from_slice(ascii),
            (Some(Units::Ascii(stored)), Text::Wide(units)) => {
                stored.extend(units.iter().map(|&unit| unit as u8))
            }
            (Some(Units::Wide(stored)), Text::Ascii(ascii)) => {
                stored.extend(ascii.iter().map(|&byte| u16::from(byte)))
            }
            (Some(Units::Wide(stored)), Text::Wide(units)) => stored.extend_from_slice(units),
            (None, _) => {}
        }
    }

    /// Whether `text` does not fit the one byte a unit that the builder has now.
    #[inline]
    pub(crate) fn must_widen_for(&self, text: Text) -> bool {
        !self.text().is_wide() && !text.is_ascii()
    }

    #[inline]
    pub(crate) fn push_str(&mut self, string: &str) {
        if bytes::is_ascii(string.as_bytes()) {
            self.push_ascii(string.as_bytes());
        } else if let Some(Units::Wide(units)) = self.with_room(string.len(), true) {
            utf8::decode(string.as_bytes(), units);
        }
    }

    #[inline]
    pub(crate) fn push_unit(&mut self, unit: u16) {
        match &mut self.units {
            Units::Ascii(_) if unit < 0x80 => self.push_ascii(&[unit as u8]),
            Units::Wide(units) if units.len() < units.capacity() => units.push(unit),
            _ => self.push_slowly(Text::Wide(&[unit])),
        }
    }

    /// Appends a character, or a surrogate as itself.
    #[inline]
    pub(crate) fn push_code_point(&mut self, point: u32) {
        match char::from_u32(point) {
            Some(character) if point > 0xffff => {
                self.push_slowly(Text::Wide(character.encode_utf16(&mut [0; 2])))
            }
            _ => self.push_unit(point as u16),
        }
    }

    /// Appends `count` copies of an ASCII character.
    pub(crate) fn push_repeated(&mut self, ascii: u8, count: usize) {
        debug_assert!(ascii.is_ascii());
        if self.with_room(count, false).is_some() {
            for_stored!(self, |stored| stored
                .resize(stored.len() + count, ascii as _))
        }
    }

    /// Extends the text to `length` by repeating `padding` from `offset`, which lies within it.
    pub(crate) fn pad(&mut self, length: usize, padding: Text, offset: usize) {
        self.with_room(length - self.len(), false);
        let mut next = padding.skip(offset);
        while self.len() < length && !self.has_failed {
            self.push(next.slice(0..next.len().min(length - self.len())));
            next = padding;
        }
    }

    #[inline]
    pub(crate) fn truncate(&mut self, length: usize) {
        for_stored!(self, |stored| stored.truncate(length))
    }

    /// Gives `range` a new length by moving what follows it. Any units gained must have been
    /// reserved, and are to be overwritten.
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

    /// Writes `text` over the units from `start` on. Panics unless it fits. The builder must be
    /// wide enough.
    pub(crate) fn overwrite(&mut self, start: usize, text: Text) {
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

    /// Puts a NUL just past ASCII text, where it stays until the next change. Panics unless there
    /// is room, which [`Self::reserve`] and every way of appending leave.
    #[inline]
    pub(crate) fn terminate(&mut self) {
        if let Units::Ascii(stored) = &mut self.units {
            stored.spare_capacity_mut()[0].write(0);
        }
    }
}

impl From<Text<'_>> for Builder {
    #[inline]
    fn from(text: Text) -> Self {
        Self::attempt(|| Self::joined(&[text]))
    }
}

impl From<NoMemory> for Builder {
    #[cold]
    fn from(_: NoMemory) -> Self {
        Self {
            has_failed: true,
            ..Self::new()
        }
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
        Self::of(Units::Wide(units))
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
