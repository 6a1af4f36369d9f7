//! ICU's calendar, which also has its time zones.

use super::text::{Name, Units};
use crate::sys::icu::{self, Owned};
use crate::values::Result;
use crate::values::date::EPOCH;
use crate::values::string::Text;

icu::objects! { pub(super) UCalendar => ucal_close; }

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i32)]
pub(super) enum Field {
    Era,
    Year,
    Month,
    WeekOfYear,
    WeekOfMonth,
    Day,
    DayOfYear,
    Weekday,
    WeekdayOrdinal,
    ZoneOffset = 15,
    DaylightOffset,
    WeekYear,
    IsLeapMonth = 22,
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub(super) enum Attribute {
    IsLenient,
    FirstWeekday,
    FewestDaysInFirstWeek,
}

#[derive(Clone, Copy)]
#[repr(i32)]
pub(super) enum Limit {
    Minimum,
    Maximum,
    GreatestMinimum,
    LeastMaximum,
}

icu::functions! {
    unsafe fn ucal_open(zone: *const u16, length: i32, locale: Name, kind: i32; status) -> Option<Owned<UCalendar>>;
    pub(super) fn ucal_clear(calendar: &mut UCalendar);
    pub(super) fn ucal_get(calendar: &mut UCalendar, field: Field; status) -> i32;
    pub(super) fn ucal_set(calendar: &mut UCalendar, field: Field, value: i32);
    pub(super) fn ucal_add(calendar: &mut UCalendar, field: Field, amount: i32; status);
    pub(super) fn ucal_roll(calendar: &mut UCalendar, field: Field, amount: i32; status);
    pub(super) fn ucal_getMillis(calendar: &mut UCalendar; status) -> f64;
    pub(super) fn ucal_setMillis(calendar: &mut UCalendar, time: f64; status);
    pub(super) fn ucal_getFieldDifference(calendar: &mut UCalendar, goal: f64, field: Field; status) -> i32;
    pub(super) fn ucal_getLimit(calendar: &mut UCalendar, field: Field, limit: Limit; status) -> i32;
    pub(super) fn ucal_getAttribute(calendar: &UCalendar, attribute: Attribute) -> i32;
    pub(super) fn ucal_setAttribute(calendar: &mut UCalendar, attribute: Attribute, value: i32);
    pub(super) fn ucal_isWeekend(calendar: &mut UCalendar, time: f64; status) -> i8;
}

pub(super) fn open(zone: &str, locale: Name) -> Result<Owned<UCalendar>> {
    const OF_THE_LOCALE: i32 = 0;
    let zone = ascii(zone)?;
    // SAFETY: the length is the text's.
    Ok(icu::opened(unsafe {
        ucal_open(zone.as_ptr(), zone.count(), locale, OF_THE_LOCALE)
    }?)?)
}

pub(super) fn ascii(text: &str) -> Result<Units> {
    debug_assert!(text.is_ascii());
    Ok(Units::new(Text::Ascii(text.as_bytes()))?)
}

/// ICU's time, from whole seconds since the reference date.
pub(super) fn to_millis(seconds: i64) -> f64 {
    (seconds as f64 + EPOCH) * 1000.0
}

pub(super) fn from_millis(millis: f64) -> f64 {
    (millis - EPOCH * 1000.0) / 1000.0
}

/// As on a Mac, calendars reach from 4713 BC to AD 506713.
pub(super) const FIRST_SECOND: i64 = -211_845_067_200;
pub(super) const LAST_SECOND: i64 = 15_927_175_497_600;

/// The whole seconds and the fraction of the nearest time that calendars reach.
#[inline]
pub(super) fn split(seconds: f64) -> (i64, f64) {
    let seconds = seconds.max(FIRST_SECOND as f64).min(LAST_SECOND as f64);
    let whole = seconds as i64 - i64::from(seconds as i64 as f64 > seconds);
    (whole, (seconds - whole as f64).min(1.0_f64.next_down()))
}
