//! The payload of a string: a 4-bit length under up to 11 characters of 8, 6 or 5 bits.
//!
//! Up to 7 characters are ASCII bytes, first character lowest. Longer strings are codes into
//! [`ALPHABET`], last character lowest.

/// The width of the length field.
pub const LENGTH_BITS: u32 = 4;
/// The length of the longest tagged string.
pub const MAX_LEN: usize = 11;
/// The characters of the 6-bit form, by code. The 5-bit form has the first half.
pub const ALPHABET: &[u8; 64] = b"eilotrm.apdnsIc ufkMShjTRxgC4013bDNvwyUL2O856P-B79AFKEWV_zGJ/HYX";

/// The code of each byte; too wide for either form if it has none.
static CODES: [u8; 256] = {
    let mut codes = [u8::MAX; 256];
    let mut code = 0;
    while code < ALPHABET.len() {
        codes[ALPHABET[code] as usize] = code as u8;
        code += 1;
    }
    codes
};

const ASCII_BITS: u64 = u64::from_le_bytes([0x7f; 8]);

/// How many bits each character of a string of this length takes.
#[inline]
pub const fn character_bits(len: usize) -> u32 {
    match len {
        ..=7 => 8,
        8..=9 => 6,
        _ => 5,
    }
}

/// The payload of `text`, if it has one. Text that has one is ASCII, and so valid UTF-8.
#[inline(always)]
pub fn encode(text: &[u8]) -> Option<u64> {
    let characters = match text.len() {
        1..=7 => pack_ascii(text),
        8..=9 => pack_codes::<8>(text),
        10..=MAX_LEN => pack_codes::<10>(text),
        _ => None,
    }?;
    Some(characters << LENGTH_BITS | text.len() as u64)
}

/// Gathers 1 to 7 bytes by loads that overlap, so that there is no loop.
#[inline(always)]
fn pack_ascii(text: &[u8]) -> Option<u64> {
    let len = text.len();
    let packed = if let (Some(head), Some(tail)) = (text.first_chunk(), text.last_chunk()) {
        let [head, tail] = [head, tail].map(|four| u64::from(u32::from_le_bytes(*four)));
        head | tail << (8 * (len - 4))
    } else {
        let in_place = |index: usize| u64::from(text[index]) << (8 * index);
        in_place(0) | in_place(len / 2) | in_place(len - 1)
    };
    (packed & !ASCII_BITS == 0).then_some(packed)
}

/// Packs `LEN` or `LEN + 1` characters, and asks only at the end whether all had a code.
#[inline]
fn pack_codes<const LEN: usize>(text: &[u8]) -> Option<u64> {
    let bits = character_bits(LEN);
    let push = |(packed, seen): (u64, u64), byte: &u8| {
        let code = u64::from(CODES[usize::from(*byte)]);
        (packed << bits | code, seen | code)
    };
    let (head, rest) = text.split_first_chunk::<LEN>()?;
    let (packed, seen) = head.iter().chain(rest.first()).fold((0, 0), push);
    (seen >> bits == 0).then_some(packed)
}

/// The length of the string in a payload.
#[inline(always)]
pub const fn len(payload: u64) -> usize {
    let len = (payload % (1 << LENGTH_BITS)) as usize;
    if len < MAX_LEN { len } else { MAX_LEN }
}

/// The character at `index`, without unpacking the others.
#[inline]
pub const fn byte_at(payload: u64, index: usize) -> Option<u8> {
    let (len, characters) = (len(payload), payload >> LENGTH_BITS);
    if index >= len {
        return None;
    }
    Some(match character_bits(len) {
        8 => (characters >> (8 * index) & ASCII_BITS) as u8,
        bits => letter(characters, bits, len - 1 - index),
    })
}

/// The character whose code is `place` codes from the bottom.
#[inline(always)]
const fn letter(codes: u64, bits: u32, place: usize) -> u8 {
    ALPHABET[(codes >> (bits * place as u32)) as usize % (1 << bits)]
}

/// The text in a payload. Even a forged payload gives at most [`MAX_LEN`] ASCII characters.
#[inline(always)]
pub fn decode(payload: u64) -> Text {
    Text(unpack(payload).to_le_bytes())
}

/// The first eight characters, with zeros for those that it lacks.
#[inline(always)]
pub(crate) fn first_eight(payload: u64) -> [u8; 8] {
    match len(payload) {
        ..=7 => unpack_ascii(payload),
        _ => unpack(payload) as u64,
    }
    .to_le_bytes()
}

#[inline(always)]
fn unpack_ascii(payload: u64) -> u64 {
    payload >> LENGTH_BITS & ASCII_BITS & ((1 << (8 * len(payload))) - 1)
}

/// The bytes of a [`Text`], as a number so that they come back in registers.
#[inline(never)]
fn unpack(payload: u64) -> u128 {
    let (len, characters) = (len(payload), payload >> LENGTH_BITS);
    let bytes = match len {
        ..=7 => unpack_ascii(payload).into(),
        8..=9 => unpack_codes::<8>(characters, len),
        _ => unpack_codes::<10>(characters, len),
    };
    bytes | (len as u128) << (8 * Text::LEN_INDEX)
}

/// Unpacks `LEN` or `LEN + 1` characters in registers, so that a wide load of them does not
/// wait for narrow stores.
#[inline]
fn unpack_codes<const LEN: usize>(codes: u64, len: usize) -> u128 {
    let bits = character_bits(LEN);
    let prepend = |bytes: u128, place| bytes << 8 | u128::from(letter(codes, bits, place));
    let last = (0..LEN).fold(0, prepend);
    if len > LEN { prepend(last, LEN) } else { last }
}

/// The characters of a tagged string, held inline. Derefs to its bytes, which are ASCII.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub struct Text([u8; 16]);

impl Text {
    const LEN_INDEX: usize = 15;

    /// The characters and a NUL after them.
    #[inline]
    pub fn with_nul(&self) -> &[u8] {
        &self.0[..=self.len()]
    }
}

impl std::ops::Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0[..usize::from(self.0[Self::LEN_INDEX]) % self.0.len()]
    }
}
