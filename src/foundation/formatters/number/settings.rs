//! What a number formatter has been told, and the ICU format that follows from it.

use super::notation::{Digits, Notation, Style};
use crate::foundation::locales::Locale;
use crate::foundation::locales::numbers::{self, Attribute, Symbol, TextAttribute, UNumberFormat};
use crate::foundation::locales::text::Units;
use crate::object::{Retained, Trace, Tracer, View};
use crate::sys::icu::{self, Owned};
use crate::values::string::text::search;
use crate::values::string::{Builder, Options, Str, Text};
use crate::values::{Number, Result};

/// The longest pattern that counts, as on a Mac, and the greatest width.
pub(super) const LONGEST_TEXT: usize = 1024;

/// ICU 72 aborts if it is to read with a `~` in a prefix or a suffix, or with this there.
const TOO_MANY_CURRENCY_SIGNS: [u16; 6] = ['¤' as u16; 6];
const TILDE: u16 = b'~' as u16;

/// What a setting does to ICU's format, which also says what class its value has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    Attribute(Attribute),
    Text(TextAttribute),
    Symbol(Symbol),
    PositivePattern,
    NegativePattern,
    Increment,
    Context,
    Locale,
    /// The formatter itself heeds these.
    OwnNumber,
    OwnString,
    OwnHandler,
}

impl Effect {
    /// Whether ICU is known to read a number in the [`Notation`] alike, whatever the setting's value.
    fn keeps_notation(self) -> bool {
        match self {
            Self::Attribute(attribute) => [
                Attribute::USES_GROUPING,
                Attribute::IS_LENIENT,
                Attribute::LEAST_FRACTION_DIGITS,
                Attribute::MOST_FRACTION_DIGITS,
                Attribute::ROUNDING_MODE,
            ]
            .contains(&attribute),
            Self::Text(attribute) => attribute == TextAttribute::CURRENCY_CODE,
            Self::PositivePattern | Self::NegativePattern => true,
            Self::Locale | Self::OwnNumber | Self::OwnString | Self::OwnHandler => true,
            _ => false,
        }
    }
}

/// Its name is that of its property, and its key in an archive.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    pub(super) id: super::properties::Id,
    pub(super) effect: Effect,
}

#[derive(Default)]
pub(super) struct Settings {
    /// The latest comes last, so that it wins where two disagree.
    pub(super) values: Vec<(Setting, Retained)>,
    /// That of the formatter's making, for use until it is given another.
    pub(super) first_locale: Option<Retained<Locale>>,
    format: Option<Owned<UNumberFormat>>,
    /// That of the format, once it has been asked for.
    notation: Option<Option<Notation>>,
}

impl Trace for Settings {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.values
            .iter()
            .for_each(|(_, value)| value.trace(tracer));
        self.first_locale.trace(tracer);
    }
}

impl Settings {
    #[inline]
    pub(super) fn get<T: View>(&self, setting: Setting) -> Option<&T> {
        let (_, value) = self.values.iter().find(|(own, _)| own.id == setting.id)?;
        value.cast()
    }

    pub(super) fn integer(&self, setting: Setting) -> Option<i64> {
        Some(Number::stored(self.get(setting)?)?.value.to_bits() as i64)
    }

    /// Gives the old value, for the caller to release once it has unlocked.
    pub(super) fn set(&mut self, setting: Setting, value: Option<Retained>) -> Option<Retained> {
        let place = self.values.iter().position(|(own, _)| own.id == setting.id);
        // Programs often set the same again before each use.
        let is_unchanged = match (place, &value) {
            (Some(place), Some(value)) => {
                place + 1 == self.values.len() && self.values[place].1.is(value)
            }
            (place, value) => place.is_none() && value.is_none(),
        };
        let old = place.map(|place| self.values.remove(place).1);
        self.values.extend(value.map(|value| (setting, value)));
        if !is_unchanged {
            (self.format, self.notation) = (None, None);
        }
        old
    }

    pub(super) fn locale(&self) -> Retained<Locale> {
        let known = self.get(Setting::LOCALE).or(self.first_locale.as_deref());
        known.map_or_else(Locale::of_environment, View::retain)
    }

