//! All assembly, and what depends on the processor's calling convention.

#[cfg_attr(target_arch = "aarch64", path = "aarch64/mod.rs")]
#[cfg_attr(target_arch = "x86_64", path = "x86_64/mod.rs")]
mod processor;
mod va_list;

pub(crate) use processor::*;
pub(crate) use va_list::*;
