//! Completing a partial path against the file system.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::paths::{path_of, string_of};
use crate::foundation::{MethodTable, method};
use crate::object::{Object, Retained};
use crate::values::Result;
use crate::values::abi::Out;
use crate::values::collection::{Array, Items};
use crate::values::string::Str;

/// The letters of a name, in the form in which they are compared.
fn letters(name: &[u8], is_exact: bool) -> impl Iterator<Item = (u32, usize)> {
    name.utf8_chunks().flat_map(move |chunk| {
        let valid = chunk.valid().chars().map(move |letter| {
            let lower = letter.to_lowercase().next().filter(|_| !is_exact);
            (lower.unwrap_or(letter).into(), letter.len_utf8())
        });
        valid.chain(
            chunk
                .invalid()
                .iter()
                .map(|&byte| (0xdc00 + u32::from(byte), 1)),
        )
    })
}

/// How many bytes at the start of `a` also start `b`.
fn shared_length(a: &[u8], b: &[u8], is_exact: bool) -> usize {
    // Paths in one folder start alike, and equal ASCII needs no decoding.
    let same = (a.iter().zip(b))
        .take_while(|(a, b)| a == b && a.is_ascii())
        .count();
    let pairs = letters(&a[same..], is_exact).zip(letters(&b[same..], is_exact));
    let sizes = pairs.map_while(|((a, size), (b, _))| (a == b).then_some(size));
    same + sizes.sum::<usize>()
}

fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

struct Search {
    is_exact: bool,
    extensions: Option<Vec<String>>,
}

impl Search {
    fn starts_with(&self, name: &[u8], start: &[u8]) -> bool {
        shared_length(start, name, self.is_exact) == start.len()
    }

    fn has_wanted_type(&self, name: &[u8]) -> bool {
        let own = as_path(name).extension().unwrap_or_default().as_bytes();
        let is_own = |wanted: &String| {
            self.starts_with(own, wanted.as_bytes()) && self.starts_with(wanted.as_bytes(), own)
        };
        self.extensions
            .as_ref()
            .is_none_or(|all| all.iter().any(is_own))
    }

    /// The sorted paths of the items whose names have that start. `folder` is empty, or ends in a slash.
    fn matches(&self, folder: &[u8], start: &[u8]) -> Vec<Vec<u8>> {
        let entries = fs::read_dir(as_path(folder).join("."));
        let names = entries
            .into_iter()
            .flatten()
            .map_while(|entry| Some(entry.ok()?.file_name()));
        let mut paths: Vec<_> = names
            .filter(|name| {
                self.starts_with(name.as_bytes(), start) && self.has_wanted_type(name.as_bytes())
            })
            .map(|name| [folder, name.as_bytes()].concat())
            .collect();
        paths.sort_unstable();
        paths
    }
}

fn complete(
    this: &Str,
    completed: Out<*const Object>,
    is_exact: bool,
    matches: Out<*const Object>,
    types: Option<&Array>,
) -> Result<usize> {
    let Some(path) = path_of(Some(this)) else {
        return Ok(0);
    };
    let types = types.map(|types| types.items()).transpose()?;
    let extensions = types.map(|types| {
        types
            .iter()
            .filter_map(|item| Some(item.cast::<Str>()?.to_string()))
            .collect()
    });
    let search = Search {
        is_exact,
        extensions,
    };

    let path = path.as_os_str().as_bytes();
    let (folder, start) = path.split_at(
        path.iter()
            .rposition(|&byte| byte == b'/')
            .map_or(0, |slash| slash + 1),
    );
    let mut found = search.matches(folder, start);
    if let [only] = &found[..]
        && !start.is_empty()
        && as_path(only).is_dir()
    {
        found = search.matches(&[only, &b"/"[..]].concat(), b"");
    }
    let Some(first) = found.first() else {
        return Ok(0);
    };
    let shared = found.iter().fold(&first[..], |shared, other| {
        &shared[..shared_length(shared, other, is_exact)]
    });
    // A Mac completes the path of a folder, with its slash, to a slash alone.
    let shared = if start.is_empty() { b"/" } else { shared };
    let string = |path: &[u8]| string_of(as_path(path)).map(Retained::into_object);
    completed.set(string(shared)?.autorelease());
    if matches.is_wanted() {
        let paths = Items::collect(found.iter().map(|path| string(path)))?;
        matches.set(Array::new(paths).into_object().autorelease());
    }
    Ok(found.len())
}

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    method!(
        table,
        "completePathIntoString:caseSensitive:matchesIntoArray:filterTypes:",
        complete
    );
}
