//! Retain and release.
//!
//! The count in the header changes in one of three ways: by a plain store while the object's page
//! is private to this thread (see [`crate::sys::bias`]) or the process has one thread; by a plain
//! store for the last release, when nobody else can reach the object; otherwise by compare-and-swap.
//! The fast paths below have no frame and make no call but a tail call.

use super::header::{Boxed, COUNTED, DYING, Header, SPILLED, WEAKLY_HELD};
use super::{Object, destroy, pool, spill};
use crate::class::{Flags, sel};
use crate::sys::{fatal, likely, tools};

impl Object {
    /// Adds a reference, by a message if the class overrides `retain`. Gives what `retain` returns.
    #[inline(always)]
    pub(crate) fn retain_raw(&self) -> &Self {
        let Some(boxed) = self.boxed() else {
            return self;
        };
        let header = boxed.header();
        let is_simple = !header.class().has(Flags::CUSTOM_COUNTING) && !header.is_full();
        if is_simple && boxed.overwrite_if_private(header, header.plus(1)) {
            self
        } else {
            retain_unowned(boxed, header)
        }
    }

    /// Drops a reference, by a message if the class overrides `release`.
    ///
    /// # Safety
    /// The caller owns that reference.
    #[inline(always)]
    pub(crate) unsafe fn release_raw(&self) {
        let Some(boxed) = self.boxed() else { return };
        let header = boxed.acquire_header();
        // SAFETY: as the caller promises.
        unsafe {
            if header.class().has(Flags::CUSTOM_COUNTING) {
                return send_release(self);
            }
            release(boxed, header);
        }
    }

    /// What NSObject's `retain` does.
    #[inline]
    pub(crate) fn root_retain(&self) {
        if let Some(boxed) = self.boxed() {
            add_reference(boxed, boxed.header(), 0);
        }
    }

    /// Adds a reference and returns true, unless the object is dying.
    #[inline]
    pub(crate) fn root_try_retain(&self) -> bool {
        self.boxed()
            .is_none_or(|boxed| add_reference(boxed, boxed.header(), DYING))
    }

    /// What NSObject's `release` does.
    ///
    /// # Safety
    /// The caller owns a reference.
    #[inline]
    pub(crate) unsafe fn root_release(&self) {
        if let Some(boxed) = self.boxed() {
            // SAFETY: as the caller promises.
            unsafe { release(boxed, boxed.acquire_header()) }
        }
    }

    /// What NSObject's `retainCount` gives: `usize::MAX` for what is immortal.
    pub(crate) fn root_count(&self) -> usize {
        match self.boxed().map(|boxed| (boxed, boxed.header())) {
            Some((boxed, header)) if header.has(SPILLED) => spill::whole_count(boxed),
            Some((_, header)) if header.has(COUNTED) => header.count(),
            _ => usize::MAX,
        }
    }

    /// Whether counting goes through the class's own methods, which must not run under a lock.
    #[inline(always)]
    pub(crate) fn counts_itself(&self) -> bool {
        self.heap_class()
            .is_some_and(|class| class.has(Flags::CUSTOM_COUNTING))
    }
}

/// The next most common cases, with no frame either: an immortal object, and one in a shared page.
#[cold]
#[inline(never)]
extern "C-unwind" fn retain_unowned(boxed: Boxed<'_>, header: Header) -> &Object {
    let add_one = |header: Header| (!header.is_full()).then(|| header.plus(1));
    if likely(!header.class().has(Flags::CUSTOM_COUNTING))
        && (!header.has(COUNTED) || boxed.update_if_shared(header, add_one))
    {
        return boxed.object();
    }
    retain_slowly(boxed, boxed.header())
}

#[cold]
#[inline(never)]
extern "C-unwind" fn retain_slowly(boxed: Boxed<'_>, header: Header) -> &Object {
    if header.class().has(Flags::CUSTOM_COUNTING) {
        pool::withdraw_offer();
        // SAFETY: `retain` takes no argument and returns its receiver.
        return unsafe { boxed.object().send(sel!("retain"), ()) };
    }
    add_reference(boxed, header, 0);
    boxed.object()
}

/// Returns false, having done nothing, if the header has a flag of `refusing`.
#[inline(always)]
fn add_reference(boxed: Boxed<'_>, mut header: Header, refusing: usize) -> bool {
    while header.has(COUNTED) {
        match boxed.update(header, |header| {
            (!header.has(refusing) && !header.is_full()).then(|| header.plus(1))
        }) {
            Ok(_) => break,
            Err(header) if header.has(refusing) => return false,
            Err(_) => header = spill::make_room(boxed),
        }
    }
    true
}

#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn send_release(object: &Object) {
    // SAFETY: `release` takes no argument and returns nothing.
    unsafe { object.send(sel!("release"), ()) }
}

#[inline(always)]
unsafe fn release(boxed: Boxed<'_>, header: Header) {
    if header.count() > 1 {
        if boxed.overwrite_if_private(header, header.minus(1)) {
            return;
        }
    } else if header.count() == 1 && !header.has(DYING | SPILLED | WEAKLY_HELD) {
        // SAFETY: ours is the only reference, and no weak one can become another.
        return unsafe { destroy::last_release(boxed, header) };
    }
    // SAFETY: the caller owns a reference.
    unsafe { release_unowned(boxed, header) }
}

/// As [`retain_unowned`].
#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn release_unowned(boxed: Boxed<'_>, header: Header) {
    let drop_one = |header: Header| (header.count() > 1).then(|| header.minus(1));
    if header.has(COUNTED) && !boxed.update_if_shared(header, drop_one) {
        // SAFETY: the caller owns a reference.
        unsafe { release_slowly(boxed, boxed.acquire_header()) }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C-unwind" fn release_slowly(boxed: Boxed<'_>, mut header: Header) {
    tools::note_release(boxed.object());
    let is_last = |header: Header| header.count() == 1 && !header.has(DYING);
    let drop_one = |header: Header| match header.count() {
        0 => None,
        1 if header.has(SPILLED) => None,
        _ => Some(
            header
                .minus(1)
                .with(if is_last(header) { DYING } else { 0 }),
        ),
    };
    loop {
        match boxed.update(header, drop_one) {
            Ok(before) if is_last(before) => {
                // SAFETY: that was the last reference, and weak loads now fail.
                return unsafe { destroy::last_release(boxed, before) };
            }
            Ok(_) => return,
            Err(header) if header.count() == 0 => over_released(boxed.object()),
            Err(_) => header = spill::take_back(boxed),
        }
    }
}

#[cold]
fn over_released(object: &Object) -> ! {
    fatal!("over-release of {object:?}, which is being destroyed or already was")
}
