//! Reading the usual decimal numbers without ICU, which takes several times as long.

use smallvec::SmallVec;

use crate::foundation::locales::numbers::{Attribute, Symbol, TextAttribute, UNumberFormat};
use crate::foundation::locales::text::Units;
use crate::sys::icu::Failure;
use crate::values::string::Text;

const GROUP: usize = 3;
/// A longer number is left to ICU.
const LONGEST: usize = 32;

/// A number as C writes it.
pub(super) type Digits = SmallVec<[u8; 64]>;

/// How a format writes its numbers.
pub(super) struct Notation {
    forms: [Form; 2],
    point: u16,
    /// `None` unless the digits come in groups of three.
    separator: Option<u16>,
    /// What stands before an exponent, in the scientific style.
    exponent_mark: Option<u16>,
    /// The power of ten that a written number is multiplied by: -2 for a percentage.
    scale: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Plain,
    Currency,
    Scientific,
}

/// What stands around the numbers of one sign.
struct Form {
    sign: &'static [u8],
    prefix: Vec<u16>,
    suffix: Vec<u16>,
}

impl Notation {
    /// `None` unless ICU reads samples of each sign as this would.
    pub(super) fn of(format: &UNumberFormat, style: Style) -> Result<Option<Self>, Failure> {
        let form = |sign, prefix, suffix| {
            let (prefix, suffix) = (
                format.text(prefix)?.into_vec(),
                format.text(suffix)?.into_vec(),
            );
            Ok::<_, Failure>(Form {
                sign,
                prefix,
                suffix,
            })
        };
        let forms = [
            form(
                b"-",
                TextAttribute::NEGATIVE_PREFIX,
                TextAttribute::NEGATIVE_SUFFIX,
            )?,
            form(
                b"",
                TextAttribute::POSITIVE_PREFIX,
                TextAttribute::POSITIVE_SUFFIX,
            )?,
        ];
        // A pattern or a currency's code may have digits, which ICU joins to some numbers.
        let mut affixes = (forms.iter()).flat_map(|form| form.prefix.iter().chain(&form.suffix));
        if affixes.any(|&unit| matches!(u8::try_from(unit), Ok(b'0'..=b'9'))) {
            return Ok(None);
        }
        let (point, separator) = match style == Style::Currency {
            true => (
                Symbol::CURRENCY_DECIMAL_SEPARATOR,
                Symbol::CURRENCY_GROUPING_SEPARATOR,
            ),
            false => (Symbol::DECIMAL_SEPARATOR, Symbol::GROUPING_SEPARATOR),
        };
        let (&[point], &[separator]) = (&*format.symbol(point)?, &*format.symbol(separator)?)
        else {
            return Ok(None);
        };
        let size = |attribute| Ok::<_, Failure>(format.attribute(attribute)?.max(0) as usize);
        let is_grouped = format.attribute(Attribute::USES_GROUPING)? > 0
            && size(Attribute::GROUPING_SIZE)? == GROUP
            && matches!(size(Attribute::SECONDARY_GROUPING_SIZE)?, 0 | GROUP);
        // Padding may be a digit.
        if size(Attribute::WIDTH)? > 0 {
            return Ok(None);
        }
        let mut notation = Self {
            forms,
            point,
            separator: is_grouped.then_some(separator),
            exponent_mark: match *format.symbol(Symbol::EXPONENT)? {
                [mark] if style == Style::Scientific => Some(mark),
                _ => None,
            },
            scale: 0,
        };
        for scale in [0, -2, -3] {
            notation.scale = scale;
            if notation.agrees_with(format)? {
                return Ok(Some(notation));
            }
        }
        Ok(None)
    }

    fn agrees_with(&self, format: &UNumberFormat) -> Result<bool, Failure> {
        let value = |digits: Digits| str::from_utf8(&digits).ok()?.parse::<f64>().ok();
        let samples = ["1,234,567.25", "8,901", "12", "1.5E-3", "2E12"];
        let is_possible = |sample: &&str| self.exponent_mark.is_some() || !sample.contains('E');
        for sample in samples.into_iter().filter(is_possible) {
            for form in &self.forms {
                let (units, mut length) = (self.localized(sample, form), 0);
                let text = Text::Wide(&units);
                let expected = value(format.parse(&Units::new(text)?, &mut length)?);
                if length as usize != text.len() || self.read(text).and_then(value) != expected {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn localized(&self, sample: &str, form: &Form) -> Vec<u16> {
        let number = sample.bytes().filter_map(|byte| match byte {
            b',' => self.separator,
            b'.' => Some(self.point),
            b'E' => self.exponent_mark,
            other => Some(other.into()),
        });
        [form.prefix.clone(), number.collect(), form.suffix.clone()].concat()
    }

    /// The number, if all of the text is one that the format might have written with ASCII digits.
    /// `None` says nothing: ICU accepts much more.
    pub(super) fn read(&self, text: Text) -> Option<Digits> {
        let is = |part: Text, units: &[u16]| part.units().eq(units.iter().copied());
        self.forms.iter().find_map(|form| {
            let start = form.prefix.len();
            let end = start + text.len().checked_sub(start + form.suffix.len())?;
            (is(text.slice(0..start), &form.prefix) && is(text.skip(end), &form.suffix))
                .then(|| self.read_number(form.sign, text.slice(start..end)))?
        })
    }

    fn read_number(&self, sign: &[u8], text: Text) -> Option<Digits> {
        let mark = self
            .exponent_mark
            .and_then(|mark| text.position(|unit| unit == mark));
        let mut digits = self.read_digits(sign, text.slice(0..mark.unwrap_or(text.len())))?;
        let exponent =
            self.scale + mark.map_or(Some(0), |mark| read_exponent(text.skip(mark + 1)))?;
        if exponent != 0 {
            digits.push(b'e');
            digits.extend_from_slice(itoa::Buffer::new().format(exponent).as_bytes());
        }
        Some(digits)
    }

    fn read_digits(&self, sign: &[u8], text: Text) -> Option<Digits> {
        // Whether zero keeps its sign is for ICU to say.
        let is_signed_zero = || {
            !sign.is_empty()
                && !text
                    .units()
                    .any(|unit| matches!(u8::try_from(unit), Ok(b'1'..=b'9')))
        };
        if text.len() > LONGEST || is_signed_zero() {
            return None;
        }
        let mut digits = Digits::from_slice(sign);
        // How many digits have come since the last point or separator, and how many they must be.
        let (mut count, mut allowed, mut is_fraction) = (0, 1..=LONGEST, false);
        let may_group = !text.has_at(0, b'0');
        for unit in text.units() {
            if let Ok(digit @ b'0'..=b'9') = u8::try_from(unit) {
                digits.push(digit);
                count += 1;
            } else if is_fraction || !allowed.contains(&count) {
                return None;
            } else if unit == self.point {
                digits.push(b'.');
                (count, allowed, is_fraction) = (0, 1..=LONGEST, true);
            } else if Some(unit) == self.separator && may_group && count <= GROUP {
                (count, allowed) = (0, GROUP..=GROUP);
            } else {
                return None;
            }
        }
        allowed.contains(&count).then_some(digits)
    }
}

/// One or two digits, with a minus or without.
fn read_exponent(text: Text) -> Option<i32> {
    let is_negative = text.has_at(0, b'-');
    let digits = text.skip(is_negative.into());
    (1..=2).contains(&digits.len()).then_some(())?;
    let magnitude = digits.units().try_fold(0, |value, unit| {
        Some(10 * value + char::from_u32(unit.into())?.to_digit(10)? as i32)
    })?;
    Some(if is_negative { -magnitude } else { magnitude })
}
