//! NSNumberFormatter. Threads may share one: its settings and its ICU format are under a mutex, and
//! what is stored there has been made plain, so that nothing of the program's runs while that is held.

mod notation;
pub(super) mod properties;
mod settings;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::class::Class;
use crate::foundation::coder::{Coder, key};
use crate::foundation::decimal::Handler;
use crate::foundation::error::{ErrorObject, ErrorOut, NSCocoaErrorDomain};
use crate::foundation::locales::{Formatter, Locale};
use crate::foundation::{ClassOf, MethodTable, class_method, method, names};
use crate::object::{BuiltinClass, Object, Retained, View, class};
use crate::sys::icu;
use crate::sys::mutex::Mutex;
use crate::values::abi::{Out, Zone};
use crate::values::collection::{Dictionary, Mutability, copy_of};
use crate::values::decimal::{Decimal, Rounding};
use crate::values::number::{DecimalNumber, Scalar};
use crate::values::range::NSRange;
use crate::values::string::text::parse::skip_space;
use crate::values::string::{Builder, Str, Text};
use crate::values::{Error, Number, Result, messages};
use settings::{Effect, LONGEST_TEXT, Setting, Settings};

class! {
    pub(super) struct NumberFormatter("NSNumberFormatter"): Formatter {
        settings: Mutex<Settings>,
    }
}

type Instance = Retained<NumberFormatter>;
type IdOut<'a> = Out<'a, *const Object>;

messages! {
    fn init(formatter: Instance) -> Option<Instance> = "init";
    fn string_for(formatter: &NumberFormatter, value: &Object) -> Option<Retained<Str>> = "stringForObjectValue:";
    fn get_value(formatter: &NumberFormatter, value: IdOut, string: &Str, problem: IdOut) -> bool = "getObjectValue:forString:errorDescription:";
    fn get_value_in(formatter: &NumberFormatter, value: IdOut, string: Option<&Str>, range: Out<NSRange>, error: IdOut) -> bool = "getObjectValue:forString:range:error:";
    fn localized_description(error: &Object) -> Option<Retained<Str>> = "localizedDescription";
    fn round(number: &DecimalNumber, behavior: &Object) -> Option<Retained<Number>> = "decimalNumberByRoundingAccordingToBehavior:";
}

const MODERN_BEHAVIOR: usize = 1040;
static DEFAULT_BEHAVIOR: AtomicUsize = AtomicUsize::new(MODERN_BEHAVIOR);

/// A decimal if it can hold the result.
fn scaled(number: &Number, factor: &Number, is_division: bool) -> Result<Retained<Number>> {
    let (left, right) = (number.value()?.to_f64(), factor.value()?.to_f64());
    let (exact, real) = match is_division {
        true => (
            number
                .decimal()
                .divided_by(factor.decimal(), Rounding::Plain),
            left / right,
        ),
        false => (
            number.decimal().times(factor.decimal(), Rounding::Plain),
            left * right,
        ),
    };
    Ok(match exact.value.is_nan() {
        true => Number::new(real),
        false => DecimalNumber::new(exact.value).upcast(),
    })
}

/// The number that C writes as `digits`. Unless it `is_exact`, it is the nearest plain one.
fn from_digits(digits: &[u8], is_exact: bool) -> Option<Retained<Number>> {
    let real = || str::from_utf8(digits).ok()?.parse::<f64>().ok();
    match Decimal::scan(Text::Ascii(digits), Text::Ascii(b".")) {
        // Near the end of its range, a decimal has fewer digits than a double.
        Some((value, _)) if value.to_f64().abs() > 1e-90 => Some(match is_exact {
            true => DecimalNumber::new(value).upcast(),
            false => plain_number(value.nearest()),
        }),
        _ => real().map(Number::new),
    }
}

fn plain_number(value: Scalar) -> Retained<Number> {
    match value {
        Scalar::Integer(integer) => Number::new(integer),
        Scalar::Large(large) => Number::new(large),
        Scalar::Real(real) => Number::new(real),
    }
}

impl NumberFormatter {
    fn set<V: View>(&self, setting: Setting, value: Option<&V>) -> Result<()> {
        let value = value.map(|value| plain(setting.effect, value.as_object()));
        let value = value.transpose()?;
        let _old = self.settings.lock().set(setting, value);
        Ok(())
    }

    fn is_on(&self, setting: Setting, default: bool) -> bool {
        (self.settings.lock().integer(setting)).map_or(default, |value| value != 0)
    }

