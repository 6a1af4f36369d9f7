//! Blocks as methods.
//!
//! A method is a bare address, so each block needs a few instructions of its own. They come in
//! sheets: identical trampolines, then as many slots, so that each trampoline finds its block a
//! fixed distance ahead. The code is mapped from a memory file, and is never writable.

use std::fs::File;
use std::io::Write;
use std::mem::offset_of;
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr;

use super::{Block, Layout};
use crate::arch::{TRAMPOLINE_SIZE, TRAMPOLINE_STRET_ENTRY, block_trampoline};
use crate::object::Retained;
use crate::sys::fatal;
use crate::sys::lock::Lock;

/// Of the code, and of the slots. It is a multiple of every page size.
const SHEET_SIZE: usize = 64 << 10;

#[unsafe(naked)]
unsafe extern "C" fn template() {
    block_trampoline!(distance: SHEET_SIZE, invoke: offset_of!(Layout, invoke))
}

#[repr(C)]
struct Slot {
    /// What the trampoline calls: the block, or once it is removed, [`REMOVED`].
    target: *const (),
    block: Option<Retained<Block>>,
}

/// As much of a block as a trampoline reads.
static REMOVED: [extern "C" fn(); 3] = {
    extern "C" fn stop() {
        fatal!("a method was called after imp_removeBlock removed its block")
    }
    [stop; 3]
};

pub(in crate::object) struct Trampolines {
    /// Their addresses, in order.
    sheets: Vec<usize>,
    unused: Vec<usize>,
}

pub(in crate::object) static TRAMPOLINES: Lock<Trampolines> = Lock::new(Trampolines {
    sheets: Vec::new(),
    unused: Vec::new(),
});

impl Trampolines {
    fn take_unused(&mut self) -> Option<usize> {
        if self.unused.is_empty() {
            let sheet = map_sheet()?;
            self.sheets
                .insert(self.sheets.partition_point(|&other| other < sheet), sheet);
            self.unused
                .extend((sheet..sheet + SHEET_SIZE).step_by(TRAMPOLINE_SIZE).rev());
        }
        self.unused.pop()
    }

    /// The slot of the trampoline that `method` enters, if it is one.
    fn slot(&mut self, method: usize) -> Option<&mut Slot> {
        let sheet = *self.sheets[..self.sheets.partition_point(|&sheet| sheet <= method)].last()?;
        let entry = method % TRAMPOLINE_SIZE;
        let is_trampoline =
            method - sheet < SHEET_SIZE && [0, TRAMPOLINE_STRET_ENTRY].contains(&entry);
        // SAFETY: slots start zeroed, are never unmapped, and are written only under the lock.
        is_trampoline
            .then(|| unsafe { &mut *ptr::with_exposed_provenance_mut(method - entry + SHEET_SIZE) })
    }
}

fn map_sheet() -> Option<usize> {
    use libc::{
        MAP_ANONYMOUS, MAP_FAILED, MAP_FIXED, MAP_PRIVATE, PROT_EXEC, PROT_READ, PROT_WRITE,
    };
    // SAFETY: the template has that many bytes, the descriptor is new, and the code is mapped over
    // memory that was mapped just before.
    unsafe {
        let code = std::slice::from_raw_parts(template as *const u8, TRAMPOLINE_SIZE);
        let descriptor = libc::memfd_create(c"objrt-trampolines".as_ptr(), libc::MFD_CLOEXEC);
        let mut file = (descriptor >= 0).then(|| File::from_raw_fd(descriptor))?;
        file.write_all(&code.repeat(SHEET_SIZE / TRAMPOLINE_SIZE))
            .ok()?;
        let sheet = libc::mmap(
            ptr::null_mut(),
            2 * SHEET_SIZE,
            PROT_READ | PROT_WRITE,
            MAP_PRIVATE | MAP_ANONYMOUS,
            -1,
            0,
        );
        if sheet == MAP_FAILED {
            return None;
        }
        if libc::mmap(
            sheet,
            SHEET_SIZE,
            PROT_READ | PROT_EXEC,
            MAP_PRIVATE | MAP_FIXED,
            file.as_raw_fd(),
            0,
        ) == MAP_FAILED
        {
            libc::munmap(sheet, 2 * SHEET_SIZE);
            return None;
        }
        Some(sheet.expose_provenance())
    }
}

/// The address of a method that calls a copy of `block`. `None` if the system refuses the memory.
pub(crate) fn new(block: &Block) -> Option<usize> {
    let block = block.copy();
    let entry = if block.returns_through_memory() {
        TRAMPOLINE_STRET_ENTRY
    } else {
        0
    };
    let mut trampolines = TRAMPOLINES.lock();
    let trampoline = trampolines.take_unused()?;
    *trampolines.slot(trampoline)? = Slot {
        target: ptr::from_ref(&*block).cast(),
        block: Some(block),
    };
    Some(trampoline + entry)
}

/// The block behind a method, which lasts until [`remove`].
pub(crate) fn block_of(method: usize) -> Option<*const Block> {
    TRAMPOLINES
        .lock()
        .slot(method)?
        .block
        .as_deref()
        .map(ptr::from_ref)
}

/// Frees the trampoline, and gives up its block.
pub(crate) fn remove(method: usize) -> Option<Retained<Block>> {
    let mut trampolines = TRAMPOLINES.lock();
    let slot = trampolines.slot(method)?;
    let block = slot.block.take()?;
    slot.target = REMOVED.as_ptr().cast();
    trampolines.unused.push(method - method % TRAMPOLINE_SIZE);
    Some(block)
}
