//! What a locale changes in comparing, searching, recasing and formatting strings.
//!
//! These methods are also what a program without ICU sorts and prints with. So they never fail for
//! the lack of it, and do as in the C locale, where they do not load it either.

#[cfg(feature = "locales")]
mod collation;
#[cfg(feature = "locales")]
mod engines;
#[cfg(feature = "locales")]
pub(crate) mod transform;
mod turkic;

use std::cmp::Ordering;
use std::ops::{Range, RangeBounds};

#[cfg(feature = "locales")]
pub(crate) use engines::{Language, current_locale};

use crate::arch::VaList;
use crate::object::{Object, Retained};
use crate::values::format::{Symbols, write_format, write_localized};
use crate::values::string::text::boundaries::{Division, Piece};
use crate::values::string::text::{case, compare, fold};
use crate::values::string::{Builder, Options, Str, Text};
use crate::values::{Result, collection::Dictionary, messages};

messages! {
    fn object_for_key(locale: &Dictionary, key: &Str) -> Option<Retained<Str>> = "objectForKey:";
}

/// They borrow from their locale, so that threads which sort by one share no count. Reading a subclass
/// of `NSString` runs the program's code, so whoever does that first must keep the locale alive.
#[derive(Clone, Copy)]
pub(crate) enum Rules<'a> {
    /// No locale, or an `en_US_POSIX` that the program made: text is ordered by code point.
    Plain,
    /// The current locale, where that is C. People still expect a dictionary's order of it.
    Default,
    Of(&'a Language),
}

#[cfg(not(feature = "locales"))]
#[derive(Clone)]
pub(crate) struct Language;

/// Keeps what `+currentLocale` gave, for its rules to borrow from.
pub(crate) struct CurrentLocale(pub(crate) Option<Retained>);

impl CurrentLocale {
    #[inline]
    pub(crate) fn get() -> Self {
        Self(current_locale())
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules<'_> {
        Rules::of_current(self.0.as_deref())
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Case {
    Lower,
    Upper,
    Title,
}

#[cfg(not(feature = "locales"))]
pub(crate) fn current_locale() -> Option<Retained> {
    None
}

#[cfg(not(feature = "locales"))]
impl Rules<'_> {
    pub(crate) fn of(locale: Option<&Object>) -> Self {
        locale.map_or(Self::Plain, |_| Self::Default)
    }

    fn of_current(_: Option<&Object>) -> Self {
        Self::Default
    }

    #[cfg(feature = "core-foundation")]
    pub(crate) fn of_environment() -> Self {
        Self::Default
    }
}

impl Rules<'_> {
    #[inline]
    pub(crate) fn compare(
        self,
        string: &Str,
        other: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Result<Ordering> {
        if let Self::Plain = self {
            return string.compare(other, options, range);
        }
        let kept = match self {
            Self::Of(language) if string.is_subclass() || other.is_subclass() => {
                Some(language.clone())
            }
            _ => None,
        };
        let rules = kept.as_ref().map_or(self, Rules::Of);
        let other = other.try_view()?;
        string.read_range(range, |text| rules.collate(text, other.text(), options))?
    }

    #[inline]
    fn collate(self, left: Text, right: Text, options: Options) -> Result<Ordering> {
        #[cfg(feature = "locales")]
        if let Self::Of(language) = self
            && let Some(order) = language.collate(left, right, options)?
        {
            return Ok(compare::break_tie(order, left, right, options));
        }
        Ok(compare::collate(left, right, options))
    }

    /// Only Turkish and Azerbaijani fold in a way of their own.
    #[inline]
    fn folds_turkic(self, _options: Options) -> bool {
        #[cfg(feature = "locales")]
        if let Self::Of(language) = self {
            return _options.has(Options::IGNORE_CASE) && language.is_among(&["tr", "az"]);
        }
        false
    }

    #[inline]
    pub(crate) fn find(
        self,
        string: &Str,
        needle: &Str,
        options: Options,
        range: impl RangeBounds<usize>,
    ) -> Result<Option<Range<usize>>> {
        match self.folds_turkic(options) {
            true => turkic::find(string, needle, options, range),
            false => string.find(needle, options, range),
        }
    }

    pub(crate) fn fold(self, text: Text, options: Options) -> Builder {
        match self.folds_turkic(options) {
            true => turkic::lower_each_i(text).then(|text| fold::fold(text, options)),
            false => fold::fold(text, options),
        }
    }

    pub(crate) fn recase(self, text: Text, case: Case) -> Result<Builder> {
        #[cfg(feature = "locales")]
        if let Self::Of(language) = self
            && let Some(recased) = language.recase(text, case)?
        {
            return Ok(recased);
        }
        Ok(match case {
            Case::Lower => case::lowercase(text),
            Case::Upper => case::uppercase(text),
            Case::Title => case::capitalize(text),
        })
    }

    /// The words or sentences in the range, unless Unicode's default rules are to find them.
    #[cfg_attr(not(feature = "locales"), expect(unused_variables))]
    pub(crate) fn divide(
        self,
        string: &Str,
        range: Range<usize>,
        division: Division,
    ) -> Result<Option<Vec<Piece>>> {
        #[cfg(feature = "locales")]
        if let Self::Of(language) = self {
            let pieces =
                string.read_range(range.clone(), |text| language.divide(text, division))??;
            let moved = |piece: Piece| piece.moved(range.start);
            return Ok(pieces.map(|pieces| pieces.into_iter().map(moved).collect()));
        }
        Ok(None)
    }

    /// `None` if numbers are written as in C.
    pub(crate) fn symbols(self) -> Result<Option<Symbols>> {
        #[cfg(feature = "locales")]
        if let Self::Of(language) = self {
            return language.symbols();
        }
        Ok(None)
    }
}

/// # Safety
/// The list holds the arguments that the format describes.
#[inline(always)]
pub(crate) unsafe fn write_format_in(
    locale: Option<&Object>,
    out: &mut Builder,
    format: Text,
    list: &mut VaList,
) -> Result<()> {
    // SAFETY: as the caller promises.
    Ok(unsafe {
        match locale {
            None => write_format(out, format, list),
            Some(locale) => {
                write_localized(out, format, list, locale, symbols_of(locale)?.as_ref())
            }
        }
    }?)
}

/// Those of an NSLocale, or of a dictionary that names a decimal separator.
pub(crate) fn symbols_of(locale: &Object) -> Result<Option<Symbols>> {
    match locale.cast() {
        Some(dictionary) => {
            let separator = decimal_separator(|key| object_for_key(dictionary, key));
            Ok(separator.map(|separator| Symbols::with_point(&separator.to_string())))
        }
        None => Rules::of(Some(locale)).symbols(),
    }
}

super::constants::string_constants! { NSDecimalSeparator }

/// Looks under NSLocaleDecimalSeparator, then under the key that it replaced.
pub(crate) fn decimal_separator(
    look_up: impl FnMut(&'static Str) -> Option<Retained<Str>>,
) -> Option<Retained<Str>> {
    use super::coder::key;
    let keys = [
        key!("kCFLocaleDecimalSeparatorKey"),
        NSDecimalSeparator.as_str(),
    ];
    keys.into_iter().find_map(look_up)
}
