//! What the runtime needs from the system, with no notion of objects: memory, locks, per-thread
//! state, switches and fatal errors.

pub(crate) mod atomic;
pub(crate) mod backtrace;
pub(crate) mod c_text;
pub(crate) mod code;
pub(crate) mod condition;
mod fatal;
pub(crate) mod futex;
pub(crate) mod hash_tables;
pub(crate) mod heap;
mod hint;
pub(crate) mod hook;
#[cfg(feature = "icu")]
#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "each area uses a part"
)]
pub(crate) mod icu;
pub(crate) mod images;
pub(crate) mod lock;
mod lock_word;
pub(crate) mod log;
#[cfg(all(test, loom))]
mod loom_models;
pub(crate) mod mapping;
#[cfg(loom)]
pub(crate) mod model;
#[cfg_attr(not(feature = "threads"), allow(dead_code))]
pub(crate) mod mutex;
#[cfg_attr(not(feature = "foundation"), allow(dead_code))]
pub(crate) mod once;
pub(crate) mod only_copy;
pub(crate) mod permanent;
pub(crate) mod random;
pub(crate) mod stack;
pub(crate) mod striped;
pub(crate) mod switches;
pub(crate) mod thread;
pub(crate) mod tools;
pub(crate) mod users;

pub(crate) use fatal::{fail, fatal, make_panics_fatal, say};
pub(crate) use hint::{likely, unlikely};
