//! Seeing what a program's objects are doing.

use std::ffi::{c_int, c_void};

use super::types::ClassRef;
use crate::debug::{self, Region};

/// A kind of memory.
#[repr(C)]
#[expect(non_camel_case_types, reason = "they are C's names")]
pub enum objc_region {
    /// NULL, nothing mapped, or a mapping of another kind, such as a file's.
    OBJC_REGION_OTHER,
    /// A tagged value, which is in no memory.
    OBJC_REGION_TAGGED,
    /// A function of the program or of a library.
    OBJC_REGION_CODE,
    /// Constants, string literals among them.
    OBJC_REGION_CONSTANTS,
    /// Initialised variables.
    OBJC_REGION_DATA,
    /// Variables that start as zero.
    OBJC_REGION_ZEROED_DATA,
    /// Objects, and any other private memory that no file backs, such as malloc's.
    OBJC_REGION_HEAP,
    /// The calling thread's stack.
    OBJC_REGION_STACK,
}

/// Where any pointer leads. It is for diagnostics, and takes microseconds.
///
/// In the lsb layout an odd address looks tagged; it counts as an address if memory is mapped there.
#[unsafe(no_mangle)]
pub extern "C" fn objc_memory_region(pointer: *const c_void) -> objc_region {
    match debug::region_of(pointer.expose_provenance()) {
        Region::Other => objc_region::OBJC_REGION_OTHER,
        Region::Tagged => objc_region::OBJC_REGION_TAGGED,
        Region::Code => objc_region::OBJC_REGION_CODE,
        Region::Constants => objc_region::OBJC_REGION_CONSTANTS,
        Region::Data => objc_region::OBJC_REGION_DATA,
        Region::ZeroedData => objc_region::OBJC_REGION_ZEROED_DATA,
        Region::Heap => objc_region::OBJC_REGION_HEAP,
        Region::Stack => objc_region::OBJC_REGION_STACK,
    }
}

/// A region's name, such as "heap", which lasts as long as the process.
#[unsafe(no_mangle)]
pub extern "C" fn objc_region_name(region: c_int) -> *const std::ffi::c_char {
    let names = [
        c"other",
        c"tagged",
        c"code",
        c"constants",
        c"data",
        c"zeroed data",
        c"heap",
        c"stack",
    ];
    names.get(region as usize).unwrap_or(&names[0]).as_ptr()
}

/// Writes the live objects' counts and bytes by class, and the retain cycles among them, to a file
/// descriptor such as 2.
///
/// Returns false, and says why on standard error, if it cannot write or if the process did not
/// start with OBJC_TRACK_OBJECTS=YES.
#[unsafe(no_mangle)]
pub extern "C" fn objc_report_live_objects(file_descriptor: c_int) -> bool {
    debug::report_to(file_descriptor)
}

/// How many instances of `cls` and its subclasses are alive on the heap; of any class for NULL.
///
/// Returns -1 unless the process started with OBJC_TRACK_OBJECTS=YES.
#[unsafe(no_mangle)]
pub extern "C" fn objc_count_live_objects(cls: ClassRef) -> isize {
    debug::count_live(cls).map_or(-1, usize::cast_signed)
}
