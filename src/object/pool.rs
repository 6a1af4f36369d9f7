//! Autorelease pools: one growing stack for each thread, of objects and of marks where pools begin.
//!
//! A mark is also the pool's token. It looks like a tagged value, so draining ignores it, and holds
//! its own position and a serial number, so a stale token or another thread's matches nothing.
//!
//! A returned object goes on the stack like any other, and is *on offer* until the next thing that
//! happens to the stack. A caller that claims the same object takes it back off.
//!
//! A caller that counts by hand never claims, and relies on the pool. Code that it then calls may
//! claim the same object as the result of something else, so a claim is refused if it comes from a
//! deeper frame than the offer, or if the object has been retained since. The library's own results
//! ask more: the claim must be the next few instructions of the code that they return to.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::header::{COUNTED, DYING, Header};
use super::{Object, Retained, View};
use crate::arch::{return_address, stack_pointer};
use crate::class::{Flags, sel};
use crate::sys::switches::Switch;
use crate::sys::thread::{AtExit, per_thread};
use crate::sys::{fatal, likely, say, unlikely};

const FIRST_CAPACITY: usize = if cfg!(tiny) { 2 } else { 512 };
/// A stack that has grown past this shrinks again when it is nearly empty.
const KEPT_CAPACITY: usize = if cfg!(tiny) { 4 } else { 1 << 17 };

/// Tagged in every layout.
const MARK: usize = 1 << 63 | 1;
const POSITION_SHIFT: u32 = 1;
const SERIAL_SHIFT: u32 = 33;

/// Optimised, the functions that offer and claim have no frames, so their stack pointers compare exactly.
const OWN_FRAMES: usize = if cfg!(debug_assertions) { 1024 } else { 0 };

/// How many bytes of code may lie between a call and the claim of its result.
const REACH: usize = 64;

/// Who may take an entry back off the stack.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
enum Claimant {
    Nobody,
    /// Code at the offering function's depth or above, since a program's offer may be no tail call.
    AnyCaller,
    DirectCaller,
}

struct Stack {
    entries: Cell<*mut usize>,
    length: Cell<usize>,
    capacity: Cell<usize>,
    /// The top entry, if it is on offer, or else 0.
    offered: Cell<usize>,
    /// Its header then, and the stack pointer of the function that offered it.
    offered_header: Cell<Header>,
    offered_from: Cell<usize>,
    /// Where that function returned to, if only the code there may claim, or else 0.
    offered_to: Cell<usize>,
    serial: Cell<u32>,
}

per_thread! { unsafe zeroed pools: Stack; }

impl Stack {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.length.get() == self.capacity.get()
    }

    /// # Safety
    /// The stack is not full.
    #[inline(always)]
    unsafe fn push(&self, entry: usize) {
        // SAFETY: there is room.
        unsafe { self.entries.get().add(self.length.get()).write(entry) };
        self.length.set(self.length.get() + 1);
        self.offered.set(0);
    }

    #[cold]
    extern "C" fn grow(&self) {
        static AT_EXIT: AtExit = AtExit::new(drain_at_exit);
        static THREADS: AtomicU32 = AtomicU32::new(0);
        if self.capacity.get() == 0 {
            AT_EXIT.arm();
            self.serial
                .set(THREADS.fetch_add(1, Relaxed).wrapping_mul(0x9e37_79b9));
        }
        if self.capacity.get() >= 1 << (SERIAL_SHIFT - POSITION_SHIFT) {
            fatal!("a thread's autorelease pools hold more than 2^32 objects");
        }
        self.resize((self.capacity.get() * 2).max(FIRST_CAPACITY));
    }

    /// `capacity` is at least the length.
    fn resize(&self, capacity: usize) {
        // SAFETY: the entries are null or `malloc`'s, and the live ones fit.
        let entries =
            unsafe { libc::realloc(self.entries.get().cast(), capacity * size_of::<usize>()) };
        if entries.is_null() && capacity != 0 {
            fatal!("out of memory for an autorelease pool");
        }
        self.entries.set(entries.cast());
        self.capacity.set(capacity);
    }

    /// Releases entries, newest first, until `length` are left. A release may add more.
    #[inline(always)]
    fn drain_to(&self, length: usize) {
        while self.length.get() > length {
            self.length.set(self.length.get() - 1);
            self.offered.set(0);
            // SAFETY: an entry is a mark or a reference that the pool owns. Its place is wiped so
            // that a leak checker finds no reference there.
            unsafe {
                let entry = self.entries.get().add(self.length.get()).replace(0);
                Object::from_bits(entry).unwrap_unchecked().release_raw();
            }
        }
    }
}

