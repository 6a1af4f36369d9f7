//! NSDate.

use std::cmp::Ordering;

use super::cluster::{Maker, abstract_method, alloc_abstract, constructors};
use super::{Owned, Table, Zone};
use crate::class::{Class, sel};
use crate::object::{Object, Retained, View};
use crate::values::date::{EPOCH, now};
use crate::values::string::Str;
use crate::values::{Date, Result};

/// 1 January of the years 1 and 4001.
const DISTANT_PAST: f64 = -63_114_076_800.0;
const DISTANT_FUTURE: f64 = 63_113_904_000.0;

pub(super) fn methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying"]);
    table.method("timeIntervalSinceReferenceDate", |_: &Date| {
        abstract_method::<f64>()
    });
    table.method("timeIntervalSince1970", |this: &Date| {
        this.seconds() + EPOCH
    });
    table.method("timeIntervalSinceNow", |this: &Date| this.seconds() - now());
    table.method(
        "timeIntervalSinceDate:",
        |this: &Date, other: Option<&Date>| this.seconds() - other.map_or(f64::NAN, Date::seconds),
    );
    table.class_method("timeIntervalSinceReferenceDate", |_: &'static Class| now());

    table.method("init", |this: Retained| designated_init(this, now()));
    table.method("initWithTimeIntervalSinceReferenceDate:", designated_init);
    for name in ["date", "now"] {
        table.class_method(name, |class: &'static Class| {
            finish(Maker::Class(class), now())
        });
    }
    table.class_method(
        "dateWithTimeIntervalSinceReferenceDate:",
        |class: &'static Class, seconds: f64| finish(Maker::Class(class), seconds),
    );
    constructors! { table, finish;
        "dateWithTimeIntervalSinceNow:", "initWithTimeIntervalSinceNow:", (seconds: f64) => now() + seconds;
        "dateWithTimeIntervalSince1970:", "initWithTimeIntervalSince1970:", (seconds: f64) => seconds - EPOCH;
        "dateWithTimeInterval:sinceDate:", "initWithTimeInterval:sinceDate:", (seconds: f64, date: &Date) => date.seconds() + seconds;
    }
    table.method("dateByAddingTimeInterval:", |this: &Date, seconds: f64| {
        finish(Maker::Class(this.class()), this.seconds() + seconds)
    });
    table.class_method("distantPast", |_: &'static Class| Date::new(DISTANT_PAST));
    table.class_method("distantFuture", |_: &'static Class| {
        Date::new(DISTANT_FUTURE)
    });

    table.method("compare:", |this: &Date, other: Option<&Date>| {
        other.map_or(Ordering::Equal, |other| this.compare(other))
    });
    table.method("earlierDate:", |this: &Date, other: Option<&Date>| {
        other
            .filter(|other| other.compare(this).is_lt())
            .unwrap_or(this)
            .retain()
    });
    table.method("laterDate:", |this: &Date, other: Option<&Date>| {
        other
            .filter(|other| other.compare(this).is_gt())
            .unwrap_or(this)
            .retain()
    });
    for name in ["isEqual:", "isEqualToDate:"] {
        table.method(name, |this: &Date, other: Option<&Object>| {
            other.is_some_and(|other| this.equals_object(other))
        });
    }
    table.method("hash", Date::hash);
    table.method("copyWithZone:", |this: &Date, _: Zone| Owned(this.retain()));
    table.method("description", |this: &Date| {
        Str::build(|out| this.describe(out))
    });
    table.method(
        "descriptionWithLocale:",
        |this: &Date, _: Option<&Object>| Str::build(|out| this.describe(out)),
    );
}

pub(super) fn primitives(table: &mut Table<'_>) {
    table.class_method("allocWithZone:", alloc_abstract);
    table.method("timeIntervalSinceReferenceDate", Date::seconds);
}

/// What a subclass's own initialiser calls, which leaves its instance as it is.
fn designated_init(this: Retained, seconds: f64) -> Result<Owned> {
    let instance = Maker::Instance(this).into_subclass_instance()?;
    Ok(Owned(
        instance.unwrap_or_else(|| Date::new(seconds).into_object()),
    ))
}

fn finish(maker: Maker, seconds: f64) -> Result<Option<Retained>> {
    Ok(match maker.into_subclass_instance()? {
        // SAFETY: the initialiser takes a double, consumes its receiver and returns an object at +1.
        Some(instance) => unsafe {
            instance
                .leak()
                .send(sel!("initWithTimeIntervalSinceReferenceDate:"), (seconds,))
        },
        None => Some(Date::new(seconds).into_object()),
    })
}

#[unsafe(no_mangle)]
extern "C" fn CFAbsoluteTimeGetCurrent() -> f64 {
    now()
}
