//! Methods that make one string from another.

use std::ops::{Range, RangeBounds};

use super::required;
use crate::foundation::binding::cluster::Made;
use crate::foundation::localized::{Case, CurrentLocale, Rules};
use crate::foundation::{MethodTable, method};
use crate::object::{Object, Retained, View};
use crate::values::charset::CharSet;
use crate::values::string::text::case::capitalize;
use crate::values::string::text::normal::{Form, normalize};
use crate::values::string::text::percent;
use crate::values::string::{Options, Str, within};
use crate::values::{Result, messages};

messages! {
    fn substring_with_range(this: &Str, range: Range<usize>) -> Option<Retained<Str>> = "substringWithRange:";
    fn replacing_in(this: &Str, target: Option<&Str>, replacement: Option<&Str>, options: Options, range: Range<usize>) -> Option<Retained<Str>>
        = "stringByReplacingOccurrencesOfString:withString:options:range:";
    fn replacing_pattern(this: &Str, pattern: &Str, template: &Str, options: Options, range: Range<usize>) -> Option<Retained<Str>>
        = "_stringByReplacingPattern:withTemplate:options:range:";
}

#[inline(always)]
fn substring(this: &Str, range: impl RangeBounds<usize>) -> Made<Str> {
    match this.is_customized() {
        true => Ok(substring_with_range(this, within(&range, this.len())?)),
        false => this.substring_or_self(range).map(Some),
    }
}

fn replacing(this: &Str, target: Option<&Str>, replacement: Option<&Str>) -> Made<Str> {
    let (options, all) = (Options::NONE, 0..this.len());
    match this.is_customized() {
        true => Ok(replacing_in(this, target, replacement, options, all)),
        false => this
            .replacing_all(required(target)?, required(replacement)?, options, all)
            .map(Some),
    }
}

fn recase(this: &Str, rules: Rules, case: Case) -> Result<Retained<Str>> {
    rules.recase(this.try_view()?.text(), case)?.finish()
}

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    method!(table, "substringFromIndex:", |this: &Str, start: usize| {
        substring(this, start..)
    });
    method!(table, "substringToIndex:", |this: &Str, end: usize| {
        substring(this, ..end)
    });
    method!(
        table,
        "substringWithRange:",
        |this: &Str, range: Range<usize>| { this.substring_or_self(range) }
    );
    method!(table, "stringByAppendingString:", Str::appending);
    method!(table, "stringByTrimmingCharactersInSet:", Str::trimmed);
    method!(
        table,
        "stringByPaddingToLength:withString:startingAtIndex:",
        Str::padded,
    );
    method!(
        table,
        "stringByReplacingCharactersInRange:withString:",
        Str::replacing,
    );
    method!(
        table,
        "stringByReplacingOccurrencesOfString:withString:",
        replacing
    );
    method!(
        table,
        "stringByReplacingOccurrencesOfString:withString:options:range:",
        |this: &Str, target: &Str, replacement: &Str, options: Options, range: Range<usize>| {
            match options.has(Options::PATTERN) {
                true => Ok(replacing_pattern(this, target, replacement, options, range)),
                false => this
                    .replacing_all(target, replacement, options, range)
                    .map(Some),
            }
        },
    );

    table.property("lowercaseString", Str::lowercase).copy();
    table.property("uppercaseString", Str::uppercase).copy();
    (table.property("capitalizedString", |this: &Str| this.map(capitalize))).copy();
    macro_rules! localized_cases {
        ($($current:literal, $given:literal => $case:ident;)*) => {$(
            (table.property($current, |this: &Str| recase(this, CurrentLocale::get().rules(), Case::$case))).copy();
            method!(table, $given, |this: &Str, locale: Option<&Object>| recase(this, Rules::of(locale.map(View::retain).as_deref()), Case::$case));
        )*};
    }
    localized_cases! {
        "localizedLowercaseString", "lowercaseStringWithLocale:" => Lower;
        "localizedUppercaseString", "uppercaseStringWithLocale:" => Upper;
        "localizedCapitalizedString", "capitalizedStringWithLocale:" => Title;
    }
    macro_rules! normal_forms {
        ($($name:literal => $form:ident;)*) => {$(
            table.property($name, |this: &Str| this.map_or_keep(|text| normalize(text, Form::$form))).copy();
        )*};
    }
    normal_forms! {
        "precomposedStringWithCanonicalMapping" => C;
        "decomposedStringWithCanonicalMapping" => D;
        "precomposedStringWithCompatibilityMapping" => Kc;
        "decomposedStringWithCompatibilityMapping" => Kd;
    }
    method!(
        table,
        "stringByFoldingWithOptions:locale:",
        |this: &Str, options: Options, locale: Option<&Object>| {
            let locale = locale.map(View::retain);
            let rules = Rules::of(locale.as_deref());
            this.map(|text| rules.fold(text, options))
        },
    );

    method!(
        table,
        "stringByAddingPercentEncodingWithAllowedCharacters:",
        |this: &Str, allowed: &CharSet| {
            percent::escape(this.try_view()?.text(), allowed.tester())
                .map(|text| text.finish())
                .transpose()
        },
    );
    table
        .property("stringByRemovingPercentEncoding", |this: &Str| {
            percent::unescape(this.try_view()?.text())
                .map(|text| text.finish())
                .transpose()
        })
        .copy();
}
