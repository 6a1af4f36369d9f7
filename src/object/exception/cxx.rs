//! The process's C++ library, if it has one. objrt never links to it.
//!
//! Weak references find a library that was there from the start. One that a plug-in brings later is
//! looked up by name.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};

use super::catch_type::{Carrier, VirtualTable};
use super::personality::Personality;
use super::{UnwindHeader, uncaught};
use crate::arch::weak_address;
use crate::object::{Object, Retained};

type TerminateHandler = extern "C-unwind" fn();

macro_rules! symbols {
    ($($visibility:vis $field:ident = $name:literal: $type:ty,)*) => {
        pub(super) struct Symbols {
            $($visibility $field: $type,)*
        }

        impl Symbols {
            /// `find` is given each name, and its address as the linker left it.
            fn resolve(find: impl Fn(&CStr, *const ()) -> *const ()) -> Option<Self> {
                Some(Self {$($field: {
                    let name = CStr::from_bytes_with_nul(concat!($name, "\0").as_bytes()).ok()?;
                    let address = find(name, weak_address!($name));
                    // SAFETY: the C++ ABI gives the symbol this type.
                    unsafe { std::mem::transmute::<*const (), Option<$type>>(address) }?
                },)*})
            }
        }
    };
}

symbols! {
    allocate = "__cxa_allocate_exception": extern "C" fn(usize) -> *mut Carrier,
    throw = "__cxa_throw": unsafe extern "C-unwind" fn(*mut Carrier, *const Carrier, unsafe extern "C-unwind" fn(*mut Carrier)),
    pub(super) begin_catch = "__cxa_begin_catch": unsafe extern "C" fn(*mut UnwindHeader) -> *const Object,
    pub(super) end_catch = "__cxa_end_catch": unsafe extern "C-unwind" fn(),
    pub(super) rethrow = "__cxa_rethrow": extern "C-unwind" fn(),
    current_type = "__cxa_current_exception_type": extern "C" fn() -> *const c_void,
    pub(super) personality = "__gxx_personality_v0": Personality,
    pub(super) terminate = "_ZSt9terminatev": extern "C" fn() -> !,
    set_terminate = "_ZSt13set_terminatePFvvE": extern "C" fn(TerminateHandler) -> *mut (),
    type_of_type_info = "_ZTISt9type_info": &'static c_void,
}

pub(super) struct Library {
    pub(super) symbols: Symbols,
    pub(super) carrier_table: VirtualTable,
}

static LIBRARY: AtomicPtr<Library> = AtomicPtr::new(ptr::null_mut());
static EARLIER_TERMINATE: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

/// How many Objective-C images have loaded, and how many had when a search last failed.
static IMAGES: AtomicUsize = AtomicUsize::new(0);
static IMAGES_SEARCHED: AtomicUsize = AtomicUsize::new(usize::MAX);

/// Says that an image has loaded, which may have brought a C++ library.
pub(crate) fn note_new_image() {
    IMAGES.fetch_add(1, Relaxed);
}

/// The library, if it has been found.
pub(super) fn library() -> Option<&'static Library> {
    // SAFETY: it is null or leaked. Acquire: sees the contents that `search` published.
    unsafe { LIBRARY.load(Acquire).as_ref() }
}

/// The library, searching only if something has loaded since the last time.
pub(super) fn find_library() -> Option<&'static Library> {
    let is_worth_a_search = || IMAGES.load(Relaxed) != IMAGES_SEARCHED.load(Relaxed);
    library().or_else(|| is_worth_a_search().then(search)?)
}

/// The library, if that exception is a C++ one. Its coming is reason enough to search.
pub(super) fn library_of(exception: &UnwindHeader) -> Option<&'static Library> {
    let is_cxx = exception.language.to_be_bytes()[4..7] == *b"C++";
    is_cxx.then(|| library().or_else(search))?
}

#[cold]
fn search() -> Option<&'static Library> {
    let images = IMAGES.load(Relaxed);
    let Some(symbols) = Symbols::resolve(|_, linked| linked).or_else(symbols_loaded_late) else {
        IMAGES_SEARCHED.store(images, Relaxed);
        return None;
    };
    let set_terminate = symbols.set_terminate;
    let carrier_table = VirtualTable::new(symbols.type_of_type_info);
    let found = Box::into_raw(Box::new(Library {
        symbols,
        carrier_table,
    }));
    match LIBRARY.compare_exchange(ptr::null_mut(), found, AcqRel, Acquire) {
        Ok(_) => EARLIER_TERMINATE.store(set_terminate(report_and_terminate), Release),
        // SAFETY: another thread was first, so nobody has seen this box.
        Err(_) => drop(unsafe { Box::from_raw(found) }),
    }
    library()
}

fn symbols_loaded_late() -> Option<Symbols> {
    type Open = unsafe extern "C" fn(*const c_char, c_int) -> *mut c_void;
    // SAFETY: that is dlopen's type, and it loads nothing. The handle is never closed.
    unsafe {
        // Naming dlopen outright would make every fully static link print a warning.
        let open: Option<Open> =
            std::mem::transmute(libc::dlsym(libc::RTLD_DEFAULT, c"dlopen".as_ptr()));
        [c"libstdc++.so.6", c"libc++abi.so.1"]
            .iter()
            .find_map(|file| {
                let handle =
                    ptr::NonNull::new(open?(file.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD))?;
                Symbols::resolve(|name, _| libc::dlsym(handle.as_ptr(), name.as_ptr()).cast())
            })
    }
}

/// `std::terminate` is where an uncaught object ends up. The handler before ours has the last word.
extern "C-unwind" fn report_and_terminate() {
    let thrown_type = library().map(|library| (library.symbols.current_type)());
    // SAFETY: it is the type of the exception being handled, and the word is null or a handler.
    unsafe {
        if let Some(carrier) = thrown_type
            .filter(|found| !found.is_null())
            .and_then(|found| Carrier::of_type(found))
        {
            uncaught::report(carrier.object.as_deref());
        }
        if let Some(earlier) = std::mem::transmute::<*mut (), Option<TerminateHandler>>(
            EARLIER_TERMINATE.load(Acquire),
        ) {
            earlier();
        }
    }
    std::process::abort()
}

impl Library {
    pub(super) fn wrap(&'static self, object: Option<Retained>) -> *mut Carrier {
        let carrier = (self.symbols.allocate)(size_of::<Carrier>());
        // SAFETY: the library gives aligned memory of that size, or terminates.
        unsafe { carrier.write(Carrier::new(&self.carrier_table, object)) };
        carrier
    }

    /// # Safety
    /// `carrier` is fresh from [`Self::wrap`].
    #[inline(always)]
    pub(super) unsafe fn throw(&self, carrier: *mut Carrier) {
        unsafe extern "C-unwind" fn destroy(carrier: *mut Carrier) {
            // SAFETY: the library calls this once, when nothing refers to the exception.
            unsafe { carrier.drop_in_place() }
        }
        // SAFETY: as the caller promises.
        unsafe { (self.symbols.throw)(carrier, carrier, destroy) }
    }
}
