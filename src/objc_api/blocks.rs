//! `<Block.h>`, the calls that clang makes for blocks, and blocks as methods.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;

use crate::object::block::captures::Capture;
use crate::object::block::{Block, trampoline};
use crate::object::{Object, Retained, View};

#[unsafe(no_mangle)]
extern "C-unwind" fn _Block_copy(block: Option<&Block>) -> Option<Retained<Block>> {
    block.map(Block::copy)
}

/// What ARC calls to own a block.
#[unsafe(no_mangle)]
extern "C-unwind" fn objc_retainBlock(block: Option<&Block>) -> Option<Retained<Block>> {
    _Block_copy(block)
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_release(block: Option<&Block>) {
    if let Some(block) = block {
        // SAFETY: the caller owns a reference, or the block is immortal.
        unsafe { block.as_object().release_raw() }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_assign(
    field: *mut *const c_void,
    value: *const c_void,
    flags: c_int,
) {
    // SAFETY: a copy helper passes a field of the new block, and flags that describe the value.
    unsafe { field.write(Capture::from_flags(flags).keep(value)) }
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn _Block_object_dispose(value: *const c_void, flags: c_int) {
    // SAFETY: the compiler pairs this with an assignment, or with a `__block` variable's scope.
    unsafe { Capture::from_flags(flags).let_go(value) }
}

#[unsafe(no_mangle)]
extern "C" fn Block_size(block: Option<&Block>) -> usize {
    block.map_or(0, Block::size)
}

#[unsafe(no_mangle)]
extern "C" fn _Block_signature(block: Option<&Block>) -> *const c_char {
    block
        .and_then(Block::signature)
        .map_or(ptr::null(), CStr::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn _Block_has_signature(block: Option<&Block>) -> bool {
    block.and_then(Block::signature).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn _Block_use_stret(block: Option<&Block>) -> bool {
    block.is_some_and(Block::returns_through_memory)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_implementationWithBlock(block: Option<&Object>) -> *const c_void {
    block
        .and_then(Object::cast)
        .and_then(trampoline::new)
        .map_or(ptr::null(), ptr::with_exposed_provenance)
}

#[unsafe(no_mangle)]
extern "C" fn imp_getBlock(method: *const c_void) -> *const Block {
    trampoline::block_of(method.addr()).unwrap_or(ptr::null())
}

#[unsafe(no_mangle)]
extern "C-unwind" fn imp_removeBlock(method: *const c_void) -> i8 {
    trampoline::remove(method.addr()).is_some().into()
}
