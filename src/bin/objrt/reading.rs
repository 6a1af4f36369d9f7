//! Which readings of a pointer deserve belief.
//!
//! A keyed pointer looks like random bits, and those often decode to something. So a reading counts
//! for as much as random bits are unlikely to give it.

use objrt::tagged::Codec;

use crate::process::Process;
use crate::value::{Content, Value};

/// How far to trust a reading; the best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Confidence {
    /// Well formed, with a run of equal bits that chance would seldom give.
    Likely,
    /// Well formed, but random bits are too, now and then.
    Possible,
    /// Malformed, or a value that programs hardly make.
    Implausible,
}

impl Confidence {
    fn of(value: Value) -> Self {
        const RUN: u32 = 12;
        let signed = value.tag.signed_payload(value.payload);
        let is_small = matches!(signed >> (value.tag.payload_bits() - RUN), 0 | -1);
        let is_round = value.payload.trailing_zeros() >= RUN;
        // From 12 days either side of 2001 out to the distant past and future.
        let usual_dates = 2f64.powi(20)..2f64.powi(36);
        match value.content() {
            Content::Number(..) | Content::String(_) if is_small => Self::Likely,
            Content::Number(..) | Content::String(_) => Self::Possible,
            Content::Date(seconds) if is_round && seconds.fract() == 0.0 => Self::Likely,
            Content::Date(seconds) if is_round || usual_dates.contains(&seconds.abs()) => {
                Self::Possible
            }
            Content::Opaque if is_small && !value.has_format() && value.class().is_some() => {
                Self::Possible
            }
            Content::Date(_) | Content::Opaque => Self::Implausible,
        }
    }
}

/// What a pointer holds under one encoding.
pub(crate) struct Reading {
    pub(crate) codec: Codec,
    pub(crate) value: Value,
    pub(crate) confidence: Confidence,
    /// The key or the meaning of the slot was not known.
    pub(crate) is_guess: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Read,
    NotTagged,
    NeedsKey,
    NeedsPermutation,
}

/// All that can be said about one pointer.
pub(crate) struct Verdict {
    pub(crate) bits: u64,
    pub(crate) status: Status,
    /// The best first. Empty unless the status is [`Status::Read`].
    pub(crate) readings: Vec<Reading>,
    pub(crate) key_is_assumed: bool,
}

impl Verdict {
    pub(crate) fn on(bits: u64, processes: &[Process]) -> Self {
        let key_is_assumed = processes.iter().any(|process| process.key_is_assumed);
        let mut readings = Vec::new();
        for process in processes {
            let mut values = process.decode(bits);
            // Any small payload passes for an opaque one, so a likely value settles an unknown slot.
            let is_likely = |value: &Value| Confidence::of(*value) == Confidence::Likely;
            if values.iter().any(is_likely) {
                values.retain(|value| value.has_format());
            }
            readings.extend(values.into_iter().map(|value| Reading {
                codec: process.codec,
                value,
                confidence: Confidence::of(value),
                is_guess: key_is_assumed || !process.knows_slot_of(value.tag),
            }));
        }
        let is_tagged = !readings.is_empty();
        let is_plausible = |reading: &Reading| reading.confidence != Confidence::Implausible;
        if readings.iter().any(is_plausible) {
            readings.retain(is_plausible);
        } else {
            readings.retain(|reading| !reading.is_guess);
        }
        readings.sort_by_key(|reading| (reading.confidence, !reading.value.has_format()));
        let status = match readings.first() {
            Some(_) => Status::Read,
            None if !is_tagged => Status::NotTagged,
            None if key_is_assumed => Status::NeedsKey,
            None => Status::NeedsPermutation,
        };
        Self {
            bits,
            status,
            readings,
            key_is_assumed,
        }
    }

    /// Whether every reading could be an accident of a key that we were not told.
    pub(crate) fn may_be_chance(&self) -> bool {
        let best = self.readings.first();
        self.key_is_assumed && best.is_some_and(|best| best.confidence != Confidence::Likely)
    }
}
