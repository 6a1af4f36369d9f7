//! Character sets: the library's own, or a user's subclass of `NSCharacterSet`.

mod bitmap;
mod categories;
mod code_points;
mod standard;
mod storage;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

pub(crate) use code_points::{CODE_POINT_LIMIT, CodePointSet};
use code_points::{Fill, HASHED_WORDS, WORD_LIMIT, hash_words, word_by};
pub(crate) use standard::Standard;
pub(crate) use storage::Edit;
use storage::Storage;

use super::{Equality, Error, Kind, Result, messages};
use crate::object::immortal::Immortal;
use crate::object::{Object, Retained, View, class};

class! {
    /// A character set of any class.
    pub(crate) struct CharSet("NSCharacterSet"): Object, if |object| StoredCharSet::matches(object);
}
class! { pub(crate) struct MutableCharSet("NSMutableCharacterSet"): CharSet; }
class! {
    pub(crate) sealed(Kind::CharacterSet) struct StoredCharSet("__NSCFCharacterSet"): MutableCharSet { storage: Storage }
}

messages! {
    primitive fn has_unit(set: &CharSet, unit: u16) -> bool = "characterIsMember:";
    primitive fn has_code_point(set: &CharSet, point: u32) -> bool = "longCharacterIsMember:";
}

/// A caller's range, if it lies within Unicode.
pub(crate) fn code_points(range: Range<usize>) -> Result<Range<u32>> {
    match range.end <= CODE_POINT_LIMIT as usize {
        true => Ok(range.start as u32..range.end as u32),
        false => Err(Error::invalid("the range goes beyond Unicode")),
    }
}

impl CharSet {
    pub(crate) fn new(members: CodePointSet, is_mutable: bool) -> Retained<Self> {
        StoredCharSet::make(Storage::new(members, is_mutable)).upcast()
    }

    /// The one shared instance, made on first use and kept for ever.
    #[inline]
    pub(crate) fn standard(which: Standard) -> &'static Self {
        static SHARED: [Immortal<CharSet>; Standard::COUNT] =
            [const { Immortal::new() }; Standard::COUNT];
        SHARED[which as usize].get_or_make(|| Self::new(which.members(), false))
    }

    /// `None` for a subclass.
    #[inline(always)]
    fn storage(&self) -> Option<&Storage> {
        StoredCharSet::of(self).map(|set| &set.storage)
    }

    /// Whether the set is read by messages.
    #[inline(always)]
    pub(crate) fn is_subclass(&self) -> bool {
        self.storage().is_none()
    }

    #[inline(always)]
    pub(crate) fn contains(&self, point: u32) -> bool {
        (self.storage()).map_or_else(|| self.ask(point), |storage| storage.contains(point))
    }

    #[cold]
    fn ask(&self, point: u32) -> bool {
        match u16::try_from(point) {
            Ok(unit) => has_unit(self, unit),
            Err(_) => has_code_point(self, point),
        }
    }

    /// The members among ASCII characters, a bit each. `None` for a subclass.
    #[inline(always)]
    pub(crate) fn ascii_bits(&self) -> Option<[u64; 2]> {
        self.storage().map(Storage::ascii_bits)
    }

    /// [`Self::contains`] for a loop, during which the set stays as it is. It caches the answers for
    /// ASCII, and the latest run, since text seldom changes its script.
    #[inline]
    pub(crate) fn tester(&self) -> impl Fn(u32) -> bool {
        let ascii = self.ascii_bits();
        let latest = Cell::new((1, 0, Fill::EMPTY));
        #[inline(always)]
        move |point| match ascii
            .as_ref()
            .and_then(|bits| code_points::ascii_answer(bits, point))
        {
            Some(answer) => answer,
            None => self.test_beyond_ascii(point, &latest),
        }
    }

    #[inline(never)]
    fn test_beyond_ascii(&self, point: u32, latest: &Cell<(u32, u32, Fill)>) -> bool {
        match latest.get() {
            (first, last, fill) if (first..=last).contains(&point) => fill.contains(point),
            _ => self.test_in_another_run(point, latest),
        }
    }

    #[inline(never)]
    fn test_in_another_run(&self, point: u32, latest: &Cell<(u32, u32, Fill)>) -> bool {
        let Some(run @ (_, _, fill)) = self.storage().map(|storage| storage.run_around(point))
        else {
            return self.ask(point);
        };
        latest.set(run);
        fill.contains(point)
    }

    /// The members as they are now. A subclass is asked about every code point.
    #[inline]
    pub(crate) fn members(&self) -> Cow<'_, CodePointSet> {
        (self.storage()).map_or_else(|| Cow::Owned(self.ask_all()), Storage::members)
    }

    #[cold]
    fn ask_all(&self) -> CodePointSet {
        CodePointSet::from_words(0, (0..WORD_LIMIT).map(|index| self.ask_word(index)))
    }

    fn ask_word(&self, index: u32) -> u64 {
        word_by(index, |point| self.ask(point))
    }

    /// The class of every built-in set descends from the mutable one, so that does not tell.
    #[cfg(feature = "archives")]
    pub(crate) fn is_mutable(&self) -> bool {
        (self.storage()).map_or_else(|| MutableCharSet::matches(self), Storage::is_mutable)
    }

    pub(crate) fn copy(&self) -> Retained<Self> {
        match self.storage() {
            Some(storage) if !storage.is_mutable() => self.retain(),
            _ => Self::new(self.members().into_owned(), false),
        }
    }

    pub(crate) fn mutable_copy(&self) -> Retained<Self> {
        Self::new(self.members().into_owned(), true)
    }

    #[inline(always)]
    pub(crate) fn edit(&self, edit: Edit) -> Result<()> {
        self.storage().ok_or_else(Error::immutable)?.edit(edit)
    }
}

impl Equality for CharSet {
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.members() == other.members())
    }

    fn hash(&self) -> usize {
        let asked = || hash_words((0..HASHED_WORDS).map(|index| (index, self.ask_word(index))));
        self.storage().map_or_else(asked, Storage::hash)
    }
}
