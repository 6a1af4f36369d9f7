//! NSIndexSet and NSMutableIndexSet.

use std::ops::Range;

use super::{REVERSE, or_not_found};
use crate::foundation::{MethodTable, factories, method};
use crate::object::block::block_type;
use crate::object::{BuiltinClass, OpenClass, Retained, View};
use crate::values::Result;
use crate::values::abi::{Argument, Zone};
use crate::values::c_array::CBuffer;
use crate::values::collection::{IndexSet, MutableIndexSet, Ranges};
use crate::values::range::NSRange;
use crate::values::string::Str;

block_type! {
    struct Visitor(index: usize, stop: &mut i8);
    struct RangeVisitor(range: NSRange, stop: &mut i8);
    struct Test(index: usize, stop: &mut i8) -> i8;
}

/// Every index.
const ALL: Range<usize> = 0..usize::MAX;

fn only(index: usize) -> Range<usize> {
    index..index.saturating_add(1)
}

fn single_run(range: Range<usize>) -> Result<Ranges> {
    IndexSet::check(range).map(|range| Ranges::from_iter([range]))
}

fn runs_of(set: Option<&IndexSet>) -> Ranges {
    set.map(|set| set.ranges().snapshot()).unwrap_or_default()
}

pub(crate) fn methods(table: &mut MethodTable<'_, IndexSet>) {
    fn init(this: Retained<IndexSet>, ranges: Ranges) -> Retained<IndexSet> {
        this.ranges().replace(ranges);
        this
    }
    table.adopts(&[c"NSCopying", c"NSMutableCopying"]);
    factories! { table, IndexSet;
        "indexSet" => "init" ();
        "indexSetWithIndex:" => "initWithIndex:" (index: usize);
        "indexSetWithIndexesInRange:" => "initWithIndexesInRange:" (range: Range<usize>);
    }
    method!(
        table,
        "initWithIndex:",
        |this: Retained<IndexSet>, index: usize| single_run(only(index)).map(|run| init(this, run)),
    );
    method!(
        table,
        "initWithIndexesInRange:",
        |this: Retained<IndexSet>, range: Range<usize>| {
            single_run(range).map(|run| init(this, run))
        },
    );
    method!(
        table,
        "initWithIndexSet:",
        |this: Retained<IndexSet>, other: Option<&IndexSet>| init(this, runs_of(other)),
    );
    method!(table, "copyWithZone:", |this: &IndexSet, _: Zone| {
        if this.class().is(IndexSet::CLASS) {
            return this.retain();
        }
        IndexSet::new(this.ranges().snapshot())
    });
    method!(table, "mutableCopyWithZone:", |this: &IndexSet, _: Zone| {
        init(
            MutableIndexSet::allocate().upcast(),
            this.ranges().snapshot(),
        )
    });
    table.equality(Some("isEqualToIndexSet:"));
    method!(table, "description", |this: &IndexSet| {
        Str::from_str(&format!(
            "{:?}{}",
            this.as_object(),
            this.ranges().snapshot()
        ))
    });
    reading(table);
    with_blocks(table);
}

/// The range to look in, which is left as the part that has not been looked at. NULL is every index.
struct Window<'a>(Option<&'a mut NSRange>);

impl<'a> Argument<'a> for Window<'a> {
    type Raw = Option<&'a mut NSRange>;
    const ENCODING: &'static str = "^{_NSRange=QQ}";

    unsafe fn from_raw(raw: Self::Raw) -> Result<Self> {
        Ok(Self(raw))
    }
}

fn get_indexes(this: &IndexSet, mut buffer: CBuffer<'_, usize>, window: Window<'_>) -> usize {
    let mut rest = window.0.as_deref().map_or(ALL, |&range| range.into());
    let mut count = 0;
    // The capacity may be an overstatement, by a caller who knows how many there are.
    for run in this.runs(rest.clone()) {
        let taken = run.len().min(buffer.capacity() - count);
        let Some(slots) = buffer.room(count + taken).filter(|_| taken != 0) else {
            break;
        };
        (count, rest.start) = (count + taken, run.start + taken);
        (slots[count - taken..].iter_mut().zip(run))
            .for_each(|(slot, index)| _ = slot.write(index));
    }
    if let Some(range) = window.0 {
        *range = rest.into();
    }
    count
}

fn reading(table: &mut MethodTable<'_, IndexSet>) {
    fn first_from(this: &IndexSet, start: usize) -> usize {
        or_not_found(
            this.ranges()
                .first_within(start..ALL.end)
                .map(|run| run.start),
        )
    }
    fn last_before(this: &IndexSet, end: usize) -> usize {
        or_not_found(this.ranges().last_within(0..end).map(|run| run.end - 1))
    }
    table.property("count", |this: &IndexSet| this.ranges().len());
    table.property("firstIndex", |this: &IndexSet| {
        or_not_found(this.ranges().span().next())
    });
    table.property("lastIndex", |this: &IndexSet| {
        or_not_found(this.ranges().span().next_back())
    });
    method!(
        table,
        "indexGreaterThanIndex:",
        |this: &IndexSet, index: usize| { first_from(this, only(index).end) }
    );
    method!(table, "indexGreaterThanOrEqualToIndex:", first_from);
    method!(table, "indexLessThanIndex:", last_before);
    method!(
        table,
        "indexLessThanOrEqualToIndex:",
        |this: &IndexSet, index: usize| last_before(this, only(index).end),
    );
    method!(
        table,
        "countOfIndexesInRange:",
        |this: &IndexSet, range: Range<usize>| this.ranges().count_within(range),
    );
    method!(table, "getIndexes:maxCount:inIndexRange:", get_indexes);
    method!(table, "containsIndex:", |this: &IndexSet, index: usize| {
        this.ranges().contains(only(index))
    });
    method!(
        table,
        "containsIndexesInRange:",
        |this: &IndexSet, range: Range<usize>| this.ranges().contains(range),
    );
    method!(
        table,
        "containsIndexes:",
        |this: &IndexSet, other: Option<&IndexSet>| {
            other.is_none_or(|other| other.all_runs().all(|run| this.ranges().contains(run)))
        },
    );
    method!(
        table,
        "intersectsIndexesInRange:",
        |this: &IndexSet, range: Range<usize>| this.ranges().first_within(range).is_some(),
    );
}

