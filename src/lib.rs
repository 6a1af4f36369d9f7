//! Apple's object model for Linux, as a C-ABI library.

mod arch;
mod c_api;
mod layout_marker;
pub mod tagged;
mod values;
