//! The system's users and groups.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::mem::{self, MaybeUninit};
use std::{fs, ptr};

use super::mutex::Mutex;
use super::tools;

pub(crate) struct User {
    pub(crate) id: u32,
    pub(crate) name: String,
    pub(crate) full_name: String,
    pub(crate) home: String,
}

#[cfg(feature = "files")]
pub(crate) struct Group {
    pub(crate) id: u32,
    pub(crate) name: String,
}

/// A record that the name service gives, or else a line of a file whose columns are name, password and ID.
///
/// # Safety
/// The two functions are like `getpwuid_r` and `getpwnam_r`, and fill in an `Entry`.
pub(crate) unsafe trait Account: Sized {
    type Entry;
    const BY_ID: &CStr;
    const BY_NAME: &CStr;
    const FILE: &str;

    /// # Safety
    /// The entry's strings are alive.
    unsafe fn from_entry(entry: &Self::Entry) -> Self;
    fn from_line(fields: &[&str]) -> Option<Self>;

    fn with_id(id: u32) -> Option<Self> {
        // SAFETY: the function takes an ID.
        unsafe { look_up(Self::BY_ID, id) }.unwrap_or_else(|| in_file(2, &id.to_string()))
    }

    fn named(name: &str) -> Option<Self> {
        let key = CString::new(name).ok()?;
        // SAFETY: the function takes a C string.
        unsafe { look_up(Self::BY_NAME, key.as_ptr()) }.unwrap_or_else(|| in_file(0, name))
    }
}

impl User {
    /// Shows `read` the user that started the process. The record is kept while the user's ID stays the
    /// same, since the name service takes microseconds.
    pub(crate) fn with_current<R>(read: impl FnOnce(&Self) -> R) -> Option<R> {
        static CURRENT: Mutex<Option<User>> = Mutex::new(None);
        // SAFETY: `getuid` cannot fail.
        let id = unsafe { libc::getuid() };
        let mut current = CURRENT.lock();
        tools::note_acquire(&CURRENT);
        if current.as_ref().is_none_or(|user| user.id != id) {
            *current = Self::with_id(id);
        }
        let result = current.as_ref().map(read);
        tools::note_release(&CURRENT);
        result
    }

    /// An office and telephone numbers may follow the full name in the comment.
    fn new(id: u32, name: &str, comment: &str, home: &str) -> Self {
        let full_name = comment.split(',').next().unwrap_or_default().into();
        Self {
            id,
            name: name.into(),
            full_name,
            home: home.into(),
        }
    }
}

/// # Safety
/// The field is null or a C string.
unsafe fn text(field: *const c_char) -> String {
    // SAFETY: as the caller promises.
    let field = (!field.is_null()).then(|| unsafe { CStr::from_ptr(field) });
    field.unwrap_or_default().to_string_lossy().into_owned()
}

// SAFETY: those are the functions for this entry.
unsafe impl Account for User {
    type Entry = libc::passwd;
    const BY_ID: &CStr = c"getpwuid_r";
    const BY_NAME: &CStr = c"getpwnam_r";
    const FILE: &str = "/etc/passwd";

    unsafe fn from_entry(entry: &libc::passwd) -> Self {
        // SAFETY: as the caller promises.
        let [name, comment, home] =
            [entry.pw_name, entry.pw_gecos, entry.pw_dir].map(|field| unsafe { text(field) });
        Self::new(entry.pw_uid, &name, &comment, &home)
    }

    fn from_line(fields: &[&str]) -> Option<Self> {
        let [name, _, id, _, comment, home, _]: [&str; 7] = fields.try_into().ok()?;
        Some(Self::new(id.parse().ok()?, name, comment, home))
    }
}

// SAFETY: those are the functions for this entry.
#[cfg(feature = "files")]
unsafe impl Account for Group {
    type Entry = libc::group;
    const BY_ID: &CStr = c"getgrgid_r";
    const BY_NAME: &CStr = c"getgrnam_r";
    const FILE: &str = "/etc/group";

    unsafe fn from_entry(entry: &libc::group) -> Self {
        // SAFETY: as the caller promises.
        let name = unsafe { text(entry.gr_name) };
        Self {
            id: entry.gr_gid,
            name,
        }
    }

    fn from_line(fields: &[&str]) -> Option<Self> {
        let [name, _, id, _]: [&str; 4] = fields.try_into().ok()?;
        Some(Self {
            id: id.parse().ok()?,
            name: name.into(),
        })
    }
}

/// Asks the name service, unless the program is fully static and has none. The function is found at
/// run time because a static link warns about any reference to it.
///
/// # Safety
/// `function` is one of the account's two, and takes `key` as its first argument.
unsafe fn look_up<A: Account, K: Copy>(function: &CStr, key: K) -> Option<Option<A>> {
    type LookUp<K, Entry> =
        unsafe extern "C" fn(K, *mut Entry, *mut c_char, usize, *mut *mut Entry) -> c_int;
    let (mut entry, mut found, mut strings) =
        (MaybeUninit::uninit(), ptr::null_mut(), vec![0; 1024]);
    // SAFETY: as the caller promises. An entry that is found points into `strings`.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, function.as_ptr());
        let call = mem::transmute::<*mut c_void, Option<LookUp<K, A::Entry>>>(address)?;
        while call(
            key,
            entry.as_mut_ptr(),
            strings.as_mut_ptr(),
            strings.len(),
            &mut found,
        ) == libc::ERANGE
        {
            strings.resize(2 * strings.len(), 0);
        }
        Some(found.as_ref().map(|entry| A::from_entry(entry)))
    }
}

/// The first account with `value` in that column.
fn in_file<A: Account>(column: usize, value: &str) -> Option<A> {
    let file = fs::read(A::FILE).ok()?;
    String::from_utf8_lossy(&file).lines().find_map(|line| {
        let fields = Vec::from_iter(line.split(':'));
        (*fields.get(column)? == value).then(|| A::from_line(&fields))?
    })
}
