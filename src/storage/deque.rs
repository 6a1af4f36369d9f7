//! A sequence that grows and shrinks at both ends, and stays contiguous.
//!
//! `VecDeque` would not do: compiled `for`-`in` loops read the elements in place as one run, and
//! watch one word for changes. This is also three words, so that an array object takes 32 bytes.

use std::alloc::{self, Layout};
use std::mem::ManuallyDrop;
use std::ops::{Deref, Range};
use std::ptr::{self, NonNull};

const FIRST_CAPACITY: usize = 4;
/// A buffer of up to this many slots is not worth shrinking.
const SMALL_CAPACITY: usize = 32;
const MAX_CAPACITY: usize = u32::MAX as usize;

/// There is no room for more elements, and none can be had.
#[derive(Debug, PartialEq)]
pub(crate) struct Full;

/// One word that differs after every change to a deque: a count of changes, above the length.
/// It is always stored whole, since a load that spans two narrow stores waits for both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(transparent)]
pub(crate) struct Version(u64);

impl Version {
    /// For a collection of which nothing else is known.
    pub(crate) fn of_length(len: usize) -> Self {
        Self(len.min(MAX_CAPACITY) as u64)
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0 as u32 as usize
    }

    /// The version after a change that leaves that length.
    #[inline(always)]
    fn next(self, len: usize) -> Self {
        Self((self.0 | u64::from(u32::MAX)).wrapping_add(1) | len as u64)
    }
}

/// The buffer runs from `start - front` to `start + room`, and is allocated unless that is empty.
/// Exactly the first `version.len()` slots from `start` are initialised.
///
/// Removal hands the elements back, so that the caller chooses when their destructors run.
#[repr(C)]
pub(crate) struct Deque<T> {
    /// Not the first element, since Valgrind takes a pointer into the middle for a possible leak.
    buffer: NonNull<T>,
    version: Version,
    room: u32,
    front: u32,
}

impl<T> Deque<T> {
    pub(crate) const fn new() -> Self {
        const { assert!(size_of::<T>() != 0) };
        Self {
            buffer: NonNull::dangling(),
            version: Version(0),
            room: 0,
            front: 0,
        }
    }

    #[inline]
    pub(crate) fn with_capacity(capacity: usize) -> Result<Self, Full> {
        let mut deque = Self::new();
        deque.prepare(capacity)?;
        Ok(deque)
    }

    /// Gives a new deque its first buffer.
    #[inline(always)]
    pub(super) fn prepare(&mut self, capacity: usize) -> Result<(), Full> {
        match capacity > self.capacity() {
            true => self.reallocate(capacity),
            false => Ok(()),
        }
    }

    /// Collects `items`, allocating once if they know their number.
    #[inline]
    pub(crate) fn collect<E: From<Full>>(
        items: impl IntoIterator<Item = Result<T, E>>,
    ) -> Result<Self, E> {
        let items = items.into_iter();
        let mut deque = Self::with_capacity(items.size_hint().0)?;
        for item in items {
            deque.reserve(1)?;
            deque.push_reserved(item?);
        }
        Ok(deque)
    }

    #[inline(always)]
    pub(crate) fn version(&self) -> Version {
        self.version
    }

    /// Where the version lies, for a compiled loop to watch.
    #[inline(always)]
    pub(crate) fn version_word(&self) -> *const Version {
        &raw const self.version
    }

    /// The elements, for a change that keeps their number.
    #[inline]
    pub(crate) fn edit(&mut self) -> &mut [T] {
        self.set_len(self.len());
        // SAFETY: the first `len` slots are initialised.
        unsafe { NonNull::slice_from_raw_parts(self.start(), self.len()).as_mut() }
    }

    /// Makes sure that `extra` elements can be pushed.
    #[inline]
    pub(crate) fn reserve(&mut self, extra: usize) -> Result<(), Full> {
        if extra <= self.back() {
            Ok(())
        } else {
            self.make_room(0, extra)
        }
    }