/// Shows `visit` each item, in the order that `options` asks for, until it sets its flag.
fn scan<T>(
    mut items: impl DoubleEndedIterator<Item = T>,
    options: usize,
    mut visit: impl FnMut(T, &mut i8),
) {
    let mut stop = 0;
    let mut stops_at = |item| {
        visit(item, &mut stop);
        stop != 0
    };
    match options & REVERSE {
        0 => items.any(stops_at),
        _ => items.rev().any(&mut stops_at),
    };
}

fn with_blocks(table: &mut MethodTable<'_, IndexSet>) {
    fn indexes(this: &IndexSet, bounds: Range<usize>, options: usize, block: &Visitor) {
        scan(this.runs(bounds).flatten(), options, |index, stop| {
            block.call(index, stop)
        });
    }
    fn ranges(this: &IndexSet, bounds: Range<usize>, options: usize, block: &RangeVisitor) {
        scan(this.runs(bounds), options, |run, stop| {
            block.call(run.into(), stop)
        });
    }
    fn first_passing(this: &IndexSet, bounds: Range<usize>, options: usize, test: &Test) -> usize {
        let mut found = None;
        scan(this.runs(bounds).flatten(), options, |index, stop| {
            if test.call(index, stop) != 0 {
                (found, *stop) = (Some(index), 1);
            }
        });
        or_not_found(found)
    }
    fn all_passing(
        this: &IndexSet,
        bounds: Range<usize>,
        options: usize,
        test: &Test,
    ) -> Retained<IndexSet> {
        let mut found = Ranges::default();
        scan(this.runs(bounds).flatten(), options, |index, stop| {
            if test.call(index, stop) != 0 {
                found.insert(only(index));
            }
        });
        IndexSet::new(found)
    }

    /// Each comes in three forms: bare, with options, and in a range with options.
    macro_rules! three_forms {
        ($($body:ident($block:ty): $bare:literal, $with_options:literal, $in_range:literal;)*) => {$(
            method!(table, $bare, |this: &IndexSet, block: &$block| $body(this, ALL, 0, block));
            method!(table, $with_options, |this: &IndexSet, options: usize, block: &$block| {
                $body(this, ALL, options, block)
            });
            method!(table, $in_range, $body);
        )*};
    }
    three_forms! {
        indexes(Visitor):
            "enumerateIndexesUsingBlock:",
            "enumerateIndexesWithOptions:usingBlock:",
            "enumerateIndexesInRange:options:usingBlock:";
        ranges(RangeVisitor):
            "enumerateRangesUsingBlock:",
            "enumerateRangesWithOptions:usingBlock:",
            "enumerateRangesInRange:options:usingBlock:";
        first_passing(Test):
            "indexPassingTest:",
            "indexWithOptions:passingTest:",
            "indexInRange:options:passingTest:";
        all_passing(Test):
            "indexesPassingTest:",
            "indexesWithOptions:passingTest:",
            "indexesInRange:options:passingTest:";
    }
}

pub(crate) fn mutable_methods(table: &mut MethodTable<'_, IndexSet>) {
    fn add(this: &IndexSet, range: Range<usize>) -> Result<()> {
        IndexSet::check(range).map(|range| this.ranges().insert(range))
    }
    fn remove(this: &IndexSet, range: Range<usize>) {
        this.ranges().remove(range);
    }
    method!(table, "addIndex:", |this: &IndexSet, index: usize| {
        add(this, only(index))
    });
    method!(table, "addIndexesInRange:", add);
    method!(
        table,
        "addIndexes:",
        |this: &IndexSet, other: Option<&IndexSet>| {
            other
                .into_iter()
                .flat_map(IndexSet::all_runs)
                .for_each(|run| this.ranges().insert(run))
        },
    );
    method!(table, "removeIndex:", |this: &IndexSet, index: usize| {
        remove(this, only(index))
    });
    method!(table, "removeIndexesInRange:", remove);
    method!(
        table,
        "removeIndexes:",
        |this: &IndexSet, other: Option<&IndexSet>| {
            other
                .into_iter()
                .flat_map(IndexSet::all_runs)
                .for_each(|run| remove(this, run))
        },
    );
    method!(table, "removeAllIndexes", |this: &IndexSet| {
        drop(this.ranges().replace(Ranges::default()))
    });
    method!(
        table,
        "shiftIndexesStartingAtIndex:by:",
        |this: &IndexSet, start: usize, delta: isize| -> Result<()> {
            let end = this.ranges().span().end;
            if start < end {
                IndexSet::check(0..end.saturating_add_signed(delta))?;
            }
            this.ranges().shift(start, delta);
            Ok(())
        },
    );
}
