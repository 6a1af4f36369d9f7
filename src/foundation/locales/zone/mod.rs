//! NSTimeZone. A zone with a fixed offset does not load ICU.

mod history;
pub(crate) mod names;
mod rules;
mod system;

use std::sync::{Arc, OnceLock};

pub(crate) use rules::{Moments, Period, Rules};

use super::sharing::Spares;
use super::{Locale, ucal};
use crate::class::Class;
use crate::foundation::coder::{Coder, key};
use crate::foundation::constants::string_constants;
use crate::foundation::{ClassOf, Copied, MethodTable, class_method, factories, method};
use crate::object::immortal::Immortal;
use crate::object::{BuiltinClass, Object, OpenClass, Retained, Strong, Untraced, View, class};
use crate::sys::once::Once;
use crate::values::abi::Zone;
use crate::values::collection::Dictionary;
use crate::values::string::Str;
use crate::values::{Data, Date, Equality, Error, Result, date, messages};

string_constants! { NSSystemTimeZoneDidChangeNotification = "kCFTimeZoneSystemTimeZoneDidChangeNotification" }

class! {
    pub(crate) struct TimeZone("NSTimeZone"): Object {
        /// Empty in the local zone, and in a subclass that keeps its own.
        rules: Untraced<OnceLock<Arc<Rules>>>,
    }
}

#[derive(Default)]
struct Chosen {
    system: Strong<TimeZone>,
    default: Strong<TimeZone>,
    abbreviations: Copied<Dictionary>,
}

// SAFETY: any thread may use such fields.
unsafe impl Sync for Chosen {}

fn chosen() -> &'static Chosen {
    static CHOSEN: Once<Chosen> = Once::new();
    CHOSEN.get_or_init(Chosen::default)
}

/// Stands for whichever zone is the default.
static LOCAL: Immortal<TimeZone> = Immortal::new();

messages! {
    fn default_zone(class: &Class) -> Option<Retained<TimeZone>> = "defaultTimeZone";
    fn system_zone(class: &Class) -> Option<Retained<TimeZone>> = "systemTimeZone";
    fn name(zone: &TimeZone) -> Option<Retained<Str>> = "name";
    fn offset_at(zone: &TimeZone, date: &Date) -> isize = "secondsFromGMTForDate:";
    fn abbreviation_at(zone: &TimeZone, date: &Date) -> Option<Retained<Str>> = "abbreviationForDate:";
    fn is_daylight_at(zone: &TimeZone, date: &Date) -> bool = "isDaylightSavingTimeForDate:";
    fn daylight_at(zone: &TimeZone, date: &Date) -> f64 = "daylightSavingTimeOffsetForDate:";
    fn change_after(zone: &TimeZone, date: &Date) -> Option<Retained<Date>> = "nextDaylightSavingTimeTransitionAfterDate:";
}

impl TimeZone {
    pub(crate) fn new(rules: Arc<Rules>) -> Retained<Self> {
        initialize(Self::allocate(), rules)
    }

    pub(crate) fn system() -> Result<Retained<Self>> {
        if let Some(system) = chosen().system.get() {
            return Ok(system);
        }
        let system = Self::new(system::find()?);
        chosen().system.set(Some(system.clone()));
        Ok(system)
    }

    pub(crate) fn reset_system() {
        chosen().system.set(None);
    }

    /// What `+defaultTimeZone` gives, which a test may have replaced.
    pub(crate) fn default() -> Result<Retained<Self>> {
        (default_zone(Self::CLASS).filter(|zone| !zone.is_local())).map_or_else(Self::system, Ok)
    }

    pub(crate) fn set_default(zone: Option<&Self>) {
        if !zone.is_some_and(Self::is_local) {
            chosen().default.set(zone.map(Self::retain));
        }
    }

    fn is_local(&self) -> bool {
        LOCAL.get().is_some_and(|local| local.is(self))
    }

    #[inline]
    pub(crate) fn rules(&self) -> Result<Arc<Rules>> {
        self.rules
            .0
            .get()
            .map_or_else(|| self.rules_elsewhere(), |rules| Ok(Arc::clone(rules)))
    }

