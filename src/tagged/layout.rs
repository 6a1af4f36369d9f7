//! Where the fields of a tagged pointer lie.

/// One of Apple's three arrangements of flag, slot and payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Flag and slot at the bottom, as on x86_64 macOS.
    Lsb,
    /// Flag and slot at the top, as on iOS up to 13.
    Msb,
    /// Flag at the top and slot at the bottom, as on arm64 from iOS 14 and macOS 11.
    Split,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 3] = [Self::Lsb, Self::Msb, Self::Split];

    /// The layout of this build's own pointers.
    pub const BUILT: Self = if cfg!(layout = "lsb") {
        Self::Lsb
    } else if cfg!(layout = "msb") {
        Self::Msb
    } else {
        Self::Split
    };

    /// The width of the slot field.
    pub const SLOT_BITS: u32 = 3;
    /// The width of the extended-slot field.
    pub const EXTENDED_SLOT_BITS: u32 = 8;
    /// The slot which, once unscrambled, says that the extended slot holds the tag.
    pub const EXTENDED_MARK: u8 = 7;

    /// The name that `make LAYOUT=` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lsb => "lsb",
            Self::Msb => "msb",
            Self::Split => "split",
        }
    }

    /// The bit that is set in every tagged pointer and in no object's address.
    pub const fn flag_bit(self) -> u32 {
        match self {
            Self::Lsb => 0,
            Self::Msb | Self::Split => 63,
        }
    }

    /// The flag bit, as a mask.
    pub const fn flag_mask(self) -> u64 {
        1 << self.flag_bit()
    }

    /// The lowest bit of the slot.
    pub const fn slot_shift(self) -> u32 {
        match self {
            Self::Lsb => 1,
            Self::Msb => 60,
            Self::Split => 0,
        }
    }

    /// The bits of the slot, in place.
    pub const fn slot_mask(self) -> u64 {
        ((1 << Self::SLOT_BITS) - 1) << self.slot_shift()
    }

    /// The lowest bit of the extended slot.
    pub const fn extended_slot_shift(self) -> u32 {
        match self {
            Self::Lsb => 4,
            Self::Msb => 52,
            Self::Split => 55,
        }
    }

    /// The lowest bit of a basic tag's payload.
    pub const fn payload_shift(self) -> u32 {
        match self {
            Self::Lsb => 4,
            Self::Msb => 0,
            Self::Split => 3,
        }
    }

    /// The lowest bit of an extended tag's payload.
    pub const fn extended_payload_shift(self) -> u32 {
        match self {
            Self::Lsb => 12,
            Self::Msb => 0,
            Self::Split => 3,
        }
    }

    /// The bits that a key may have set.
    pub const fn key_mask(self) -> u64 {
        match self {
            Self::Lsb | Self::Msb => !self.flag_mask(),
            // Bit 62 must survive, since it tells whether an extended tag is stored with the key.
            Self::Split => !(self.flag_mask() | 1 << 62 | self.slot_mask()),
        }
    }

    /// Whether the flag is set.
    #[inline]
    pub const fn is_tagged(self, bits: u64) -> bool {
        bits & self.flag_mask() != 0
    }

    /// The slot field of `bits` as it stands, scrambled or not.
    #[inline]
    pub const fn slot(self, bits: u64) -> u8 {
        ((bits & self.slot_mask()) >> self.slot_shift()) as u8
    }

    /// The extended-slot field of `bits` as it stands, scrambled or not.
    #[inline]
    pub const fn extended_slot(self, bits: u64) -> u8 {
        (bits >> self.extended_slot_shift()) as u8
    }
}
