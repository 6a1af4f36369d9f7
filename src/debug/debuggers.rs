//! Where the debugger printers start. They read memory alone, so they work on core files.
//!
//! `packaging/debuggers/objrt_reader.py` knows the layout of this record and of those that it leads
//! to. The tests in real debuggers hold the two together.

use crate::class::tags::{TAG_CLASSES, TagClasses};
use crate::tagged::{Layout, live};

#[repr(C)]
struct Roots {
    /// Raised whenever the printers must change.
    version: u32,
    layout: u32,
    /// This process's pointer with a payload of 0, for each basic tag.
    tag_words: &'static live::Words,
    tag_classes: &'static TagClasses,
}

#[unsafe(export_name = "objrt_debugger_roots")]
static ROOTS: Roots = Roots {
    version: 1,
    layout: Layout::BUILT as u32,
    tag_words: live::WORDS,
    tag_classes: &TAG_CLASSES,
};
