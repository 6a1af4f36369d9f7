//! Equality of collections, however they nest.

use hashbrown::HashTable;

use super::keyed::Keyed;
use super::store::Hold;
use super::{Array, Collection, Shape, too_deep};
use crate::object::{Object, Retained, View};
use crate::sys::stack;
use crate::values::{Kind, Result, equal, hash_word, is_plain};

/// Nesting deeper than this may be a cycle, so from there on pairs are remembered.
const SUSPICIOUS_DEPTH: usize = 32;

impl Collection {
    /// Built-in collections are compared without recursion, and may contain themselves. Nesting
    /// through other objects is refused when the stack runs short.
    pub(crate) fn equals(&self, other: &Object) -> Result<bool> {
        let _room = stack::room().ok_or_else(too_deep)?;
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
        let _holds = (Hold::new(first), Hold::new(second));
        let versions = (first.version(), second.version());
        let unchanged = || {
            first
                .expect_version(versions.0)
                .and_then(|()| second.expect_version(versions.1))
        };
        match (first.shape(), second.shape()) {
            (Shape::Array(first), Shape::Array(second)) => self.elements(first, second, unchanged),
            (Shape::Dictionary(_), Shape::Dictionary(_)) | (Shape::Set(_), Shape::Set(_)) => {
                self.entries(first, second, unchanged)
            }
            _ => Ok(false),
        }
    }

    fn elements(
        &mut self,
        first: &Array,
        second: &Array,
        unchanged: impl Fn() -> Result<()>,
    ) -> Result<bool> {
        // A start that needs no user code needs no checks either.
        let settled = first
            .array_store()
            .zip(second.array_store())
            .map_or(0, |(first, second)| {
                let is_settled = |(a, b): &(&Retained, &Retained)| {
                    a.is(b) || is_plain(a) && is_plain(b) && equal(a, b)
                };
                first.read(|first| {
                    second.read(|second| {
                        first
                            .iter()
                            .zip(second.iter())
                            .take_while(is_settled)
                            .count()
                    })
                })
            });
        for index in settled..first.len() {
            let element = first.get(index)?.retain();
            if !self.may_be_equal(&element, second.get(index)?) {
                return Ok(false);
            }
            unchanged()?;
        }
        Ok(true)
    }

    /// Of two dictionaries, or two sets.
    fn entries(
        &mut self,
        first: &Collection,
        second: &Collection,
        unchanged: impl Fn() -> Result<()>,
    ) -> Result<bool> {
        let (shape, mut positions) = (second.shape(), 0..);
        let mut is_matched = |key: &Object, value: &Object| -> Result<bool> {
            let twin = positions
                .next()
                .and_then(|position| second.entry_hashed_like(first, position));
            Ok(match (twin, shape) {
                (Some((twin_key, _)), Shape::Set(_)) => self.may_be_equal(key, twin_key),
                (Some((twin_key, twin)), _) => {
                    self.may_be_equal(key, twin_key)
                        && unchanged().map(|()| self.may_be_equal(value, twin))?
                }
                (None, Shape::Dictionary(second)) => second
                    .get(key)?
                    .is_some_and(|twin| self.may_be_equal(value, twin)),
                (None, Shape::Set(second)) => second.contains(key)?,
                (None, Shape::Array(_)) => false,
            })
        };
        Ok(first
            .search(|key, value| Ok((!is_matched(key, value)?).then_some(())))?
            .is_none())
    }
}

impl Collection {
    /// The only entry whose key can equal the one at `position` in `other`, going by stored hashes.
    #[inline]
    fn entry_hashed_like(&self, other: &Self, position: usize) -> Option<(&Object, &Object)> {
        fn twin<V>(own: &Keyed<'_, V>, other: Keyed<'_, V>, position: usize) -> Option<usize> {
            own.only_candidate(other.at(position, |entry| entry.hash)?)
        }
        if let Some(pairs) = self.pairs() {
            return pairs.at(twin(&pairs, other.pairs()?, position)?, |entry| {
                (&*entry.key, &*entry.value)
            });
        }
        let members = self.members()?;
        members.at(twin(&members, other.members()?, position)?, |entry| {
            (&*entry.key, &*entry.key)
        })
    }
}
