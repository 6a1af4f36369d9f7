//! What the compiler's copy and dispose helpers ask the runtime to do for each captured value.

use std::ffi::{c_int, c_void};

use super::Block;
use super::shared_variable::SharedVariable;
use crate::object::{Object, Retained};

/// What a captured pointer refers to.
pub(crate) enum Capture {
    Object,
    Block,
    SharedVariable,
    /// The value of a `__block` variable without ARC, which is not retained.
    Unowned,
}

impl Capture {
    /// Reads the compiler's `BLOCK_FIELD_*` flags.
    #[inline(always)]
    pub(crate) fn from_flags(flags: c_int) -> Self {
        const OBJECT: c_int = 3;
        const BLOCK: c_int = 7;
        const SHARED_VARIABLE: c_int = 8;
        const WEAK_SHARED_VARIABLE: c_int = 8 | 16;
        match flags {
            OBJECT => Self::Object,
            BLOCK => Self::Block,
            SHARED_VARIABLE | WEAK_SHARED_VARIABLE => Self::SharedVariable,
            _ => Self::Unowned,
        }
    }

    /// Gives what a heap block holds in place of `value`.
    ///
    /// # Safety
    /// `value` is null or what `self` says.
    #[inline(always)]
    pub(crate) unsafe fn keep(self, value: *const c_void) -> *const c_void {
        if value.is_null() {
            return value;
        }
        // SAFETY: as the caller promises.
        unsafe {
            match self {
                Self::Object => std::ptr::from_ref((*value.cast::<Object>()).retain_raw()).cast(),
                Self::Block => std::ptr::from_ref((*value.cast::<Block>()).copy().leak()).cast(),
                Self::SharedVariable => SharedVariable::keep(value.cast_mut().cast()).cast(),
                Self::Unowned => value,
            }
        }
    }

    /// Undoes [`Self::keep`]. The end of a `__block` variable's scope comes here too.
    ///
    /// # Safety
    /// `value` is null or what `self` says, and the caller owns a reference to it.
    #[inline(always)]
    pub(crate) unsafe fn let_go(self, value: *const c_void) {
        if value.is_null() {
            return;
        }
        // SAFETY: as the caller promises.
        unsafe {
            match self {
                Self::Object | Self::Block => drop(Retained::adopt(&*value.cast::<Object>())),
                Self::SharedVariable => SharedVariable::let_go(value.cast_mut().cast()),
                Self::Unowned => {}
            }
        }
    }
}