    /// A subclass goes by its name, as on a Mac.
    fn rules_elsewhere(&self) -> Result<Arc<Rules>> {
        if self.is_local() {
            return Self::default()?.rules();
        }
        let name = name(self).map(|name| name.to_string()).unwrap_or_default();
        Rules::named(&name)?
            .ok_or_else(|| Error::invalid(format_args!("there is no time zone named '{name}'")))
    }

    /// Those of `zone`, or else of the default one.
    #[inline]
    pub(crate) fn rules_or_default(zone: Option<Retained<Self>>) -> Result<Arc<Rules>> {
        zone.map_or_else(Self::default, Ok)?.rules()
    }

    pub(crate) fn period(&self, time: f64) -> Result<Period> {
        self.rules()?.period(ucal::split(time).0)
    }

    pub(crate) fn next_change(&self, time: f64) -> Result<Option<f64>> {
        let end = self.period(time)?.times.end;
        Ok((end != i64::MAX).then_some(end as f64))
    }

    /// The zone's file in the system's database, if it has one. Like its rules, that is not read afresh.
    fn data(&self) -> Result<Retained<Data>> {
        static FILES: Spares<Arc<Rules>, Vec<u8>> = Spares::new();
        let rules = self.rules()?;
        let read = || std::fs::read(format!("/usr/share/zoneinfo/{}", rules.name));
        let file = FILES.with(&rules, read, |file| Ok(file.clone()));
        Ok(Data::from_vec(file.unwrap_or_default()))
    }
}

impl Equality for TimeZone {
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(crate::values::both_equal(name(self), name(other)))
    }

    fn hash(&self) -> usize {
        name(self).map_or(0, |name| crate::values::hash(&name))
    }
}

fn initialize(this: Retained<TimeZone>, rules: Arc<Rules>) -> Retained<TimeZone> {
    _ = this.rules.0.set(rules);
    this
}

fn with_name(this: Retained<TimeZone>, name: Option<&Str>) -> Result<Option<Retained<TimeZone>>> {
    let Some(name) = name.map(Str::to_string) else {
        return Ok(None);
    };
    let rules = match Rules::named(&name)? {
        None => Some(TimeZone::system()?.rules()?).filter(|system| system.name == name),
        known => known,
    };
    Ok(rules.map(|rules| initialize(this, rules)))
}

/// A nil date is the reference date, as a message to it would say.
fn seconds(date: Option<&Date>) -> f64 {
    date.map_or(0.0, Date::seconds)
}

fn now() -> Retained<Date> {
    Date::new(date::now())
}

pub(super) fn methods(table: &mut MethodTable<'_, TimeZone>) {
    making(table);
    let own_name = |this: &TimeZone| match this.rules.0.get() {
        None if !this.is_local() => Err(Error::abstract_method()),
        _ => Ok(Str::from_str(&this.rules()?.name)),
    };
    table.property("name", own_name).copy();
    table.property("data", TimeZone::data).copy();
    method!(
        table,
        "secondsFromGMTForDate:",
        |this: &TimeZone, date: Option<&Date>| Result::Ok(this.period(seconds(date))?.offset)
    );
    method!(
        table,
        "abbreviationForDate:",
        |this: &TimeZone, date: Option<&Date>| names::abbreviation(&this.rules()?, seconds(date))
    );
    method! { table, "isDaylightSavingTimeForDate:", |this: &TimeZone, date: Option<&Date>| Result::Ok(
        this.period(seconds(date))?.daylight != 0
    )}
    method!(
        table,
        "daylightSavingTimeOffsetForDate:",
        |this: &TimeZone, date: Option<&Date>| Result::Ok(
            this.period(seconds(date))?.daylight as f64
        )
    );
    method!(
        table,
        "nextDaylightSavingTimeTransitionAfterDate:",
        |this: &TimeZone, date: Option<&Date>| Result::Ok(
            this.next_change(seconds(date))?.map(Date::new)
        )
    );
    table.property("secondsFromGMT", |this: &TimeZone| offset_at(this, &now()));
    table
        .property("abbreviation", |this: &TimeZone| {
            abbreviation_at(this, &now())
        })
        .copy();
    table.property("isDaylightSavingTime", |this: &TimeZone| {
        is_daylight_at(this, &now())
    });
    table.property("daylightSavingTimeOffset", |this: &TimeZone| {
        daylight_at(this, &now())
    });
    table
        .property("nextDaylightSavingTimeTransition", |this: &TimeZone| {
            change_after(this, &now())
        })
        .copy();
    method!(
        table,
        "localizedName:locale:",
        |this: &TimeZone, style: isize, locale: Option<&Locale>| {
            names::localized(
                &this.rules()?,
                style,
                &locale.map_or_else(Locale::system, Locale::retain),
            )
        }
    );
    method!(table, "description", description);
    table.equality(Some("isEqualToTimeZone:"));

    table.adopts(&[c"NSCopying"]);
    method!(table, "copyWithZone:", |this: &TimeZone, _: Zone| this
        .retain());
    table.adopts_secure_coding();
    method!(
        table,
        "encodeWithCoder:",
        |this: &TimeZone, coder: &Coder| {
            coder.encode(key!("NS.name"), name(this).as_deref());
            this.data()
                .map(|data| coder.encode(key!("NS.data"), Some(&*data)))
        }
    );
    method!(
        table,
        "initWithCoder:",
        |this: Retained<TimeZone>, coder: &Coder| {
            let Some(name) = coder.require_to_copy(key!("NS.name")) else {
                return Ok(None);
            };
            let unknown = || coder.corrupt(format_args!("there is no time zone named '{}'", *name));
            Result::Ok(with_name(this, Some(&name))?.or_else(unknown))
        }
    );
}

