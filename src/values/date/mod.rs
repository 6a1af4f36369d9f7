//! Points in time, as seconds since 2001-01-01 00:00:00 UTC.

mod calendar;

use std::cmp::Ordering;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Kind;
use super::number::Scalar;
use super::string::Builder;
use crate::class::{builtin_class, sel, tags};
use crate::object::{Object, Retained, view_type};
use crate::tagged::{Tag, date as payload, live};

/// The Unix time from which dates count.
pub(crate) const EPOCH: f64 = payload::EPOCH_IN_UNIX_TIME as f64;

builtin_class! {
    pub(crate) static NS_DATE = "NSDate": NS_OBJECT;
    pub(crate) static HEAP_DATE = "__NSDate": NS_DATE, holds f64, kind Kind::Date;
    pub(crate) static TAGGED_DATE = "__NSTaggedDate": NS_DATE, holds f64, kind Kind::Date;
}

view_type! {
    pub(crate) struct Date("NSDate") = |object| Date::stored(object).is_some() || object.is_kind_of(&NS_DATE);
}

pub(crate) fn start() {
    tags::reserve(Tag::DATE, &TAGGED_DATE);
}

/// The seconds of this moment.
pub(crate) fn now() -> f64 {
    match SystemTime::now().duration_since(UNIX_EPOCH) {
        // Whole seconds are moved first, so that the fraction is rounded only once.
        Ok(since) => since.as_secs() as f64 - EPOCH + f64::from(since.subsec_nanos()) * 1e-9,
        Err(before) => -before.duration().as_secs_f64() - EPOCH,
    }
}

impl Date {
    #[inline]
    pub(crate) fn new(seconds: f64) -> Retained<Self> {
        let tagged = payload::encode(seconds)
            .and_then(|payload| Retained::tagged(live::encode(Tag::DATE, payload)?));
        // SAFETY: both forms are dates.
        unsafe {
            tagged
                .unwrap_or_else(|| HEAP_DATE.make(seconds))
                .cast_unchecked()
        }
    }

    /// The seconds of `object`, if it is one of the library's own dates.
    #[inline(always)]
    fn stored(object: &Object) -> Option<f64> {
        let tagged = live::payload_of(Tag::DATE, object.bits()).map(payload::decode);
        tagged.or_else(|| HEAP_DATE.payload(object).copied())
    }

    #[inline(always)]
    pub(crate) fn seconds(&self) -> f64 {
        Self::stored(self).unwrap_or_else(|| self.ask_subclass())
    }

    #[cold]
    fn ask_subclass(&self) -> f64 {
        // SAFETY: the primitive takes no argument and returns a double.
        unsafe { self.send(sel!("timeIntervalSinceReferenceDate"), ()) }
    }

    #[inline(always)]
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        Scalar::Real(self.seconds()).cmp(&Scalar::Real(other.seconds()))
    }

    #[inline]
    pub(crate) fn equals_object(&self, other: &Object) -> bool {
        self.is(other) || (other.cast()).is_some_and(|other| self.compare(other).is_eq())
    }

    pub(crate) fn hash(&self) -> usize {
        Scalar::Real(self.seconds()).hash()
    }

    pub(crate) fn describe(&self, out: &mut Builder) {
        calendar::write_date(out, self.seconds());
    }
}
