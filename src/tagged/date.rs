//! The payload of a date: a `double` of seconds since 2001, with its exponent cut to 7 bits.

/// The Unix time of 2001-01-01 00:00:00 UTC, from which dates count.
pub const EPOCH_IN_UNIX_TIME: i64 = 978_307_200;

/// The width of the fraction, which is kept whole.
pub const FRACTION_BITS: u32 = 52;
/// The width of the exponent, in two's complement.
pub const EXPONENT_BITS: u32 = 7;

const SIGN_BIT: u32 = FRACTION_BITS + EXPONENT_BITS;
/// What is taken off a double's biased exponent, in place.
const BIAS: u64 = 0x3ef << FRACTION_BITS;

/// The payload of a date, if it is 0.0 or 2^-80 <= |seconds| < 2^48, but not 2^-16.
#[inline]
pub const fn encode(seconds: f64) -> Option<u64> {
    let bits = seconds.to_bits();
    if bits == 0 {
        return Some(0);
    }
    let payload = bits.wrapping_sub(BIAS) & ((1 << SIGN_BIT) - 1) | (bits >> 63) << SIGN_BIT;
    if decode(payload).to_bits() == bits {
        Some(payload)
    } else {
        None
    }
}

/// The seconds since 2001 in a payload.
#[inline]
pub const fn decode(payload: u64) -> f64 {
    if payload == 0 {
        return 0.0;
    }
    let spare = u64::BITS - SIGN_BIT;
    let magnitude = ((payload << spare) as i64 >> spare) as u64;
    f64::from_bits(magnitude.wrapping_add(BIAS) | (payload >> SIGN_BIT) << 63)
}
