//! This process's secrets.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::fatal;

/// Each use has a word of its own, so that one that leaks says nothing of the others.
#[derive(Clone, Copy)]
pub(crate) enum Secret {
    TagKey,
    TagPermutation,
    HeapAddress,
    HashSeed,
    HashMultiplier,
}

const COUNT: usize = Secret::HashMultiplier as usize + 1;

/// Written once at start-up, before any other thread uses the library.
static WORDS: [AtomicU64; COUNT] = [const { AtomicU64::new(0) }; COUNT];

impl Secret {
    #[inline(always)]
    pub(crate) fn get(self) -> u64 {
        WORDS[self as usize].load(Relaxed)
    }
}

pub(crate) fn start() {
    // SAFETY: the words take any bytes, and nothing reads them yet.
    if unsafe { libc::getentropy(WORDS.as_ptr().cast_mut().cast(), size_of_val(&WORDS)) } != 0 {
        fatal!(
            "the kernel gave no random bytes: {}",
            std::io::Error::last_os_error()
        );
    }
}
