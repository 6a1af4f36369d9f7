//! Looking for an object in an array.

use std::ops::Range;

use super::store::KeepAlive;
use super::{Array, hash_by_content};
use crate::class::{Class, NS_OBJECT_CLASS, sel};
use crate::object::{Object, Retained, View};
use crate::storage::{Full, HashTable};
use crate::values::string::Str;
use crate::values::{Number, Result, compares_directly, equal, equals_only_itself, spread};

impl Array {
    /// The first index in `range` of `wanted` itself or, unless `by_identity`, of an equal object.
    #[inline]
    pub(crate) fn position(
        &self,
        wanted: &Object,
        mut range: Range<usize>,
        by_identity: bool,
    ) -> Result<Option<usize>> {
        self.check_range(&range)?;
        if let Some(store) = self.array_store() {
            // SAFETY: these scans run no user code, and the borrow ends with them.
            let items = &unsafe { store.borrow() }[range.clone()];
            if by_identity || equals_only_itself(wanted) {
                return Ok(position_of_same(items, wanted).map(|skipped| range.start + skipped));
            }
            if compares_directly(wanted) {
                let Some(skipped) = first_not_ruled_out(items, wanted) else {
                    return Ok(None);
                };
                range.start += skipped;
                if compares_directly(&items[skipped]) {
                    return Ok(Some(range.start));
                }
            }
        }
        self.position_by_messages(wanted, range, by_identity)
    }

    fn position_by_messages(
        &self,
        wanted: &Object,
        range: Range<usize>,
        by_identity: bool,
    ) -> Result<Option<usize>> {
        let (version, wanted) = (self.version(), wanted.retain());
        let found = self.search_at(range, |item, index| {
            Ok((wanted.is(item) || !by_identity && equal(&wanted, item)).then_some(index))
        })?;
        self.expect_version(version).map(|()| found)
    }

    /// The index in a sorted `range` before which all elements are `is_before`.
    pub(crate) fn partition_point(
        &self,
        mut range: Range<usize>,
        mut is_before: impl FnMut(&Object) -> bool,
    ) -> Result<usize> {
        self.check_range(&range)?;
        let (_alive, version) = (KeepAlive::new(self), self.version());
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            range = if is_before(&*self.get(middle)?) {
                middle + 1..range.end
            } else {
                range.start..middle
            };
            self.expect_version(version)?;
        }
        Ok(range.start)
    }

    /// Tells whether an object equals an element. Once it has been asked often, it hashes them.
    pub(crate) fn membership_test(&self) -> impl FnMut(&Object) -> Result<bool> {
        const SCANS_BEFORE_HASHING: usize = 8;
        let (array, mut asked, mut hashed) = (self.retain(), 0, None);
        move |wanted| {
            asked += 1;
            if asked == SCANS_BEFORE_HASHING && array.len() > SCANS_BEFORE_HASHING {
                hashed = Some(HashedElements::of(&array)?);
            }
            match &hashed {
                Some(hashed) if is_hashable(wanted) => hashed.contains(wanted),
                _ => Ok(array.position(wanted, 0..array.len(), false)?.is_some()),
            }
        }
    }
}

/// The elements of an array, for the length of one operation.
#[derive(Default)]
struct HashedElements {
    hashable: HashTable<Retained>,
    others: Vec<Retained>,
}

impl HashedElements {
    fn of(array: &Array) -> Result<Self> {
        let mut this = Self::default();
        for item in array.snapshot()?.iter() {
            if !is_hashable(item) {
                this.others.push(item.clone());
            } else if let hash = spread(hash_by_content(item)?)
                && !this.has_hashed(hash, item)
            {
                this.hashable.push(hash, item.clone()).map_err(|_| Full)?;
            }
        }
        Ok(this)
    }

    fn has_hashed(&self, hash: u32, wanted: &Object) -> bool {
        (self.hashable.find(hash, |_, item| equal(wanted, item))).is_some()
    }

    fn contains(&self, wanted: &Object) -> Result<bool> {
        Ok(self.has_hashed(spread(hash_by_content(wanted)?), wanted)
            || self.others.iter().any(|item| equal(wanted, item)))
    }
}

/// False for a class that overrides `isEqual:` but not `hash`, which arrays must put up with.
fn is_hashable(object: &Object) -> bool {
    let code = |class: &'static Class| class.imp_for(sel!("hash")).map(|imp| imp as usize);
    let equality = |class: &'static Class| class.imp_for(sel!("isEqual:")).map(|imp| imp as usize);
    let (class, root) = (object.class(), NS_OBJECT_CLASS);
    compares_directly(object) || code(class) != code(root) || equality(class) == equality(root)
}

/// The first item that equals `wanted`, a built-in string or number, or that only user code can
/// compare with it.
fn first_not_ruled_out(items: &[Retained], wanted: &Object) -> Option<usize> {
    #[inline(always)]
    fn first(items: &[Retained], is_equal: impl Fn(&Object) -> Option<bool>) -> Option<usize> {
        (items.iter()).position(|item| is_equal(item).unwrap_or_else(|| !compares_directly(item)))
    }
    if let Some(number) = Number::stored(wanted) {
        return first(items, |item| {
            Some(Number::stored(item)?.value == number.value)
        });
    }
    let text = wanted.cast::<Str>()?;
    first(items, |item| {
        let other = Some(item).filter(|item| Str::is_stored(item))?.cast()?;
        Some(text.equals(other))
    })
}

/// Compares a group at a time, with one branch for each.
#[inline]
fn position_of_same(items: &[Retained], wanted: &Object) -> Option<usize> {
    const GROUP: usize = 8;
    let lacks_it =
        |group: &&[Retained; GROUP]| !group.iter().fold(false, |any, item| any | item.is(wanted));
    let skipped = GROUP * items.as_chunks().0.iter().take_while(lacks_it).count();
    let found = items[skipped..].iter().position(|item| item.is(wanted));
    found.map(|index| skipped + index)
}
