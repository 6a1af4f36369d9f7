//! What a locale says under each key.

use std::ffi::c_char;
use std::ptr;

use super::Locale;
use super::identifier::{self, Subtag};
use crate::foundation::constants::string_constants;
use crate::foundation::locales::calendar::Calendar;
use crate::foundation::locales::numbers::{self, Symbol};
use crate::foundation::locales::text::{self, Name, UEnumeration};
use crate::foundation::{MethodTable, method};
use crate::object::{Retained, View};
use crate::sys::icu::{self, Owned};
use crate::values::charset::{CharSet, CodePointSet};
use crate::values::string::{Str, Text};
use crate::values::{Number, Result, messages};

string_constants! {
    pub(crate) NSLocaleIdentifier = "kCFLocaleIdentifierKey",
    pub(crate) NSLocaleLanguageCode = "kCFLocaleLanguageCodeKey",
    pub(crate) NSLocaleCountryCode = "kCFLocaleCountryCodeKey",
    pub(crate) NSLocaleScriptCode = "kCFLocaleScriptCodeKey",
    pub(crate) NSLocaleVariantCode = "kCFLocaleVariantCodeKey",
    pub(crate) NSLocaleExemplarCharacterSet = "kCFLocaleExemplarCharacterSetKey",
    pub(crate) NSLocaleCalendar = "kCFLocaleCalendarKey",
    pub(crate) NSLocaleCollationIdentifier = "collation",
    pub(crate) NSLocaleUsesMetricSystem = "kCFLocaleUsesMetricSystemKey",
    pub(crate) NSLocaleMeasurementSystem = "kCFLocaleMeasurementSystemKey",
    pub(crate) NSLocaleDecimalSeparator = "kCFLocaleDecimalSeparatorKey",
    pub(crate) NSLocaleGroupingSeparator = "kCFLocaleGroupingSeparatorKey",
    pub(crate) NSLocaleCurrencySymbol = "kCFLocaleCurrencySymbolKey",
    pub(crate) NSLocaleCurrencyCode = "currency",
    pub(crate) NSLocaleCollatorIdentifier = "kCFLocaleCollatorIdentifierKey",
    pub(crate) NSLocaleQuotationBeginDelimiterKey = "kCFLocaleQuotationBeginDelimiterKey",
    pub(crate) NSLocaleQuotationEndDelimiterKey = "kCFLocaleQuotationEndDelimiterKey",
    pub(crate) NSLocaleAlternateQuotationBeginDelimiterKey = "kCFLocaleAlternateQuotationBeginDelimiterKey",
    pub(crate) NSLocaleAlternateQuotationEndDelimiterKey = "kCFLocaleAlternateQuotationEndDelimiterKey",
}

icu::objects! {
    ULocaleData => ulocdata_close;
    USet => uset_close;
}
icu::functions! {
    unsafe fn ucurr_forLocale(locale: Name, out: *mut u16, room: i32; status) -> i32;
    fn ulocdata_open(locale: Name; status) -> Option<Owned<ULocaleData>>;
    unsafe fn ulocdata_getDelimiter(data: &ULocaleData, which: i32, out: *mut u16, room: i32; status) -> i32;
    unsafe fn ulocdata_getExemplarSet(data: &ULocaleData, into: *mut c_char, options: u32, which: i32; status) -> Option<Owned<USet>>;
    fn ulocdata_getMeasurementSystem(locale: Name; status) -> i32;
    fn uset_getItemCount(set: &USet) -> i32;
    unsafe fn uset_getItem(set: &USet, index: i32, first: &mut i32, last: &mut i32, out: *mut u16, room: i32; status) -> i32;
    fn ucal_getKeywordValuesForLocale(keyword: Name, locale: Name, only_usual: i8; status) -> Option<Owned<UEnumeration>>;
}

impl Locale {
    /// Whether its numbers and dates are known without ICU.
    pub(crate) fn is_posix(&self) -> bool {
        self.identifier().to_bytes() == super::POSIX.as_bytes()
    }

