//! Equality and hashing of collections, however they nest.

use hashbrown::HashTable;

use super::keyed::Keyed;
use super::store::Hold;
use super::{Collection, Shape, too_deep};
use crate::object::{Object, Retained, View};
use crate::sys::stack;
use crate::values::string::Str;
use crate::values::{Kind, Number, Result, equal, hash, hash_word, is_plain};

/// Nesting deeper than this may be a cycle, so from there on pairs are remembered.
const SUSPICIOUS_DEPTH: usize = 32;
/// A hash looks at no more elements than this.
const MOST_HASHED: usize = 16;

impl Collection {
    /// The count, and the strings and numbers among a few elements, so that small collections make
    /// good keys. Other elements are left out: their own hashes may be missing, slow or endless.
    pub(crate) fn hash(&self) -> Result<usize> {
        let part = |item: &Object| {
            if Number::matches(item) || Str::matches(item) {
                hash(item)
            } else {
                0
            }
        };
        let len = self.len();
        let mut total = len;
        if let Shape::Array(array) = self.shape() {
            let ends = (0..len.min(MOST_HASHED / 2))
                .chain(len.saturating_sub(MOST_HASHED / 2).max(MOST_HASHED / 2)..len);
            array.search_at(ends, |item: &Object, _| {
                total = hash_word(total as u64) ^ part(item);
                Ok(None::<()>)
            })?;
        } else if len <= MOST_HASHED {
            self.for_each(|key, value| {
                total =
                    total.wrapping_add(hash_word((part(key).rotate_left(1) ^ part(value)) as u64));
                Ok(())
            })?;
        }
        Ok(total)
    }

    /// Built-in collections are compared without recursion, and may contain themselves. Nesting
    /// through other objects is refused when the stack runs short.
    pub(crate) fn equals(&self, other: &Object) -> Result<bool> {
        if !stack::has_room() {
            return Err(too_deep());
        }
        let mut comparison = Comparison::default();
        let mut is_equal = self.is(other) || comparison.one_level(self, other)?;
        while is_equal && let Some((pair, depth)) = comparison.pending.pop() {
            comparison.depth = depth;
            is_equal = comparison.has_met(&pair) || comparison.one_level(&pair.0, &pair.1)?;
        }
        Ok(is_equal)
    }
}

type Pair = (Retained<Collection>, Retained);

#[derive(Default)]
struct Comparison {
    /// Nested collections that must be equal too, and how deep they lie.
    pending: Vec<(Pair, usize)>,
    met: HashTable<Pair>,
    depth: usize,
}

impl Comparison {
    /// A pair that comes up again is equal unless its first comparison finds otherwise.
    fn has_met(&mut self, pair: &Pair) -> bool {
        if self.depth < SUSPICIOUS_DEPTH && self.met.is_empty() {
            return false;
        }
        let bits = |pair: &Pair| (pair.0.bits(), pair.1.bits());
        let hash =
            |pair: &Pair| hash_word((pair.0.bits().rotate_left(32) ^ pair.1.bits()) as u64) as u64;
        let is_known = self
            .met
            .find(hash(pair), |known| bits(known) == bits(pair))
            .is_some();
        if !is_known {
            self.met.insert_unique(hash(pair), pair.clone(), hash);
        }
        is_known
    }

    /// False if two elements differ. Nested collections are put off until later.
    fn may_be_equal(&mut self, first: &Object, second: &Object) -> bool {
        if first.is(second) {
            return true;
        }
        match (first.heap_kind() != Kind::Other)
            .then(|| first.cast::<Collection>())
            .flatten()
        {
            Some(nested) => self
                .pending
                .push(((nested.retain(), second.retain()), self.depth + 1)),
            None if is_plain(first) && is_plain(second) => return equal(first, second),
            None => return equal(&first.retain(), &second.retain()),
        }
        true
    }

    fn one_level(&mut self, first: &Collection, second: &Object) -> Result<bool> {
        let Some(second) = second
            .cast::<Collection>()
            .filter(|second| second.len() == first.len())
        else {
            return Ok(false);
        };
        let (_hold, version) = (Hold::new(second), second.version());
        let mut position = 0;
        let mut entry_may_be_equal = |key: &Object, value: &Object| -> Result<bool> {
            second.expect_version(version)?;
            position += 1;
            let twin = second.entry_hashed_like(first, position - 1);
            Ok(match (first.shape(), second.shape(), twin) {
                (Shape::Array(_), Shape::Array(second), _) => {
                    self.may_be_equal(value, second.get(position - 1)?)
                }
                (.., Some((twin_key, twin_value))) => {
                    self.may_be_equal(key, &twin_key)
                        && twin_value.is_none_or(|twin| self.may_be_equal(value, &twin))
                }
                (Shape::Dictionary(_), Shape::Dictionary(second), _) => second
                    .get(key)?
                    .is_some_and(|twin| self.may_be_equal(value, twin)),
                (_, Shape::Set(second), _) => second.contains(key)?,
                _ => false,
            })
        };
        let is_alike =
            std::mem::discriminant(&first.shape()) == std::mem::discriminant(&second.shape());
        Ok(is_alike
            && first
                .search(|key, value| Ok((!entry_may_be_equal(key, value)?).then_some(())))?
                .is_none())
    }
}

impl Collection {
    /// The only entry whose key can equal the one at `position` in `other`, going by stored hashes.
    fn entry_hashed_like(
        &self,
        other: &Self,
        position: usize,
    ) -> Option<(Retained, Option<Retained>)> {
        fn twin<V: Clone>(
            own: Option<Keyed<'_, V>>,
            other: Option<Keyed<'_, V>>,
            position: usize,
        ) -> Option<(Retained, V)> {
            let (own, hash) = (own?, other?.at(position, |entry| entry.hash)?);
            own.at(own.only_candidate(hash)?, |entry| {
                (entry.key.clone(), entry.value.clone())
            })
        }
        let pair =
            twin(self.pairs(), other.pairs(), position).map(|(key, value)| (key, Some(value)));
        pair.or_else(|| {
            twin(self.members(), other.members(), position).map(|(key, ())| (key, None))
        })
    }
}
