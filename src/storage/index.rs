//! Finds the position of a table's entry from its hash.
//!
//! It is an array of words, probed in order from the one that the hash's low bits pick. All but the
//! smallest are at most half full. A word is 0, or holds the position plus one in those low bits and the
//! rest of the hash above them. So a look-up is usually one load, which halves the time of a general hash table.
//!
//! One more word follows, with the number of positions that are entered.

use super::Full;

/// Programs hold many records of about ten fields, so the smallest index may be three quarters full.
const FEWEST_WORDS: usize = 16;
const LEAST_CAPACITY: usize = 12;

#[derive(Clone)]
pub(super) struct Index(Box<[u32]>);

impl Index {
    /// With room for at least `capacity` entries.
    pub(super) fn new(capacity: usize) -> Result<Self, Full> {
        let words = match capacity {
            ..=LEAST_CAPACITY => Some(FEWEST_WORDS),
            _ => (capacity.checked_mul(2)).and_then(usize::checked_next_power_of_two),
        };
        let words = words
            .filter(|&words| u32::try_from(words - 1).is_ok())
            .ok_or(Full)?;
        let mut index = Vec::new();
        index.try_reserve_exact(words + 1).map_err(|_| Full)?;
        index.resize(words + 1, 0);
        Ok(Self(index.into_boxed_slice()))
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        (self.0.len() / 2).max(LEAST_CAPACITY)
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.0.len() - 2) as u32
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.0[self.0.len() - 1] as usize
    }

    #[inline(always)]
    fn set_len(&mut self, len: usize) {
        self.0[self.0.len() - 1] = len as u32;
    }

    /// Places wrap around.
    #[inline(always)]
    fn get(&self, place: u32) -> u32 {
        // SAFETY: there is a word for every place up to the mask.
        unsafe { *self.0.get_unchecked((place & self.mask()) as usize) }
    }

    #[inline(always)]
    fn set(&mut self, place: u32, word: u32) {
        self.0[(place & self.mask()) as usize] = word;
    }

    #[inline(always)]
    fn word(&self, hash: u32, position: usize) -> u32 {
        hash & !self.mask() | (position as u32 + 1)
    }

    #[inline(always)]
    fn position_in(&self, word: u32) -> usize {
        (word & self.mask()) as usize - 1
    }

    /// The first place, from the hash's own, that holds `word`. There must be one.
    #[inline(always)]
    fn place_of(&self, hash: u32, word: u32) -> u32 {
        let mut place = hash;
        while self.get(place) != word {
            place = place.wrapping_add(1);
        }
        place
    }

    /// Shows `accept` every position that was entered with this hash, and seldom any other.
    #[inline(always)]
    pub(super) fn find<R>(
        &self,
        hash: u32,
        mut accept: impl FnMut(usize) -> Option<R>,
    ) -> Option<R> {
        let mut place = hash;
        loop {
            let word = self.get(place);
            if word == 0 {
                return None;
            }
            if word ^ hash <= self.mask()
                && let Some(found) = accept(self.position_in(word))
            {
                return Some(found);
            }
            place = place.wrapping_add(1);
        }
    }

    /// The position is below the capacity, and has not been entered.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u32, position: usize) {
        self.set(self.place_of(hash, 0), self.word(hash, position));
        self.set_len(self.len() + 1);
    }

    /// An entry that has this hash is now at the position `to`, which is below the capacity.
    #[cfg(feature = "containers")]
    #[inline(always)]
    pub(super) fn repoint(&mut self, hash: u32, from: usize, to: usize) {
        self.set(
            self.place_of(hash, self.word(hash, from)),
            self.word(hash, to),
        );
    }

    /// Later words move back into the gap, so that no search stops short there.
    pub(super) fn remove(&mut self, position: usize, hash_at: impl Fn(usize) -> u32) {
        let hash = hash_at(position);
        let mut gap = self.place_of(hash, self.word(hash, position));
        let mut place = gap.wrapping_add(1);
        while let word @ 1.. = self.get(place) {
            let distance = |from: u32| place.wrapping_sub(from) & self.mask();
            if distance(hash_at(self.position_in(word))) >= distance(gap) {
                self.set(gap, word);
                gap = place;
            }
            place = place.wrapping_add(1);
        }
        self.set(gap, 0);
        self.set_len(self.len() - 1);
    }
}
