//! Text to bytes and back.

pub(crate) mod catalog;
mod legacy;
mod lossy;
#[cfg(any(
    feature = "core-foundation",
    feature = "property-lists",
    feature = "xml"
))]
pub(crate) mod names;
#[cfg(feature = "core-foundation")]
mod substitute;
#[cfg(any(feature = "json", feature = "xml"))]
mod wide;

use std::borrow::Cow;

use unicode_normalization::char::{compose, is_combining_mark};

use super::view::{for_units, widen};
use super::{Builder, Text, all_below, bytes, units_in, utf8, vec_with_capacity};
use crate::object::NoMemory;

const BYTE_ORDER_MARK: u32 = 0xfeff;
pub(crate) const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A way to write text as bytes.
#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    /// Read as Latin-1, as on a Mac.
    Ascii,
    Latin1,
    Utf8,
    Legacy(&'static dyn legacy::Codec),
    Utf16(ByteOrder),
    Utf32(ByteOrder),
}

/// A whole word, so that an [`Encoding`] has no padding to copy in pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub(crate) enum ByteOrder {
    /// Read as a leading mark says, or else as big-endian. Written as little-endian.
    Marked,
    Big,
    Little,
}

/// What to do about a character that an encoding lacks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loss {
    Refuse,
    /// Write the nearest ASCII, or else a question mark.
    Allow,
}

impl Encoding {
    /// The bytes in one code unit, and so in a terminator.
    pub(crate) fn unit_size(self) -> usize {
        match self {
            Self::Utf16(_) => 2,
            Self::Utf32(_) => 4,
            _ => 1,
        }
    }

    /// The most bytes that one UTF-16 unit can need.
    pub(crate) fn most_bytes_per_unit(self) -> usize {
        match self {
            Self::Utf8 => 3,
            Self::Legacy(codec) => codec.most_bytes_per_unit(),
            _ => self.unit_size(),
        }
    }

    /// Whether ASCII text is its own bytes.
    #[inline]
    pub(crate) fn extends_ascii(self) -> bool {
        match self {
            Self::Legacy(codec) => codec.extends_ascii(),
            _ => self.unit_size() == 1,
        }
    }

    /// Whether a letter and the accents after it are written as one character.
    fn composes(self) -> bool {
        !matches!(self, Self::Ascii) && self.most_bytes_per_unit() == 1
    }

