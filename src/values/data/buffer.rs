//! The bytes of mutable data: a vector whose front can often go without moving the rest.

use std::collections::TryReserveError;
use std::ops::Deref;

/// Programs cast the bytes to structures, so they stay aligned as `malloc`'s.
const ALIGNMENT: usize = 16;

pub(crate) struct Buffer {
    vector: Vec<u8>,
    /// How many bytes at the front of the vector are gone.
    skipped: usize,
}

impl Buffer {
    pub(super) fn new(vector: Vec<u8>) -> Self {
        Self { vector, skipped: 0 }
    }

    /// The first byte, for the program to write through. It makes no reference to the bytes.
    #[inline]
    pub(super) fn start(&mut self) -> *mut u8 {
        self.vector.as_mut_ptr().wrapping_add(self.skipped)
    }

    /// How many bytes can be added without moving any.
    #[inline]
    pub(super) fn room(&self) -> usize {
        self.vector.capacity() - self.vector.len()
    }

    #[inline]
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        self.vector.extend_from_slice(bytes);
    }

    /// Cuts the bytes short, or adds zeros.
    #[inline]
    pub(super) fn resize(&mut self, length: usize) -> Result<(), TryReserveError> {
        if length == 0 {
            self.skipped = 0;
        }
        let end = length.saturating_add(self.skipped);
        self.vector
            .try_reserve(end.saturating_sub(self.vector.len()))?;
        self.vector.resize(end, 0);
        Ok(())
    }

    /// If the rest is still aligned, it moves down only once as much as that has gone.
    pub(super) fn remove_front(&mut self, count: usize) {
        let rest = self[count..].len();
        self.skipped += count;
        if rest <= self.skipped || !self.skipped.is_multiple_of(ALIGNMENT) {
            self.vector.drain(..std::mem::take(&mut self.skipped));
        }
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        self.vector.get(self.skipped..).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::property_tests::seeded(64))]
        #[test]
        fn follows_a_vec(steps in prop::collection::vec((0..6u8, 0..40usize), 0..200)) {
            let (mut buffer, mut model) = (Buffer::new(Vec::new()), Vec::new());
            let mut serial = (1..=u8::MAX).cycle();
            for (operation, count) in steps {
                match operation {
                    0..2 => {
                        let bytes = Vec::from_iter(serial.by_ref().take(count));
                        buffer.extend(&bytes);
                        model.extend(bytes);
                    }
                    2..5 => {
                        let count = model.len().min(if operation == 2 { count / 2 } else { ALIGNMENT });
                        buffer.remove_front(count);
                        model.drain(..count);
                    }
                    _ => {
                        buffer.resize(count).unwrap();
                        model.resize(count, 0);
                    }
                }
                prop_assert_eq!(&*buffer, &*model);
                prop_assert_eq!(buffer.skipped % ALIGNMENT, 0);
                prop_assert_eq!(buffer.start().cast_const(), buffer.as_ptr());
            }
        }
    }

    #[test]
    fn a_queue_seldom_moves_and_stays_small() {
        const LENGTH: usize = 1000;
        let (mut buffer, mut moves) = (Buffer::new(vec![0; LENGTH * ALIGNMENT]), 0);
        for _ in 0..100 * LENGTH {
            let before = buffer.start();
            buffer.extend(&[1; ALIGNMENT]);
            buffer.remove_front(ALIGNMENT);
            moves += usize::from(buffer.start() != before.wrapping_add(ALIGNMENT));
        }
        assert!(moves <= 102, "{moves} moves");
        assert!(buffer.vector.capacity() <= 4 * LENGTH * ALIGNMENT);
    }
}
