//! ICU's date formats.

use std::ffi::CStr;
use std::sync::Arc;

use super::{Format, Leniency};
use crate::foundation::locales::locale::identifier::for_icu;
use crate::foundation::locales::sharing::Spares;
use crate::foundation::locales::text::{self, Constant, Name, Units};
use crate::foundation::locales::ucal::{self, *};
use crate::object::Retained;
use crate::sys::icu::{self, Failure, Owned};
use crate::values::string::{Str, Text};
use crate::values::{Result, date};

icu::objects! {
    UDateFormat => udat_close;
    UDateTimePatternGenerator => udatpg_close;
}
icu::functions! {
    unsafe fn udat_open(time: i32, date: i32, locale: Name, zone: *const u16, zone_length: i32, pattern: *const u16, length: i32; status) -> Option<Owned<UDateFormat>>;
    fn udat_setLenient(format: &mut UDateFormat, is_lenient: i8);
    fn udat_setContext(format: &mut UDateFormat, context: i32; status);
    fn udat_setCalendar(format: &mut UDateFormat, calendar: &UCalendar);
    fn udat_set2DigitYearStart(format: &mut UDateFormat, time: f64; status);
    fn udat_countSymbols(format: &UDateFormat, kind: i32) -> i32;
    unsafe fn udat_getSymbols(format: &UDateFormat, kind: i32, index: i32, out: *mut u16, room: i32; status) -> i32;
    unsafe fn udat_setSymbols(format: &mut UDateFormat, kind: i32, index: i32, symbol: *const u16, length: i32; status);
    unsafe fn udat_toPattern(format: &UDateFormat, is_localized: i8, out: *mut u16, room: i32; status) -> i32;
    unsafe fn udat_formatCalendar(format: &UDateFormat, calendar: &mut UCalendar, out: *mut u16, room: i32, position: Option<&mut [i32; 3]>; status) -> i32;
    unsafe fn udat_parseCalendar(format: &UDateFormat, calendar: &mut UCalendar, text: *const u16, length: i32, position: &mut i32; status);
    fn ucal_setGregorianChange(calendar: &mut UCalendar, time: f64; status);
    fn ucal_getType(calendar: &UCalendar; status) -> Constant;
    fn ucal_clone(calendar: &UCalendar; status) -> Option<Owned<UCalendar>>;
    fn udatpg_open(locale: Name; status) -> Option<Owned<UDateTimePatternGenerator>>;
    unsafe fn udatpg_getBestPatternWithOptions(generator: &mut UDateTimePatternGenerator, template: *const u16, length: i32, options: i32, out: *mut u16, room: i32; status) -> i32;
}

const NO_STYLE: i32 = -1;
const PATTERN_STYLE: i32 = -2;
const RELATIVE: i32 = 128;
const MONTHS: i32 = 1;
/// 1 January 2000, which has the fields that a text lacks.
const DEFAULT_TIME: i64 = -31_622_400;

pub(super) struct Opened {
    format: Owned<UDateFormat>,
    calendar: Owned<UCalendar>,
    /// The era and year of a text that has none.
    default_year: (i32, i32),
    /// Whether the pattern may have a field for a zone.
    may_name_zone: bool,
    /// Their names, if the pattern is numeric and the locale changes nothing else in how it is read.
    pub(super) months: Option<Vec<String>>,
}

impl Format {
    pub(super) fn with_icu<R>(&self, use_it: impl FnOnce(&mut Opened) -> Result<R>) -> Result<R> {
        static SPARES: Spares<Format, Opened> = Spares::new();
        SPARES.with(self, || self.open(), use_it)
    }

