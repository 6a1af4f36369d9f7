//! Dates.

use std::mem::MaybeUninit;

use super::types::{Id, Owned, expect, store};
use crate::values::{Date, date};

/// A date, at +1, from its seconds since 2001-01-01 00:00:00 UTC, which is Unix time 978307200.
/// Any ordinary date is tagged.
#[unsafe(no_mangle)]
pub extern "C" fn objc_date_from_seconds(since_2001: f64) -> Owned {
    Some(Date::new(since_2001).into_object())
}

/// A new date for this moment, at +1.
#[unsafe(no_mangle)]
pub extern "C" fn objc_date_from_now() -> Owned {
    objc_date_from_seconds(date::now())
}

/// Reads a date's seconds since 2001 into `*out`, unless that is NULL. False unless it is a date.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_date_get_seconds(
    date: Id<'_>,
    out: Option<&mut MaybeUninit<f64>>,
) -> bool {
    store(expect(date).map(Date::seconds), out)
}