    /// What a file or a data object in this encoding starts with.
    pub(crate) fn byte_order_mark(self) -> &'static [u8] {
        match self {
            Self::Utf16(ByteOrder::Marked) | Self::Utf32(ByteOrder::Marked) => {
                &b"\xff\xfe\0\0"[..self.unit_size()]
            }
            _ => &[],
        }
    }

    /// The text in `bytes`, if they are valid. A mark is dropped unless the byte order is explicit.
    pub(crate) fn decode(self, bytes: &[u8]) -> Option<Builder> {
        match self {
            Self::Utf16(order) => {
                let units = order.read::<2>(bytes)?.map(|unit| unit as u16);
                Some(Builder::collect_units(units))
            }
            Self::Utf32(order) => {
                let mut text = Builder::with_capacity(bytes.len() / 4);
                for point in order.read::<4>(bytes)? {
                    text.push_code_point(char::from_u32(point)?.into());
                }
                Some(text)
            }
            _ if self.extends_ascii() && bytes::is_ascii(bytes) => Some(Text::Ascii(bytes).into()),
            Self::Utf8 => Builder::from_utf8(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes)),
            Self::Ascii | Self::Latin1 => Some(Builder::collect_units(
                bytes.iter().map(|&byte| widen(byte)),
            )),
            Self::Legacy(codec) => match vec_with_capacity(bytes.len() + legacy::SLACK) {
                Ok(units) => codec.decode(bytes, units).map(Builder::from),
                Err(error) => Some(error.into()),
            },
        }
    }

    /// Whether [`Self::encode`] would succeed with no loss.
    pub(crate) fn can_hold(self, text: Text) -> bool {
        match (self, text) {
            (Self::Utf8 | Self::Utf32(_), Text::Wide(units)) => utf8::is_well_formed(units),
            _ => self.length_of(text).is_some(),
        }
    }

    /// The number of bytes that [`Self::encode`] would give with no loss.
    pub(crate) fn length_of(self, text: Text) -> Option<usize> {
        match (self, text) {
            (Self::Utf16(_), _) | (Self::Utf32(_), Text::Ascii(_)) => {
                Some(text.len() * self.unit_size())
            }
            (_, Text::Ascii(ascii)) if self.extends_ascii() => Some(ascii.len()),
            (Self::Utf8, Text::Wide(units)) => utf8::length(units),
            _ => self.encode(text, Loss::Refuse).map(|bytes| bytes.len()),
        }
    }

    /// The bytes of `text`, with no mark. Only UTF-16 can hold a lone surrogate.
    #[inline(always)]
    pub(crate) fn try_encode<'a>(
        self,
        text: Text<'a>,
        loss: Loss,
    ) -> Result<Option<Cow<'a, [u8]>>, NoMemory> {
        Ok(match text {
            Text::Ascii(bytes) if self.extends_ascii() => Some(bytes.into()),
            _ => self.convert(text, loss)?.map(Cow::from),
        })
    }

    /// The same, with `None` for a lack of memory too.
    #[inline(always)]
    pub(crate) fn encode<'a>(self, text: Text<'a>, loss: Loss) -> Option<Cow<'a, [u8]>> {
        self.try_encode(text, loss).ok()?
    }

    /// Calls `read` with what [`Self::try_encode`] would give, which can save an allocation.
    #[inline(always)]
    pub(crate) fn with_encoded<R>(
        self,
        text: Text,
        loss: Loss,
        read: impl FnOnce(&[u8]) -> R,
    ) -> Result<Option<R>, NoMemory> {
        Ok(match (self, text, loss) {
            (Self::Utf8, Text::Wide(units), Loss::Refuse) if units.len() <= utf8::FEW => {
                utf8::with_few_encoded(units, read)
            }
            _ => self.try_encode(text, loss)?.map(|bytes| read(&bytes)),
        })
    }

    /// Enough room to write so many units.
    fn most_bytes_for(self, units: usize) -> usize {
        units * self.most_bytes_per_unit() + legacy::SLACK
    }

    fn convert(self, text: Text, loss: Loss) -> Result<Option<Vec<u8>>, NoMemory> {
        let as_it_is = |text: Text| {
            let mut bytes = vec_with_capacity(self.most_bytes_for(text.len()))?;
            Ok(self.write(text, &mut bytes).map(|()| bytes))
        };
        if let Some(bytes) = as_it_is(text)? {
            return Ok(Some(bytes));
        }
        let (mut rest, mut respelled) = (text, Builder::new());
        while !rest.is_empty() {
            let Some(units) = self.respell(rest, loss, &mut respelled) else {
                return Ok(None);
            };
            rest = rest.skip(units);
        }
        as_it_is(respelled.complete()?)
    }

    /// Appends the first character of `text` in a form that the encoding has, and gives the number
    /// of units that this stands for.
    fn respell(self, text: Text, loss: Loss, out: &mut Builder) -> Option<usize> {
        let holds = |text: Text| self.write(text, &mut Vec::new()).is_some();
        let has = |character: char| holds(Text::Wide(character.encode_utf16(&mut [0; 2])));
        let mut points = text.code_points();
        let first = points.next()?;
        let (mut character, mut units) = (char::from_u32(first), units_in(first));
        while self.composes()
            && let Some(mark) = points.next().and_then(char::from_u32)
            && let Some(composed) =
                compose(character.unwrap_or_default(), mark).filter(|&composed| has(composed))
        {
            (character, units) = (Some(composed), units + mark.len_utf16());
        }
        match character {
            Some(character) if has(character) => out.extend([character]),
            None if holds(text.slice(0..1)) => out.push(text.slice(0..1)),
            _ if loss == Loss::Refuse => return None,
            Some(character) if self.extends_ascii() && self.most_bytes_per_unit() == 1 => {
                out.push_str(&lossy::approximate(character))
            }
            _ => out.push_ascii(b"?"),
        }
        Some(units)
    }

    /// Encodes whole characters until one cannot be written or would pass `limit` bytes.
    /// Also gives the number of units that the bytes stand for.
    pub(crate) fn encode_prefix(self, text: Text, loss: Loss, limit: usize) -> (Vec<u8>, usize) {
        /// A run that fails is tried again by characters, so this bounds the work that is wasted.
        const LONGEST_RUN: usize = 256;
        if matches!(self, Self::Legacy(codec) if codec.is_stateful()) {
            return self.bisect_prefix(text, loss, limit);
        }
        let mut bytes = Vec::new();
        if let Text::Ascii(ascii) = text
            && self.extends_ascii()
            && let fitting = &ascii[..ascii.len().min(limit)]
            && bytes.try_reserve_exact(fitting.len()).is_ok()
        {
            bytes.extend_from_slice(fitting);
            return (bytes, fitting.len());
        }
        let (mut units, mut failed_until) = (0, 0);
        while units < text.len() {
            let (rest, length) = (text.skip(units), bytes.len());
            let is_by_character = units < failed_until;
            if bytes
                .try_reserve(self.most_bytes_for(rest.len().min(LONGEST_RUN + 1)))
                .is_err()
            {
                break;
            }
            let written = if is_by_character {
                let mut character = Builder::new();
                self.respell(rest, loss, &mut character)
                    .filter(|_| self.write(character.text(), &mut bytes).is_some())
            } else {
                let count = ((limit - length) / self.most_bytes_per_unit())
                    .clamp(1, LONGEST_RUN)
                    .min(rest.len());
                let count = count + usize::from(rest.splits_pair(count));
                let next = rest.get(count).and_then(|unit| char::from_u32(unit.into()));
                let splits_accent = self.composes() && next.is_some_and(is_combining_mark);
                let written = self
                    .write(rest.slice(0..count), &mut bytes)
                    .filter(|()| !splits_accent);
                failed_until = units + count;
                written.map(|()| count)
            };
            match written {
                Some(count) if bytes.len() <= limit => units += count,
                _ => {
                    bytes.truncate(length);
                    if is_by_character {
                        break;
                    }
                }
            }
        }
        (bytes, units)
    }

    /// The same for an encoding whose pieces cannot be written one by one.
    fn bisect_prefix(self, text: Text, loss: Loss, limit: usize) -> (Vec<u8>, usize) {
        let (mut best, mut fits) = ((Vec::new(), 0), 0);
        // No character has more than two units, or less than one byte.
        let mut count = text.len().min(limit.saturating_mul(2));
        let mut too_long = count + 1;
        while count > fits {
            let units = count - usize::from(text.splits_pair(count));
            match self.encode(text.slice(0..units), loss).map(Vec::from) {
                Some(bytes) if bytes.len() <= limit => (best, fits) = ((bytes, units), count),
                _ => too_long = count,
            }
            count = fits.midpoint(too_long);
        }
        best
    }

    /// Appends the bytes of `text`. If it fails, it may have appended those of some characters.
    fn write(self, text: Text, bytes: &mut Vec<u8>) -> Option<()> {
        match (self, text) {
            (Self::Utf16(order), _) => for_units!(text, |units| {
                order.write::<2>(units.iter().map(|&unit| widen(unit).into()), bytes)
            }),
            (Self::Utf32(order), _) => self
                .can_hold(text)
                .then(|| order.write::<4>(text.code_points(), bytes))?,
            (Self::Legacy(codec), Text::Ascii(_)) if !codec.extends_ascii() => {
                let mut units = vec_with_capacity(text.len()).ok()?;
                units.extend(text.units());
                codec.encode(&units, bytes)?
            }
            (_, Text::Ascii(ascii)) => bytes.extend_from_slice(ascii),
            (Self::Utf8, Text::Wide(units)) => utf8::encode(units, bytes)?,
            (Self::Legacy(codec), Text::Wide(units)) => codec.encode(units, bytes)?,
            (Self::Ascii | Self::Latin1, Text::Wide(units)) => {
                let limit = if matches!(self, Self::Ascii) {
                    0x80
                } else {
                    0x100
                };
                all_below(limit, units)
                    .then(|| bytes.extend(units.iter().map(|&unit| unit as u8)))?
            }
        }
        Some(())
    }
}

