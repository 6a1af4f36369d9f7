//! Tags, and the payloads that each can carry.

use super::Layout;

/// A tag that is not reserved: 0 to 6 (basic) or 8 to 263 (extended).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(u16);

impl Tag {
    /// The tag of strings.
    pub const STRING: Self = Self(2);
    /// The tag of numbers.
    pub const NUMBER: Self = Self(3);
    /// The tag of dates.
    pub const DATE: Self = Self(6);

    const FIRST_EXTENDED: u16 = 8;

    /// The tag of this number, unless it is reserved or out of range.
    #[inline]
    pub const fn new(number: u16) -> Option<Self> {
        match number {
            0..=6 | 8..=263 => Some(Self(number)),
            _ => None,
        }
    }

    /// Every tag, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::from_slots(Layout::EXTENDED_MARK, u8::MAX).0).filter_map(Self::new)
    }

    /// The tag that unscrambled slot fields stand for.
    #[inline]
    pub(super) const fn from_slots(slot: u8, extended_slot: u8) -> Self {
        if slot == Layout::EXTENDED_MARK {
            Self(Self::FIRST_EXTENDED + extended_slot as u16)
        } else {
            Self(slot as u16)
        }
    }

    /// The tag's number.
    #[inline]
    pub const fn get(self) -> u16 {
        self.0
    }

    /// Whether the tag needs the extended slot.
    #[inline]
    pub const fn is_extended(self) -> bool {
        self.0 >= Self::FIRST_EXTENDED
    }

    /// The unscrambled slot.
    #[inline]
    pub const fn slot(self) -> u8 {
        if self.is_extended() {
            Layout::EXTENDED_MARK
        } else {
            self.0 as u8
        }
    }

    /// The unscrambled extended slot of an extended tag.
    #[inline]
    pub const fn extended_slot(self) -> Option<u8> {
        if self.is_extended() {
            Some((self.0 - Self::FIRST_EXTENDED) as u8)
        } else {
            None
        }
    }

    /// The width of the payload.
    #[inline]
    pub const fn payload_bits(self) -> u32 {
        if self.is_extended() { 52 } else { 60 }
    }

    /// The lowest bit of the payload.
    #[inline]
    pub const fn payload_shift(self, layout: Layout) -> u32 {
        if self.is_extended() {
            layout.extended_payload_shift()
        } else {
            layout.payload_shift()
        }
    }

    /// The largest payload.
    #[inline]
    pub const fn max_payload(self) -> u64 {
        (1 << self.payload_bits()) - 1
    }

    /// The payload that holds `value` in two's complement, if it fits.
    #[inline]
    pub const fn payload_from_signed(self, value: i64) -> Option<u64> {
        let payload = value as u64 & self.max_payload();
        if self.signed_payload(payload) == value {
            Some(payload)
        } else {
            None
        }
    }

    /// A payload with its top bit extended.
    #[inline]
    pub const fn signed_payload(self, payload: u64) -> i64 {
        let spare = u64::BITS - self.payload_bits();
        (payload << spare) as i64 >> spare
    }
}
