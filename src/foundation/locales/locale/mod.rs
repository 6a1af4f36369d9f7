//! NSLocale. A locale is only its identifier, so making one does not load ICU.

pub(crate) mod identifier;
pub(crate) mod names;
pub(crate) mod values;

use std::ffi::CStr;
use std::sync::Arc;

use super::calendar::System;
use super::text::{self, Name};
use crate::class::Class;
use crate::foundation::coder::{Coder, key};
use crate::foundation::constants::string_constants;
use crate::foundation::localized::Language;
use crate::foundation::{MethodTable, factories, method};
use crate::object::immortal::Immortal;
use crate::object::{BuiltinClass, Object, OpenClass, Retained, Untraced, View, class};
use crate::sys::mutex::Mutex;
use crate::sys::once::Once;
use crate::values::abi::Zone;
use crate::values::collection::Array;
use crate::values::string::{Str, Text};
use crate::values::{Equality, Result, hash_bytes, messages};

string_constants! { pub(crate) NSCurrentLocaleDidChangeNotification = "kCFLocaleCurrentLocaleDidChangeNotification" }

pub(crate) const POSIX: &str = "en_US_POSIX";

class! {
    pub(crate) struct Locale("NSLocale"): Object {
        /// Empty only in a subclass that keeps its own.
        identifier: Untraced<Once<Arc<CStr>>>,
        calendar: Untraced<Once<System>>,
        /// How it orders and recases text, once that has been asked. C's has none.
        pub(crate) language: Untraced<Once<Option<Language>>>,
        /// The values that have been asked for, each under its key.
        lent: Mutex<Vec<(String, Retained)>>,
    }
}

messages! {
    fn locale_identifier(locale: &Locale) -> Option<Retained<Str>> = "localeIdentifier";
    fn current_locale(class: &Class) -> Option<Retained<Locale>> = "currentLocale";
}

impl Locale {
    pub(crate) fn new(identifier: &str) -> Retained<Self> {
        Self::allocate().initialize(identifier)
    }

    /// What `+currentLocale` gives, which a test may have replaced.
    pub(crate) fn current() -> Retained<Self> {
        crate::class::link_all_classes();
        current_locale(Self::CLASS).unwrap_or_else(Self::of_environment)
    }

    pub(crate) fn of_environment() -> Retained<Self> {
        static CURRENT: Immortal<Locale> = Immortal::new();
        CURRENT
            .get_or_make(|| Self::new(&environment_identifier()))
            .retain()
    }

    /// The root locale, whose identifier is empty.
    pub(crate) fn system() -> Retained<Self> {
        static SYSTEM: Immortal<Locale> = Immortal::new();
        SYSTEM.get_or_make(|| Self::new("")).retain()
    }

    pub(crate) fn identifier(&self) -> &CStr {
        self.stored_identifier()
    }

    pub(crate) fn shared_identifier(&self) -> Arc<CStr> {
        Arc::clone(self.stored_identifier())
    }

    fn stored_identifier(&self) -> &Arc<CStr> {
        self.identifier.0.get_or_init(|| {
            let own = locale_identifier(self).map(|own| own.to_string());
            identifier::c_string(&own.unwrap_or_default()).into()
        })
    }

    pub(super) fn calendar_system(&self) -> Result<System> {
        if let Some(known) = self.calendar.0.get() {
            return Ok(*known);
        }
        let system = System::named(&self.calendar_identifier()?).unwrap_or_default();
        Ok(*self.calendar.0.get_or_init(|| system))
    }

    /// The value under a key, which the locale keeps alive.
    pub(crate) fn lend(&self, key: &Str) -> Result<Option<&Object>> {
        let contents = key.try_view()?;
        let find = |lent: &[(String, Retained)]| {
            // The keys that have a value are ASCII.
            let (_, value) =
                (lent.iter()).find(|(name, _)| Text::Ascii(name.as_bytes()) == contents.text())?;
            // SAFETY: no value is taken out of the list while the locale lives.
            unsafe { Object::from_bits(value.bits()) }
        };
        if let Some(known) = find(&self.lent.lock()) {
            return Ok(Some(known));
        }
        let name = contents.text().to_string();
        let Some(value) = self.value(&name)? else {
            return Ok(None);
        };
        let mut lent = self.lent.lock();
        if find(&lent).is_none() {
            lent.push((name, value));
        }
        Ok(find(&lent))
    }

