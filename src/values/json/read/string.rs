//! Strings and keys.

use super::{Problem, Reader, Step};
use crate::object::Retained;
use crate::values::collection::Mutability;
use crate::values::json::{HIGH_BITS, count_unflagged, flag_special};
use crate::values::string::text::{bytes, utf8};
use crate::values::string::{Str, Text};

/// A document gets a slot in the string cache for every so many bytes, within these bounds.
const BYTES_PER_SLOT: usize = 32;
const FEWEST_SLOTS: usize = 32;
const MOST_SLOTS: usize = 512;
/// A longer value is prose, which seldom comes twice.
const LONGEST_SHARED_VALUE: usize = 32;

/// What is kept from one string to the next.
#[derive(Default)]
pub(super) struct Scratch<'a> {
    /// The UTF-8 of a string, with its escapes undone.
    unescaped: Vec<u8>,
    units: Vec<u16>,
    /// Recent keys and short values by a hash of their text, so that records share them. It is made at first need.
    recent: Vec<Option<(&'a [u8], Retained<Str>)>>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(super) fn string(&mut self) -> Step<Retained> {
        let string = match self.plain_string() {
            Some(ascii)
                if ascii.len() <= LONGEST_SHARED_VALUE
                    && self.options.strings == Mutability::Immutable =>
            {
                self.shared(ascii)?
            }
            Some(ascii) => Str::try_new(Text::Ascii(ascii), self.options.strings)?,
            None => self.any_string(b'"', self.options.strings)?,
        };
        Ok(string.into_object())
    }

    #[inline(always)]
    pub(super) fn key(&mut self) -> Step<Retained<Str>> {
        match self.plain_string() {
            Some(ascii) => self.shared(ascii),
            None => self.any_string(b'"', Mutability::Immutable),
        }
    }

    /// An immutable string, which may be one that was read before.
    #[inline(always)]
    fn shared(&mut self, ascii: &'a [u8]) -> Step<Retained<Str>> {
        let new = || Str::try_new(Text::Ascii(ascii), Mutability::Immutable);
        // A shorter string is tagged, and a short document seldom repeats one.
        let ends = ascii.first_chunk().zip(ascii.last_chunk());
        let Some((first, last)) = ends.filter(|_| self.text.len() >= FEWEST_SLOTS * BYTES_PER_SLOT)
        else {
            return Ok(new()?);
        };
        if self.strings.recent.is_empty() {
            self.make_cache()?;
        }
        let mixed = u64::from_le_bytes(*first).rotate_left(29) ^ u64::from_le_bytes(*last);
        let hash = (mixed ^ ascii.len() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let recent = &mut self.strings.recent;
        let index = (hash >> (u64::BITS - recent.len().trailing_zeros())) as usize;
        Ok(match &mut recent[index] {
            Some((text, string)) if bytes::equal(text, ascii) => string.clone(),
            slot => slot.insert((ascii, new()?)).1.clone(),
        })
    }

    #[cold]
    fn make_cache(&mut self) -> Step {
        let slots = (self.text.len() / BYTES_PER_SLOT).next_power_of_two();
        let slots = slots.min(MOST_SLOTS);
        self.strings.recent.try_reserve_exact(slots)?;
        self.strings.recent.resize(slots, None);
        Ok(())
    }

    /// Passes a string in double quotes, if it is ASCII with no escape.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'a [u8]> {
        let rest = &self.text[self.at + 1..];
        let length = count_unflagged(rest, |word| flag_special(word, b'"') | word & HIGH_BITS);
        (rest.get(length) == Some(&b'"')).then(|| {
            self.at += length + 2;
            &rest[..length]
        })
    }

    #[inline(never)]
    pub(super) fn any_string(&mut self, quote: u8, mutability: Mutability) -> Step<Retained<Str>> {
        let start = self.at;
        self.at += 1;
        self.begin_string();
        loop {
            let rest = &self.text[self.at..];
            let run = &rest[..count_unflagged(rest, |word| flag_special(word, quote))];
            self.append(run)?;
            self.at += run.len();
            match self.peek() {
                None => return self.fail_at(start, Problem::Unterminated),
                Some(byte) if byte == quote => break,
                Some(b'\\') => self.escape()?,
                Some(byte) if self.options.is_json5 && !matches!(byte, b'\n' | b'\r') => {
                    self.append(&[byte])?;
                    self.at += 1;
                }
                Some(_) => return Err(Problem::Control),
            }
        }
        self.at += 1;
        self.finish_string(start, mutability)
    }

    pub(super) fn begin_string(&mut self) {
        self.strings.unescaped.clear();
    }

    #[inline]
    fn append(&mut self, utf8: &[u8]) -> Step {
        self.strings.unescaped.try_reserve(utf8.len())?;
        self.strings.unescaped.extend_from_slice(utf8);
        Ok(())
    }

    pub(super) fn append_character(&mut self, character: char) -> Step {
        self.append(character.encode_utf8(&mut [0; 4]).as_bytes())
    }

    /// The string of what was appended, whose text began at `start`.
    pub(super) fn finish_string(
        &mut self,
        start: usize,
        mutability: Mutability,
    ) -> Step<Retained<Str>> {
        let Scratch {
            unescaped, units, ..
        } = &mut self.strings;
        if bytes::is_ascii(unescaped) {
            return Ok(Str::try_new(Text::Ascii(unescaped), mutability)?);
        }
        units.clear();
        units.try_reserve(unescaped.len())?;
        match utf8::decode(unescaped, units) {
            Some(()) => Ok(Str::try_new(Text::Wide(units), mutability)?),
            None => self.fail_at(start, Problem::Utf8),
        }
    }

    /// Passes a backslash and what it escapes, and appends what they stand for.
    fn escape(&mut self) -> Step {
        let byte = match *self.text.get(self.at + 1).ok_or(Problem::Unterminated)? {
            byte @ (b'"' | b'\\' | b'/') => byte,
            b'b' => 0x08,
            b'f' => 0x0c,
            b'n' => b'\n',
            b'r' => b'\r',
            b't' => b'\t',
            b'u' => {
                let character = self.unicode_escape()?;
                return self.append_character(character);
            }
            _ if self.options.is_json5 => return self.json5_escape(),
            _ => return Err(Problem::Escape),
        };
        self.at += 2;
        self.append(&[byte])
    }

    /// Passes a `\uXXXX`, and the second that half of a surrogate pair needs.
    pub(super) fn unicode_escape(&mut self) -> Step<char> {
        let start = self.at;
        let first = self.hex_escape(4)?;
        let is_pair = matches!(first, 0xd800..0xdc00) && self.text[self.at..].starts_with(b"\\u");
        let second = is_pair.then(|| self.hex_escape(4)).transpose()?;
        match char::decode_utf16([first].into_iter().chain(second)).next() {
            Some(Ok(character)) => Ok(character),
            _ => self.fail_at(start, Problem::Surrogate),
        }
    }

    /// Passes a backslash, a letter and up to four hexadecimal digits.
    pub(super) fn hex_escape(&mut self, count: usize) -> Step<u16> {
        let digits = self.text[self.at + 2..].get(..count);
        let add = |unit: u16, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16);
        let unit = digits.and_then(|digits| digits.iter().try_fold(0, add));
        let unit = unit.ok_or(Problem::HexDigit)?;
        self.at += 2 + count;
        Ok(unit)
    }
}
