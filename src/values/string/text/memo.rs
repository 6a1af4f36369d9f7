//! Unicode's tables take a search to read, so what they say of a UTF-16 unit is remembered.
//!
//! A memo starts as zeros, which cost neither space in the library nor time at start-up, and only
//! the pages for scripts in use are ever touched. Threads that race to fill a slot store the same value.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

const UNKNOWN: u16 = 0;
const NO_ANSWER: u16 = 1;
const FIRST_ANSWER: u16 = 2;

/// The answers to one question, to be kept in a `static`.
pub(crate) struct Memo([AtomicU16; 1 << 16]);

impl Memo {
    pub(crate) const fn new() -> Self {
        Self([const { AtomicU16::new(UNKNOWN) }; 1 << 16])
    }

    /// What `ask` says of the unit. `None` also for a surrogate, and for an answer above 0xfffd.
    #[inline(always)]
    pub(crate) fn get(&self, unit: u16, ask: fn(char) -> Option<u16>) -> Option<u16> {
        match self.0[usize::from(unit)].load(Relaxed) {
            UNKNOWN => self.learn(unit, ask),
            known => known,
        }
        .checked_sub(FIRST_ANSWER)
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, unit: u16, ask: fn(char) -> Option<u16>) -> u16 {
        let known = char::from_u32(unit.into())
            .and_then(ask)
            .and_then(|answer| answer.checked_add(FIRST_ANSWER))
            .unwrap_or(NO_ANSWER);
        self.0[usize::from(unit)].store(known, Relaxed);
        known
    }
}

/// The unit that the characters come to, if it is just one.
pub(super) fn single_unit(mut characters: impl Iterator<Item = char>) -> Option<u16> {
    match (characters.next(), characters.next()) {
        (Some(only), None) => only.try_into().ok(),
        _ => None,
    }
}