    pub(crate) fn decimal_separator(&self) -> Result<Retained<Str>> {
        if self.is_posix() || self.identifier().is_empty() {
            return Ok(Str::from_str("."));
        }
        self.number_symbol(Symbol::DECIMAL_SEPARATOR)
    }

    pub(crate) fn calendar_identifier(&self) -> Result<String> {
        if self.is_posix() || self.identifier().is_empty() {
            return Ok("gregorian".into());
        }
        if let Some(chosen) = identifier::keyword(self.id(), c"calendar")? {
            return Ok(chosen);
        }
        let usual = icu::unless_refused(ucal_getKeywordValuesForLocale(
            c"calendar".into(),
            self.id(),
            1,
        ))?;
        Ok((text::listed(usual.flatten())?.into_iter().next())
            .unwrap_or_else(|| "gregorian".into()))
    }

    pub(super) fn value(&self, key: &str) -> Result<Option<Retained>> {
        let string = |text: Option<String>| text.map(|text| Str::from_str(&text));
        let name = key
            .strip_prefix("kCFLocale")
            .and_then(|key| key.strip_suffix("Key"));
        let text = match name.unwrap_or(key) {
            "Identifier" | "CollatorIdentifier" => Some(self.identifier_string()),
            "LanguageCode" => string(Subtag::Language.of(self.id())?),
            "ScriptCode" => string(Subtag::Script.of(self.id())?),
            "CountryCode" => string(Subtag::Region.of(self.id())?),
            "VariantCode" => string(Subtag::Variant.of(self.id())?),
            "calendar" => string(Some(self.calendar_identifier()?)),
            "collation" => {
                string(identifier::keyword(self.id(), c"collation")?.or(Some("standard".into())))
            }
            "currency" => self.currency_code()?,
            "DecimalSeparator" => Some(self.decimal_separator()?),
            "GroupingSeparator" => Some(self.number_symbol(Symbol::GROUPING_SEPARATOR)?),
            "CurrencySymbol" => Some(self.number_symbol(Symbol::CURRENCY)?),
            "QuotationBeginDelimiter" => Some(self.delimiter(0)?),
            "QuotationEndDelimiter" => Some(self.delimiter(1)?),
            "AlternateQuotationBeginDelimiter" => Some(self.delimiter(2)?),
            "AlternateQuotationEndDelimiter" => Some(self.delimiter(3)?),
            "MeasurementSystem" => Some(Str::from_str(self.measurement_system()?)),
            "UsesMetricSystem" => {
                return Ok(Some(
                    Number::boolean(self.measurement_system()? != "U.S.")
                        .retain()
                        .into_object(),
                ));
            }
            "Calendar" if name.is_some() => {
                return Ok(Some(Calendar::of_locale(self.twin())?.into_object()));
            }
            "ExemplarCharacterSet" => return Ok(Some(self.exemplars()?.into_object())),
            _ => None,
        };
        Ok(text.map(Retained::into_object))
    }

    /// For a value to refer to, since the locale may keep that value.
    fn twin(&self) -> Retained<Self> {
        Self::new(&self.identifier().to_string_lossy())
    }

    fn number_symbol(&self, symbol: Symbol) -> Result<Retained<Str>> {
        let format = numbers::open(numbers::DECIMAL_STYLE, self.id())?;
        Str::new(Text::Wide(&format.symbol(symbol)?))
    }

    fn currency_code(&self) -> Result<Option<Retained<Str>>> {
        // SAFETY: the buffer has that room.
        let code = icu::unless_refused(icu::written(|out, room| unsafe {
            ucurr_forLocale(self.id(), out, room)
        }))?;
        Ok(code
            .filter(|code| !code.is_empty())
            .map(|code| Str::from_str(&String::from_utf16_lossy(&code))))
    }

    fn delimiter(&self, which: i32) -> Result<Retained<Str>> {
        let data = icu::opened(ulocdata_open(self.id())?)?;
        // SAFETY: the buffer has that room.
        text::string(|out, room| unsafe { ulocdata_getDelimiter(&data, which, out, room) })
    }

