//! Whether the stack has room to recurse.
//!
//! Recursion may use three quarters of a thread's stack. On a stack whose bounds nobody knows, such
//! as a coroutine's, it may go a fixed way below where it began.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::thread::per_thread;
use crate::arch::stack_pointer;

const UNKNOWN_STACK_ROOM: usize = 16 << 10;
/// How much of an unlimited stack counts.
const LARGEST_STACK: usize = 1 << 30;

struct Stack {
    /// There is room from `floor` up to `floor + span`.
    floor: Cell<usize>,
    span: Cell<usize>,
    /// The thread's own stack, or zeros until it is needed.
    low: Cell<usize>,
    high: Cell<usize>,
}

per_thread! { unsafe zeroed stack: Stack; }

#[inline(always)]
pub(crate) fn has_room() -> bool {
    let (stack, here) = (stack(), stack_pointer());
    cfg!(loom) || here.wrapping_sub(stack.floor.get()) < stack.span.get() || find_room(here)
}

#[cold]
extern "C" fn find_room(here: usize) -> bool {
    let stack = stack();
    let own = bounds();
    let room = if own.contains(&here) {
        own.end - own.len().min(LARGEST_STACK) / 4 * 3..own.end
    } else if stack.floor.get().wrapping_sub(here) <= UNKNOWN_STACK_ROOM {
        return false;
    } else {
        here - UNKNOWN_STACK_ROOM..here + 1
    };
    stack.floor.set(room.start);
    stack.span.set(room.len());
    room.contains(&here)
}

/// The addresses of this thread's stack. Empty if the system will not say.
pub(crate) fn bounds() -> Range<usize> {
    let stack = stack();
    if stack.high.get() == 0 {
        let found = first_thread_bounds()
            .or_else(pthread_bounds)
            .unwrap_or(1..1);
        stack.low.set(found.start);
        stack.high.set(found.end);
    }
    stack.low.get()..stack.high.get()
}

/// glibc would parse `/proc/self/maps` for this, which a short program notices.
fn first_thread_bounds() -> Option<Range<usize>> {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: plain queries. The kernel puts the program's path at the very top of the first stack.
    let (top, is_first) = unsafe {
        libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
        (
            libc::getauxval(libc::AT_EXECFN) as usize,
            libc::gettid() == libc::getpid(),
        )
    };
    let bounds = top.checked_sub(limit.rlim_cur as usize)?..top;
    (is_first && bounds.len() <= LARGEST_STACK && bounds.contains(&stack_pointer()))
        .then_some(bounds)
}

fn pthread_bounds() -> Option<Range<usize>> {
    let mut attributes = MaybeUninit::uninit();
    let (mut low, mut size) = (std::ptr::null_mut(), 0);
    // SAFETY: the attributes are read and destroyed only once they are initialised.
    unsafe {
        if libc::pthread_getattr_np(libc::pthread_self(), attributes.as_mut_ptr()) != 0 {
            return None;
        }
        libc::pthread_attr_getstack(attributes.as_ptr(), &mut low, &mut size);
        libc::pthread_attr_destroy(attributes.as_mut_ptr());
    }
    Some(low.addr()..low.addr() + size)
}
