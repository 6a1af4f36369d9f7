//! A set of indexes, kept as runs.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// A shift inserts fewer runs than this one by one.
const FEWEST_APPENDED: usize = if cfg!(test) { 1 } else { 16 };

/// A change or a look-up takes logarithmic time for each run that it touches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranges {
    /// The start of each run but the last, by its end. None is empty or touches another.
    starts: BTreeMap<usize, usize>,
    /// Apart, since most sets have one run or grow at the top. It is `0..0` if there is none.
    last: Range<usize>,
    len: usize,
    changes: usize,
}

impl PartialEq for Ranges {
    fn eq(&self, other: &Self) -> bool {
        (self.len, &self.last) == (other.len, &other.last) && self.starts == other.starts
    }
}

impl Ranges {
    /// The number of indexes.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// It differs after every change.
    #[inline]
    pub(crate) fn changes(&self) -> usize {
        self.changes
    }

    pub(crate) fn runs(&self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let earlier = self.starts.iter().map(|(&end, &start)| start..end);
        earlier.chain(self.last_run())
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.runs().flatten()
    }

    /// From the first index to the last.
    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        let first = self.starts.first_key_value();
        first.map_or(self.last.start, |(_, &start)| start)..self.last.end
    }

    #[inline]
    fn last_run(&self) -> Option<Range<usize>> {
        Some(self.last.clone()).filter(|last| !last.is_empty())
    }

    /// The runs that end at or above `end`.
    #[inline]
    fn runs_from(&self, end: usize) -> impl Iterator<Item = Range<usize>> {
        let earlier = self.starts.range(end..).map(|(&end, &start)| start..end);
        earlier.chain(self.last_run().filter(|last| last.end >= end))
    }

    /// The parts of the runs that lie in `bounds`.
    #[inline]
    pub(crate) fn within(&self, bounds: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        self.runs_from(bounds.start.saturating_add(1))
            .map(move |run| run.start.max(bounds.start)..run.end.min(bounds.end))
            .take_while(|part| !part.is_empty())
    }

    /// The first part of a run that lies in `bounds`.
    #[inline]
    pub(crate) fn first_within(&self, bounds: Range<usize>) -> Option<Range<usize>> {
        self.within(bounds).next()
    }

    /// The last part of a run that lies in `bounds`.
    pub(crate) fn last_within(&self, bounds: Range<usize>) -> Option<Range<usize>> {
        let across_end = self.runs_from(bounds.end).next();
        let run = across_end
            .filter(|run| run.start < bounds.end)
            .or_else(|| {
                let earlier = self
                    .starts
                    .range(..bounds.end)
                    .map(|(&end, &start)| start..end);
                earlier
                    .chain(self.last_run().filter(|last| last.end < bounds.end))
                    .next_back()
            })?;
        Some(run.start.max(bounds.start)..run.end.min(bounds.end)).filter(|part| !part.is_empty())
    }

    pub(crate) fn count_within(&self, bounds: Range<usize>) -> usize {
        self.within(bounds).map(|part| part.len()).sum()
    }

    #[inline]
    pub(crate) fn contains(&self, range: Range<usize>) -> bool {
        self.first_within(range.clone()) == Some(range)
    }

    pub(crate) fn insert(&mut self, mut range: Range<usize>) {
        self.changes += 1;
        if range.is_empty() {
            return;
        }
        if range.start == self.last.end {
            self.len += range.len();
            self.last.end = range.end;
            return;
        }
        while let Some(run) = self.first_touching(&range) {
            if run.start <= range.start && range.end <= run.end {
                return;
            }
            self.remove_run(&run);
            range = run.start.min(range.start)..run.end.max(range.end);
        }
        self.add_run(range);
    }

    pub(crate) fn remove(&mut self, range: Range<usize>) {
        self.changes += 1;
        let inside = range.start.saturating_add(1)..range.end.saturating_sub(1);
        while let Some(run) = self.first_touching(&inside).filter(|_| !range.is_empty()) {
            self.remove_run(&run);
            self.add_run(run.start..range.start);
            self.add_run(range.end..run.end);
        }
    }

    /// Adds `delta` to the indexes from `start` on, none of which may overflow. Going down, they
    /// replace what they pass over, and those that pass zero are lost.
    pub(crate) fn shift(&mut self, start: usize, delta: isize) {
        let lowered = delta.min(0).unsigned_abs();
        let start = start.max(lowered);
        self.remove(start - lowered..start);
        self.starts
            .extend(self.last_run().map(|last| (last.end, last.start)));
        let mut moved = self.starts.split_off(&start.saturating_add(1));
        if let Some(mut first) = moved.first_entry().filter(|first| *first.get() < start) {
            self.starts.insert(start, first.insert(start));
        }
        self.take_last_from_tree();
        let shifted = |index: usize| index.wrapping_add_signed(delta);
        let mut moved = moved
            .into_iter()
            .map(|(end, start)| (shifted(end), shifted(start)));
        // Only the first can join a run that stays.
        if let Some((end, start)) = moved.next() {
            self.len -= end - start;
            self.insert(start..end);
        }
        self.starts
            .extend(self.last_run().map(|last| (last.end, last.start)));
        // Appending builds the whole tree anew, at a fraction of an insertion's cost for each run.
        match moved.len() > self.starts.len() + FEWEST_APPENDED {
            true => self.starts.append(&mut moved.collect()),
            false => self.starts.extend(moved),
        }
        self.take_last_from_tree();
    }

    /// Takes the indexes of `other`, and returns the old ones.
    pub(crate) fn replace(&mut self, other: Self) -> Self {
        let changes = self.changes + 1;
        std::mem::replace(self, Self { changes, ..other })
    }

    /// The first run that overlaps or adjoins `range`.
    #[inline]
    fn first_touching(&self, range: &Range<usize>) -> Option<Range<usize>> {
        // Indexes mostly come in rising order, and then need no search.
        let Range { start, end } = self.last_run()?;
        let run = match range.start {
            beyond if beyond > end => None,
            within if within >= start => Some(start..end),
            below => self.runs_from(below).next(),
        };
        run.filter(|run| run.start <= range.end)
    }

    fn add_run(&mut self, mut run: Range<usize>) {
        self.len += run.len();
        if !run.is_empty() && run.end > self.last.end {
            std::mem::swap(&mut run, &mut self.last);
        }
        if !run.is_empty() {
            self.starts.insert(run.end, run.start);
        }
    }

    fn remove_run(&mut self, run: &Range<usize>) {
        self.len -= run.len();
        if *run == self.last {
            self.take_last_from_tree();
        } else {
            self.starts.remove(&run.end);
        }
    }

    fn take_last_from_tree(&mut self) {
        self.last = self
            .starts
            .pop_last()
            .map_or(0..0, |(end, start)| start..end);
    }
}

