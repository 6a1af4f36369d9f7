//! Reading, comparing and searching strings, and making one from another.

use std::mem::MaybeUninit;
use std::ops::Range;

use crate::core_foundation::types::*;
use crate::foundation::localized::Rules;
use crate::object::{Object, Retained};
use crate::values::collection::words::{Callbacks, Functions, Word};
use crate::values::collection::{Array, Mutability};
use crate::values::string::text::boundaries::Division;
use crate::values::string::text::{parse, search};
use crate::values::string::{Options, Text};

const LOCALIZED: usize = 32;

/// With no locale, kCFCompareLocalized asks for the current one.
#[inline]
pub(super) fn to_rules(flags: CFStringCompareFlags, locale: Option<&Object>) -> Rules<'_> {
    match locale {
        None if flags & LOCALIZED != 0 => Rules::of_environment(),
        _ => Rules::of(locale),
    }
}

/// Core Foundation compares unit by unit unless it is asked not to, and Foundation the other way round.
pub(super) fn to_options(flags: CFStringCompareFlags) -> Options {
    const NONLITERAL: usize = 16;
    let shared = Options(flags & !(NONLITERAL | LOCALIZED | Options::LITERAL.0));
    match flags & NONLITERAL {
        0 => shared | Options::LITERAL,
        _ => shared,
    }
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateCopy(
    _allocator: CFAllocatorRef,
    string: CFStringRef,
) -> CFStringRef {
    string.get().copy().ok().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateWithSubstring(
    _allocator: CFAllocatorRef,
    string: CFStringRef,
    range: CFRange,
) -> CFStringRef {
    string
        .get()
        .substring_or_self(Range::from(range))
        .or_stop()
        .into()
}

/// The number of UTF-16 units, which is what indexes and ranges count.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetLength(string: CFStringRef) -> CFIndex {
    string.get().len()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetCharacterAtIndex(
    string: CFStringRef,
    index: CFIndex,
) -> UniChar {
    string.get().unit_at(index).or_stop()
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFStringGetCharacters(
    string: CFStringRef,
    range: CFRange,
    buffer: *mut UniChar,
) {
    // SAFETY: the caller gives room for the range.
    let copy = |text: Text| text.copy_to(unsafe { room(buffer, text.len()) });
    string.get().read_range(Range::from(range), copy).or_stop();
}

/// Unit by unit, unless the options have kCFCompareNonliteral. kCFCompareLocalized gives the current locale's order.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCompare(
    string: CFStringRef,
    other: CFStringRef,
    options: CFStringCompareFlags,
) -> CFComparisonResult {
    to_rules(options, None)
        .compare(string.get(), other.get(), to_options(options), ..)
        .or_stop() as CFComparisonResult
}

/// Compares that range of `string` with all of `other`.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCompareWithOptions(
    string: CFStringRef,
    other: CFStringRef,
    range: CFRange,
    options: CFStringCompareFlags,
) -> CFComparisonResult {
    CFStringCompareWithOptionsAndLocale(string, other, range, options, Ref::NULL)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCompareWithOptionsAndLocale(
    string: CFStringRef,
    other: CFStringRef,
    range: CFRange,
    options: CFStringCompareFlags,
    locale: CFLocaleRef,
) -> CFComparisonResult {
    to_rules(options, locale.object())
        .compare(
            string.get(),
            other.get(),
            to_options(options),
            Range::from(range),
        )
        .or_stop() as CFComparisonResult
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringHasPrefix(string: CFStringRef, prefix: CFStringRef) -> Boolean {
    string.get().has_prefix(prefix.get()).into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringHasSuffix(string: CFStringRef, suffix: CFStringRef) -> Boolean {
    string.get().has_suffix(suffix.get()).into()
}

/// The location is kCFNotFound if it is absent.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringFind(
    string: CFStringRef,
    wanted: CFStringRef,
    options: CFStringCompareFlags,
) -> CFRange {
    range_or_not_found(
        to_rules(options, None)
            .find(string.get(), wanted.get(), to_options(options), ..)
            .or_stop(),
    )
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringFindWithOptions(
    string: CFStringRef,
    wanted: CFStringRef,
    range: CFRange,
    options: CFStringCompareFlags,
    found: Option<&mut MaybeUninit<CFRange>>,
) -> Boolean {
    CFStringFindWithOptionsAndLocale(string, wanted, range, options, Ref::NULL, found)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringFindWithOptionsAndLocale(
    string: CFStringRef,
    wanted: CFStringRef,
    range: CFRange,
    options: CFStringCompareFlags,
    locale: CFLocaleRef,
    found: Option<&mut MaybeUninit<CFRange>>,
) -> Boolean {
    let result = to_rules(options, locale.object()).find(
        string.get(),
        wanted.get(),
        to_options(options),
        Range::from(range),
    );
    store(result.or_stop().map(CFRange::from), found)
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringFindCharacterFromSet(
    string: CFStringRef,
    set: CFCharacterSetRef,
    range: CFRange,
    options: CFStringCompareFlags,
    found: Option<&mut MaybeUninit<CFRange>>,
) -> Boolean {
    let result = string
        .get()
        .find_member(set.get(), to_options(options), Range::from(range));
    store(result.or_stop().map(CFRange::from), found)
}

/// An array of pointers to CFRange, one for each match. NULL if there is none.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateArrayWithFindResults(
    _allocator: CFAllocatorRef,
    string: CFStringRef,
    wanted: CFStringRef,
    range: CFRange,
    options: CFStringCompareFlags,
) -> CFArrayRef {
    let wanted = wanted.get().view();
    let find_all =
        |text: Text| {
            let found = search::matches(text, wanted.text(), to_options(options));
            Vec::from_iter(found.map(|found| {
                CFRange::from(range.location + found.start..range.location + found.end)
            }))
        };
    let found = string
        .get()
        .read_range(Range::from(range), find_all)
        .or_stop();
    (!found.is_empty()).then(|| array_of_ranges(&found)).into()
}

/// An array whose values each own a copy of a range.
fn array_of_ranges(ranges: &[CFRange]) -> Retained<Array> {
    unsafe extern "C-unwind" fn copy(_: Option<&Object>, range: Word) -> Word {
        // SAFETY: every word points to a range.
        Word::from_pointer(Box::into_raw(Box::new(unsafe {
            *range.as_pointer::<CFRange>()
        })))
    }
    unsafe extern "C-unwind" fn free(_: Option<&Object>, range: Word) {
        // SAFETY: `copy` made it.
        drop(unsafe { Box::from_raw(range.as_pointer::<CFRange>().cast_mut()) });
    }
    let functions = Functions {
        retain: Some(copy),
        release: Some(free),
        ..Functions::default()
    };
    // SAFETY: the array is given only ranges.
    let callbacks = unsafe { Callbacks::new(functions, None, false) };
    let words = Vec::from_iter(ranges.iter().map(|range| Word::from_pointer(range)));
    Array::of_words(Some(callbacks), &words, Mutability::Immutable).or_stop()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetRangeOfComposedCharactersAtIndex(
    string: CFStringRef,
    index: CFIndex,
) -> CFRange {
    string.get().enclosing_character(index).or_stop().into()
}

fn get_bounds(
    string: &CFStringRef,
    range: CFRange,
    division: Division,
    outs: [Option<&mut MaybeUninit<CFIndex>>; 3],
) {
    let piece = string
        .get()
        .enclosing_lines(range.into(), division)
        .or_stop();
    let bounds = [
        piece.enclosing.start,
        piece.enclosing.end,
        piece.contents.end,
    ];
    (bounds.into_iter().zip(outs)).for_each(|(bound, out)| _ = store(Some(bound), out));
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetLineBounds(
    string: CFStringRef,
    range: CFRange,
    start: Option<&mut MaybeUninit<CFIndex>>,
    end: Option<&mut MaybeUninit<CFIndex>>,
    contents_end: Option<&mut MaybeUninit<CFIndex>>,
) {
    get_bounds(&string, range, Division::Lines, [start, end, contents_end]);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetParagraphBounds(
    string: CFStringRef,
    range: CFRange,
    start: Option<&mut MaybeUninit<CFIndex>>,
    end: Option<&mut MaybeUninit<CFIndex>>,
    contents_end: Option<&mut MaybeUninit<CFIndex>>,
) {
    get_bounds(
        &string,
        range,
        Division::Paragraphs,
        [start, end, contents_end],
    );
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateArrayBySeparatingStrings(
    _allocator: CFAllocatorRef,
    string: CFStringRef,
    separator: CFStringRef,
) -> CFArrayRef {
    string.get().split(separator.get()).or_stop().into()
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringCreateByCombiningStrings(
    _allocator: CFAllocatorRef,
    strings: CFArrayRef,
    separator: CFStringRef,
) -> CFStringRef {
    strings
        .get()
        .join(separator.get().view().text())
        .or_stop()
        .into()
}

/// The number that the text starts with, clamped to the type, or 0.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetIntValue(string: CFStringRef) -> SInt32 {
    let value = parse::integer(string.get().view().text());
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFStringGetDoubleValue(string: CFStringRef) -> f64 {
    parse::double(string.get().view().text())
}
