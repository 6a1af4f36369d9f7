//! NSNumber.

use std::ffi::c_void;

use super::binding::cluster::alloc_abstract;
use super::value::copy_out;
use super::{MethodTable, class_method, method};
use crate::class::Class;
use crate::object::{Object, Retained, View};
use crate::values::number::Primitive;
use crate::values::string::Str;
use crate::values::{Equality, Number, Result};

/// Gives the macro `$add` a row for each of C's integer types: its name in selectors, its getter, and its type.
macro_rules! integer_types {
    ($add:ident, $table:ident) => {
        $add! { $table;
            "Char", "charValue": i8;
            "UnsignedChar", "unsignedCharValue": u8;
            "Short", "shortValue": i16;
            "UnsignedShort", "unsignedShortValue": u16;
            "Int", "intValue": i32;
            "UnsignedInt", "unsignedIntValue": u32;
            "Long", "longValue": i64;
            "UnsignedLong", "unsignedLongValue": u64;
            "LongLong", "longLongValue": i64;
            "UnsignedLongLong", "unsignedLongLongValue": u64;
            "Integer", "integerValue": i64;
            "UnsignedInteger", "unsignedIntegerValue": u64;
        }
    };
}
#[cfg(feature = "decimal")]
pub(super) use integer_types;

/// Adds the factory, the initialiser and the getter of each C type.
macro_rules! c_types {
    ($table:ident; $($name:literal, $getter:literal: $type:ty;)*) => {$(
        class_method!($table, concat!("numberWith", $name, ":"), |_: &Class, value: $type| Number::new(value));
        method!($table, concat!("initWith", $name, ":"), |_: Retained, value: $type| Number::new(value));
        $table.property($getter, |this: &Number| this.value().map(<$type>::from_scalar));
    )*};
}

pub(super) fn methods(table: &mut MethodTable<'_, Number>) {
    integer_types!(c_types, table);
    c_types! { table;
        "Float", "floatValue": f32;
        "Double", "doubleValue": f64;
    }
    class_method!(table, "numberWithBool:", |_: &Class, value: bool| {
        Number::boolean(value)
    });
    method!(table, "initWithBool:", |_: Retained, value: bool| {
        Number::boolean(value).retain()
    });
    table.property("boolValue", |this: &Number| {
        this.value().map(|value| value.is_nonzero())
    });

    method!(table, "compare:", Number::compare);
    table.equality(Some("isEqualToValue:"));
    method!(
        table,
        "isEqualToNumber:",
        |this: &Number, other: &Number| this.equals(other)
    );

    table.property("stringValue", text).copy();
    method!(table, "description", text);
    method!(table, "descriptionWithLocale:", text_in);
}

pub(super) fn primitives(table: &mut MethodTable<'_, Number>) {
    class_method!(table, "allocWithZone:", alloc_abstract);
    method!(table, "objCType", |this: &Number| this
        .typed()
        .map(|typed| typed.encoding()));
    method!(table, "getValue:", |this: &Number, out: *mut c_void| {
        // SAFETY: the caller has room for a value of the number's type.
        unsafe { copy_out(&this.typed()?.to_bytes(), out) }
    });
}

fn text_in(number: &Number, locale: Option<&Object>) -> Result<Retained<Str>> {
    let plain = text(number)?;
    match locale
        .map(super::localized::symbols_of)
        .transpose()?
        .flatten()
    {
        Some(symbols) => Str::build(|out| symbols.write(out, plain.view().text())),
        None => Ok(plain),
    }
}

fn text(number: &Number) -> Result<Retained<Str>> {
    let typed = number.typed()?;
    Str::build(|out| typed.describe(out))
}
