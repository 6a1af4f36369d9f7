//! What any value can do. Built-in storage is handled directly, and everything else by a message.

use std::cmp::Ordering;

use super::charset::CharSet;
use super::collection::{Collection, Mutability};
use super::data::MutableData;
use super::string::{Builder, Options, Str};
use super::{Boxed, Data, Date, Kind, Number};
use crate::class::sel;
use crate::object::{Object, Retained, View};

/// Collections are compared and hashed by a message, whose method can raise if they nest too deeply.
macro_rules! collection_kinds {
    () => {
        Kind::Array
            | Kind::MutableArray
            | Kind::Dictionary
            | Kind::MutableDictionary
            | Kind::Set
            | Kind::MutableSet
    };
}

/// Whether hashing a value, and comparing it with another such, run no user code.
#[inline(always)]
pub(crate) fn is_plain(value: &Object) -> bool {
    Str::is_stored(value) || Number::stored(value).is_some()
}

/// The [`hash`] of a string or a number that never changes, if it can be had with no call.
#[inline(always)]
pub(crate) fn known_hash(value: &Object) -> Option<usize> {
    if value.is_tagged() {
        Str::known_hash(value).or_else(|| Number::stored(value).map(|number| number.value.hash()))
    } else {
        Str::known_hash(value)
    }
}

/// The [`hash`] of a value that [`is_plain`].
#[inline(always)]
pub(crate) fn plain_hash(value: &Object) -> Option<usize> {
    #[inline(never)]
    fn compute(value: &Object) -> Option<usize> {
        is_plain(value).then(|| hash(value))
    }
    known_hash(value).or_else(|| compute(value))
}

#[inline]
pub(crate) fn equal(first: &Object, second: &Object) -> bool {
    first.is(second)
        || match first.kind() {
            // SAFETY: the kind says so.
            Kind::TaggedString | Kind::String | Kind::ConstantString => {
                unsafe { first.cast_unchecked::<Str>() }.equals_object(second)
            }
            // SAFETY: the kind says so.
            Kind::CharacterSet => {
                unsafe { first.cast_unchecked::<CharSet>() }.equals_object(second)
            }
            // SAFETY: the kind says so.
            Kind::Number => unsafe { first.cast_unchecked::<Number>() }.equals_object(second),
            // SAFETY: the kind says so.
            Kind::Date => unsafe { first.cast_unchecked::<Date>() }.equals_object(second),
            // SAFETY: the kind says so.
            Kind::Boxed => unsafe { first.cast_unchecked::<Boxed>() }.equals_object(second),
            // SAFETY: the kind says so.
            Kind::Data | Kind::MutableData => {
                unsafe { first.cast_unchecked::<Data>() }.equals_object(second)
            }
            // SAFETY: `isEqual:` takes an object and returns a BOOL.
            Kind::Other | Kind::Block | collection_kinds!() => unsafe {
                first.send::<i8>(sel!("isEqual:"), (second,)) != 0
            },
        }
}

/// The order of two numbers, two dates or two strings.
pub(crate) fn compare(first: &Object, second: &Object) -> Option<Ordering> {
    if let Some(number) = first.cast::<Number>() {
        number.compare(second.cast()?).ok()
    } else if let Some(string) = first.cast::<Str>() {
        string.compare(second.cast()?, Options::NONE, ..).ok()
    } else {
        Some(first.cast::<Date>()?.compare(second.cast()?))
    }
}

/// Equal values have equal hashes.
#[inline]
pub(crate) fn hash(value: &Object) -> usize {
    match value.kind() {
        // SAFETY: the kind says so.
        Kind::TaggedString | Kind::String | Kind::ConstantString => {
            unsafe { value.cast_unchecked::<Str>() }.hash()
        }
        // SAFETY: the kind says so.
        Kind::CharacterSet => unsafe { value.cast_unchecked::<CharSet>() }.hash(),
        // SAFETY: the kind says so.
        Kind::Number => unsafe { value.cast_unchecked::<Number>() }.hash(),
        // SAFETY: the kind says so.
        Kind::Date => unsafe { value.cast_unchecked::<Date>() }.hash(),
        // SAFETY: the kind says so.
        Kind::Boxed => unsafe { value.cast_unchecked::<Boxed>() }.hash(),
        // SAFETY: the kind says so.
        Kind::Data | Kind::MutableData => unsafe { value.cast_unchecked::<Data>() }.hash(),
        // SAFETY: `hash` takes no argument and returns an NSUInteger.
        Kind::Other | Kind::Block | collection_kinds!() => unsafe { value.send(sel!("hash"), ()) },
    }
}

