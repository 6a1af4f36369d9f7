//! Formats in a locale. A number is written as in C, and then given the locale's symbols.

use smallvec::SmallVec;

use super::arguments::{Arguments, Value};
use super::spec::{Spec, Unit};
use super::{Refusal, write_value};
use crate::arch::VaList;
use crate::object::Object;
use crate::values::description_in;
use crate::values::string::{Builder, Text};

type Symbol = SmallVec<[u16; 8]>;

/// How a locale writes numbers.
#[derive(Clone)]
pub(crate) struct Symbols {
    pub(crate) digits: [char; 10],
    pub(crate) point: Symbol,
    pub(crate) separator: Symbol,
    pub(crate) minus: Symbol,
    pub(crate) plus: Symbol,
    pub(crate) exponent: Symbol,
    pub(crate) infinity: Symbol,
    pub(crate) nan: Symbol,
    /// How many digits follow the last separator. With 0 there are no separators.
    pub(crate) last_group: usize,
    /// With 0 they are like the last.
    pub(crate) other_groups: usize,
}

impl Symbols {
    /// Those of C, but for the point.
    pub(crate) fn with_point(point: &str) -> Self {
        let symbol = |text: &str| text.encode_utf16().collect();
        Self {
            digits: std::array::from_fn(|value| char::from(b'0' + value as u8)),
            point: symbol(point),
            separator: symbol(""),
            minus: symbol("-"),
            plus: symbol("+"),
            exponent: symbol("e"),
            infinity: symbol("inf"),
            nan: symbol("nan"),
            last_group: 0,
            other_groups: 0,
        }
    }

    /// Appends a number that C has written.
    pub(crate) fn write(&self, out: &mut Builder, number: Text) {
        let is_digit = |unit: u16| (0x30..=0x39).contains(&unit);
        let start = number.position(is_digit).unwrap_or(0);
        let point = start + number.skip(start).count_while(is_digit);
        for (index, unit) in number.units().enumerate() {
            match (unit as u8).to_ascii_lowercase() {
                digit @ b'0'..=b'9' => {
                    out.push_code_point(self.digits[usize::from(digit - b'0')].into());
                    if self.is_separated(point.saturating_sub(index + 1)) {
                        out.push(Text::Wide(&self.separator));
                    }
                }
                b'.' => out.push(Text::Wide(&self.point)),
                b'-' => out.push(Text::Wide(&self.minus)),
                b'+' => out.push(Text::Wide(&self.plus)),
                b'e' => out.push(Text::Wide(&self.exponent)),
                b'i' => return out.push(Text::Wide(&self.infinity)),
                b'n' => return out.push(Text::Wide(&self.nan)),
                _ => out.push_unit(unit),
            }
        }
    }

    /// Whether a separator comes before so many digits of the whole part.
    fn is_separated(&self, digits: usize) -> bool {
        let step = match self.other_groups {
            0 => self.last_group,
            size => size,
        };
        self.last_group != 0
            && (digits.checked_sub(self.last_group)).is_some_and(|rest| rest % step == 0)
    }

    /// The width counts the symbols, and zeros that fill it are not grouped.
    fn write_field(&self, out: &mut Builder, mut spec: Spec, value: Value) {
        let (style, mut plain, mut body) = (spec.style, Builder::new(), Builder::new());
        spec.style.width = 0;
        write_value(&mut plain, spec, value);
        out.inherit_failure(&plain);
        let plain = plain.text();
        let first_digit = plain.position(|unit| (0x30..=0x39).contains(&unit));
        self.write(&mut body, plain.slice(0..first_digit.unwrap_or(0)));
        let sign_length = body.len();
        self.write(&mut body, plain.skip(first_digit.unwrap_or(0)));
        out.inherit_failure(&body);

        let is_real = !matches!(spec.letter(), b'd' | b'i' | b'D' | b'u' | b'U');
        let takes_zeros = first_digit.is_some() && (is_real || style.precision.is_none());
        if style.pad_with_zeros && takes_zeros && !style.align_left {
            out.push(body.text().slice(0..sign_length.min(body.len())));
            (body.len()..style.width as usize)
                .for_each(|_| out.push_code_point(self.digits[0].into()));
            out.push(body.text().skip(sign_length.min(body.len())));
        } else {
            super::field::write_text(out, &style, body.text());
        }
    }
}

/// As [`write_format`](super::write_format). Objects are asked to describe themselves in `locale`.
///
/// # Safety
/// The list must hold the arguments that the format describes.
pub(crate) unsafe fn write_localized(
    out: &mut Builder,
    format: Text,
    list: &mut VaList,
    locale: &Object,
    symbols: Option<&Symbols>,
) -> Result<(), Refusal> {
    // SAFETY: the caller vouches for the list.
    unsafe {
        match format {
            Text::Ascii(bytes) => write_all(out, Arguments::new(bytes, list), locale, symbols),
            Text::Wide(units) => write_all(out, Arguments::new(units, list), locale, symbols),
        }
    }
}

fn write_all(
    out: &mut Builder,
    mut arguments: Arguments<impl Unit>,
    locale: &Object,
    symbols: Option<&Symbols>,
) -> Result<(), Refusal> {
    loop {
        out.push(arguments.literal());
        let Some((spec, value)) = arguments.next_field(arguments.has_options())? else {
            return Ok(());
        };
        match (value, symbols) {
            (Value::Object(Some(object)), _) => {
                out.push_string(&description_in(object, Some(locale)))
            }
            (value, Some(symbols)) if b"diDuUfFeEgG".contains(&spec.letter()) => {
                symbols.write_field(out, spec, value)
            }
            (value, _) => write_value(out, spec, value),
        }
    }
}