    fn style(&self) -> i64 {
        self.integer(Setting::STYLE).unwrap_or(0)
    }

    /// Spelling out and ordinals go by rules, and plural currencies by several patterns.
    pub(super) fn has_pattern(&self) -> bool {
        !matches!(self.style(), 5 | 6 | 9)
    }

    #[inline]
    pub(super) fn format(&mut self) -> Result<&UNumberFormat> {
        let format = match self.format.take() {
            Some(format) => format,
            None => self.open()?,
        };
        Ok(self.format.insert(format))
    }

    /// Has ICU read the start of the text. `length` is given how much of it that took.
    pub(super) fn parse(&mut self, text: Text, length: &mut i32) -> Result<Option<Digits>> {
        if self.has_tilde() {
            return (self.without_tildes()?).parse(hide_tildes(text).complete()?, length);
        }
        let units = Units::new(text)?;
        Ok(icu::unless_refused(self.format()?.parse(&units, length))?)
    }

    fn has_tilde(&self) -> bool {
        let mut strings = (self.values.iter()).filter_map(|(_, value)| value.cast::<Str>());
        strings.any(|string| string.view().text().units().any(|unit| unit == TILDE))
    }

    fn without_tildes(&self) -> Result<Self> {
        let mut values = self.values.clone();
        for (_, value) in &mut values {
            if let Some(string) = value.cast::<Str>() {
                *value = string.map(hide_tildes)?.into_object();
            }
        }
        Ok(Self {
            values,
            first_locale: self.first_locale.clone(),
            ..Self::default()
        })
    }

    /// `None` if only ICU can read with these settings.
    pub(super) fn notation(&mut self) -> Result<Option<&Notation>> {
        if self.notation.is_none() {
            let style = match self.style() {
                0 | 1 | 3 => Some(Style::Plain),
                2 | 8 | 10 => Some(Style::Currency),
                4 => Some(Style::Scientific),
                _ => None,
            };
            let is_usual = (self.values.iter()).all(|(setting, _)| setting.effect.keeps_notation())
                && !self.has_tilde();
            self.notation = Some(match style.filter(|_| is_usual) {
                Some(style) => icu::unless_refused(Notation::of(self.format()?, style))?.flatten(),
                None => None,
            });
        }
        Ok(self.notation.as_ref().and_then(Option::as_ref))
    }

    /// Whether a number that has been read is still to be scaled, checked or kept as a decimal.
    pub(super) fn needs_decimals(&self) -> bool {
        const NEEDING: [Setting; 5] = [
            Setting::MULTIPLIER,
            Setting::MINIMUM,
            Setting::MAXIMUM,
            Setting::ALLOWS_FLOATS,
            Setting::GENERATES_DECIMALS,
        ];
        (self.values.iter()).any(|(own, _)| NEEDING.iter().any(|setting| setting.id == own.id))
    }

    fn open(&self) -> Result<Owned<UNumberFormat>> {
        let style = match self.style() {
            style @ 1..=6 => style as i32,
            style @ 8..=10 => style as i32 + 2,
            _ => numbers::DECIMAL_STYLE,
        };
        let mut format = numbers::open(style, self.locale().id())?;
        numbers::unum_setAttribute(&mut format, Attribute::IS_LENIENT, 0)?;
        if self.style() == 0 {
            // A locale whose numerals follow rules, as Roman ones do, takes no pattern.
            icu::unless_refused(format.set_pattern(&Units::new(Text::Ascii(b"#"))?))?;
            numbers::unum_setAttribute(&mut format, Attribute::MOST_INTEGER_DIGITS, 42)?;
            numbers::unum_setAttribute(&mut format, Attribute::MOST_FRACTION_DIGITS, 0)?;
        }
        // A currency's code would undo its symbol.
        for symbols in [false, true] {
            for (setting, value) in &self.values {
                if matches!(setting.effect, Effect::Symbol(_)) == symbols {
                    self.apply(&mut format, setting.effect, value)?;
                }
            }
        }
        if self.get::<Number>(Setting::MULTIPLIER).is_some() {
            numbers::unum_setAttribute(&mut format, Attribute::MULTIPLIER, 1)?;
        }
        Ok(format)
    }

