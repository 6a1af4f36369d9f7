//! Per-thread state.
//!
//! Rust's own thread-locals cost a call in a shared library and are gone before the last thread
//! destructors run. These use the initial-exec model, whose room is scarce when the library is
//! loaded late: keep them to a few words each.

use std::ffi::c_void;
use std::sync::atomic::{
    AtomicU8, AtomicU32,
    Ordering::{AcqRel, Acquire, Relaxed},
};

use super::fatal;
pub(crate) use crate::arch::thread_pointer as id;

/// Declares `fn $name() -> &'static $ty`, this thread's own value, and `$name::offset()`.
///
/// The value starts as all zero bytes, which must be a valid `$ty`, and is never dropped. `$ty` must
/// not be `Sync`, which keeps the reference on its thread.
macro_rules! per_thread {
    ($(#[$meta:meta])* $vis:vis unsafe zeroed $name:ident: $ty:ty;) => {
        ::std::arch::global_asm!(
            concat!(".pushsection .tbss.objrt_", stringify!($name), ",\"awT\",@nobits"),
            concat!(".globl objrt_", stringify!($name)),
            concat!(".hidden objrt_", stringify!($name)),
            concat!(".type objrt_", stringify!($name), ",@tls_object"),
            ".balign {align}",
            concat!("objrt_", stringify!($name), ": .zero {size}"),
            ".popsection",
            align = const align_of::<$ty>(),
            size = const size_of::<$ty>(),
        );

        mod $name {
            #[inline(always)]
            pub(super) fn offset() -> usize {
                $crate::arch::thread_offset!(concat!("objrt_", stringify!($name)))
            }
        }

        $(#[$meta])*
        #[inline(always)]
        $vis fn $name() -> &'static $ty {
            let address = $crate::sys::thread::id().wrapping_add($name::offset());
            // SAFETY: that is this thread's copy of the variable above, valid from the start.
            unsafe { &*::std::ptr::with_exposed_provenance(address) }
        }
    };
}
pub(crate) use per_thread;

/// Whether the process has only ever had one thread, so that nothing can race.
#[inline(always)]
pub(crate) fn is_alone() -> bool {
    unsafe extern "C" {
        /// glibc clears it before the second thread starts.
        safe static __libc_single_threaded: AtomicU8;
    }
    !cfg!(loom) && __libc_single_threaded.load(Relaxed) != 0
}

/// A function to run when a thread ends, after its C++ `thread_local` destructors.
pub(crate) struct AtExit {
    /// One more than the pthread key, or 0 before there is one.
    key: AtomicU32,
    run: unsafe extern "C" fn(*mut c_void),
}

impl AtExit {
    pub(crate) const fn new(run: extern "C" fn(*mut c_void)) -> Self {
        Self {
            key: AtomicU32::new(0),
            run,
        }
    }

    /// Has it run once for this thread. Arming it again from a key destructor earns another run.
    pub(crate) fn arm(&self) {
        // SAFETY: the key is live, and its value is never read.
        unsafe { libc::pthread_setspecific(self.key(), std::ptr::dangling()) };
    }

    fn key(&self) -> libc::pthread_key_t {
        // Acquire: sees the key's creation, which the exchange below published.
        if let Some(key) = self.key.load(Acquire).checked_sub(1) {
            return key;
        }
        let mut key = 0;
        // SAFETY: the library is never unloaded, so the destructor stays callable.
        if unsafe { libc::pthread_key_create(&mut key, Some(self.run)) } != 0 {
            fatal!("the process has used up its pthread keys");
        }
        match self.key.compare_exchange(0, key + 1, AcqRel, Acquire) {
            Ok(_) => key,
            Err(winner) => {
                // SAFETY: nobody else has seen this key.
                unsafe { libc::pthread_key_delete(key) };
                winner - 1
            }
        }
    }
}
