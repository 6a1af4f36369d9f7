//! Sets of Unicode's general categories.

use unicode_normalization::char::decompose_canonical;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::values::string::text::Memo;

/// A bit for each general category; the upper half is for characters that decompose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Categories(pub(super) u64);

impl Categories {
    pub(super) const DECOMPOSABLE: Self = Self(u64::MAX << 32);

    pub(super) fn of(categories: &[GeneralCategory]) -> Self {
        let half = categories
            .iter()
            .fold(0, |bits, &category| bits | 1 << category as u32);
        Self(half << 32 | half)
    }

    #[inline]
    pub(super) fn contains(self, point: u32) -> bool {
        static BITS: Memo = Memo::new();
        let remembered = |unit| BITS.get(unit, |character| Some(bit_for(character.into())));
        let bit = point.try_into().ok().and_then(remembered);
        self.0 >> bit.unwrap_or_else(|| bit_for(point)) & 1 == 1
    }
}

#[inline(never)]
fn bit_for(point: u32) -> u16 {
    let Some(character) = char::from_u32(point) else {
        return GeneralCategory::Surrogate as u16;
    };
    let mut decomposes = false;
    decompose_canonical(character, |part| decomposes |= part != character);
    character.general_category() as u16 + 32 * u16::from(decomposes)
}
