//! Writing and reading dates, for both formatters.

pub(super) mod date_formatter;
pub(super) mod iso8601;
mod numeric;
pub(super) mod symbols;
mod udat;

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::sync::Arc;

use numeric::Numeric;

use super::calendar::System;
use super::locale::POSIX;
use super::sharing::Spares;
use super::zone::{Moments, Rules};
use super::{Locale, TimeZone, ucal};
use crate::foundation::localized;
use crate::foundation::{MethodTable, factories, method};
use crate::object::{Object, Retained, View};
use crate::sys::icu;
use crate::values::string::{Str, Text};
use crate::values::{Date, Result, messages};

/// As on a Mac, no more of a text is read.
const LONGEST_TEXT: usize = 1024;

#[derive(Clone, PartialEq, Eq)]
struct Pattern {
    units: Vec<u16>,
    numeric: Option<Numeric>,
}

impl Pattern {
    fn new(text: Text) -> Self {
        let units: Vec<u16> = text.units().collect();
        Self {
            numeric: Numeric::compile(&units),
            units,
        }
    }
}

/// A date's seconds, as bits so that they compare.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Time(u64);

impl Time {
    fn of(date: &Date) -> Self {
        Self(date.seconds().to_bits())
    }

    fn date(self) -> Retained<Date> {
        Date::new(f64::from_bits(self.0))
    }

    fn millis(self) -> f64 {
        let (whole, milliseconds) = rounded(f64::from_bits(self.0));
        ucal::to_millis(whole) + milliseconds as f64
    }
}