/// As NSIndexSet describes itself.
impl fmt::Display for Ranges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len == 0 {
            return out.write_str("(no indexes)");
        }
        let text = |run: Range<usize>| match run.len() {
            1 => run.start.to_string(),
            _ => format!("{}-{}", run.start, run.end - 1),
        };
        let runs: Vec<_> = self.runs().map(text).collect();
        write!(
            out,
            "[number of indexes: {} (in {} ranges), indexes: ({})]",
            self.len,
            runs.len(),
            runs.join(" ")
        )
    }
}

impl FromIterator<Range<usize>> for Ranges {
    fn from_iter<I: IntoIterator<Item = Range<usize>>>(ranges: I) -> Self {
        let mut set = Self::default();
        ranges.into_iter().for_each(|range| set.insert(range));
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::collections::BTreeSet;

    proptest! {
        #![proptest_config(crate::property_tests::seeded(64))]
        #[test]
        fn follows_a_set(steps in prop::collection::vec((0..6u8, 0..80usize, 0..9usize), 0..100)) {
            let (mut ranges, mut model) = (Ranges::default(), BTreeSet::new());
            for (operation, start, len) in steps {
                let range = start..start + len;
                prop_assert!(ranges.within(range.clone()).flatten().eq(model.range(range.clone()).copied()));
                prop_assert_eq!(ranges.contains(range.clone()), len > 0 && model.range(range.clone()).count() == len);
                prop_assert_eq!(ranges.last_within(range.clone()), ranges.within(range.clone()).last());
                match operation {
                    0..3 => {
                        ranges.insert(range.clone());
                        model.extend(range);
                    }
                    3..5 => {
                        ranges.remove(range.clone());
                        model.retain(|index| !range.contains(index));
                    }
                    _ => {
                        let delta = len as isize - 4;
                        ranges.shift(start, delta);
                        let moved = model.split_off(&start);
                        model.retain(|&index| (index as isize) < start as isize + delta);
                        model.extend(moved.iter().filter_map(|index| index.checked_add_signed(delta)));
                    }
                }
                prop_assert!(ranges.iter().eq(model.iter().copied()));
                prop_assert_eq!(ranges.len(), model.len());
                prop_assert!(ranges.runs().zip(ranges.runs().skip(1)).all(|(run, next)| run.end < next.start));
                prop_assert!(!ranges.runs().any(|run| run.is_empty()));
            }
        }
    }
}
