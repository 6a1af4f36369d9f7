//! The system's zone as the C library has it, for one that ICU cannot give: a rule in `TZ`, a file that
//! ICU does not know, or any zone where there is no ICU.
//!
//! The C library answers only for the present `TZ`, and does not tell when the clocks change. So all the
//! changes are searched for at once.

use std::ffi::CStr;

use super::Period;
use crate::foundation::locales::bisection::first_outside;
use crate::values::date::EPOCH;
use crate::values::date::calendar::{SECONDS_A_DAY, civil_date, day_of_date};

const FIRST_YEAR: i64 = 1900;
/// By then a zone follows a yearly rule, and these have every arrangement of weekdays and leap days.
const TYPICAL_YEARS: std::ops::Range<i64> = 2102..2130;
/// A shorter period may be missed.
const STEP: i64 = 6 * SECONDS_A_DAY;

/// Each period with its abbreviation, in order and without gaps.
pub(super) struct History(Vec<(Period, String)>);

impl History {
    pub(super) fn read() -> Self {
        unsafe extern "C" {
            safe fn tzset();
        }
        tzset();
        let end = new_year(TYPICAL_YEARS.end + 1) * SECONDS_A_DAY;
        let (mut periods, mut standard) = (Vec::new(), None);
        let (mut start, mut time) = (i64::MIN, new_year(FIRST_YEAR) * SECONDS_A_DAY);
        while start != i64::MAX {
            let parts = local_time(time);
            let offset = parts.tm_gmtoff;
            if parts.tm_isdst <= 0 {
                standard = Some(offset);
            }
            let daylight = match standard.map(|standard| offset - standard) {
                None | Some(0) if parts.tm_isdst > 0 => 3600,
                saved => saved.unwrap_or(0),
            };
            // SAFETY: it is null, or a C string that is never freed.
            let name = (!parts.tm_zone.is_null()).then(|| unsafe { CStr::from_ptr(parts.tm_zone) });
            time = next_change(time, end).unwrap_or(i64::MAX);
            let times = std::mem::replace(&mut start, time)..time;
            periods.push((
                Period {
                    times,
                    offset,
                    daylight,
                },
                name.unwrap_or_default().to_string_lossy().into(),
            ));
        }
        Self(periods)
    }

    pub(super) fn offsets(&self) -> impl Iterator<Item = i64> {
        self.0.iter().map(|(period, _)| period.offset)
    }

    /// The period that a time is in, and its abbreviation.
    pub(super) fn at(&self, time: i64) -> (Period, &str) {
        let shift =
            days_after_typical(civil_date(time.div_euclid(SECONDS_A_DAY)).0) * SECONDS_A_DAY;
        let (period, name) = &self.0[self
            .0
            .partition_point(|(period, _)| period.times.end <= time - shift)];
        let mut period = period.clone();
        if period.times.end != i64::MAX {
            period.times = period.times.start + shift..period.times.end + shift;
        }
        (period, name)
    }
}

fn new_year(year: i64) -> i64 {
    day_of_date(year, 1, 1)
}

/// How far a later year is from a typical one whose calendar is the same, as are those of its neighbours.
fn days_after_typical(year: i64) -> i64 {
    let distance = |typical: i64| {
        let [first, others @ ..] =
            [-1, 0, 1, 2].map(|step| new_year(year + step) - new_year(typical + step));
        (first % 7 == 0 && others == [first; 3]).then_some(first)
    };
    match year < TYPICAL_YEARS.end {
        true => 0,
        false => TYPICAL_YEARS.into_iter().find_map(distance).unwrap_or(0),
    }
}

fn next_change(start: i64, end: i64) -> Option<i64> {
    let clocks = |time| {
        let parts = local_time(time);
        (parts.tm_gmtoff, parts.tm_isdst)
    };
    let first = clocks(start);
    let after = (start..end)
        .step_by(STEP as usize)
        .find(|&time| clocks(time) != first)?;
    first_outside(after - STEP, after, |time| Ok(clocks(time) == first)).ok()
}

fn local_time(time: i64) -> libc::tm {
    // SAFETY: zeros are a valid `tm`.
    unsafe {
        let mut parts: libc::tm = std::mem::zeroed();
        libc::localtime_r(&(time + EPOCH as i64), &mut parts);
        parts
    }
}
