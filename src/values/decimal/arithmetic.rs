//! Each operation finds its exact result in 256 bits and a [`Tail`], and rounds that once.

use std::cmp::Ordering;

use ethnum::U256;

use super::{
    Decimal, GREATEST_EXPONENT, LEAST_EXPONENT, MOST_DIGITS, POWERS_OF_TEN, multiply, scale,
};
use crate::values::abi::convert;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Rounding {
    /// To the nearest, and a half away from zero.
    Plain,
    /// Towards negative infinity.
    Down,
    Up,
    /// To the nearest, and a half to the even one.
    Bankers,
}

impl Rounding {
    pub(crate) fn from_code(code: usize) -> Self {
        let known = [Self::Plain, Self::Down, Self::Up, Self::Bankers];
        known.get(code).copied().unwrap_or(Self::Plain)
    }
}

convert! { Rounding as usize: |code| Rounding::from_code(code), |rounding| rounding as usize; }

/// Numbered as `NSCalculationError`. As on a Mac, an operand that is NaN counts as overflow.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Failure {
    LossOfPrecision = 1,
    Underflow,
    Overflow,
    DivideByZero,
}

/// The value is NaN after any failure but a loss of precision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Calculated {
    pub(crate) value: Decimal,
    pub(crate) failure: Option<Failure>,
}

impl Calculated {
    #[inline]
    pub(crate) fn exact(value: Decimal) -> Self {
        let failure = None;
        Self { value, failure }
    }

    #[cold]
    fn failed(failure: Failure) -> Self {
        let (value, failure) = (Decimal::NAN, Some(failure));
        Self { value, failure }
    }

    /// Calculates on, and keeps the worst failure.
    fn then(self, next: impl FnOnce(Decimal) -> Self) -> Self {
        if self.value.is_nan() {
            return self;
        }
        let Self { value, failure } = next(self.value);
        let failure = failure.or(self.failure);
        Self { value, failure }
    }
}

/// What lies beyond the last digit, against half of its unit.
#[derive(Clone, Copy, PartialEq)]
enum Tail {
    Nothing,
    Some(Ordering),
}

impl Tail {
    /// `remainder / divisor`, followed by `further`, which needs an even divisor.
    fn of(remainder: u128, divisor: u128, further: Self) -> Self {
        match (remainder, further) {
            (0, Self::Nothing) => Self::Nothing,
            (_, Self::Nothing) => Self::Some(remainder.cmp(&(divisor - remainder))),
            _ => Self::Some(remainder.cmp(&(divisor / 2)).then(Ordering::Greater)),
        }
    }
}

/// A result that has not been rounded.
#[derive(Clone, Copy)]
struct Wide {
    mantissa: U256,
    tail: Tail,
    exponent: i32,
    is_negative: bool,
}

impl From<Decimal> for Wide {
    #[inline]
    fn from(value: Decimal) -> Self {
        Self {
            mantissa: value.mantissa.into(),
            tail: Tail::Nothing,
            exponent: value.exponent,
            is_negative: value.is_negative,
        }
    }
}

impl Wide {
    /// Moves digits into the tail, until the exponent is at least this.
    fn shorten_to(&mut self, exponent: i32) {
        while self.exponent < exponent {
            let places = (exponent - self.exponent).min(MOST_DIGITS);
            let divisor = POWERS_OF_TEN[places as usize];
            let (quotient, remainder) = self.mantissa.div_rem(divisor.into());
            self.tail = Tail::of(remainder.as_u128(), divisor, self.tail);
            (self.mantissa, self.exponent) = (quotient, self.exponent + places);
        }
    }

    /// The mantissa with the tail rounded into it.
    fn rounded(self, rounding: Rounding) -> U256 {
        let is_odd = self.mantissa.as_u8() % 2 == 1;
        let goes_away_from_zero = match (self.tail, rounding) {
            (Tail::Nothing, _) => false,
            (_, Rounding::Down) => self.is_negative,
            (_, Rounding::Up) => !self.is_negative,
            (Tail::Some(Ordering::Equal), Rounding::Bankers) => is_odd,
            (Tail::Some(against_half), _) => against_half.is_ge(),
        };
        self.mantissa + u128::from(goes_away_from_zero)
    }

