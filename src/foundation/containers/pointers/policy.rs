//! How a collection owns, compares and describes its pointers.
//!
//! Every word that reaches a policy is the program's, which has promised by its choice of options
//! that the word is of that sort.

use std::sync::Arc;

use super::callbacks::{Callbacks, ValueCallbacks};
use super::item::{Item, Owned, Release, Word};
use super::personalities as standard;
use crate::object::{Object, View, traced};
use crate::values::collection::{Items, KeepAlive, KeyHashes, copy_of};
use crate::values::string::{Builder, Str};
use crate::values::{Error, Result, describe, equal, spread};

pub(super) type Size = unsafe extern "C-unwind" fn(Word) -> usize;
pub(super) type Hash = unsafe extern "C-unwind" fn(Word, Option<Size>) -> usize;
pub(super) type IsEqual = unsafe extern "C-unwind" fn(Word, Word, Option<Size>) -> i8;
pub(super) type Describe = unsafe extern "C-unwind" fn(Word) -> Word;
pub(super) type Acquire = unsafe extern "C-unwind" fn(Word, Option<Size>, i8) -> Word;
pub(super) type Relinquish = unsafe extern "C-unwind" fn(Word, Option<Size>);

/// `NSPointerFunctionsOptions`: a kind of memory, a personality, and a flag.
pub(super) mod options {
    pub(crate) const STRONG: usize = 0;
    pub(crate) const ZEROING_WEAK: usize = 1;
    pub(crate) const OPAQUE_MEMORY: usize = 2;
    pub(crate) const MALLOC: usize = 3;
    pub(crate) const VIRTUAL_MEMORY: usize = 4;
    pub(crate) const WEAK: usize = 5;

    pub(crate) const OBJECT: usize = 0 << 8;
    pub(crate) const OPAQUE: usize = 1 << 8;
    pub(crate) const OBJECT_POINTER: usize = 2 << 8;
    pub(crate) const C_STRING: usize = 3 << 8;
    pub(crate) const STRUCT: usize = 4 << 8;
    pub(crate) const INTEGER: usize = 5 << 8;

