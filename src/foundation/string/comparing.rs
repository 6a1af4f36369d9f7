//! Equality and order of strings.

use std::cmp::Ordering;
use std::ops::Range;

use crate::foundation::localized::{CurrentLocale, Rules};
use crate::foundation::{MethodTable, method};
use crate::object::Object;
use crate::values::string::{Options, Str};
use crate::values::{Result, messages};

messages! {
    fn is_equal_to_string(this: &Str, other: &Str) -> bool = "isEqualToString:";
    fn compare_in_range(this: &Str, other: Option<&Str>, options: Options, range: Range<usize>) -> Ordering
        = "compare:options:range:";
    fn compare_in_locale(this: &Str, other: Option<&Str>, options: Options, range: Range<usize>, locale: Option<&Object>) -> Ordering
        = "compare:options:range:locale:";
}

#[inline(always)]
fn order(this: &Str, other: Option<&Str>, options: Options) -> Result<Ordering> {
    match other {
        _ if this.is_customized() => Ok(compare_in_range(this, other, options, 0..this.len())),
        Some(other) => this.order(other, options),
        None => Ok(Ordering::Greater),
    }
}

fn order_in(
    this: &Str,
    other: Option<&Str>,
    options: Options,
    range: Range<usize>,
    locale: Option<&Object>,
) -> Result<Ordering> {
    other.map_or(Ok(Ordering::Greater), |other| {
        Rules::of(locale).compare(this, other, options, range)
    })
}

fn collate(this: &Str, other: Option<&Str>, options: Options) -> Result<Ordering> {
    let current = CurrentLocale::get();
    match (&current.0, other) {
        (Some(locale), _) if this.is_customized() => Ok(compare_in_locale(
            this,
            other,
            options,
            0..this.len(),
            Some(locale),
        )),
        (_, Some(other)) => current.rules().compare(this, other, options, ..),
        (_, None) => Ok(Ordering::Greater),
    }
}

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    table.property("hash", Str::try_hash);
    method!(table, "isEqual:", |this: &Str, other: Option<&Object>| {
        other
            .and_then(Object::cast_or_proxy)
            .is_some_and(|other| match this.is_customized() {
                true => is_equal_to_string(this, other),
                false => this.equals(other),
            })
    });
    method!(
        table,
        "isEqualToString:",
        |this: &Str, other: Option<&Object>| {
            other.is_some_and(|other| this.equals_object(other))
        }
    );

    method!(table, "compare:", |this: &Str, other: Option<&Str>| order(
        this,
        other,
        Options::NONE
    ));
    method!(
        table,
        "caseInsensitiveCompare:",
        |this: &Str, other: Option<&Str>| { order(this, other, Options::IGNORE_CASE) }
    );
    method!(table, "compare:options:", order);
    method!(
        table,
        "compare:options:range:",
        |this: &Str, other: Option<&Str>, options: Options, range: Range<usize>| {
            match this.is_customized() {
                true => Ok(compare_in_locale(this, other, options, range, None)),
                false => order_in(this, other, options, range, None),
            }
        }
    );
    method!(table, "compare:options:range:locale:", order_in);
    method!(
        table,
        "localizedCompare:",
        |this: &Str, other: Option<&Str>| { collate(this, other, Options::NONE) }
    );
    method!(
        table,
        "localizedCaseInsensitiveCompare:",
        |this: &Str, other: Option<&Str>| { collate(this, other, Options::IGNORE_CASE) }
    );
    method!(
        table,
        "localizedStandardCompare:",
        |this: &Str, other: Option<&Str>| {
            collate(this, other, Options::NUMERIC | Options::FORCED_ORDER)
        }
    );
}