    /// The identifier, to pass to ICU.
    pub(crate) fn id(&self) -> Name<'_> {
        identifier::for_icu(self.identifier())
    }

    pub(crate) fn identifier_string(&self) -> Retained<Str> {
        Str::from_str(&self.identifier().to_string_lossy())
    }
}

impl Retained<Locale> {
    fn initialize(self, identifier: &str) -> Self {
        _ = self
            .identifier
            .0
            .set(identifier::c_string(&identifier::canonical(identifier)).into());
        self
    }
}

impl Equality for Locale {
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.identifier() == other.identifier())
    }

    fn hash(&self) -> usize {
        hash_bytes(self.identifier().to_bytes())
    }
}

pub(super) fn methods(table: &mut MethodTable<'_, Locale>) {
    table.adopts(&[c"NSCopying"]);
    method! { table, "initWithLocaleIdentifier:", |this: Retained<Locale>, identifier: Option<&Str>| {
        identifier.map(|identifier| this.initialize(&identifier.to_string()))
    }}
    factories! { table, Locale;
        "localeWithLocaleIdentifier:" => "initWithLocaleIdentifier:" (identifier: Option<&Str>);
    }
    table
        .class_property("currentLocale", |_: &Class| Locale::of_environment())
        .copy();
    table
        .class_property("autoupdatingCurrentLocale", |_: &Class| Locale::current())
        .strong();
    table
        .class_property("systemLocale", |_: &Class| Locale::system())
        .copy();
    table
        .class_property("preferredLanguages", |_: &Class| preferred_languages())
        .copy();

    let stored = |this: &Locale| match this.identifier.0.get() {
        Some(_) => this.identifier_string(),
        None => Str::empty(),
    };
    table.property("localeIdentifier", stored).copy();
    table.equality(None);
    table.adopts_secure_coding();
    method!(table, "encodeWithCoder:", |this: &Locale, coder: &Coder| {
        coder.encode(key!("NS.identifier"), Some(&*this.identifier_string()))
    });
    method!(
        table,
        "initWithCoder:",
        |this: Retained<Locale>, coder: &Coder| {
            Some(this.initialize(&coder.require_to_copy(key!("NS.identifier"))?.to_string()))
        }
    );
    method!(table, "copyWithZone:", |this: &Locale, _: Zone| this
        .retain());
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub(crate) fn environment_identifier() -> String {
    let name = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .into_iter()
        .find_map(variable);
    from_posix(&name.unwrap_or_default())
}

/// From the C library's `language_REGION.encoding@modifier`.
fn from_posix(name: &str) -> String {
    let (name, modifier) = name.split_once('@').unwrap_or((name, ""));
    let name = name.split('.').next().unwrap_or_default();
    let script = match modifier {
        "latin" => "_Latn",
        "cyrillic" => "_Cyrl",
        "devanagari" => "_Deva",
        _ => "",
    };
    let (language, region) = name.split_at(name.find(['_', '-']).unwrap_or(name.len()));
    match language.len() {
        2 | 3 if language.bytes().all(|byte| byte.is_ascii_alphabetic()) => {
            format!("{language}{script}{region}")
        }
        _ => POSIX.into(),
    }
}

/// As for gettext, `LANGUAGE` lists them unless the locale is C.
pub(crate) fn preferred_languages() -> Retained<Array> {
    let current = environment_identifier();
    let list = variable("LANGUAGE")
        .filter(|_| current != POSIX)
        .unwrap_or(current);
    let names = list.split(':').filter(|name| !name.is_empty());
    text::array(
        names.map(|name| {
            identifier::canonical_language(from_posix(name).trim_end_matches("_POSIX"))
        }),
    )
}