    /// Appends, or gives the item back.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> Result<(), T> {
        match self.reserve(1) {
            Ok(()) => self.push_reserved(item),
            Err(Full) => return Err(item),
        }
        Ok(())
    }

    /// Appends into room that was reserved.
    #[inline(always)]
    pub(crate) fn push_reserved(&mut self, item: T) {
        // With nothing to drop on a panic, the item stays in registers.
        let (len, item) = (self.len(), ManuallyDrop::new(item));
        assert!(self.back() != 0);
        // SAFETY: the slot is inside the buffer, and vacant.
        unsafe { self.start().add(len).write(ManuallyDrop::into_inner(item)) };
        self.set_len(len + 1);
    }

    pub(crate) fn extend_cloned(&mut self, items: &[T]) -> Result<(), Full>
    where
        T: Clone,
    {
        self.reserve(items.len())?;
        let len = self.len();
        for (offset, item) in items.iter().enumerate() {
            // SAFETY: the slot was reserved, and is vacant.
            unsafe { self.start().add(len + offset).write(item.clone()) };
        }
        self.set_len(len + items.len());
        Ok(())
    }

    /// Inserts before `index`, or gives the item back.
    #[inline]
    pub(crate) fn insert(&mut self, index: usize, item: T) -> Result<(), T> {
        match self.open_gap(index, 1) {
            Ok(gap) => {
                // SAFETY: the gap is one vacant slot.
                unsafe { gap.write(item) };
                Ok(())
            }
            Err(Full) => Err(item),
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) -> T {
        // SAFETY: the slot is initialised, and is closed before anything can read it again.
        let item = unsafe {
            let item = ptr::read(&self[index]);
            self.close_gap(index..index + 1);
            item
        };
        self.shrink_if_sparse();
        item
    }

    /// Drops the elements from `len` on.
    pub(crate) fn truncate(&mut self, len: usize) {
        let rest = ptr::from_mut(&mut self.edit()[len..]);
        self.set_len(len);
        // SAFETY: they are initialised, and now lie beyond the length.
        unsafe { rest.drop_in_place() };
        self.shrink_if_sparse();
    }

    /// Replaces an element, and returns the old one.
    #[inline]
    pub(crate) fn set(&mut self, index: usize, item: T) -> T {
        std::mem::replace(&mut self.edit()[index], item)
    }

    #[inline]
    pub(crate) fn exchange(&mut self, first: usize, second: usize) {
        self.edit().swap(first, second);
    }

    /// Removes the elements in `runs`, which are in order, and puts them in the empty `removed`.
    pub(crate) fn remove_runs(
        &mut self,
        runs: &[Range<usize>],
        removed: &mut Self,
    ) -> Result<(), Full> {
        let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
            return Ok(());
        };
        let count = runs.iter().map(Range::len).sum();
        removed.reserve(count)?;
        // The survivors between the runs move down, which gathers the rest in one run.
        let (items, mut to) = (self.edit(), first.start);
        for from in runs.windows(2).flat_map(|pair| pair[0].end..pair[1].start) {
            items.swap(to, from);
            to += 1;
        }
        self.splice(to..last.end, removed)
    }

    /// Exchanges the elements in `range` with all those of `other`. Failure changes neither.
    pub(crate) fn splice(&mut self, range: Range<usize>, other: &mut Self) -> Result<(), Full> {
        let (old, new) = (self[range.clone()].len(), other.len());
        let common = old.min(new);
        let rest = range.start + common;
        // SAFETY: the surplus of the longer side moves into as many vacant slots of the shorter,
        // and leaves its own side's length at once.
        unsafe {
            if new > old {
                self.open_gap(rest, new - old)?
                    .copy_from(other.start().add(common), new - old);
                other.set_len(common);
            } else {
                other
                    .open_gap(common, old - new)?
                    .copy_from(self.start().add(rest), old - new);
                self.close_gap(rest..range.end);
            }
        }
        self.edit()[range.start..rest].swap_with_slice(&mut other.edit()[..common]);
        self.shrink_if_sparse();
        Ok(())
    }

    /// Takes the elements of `other` and returns the old ones, as one change.
    pub(crate) fn replace(&mut self, mut other: Self) -> Self {
        other.version = self.version.next(other.len());
        std::mem::replace(self, other)
    }

    #[inline(always)]
    fn start(&self) -> NonNull<T> {
        // SAFETY: `front` is within the capacity.
        unsafe { self.buffer.add(self.front as usize) }
    }

    fn back(&self) -> usize {
        self.room as usize - self.version.len()
    }

    fn capacity(&self) -> usize {
        self.front as usize + self.room as usize
    }

    fn set_len(&mut self, len: usize) {
        self.version = self.version.next(len);
    }

    /// Moves `start` within the buffer, and no element with it.
    fn set_front(&mut self, front: usize) {
        let capacity = self.capacity();
        assert!(front <= capacity);

        (self.front, self.room) = (front as u32, (capacity - front) as u32);
    }

    /// Moves the shorter side away from `index`. The caller must fill the `count` slots returned.
    #[inline]
    fn open_gap(&mut self, index: usize, count: usize) -> Result<NonNull<T>, Full> {
        let len = self.len();
        let after = self[index..].len();
        // SAFETY: the side that moves has been given `count` vacant slots to move into.
        unsafe {
            // Making room at the front moves everything, which pays only for an insertion near it.
            if index < after && (count <= self.front as usize || index <= len / 4) {
                if count > self.front as usize {
                    self.make_room(count, 0)?;
                }
                self.set_front(self.front as usize - count);
                shift(self.start().add(count), self.start(), index);
            } else {
                self.reserve(count)?;
                shift(
                    self.start().add(index),
                    self.start().add(index + count),
                    after,
                );
            }
            self.set_len(len + count);
            Ok(self.start().add(index))
        }
    }

    /// Moves the shorter side over `gap`, forgetting what was there.
    ///
    /// # Safety
    /// `gap` lies within the length.
    #[inline]
    unsafe fn close_gap(&mut self, gap: Range<usize>) {
        let (len, after) = (self.len(), self.len() - gap.end);
        // SAFETY: both sides and the gap lie within the length.
        unsafe {
            if gap.start < after {
                shift(self.start(), self.start().add(gap.len()), gap.start);
                self.set_front(self.front as usize + gap.len());
            } else {
                shift(
                    self.start().add(gap.end),
                    self.start().add(gap.start),
                    after,
                );
            }
        }
        self.set_len(len - gap.len());
    }

    /// Frees that many slots at one end. That end also gets at least half of the spare slots, which
    /// are in proportion to the length, so the moving costs constant time for each insertion.
    #[inline(never)]
    fn make_room(&mut self, front: usize, back: usize) -> Result<(), Full> {
        let (len, old_back) = (self.len(), self.back());
        let needed = len.checked_add(front + back).ok_or(Full)?;
        if needed.saturating_add(len / 2) > self.capacity() {
            let doubled = (self.capacity() * 2).clamp(FIRST_CAPACITY, MAX_CAPACITY);
            self.reallocate(doubled.max(needed))?;
        }
        let spare = self.capacity() - needed;
        let new_front = match front {
            0 => (self.front as usize).min(spare / 2),
            _ => front + spare - old_back.min(spare / 2),
        };
        if new_front != self.front as usize {
            let old_start = self.start();
            self.set_front(new_front);
            // SAFETY: `new_front + len` is within the capacity.
            unsafe { shift(old_start, self.start(), len) };
        }
        Ok(())
    }

    /// Halves the buffer or more once it is under a quarter full, which costs constant time for each
    /// removal.
    #[inline(always)]
    fn shrink_if_sparse(&mut self) {
        if self.capacity() > SMALL_CAPACITY.max(self.len() * 4) {
            self.shrink();
        }
    }

    /// It moves to a new buffer, since `realloc` may keep all of a large one's pages.
    #[cold]
    fn shrink(&mut self) {
        let len = self.len();
        let Ok(mut smaller) = Self::with_capacity((len * 2).max(SMALL_CAPACITY / 2)) else {
            return;
        };
        // SAFETY: the new buffer has room for the elements, which leave the old one's length at once.
        unsafe { smaller.start().copy_from_nonoverlapping(self.start(), len) };
        smaller.set_len(len);
        self.set_len(0);
        self.replace(smaller);
    }

    /// Lengthens the buffer at the back to `capacity` slots, which is not zero.
    #[inline]
    fn reallocate(&mut self, capacity: usize) -> Result<(), Full> {
        let room = u32::try_from(capacity).map_err(|_| Full)? - self.front;
        let layout = Layout::array::<T>(capacity).map_err(|_| Full)?;
        // SAFETY: the size is not zero, and `allocation` describes the old buffer.
        unsafe {
            let buffer = match self.allocation() {
                Some((old, old_layout)) => alloc::realloc(old, old_layout, layout.size()),
                None => alloc::alloc(layout),
            };
            self.buffer = NonNull::new(buffer).ok_or(Full)?.cast();
        }
        self.room = room;
        Ok(())
    }

    fn allocation(&self) -> Option<(*mut u8, Layout)> {
        let layout = Layout::array::<T>(self.capacity())
            .ok()
            .filter(|layout| layout.size() != 0)?;
        Some((self.buffer.as_ptr().cast(), layout))
    }
}