    /// `None` if ICU cannot write it with these settings.
    fn text(&self, number: &Number) -> Result<Option<Retained<Str>>> {
        let real = number.value()?.to_f64();
        let special = match real {
            0.0 => self.object(Setting::ZERO),
            f64::INFINITY => self.string(Setting::POSITIVE_INFINITY)?,
            f64::NEG_INFINITY => self.string(Setting::NEGATIVE_INFINITY)?,
            _ if real.is_nan() => self.string(Setting::NAN)?,
            _ => None,
        };
        if special.is_some() {
            return Ok(special);
        }
        let mut number = number.retain();
        if let Some(factor) = self.object::<Number>(Setting::MULTIPLIER) {
            number = scaled(&number, &factor, false)?;
        }
        if let Some(behavior) = self.object::<Object>(Setting::ROUNDING_BEHAVIOR)
            && !number.decimal().is_nan()
        {
            number = round(&DecimalNumber::new(number.decimal()), &behavior).unwrap_or(number);
        }
        let units = match number.value()? {
            Scalar::Integer(integer) => self.settings.lock().format()?.format_integer(integer),
            value @ Scalar::Real(real) if number.is_exactly(value) => {
                self.settings.lock().format()?.format_real(real)
            }
            _ => {
                let mut digits = Builder::new();
                number.decimal().describe(&mut digits, Text::Ascii(b"."));
                self.settings
                    .lock()
                    .format()?
                    .format_digits(&digits.text().to_string())
            }
        };
        (icu::unless_refused(units)?.map(|units| Str::new(Text::Wide(&units)))).transpose()
    }

    /// The number that `text` starts with, and how much of it that takes.
    fn read(&self, text: Text) -> Result<Option<(Retained<Number>, usize)>> {
        let symbols = [
            (Setting::ZERO, 0.0),
            (Setting::NAN, f64::NAN),
            (Setting::POSITIVE_INFINITY, f64::INFINITY),
            (Setting::NEGATIVE_INFINITY, f64::NEG_INFINITY),
        ];
        let mut settings = self.settings.lock();
        let is_written = |setting| match settings.get::<Str>(setting) {
            Some(symbol) => symbol.view().text() == text,
            None => setting == Setting::POSITIVE_INFINITY && text == Text::Wide(&[0x2b, 0x221e]),
        };
        if let Some((_, value)) = symbols
            .into_iter()
            .find(|&(setting, _)| is_written(setting))
        {
            return Ok(Some((Number::new(value), text.len())));
        }
        let (rest, mut length) = (skip_space(text), 0);
        let digits = match settings
            .notation()?
            .and_then(|notation| notation.read(rest))
        {
            Some(digits) => {
                length = rest.len() as i32;
                Some(digits)
            }
            None => settings.parse(rest.slice(0..rest.len().min(LONGEST_TEXT)), &mut length)?,
        };
        let is_exact = settings.needs_decimals();
        let factor = settings
            .get::<Number>(Setting::MULTIPLIER)
            .map(View::retain);
        drop(settings);
        let is_cut = rest.len() > LONGEST_TEXT && length as usize == LONGEST_TEXT;
        let Some(mut number) = digits
            .filter(|_| !is_cut)
            .and_then(|digits| from_digits(&digits, is_exact))
        else {
            return Ok(None);
        };
        if let Some(factor) = factor {
            number = scaled(&number, &factor, true)?;
        }
        Ok(Some((number, text.len() - rest.len() + length as usize)))
    }

    /// In the class that the program has asked for, if it is within the limits that it has set.
    fn admit(&self, number: Retained<Number>) -> Result<Option<Retained<Number>>> {
        let value = number.value()?;
        if !self.settings.lock().needs_decimals() {
            // It is plain already, but a zero has been read as a real.
            return Ok(Some(if value.is_nonzero() {
                number
            } else {
                plain_number(value)
            }));
        }
        let is_beyond = |limit, side| match self.object::<Number>(limit) {
            Some(limit) => number
                .compare(&limit)
                .map(|order| order == side || value.to_f64().is_nan()),
            None => Ok(false),
        };
        let has_fraction = || {
            let decimal = number.decimal();
            match decimal.is_nan() {
                true => !(1.0..f64::INFINITY).contains(&value.to_f64().abs()),
                false => decimal.round(0, Rounding::Down).compare(decimal).is_ne(),
            }
        };
        if is_beyond(Setting::MINIMUM, std::cmp::Ordering::Less)?
            || is_beyond(Setting::MAXIMUM, std::cmp::Ordering::Greater)?
            || !self.is_on(Setting::ALLOWS_FLOATS, true) && has_fraction()
        {
            return Ok(None);
        }
        Ok(Some(match self.is_on(Setting::GENERATES_DECIMALS, false) {
            true => DecimalNumber::new(number.decimal()).upcast(),
            false => plain_number(value),
        }))
    }

