//! What a URL is made of, and what is read from it or derived from it. NSURL and CFURL share this.

use std::cell::OnceCell;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::paths::{self, Dots};
use super::syntax::Component::{self, *};
use super::syntax::{self, Layout, Parts, ascii};
use crate::foundation::file::{path_text, system_path};
use crate::object::{Object, OpenClass, Retained, Strong, View, class, traced};
use crate::values::string::text::encoding::{Encoding, Loss};
use crate::values::string::text::{path, percent};
use crate::values::string::{Builder, Str, Text};
use crate::values::{Data, Equality, Result};

class! {
    pub(crate) struct Url("NSURL"): Object {
        /// The initialiser sets it. Without it, the URL is the empty one.
        parsed: OnceCell<Parsed>,
        /// What a URL with a base resolves to, once that has been asked for.
        resolved: Strong<Url>,
        resolved_string: Strong<Str>,
    }
}

/// The value of a URL, before an instance holds it.
pub(crate) struct Parsed {
    /// Immutable, valid, and stored as ASCII.
    pub(super) string: Retained<Str>,
    pub(super) layout: Layout,
    /// Only a URL without a scheme has one. It has no base of its own.
    base: Option<Retained<Url>>,
    /// The bytes that it was made from, if they had to be mended.
    original: Option<Retained<Data>>,
}
traced! { Parsed { string, base, original } }

/// What to do about a character that may not stand where it does.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Invalid {
    Refuse,
    /// But for square brackets, which RFC 2732 allowed.
    #[cfg(feature = "core-foundation")]
    RefuseButBrackets,
    Escape,
}

/// What `read` makes of a string's UTF-8. `None` if there is a lone surrogate.
#[inline(always)]
pub(super) fn with_utf8<R>(
    string: &Str,
    read: impl FnOnce(&[u8]) -> Result<Option<R>>,
) -> Result<Option<R>> {
    (Encoding::Utf8.with_encoded(string.try_view()?.text(), Loss::Refuse, read)?)
        .unwrap_or(Ok(None))
}

/// The text that a component stands for. `None` unless that is UTF-8.
#[inline]
pub(super) fn decoded(bytes: &[u8]) -> Result<Option<Retained<Str>>> {
    Str::from_utf8(&percent::decode(bytes, |_| false)?)
}

/// The bytes that a path stands for. In a file's, an escaped slash or NUL stays escaped, since it
/// would name another file.
pub(super) fn decoded_path(path: &[u8], is_file: bool) -> Result<std::borrow::Cow<'_, [u8]>> {
    Ok(percent::decode(path, |byte| {
        is_file && matches!(byte, b'/' | 0)
    })?)
}

/// The text that a path stands for. Only a file's need not be UTF-8.
#[inline]
fn path_string(path: &[u8], is_file: bool) -> Result<Option<Retained<Str>>> {
    let bytes = decoded_path(path, is_file)?;
    match Str::from_utf8(&bytes)? {
        None if is_file => path_text(OsStr::from_bytes(&bytes)).finish().map(Some),
        text => Ok(text),
    }
}

/// As [`with_utf8`], for a path that may stand for other bytes.
#[inline]
pub(super) fn with_path_bytes<R>(
    path: &Str,
    read: impl FnOnce(&[u8]) -> Result<Option<R>>,
) -> Result<Option<R>> {
    match path.try_view()?.text() {
        Text::Ascii(ascii) => read(ascii),
        wide => system_path(wide).map_or(Ok(None), |path| read(path.as_os_str().as_bytes())),
    }
}

impl Parsed {
    #[inline(always)]
    pub(crate) fn from_string(string: &Str, invalid: Invalid) -> Result<Option<Self>> {
        if let Some(Text::Ascii(url)) = string.immutable_text()
            && let Some(layout) = Layout::of_usual(url)
        {
            return Ok(Some(Self::new(string.retain(), layout)));
        }
        Self::from_any_string(string, invalid)
    }

    #[inline(never)]
    fn from_any_string(string: &Str, invalid: Invalid) -> Result<Option<Self>> {
        let is_reusable = string.is_immutable() && !string.view().text().is_wide();
        with_utf8(string, |url| {
            Self::parse(url, is_reusable.then_some(string), invalid)
        })
    }

    pub(crate) fn from_bytes(url: &[u8]) -> Result<Option<Self>> {
        let Some(mut parsed) = Self::parse(url, None, Invalid::Escape)? else {
            return Ok(None);
        };
        if ascii(parsed.string.view().text()) != url {
            parsed.original = Some(Data::new(url)?);
        }
        Ok(Some(parsed))
    }

