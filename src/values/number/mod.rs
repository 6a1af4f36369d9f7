//! Numbers of every C type, and the two booleans.

#[cfg(feature = "decimal")]
mod decimal;
mod primitive;
mod scalar;

use std::cmp::Ordering;
use std::ffi::CStr;

use super::boxed::{Boxed, Contents};
use super::format::write_general;
use super::kind::Taggable;
use super::string::Builder;
use super::{Equality, Error, Kind, Result};
use crate::class::tags;
use crate::object::declare::StaticInstance;
use crate::object::{BuiltinClass, Object, Retained, View, class, traced};
use crate::tagged::number::{self as payload, Type};
use crate::tagged::{Tag, live};

#[cfg(feature = "decimal")]
pub(crate) use decimal::DecimalNumber;
pub(crate) use primitive::Primitive;
pub(crate) use scalar::Scalar;

class! { pub(crate) struct Number("NSNumber"): Boxed, if |object| Number::stored(object).is_some(); }
class! {
    /// The class of tagged numbers too.
    pub(crate) sealed(Kind::Number) struct HeapNumber("__NSCFNumber"): Number { typed: Typed }
}
class! { pub(crate) sealed(Kind::Number) struct Boolean("__NSCFBoolean"): Number { typed: Typed } }
traced! { Typed {} }

/// A value and the C type that it was made from.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Typed {
    pub(crate) value: Scalar,
    pub(crate) ty: Type,
}

pub(crate) static BOOLEANS: [StaticInstance<Boolean, Typed>; 2] =
    [static_boolean(false), static_boolean(true)];

const fn static_boolean(value: bool) -> StaticInstance<Boolean, Typed> {
    let (value, ty) = (Scalar::Integer(value as i64), Type::Char);
    StaticInstance::with(Typed { value, ty })
}

#[cfg(feature = "core-foundation")]
pub(crate) const fn static_real(value: f64) -> StaticInstance<HeapNumber, Typed> {
    let (value, ty) = (Scalar::Real(value), Type::Double);
    StaticInstance::with(Typed { value, ty })
}

pub(crate) fn start() {
    tags::reserve(Tag::NUMBER, HeapNumber::CLASS);
}

impl Number {
    #[inline(always)]
    pub(crate) fn new<T: Primitive>(primitive: T) -> Retained<Self> {
        Self::tagged(primitive).unwrap_or_else(|| Self::on_heap(primitive))
    }

    /// As [`Self::new`], for a reader whose input may use up all memory.
    #[cfg(feature = "json")]
    #[inline(always)]
    pub(crate) fn try_new<T: Primitive>(
        primitive: T,
    ) -> Result<Retained<Self>, crate::object::NoMemory> {
        let (value, ty) = (primitive.to_scalar(), T::TYPE);
        let on_heap =
            || HeapNumber::make_with_tail(0, || (Typed { value, ty },)).map(Retained::upcast);
        Self::tagged(primitive).map_or_else(on_heap, Ok)
    }

    #[inline(always)]
    fn tagged<T: Primitive>(primitive: T) -> Option<Retained<Self>> {
        let (value, ty) = (primitive.to_scalar(), T::TYPE);
        let payload = match value {
            Scalar::Integer(integer) => payload::encode(ty, integer),
            Scalar::Large(_) => None,
            Scalar::Real(real) => payload::encode_float(ty, real),
        };
        payload.and_then(Self::with_payload)
    }

    /// Kept out of line, so that making a tagged number needs no frame.
    #[inline(never)]
    extern "C" fn on_heap<T: Primitive>(primitive: T) -> Retained<Self> {
        HeapNumber::make(Typed {
            value: primitive.to_scalar(),
            ty: T::TYPE,
        })
        .upcast()
    }

