//! The errors of reading and writing files, and the `error:` parameter that receives them.

use std::ffi::{CStr, c_int};
use std::io;

use super::{
    ErrorObject, NS_ERROR, NSCocoaErrorDomain, NSFilePathErrorKey, NSPOSIXErrorDomain,
    NSUnderlyingErrorKey, new,
};
use crate::foundation::Out;
use crate::object::{Object, Retained, View};
use crate::values::Result;
use crate::values::collection::Dictionary;
use crate::values::string::Str;

/// An `NSError **`.
pub(crate) type ErrorOut = Out<*const Object>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileAccess {
    Read,
    Write,
}
use FileAccess::{Read, Write};

/// Each code of `NSCocoaErrorDomain`, with the `errno` values that it stands for and its reason.
/// The first row that fits wins, and a row with no values fits any.
const FAILURES: &[(FileAccess, isize, &[c_int], &str)] = &[
    (
        Read,
        257,
        &[libc::EACCES, libc::EPERM],
        " because you don’t have permission to view it",
    ),
    (
        Read,
        258,
        &[libc::ENAMETOOLONG],
        " because its name is invalid",
    ),
    (Read, 260, &[libc::ENOENT], " because there is no such file"),
    (Read, 261, &[libc::EILSEQ], " using that text encoding"),
    (
        Read,
        263,
        &[libc::EFBIG, libc::ENOMEM],
        " because it is too large",
    ),
    (
        Read,
        264,
        &[libc::EBADMSG],
        " because its text encoding is unknown",
    ),
    (Read, 256, &[], ""),
    (
        Write,
        4,
        &[libc::ENOENT],
        " because its folder doesn’t exist",
    ),
    (
        Write,
        513,
        &[libc::EACCES, libc::EPERM],
        " because you don’t have permission",
    ),
    (
        Write,
        514,
        &[libc::ENAMETOOLONG],
        " because its name is invalid",
    ),
    (
        Write,
        516,
        &[libc::EEXIST],
        " because a file with that name already exists",
    ),
    (Write, 517, &[libc::EILSEQ], " using that text encoding"),
    (
        Write,
        640,
        &[libc::ENOSPC, libc::EDQUOT],
        " because there isn’t enough space",
    ),
    (
        Write,
        642,
        &[libc::EROFS],
        " because the volume is read only",
    ),
    (Write, 512, &[], ""),
];

impl ErrorOut {
    /// Stores an autoreleased error for a failure with a file. Text that does not fit its encoding
    /// is `EILSEQ`, and text whose encoding cannot be told is `EBADMSG`.
    pub(crate) fn report(&self, access: FileAccess, path: &Str, cause: &io::Error) -> Result<()> {
        let errno = cause.raw_os_error().unwrap_or(match cause.kind() {
            io::ErrorKind::OutOfMemory => libc::ENOMEM,
            _ => libc::EINVAL,
        });
        let fits = |errnos: &[c_int]| errnos.is_empty() || errnos.contains(&errno);
        let code = FAILURES
            .iter()
            .find(|row| row.0 == access && fits(row.2))
            .map_or(0, |row| row.1);
        let underlying = new(
            NS_ERROR.class(),
            NSPOSIXErrorDomain.as_str(),
            errno as isize,
            None,
        );
        let keys =
            [NSFilePathErrorKey, NSUnderlyingErrorKey].map(|key| key.as_str().as_object().retain());
        let details: Vec<_> = std::iter::once(path.copy().into_object())
            .chain(underlying)
            .collect();
        let user_info = Dictionary::new(&keys[..details.len()], &details)?;
        if let Some(error) = new(
            NS_ERROR.class(),
            NSCocoaErrorDomain.as_str(),
            code,
            Some(&user_info),
        ) {
            self.set(error.autorelease());
        }
        Ok(())
    }
}

/// The sentence for a file error's code.
pub(super) fn description(error: &ErrorObject) -> Result<Option<Retained<Str>>> {
    let code = error.code();
    let Some(&(access, _, _, reason)) = FAILURES
        .iter()
        .find(|row| row.1 == code && error.is_in(NSCocoaErrorDomain))
    else {
        return Ok(None);
    };
    let quote_name = |path: Retained<Str>| {
        format!(
            " “{}”",
            path.to_string().rsplit('/').next().unwrap_or_default()
        )
    };
    let name = error
        .detail(NSFilePathErrorKey)?
        .map(quote_name)
        .unwrap_or_default();
    let verb = if access == Read { "opened" } else { "saved" };
    Ok(Some(Str::from_str(&format!(
        "The file{name} couldn’t be {verb}{reason}."
    ))))
}

pub(super) fn errno_text(code: isize) -> Option<Retained<Str>> {
    let mut text = [0u8; 128];
    // SAFETY: the size is the buffer's.
    let status =
        unsafe { libc::strerror_r(code.try_into().ok()?, text.as_mut_ptr().cast(), text.len()) };
    (status == 0).then(|| Str::from_utf8(CStr::from_bytes_until_nul(&text).ok()?.to_bytes()))?
}
