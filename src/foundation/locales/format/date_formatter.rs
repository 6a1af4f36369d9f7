//! NSDateFormatter.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Format, Leniency, Pattern, Settings, Time, symbols, udat};
use crate::class::Class;
use crate::foundation::coder::{Coder, key};
use crate::foundation::error::{ErrorObject, ErrorOut, NSCocoaErrorDomain};
use crate::foundation::locales::calendar::Calendar;
use crate::foundation::locales::sharing::Versioned;
use crate::foundation::locales::{Formatter, Locale, TimeZone};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{BuiltinClass, Object, Retained, Strong, View, class};
use crate::values::abi::{Out, Zone};
use crate::values::collection::{Array, Dictionary, Mutability};
use crate::values::range::NSRange;
use crate::values::string::{Str, Text, within};
use crate::values::{Date, Number, Result, messages};

class! {
    pub(crate) struct DateFormatter("NSDateFormatter"): Formatter {
        pub(super) settings: Versioned<Settings>,
        /// nil for the current one.
        locale: Strong<Locale>,
        /// nil for whichever is the default.
        zone: Strong<TimeZone>,
        generates_calendar_dates: AtomicBool,
    }
}

/// `NSDateFormatterBehavior10_4`, the only one there is.
const BEHAVIOR: usize = 1040;
/// 15 October 1582.
const GREGORIAN_REFORM: f64 = -13_197_600_000.0;
const FORMATTING_ERROR: isize = 2048;

type IdOut<'a> = Out<'a, *const Object>;

/// Works out a value, and then changes one setting to it.
macro_rules! set {
    ($this:ident.$field:ident = $value:expr) => {{
        let value = $value;
        $this.settings.change(|settings| settings.$field = value)
    }};
}

impl DateFormatter {
    fn locale(&self) -> Retained<Locale> {
        self.locale.get().unwrap_or_else(Locale::current)
    }

    #[inline]
    pub(super) fn format(&self) -> Result<Format> {
        Ok(Format {
            locale: self.locale().shared_identifier(),
            zone: TimeZone::rules_or_default(self.zone.get())?,
            settings: self.settings.get(),
        })
    }

    fn pattern(&self) -> Result<Retained<Str>> {
        match &self.settings.get().pattern {
            Some(pattern) => Str::new(Text::Wide(&pattern.units)),
            None => self.format()?.with_icu(|icu| icu.pattern()),
        }
    }

    fn set_pattern(&self, pattern: Option<&Str>) -> Result<()> {
        let pattern = pattern
            .map(Str::try_view)
            .transpose()?
            .map(|pattern| Pattern::new(pattern.text()));
        set!(self.pattern = pattern);
        Ok(())
    }

    fn calendar(&self) -> Result<Retained<Calendar>> {
        let (system, locale) = match &self.settings.get().calendar {
            Some((system, locale)) => (*system, Locale::new(&locale.to_string_lossy())),
            None => (self.locale().calendar_system()?, self.locale()),
        };
        Ok(Calendar::new(system, locale, self.zone.get()))
    }

    fn set_calendar(&self, calendar: Option<&Calendar>) {
        let calendar = calendar.map(|calendar| (calendar.system(), calendar.locale_identifier()));
        set!(self.calendar = calendar);
    }

    /// The date that a part of a string begins with, and how long it is.
    fn parse(
        &self,
        string: &Str,
        range: Option<NSRange>,
    ) -> Result<Option<(Retained<Date>, usize)>> {
        let (format, contents) = (self.format()?, string.try_view()?);
        let text = contents.text();
        let parsed = match range {
            Some(range) => {
                format.parse(text.slice(within(&std::ops::Range::from(range), text.len())?))?
            }
            None => format
                .parse(text)?
                .filter(|&(_, length)| length == text.len()),
        };
        Ok(parsed.map(|(time, length)| (Date::new(time), length)))
    }
}

