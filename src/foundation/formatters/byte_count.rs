//! NSByteCountFormatter. The number follows the current locale, and the words are English.

use std::cell::Cell;

use crate::foundation::coder::{Coder, key};
use crate::foundation::locales::Formatter;
use crate::foundation::localized::CurrentLocale;
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{Object, Retained, class};
use crate::values::abi::Zone;
use crate::values::decimal::{Decimal, Rounding};
use crate::values::format::Symbols;
use crate::values::string::{Builder, Str, Text};
use crate::values::{Number, Result, messages};

class! {
    pub(super) struct ByteCountFormatter("NSByteCountFormatter"): Formatter {
        units: Cell<usize>,
        count_style: Cell<isize>,
        context: Cell<isize>,
        allows_words: Cell<bool> = Cell::new(true),
        includes_unit: Cell<bool> = Cell::new(true),
        includes_count: Cell<bool> = Cell::new(true),
        is_adaptive: Cell<bool> = Cell::new(true),
        includes_actual_count: Cell<bool>,
        pads_with_zeros: Cell<bool>,
    }
}

type Instance = Retained<ByteCountFormatter>;

messages! {
    fn init(formatter: Instance) -> Option<Instance> = "init";
    fn string_from_count(formatter: &ByteCountFormatter, count: i64) -> Option<Retained<Str>> = "stringFromByteCount:";
    fn long_long_value(number: &Number) -> i64 = "longLongValue";
}

/// Each has the bit of its place among the allowed units, and the last all the higher bits too.
const PREFIXES: [u8; 9] = *b" KMGTPEZY";

/// A count in some unit, rounded to `places`.
struct Amount {
    value: Decimal,
    unit: usize,
    places: usize,
}

impl ByteCountFormatter {
    fn allows(&self, unit: usize) -> bool {
        let bits = if unit == PREFIXES.len() - 1 { 0xff } else { 1 };
        self.units.get() & 0xffff == 0 || self.units.get() & bits << unit != 0
    }

    fn size_of(&self, unit: usize) -> i128 {
        let is_binary = matches!(self.count_style.get(), 1 | 3);
        i128::pow(if is_binary { 1024 } else { 1000 }, unit as u32)
    }

    fn in_unit(&self, count: i64, unit: usize) -> Amount {
        let (magnitude, size) = (i128::from(count).abs(), self.size_of(unit));
        let places = match unit {
            0 => 0,
            _ if self.is_adaptive.get() => (unit - 1).min(2),
            _ if magnitude == 0 => 2,
            // For three significant digits.
            _ => (0..)
                .take_while(|&places| magnitude * 10_i128.pow(places) < 100 * size)
                .count(),
        };
        let exact = Decimal::from(i128::from(count)).divided_by(size.into(), Rounding::Plain);
        let value = exact.value.round(places as isize, Rounding::Plain);
        Amount {
            value,
            unit,
            places,
        }
    }

    /// In the largest unit that it fills once it is rounded.
    fn amount(&self, count: i64) -> Amount {
        let mut allowed = (0..PREFIXES.len()).filter(|&unit| self.allows(unit));
        let mut amount = self.in_unit(count, allowed.next().unwrap_or(0));
        for unit in allowed {
            if amount.value.to_f64().abs() < self.size_of(unit - amount.unit) as f64 {
                break;
            }
            amount = self.in_unit(count, unit);
        }
        amount
    }

    fn write_number(&self, out: &mut Builder, amount: &Amount, symbols: Option<&Symbols>) {
        let mut plain = Builder::new();
        amount.value.describe(&mut plain, Text::Ascii(b"."));
        if self.pads_with_zeros.get() && amount.places != 0 {
            let point = plain.text().position(|unit| unit == b'.'.into());
            let end = point.unwrap_or(plain.len()) + 1 + amount.places;
            plain.push_repeated(b'.', point.is_none().into());
            plain.push_repeated(b'0', end - plain.len());
        }
        match symbols {
            Some(symbols) => symbols.write(out, plain.text()),
            None => out.push(plain.text()),
        }
    }

