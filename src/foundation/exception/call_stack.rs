//! Where an exception was thrown.
//!
//! Recording that would double the cost of every throw. So it is known only to the
//! uncaught-exception handler, which runs on top of the frames that threw.

use std::ffi::{CStr, c_void};
use std::ptr;

use crate::object::exception::uncaught;
use crate::object::{Retained, View};
use crate::values::Number;
use crate::values::collection::Array;
use crate::values::string::Str;

const MOST_FRAMES: usize = 128;

/// What `describe` makes of the return addresses, if they are known.
#[inline]
fn with_frames(describe: fn(&[*mut c_void]) -> Retained<Array>) -> Retained<Array> {
    #[cold]
    fn frames() -> Vec<*mut c_void> {
        let mut frames = vec![ptr::null_mut(); MOST_FRAMES];
        // SAFETY: the size is the buffer's.
        let count = unsafe { libc::backtrace(frames.as_mut_ptr(), MOST_FRAMES as i32) };
        frames.truncate(count as usize);
        frames
    }
    if uncaught::is_reporting() {
        describe(&frames())
    } else {
        Array::empty().retain()
    }
}

pub(super) fn return_addresses() -> Retained<Array> {
    with_frames(addresses_of)
}

pub(super) fn symbols() -> Retained<Array> {
    with_frames(symbols_of)
}

fn addresses_of(frames: &[*mut c_void]) -> Retained<Array> {
    Array::new(
        frames
            .iter()
            .map(|address| Number::new(address.addr() as u64).into_object())
            .collect(),
    )
}

fn symbols_of(frames: &[*mut c_void]) -> Retained<Array> {
    // SAFETY: the result is null, or one block from `malloc` with a C string for each frame.
    unsafe {
        let names = libc::backtrace_symbols(frames.as_ptr(), frames.len() as i32);
        let count = if names.is_null() { 0 } else { frames.len() };
        let line = |index| {
            format!(
                "{index:<3} {}",
                CStr::from_ptr(*names.add(index)).to_string_lossy()
            )
        };
        let lines = (0..count)
            .map(|index| Str::from_str(&line(index)).into_object())
            .collect();
        libc::free(names.cast());
        Array::new(lines)
    }
}
