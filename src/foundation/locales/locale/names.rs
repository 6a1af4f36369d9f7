//! The lists of codes, and their names in a locale's language.

use std::ffi::CStr;
use std::sync::Arc;

use super::Locale;
use super::identifier::{c_string, for_icu};
use super::values::*;
use crate::class::Class;
use crate::foundation::locales::sharing::Spares;
use crate::foundation::locales::text::{self, Constant, Name, UEnumeration};
use crate::foundation::{MethodTable, method};
use crate::object::immortal::Immortal;
use crate::object::{Object, Retained, View};
use crate::sys::icu::{self, Failure, Owned};
use crate::values::collection::Array;
use crate::values::string::{Literal, Str, Text};
use crate::values::{Result, messages};

icu::objects! { ULocaleDisplayNames => uldn_close; }
icu::functions! {
    unsafe fn uldn_openForContext(locale: Name, contexts: *const i32, count: i32; status) -> Option<Owned<ULocaleDisplayNames>>;
    unsafe fn uldn_localeDisplayName(names: &ULocaleDisplayNames, code: Name, out: *mut u16, room: i32; status) -> i32;
    unsafe fn uldn_languageDisplayName(names: &ULocaleDisplayNames, code: Name, out: *mut u16, room: i32; status) -> i32;
    unsafe fn uldn_scriptDisplayName(names: &ULocaleDisplayNames, code: Name, out: *mut u16, room: i32; status) -> i32;
    unsafe fn uldn_regionDisplayName(names: &ULocaleDisplayNames, code: Name, out: *mut u16, room: i32; status) -> i32;
    unsafe fn uldn_variantDisplayName(names: &ULocaleDisplayNames, code: Name, out: *mut u16, room: i32; status) -> i32;
    unsafe fn uldn_keyValueDisplayName(names: &ULocaleDisplayNames, key: Name, code: Name, out: *mut u16, room: i32; status) -> i32;
    fn ucurr_getName(code: &[u16; 4], locale: Name, style: i32, is_choice: &mut i8, length: &mut i32; status) -> *const u16;
    fn ucurr_openISOCurrencies(kinds: u32; status) -> Option<Owned<UEnumeration>>;
    fn uloc_countAvailable() -> i32;
    fn uloc_getAvailable(index: i32) -> Constant;
    fn uloc_getISOLanguages() -> Codes;
    fn uloc_getISOCountries() -> Codes;
}

/// A constant list that ends in null.
#[repr(transparent)]
struct Codes(*const Constant);

impl Codes {
    fn into_array(self) -> Retained<Array> {
        // SAFETY: nothing is read past the end.
        text::array((0..).map_while(|index| unsafe { self.0.add(index).read() }.get()))
    }
}

pub(crate) fn available() -> Result<Retained<Array>> {
    static LIST: Immortal<Array> = Immortal::new();
    LIST.cached(|| {
        let names: Result<Vec<_>, Failure> =
            (0..uloc_countAvailable()?).map(uloc_getAvailable).collect();
        Ok(text::array(names?.into_iter().filter_map(Constant::get)))
    })
}

pub(crate) fn languages() -> Result<Retained<Array>> {
    static LIST: Immortal<Array> = Immortal::new();
    LIST.cached(|| Ok(uloc_getISOLanguages()?.into_array()))
}

pub(crate) fn countries() -> Result<Retained<Array>> {
    static LIST: Immortal<Array> = Immortal::new();
    LIST.cached(|| Ok(uloc_getISOCountries()?.into_array()))
}

pub(crate) fn currencies(only_common: bool) -> Result<Retained<Array>> {
    const ALL: u32 = i32::MAX as u32;
    const COMMON_AND_CURRENT: u32 = 1 | 8;
    static LISTS: [Immortal<Array>; 2] = [const { Immortal::new() }; 2];
    let kinds = if only_common { COMMON_AND_CURRENT } else { ALL };
    LISTS[usize::from(only_common)]
        .cached(|| Ok(text::array(text::listed(ucurr_openISOCurrencies(kinds)?)?)))
}

