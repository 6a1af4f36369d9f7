//! The names of months, weekdays and the like, which calendars and date formatters both have.

use super::date_formatter::DateFormatter;
use super::{Format, Settings};
use crate::foundation::MethodTable;
use crate::foundation::locales::calendar::Calendar;
use crate::foundation::locales::zone::Rules;
use crate::object::Retained;
use crate::values::Result;
use crate::values::collection::{Array, Items};
use crate::values::string::Str;

const HALVES_OF_DAY: i32 = 5;

/// ICU counts weekdays from 1.
fn first_index(kind: i32) -> i32 {
    matches!(kind, 3 | 4 | 9 | 13..=15).into()
}

impl Format {
    fn symbols(&self, kind: i32) -> Result<Retained<Array>> {
        self.with_icu(|icu| {
            let indexes = first_index(kind)..icu.count_symbols(kind)?;
            let symbols: Result<Items> = indexes
                .map(|index| Ok(icu.symbol(kind, index)?.into_object()))
                .collect();
            Ok(Array::new(symbols?))
        })
    }

    fn half_of_day(&self, index: i32) -> Result<Retained<Str>> {
        self.with_icu(|icu| icu.symbol(HALVES_OF_DAY, index))
    }
}

fn format_of(calendar: &Calendar) -> Format {
    let settings = Settings {
        calendar: Some((calendar.system(), calendar.locale_identifier())),
        ..Settings::default()
    };
    Format::new(settings, &calendar.locale(), Rules::gmt())
}

fn units(symbol: &Str) -> Result<Vec<u16>> {
    Ok(symbol.try_view()?.text().units().collect())
}

/// An empty run brings back the locale's own.
fn replace_run(formatter: &DateFormatter, start: (i32, i32), run: Vec<Vec<u16>>) {
    formatter.settings.change(|settings| match run.is_empty() {
        true => _ = settings.symbols.remove(&start),
        false => _ = settings.symbols.insert(start, run),
    });
}

fn replace(formatter: &DateFormatter, kind: i32, symbols: Option<&Array>) -> Result<()> {
    let mut run = Vec::new();
    if let Some(symbols) = symbols {
        for symbol in symbols.slice(0..symbols.len(), 0)?.iter() {
            run.push(units(symbol.expect()?)?);
        }
    }
    replace_run(formatter, (kind, first_index(kind)), run);
    Ok(())
}

fn replace_half_of_day(formatter: &DateFormatter, index: i32, symbol: Option<&Str>) -> Result<()> {
    let run = Vec::from_iter(symbol.map(units).transpose()?);
    replace_run(formatter, (HALVES_OF_DAY, index), run);
    Ok(())
}

/// Each list has ICU's number for its kind, and each half of the day its index.
macro_rules! symbols {
    (lists { $($list:literal = $kind:literal,)* } halves { $($half:literal = $index:literal,)* }) => {
        pub(crate) fn calendar_methods(table: &mut MethodTable<'_, Calendar>) {
            $(table.property($list, |this: &Calendar| format_of(this).symbols($kind)).copy();)*
            $(table.property($half, |this: &Calendar| format_of(this).half_of_day($index)).copy();)*
        }

        pub(crate) fn formatter_methods(table: &mut MethodTable<'_, DateFormatter>) {
            $((table.property($list, |this: &DateFormatter| this.format()?.symbols($kind)))
                .setter(|this: &DateFormatter, symbols: Option<&Array>| replace(this, $kind, symbols))
                .copy();)*
            $((table.property($half, |this: &DateFormatter| this.format()?.half_of_day($index)))
                .setter(|this: &DateFormatter, symbol: Option<&Str>| replace_half_of_day(this, $index, symbol))
                .copy();)*
        }

        /// The properties that the program has set, for an archive.
        pub(super) fn replaced(format: &Format) -> Result<Vec<(&'static str, Retained)>> {
            let (chosen, mut values) = (&format.settings.symbols, Vec::new());
            $(if chosen.keys().any(|key| key.0 == $kind) {
                values.push(($list, format.symbols($kind)?.into_object()));
            })*
            $(if chosen.contains_key(&(HALVES_OF_DAY, $index)) {
                values.push(($half, format.half_of_day($index)?.into_object()));
            })*
            Ok(values)
        }

        /// Sets the property of that name, if there is one.
        pub(super) fn restore(formatter: &DateFormatter, name: &str, value: &crate::object::Object) -> Result<()> {
            match name {
                $($list => replace(formatter, $kind, Some(value.expect()?)),)*
                $($half => replace_half_of_day(formatter, $index, Some(value.expect()?)),)*
                _ => Ok(()),
            }
        }
    };
}

symbols! {
    lists {
        "eraSymbols" = 0,
        "monthSymbols" = 1,
        "shortMonthSymbols" = 2,
        "weekdaySymbols" = 3,
        "shortWeekdaySymbols" = 4,
        "longEraSymbols" = 7,
        "veryShortMonthSymbols" = 8,
        "veryShortWeekdaySymbols" = 9,
        "standaloneMonthSymbols" = 10,
        "shortStandaloneMonthSymbols" = 11,
        "veryShortStandaloneMonthSymbols" = 12,
        "standaloneWeekdaySymbols" = 13,
        "shortStandaloneWeekdaySymbols" = 14,
        "veryShortStandaloneWeekdaySymbols" = 15,
        "quarterSymbols" = 16,
        "shortQuarterSymbols" = 17,
        "standaloneQuarterSymbols" = 18,
        "shortStandaloneQuarterSymbols" = 19,
    }
    halves {
        "AMSymbol" = 0,
        "PMSymbol" = 1,
    }
}
