//! The one object that stands for nil in collections.

use crate::class::{Class, builtin_class};
use crate::object::Object;

builtin_class! {
    pub(crate) static NS_NULL = "NSNull": NS_OBJECT;
}

static NULL: &Class = NS_NULL.class();

pub(crate) fn null() -> &'static Object {
    // SAFETY: a word that holds only a class is an immortal instance of it.
    unsafe { Object::from_bits((&raw const NULL).expose_provenance()).unwrap_unchecked() }
}