    fn open(&self) -> Result<Opened> {
        let settings = &*self.settings;
        let locale = match &settings.calendar {
            Some((system, _)) => system.locale(&self.locale)?,
            None => (*self.locale).into(),
        };
        let mut format = self.open_format(&locale)?;
        let mut calendar = ucal::open(&self.zone.name, for_icu(&locale))?;
        if let Some((system, locale)) = &settings.calendar {
            system.with_days(locale.clone(), |days| {
                ucal_setAttribute(
                    &mut calendar,
                    Attribute::FirstWeekday,
                    days.first_weekday as i32,
                )?;
                Ok(ucal_setAttribute(
                    &mut calendar,
                    Attribute::FewestDaysInFirstWeek,
                    days.fewest_days_in_first_week as i32,
                )?)
            })?;
        }
        // What a calendar or a relative format does not have, it refuses.
        if let Some(start) = settings.gregorian_start {
            icu::unless_refused(ucal_setGregorianChange(&mut calendar, start.millis()))?;
        }
        udat_setCalendar(&mut format, &calendar)?;
        udat_setLenient(&mut format, (settings.leniency == Leniency::Lenient).into())?;
        ucal_setAttribute(
            &mut calendar,
            Attribute::IsLenient,
            (settings.leniency != Leniency::Strict).into(),
        )?;
        icu::unless_refused(udat_set2DigitYearStart(
            &mut format,
            settings.two_digit_start().millis(),
        ))?;
        if let Some(context) = capitalization(settings.context, settings.is_relative) {
            udat_setContext(&mut format, context)?;
        }
        let symbols = (settings.symbols.iter()).flat_map(|(&(kind, first), run)| {
            (first..)
                .zip(run)
                .map(move |(index, symbol)| (kind, index, symbol))
        });
        for (kind, index, symbol) in symbols {
            // SAFETY: the length is the text's.
            icu::unless_refused(unsafe {
                udat_setSymbols(
                    &mut format,
                    kind,
                    index,
                    symbol.as_ptr(),
                    icu::length(symbol.len())?,
                )
            })?;
        }
        // A Japanese year means little in any era but the present one.
        let is_japanese = locale.to_string_lossy().contains("japanese");
        let default = if is_japanese {
            date::now() as i64
        } else {
            self.zone.moment(DEFAULT_TIME)?
        };
        ucal_setMillis(&mut calendar, to_millis(default))?;
        let default_year = (
            ucal_get(&mut calendar, Field::Era)?,
            ucal_get(&mut calendar, Field::Year)?,
        );
        let is_zone = |unit: &u16| b"OVXZvxz".iter().any(|&letter| *unit == letter.into());
        let may_name_zone = match &settings.pattern {
            Some(pattern) => pattern.units.iter().any(is_zone),
            None => true,
        };
        // Keywords, and the extensions of a language tag, may choose other numerals.
        let is_plain = settings
            .numeric()
            .is_some_and(|numeric| !numeric.has_weeks())
            && settings.gregorian_start.is_none()
            && !self
                .locale
                .to_bytes()
                .iter()
                .any(|byte| matches!(byte, b'@' | b'-'))
            && ucal_getType(&calendar)?.get() == Some("gregorian");
        let mut opened = Opened {
            format,
            calendar,
            default_year,
            may_name_zone,
            months: None,
        };
        if is_plain {
            let names = (0..12).map(|index| Ok(opened.symbol(MONTHS, index)?.to_string()));
            opened.months = Some(names.collect::<Result<_>>()?);
        }
        Ok(opened)
    }

    fn open_format(&self, locale: &CStr) -> Result<Owned<UDateFormat>> {
        let settings = &*self.settings;
        let style = |style: usize| {
            if (1..=4).contains(&style) {
                4 - style as i32
            } else {
                NO_STYLE
            }
        };
        let (time, date, pattern) = match (
            &settings.pattern,
            style(settings.time_style),
            style(settings.date_style),
        ) {
            (Some(pattern), ..) => (PATTERN_STYLE, PATTERN_STYLE, &*pattern.units),
            (None, NO_STYLE, NO_STYLE) => (PATTERN_STYLE, PATTERN_STYLE, &[][..]),
            (None, time, date) if settings.is_relative && date != NO_STYLE => {
                (time, date | RELATIVE, &[][..])
            }
            (None, time, date) => (time, date, &[][..]),
        };
        let (zone, pattern) = (
            ucal::ascii(&self.zone.name)?,
            Units::new(Text::Wide(pattern))?,
        );
        // SAFETY: the lengths are the texts'.
        let format = unsafe {
            udat_open(
                time,
                date,
                for_icu(locale),
                zone.as_ptr(),
                zone.count(),
                pattern.as_ptr(),
                pattern.count(),
            )
        };
        Ok(icu::opened(format?)?)
    }
}

