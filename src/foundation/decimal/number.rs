//! NSDecimalNumber.

use std::cell::Cell;
use std::cmp::Ordering;
use std::ffi::c_void;

use super::behavior::calculate;
use crate::class::{Class, sel};
use crate::foundation::localized::{decimal_separator, symbols_of};
use crate::foundation::number::integer_types;
use crate::foundation::value::copy_out;
use crate::foundation::{ClassOf, MethodTable, class_method, factories, method};
use crate::object::declare::make_sealed;
use crate::object::immortal::Immortal;
use crate::object::{BuiltinClass, Object, Retained, View, out_of_memory};
use crate::values::decimal::{Calculated, Decimal, NSDecimal, Rounding};
use crate::values::number::{DecimalNumber, Primitive, Scalar, Typed};
use crate::values::string::{Str, Text, text::parse};
use crate::values::{Equality, Number, Result, has_stock_class, is_stock, messages};

type Instance = Retained<DecimalNumber>;
type Id<'a> = Option<&'a Object>;

messages! {
    fn decimal_value(number: &Number) -> NSDecimal = "decimalValue";
    fn init_with_decimal(instance: Instance, value: NSDecimal) -> Option<Instance> = "initWithDecimal:";
    fn description_with_locale(number: &Number, locale: Id<'_>) -> Option<Retained<Str>> = "descriptionWithLocale:";
    optional fn object_for_key(locale: &Object, key: &Str) -> Option<Retained<Str>> = "objectForKey:";
}

impl DecimalNumber {
    /// Arithmetic makes one for each step, so it is spared the zeroing and constructing of `allocate`.
    #[inline(always)]
    pub(crate) fn new(value: Decimal) -> Retained<Self> {
        let packed = Cell::new(NSDecimal::of(value));
        // SAFETY: that is the only field, and the class's ancestors have none.
        unsafe { make_sealed(0, |this: *mut Self| (&raw mut (*this).packed).write(packed)) }
            .unwrap_or_else(|_| out_of_memory(Self::CLASS))
    }
}

impl Number {
    /// What `decimalValue` answers.
    #[inline(always)]
    pub(crate) fn decimal(&self) -> Decimal {
        match self.heap_class() {
            Some(class) if class.is(DecimalNumber::CLASS) && is_stock(class) => {
                DecimalNumber::of(self).map(|number| number.packed.get().get())
            }
            _ => (Self::stored(self).filter(|_| has_stock_class(self))).map(Decimal::from_typed),
        }
        .unwrap_or_else(|| decimal_value(self).get())
    }
}

impl Equality for DecimalNumber {
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.decimal().compare(other.decimal()).is_eq())
    }

    fn hash(&self) -> usize {
        self.decimal().hash()
    }

    fn equals_object(&self, other: &Object) -> Result<bool> {
        match other.cast_or_proxy() {
            Some(other) => Ok(compare(self, other).is_ok_and(Ordering::is_eq)),
            None => self.equals_boxed(other),
        }
    }
}

#[inline]
fn compare(this: &DecimalNumber, other: &Number) -> Result<Ordering> {
    Ok(match DecimalNumber::matches(other) {
        true => this.decimal().compare(other.decimal()),
        false => this.decimal().compare_with_scalar(other.value()?),
    })
}

/// Calls `use_it` with the decimal separator of an NSLocale or a dictionary.
#[inline]
pub(crate) fn with_separator<R>(locale: Id<'_>, use_it: impl FnOnce(Text) -> R) -> R {
    let Some(locale) = locale else {
        return use_it(Text::Ascii(b"."));
    };
    // These are kept, and unlike `objectForKey:` they do not raise for the lack of ICU.
    if has_stock_class(locale) {
        let symbols = symbols_of(locale).ok().flatten();
        return use_it(
            (symbols.as_ref()).map_or(Text::Ascii(b"."), |symbols| Text::Wide(&symbols.point)),
        );
    }
    match decimal_separator(|key| object_for_key(locale, key)?) {
        Some(separator) => use_it(separator.view().text()),
        None => use_it(Text::Ascii(b".")),
    }
}

pub(super) fn text_of(value: Decimal, locale: Id<'_>) -> Result<Retained<Str>> {
    with_separator(locale, |separator| {
        Str::build(|out| value.describe(out, separator))
    })
}

