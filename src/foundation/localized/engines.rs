//! ICU's side of the [`Rules`]. Each answer is `None` if ICU is missing, or has nothing to add.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::ffi::{CStr, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use smallvec::SmallVec;

use super::collation::Collators;
use super::{Case, Rules};
use crate::class::Class;
use crate::foundation::locales::locale::{self, Locale, identifier};
use crate::foundation::locales::numbers::{self, Attribute, Symbol};
use crate::foundation::locales::sharing::Spares;
use crate::foundation::locales::text::{Name, Units};
use crate::object::{BuiltinClass, Object, Retained, View};
use crate::sys::icu::{self, Failure, Owned};
use crate::sys::once::Once;
use crate::values::format::Symbols;
use crate::values::string::text::boundaries::{Division, Piece};
use crate::values::string::{Builder, Options, Text};
use crate::values::{Result, messages};

icu::objects! { UBreakIterator => ubrk_close; }
icu::functions! {
    unsafe fn u_strToLower(out: *mut u16, room: i32, text: *const u16, length: i32, locale: Name; status) -> i32;
    unsafe fn u_strToUpper(out: *mut u16, room: i32, text: *const u16, length: i32, locale: Name; status) -> i32;
    unsafe fn u_strToTitle(out: *mut u16, room: i32, text: *const u16, length: i32, words: *mut c_void, locale: Name; status) -> i32;
    unsafe fn ubrk_open(kind: i32, locale: Name, text: *const u16, length: i32; status) -> Option<Owned<UBreakIterator>>;
    unsafe fn ubrk_next(iterator: &mut UBreakIterator) -> i32;
    fn ubrk_getRuleStatus(iterator: &mut UBreakIterator) -> i32;
}

messages! {
    // Only a method sends it, and a program that can reach that has linked NSLocale's too.
    fn send_current_locale(class: &Class) -> Option<Retained> = "currentLocale";
}

pub(crate) fn current_locale() -> Option<Retained> {
    send_current_locale(Locale::CLASS)
}

impl<'a> Rules<'a> {
    /// As on a Mac, any object but an NSLocale stands for the current one.
    #[inline]
    pub(crate) fn of(locale: Option<&'a Object>) -> Self {
        match locale.map(Locale::of) {
            None => Self::Plain,
            Some(Some(locale)) => match Self::of_locale(locale) {
                Self::Default if !locale.is(&Locale::of_environment()) => Self::Plain,
                rules => rules,
            },
            Some(None) => Self::of_environment(),
        }
    }

    #[inline]
    pub(super) fn of_current(locale: Option<&'a Object>) -> Self {
        (locale.and_then(Locale::of)).map_or(Self::Default, Self::of_locale)
    }

    /// The current ones, for C, which may have no NSLocale to ask.
    pub(crate) fn of_environment() -> Self {
        static LANGUAGE: Once<Option<Language>> = Once::new();
        let identifier = || identifier::c_string(&locale::environment_identifier());
        let language = LANGUAGE.get_or_init(|| Language::named(identifier().into()));
        language.as_ref().map_or(Self::Default, Self::Of)
    }

    #[inline]
    fn of_locale(locale: &'a Locale) -> Self {
        let language =
            (locale.language.0).get_or_init(|| Language::named(locale.shared_identifier()));
        language.as_ref().map_or(Self::Default, Self::Of)
    }
}

/// `None` if there is no ICU. Looking for it takes long, so that is done once.
#[inline]
fn if_available<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<Option<T>> {
    static IS_MISSING: AtomicBool = AtomicBool::new(false);
    if IS_MISSING.load(Relaxed) {
        return Ok(None);
    }
    match icu::unless_refused(work()) {
        Err(Failure::NoLibrary) => IS_MISSING.store(true, Relaxed),
        result => return Ok(result?),
    }
    Ok(None)
}

/// What ICU knows of a locale. Threads share one, and so do the locales of one identifier, since
/// programs make a locale for one comparison.
#[derive(Clone)]
pub(crate) struct Language(Arc<Known>);

struct Known {
    identifier: Arc<CStr>,
    collators: Collators,
}

impl Language {
    /// `None` for that of C.
    fn named(identifier: Arc<CStr>) -> Option<Self> {
        static RECENT: Spares<Arc<CStr>, Language> = Spares::new();
        if identifier.to_bytes() == locale::POSIX.as_bytes() {
            return None;
        }
        let new = || {
            let (identifier, collators) = (Arc::clone(&identifier), Collators::default());
            Ok::<_, Infallible>(Self(Arc::new(Known {
                identifier,
                collators,
            })))
        };
        RECENT
            .with(&identifier, new, |language| Ok(language.clone()))
            .ok()
    }