fn making(table: &mut MethodTable<'_, TimeZone>) {
    method!(table, "initWithName:", with_name);
    method!(
        table,
        "initWithName:data:",
        |this: Retained<TimeZone>, name: Option<&Str>, _: Option<&Data>| with_name(this, name)
    );
    factories! { table, TimeZone;
        "timeZoneWithName:" => "initWithName:" (name: Option<&Str>);
        "timeZoneWithName:data:" => "initWithName:data:" (name: Option<&Str>, data: Option<&Data>);
    }
    class_method!(
        table,
        "timeZoneForSecondsFromGMT:",
        |class: ClassOf<TimeZone>, offset: i64| Some(initialize(
            class.alloc()?,
            Rules::fixed(offset)?
        ))
    );
    class_method!(
        table,
        "timeZoneWithAbbreviation:",
        |class: ClassOf<TimeZone>, abbreviation: Option<&Str>| {
            let rules = abbreviation.map_or(Ok(None), names::abbreviated)?;
            Result::Ok(rules.and_then(|rules| Some(initialize(class.alloc()?, rules))))
        }
    );

    table
        .class_property("systemTimeZone", |_: &Class| TimeZone::system())
        .copy();
    class_method!(table, "resetSystemTimeZone", |_: &Class| {
        TimeZone::reset_system()
    });
    (table.class_property("defaultTimeZone", |_: &Class| {
        chosen()
            .default
            .get()
            .or_else(|| system_zone(TimeZone::CLASS))
    }))
    .setter(|_: &Class, zone: Option<&TimeZone>| TimeZone::set_default(zone))
    .copy();
    table
        .class_property("localTimeZone", |_: &Class| {
            LOCAL.get_or_make(TimeZone::allocate).retain()
        })
        .copy();
    table
        .class_property("knownTimeZoneNames", |_: &Class| names::known())
        .copy();
    (table.class_property("abbreviationDictionary", |_: &Class| names::abbreviations()))
        .setter(|_: &Class, new: Option<&Dictionary>| chosen().abbreviations.set(new))
        .copy();
    table
        .class_property("timeZoneDataVersion", |_: &Class| names::data_version())
        .copy();
}

fn description(this: &TimeZone) -> Retained<Str> {
    let now = now();
    let text = |text: Option<Retained<Str>>| text.map(|text| text.to_string()).unwrap_or_default();
    let (name, abbreviation) = (text(name(this)), text(abbreviation_at(this, &now)));
    let daylight = if is_daylight_at(this, &now) {
        " (Daylight)"
    } else {
        ""
    };
    let zone = format!(
        "{name} ({abbreviation}) offset {}{daylight}",
        offset_at(this, &now)
    );
    Str::from_str(&if this.is_local() {
        format!("Local Time Zone ({zone})")
    } else {
        zone
    })
}