fn leniency(is_lenient: bool) -> Leniency {
    if is_lenient {
        Leniency::Lenient
    } else {
        Leniency::Strict
    }
}

macro_rules! date_settings {
    ($table:ident; $($name:literal: $field:ident, |$settings:ident| $value:expr;)*) => {$(
        ($table.property($name, |this: &DateFormatter| {
            let $settings = this.settings.get();
            $value.map(Time::date)
        }))
        .setter(|this: &DateFormatter, date: Option<&Date>| set!(this.$field = date.map(Time::of)))
        .copy();
    )*};
}

pub(crate) fn methods(table: &mut MethodTable<'_, DateFormatter>) {
    settings(table);
    converting(table);
    method!(table, "copyWithZone:", |this: &DateFormatter, _: Zone| {
        let copy = ClassOf::of(this).alloc()?;
        copy.settings.assign(&this.settings);
        copy.locale.set(this.locale.get());
        copy.zone.set(this.zone.get());
        (copy.generates_calendar_dates).store(this.generates_calendar_dates.load(Relaxed), Relaxed);
        Some(copy)
    });
    table.adopts_secure_coding();
    method!(table, "encodeWithCoder:", encode);
    method!(
        table,
        "initWithCoder:",
        |this: Retained<DateFormatter>, coder: &Coder| {
            let classes = [
                Dictionary::CLASS,
                Array::CLASS,
                Str::CLASS,
                Number::CLASS,
                Date::CLASS,
                Locale::CLASS,
                TimeZone::CLASS,
                Calendar::CLASS,
            ];
            let attributes = coder
                .decode_among::<Dictionary>(key!("NS.attributes"), &classes)
                .or_else(|| coder.missing(key!("NS.attributes")))?;
            coder.expect_hashable()?;
            restore(&this, &attributes)
                .map_or_else(|error| coder.corrupt(error.reason()), |()| Some(this))
        }
    );
}

fn settings(table: &mut MethodTable<'_, DateFormatter>) {
    table
        .property("dateFormat", DateFormatter::pattern)
        .setter(DateFormatter::set_pattern)
        .copy();
    (table.property("dateStyle", |this: &DateFormatter| {
        this.settings.get().date_style
    }))
    .setter(|this: &DateFormatter, style: usize| {
        this.settings
            .change(|settings| (settings.date_style, settings.pattern) = (style, None))
    });
    (table.property("timeStyle", |this: &DateFormatter| {
        this.settings.get().time_style
    }))
    .setter(|this: &DateFormatter, style: usize| {
        this.settings
            .change(|settings| (settings.time_style, settings.pattern) = (style, None))
    });
    (table.property("locale", DateFormatter::locale))
        .setter(|this: &DateFormatter, locale: Option<&Locale>| {
            this.locale.set(locale.map(Locale::retain))
        })
        .copy();
    (table.property("timeZone", |this: &DateFormatter| {
        this.zone.get().map_or_else(TimeZone::default, Ok)
    }))
    .setter(|this: &DateFormatter, zone: Option<&TimeZone>| {
        this.zone.set(zone.map(TimeZone::retain))
    })
    .copy();
    table
        .property("calendar", DateFormatter::calendar)
        .setter(DateFormatter::set_calendar)
        .copy();
    (table.property("isLenient", |this: &DateFormatter| {
        this.settings.get().leniency == Leniency::Lenient
    }))
    .setter(|this: &DateFormatter, is_lenient: bool| set!(this.leniency = leniency(is_lenient)));
    (table.property("doesRelativeDateFormatting", |this: &DateFormatter| {
        this.settings.get().is_relative
    }))
    .setter(|this: &DateFormatter, is_relative: bool| set!(this.is_relative = is_relative));
    (table.property("formattingContext", |this: &DateFormatter| {
        this.settings.get().context
    }))
    .setter(|this: &DateFormatter, context: isize| set!(this.context = context));
    date_settings! { table;
        "defaultDate": default_date, |settings| settings.default_date;
        "twoDigitStartDate": two_digit_start, |settings| Some(settings.two_digit_start());
        "gregorianStartDate": gregorian_start, |settings| settings.gregorian_start.or(Some(Time(GREGORIAN_REFORM.to_bits())));
    }
    table.field("generatesCalendarDates", |this| {
        &this.generates_calendar_dates
    });
    table
        .property("formatterBehavior", |_: &DateFormatter| BEHAVIOR)
        .setter(|_: &DateFormatter, _: usize| {});
    table
        .class_property("defaultFormatterBehavior", |_: &Class| BEHAVIOR)
        .setter(|_: &Class, _: usize| {});

    class_method!(
        table,
        "dateFormatFromTemplate:options:locale:",
        |_: &Class, template: &Str, _: usize, locale: Option<&Locale>| {
            udat::best_pattern(
                template,
                locale
                    .map_or_else(Locale::system, Locale::retain)
                    .shared_identifier(),
            )
        }
    );
    method!(
        table,
        "setLocalizedDateFormatFromTemplate:",
        |this: &DateFormatter, template: &Str| {
            let locale = match &this.settings.get().calendar {
                Some((system, _)) => system.locale(this.locale().identifier())?.into(),
                None => this.locale().shared_identifier(),
            };
            this.set_pattern(udat::best_pattern(template, locale)?.as_deref())
        }
    );
}

