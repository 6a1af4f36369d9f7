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
const TRAMPOLINES_PER_SHEET: usize = SHEET_SIZE / TRAMPOLINE_SIZE;

#[unsafe(naked)]
unsafe extern "C" fn template() {
    block_trampoline!(distance: SHEET_SIZE, invoke: offset_of!(Layout, invoke))
}

/// What a free trampoline calls: as much of a block as it reads.
static REMOVED: [extern "C" fn(); 3] = {
    extern "C" fn stop() {
        fatal!("a method was called after imp_removeBlock removed its block")
    }
    [stop; 3]
};

struct Sheet {
    start: usize,
    /// The references behind the slots. Leak checkers search the heap for them, but not a mapping.
    blocks: Box<[Option<Retained<Block>>]>,
}

pub(in crate::object) struct Trampolines {
    /// In order of address.
    sheets: Vec<Sheet>,
    unused: Vec<usize>,
}

pub(in crate::object) static TRAMPOLINES: Lock<Trampolines> = Lock::new(Trampolines {
    sheets: Vec::new(),
    unused: Vec::new(),
});

impl Trampolines {
    fn take_unused(&mut self) -> Option<usize> {
        if self.unused.is_empty() {
            let start = map_sheet()?;
            let blocks = vec![None; TRAMPOLINES_PER_SHEET].into();
            self.sheets
                .insert(self.sheets_up_to(start), Sheet { start, blocks });
            self.unused
                .extend((start..start + SHEET_SIZE).step_by(TRAMPOLINE_SIZE).rev());
        }
        self.unused.pop()
    }

    fn sheets_up_to(&self, address: usize) -> usize {
        self.sheets.partition_point(|sheet| sheet.start <= address)
    }

    /// The block of the trampoline that `method` enters, if it enters one.
    fn block(&mut self, method: usize) -> Option<&mut Option<Retained<Block>>> {
        let index = self.sheets_up_to(method).checked_sub(1)?;
        let sheet = &mut self.sheets[index];
        let is_entry = [0, TRAMPOLINE_STRET_ENTRY].contains(&(method % TRAMPOLINE_SIZE));
        sheet
            .blocks
            .get_mut((method - sheet.start) / TRAMPOLINE_SIZE)
            .filter(|_| is_entry)
    }
}

/// Makes the trampoline call `block`.
///
/// # Safety
/// It is a trampoline that the caller has taken, and `block` lasts until the next `aim`.
unsafe fn aim<T>(trampoline: usize, block: &T) {
    // SAFETY: its slot is there, and is never unmapped.
    unsafe { ptr::with_exposed_provenance_mut::<*const T>(trampoline + SHEET_SIZE).write(block) }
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
        file.write_all(&code.repeat(TRAMPOLINES_PER_SHEET)).ok()?;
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
    // SAFETY: the sheet keeps the block until `remove`.
    unsafe { aim(trampoline, &*block) };
    *trampolines.block(trampoline)? = Some(block);
    Some(trampoline + entry)
}

/// The block behind a method, which lasts until [`remove`].
pub(crate) fn block_of(method: usize) -> Option<*const Block> {
    TRAMPOLINES
        .lock()
        .block(method)?
        .as_deref()
        .map(ptr::from_ref)
}

/// Frees the trampoline, and gives up its block.
pub(crate) fn remove(method: usize) -> Option<Retained<Block>> {
    let mut trampolines = TRAMPOLINES.lock();
    let block = trampolines.block(method)?.take()?;
    let trampoline = method - method % TRAMPOLINE_SIZE;
    // SAFETY: it had a block, so it is a trampoline, and it is not yet up for reuse.
    unsafe { aim(trampoline, &REMOVED) };
    trampolines.unused.push(trampoline);
    Some(block)
}
