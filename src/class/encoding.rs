//! Splits Objective-C type encodings, such as `v24@0:8{Point=dd}16`, into their types.
//!
//! Any bytes are accepted: a truncated type simply ends with the text.

/// What may come before a type: qualifiers, and the marks of pointer, complex and atomic types.
fn is_prefix(byte: u8) -> bool {
    matches!(
        byte,
        b'r' | b'n' | b'N' | b'o' | b'O' | b'R' | b'V' | b'^' | b'j' | b'A'
    )
}

/// The types in a method's encoding, without their frame offsets: the result, then each argument.
pub(crate) fn types(mut encoding: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (first, rest) = encoding.split_at(type_length(encoding));
        encoding = &rest[run_length(rest, |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-'))..];
        (!first.is_empty()).then_some(first)
    })
}

fn run_length(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}

fn type_length(text: &[u8]) -> usize {
    let prefixes = run_length(text, is_prefix);
    let body = match &text[prefixes..] {
        [] => 0,
        body @ [b'{', ..] => bracketed_length(body, b'{', b'}'),
        body @ [b'(', ..] => bracketed_length(body, b'(', b')'),
        body @ [b'[', ..] => bracketed_length(body, b'[', b']'),
        [b'b', width @ ..] => 1 + run_length(width, |byte| byte.is_ascii_digit()),
        [b'@', b'?', signature @ ..] if signature.starts_with(b"<") => {
            2 + bracketed_length(signature, b'<', b'>')
        }
        [b'@', b'?', ..] => 2,
        [b'@', b'"', class @ ..] => 3 + run_length(class, |byte| byte != b'"'),
        _ => 1,
    };
    (prefixes + body).min(text.len())
}

/// Only one kind of bracket is counted, since the name of a C++ template may hold the others.
fn bracketed_length(text: &[u8], open: u8, close: u8) -> usize {
    let mut depth = 0;
    let end = text.iter().position(|&byte| {
        depth += isize::from(byte == open) - isize::from(byte == close);
        depth == 0
    });
    end.map_or(text.len(), |end| end + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(encoding: &str) -> Vec<&str> {
        let as_text = |bytes| std::str::from_utf8(bytes).unwrap();
        types(encoding.as_bytes()).map(as_text).collect()
    }

    #[test]
    fn every_kind_of_type_is_one_piece() {
        let pieces = [
            "Vv",
            "r^^{Node=^{Node}[2(?=if)]}",
            "@\"NSObject<NSCopying>\"",
            "@?",
            "@?<v@?@?<i@?>>",
            "^?",
            "jD",
            "Ai",
            "[4[2c]]",
            "{function<void (int[2])>=[16c]}",
        ];
        assert_eq!(split(&pieces.concat()), pieces);
        assert_eq!(split(&pieces.join("16")), pieces);
        assert_eq!(split("b13@+8:-4"), ["b13", "@", ":"]);
    }

    #[test]
    fn a_truncated_type_ends_with_the_text() {
        for text in ["^", "{Open=i", "@\"Name", "@?<v", "[[["] {
            assert_eq!(split(text), [text]);
        }
        assert!(split("").is_empty());
    }
}