impl ByteOrder {
    /// The `SIZE`-byte units after any mark. As on a Mac, a last one that is cut short is ignored,
    /// unless it is the only one.
    fn read<const SIZE: usize>(self, bytes: &[u8]) -> Option<impl ExactSizeIterator<Item = u32>> {
        let (units, rest) = bytes.as_chunks::<SIZE>();
        if units.is_empty() && !rest.is_empty() {
            return None;
        }
        let value = |order: Self, mut unit: [u8; SIZE]| {
            if order == Self::Little {
                unit.reverse();
            }
            unit.into_iter()
                .fold(0, |value, byte| value << 8 | u32::from(byte))
        };
        let is_marked = |&order: &Self| {
            units
                .first()
                .is_some_and(|&first| value(order, first) == BYTE_ORDER_MARK)
        };
        let marked = [Self::Big, Self::Little]
            .into_iter()
            .find(is_marked)
            .filter(|_| self == Self::Marked);
        let rest = &units[usize::from(marked.is_some())..];
        Some(
            rest.iter()
                .map(move |&unit| value(marked.unwrap_or(self), unit)),
        )
    }

    fn write<const SIZE: usize>(self, units: impl Iterator<Item = u32>, bytes: &mut Vec<u8>) {
        let little =
            |unit: u32| std::array::from_fn::<_, SIZE, _>(|index| unit.to_le_bytes()[index]);
        let big = |unit: u32| little(unit.swap_bytes() >> (32 - 8 * SIZE));
        match self {
            Self::Big => bytes.extend(units.flat_map(big)),
            Self::Little | Self::Marked => bytes.extend(units.flat_map(little)),
        }
    }
}