    pub(crate) fn absolute_from_bytes(url: &[u8], base: Option<&Url>) -> Result<Option<Self>> {
        match Self::from_bytes(url)?
            .map(|parsed| parsed.relative_to(base))
            .transpose()?
        {
            Some(parsed) if parsed.base.is_some() => {
                Self::from_string(&parsed.into_url().absolute()?.string(), Invalid::Refuse)
            }
            parsed => Ok(parsed),
        }
    }

    /// `string`, if there is one, holds the same bytes.
    #[inline]
    fn parse(url: &[u8], string: Option<&Str>, invalid: Invalid) -> Result<Option<Self>> {
        let Some(layout) = Layout::of(url) else {
            return Ok(None);
        };
        if layout.parts(url).are_valid() {
            let string =
                string.map_or_else(|| Str::new(Text::Ascii(url)), |own| Ok(own.retain()))?;
            return Ok(Some(Self::new(string, layout)));
        }
        let may_mend = match invalid {
            Invalid::Refuse => false,
            #[cfg(feature = "core-foundation")]
            Invalid::RefuseButBrackets => (0..url.len()).all(|at| {
                Fragment.allows(url[at])
                    || b"[]#".contains(&url[at])
                    || percent::escaped_byte(&url[at..]).is_some()
            }),
            Invalid::Escape => true,
        };
        let mended = if may_mend {
            syntax::mend(url, &layout)?
        } else {
            None
        };
        mended.map_or(Ok(None), |url| Self::from_valid(&url))
    }

    /// `None` if it is too long.
    pub(super) fn from_valid(url: &Builder) -> Result<Option<Self>> {
        Ok(Self::of_valid(url.finish()?))
    }

    fn of_valid(url: Retained<Str>) -> Option<Self> {
        let cut = |url| Layout::of_usual(url).or_else(|| Layout::of(url));
        let layout = cut(ascii(url.view().text()))?;
        Some(Self::new(url, layout))
    }

    fn new(string: Retained<Str>, layout: Layout) -> Self {
        Self {
            string,
            layout,
            base: None,
            original: None,
        }
    }

    #[inline(always)]
    pub(crate) fn relative_to(mut self, base: Option<&Url>) -> Result<Self> {
        // A base that has no value yet may be this very URL, as it is in a cyclic archive.
        let base = base.filter(|base| base.parsed.get().is_some());
        if let Some(base) = base.filter(|_| self.layout.range(Scheme).is_none()) {
            self.base = Some(base.absolute()?);
        }
        Ok(self)
    }

    /// Gives a new instance its value.
    #[inline(always)]
    pub(super) fn initialize(self, instance: Retained<Url>) -> Retained<Url> {
        // Other threads may be reading an instance that has a value, so it keeps that.
        _ = instance.parsed.set(self);
        instance
    }

    #[inline]
    pub(crate) fn into_url(self) -> Retained<Url> {
        self.initialize(Url::allocate())
    }
}

impl Url {
    /// The text that it was made from, which is relative if it has a base.
    #[inline]
    pub(crate) fn string(&self) -> Retained<Str> {
        (self.parsed.get()).map_or_else(Str::empty, |parsed| parsed.string.clone())
    }

    #[inline]
    pub(crate) fn base(&self) -> Option<&Self> {
        self.parsed.get()?.base.as_deref()
    }

    pub(crate) fn bytes(&self) -> Result<Retained<Data>> {
        let original = self.parsed.get().and_then(|parsed| parsed.original.clone());
        original.map_or_else(|| Data::new(ascii(self.string().view().text())), Ok)
    }

    /// Calls `read` with the URL's own components, whatever its base has.
    #[inline(always)]
    pub(super) fn read<R>(&self, read: impl FnOnce(Parts) -> R) -> R {
        let contents = self
            .parsed
            .get()
            .map(|parsed| (parsed.string.view(), &parsed.layout));
        read(match &contents {
            Some((contents, layout)) => layout.parts(ascii(contents.text())),
            None => Layout::EMPTY.parts(b""),
        })
    }

    /// The same with those of the absolute URL.
    #[inline(always)]
    pub(super) fn read_absolute<R>(&self, read: impl FnOnce(Parts) -> Result<R>) -> Result<R> {
        let resolved = self.base().map(|_| self.absolute()).transpose()?;
        resolved.as_deref().unwrap_or(self).read(read)
    }

    pub(crate) fn absolute_string(&self) -> Result<Retained<Str>> {
        let Some(base) = self.base() else {
            return Ok(self.string());
        };
        if let Some(resolved) = self.resolved_string.get() {
            return Ok(resolved);
        }
        let resolved = match self.resolve_by_appending(base) {
            Some(resolved) => resolved?,
            None => self
                .read(|own| base.read(|base| paths::resolve(own, base)))?
                .finish()?,
        };
        self.resolved_string.set(Some(resolved.clone()));
        Ok(resolved)
    }

