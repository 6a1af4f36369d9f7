//! Sets of array indexes.

use std::ops::Range;

use super::store::Store;
use crate::object::{Object, OpenClass, Retained, View, class};
use crate::storage::Ranges;
use crate::values::{Cause, Equality, Error, Result, hash_word};

/// A hash looks at no more runs than this.
const MOST_HASHED_RUNS: usize = 64;
/// How many more runs one search of the tree fetches for an enumeration.
const READ_AHEAD: usize = 16;

class! { pub(crate) struct IndexSet("NSIndexSet"): Object { ranges: Store<Ranges> } }
class! { pub(crate) struct MutableIndexSet("NSMutableIndexSet"): IndexSet; }

impl Equality for IndexSet {
    fn equals(&self, other: &Self) -> Result<bool> {
        // SAFETY: this runs no user code.
        Ok(unsafe { self.ranges.borrow() == other.ranges.borrow() })
    }

    fn hash(&self) -> usize {
        let part = |run: Range<usize>| hash_word((run.start ^ run.end.rotate_left(32)) as u64);
        let whole = self.ranges.len() ^ self.ranges.span().end << 32;
        // SAFETY: this runs no user code.
        (unsafe { self.ranges.borrow() }
            .runs()
            .take(MOST_HASHED_RUNS)
            .map(part))
        .fold(whole, usize::wrapping_add)
    }
}

impl IndexSet {
    /// NSNotFound, which every index is below.
    pub(crate) const LIMIT: usize = isize::MAX as usize;

    /// An immutable one.
    pub(crate) fn new(ranges: Ranges) -> Retained<Self> {
        let set = Self::allocate();
        set.ranges.replace(ranges);
        set
    }

    pub(crate) fn check(range: Range<usize>) -> Result<Range<usize>> {
        if range.end > Self::LIMIT {
            let (start, count) = (range.start, range.len());
            return Err(Error::new(
                Cause::Range,
                format_args!(
                    "Range {{{start}, {count}}} exceeds maximum index value of NSNotFound - 1"
                ),
            ));
        }
        Ok(range)
    }

    #[inline]
    pub(crate) fn ranges(&self) -> &Store<Ranges> {
        &self.ranges
    }

    /// The parts of the runs that lie in `bounds`. The set may change between one and the next. What
    /// it gains beyond its present first and last index is left out.
    pub(crate) fn runs(&self, bounds: Range<usize>) -> Runs {
        let span = self.ranges().span();
        Runs {
            set: self.retain(),
            rest: bounds.start.max(span.start)..bounds.end.min(span.end),
            ahead: Vec::new(),
            changes: 0,
        }
    }

    pub(crate) fn all_runs(&self) -> Runs {
        self.runs(0..Self::LIMIT)
    }
}

/// See [`IndexSet::runs`].
pub(crate) struct Runs {
    set: Retained<IndexSet>,
    rest: Range<usize>,
    /// The first runs of `rest`, backwards, as they were after so many `changes`.
    ahead: Vec<Range<usize>>,
    changes: usize,
}

impl Runs {
    /// Finds the first run of `rest`, and reads ahead from there.
    #[inline]
    fn search(&mut self) -> Option<Range<usize>> {
        // SAFETY: this runs no user code.
        let ranges = unsafe { self.set.ranges.borrow() };
        let mut runs = ranges.within(self.rest.clone());
        self.ahead.clear();
        let first = runs.next()?;
        if first.end < self.rest.end {
            self.ahead.reserve(READ_AHEAD);
            self.ahead.extend(runs.take(READ_AHEAD));
            self.ahead.reverse();
            self.changes = ranges.changes();
        }
        Some(first)
    }
}

impl Iterator for Runs {
    type Item = Range<usize>;

    #[inline]
    fn next(&mut self) -> Option<Range<usize>> {
        let run = match self.ahead.pop() {
            Some(run) if self.changes == self.set.ranges.changes() => run,
            _ if self.rest.is_empty() => return None,
            _ => self.search()?,
        };
        self.rest.start = run.end;
        Some(run)
    }
}

impl DoubleEndedIterator for Runs {
    #[inline]
    fn next_back(&mut self) -> Option<Range<usize>> {
        let run = self.set.ranges().last_within(self.rest.clone())?;
        self.rest.end = run.start;
        self.ahead.clear();
        Some(run)
    }
}
