//! NSCalendar: making one, and its settings.

mod arithmetic;
pub(super) mod components;
pub(super) mod conversions;
mod days;
pub(super) mod matching;
mod ordinals;
pub(super) mod queries;
mod search;
mod units;

use std::ffi::CStr;
use std::sync::Arc;

use arithmetic::Reckoner;
pub(super) use days::{Days, System};

use super::sharing::Versioned;
use super::{Locale, TimeZone};
use crate::class::Class;
use crate::foundation::coder::{Coder, key};
use crate::foundation::constants::string_constants;
use crate::foundation::{ClassOf, MethodTable, factories, method};
use crate::object::{Object, OpenClass, Retained, Strong, View, class};
use crate::values::abi::Zone;
use crate::values::string::Str;
use crate::values::{Equality, Result, hash_bytes};

string_constants! {
    NSCalendarIdentifierGregorian = "gregorian", NSGregorianCalendar = "gregorian",
    NSCalendarIdentifierBuddhist = "buddhist", NSBuddhistCalendar = "buddhist",
    NSCalendarIdentifierChinese = "chinese", NSChineseCalendar = "chinese",
    NSCalendarIdentifierCoptic = "coptic",
    NSCalendarIdentifierDangi = "dangi",
    NSCalendarIdentifierEthiopicAmeteMihret = "ethiopic",
    NSCalendarIdentifierEthiopicAmeteAlem = "ethiopic-amete-alem",
    NSCalendarIdentifierHebrew = "hebrew", NSHebrewCalendar = "hebrew",
    NSCalendarIdentifierISO8601 = "iso8601", NSISO8601Calendar = "iso8601",
    NSCalendarIdentifierIndian = "indian", NSIndianCalendar = "indian",
    NSCalendarIdentifierIslamic = "islamic", NSIslamicCalendar = "islamic",
    NSCalendarIdentifierIslamicCivil = "islamic-civil", NSIslamicCivilCalendar = "islamic-civil",
    NSCalendarIdentifierIslamicTabular = "islamic-tbla",
    NSCalendarIdentifierIslamicUmmAlQura = "islamic-umalqura",
    NSCalendarIdentifierJapanese = "japanese", NSJapaneseCalendar = "japanese",
    NSCalendarIdentifierPersian = "persian", NSPersianCalendar = "persian",
    NSCalendarIdentifierRepublicOfChina = "roc", NSRepublicOfChinaCalendar = "roc",
    NSCalendarDayChangedNotification,
}

class! {
    pub(crate) struct Calendar("NSCalendar"): Object {
        system: Versioned<System>,
        /// nil for the root locale.
        locale: Strong<Locale>,
        /// nil for whichever is the default.
        zone: Strong<TimeZone>,
    }
}

impl Calendar {
    pub(super) fn new(
        system: System,
        locale: Retained<Locale>,
        zone: Option<Retained<TimeZone>>,
    ) -> Retained<Self> {
        initialize(Self::allocate(), system, Some(locale), zone)
    }

    pub(crate) fn of_locale(locale: Retained<Locale>) -> Result<Retained<Self>> {
        Ok(Self::new(locale.calendar_system()?, locale, None))
    }

    pub(super) fn system(&self) -> System {
        *self.system.get()
    }

    pub(super) fn locale(&self) -> Retained<Locale> {
        self.locale.get().unwrap_or_else(Locale::system)
    }

    pub(super) fn locale_identifier(&self) -> Arc<CStr> {
        self.locale().shared_identifier()
    }

    fn zone(&self) -> Result<Retained<TimeZone>> {
        self.zone.get().map_or_else(TimeZone::default, Ok)
    }

    fn with_days<R>(&self, use_them: impl FnOnce(&mut Days) -> Result<R>) -> Result<R> {
        self.system().with_days(self.locale_identifier(), use_them)
    }

    fn reckon<R>(&self, work: impl FnOnce(&mut Reckoner) -> Result<R>) -> Result<R> {
        self.reckon_in(None, work)
    }

    /// In another zone than its own, if one is given.
    fn reckon_in<R>(
        &self,
        zone: Option<Retained<TimeZone>>,
        work: impl FnOnce(&mut Reckoner) -> Result<R>,
    ) -> Result<R> {
        let zone = &TimeZone::rules_or_default(zone.or_else(|| self.zone.get()))?;
        self.with_days(|days| work(&mut Reckoner { days, zone }))
    }

    fn weeks(&self) -> Result<(i64, i64)> {
        self.with_days(|days| Ok((days.first_weekday, days.fewest_days_in_first_week)))
    }
}

