//! Text as a file path. Nothing here touches the file system.

use std::iter;

use super::{Builder, Text};
use crate::object::NoMemory;

const ROOT: Text = Text::Ascii(b"/");
const PARENT: Text = Text::Ascii(b"..");

fn is_slash(unit: u16) -> bool {
    unit == b'/'.into()
}

/// The names between the slashes.
fn names(mut path: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    iter::from_fn(move || {
        let rest = path.skip(path.position(|unit| !is_slash(unit))?);
        let length = rest.scan(is_slash).unwrap_or(rest.len());
        path = rest.skip(length);
        Some(rest.slice(0..length))
    })
}

/// Leaves the root its slash.
fn without_trailing_slashes(path: Text) -> Text {
    let length = path
        .last_position(|unit| !is_slash(unit))
        .map_or(path.len().min(1), |last| last + 1);
    path.slice(0..length)
}

/// The path without trailing slashes, cut before its last name.
fn split_last(path: Text) -> (Text, Text) {
    let path = without_trailing_slashes(path);
    let start = path.scan_back(is_slash).map_or(0, |slash| slash + 1);
    (path.slice(0..start), path.skip(start))
}

/// Spaces, slashes and the controls of text direction, which could disguise a file's type.
fn is_barred_from_extension(unit: u16) -> bool {
    matches!(unit, 0x20 | 0x2f | 0x61c | 0x200e | 0x200f | 0x202a..=0x202e | 0x2066..=0x2069)
}

/// The position of the last dot, if what follows it can be an extension.
fn last_dot(name: Text) -> Option<usize> {
    name.scan_back(|unit| unit == b'.'.into())
        .filter(|&dot| is_extension(name.skip(dot + 1)))
}

fn is_extension(text: Text) -> bool {
    !text.is_empty() && text.position(is_barred_from_extension).is_none()
}

/// The position of the dot before a name's extension. What precedes it must be a file's name.
fn extension_dot(name: Text) -> Option<usize> {
    last_dot(name).filter(|&dot| !PARENT.starts_with(name.slice(0..dot)))
}

pub(crate) fn is_absolute(path: Text) -> bool {
    path.has_at(0, b'/') || path.has_at(0, b'~')
}

/// The names, with a slash for the root and another for a trailing slash.
pub(crate) fn components(path: Text<'_>) -> impl Iterator<Item = Text<'_>> {
    let has_trailing_slash = without_trailing_slashes(path).len() < path.len();
    let root = path.starts_with(ROOT).then_some(ROOT);
    root.into_iter()
        .chain(names(path))
        .chain(has_trailing_slash.then_some(ROOT))
}

/// Adds to a path that has no repeated or trailing slashes, and keeps it so.
pub(crate) fn push(path: &mut Builder, more: Text) {
    if path.len() == 0 && more.starts_with(ROOT) {
        path.push(ROOT);
    }
    let mut add = |part| {
        if path.len() > 0 && path.text() != ROOT {
            path.push(ROOT);
        }
        path.push(part);
    };
    match (more, more.position(|unit| !is_slash(unit))) {
        (Text::Ascii(bytes), Some(start)) if !has_repeated_slash(bytes) => {
            add(without_trailing_slashes(more).skip(start))
        }
        _ => names(more).for_each(add),
    }
}

/// With no early exit, so that it is vectorized.
fn has_repeated_slash(bytes: &[u8]) -> bool {
    let pairs = bytes.iter().zip(bytes.iter().skip(1));
    pairs.fold(false, |found, (&first, &second)| {
        found | (first == b'/') & (second == b'/')
    })
}

pub(crate) fn join<'a>(parts: impl IntoIterator<Item = Text<'a>>) -> Builder {
    let mut path = Builder::new();
    parts.into_iter().for_each(|part| push(&mut path, part));
    path
}

pub(crate) fn last_component(path: Text) -> Text {
    match split_last(path) {
        (root, name) if name.is_empty() => root,
        (_, name) => name,
    }
}

pub(crate) fn without_last_component(path: Text) -> Builder {
    join([split_last(path).0])
}

pub(crate) fn extension(path: Text) -> Text {
    let name = split_last(path).1;
    extension_dot(name).map_or(Text::EMPTY, |dot| name.skip(dot + 1))
}

pub(crate) fn without_extension(path: Text) -> Text {
    let (directory, name) = split_last(path);
    path.slice(0..directory.len() + extension_dot(name).unwrap_or(name.len()))
}

/// `None` if the path has no name to extend, or the result would have no extension.
pub(crate) fn with_extension(path: Text, extension: Text) -> Option<Builder> {
    if split_last(path).1.is_empty() || extension.position(is_slash).is_some() {
        return None;
    }
    let mut result = Builder::from(without_trailing_slashes(path));
    if !extension.is_empty() {
        result.push_ascii(b".");
        result.push(extension);
        if let Ok(text) = result.complete() {
            last_dot(text)?;
        }
    }
    Some(result)
}

/// Tidies the slashes, and replaces a first component of `~` or `~user` by what `home_of` gives for
/// the text after the tilde.
pub(crate) fn expand_tilde(path: Text, home_of: impl FnOnce(Text) -> Option<Builder>) -> Builder {
    let end = path.position(is_slash).unwrap_or(path.len());
    match path.has_at(0, b'~').then(|| home_of(path.slice(1..end))) {
        Some(Some(home)) => join([home.text(), path.skip(end)]),
        _ => join([path]),
    }
}

/// A path from the root, cut after its last `..`.
pub(crate) fn split_after_parents(path: Text) -> Option<(Text, Text)> {
    let mut front = path.starts_with(ROOT).then_some(path)?;
    loop {
        match split_last(front) {
            (_, name) if name.is_empty() => return None,
            (_, name) if name == PARENT => return Some((front, path.skip(front.len()))),
            (directory, _) => front = directory,
        }
    }
}

/// Replaces leading components that spell `home` by `~`.
pub(crate) fn abbreviate_home(path: Text, home: Text) -> Builder {
    let (path, home) = (join([path]), without_trailing_slashes(home));
    match home.len() > 1
        && path.text().starts_with(home)
        && path.text().get(home.len()).is_none_or(is_slash)
    {
        true => path.then(|path| join([Text::Ascii(b"~"), path.skip(home.len())])),
        false => path,
    }
}

/// Drops each `.`, and in a path from the root each `..` with the name before it.
pub(crate) fn standardize(path: Text) -> Builder {
    let root = path.starts_with(ROOT).then_some(ROOT);
    let mut kept = Vec::new();
    for name in names(path).filter(|&name| name != Text::Ascii(b".")) {
        if root.is_some() && name == PARENT {
            kept.pop();
        } else if kept.try_reserve(1).is_err() {
            return NoMemory.into();
        } else {
            kept.push(name);
        }
    }
    if root.is_none() && kept.is_empty() {
        kept.extend(names(path).next());
    }
    join(root.into_iter().chain(kept))
}
