//! Reading one conversion specification: `%[n$][flags][width][.precision][length]conversion`.

use std::num::NonZeroU32;

use crate::values::string::Text;

/// Which argument to take: the one with this number, counted from 1, or else the next.
pub(super) type Position = Option<NonZeroU32>;

/// How a value is laid out in its field.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub(super) align_left: bool,
    pub(super) pad_with_zeros: bool,
    /// The `#` flag.
    pub(super) alternate: bool,
    /// What stands before a number that is not negative.
    pub(super) plus: Option<u8>,
    pub(super) width: u32,
    pub(super) precision: Option<u32>,
}

/// The length modifier.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Length {
    Char,
    Short,
    #[default]
    Int,
    Long,
    LongDouble,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spec {
    pub(super) position: Position,
    pub(super) style: Style,
    /// The argument that holds the width, if a `*` stands for it.
    pub(super) width_from: Option<Position>,
    pub(super) precision_from: Option<Position>,
    pub(super) length: Length,
    pub(super) conversion: u16,
}

impl Spec {
    /// The conversion character, or 0xff for any that does not fit a byte.
    #[inline]
    pub(super) fn letter(&self) -> u8 {
        u8::try_from(self.conversion).unwrap_or(u8::MAX)
    }
}

/// How a format's text is stored. The engine is compiled for each way.
pub(super) trait Unit: Copy + Into<u16> {
    fn text(units: &[Self]) -> Text<'_>;
}

impl Unit for u8 {
    #[inline(always)]
    fn text(units: &[u8]) -> Text<'_> {
        Text::Ascii(units)
    }
}

impl Unit for u16 {
    #[inline(always)]
    fn text(units: &[u16]) -> Text<'_> {
        Text::Wide(units)
    }
}

/// The part of a format that is still to be read.
pub(super) struct Parser<'a, U>(pub(super) &'a [U]);

impl<'a, U: Unit> Parser<'a, U> {
    /// Takes the text before the next `%`.
    #[inline(always)]
    pub(super) fn literal(&mut self) -> Text<'a> {
        let length = self
            .0
            .iter()
            .position(|&unit| unit.into() == u16::from(b'%'));
        let literal;
        (literal, self.0) = self.0.split_at(length.unwrap_or(self.0.len()));
        U::text(literal)
    }

    /// Takes the specification after a literal. `None` if the format ends before or inside it.
    #[inline(always)]
    pub(super) fn spec(&mut self) -> Option<Spec> {
        self.read_spec(self.has_options())
    }

    /// Whether the specification after a literal has anything before its length.
    #[inline(always)]
    pub(super) fn has_options(&self) -> bool {
        (self.0.get(1)).is_some_and(|&unit| unit.into() < u16::from(b'@'))
    }

    /// As [`Self::spec`], for a caller that has asked [`Self::has_options`].
    #[inline(always)]
    pub(super) fn read_spec(&mut self, has_options: bool) -> Option<Spec> {
        self.eat(b'%').then_some(())?;
        let mut spec = Spec::default();
        if has_options {
            self.options(&mut spec)?;
        }
        spec.length = self.length()?;
        spec.conversion = self.next()?;
        Some(spec)
    }

    /// Reads everything that comes before the length. All of it starts below `@` in ASCII.
    #[inline(always)]
    fn options(&mut self, spec: &mut Spec) -> Option<()> {
        spec.position = self.position();
        loop {
            match self.peek()? {
                b'-' => spec.style.align_left = true,
                b'0' => spec.style.pad_with_zeros = true,
                b'#' => spec.style.alternate = true,
                b'+' => spec.style.plus = Some(b'+'),
                b' ' => spec.style.plus = spec.style.plus.or(Some(b' ')),
                // Grouping, which depends on the locale alone.
                b'\'' => {}
                _ => break,
            }
            self.next();
        }
        if self.eat(b'*') {
            spec.width_from = Some(self.position());
        } else {
            spec.style.width = self.number();
        }
        if self.eat(b'.') {
            if self.eat(b'*') {
                spec.precision_from = Some(self.position());
            } else {
                spec.style.precision = Some(self.number());
            }
        }
        Some(())
    }

    #[inline(always)]
    fn length(&mut self) -> Option<Length> {
        let mut length = Length::Int;
        loop {
            length = match self.peek()? {
                b'h' if length == Length::Short => Length::Char,
                b'h' => Length::Short,
                b'l' | b'q' | b'z' | b't' | b'j' => Length::Long,
                b'L' => Length::LongDouble,
                _ => return Some(length),
            };
            self.next();
        }
    }

    /// Takes an `n$`, if one comes next.
    #[inline(always)]
    fn position(&mut self) -> Position {
        let mut ahead = Parser(self.0);
        let position = NonZeroU32::new(ahead.number()).filter(|_| ahead.eat(b'$'))?;
        *self = ahead;
        Some(position)
    }

    /// Takes any digits. A number that is too large saturates, to be refused where it is used.
    #[inline(always)]
    fn number(&mut self) -> u32 {
        let mut number = 0u32;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            number = number
                .saturating_mul(10)
                .saturating_add((digit - b'0').into());
            self.next();
        }
        number
    }

    #[inline(always)]
    fn peek(&self) -> Option<u8> {
        Some(u8::try_from((*self.0.first()?).into()).unwrap_or(u8::MAX))
    }

    #[inline(always)]
    fn next(&mut self) -> Option<u16> {
        self.0.split_off_first().map(|&unit| unit.into())
    }

    #[inline(always)]
    fn eat(&mut self, expected: u8) -> bool {
        self.peek() == Some(expected) && self.next().is_some()
    }
}
