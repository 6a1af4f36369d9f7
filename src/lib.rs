//! Apple's object model for Linux, as a C-ABI library.

mod arch;
mod c_api;
mod layout_marker;
#[cfg(test)]
mod property_tests;
pub mod tagged;
mod values;
