//! Keeping a mutable string's text valid while it is borrowed.
//!
//! A borrower may edit the string, or run a program's code that does. Such an edit moves the string
//! to a new buffer and retires the old one, which its last borrower frees.
//!
//! Threads may share a string only for reading. So the count alone is atomic, and orders nothing.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Builder;
use crate::sys::thread;

#[derive(Default)]
pub(super) struct Borrows {
    /// Of the current buffer.
    count: AtomicU32,
    /// Numbers the current buffer.
    generation: Cell<usize>,
    retired: Cell<Vec<Retired>>,
}

struct Retired {
    generation: usize,
    count: u32,
    _buffer: Builder,
}

/// While this lives, the buffer that was current at its start keeps its units.
pub(super) struct Borrow<'a> {
    borrows: &'a Borrows,
    generation: usize,
}

impl Borrows {
    #[inline(always)]
    pub(super) fn begin(&self) -> Borrow<'_> {
        self.add(1);
        Borrow {
            borrows: self,
            generation: self.generation.get(),
        }
    }

    #[inline(always)]
    fn add(&self, change: i32) {
        if thread::is_alone() {
            let count = self.count.load(Relaxed).wrapping_add_signed(change);
            self.count.store(count, Relaxed);
        } else {
            self.count.fetch_add(change.cast_unsigned(), Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn is_borrowed(&self) -> bool {
        self.count.load(Relaxed) != 0
    }

    /// Disposes of the current buffer, which another has replaced.
    pub(super) fn retire(&self, buffer: Builder) {
        if self.is_borrowed() {
            let mut retired = self.retired.take();
            retired.push(Retired {
                generation: self
                    .generation
                    .replace(self.generation.get().wrapping_add(1)),
                count: self.count.swap(0, Relaxed),
                _buffer: buffer,
            });
            self.retired.set(retired);
        }
    }

    #[cold]
    fn end_retired(&self, generation: usize) {
        let mut retired = self.retired.take();
        retired.retain_mut(|buffer| {
            buffer.count -= u32::from(buffer.generation == generation);
            buffer.count != 0
        });
        retired.shrink_to_fit();
        self.retired.set(retired);
    }
}

impl Drop for Borrow<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.generation == self.borrows.generation.get() {
            self.borrows.add(-1);
        } else {
            self.borrows.end_retired(self.generation);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_goes_with_its_last_borrower() {
        let borrows = Borrows::default();
        let kept = || {
            let retired = borrows.retired.take();
            let count = retired.len();
            borrows.retired.set(retired);
            count
        };
        let (first, second) = (borrows.begin(), borrows.begin());
        borrows.retire(Builder::new());
        borrows.retire(Builder::new());
        let third = borrows.begin();
        drop(first);
        assert_eq!(kept(), 1);
        drop(second);
        assert!(kept() == 0 && borrows.is_borrowed());
        drop(third);
        assert!(!borrows.is_borrowed());
    }
}