    /// Reads all of the string, or as much of the range as makes a number.
    fn parse(
        &self,
        value: IdOut,
        string: Option<&Str>,
        range: Out<NSRange>,
        error: ErrorOut,
    ) -> Result<bool> {
        let whole = string.map_or_else(Str::empty, View::retain);
        // SAFETY: the caller's variable holds the range to read.
        let chosen: Option<Range<usize>> = unsafe { range.read() }.map(Range::from);
        let part = whole.substring(chosen.clone().unwrap_or(0..whole.len()))?;
        if (self.string(Setting::NIL)?).is_some_and(|nil| nil.equals(&part)) {
            value.set(std::ptr::null());
            return Ok(true);
        }
        let contents = part.try_view()?;
        let text = contents.text();
        if let Some((number, length)) = self.read(text)?
            && (chosen.is_some() || skip_space(text.skip(length)).is_empty())
            && let Some(number) = self.admit(number)?
        {
            let start = chosen.map_or(0, |chosen| chosen.start);
            range.set((start..start + length).into());
            value.set(number.into_object().autorelease());
            return Ok(true);
        }
        if let Some(new) = error.is_wanted().then(|| formatting_error(&part)).flatten() {
            error.set(new.into_object().autorelease());
        }
        Ok(false)
    }

    fn parse_all(&self, value: IdOut, string: Option<&Str>, problem: IdOut) -> bool {
        let mut error = std::ptr::null();
        let place = if problem.is_wanted() {
            Out::to(&mut error)
        } else {
            Out::NOWHERE
        };
        let is_valid = get_value_in(self, value, string, Out::NOWHERE, place);
        // SAFETY: the method left nil there, or an autoreleased object.
        if !is_valid && let Some(text) = unsafe { error.as_ref() }.and_then(localized_description) {
            problem.set(text.into_object().autorelease());
        }
        is_valid
    }

    fn number_from(&self, string: Option<&Str>) -> Option<Retained<Number>> {
        let mut value = std::ptr::null();
        get_value(self, Out::to(&mut value), string?, Out::NOWHERE).then_some(())?;
        // SAFETY: the method left nil there, or an autoreleased object.
        unsafe { value.as_ref() }?.retain().downcast_or_proxy()
    }

    fn attributes(&self) -> Result<Retained<Dictionary>> {
        let mut values = self.settings.lock().values.clone();
        // A Mac always says which it is. If one has been set, that comes later and wins.
        let behavior = Number::new(MODERN_BEHAVIOR as i64).into_object();
        values.insert(0, (Setting::BEHAVIOR, behavior));
        let named = (values.into_iter())
            .map(|(setting, value)| (Str::from_str(setting.name()).into_object(), value));
        let (names, values): (Vec<_>, Vec<_>) = named.unzip();
        Dictionary::zip(Mutability::Mutable, &names, &values, copy_of)
    }

    /// A Mac has more, for drawing.
    fn set_attributes(&self, attributes: &Dictionary) -> Result<()> {
        attributes.for_each(|name, value| {
            match Setting::named(&name.expect::<Str>()?.to_string()) {
                Some(setting) => self.set(setting, Some(value)),
                None => Ok(()),
            }
        })
    }
}

/// The value in a form that can be read under the mutex.
fn plain(effect: Effect, value: &Object) -> Result<Retained> {
    use Effect::*;
    Ok(match effect {
        Text(_) | Symbol(_) | PositivePattern | NegativePattern | OwnString => {
            Str::new(value.expect::<Str>()?.try_view()?.text())?.into_object()
        }
        Locale => {
            // A subclass is asked for it only this once.
            value.expect::<self::Locale>()?.identifier();
            value.retain()
        }
        OwnHandler => value.expect::<Handler>()?.as_object().retain(),
        _ if Number::stored(value).is_some() => value.retain(),
        Increment => Number::new(value.expect::<Number>()?.value()?.to_f64()).into_object(),
        _ => DecimalNumber::new(value.expect::<Number>()?.decimal()).into_object(),
    })
}

fn formatting_error(string: &Str) -> Option<Retained<ErrorObject>> {
    const FORMATTING_ERROR: isize = 2048;
    let keys = [key!("NSInvalidValue"), key!("NSLocalizedDescription")]
        .map(|key| key.as_object().retain());
    let text = Str::from_str(&format!("The value “{string}” is invalid."));
    let user_info = Dictionary::new(&keys, &[string.as_object().retain(), text.into_object()]).ok();
    ErrorObject::new(
        NSCocoaErrorDomain.as_str(),
        FORMATTING_ERROR,
        user_info.as_deref(),
    )
}

