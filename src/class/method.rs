//! Methods, as clang lays them out.

use std::ffi::{CStr, c_char};
use std::ptr::NonNull;
use std::sync::atomic::{
    AtomicPtr,
    Ordering::{AcqRel, Acquire, Relaxed},
};

use super::Sel;
use super::selector::Selectors;

/// A method's code. It is cast to its own type before it is called.
pub(crate) type Imp = unsafe extern "C-unwind" fn();

/// A method is never freed, and only its code can change.
#[repr(C)]
pub(crate) struct Method {
    /// clang writes the name, and [`Self::intern_name`] makes it the selector.
    selector: AtomicPtr<c_char>,
    types: *const c_char,
    imp: AtomicPtr<()>,
}

impl Method {
    pub(super) const IMP_OFFSET: usize = std::mem::offset_of!(Self, imp);

    /// # Safety
    /// `types` is a C string that is never freed, and `imp` takes and returns what it says.
    pub(crate) unsafe fn new(selector: Sel, types: *const c_char, imp: Imp) -> Self {
        Self {
            selector: AtomicPtr::new(selector.as_ptr().cast_mut()),
            types,
            imp: AtomicPtr::new(imp as *mut ()),
        }
    }

    /// Needed once for a method that clang emitted, before anything reads its selector.
    pub(crate) fn intern_name(&self, selectors: &mut Selectors) {
        let selector = selectors.intern(self.selector().name().to_bytes());
        self.selector.store(selector.as_ptr().cast_mut(), Relaxed);
    }

    pub(crate) fn selector(&self) -> Sel {
        // SAFETY: the name was interned before the method joined a class.
        unsafe { Sel::from_ptr(self.selector.load(Relaxed)) }
    }

    pub(crate) fn types(&self) -> &'static CStr {
        // SAFETY: it is a C string that is never freed.
        unsafe { CStr::from_ptr(self.types) }
    }

    /// Not for a protocol's method, which has no code.
    pub(crate) fn imp(&self) -> Imp {
        // Acquire: sees whatever `swap_imp`'s caller set up for the code, such as a block.
        // SAFETY: a class's method holds a function.
        unsafe { std::mem::transmute::<*mut (), Imp>(self.imp.load(Acquire)) }
    }

    /// The caller then tells the registry that the method changed.
    pub(super) fn swap_imp(&self, imp: Imp) -> Imp {
        // SAFETY: a class's method holds a function.
        unsafe { std::mem::transmute::<*mut (), Imp>(self.imp.swap(imp as *mut (), AcqRel)) }
    }
}

/// clang's list of methods, variables or properties.
#[repr(C)]
pub(crate) struct List<T> {
    entry_size: u32,
    count: u32,
    first: [T; 0],
}

impl<T> List<T> {
    /// clang writes null for an empty list.
    pub(super) fn entries(list: Option<&Self>) -> &[T] {
        list.map_or(&[], Self::as_slice)
    }

    pub(crate) fn as_slice(&self) -> &[T] {
        // SAFETY: that many entries follow the two counts.
        unsafe {
            std::slice::from_raw_parts(
                NonNull::from(&self.first).cast().as_ptr(),
                self.count as usize,
            )
        }
    }
}