/// `memmove`, without the call when an end of the deque is all that changes.
///
/// # Safety
/// As for [`ptr::copy`].
#[inline]
unsafe fn shift<T>(from: NonNull<T>, to: NonNull<T>, count: usize) {
    if count != 0 {
        // SAFETY: the caller's promise.
        unsafe { to.copy_from(from, count) };
    }
}

// SAFETY: it owns its elements, as a vector does.
unsafe impl<T: Send> Send for Deque<T> {}

impl<T> Default for Deque<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Deref for Deque<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` slots are initialised.
        unsafe { NonNull::slice_from_raw_parts(self.start(), self.version.len()).as_ref() }
    }
}

impl<T> Drop for Deque<T> {
    #[inline]
    fn drop(&mut self) {
        struct Buffer(*mut u8, Layout);
        impl Drop for Buffer {
            #[inline]
            fn drop(&mut self) {
                // SAFETY: `allocation` described it, and its deque is gone.
                unsafe { alloc::dealloc(self.0, self.1) };
            }
        }
        // A guard, so that the buffer goes even if an element's destructor throws.
        let _buffer = self
            .allocation()
            .map(|(address, layout)| Buffer(address, layout));
        // SAFETY: the elements are initialised, and never read again.
        unsafe { ptr::drop_in_place(self.edit()) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use std::rc::Rc;

    proptest! {
        #![proptest_config(crate::property_tests::seeded(64))]
        #[test]
        fn follows_a_vec(steps in prop::collection::vec((0..8u8, 0..999usize, 0..9usize, 0..9usize), 0..300)) {
            let owners = Rc::new(());
            let mut serial = 0..;
            let mut fresh = || (serial.next().unwrap(), owners.clone());
            let (mut deque, mut model) = (Deque::new(), Vec::new());
            for (operation, place, old, new) in steps {
                let (len, before) = (model.len(), deque.version());
                let index = [0, len, place % (len + 1)][place % 3];
                match operation {
                    0..4 => {
                        let item = fresh();
                        model.insert(index, item.clone());
                        deque.insert(index, item).unwrap();
                    }
                    4..7 if len > 0 => {
                        let index = index.min(len - 1);
                        prop_assert_eq!(deque.remove(index), model.remove(index));
                    }
                    _ => {
                        let range = index..len.min(index + old);
                        let mut other = Deque::collect::<Full>((0..new).map(|_| Ok(fresh()))).unwrap();
                        let removed: Vec<_> = model.splice(range.clone(), other.to_vec()).collect();
                        deque.splice(range, &mut other).unwrap();
                        prop_assert_eq!(&*other, &*removed);
                    }
                }
                prop_assert_eq!(&*deque, &*model);
                prop_assert!(deque.capacity() <= SMALL_CAPACITY.max(4 * model.len()));
                prop_assert_ne!(deque.version(), before);
            }
            drop((deque, model));
            prop_assert_eq!(Rc::strong_count(&owners), 1);
        }
    }

    #[test]
    fn a_queue_in_either_direction_seldom_moves_and_stays_small() {
        const LEN: usize = 1023;
        for (enter, leave) in [(LEN, 0), (0, LEN)] {
            let mut deque = Deque::collect::<Full>((0..LEN).map(Ok)).unwrap();
            let mut moves = 0;
            for item in 0..100 * LEN {
                let before = deque.as_ptr().addr();
                deque.insert(enter, item).unwrap();
                deque.remove(leave);
                moves += usize::from(deque.as_ptr().addr().abs_diff(before) != size_of::<usize>());
            }
            assert!(moves <= 400, "{moves} moves");
            assert!(deque.capacity() <= 3 * LEN);
        }
    }

    #[test]
    fn draining_from_either_end_gives_memory_back() {
        for from_front in [true, false] {
            let mut deque = Deque::collect::<Full>((0..10_000).map(Ok)).unwrap();
            for left in (0..10_000).rev() {
                let (index, expected) = if from_front {
                    (0, 9_999 - left)
                } else {
                    (left, left)
                };
                assert_eq!(deque.remove(index), expected);
                assert!(deque.capacity() <= SMALL_CAPACITY.max(4 * left));
            }
        }
    }

    #[test]
    fn impossible_sizes_are_refused() {
        let mut deque = Deque::collect::<Full>([Ok(7u64)]).unwrap();
        for extra in [MAX_CAPACITY, usize::MAX - 1, usize::MAX] {
            assert_eq!(deque.reserve(extra), Err(Full));
        }
        assert_eq!(*deque, [7]);
    }
}
