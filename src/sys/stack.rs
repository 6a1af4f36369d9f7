//! Whether the stack has room to recurse.
//!
//! Recursion leaves a reserve: a quarter of a thread's stack, up to a limit. On a stack whose bounds
//! nobody knows, such as a coroutine's, it may go a fixed way below where it began.

use std::cell::Cell;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::thread::per_thread;
use crate::arch::stack_pointer;

const UNKNOWN_STACK_ROOM: usize = 16 << 10;
/// Further than this below an unknown stack's room is taken for another stack.
const LONGEST_OVERSHOOT: usize = 64 << 10;
const LARGEST_RESERVE: usize = 512 << 10;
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

/// Permission to go one level deeper. Keep it until that level returns.
#[must_use]
pub(crate) struct Room {
    /// This level began a recursion on an unknown stack, whose room ends with it.
    is_outermost: bool,
}

impl Drop for Room {
    #[inline(always)]
    fn drop(&mut self) {
        if self.is_outermost {
            stack().floor.set(0);
            stack().span.set(0);
        }
    }
}

/// If this is true, [`room`] need not be asked.
#[inline(always)]
pub(crate) fn is_known_to_have_room() -> bool {
    cfg!(loom) || stack_pointer().wrapping_sub(stack().floor.get()) < stack().span.get()
}

#[inline(always)]
pub(crate) fn room() -> Option<Room> {
    if is_known_to_have_room() {
        return Some(Room {
            is_outermost: false,
        });
    }
    find_room()
}

#[cold]
fn find_room() -> Option<Room> {
    let (stack, here, own) = (stack(), stack_pointer(), bounds());
    let is_unknown = !own.contains(&here);
    // The span of the thread's own stack is a multiple of 3, so it is never this.
    let is_under_way = stack.span.get() == UNKNOWN_STACK_ROOM;
    let room = if !is_unknown {
        own.end - own.len().min(LARGEST_STACK) + (own.len() / 4).min(LARGEST_RESERVE)..own.end
    } else if is_under_way && stack.floor.get().wrapping_sub(here) <= LONGEST_OVERSHOOT {
        return None;
    } else {
        here + 1 - UNKNOWN_STACK_ROOM..here + 1
    };
    stack.floor.set(room.start);
    stack.span.set(room.len());
    room.contains(&here).then_some(Room {
        is_outermost: is_unknown,
    })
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