impl Locale {
    /// `None` if the code has no name.
    pub(crate) fn display_name(&self, key: &Str, code: &Str) -> Result<Option<Retained<Str>>> {
        const NO_SUBSTITUTE: i32 = 0x301;
        static SPARES: Spares<Arc<CStr>, Owned<ULocaleDisplayNames>> = Spares::new();
        let is = |wanted: &'static Literal| key.equals(wanted.as_str());
        let code = code.to_string();
        if is(NSLocaleCurrencyCode) || is(NSLocaleCurrencySymbol) {
            return self.currency_name(&code, is(NSLocaleCurrencyCode));
        }
        let first_subtag = code.split(['_', '-', '@']).next().unwrap_or_default();
        let code = c_string(&match () {
            () if is(NSLocaleLanguageCode) => first_subtag.to_ascii_lowercase(),
            () if is(NSLocaleCountryCode) || is(NSLocaleVariantCode) => code.to_ascii_uppercase(),
            () => code,
        });
        if code.is_empty() {
            return Ok(None);
        }
        // SAFETY: there is one context.
        let open = || icu::opened(unsafe { uldn_openForContext(self.id(), &NO_SUBSTITUTE, 1) }?);
        let code = for_icu(&code);
        let keyword = if is(NSLocaleCollationIdentifier) {
            c"collation"
        } else {
            c"calendar"
        }
        .into();
        // SAFETY: the buffer has that room.
        let write = |names: &ULocaleDisplayNames, out, room| unsafe {
            match () {
                () if is(NSLocaleIdentifier) || is(NSLocaleCollatorIdentifier) => {
                    uldn_localeDisplayName(names, code, out, room)
                }
                () if is(NSLocaleLanguageCode) => uldn_languageDisplayName(names, code, out, room),
                () if is(NSLocaleScriptCode) => uldn_scriptDisplayName(names, code, out, room),
                () if is(NSLocaleCountryCode) => uldn_regionDisplayName(names, code, out, room),
                () if is(NSLocaleVariantCode) => uldn_variantDisplayName(names, code, out, room),
                () if is(NSLocaleCollationIdentifier)
                    || is(NSLocaleCalendar)
                    || is(&CALENDAR_IDENTIFIER) =>
                {
                    uldn_keyValueDisplayName(names, keyword, code, out, room)
                }
                () => Ok(0),
            }
        };
        let name = SPARES.with(&self.shared_identifier(), open, |names| {
            icu::unless_refused(icu::written(|out, room| write(names, out, room)))
        })?;
        (name.filter(|name| !name.is_empty()))
            .map(|name| Str::new(Text::Wide(&name)))
            .transpose()
    }

    fn currency_name(&self, code: &str, is_long: bool) -> Result<Option<Retained<Str>>> {
        let Some(&[a, b, c]) = code.is_ascii().then_some(code.as_bytes()) else {
            return Ok(None);
        };
        let code = [a, b, c, 0].map(|letter| letter.to_ascii_uppercase().into());
        let mut length = 0;
        let name = icu::unless_refused(ucurr_getName(
            &code,
            self.id(),
            is_long.into(),
            &mut 0,
            &mut length,
        ))?;
        // SAFETY: it has that length, and is a constant or the code itself.
        let name = name.map(|name| unsafe { std::slice::from_raw_parts(name, length as usize) });
        (name.filter(|name| !is_long || **name != code[..3]))
            .map(|name| Str::new(Text::Wide(name)))
            .transpose()
    }
}

pub(crate) static CALENDAR_IDENTIFIER: Literal = Literal::new(c"calendar");

messages! {
    fn display_name(locale: &Locale, key: &Str, code: Option<&Object>) -> Option<Retained<Str>> = "displayNameForKey:value:";
}

macro_rules! localized_strings {
    ($table:ident; $($selector:literal => $key:ident,)*) => {$(
        method!($table, $selector, |this: &Locale, code: Option<&Object>| display_name(this, $key.as_str(), code));
    )*};
}

pub(crate) fn methods(table: &mut MethodTable<'_, Locale>) {
    method! { table, "displayNameForKey:value:", |this: &Locale, key: Option<&Str>, code: Option<&Object>| {
        key.zip(code.and_then(Str::of))
            .map_or(Ok(None), |(key, code)| this.display_name(key, code))
    }}
    localized_strings! { table;
        "localizedStringForLocaleIdentifier:" => NSLocaleIdentifier,
        "localizedStringForLanguageCode:" => NSLocaleLanguageCode,
        "localizedStringForCountryCode:" => NSLocaleCountryCode,
        "localizedStringForScriptCode:" => NSLocaleScriptCode,
        "localizedStringForVariantCode:" => NSLocaleVariantCode,
        "localizedStringForCalendarIdentifier:" => CALENDAR_IDENTIFIER,
        "localizedStringForCollationIdentifier:" => NSLocaleCollationIdentifier,
        "localizedStringForCurrencyCode:" => NSLocaleCurrencyCode,
        "localizedStringForCollatorIdentifier:" => NSLocaleCollatorIdentifier,
    }
    table
        .class_property("availableLocaleIdentifiers", |_: &Class| available())
        .copy();
    table
        .class_property("ISOLanguageCodes", |_: &Class| languages())
        .copy();
    table
        .class_property("ISOCountryCodes", |_: &Class| countries())
        .copy();
    table
        .class_property("ISOCurrencyCodes", |_: &Class| currencies(false))
        .copy();
    table
        .class_property("commonISOCurrencyCodes", |_: &Class| currencies(true))
        .copy();
}