fn from_string(string: Option<&Str>, locale: Id<'_>) -> Decimal {
    let Some(string) = string else {
        return Decimal::NAN;
    };
    with_separator(locale, |separator| {
        let contents = string.view();
        let text = parse::skip_space(contents.text());
        // On a Mac the start of a number, with no digit, reads as zero.
        let is_begun = || text.starts_with(separator) || b"+-eE".iter().any(|&c| text.has_at(0, c));
        match Decimal::scan(text, separator) {
            Some((value, _)) => value,
            None if is_begun() => Decimal::ZERO,
            None => Decimal::NAN,
        }
    })
}

/// Every initialiser ends in `initWithDecimal:`.
#[inline]
pub(super) fn initialize(this: Instance, value: Decimal) -> Option<Instance> {
    if !has_stock_class(&this) {
        return init_with_decimal(this, NSDecimal::of(value));
    }
    this.packed.set(NSDecimal::of(value));
    Some(this)
}

fn from_primitive<T: Primitive>(primitive: T) -> Decimal {
    let (value, ty) = (primitive.to_scalar(), T::TYPE);
    Decimal::from_typed(Typed { value, ty })
}

/// Overrides the factory and the initialiser of each C type, and the getter of each integer type.
macro_rules! c_types {
    ($table:ident; $($name:literal $(, $getter:literal)?: $type:ty;)*) => {$({
        type Value = $type;
        class_method!($table, concat!("numberWith", $name, ":"), |class: ClassOf<DecimalNumber>, value: Value| {
            initialize(class.alloc()?, from_primitive(value))
        });
        method!($table, concat!("initWith", $name, ":"), |this: Instance, value: Value| {
            initialize(this, from_primitive(value))
        });
        $(method!($table, $getter, |this: &DecimalNumber| Value::from_scalar(this.decimal().whole_part()));)?
    })*};
}

pub(super) fn plain_methods(table: &mut MethodTable<'_, Number>) {
    table.property("decimalValue", |this: &Number| {
        (this.typed()).map(|typed| NSDecimal::of(Decimal::from_typed(typed)))
    });
}

pub(super) fn methods(table: &mut MethodTable<'_, DecimalNumber>) {
    method!(table, "init", |this: Instance| initialize(
        this,
        Decimal::NAN
    ));
    method!(
        table,
        "initWithDecimal:",
        |this: Instance, value: NSDecimal| {
            this.packed.set(NSDecimal::of(value.get()));
            this
        }
    );
    let from_parts = |this: Instance, mantissa: u64, exponent: i16, is_negative: bool| {
        let value = Decimal::new(mantissa.into(), 0, is_negative);
        initialize(
            this,
            value.times_power_of_ten(exponent, Rounding::Plain).value,
        )
    };
    method!(table, "initWithMantissa:exponent:isNegative:", from_parts);
    method!(
        table,
        "initWithString:",
        |this: Instance, string: Option<&Str>| { initialize(this, from_string(string, None)) }
    );
    let from_localized = |this: Instance, string: Option<&Str>, locale: Id<'_>| {
        initialize(this, from_string(string, locale))
    };
    method!(table, "initWithString:locale:", from_localized);
    factories! { table, DecimalNumber;
        "decimalNumberWithDecimal:" => "initWithDecimal:" (value: NSDecimal);
        "decimalNumberWithMantissa:exponent:isNegative:" => "initWithMantissa:exponent:isNegative:" (mantissa: u64, exponent: i16, is_negative: bool);
        "decimalNumberWithString:" => "initWithString:" (string: Option<&Str>);
        "decimalNumberWithString:locale:" => "initWithString:locale:" (string: Option<&Str>, locale: Id<'_>);
    }
    constants(table);

    integer_types!(c_types, table);
    c_types! { table;
        "Float": f32;
        "Double": f64;
        "Bool": i8;
    }
    table.property("decimalValue", |this: &DecimalNumber| this.packed.get());
    table.property("doubleValue", |this: &DecimalNumber| {
        this.decimal().to_f64()
    });
    method!(table, "floatValue", |this: &DecimalNumber| {
        Scalar::Real(this.decimal().to_f64()).to_f32()
    });
    method!(table, "boolValue", |this: &DecimalNumber| !this
        .decimal()
        .is_zero());
    table.property("objCType", |_: &DecimalNumber| c"d");
    method!(
        table,
        "getValue:",
        |this: &DecimalNumber, out: *mut c_void| {
            // SAFETY: the caller has room for a value of the number's type.
            unsafe { copy_out(&this.decimal().to_f64().to_ne_bytes(), out) }
        }
    );

    method!(table, "compare:", compare);
    table.equality(Some("isEqualToValue:"));
    method!(
        table,
        "descriptionWithLocale:",
        |this: &DecimalNumber, locale: Id<'_>| { text_of(this.decimal(), locale) }
    );
    method!(
        table,
        "description" | "stringValue",
        |this: &DecimalNumber| { description_with_locale(this, None) }
    );
}

