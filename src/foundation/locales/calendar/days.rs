//! A calendar apart from any time zone: which days make up its weeks, months, years and eras.
//!
//! Days are counted from the reference date. ICU's calendar is kept in GMT and given local times.

use std::ffi::CStr;
use std::ops::Range;
use std::sync::Arc;

use super::units::{Unit, Unit::*, Values};
use crate::foundation::locales::bisection::first_outside;
use crate::foundation::locales::locale::identifier;
use crate::foundation::locales::sharing::Spares;
use crate::foundation::locales::ucal::{self, *};
use crate::sys::icu::{self, Owned};
use crate::values::Result;
use crate::values::date::calendar::{SECONDS_A_DAY, weekday};

/// All that decides a calendar's days, but for its locale.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct System {
    pub(crate) identifier: &'static str,
    pub(crate) first_weekday: Option<u8>,
    pub(crate) fewest_days_in_first_week: Option<u8>,
}

impl Default for System {
    fn default() -> Self {
        Self {
            identifier: "gregorian",
            first_weekday: None,
            fewest_days_in_first_week: None,
        }
    }
}

impl System {
    pub(crate) const ISO_WEEKS: Self = Self {
        identifier: "gregorian",
        first_weekday: Some(2),
        fewest_days_in_first_week: Some(4),
    };

    pub(crate) fn named(name: &str) -> Option<Self> {
        const IDENTIFIERS: &str = "gregorian buddhist chinese coptic dangi ethiopic ethiopic-amete-alem hebrew indian \
            islamic islamic-civil islamic-tbla islamic-umalqura iso8601 japanese persian roc";
        let identifier = IDENTIFIERS.split(' ').find(|known| *known == name)?;
        let weeks = if name == "iso8601" {
            Self::ISO_WEEKS
        } else {
            Self::default()
        };
        Some(Self {
            identifier,
            ..weeks
        })
    }

    pub(crate) fn is_gregorian(&self) -> bool {
        matches!(self.identifier, "gregorian" | "iso8601")
    }

    /// The locale with this calendar.
    pub(crate) fn locale(&self, locale: &CStr) -> Result<std::ffi::CString> {
        let name = if self.is_gregorian() {
            "gregorian"
        } else {
            self.identifier
        };
        identifier::with_keyword(identifier::for_icu(locale), "calendar", name)
    }

    pub(crate) fn with_days<R>(
        self,
        locale: Arc<CStr>,
        use_them: impl FnOnce(&mut Days) -> Result<R>,
    ) -> Result<R> {
        static SPARES: Spares<(System, Arc<CStr>), Days> = Spares::new();
        let key = (self, locale);
        SPARES.with(&key, || Days::open(self, &key.1), use_them)
    }
}

pub(crate) struct Days {
    icu: Owned<UCalendar>,
    system: System,
    /// The day whose fields ICU has worked out.
    shown: Option<i64>,
    pub(crate) first_weekday: i64,
    pub(crate) fewest_days_in_first_week: i64,
}

/// Stands for the missing end of the first or last era.
pub(super) const ENDLESS: i64 = 1 << 40;
/// Where a Mac begins the Christian era: 1 January 1, had the Gregorian calendar been in use.
const FIRST_DAY_AD: i64 = -730_485;

impl Days {
    fn open(system: System, locale: &CStr) -> Result<Self> {
        let mut icu = ucal::open("GMT", (&*system.locale(locale)?).into())?;
        let mut attribute = |attribute, chosen: Option<u8>| {
            if let Some(chosen) = chosen {
                ucal_setAttribute(&mut icu, attribute, chosen.into())?;
            }
            ucal_getAttribute(&icu, attribute).map(i64::from)
        };
        let first_weekday = attribute(Attribute::FirstWeekday, system.first_weekday)?;
        let fewest_days_in_first_week = attribute(
            Attribute::FewestDaysInFirstWeek,
            system.fewest_days_in_first_week,
        )?;
        Ok(Self {
            icu,
            system,
            shown: None,
            first_weekday,
            fewest_days_in_first_week,
        })
    }

    fn field(&mut self, field: Field, day: i64) -> Result<i64> {
        if self.shown != Some(day) {
            self.at(day * SECONDS_A_DAY)?;
            self.shown = Some(day);
        }
        Ok(ucal_get(&mut self.icu, field)?.into())
    }

