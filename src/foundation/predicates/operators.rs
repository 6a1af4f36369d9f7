//! What each comparison operator means for two values.

use std::cmp::Ordering;

use super::coding::EvaluationLock;
use super::expected;
use super::expression::call;
use super::patterns::{self, RegularExpression};
use crate::class::Sel;
use crate::foundation::localized::{CurrentLocale, Rules};
use crate::object::{Object, Retained, View, traced};
use crate::values::collection::{Array, Collection, Items};
use crate::values::string::{Options, Str};
use crate::values::{Error, Number, Result, equal, has_stock_class, messages, null};

messages! {
    fn send_compare(value: &Object, other: &Object) -> Ordering = "compare:";
    optional fn contains_object(collection: &Object, item: &Object) -> bool = "containsObject:";
    optional fn object_enumerator(collection: &Object) -> Option<Retained> = "objectEnumerator";
}

macro_rules! operators {
    ($($name:ident = $number:literal $spelling:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum Operator {
            $($name,)*
            Custom(Sel),
        }

        impl Operator {
            /// From its `NSPredicateOperatorType`.
            pub(super) fn numbered(number: usize) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            pub(super) fn number(self) -> usize {
                match self {
                    $(Self::$name => $number,)*
                    Self::Custom(_) => 11,
                }
            }

            pub(super) fn spelled(text: &str) -> Option<Self> {
                $(if text.eq_ignore_ascii_case($spelling) {
                    return Some(Self::$name);
                })*
                None
            }

            pub(super) fn spelling(self) -> &'static str {
                match self {
                    $(Self::$name => $spelling,)*
                    Self::Custom(selector) => selector.name().to_str().unwrap_or("?"),
                }
            }
        }
    };
}

operators! {
    Less = 0 "<", AtMost = 1 "<=", Greater = 2 ">", AtLeast = 3 ">=", Equal = 4 "==", Unequal = 5 "!=",
    Matches = 6 "MATCHES", Like = 7 "LIKE", BeginsWith = 8 "BEGINSWITH", EndsWith = 9 "ENDSWITH",
    In = 10 "IN", Contains = 99 "CONTAINS", Between = 100 "BETWEEN",
}

/// The bits of `NSComparisonPredicateOptions`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sensitivity(pub(super) usize);

impl Sensitivity {
    /// The letter of each bit in a format: case, diacritics, normalized, locale.
    pub(super) const LETTERS: &str = "cdnl";

    /// Text that is said to be normalized is compared as it is, whatever else is asked.
    fn options(self) -> Options {
        let option = |bit: usize, option| {
            if self.0 & bit != 0 {
                option
            } else {
                Options::NONE
            }
        };
        match self.0 & 4 {
            0 => option(1, Options::IGNORE_CASE) | option(2, Options::IGNORE_DIACRITICS),
            _ => Options::LITERAL,
        }
    }
}

/// An operator with its options.
pub(crate) struct Relation {
    pub(super) operator: Operator,
    pub(super) sensitivity: Sensitivity,
    pub(super) lock: EvaluationLock,
    options: Options,
    compiled: RegularExpression,
}
traced! { Relation { compiled } }

impl Relation {
    pub(super) fn new(operator: Operator, sensitivity: Sensitivity) -> Self {
        Self {
            operator,
            sensitivity,
            lock: EvaluationLock::default(),
            options: sensitivity.options(),
            compiled: RegularExpression::default(),
        }
    }

    #[inline]
    pub(super) fn holds(&self, left: Option<&Object>, right: Option<&Object>) -> Result<bool> {
        use Operator::*;
        if let Custom(selector) = self.operator {
            return left.map_or(Ok(false), |left| call::test(left, selector, right));
        }
        let (Some(left), Some(right)) = (present(left), present(right)) else {
            return self.holds_with_nil(present(left), present(right));
        };
        let begins = Options::ANCHORED;
        match self.operator {
            Less => Ok(self.order(left, right)?.is_lt()),
            AtMost => Ok(self.order(left, right)?.is_le()),
            Greater => Ok(self.order(left, right)?.is_gt()),
            AtLeast => Ok(self.order(left, right)?.is_ge()),
            Equal => self.equal(left, right),
            Unequal => Ok(!self.equal(left, right)?),
            Matches => (self.compiled).matches(string(left)?, string(right)?, self.options),
            Like => patterns::is_like(string(left)?, string(right)?, self.options),
            BeginsWith => self.finds(left, right, begins),
            EndsWith => self.finds(left, right, begins | Options::BACKWARDS),
            In => self.contains(right, left),
            Contains => self.contains(left, right),
            Between => self.is_between(left, right),
            Custom(_) => unreachable!("it has been sent"),
        }
    }

