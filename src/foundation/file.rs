//! Reading and writing whole files, for strings and data.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Metadata, OpenOptions, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::error::{ErrorOut, FileAccess, FileError};
use crate::values::Result;
use crate::values::string::{Builder, Str, Text};

/// What happens to a file that is already there.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Overwrite,
    /// It is cut to length only after the write, for bytes that may be mapped from it.
    InPlace,
    /// It stays whole until the new one is.
    Atomic,
    /// The write fails.
    Keep,
}

/// A byte of a name that is not UTF-8 stands in a string as a lone surrogate: this plus its value.
const ESCAPED_BYTE: u32 = 0xdc00;

/// The inverse of [`path_text`].
pub(crate) fn system_path(path: Text) -> io::Result<PathBuf> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(path.len() * if path.is_wide() { 3 } else { 1 } + 1)?;
    if let Text::Ascii(ascii) = path {
        bytes.extend_from_slice(ascii);
    } else {
        for point in path.code_points() {
            match (char::from_u32(point), u8::try_from(point ^ ESCAPED_BYTE)) {
                (Some(character), _) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                (None, Ok(byte @ 0x80..)) => bytes.push(byte),
                _ => return Err(ErrorKind::InvalidFilename.into()),
            }
        }
    }
    Ok(OsString::from_vec(bytes).into())
}

/// Text for any bytes that the system gives, and different text for different bytes.
pub(crate) fn path_text(path: impl AsRef<OsStr>) -> Builder {
    let mut text = Builder::new();
    for chunk in path.as_ref().as_bytes().utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            text.push_code_point(ESCAPED_BYTE + u32::from(byte));
        }
    }
    text
}

/// How many links the kernel follows in one path.
pub(crate) const MOST_LINKS: usize = 40;

/// Replaces each symbolic link by its target. Unlike `realpath`, it leaves a relative path relative.
pub(crate) fn without_links(path: &Path) -> io::Result<PathBuf> {
    fn append(resolved: &mut PathBuf, path: &Path, links: &mut usize) -> io::Result<()> {
        for name in path {
            resolved.push(name);
            if fs::symlink_metadata(&resolved)?.is_symlink() {
                *links += 1;
                if *links > MOST_LINKS {
                    return Err(io::Error::from_raw_os_error(libc::ELOOP));
                }
                let target = fs::read_link(&resolved)?;
                resolved.pop();
                append(resolved, &target, links)?;
            }
        }
        Ok(())
    }
    let mut resolved = PathBuf::new();
    append(&mut resolved, path, &mut 0).map(|()| resolved)
}

/// Runs `operation` on the file and reports its failure.
fn access<T>(
    path: Option<&Str>,
    kind: FileAccess,
    error: &ErrorOut,
    operation: impl FnOnce(&Path) -> Result<T, FileError>,
) -> Result<Option<T>> {
    let attempt = || {
        let path = path
            .filter(|path| path.len() > 0)
            .ok_or(FileError::InvalidName)?;
        let path = system_path(path.view().text())?;
        operation(&path)
    };
    match attempt() {
        Ok(result) => Ok(Some(result)),
        Err(cause) => error.report(kind, path, &cause).map(|()| None),
    }
}

/// What `read` makes of the open file.
pub(crate) fn open<T>(
    path: Option<&Str>,
    error: &ErrorOut,
    read: impl FnOnce(File) -> Result<T, FileError>,
) -> Result<Option<T>> {
    access(path, FileAccess::Read, error, |path| {
        read(File::open(path)?)
    })
}

pub(crate) fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| bytes)
}

/// What `interpret` makes of the file's bytes.
pub(crate) fn read<T>(
    path: Option<&Str>,
    error: &ErrorOut,
    interpret: impl FnOnce(Vec<u8>) -> Result<T, FileError>,
) -> Result<Option<T>> {
    open(path, error, |file| interpret(contents(file)?))
}

/// `produce` makes the contents before the file is touched.
pub(crate) fn write<B: AsRef<[u8]>>(
    path: Option<&Str>,
    mode: Mode,
    error: &ErrorOut,
    produce: impl FnOnce() -> Result<B, FileError>,
) -> Result<bool> {
    let written = access(path, FileAccess::Write, error, |path| {
        Ok(match (mode, produce()?.as_ref()) {
            (Mode::Overwrite, bytes) => overwrite(path, bytes),
            (Mode::InPlace, bytes) => write_in_place(path, bytes),
            (Mode::Atomic, bytes) => replace(path, bytes, unused_name),
            (Mode::Keep, bytes) => {
                fill(File::create_new(path)?, bytes).inspect_err(|_| drop(fs::remove_file(path)))
            }
        }?)
    });
    Ok(written?.is_some())
}

fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fill(File::create(path)?, bytes)
}

fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = OpenOptions::new()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.write_all(bytes)?;
    if file.metadata()?.len() > bytes.len() as u64 {
        file.set_len(bytes.len() as u64)?;
    }
    close(file)
}

fn fill(mut file: File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    close(file)
}

/// A network file system may report a failed write only here, which dropping the file would ignore.
pub(crate) fn close(file: File) -> io::Result<()> {
    // SAFETY: the descriptor was the file's alone.
    if unsafe { libc::close(file.into_raw_fd()) } == 0 {
        return Ok(());
    }
    // Linux closes the descriptor even when a signal interrupts.
    Some(io::Error::last_os_error())
        .filter(|error| error.kind() != ErrorKind::Interrupted)
        .map_or(Ok(()), Err)
}

/// Writes a file beside `path`, under the first of `next_name` that is free, and renames it.
pub(crate) fn replace(
    path: &Path,
    bytes: &[u8],
    next_name: fn(&Path) -> io::Result<PathBuf>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    // A device or a pipe must not be renamed away.
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        return overwrite(path, bytes);
    }
    // Whoever opens the temporary keeps that access, so it never allows more than the old file.
    let mode = existing
        .as_ref()
        .map_or(0o666, |existing| existing.mode() & 0o777);
    let (mut file, temporary) = create_beside(path, mode, next_name)?;
    let renamed = (|| {
        file.write_all(bytes)?;
        if let Some(existing) = existing {
            inherit_access(&file, &existing);
        }
        file.sync_data()?;
        close(file)?;
        fs::rename(&temporary, path)
    })();
    match renamed.inspect_err(|_| drop(fs::remove_file(&temporary))) {
        // The file is a mount point, as one that is bound into a container is.
        Err(error) if error.kind() == ErrorKind::ResourceBusy => write_in_place(path, bytes),
        result => result,
    }
}

/// As far as the user may and the file system can. It also restores what the umask took away.
fn inherit_access(file: &File, old: &Metadata) {
    let mut mode = old.mode() & 0o7777;
    if fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
        _ = fchown(file, None, Some(old.gid()));
        // They would lend the rights of somebody else.
        mode &= !(libc::S_ISUID | libc::S_ISGID);
    }
    _ = file.set_permissions(Permissions::from_mode(mode));
}

fn unused_name(path: &Path) -> io::Result<PathBuf> {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    let (process, serial) = (std::process::id(), SERIAL.fetch_add(1, Relaxed));
    Ok(path.with_file_name(format!(".objrt-{process}-{serial}")))
}

fn create_beside(
    path: &Path,
    mode: u32,
    next_name: fn(&Path) -> io::Result<PathBuf>,
) -> io::Result<(File, PathBuf)> {
    loop {
        let temporary = next_name(path)?;
        match OpenOptions::new()
            .write(true)
            .create_new(true)
            .mode(mode)
            .open(&temporary)
        {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            created => return Ok((created?, temporary)),
        }
    }
}
