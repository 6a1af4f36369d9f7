//! A set of many weak slots.
//!
//! The slots that point to one object mostly lie in its children, which lie side by side. So each
//! entry has a bit for every word of a stretch of memory, and the table stays small enough to cache.

use crate::sys::striped::{AddressMap, Hidden, address_map, remove_and_trim};

const WORD: usize = size_of::<usize>();
/// The bits of an address that choose its bit in an entry.
const WITHIN: usize = (u64::BITS as usize - 1) * WORD;

pub(super) struct Crowd(AddressMap<Hidden, u64>);

#[inline(always)]
fn stretch_and_bit(slot: Hidden) -> (Hidden, u64) {
    let address = slot.address();
    (
        Hidden::new(address & !WITHIN),
        1 << ((address & WITHIN) / WORD),
    )
}

impl Crowd {
    pub(super) fn new() -> Self {
        Self(address_map())
    }

    #[inline]
    pub(super) fn add(&mut self, slot: Hidden) {
        let (stretch, bit) = stretch_and_bit(slot);
        *self.0.entry(stretch).or_default() |= bit;
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: Hidden) {
        let (stretch, bit) = stretch_and_bit(slot);
        if let Some(bits) = self.0.get_mut(&stretch) {
            *bits &= !bit;
            if *bits == 0 {
                remove_and_trim(&mut self.0, stretch);
            }
        }
    }

    pub(super) fn contains(&self, slot: Hidden) -> bool {
        let (stretch, bit) = stretch_and_bit(slot);
        self.0.get(&stretch).is_some_and(|bits| bits & bit != 0)
    }

    #[inline]
    pub(super) fn each(&self, mut visit: impl FnMut(Hidden)) {
        for (stretch, &(mut bits)) in &self.0 {
            while bits != 0 {
                visit(Hidden::new(
                    stretch.address() + bits.trailing_zeros() as usize * WORD,
                ));
                bits &= bits - 1;
            }
        }
    }
}