    #[inline(always)]
    fn narrow(self, mantissa: U256) -> Decimal {
        Decimal {
            mantissa: mantissa.as_u128(),
            exponent: self.exponent,
            is_negative: self.is_negative && mantissa != 0,
        }
    }

    /// Keeps as many digits as there is room for.
    #[inline(always)]
    fn fit(self, rounding: Rounding) -> Calculated {
        let is_in_range = (LEAST_EXPONENT..=GREATEST_EXPONENT).contains(&self.exponent);
        if is_in_range && *self.mantissa.high() == 0 && self.tail == Tail::Nothing {
            return Calculated::exact(self.narrow(self.mantissa));
        }
        self.round_to_fit(rounding)
    }

    #[inline(never)]
    fn round_to_fit(mut self, rounding: Rounding) -> Calculated {
        if self.mantissa == 0 && self.tail == Tail::Nothing {
            return Calculated::exact(Decimal::ZERO);
        }
        // 1233 / 4096 is just below log10(2), so no digit goes that could have stayed.
        let surplus = match self.mantissa.high().checked_ilog2() {
            Some(bits) => (bits as i32 * 1233 / 4096) + 1,
            None => 0,
        };
        self.shorten_to((self.exponent + surplus).max(LEAST_EXPONENT));
        while *self.rounded(rounding).high() != 0 {
            self.shorten_to(self.exponent + 1);
        }
        if self.mantissa == 0 {
            return Calculated::failed(Failure::Underflow);
        }
        let mut value = self.narrow(self.rounded(rounding));
        while value.exponent > GREATEST_EXPONENT {
            let Some(mantissa) = value.mantissa.checked_mul(10) else {
                return Calculated::failed(Failure::Overflow);
            };
            (value.mantissa, value.exponent) = (mantissa, value.exponent - 1);
        }
        let failure = (self.tail != Tail::Nothing).then_some(Failure::LossOfPrecision);
        Calculated { value, failure }
    }
}

impl Decimal {
    #[inline(always)]
    pub(crate) fn plus(self, other: Self, rounding: Rounding) -> Calculated {
        if self.mantissa == 0 || other.mantissa == 0 {
            return match self.is_nan() || other.is_nan() {
                true => Calculated::failed(Failure::Overflow),
                false => Calculated::exact(if self.is_zero() { other } else { self }),
            };
        }
        let (high, low) = self.by_exponent(other);
        let mut sum = Wide::from(low);
        if high.exponent - sum.exponent > MOST_DIGITS {
            sum.shorten_to(high.exponent - MOST_DIGITS);
        }
        let scaled = scale(high.mantissa, high.exponent - sum.exponent);
        if high.is_negative == sum.is_negative {
            sum.mantissa += scaled;
        } else if sum.mantissa >= scaled {
            sum.mantissa -= scaled;
        } else {
            (sum.mantissa, sum.is_negative) = (scaled - sum.mantissa, high.is_negative);
            if let Tail::Some(against_half) = sum.tail {
                (sum.mantissa, sum.tail) = (sum.mantissa - 1, Tail::Some(against_half.reverse()));
            }
        }
        sum.fit(rounding)
    }

    #[inline]
    pub(crate) fn minus(self, other: Self, rounding: Rounding) -> Calculated {
        self.plus(other.negated(), rounding)
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self, rounding: Rounding) -> Calculated {
        if self.is_nan() || other.is_nan() {
            return Calculated::failed(Failure::Overflow);
        }
        let product = Wide {
            mantissa: multiply(self.mantissa, other.mantissa),
            tail: Tail::Nothing,
            exponent: self.exponent + other.exponent,
            is_negative: self.is_negative != other.is_negative,
        };
        product.fit(rounding)
    }