messages! {
    fn string_for(formatter: &Formatter, value: Option<&Object>) -> Option<Retained<Str>> = "stringForObjectValue:";
}

fn converting(table: &mut MethodTable<'_, DateFormatter>) {
    method!(
        table,
        "stringForObjectValue:",
        |this: &DateFormatter, value: Option<&Object>| {
            value
                .and_then(Object::cast_or_proxy::<Date>)
                .map(|date| this.format()?.string(date.seconds()))
                .transpose()
        }
    );
    method!(
        table,
        "stringFromDate:",
        |this: &DateFormatter, date: Option<&Object>| string_for(this, date)
    );
    class_method!(
        table,
        "localizedStringFromDate:dateStyle:timeStyle:",
        |_: &Class, date: Option<&Date>, date_style: usize, time_style: usize| {
            date.map(|date| {
                Format::of_styles(date_style, time_style, &Locale::current())?
                    .string(date.seconds())
            })
            .transpose()
        }
    );
    method!(
        table,
        "dateFromString:",
        |this: &DateFormatter, string: Option<&Str>| {
            Result::Ok(
                string
                    .map_or(Ok(None), |string| this.parse(string, None))?
                    .map(|(date, _)| date),
            )
        }
    );
    method!(
        table,
        "getObjectValue:forString:errorDescription:",
        |this: &DateFormatter, value: IdOut, string: &Str, reason: IdOut| {
            Result::Ok(give(
                this.parse(string, None)?.map(|(date, _)| date),
                string,
                value,
                reason,
            ))
        }
    );
    method!(
        table,
        "getObjectValue:forString:range:error:",
        |this: &DateFormatter, value: IdOut, string: &Str, range: Out<NSRange>, error: ErrorOut| {
            // SAFETY: the range is `inout`.
            let part = unsafe { range.read() };
            let Some((date, length)) = this.parse(string, part)? else {
                let details = Dictionary::new(
                    &[key!("NSLocalizedDescription").as_object().retain()],
                    &[complaint(string)],
                )?;
                let failure = ErrorObject::new(
                    NSCocoaErrorDomain.as_str(),
                    FORMATTING_ERROR,
                    Some(&details),
                );
                failure
                    .into_iter()
                    .for_each(|failure| error.set(failure.into_object().autorelease()));
                return Ok(false);
            };
            part.inspect(|part| range.set(NSRange { length, ..*part }));
            Result::Ok(give(Some(date), string, value, Out::NOWHERE))
        }
    );
}