/// The seconds and milliseconds of the nearest millisecond.
#[inline]
pub(super) fn rounded(time: f64) -> (i64, i64) {
    let (whole, fraction) = ucal::split(time);
    let milliseconds = (fraction * 1000.0 + 0.5) as i64;
    (whole + milliseconds / 1000, milliseconds % 1000)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Leniency {
    #[default]
    Strict,
    /// The text is strict, but 30 February is a day in March.
    Carrying,
    Lenient,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Settings {
    /// It wins over the styles.
    pattern: Option<Pattern>,
    date_style: usize,
    time_style: usize,
    is_relative: bool,
    context: isize,
    leniency: Leniency,
    /// With the locale that gives its weeks. Without it, the format's locale chooses.
    calendar: Option<(System, Arc<CStr>)>,
    default_date: Option<Time>,
    two_digit_start: Option<Time>,
    gregorian_start: Option<Time>,
    /// Those that the program has replaced, in runs, by ICU's kind and the index of the first.
    symbols: BTreeMap<(i32, i32), Vec<Vec<u16>>>,
}

impl Settings {
    #[inline]
    fn numeric(&self) -> Option<&Numeric> {
        self.pattern.as_ref()?.numeric.as_ref()
    }

    fn two_digit_start(&self) -> Time {
        const START_OF_1950: f64 = -1_609_459_200.0;
        self.two_digit_start
            .unwrap_or(Time(START_OF_1950.to_bits()))
    }
}

/// All that decides how a date is written.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Format {
    settings: Arc<Settings>,
    locale: Arc<CStr>,
    zone: Arc<Rules>,
}

impl Format {
    fn new(settings: Settings, locale: &Locale, zone: Arc<Rules>) -> Self {
        Self {
            settings: Arc::new(settings),
            locale: locale.shared_identifier(),
            zone,
        }
    }

    pub(super) fn of_pattern(pattern: &str, locale: &Locale, zone: &Arc<Rules>) -> Self {
        let pattern = Some(Pattern::new(Text::Ascii(pattern.as_bytes())));
        Self::new(
            Settings {
                pattern,
                ..Settings::default()
            },
            locale,
            Arc::clone(zone),
        )
    }

    fn of_styles(date_style: usize, time_style: usize, locale: &Locale) -> Result<Self> {
        Ok(Self::new(
            Settings {
                date_style,
                time_style,
                ..Settings::default()
            },
            locale,
            TimeZone::rules_or_default(None)?,
        ))
    }

    /// The pattern, if it needs no ICU.
    #[inline]
    fn numeric(&self) -> Option<&Numeric> {
        let settings = &*self.settings;
        let numeric = settings.numeric().filter(|numeric| !numeric.has_names)?;
        let system = settings
            .calendar
            .as_ref()
            .map_or_else(System::default, |(system, _)| *system);
        let locale = self.locale.to_bytes();
        let is_plain = (locale == POSIX.as_bytes() || locale == b"en_US")
            && system.is_gregorian()
            && settings.gregorian_start.is_none();
        (is_plain && (!numeric.has_weeks() || system == System::ISO_WEEKS)).then_some(numeric)
    }

    pub(super) fn string(&self, time: f64) -> Result<Retained<Str>> {
        let (whole, milliseconds) = rounded(time);
        if let Some(numeric) = self.numeric() {
            let offset = self.zone.offset(whole)?;
            if let Some(text) = numeric.write(whole + offset, milliseconds, offset) {
                return Str::new(Text::Ascii(&text));
            }
        }
        let write =
            |icu: &mut udat::Opened| icu.string(ucal::to_millis(whole) + milliseconds as f64);
        match self.zone.is_known_to_icu() {
            true => self.with_icu(write),
            false => self.at_offset(self.zone.offset(whole)?).with_icu(write),
        }
    }

    fn at_offset(&self, offset: i64) -> Self {
        Self {
            zone: Rules::at_offset(offset),
            ..self.clone()
        }
    }

    /// As in ICU, a local time that is repeated means its last moment, and one that is skipped is
    /// refused unless values carry over.
    fn offset_of_local(&self, local: i64) -> Result<Option<i64>> {
        Ok(match self.zone.moments(local)? {
            Moments::Shown { last, .. } => Some(local - last),
            Moments::Skipped { later, .. } => {
                (self.settings.leniency != Leniency::Strict).then_some(local - later)
            }
        })
    }

    /// The time that a text begins with, and how long that part is.
    fn parse(&self, text: Text) -> Result<Option<(f64, usize)>> {
        match self.parse_numeric(text) {
            None => self.parse_with_icu(text),
            parsed => Ok(parsed),
        }
    }

    /// The same for a standard's numeric pattern. Bad data must not raise in a program that needs ICU
    /// for nothing else.
    #[inline]
    fn parse_standard(&self, text: Text) -> Result<Option<(f64, usize)>> {
        match self.parse_numeric(text) {
            None if self.numeric().is_some() && icu::is_available() => self.parse_with_icu(text),
            parsed => Ok(parsed),
        }
    }

    #[inline]
    fn parse_numeric(&self, text: Text) -> Option<(f64, usize)> {
        self.read(self.numeric()?, &[], text)
    }

    #[inline]
    fn read(&self, numeric: &Numeric, months: &[String], text: Text) -> Option<(f64, usize)> {
        if self.settings.default_date.is_some() {
            return None;
        }
        let reading = match text {
            Text::Ascii(ascii) => numeric.read(ascii, months),
            Text::Wide(_) => numeric.read(
                text.slice(0..text.len().min(LONGEST_TEXT))
                    .to_string()
                    .as_bytes(),
                months,
            ),
        }?;
        let offset = (reading.offset.or(self.zone.fixed_offset))
            .or_else(|| self.offset_of_local(reading.local).ok()?);
        let whole = reading.local - offset?;
        Some((
            (whole * 1000 + reading.milliseconds) as f64 / 1000.0,
            reading.length,
        ))
    }

    fn parse_with_icu(&self, text: Text) -> Result<Option<(f64, usize)>> {
        let text = text.slice(0..text.len().min(LONGEST_TEXT));
        let default = self.settings.default_date.map(Time::millis);
        if self.zone.is_known_to_icu() {
            return self.with_icu(|icu| {
                let own = (self.settings.numeric())
                    .zip(icu.months.as_ref())
                    .and_then(|(numeric, months)| self.read(numeric, months, text));
                own.map_or_else(|| icu.parse(text, default), |parsed| Ok(Some(parsed)))
            });
        }
        let in_default = default.map_or(Ok(0), |millis| {
            self.zone.offset(ucal::from_millis(millis).floor() as i64)
        })?;
        let parse_at = |offset: i64| {
            let default = default.map(|millis| millis + (in_default - offset) as f64 * 1000.0);
            self.at_offset(offset)
                .with_icu(|icu| icu.parse(text, default))
        };
        // Only a text with a zone of its own reads the same at two offsets.
        match parse_at(0)? {
            Some((local, length)) if parse_at(3600)? != Some((local, length)) => {
                let offset = self.offset_of_local(ucal::split(local).0)?;
                offset.map_or(Ok(None), parse_at)
            }
            parsed => Ok(parsed),
        }
    }
}

pub(super) fn date_methods(table: &mut MethodTable<'_, Date>) {
    messages! { fn init(date: Retained<Date>, seconds: f64) -> Option<Retained<Date>> = "initWithTimeIntervalSinceReferenceDate:"; }
    method!(
        table,
        "initWithString:",
        |this: Retained<Date>, string: Option<&Str>| {
            static SPARES: Spares<(), Format> = Spares::new();
            let make = || {
                Ok(Format::of_pattern(
                    "yyyy-MM-dd HH:mm:ss Z",
                    &Locale::new(POSIX),
                    &Rules::gmt(),
                ))
            };
            let parsed = string.map_or(Ok(None), |string| {
                SPARES.with(&(), make, |format| {
                    format.parse_standard(string.try_view()?.text())
                })
            })?;
            Result::<_>::Ok(parsed.and_then(|(time, _)| init(this, time)))
        }
    );
    factories! { table, Date; "dateWithString:" => "initWithString:" (string: Option<&Str>); }
    method!(table, "descriptionWithLocale:", describe_in);
}

/// Formats and collections send this, so it never fails for the lack of ICU, nor loads it in the C locale.
fn describe_in(date: &Date, locale: Option<&Object>) -> Result<Retained<Str>> {
    const FULL: usize = 4;
    let is_c = |locale| {
        matches!(
            localized::Rules::of(Some(locale)),
            localized::Rules::Default
        )
    };
    let Some(locale) = locale.filter(|&locale| !is_c(locale) && icu::is_available()) else {
        return Str::build(|out| date.describe(out));
    };
    let locale = Locale::of(locale).map_or_else(Locale::current, Locale::retain);
    Format::of_styles(FULL, FULL, &locale)?.string(date.seconds())
}