impl Equality for Calendar {
    fn equals(&self, other: &Self) -> Result<bool> {
        let (system, others) = (self.system(), other.system());
        Ok(system.identifier == others.identifier
            && self.locale().identifier() == other.locale().identifier()
            && self.zone()?.equals(&*other.zone()?)?
            && (system == others || self.weeks()? == other.weeks()?))
    }

    fn hash(&self) -> usize {
        hash_bytes(self.system().identifier.as_bytes())
    }
}

fn initialize(
    this: Retained<Calendar>,
    system: System,
    locale: Option<Retained<Locale>>,
    zone: Option<Retained<TimeZone>>,
) -> Retained<Calendar> {
    this.system.change(|own| *own = system);
    this.locale.set(locale);
    this.zone.set(zone);
    this
}

/// `None` unless it is from 1 to 7.
fn day_of_week(number: i64) -> Option<u8> {
    (1..=7).contains(&number).then_some(number as u8)
}

pub(super) fn methods(table: &mut MethodTable<'_, Calendar>) {
    method!(
        table,
        "initWithCalendarIdentifier:",
        |this: Retained<Calendar>, identifier: Option<&Str>| {
            Some(initialize(
                this,
                System::named(&identifier?.to_string())?,
                None,
                None,
            ))
        }
    );
    factories! { table, Calendar; "calendarWithIdentifier:" => "initWithCalendarIdentifier:" (identifier: Option<&Str>); }
    let current = |_: &Class| Calendar::of_locale(Locale::current());
    table.class_property("currentCalendar", current).copy();
    table
        .class_property("autoupdatingCurrentCalendar", current)
        .strong();

    table
        .property("calendarIdentifier", |this: &Calendar| {
            Str::from_str(this.system().identifier)
        })
        .copy();
    (table.property("locale", Calendar::locale))
        .setter(|this: &Calendar, locale: Option<&Locale>| {
            this.locale.set(locale.map(Locale::retain))
        })
        .copy();
    (table.property("timeZone", Calendar::zone))
        .setter(|this: &Calendar, zone: Option<&TimeZone>| {
            this.zone.set(zone.map(TimeZone::retain))
        })
        .copy();
    (table.property("firstWeekday", |this: &Calendar| {
        Result::Ok(this.weeks()?.0 as usize)
    }))
    .setter(|this: &Calendar, day: usize| {
        this.system.change(|system| {
            system.first_weekday = day_of_week(day as i64).or(system.first_weekday)
        })
    });
    (table.property("minimumDaysInFirstWeek", |this: &Calendar| {
        Result::Ok(this.weeks()?.1 as usize)
    }))
    .setter(|this: &Calendar, count: usize| {
        this.system
            .change(|system| system.fewest_days_in_first_week = Some(count.clamp(1, 7) as u8))
    });
    table.equality(None);

    table.adopts(&[c"NSCopying"]);
    method!(table, "copyWithZone:", |this: &Calendar, _: Zone| {
        Some(initialize(
            ClassOf::of(this).alloc()?,
            this.system(),
            this.locale.get(),
            this.zone.get(),
        ))
    });
    table.adopts_secure_coding();
    method!(table, "encodeWithCoder:", encode);
    method!(table, "initWithCoder:", decode);
}

fn encode(this: &Calendar, coder: &Coder) -> Result<()> {
    let (first_weekday, fewest_days) = this.weeks()?;
    coder.encode(
        key!("NS.identifier"),
        Some(&*Str::from_str(this.system().identifier)),
    );
    coder.encode(key!("NS.timezone"), Some(&*this.zone()?));
    coder.encode(key!("NS.locale"), Some(&*this.locale()));
    coder.encode_i64(key!("NS.firstwkdy"), first_weekday);
    coder.encode_i64(key!("NS.mindays"), fewest_days);
    Ok(())
}

fn decode(this: Retained<Calendar>, coder: &Coder) -> Option<Retained<Calendar>> {
    let name = coder.require::<Str>(key!("NS.identifier"))?.to_string();
    let mut system = System::named(&name)
        .or_else(|| coder.corrupt(format_args!("there is no calendar named '{name}'")))?;
    system.first_weekday =
        day_of_week(coder.decode_i64(key!("NS.firstwkdy"))).or(system.first_weekday);
    system.fewest_days_in_first_week =
        day_of_week(coder.decode_i64(key!("NS.mindays"))).or(system.fewest_days_in_first_week);
    Some(initialize(
        this,
        system,
        coder.decode(key!("NS.locale")),
        coder.decode(key!("NS.timezone")),
    ))
}