    /// As on a Mac, a value that makes no sense for the style, or none at all, is ignored.
    fn apply(&self, format: &mut UNumberFormat, effect: Effect, value: &Retained) -> Result<()> {
        let scalar = Number::stored(value).map(|typed| typed.value);
        let integer = scalar.map_or(0, |scalar| scalar.to_bits().min(i32::MAX as u64) as i32);
        let string = value.cast::<Str>().map(Str::try_view).transpose()?;
        let text = string.as_ref().map_or(Text::EMPTY, |string| string.text());
        let outcome = match effect {
            Effect::Attribute(attribute) => {
                let value = match attribute {
                    Attribute::ROUNDING_MODE if integer > 6 => return Ok(()),
                    Attribute::PADDING_POSITION if integer > 3 => return Ok(()),
                    Attribute::MOST_INTEGER_DIGITS => integer,
                    Attribute::WIDTH => integer.min(LONGEST_TEXT as i32),
                    // ICU refuses to format with more digits.
                    _ => integer.min(999),
                };
                numbers::unum_setAttribute(format, attribute, value)
            }
            Effect::Text(TextAttribute::CURRENCY_CODE) if text.len() != 3 => Ok(()),
            Effect::Text(attribute) => format.set_text(attribute, &Units::new(text)?),
            Effect::Symbol(symbol) => format.set_symbol(symbol, &Units::new(text)?),
            Effect::PositivePattern | Effect::NegativePattern if !self.has_pattern() => Ok(()),
            Effect::PositivePattern => {
                let negative = self.get(Setting::NEGATIVE_FORMAT).map(Str::view);
                return set_patterns(format, text, negative.as_ref().map(|view| view.text()));
            }
            Effect::NegativePattern => {
                let pattern = format.pattern()?;
                return set_patterns(format, Text::Wide(&pattern), Some(text));
            }
            Effect::Increment => match value.expect::<Number>()?.value()?.to_f64() {
                step @ 0.0..f64::INFINITY => {
                    numbers::unum_setDoubleAttribute(format, Attribute::ROUNDING_INCREMENT, step)
                }
                _ => Ok(()),
            },
            Effect::Context => {
                const CAPITALIZATION: i32 = 0x100;
                let place = [0, 0, 4, 3, 2, 1].get(integer as usize).unwrap_or(&0);
                numbers::unum_setContext(format, CAPITALIZATION + place)
            }
            Effect::Locale | Effect::OwnNumber | Effect::OwnString | Effect::OwnHandler => Ok(()),
        };
        icu::unless_refused(outcome)?;
        Ok(())
    }
}

/// Puts a noncharacter, which means nothing to ICU, for each `~`.
fn hide_tildes(text: Text) -> Builder {
    let mut hidden = Builder::with_capacity(text.len());
    (text.units()).for_each(|unit| hidden.push_unit(if unit == TILDE { 0xfdd0 } else { unit }));
    hidden
}

/// The parts of a pattern, between the semicolons that are not quoted.
pub(super) fn subpatterns(pattern: Text<'_>) -> Vec<Text<'_>> {
    let (mut parts, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (index, unit) in pattern.units().enumerate() {
        is_quoted ^= unit == b'\''.into();
        if unit == b';'.into() && !is_quoted {
            parts.push(pattern.slice(std::mem::replace(&mut start, index + 1)..index));
        }
    }
    parts.push(pattern.skip(start));
    parts
}

fn set_patterns(format: &mut UNumberFormat, positive: Text, negative: Option<Text>) -> Result<()> {
    if positive.len() + negative.map_or(0, Text::len) <= LONGEST_TEXT {
        let pattern = match negative {
            Some(negative) => {
                Builder::joined(&[subpatterns(positive)[0], Text::Ascii(b";"), negative])?
            }
            None => positive.into(),
        };
        let pattern = pattern.complete()?;
        let signs = Text::Wide(&TOO_MANY_CURRENCY_SIGNS);
        if search::find(pattern, signs, Options::LITERAL).is_none() {
            icu::unless_refused(format.set_pattern(&Units::new(pattern)?))?;
        }
    }
    Ok(())
}
