//! Mutable strings.

use std::ffi::c_char;
use std::ops::Range;

use super::bytes::{c_bytes, decode};
use super::reading::{to_options, to_rules};
use crate::core_foundation::types::*;
use crate::foundation::localized::{Case, Rules};
use crate::object::View;
use crate::values::charset::{CharSet, Standard};
use crate::values::string::text::normal::{Form, normalize};
use crate::values::string::{Builder, Str, Text};

/// Gives the string what `change` makes of its text, unless that is `None`.
fn rewrite(string: &CFMutableStringRef, change: impl FnOnce(Text) -> Option<Builder>) {
    let changed = change(string.get().view().text());
    if let Some(changed) = changed {
        string
            .get()
            .replace(.., changed.complete().or_stop())
            .or_stop();
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateMutable(
    _allocator: CFAllocatorRef,
    _capacity: CFIndex,
) -> CFMutableStringRef {
    Str::new_mutable(Builder::new()).ok().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateMutableCopy(
    _allocator: CFAllocatorRef,
    _capacity: CFIndex,
    string: CFStringRef,
) -> CFMutableStringRef {
    string.get().mutable_copy().ok().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringAppend(string: CFMutableStringRef, suffix: CFStringRef) {
    string.get().append_string(suffix.get()).or_stop();
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFStringAppendCharacters(
    string: CFMutableStringRef,
    characters: *const UniChar,
    count: CFIndex,
) {
    // SAFETY: the caller passes that many.
    string
        .get()
        .append(Text::Wide(unsafe { items(characters, count) }))
        .or_stop();
}

/// Appends nothing if the text is not valid in that encoding.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFStringAppendCString(
    string: CFMutableStringRef,
    text: *const c_char,
    encoding: CFStringEncoding,
) {
    // SAFETY: the caller passes a C string, or NULL.
    if let Some(suffix) = unsafe { c_bytes(text) }.and_then(|bytes| decode(bytes, encoding, false))
    {
        string.get().append_string(&suffix).or_stop();
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringInsert(
    string: CFMutableStringRef,
    index: CFIndex,
    inserted: CFStringRef,
) {
    string
        .get()
        .replace_by(index..index, inserted.get())
        .or_stop();
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringDelete(string: CFMutableStringRef, range: CFRange) {
    string
        .get()
        .replace(Range::from(range), Text::EMPTY)
        .or_stop();
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringReplace(
    string: CFMutableStringRef,
    range: CFRange,
    replacement: CFStringRef,
) {
    string
        .get()
        .replace_by(Range::from(range), replacement.get())
        .or_stop();
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringReplaceAll(string: CFMutableStringRef, replacement: CFStringRef) {
    string.get().replace_by(.., replacement.get()).or_stop();
}

/// Returns the number of matches.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringFindAndReplace(
    string: CFMutableStringRef,
    wanted: CFStringRef,
    replacement: CFStringRef,
    range: CFRange,
    options: CFStringCompareFlags,
) -> CFIndex {
    string
        .get()
        .replace_all(
            wanted.get(),
            replacement.get(),
            to_options(options),
            range.into(),
        )
        .or_stop()
}

/// Cuts the string to `length`, or extends it by repeating `padding` from `offset`.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringPad(
    string: CFMutableStringRef,
    padding: CFStringRef,
    length: CFIndex,
    offset: CFIndex,
) {
    let string = string.get();
    match length <= string.len() {
        true => string.replace(length.., Text::EMPTY).or_stop(),
        false => string
            .replace_by(.., &string.padded(length, padding.get(), offset).or_stop())
            .or_stop(),
    }
}

/// Removes every repetition of `trimmed` from both ends.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringTrim(string: CFMutableStringRef, trimmed: CFStringRef) {
    let trimmed = trimmed.get().view();
    let part = trimmed.text();
    rewrite(&string, |mut text| {
        while !part.is_empty() && text.starts_with(part) {
            text = text.skip(part.len());
        }
        while let Some(rest) = text.len().checked_sub(part.len())
            && !part.is_empty()
            && text.skip(rest) == part
        {
            text = text.slice(0..rest);
        }
        Some(text.into())
    });
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringTrimWhitespace(string: CFMutableStringRef) {
    let trimmed = string
        .get()
        .trimmed(CharSet::standard(Standard::WhitespaceAndNewlines));
    string.get().replace_by(.., &trimmed.or_stop()).or_stop();
}

fn recase(string: &CFMutableStringRef, locale: &CFLocaleRef, case: Case) {
    let locale = locale.object().map(View::retain);
    let rules = Rules::of(locale.as_deref());
    rewrite(string, |text| Some(rules.recase(text, case).or_stop()));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringLowercase(string: CFMutableStringRef, locale: CFLocaleRef) {
    recase(&string, &locale, Case::Lower);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringUppercase(string: CFMutableStringRef, locale: CFLocaleRef) {
    recase(&string, &locale, Case::Upper);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCapitalize(string: CFMutableStringRef, locale: CFLocaleRef) {
    recase(&string, &locale, Case::Title);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringNormalize(
    string: CFMutableStringRef,
    form: CFStringNormalizationForm,
) {
    let Some(form) = [Form::D, Form::Kd, Form::C, Form::Kc].into_iter().nth(form) else {
        misuse(format_args!("{form} is not a CFStringNormalizationForm"))
    };
    rewrite(&string, |text| normalize(text, form));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringFold(
    string: CFMutableStringRef,
    options: CFStringCompareFlags,
    locale: CFLocaleRef,
) {
    let locale = locale.object().map(View::retain);
    let rules = to_rules(options, locale.as_deref());
    rewrite(&string, |text| Some(rules.fold(text, to_options(options))));
}
