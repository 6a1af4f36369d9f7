//! What any value can do. The library's own classes are handled directly. Any other, and one that
//! the program has patched, gets a message.

use std::cmp::Ordering;

use super::abi::Zone;
use super::charset::CharSet;
use super::collection::{Collection, Mutability};
use super::string::{Builder, Options, Str};
use super::{Boxed, Data, Date, Equality, Kind, Number, messages};
use crate::class::{Class, Flags, NS_OBJECT_CLASS};
use crate::object::{Object, Retained, View};

messages! {
    fn send_is_equal(value: &Object, other: &Object) -> bool = "isEqual:";
    fn send_hash(value: &Object) -> usize = "hash";
    optional fn send_copy(value: &Object, zone: Zone) -> Option<Retained> = "copyWithZone:";
    optional fn send_mutable_copy(value: &Object, zone: Zone) -> Option<Retained> = "mutableCopyWithZone:";
    pub(crate) fn send_description(value: &Object) -> Option<Retained> = "description";
    pub(crate) optional fn send_localized_description(value: &Object, locale: Option<&Object>) -> Option<Retained> = "descriptionWithLocale:";
}

/// A value under the view that fits its built-in storage.
enum Storage<'a> {
    String(&'a Str),
    CharacterSet(&'a CharSet),
    Number(&'a Number),
    Date(&'a Date),
    Boxed(&'a Boxed),
    Data(&'a Data),
    /// It is compared and hashed by a message, whose method can raise if it nests too deeply.
    Collection(&'a Collection),
    Other,
}

impl Object {
    #[inline(always)]
    fn storage(&self) -> Storage<'_> {
        use Kind as K;
        // SAFETY: each kind belongs to a class that the view matches.
        unsafe {
            match self.kind() {
                _ if !has_stock_class(self) => Storage::Other,
                K::TaggedString | K::String | K::ConstantString => {
                    Storage::String(self.cast_unchecked())
                }
                K::CharacterSet => Storage::CharacterSet(self.cast_unchecked()),
                K::Number => Storage::Number(self.cast_unchecked()),
                K::Date => Storage::Date(self.cast_unchecked()),
                K::Boxed => Storage::Boxed(self.cast_unchecked()),
                K::Data | K::MutableData => Storage::Data(self.cast_unchecked()),
                K::Array
                | K::MutableArray
                | K::Dictionary
                | K::MutableDictionary
                | K::Set
                | K::MutableSet => Storage::Collection(self.cast_unchecked()),
                K::Other | K::Block => Storage::Other,
                #[cfg(feature = "containers")]
                K::OrderedSet | K::MutableOrderedSet => Storage::Other,
            }
        }
    }
}

/// Whether the class is built in, and the program has replaced none of its methods.
#[inline(always)]
pub(crate) fn is_stock(class: &Class) -> bool {
    class.flags().only(Flags::BUILTIN | Flags::PATCHED) == Flags::BUILTIN
}

#[inline(always)]
pub(crate) fn has_stock_class(value: &Object) -> bool {
    value.try_class().is_some_and(is_stock)
}

/// Whether it is a built-in string or number: hashing one, or comparing two, runs no user code.
#[inline(always)]
pub(crate) fn compares_directly(value: &Object) -> bool {
    (Str::is_stored(value) || Number::stored(value).is_some()) && has_stock_class(value)
}

/// Whether the value has NSObject's own `isEqual:` and `hash`, which go by its address.
#[inline(always)]
pub(crate) fn equals_only_itself(value: &Object) -> bool {
    // A built-in class has instances before it is realized, and the answer must not change then.
    // NSObject is realized by making one.
    let telling = Flags::REALIZED | Flags::BUILTIN | Flags::META | Flags::CUSTOM_EQUALITY;
    (value.heap_class()).is_some_and(|class| {
        let flags = class.flags().only(telling);
        flags == Flags::REALIZED
            || flags == Flags::REALIZED | Flags::BUILTIN && class.is(NS_OBJECT_CLASS)
    })
}

#[inline]
pub(crate) fn equal(first: &Object, second: &Object) -> bool {
    first.is(second)
        || match first.storage() {
            Storage::String(string) => string.equals_object(second),
            Storage::CharacterSet(set) => set.equals_object(second).unwrap_or(false),
            Storage::Number(number) => number.equals_object(second).unwrap_or(false),
            Storage::Date(date) => date.equals_object(second).unwrap_or(false),
            Storage::Boxed(boxed) => boxed.equals_object(second).unwrap_or(false),
            Storage::Data(data) => data.equals_object(second).unwrap_or(false),
            Storage::Other if equals_only_itself(first) => false,
            Storage::Collection(_) | Storage::Other => send_is_equal(first, second),
        }
}

/// Whether both are nil, or they are [`equal`].
pub(crate) fn both_equal<T: View>(first: Option<Retained<T>>, second: Option<Retained<T>>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => equal(first.as_object(), second.as_object()),
        (first, second) => first.is_none() && second.is_none(),
    }
}

/// The order of two numbers, two dates or two strings.
pub(crate) fn compare(first: &Object, second: &Object) -> Option<Ordering> {
    if let Some(number) = first.cast::<Number>() {
        number.compare(second.cast()?).ok()
    } else if let Some(string) = first.cast::<Str>() {
        string.order(second.cast()?, Options::NONE).ok()
    } else {
        Some(first.cast::<Date>()?.compare(second.cast()?))
    }
}

/// Equal values have equal hashes.
#[inline]
pub(crate) fn hash(value: &Object) -> usize {
    match value.storage() {
        Storage::String(string) => string.hash(),
        Storage::CharacterSet(set) => set.hash(),
        Storage::Number(number) => number.hash(),
        Storage::Date(date) => date.hash(),
        Storage::Boxed(boxed) => boxed.hash(),
        Storage::Data(data) => data.hash(),
        Storage::Collection(_) | Storage::Other => send_hash(value),
    }
}

/// A value that stays as `value` is now. `None` if its class cannot copy.
#[inline(always)]
pub(crate) fn copy(value: &Object) -> Option<Retained> {
    let is_usual_key =
        Str::is_stored_immutable(value) || value.is_tagged() && Number::stored(value).is_some();
    if is_usual_key && has_stock_class(value) {
        Some(value.retain())
    } else {
        copy_by_kind(value)
    }
}

#[inline(never)]
fn copy_by_kind(value: &Object) -> Option<Retained> {
    match value.storage() {
        Storage::String(string) => Some(string.copy().ok()?.into_object()),
        Storage::CharacterSet(set) => Some(set.copy().into_object()),
        Storage::Number(_) | Storage::Date(_) | Storage::Boxed(_) => Some(value.retain()),
        Storage::Data(data) => Some(data.copy().ok()?.into_object()),
        Storage::Collection(collection) => collection.copy(Mutability::Immutable).ok(),
        Storage::Other => send_copy(value, Zone::DEFAULT)?,
    }
}

/// A new mutable value. `None` if its class has no mutable form.
pub(crate) fn mutable_copy(value: &Object) -> Option<Retained> {
    match value.storage() {
        Storage::String(string) => Some(string.mutable_copy().ok()?.into_object()),
        Storage::CharacterSet(set) => Some(set.mutable_copy().into_object()),
        Storage::Number(_) | Storage::Date(_) | Storage::Boxed(_) => None,
        Storage::Data(data) => Some(data.mutable_copy().ok()?.into_object()),
        Storage::Collection(collection) => collection.copy(Mutability::Mutable).ok(),
        Storage::Other => send_mutable_copy(value, Zone::DEFAULT)?,
    }
}

/// What `%@` shows of a value. It may autorelease.
#[inline]
pub(crate) fn description(value: &Object) -> Retained<Str> {
    description_in(value, None)
}

/// The same, but a built-in collection that cannot be described gives an error instead of raising.
pub(crate) fn try_description(value: &Object) -> super::Result<Retained<Str>> {
    match value.storage() {
        Storage::Collection(collection) => collection.describe(None, 0),
        _ => Ok(description(value)),
    }
}

#[inline]
pub(crate) fn description_in(value: &Object, locale: Option<&Object>) -> Retained<Str> {
    if let Some(string) = value.cast::<Str>().filter(|_| compares_directly(value)) {
        return string.retain();
    }
    let text = send_localized_description(value, locale).unwrap_or_else(|| send_description(value));
    text.and_then(|text| text.downcast().ok())
        .unwrap_or_else(|| Str::from_str("(null)"))
}

/// Appends the value's [`description`].
#[inline]
pub(crate) fn describe(value: &Object, out: &mut Builder) {
    let is_direct = compares_directly(value);
    if let Some(string) = value.cast::<Str>().filter(|_| is_direct) {
        out.push_string(string);
    } else if let Some(number) = Number::stored(value).filter(|_| is_direct) {
        number.describe(out);
    } else {
        out.push_string(&description(value));
    }
}
