//! What any value can do. Built-in storage is handled directly, and everything else by a message.

use super::charset::CharSet;
use super::data::MutableData;
use super::string::Str;
use super::{Boxed, Data, Date, Kind, Number};
use crate::class::sel;
use crate::object::{Object, Retained, View};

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
            Kind::Other | Kind::Block => unsafe {
                first.send::<i8>(sel!("isEqual:"), (second,)) != 0
            },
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
        Kind::Other | Kind::Block => unsafe { value.send(sel!("hash"), ()) },
    }
}

/// A value that stays as `value` is now. `None` if its class cannot copy.
#[inline]
pub(crate) fn copy(value: &Object) -> Option<Retained> {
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
        // SAFETY: as in `copy`.
        Kind::Other | Kind::Block => unsafe {
            value.try_send(sel!("mutableCopyWithZone:"), (0usize,))?
        },
    }
}
