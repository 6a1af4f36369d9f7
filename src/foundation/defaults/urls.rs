//! URLs as defaults. As on a Mac, a file's is stored as its path, and any other as an archive.

use crate::class::Class;
use crate::foundation::archives::{Archiver, Unarchiver};
use crate::foundation::error::ErrorOut;
use crate::foundation::urls::{Directory, Url};
use crate::object::{BuiltinClass, Object, Retained};
use crate::values::collection::{Dictionary, Mutability, copy_of};
use crate::values::string::Str;
use crate::values::{Data, Result, messages};

messages! {
    fn abbreviated(path: &Str) -> Option<Retained> = "stringByAbbreviatingWithTildeInPath";
    fn expanded(path: &Str) -> Option<Retained<Str>> = "stringByExpandingTildeInPath";
    fn archive(archiver: &Class, root: &Url) -> Option<Retained> = "archivedDataWithRootObject:";
    fn unarchive(unarchiver: &Class, class: &'static Class, data: &Data, error: ErrorOut<'_>) -> Option<Retained<Url>> = "unarchivedObjectOfClass:fromData:error:";
}

pub(super) fn to_stored(url: &Url) -> Option<Retained> {
    match url.file_path() {
        Some(path) => abbreviated(&path),
        None => archive(Archiver::CLASS, url),
    }
}

pub(super) fn from_stored(value: &Object) -> Result<Option<Retained<Url>>> {
    if let Some(path) = value.cast().and_then(expanded) {
        return Url::from_path(&path, Directory::IfItIs);
    }
    let unarchive = |data| unarchive(Unarchiver::CLASS, Url::CLASS, data, ErrorOut::NOWHERE);
    Ok(value.cast().and_then(unarchive))
}

/// A copy in which each value that is a URL has its stored form.
pub(super) fn with_stored_forms(values: &Dictionary) -> Result<Retained<Dictionary>> {
    let converted = values.duplicate(Mutability::Mutable)?;
    values.for_each(|key, value| match value.cast().and_then(to_stored) {
        Some(stored) => converted.set_stored(key, stored, copy_of),
        None => Ok(()),
    })?;
    Ok(converted)
}
