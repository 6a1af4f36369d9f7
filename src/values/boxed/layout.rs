//! The size and alignment of a C type, from its Objective-C encoding.

use std::alloc::Layout;
use std::ffi::CStr;

use crate::class::encoding::types;
use crate::values::{Error, Result};

/// How deep structs, unions and arrays may nest.
const DEEPEST: usize = 64;

/// The layout of the first type in `encoding`, and the length of its text. It fails if the text is
/// malformed, or leaves the layout open as that of a bit-field does.
pub(crate) fn measure(encoding: &CStr) -> Result<(Layout, usize)> {
    let first = types(encoding.to_bytes()).next();
    let measured = first.and_then(|first| Some((layout(first, DEEPEST)?, first.len())));
    measured
        .ok_or_else(|| Error::invalid(format_args!("the type encoding {encoding:?} gives no size")))
}

fn layout(encoding: &[u8], depth: usize) -> Option<Layout> {
    let depth = depth.checked_sub(1)?;
    let repeat = |element: &[u8], count: usize| {
        let element = layout(element, depth)?;
        Layout::from_size_align(element.size().checked_mul(count)?, element.align()).ok()
    };
    match encoding {
        [b'v'] => Some(Layout::new::<()>()),
        [b'c' | b'C' | b'B'] => Some(Layout::new::<u8>()),
        [b's' | b'S'] => Some(Layout::new::<u16>()),
        // `l` is 32 bits everywhere. A 64-bit `long` is written `q`.
        [b'i' | b'I' | b'l' | b'L' | b'f'] => Some(Layout::new::<u32>()),
        [b'q' | b'Q' | b'd' | b'*' | b'#' | b':'] | [b'@', ..] | [b'^', _, ..] => {
            Some(Layout::new::<u64>())
        }
        [b'D' | b't' | b'T'] => Some(Layout::new::<u128>()),
        [
            b'r' | b'n' | b'N' | b'o' | b'O' | b'R' | b'V' | b'A',
            qualified @ ..,
        ] => layout(qualified, depth),
        [b'j', part @ ..] => repeat(part, 2),
        [b'[', inside @ .., b']'] => {
            let (count, element) =
                inside.split_at(inside.iter().position(|byte| !byte.is_ascii_digit())?);
            repeat(element, str::from_utf8(count).ok()?.parse().ok()?)
        }
        [b'{', inside @ .., b'}'] => combine(inside, depth, |whole, field| {
            Some(whole.extend(field).ok()?.0)
        }),
        [b'(', inside @ .., b')'] => combine(inside, depth, |whole, field| {
            Layout::from_size_align(
                whole.size().max(field.size()),
                whole.align().max(field.align()),
            )
            .ok()
        }),
        _ => None,
    }
}

/// The layout of `name=fields`, given how one more field joins the others.
fn combine(
    inside: &[u8],
    depth: usize,
    join: fn(Layout, Layout) -> Option<Layout>,
) -> Option<Layout> {
    let fields = &inside[memchr::memchr(b'=', inside)? + 1..];
    let whole = types(fields).try_fold(Layout::new::<()>(), |whole, field| {
        join(whole, layout(field, depth)?)
    })?;
    Some(whole.pad_to_align())
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;

    use proptest::prelude::*;

    use super::*;

    fn size_and_alignment(encoding: &str) -> Option<(usize, usize)> {
        measure(&CString::new(encoding).unwrap())
            .ok()
            .map(|(layout, _)| (layout.size(), layout.align()))
    }

    #[test]
    fn layouts_are_those_of_c() {
        assert_eq!(size_and_alignment("{A=c(B=[9c]i)r^{C}s}"), Some((32, 8)));
        assert_eq!(size_and_alignment("[3{A=Dc}]"), Some((96, 16)));
        assert_eq!(size_and_alignment("{A=jf@?}"), Some((16, 8)));
    }

    #[test]
    fn open_and_deep_types_are_refused() {
        for encoding in [
            "{A}",
            "{A=b3}",
            "{A={B=i}",
            "^",
            "[i]",
            "[4611686018427387904i]",
            &"[1".repeat(99_999),
        ] {
            assert_eq!(size_and_alignment(encoding), None);
        }
        assert_eq!(
            size_and_alignment(&format!("{}i{}", "[1".repeat(9999), "]".repeat(9999))),
            None
        );
    }

    proptest! {
        #![proptest_config(crate::property_tests::seeded(3000))]

        #[test]
        fn any_text_is_measured_or_refused(encoding in r#"([cidDjr^@?"b]|\{A=|\}|\(B=|\)|\[[0-9]{1,19}|\]){1,8}"#) {
            if let Ok((layout, length)) = measure(&CString::new(&*encoding).unwrap()) {
                prop_assert!(layout.size() % layout.align() == 0 && length <= encoding.len());
            }
        }
    }
}
