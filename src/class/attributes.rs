//! A property's attribute string, such as `T@"NSString",C,N,V_name`.
//!
//! Each attribute is a name and then its value. A name longer than one letter is in quotes.

use std::ffi::CString;

/// One attribute: its name and its value, which is often empty.
pub(crate) type Attribute<'a> = (&'a [u8], &'a [u8]);

/// The attributes in a string.
pub(crate) fn parse(text: &[u8]) -> impl Iterator<Item = Attribute<'_>> {
    // The type of a C++ template has commas of its own, inside braces.
    let mut depth = 0_usize;
    let is_separator = move |byte: &u8| {
        match byte {
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        *byte == b',' && depth == 0
    };
    text.split(is_separator).filter_map(|field| match field {
        [b'"', quoted @ ..] => {
            let end = memchr::memchr(b'"', quoted)?;
            Some((&quoted[..end], &quoted[end + 1..]))
        }
        _ => field.split_at_checked(1),
    })
}

/// The string for these attributes, which come from C strings.
pub(crate) fn compose<'a>(attributes: impl Iterator<Item = Attribute<'a>>) -> CString {
    let mut text = Vec::with_capacity(64);
    for (index, (name, value)) in attributes.enumerate() {
        let quote = (name.len() != 1).then_some(b'"');
        text.extend((index != 0).then_some(b','));
        text.extend(quote.iter().chain(name).chain(&quote));
        text.extend(value);
    }
    CString::new(text).expect("C strings hold no NUL")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn composing_and_parsing_are_inverses() {
        let attributes: [Attribute; 4] = [
            (b"T", b"{pair<int, char>=ic}"),
            (b"N", b""),
            (b"long", b"value"),
            (b"V", b"_pair"),
        ];
        let text = compose(attributes.into_iter());
        assert_eq!(&*text, c"T{pair<int, char>=ic},N,\"long\"value,V_pair");
        assert_eq!(parse(text.to_bytes()).collect::<Vec<_>>(), attributes);
    }

    #[test]
    fn empty_and_unfinished_fields_are_skipped() {
        assert_eq!(parse(b",,\"open,").count(), 0);
        assert_eq!(parse(b"").count(), 0);
    }
}
