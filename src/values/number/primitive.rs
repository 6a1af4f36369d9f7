//! C's arithmetic types.

use super::{Scalar, Type, Typed};

/// A type that a number can be made from and read as.
pub(crate) trait Primitive: Copy {
    /// What a number made from it records: for an unsigned type, the next wider signed one.
    const TYPE: Type;

    fn to_scalar(self) -> Scalar;

    /// Converts as a cast in C does.
    fn from_scalar(scalar: Scalar) -> Self;
}

macro_rules! primitives {
    ($($type:ty: $recorded:ident, $code:pat, $make:path, $read:ident;)*) => {
        $(impl Primitive for $type {
            const TYPE: Type = Type::$recorded;

            #[inline(always)]
            fn to_scalar(self) -> Scalar {
                $make(self.into())
            }

            #[inline(always)]
            fn from_scalar(scalar: Scalar) -> Self {
                scalar.$read() as Self
            }
        })*

        /// The number in `bytes`, if `encoding` is that of an arithmetic type.
        pub(super) fn read(encoding: &[u8], bytes: &[u8]) -> Option<Typed> {
            match encoding {
                $([$code] => {
                    let value = <$type>::from_ne_bytes(bytes.try_into().ok()?).to_scalar();
                    Some(Typed { value, ty: <$type>::TYPE })
                })*
                _ => None,
            }
        }
    };
}

primitives! {
    i8: Char, b'c' | b'B', Scalar::Integer, to_i64;
    u8: Short, b'C', Scalar::Integer, to_i64;
    i16: Short, b's', Scalar::Integer, to_i64;
    u16: Int, b'S', Scalar::Integer, to_i64;
    i32: Int, b'i' | b'l', Scalar::Integer, to_i64;
    u32: Long, b'I' | b'L', Scalar::Integer, to_i64;
    i64: Long, b'q', Scalar::Integer, to_i64;
    u64: Long, b'Q', Scalar::unsigned, to_bits;
    f32: Float, b'f', Scalar::Real, to_f32;
    f64: Double, b'd', Scalar::Real, to_f64;
}