/// ICU's, for an `NSFormattingContext`.
fn capitalization(context: isize, is_relative: bool) -> Option<i32> {
    match context {
        2 => Some(0x104),
        3 => Some(0x103),
        4 => Some(0x102),
        5 => Some(0x101),
        _ => is_relative.then_some(0x103),
    }
}

impl Opened {
    /// Empty if ICU refuses the pattern.
    pub(super) fn string(&mut self, millis: f64) -> Result<Retained<Str>> {
        ucal_setMillis(&mut self.calendar, millis)?;
        // SAFETY: the buffer has that room.
        let text = icu::written(|out, room| unsafe {
            udat_formatCalendar(&self.format, &mut self.calendar, out, room, None)
        });
        Str::new(Text::Wide(&icu::unless_refused(text)?.unwrap_or_default()))
    }

    /// The time that a text begins with, and how long that part is.
    pub(super) fn parse(
        &mut self,
        text: Text,
        default: Option<f64>,
    ) -> Result<Option<(f64, usize)>> {
        let text = Units::new(text)?;
        // A zone in the text replaces the calendar's.
        let mut copy = (self
            .may_name_zone
            .then(|| icu::opened(ucal_clone(&self.calendar)?)))
        .transpose()?;
        let calendar = &mut **copy.as_mut().unwrap_or(&mut self.calendar);
        ucal_clear(calendar)?;
        match default {
            Some(millis) => ucal_setMillis(calendar, millis)?,
            None => {
                ucal_set(calendar, Field::Era, self.default_year.0)?;
                ucal_set(calendar, Field::Year, self.default_year.1)?;
            }
        }
        let mut length = 0;
        // SAFETY: the length is the text's.
        let parsed = unsafe {
            udat_parseCalendar(
                &self.format,
                calendar,
                text.as_ptr(),
                text.count(),
                &mut length,
            )
        };
        let millis: Result<f64, Failure> = parsed.and_then(|()| ucal_getMillis(calendar));
        Ok(icu::unless_refused(millis)?.map(|millis| (from_millis(millis), length as usize)))
    }

    pub(super) fn pattern(&self) -> Result<Retained<Str>> {
        // SAFETY: the buffer has that room.
        text::string(|out, room| unsafe { udat_toPattern(&self.format, 0, out, room) })
    }

    pub(super) fn count_symbols(&self, kind: i32) -> Result<i32> {
        Ok(udat_countSymbols(&self.format, kind)?)
    }

    pub(super) fn symbol(&self, kind: i32, index: i32) -> Result<Retained<Str>> {
        // SAFETY: the buffer has that room, and ICU checks that the index is not too large.
        text::string(|out, room| unsafe {
            udat_getSymbols(&self.format, kind, index.max(0), out, room)
        })
    }
}

/// The locale's pattern that has the fields of a template.
pub(super) fn best_pattern(template: &Str, locale: Arc<CStr>) -> Result<Option<Retained<Str>>> {
    const KEEP_LENGTH_OF_HOUR: i32 = 1 << 11;
    static SPARES: Spares<Arc<CStr>, Owned<UDateTimePatternGenerator>> = Spares::new();
    let template = Units::of(template)?;
    let open = || Ok(icu::opened(udatpg_open(for_icu(&locale))?)?);
    SPARES.with(&locale, open, |generator| {
        // SAFETY: the length is the text's, and the buffer has that room.
        let pattern = icu::unless_refused(icu::written(|out, room| unsafe {
            udatpg_getBestPatternWithOptions(
                generator,
                template.as_ptr(),
                template.count(),
                KEEP_LENGTH_OF_HOUR,
                out,
                room,
            )
        }))?;
        pattern
            .map(|pattern| Str::new(Text::Wide(&pattern)))
            .transpose()
    })
}
