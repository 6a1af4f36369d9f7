//! The payload of a number: a 4-bit type under a 56-bit two's-complement integer.

use super::Tag;

/// The width of the type field.
pub const TYPE_BITS: u32 = 4;
/// The largest magnitude. -2^55 would fit, but Apple leaves it to the heap.
pub const MAX: i64 = (1 << 55) - 1;
/// How many integers lie in `-MAX..=MAX`.
pub const COUNT: u64 = 2 * MAX as u64 + 1;

/// The C type that a number was made from. An unsigned one takes the next wider signed type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Type {
    /// 8 bits.
    Char,
    /// 16 bits.
    Short,
    /// 32 bits.
    Int,
    /// 64 bits.
    Long,
    /// A whole `float`.
    Float,
    /// A whole `double`.
    Double,
}

impl Type {
    /// Every type, in the order of their codes.
    pub const ALL: [Self; 6] = [
        Self::Char,
        Self::Short,
        Self::Int,
        Self::Long,
        Self::Float,
        Self::Double,
    ];

    /// The type's name in C.
    pub const fn name(self) -> &'static str {
        ["char", "short", "int", "long", "float", "double"][self as usize]
    }
}

/// The payload of an integer, if it is in range.
#[inline(always)]
pub const fn encode(ty: Type, value: i64) -> Option<u64> {
    if (value.wrapping_add(MAX) as u64) < COUNT {
        Some(((value as u64) << TYPE_BITS | ty as u64) & Tag::NUMBER.max_payload())
    } else {
        None
    }
}

/// The payload of a floating-point value, if it is whole, in range and not -0.0.
#[inline(always)]
pub const fn encode_float(ty: Type, value: f64) -> Option<u64> {
    let whole = value as i64;
    if (whole as f64).to_bits() == value.to_bits() {
        encode(ty, whole)
    } else {
        None
    }
}

/// The value in a payload, whatever its type.
#[inline(always)]
pub const fn value(payload: u64) -> i64 {
    Tag::NUMBER.signed_payload(payload) >> TYPE_BITS
}

/// The type in a payload. Only a forged one has none.
#[inline(always)]
pub fn type_of(payload: u64) -> Option<Type> {
    Type::ALL
        .get((payload % (1 << TYPE_BITS)) as usize)
        .copied()
}
