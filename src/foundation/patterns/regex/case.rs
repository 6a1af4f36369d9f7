//! Ignoring case. Two characters are alike if their full foldings are equal.

use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use crate::sys::once::Once;
use crate::values::charset::CodePointSet;
use crate::values::string::text::Memo;
use crate::values::string::text::case::{fold_case, is_cased};

type Points = SmallVec<[u32; 4]>;

/// The only others that are like an ASCII letter: the Kelvin sign and the long s.
const LIKE_ASCII: [(u8, u32); 2] = [(b'k', 0x212a), (b's', 0x17f)];
/// Nothing from here on has another case.
const CASELESS: char = '\u{1f000}';

#[inline]
pub(super) fn folded(point: u32) -> Points {
    static SINGLE: Memo = Memo::new();
    let single = |character| match fold_case(character)[..] {
        [only] => only.try_into().ok(),
        _ => None,
    };
    let known = (point.try_into().ok()).and_then(|unit| SINGLE.get(unit, single));
    match (known, char::from_u32(point)) {
        (Some(unit), _) => smallvec![unit.into()],
        (None, Some(character)) => fold_case(character).into_iter().map(u32::from).collect(),
        (None, None) => smallvec![point],
    }
}

/// Adds every character that is like a member.
pub(super) fn close(set: &mut CodePointSet) {
    let is_ascii = set.is_ascii();
    let mut join = |alike: &[u32]| {
        if alike.iter().any(|&point| set.contains(point)) {
            for &point in alike {
                set.set_range(point..point + 1, true);
            }
        }
    };
    if is_ascii {
        (b'a'..=b'z').for_each(|small| join(&[small.into(), small.to_ascii_uppercase().into()]));
        (LIKE_ASCII.iter()).for_each(|&(letter, other)| join(&[letter.into(), other]));
    } else {
        groups().iter().for_each(|alike| join(alike));
    }
}

/// Every group of two or more characters that are alike.
fn groups() -> &'static [Points] {
    static GROUPS: Once<Vec<Points>> = Once::new();
    GROUPS.get_or_init(|| {
        let mut by_folding = BTreeMap::<_, Points>::new();
        for character in ('\0'..CASELESS).filter(|&character| is_cased(character)) {
            let alike = by_folding.entry(fold_case(character)).or_default();
            alike.push(character.into());
        }
        Vec::from_iter(by_folding.into_values().filter(|alike| alike.len() > 1))
    })
}
