//! NSCalendar's methods that look for the dates that match some components.

use super::Calendar;
use super::components::Components;
use super::conversions::component;
use super::queries::{MaybeDate, at};
use super::search::{BACKWARDS, Match, NEXT_TIME, POLICIES, Search};
use super::units::{Unit, Unit::*, Values};
use crate::foundation::{MethodTable, method};
use crate::object::View;
use crate::object::block::block_type;
use crate::values::{Date, Error, Result};

block_type! { struct Visitor(date: Option<&Date>, is_exact: i8, stop: &mut i8); }

fn next(this: &Calendar, time: f64, wanted: Values, options: usize) -> MaybeDate {
    let found = Search::new(&wanted, options)?
        .map(|search| this.reckon(|reckoner| search.next(reckoner, time)));
    Ok(found
        .transpose()?
        .flatten()
        .map(|found| Date::new(found.time)))
}

fn clock(hour: i64, minute: i64, second: i64) -> Values {
    Values::of([(Hour, hour), (Minute, minute), (Second, second)])
}

/// For the methods that need not be told what stands for a missing time.
fn with_policy(options: usize) -> usize {
    if options & POLICIES == 0 {
        options | NEXT_TIME
    } else {
        options
    }
}

fn enumerate(
    this: &Calendar,
    start: &Date,
    wanted: &Components,
    options: usize,
    visitor: &Visitor,
) -> Result<()> {
    let Some(search) = Search::new(&wanted.values(), options)? else {
        return Ok(());
    };
    // The block may release it.
    let this = this.retain();
    let (mut time, mut stop) = (start.seconds(), 0);
    while stop == 0 {
        let step = this.reckon(|reckoner| {
            let found = search.next(reckoner, time)?;
            found
                .map(|found| Ok::<_, Error>((found, search.resume(reckoner, found)?)))
                .transpose()
        })?;
        let Some((
            Match {
                time: found,
                is_exact,
            },
            resume,
        )) = step
        else {
            break;
        };
        visitor.call(Some(&Date::new(found)), is_exact.into(), &mut stop);
        time = resume;
    }
    Ok(())
}

pub(crate) fn methods(table: &mut MethodTable<'_, Calendar>) {
    method!(
        table,
        "enumerateDatesStartingAfterDate:matchingComponents:options:usingBlock:",
        enumerate
    );
    method!(
        table,
        "nextDateAfterDate:matchingComponents:options:",
        |this: &Calendar, date: Option<&Date>, wanted: &Components, options: usize| {
            at(date, |time| next(this, time, wanted.values(), options))
        }
    );
    method!(
        table,
        "nextDateAfterDate:matchingUnit:value:options:",
        |this: &Calendar, date: Option<&Date>, unit: usize, value: i64, options: usize| {
            at(date, |time| {
                Unit::of(unit).map_or(Ok(None), |unit| {
                    next(this, time, Values::of([(unit, value)]), options)
                })
            })
        }
    );
    method!(
        table,
        "nextDateAfterDate:matchingHour:minute:second:options:",
        |this: &Calendar,
         date: Option<&Date>,
         hour: i64,
         minute: i64,
         second: i64,
         options: usize| {
            at(date, |time| {
                next(this, time, clock(hour, minute, second), options)
            })
        }
    );
    method!(
        table,
        "dateBySettingUnit:value:ofDate:options:",
        |this: &Calendar, unit: usize, value: i64, date: Option<&Date>, options: usize| {
            at(date, |time| match Unit::of(unit) {
                Some(_) if component(this, unit, date)? == value => Ok(Some(Date::new(time))),
                Some(unit) => next(
                    this,
                    time,
                    Values::of([(unit, value)]),
                    with_policy(options),
                ),
                None => Ok(None),
            })
        }
    );
    method!(
        table,
        "dateBySettingHour:minute:second:ofDate:options:",
        |this: &Calendar,
         hour: i64,
         minute: i64,
         second: i64,
         date: Option<&Date>,
         options: usize| {
            at(date, |time| {
                let midnight = this.reckon(|reckoner| reckoner.start_of(reckoner.day(time)?))?;
                next(
                    this,
                    midnight - 0.5,
                    clock(hour, minute, second),
                    with_policy(options) & !BACKWARDS,
                )
            })
        }
    );
}
