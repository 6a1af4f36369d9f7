//! NSArray, NSDictionary, NSSet and their kin.

pub(super) mod array;
mod array_blocks;
pub(super) mod counted_set;
pub(super) mod dictionary;
pub(super) mod enumerator;
mod for_in;
pub(super) mod index_set;
mod making;
pub(super) mod mutable_array;
mod order;
pub(super) mod set;

use super::cluster::{abstract_method, alloc_abstract};
use super::{Owned, Table, Zone};
use crate::class::Sel;
use crate::object::Object;
use crate::values::collection::{Collection, IndexSet, Mutability};
use crate::values::{Error, Result};

/// `NSEnumerationReverse`. The only other option allows concurrency, and is declined.
const REVERSE: usize = 2;

/// An index, or `NSNotFound`.
fn or_not_found(index: Option<usize>) -> usize {
    index.unwrap_or(IndexSet::LIMIT)
}

fn expect_selector(selector: Option<Sel>) -> Result<Sel> {
    selector.ok_or_else(|| Error::invalid("NULL selector"))
}

/// What arrays, dictionaries and sets all have.
fn common_methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying", c"NSMutableCopying", c"NSFastEnumeration"]);
    table.method("count", |_: &Object| abstract_method::<usize>());
    table.method("hash", |this: &Collection| this.hash());
    table.method("isEqual:", is_equal);
    table.method("copyWithZone:", |this: &Collection, _: Zone| {
        this.copy(Mutability::Immutable).map(Owned)
    });
    table.method("mutableCopyWithZone:", |this: &Collection, _: Zone| {
        this.copy(Mutability::Mutable).map(Owned)
    });
    table.method("description", |this: &Collection| this.describe(0));
    table.method(
        "descriptionWithLocale:",
        |this: &Collection, _: Option<&Object>| this.describe(0),
    );
    table.method(
        "countByEnumeratingWithState:objects:count:",
        for_in::next_batch,
    );
}

/// What their concrete classes all have.
fn common_primitives(table: &mut Table<'_>) {
    table.class_method("allocWithZone:", alloc_abstract);
    table.method("count", |this: &Collection| this.len());
}

fn is_equal(this: &Collection, other: Option<&Object>) -> Result<bool> {
    other.map_or(Ok(false), |other| this.equals(other))
}

/// For arrays and dictionaries.
fn indented_description(table: &mut Table<'_>) {
    table.method(
        "descriptionWithLocale:indent:",
        |this: &Collection, _: Option<&Object>, level: usize| this.describe(level),
    );
}

/// For arrays and sets.
fn perform_methods(table: &mut Table<'_>) {
    fn perform(this: &Collection, selector: Option<Sel>, argument: Option<&Object>) -> Result<()> {
        let selector = expect_selector(selector)?;
        this.for_each(|item, _| {
            // SAFETY: the caller names a method that takes at most one object. Its result is ignored.
            unsafe { item.send::<()>(selector, (argument,)) };
            Ok(())
        })
    }
    table.method(
        "makeObjectsPerformSelector:",
        |this: &Collection, selector: Option<Sel>| perform(this, selector, None),
    );
    table.method("makeObjectsPerformSelector:withObject:", perform);
}

/// Shows `visit` each key and value, with the flag that a block sets to stop.
#[inline]
fn each_until_stopped(
    this: &Collection,
    mut visit: impl FnMut(&Object, &Object, &mut i8) -> Result<()>,
) -> Result<()> {
    let mut stop = 0;
    this.search(|key, value| visit(key, value, &mut stop).map(|()| (stop != 0).then_some(())))
        .map(drop)
}

/// Fills a caller's array with borrowed objects, unless it is NULL.
///
/// # Safety
/// It has room for them.
unsafe fn lend<'a>(
    buffer: *mut *mut Object,
    objects: impl Iterator<Item = Result<&'a Object>>,
) -> Result<()> {
    for (index, object) in objects.enumerate().take_while(|_| !buffer.is_null()) {
        // SAFETY: as the caller promises.
        unsafe {
            buffer
                .add(index)
                .write(std::ptr::from_ref(object?).cast_mut())
        };
    }
    Ok(())
}
