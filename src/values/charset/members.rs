//! A set of code points, as spans in each of which some general categories are members.
//!
//! "All letters" is one span, and an explicit range is a span with every category or none. So set
//! algebra is exact and costs time in the number of spans, never in the number of code points.

use std::ops::Range;

use smallvec::SmallVec;
use unicode_normalization::char::decompose_canonical;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// One past the last code point.
pub(crate) const CODE_POINT_LIMIT: u32 = 0x11_0000;

/// A bit for each general category; the upper half is for characters that decompose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Categories(u64);

impl Categories {
    const NONE: Self = Self(0);
    const ALL: Self = Self(u64::MAX);
    pub(super) const DECOMPOSABLE: Self = Self(u64::MAX << 32);

    pub(super) fn of(categories: &[GeneralCategory]) -> Self {
        let half = categories
            .iter()
            .fold(0, |bits, &category| bits | 1 << category as u32);
        Self(half << 32 | half)
    }

    fn contains(self, point: u32) -> bool {
        if self == Self::NONE || self == Self::ALL {
            return self == Self::ALL;
        }
        let character = char::from_u32(point);
        let category = character.map_or(
            GeneralCategory::Surrogate,
            UnicodeGeneralCategory::general_category,
        );
        let [whole, decomposable] = [0, 32].map(|half| self.0 >> (half + category as u32) & 1 == 1);
        if whole != decomposable && character.is_some_and(decomposes) {
            decomposable
        } else {
            whole
        }
    }
}

fn decomposes(character: char) -> bool {
    let mut changes = false;
    decompose_canonical(character, |part| changes |= part != character);
    changes
}

/// A span lasts until the next one starts.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    start: u32,
    categories: Categories,
}

#[derive(Clone, Debug)]
pub(crate) struct Members {
    /// The answers for ASCII, a bit each.
    ascii: [u64; 2],
    /// Ascending from 0, with no two neighbours alike.
    spans: Vec<Span>,
}

/// What [`Members::ascii_bits`] says of a code point, if it is ASCII.
#[inline]
pub(super) fn ascii_answer(bits: &[u64; 2], point: u32) -> Option<bool> {
    bits.get(point as usize / 64)
        .map(|bits| bits >> (point % 64) & 1 == 1)
}

impl FromIterator<u32> for Members {
    fn from_iter<I: IntoIterator<Item = u32>>(points: I) -> Self {
        let mut points: SmallVec<[u32; 32]> = points.into_iter().collect();
        points.sort_unstable();
        let mut members = Self {
            ascii: [0; 2],
            spans: Vec::with_capacity(8),
        };
        let mut begin = |start, categories| members.spans.push(Span { start, categories });
        if points.first() != Some(&0) {
            begin(0, Categories::NONE);
        }
        for run in points.chunk_by(|&point, &next| next - point <= 1) {
            begin(run[0], Categories::ALL);
            if let end @ ..CODE_POINT_LIMIT = run[run.len() - 1] + 1 {
                begin(end, Categories::NONE);
            }
        }
        for point in points.into_iter().take_while(|&point| point < 128) {
            members.ascii[point as usize / 64] |= 1 << (point % 64);
        }
        members
    }
}

impl Default for Members {
    fn default() -> Self {
        Self {
            ascii: [0; 2],
            spans: vec![Span {
                start: 0,
                categories: Categories::NONE,
            }],
        }
    }
}

impl Members {
    pub(super) fn in_categories(categories: Categories) -> Self {
        let mut members = Self::default();
        members.change(0..CODE_POINT_LIMIT, |_| categories.0);
        members
    }

    #[inline]
    pub(crate) fn contains(&self, point: u32) -> bool {
        ascii_answer(&self.ascii, point).unwrap_or_else(|| self.look_up(point))
    }

    fn look_up(&self, point: u32) -> bool {
        point < CODE_POINT_LIMIT
            && self.spans[self.span_index(point)]
                .categories
                .contains(point)
    }

    /// The members among ASCII characters, a bit each.
    pub(crate) fn ascii_bits(&self) -> [u64; 2] {
        self.ascii
    }

    pub(crate) fn has_any_in(&self, range: Range<u32>) -> bool {
        self.ranges()
            .filter(|&(_, categories)| categories != Categories::NONE)
            .any(|(span, categories)| {
                (span.start.max(range.start)..span.end.min(range.end))
                    .any(|point| categories.contains(point))
            })
    }

    pub(crate) fn is_superset_of(&self, other: &Self) -> bool {
        let mut missing = self.clone();
        missing.invert();
        missing.intersect(other);
        !missing.has_any_in(0..CODE_POINT_LIMIT)
    }

