//! A URL's path with its escapes: dot segments, last components, and resolving against a base.

use std::ops::Range;

use memchr::memrchr;

use super::syntax::Component::{Fragment, Path, Query, Scheme};
use super::syntax::{Parts, ascii};
use crate::values::Result;
use crate::values::string::text::path;
use crate::values::string::{Builder, Text};

/// The two ways in which a Mac takes `.` and `..` out of a path.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dots {
    /// As RFC 1808 has it, a `..` with nothing before it stays.
    Resolve,
    /// Such a `..` goes, and one at the end leaves no slash.
    Standardize,
}

pub(super) fn without_dots(path: &[u8], dots: Dots) -> Builder {
    let mut out = Builder::with_capacity(path.len());
    let (root, names) = path.split_at(usize::from(path.starts_with(b"/")));
    out.push_ascii(root);
    // No `..` takes away what lies before this.
    let mut kept = out.len();
    for segment in names.split_inclusive(|&byte| byte == b'/') {
        match segment {
            b"." | b"./" => {}
            b".." | b"../" => {
                if let Some([before @ .., _]) = ascii(out.text()).get(kept..) {
                    out.truncate(kept + directory(before).len());
                } else if dots == Dots::Resolve {
                    out.push_ascii(segment);
                    kept = out.len();
                }
                if dots == Dots::Standardize && segment == b".." {
                    out.truncate(out.len().saturating_sub(1));
                }
            }
            // A relative path must stay so.
            b"/" if out.len() == 0 => {}
            _ => out.push_ascii(segment),
        }
    }
    out
}

/// All up to the last slash, and that too.
fn directory(path: &[u8]) -> &[u8] {
    &path[..memrchr(b'/', path).map_or(0, |slash| slash + 1)]
}

/// The text of the URL that `relative`, which has no scheme, stands for.
pub(super) fn resolve(relative: Parts, base: Parts) -> Result<Builder> {
    if relative.has_authority() {
        return Ok(relative.with(Scheme, base.get(Scheme)).join());
    }
    let (merged, mut query) = (relative.path(), relative.get(Query));
    let resolved;
    let path = match merged {
        [] => {
            query = query.or(base.get(Query));
            base.path()
        }
        [b'/', ..] => merged,
        _ => {
            let directory = match base.path() {
                [] if base.has_authority() => b"/",
                path => directory(path),
            };
            let whole = Builder::joined(&[Text::Ascii(directory), Text::Ascii(merged)])?;
            let has_dots = ascii(whole.text())
                .split(|&byte| byte == b'/')
                .any(|name| matches!(name, b"." | b".."));
            resolved = match has_dots {
                true => without_dots(ascii(whole.text()), Dots::Resolve),
                false => whole,
            };
            ascii(resolved.complete()?)
        }
    };
    let parts = base.with(Path, Some(path)).with(Query, query);
    Ok(parts.with(Fragment, relative.get(Fragment)).join())
}

/// How much of the path `base` goes before the path `relative`, if [`resolve`] would do no more.
#[inline]
pub(super) fn kept_by_appending(base: &[u8], relative: &[u8]) -> Option<usize> {
    let has_dot_name = |path: &[u8]| {
        // With no early exit, so that it is vectorised.
        (path.windows(2)).fold(false, |found, pair| {
            found | (pair[0] == b'/') & (pair[1] == b'.')
        })
    };
    match relative.first()? {
        b'/' => Some(0),
        b'.' => None,
        _ => {
            let length = base.iter().rposition(|&byte| byte == b'/')? + 1;
            (!has_dot_name(&base[..length]) && !has_dot_name(relative)).then_some(length)
        }
    }
}

pub(super) fn is_directory(path: &[u8]) -> bool {
    !path.is_empty() && matches!(&path[directory(path).len()..], b"" | b"." | b"..")
}

/// Leaves the root its slash.
pub(super) fn without_trailing_slash(path: &[u8]) -> &[u8] {
    path.strip_suffix(b"/")
        .filter(|rest| !rest.is_empty())
        .unwrap_or(path)
}

/// Where the last name lies, before the slash that may end the path.
fn last_name(path: &[u8]) -> Range<usize> {
    let path = path.strip_suffix(b"/").unwrap_or(path);
    match path {
        [] => 0..0,
        _ => directory(path).len()..path.len(),
    }
}

fn concatenate(pieces: &[&[u8]]) -> Builder {
    let mut whole = Builder::with_capacity(pieces.iter().map(|piece| piece.len()).sum());
    pieces.iter().for_each(|piece| whole.push_ascii(piece));
    whole
}

/// `name` is text, in which only a slash means anything.
pub(super) fn with_component(path: &[u8], name: &[u8], is_directory: bool) -> Builder {
    let mut whole = Builder::with_capacity(path.len() + name.len() + 2);
    whole.push_ascii(path.strip_suffix(b"/").unwrap_or(path));
    whole.push_ascii(b"/");
    Path.push_text(&mut whole, name.strip_prefix(b"/").unwrap_or(name));
    if is_directory && !ascii(whole.text()).ends_with(b"/") {
        whole.push_ascii(b"/");
    }
    whole
}

/// What has no name to take away, such as the root, gains a `..`.
pub(super) fn without_last_component(path: &[u8]) -> Builder {
    let name = last_name(path);
    match (&path[..name.start], &path[name.clone()]) {
        _ if path.is_empty() => Builder::new(),
        (b"/", b".") | (_, b"" | b"..") => concatenate(&[&path[..name.end], b"/../"]),
        (before, b".") => concatenate(&[before, b"../"]),
        (b"", _) => concatenate(&[b"./"]),
        (before, _) => concatenate(&[before]),
    }
}

/// `extension` is text.
pub(super) fn with_extension(path: &[u8], extension: &[u8]) -> Builder {
    let (before, after) = path.split_at(without_trailing_slash(path).len());
    let mut whole = concatenate(&[before, b"."]);
    Path.push_text(&mut whole, extension);
    whole.push_ascii(after);
    whole
}

pub(super) fn without_extension(path: &[u8]) -> Builder {
    let name = last_name(path);
    let stem = path::without_extension(Text::Ascii(&path[name.clone()]));
    concatenate(&[&path[..name.start + stem.len()], &path[name.end..]])
}