    /// ICU's calendar at a local time, to be changed.
    fn at(&mut self, local: i64) -> Result<&mut UCalendar> {
        self.shown = None;
        ucal_setMillis(&mut self.icu, to_millis(local))?;
        Ok(&mut self.icu)
    }

    /// `None` if ICU finds it out of range.
    fn local_time(&mut self) -> Result<Option<i64>> {
        let time = icu::unless_refused(ucal_getMillis(&mut self.icu))?
            .map(|millis| from_millis(millis) as i64);
        Ok(time.filter(|time| (-LAST_SECOND..=LAST_SECOND).contains(time)))
    }

    /// The value on that day of a unit of whole days.
    pub(super) fn value(&mut self, unit: Unit, day: i64) -> Result<i64> {
        match (unit, unit.field()) {
            (Weekday, _) => Ok(weekday(day)),
            (Month, _) => Ok(self.field(Field::Month, day)? + 1),
            (_, Some(field)) => self.field(field, day),
            // The Hebrew year begins with its third quarter, and its leap month is in the fourth.
            _ if self.system.identifier == "hebrew" => Ok([3, 3, 3, 4, 4, 4, 4, 1, 1, 1, 2, 2, 2]
                [self.field(Field::Month, day)?.clamp(0, 12) as usize]),
            _ => Ok((self.field(Field::Month, day)? / 3 + 1).min(4)),
        }
    }

    pub(super) fn is_in_leap_month(&mut self, day: i64) -> Result<bool> {
        Ok(self.field(Field::IsLeapMonth, day)? != 0)
    }

    pub(super) fn is_weekend(&mut self, day: i64) -> Result<bool> {
        self.shown = None;
        Ok(ucal_isWeekend(
            &mut self.icu,
            to_millis(day * SECONDS_A_DAY + SECONDS_A_DAY / 2),
        )? != 0)
    }

    /// The values that a unit can ever have, or else those that it always reaches.
    pub(super) fn limits(&mut self, unit: Unit, is_widest: bool) -> Result<Range<i64>> {
        let field = match (unit, unit.field(), unit.on_clock()) {
            (_, Some(field), _) => field,
            (_, _, Some((_, count))) => return Ok(0..count),
            (Quarter, ..) => return Ok(1..5),
            _ => return Ok(0..1_000_000_000),
        };
        let limits = if is_widest {
            [Limit::Minimum, Limit::Maximum]
        } else {
            [Limit::GreatestMinimum, Limit::LeastMaximum]
        };
        let [least, most] = limits.map(|limit| ucal_getLimit(&mut self.icu, field, limit));
        let base = i64::from(unit == Month);
        Ok(i64::from(least?) + base..i64::from(most?) + base + 1)
    }

    /// The day that the values name. Those that are missing are the first of their kind.
    pub(super) fn day_of(&mut self, values: &Values) -> Result<Option<i64>> {
        // ICU goes by the fields that were set last.
        const ORDER: [Unit; 11] = [
            Era,
            Year,
            Week,
            WeekOfYear,
            WeekOfMonth,
            WeekYear,
            Weekday,
            WeekdayOrdinal,
            Month,
            DayOfYear,
            Day,
        ];
        self.shown = None;
        ucal_clear(&mut self.icu)?;
        for (field, first) in [(Field::Year, 1), (Field::Month, 0), (Field::Day, 1)] {
            ucal_set(&mut self.icu, field, first)?;
        }
        let is_plain = values[Year].is_some() && values[Day].is_some();
        for unit in ORDER
            .into_iter()
            .filter(|unit| !is_plain || matches!(unit, Era | Year | Month | Day))
        {
            if let Some((field, value)) = unit.field().zip(values[unit]) {
                ucal_set(
                    &mut self.icu,
                    field,
                    value as i32 - i32::from(unit == Month),
                )?;
            }
        }
        ucal_set(
            &mut self.icu,
            Field::IsLeapMonth,
            values.is_leap_month.unwrap_or(false).into(),
        )?;
        Ok(self
            .local_time()?
            .map(|local| local.div_euclid(SECONDS_A_DAY)))
    }

    /// A local time with some of a field added. Wrapping leaves the larger fields alone.
    pub(super) fn add(
        &mut self,
        local: i64,
        field: Field,
        count: i64,
        wraps: bool,
    ) -> Result<Option<i64>> {
        let add = if wraps { ucal_roll } else { ucal_add };
        match icu::unless_refused(add(self.at(local)?, field, count as i32))? {
            Some(()) => self.local_time(),
            None => Ok(None),
        }
    }

