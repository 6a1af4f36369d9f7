//! Apple's object model for Linux, as a C-ABI library.

mod arch;
mod c_api;
pub mod tagged;
