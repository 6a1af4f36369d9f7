//! Equality and hashing, which give one answer whatever the representation.
//!
//! Text that could be tagged hashes as its payload, so that a tagged string is never unpacked.

use super::contents::Edits;
use super::text::bytes::with_narrowed;
use super::{Stored, Str, Text};
use crate::object::Object;
use crate::tagged::{Tag, live, string as packed};
use crate::values::{Result, hash_bytes, hash_word, no_memory};

/// Longer ASCII is hashed in pieces of this length, so that narrowing it never takes much memory.
const PIECE: usize = 4096;

#[inline]
fn hash_text(text: Text) -> usize {
    match text {
        Text::Ascii(ascii) if ascii.len() > PIECE => hash_pieces(ascii),
        Text::Ascii(ascii) => packed::encode(ascii).map_or_else(|| hash_bytes(ascii), hash_word),
        Text::Wide(units) => hash_wide(units),
    }
}

#[inline(never)]
fn hash_pieces(ascii: &[u8]) -> usize {
    ascii.chunks(PIECE).fold(0, add_piece)
}

fn add_piece(hash: usize, piece: &[u8]) -> usize {
    hash_word(hash as u64) ^ hash_bytes(piece)
}

#[inline(never)]
fn hash_wide(units: &[u16]) -> usize {
    let as_ascii = match units.len() {
        ..=PIECE => with_narrowed(units, |ascii| hash_text(Text::Ascii(ascii))),
        _ => (units.chunks(PIECE)).try_fold(0, |hash, piece| {
            with_narrowed(piece, |ascii| add_piece(hash, ascii))
        }),
    };
    as_ascii.unwrap_or_else(|| hash_bytes(bytemuck::cast_slice(units)))
}

impl Stored<'_> {
    #[inline(always)]
    pub(super) fn known_hash(self) -> Option<usize> {
        match self {
            Self::Tagged(payload) => Some(hash_word(payload)),
            Self::Heap(heap) => heap.known_hash(),
            Self::Constant(_) => None,
        }
    }
}

impl Str {
    /// The hash of the text. It does not ask a subclass for its own `hash`.
    #[inline(always)]
    pub(crate) fn hash(&self) -> usize {
        match self.stored() {
            Some(Stored::Tagged(payload)) => hash_word(payload),
            Some(Stored::Heap(heap)) => heap.known_hash().unwrap_or_else(|| self.compute_hash()),
            _ => self.compute_hash(),
        }
    }

    /// The same for any string. A subclass is copied, and that can fail.
    #[inline(always)]
    pub(crate) fn try_hash(&self) -> Result<usize> {
        match self.stored() {
            Some(_) => Ok(self.hash()),
            None => self.hash_subclass(),
        }
    }

    #[cold]
    fn hash_subclass(&self) -> Result<usize> {
        Ok(hash_text(self.try_view()?.text()))
    }

    #[inline(never)]
    fn compute_hash(&self) -> usize {
        let hash = self
            .immutable_text()
            .map_or_else(|| self.hash_by_view(), hash_text);
        if let Some(Stored::Heap(heap)) = self.stored() {
            heap.remember_hash(hash);
        }
        hash
    }

    #[inline(never)]
    fn hash_by_view(&self) -> usize {
        // SAFETY: it only reads.
        unsafe { self.glance(.., hash_text) }.unwrap_or_else(|_| no_memory::raise())
    }

    /// Whether the units are the same. It does not ask a subclass for its own `isEqual:`.
    #[inline(always)]
    pub(crate) fn equals(&self, other: &Str) -> bool {
        self.is(other) || !self.is_packed_like(other) && self.has_text_of(other)
    }

    /// Whether both are the library's tagged strings, in which each text has one form.
    #[inline(always)]
    fn is_packed_like(&self, other: &Object) -> bool {
        let is_packed = |object: &Object| live::payload_of(Tag::STRING, object.bits()).is_some();
        is_packed(self) && is_packed(other)
    }

    #[inline(never)]
    fn has_text_of(&self, other: &Str) -> bool {
        match (self.immutable_text(), other.immutable_text()) {
            (Some(left), Some(right)) => left == right,
            (Some(text), None) => other.equals_text_of(text, self),
            (None, Some(text)) => self.equals_text_of(text, other),
            (None, None) => self.equals_by_view(other),
        }
    }

    #[inline(always)]
    pub(crate) fn equals_object(&self, other: &Object) -> bool {
        self.is(other) || !self.is_packed_like(other) && self.has_text_of_object(other)
    }

    #[inline(never)]
    fn has_text_of_object(&self, other: &Object) -> bool {
        (other.cast_or_proxy()).is_some_and(|other| self.has_text_of(other))
    }

    /// For a string with no [`Self::immutable_text`], and the `text` of `other`.
    #[inline]
    fn equals_text_of(&self, text: Text, other: &Str) -> bool {
        match (self.stored(), text) {
            (Some(Stored::Tagged(payload)), Text::Ascii(ascii)) => {
                packed::len(payload) == ascii.len() && packs_to(ascii, payload)
            }
            _ => self.equals_by_view(other),
        }
    }

    #[inline(never)]
    fn equals_by_view(&self, other: &Str) -> bool {
        if let Some((own, others)) = self.stored().zip(other.stored()) {
            // SAFETY: it only reads.
            let view = |stored| unsafe { Stored::view_allowing(stored, Edits::Impossible) };
            return self.len() == other.len() && view(own).text() == view(others).text();
        }
        let length = self.len();
        let view = |string| Str::try_view_of_length(string, || length);
        length == other.len()
            && match (view(self), view(other)) {
                (Ok(own), Ok(others)) => own.text() == others.text(),
                // A subclass is too large to copy.
                _ => (0..length).all(|index| self.unit(index) == other.unit(index)),
            }
    }
}

#[inline(never)]
fn packs_to(ascii: &[u8], payload: u64) -> bool {
    packed::encode(ascii) == Some(payload)
}