extern "C" fn drain_at_exit(_: *mut c_void) {
    let stack = pools();
    stack.drain_to(0);
    // SAFETY: the entries are `malloc`'s, and the stack is empty.
    unsafe { libc::free(stack.entries.replace(std::ptr::null_mut()).cast()) };
    stack.capacity.set(0);
}

/// Begins a pool, and gives its token.
#[inline]
pub(crate) fn push() -> usize {
    let stack = pools();
    if stack.is_full() {
        stack.grow();
    }
    stack.serial.set(stack.serial.get().wrapping_add(1));
    let token =
        MARK | (stack.serial.get() as usize) << SERIAL_SHIFT | stack.length.get() << POSITION_SHIFT;
    // SAFETY: there is room now.
    unsafe { stack.push(token) };
    token
}

/// Ends the pool with this token, and those begun since.
#[inline]
pub(crate) fn pop(token: usize) {
    let stack = pools();
    let position = (token >> POSITION_SHIFT) as u32 as usize;
    // SAFETY: the position is within the stack.
    let entry = (position < stack.length.get())
        .then(|| unsafe { stack.entries.get().add(position).read() });
    if token & MARK != MARK || entry != Some(token) {
        fatal!(
            "autorelease pool {token:#x} is not open on this thread: it was already popped, or another thread pushed it"
        );
    }
    stack.drain_to(position);
    if stack.capacity.get() > KEPT_CAPACITY && position < KEPT_CAPACITY / 2 {
        stack.resize(KEPT_CAPACITY);
    }
}

/// A pool that ends when it is dropped.
pub(crate) struct Pool(usize);

impl Pool {
    pub(crate) fn new() -> Self {
        Self(push())
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        pop(self.0);
    }
}

/// Hands a reference to the pool, or returns false if that takes more than a store.
#[inline(always)]
fn add_quickly(object: &Object, claimant: Claimant) -> bool {
    let is_offer = claimant != Claimant::Nobody;
    let Some(header) = object.boxed().map(|boxed| boxed.header()) else {
        return true;
    };
    let stack = pools();
    let is_stock = likely(header.is_ordinary())
        || header.has(COUNTED) && !header.class().has(Flags::CUSTOM_AUTORELEASE);
    if !likely(is_stock && !header.has(DYING)) {
        return header.is_immortal();
    }
    if stack.is_full() || (!is_offer && stack.length.get() == 0) {
        return false;
    }
    // SAFETY: there is room.
    unsafe { stack.push(object.bits()) };
    if is_offer {
        stack.offered.set(object.bits());
        stack.offered_header.set(header);
        stack.offered_from.set(stack_pointer());
        let is_direct = claimant == Claimant::DirectCaller && OWN_FRAMES == 0;
        stack
            .offered_to
            .set(if is_direct { return_address() } else { 0 });
    }
    true
}

#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn add_slowly(object: &Object, claimant: Claimant) -> &Object {
    if claimant != Claimant::Nobody && pools().is_full() {
        pools().grow();
        // SAFETY: the caller owns a reference.
        return add_apart(unsafe { Retained::adopt(object) }, claimant);
    }
    if object.counts_itself() {
        // SAFETY: `autorelease` takes no argument and returns its receiver.
        return unsafe { object.send(sel!("autorelease"), ()) };
    }
    // SAFETY: the caller owns a reference.
    unsafe { object.root_autorelease() };
    object
}

/// Whether `address` is 0, or just before the one that this function returns to. It takes one branch.
#[inline(always)]
fn is_in_reach(address: usize) -> bool {
    return_address().wrapping_sub(address).min(address) <= REACH
}

/// For a `retain` method of the program's, which may keep an object without changing its header.
pub(super) fn withdraw_offer() {
    pools().offered.set(0);
}

