//! NSDateComponents.

use std::cell::Cell;
use std::fmt::Write;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::Calendar;
use super::units::{IS_LEAP_MONTH, Unit, Values};
use crate::foundation::coder::{Coder, key};
use crate::foundation::locales::TimeZone;
use crate::foundation::{ClassOf, Copied, MethodTable, method};
use crate::object::{Object, OpenClass, Retained, View, class};
use crate::values::abi::Zone;
use crate::values::string::Str;
use crate::values::{Date, Equality, Result, both_equal, description, messages};

class! {
    pub(crate) struct Components("NSDateComponents"): Object {
        values: Cell<Values>,
        pub(super) calendar: Copied<Calendar>,
        pub(super) zone: Copied<TimeZone>,
    }
}

impl Components {
    pub(super) fn new(values: Values) -> Retained<Self> {
        let components = Self::allocate();
        components.values.set(values);
        components
    }

    pub(super) fn values(&self) -> Values {
        self.values.get()
    }

    fn get(&self, unit: Unit) -> i64 {
        self.values()[unit].unwrap_or(Values::UNDEFINED)
    }

    fn change(&self, change: impl FnOnce(&mut Values)) {
        let mut values = self.values();
        change(&mut values);
        self.values.set(values);
    }

    fn is_leap_month(&self) -> bool {
        self.values().is_leap_month == Some(true)
    }

    fn is_valid_in(&self, calendar: &Calendar) -> Result<bool> {
        calendar.reckon_in(self.zone.get(), |reckoner| {
            reckoner.is_valid(&self.values())
        })
    }

    /// A month that is not said to be a leap month is not one.
    fn identity(&self) -> Values {
        let mut values = self.values();
        values.is_leap_month = Some(self.is_leap_month());
        values
    }
}

impl Equality for Components {
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.identity() == other.identity()
            && both_equal(self.calendar.get(), other.calendar.get())
            && both_equal(self.zone.get(), other.zone.get()))
    }

    fn hash(&self) -> usize {
        FixedState::default().hash_one(self.identity()) as usize
    }
}

messages! {
    fn date_from(calendar: &Calendar, components: &Components) -> Option<Retained<Date>> = "dateFromComponents:";
}

/// Each unit has a property, a key in archives and a label in descriptions.
macro_rules! units {
    ($($unit:ident: $property:literal, $key:literal, $label:literal;)*) => {
        fn properties(table: &mut MethodTable<'_, Components>) {$(
            (table.property($property, |this: &Components| this.get(Unit::$unit)))
                .setter(|this: &Components, value: i64| this.change(|values| values.set(Unit::$unit, value)));
        )*}

        fn names() -> [(Unit, &'static Str, &'static str); 16] {
            [$((Unit::$unit, key!($key), $label)),*]
        }
    };
}

units! {
    Era: "era", "NS.era", "Era";
    Year: "year", "NS.year", "Calendar Year";
    Month: "month", "NS.month", "Month";
    Day: "day", "NS.day", "Day";
    DayOfYear: "dayOfYear", "NS.dayOfYear", "Day of Year";
    Hour: "hour", "NS.hour", "Hour";
    Minute: "minute", "NS.minute", "Minute";
    Second: "second", "NS.second", "Second";
    Nanosecond: "nanosecond", "NS.nanosec", "Nanosecond";
    Quarter: "quarter", "NS.quarter", "Quarter";
    WeekYear: "yearForWeekOfYear", "NS.yearForWOY", "Year for Week of Year";
    WeekOfYear: "weekOfYear", "NS.weekOfYear", "Week of Year";
    WeekOfMonth: "weekOfMonth", "NS.weekOfMonth", "Week of Month";
    Week: "week", "NS.week", "Week (obsolete)";
    Weekday: "weekday", "NS.weekday", "Weekday";
    WeekdayOrdinal: "weekdayOrdinal", "NS.weekdayOrdinal", "Weekday Ordinal";
}

