//! Hashes of collections, which tell them apart by content so that they make good keys.
//!
//! Every key or member counts, by the hash that its table keeps. Of elements and values, only a few
//! strings and numbers do: another object's hash may be missing, slow or endless, or be added later.
//! Nothing is cached, since even an immutable array may hold a string that changes.

use super::{Array, Collection, Shape, too_deep};
use crate::object::{Object, Retained, View};
use crate::sys::stack;
use crate::values::string::Str;
use crate::values::{Number, Result, hash, hash_word, is_plain, known_hash, spread};

/// A hash looks at no more elements or values than this.
const MOST_HASHED: usize = 16;

/// What an element or a value adds. `None` for a subclass of string or number, which must be asked.
#[inline(always)]
fn stored_part(item: &Object) -> Option<usize> {
    #[inline(never)]
    fn compute(item: &Object) -> Option<usize> {
        if is_plain(item) {
            return Some(hash(item));
        }
        (!Number::matches(item) && !Str::matches(item)).then_some(0)
    }
    known_hash(item).or_else(|| compute(item))
}

fn part(item: &Object) -> usize {
    stored_part(item).unwrap_or_else(|| hash(item))
}

impl Array {
    /// Of the elements at both ends.
    fn hash_of_elements(&self) -> Result<usize> {
        const END: usize = MOST_HASHED / 2;
        // The parts are keyed and well spread already, so turning them is enough to tell order.
        let mix = |total: usize, part| total.rotate_left(5) ^ part;
        let len = self.len();
        let (front, back) = (
            0..len.min(END),
            len.saturating_sub(END).max(END).min(len)..len,
        );
        let stored = self.array_store().and_then(|store| {
            let add = |total, item: &Retained| Some(mix(total, stored_part(item)?));
            store.read(|items| {
                let total = items[front.clone()].iter().try_fold(len, add)?;
                items[back.clone()].iter().try_fold(total, add)
            })
        });
        stored.map_or_else(
            || {
                let mut total = len;
                self.search_at(front.chain(back), |item: &Object, _| {
                    total = mix(total, part(item));
                    Ok(None::<()>)
                })?;
                Ok(total)
            },
            Ok,
        )
    }
}

impl Collection {
    #[inline]
    pub(crate) fn hash(&self) -> Result<usize> {
        match self.shape() {
            Shape::Array(array) => array.hash_of_elements(),
            Shape::Dictionary(_) if self.len() <= MOST_HASHED => self.hash_of_pairs(),
            _ => self.hash_of_keys(),
        }
    }

    /// The hash of a set of the keys or members.
    #[inline]
    pub(crate) fn hash_of_keys(&self) -> Result<usize> {
        let sum = match (self.members(), self.pairs()) {
            (Some(members), _) => members.store.read(|table| table.sum_of_hashes()),
            (_, Some(pairs)) => pairs.store.read(|table| table.sum_of_hashes()),
            _ => self.sum_by_key(|key_hash, _| key_hash)?,
        };
        Ok(sum as usize)
    }

    fn hash_of_pairs(&self) -> Result<usize> {
        let mix = |key_hash: u32, part: usize| hash_word(u64::from(key_hash) ^ part as u64) as u32;
        let stored = self.pairs().and_then(|pairs| {
            pairs.store.read(|table| {
                table.entries().iter().try_fold(0u32, |sum, entry| {
                    Some(sum.wrapping_add(mix(entry.hash, stored_part(&entry.value)?)))
                })
            })
        });
        let by_asking = || self.sum_by_key(|key_hash, value| mix(key_hash, part(value)));
        stored.map_or_else(by_asking, Ok).map(|sum| sum as usize)
    }

    /// Adds up a `term` for each value and the hash that a table keeps, or would keep, of its key.
    #[inline(never)]
    fn sum_by_key(&self, term: impl Fn(u32, &Object) -> u32) -> Result<u32> {
        let _room = stack::room().ok_or_else(too_deep)?;
        let (mut sum, mut positions) = (0u32, 0..);
        self.for_each(|key, value| {
            let kept = (self.pairs().zip(positions.next()))
                .and_then(|(pairs, position)| pairs.at(position, |entry| entry.hash));
            sum = sum.wrapping_add(term(kept.unwrap_or_else(|| spread(hash(key))), value));
            Ok(())
        })?;
        Ok(sum)
    }
}