fn complaint(string: &Str) -> Retained {
    Str::from_str(&format!("The value “{string}” is invalid.")).into_object()
}

/// Ends `getObjectValue:forString:errorDescription:`.
pub(super) fn give(
    date: Option<Retained<Date>>,
    string: &Str,
    value: IdOut,
    reason: IdOut,
) -> bool {
    let is_date = date.is_some();
    match date {
        Some(date) => value.set(date.into_object().autorelease()),
        None => reason.set(complaint(string).autorelease()),
    }
    is_date
}

fn encode(this: &DateFormatter, coder: &Coder) -> Result<()> {
    let format = this.format()?;
    let settings = &*format.settings;
    let number = |value: i64| Some(Number::new(value).into_object());
    let flag = |flag| Some(Number::boolean(flag).as_object().retain());
    let date = |time: Option<Time>| time.map(|time| time.date().into_object());
    let attributes = [
        ("formatterBehavior", number(BEHAVIOR as i64)),
        ("dateStyle", number(settings.date_style as i64)),
        ("timeStyle", number(settings.time_style as i64)),
        ("formattingContext", number(settings.context as i64)),
        ("lenient", flag(settings.leniency == Leniency::Lenient)),
        ("doesRelativeDateFormatting", flag(settings.is_relative)),
        (
            "dateFormat",
            settings
                .pattern
                .is_some()
                .then(|| this.pattern())
                .transpose()?
                .map(Retained::into_object),
        ),
        (
            "calendar",
            settings
                .calendar
                .is_some()
                .then(|| this.calendar())
                .transpose()?
                .map(Retained::into_object),
        ),
        ("locale", this.locale.get().map(Retained::into_object)),
        ("timeZone", this.zone.get().map(Retained::into_object)),
        ("defaultDate", date(settings.default_date)),
        ("twoDigitStartDate", date(settings.two_digit_start)),
        ("gregorianStartDate", date(settings.gregorian_start)),
    ];
    let attributes = attributes
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .chain(symbols::replaced(&format)?);
    let (keys, values): (Vec<_>, Vec<_>) = attributes
        .map(|(name, value)| (Str::from_str(name).into_object(), value))
        .unzip();
    let attributes = Dictionary::new(&keys, &values)?.duplicate(Mutability::Mutable)?;
    coder.encode(key!("NS.attributes"), Some(&*attributes));
    coder.encode(key!("NS.format"), Some(&*this.pattern()?));
    coder.encode_bool(key!("NS.natural"), false);
    Ok(())
}

fn restore(this: &DateFormatter, attributes: &Dictionary) -> Result<()> {
    let (keys, values) = attributes.keys_and_values()?;
    for (key, value) in keys.iter().zip(values.iter()) {
        let number = || Result::<_>::Ok(value.expect::<Number>()?.value()?.to_i64());
        let time = || value.expect().map(Time::of).map(Some);
        match &*key.expect::<Str>()?.to_string() {
            "dateStyle" => set!(this.date_style = number()? as usize),
            "timeStyle" => set!(this.time_style = number()? as usize),
            "formattingContext" => set!(this.context = number()? as isize),
            "lenient" => set!(this.leniency = leniency(number()? != 0)),
            "doesRelativeDateFormatting" => set!(this.is_relative = number()? != 0),
            "defaultDate" => set!(this.default_date = time()?),
            "twoDigitStartDate" => set!(this.two_digit_start = time()?),
            "gregorianStartDate" => set!(this.gregorian_start = time()?),
            // Stored archives of objrt's may have the second name.
            "dateFormat" | "dateFormat_10_4" => this.set_pattern(Some(value.expect()?))?,
            "calendar" => this.set_calendar(Some(value.expect()?)),
            "locale" => this.locale.set(Some(value.expect::<Locale>()?.retain())),
            "timeZone" => this.zone.set(Some(value.expect::<TimeZone>()?.retain())),
            name => symbols::restore(this, name, value)?,
        }
    }
    Ok(())
}