/// Programs compare these by address, so each is made once.
fn constants(table: &mut MethodTable<'_, DecimalNumber>) {
    macro_rules! constants {
        ($($name:literal => $value:expr,)*) => {$(
            table.class_property($name, |_: &Class| {
                static SHARED: Immortal<DecimalNumber> = Immortal::new();
                SHARED.get_or_make(|| DecimalNumber::new($value))
            }).copy();
        )*};
    }
    constants! {
        "zero" => Decimal::ZERO,
        "one" => Decimal::ONE,
        "minimumDecimalNumber" => Decimal::MAX.negated(),
        "maximumDecimalNumber" => Decimal::MAX,
    }
    (table.class_property("notANumber", |_: &Class| not_a_number())).copy();
}

pub(super) fn not_a_number() -> &'static DecimalNumber {
    static SHARED: Immortal<DecimalNumber> = Immortal::new();
    SHARED.get_or_make(|| DecimalNumber::new(Decimal::NAN))
}

/// Adds an operation with and without `withBehavior:`. A subclass sees the first turn into the second.
macro_rules! operations {
    ($table:ident; $($plain:literal, $with_behavior:literal: $type:ty => $operate:expr, $right:expr;)*) => {$({
        messages! {
            fn send(this: &DecimalNumber, operand: $type, behavior: Id<'_>) -> Option<Retained> = $with_behavior;
        }
        #[inline(never)]
        fn run(this: &DecimalNumber, operand: $type, behavior: Id<'_>) -> Option<Retained> {
            let operate = |rounding| $operate(this.decimal(), operand, rounding);
            calculate(|| sel!($with_behavior), this, $right(operand), behavior, operate)
        }
        method!($table, $plain, |this: &DecimalNumber, operand: $type| match has_stock_class(this) {
            true => run(this, operand, None),
            false => send(this, operand, Some(&super::behavior::current())),
        });
        method!($table, $with_behavior, |this: &DecimalNumber, operand: $type, behavior: Id<'_>| {
            run(this, operand, behavior)
        });
    })*};
}

pub(super) fn arithmetic(table: &mut MethodTable<'_, DecimalNumber>) {
    operations! { table;
        "decimalNumberByAdding:", "decimalNumberByAdding:withBehavior:": &Number
            => |left: Decimal, right: &Number, rounding| left.plus(right.decimal(), rounding), Some;
        "decimalNumberBySubtracting:", "decimalNumberBySubtracting:withBehavior:": &Number
            => |left: Decimal, right: &Number, rounding| left.minus(right.decimal(), rounding), Some;
        "decimalNumberByMultiplyingBy:", "decimalNumberByMultiplyingBy:withBehavior:": &Number
            => |left: Decimal, right: &Number, rounding| left.times(right.decimal(), rounding), Some;
        "decimalNumberByDividingBy:", "decimalNumberByDividingBy:withBehavior:": &Number
            => |left: Decimal, right: &Number, rounding| left.divided_by(right.decimal(), rounding), Some;
        "decimalNumberByRaisingToPower:", "decimalNumberByRaisingToPower:withBehavior:": usize
            => Decimal::to_power, |_| None;
        "decimalNumberByMultiplyingByPowerOf10:", "decimalNumberByMultiplyingByPowerOf10:withBehavior:": i16
            => Decimal::times_power_of_ten, |_| None;
    }
    let round = |this: &DecimalNumber, behavior: Id<'_>| {
        let name = || sel!("decimalNumberByRoundingAccordingToBehavior:");
        calculate(name, this, None, behavior, |_| {
            Calculated::exact(this.decimal())
        })
    };
    method!(table, "decimalNumberByRoundingAccordingToBehavior:", round);
}
