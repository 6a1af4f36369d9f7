//! A symbol named after the pointer layout. `<objrt/config.h>` refers to the one that it was
//! installed for, so a program compiled for another layout fails to link.

#[cfg_attr(layout = "lsb", unsafe(export_name = "objrt_built_with_layout_lsb"))]
#[cfg_attr(layout = "msb", unsafe(export_name = "objrt_built_with_layout_msb"))]
#[cfg_attr(
    layout = "split",
    unsafe(export_name = "objrt_built_with_layout_split")
)]
static MARKER: u8 = 0;
