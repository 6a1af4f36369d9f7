//! A string as the key of a table: what can be said of it with no call.

use std::num::NonZeroU32;
use std::sync::atomic::Ordering::Relaxed;

use super::Stored;
use super::text::bytes;
use crate::object::Object;
use crate::tagged::string as packed;
use crate::values::spread;

/// A key whose hash is at hand.
#[derive(Clone, Copy)]
pub(crate) struct KnownKey<'a> {
    pub(crate) spread: u32,
    string: Option<Stored<'a>>,
}

impl<'a> KnownKey<'a> {
    /// `other_hash` speaks for what is not a built-in string. Each kind of key gets its own copy
    /// of `use_it`, which then has few enough cases to need no frame.
    #[inline(always)]
    pub(crate) fn with<R>(
        key: &'a Object,
        other_hash: impl FnOnce() -> Option<usize>,
        use_it: impl Fn(Self) -> Option<R>,
    ) -> Option<R> {
        let string = Stored::of(key);
        let known = |spread| Self { spread, string };
        match string {
            Some(Stored::Heap(heap)) => use_it(known(spread(heap.known_hash()?))),
            Some(Stored::Constant(constant)) => {
                use_it(known(NonZeroU32::new(constant.spread.load(Relaxed))?.get()))
            }
            _ => {
                let hash = string.and_then(Stored::known_hash).or_else(other_hash)?;
                use_it(Self {
                    spread: spread(hash),
                    string: None,
                })
            }
        }
    }

    /// A constant has no room for its whole hash, so it keeps this. Threads that race store the same.
    pub(crate) fn remember(key: &Object, spread: u32) {
        if let Some(Stored::Constant(constant)) = Stored::of(key) {
            constant.spread.store(spread, Relaxed);
        }
    }

    /// True only for equal strings, and for the usual ones that are not identical.
    #[inline(always)]
    pub(crate) fn evidently_equals(self, other: &Object) -> bool {
        #[inline(always)]
        fn are_same(first: Option<&[u8]>, second: Option<&[u8]>) -> bool {
            first.zip(second).is_some_and(|(first, second)| {
                (8..=32).contains(&first.len()) && bytes::equal(first, second)
            })
        }
        let Some(string) = self.string else {
            return false;
        };
        match (string, Stored::of(other)) {
            (Stored::Heap(heap), Some(Stored::Heap(other))) => {
                are_same(heap.ascii_inside(), other.ascii_inside())
            }
            (Stored::Constant(constant), Some(Stored::Heap(other))) => {
                are_same(constant.ascii(), other.ascii_inside())
            }
            (Stored::Constant(constant), Some(Stored::Tagged(payload))) => constant
                .ascii()
                .is_some_and(|ascii| ascii.len() < 8 && packed::encode(ascii) == Some(payload)),
            _ => false,
        }
    }
}
