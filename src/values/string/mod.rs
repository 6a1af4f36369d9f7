//! Strings: tagged, constant, counted, or a user's subclass of `NSString`.
//!
//! Whatever the representation, an operation takes a [`Text`] of it and calls into [`text`].

mod borrows;
mod constant;
mod contents;
mod edit;
mod flags;
mod gap;
mod heap;
mod identity;
#[cfg(feature = "core-foundation")]
mod intern;
mod key;
mod operations;
mod pieces;
mod subclass;
pub(crate) mod text;

use std::fmt;
use std::ops::{Range, RangeBounds};

use constant::Constant;
pub(crate) use constant::Literal;
use heap::Heap;
#[cfg(feature = "core-foundation")]
pub(crate) use intern::interned;
pub(crate) use key::KnownKey;
pub(crate) use operations::array_of;
use text::bytes;
pub(crate) use text::{Builder, Options, Text};

use super::kind::Taggable;
use super::{Cause, Error, Kind, Result, no_memory, range};
use crate::class::{Flags, tags};
use crate::object::{BuiltinClass, NoMemory, Object, Retained, View, class, traced};
use crate::tagged::{Tag, live, string as packed};

class! {
    /// A string of any representation.
    pub(crate) struct Str("NSString"): Object, if |object| Stored::of(object).is_some();
}
class! {
    /// As on Apple's systems, the counted and constant strings descend from it, mutable or not.
    pub(crate) struct MutableStr("NSMutableString"): Str;
}
class! { pub(crate) sealed(Kind::TaggedString) struct TaggedString("NSTaggedPointerString"): Str {} }
class! { pub(crate) sealed(Kind::String) struct HeapString("__NSCFString"): MutableStr { heap: Heap } }
class! {
    pub(crate) sealed(Kind::ConstantString) struct ConstantString("__NSCFConstantString" as "__CFConstantStringClassReference"): HeapString {
        constant: Constant,
    }
}
traced! { Heap {}, Constant {} }

pub(crate) fn start() {
    tags::reserve(Tag::STRING, TaggedString::CLASS);
}

