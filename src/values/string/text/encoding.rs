//! Text to bytes and back.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::{Builder, Text, all_ascii, bytes};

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

/// Latin-1, but for a run of bytes that stand for other characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodePage {
    first_changed: u8,
    changes: &'static str,
}

impl CodePage {
    pub(crate) const LATIN_1: Self = Self {
        first_changed: 0x80,
        changes: "",
    };
    pub(crate) const LATIN_2: Self = Self {
        first_changed: 0xa0,
        changes: LATIN_2,
    };
    pub(crate) const WINDOWS_1252: Self = Self {
        first_changed: 0x80,
        changes: WINDOWS_1252,
    };
    pub(crate) const MAC_ROMAN: Self = Self {
        first_changed: 0x80,
        changes: MAC_ROMAN,
    };

    fn decode(self, byte: u8) -> char {
        let changed = byte
            .checked_sub(self.first_changed)
            .and_then(|index| self.changes.chars().nth(index.into()));
        changed.unwrap_or(byte.into())
    }

    fn encode(self, character: char) -> Option<u8> {
        let unchanged = u8::try_from(character)
            .ok()
            .filter(|&byte| self.decode(byte) == character);
        unchanged.or_else(|| {
            let index = self
                .changes
                .chars()
                .position(|changed| changed == character)?;
            Some(self.first_changed + index as u8)
        })
    }
}

const LATIN_2: &str = "\u{a0}Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u{ad}ŽŻ°ą˛ł´ľśˇ¸šşťź˝žż\
    ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß\
    ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙";
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const MAC_ROMAN: &str = "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü\
    †°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
    ¿¡¬√ƒ≈∆«»…\u{a0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ\
    ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{f8ff}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";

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
        let mut text = Builder::new();
        match self {
            Self::Ascii => bytes::is_ascii(bytes).then(|| text.push_ascii(bytes))?,
            Self::Utf8 => {
                text.push_str(str::from_utf8(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes)).ok()?)
            }
            Self::SingleByte(page) => text.extend(bytes.iter().map(|&byte| page.decode(byte))),
            Self::Utf16(order) => {
                text = order
                    .read::<2>(bytes)?
                    .map(|unit| unit as u16)
                    .collect::<Vec<_>>()
                    .into()
            }
            Self::Utf32(order) => {
                for point in order.read::<4>(bytes)? {
                    text.push_code_point(char::from_u32(point)?.into());
                }
            }
        }
        Some(text)
    }

    /// The bytes of `text`, with no mark. Only UTF-16 can hold a lone surrogate.
    #[inline(always)]
    pub(crate) fn encode<'a>(self, text: Text<'a>, loss: Loss) -> Option<Cow<'a, [u8]>> {
        match (text, self.unit_size()) {
            (Text::Ascii(bytes), 1) => Some(bytes.into()),
            _ => self.convert(text, loss).map(Cow::from),
        }
    }

    fn convert(self, text: Text, loss: Loss) -> Option<Vec<u8>> {
        if let (Self::Utf8, Text::Wide(units), Loss::Refuse) = (self, text, loss) {
            return utf8_of(units);
        }
        let (bytes, units) = self.encode_prefix(text, loss, usize::MAX);
        (units == text.len()).then_some(bytes)
    }

    /// Encodes whole characters until one cannot be written or would pass `limit` bytes.
    /// Also gives the number of units that the bytes stand for.
    pub(crate) fn encode_prefix(self, text: Text, loss: Loss, limit: usize) -> (Vec<u8>, usize) {
        let mut bytes = Vec::with_capacity(limit.min(text.len() * self.unit_size() + 1));
        let mut units = 0;
        for point in text.code_points() {
            let length = bytes.len();
            let is_written = self.write(point, &mut bytes).is_some()
                || loss == Loss::Allow && self.write_substitute(point, &mut bytes).is_some();
            if !is_written || bytes.len() > limit {
                bytes.truncate(length);
                break;
            }
            units += super::units_in(point);
        }
        (bytes, units)
    }

    #[inline]
    fn write(self, point: u32, bytes: &mut Vec<u8>) -> Option<()> {
        match (self, char::from_u32(point)) {
            (Self::Utf16(order), Some(character)) => {
                character
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .for_each(|&unit| order.write::<2>(unit.into(), bytes));
            }
            (Self::Utf16(order), None) => order.write::<2>(point, bytes),
            (Self::Utf32(order), character) => order.write::<4>(character?.into(), bytes),
            _ if point < 0x80 => bytes.push(point as u8),
            (Self::Utf8, character) => bytes.extend(character?.encode_utf8(&mut [0; 4]).bytes()),
            (Self::SingleByte(page), character) => bytes.push(page.encode(character?)?),
            (Self::Ascii, _) => return None,
        }
        Some(())
    }

    #[cold]
    fn write_substitute(self, point: u32, bytes: &mut Vec<u8>) -> Option<()> {
        let base = char::from_u32(point).into_iter().nfd().next();
        base.and_then(|base| self.write(base.into(), bytes))
            .or_else(|| self.write(b'?'.into(), bytes))
    }
}

/// `None` if there is a lone surrogate.
fn utf8_of(mut units: &[u16]) -> Option<Vec<u8>> {
    const BLOCK: usize = 8;
    let size = |&unit: &u16| {
        1 + usize::from(unit >= 0x80) + usize::from(unit >= 0x800 && unit & 0xf800 != 0xd800)
    };
    let mut utf8 = vec![0; units.iter().map(size).sum()];
    let mut length = 0;
    while let Some(&unit) = units.first() {
        let (read, written) = match units.first_chunk::<BLOCK>() {
            Some(block) if all_ascii(block) => {
                utf8[length..length + BLOCK].copy_from_slice(&block.map(|unit| unit as u8));
                (BLOCK, BLOCK)
            }
            _ => {
                let character = char::from_u32(unit.into())
                    .or_else(|| char::decode_utf16(units.iter().copied()).next()?.ok())?;
                (
                    character.len_utf16(),
                    character.encode_utf8(&mut utf8[length..]).len(),
                )
            }
        };
        units = &units[read..];
        length += written;
    }
    Some(utf8)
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

    fn write<const SIZE: usize>(self, unit: u32, bytes: &mut Vec<u8>) {
        match self {
            Self::Big => bytes.extend_from_slice(&unit.to_be_bytes()[4 - SIZE..]),
            Self::Little | Self::Marked => bytes.extend_from_slice(&unit.to_le_bytes()[..SIZE]),
        }
    }
}
