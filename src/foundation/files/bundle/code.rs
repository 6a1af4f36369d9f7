//! A bundle's executable and its classes.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::{Bundle, as_string, as_url};
use crate::class::{Class, Flags, REGISTRY};
use crate::foundation::error::ErrorOut;
use crate::foundation::files::paths::path_of;
use crate::foundation::{MethodTable, class_method, method};
use crate::object::{Object, Retained, View};
use crate::sys::images;
use crate::sys::mutex::Mutex;
use crate::values::Result;
use crate::values::abi::Out;
use crate::values::string::Str;

fn program_address() -> usize {
    // SAFETY: the auxiliary vector can always be read.
    unsafe { libc::getauxval(libc::AT_ENTRY) as usize }
}

fn image_at(address: usize) -> Option<PathBuf> {
    Some(OsStr::from_bytes(images::path_of(address)?.to_bytes()).into())
}

/// The loader's name for a library may be relative to a folder that the program has left.
fn library_at(address: usize) -> Option<PathBuf> {
    let name = image_at(address)?;
    Some(
        name.is_relative()
            .then(|| file_mapped_at(address))
            .flatten()
            .unwrap_or(name),
    )
}

/// From a line that starts `START-END `, in which only the path has a slash.
fn file_mapped_at(address: usize) -> Option<PathBuf> {
    let maps = std::fs::read("/proc/self/maps").ok()?;
    maps.split(|&byte| byte == b'\n').find_map(|line| {
        let (fields, path) = line.split_at(memchr::memchr(b'/', line)?);
        let mut bounds = str::from_utf8(fields).ok()?.split(['-', ' ']);
        let mut bound = || usize::from_str_radix(bounds.next()?, 16).ok();
        (bound()?..bound()?)
            .contains(&address)
            .then(|| OsStr::from_bytes(path).into())
    })
}

/// Without `/proc`, it is the path that the program was started by.
pub(super) fn program() -> PathBuf {
    let started_as = || image_at(program_address())?.canonicalize().ok();
    std::env::current_exe()
        .ok()
        .or_else(started_as)
        .unwrap_or_default()
}

/// A class that was made at run time belongs to the main bundle.
fn bundle_of(class: Option<&'static Class>) -> Retained<Bundle> {
    /// By the address of a class in an image, which is never unloaded.
    static KNOWN: Mutex<BTreeMap<usize, Retained<Bundle>>> = Mutex::new(BTreeMap::new());
    let Some(address) = class.and_then(|class| REGISTRY.lock().image_address(class)) else {
        return Bundle::main().retain();
    };
    if let Some(known) = KNOWN.lock().get(&address) {
        return known.clone();
    }
    let is_in_library = images::identity(address) != images::identity(program_address());
    let bundle = (is_in_library
        .then(|| Bundle::around(&library_at(address)?))
        .flatten())
    .unwrap_or_else(|| Bundle::main().retain());
    KNOWN.lock().insert(address, bundle.clone());
    bundle
}

impl Bundle {
    fn is_main(&self) -> bool {
        self.is(Self::main())
    }

    fn executable_named(&self, name: Option<&Str>) -> Option<PathBuf> {
        Some(self.layout()?.executables.join(path_of(name)?)).filter(|path| path.is_file())
    }

    fn executable(&self) -> Option<PathBuf> {
        if self.is_main() {
            return Some(program());
        }
        let (layout, name) = (self.layout()?, self.info_value::<Str>("CFBundleExecutable"));
        let by_default = || {
            Some(layout.executables.join(layout.root.file_stem()?)).filter(|path| path.is_file())
        };
        self.executable_named(name.as_deref()).or_else(by_default)
    }

    fn library(&self) -> Option<CString> {
        CString::new(self.executable()?.into_os_string().into_encoded_bytes()).ok()
    }

    pub(super) fn is_loaded(&self) -> bool {
        self.is_main()
            || self
                .library()
                .is_some_and(|library| images::reopen(&library, 0).is_some())
    }

    fn load(&self, error: ErrorOut) -> Result<bool> {
        const NO_SUCH_FILE: isize = 4;
        const CANNOT_LOAD: isize = 3587;
        let (code, reason) = match self.library() {
            _ if self.is_main() => return Ok(true),
            None => (NO_SUCH_FILE, "the bundle has no executable".into()),
            Some(library) => match images::open(&library) {
                Ok(_) => return Ok(true),
                Err(reason) => (CANNOT_LOAD, reason),
            },
        };
        error.describe(code, &reason, &[]).map(|()| false)
    }

    /// The linker lays classes out in the order of its inputs.
    fn first_class(&self) -> Result<Option<&'static Class>> {
        self.load(Out::NOWHERE)?;
        let all = Vec::from_iter(REGISTRY.lock().published());
        let placed = all.into_iter().filter(|class| !class.has(Flags::BUILTIN));
        let placed =
            placed.filter_map(|class| Some((REGISTRY.lock().image_address(class)?, class)));
        let mut classes = Vec::from_iter(placed);
        classes.sort_unstable_by_key(|&(address, _)| address);
        classes.dedup_by_key(|&mut (address, _)| images::identity(address));
        Ok((classes.into_iter().map(|(_, class)| class))
            .find(|&class| bundle_of(Some(class)).is(self)))
    }

    fn class_named(&self, name: Option<&Str>) -> Result<Option<&'static Class>> {
        self.load(Out::NOWHERE)?;
        let class = name.and_then(|name| Class::named(&CString::new(name.to_string()).ok()?));
        Ok(class.filter(|&class| bundle_of(Some(class)).is(self)))
    }
}

pub(super) fn methods(table: &mut MethodTable<'_, Bundle>) {
    class_method!(
        table,
        "bundleForClass:",
        |_: &Object, class: Option<&'static Class>| bundle_of(class)
    );
    table
        .property("executablePath", |this: &Bundle| {
            as_string(this.executable())
        })
        .copy();
    table
        .property("executableURL", |this: &Bundle| as_url(this.executable()))
        .copy();
    method! { table, "pathForAuxiliaryExecutable:", |this: &Bundle, name: Option<&Str>| as_string(
        this.executable_named(name)
    )}
    method!(
        table,
        "URLForAuxiliaryExecutable:",
        |this: &Bundle, name: Option<&Str>| as_url(this.executable_named(name))
    );
    table.property("isLoaded", Bundle::is_loaded);
    method!(table, "load", |this: &Bundle| this.load(Out::NOWHERE));
    method!(table, "loadAndReturnError:", Bundle::load);
    // An image with Objective-C in it is never unloaded.
    method!(table, "unload", |this: &Bundle| !this.is_loaded());
    method!(table, "classNamed:", Bundle::class_named);
    table.property("principalClass", |this: &Bundle| {
        (this.info_value::<Str>("NSPrincipalClass"))
            .map_or_else(|| this.first_class(), |name| this.class_named(Some(&name)))
    });
}
