//! The atomics of the protocols that loom checks, so that it runs the real code.

#[cfg(loom)]
pub(crate) use loom::sync::atomic::AtomicUsize;
#[cfg(not(loom))]
pub(crate) use std::sync::atomic::AtomicUsize;
pub(crate) use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};

/// An `AtomicUsize` that a static can hold, which loom's own cannot be.
#[cfg(not(loom))]
pub(crate) type StaticWord = AtomicUsize;
#[cfg(loom)]
pub(crate) use super::model::StaticWord;

/// Goes between a `SeqCst` write and a `SeqCst` read that must not pass it. Real ones keep their
/// order unaided, but loom models that only for fences.
#[inline(always)]
pub(crate) fn between_seq_cst_accesses() {
    #[cfg(loom)]
    loom::sync::atomic::fence(SeqCst);
}

/// Keeps the compiler from swapping a store and a later load. The processor still may, and the caller
/// makes up for that with an alarm. loom has no time, so it gets a real fence.
#[inline(always)]
pub(crate) fn between_store_and_load() {
    std::sync::atomic::compiler_fence(SeqCst);
    between_seq_cst_accesses();
}
