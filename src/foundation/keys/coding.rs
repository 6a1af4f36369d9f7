//! NSObject's methods of key-value coding.

use std::mem::transmute;

use super::accessor::{Getter, Setter, allows_variables, find_validator};
use super::boxing::Format;
use super::path::{KeyPath, descend};
use crate::class::{Class, Imp, Sel, sel};
use crate::foundation::exception::{self, NSUndefinedKeyException};
use crate::foundation::{MethodTable, Named, method, raise};
use crate::object::variables::Variable;
use crate::object::{Object, Retained, View};
use crate::values::abi::{Unretained, encode};
use crate::values::collection::{Array, Dictionary, Items};
use crate::values::string::Str;
use crate::values::{Cause, Error, Result, messages, null};

/// A validator's two pointers, which are only passed on.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct ValuePointer(*mut *mut Object);
#[derive(Clone, Copy)]
#[repr(transparent)]
struct ErrorPointer(*mut *mut Object);

encode! { ValuePointer => "N^@", ErrorPointer => "o^@", }

messages! {
    pub(super) fn send_value_for_key(object: &Object, key: &Str) -> Option<Retained> = "valueForKey:";
    pub(super) fn send_value_for_path(object: &Object, path: &Str) -> Option<Retained> = "valueForKeyPath:";
    pub(super) fn send_set_value(object: &Object, value: Option<&Object>, key: &Str) = "setValue:forKey:";
    fn send_set_value_for_path(object: &Object, value: Option<&Object>, path: &Str) = "setValue:forKeyPath:";
    fn validate_key(object: &Object, value: ValuePointer, key: &Str, error: ErrorPointer) -> bool = "validateValue:forKey:error:";
    fn validate_path(object: &Object, value: ValuePointer, path: &Str, error: ErrorPointer) -> bool = "validateValue:forKeyPath:error:";

    // What the three hooks were once called.
    optional fn handle_query(object: &Object, key: Option<&Str>) -> Option<Retained> = "handleQueryWithUnboundKey:";
    optional fn handle_take(object: &Object, value: Option<&Object>, key: Option<&Str>) = "handleTakeValue:forUnboundKey:";
    optional fn unable_to_set_nil(object: &Object, key: Option<&Str>) = "unableToSetNilForKey:";
}

/// The two methods that [`KeyPath`] stands in for. They are named functions, so that it can know them.
type Reader = extern "C-unwind" fn(&Object, Sel, Option<&Object>) -> Unretained;

#[inline(always)]
fn answers_with(object: &Object, selector: Sel, reader: Reader) -> bool {
    (object.class().imp_for(selector)).is_some_and(|imp| imp as usize == reader as usize)
}

#[inline(always)]
pub(super) fn has_stock_paths(object: &Object) -> bool {
    answers_with(object, sel!("valueForKeyPath:"), path_method)
}

/// What `[object valueForKey:key]` gives.
#[inline]
pub(crate) fn value_for_key(object: &Object, key: &Str) -> Result<Option<Retained>> {
    match answers_with(object, sel!("valueForKey:"), key_method) {
        true => stock_value_for_key(object, key),
        false => Ok(send_value_for_key(object, key)),
    }
}

/// What NSObject's own `valueForKey:` gives.
#[inline(always)]
pub(super) fn stock_value_for_key(object: &Object, key: &Str) -> Result<Option<Retained>> {
    #[inline(never)]
    fn in_general(object: &Object, key: &Str) -> Result<Option<Retained>> {
        // SAFETY: it is the object's getter.
        unsafe { Getter::find(object, key)?.get(object, key) }
    }
    match Getter::known_method(object, key) {
        // SAFETY: it is the object's getter.
        Some((format, getter)) => unsafe { Getter::Method(format, getter).get(object, key) },
        None => in_general(object, key),
    }
}

