//! Locales, time zones, calendars and date formatters, on the system's ICU.
#![cfg_attr(not(feature = "core-foundation"), allow(dead_code, unused_imports))]

mod bisection;
mod calendar;
mod format;
mod formatter;
mod interval;
pub(crate) mod locale;
pub(crate) mod numbers;
pub(super) mod sharing;
pub(crate) mod text;
mod tokenizer;
mod ucal;
pub(crate) mod zone;

pub(crate) use formatter::Formatter;
pub(crate) use locale::Locale;
pub(crate) use tokenizer::Tokenizer;
pub(crate) use zone::TimeZone;

use super::areas::classes;
use crate::class::Area;
use crate::values::Date;
use calendar::{Calendar, components, conversions, matching, queries};
use format::{date_formatter, iso8601, symbols};

pub(super) const AREA: Area = Area {
    classes: classes! {
        Locale => locale::methods, locale::identifier::methods, locale::values::methods, locale::names::methods;
        TimeZone => zone::methods;
        Calendar => calendar::methods, queries::methods, conversions::methods, matching::methods, symbols::calendar_methods;
        components::Components => components::methods;
        interval::Interval => interval::methods;
        Formatter => formatter::methods;
        date_formatter::DateFormatter => date_formatter::methods, symbols::formatter_methods;
        iso8601::IsoFormatter => iso8601::methods;
        Tokenizer;

        Date => format::date_methods;
    },
    protocols: &[],
};