    fn holds_with_nil(&self, left: Option<&Object>, right: Option<&Object>) -> Result<bool> {
        use Operator::*;
        match (self.operator, left, right) {
            (Equal | AtMost | AtLeast, None, None) => Ok(true),
            (Unequal, ..) => Ok(left.is_some() || right.is_some()),
            (In, None, Some(whole)) | (Contains, Some(whole), None) if !Str::matches(whole) => {
                self.contains(whole, null())
            }
            _ => Ok(false),
        }
    }

    /// The current one, for `[l]`.
    #[inline]
    fn locale(&self) -> Option<CurrentLocale> {
        (self.sensitivity.0 & 0b1100 == 0b1000).then(CurrentLocale::get)
    }

    #[inline]
    fn order(&self, left: &Object, right: &Object) -> Result<Ordering> {
        if let Some(locale) = self.locale()
            && let Some((left, right)) = strings(left, right)
        {
            return locale.rules().compare(left, right, self.options, ..);
        }
        order(left, right, self.options)
    }

    /// Whether strings are compared otherwise than by `isEqual:`.
    #[inline]
    fn has_options(&self) -> bool {
        self.sensitivity.0 != 0
    }

    #[inline]
    fn equal(&self, left: &Object, right: &Object) -> Result<bool> {
        if self.has_options() && strings(left, right).is_some() {
            return Ok(self.order(left, right)?.is_eq());
        }
        Ok(equal(left, right))
    }

    fn finds(&self, text: &Object, part: &Object, place: Options) -> Result<bool> {
        let locale = self.locale();
        let rules = locale.as_ref().map_or(Rules::Plain, CurrentLocale::rules);
        Ok((rules.find(string(text)?, string(part)?, self.options | place, ..)?).is_some())
    }

    fn contains(&self, whole: &Object, part: &Object) -> Result<bool> {
        if whole.cast_or_proxy::<Str>().is_some() {
            return self.finds(whole, part, Options::NONE);
        }
        if !self.has_options()
            && let Some(answer) = contains_object(whole, part)
        {
            return Ok(answer);
        }
        let found =
            elements(Some(whole))?.search(|_, item| Ok(self.equal(part, item)?.then_some(())))?;
        Ok(found.is_some())
    }

    fn is_between(&self, value: &Object, bounds: &Object) -> Result<bool> {
        let bounds = (bounds
            .cast_or_proxy::<Array>()
            .filter(|bounds| bounds.len() == 2))
        .ok_or_else(|| Error::invalid("BETWEEN needs an array of two bounds"))?;
        let is_within = |index, beyond: Ordering| -> Result<bool> {
            let bound = super::expression::value_of_element(&*bounds.get(index)?)?;
            present(bound.as_deref())
                .map_or(Ok(false), |bound| Ok(self.order(value, bound)? != beyond))
        };
        Ok(is_within(0, Ordering::Less)? && is_within(1, Ordering::Greater)?)
    }
}

/// NSNull counts as nil.
#[inline(always)]
pub(super) fn present(value: Option<&Object>) -> Option<&Object> {
    value.filter(|value| !value.is(null()))
}

pub(super) fn string(value: &Object) -> Result<&Str> {
    value
        .cast_or_proxy()
        .ok_or_else(|| expected("a string", Some(value)))
}

fn strings<'a>(left: &'a Object, right: &'a Object) -> Option<(&'a Str, &'a Str)> {
    Some((left.cast_or_proxy()?, right.cast_or_proxy()?))
}

/// What `compare:` says, but for strings with options.
#[inline]
pub(super) fn order(left: &Object, right: &Object, options: Options) -> Result<Ordering> {
    if let Some((own, other)) = Number::stored(left).zip(Number::stored(right))
        && has_stock_class(left)
    {
        Ok(own.value.cmp(&other.value))
    } else if options != Options::NONE
        && let Some((left, right)) = strings(left, right)
    {
        left.compare(right, options, ..)
    } else {
        Ok(send_compare(left, right))
    }
}

/// A collection whose values are the elements of `value`, which may be anything with an `objectEnumerator`.
pub(super) fn elements(value: Option<&Object>) -> Result<Retained<Collection>> {
    if let Some(collection) = value.and_then(Collection::of_or_proxy) {
        return Ok(collection.retain());
    }
    let enumerator = (value.and_then(object_enumerator).flatten())
        .ok_or_else(|| expected("a collection", value))?;
    Ok(Array::new(Items::from_enumerator(&enumerator)?).upcast())
}

/// The [`elements`] in a list.
pub(super) fn items(value: Option<&Object>) -> Result<Items> {
    let mut items = Items::new();
    elements(value)?.for_each(|_, item| items.add(item.retain()))?;
    Ok(items)
}
