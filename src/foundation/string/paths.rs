//! Strings as file paths.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use super::bytes::{autoreleased, utf8_string};
use crate::class::Class;
use crate::foundation::file::{path_text, system_path, without_links};
use crate::foundation::{MethodTable, class_method, method};
use crate::object::Object;
use crate::object::handoff::offered;
use crate::object::{Retained, View};
use crate::sys::users::{Account, User};
use crate::values::c_array::CBuffer;
use crate::values::collection::{Array, Items};
use crate::values::string::text::bytes::copy_terminated;
use crate::values::string::text::path;
use crate::values::string::{Builder, Str, Text, array_of};
use crate::values::{Error, Result};

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

fn tidy(directory: impl AsRef<OsStr>) -> Builder {
    path::join([path_text(directory).text()])
}

pub(crate) fn home() -> Builder {
    let home = variable("HOME").or_else(|| User::with_current(|user| (&user.home).into()));
    tidy(home.unwrap_or_else(|| "/var/empty".into()))
}

pub(crate) fn temporary_folder() -> Builder {
    tidy(variable("TMPDIR").unwrap_or_else(|| "/tmp".into()))
}

/// An empty name stands for the current user.
pub(crate) fn home_of(user: Text) -> Option<Builder> {
    match user.is_empty() {
        true => Some(home()),
        false => Some(tidy(User::named(&user.to_string())?.home)),
    }
}

pub(crate) fn user_name() -> Retained<Str> {
    User::with_current(|user| Str::from_str(&user.name)).unwrap_or_else(Str::empty)
}

pub(crate) fn full_user_name() -> Retained<Str> {
    User::with_current(|user| Str::from_str(&user.full_name)).unwrap_or_else(Str::empty)
}

#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C-unwind" fn NSUserName() -> *const Object {
    offered!(() => Some(user_name()))
}

#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C-unwind" fn NSFullUserName() -> *const Object {
    offered!(() => Some(full_user_name()))
}

#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C-unwind" fn NSHomeDirectoryForUser(user: Option<&Str>) -> *const Object {
    offered!((user: Option<&Str>) => {
        user.map_or_else(|| Some(home()), |user| home_of(user.view().text())).and_then(|home| home.finish().ok())
    })
}

#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C-unwind" fn NSHomeDirectory() -> *const Object {
    offered!(() => home().finish().ok())
}

#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C-unwind" fn NSTemporaryDirectory() -> *const Object {
    offered!(() => {
        let mut temporary = temporary_folder();
        temporary.push_ascii(b"/");
        temporary.finish().ok()
    })
}

fn expand_tilde(path: Text) -> Builder {
    path::expand_tilde(path, home_of)
}

/// `None` unless the file exists.
fn resolve_links(path: Text) -> Option<Builder> {
    Some(path_text(without_links(&system_path(path).ok()?).ok()?))
}

/// A `..` after a link leads to the parent of the link's target, so such links are followed first.
fn standardize(path: Text) -> Builder {
    let resolved = path::split_after_parents(path).and_then(|(front, rest)| {
        resolve_links(path).or_else(|| Some(path::join([resolve_links(front)?.text(), rest])))
    });
    resolved.map_or_else(
        || path::standardize(path),
        |path| path.then(path::standardize),
    )
}

fn resolving_links(this: &Str) -> Result<Retained<Str>> {
    let expanded = expand_tilde(this.try_view()?.text());
    resolve_links(expanded.complete()?)
        .unwrap_or(expanded)
        .then(standardize)
        .finish()
}

fn appending_component(this: &Str, component: Option<&Str>) -> Result<Retained<Str>> {
    let component = component.map(Str::try_view).transpose()?;
    this.map(|text| {
        path::join([
            text,
            component
                .as_ref()
                .map_or(Text::EMPTY, |component| component.text()),
        ])
    })
}

fn strings_in(array: &Array) -> Result<Vec<Retained<Str>>> {
    let as_string = |item: Retained| {
        let string = item.cast_or_proxy().map(Str::retain);
        string.ok_or_else(|| Error::invalid(format_args!("{:?} is not a string", &*item)))
    };
    (0..array.len())
        .map(|index| as_string(array.get(index)?.retain()))
        .collect()
}

pub(super) fn methods(table: &mut MethodTable<'_, Str>) {
    class_method!(
        table,
        "pathWithComponents:",
        |_: &'static Class, components: &Array| {
            let mut whole = Builder::new();
            for component in strings_in(components)?.iter() {
                path::push(&mut whole, component.try_view()?.text());
            }
            whole.finish()
        },
    );
    table
        .property("pathComponents", |this: &Str| {
            array_of(path::components(this.try_view()?.text()))
        })
        .copy();
    table.property("isAbsolutePath", |this: &Str| {
        this.try_view()
            .map(|contents| path::is_absolute(contents.text()))
    });
    table
        .property("lastPathComponent", |this: &Str| {
            this.part(path::last_component)
        })
        .copy();
    table
        .property("pathExtension", |this: &Str| this.part(path::extension))
        .copy();
    table
        .property("stringByDeletingPathExtension", |this: &Str| {
            this.part(path::without_extension)
        })
        .copy();
    table
        .property("stringByDeletingLastPathComponent", |this: &Str| {
            this.map(path::without_last_component)
        })
        .copy();
    table
        .property("stringByAbbreviatingWithTildeInPath", |this: &Str| {
            this.map(|text| path::abbreviate_home(text, home().text()))
        })
        .copy();
    table
        .property("stringByExpandingTildeInPath", |this: &Str| {
            this.map(expand_tilde)
        })
        .copy();
    table
        .property("stringByStandardizingPath", |this: &Str| {
            this.map(|path| expand_tilde(path).then(standardize))
        })
        .copy();
    table
        .property("stringByResolvingSymlinksInPath", resolving_links)
        .copy();
    method!(
        table,
        "stringByAppendingPathComponent:",
        appending_component
    );
    method!(
        table,
        "stringByAppendingPathExtension:",
        |this: &Str, extension: &Str| {
            let extended =
                path::with_extension(this.try_view()?.text(), extension.try_view()?.text());
            extended.map(|path| path.finish()).transpose()
        },
    );
    method!(
        table,
        "stringsByAppendingPaths:",
        |this: &Str, paths: &Array| {
            let paths = strings_in(paths)?;
            let joined = paths
                .iter()
                .map(|path| appending_component(this, Some(path)).map(Retained::into_object));
            Items::collect(joined).map(Array::new)
        }
    );
    table.property("fileSystemRepresentation", file_system_representation);
    method!(
        table,
        "getFileSystemRepresentation:maxLength:",
        |this: &Str, mut buffer: CBuffer<'_, u8>| -> Result<bool> {
            let path = system_path(this.try_view()?.text()).ok();
            let written = path.and_then(|path| {
                let path = path.as_os_str().as_bytes();
                copy_terminated(path, 1, buffer.room(path.len() + 1)?);
                Some(())
            });
            Ok(written.is_some())
        },
    );
}

pub(crate) fn file_system_representation(path: &Str) -> Result<*const u8> {
    match utf8_string(path)? {
        bytes if bytes.is_null() => {
            let path = system_path(path.try_view()?.text())
                .map_err(|_| Error::invalid("the path has half of a surrogate pair"))?;
            autoreleased(path.as_os_str().as_bytes(), 1)
        }
        bytes => Ok(bytes),
    }
}
