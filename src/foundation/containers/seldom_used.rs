//! Methods of arrays and dictionaries that the core leaves out.

use std::ffi::c_void;

use crate::foundation::binding::cluster::{Contents, Origin};
use crate::foundation::collection::making::{Capacity, snapshot_of};
use crate::foundation::collection::order::{Function, by_function};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::Object;
use crate::values::collection::{Array, Dictionary, IndexSet, Mutability, Set, sorted};
use crate::values::{Data, Error, Result, range};

pub(super) fn array_methods(table: &mut MethodTable<'_, Array>) {
    // A hint is opaque, and only ever makes a sort faster, so it may be empty.
    (table.property("sortedArrayHint", |_: &Array| Data::new(&[]))).copy();
    method!(
        table,
        "sortedArrayUsingFunction:context:hint:",
        |this: &Array, function: Function, context: *mut c_void, _: Option<&Object>| -> Result<_> {
            Ok(Array::new(sorted(
                &this.items()?,
                by_function(function, context)?,
            )))
        }
    );
}

pub(super) fn mutable_array_methods(table: &mut MethodTable<'_, Array>) {
    method!(
        table,
        "removeObjectsFromIndices:numIndices:",
        |this: &Array, indexes: *mut usize, count: usize| {
            // SAFETY: the caller passes that many.
            let indexes = unsafe { range::items(indexes, count) }
                .ok_or_else(|| Error::invalid("NULL indices"))?;
            let runs = indexes
                .iter()
                .map(|&index| IndexSet::check(index..index.saturating_add(1)));
            this.remove_at(&runs.collect::<Result<_>>()?)
        }
    );
}

pub(super) fn dictionary_methods(table: &mut MethodTable<'_, Dictionary>) {
    class_method!(table, "sharedKeySetForKeys:", |_: &Object, keys: &Array| {
        Set::from_items(Mutability::Immutable, &snapshot_of(Some(keys))?)
    });
    (table.property("descriptionInStringsFileFormat", |this: &Dictionary| {
        this.describe_as_strings_file()
    }))
    .copy();
}

pub(super) fn mutable_dictionary_methods(table: &mut MethodTable<'_, Dictionary>) {
    class_method!(
        table,
        "dictionaryWithSharedKeySet:",
        |class: ClassOf<Dictionary>, keys: &Set| {
            Capacity(keys.len()).make(Origin::Factory(class))
        }
    );
}