/// The representations that can be read without a message.
#[derive(Clone, Copy)]
enum Stored<'a> {
    Tagged(u64),
    Heap(&'a Heap),
    Constant(&'a Constant),
}

impl<'a> Stored<'a> {
    #[inline(always)]
    fn of(object: &'a Object) -> Option<Self> {
        if object.is_tagged() {
            return live::payload_of(Tag::STRING, object.bits()).map(Self::Tagged);
        }
        let heap = HeapString::of(object).map(|string| Self::Heap(&string.heap));
        heap.or_else(|| ConstantString::of(object).map(|string| Self::Constant(&string.constant)))
    }
}

impl Str {
    #[inline]
    pub(crate) fn empty() -> Retained<Self> {
        static EMPTY: Literal = Literal::new(c"");
        EMPTY.as_str().retain()
    }

    /// An immutable string, in the smallest representation that holds the text.
    #[inline(always)]
    pub(crate) fn new(text: Text) -> Result<Retained<Self>> {
        Ok(match text {
            Text::Ascii(ascii) => Self::from_ascii(ascii),
            Text::Wide(units) => Self::from_units(units),
        }?)
    }

    /// As [`Self::new`] or [`Self::new_mutable`], with an error that takes no memory to make.
    #[cfg(feature = "json")]
    #[inline(always)]
    pub(crate) fn try_new(
        text: Text,
        mutability: super::collection::Mutability,
    ) -> Result<Retained<Self>, NoMemory> {
        match text {
            _ if mutability == super::collection::Mutability::Mutable => heap::mutable(text.into()),
            Text::Ascii(ascii) => Self::from_ascii(ascii),
            Text::Wide(units) => Self::from_units(units),
        }
    }

    fn from_ascii(ascii: &[u8]) -> Result<Retained<Self>, NoMemory> {
        Self::without_allocating(ascii).map_or_else(|| heap::narrow([Text::Ascii(ascii)]), Ok)
    }

    fn from_units(units: &[u16]) -> Result<Retained<Self>, NoMemory> {
        let text = Text::Wide(units);
        if units.len() <= bytes::FEW {
            bytes::with_narrowed(units, Self::from_ascii).unwrap_or_else(|| heap::wide([text]))
        } else if text.is_ascii() {
            heap::narrow([text])
        } else {
            heap::wide([text])
        }
    }

    /// An immutable string of the parts in a row.
    #[inline]
    pub(crate) fn joined<const N: usize>(parts: [Text; N]) -> Result<Retained<Self>> {
        if !parts.iter().all(|part| part.is_ascii()) {
            return Ok(heap::wide(parts)?);
        }
        let length: usize = parts.iter().map(|part| part.len()).sum();
        if length > packed::MAX_LEN {
            return Ok(heap::narrow(parts)?);
        }
        let (mut ascii, mut next) = ([0; packed::MAX_LEN], 0);
        for part in parts {
            for unit in part.units() {
                ascii[next] = unit as u8;
                next += 1;
            }
        }
        Ok(Self::from_ascii(&ascii[..length])?)
    }

    /// As [`Self::new`], for text in a block that the string takes over. Like Apple's, it keeps the
    /// block unless the text has a smaller form. After an error, the caller still owns it.
    ///
    /// # Safety
    /// The text starts a block from `malloc`, which nothing else will change or free.
    pub(crate) unsafe fn adopting(text: Text) -> Result<Retained<Self>> {
        let has_smaller_form = match text {
            Text::Ascii(ascii) => Self::without_allocating(ascii).is_some(),
            Text::Wide(_) => text.is_ascii(),
        };
        let block = std::ptr::with_exposed_provenance_mut(text.address());
        // SAFETY: as the caller promises.
        unsafe {
            match has_smaller_form {
                true => Self::new(text).inspect(|_| libc::free(block)),
                false => Ok(heap::adopting(text)?),
            }
        }
    }

    /// The string of these bytes, if it is tagged or empty.
    #[inline(always)]
    fn without_allocating(bytes: &[u8]) -> Option<Retained<Self>> {
        if bytes.is_empty() {
            return Some(Self::empty());
        }
        Self::with_payload(packed::encode(bytes)?)
    }

    /// `None` unless the bytes are UTF-8.
    #[inline]
    pub(crate) fn from_utf8(utf8: &[u8]) -> Result<Option<Retained<Self>>> {
        if utf8.len() <= packed::MAX_LEN
            && let Some(short) = Self::without_allocating(utf8)
        {
            return Ok(Some(short));
        }
        Self::allocate_utf8(utf8)
    }

    #[inline(never)]
    fn allocate_utf8(utf8: &[u8]) -> Result<Option<Retained<Self>>> {
        if bytes::is_ascii(utf8) {
            Ok(Some(heap::narrow([Text::Ascii(utf8)])?))
        } else {
            Self::transcode(utf8)
        }
    }

    #[inline(never)]
    fn transcode(utf8: &[u8]) -> Result<Option<Retained<Self>>> {
        let copy = |units: Builder| Ok(heap::wide([units.complete()?])?);
        Builder::from_utf8(utf8).map(copy).transpose()
    }

    /// For a name or a message, whose callers have no way to fail.
    pub(crate) fn from_str(string: &str) -> Retained<Self> {
        let made = Self::from_utf8(string.as_bytes()).ok().flatten();
        made.unwrap_or_else(|| no_memory::raise())
    }

    /// An immutable string of whatever `write` appends.
    #[inline]
    pub(crate) fn build(write: impl FnOnce(&mut Builder)) -> Result<Retained<Self>> {
        let mut text = Builder::new();
        write(&mut text);
        text.finish()
    }

    pub(crate) fn new_mutable(contents: Builder) -> Result<Retained<Self>> {
        Ok(heap::mutable(contents)?)
    }

    #[inline(always)]
    fn stored(&self) -> Option<Stored<'_>> {
        Stored::of(self)
    }

    /// Whether `object` is one of the library's own strings.
    #[inline(always)]
    pub(crate) fn is_stored(object: &Object) -> bool {
        Stored::of(object).is_some()
    }

    /// Whether the string is read by messages.
    #[inline(always)]
    pub(crate) fn is_subclass(&self) -> bool {
        self.stored().is_none()
    }

    /// Whether a message to the string may find a method of the program's.
    #[inline(always)]
    pub(crate) fn is_customized(&self) -> bool {
        let class = self.heap_class().unwrap_or(TaggedString::CLASS);
        class.flags().only(Flags::BUILTIN | Flags::PATCHED) != Flags::BUILTIN
    }

    /// Whether the string is the library's own, and can never change.
    #[inline(always)]
    pub(crate) fn is_immutable(&self) -> bool {
        Self::is_stored_immutable(self)
    }

    /// The same for any object.
    #[inline(always)]
    pub(crate) fn is_stored_immutable(object: &Object) -> bool {
        Stored::of(object)
            .is_some_and(|stored| !matches!(stored, Stored::Heap(heap) if heap.is_mutable()))
    }

    /// An immutable string with the same text: this one, if it is.
    #[inline]
    pub(crate) fn copy(&self) -> Result<Retained<Self>> {
        if self.is_immutable() {
            Ok(self.retain())
        } else {
            self.new_copy()
        }
    }

    /// An immutable string that is never this counted one. A program can tell the difference: it
    /// may associate a result with the string that it came from, which must not make a cycle.
    #[inline(never)]
    pub(crate) fn new_copy(&self) -> Result<Retained<Self>> {
        // SAFETY: it only copies.
        unsafe { self.glance(.., Self::new) }?
    }

    pub(crate) fn mutable_copy(&self) -> Result<Retained<Self>> {
        Self::new_mutable(self.try_view()?.text().into())
    }
}

impl Builder {
    #[inline]
    pub(crate) fn push_string(&mut self, string: &Str) {
        // SAFETY: it only copies, and no reference to a string's own builder leaves `Heap`.
        if unsafe { string.glance(.., |text| self.push(text)) }.is_err() {
            self.inherit_failure(&NoMemory.into());
        }
    }

    /// An immutable string with this text.
    #[inline]
    pub(crate) fn finish(&self) -> Result<Retained<Str>> {
        Str::new(self.complete()?)
    }
}

/// `range`, if it lies within a string of this length. The error has Apple's wording.
#[inline(always)]
pub(crate) fn within(range: &impl RangeBounds<usize>, length: usize) -> Result<Range<usize>> {
    let Range { start, end } = range::resolve(range, length);
    if start <= end && end <= length {
        Ok(start..end)
    } else {
        Err(beyond_end(start, end, length))
    }
}

#[cold]
fn beyond_end(start: usize, end: usize, length: usize) -> Error {
    match end.checked_sub(start) {
        Some(count) => out_of_bounds(format_args!("Range {{{start}, {count}}}"), length),
        None => out_of_bounds(format_args!("Index {start}"), length),
    }
}

#[cold]
fn out_of_bounds(place: fmt::Arguments, length: usize) -> Error {
    Error::new(
        Cause::Range,
        format_args!("{place} out of bounds; string length {length}"),
    )
}

/// Writes U+FFFD for each lone surrogate.
impl fmt::Display for Str {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.view().text().fmt(formatter)
    }
}
