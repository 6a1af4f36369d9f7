//! A set of indexes, kept as runs.

use std::fmt;
use std::ops::Range;

/// The runs are in order, and none is empty or touches another.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ranges {
    runs: Vec<Range<usize>>,
    len: usize,
}

impl Ranges {
    /// Of indexes in any order.
    pub(crate) fn of_indexes(mut indexes: Vec<usize>) -> Self {
        // Runs are cheap to add only at the end.
        indexes.sort_unstable();
        indexes.into_iter().map(|index| index..index + 1).collect()
    }

    /// The number of indexes.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn runs(&self) -> &[Range<usize>] {
        &self.runs
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.runs.iter().cloned().flatten()
    }

    /// The parts of the runs that lie in `bounds`.
    pub(crate) fn within(
        &self,
        bounds: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Range<usize>> {
        let runs = &self.runs[self.overlapping(&bounds)];
        runs.iter()
            .map(move |run| run.start.max(bounds.start)..run.end.min(bounds.end))
    }

    pub(crate) fn contains(&self, range: Range<usize>) -> bool {
        self.within(range.clone()).next() == Some(range)
    }

    pub(crate) fn insert(&mut self, range: Range<usize>) {
        if !range.is_empty() {
            let touching = self.touching(&range);
            let hull = |a: Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
            let merged = self.runs[touching.clone()].iter().fold(range, hull);
            self.splice(touching, &[merged]);
        }
    }

    pub(crate) fn remove(&mut self, range: Range<usize>) {
        let overlapping = self.overlapping(&range);
        let runs = &self.runs[overlapping.clone()];
        if let (Some(first), Some(last)) = (runs.first(), runs.last()) {
            self.splice(
                overlapping,
                &[first.start..range.start, range.end..last.end],
            );
        }
    }

    /// Adds the indexes of `other`, moving the runs beyond them only once.
    pub(crate) fn unite(&mut self, other: &Self) {
        let touching = self.touching(&other.span());
        let mut runs = [&self.runs[touching.clone()], &other.runs].concat();
        runs.sort_by_key(|run| run.start);
        self.splice(touching, Self::from_iter(runs).runs());
    }

    /// Removes the indexes of `other`, likewise.
    pub(crate) fn subtract(&mut self, other: &Self) {
        let span = other.span();
        let kept: Vec<_> = (other.runs.windows(2))
            .flat_map(|pair| self.within(pair[0].end..pair[1].start))
            .collect();
        self.remove(span.clone());
        let place = self.runs.partition_point(|run| run.end <= span.start);
        self.splice(place..place, &kept);
    }

    /// From the first index to the last.
    fn span(&self) -> Range<usize> {
        let ends = self.runs.first().zip(self.runs.last());
        ends.map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// Adds `delta` to the indexes from `start` on. Going down, they replace what they pass over,
    /// and those that pass zero are lost.
    pub(crate) fn shifted(&self, start: usize, delta: isize) -> Self {
        let shift = |index: usize| index.saturating_add_signed(delta);
        let below = self.within(0..start.min(shift(start)));
        below
            .chain(
                self.within(start..usize::MAX)
                    .map(|run| shift(run.start)..shift(run.end)),
            )
            .collect()
    }

    /// The positions of the runs that overlap or adjoin `range`, or else where it would go.
    fn touching(&self, range: &Range<usize>) -> Range<usize> {
        self.overlapping(&(range.start.saturating_sub(1)..range.end.saturating_add(1)))
    }

    /// The positions of the runs that share an index with `range`.
    fn overlapping(&self, range: &Range<usize>) -> Range<usize> {
        if range.is_empty() {
            return 0..0;
        }
        let first = self.runs.partition_point(|run| run.end <= range.start);
        first..self.runs.partition_point(|run| run.start < range.end)
    }

    fn splice(&mut self, positions: Range<usize>, runs: &[Range<usize>]) {
        let added: usize = runs.iter().map(Range::len).sum();
        let runs = runs.iter().filter(|run| !run.is_empty()).cloned();
        self.len -= self
            .runs
            .splice(positions, runs)
            .map(|run| run.len())
            .sum::<usize>();
        self.len += added;
    }
}

/// As NSIndexSet describes itself.
impl fmt::Display for Ranges {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.len == 0 {
            return out.write_str("(no indexes)");
        }
        let text = |run: &Range<usize>| match run.len() {
            1 => run.start.to_string(),
            _ => format!("{}-{}", run.start, run.end - 1),
        };
        let runs: Vec<_> = self.runs.iter().map(text).collect();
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
                        ranges = ranges.shifted(start, delta);
                        let moved = model.split_off(&start);
                        model.retain(|&index| (index as isize) < start as isize + delta);
                        model.extend(moved.iter().filter_map(|index| index.checked_add_signed(delta)));
                    }
                }
                prop_assert!(ranges.iter().eq(model.iter().copied()));
                prop_assert_eq!(ranges.len(), model.len());
                prop_assert!(ranges.runs().windows(2).all(|pair| pair[0].end < pair[1].start));
            }
        }
    }
}
