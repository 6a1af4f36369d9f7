//! A set as bytes: a bitmap of plane 0, then the number and bitmap of each other plane that has members.

use std::iter;
use std::ops::Range;

use super::{CODE_POINT_LIMIT, Members};

const PLANE_BYTES: usize = 8192;

/// The code points of a plane; none if Unicode has no such plane.
fn plane_range(plane: u8) -> Range<u32> {
    let start = u32::from(plane) << 16;
    start..(start + (1 << 16)).min(CODE_POINT_LIMIT)
}

impl Members {
    pub(crate) fn has_any_in_plane(&self, plane: u8) -> bool {
        self.has_any_in(plane_range(plane))
    }

    pub(crate) fn to_bitmap(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for plane in (0..=16).filter(|&plane| plane == 0 || self.has_any_in_plane(plane)) {
            bytes.extend((plane > 0).then_some(plane));
            let byte_from = |first: u32| {
                (0..8)
                    .map(|bit| u8::from(self.contains(first + bit)) << bit)
                    .sum::<u8>()
            };
            bytes.extend(plane_range(plane).step_by(8).map(byte_from));
        }
        bytes
    }

    /// Bits that are missing count as 0.
    pub(crate) fn from_bitmap(bytes: &[u8]) -> Self {
        let (basic, others) = bytes.split_at(bytes.len().min(PLANE_BYTES));
        let others = others
            .chunks(1 + PLANE_BYTES)
            .map(|numbered| (numbered[0], &numbered[1..]));
        iter::once((0, basic))
            .chain(others)
            .flat_map(|(plane, bitmap)| {
                let bits = bitmap
                    .iter()
                    .flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
                plane_range(plane)
                    .zip(bits)
                    .filter_map(|(point, is_member)| is_member.then_some(point))
            })
            .collect()
    }
}