    #[inline]
    pub(crate) fn boolean(value: bool) -> &'static Self {
        BOOLEANS[usize::from(value)].get()
    }

    pub(crate) fn is_boolean(&self) -> bool {
        self.heap_class()
            .is_some_and(|class| class.is(Boolean::CLASS))
    }

    /// What `object` holds, if it is one of the library's own numbers.
    #[inline(always)]
    pub(crate) fn stored(object: &Object) -> Option<Typed> {
        let Some(bits) = live::payload_of(Tag::NUMBER, object.bits()) else {
            // Field by field, since copying the padding too would stall the loads that follow.
            let Typed { value, ty } = HeapNumber::of(object)?.typed;
            return Some(Typed { value, ty });
        };
        // A whole real reads as the integer that it equals.
        Some(Typed {
            value: Scalar::Integer(payload::value(bits)),
            ty: payload::type_of(bits).unwrap_or(Type::Long),
        })
    }

    /// Fails only for a subclass whose `objCType` is not arithmetic.
    #[inline(always)]
    pub(crate) fn typed(&self) -> Result<Typed> {
        Self::stored(self).map_or_else(|| self.ask_subclass(), Ok)
    }

    #[inline(always)]
    pub(crate) fn value(&self) -> Result<Scalar> {
        Ok(self.typed()?.value)
    }

    #[inline(always)]
    pub(crate) fn compare(&self, other: &Self) -> Result<Ordering> {
        match (Self::stored(self), Self::stored(other)) {
            (Some(own), Some(other)) => Ok(own.value.cmp(&other.value)),
            _ => self.compare_with_subclass(other),
        }
    }

    /// Whether [`Self::value`] gave all of it in `value`. A decimal may have more digits.
    #[inline(always)]
    pub(crate) fn is_exactly(&self, _value: Scalar) -> bool {
        #[cfg(feature = "decimal")]
        if let Some(decimal) = self.as_decimal() {
            return decimal.is_equal_to(_value);
        }
        true
    }

    #[cfg(feature = "decimal")]
    #[inline(always)]
    pub(crate) fn as_decimal(&self) -> Option<&DecimalNumber> {
        match Self::stored(self) {
            Some(_) => None,
            None => DecimalNumber::of(self),
        }
    }

    #[cold]
    fn compare_with_subclass(&self, other: &Self) -> Result<Ordering> {
        #[cfg(feature = "decimal")]
        match (self.as_decimal(), other.as_decimal()) {
            (Some(own), _) => return Ok(decimal::compare(own, other)),
            (_, Some(other)) => return Ok(decimal::compare(other, self).reverse()),
            _ => {}
        }
        Ok(self.value()?.cmp(&other.value()?))
    }

    /// For an `other` that is no number. An NSValue may equal this one, and equality goes both ways.
    #[cold]
    pub(crate) fn equals_boxed(&self, other: &Object) -> Result<bool> {
        (other.cast::<Boxed>()).map_or(Ok(false), |boxed| boxed.equals(self))
    }

    #[cold]
    fn ask_subclass(&self) -> Result<Typed> {
        #[cfg(feature = "decimal")]
        if let Some(decimal) = self.as_decimal() {
            return Ok(decimal.nearest());
        }
        Typed::read(&self.contents()?)
            .ok_or_else(|| Error::invalid("a number's objCType must be an arithmetic type"))
    }
}

impl Equality for Number {
    #[inline]
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.compare(other).is_ok_and(Ordering::is_eq))
    }

    #[inline]
    fn hash(&self) -> usize {
        self.value().map_or(0, Scalar::hash)
    }

    #[inline]
    fn equals_object(&self, other: &Object) -> Result<bool> {
        if self.as_object().is(other) {
            return Ok(true);
        }
        (other.cast_or_proxy()).map_or_else(|| self.equals_boxed(other), |other| self.equals(other))
    }
}

impl Typed {
    /// `None` unless the type is arithmetic.
    pub(crate) fn read(contents: &Contents) -> Option<Self> {
        primitive::read(contents.encoding.to_bytes(), &contents.bytes)
    }

    pub(crate) fn encoding(self) -> &'static CStr {
        match self.value {
            Scalar::Large(_) if self.ty == Type::Long => c"Q",
            _ => [c"c", c"s", c"i", c"q", c"f", c"d"][self.ty as usize],
        }
    }

    /// The value as C holds one of its type.
    pub(crate) fn to_bytes(self) -> Vec<u8> {
        let (bits, size) = match self.ty {
            Type::Float => (self.value.to_f32().to_bits().into(), 4),
            Type::Double => (self.value.to_f64().to_bits(), 8),
            integer => (self.value.to_bits(), 1 << integer as u8),
        };
        bits.to_le_bytes()[..size].into()
    }

    /// Appends the text that Apple documents for the type: all of an integer, `%0.7g` or `%0.16g`.
    #[inline]
    pub(crate) fn describe(self, out: &mut Builder) {
        let mut digits = itoa::Buffer::new();
        match (self.ty, self.value) {
            (Type::Float, value) => write_general(out, 7, value.to_f64()),
            (Type::Double, value) => write_general(out, 16, value.to_f64()),
            (_, Scalar::Large(large)) => out.push_ascii(digits.format(large).as_bytes()),
            (_, value) => out.push_ascii(digits.format(value.to_i64()).as_bytes()),
        }
    }
}
