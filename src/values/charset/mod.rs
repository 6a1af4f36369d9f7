//! Character sets.

mod members;
mod standard;