pub(crate) fn methods(table: &mut MethodTable<'_, Components>) {
    properties(table);
    table.field("calendar", |this| &this.calendar);
    table.field("timeZone", |this| &this.zone);
    (table.property("isLeapMonth", Components::is_leap_month)).setter(
        |this: &Components, is_leap: bool| {
            this.change(|values| values.is_leap_month = Some(is_leap))
        },
    );
    method!(
        table,
        "valueForComponent:",
        |this: &Components, unit: usize| match Unit::of(unit) {
            Some(unit) => this.get(unit),
            None if unit == IS_LEAP_MONTH => this.is_leap_month().into(),
            None => Values::UNDEFINED,
        }
    );
    method!(
        table,
        "setValue:forComponent:",
        |this: &Components, value: i64, unit: usize| {
            this.change(|values| match Unit::of(unit) {
                Some(unit) => values.set(unit, value),
                None if unit == IS_LEAP_MONTH => values.is_leap_month = Some(value != 0),
                None => {}
            })
        }
    );
    table
        .property("date", |this: &Components| {
            date_from(&*this.calendar.get()?, this)
        })
        .copy();
    table.property("isValidDate", |this: &Components| {
        this.calendar
            .get()
            .map_or(Ok(false), |calendar| this.is_valid_in(&calendar))
    });
    method!(table, "isValidDateInCalendar:", Components::is_valid_in);
    method!(table, "description", describe);
    table.equality(None);

    table.adopts(&[c"NSCopying"]);
    method!(table, "copyWithZone:", |this: &Components, _: Zone| {
        let copy = ClassOf::of(this).alloc();
        copy.map(|copy| initialize(copy, this.values(), this.calendar.get(), this.zone.get()))
            .transpose()
    });
    table.adopts_secure_coding();
    method!(table, "encodeWithCoder:", encode);
    method!(table, "initWithCoder:", decode);
}

fn initialize(
    this: Retained<Components>,
    values: Values,
    calendar: Option<Retained<Calendar>>,
    zone: Option<Retained<TimeZone>>,
) -> Result<Retained<Components>> {
    this.values.set(values);
    this.calendar.set(calendar.as_deref())?;
    this.zone.set(zone.as_deref())?;
    Ok(this)
}

fn encode(this: &Components, coder: &Coder) {
    let values = this.values();
    for (unit, key, _) in names() {
        values[unit].inspect(|&value| coder.encode_i64(key, value));
    }
    (values.is_leap_month).inspect(|&is_leap| coder.encode_bool(key!("NS.isLeapMonth"), is_leap));
    coder.encode(key!("NS.calendar"), this.calendar.get().as_deref());
    coder.encode(key!("NS.timezone"), this.zone.get().as_deref());
}

fn decode(this: Retained<Components>, coder: &Coder) -> Result<Retained<Components>> {
    let mut values = Values::default();
    for (unit, key, _) in names()
        .into_iter()
        .filter(|(_, key, _)| coder.contains(key))
    {
        values.set(unit, coder.decode_i64(key));
    }
    let is_leap = key!("NS.isLeapMonth");
    values.is_leap_month = coder.contains(is_leap).then(|| coder.decode_bool(is_leap));
    initialize(
        this,
        values,
        coder.decode(key!("NS.calendar")),
        coder.decode(key!("NS.timezone")),
    )
}

fn describe(this: &Components) -> Result<Retained<Str>> {
    let objects = [
        ("Calendar", this.calendar.get().map(Retained::into_object)),
        ("TimeZone", this.zone.get().map(Retained::into_object)),
    ];
    Str::build(|out| {
        _ = write!(out, "<{}: {:p}> {{", this.class(), this.as_object());
        for (label, object) in objects {
            object.inspect(|object| _ = write!(out, "\n    {label}: {}", *description(object)));
        }
        for (unit, _, label) in names() {
            this.values()[unit].inspect(|value| _ = write!(out, "\n    {label}: {value}"));
            if let (Unit::Month, Some(is_leap)) = (unit, this.values().is_leap_month) {
                _ = write!(out, "\n    Leap Month: {}", u8::from(is_leap));
            }
        }
        out.push_str("\n}");
    })
}