#[inline(always)]
fn run_reader(
    this: &Object,
    selector: Sel,
    key: Option<&Object>,
    read: impl FnOnce(&Str) -> Result<Unretained>,
) -> Unretained {
    let result = match key.map(Object::expect) {
        Some(Ok(key)) => read(key),
        Some(Err(error)) => Err(error),
        None => Err(Error::invalid("attempt to retrieve a value for a nil key")),
    };
    result.unwrap_or_else(|error| raise(error, Named::Receiver(this), selector))
}

#[inline(always)]
fn autoreleased(value: Option<Retained>) -> Unretained {
    value.map_or(Unretained::NIL, |value| match value.is_tagged() {
        true => Unretained::from_bits(value.bits()),
        false => Unretained::from_bits(value.autorelease().expose_provenance()),
    })
}

/// An object goes on to the sender as it was found.
///
/// # Safety
/// The getter was found for this object.
#[inline(always)]
unsafe fn read_for_sender(this: &Object, key: &Str, getter: Getter) -> Result<Unretained> {
    // SAFETY: as the caller promises.
    unsafe {
        match getter {
            Getter::Method(Format::Object, getter) => Ok(this.send(getter, ())),
            Getter::Variable(Format::Object, ivar) if allows_variables(this.class()) => {
                let value = Variable::new(this, ivar).and_then(|variable| variable.get());
                Ok(Unretained::from_bits(value.map_or(0, Object::bits)))
            }
            getter => getter.get(this, key).map(autoreleased),
        }
    }
}

#[inline(never)]
extern "C-unwind" fn key_method(this: &Object, selector: Sel, key: Option<&Object>) -> Unretained {
    #[inline(never)]
    fn in_general(this: &Object, key: &Str) -> Result<Unretained> {
        // SAFETY: it is the object's getter.
        unsafe { read_for_sender(this, key, Getter::find(this, key)?) }
    }
    run_reader(
        this,
        selector,
        key,
        #[inline(always)]
        |key| match Getter::known_method(this, key) {
            // SAFETY: it is the object's getter.
            Some((format, getter)) => unsafe {
                read_for_sender(this, key, Getter::Method(format, getter))
            },
            None => in_general(this, key),
        },
    )
}

#[inline(never)]
extern "C-unwind" fn path_method(
    this: &Object,
    selector: Sel,
    path: Option<&Object>,
) -> Unretained {
    run_reader(this, selector, path, |path| {
        KeyPath::cached(path)?.follow(this).map(autoreleased)
    })
}

pub(super) fn methods(table: &mut MethodTable<'_, Object>) {
    for (selector, reader) in [
        ("valueForKey:", key_method as Reader),
        ("valueForKeyPath:", path_method),
    ] {
        // SAFETY: a reader has these types, and takes any object.
        unsafe {
            table.add_imp(
                false,
                selector,
                c"@24@0:8@16",
                transmute::<Reader, Imp>(reader),
            )
        };
    }
    method!(
        table,
        "setValue:forKey:",
        |this: &Object, value: Option<&Object>, key: Option<&Str>| {
            let key = key.ok_or_else(|| Error::invalid("attempt to set a value for a nil key"))?;
            // SAFETY: it is the object's setter.
            unsafe { Setter::find(this, key)?.set(this, value, key) }
        }
    );
    method!(
        table,
        "setValue:forKeyPath:" | "takeValue:forKeyPath:",
        |this: &Object, value: Option<&Object>, path: &Str| {
            descend(
                this,
                path,
                |object, key| send_set_value(object, value, key),
                |object, rest| send_set_value_for_path(object, value, rest),
            )
        }
    );
    method!(table, "storedValueForKey:", send_value_for_key);
    method!(
        table,
        "takeValue:forKey:" | "takeStoredValue:forKey:",
        send_set_value
    );
    table.class_property("accessInstanceVariablesDirectly", |_: &Class| true);

    method!(
        table,
        "dictionaryWithValuesForKeys:" | "valuesForKeys:",
        values_for_keys
    );
    method!(
        table,
        "setValuesForKeysWithDictionary:" | "takeValuesFromDictionary:",
        set_values
    );
    validation(table);
    complaints(table);
}

