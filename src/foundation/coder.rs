//! NSCoder, which is abstract: it exists for the classes that adopt NSCoding.

use std::ffi::{c_char, c_void};

use super::cluster::abstract_method;
use super::{Table, Unretained};
use crate::class::{Class, builtin_class};
use crate::object::Object;

builtin_class! {
    pub(super) static NS_CODER = "NSCoder": NS_OBJECT;
}

/// Adds methods that raise, given their parameters and results.
macro_rules! abstract_methods {
    ($table:ident; $($name:literal($($parameter:ty),*) -> $result:ty;)*) => {
        $($table.method($name, |_: &Object, $(_: $parameter),*| abstract_method::<$result>());)*
    };
}

pub(super) fn methods(table: &mut Table<'_>) {
    type Id<'a> = Option<&'a Object>;
    table.method("allowsKeyedCoding", |_: &Object| false);
    table.method("requiresSecureCoding", |_: &Object| false);
    abstract_methods! { table;
        "containsValueForKey:"(Id) -> bool;
        "encodeObject:"(Id) -> ();
        "encodeObject:forKey:"(Id, Id) -> ();
        "encodeConditionalObject:forKey:"(Id, Id) -> ();
        "encodeBool:forKey:"(bool, Id) -> ();
        "encodeInt:forKey:"(i32, Id) -> ();
        "encodeInt32:forKey:"(i32, Id) -> ();
        "encodeInt64:forKey:"(i64, Id) -> ();
        "encodeInteger:forKey:"(isize, Id) -> ();
        "encodeFloat:forKey:"(f32, Id) -> ();
        "encodeDouble:forKey:"(f64, Id) -> ();
        "encodeValueOfObjCType:at:"(*const c_char, *const c_void) -> ();
        "decodeObject"() -> Unretained;
        "decodeObjectForKey:"(Id) -> Unretained;
        "decodeObjectOfClass:forKey:"(Option<&'static Class>, Id) -> Unretained;
        "decodeObjectOfClasses:forKey:"(Id, Id) -> Unretained;
        "decodeBoolForKey:"(Id) -> bool;
        "decodeIntForKey:"(Id) -> i32;
        "decodeInt32ForKey:"(Id) -> i32;
        "decodeInt64ForKey:"(Id) -> i64;
        "decodeIntegerForKey:"(Id) -> isize;
        "decodeFloatForKey:"(Id) -> f32;
        "decodeDoubleForKey:"(Id) -> f64;
        "decodeValueOfObjCType:at:"(*const c_char, *mut c_void) -> ();
    }
}
