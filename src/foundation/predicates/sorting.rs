//! Sorting by descriptors.
//!
//! The first descriptor sorts everything, and each later one only the runs that are still tied. So a
//! key is read at most once for each element. Where the keys allow, each gets a *rank*: a word that
//! orders them wherever two ranks differ. Only keys of equal rank are then compared.

use std::cmp::Ordering;
use std::ops::Range;

use super::sort_descriptor::{Rule, SortDescriptor};
use super::{Value, list_of};
use crate::class::sel;
use crate::foundation::containers::{MutableOrderedSet, OrderedSet};
use crate::foundation::{MethodTable, method};
use crate::object::{Object, Retained};
use crate::values::collection::{
    Array, Collection, Items, KeepAlive, MutableArray, mutated, sort_stably,
};
use crate::values::string::Str;
use crate::values::{Date, Number, Result, has_stock_class, messages};

messages! {
    fn send_compare(descriptor: &SortDescriptor, first: &Object, second: &Object) -> Ordering = "compareObject:toObject:";
}

/// A place in a run, after its rank.
type Entry = (u64, usize);

/// The indexes of the items, in their new order.
fn order_of(items: &[Retained], descriptors: Option<&Array>) -> Result<Vec<usize>> {
    let mut order = Vec::from_iter(0..items.len());
    let mut runs = Vec::from_iter((items.len() > 1).then_some(0..items.len()));
    let descriptors = list_of::<SortDescriptor>(descriptors)?;
    for (number, descriptor) in descriptors.iter().enumerate() {
        let mut ties = (number + 1 < descriptors.len()).then(Vec::new);
        for run in runs {
            let indexes = order[run.clone()].to_vec();
            let item = |place: usize| &*items[indexes[place]];
            let mut entries = Vec::from_iter((0..run.len()).map(|place| (0, place)));
            if has_stock_class(descriptor) {
                descriptor.lock.check()?;
                let rule = descriptor.rule();
                let mut keys = Vec::with_capacity(run.len());
                for place in 0..run.len() {
                    keys.push(rule.key_of(Some(item(place)))?);
                }
                sort_by_rank(&mut entries, &keys, rule);
                let compare = |first: usize, second: usize| {
                    rule.order_keys(keys[first].as_deref(), keys[second].as_deref())
                };
                sort_within_ranks(&mut entries, compare, run.start, ties.as_mut());
            } else {
                let compare = |first, second| send_compare(descriptor, item(first), item(second));
                sort_within_ranks(&mut entries, compare, run.start, ties.as_mut());
            }
            for (index, (_, place)) in order[run].iter_mut().zip(entries) {
                *index = indexes[place];
            }
        }
        runs = ties.unwrap_or_default();
    }
    Ok(order)
}

/// Adds the runs of equal keys to `ties`, counting from `start`.
fn sort_within_ranks(
    entries: &mut [Entry],
    compare: impl Fn(usize, usize) -> Ordering,
    mut start: usize,
    mut ties: Option<&mut Vec<Range<usize>>>,
) {
    for group in entries.chunk_by_mut(|first, second| first.0 == second.0) {
        if group.len() > 1 {
            sort_stably(group, |first, second| compare(first.1, second.1).is_gt());
        }
        let Some(ties) = &mut ties else { continue };
        for tied in group.chunk_by(|first, second| compare(first.1, second.1).is_eq()) {
            ties.extend((tied.len() > 1).then_some(start..start + tied.len()));
            start += tied.len();
        }
    }
}

