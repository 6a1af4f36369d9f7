//! The C types that key-value coding can wrap in an object, and take out of one.

use std::ffi::CString;

use super::names::is_object;
use crate::class::encoding::{Kind, Type};
use crate::class::{Sel, sel};
use crate::object::{Object, Retained, View};
use crate::values::number::Primitive;
use crate::values::{Number, has_stock_class};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Format {
    Object,
    Number(Numeric),
    /// What goes in an NSValue: a structure, or any other value that is too much for an NSNumber.
    Bytes,
}

impl Format {
    /// `None` for a pointer, a selector or a bit-field, which are not keys on a Mac either.
    pub(super) fn of(ty: &Type<'_>) -> Option<Self> {
        let numeric = match (&ty.kind, ty.likely_layout()?.size()) {
            (kind, _) if is_object(kind) => return Some(Self::Object),
            (Kind::Bool, _) => Numeric::Bool,
            (Kind::Integer { is_signed: true }, 1) => Numeric::Char,
            (Kind::Integer { is_signed: true }, 2) => Numeric::Short,
            (Kind::Integer { is_signed: true }, 4) => Numeric::Int,
            (Kind::Integer { is_signed: true }, 8) => Numeric::Long,
            (Kind::Integer { .. }, 1) => Numeric::UnsignedChar,
            (Kind::Integer { .. }, 2) => Numeric::UnsignedShort,
            (Kind::Integer { .. }, 4) => Numeric::UnsignedInt,
            (Kind::Integer { .. }, 8) => Numeric::UnsignedLong,
            (Kind::Float, _) => Numeric::Float,
            (Kind::Double, _) => Numeric::Double,
            (
                Kind::Struct(_)
                | Kind::Union(_)
                | Kind::Complex(_)
                | Kind::LongDouble
                | Kind::Integer { .. },
                _,
            ) => {
                return Some(Self::Bytes);
            }
            _ => return None,
        };
        Some(Self::Number(numeric))
    }
}

/// Where a number is read or written.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Accessor(&'a Object, Sel),
    Memory(*mut u8),
}

impl Place<'_> {
    #[inline(always)]
    unsafe fn read<T>(self) -> T {
        // SAFETY: the caller knows the place to be of this type.
        unsafe {
            match self {
                Self::Accessor(object, getter) => object.send(getter, ()),
                Self::Memory(address) => address.cast::<T>().read_unaligned(),
            }
        }
    }

    #[inline(always)]
    unsafe fn write<T>(self, value: T) {
        // SAFETY: the caller knows the place to be of this type.
        unsafe {
            match self {
                Self::Accessor(object, setter) => object.send(setter, (value,)),
                Self::Memory(address) => address.cast::<T>().write_unaligned(value),
            }
        }
    }
}

macro_rules! numerics {
    ($($name:ident: $type:ty = $unbox:expr;)*) => {
        /// A whole word, so that an accessor has no padding to copy in pieces.
        #[derive(Clone, Copy, PartialEq)]
        #[repr(usize)]
        pub(super) enum Numeric { Bool, $($name,)* }

        impl Numeric {
            /// # Safety
            /// The place is of this type.
            #[inline(always)]
            pub(super) unsafe fn read(self, place: Place<'_>) -> Retained {
                // SAFETY: as the caller promises.
                unsafe {
                    match self {
                        Self::Bool => Number::boolean(place.read::<u8>() != 0).retain(),
                        $(Self::$name => Number::new(place.read::<$type>()),)*
                    }
                }
                .into_object()
            }

            /// # Safety
            /// The place is of this type.
            #[inline(always)]
            pub(super) unsafe fn write(self, place: Place<'_>, value: &Object) {
                // SAFETY: as the caller promises. Each selector is that of a method which returns the type.
                unsafe {
                    match self {
                        Self::Bool => place.write(value.send::<i8>(sel!("boolValue"), ()) != 0),
                        $(Self::$name => place.write(unbox::<$type>(value, || $unbox(value))),)*
                    }
                }
            }
        }
    };
}

numerics! {
    Char: i8 = char_getter;
    UnsignedChar: u8 = |_| sel!("unsignedCharValue");
    Short: i16 = |_| sel!("shortValue");
    UnsignedShort: u16 = |_| sel!("unsignedShortValue");
    Int: i32 = |_| sel!("intValue");
    UnsignedInt: u32 = |_| sel!("unsignedIntValue");
    Long: i64 = |_| sel!("longLongValue");
    UnsignedLong: u64 = |_| sel!("unsignedLongLongValue");
    Float: f32 = |_| sel!("floatValue");
    Double: f64 = |_| sel!("doubleValue");
}

/// A `BOOL` is a `char` here, and programs for Apple's own processors set one from a string.
fn char_getter(value: &Object) -> Sel {
    match !value.responds_to(sel!("charValue")) && value.responds_to(sel!("boolValue")) {
        true => sel!("boolValue"),
        false => sel!("charValue"),
    }
}

/// # Safety
/// `getter` names a method that returns a `T`.
#[inline(always)]
unsafe fn unbox<T: Primitive>(value: &Object, getter: impl FnOnce() -> Sel) -> T {
    match Number::stored(value) {
        Some(number) if has_stock_class(value) => T::from_scalar(number.value),
        // SAFETY: as the caller promises.
        _ => unsafe { value.send(getter(), ()) },
    }
}

/// What `@encode` gives for a type whose encoding may have the names of fields and classes in it.
pub(super) fn value_encoding(ty: &Type<'_>) -> CString {
    let unquoted = ty.text[ty.qualifiers.len()..]
        .split(|&byte| byte == b'"')
        .step_by(2);
    CString::new(unquoted.flatten().copied().collect::<Vec<_>>()).expect("it is part of a C string")
}