    fn measurement_system(&self) -> Result<&'static str> {
        Ok(
            match icu::unless_refused(ulocdata_getMeasurementSystem(self.id()))? {
                Some(1) if !self.identifier().is_empty() => "U.S.",
                Some(2) => "U.K.",
                _ => "Metric",
            },
        )
    }

    /// The letters of the language, in both cases.
    fn exemplars(&self) -> Result<Retained<CharSet>> {
        const ADD_CASE_MAPPINGS: u32 = 4;
        let data = icu::opened(ulocdata_open(self.id())?)?;
        // SAFETY: given no set to fill, it opens one.
        let set = icu::opened(unsafe {
            ulocdata_getExemplarSet(&data, ptr::null_mut(), ADD_CASE_MAPPINGS, 0)
        }?)?;
        let mut members = CodePointSet::default();
        for index in 0..uset_getItemCount(&set)? {
            let (mut first, mut last) = (0, 0);
            // SAFETY: the buffer has that room.
            let string = icu::written(|out, room| unsafe {
                uset_getItem(&set, index, &mut first, &mut last, out, room)
            })?;
            if string.is_empty() {
                members.set_range(first as u32..last as u32 + 1, true);
            }
        }
        Ok(CharSet::new(members, false))
    }
}

messages! {
    fn object_for_key(locale: &Locale, key: &Str) -> Option<Retained> = "objectForKey:";
}

/// What `objectForKey:` gives, which a subclass may have overridden.
pub(super) fn ask<T: View>(locale: &Locale, key: &Str) -> Option<Retained<T>> {
    object_for_key(locale, key)?.downcast().ok()
}

macro_rules! string_properties {
    ($table:ident; $($name:literal => $key:ident,)*) => {$(
        $table.property($name, |this: &Locale| ask::<Str>(this, $key.as_str())).copy();
    )*};
}

pub(crate) fn methods(table: &mut MethodTable<'_, Locale>) {
    method!(
        table,
        "objectForKey:",
        |this: &Locale, key: Option<&Str>| match key {
            None => Ok(None),
            // A calendar can be changed, so each caller gets its own.
            Some(key) if key.equals(NSLocaleCalendar.as_str()) => this.value(&key.to_string()),
            Some(key) => Ok(this.lend(key)?.map(View::retain)),
        }
    );
    string_properties! { table;
        "languageCode" => NSLocaleLanguageCode,
        "countryCode" => NSLocaleCountryCode,
        "regionCode" => NSLocaleCountryCode,
        "scriptCode" => NSLocaleScriptCode,
        "variantCode" => NSLocaleVariantCode,
        "collationIdentifier" => NSLocaleCollationIdentifier,
        "collatorIdentifier" => NSLocaleCollatorIdentifier,
        "decimalSeparator" => NSLocaleDecimalSeparator,
        "groupingSeparator" => NSLocaleGroupingSeparator,
        "currencySymbol" => NSLocaleCurrencySymbol,
        "currencyCode" => NSLocaleCurrencyCode,
        "quotationBeginDelimiter" => NSLocaleQuotationBeginDelimiterKey,
        "quotationEndDelimiter" => NSLocaleQuotationEndDelimiterKey,
        "alternateQuotationBeginDelimiter" => NSLocaleAlternateQuotationBeginDelimiterKey,
        "alternateQuotationEndDelimiter" => NSLocaleAlternateQuotationEndDelimiterKey,
    }
    let language = |this: &Locale| {
        Str::from_str(&identifier::canonical_language(
            &this.identifier().to_string_lossy(),
        ))
    };
    table.property("languageIdentifier", language).copy();
    let calendar = |this: &Locale| Result::Ok(Str::from_str(&this.calendar_identifier()?));
    table.property("calendarIdentifier", calendar).copy();
    let exemplars = |this: &Locale| ask::<CharSet>(this, NSLocaleExemplarCharacterSet.as_str());
    table.property("exemplarCharacterSet", exemplars).copy();
    table.property("usesMetricSystem", |this: &Locale| {
        ask::<Number>(this, NSLocaleUsesMetricSystem.as_str())
            .map_or(Ok(false), |flag| Result::Ok(flag.value()?.is_nonzero()))
    });
}
