//! Every built-in class, with the functions that list its methods.

use super::Table;
use crate::class::{BuiltinMethods, NS_OBJECT};

/// A class appears once for each function, or with `none`. A later function's methods win.
macro_rules! classes {
    ($($class:path => $methods:path,)*) => {
        &[$(($class.class(), |set| $methods(&mut Table::new(set))),)*]
    };
}

fn none(_: &mut Table<'_>) {}

pub(crate) static CLASSES: &[BuiltinMethods] = classes! {
    NS_OBJECT => none,
    crate::object::block::NS_BLOCK => super::block::methods,
    crate::object::block::STACK_BLOCK => super::block::concrete_methods,
    crate::object::block::GLOBAL_BLOCK => super::block::concrete_methods,
    crate::object::block::HEAP_BLOCK => super::block::concrete_methods,
};