/// A value that stays as `value` is now. `None` if its class cannot copy.
#[inline(always)]
pub(crate) fn copy(value: &Object) -> Option<Retained> {
    if known_hash(value).is_some() {
        Some(value.retain())
    } else {
        copy_by_kind(value)
    }
}

#[inline(never)]
fn copy_by_kind(value: &Object) -> Option<Retained> {
    match value.kind() {
        // SAFETY: the kind says so.
        Kind::TaggedString | Kind::String | Kind::ConstantString => Some(
            unsafe { value.cast_unchecked::<Str>() }
                .copy()
                .into_object(),
        ),
        // SAFETY: the kind says so.
        Kind::CharacterSet => Some(
            unsafe { value.cast_unchecked::<CharSet>() }
                .copy()
                .into_object(),
        ),
        Kind::Number | Kind::Date | Kind::Boxed | Kind::Data => Some(value.retain()),
        Kind::MutableData => Some(value.cast::<Data>()?.copy().ok()?.into_object()),
        collection_kinds!() => value.cast::<Collection>()?.copy(Mutability::Immutable).ok(),
        // SAFETY: `copyWithZone:` takes a zone, which may be null, and returns an object at +1.
        Kind::Other | Kind::Block => unsafe { value.try_send(sel!("copyWithZone:"), (0usize,))? },
    }
}

/// A new mutable value. `None` if its class has no mutable form.
pub(crate) fn mutable_copy(value: &Object) -> Option<Retained> {
    match value.kind() {
        // SAFETY: the kind says so.
        Kind::TaggedString | Kind::String | Kind::ConstantString => Some(
            unsafe { value.cast_unchecked::<Str>() }
                .mutable_copy()
                .into_object(),
        ),
        // SAFETY: the kind says so.
        Kind::CharacterSet => Some(
            unsafe { value.cast_unchecked::<CharSet>() }
                .mutable_copy()
                .into_object(),
        ),
        Kind::Number | Kind::Date | Kind::Boxed => None,
        Kind::Data | Kind::MutableData => Some(
            MutableData::new(value.cast::<Data>()?.bytes())
                .ok()?
                .into_object(),
        ),
        collection_kinds!() => value.cast::<Collection>()?.copy(Mutability::Mutable).ok(),
        // SAFETY: as in `copy`.
        Kind::Other | Kind::Block => unsafe {
            value.try_send(sel!("mutableCopyWithZone:"), (0usize,))?
        },
    }
}

/// What `%@` shows of a value. It may autorelease.
#[inline]
pub(crate) fn description(value: &Object) -> Retained<Str> {
    if let Some(string) = value.cast::<Str>().filter(|string| !string.is_subclass()) {
        return string.retain();
    }
    // SAFETY: the one takes a locale, which may be nil, and the other nothing. Both return an object or nil.
    let text: Option<&Object> = unsafe {
        let localized = value.try_send(sel!("descriptionWithLocale:"), (0usize,));
        localized.unwrap_or_else(|| value.send(sel!("description"), ()))
    };
    text.and_then(|text| text.claim().downcast().ok())
        .unwrap_or_else(|| Str::from_str("(null)"))
}

/// Appends the value's [`description`].
#[inline]
pub(crate) fn describe(value: &Object, out: &mut Builder) {
    if let Some(string) = value.cast::<Str>().filter(|_| Str::is_stored(value)) {
        out.push(string.view().text());
    } else if let Some(number) = Number::stored(value) {
        number.describe(out);
    } else {
        out.push(description(value).view().text());
    }
}