fn values_for_keys(this: &Object, keys: Option<&Array>) -> Result<Retained<Dictionary>> {
    let keys = keys.map_or(Ok(Items::new()), |keys| keys.items())?;
    let values = Items::collect(
        keys.iter()
            .map(|key| value_for_key(this, key.expect()?).map(or_null)),
    )?;
    Dictionary::new(&keys, &values)
}

fn set_values(this: &Object, values: Option<&Dictionary>) -> Result<()> {
    let (keys, values) =
        values.map_or_else(|| Ok(Default::default()), Dictionary::keys_and_values)?;
    keys.iter().zip(values.iter()).try_for_each(|(key, value)| {
        send_set_value(
            this,
            Some(&**value).filter(|value| !value.is(null())),
            key.expect()?,
        );
        Ok(())
    })
}

pub(super) fn or_null(value: Option<Retained>) -> Retained {
    value.unwrap_or_else(|| null().retain().into_object())
}

fn validation(table: &mut MethodTable<'_, Object>) {
    method!(
        table,
        "validateValue:forKey:error:",
        |this: &Object, value: ValuePointer, key: &Str, error: ErrorPointer| {
            // SAFETY: a method of that name takes these two, and returns a BOOL.
            let accepts = |validator| unsafe { this.send::<i8>(validator, (value, error)) } != 0;
            find_validator(this.class(), key).map(|validator| validator.is_none_or(accepts))
        }
    );
    method!(
        table,
        "validateValue:forKeyPath:error:",
        |this: &Object, value: ValuePointer, path: &Str, error: ErrorPointer| {
            descend(
                this,
                path,
                |object, key| validate_key(object, value, key, error),
                |object, rest| validate_path(object, value, rest, error),
            )
        }
    );
}

fn complaints(table: &mut MethodTable<'_, Object>) {
    method!(
        table,
        "valueForUndefinedKey:",
        |this: &Object, key: Option<&Str>| {
            handle_query(this, key).unwrap_or_else(|| undefined(this, "valueForUndefinedKey:", key))
        }
    );
    method!(
        table,
        "setValue:forUndefinedKey:",
        |this: &Object, value: Option<&Object>, key: Option<&Str>| {
            handle_take(this, value, key)
                .unwrap_or_else(|| undefined(this, "setValue:forUndefinedKey:", key))
        }
    );
    method!(
        table,
        "setNilValueForKey:",
        |this: &Object, key: Option<&Str>| {
            unable_to_set_nil(this, key).unwrap_or_else(|| {
                let (this, key) = (identify(this), shown(key));
                misuse(format!(
                    "[{this} setNilValueForKey]: could not set nil as the value for the key {key}."
                ))
            })
        }
    );
}

/// `<Class address>`, as the reasons of this area's exceptions have it.
pub(super) fn identify(object: &Object) -> String {
    let class = crate::foundation::object::reported_class(object).unwrap_or_else(|| object.class());
    format!("<{class} {:#x}>", object.bits())
}

pub(super) fn shown(text: Option<&Str>) -> String {
    text.map_or_else(|| "(null)".into(), Str::to_string)
}

/// Raises NSInvalidArgumentException with just this reason.
#[cold]
pub(super) fn misuse(reason: String) -> ! {
    exception::throw(Cause::InvalidArgument, Str::from_str(&reason))
}

#[cold]
fn undefined(this: &Object, method: &str, key: Option<&Str>) -> ! {
    let reason = format!(
        "[{} {method}]: this class is not key value coding-compliant for the key {}.",
        identify(this),
        shown(key)
    );
    let names = ["NSTargetObjectUserInfoKey", "NSUnknownUserInfoKey"]
        .map(|name| Str::from_str(name).into_object());
    // The exception may outlive an object that is in its `dealloc`.
    let target = (!this.is_dying()).then(|| this.retain());
    let values = [target, key.map(|key| key.retain().into_object())].map(or_null);
    let user_info = Dictionary::new(&names, &values).ok();
    exception::throw_with_user_info(
        NSUndefinedKeyException.as_str(),
        Str::from_str(&reason),
        user_info,
    )
}
