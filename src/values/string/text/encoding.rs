//! Text to bytes and back.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::view::{for_units, widen};
use super::{Builder, CodePage, Text, all_ascii, bytes, utf8};

const BYTE_ORDER_MARK: u32 = 0xfeff;
pub(crate) const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// A way to write text as bytes. Each but UTF-16 and UTF-32 writes ASCII as itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Ascii,
    Utf8,
    SingleByte(CodePage),
    Utf16(ByteOrder),
    Utf32(ByteOrder),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Write the letter without its accents, or else a question mark.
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
        if self == Self::Utf8 {
            3
        } else {
            self.unit_size()
        }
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

    /// The encoding that a leading byte order mark names, or else UTF-8.
    pub(crate) fn detect(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Self::Utf32(ByteOrder::Marked),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Utf16(ByteOrder::Marked),
            _ => Self::Utf8,
        }
    }

    /// The text in `bytes`, if they are valid. A mark is dropped unless the byte order is explicit.
    pub(crate) fn decode(self, bytes: &[u8]) -> Option<Builder> {
        match self {
            Self::Utf16(order) => {
                let units = order.read::<2>(bytes)?.map(|unit| unit as u16);
                Some(units.collect::<Vec<_>>().into())
            }
            Self::Utf32(order) => {
                let mut text = Builder::with_capacity(bytes.len() / 4);
                for point in order.read::<4>(bytes)? {
                    text.push_code_point(char::from_u32(point)?.into());
                }
                Some(text)
            }
            _ if bytes::is_ascii(bytes) => Some(Text::Ascii(bytes).into()),
            Self::Ascii => None,
            Self::Utf8 => Builder::from_utf8(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes)),
            Self::SingleByte(page) => Some(page.decode(bytes).into()),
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
            (Self::Utf16(_), _) | (_, Text::Ascii(_)) => Some(text.len() * self.unit_size()),
            (Self::Utf8, Text::Wide(units)) => utf8::length(units),
            _ => self.convert(text, Loss::Refuse).map(|bytes| bytes.len()),
        }
    }

    /// The bytes of `text`, with no mark. Only UTF-16 can hold a lone surrogate.
    #[inline(always)]
    pub(crate) fn encode<'a>(self, text: Text<'a>, loss: Loss) -> Option<Cow<'a, [u8]>> {
        match (text, self.unit_size()) {
            (Text::Ascii(bytes), 1) => Some(bytes.into()),
            _ => self.convert(text, loss).map(Cow::from),
        }
    }

    /// Lends what [`Self::encode`] would give, which can save an allocation.
    #[inline(always)]
    pub(crate) fn with_encoded<R>(
        self,
        text: Text,
        loss: Loss,
        read: impl FnOnce(&[u8]) -> R,
    ) -> Option<R> {
        match (self, text, loss) {
            (Self::Utf8, Text::Wide(units), Loss::Refuse) => utf8::with_encoded(units, read),
            _ => self.encode(text, loss).map(|bytes| read(&bytes)),
        }
    }

    fn convert(self, text: Text, loss: Loss) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        match (self.write(text, &mut bytes), loss) {
            (Some(()), _) => Some(bytes),
            (None, Loss::Refuse) => None,
            (None, Loss::Allow) => Some(self.encode_prefix(text, loss, usize::MAX).0),
        }
    }

    /// Encodes whole characters until one cannot be written or would pass `limit` bytes.
    /// Also gives the number of units that the bytes stand for.
    pub(crate) fn encode_prefix(self, text: Text, loss: Loss, limit: usize) -> (Vec<u8>, usize) {
        /// A run that fails is tried again by characters, so this bounds the work that is wasted.
        const LONGEST_RUN: usize = 256;
        let mut bytes = Vec::with_capacity(limit.min(text.len() * self.unit_size() + 1));
        let (mut units, mut failed_until) = (0, 0);
        while units < text.len() {
            let length = bytes.len();
            let count = match units < failed_until {
                true => 1,
                false => ((limit - length) / self.most_bytes_per_unit()).clamp(1, LONGEST_RUN),
            };
            let end = text.len().min(units + count);
            let run = text.slice(units..end + usize::from(text.splits_pair(end)));
            let is_written = self.write(run, &mut bytes).is_some()
                || count == 1
                    && loss == Loss::Allow
                    && self.write_substitute(run, &mut bytes).is_some();
            if is_written && bytes.len() <= limit {
                units += run.len();
                continue;
            }
            bytes.truncate(length);
            if count == 1 {
                break;
            }
            failed_until = end;
        }
        (bytes, units)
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
            (_, Text::Ascii(ascii)) => bytes.extend_from_slice(ascii),
            (Self::Utf8, Text::Wide(units)) => utf8::encode(units, bytes)?,
            (Self::SingleByte(page), Text::Wide(units)) => page.encode(units, bytes)?,
            (Self::Ascii, Text::Wide(units)) => {
                all_ascii(units).then(|| bytes.extend(units.iter().map(|&unit| unit as u8)))?
            }
        }
        Some(())
    }

    #[cold]
    fn write_substitute(self, character: Text, bytes: &mut Vec<u8>) -> Option<()> {
        let base = character
            .code_points()
            .filter_map(char::from_u32)
            .nfd()
            .next();
        base.and_then(|base| self.write(Text::Wide(base.encode_utf16(&mut [0; 2])), bytes))
            .or_else(|| self.write(Text::Ascii(b"?"), bytes))
    }
}

impl ByteOrder {
    /// The `SIZE`-byte units after any mark; `None` if the last is cut short.
    fn read<const SIZE: usize>(self, bytes: &[u8]) -> Option<impl Iterator<Item = u32>> {
        let (units, []) = bytes.as_chunks::<SIZE>() else {
            return None;
        };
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
