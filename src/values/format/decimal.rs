//! The correctly rounded decimal digits of a finite, non-negative `double`.
//!
//! Everyday magnitudes and precisions take one exact 128-bit multiplication. The rest go to the
//! standard library.

use smallvec::SmallVec;

/// No `double` has a digit other than 0 beyond this many, before or after its point.
const MOST_DIGITS: usize = 1100;

/// As far as a product with a 53-bit significand fits 128 bits.
const POWERS_OF_TEN: [u128; 23] = {
    let mut powers = [1; 23];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

/// The number 0.`digits` × 10^`point`. Zeros at either end may be left out.
pub(super) struct Decimal {
    pub(super) digits: SmallVec<[u8; 24]>,
    pub(super) point: isize,
}

impl Decimal {
    /// `value` rounded to `places` after the point.
    #[inline]
    pub(super) fn with_places(value: f64, places: usize) -> Self {
        match scaled(value, places) {
            Some(integer) => Self::from_scaled(integer, places),
            None => Self::parse(&format!("{value:.*}e0", places.min(MOST_DIGITS))),
        }
    }

    /// `value` rounded to `count` significant digits, at least one. Zero has its point at 1.
    #[inline]
    pub(super) fn with_digits(value: f64, count: usize) -> Self {
        if value == 0.0 {
            return Self::from_scaled(0, 0);
        }
        Self::with_few_digits(value, count)
            .unwrap_or_else(|| Self::parse(&format!("{value:.*e}", count.min(MOST_DIGITS) - 1)))
    }

    fn with_few_digits(value: f64, count: usize) -> Option<Self> {
        // log10(2) in 18-bit fixed point gives the decimal exponent, or one less.
        let least_exponent = ((split(value).1 + 52) * 78_913) >> 18;
        let mut places = (count - 1).checked_add_signed(-least_exponent as isize)?;
        let mut integer = scaled(value, places)?;
        if u128::from(integer) >= *POWERS_OF_TEN.get(count)? {
            places = places.checked_sub(1)?;
            integer = scaled(value, places)?;
        }
        Some(Self::from_scaled(integer, places))
    }

    fn from_scaled(integer: u64, places: usize) -> Self {
        let digits = SmallVec::from_slice(itoa::Buffer::new().format(integer).as_bytes());
        Self {
            point: digits.len() as isize - places as isize,
            digits,
        }
    }

    /// Reads the standard library's `12.5e3`.
    #[cold]
    fn parse(text: &str) -> Self {
        let (number, exponent) = text.split_once('e').expect("there is an exponent");
        let exponent: isize = exponent.parse().expect("the exponent is an integer");
        Self {
            digits: number.bytes().filter(u8::is_ascii_digit).collect(),
            point: number.find('.').unwrap_or(number.len()) as isize + exponent,
        }
    }

    /// How many digits there are up to the last that is not 0.
    pub(super) fn significant(&self) -> isize {
        self.digits
            .iter()
            .rposition(|&digit| digit != b'0')
            .map_or(0, |last| last as isize + 1)
    }
}

/// The integer significand and binary exponent.
fn split(value: f64) -> (u64, i32) {
    let fraction = value.to_bits() % (1 << 52);
    match (value.to_bits() >> 52) as i32 {
        0 => (fraction, -1074),
        biased => (fraction | 1 << 52, biased - 1075),
    }
}

/// `value` × 10^`places`, rounded half to even, if 128 bits can work it out and 64 can hold it.
#[inline]
fn scaled(value: f64, places: usize) -> Option<u64> {
    let (significand, exponent) = split(value);
    let product = u128::from(significand) * POWERS_OF_TEN.get(places)?;
    let rounded = match exponent {
        ..-127 => 0,
        -127..0 => {
            let shift = exponent.unsigned_abs();
            let just_under_half = (1 << (shift - 1)) - 1;
            (product + just_under_half + (product >> shift & 1)) >> shift
        }
        0..64 => product.checked_mul(1 << exponent)?,
        64.. => return None,
    };
    rounded.try_into().ok()
}
