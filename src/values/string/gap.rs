//! Editing a text that follows a gap in its builder, by moving the shorter side of the edit.

use std::ops::Range;

use super::{Builder, Text};

/// Replaces `range` of the text that follows the gap, and returns the gap's new length.
#[inline(always)]
pub(super) fn replace(builder: &mut Builder, gap: usize, range: Range<usize>, text: Text) -> usize {
    if gap + range.end < builder.len() {
        return replace_within(builder, gap, range, text);
    }
    if range.start == 0 {
        builder.set(text);
        return 0;
    }
    builder.truncate(gap + range.start);
    if !text.is_empty() {
        builder.push(text);
    }
    gap
}

fn replace_within(builder: &mut Builder, mut gap: usize, range: Range<usize>, text: Text) -> usize {
    let length = builder.len() - gap;
    let needs_wider_gap = gap + range.len() < text.len();
    // Widening the gap moves everything, which pays only for an edit near the front.
    let is_back_cheaper =
        range.start >= length - range.end || needs_wider_gap && range.start > length / 4;
    if is_back_cheaper || range.len() == text.len() {
        builder.resize_range(gap + range.start..gap + range.end, text.len());
        builder.overwrite(gap + range.start, text);
        return gap;
    }
    if needs_wider_gap {
        // The gap grows with the text, so each inserted unit costs constant time.
        let wider_gap = text.len() + length / 4;
        builder.resize_range(0..gap, wider_gap);
        gap = wider_gap;
    }
    let new_gap = gap + range.len() - text.len();
    builder.copy_within(gap..gap + range.start, new_gap);
    builder.overwrite(new_gap + range.start, text);
    if new_gap <= builder.len() / 2 {
        return new_gap;
    }
    // This moves fewer units than were deleted, so each deleted unit costs constant time.
    builder.resize_range(0..new_gap, 0);
    0
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::property_tests::seeded(600))]

        #[test]
        fn edits_agree_with_a_vector(edits in vec(("[a-z]{0,20}é?", prop_oneof![0_usize..3, 0_usize..200], 0_usize..25), 0..24)) {
            let (mut builder, mut gap, mut model) = (Builder::new(), 0, Vec::new());
            for (text, start, length) in edits {
                let start = start.min(model.len());
                let range = start..model.len().min(start + length);
                gap = replace(&mut builder, gap, range.clone(), Builder::from(text.as_str()).text());
                model.splice(range, text.encode_utf16());
                prop_assert_eq!(builder.text().skip(gap), Text::Wide(&model));
            }
        }
    }

    #[test]
    fn inserting_at_the_front_seldom_moves_the_rest() {
        let (mut builder, mut gap, mut moves) = (Builder::from("end"), 0, 0);
        for _ in 0..10_000 {
            let length = builder.len();
            gap = replace(&mut builder, gap, 0..0, Text::Ascii(b"ab"));
            moves += usize::from(builder.len() != length);
        }
        assert!(moves < 50, "{moves} moves");
    }
}
