//! Finding a bundle's resources: those of no language first, and then those of each language in turn.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::{Bundle, as_string, as_url, tidy};
use crate::foundation::error::FileAccess;
use crate::foundation::files::paths::{Url, path_in, path_of, string_of, url_of};
use crate::foundation::{MethodTable, class_method, method};
use crate::object::{Object, Retained};
use crate::values::Result;
use crate::values::abi::Out;
use crate::values::collection::{Array, Items};
use crate::values::string::Str;

type Text<'a> = Option<&'a Str>;

/// `folder` with `part` after it, even if that starts with a slash.
fn inside(folder: &Path, part: &Path) -> PathBuf {
    folder.join(part.strip_prefix("/").unwrap_or(part))
}

/// With its dot, or empty.
fn suffix(extension: Text) -> OsString {
    match path_of(extension).map(PathBuf::into_os_string) {
        Some(extension) if !extension.as_encoded_bytes().starts_with(b".") => {
            [".".into(), extension].into_iter().collect()
        }
        extension => extension.unwrap_or_default(),
    }
}

/// Those that end in `suffix`.
pub(super) fn names_in(folder: &Path, suffix: &OsStr) -> BTreeSet<OsString> {
    (folder.read_dir().into_iter().flatten().flatten())
        .map(|entry| entry.file_name())
        .filter(|name| name.as_encoded_bytes().ends_with(suffix.as_encoded_bytes()))
        .collect()
}

impl Bundle {
    /// The languages are worked out only if the first folder is not enough.
    fn folders(&self, subfolder: Text, language: Text) -> impl Iterator<Item = PathBuf> {
        let (subfolder, language) = (
            path_of(subfolder).unwrap_or_default(),
            language.filter(|name| name.len() > 0).map(Str::to_string),
        );
        let languages = std::iter::once_with(|| {
            language.map_or_else(|| self.search_order().to_vec(), |name| vec![name])
        });
        let localized = languages.flatten().map(|name| format!("{name}.lproj"));
        (std::iter::once(String::new()).chain(localized)).filter_map(move |folder| {
            Some(inside(&self.layout()?.resources.join(folder), &subfolder))
        })
    }

    /// With no name, the first that has the extension.
    pub(super) fn find(
        &self,
        name: Text,
        extension: Text,
        subfolder: Text,
        language: Text,
    ) -> Option<PathBuf> {
        let Some(name) = path_of(name) else {
            path_of(extension).filter(|_| name.is_none_or(|name| name.len() == 0))?;
            return self
                .find_all(extension, subfolder, language)
                .into_iter()
                .next();
        };
        let mut name = name.into_os_string();
        name.push(suffix(extension));
        (self
            .folders(subfolder, language)
            .map(|folder| tidy(&inside(&folder, name.as_ref()))))
        .find(|path| path.exists())
    }

    /// Each name once.
    fn find_all(&self, extension: Text, subfolder: Text, language: Text) -> Vec<PathBuf> {
        let (suffix, mut seen, mut found) = (suffix(extension), BTreeSet::new(), Vec::new());
        for folder in self.folders(subfolder, language) {
            let (mut names, folder) = (names_in(&folder, &suffix), tidy(&folder));
            found.extend(names.difference(&seen).map(|name| folder.join(name)));
            seen.append(&mut names);
        }
        found
    }
}

fn as_strings(paths: Vec<PathBuf>) -> Result<Retained<Array>> {
    Items::collect(paths.iter().map(|path| Ok(string_of(path)?.into_object()))).map(Array::new)
}

fn as_urls(paths: Vec<PathBuf>) -> Result<Retained<Array>> {
    Items::collect(
        paths
            .iter()
            .map(|path| Ok(url_of(path, path.is_dir())?.into_object())),
    )
    .map(Array::new)
}

fn at_path(path: Text) -> Option<Retained<Bundle>> {
    Bundle::at(&path_of(path)?)
}

fn at_url(url: Option<&Url>) -> Option<Retained<Bundle>> {
    at_path(
        path_in(url, FileAccess::Read, &Out::NOWHERE)
            .ok()?
            .as_deref(),
    )
}

pub(super) fn methods(table: &mut MethodTable<'_, Bundle>) {
    /// The arguments that a selector lacks are nil.
    macro_rules! searches {
        ($($selector:literal => $result:ident($search:ident($($argument:ident),*; $($absent:ident),*));)*) => {$(
            method!(table, $selector, |this: &Bundle, $($argument: Text),*| $result(this.$search($($argument,)* $($absent),*)));
        )*};
    }
    searches! {
        "pathForResource:ofType:" => as_string(find(name, extension; None, None));
        "pathForResource:ofType:inDirectory:" => as_string(find(name, extension, subfolder; None));
        "pathForResource:ofType:inDirectory:forLocalization:" => as_string(find(name, extension, subfolder, language;));
        "URLForResource:withExtension:" => as_url(find(name, extension; None, None));
        "URLForResource:withExtension:subdirectory:" => as_url(find(name, extension, subfolder; None));
        "URLForResource:withExtension:subdirectory:localization:" => as_url(find(name, extension, subfolder, language;));
        "pathsForResourcesOfType:inDirectory:" => as_strings(find_all(extension, subfolder; None));
        "pathsForResourcesOfType:inDirectory:forLocalization:" => as_strings(find_all(extension, subfolder, language;));
        "URLsForResourcesWithExtension:subdirectory:" => as_urls(find_all(extension, subfolder; None));
        "URLsForResourcesWithExtension:subdirectory:localization:" => as_urls(find_all(extension, subfolder, language;));
    }
    let path = |_: &Object, name: Text, extension: Text, bundle: Text| {
        as_string(at_path(bundle).and_then(|bundle| bundle.find(name, extension, None, None)))
    };
    class_method!(table, "pathForResource:ofType:inDirectory:", path);
    let paths = |_: &Object, extension: Text, bundle: Text| {
        as_strings(
            at_path(bundle).map_or_else(Vec::new, |bundle| bundle.find_all(extension, None, None)),
        )
    };
    class_method!(table, "pathsForResourcesOfType:inDirectory:", paths);
    let url = |_: &Object, name: Text, extension: Text, subfolder: Text, bundle: Option<&Url>| {
        as_url(at_url(bundle).and_then(|bundle| bundle.find(name, extension, subfolder, None)))
    };
    class_method!(
        table,
        "URLForResource:withExtension:subdirectory:inBundleWithURL:",
        url
    );
    let urls = |_: &Object, extension: Text, subfolder: Text, bundle: Option<&Url>| {
        at_url(bundle)
            .map(|bundle| as_urls(bundle.find_all(extension, subfolder, None)))
            .transpose()
    };
    class_method!(
        table,
        "URLsForResourcesWithExtension:subdirectory:inBundleWithURL:",
        urls
    );
}
