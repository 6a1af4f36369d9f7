//! Runs of bytes.

mod buffer;
mod mutable;
pub(crate) mod text;

use std::ops::Range;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use memchr::memmem;

use super::{Kind, Result, hash_bytes};
use crate::class::{Builtin, Class, builtin_class, sel};
use crate::object::{Object, Retained, View, view_type};

pub(crate) use mutable::{CONCRETE_MUTABLE_DATA, MutableData, NS_MUTABLE_DATA};

builtin_class! {
    pub(crate) static NS_DATA = "NSData": NS_OBJECT;
    pub(crate) static CONCRETE_DATA = "NSConcreteData": NS_DATA, holds Fixed, kind Kind::Data;
}

view_type! {
    pub(crate) struct Data("NSData") = |object| matches!(object.kind(), Kind::Data | Kind::MutableData) || object.is_kind_of(&NS_DATA);
}

/// Bytes that never change.
#[repr(C)]
pub(crate) struct Fixed {
    /// `None` if they follow in the object itself.
    outside: Option<Box<Outside>>,
    length: usize,
    /// 0 until it is known. Threads that race to store it store the same.
    hash: AtomicUsize,
}

/// Bytes outside the object, and what keeps them alive.
struct Outside {
    start: NonNull<u8>,
    keeper: Keeper,
}

#[expect(dead_code, reason = "both are there to be dropped")]
enum Keeper {
    Vector(Vec<u8>),
    Lender(Lender),
}

impl Fixed {
    const fn new(outside: Option<Box<Outside>>, length: usize) -> Self {
        Self {
            outside,
            length,
            hash: AtomicUsize::new(0),
        }
    }

    /// Whether the program can still write to the bytes, as some do although they should not.
    fn is_lent(&self) -> bool {
        (self.outside.as_ref()).is_some_and(|outside| matches!(outside.keeper, Keeper::Lender(_)))
    }
}

/// Its first word is only a class, so it is immortal.
#[repr(C)]
struct Constant(&'static Class, Fixed);

// SAFETY: it has no outside bytes, and the rest is atomic or never changes.
unsafe impl Sync for Constant {}

static EMPTY: Constant = Constant(CONCRETE_DATA.class(), Fixed::new(None, 0));

/// Callers cast the bytes to their own types, so these are aligned as `malloc`'s are.
const TAIL: usize = Builtin::<Fixed>::PAYLOAD_OFFSET + size_of::<Fixed>();
const _: () = assert!(TAIL.is_multiple_of(align_of::<u128>()));

/// What keeps outside bytes alive. Dropping it gives them back.
pub(crate) struct Lender(Option<Box<dyn FnOnce()>>);

impl Lender {
    pub(crate) fn new(give_back: impl FnOnce() + 'static) -> Self {
        Self(Some(Box::new(give_back)))
    }
}

impl Drop for Lender {
    fn drop(&mut self) {
        if let Some(give_back) = self.0.take() {
            give_back();
        }
    }
}

impl Data {
    #[inline]
    pub(crate) fn empty() -> &'static Self {
        // SAFETY: it is laid out as an instance of its class, and lives for ever.
        unsafe { &*ptr::with_exposed_provenance(ptr::from_ref(&EMPTY).expose_provenance()) }
    }

    #[inline]
    pub(crate) fn new(bytes: &[u8]) -> Result<Retained<Self>> {
        if bytes.is_empty() {
            return Ok(Self::empty().retain());
        }
        let fixed = Fixed::new(None, bytes.len());
        let object = CONCRETE_DATA.make_with_tail(|| fixed, bytes.len())?;
        // SAFETY: the new object's tail has room for the bytes.
        unsafe {
            object
                .as_ptr()
                .add(TAIL)
                .as_ptr()
                .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Ok(object.cast_unchecked())
        }
    }

    /// Takes over a vector instead of copying it.
    pub(crate) fn from_vec(bytes: Vec<u8>) -> Retained<Self> {
        let run = NonNull::from(bytes.as_slice());
        // SAFETY: moving a vector leaves its bytes where they are.
        unsafe { Self::outside(run, Keeper::Vector(bytes)) }
    }

    /// # Safety
    /// The bytes stay readable until the lender is dropped.
    pub(crate) unsafe fn borrowing(bytes: NonNull<[u8]>, lender: Lender) -> Retained<Self> {
        // SAFETY: as the caller promises.
        unsafe { Self::outside(bytes, Keeper::Lender(lender)) }
    }

    /// # Safety
    /// The bytes stay readable until the keeper is dropped.
    unsafe fn outside(bytes: NonNull<[u8]>, keeper: Keeper) -> Retained<Self> {
        let start = bytes.cast();
        let fixed = Fixed::new(Some(Box::new(Outside { start, keeper })), bytes.len());
        // SAFETY: the class descends from NSData.
        unsafe { CONCRETE_DATA.make(fixed).cast_unchecked() }
    }

    /// Those of mutable data last until it changes, so keep them across no user code.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        let run = if let Some(fixed) = CONCRETE_DATA.payload(self) {
            let tail = self.as_ptr().as_ptr().wrapping_add(TAIL);
            let start = (fixed.outside.as_ref()).map_or(tail, |outside| outside.start.as_ptr());
            ptr::slice_from_raw_parts(start, fixed.length)
        } else {
            mutable::stored_bytes(self).unwrap_or_else(|| self.ask_subclass())
        };
        // SAFETY: each kind of storage keeps that many bytes there.
        unsafe { run.as_ref().unwrap_or_default() }
    }

    #[cold]
    fn ask_subclass(&self) -> *const [u8] {
        // SAFETY: both primitives take no argument, and return a word.
        unsafe {
            let length = self.send(sel!("length"), ());
            ptr::slice_from_raw_parts(self.send(sel!("bytes"), ()), length)
        }
    }

    /// The bytes of both. A subclass is asked first, since its code could change the other.
    pub(crate) fn bytes_with<'a>(&'a self, other: &'a Self) -> (&'a [u8], &'a [u8]) {
        if other.kind() == Kind::Other {
            let theirs = other.bytes();
            (self.bytes(), theirs)
        } else {
            (self.bytes(), other.bytes())
        }
    }

    pub(crate) fn equals_object(&self, other: &Object) -> bool {
        let both = other.cast().map(|other| self.bytes_with(other));
        both.is_some_and(|(own, theirs)| own == theirs)
    }

    pub(crate) fn hash(&self) -> usize {
        let Some(fixed) = CONCRETE_DATA.payload(self).filter(|fixed| !fixed.is_lent()) else {
            return hash_bytes(self.bytes());
        };
        let mut hash = fixed.hash.load(Relaxed);
        if hash == 0 {
            hash = hash_bytes(self.bytes());
            fixed.hash.store(hash, Relaxed);
        }
        hash
    }

    pub(crate) fn copy(&self) -> Result<Retained<Self>> {
        if self.kind() == Kind::Data {
            Ok(self.retain())
        } else {
            Self::new(self.bytes())
        }
    }
}

/// Where `needle` first or last lies in `haystack`, anywhere or just at that end. Nothing is never found.
pub(crate) fn find(
    haystack: &[u8],
    needle: &[u8],
    backwards: bool,
    anchored: bool,
) -> Option<Range<usize>> {
    let start = match (backwards, anchored) {
        _ if needle.is_empty() => None,
        (false, false) => memmem::find(haystack, needle),
        (true, false) => memmem::rfind(haystack, needle),
        (false, true) => haystack.starts_with(needle).then_some(0),
        (true, true) => haystack.strip_suffix(needle).map(<[u8]>::len),
    }?;
    Some(start..start + needle.len())
}
