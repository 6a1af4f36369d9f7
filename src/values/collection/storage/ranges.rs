//! A set of indexes, kept as runs.

use std::fmt;
use std::ops::Range;

use smallvec::SmallVec;

/// The runs are in order, and none is empty or touches another.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ranges {
    runs: SmallVec<[Range<usize>; 2]>,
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

    pub(crate) fn clear(&mut self) {
        self.runs.clear();
        self.len = 0;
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

    /// The first run that holds `index` or lies above it.
    #[inline]
    fn run_from(&self, index: usize) -> Option<&Range<usize>> {
        self.runs
            .get(self.runs.partition_point(|run| run.end <= index))
    }

    /// The first index that is at least `start`.
    #[inline]
    pub(crate) fn first_from(&self, start: usize) -> Option<usize> {
        self.run_from(start).map(|run| run.start.max(start))
    }

    /// The last index that is below `end`.
    #[inline]
    pub(crate) fn last_before(&self, end: usize) -> Option<usize> {
        let below = &self.runs[..self.runs.partition_point(|run| run.start < end)];
        below.last().map(|run| run.end.min(end) - 1)
    }

    #[inline]
    pub(crate) fn contains(&self, range: Range<usize>) -> bool {
        let covers = |run: &Range<usize>| run.start <= range.start && range.end <= run.end;
        !range.is_empty() && self.run_from(range.start).is_some_and(covers)
    }

    #[inline]
    pub(crate) fn insert(&mut self, range: Range<usize>) {
        match self.runs.last_mut() {
            _ if range.is_empty() => return,
            // Indexes mostly come in rising order.
            Some(last) if range.start == last.end => last.end = range.end,
            Some(last) if range.start < last.end => return self.merge(range),
            _ => self.runs.push(range.clone()),
        }
        self.len += range.len();
    }

    fn merge(&mut self, range: Range<usize>) {
        let touching = self.touching(&range);
        let hull = |a: Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        let merged = self.runs[touching.clone()].iter().fold(range, hull);
        self.splice(touching, &[merged]);
    }

    pub(crate) fn remove(&mut self, range: Range<usize>) {
        let overlapping = self.overlapping(&range);
        let runs = &self.runs[overlapping.clone()];
        if let (Some(first), Some(last)) = (runs.first(), runs.last()) {
            let ends = [first.start..range.start, range.end..last.end];
            let left = usize::from(ends[0].is_empty())..2 - usize::from(ends[1].is_empty());
            self.splice(overlapping, &ends[left]);
        }
    }

    /// Adds the indexes of `other`, moving the runs beyond them only once.
    pub(crate) fn unite(&mut self, other: &Self) {
        if let [only] = other.runs() {
            return self.insert(only.clone());
        }
        let touching = self.touching(&other.span());
        let mut runs = [&self.runs[touching.clone()], other.runs()].concat();
        runs.sort_by_key(|run| run.start);
        runs.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        self.splice(touching, &runs);
    }

    /// Removes the indexes of `other`, likewise.
    pub(crate) fn subtract(&mut self, other: &Self) {
        let span = other.span();
        if other.runs.len() < 2 {
            return self.remove(span);
        }
        let kept: Vec<_> = (other.runs.windows(2))
            .flat_map(|pair| self.within(pair[0].end..pair[1].start))
            .collect();
        self.remove(span.clone());
        let place = self.runs.partition_point(|run| run.end <= span.start);
        self.splice(place..place, &kept);
    }

    /// From the first index to the last.
    pub(crate) fn span(&self) -> Range<usize> {
        let ends = self.runs.first().zip(self.runs.last());
        ends.map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// Adds `delta` to the indexes from `start` on, none of which may overflow. Going down, they
    /// replace what they pass over, and those that pass zero are lost.
    pub(crate) fn shift(&mut self, start: usize, delta: isize) {
        let distance = delta.unsigned_abs();
        let start = if delta < 0 {
            start.max(distance)
        } else {
            start
        };
        if delta < 0 {
            self.remove(start - distance..start);
        }
        let mut first = self.runs.partition_point(|run| run.end <= start);
        if let Some(cut) = self.runs.get_mut(first).filter(|run| run.start < start) {
            let moved = start..std::mem::replace(&mut cut.end, start);
            first += 1;
            self.runs.insert(first, moved);
        }
        let (still, moved) = self.runs.split_at_mut(first);
        for run in moved.iter_mut() {
            *run = run.start.wrapping_add_signed(delta)..run.end.wrapping_add_signed(delta);
        }
        if let (Some(before), Some(after)) = (still.last_mut(), moved.first())
            && before.end == after.start
        {
            before.end = after.end;
            self.runs.remove(first);
        }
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
        // A range seldom reaches a second run.
        let rest = &self.runs[first..];
        let is_reached = |run: &Range<usize>| run.start < range.end;
        let count = match rest.get(1).filter(|second| is_reached(second)) {
            Some(_) => rest.partition_point(is_reached),
            None => usize::from(rest.first().is_some_and(is_reached)),
        };
        first..first + count
    }

    /// Puts `runs` in place of those at `positions`.
    #[inline]
    fn splice(&mut self, positions: Range<usize>, runs: &[Range<usize>]) {
        let count = |runs: &[Range<usize>]| runs.iter().map(Range::len).sum::<usize>();
        self.len = self.len - count(&self.runs[positions.clone()]) + count(runs);
        let (common, surplus) = runs.split_at(runs.len().min(positions.len()));
        let rest = positions.start + common.len();
        self.runs[positions.start..rest].clone_from_slice(common);
        match surplus {
            [] if rest == positions.end => {}
            [] => drop(self.runs.drain(rest..positions.end)),
            [one] => self.runs.insert(rest, one.clone()),
            more => self.runs.insert_many(rest, more.iter().cloned()),
        }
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
        fn follows_a_set(steps in prop::collection::vec((0..8u8, 0..80usize, 0..9usize), 0..100)) {
            let (mut ranges, mut model) = (Ranges::default(), BTreeSet::new());
            for (operation, start, len) in steps {
                let range = start..start + len;
                prop_assert!(ranges.within(range.clone()).flatten().eq(model.range(range.clone()).copied()));
                prop_assert_eq!(ranges.contains(range.clone()), len > 0 && model.range(range.clone()).count() == len);
                prop_assert_eq!(ranges.first_from(start), model.range(start..).next().copied());
                prop_assert_eq!(ranges.last_before(start), model.range(..start).next_back().copied());
                match operation {
                    0..3 => {
                        ranges.insert(range.clone());
                        model.extend(range);
                    }
                    3..5 => {
                        ranges.remove(range.clone());
                        model.retain(|index| !range.contains(index));
                    }
                    5..7 => {
                        // Up to two runs, or none.
                        let other = Ranges::from_iter([range.clone(), range.end + start % 7..range.end + len / 2 + start % 7]);
                        if operation == 5 {
                            ranges.unite(&other);
                            model.extend(other.iter());
                        } else {
                            ranges.subtract(&other);
                            model.retain(|&index| !other.contains(index..index + 1));
                        }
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
                prop_assert!(ranges.runs().windows(2).all(|pair| pair[0].end < pair[1].start));
                prop_assert!(!ranges.runs().iter().any(Range::is_empty));
            }
        }
    }
}
