//! NSCalendar's methods that go between dates and their components.

use super::Calendar;
use super::components::Components;
use super::queries::{MaybeDate, at};
use super::units::{CALENDAR, TIME_ZONE, Unit, Unit::*, Values};
use crate::foundation::locales::TimeZone;
use crate::foundation::{MethodTable, method};
use crate::object::{Retained, View};
use crate::values::abi::Out;
use crate::values::{Date, Result};

type Number<'a> = Out<'a, i64>;

const WRAP_COMPONENTS: usize = 1;

pub(crate) fn methods(table: &mut MethodTable<'_, Calendar>) {
    to_components(table);
    from_components(table);
}

fn components_in(
    this: &Calendar,
    zone: Option<&TimeZone>,
    units: usize,
    date: Option<&Date>,
) -> Result<Option<Retained<Components>>> {
    at(date, |time| {
        let components =
            Components::new(this.reckon_in(zone.map(TimeZone::retain), |reckoner| {
                reckoner.values(units, time)
            })?);
        if units & CALENDAR != 0 {
            components.calendar.set(Some(this))?;
            (components.calendar.get().zip(zone))
                .inspect(|(copy, zone)| copy.zone.set(Some(TimeZone::retain(zone))));
        }
        if units & TIME_ZONE != 0 {
            components.zone.set(Some(
                &*zone.map_or_else(|| this.zone(), |zone| Ok(zone.retain()))?,
            ))?;
        }
        Ok(Some(components))
    })
}

fn give_values(this: &Calendar, date: &Date, places: [(Unit, Number); 4]) -> Result<()> {
    let (units, time) = (
        places.iter().map(|(unit, _)| unit.bit()).sum(),
        date.seconds(),
    );
    let values = this.reckon(|reckoner| reckoner.values(units, time))?;
    (places.iter()).for_each(|(unit, place)| place.set(values[*unit].unwrap_or(Values::UNDEFINED)));
    Ok(())
}

pub(super) fn component(this: &Calendar, unit: usize, date: Option<&Date>) -> Result<i64> {
    let value = at(date, |time| {
        Unit::of(unit).map_or(Ok(None), |unit| {
            this.reckon(|reckoner| Ok(reckoner.values(unit.bit(), time)?[unit]))
        })
    });
    Ok(value?.unwrap_or(Values::UNDEFINED))
}

fn difference(
    this: &Calendar,
    units: usize,
    start: Option<f64>,
    end: Option<f64>,
) -> Result<Option<Retained<Components>>> {
    let values = (start.zip(end))
        .map(|(start, end)| this.reckon(|reckoner| reckoner.difference(units, start, end)));
    Ok(values.transpose()?.map(Components::new))
}

fn to_components(table: &mut MethodTable<'_, Calendar>) {
    method!(
        table,
        "components:fromDate:",
        |this: &Calendar, units: usize, date: Option<&Date>| components_in(this, None, units, date)
    );
    method!(
        table,
        "componentsInTimeZone:fromDate:",
        |this: &Calendar, zone: Option<&TimeZone>, date: Option<&Date>| {
            components_in(this, zone, !Week.bit(), date)
        }
    );
    method!(table, "component:fromDate:", component);
    method!(
        table,
        "getEra:year:month:day:fromDate:",
        |this: &Calendar, era: Number, year: Number, month: Number, day: Number, date: &Date| {
            give_values(
                this,
                date,
                [(Era, era), (Year, year), (Month, month), (Day, day)],
            )
        }
    );
    method!(
        table,
        "getEra:yearForWeekOfYear:weekOfYear:weekday:fromDate:",
        |this: &Calendar, era: Number, year: Number, week: Number, day: Number, date: &Date| {
            give_values(
                this,
                date,
                [
                    (Era, era),
                    (WeekYear, year),
                    (WeekOfYear, week),
                    (Weekday, day),
                ],
            )
        }
    );
    method!(
        table,
        "getHour:minute:second:nanosecond:fromDate:",
        |this: &Calendar,
         hour: Number,
         minute: Number,
         second: Number,
         nanosecond: Number,
         date: &Date| {
            give_values(
                this,
                date,
                [
                    (Hour, hour),
                    (Minute, minute),
                    (Second, second),
                    (Nanosecond, nanosecond),
                ],
            )
        }
    );
    method!(
        table,
        "components:fromDate:toDate:options:",
        |this: &Calendar, units: usize, start: Option<&Date>, end: Option<&Date>, _: usize| {
            difference(
                this,
                units,
                start.map(Date::seconds),
                end.map(Date::seconds),
            )
        }
    );
    method!(
        table,
        "components:fromDateComponents:toDateComponents:options:",
        |this: &Calendar, units: usize, start: &Components, end: &Components, _: usize| {
            let time = |components: &Components| {
                time_of(
                    components.calendar.get().as_deref().unwrap_or(this),
                    components,
                )
            };
            difference(this, units, time(start)?, time(end)?)
        }
    );
}

fn time_of(this: &Calendar, components: &Components) -> Result<Option<f64>> {
    this.reckon_in(components.zone.get(), |reckoner| {
        reckoner.time_of(&components.values())
    })
}

fn add(this: &Calendar, values: Values, date: Option<&Date>, options: usize) -> MaybeDate {
    let sum = at(date, |time| {
        this.reckon(|reckoner| reckoner.add(&values, time, options & WRAP_COMPONENTS != 0))
    });
    Ok(sum?.map(Date::new))
}

fn from_components(table: &mut MethodTable<'_, Calendar>) {
    method! { table, "dateFromComponents:", |this: &Calendar, components: Option<&Components>| {
        Result::Ok(
            components
                .map_or(Ok(None), |components| time_of(this, components))?
                .map(Date::new),
        )
    }}
    macro_rules! date_with {
        ($selector:literal: $($value:ident $unit:ident),*) => {
            method!(table, $selector, |this: &Calendar, $($value: i64),*| -> MaybeDate {
                let values = Values::of([$(($unit, $value)),*]);
                Ok(this.reckon(|reckoner| reckoner.time_of(&values))?.map(Date::new))
            })
        };
    }
    date_with! { "dateWithEra:year:month:day:hour:minute:second:nanosecond:":
        era Era, year Year, month Month, day Day, hour Hour, minute Minute, second Second, nanosecond Nanosecond
    }
    date_with! { "dateWithEra:yearForWeekOfYear:weekOfYear:weekday:hour:minute:second:nanosecond:":
        era Era, year WeekYear, week WeekOfYear, day Weekday, hour Hour, minute Minute, second Second, nanosecond Nanosecond
    }
    method!(
        table,
        "dateByAddingComponents:toDate:options:",
        |this: &Calendar, components: Option<&Components>, date: Option<&Date>, options: usize| {
            components.map_or(Ok(None), |components| {
                add(this, components.values(), date, options)
            })
        }
    );
    method!(
        table,
        "dateByAddingUnit:value:toDate:options:",
        |this: &Calendar, unit: usize, count: i64, date: Option<&Date>, options: usize| {
            Unit::of(unit).map_or(Ok(None), |unit| {
                add(this, Values::of([(unit, count)]), date, options)
            })
        }
    );
}
