//! Reading a program's subclass of `NSString`, or a proxy for a string, through its primitives.

use std::mem::MaybeUninit;
use std::ops::Range;

use super::Str;
use super::text::vec_with_capacity;
use crate::class::sel;
use crate::object::BuiltinClass;
use crate::values::{Result, is_stock, messages};

messages! {
    primitive fn length(string: &Str) -> usize = "length";
    primitive fn character_at(string: &Str, index: usize) -> u16 = "characterAtIndex:";
    primitive unsafe fn get_characters(string: &Str, buffer: *mut u16, range: Range<usize>) = "getCharacters:range:";
}

impl Str {
    #[cold]
    #[inline(never)]
    pub(super) fn ask_length(&self) -> usize {
        length(self)
    }

    #[cold]
    pub(super) fn ask_unit(&self, index: usize) -> Option<u16> {
        (index < self.len()).then(|| character_at(self, index))
    }

    /// The units of a range that lies within the string.
    #[inline(never)]
    pub(super) fn ask_units(&self, range: Range<usize>) -> Result<Vec<u16>> {
        let mut units = vec_with_capacity(range.len())?;
        if self.reads_in_bulk() {
            units.resize(range.len(), 0);
            // SAFETY: the buffer has room for the range.
            unsafe { get_characters(self, units.as_mut_ptr(), range) };
        } else {
            units.extend(self.ask_each(range));
        }
        Ok(units)
    }

    /// What NSString's own `getCharacters:range:` does.
    pub(super) fn ask_each_into(&self, range: Range<usize>, buffer: &mut [MaybeUninit<u16>]) {
        for (slot, unit) in buffer.iter_mut().zip(self.ask_each(range)) {
            slot.write(unit);
        }
    }

    /// Whether the program has a `getCharacters:range:` for this string.
    fn reads_in_bulk(&self) -> bool {
        let selector = sel!("getCharacters:range:");
        let [own, inherited] = [self.class(), Self::CLASS]
            .map(|class| class.imp_for(selector).map(|imp| imp as usize));
        own != inherited || !is_stock(Self::CLASS)
    }

    #[inline(always)]
    fn ask_each(&self, range: Range<usize>) -> impl Iterator<Item = u16> {
        range.map(|index| character_at(self, index))
    }
}
