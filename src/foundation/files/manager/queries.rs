//! What a file manager tells about files, and the current folder.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::{env, fs};

use rustix::fs::{Access, AtFlags, CWD, FileType, Mode, accessat, lstat, stat, statvfs};
use rustix::process::geteuid;

use super::{Manager, PathArgument};
use crate::foundation::error::{ErrorOut, FileAccess::Read};
use crate::foundation::files::paths::{attempt, path_of, string_of};
use crate::foundation::files::{attributes, tree};
use crate::foundation::string::paths::file_system_representation;
use crate::foundation::{MethodTable, file, method};
use crate::object::{Object, Retained};
use crate::values::abi::Out;
use crate::values::c_array::CArray;
use crate::values::collection::{Array, Dictionary};
use crate::values::string::text::path;
use crate::values::string::{Str, array_of};
use crate::values::{Data, Error, Result};

fn exists(_: &Object, path: PathArgument, is_folder: Out<i8>) -> bool {
    let status = path_of(path).and_then(|path| stat(path).ok());
    status
        .inspect(|status| is_folder.set(FileType::from_raw_mode(status.st_mode).is_dir().into()))
        .is_some()
}

fn allows(path: PathArgument, access: Access) -> bool {
    path_of(path).is_some_and(|path| rustix::fs::access(path, access).is_ok())
}

fn is_deletable(path: &Path) -> Option<bool> {
    let parent = Some(path.parent()?)
        .filter(|parent| *parent != Path::new(""))
        .unwrap_or(".".as_ref());
    accessat(
        CWD,
        parent,
        Access::WRITE_OK | Access::EXEC_OK,
        AtFlags::empty(),
    )
    .ok()?;
    let (item, user) = (lstat(path).ok()?, geteuid().as_raw());
    if [0, item.st_uid].contains(&user) {
        return Some(true);
    }
    let folder = stat(parent).ok()?;
    let is_sticky = Mode::from_raw_mode(folder.st_mode).contains(Mode::SVTX);
    Some(!is_sticky || folder.st_uid == user)
}

fn item_attributes(
    _: &Object,
    path: PathArgument,
    error: ErrorOut,
) -> Result<Option<Retained<Dictionary>>> {
    let metadata = attempt(path, Read, &error, |path| fs::symlink_metadata(path))?;
    metadata.as_ref().map(attributes::of_item).transpose()
}

fn volume_attributes(
    _: &Object,
    path: PathArgument,
    error: ErrorOut,
) -> Result<Option<Retained<Dictionary>>> {
    let volume = attempt(path, Read, &error, |path| {
        statvfs(path).and_then(|volume| Ok((volume, stat(path)?.st_dev)))
    })?;
    volume
        .map(|(volume, device)| attributes::of_file_system(&volume, device))
        .transpose()
}

fn link_target(_: &Object, path: PathArgument, error: ErrorOut) -> Result<Option<Retained<Str>>> {
    attempt(path, Read, &error, |path| fs::read_link(path))?
        .map(string_of)
        .transpose()
}

fn display_components(_: &Object, path: PathArgument) -> Result<Option<Retained<Array>>> {
    let Some(whole) = path_of(path).and_then(|path| fs::canonicalize(path).ok()) else {
        return Ok(None);
    };
    array_of(path::components(file::path_text(whole).complete()?)).map(Some)
}

fn from_representation(_: &Object, bytes: CArray<'_, u8>) -> Result<Retained<Str>> {
    string_of(OsStr::from_bytes(
        bytes
            .items()
            .ok_or_else(|| Error::invalid("NULL C string"))?,
    ))
}

pub(super) fn methods(table: &mut MethodTable<'_, Manager>) {
    method!(table, "fileExistsAtPath:isDirectory:", exists);
    method!(
        table,
        "fileExistsAtPath:",
        |_: &Object, path: PathArgument| allows(path, Access::EXISTS)
    );
    method!(
        table,
        "isReadableFileAtPath:",
        |_: &Object, path: PathArgument| allows(path, Access::READ_OK)
    );
    method!(
        table,
        "isWritableFileAtPath:",
        |_: &Object, path: PathArgument| allows(path, Access::WRITE_OK)
    );
    method!(
        table,
        "isExecutableFileAtPath:",
        |_: &Object, path: PathArgument| allows(path, Access::EXEC_OK)
    );
    let deletable = |_: &Object, path: PathArgument| {
        path_of(path).and_then(|path| is_deletable(&path)) == Some(true)
    };
    method!(table, "isDeletableFileAtPath:", deletable);
    method!(table, "attributesOfItemAtPath:error:", item_attributes);
    method!(
        table,
        "attributesOfFileSystemForPath:error:",
        volume_attributes
    );
    method!(table, "destinationOfSymbolicLinkAtPath:error:", link_target);
    let contents = |_: &Object, path: PathArgument| {
        file::read(path, &Out::NOWHERE, |bytes| Ok(Data::from_vec(bytes)))
    };
    method!(table, "contentsAtPath:", contents);
    let are_equal = |_: &Object, first: PathArgument, second: PathArgument| {
        (path_of(first).zip(path_of(second)))
            .is_some_and(|(first, second)| tree::are_equal(&first, &second))
    };
    method!(table, "contentsEqualAtPath:andPath:", are_equal);
    method!(table, "displayNameAtPath:", |_: &Object, path: &Str| path
        .part(path::last_component));
    method!(table, "componentsToDisplayForPath:", display_components);

    let current = |_: &Object| env::current_dir().ok().map(string_of).transpose();
    table.property("currentDirectoryPath", current).copy();
    let change = |_: &Object, path: PathArgument| {
        path_of(path).is_some_and(|path| env::set_current_dir(path).is_ok())
    };
    method!(table, "changeCurrentDirectoryPath:", change);
    let representation = |_: &Object, path: &Str| file_system_representation(path);
    method!(table, "fileSystemRepresentationWithPath:", representation);
    method!(
        table,
        "stringWithFileSystemRepresentation:length:",
        from_representation
    );
}
