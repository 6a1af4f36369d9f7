//! Encodings of one byte a character.

use super::{Text, all_below};

/// What each byte stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CodePage(&'static [u16; 256]);

impl CodePage {
    pub(crate) const LATIN_1: Self = Self(&latin_1_but(0x80, ""));
    pub(crate) const LATIN_2: Self = Self(&latin_1_but(0xa0, LATIN_2));
    pub(crate) const WINDOWS_1252: Self = Self(&latin_1_but(0x80, WINDOWS_1252));
    pub(crate) const MAC_ROMAN: Self = Self(&latin_1_but(0x80, MAC_ROMAN));

    /// Its bytes are its units, so whole texts convert with no table.
    fn is_latin_1(self) -> bool {
        self.0[0x80..] == Self::LATIN_1.0[0x80..]
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Vec<u16> {
        match self.is_latin_1() {
            true => bytes.iter().map(|&byte| byte.into()).collect(),
            false => bytes.iter().map(|&byte| self.unit_for(byte)).collect(),
        }
    }

    /// Appends a byte for each unit. It stops short at one that has none.
    pub(super) fn encode(self, units: &[u16], bytes: &mut Vec<u8>) -> Option<()> {
        if self.is_latin_1() && all_below(0x100, units) {
            bytes.extend(units.iter().map(|&unit| unit as u8));
            return Some(());
        }
        units
            .iter()
            .try_for_each(|&unit| self.byte_for(unit).map(|byte| bytes.push(byte)))
    }

    #[inline]
    fn unit_for(self, byte: u8) -> u16 {
        self.0[usize::from(byte)]
    }

    #[inline]
    fn byte_for(self, unit: u16) -> Option<u8> {
        if self.unit_for(unit as u8) == unit {
            return Some(unit as u8);
        }
        let index = Text::Wide(self.0).scan(|listed| listed == unit)?;
        Some(index as u8)
    }
}

/// Latin-1, but for a run of bytes from `first` that stand for `changes`, which are all beyond ASCII.
const fn latin_1_but(first: usize, changes: &str) -> [u16; 256] {
    const fn low_bits(byte: u8) -> u16 {
        byte as u16 & 0x3f
    }
    let (mut units, mut index, mut changes) = ([0; 256], 0, changes.as_bytes());
    while index < units.len() {
        (units[index], changes) = match *changes {
            [lead @ ..0xe0, last, ref rest @ ..] if index >= first => {
                (low_bits(lead) << 6 | low_bits(last), rest)
            }
            [lead, middle, last, ref rest @ ..] if index >= first => (
                low_bits(lead) << 12 | low_bits(middle) << 6 | low_bits(last),
                rest,
            ),
            _ => (index as u16, changes),
        };
        index += 1;
    }
    units
}

const LATIN_2: &str = "\u{a0}Ą˘Ł¤ĽŚ§¨ŠŞŤŹ\u{ad}ŽŻ°ą˛ł´ľśˇ¸šşťź˝žż\
    ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢß\
    ŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙";
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const MAC_ROMAN: &str = "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü\
    †°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø\
    ¿¡¬√ƒ≈∆«»…\u{a0}ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄€‹›ﬁﬂ\
    ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\u{f8ff}ÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ";
