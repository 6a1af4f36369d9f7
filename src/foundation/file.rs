//! Reading and writing whole files, for strings and data.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::error::{ErrorOut, FileAccess};
use crate::values::Result;
use crate::values::string::Str;
use crate::values::string::text::encoding::{Encoding, Loss};

/// What happens to a file that is already there.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Overwrite,
    /// It stays whole until the new one is.
    Atomic,
    /// The write fails.
    Keep,
}

pub(crate) fn system_path(path: &Str) -> io::Result<PathBuf> {
    let bytes = Encoding::Utf8
        .encode(path.view().text(), Loss::Refuse)
        .map(Vec::from);
    Ok(OsString::from_vec(bytes.ok_or(ErrorKind::InvalidFilename)?).into())
}

/// Runs `operation` on the file and reports its failure. A nil path is a file that does not exist.
fn access<T>(
    path: Option<&Str>,
    kind: FileAccess,
    error: &ErrorOut,
    operation: impl FnOnce(&Path) -> io::Result<T>,
) -> Result<Option<T>> {
    let path = path.map_or_else(Str::empty, Str::copy);
    match system_path(&path).and_then(|path| operation(&path)) {
        Ok(result) => Ok(Some(result)),
        Err(cause) => error.report(kind, &path, &cause).map(|()| None),
    }
}

/// What `interpret` makes of the file's bytes.
pub(crate) fn read<T>(
    path: Option<&Str>,
    error: &ErrorOut,
    interpret: impl FnOnce(Vec<u8>) -> io::Result<T>,
) -> Result<Option<T>> {
    access(path, FileAccess::Read, error, |path| {
        interpret(fs::read(path)?)
    })
}

/// `produce` makes the contents before the file is touched.
pub(crate) fn write<B: AsRef<[u8]>>(
    path: Option<&Str>,
    mode: Mode,
    error: &ErrorOut,
    produce: impl FnOnce() -> io::Result<B>,
) -> Result<bool> {
    let written = access(path, FileAccess::Write, error, |path| {
        match (mode, produce()?.as_ref()) {
            (Mode::Overwrite, bytes) => fs::write(path, bytes),
            (Mode::Atomic, bytes) => replace(path, bytes),
            (Mode::Keep, bytes) => File::create_new(path)?.write_all(bytes),
        }
    });
    Ok(written?.is_some())
}

/// Writes a file beside `path`, with the same permissions, and renames it.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe must not be renamed away.
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return fs::write(path, bytes);
    }
    let (mut file, temporary) = create_beside(path)?;
    existing
        .map_or(Ok(()), |existing| {
            file.set_permissions(existing.permissions())
        })
        .and_then(|()| file.write_all(bytes))
        .and_then(|()| file.sync_data())
        .and_then(|()| fs::rename(&temporary, path))
        .inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn create_beside(path: &Path) -> io::Result<(File, PathBuf)> {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    loop {
        let temporary = path.with_file_name(format!(
            ".objrt-{}-{}",
            std::process::id(),
            SERIAL.fetch_add(1, Relaxed)
        ));
        match File::create_new(&temporary) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((created?, temporary)),
        }
    }
}