    fn id(&self) -> Name<'_> {
        identifier::for_icu(&self.0.identifier)
    }

    pub(super) fn is_among(&self, codes: &[&str]) -> bool {
        let identifier = self.0.identifier.to_bytes();
        let code = identifier.split(|byte| !byte.is_ascii_alphabetic()).next();
        codes.iter().any(|listed| Some(listed.as_bytes()) == code)
    }

    #[inline]
    pub(super) fn collate(
        &self,
        left: Text,
        right: Text,
        options: Options,
    ) -> Result<Option<Ordering>> {
        let order = |options| (self.0.collators.get(options, || self.id())?).compare(left, right);
        if_available(|| match order(options)? {
            Ordering::Equal if options.has(Options::FORCED_ORDER) => order(Options::NONE),
            order => Ok(order),
        })
    }

    pub(super) fn recase(&self, text: Text, case: Case) -> Result<Option<Builder>> {
        let languages: &[&str] = match case {
            Case::Lower => &["tr", "az", "lt"],
            Case::Upper => &["tr", "az", "lt", "el"],
            Case::Title => &["tr", "az", "lt", "nl"],
        };
        if !self.is_among(languages) {
            return Ok(None);
        }
        let units = Units::new(text)?;
        let (text, length, locale) = (units.as_ptr(), units.count(), self.id());
        // SAFETY: the buffer has that room, and the text that length.
        let recase = |out, room| unsafe {
            match case {
                Case::Lower => u_strToLower(out, room, text, length, locale),
                Case::Upper => u_strToUpper(out, room, text, length, locale),
                Case::Title => u_strToTitle(out, room, text, length, std::ptr::null_mut(), locale),
            }
        };
        Ok(if_available(|| icu::written(recase))?.map(|units| Text::Wide(&units).into()))
    }

    pub(super) fn divide(&self, text: Text, division: Division) -> Result<Option<Vec<Piece>>> {
        /// Spaces and punctuation have a status below this.
        const FIRST_WORD_STATUS: i32 = 100;
        let kind = match division {
            Division::Words => 1,
            Division::Sentences => 3,
            _ => return Ok(None),
        };
        let units = Units::new(text)?;
        if_available(|| {
            // SAFETY: the text has that length, and outlives the iterator.
            let mut iterator =
                icu::opened(unsafe { ubrk_open(kind, self.id(), units.as_ptr(), units.count()) }?)?;
            let (mut pieces, mut start) = (Vec::<Piece>::new(), 0);
            // SAFETY: as above.
            while let Ok(end) = usize::try_from(unsafe { ubrk_next(&mut iterator) }?) {
                let contents = std::mem::replace(&mut start, end)..end;
                if division == Division::Sentences
                    || ubrk_getRuleStatus(&mut iterator)? >= FIRST_WORD_STATUS
                {
                    let first = pieces.last_mut().map_or(0, |last| {
                        last.enclosing.end = contents.start;
                        contents.start
                    });
                    pieces.try_reserve(1).map_err(|_| Failure::NO_MEMORY)?;
                    pieces.push(Piece {
                        contents,
                        enclosing: first..text.len(),
                    });
                }
            }
            Ok(pieces)
        })
    }

    pub(super) fn symbols(&self) -> Result<Option<Symbols>> {
        static SYMBOLS: Spares<Arc<CStr>, Symbols> = Spares::new();
        let copy = |symbols: &mut Symbols| Ok(symbols.clone());
        if_available(|| SYMBOLS.with(&self.0.identifier, || self.read_symbols(), copy))
    }

    fn read_symbols(&self) -> Result<Symbols, Failure> {
        let format = numbers::open(numbers::DECIMAL_STYLE, self.id())?;
        let text = |symbol| Ok::<_, Failure>(SmallVec::from_slice(&format.symbol(symbol)?));
        let size = |attribute| Ok::<_, Failure>(format.attribute(attribute)?.max(0) as usize);
        let mut digits = ['0'; 10];
        for (value, digit) in (0..).zip(&mut digits) {
            let units = format.symbol(Symbol::digit(value))?;
            *digit = Text::Wide(&units).chars_lossy().next().unwrap_or('0');
        }
        Ok(Symbols {
            digits,
            point: text(Symbol::DECIMAL_SEPARATOR)?,
            separator: text(Symbol::GROUPING_SEPARATOR)?,
            minus: text(Symbol::MINUS)?,
            plus: text(Symbol::PLUS)?,
            exponent: text(Symbol::EXPONENT)?,
            infinity: text(Symbol::INFINITY)?,
            nan: text(Symbol::NAN)?,
            last_group: size(Attribute::GROUPING_SIZE)? * size(Attribute::USES_GROUPING)?,
            other_groups: size(Attribute::SECONDARY_GROUPING_SIZE)?,
        })
    }
}