/// Does nothing unless the keys are all built-in numbers, dates or ASCII strings, in their natural order.
fn sort_by_rank(entries: &mut [Entry], keys: &[Value], rule: &Rule) {
    let are_stock = || {
        keys.iter()
            .all(|key| key.as_deref().is_some_and(has_stock_class))
    };
    if rule.selector != Some(sel!("compare:")) || !are_stock() {
        return;
    }
    let keys = || keys.iter().flatten();
    let ranks = (keys()
        .map(|key| rank_of_real(Number::stored(key)?.value.to_f64()))
        .collect::<Option<Vec<_>>>())
    .or_else(|| {
        keys()
            .map(|key| rank_of_real(key.cast::<Date>()?.seconds()))
            .collect()
    })
    .or_else(|| ranks_of_strings(&keys().map(|key| key.cast()).collect::<Option<Vec<_>>>()?));
    let Some(ranks) = ranks else { return };
    for (entry, rank) in entries.iter_mut().zip(ranks) {
        entry.0 = if rule.is_ascending { rank } else { !rank };
    }
    entries.sort_unstable_by_key(|&(rank, place)| u128::from(rank) << 64 | place as u128);
}

fn rank_of_real(real: f64) -> Option<u64> {
    // Adding zero turns -0 into 0.
    let bits = (real + 0.0).to_bits();
    (!real.is_nan()).then_some(if real < 0.0 { !bits } else { bits | 1 << 63 })
}

/// The eight bytes after the prefix that all the strings share.
fn ranks_of_strings(strings: &[&Str]) -> Option<Vec<u64>> {
    let first = strings.first()?.try_view().ok()?;
    let mut prefix = first.text().as_str()?.as_bytes();
    for string in strings {
        if prefix.is_empty() {
            break;
        }
        let contents = string.try_view().ok()?;
        let shared = contents
            .text()
            .as_str()?
            .bytes()
            .zip(prefix)
            .take_while(|(own, other)| own == *other);
        prefix = &prefix[..shared.count()];
    }
    let rank = |string: &&Str| {
        let contents = string.try_view().ok()?;
        let rest = contents.text().as_str()?.as_bytes().get(prefix.len()..)?;
        let bytes = rest.iter().zip((0..8).rev());
        Some(bytes.fold(0, |rank, (&byte, place)| {
            rank | u64::from(byte) << (8 * place)
        }))
    };
    strings.iter().map(rank).collect()
}

fn sorted(items: &[Retained], descriptors: Option<&Array>) -> Result<Items> {
    Ok((order_of(items, descriptors)?.into_iter())
        .map(|index| items[index].clone())
        .collect())
}

/// Runs `sort` on a copy of the elements, so that the collection keeps its order if that throws.
fn on_unchanged<R>(
    collection: &Collection,
    sort: impl FnOnce(&[Retained]) -> Result<R>,
) -> Result<R> {
    let version = collection.version();
    let result = sort(&collection.items()?)?;
    (collection.version() == version)
        .then_some(result)
        .ok_or_else(|| mutated(collection))
}

/// For arrays and sets.
pub(super) fn collection_methods(table: &mut MethodTable<'_, Collection>) {
    method!(
        table,
        "sortedArrayUsingDescriptors:",
        |this: &Collection, descriptors: Option<&Array>| {
            sorted(&this.snapshot()?, descriptors).map(Array::new)
        }
    );
}

pub(super) fn mutable_array_methods(table: &mut MethodTable<'_, MutableArray>) {
    method! { table, "sortUsingDescriptors:", |this: &MutableArray, descriptors: Option<&Array>| {
        let _alive = KeepAlive::new(this);
        this.replace_all(on_unchanged(this, |items| sorted(items, descriptors))?)
    }}
}

pub(super) fn ordered_set_methods(table: &mut MethodTable<'_, OrderedSet>) {
    method!(
        table,
        "sortedArrayUsingDescriptors:",
        |this: &OrderedSet, descriptors: Option<&Array>| {
            sorted(&this.items()?, descriptors).map(Array::new)
        }
    );
}

pub(super) fn mutable_ordered_set_methods(table: &mut MethodTable<'_, MutableOrderedSet>) {
    method!(
        table,
        "sortUsingDescriptors:",
        |this: &MutableOrderedSet, descriptors: Option<&Array>| {
            let _alive = KeepAlive::new(this);
            this.reorder(
                0,
                on_unchanged(&this.elements(), |items| order_of(items, descriptors))?,
            )
        }
    );
}