    pub(crate) const COPY_IN: usize = 1 << 16;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Memory {
    Strong,
    Weak,
    /// Whatever the functions do, which without any is nothing.
    Functions,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Equality {
    Address,
    Object,
    Functions,
}

/// Unless `memory` or `equality` says to call them, the functions only show the program what is done.
#[derive(Clone, Copy)]
pub(crate) struct Policy {
    pub(super) memory: Memory,
    pub(super) equality: Equality,
    pub(super) copies: bool,
    personality: usize,
    pub(super) has_write_barrier: bool,
    /// What cannot be a key.
    pub(super) no_key: Option<Word>,
    pub(super) hash: Option<Hash>,
    pub(super) is_equal: Option<IsEqual>,
    pub(super) size: Option<Size>,
    pub(super) describe: Option<Describe>,
    pub(super) acquire: Option<Acquire>,
    pub(super) relinquish: Option<Relinquish>,
    /// Stand in for the functions in a table that `NSCreateMapTable` or `NSCreateHashTable` made.
    callbacks: Callbacks,
}

traced! { Policy {} }

impl Policy {
    pub(super) const STRONG_OBJECTS: Self = Self {
        memory: Memory::Strong,
        equality: Equality::Object,
        personality: options::OBJECT,
        hash: Some(standard::object_hash),
        is_equal: Some(standard::objects_are_equal),
        describe: Some(standard::describe_object),
        acquire: Some(standard::acquire_object),
        relinquish: Some(standard::release_object),
        ..Self::OPAQUE
    };

    pub(super) const OPAQUE: Self = Self {
        memory: Memory::Functions,
        equality: Equality::Address,
        copies: false,
        personality: options::OPAQUE,
        has_write_barrier: false,
        no_key: Some(Word::NULL),
        hash: Some(standard::address_hash),
        is_equal: Some(standard::are_identical),
        size: None,
        describe: Some(standard::describe_address),
        acquire: None,
        relinquish: None,
        callbacks: Callbacks::NONE,
    };

    pub(super) fn from_options(bits: usize) -> Result<Self> {
        use options::*;
        let (memory, personality, copies) = (bits & 0xff, bits & 0xff00, bits & COPY_IN != 0);
        let refusal = || {
            Error::invalid(format_args!(
                "the pointer options {bits:#x} do not go together"
            ))
        };
        let mut this = Self {
            copies,
            ..Self::OPAQUE
        };
        match personality {
            OBJECT => {
                this = Self {
                    copies,
                    ..Self::STRONG_OBJECTS
                }
            }
            OBJECT_POINTER => this.describe = Some(standard::describe_object),
            OPAQUE => {}
            C_STRING => {
                this.hash = Some(standard::text_hash);
                this.is_equal = Some(standard::texts_are_equal);
                this.equality = Equality::Functions;
                this.describe = Some(standard::describe_text);
            }
            STRUCT => {
                this.hash = Some(standard::bytes_hash);
                this.is_equal = Some(standard::bytes_are_equal);
                this.equality = Equality::Functions;
            }
            INTEGER => {
                this.no_key = None;
                this.describe = Some(standard::describe_integer);
            }
            _ => return Err(refusal()),
        }
        (this.memory, this.acquire, this.relinquish) = match (personality, memory) {
            (OBJECT | OBJECT_POINTER, STRONG) => (
                Memory::Strong,
                Self::STRONG_OBJECTS.acquire,
                Self::STRONG_OBJECTS.relinquish,
            ),
            (OBJECT | OBJECT_POINTER | OPAQUE, WEAK | ZEROING_WEAK) => (Memory::Weak, None, None),
            (OBJECT | OBJECT_POINTER | INTEGER, OPAQUE_MEMORY) => (Memory::Functions, None, None),
            (OBJECT | OBJECT_POINTER | INTEGER, _) | (_, 6..) => return Err(refusal()),
            (C_STRING, _) if copies => (
                Memory::Functions,
                Some(standard::copy_text as Acquire),
                Some(standard::free as Relinquish),
            ),
            (STRUCT, _) | (OPAQUE, MALLOC | VIRTUAL_MEMORY) if copies => (
                Memory::Functions,
                Some(standard::copy_bytes as Acquire),
                Some(standard::free as Relinquish),
            ),
            (_, MALLOC) => (Memory::Functions, None, Some(standard::free as Relinquish)),
            _ => (Memory::Functions, None, None),
        };
        this.personality = personality;
        Ok(this)
    }

    /// The options that it stands for, if it holds objects strongly or weakly with the standard functions.
    #[cfg(feature = "archives")]
    pub(super) fn object_options(&self) -> Option<usize> {
        let memory = match self.memory {
            Memory::Strong => options::STRONG,
            Memory::Weak => options::WEAK,
            Memory::Functions => return None,
        };
        let personality = match self.equality {
            Equality::Object => options::OBJECT,
            Equality::Address => options::OBJECT_POINTER,
            Equality::Functions => return None,
        };
        Some(memory | personality | if self.copies { options::COPY_IN } else { 0 })
    }

    pub(super) fn from_callbacks(callbacks: Callbacks, no_key: Option<Word>) -> Self {
        let compares = callbacks.hash.is_some() || callbacks.is_equal.is_some();
        let equality = if compares {
            Equality::Functions
        } else {
            Equality::Address
        };
        Self {
            equality,
            no_key,
            callbacks,
            ..Self::OPAQUE
        }
    }

    pub(super) fn for_members(callbacks: Callbacks) -> Self {
        Self::from_callbacks(callbacks, Some(Word::NULL))
    }

    pub(super) fn for_values(callbacks: ValueCallbacks) -> Self {
        Self::from_callbacks(callbacks.into(), None)
    }

    /// Whether a collection that is given a pointer takes it over, with no reference or copy of its own.
    pub(super) fn takes_over(&self) -> bool {
        self.memory == Memory::Functions
            && self.acquire.is_none()
            && self.callbacks.retain.is_none()
    }

    #[inline(always)]
    pub(super) fn acquire(&self, owner: &Object, word: Word) -> Result<Item> {
        // SAFETY: it is used as an object only where the policy is for objects.
        Ok(match (self.memory, unsafe { word.as_object() }) {
            (Memory::Functions, _) if word == Word::NULL && self.no_key == Some(word) => Item::NULL,
            (Memory::Functions, _) => self.acquire_by_function(owner, word)?,
            (_, None) => Item::NULL,
            (Memory::Strong, Some(object)) if self.copies => Item::Strong(copy_of(object)?),
            (Memory::Strong, Some(object)) => Item::Strong(object.retain()),
            (Memory::Weak, Some(object)) => Item::weak(object),
        })
    }

    /// Keeps `owner` alive if acquiring the word may run user code.
    #[inline(always)]
    pub(super) fn guard(&self, owner: &Object, word: Word) -> Option<KeepAlive> {
        let runs_user_code = match self.memory {
            Memory::Functions => !self.takes_over(),
            // SAFETY: the policy is for objects.
            _ => self.copies || unsafe { word.as_object() }.is_some_and(Object::counts_itself),
        };
        runs_user_code.then(|| KeepAlive::new(owner))
    }

    fn acquire_by_function(&self, owner: &Object, mut word: Word) -> Result<Item> {
        if let Some(retain) = self.callbacks.retain {
            // SAFETY: the function is for this word.
            unsafe { retain(Word::of(owner), word) };
        } else if let Some(acquire) = self.acquire {
            // SAFETY: as above.
            word = unsafe { acquire(word, self.size, self.copies.into()) };
            if word == Word::NULL && self.no_key.is_some() {
                return Err(Error::invalid(
                    "the acquire function gave NULL: it lacks memory, or a size function",
                ));
            }
        }
        let release = match (self.callbacks.release, self.relinquish) {
            (Some(release), _) => Release::Callback(release, owner.bits().into()),
            (None, Some(relinquish)) => Release::Function(relinquish, self.size),
            (None, None) => return Ok(Item::Unowned(word)),
        };
        Ok(Item::Owned(Arc::new(Owned { word, release })))
    }

    /// Whether a copy of a collection holds the very same pointers, with no function to call for them.
    pub(super) fn copies_plainly(&self) -> bool {
        self.takes_over() || self.memory == Memory::Strong && !self.copies
    }

    /// What a copy of a collection holds in place of `item`, which is not weak.
    pub(super) fn duplicate(&self, owner: &Object, item: Item) -> Result<Item> {
        if self.takes_over() && matches!(item, Item::Owned(_)) {
            Ok(item.share())
        } else {
            self.acquire(owner, item.word())
        }
    }

    /// The word's hash, if that takes no user code.
    #[inline(always)]
    pub(super) fn direct_hash(&self, word: Word) -> Option<u32> {
        match self.equality {
            Equality::Address => Some(spread(word.0)),
            // SAFETY: the policy is for objects.
            Equality::Object => KeyHashes::direct(unsafe { word.as_object() }?),
            Equality::Functions => None,
        }
    }

    pub(super) fn hashes(&self, owner: &Object, word: Word) -> Result<KeyHashes> {
        // SAFETY: the policy is for this word.
        let hash = unsafe {
            match (
                self.equality,
                word.as_object(),
                self.callbacks.hash,
                self.hash,
            ) {
                (Equality::Object, Some(object), ..) => return KeyHashes::of(object),
                (_, _, Some(hash), _) => hash(Word::of(owner), word),
                (_, _, None, Some(hash)) => hash(word, self.size),
                (_, _, None, None) => word.0,
            }
        };
        Ok(KeyHashes {
            own: spread(hash),
            other: None,
        })
    }

    /// Whether the words of one policy may be shown to the other.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.personality == other.personality || self.is_for_objects() && other.is_for_objects()
    }

    fn is_for_objects(&self) -> bool {
        self.memory != Memory::Functions
            || matches!(self.personality, options::OBJECT | options::OBJECT_POINTER)
    }

    pub(super) fn is_plain_data(&self) -> bool {
        matches!(
            self.personality,
            options::C_STRING | options::STRUCT | options::INTEGER
        )
    }

    pub(super) fn are_equal(&self, owner: &Object, first: Word, second: Word) -> bool {
        if first == second
            || self
                .no_key
                .is_some_and(|none| none == first || none == second)
        {
            return first == second;
        }
        // SAFETY: the policy is for these words.
        unsafe {
            match (self.equality, self.callbacks.is_equal, self.is_equal) {
                (Equality::Object, ..) => (first.as_object().zip(second.as_object()))
                    .is_some_and(|(first, second)| equal(first, second)),
                (_, Some(is_equal), _) => is_equal(Word::of(owner), first, second) != 0,
                (_, None, Some(is_equal)) => is_equal(first, second, self.size) != 0,
                (_, None, None) => false,
            }
        }
    }

    /// The objects that the items are, for a caller who says that they are objects.
    pub(super) fn objects(&self, items: impl IntoIterator<Item = Item>) -> Result<Items> {
        if self.is_plain_data() {
            return Err(Error::invalid(
                "the collection holds C strings, structures or integers, and not objects",
            ));
        }
        let retain = |item| match item {
            Item::Strong(object) => Some(object),
            // SAFETY: as the program's call promises.
            other => unsafe { other.word().as_object() }.map(Object::retain),
        };
        Items::collect(items.into_iter().filter_map(retain).map(Ok))
    }

    pub(super) fn describe(&self, owner: &Object, word: Word, out: &mut Builder) {
        // SAFETY: the functions are for this word, and give a string or nil.
        let text = unsafe {
            match (self.callbacks.describe, self.describe) {
                _ if word == Word::NULL && self.no_key == Some(word) => None,
                (Some(describe), _) => describe(Word::of(owner), word).as_object(),
                (None, describe) => {
                    describe.unwrap_or(standard::describe_address)(word).as_object()
                }
            }
        };
        match text.filter(|text| Str::matches(text)) {
            Some(text) => describe(text, out),
            None => out.push_str("(null)"),
        }
    }
}