    /// How many of a field fit between two local times, and the time that they reach.
    pub(super) fn count(&mut self, field: Field, start: i64, goal: i64) -> Result<(i64, i64)> {
        let days = match field {
            Field::Day | Field::DayOfYear | Field::Weekday => 1,
            Field::WeekOfYear | Field::WeekOfMonth | Field::WeekdayOrdinal => 7,
            Field::Era => {
                let [first, last] =
                    [start, goal].map(|time| self.field(field, time.div_euclid(SECONDS_A_DAY)));
                let count = last? - first?;
                return Ok((
                    count,
                    self.add(start, field, count, false)?.unwrap_or(start),
                ));
            }
            _ => {
                return match ucal_getFieldDifference(self.at(start)?, to_millis(goal), field) {
                    // ICU cannot count these in the Chinese and Korean calendars.
                    Err(_) if field == Field::WeekYear => self.count(Field::Year, start, goal),
                    count => Ok((count?.into(), self.local_time()?.unwrap_or(start))),
                };
            }
        };
        let count = (goal - start) / (days * SECONDS_A_DAY);
        Ok((count, start + count * days * SECONDS_A_DAY))
    }

    /// The days of the week, month or other unit of whole days that a day is in.
    pub(super) fn span(&mut self, unit: Unit, day: i64) -> Result<Range<i64>> {
        // From the first day of one, this many days always reach the next.
        let stride = match unit {
            Era => return self.era(day),
            Quarter => return self.quarter(day),
            Year => 390,
            WeekYear => 56 * 7,
            Month => 31,
            Week | WeekOfYear | WeekOfMonth => 7,
            _ => 1,
        };
        let first = self.first_day(unit, day)?;
        Ok(first..self.first_day(unit, first + stride)?.max(day + 1))
    }

    fn first_day(&mut self, unit: Unit, day: i64) -> Result<i64> {
        Ok(match unit {
            Year => day - (self.value(DayOfYear, day)? - 1),
            WeekYear => day - self.days_into_week(day) - 7 * (self.value(WeekOfYear, day)? - 1),
            Month => {
                // October 1582 lacks ten days.
                let first = day - (self.value(Day, day)? - 1);
                if self.value(Day, first)? == 1 {
                    first
                } else {
                    first + 10
                }
            }
            Week | WeekOfYear | WeekOfMonth => day - self.days_into_week(day),
            _ => day,
        }
        .min(day))
    }

    pub(super) fn days_into_week(&self, day: i64) -> i64 {
        (weekday(day) - self.first_weekday).rem_euclid(7)
    }

    fn quarter(&mut self, day: i64) -> Result<Range<i64>> {
        let quarter = self.value(Quarter, day)?;
        self.days_alike(day, 160, |this, day| {
            Ok(this.value(Quarter, day)? == quarter)
        })
    }

    fn era(&mut self, day: i64) -> Result<Range<i64>> {
        if self.system.is_gregorian() {
            return Ok(if day < FIRST_DAY_AD {
                -ENDLESS..FIRST_DAY_AD
            } else {
                FIRST_DAY_AD..ENDLESS
            });
        }
        // A calendar with one era counts the years before it from 0 down.
        let era = |this: &mut Self, day| {
            Result::<_>::Ok((this.value(Era, day)?, this.value(Year, day)? > 0))
        };
        let own = era(self, day)?;
        self.days_alike(day, 1 << 22, |this, day| Ok(era(this, day)? == own))
    }

    /// The run of days around one that pass a test. It is endless on a side where it is longer than `reach`.
    fn days_alike(
        &mut self,
        day: i64,
        reach: i64,
        test: impl Fn(&mut Self, i64) -> Result<bool>,
    ) -> Result<Range<i64>> {
        let mut length = |direction: i64| {
            let (mut inside, mut outside) = (0, 1);
            while test(self, day + direction * outside)? {
                if outside > reach {
                    return Ok(None);
                }
                (inside, outside) = (outside, outside * 2);
            }
            first_outside(inside, outside, |distance| {
                test(self, day + direction * distance)
            })
            .map(Some)
        };
        Ok(length(-1)?.map_or(-ENDLESS, |length| day - length + 1)
            ..length(1)?.map_or(ENDLESS, |length| day + length))
    }
}