impl Object {
    /// What NSObject's `autorelease` does.
    ///
    /// # Safety
    /// The caller owns a reference, which passes to the pool.
    pub(crate) unsafe fn root_autorelease(&self) {
        let stack = pools();
        if self.is_dying() {
            // It will be gone before the pool ends, and cannot go before its dealloc does.
            // SAFETY: as the caller promises.
            return unsafe { self.root_release() };
        }
        if !self.is_counted() && !self.counts_itself() {
            return;
        }
        if stack.length.get() == 0 && Switch::MissingPools.is_on() {
            say(format_args!(
                "{self:?} was autoreleased with no pool, and will live until its thread ends: put the code in @autoreleasepool or between objc_autoreleasePoolPush and Pop"
            ));
        }
        if stack.is_full() {
            stack.grow();
        }
        // SAFETY: there is room now.
        unsafe { stack.push(self.bits()) };
    }

    /// Retains a program's result, and offers that reference. It has no frame at the time.
    #[inline(always)]
    pub(crate) fn retain_and_offer<'a>(&self) -> &'a Self {
        #[inline(never)]
        extern "C-unwind" fn slowly<'a>(object: &Object) -> &'a Object {
            add_apart(object.retain(), Claimant::AnyCaller)
        }
        if !self.retain_quickly() {
            return slowly(self);
        }
        // SAFETY: the reference was added just now.
        unsafe { Retained::adopt(self) }.offer_for_program()
    }

    /// Takes the reference that a callee has just offered for this value, or else a new one.
    #[inline(always)]
    pub(crate) fn claim(&self) -> Retained {
        if let Some(value) = Retained::tagged(self.bits()) {
            return value;
        }
        // SAFETY: either way a reference is the caller's now.
        unsafe {
            Retained::adopt(if self.take_offer() {
                self
            } else {
                self.retain_raw()
            })
        }
    }

    /// Takes the reference that a callee has just offered for this value, if there is one.
    #[inline(always)]
    pub(crate) fn take_offer(&self) -> bool {
        let stack = pools();
        // Getters that return a variable as it is outnumber the methods that offer.
        let is_offered = unlikely(stack.offered.get() == self.bits())
            && stack_pointer() + OWN_FRAMES >= stack.offered_from.get()
            && is_in_reach(stack.offered_to.get())
            && self
                .boxed()
                .is_some_and(|boxed| boxed.header() == stack.offered_header.get());
        if is_offered {
            stack.offered.set(0);
            stack.length.set(stack.length.get() - 1);
            // SAFETY: that is the entry on offer, wiped as in `drain_to`.
            unsafe { stack.entries.get().add(stack.length.get()).write(0) };
        }
        is_offered
    }
}

/// It has no frame, so by a tail call it offers from the caller's own depth.
#[inline(never)]
extern "C-unwind" fn add_apart<'a>(object: Retained, claimant: Claimant) -> &'a Object {
    object.add_to_pool(claimant)
}

/// Ends an exported function by offering the result of `$body`, an `Option` of a handle.
///
/// The compiler makes no tail call from a function that has lent out a local, so the body runs apart.
macro_rules! offered {
    (($($argument:ident: $type:ty),*) => $body:expr) => {{
        #[inline(never)]
        extern "C-unwind" fn apart($($argument: $type),*) -> Option<$crate::object::Retained> {
            Option::map($body, $crate::object::Retained::into_object)
        }
        apart($($argument),*).map($crate::object::Retained::offer)
    }};
}
pub(crate) use offered;

impl<T: View> Retained<T> {
    /// Hands the reference to the innermost pool. The result lasts until that ends.
    #[inline(always)]
    pub(crate) fn autorelease<'a>(self) -> &'a T {
        self.add_to_pool(Claimant::Nobody)
    }

    /// Autoreleases a program's result so that its caller can take it back. This must make no frame.
    #[inline(always)]
    pub(crate) fn offer_for_program<'a>(self) -> &'a T {
        self.add_to_pool(Claimant::AnyCaller)
    }

    /// The same for a result of the library's own. Unless this is a tail call, it stays in the pool.
    #[inline(always)]
    pub(crate) fn offer<'a>(self) -> &'a Object {
        let object = self.into_object();
        if object.is_tagged() {
            object.leak()
        } else {
            add_apart(object, Claimant::DirectCaller)
        }
    }

    #[inline(always)]
    fn add_to_pool<'a>(self, claimant: Claimant) -> &'a T {
        let object = self.into_object().leak();
        // SAFETY: the handle's reference passes to the pool, and the value is still a `T`.
        unsafe {
            if add_quickly(object, claimant) {
                object
            } else {
                add_slowly(object, claimant)
            }
            .cast_unchecked()
        }
    }
}