    /// Most relative URLs are a path, and resolve to a start of the base's text and all of their own.
    #[inline]
    fn resolve_by_appending(&self, base: &Self) -> Option<Result<Retained<Str>>> {
        let (own, base) = (self.parsed.get()?, base.parsed.get()?);
        if own.layout.range(Host).is_some() || base.layout.range(Host).is_none() {
            return None;
        }
        let (own_text, base_text) = (own.string.view(), base.string.view());
        let (own_text, base_text) = (ascii(own_text.text()), ascii(base_text.text()));
        let base_path = base.layout.range(Path)?;
        let path = &own_text[own.layout.range(Path)?];
        let end = base_path.start + paths::kept_by_appending(&base_text[base_path], path)?;
        Some(Str::joined([&base_text[..end], own_text].map(Text::Ascii)))
    }

    pub(crate) fn absolute(&self) -> Result<Retained<Self>> {
        if self.base().is_none() {
            return Ok(self.retain());
        }
        if let Some(resolved) = self.resolved.get() {
            return Ok(resolved);
        }
        let resolved = Parsed::of_valid(self.absolute_string()?)
            .ok_or(crate::object::NoMemory)?
            .into_url();
        self.resolved.set(Some(resolved.clone()));
        Ok(resolved)
    }

    pub(crate) fn is_file(&self) -> bool {
        self.base().unwrap_or(self).read(|parts| parts.is_file())
    }

    /// The path of a URL that has no scheme and no host.
    #[cfg(feature = "files")]
    pub(crate) fn bare_path(&self) -> Result<Option<Retained<Str>>> {
        self.read_absolute(|parts| {
            if parts.get(Scheme).is_some() || parts.has_authority() {
                return Ok(None);
            }
            parts.path_as_text(true)
        })
    }

    pub(crate) fn is_hierarchical(&self) -> bool {
        self.read(|parts| parts.is_hierarchical())
    }

    pub(crate) fn has_directory_path(&self) -> bool {
        match (
            self.read(|parts| {
                (
                    parts.path().is_empty() && !parts.has_authority(),
                    paths::is_directory(parts.path()),
                )
            }),
            self.base(),
        ) {
            ((true, _), Some(base)) => base.has_directory_path(),
            ((_, is_directory), _) => is_directory,
        }
    }

    /// A component of the absolute URL, with its escapes.
    #[inline(always)]
    pub(crate) fn escaped(&self, component: Component) -> Result<Option<Retained<Str>>> {
        self.read_absolute(|parts| {
            let bytes = parts
                .get(component)
                .filter(|_| component == Scheme || parts.is_hierarchical());
            bytes.map(|bytes| Str::new(Text::Ascii(bytes))).transpose()
        })
    }

    pub(crate) fn user(&self) -> Result<Option<Retained<Str>>> {
        self.read_absolute(|parts| parts.get(User).map_or(Ok(None), decoded))
    }

    /// An address comes without its brackets.
    pub(crate) fn host(&self) -> Result<Option<Retained<Str>>> {
        self.read_absolute(|parts| match parts.get(Host) {
            Some([b'[', host @ .., b']']) => decoded(host),
            Some(host) if parts.has_location() => decoded(host),
            _ => Ok(None),
        })
    }

    pub(crate) fn port(&self) -> Result<Option<i32>> {
        self.read_absolute(|parts| {
            Ok(parts
                .get(Port)
                .and_then(|port| str::from_utf8(port).ok()?.parse().ok()))
        })
    }

    /// The absolute URL's path, without escapes or a trailing slash.
    pub(crate) fn path(&self) -> Result<Option<Retained<Str>>> {
        self.read_absolute(|parts| parts.path_as_text(parts.is_file()))
    }

    pub(crate) fn relative_path(&self) -> Result<Option<Retained<Str>>> {
        self.read(|parts| parts.path_as_text(self.is_file()))
    }

    /// The part of the path's last name that `select` returns.
    pub(crate) fn of_last_component(
        &self,
        select: impl FnOnce(Text) -> Text,
    ) -> Result<Option<Retained<Str>>> {
        let name = self.read_absolute(|parts| match parts.path_if_any() {
            Some(whole) => path_string(
                ascii(path::last_component(Text::Ascii(whole))),
                parts.is_file(),
            ),
            None => Ok(None),
        })?;
        name.map(|name| {
            let contents = name.view();
            match select(contents.text()) {
                part if part.len() == name.len() => Ok(name.clone()),
                part => Str::new(part),
            }
        })
        .transpose()
    }

    /// The same URL with the path that `change` makes of its own. `None` if it has no path.
    fn changing_path(&self, change: impl FnOnce(&[u8]) -> Builder) -> Result<Option<Parsed>> {
        self.read(|parts| {
            let Some(path) = parts.path_if_any().map(change) else {
                return Ok(None);
            };
            self.derive(parts.with(Path, Some(ascii(path.complete()?))))
        })
    }

