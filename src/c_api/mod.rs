//! The functions of `<objrt.h>`.
//!
//! cbindgen turns the comments of exported items into the header's, so they speak to a C reader.

mod arrays;
mod associations;
mod dictionaries;
mod iteration;
mod sets;
mod boxes;
mod classes;
mod counts;
mod data;
mod dates;
mod debugging;
/// cbindgen:ignore
mod format;
pub(crate) mod inline;
mod locks;
mod numbers;
mod pools;
mod properties;
mod string;
mod string_operations;
mod tagged;
/// cbindgen:ignore
pub(crate) mod types;
mod values;
mod weak;