    fn text(&self, count: i64) -> Result<Retained<Str>> {
        let (has_count, has_unit) = (self.includes_count.get(), self.includes_unit.get());
        if count == 0 && self.allows_words.get() && has_count && has_unit {
            let is_in_bytes = self.allows(0) && !self.allows(1);
            return Ok(Str::from_str(if is_in_bytes {
                "Zero bytes"
            } else {
                "Zero KB"
            }));
        }
        let (amount, symbols) = (self.amount(count), CurrentLocale::get().rules().symbols()?);
        let bytes = if count.unsigned_abs() == 1 {
            "byte"
        } else {
            "bytes"
        };
        Str::build(|out| {
            if has_count {
                self.write_number(out, &amount, symbols.as_ref());
                out.push_repeated(b' ', has_unit.into());
            }
            match amount.unit {
                _ if !has_unit => {}
                0 => out.push_str(bytes),
                unit => out.push_ascii(&[PREFIXES[unit], b'B']),
            }
            if self.includes_actual_count.get() && has_count && has_unit && amount.unit != 0 {
                out.push_str(" (");
                self.write_number(out, &self.in_unit(count, 0), symbols.as_ref());
                [" ", bytes, ")"]
                    .into_iter()
                    .for_each(|text| out.push_str(text));
            }
        })
    }

    /// Each with its key in an archive, which says whether it differs from its default.
    fn switches(&self) -> [(&'static Str, &Cell<bool>, bool); 6] {
        [
            (key!("NSNoNonnumeric"), &self.allows_words, true),
            (key!("NSNoUnit"), &self.includes_unit, true),
            (key!("NSNoCount"), &self.includes_count, true),
            (key!("NSNoAdaptive"), &self.is_adaptive, true),
            (key!("NSActual"), &self.includes_actual_count, false),
            (key!("NSZeroPad"), &self.pads_with_zeros, false),
        ]
    }
}

pub(super) fn methods(table: &mut MethodTable<'_, ByteCountFormatter>) {
    table.field("allowedUnits", |this| &this.units);
    table.field("countStyle", |this| &this.count_style);
    table.field("formattingContext", |this| &this.context);
    table.field("allowsNonnumericFormatting", |this| &this.allows_words);
    table.field("includesUnit", |this| &this.includes_unit);
    table.field("includesCount", |this| &this.includes_count);
    table.field("isAdaptive", |this| &this.is_adaptive);
    table.field("includesActualByteCount", |this| {
        &this.includes_actual_count
    });
    table.field("zeroPadsFractionDigits", |this| &this.pads_with_zeros);

    method!(table, "stringFromByteCount:", ByteCountFormatter::text);
    method!(
        table,
        "stringForObjectValue:",
        |this: &ByteCountFormatter, value: Option<&Object>| {
            string_from_count(this, long_long_value(value?.cast_or_proxy()?))
        }
    );
    let in_style = |class: ClassOf<ByteCountFormatter>, count: i64, style: isize| {
        let formatter = init(class.alloc()?)?;
        formatter.count_style.set(style);
        string_from_count(&formatter, count)
    };
    class_method!(table, "stringFromByteCount:countStyle:", in_style);
    method!(
        table,
        "copyWithZone:",
        |this: &ByteCountFormatter, _: Zone| {
            let copy = init(ClassOf::of(this).alloc()?)?;
            copy.units.set(this.units.get());
            copy.count_style.set(this.count_style.get());
            copy.context.set(this.context.get());
            for (new, old) in copy.switches().into_iter().zip(this.switches()) {
                new.1.set(old.1.get());
            }
            Some(copy)
        }
    );
}

pub(super) fn coding(table: &mut MethodTable<'_, ByteCountFormatter>) {
    table.adopts_secure_coding();
    method!(
        table,
        "encodeWithCoder:",
        |this: &ByteCountFormatter, coder: &Coder| {
            let numbers = [
                (key!("NSUnits"), this.units.get() as i32),
                (key!("NSKBSize"), this.count_style.get() as i32),
                (key!("NSFormattingContext"), this.context.get() as i32),
            ];
            for (key, value) in numbers.into_iter().filter(|&(_, value)| value != 0) {
                coder.encode_i32(key, value);
            }
            for (key, switch, default) in this.switches() {
                if switch.get() != default {
                    coder.encode_bool(key, true);
                }
            }
        }
    );
    method!(table, "initWithCoder:", |this: Instance, coder: &Coder| {
        this.units
            .set(coder.decode_i32(key!("NSUnits")) as u32 as usize);
        this.count_style
            .set(coder.decode_i32(key!("NSKBSize")) as isize);
        this.context
            .set(coder.decode_i32(key!("NSFormattingContext")) as isize);
        for (key, switch, default) in this.switches() {
            switch.set(default != coder.decode_bool(key));
        }
        (!coder.has_failed()).then_some(this)
    });
}