    fn derive(&self, parts: Parts) -> Result<Option<Parsed>> {
        let parsed = Parsed::from_valid(&parts.join())?;
        parsed
            .map(|parsed| parsed.relative_to(self.base()))
            .transpose()
    }

    pub(crate) fn appending_component(
        &self,
        name: &Str,
        is_directory: bool,
    ) -> Result<Option<Parsed>> {
        with_path_bytes(name, |name| {
            self.changing_path(|path| paths::with_component(path, name, is_directory))
        })
    }

    pub(crate) fn deleting_last_component(&self) -> Result<Option<Parsed>> {
        self.changing_path(paths::without_last_component)
    }

    /// `None` if there is no path to extend, or the text cannot be an extension.
    pub(crate) fn appending_extension(&self, extension: &Str) -> Result<Option<Parsed>> {
        if extension.len() == 0 {
            return self.read(|parts| self.derive(parts));
        }
        let is_extension =
            path::with_extension(Text::Ascii(b"name"), extension.try_view()?.text()).is_some();
        if !is_extension || self.read(|parts| parts.path().is_empty()) {
            return Ok(None);
        }
        with_utf8(extension, |extension| {
            self.changing_path(|path| paths::with_extension(path, extension))
        })
    }

    pub(crate) fn deleting_extension(&self) -> Result<Option<Parsed>> {
        self.changing_path(paths::without_extension)
    }

    /// Without dot segments. A path straight after the scheme gains an empty host.
    pub(crate) fn standardized(&self) -> Result<Option<Parsed>> {
        self.read(|parts| {
            if !parts.is_hierarchical() {
                return self.derive(parts);
            }
            let path = paths::without_dots(parts.path(), Dots::Standardize);
            let host = parts.get(Host).or(parts.get(Scheme).and(Some(b"")));
            self.derive(
                parts
                    .with(Host, host)
                    .with(Path, Some(ascii(path.complete()?))),
            )
        })
    }

    /// What follows the scheme and its colon.
    pub(crate) fn after_scheme(&self) -> Result<Retained<Str>> {
        let (start, has_empty_authority) = self.read(|parts| {
            (
                parts.get(Scheme).map(|scheme| scheme.len() + 1),
                parts.has_authority() && !parts.has_location(),
            )
        });
        let start = start.map_or(0, |start| start + 2 * usize::from(has_empty_authority));
        self.string().substring(start..)
    }

    /// One of the URL's own components with its escapes, or for `Host` its whole authority.
    #[cfg(feature = "core-foundation")]
    pub(crate) fn own_span(&self, component: Component) -> Option<std::ops::Range<usize>> {
        let layout = &self.parsed.get()?.layout;
        let is_there = self.read(|parts| match component {
            Host => parts.has_location(),
            Path => parts.path_if_any().is_some(),
            _ => parts.is_hierarchical(),
        });
        let range = layout.range(component).filter(|_| is_there)?;
        Some(match component {
            Host => layout.range(User).unwrap_or(range).start..layout.range(Path)?.start,
            _ => range,
        })
    }
}

/// NSURL is older than RFC 3986, and has RFC 1808's idea of which components there are.
impl<'a> Parts<'a> {
    pub(super) fn is_file(&self) -> bool {
        self.get(Scheme)
            .is_some_and(|scheme| scheme.eq_ignore_ascii_case(b"file"))
    }

    /// One that is not, such as `mailto:me`, has nothing but a scheme.
    fn is_hierarchical(&self) -> bool {
        self.get(Scheme).is_none() || self.has_authority() || self.path().starts_with(b"/")
    }

    /// Whether there is an authority, and it is not empty.
    fn has_location(&self) -> bool {
        self.get(Host).is_some_and(|host| !host.is_empty())
            || self.get(User).or(self.get(Port)).is_some()
    }

    /// An empty path counts only after a location.
    pub(super) fn path_if_any(&self) -> Option<&'a [u8]> {
        let is_there = self.has_location() || self.is_hierarchical() && !self.path().is_empty();
        is_there.then(|| self.path())
    }

    fn path_as_text(&self, is_file: bool) -> Result<Option<Retained<Str>>> {
        self.path_if_any().map_or(Ok(None), |path| {
            path_string(paths::without_trailing_slash(path), is_file)
        })
    }
}

impl Equality for Url {
    fn equals(&self, other: &Self) -> Result<bool> {
        let same_text = |left: &Self, right: &Self| left.string().equals(&right.string());
        Ok(same_text(self, other)
            && match (self.base(), other.base()) {
                (Some(left), Some(right)) => same_text(left, right),
                (left, right) => left.is_none() && right.is_none(),
            })
    }

    fn hash(&self) -> usize {
        self.string().hash()
    }
}