fn initialize(this: Instance) -> Result<Instance> {
    let locale = Locale::current();
    locale.identifier();
    let _old = this.settings.lock().first_locale.replace(locale);
    let behavior =
        Some(DEFAULT_BEHAVIOR.load(Relaxed)).filter(|&behavior| behavior != MODERN_BEHAVIOR);
    this.set(
        Setting::BEHAVIOR,
        behavior
            .map(|behavior| Number::new(behavior as u64))
            .as_deref(),
    )?;
    Ok(this)
}

pub(super) fn methods(table: &mut MethodTable<'_, NumberFormatter>) {
    method!(table, "init", initialize);
    class_method!(table, "defaultFormatterBehavior", |_: &Class| {
        DEFAULT_BEHAVIOR.load(Relaxed)
    });
    class_method!(
        table,
        "setDefaultFormatterBehavior:",
        |_: &Class, behavior: usize| {
            DEFAULT_BEHAVIOR.store(
                if behavior == 0 {
                    MODERN_BEHAVIOR
                } else {
                    behavior
                },
                Relaxed,
            )
        }
    );

    let text_of = |this: &NumberFormatter, value: Option<&Object>| match value {
        Some(value) => value
            .cast_or_proxy()
            .map_or(Ok(None), |number| this.text(number)),
        None => this.string(Setting::NIL),
    };
    method!(table, "stringForObjectValue:", text_of);
    method!(
        table,
        "stringFromNumber:",
        |this: &NumberFormatter, number: Option<&Object>| string_for(this, number?)
    );
    let in_style = |class: ClassOf<NumberFormatter>, number: Option<&Object>, style: u64| {
        let formatter = init(class.alloc()?)?;
        formatter
            .set(Setting::STYLE, Some(&*Number::new(style)))
            .ok()?;
        string_for(&formatter, number?)
    };
    class_method!(table, "localizedStringFromNumber:numberStyle:", in_style);

    method!(table, "numberFromString:", NumberFormatter::number_from);
    method!(
        table,
        "getObjectValue:forString:range:error:",
        NumberFormatter::parse
    );
    method!(
        table,
        "getObjectValue:forString:errorDescription:",
        NumberFormatter::parse_all
    );
    let check_part =
        |this: &NumberFormatter, part: Option<&Str>, replacement: IdOut, problem: IdOut| {
            replacement.set(std::ptr::null());
            // It may be on its way to being a number, as a sign alone is.
            let longer = part.and_then(|part| part.appending(key!("0")).ok());
            !this.is_on(Setting::VALIDATES_PARTS, false)
                || this.number_from(longer.as_deref()).is_some()
                || this.parse_all(Out::NOWHERE, part, problem)
        };
    method!(
        table,
        "isPartialStringValid:newEditingString:errorDescription:",
        check_part
    );

    method!(table, "copyWithZone:", |this: &NumberFormatter, _: Zone| {
        let (copy, mut settings) = (init(ClassOf::of(this).alloc()?)?, Settings::default());
        let own = this.settings.lock();
        (settings.values, settings.first_locale) = (own.values.clone(), own.first_locale.clone());
        drop(own);
        let _old = std::mem::replace(&mut *copy.settings.lock(), settings);
        Some(copy)
    });
    table.adopts_secure_coding();
    method!(
        table,
        "encodeWithCoder:",
        |this: &NumberFormatter, coder: &Coder| {
            (this.attributes())
                .map(|attributes| coder.encode(key!("NS.attributes"), Some(&*attributes)))
        }
    );
    method!(table, "initWithCoder:", |this: Instance, coder: &Coder| {
        let mut classes = vec![
            Dictionary::CLASS,
            Str::CLASS,
            Number::CLASS,
            Locale::CLASS,
            Handler::CLASS,
        ];
        // A Mac also stores how to draw zero, nil and NaN.
        classes.extend(names::NSClassFromString(Some(key!("NSAttributedString"))));
        let attributes = coder.decode_also_among::<Dictionary>(key!("NS.attributes"), &classes);
        if attributes.is_some() {
            coder.expect_hashable()?;
        }
        let restore = |this: Instance| {
            attributes.map_or(Ok(()), |attributes| this.set_attributes(&attributes))?;
            Ok::<_, Error>(this)
        };
        match initialize(this).and_then(restore) {
            Ok(this) => (!coder.has_failed()).then_some(this),
            Err(error) => coder.corrupt(error.reason()),
        }
    });
}
