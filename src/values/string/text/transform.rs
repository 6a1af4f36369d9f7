//! Case, normal forms and padding.

use unicode_normalization::{
    IsNormalized, UnicodeNormalization, is_nfc_quick, is_nfd_quick, is_nfkc_quick, is_nfkd_quick,
};
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use super::{Builder, Text};

/// Rewrites each run of whole characters, and keeps the lone surrogates between them.
fn map_valid_runs(text: Text, mut map: impl FnMut(&str, &mut Builder)) -> Builder {
    let mut result = Builder::with_capacity(text.len());
    let mut run = String::with_capacity(text.len());
    for point in text.code_points() {
        if let Some(character) = char::from_u32(point) {
            run.push(character);
        } else {
            map(&run, &mut result);
            run.clear();
            result.push_code_point(point);
        }
    }
    map(&run, &mut result);
    result
}

fn map_case<I: Iterator<Item = char>>(
    units: &[u16],
    map_ascii: impl Fn(&u8) -> u8,
    map: impl Fn(char) -> I,
) -> Builder {
    let mut result = Vec::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(ascii @ '\0'..='\x7f') => result.push(map_ascii(&(ascii as u8)).into()),
            Ok(other) => {
                map(other).for_each(|mapped| result.extend(mapped.encode_utf16(&mut [0; 2]).iter()))
            }
            Err(lone) => result.push(lone.unpaired_surrogate()),
        }
    }
    result.into()
}

#[inline]
pub(crate) fn lowercase(text: Text) -> Builder {
    match text {
        Text::Ascii(bytes) => {
            Builder::from_ascii(bytes.iter().map(u8::to_ascii_lowercase).collect())
        }
        // Only a capital sigma depends on what is around it.
        Text::Wide(units) if units.contains(&('Σ' as u16)) => {
            map_valid_runs(text, |run, result| result.push_str(&run.to_lowercase()))
        }
        Text::Wide(units) => map_case(units, u8::to_ascii_lowercase, char::to_lowercase),
    }
}

#[inline]
pub(crate) fn uppercase(text: Text) -> Builder {
    match text {
        Text::Ascii(bytes) => {
            Builder::from_ascii(bytes.iter().map(u8::to_ascii_uppercase).collect())
        }
        Text::Wide(units) => map_case(units, u8::to_ascii_uppercase, char::to_uppercase),
    }
}

/// Gives each run of cased letters one capital. Apostrophes and marks do not end a run.
pub(crate) fn capitalize(text: Text) -> Builder {
    map_valid_runs(text, |mut rest, result| {
        while let Some((start, initial)) = rest
            .char_indices()
            .find(|&(_, character)| is_cased(character))
        {
            result.push_str(&rest[..start]);
            rest = &rest[start..];
            let length = rest.find(|character| !is_cased(character) && !continues_word(character));
            let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
            push_titlecase(initial, result);
            // The whole word is lowered, since a sigma's form depends on what precedes it.
            result.extend(
                word.to_lowercase()
                    .chars()
                    .skip(initial.to_lowercase().len()),
            );
            rest = after;
        }
        result.push_str(rest);
    })
}

fn is_cased(character: char) -> bool {
    character.is_lowercase()
        || character.is_uppercase()
        || !character.is_ascii() && character.general_category() == GeneralCategory::TitlecaseLetter
}

fn continues_word(character: char) -> bool {
    use GeneralCategory::{EnclosingMark, Format, ModifierLetter, NonspacingMark};
    matches!(character, '\'' | '\u{2019}')
        || !character.is_ascii()
            && matches!(
                character.general_category(),
                NonspacingMark | EnclosingMark | Format | ModifierLetter
            )
}

fn push_titlecase(character: char, result: &mut Builder) {
    match character {
        // Digraphs have a title form of their own, and Georgian has none.
        'Ǆ'..='ǆ' => result.extend(['ǅ']),
        'Ǉ'..='ǉ' => result.extend(['ǈ']),
        'Ǌ'..='ǌ' => result.extend(['ǋ']),
        'Ǳ'..='ǳ' => result.extend(['ǲ']),
        'ა'..='ჿ' => result.extend([character]),
        _ => {
            let mut capitals = character.to_uppercase();
            result.extend(capitals.next());
            result.extend(capitals.flat_map(char::to_lowercase));
        }
    }
}

/// Unicode's normalisation forms.
#[derive(Clone, Copy)]
pub(crate) enum Form {
    C,
    D,
    Kc,
    Kd,
}

pub(crate) fn normalize(text: Text, form: Form) -> Builder {
    let characters = text.chars_lossy();
    let is_normal = || match form {
        Form::C => is_nfc_quick(characters),
        Form::D => is_nfd_quick(characters),
        Form::Kc => is_nfkc_quick(characters),
        Form::Kd => is_nfkd_quick(characters),
    };
    if matches!(text, Text::Ascii(_)) || is_normal() == IsNormalized::Yes {
        return text.into();
    }
    map_valid_runs(text, |run, result| match form {
        Form::C => result.extend(run.nfc()),
        Form::D => result.extend(run.nfd()),
        Form::Kc => result.extend(run.nfkc()),
        Form::Kd => result.extend(run.nfkd()),
    })
}

/// `text`, extended to `length` by repeating `padding` from `offset`, which lies within it.
/// `None` if memory does not allow it.
pub(crate) fn pad(text: Text, length: usize, padding: Text, offset: usize) -> Option<Builder> {
    let mut result = Builder::from(text);
    let mut next = padding.skip(offset);
    result.try_reserve(length - text.len()).then_some(())?;
    while result.len() < length {
        result.push(next.slice(0..next.len().min(length - result.len())));
        next = padding;
    }
    Some(result)
}