    /// Adds or removes a range that ends within Unicode.
    pub(crate) fn set_range(&mut self, range: Range<u32>, is_member: bool) {
        self.change(range, |_| {
            if is_member {
                Categories::ALL.0
            } else {
                Categories::NONE.0
            }
        });
    }

    pub(crate) fn set_each(&mut self, points: impl Iterator<Item = u32>, is_member: bool) {
        for (range, categories) in Self::from_iter(points).ranges() {
            if categories == Categories::ALL {
                self.set_range(range, is_member);
            }
        }
    }

    pub(crate) fn invert(&mut self) {
        self.ascii = self.ascii.map(|bits| !bits);
        self.spans
            .iter_mut()
            .for_each(|span| span.categories.0 = !span.categories.0);
    }

    pub(crate) fn unite(&mut self, other: &Self) {
        other
            .ranges()
            .for_each(|(range, added)| self.change(range, |bits| bits | added.0));
    }

    pub(crate) fn intersect(&mut self, other: &Self) {
        other
            .ranges()
            .for_each(|(range, kept)| self.change(range, |bits| bits & kept.0));
    }

    fn ranges(&self) -> impl Iterator<Item = (Range<u32>, Categories)> {
        let ends = self.spans[1..]
            .iter()
            .map(|next| next.start)
            .chain([CODE_POINT_LIMIT]);
        self.spans
            .iter()
            .zip(ends)
            .map(|(span, end)| (span.start..end, span.categories))
    }

    fn span_index(&self, point: u32) -> usize {
        self.spans.partition_point(|span| span.start <= point) - 1
    }

    /// Rewrites the categories of every code point in `range`.
    fn change(&mut self, range: Range<u32>, rewrite: impl Fn(u64) -> u64) {
        if range.is_empty() {
            return;
        }
        // With a neighbour on each side, which the changed spans may merge with.
        let first = self.span_index(range.start.saturating_sub(1));
        let last = self.span_index(range.end);
        let mut starts: Vec<u32> = self.spans[first..=last]
            .iter()
            .map(|span| span.start)
            .collect();
        starts.extend(
            [range.start, range.end]
                .into_iter()
                .filter(|&start| start < CODE_POINT_LIMIT),
        );
        starts.sort_unstable();
        let rewritten = |start: u32| {
            let Categories(bits) = self.spans[self.span_index(start)].categories;
            Span {
                start,
                categories: Categories(if range.contains(&start) {
                    rewrite(bits)
                } else {
                    bits
                }),
            }
        };
        let mut changed: Vec<Span> = starts.into_iter().map(rewritten).collect();
        changed.dedup_by_key(|span| span.categories);
        self.spans.splice(first..=last, changed);
        for point in range.start..range.end.min(128) {
            let (is_member, bit) = (self.look_up(point), point % 64);
            let bits = &mut self.ascii[point as usize / 64];
            *bits = *bits & !(1 << bit) | u64::from(is_member) << bit;
        }
    }
}

impl PartialEq for Members {
    fn eq(&self, other: &Self) -> bool {
        self.spans == other.spans
            || self.ascii == other.ascii && self.is_superset_of(other) && other.is_superset_of(self)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const MODELLED: u32 = 260;

    proptest! {
        #![proptest_config(crate::property_tests::seeded(256))]

        #[test]
        fn algebra_agrees_with_a_bitmap(steps in prop::collection::vec((0..5, 0..MODELLED, 0..MODELLED), 0..10)) {
            let capitals = Members::in_categories(Categories::of(&[GeneralCategory::UppercaseLetter]));
            let mut members: Members = steps.iter().map(|step| step.1).collect();
            let mut model: Vec<bool> = (0..MODELLED).map(|point| steps.iter().any(|step| step.1 == point)).collect();
            for (step, start, end) in steps {
                match step {
                    0 | 1 => members.set_range(start..end, step == 0),
                    2 => members.invert(),
                    3 => members.unite(&capitals),
                    _ => members.intersect(&capitals),
                }
                for (point, is_member) in (0..).zip(&mut model) {
                    let is_capital = char::from_u32(point).is_some_and(char::is_uppercase);
                    *is_member = match step {
                        0 | 1 if (start..end).contains(&point) => step == 0,
                        0 | 1 => *is_member,
                        2 => !*is_member,
                        3 => *is_member || is_capital,
                        _ => *is_member && is_capital,
                    };
                    prop_assert_eq!(members.contains(point), *is_member);
                }
                prop_assert!(members.spans.windows(2).all(|pair| pair[0].start < pair[1].start && pair[0].categories != pair[1].categories));
            }
        }
    }
}
