//! NSCalendar's questions about ranges and order. Where a result is an object, a nil date gives nil.

use std::cmp::Ordering;
use std::ops::Range;

use super::Calendar;
use super::components::Components;
use super::search::BACKWARDS;
use super::units::Unit;
use crate::foundation::locales::ucal;
use crate::foundation::{MethodTable, method};
use crate::object::Retained;
use crate::values::abi::Out;
use crate::values::range::NSRange;
use crate::values::{Date, Result, date};

pub(super) type MaybeDate = Result<Option<Retained<Date>>>;
type DateOut<'a> = Out<'a, *const crate::object::Object>;

const NOT_FOUND: usize = isize::MAX as usize;

pub(crate) fn methods(table: &mut MethodTable<'_, Calendar>) {
    ranges(table);
    comparing(table);
}

fn ns_range(range: Option<Range<i64>>) -> NSRange {
    let (location, length) = range.map_or((NOT_FOUND, NOT_FOUND), |range| {
        (range.start as usize, (range.end - range.start) as usize)
    });
    NSRange { location, length }
}

fn limits(this: &Calendar, unit: usize, is_widest: bool) -> Result<NSRange> {
    Unit::of(unit)
        .map(|unit| this.with_days(|days| days.limits(unit, is_widest)))
        .transpose()
        .map(ns_range)
}

fn give_interval(interval: Option<Range<f64>>, start: DateOut, length: Out<f64>) -> bool {
    let Some(interval) = interval else {
        return false;
    };
    if start.is_wanted() {
        start.set(Date::new(interval.start).into_object().autorelease());
    }
    length.set(interval.end - interval.start);
    true
}

/// Does some work on the time of a date, unless that is nil.
pub(super) fn at<R>(
    date: Option<&Date>,
    work: impl FnOnce(f64) -> Result<Option<R>>,
) -> Result<Option<R>> {
    date.map_or(Ok(None), |date| work(date.seconds()))
}

fn ranges(table: &mut MethodTable<'_, Calendar>) {
    method!(
        table,
        "minimumRangeOfUnit:",
        |this: &Calendar, unit: usize| limits(this, unit, false)
    );
    method!(
        table,
        "maximumRangeOfUnit:",
        |this: &Calendar, unit: usize| limits(this, unit, true)
    );
    method! { table, "rangeOfUnit:inUnit:forDate:",
        |this: &Calendar, smaller: usize, larger: usize, date: Option<&Date>| {
            let range = at(date, |time| match Unit::of(smaller).zip(Unit::of(larger)) {
                Some((smaller, larger)) => {
                    this.reckon(|reckoner| reckoner.days.range(smaller, larger, reckoner.day(time)?))
                }
                None => Ok(None),
            });
            range.map(ns_range)
        }
    }
    method!(
        table,
        "ordinalityOfUnit:inUnit:forDate:",
        |this: &Calendar, smaller: usize, larger: usize, date: Option<&Date>| {
            let ordinal = at(date, |time| {
                match (Unit::of(smaller).zip(Unit::of(larger)), ucal::split(time)) {
                    (Some((smaller, larger)), (whole, fraction)) => this.reckon(|reckoner| {
                        reckoner.days.ordinal(
                            smaller,
                            larger,
                            reckoner.zone.local(whole)?,
                            fraction,
                        )
                    }),
                    (None, _) => Ok(None),
                }
            });
            Result::Ok(ordinal?.map_or(NOT_FOUND, |ordinal| ordinal as usize))
        }
    );
    method!(
        table,
        "rangeOfUnit:startDate:interval:forDate:",
        |this: &Calendar, unit: usize, start: DateOut, length: Out<f64>, date: Option<&Date>| {
            let interval = at(date, |time| {
                Unit::of(unit)
                    .map(|unit| this.reckon(|reckoner| reckoner.interval(unit, time)))
                    .transpose()
            })?;
            Result::Ok(give_interval(interval, start, length))
        }
    );
    method!(
        table,
        "startOfDayForDate:",
        |this: &Calendar, date: Option<&Date>| {
            at(date, |time| {
                this.reckon(|reckoner| Ok(Some(Date::new(reckoner.start_of(reckoner.day(time)?)?))))
            })
        }
    );
    method!(
        table,
        "rangeOfWeekendStartDate:interval:containingDate:",
        |this: &Calendar, start: DateOut, length: Out<f64>, date: Option<&Date>| {
            let weekend = at(date, |time| {
                this.reckon(|reckoner| reckoner.weekend(reckoner.day(time)?))
            })?;
            Result::Ok(give_interval(weekend, start, length))
        }
    );
    method!(
        table,
        "nextWeekendStartDate:interval:options:afterDate:",
        |this: &Calendar, start: DateOut, length: Out<f64>, options: usize, date: Option<&Date>| {
            let weekend = at(date, |time| {
                this.reckon(|reckoner| reckoner.next_weekend(time, options & BACKWARDS != 0))
            })?;
            Result::Ok(give_interval(weekend, start, length))
        }
    );
}

fn compare(this: &Calendar, first: &Date, second: &Date, unit: usize) -> Result<Ordering> {
    let (first, second) = (first.seconds(), second.seconds());
    // Of several units, the smallest decides.
    let Some(unit) = Unit::among(unit).last() else {
        return Ok(Ordering::Equal);
    };
    let is_same = this.reckon(|reckoner| Ok(reckoner.interval(unit, first)?.contains(&second)))?;
    Ok(if is_same {
        Ordering::Equal
    } else {
        first.total_cmp(&second)
    })
}

/// Whether a date is so many days after another time's.
fn is_days_after(this: &Calendar, date: Option<&Date>, days: i64, time: f64) -> Result<bool> {
    let distance = at(date, |own| {
        this.reckon(|reckoner| Ok(Some(reckoner.day(own)? - reckoner.day(time)?)))
    });
    Ok(distance? == Some(days))
}

fn comparing(table: &mut MethodTable<'_, Calendar>) {
    method!(table, "compareDate:toDate:toUnitGranularity:", compare);
    method!(
        table,
        "isDate:equalToDate:toUnitGranularity:",
        |this: &Calendar, first: &Date, second: &Date, unit: usize| {
            compare(this, first, second, unit).map(Ordering::is_eq)
        }
    );
    method!(
        table,
        "isDate:inSameDayAsDate:",
        |this: &Calendar, date: Option<&Date>, other: Option<&Date>| {
            other.map_or(Ok(false), |other| {
                is_days_after(this, date, 0, other.seconds())
            })
        }
    );
    method!(
        table,
        "isDateInToday:",
        |this: &Calendar, date: Option<&Date>| is_days_after(this, date, 0, date::now())
    );
    method!(
        table,
        "isDateInYesterday:",
        |this: &Calendar, date: Option<&Date>| is_days_after(this, date, -1, date::now())
    );
    method!(
        table,
        "isDateInTomorrow:",
        |this: &Calendar, date: Option<&Date>| is_days_after(this, date, 1, date::now())
    );
    method!(
        table,
        "isDateInWeekend:",
        |this: &Calendar, date: Option<&Date>| {
            let is_weekend = at(date, |time| {
                this.reckon(|reckoner| reckoner.days.is_weekend(reckoner.day(time)?).map(Some))
            });
            Result::Ok(is_weekend? == Some(true))
        }
    );
    method!(
        table,
        "date:matchesComponents:",
        |this: &Calendar, date: &Date, components: &Components| {
            let time = date.seconds();
            this.reckon(|reckoner| reckoner.matches(&components.values(), time))
        }
    );
}
