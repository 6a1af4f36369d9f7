//! A word beside each cell, for a side table that would otherwise hash the cell's address.
//!
//! A page gets its notes a sheet at a time, as they are asked for, and loses them when it empties.
//! They are `malloc`'s memory, since a page empties in the middle of the allocator's own work.

use std::ptr::NonNull;

use super::STEP;
use super::arena::{self, PAGE, Page};
use crate::sys::fatal;

const SHEET: usize = 64;

type Sheet = [usize; SHEET];
type Sheets = [Option<NonNull<Sheet>>; PAGE / STEP / SHEET];

/// One page's notes.
pub(super) struct Notes(Option<NonNull<Sheets>>);

/// The place of one cell's note.
pub(crate) struct Note {
    notes: *mut Notes,
    index: usize,
}

impl Note {
    /// `None` unless a cell starts at `address`.
    ///
    /// # Safety
    /// The memory there is live. While the note is in use, no other of the same page is.
    #[inline(always)]
    pub(crate) unsafe fn of(address: usize) -> Option<Self> {
        // SAFETY: the address is in a page.
        let page = arena::contains(address).then(|| unsafe { arena::page_of(address) })?;
        let (offset, size) = ((address % PAGE) as u32, page.size().bytes() as u32);
        offset.is_multiple_of(size).then(|| Self {
            notes: page.notes.get(),
            index: (offset / size) as usize,
        })
    }

    /// The word, unless it is sure to be 0.
    #[inline(always)]
    pub(crate) fn find<'a>(&self) -> Option<&'a mut usize> {
        // SAFETY: the page's notes are ours for now, and last as long as the cell.
        unsafe {
            Some(&mut (*self.notes).0?.as_ref()[self.index / SHEET]?.as_mut()[self.index % SHEET])
        }
    }

    /// The word, which starts as 0 and must be 0 again before the cell is freed.
    #[inline(always)]
    pub(crate) fn find_or_add<'a>(&self) -> &'a mut usize {
        // SAFETY: as in `find`. All zeros are valid for both kinds of array.
        unsafe {
            let sheets = (*self.notes).0.get_or_insert_with(zeroed).as_mut();
            &mut sheets[self.index / SHEET]
                .get_or_insert_with(zeroed)
                .as_mut()[self.index % SHEET]
        }
    }
}

#[cold]
fn zeroed<T>() -> NonNull<T> {
    // SAFETY: it accepts any size.
    NonNull::new(unsafe { libc::calloc(1, size_of::<T>()) }.cast())
        .unwrap_or_else(|| fatal!("out of memory for a side table"))
}

/// # Safety
/// The page has no live cell, and is the caller's.
pub(super) unsafe fn discard(page: &Page) {
    // SAFETY: with no live cell, nobody has a note of the page.
    unsafe {
        if let Some(sheets) = (*page.notes.get()).0.take() {
            for sheet in sheets.as_ref().iter().flatten() {
                libc::free(sheet.as_ptr().cast());
            }
            libc::free(sheets.as_ptr().cast());
        }
    }
}
