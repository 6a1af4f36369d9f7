//! Decimals among the other numbers.
//!
//! A `double` stands for the shortest decimal that reads back as it, so the decimal 0.1 equals `@0.1`.
//! One that is a 64-bit integer stands for that, since it equals that integer. No two doubles change
//! places or become equal by this, so all numbers have one order.

use std::cmp::Ordering;
use std::fmt::LowerExp;
use std::io::Write;

use smallvec::SmallVec;

use super::{Decimal, GREATEST_EXPONENT, POWERS_OF_TEN};
use crate::tagged::number::Type;
use crate::values::hash_word;
use crate::values::number::{Scalar, Typed};
use crate::values::string::Text;

impl From<i128> for Decimal {
    #[inline]
    fn from(integer: i128) -> Self {
        Self::new(integer.unsigned_abs(), 0, integer < 0)
    }
}

impl Decimal {
    /// NaN if it is out of range.
    #[inline]
    pub(crate) fn from_typed(Typed { value, ty }: Typed) -> Self {
        match value {
            Scalar::Integer(integer) => i128::from(integer).into(),
            Scalar::Real(real) if !real.is_finite() => Self::NAN,
            Scalar::Real(real)
                if ty == Type::Float && value.to_exact_integer::<i128>().is_none() =>
            {
                Self::shortest(real as f32)
            }
            _ => Self::from_finite(value).within_limits(),
        }
    }

    /// Its exponent may be beyond the limits.
    fn from_finite(value: Scalar) -> Self {
        if let Some(integer) = value.to_exact_integer::<i128>() {
            return integer.into();
        }
        // No two decimals of 15 digits read as one double, so one that reads back is the shortest.
        let real = value.to_f64();
        let millionths = (real * 1e6 + 0.5_f64.copysign(real)) as i64;
        if millionths.unsigned_abs() < 10_u64.pow(15) && millionths as f64 / 1e6 == real {
            return Self::new(millionths.unsigned_abs().into(), -6, real < 0.0);
        }
        Self::shortest(real)
    }

    fn shortest(real: impl LowerExp) -> Self {
        let mut text = [0; 32];
        write!(&mut text[..], "{real:e}").expect("a double has at most 17 digits");
        let scanned = Self::scan_unlimited(Text::Ascii(&text), Text::Ascii(b"."));
        scanned.expect("it is finite").0
    }

    /// The nearest.
    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        let places = self.exponent.unsigned_abs() as usize;
        let magnitude = if self.is_nan() {
            return f64::NAN;
        } else if self.mantissa < 1 << f64::MANTISSA_DIGITS && places <= 19 {
            // Both are exact, so this rounds once.
            let (mantissa, power) = (self.mantissa as u64, POWERS_OF_TEN[places] as u64);
            match self.exponent {
                ..0 => mantissa as f64 / power as f64,
                _ => mantissa as f64 * power as f64,
            }
        } else {
            self.magnitude_by_text()
        };
        if self.is_negative {
            -magnitude
        } else {
            magnitude
        }
    }

    fn magnitude_by_text(self) -> f64 {
        let (mut digits, mut text) = (itoa::Buffer::new(), SmallVec::<[u8; 64]>::new());
        text.extend_from_slice(digits.format(self.mantissa).as_bytes());
        text.push(b'e');
        text.extend_from_slice(digits.format(self.exponent).as_bytes());
        let real = str::from_utf8(&text)
            .ok()
            .and_then(|text| text.parse().ok());
        real.expect("that is the form of a double")
    }

    /// The value, if it is an integer of 64 bits.
    #[inline]
    fn to_integer(self) -> Option<Scalar> {
        let power = POWERS_OF_TEN.get(usize::try_from(self.exponent).ok()?)?;
        let magnitude = u64::try_from(self.mantissa.checked_mul(*power)?).ok()?;
        match self.is_negative {
            true if magnitude == 0 => None,
            true => (0_i64.checked_sub_unsigned(magnitude)).map(Scalar::Integer),
            false => Some(Scalar::unsigned(magnitude)),
        }
    }

    /// The integer of 64 bits that it equals, or else the nearest `double`.
    pub(crate) fn nearest(self) -> Scalar {
        let value = self.compact();
        (value.to_integer()).unwrap_or_else(|| Scalar::Real(value.to_f64()))
    }

    /// What a cast to an integer type starts from.
    pub(crate) fn whole_part(self) -> Scalar {
        self.round(0, self.towards_zero()).nearest()
    }

    /// NaN takes the place that it has among plain numbers.
    pub(crate) fn compare_with_scalar(self, other: Scalar) -> Ordering {
        match self.is_nan() || !other.to_f64().is_finite() {
            true => Scalar::Real(self.to_f64()).cmp(&other),
            false => self.compare(Self::from_finite(other)),
        }
    }

    /// That of any plain number that equals it.
    #[inline]
    pub(crate) fn hash(self) -> usize {
        let value = self.compact();
        let could_be_double =
            value.mantissa < POWERS_OF_TEN[17] || value.exponent == GREATEST_EXPONENT;
        match value.to_integer() {
            Some(integer) => integer.hash(),
            None if could_be_double => Scalar::Real(value.to_f64()).hash(),
            None => {
                let high = hash_word((value.mantissa >> 64) as u64) as u64;
                let rest = (value.exponent << 1 | i32::from(value.is_negative)) as u64;
                hash_word(hash_word(high ^ value.mantissa as u64) as u64 ^ rest)
            }
        }
    }
}