    /// A quotient that does not end has at least 38 digits.
    pub(crate) fn divided_by(self, divisor: Self, rounding: Rounding) -> Calculated {
        if self.is_nan() || divisor.is_nan() {
            return Calculated::failed(Failure::Overflow);
        }
        let Some(divisor_log) = divisor.mantissa.checked_ilog10() else {
            return Calculated::failed(Failure::DivideByZero);
        };
        let Some(log) = self.mantissa.checked_ilog10() else {
            return Calculated::exact(Self::ZERO);
        };
        let padding = divisor_log.saturating_sub(log) as i32;
        let dividend = scale(self.mantissa, padding) * POWERS_OF_TEN[MOST_DIGITS as usize];
        let (mantissa, remainder) = dividend.div_rem(divisor.mantissa.into());
        let quotient = Wide {
            mantissa,
            tail: Tail::of(remainder.as_u128(), divisor.mantissa, Tail::Nothing),
            exponent: self.exponent - divisor.exponent - padding - MOST_DIGITS,
            is_negative: self.is_negative != divisor.is_negative,
        };
        quotient.fit(rounding)
    }

    /// By repeated squaring, each step of which is rounded.
    pub(crate) fn to_power(self, power: usize, rounding: Rounding) -> Calculated {
        if self.is_nan() {
            return Calculated::failed(Failure::Overflow);
        }
        let bits = (0..usize::BITS - power.leading_zeros()).rev();
        bits.fold(Calculated::exact(Self::ONE), |result, bit| {
            let squared = result.then(|value| value.times(value, rounding));
            match (power >> bit) & 1 {
                0 => squared,
                _ => squared.then(|value| value.times(self, rounding)),
            }
        })
    }

    pub(crate) fn times_power_of_ten(self, power: i16, rounding: Rounding) -> Calculated {
        if self.is_nan() {
            return Calculated::failed(Failure::Overflow);
        }
        let exponent = self.exponent + i32::from(power);
        Wide::from(Self { exponent, ..self }).fit(rounding)
    }

    /// With at most `scale` digits after the point. NaN if that is too large.
    #[inline(always)]
    pub(crate) fn round(self, scale: isize, rounding: Rounding) -> Self {
        // Beyond these, all scales give the same.
        let exponent = -scale.clamp(-256, 256) as i32;
        if self.mantissa == 0 || self.exponent >= exponent {
            return self;
        }
        self.round_to_exponent(exponent, rounding)
    }

    fn round_to_exponent(self, exponent: i32, rounding: Rounding) -> Self {
        let mut wide = Wide::from(self);
        wide.shorten_to(exponent);
        let rounded = wide.narrow(wide.rounded(rounding));
        Wide::from(rounded).fit(rounding).value
    }

    /// Gives both one exponent. If that rounds the one whose exponent was less, the result is false.
    pub(crate) fn normalize(first: &mut Self, second: &mut Self, rounding: Rounding) -> bool {
        let (high, low) = match first.exponent >= second.exponent {
            true => (first, second),
            false => (second, first),
        };
        if low.mantissa == 0 {
            low.exponent = high.exponent;
        }
        while high.exponent > low.exponent
            && let Some(mantissa) = high.mantissa.checked_mul(10)
        {
            (high.mantissa, high.exponent) = (mantissa, high.exponent - 1);
        }
        if high.exponent == low.exponent {
            return true;
        }
        let mut wide = Wide::from(*low);
        wide.shorten_to(high.exponent);
        *low = wide.narrow(wide.rounded(rounding));
        wide.tail == Tail::Nothing
    }

    /// The one with the greater exponent, then the other.
    #[inline(always)]
    fn by_exponent(self, other: Self) -> (Self, Self) {
        match self.exponent >= other.exponent {
            true => (self, other),
            false => (other, self),
        }
    }

    /// Brings the exponent within its limits, and cuts off the digits that have no room then. NaN if
    /// the value is too large, or too small to leave any.
    #[inline]
    pub(super) fn within_limits(self) -> Self {
        Wide::from(self).fit(self.towards_zero()).value
    }

    pub(super) fn towards_zero(self) -> Rounding {
        match self.is_negative {
            true => Rounding::Up,
            false => Rounding::Down,
        }
    }
}
