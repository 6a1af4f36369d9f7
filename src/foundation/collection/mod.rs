//! NSArray, NSDictionary, NSSet and their kin.

pub(super) mod array;
mod array_blocks;
pub(super) mod counted_set;
pub(super) mod dictionary;
pub(super) mod enumerator;
pub(super) mod for_in;
pub(super) mod index_set;
pub(super) mod making;
pub(super) mod mutable_array;
pub(super) mod order;
pub(super) mod set;

use super::binding::cluster::abstract_method;
use super::{MethodTable, method};
use crate::class::Sel;
use crate::object::{Object, View};
use crate::values::abi::Zone;
use crate::values::c_array::RangeBuffer;
use crate::values::collection::{Array, Collection, IndexSet, Mutability, messages};
use crate::values::{Error, Result, has_stock_class, send_localized_description};

/// `NSEnumerationReverse`. The only other option allows concurrency, and is declined.
const REVERSE: usize = 2;

/// An index, or `NSNotFound`.
pub(super) fn or_not_found(index: Option<usize>) -> usize {
    index.unwrap_or(IndexSet::LIMIT)
}

/// What arrays, dictionaries and sets all have.
pub(super) fn methods(table: &mut MethodTable<'_, Collection>) {
    table.adopts(&[c"NSCopying", c"NSMutableCopying", c"NSFastEnumeration"]);
    table.property("count", |_: &Object| abstract_method::<usize>());
    method!(table, "hash", |this: &Collection| this.len());
    method!(table, "copyWithZone:", |this: &Collection, _: Zone| {
        this.copy(Mutability::Immutable)
    });
    method!(
        table,
        "mutableCopyWithZone:",
        |this: &Collection, _: Zone| { this.copy(Mutability::Mutable) }
    );
    method!(table, "description", |this: &Collection| {
        send_localized_description(this, None).flatten()
    });
    method!(
        table,
        "countByEnumeratingWithState:objects:count:",
        for_in::next_batch,
    );
}

fn is_equal(this: &Collection, other: Option<&Object>) -> Result<bool> {
    other.map_or(Ok(false), |other| this.equals(other))
}

/// What `isEqual:` does. Unless the class is the library's own, it sends the `typed` form.
#[inline]
fn is_equal_by<T: View>(
    this: &Collection,
    other: Option<&Object>,
    typed: fn(&Object, &Object) -> bool,
) -> Result<bool> {
    if has_stock_class(this) {
        return is_equal(this, other);
    }
    Ok(other.is_some_and(|other| {
        this.is(other) || other.cast_or_proxy::<T>().is_some() && typed(this, other)
    }))
}

/// A required object, with Apple's words for a nil.
#[inline(always)]
pub(super) fn required<'a>(object: Option<&'a Object>, name: &str) -> Result<&'a Object> {
    #[cold]
    fn is_nil(name: &str) -> Error {
        Error::invalid(format_args!("{name} cannot be nil"))
    }
    object.ok_or_else(|| is_nil(name))
}

/// For arrays and dictionaries.
pub(super) fn indenting(table: &mut MethodTable<'_, Collection>) {
    method! { table, "descriptionWithLocale:", |this: &Collection, locale: Option<&Object>| {
        messages::description_with_indent(this, locale, 0)
    },}
    method!(
        table,
        "descriptionWithLocale:indent:",
        |this: &Collection, locale: Option<&Object>, level: usize| this.describe(locale, level),
    );
}

/// For arrays and sets.
pub(super) fn performing(table: &mut MethodTable<'_, Collection>) {
    fn perform(this: &Collection, selector: Sel, argument: Option<&Object>) -> Result<()> {
        // SAFETY: the caller names a method that takes at most one object. Its result is ignored.
        let send = |item: &Object| unsafe { item.send::<()>(selector, (argument,)) };
        if this.is_immutable() {
            return this.for_each(|item, _| {
                send(item);
                Ok(())
            });
        }
        // A copy, since an element may answer by removing itself.
        this.items()?.iter().for_each(|item| send(item));
        Ok(())
    }
    method!(
        table,
        "makeObjectsPerformSelector:",
        |this: &Collection, selector: Sel| perform(this, selector, None),
    );
    method!(table, "makeObjectsPerformSelector:withObject:", perform);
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

/// Fills a caller's buffer with elements at +0, unless it is NULL.
fn copy_out(
    array: &Array,
    RangeBuffer(mut buffer, range): RangeBuffer<'_, *mut Object>,
) -> Result<()> {
    array.check_range(&range)?;
    let Some(slots) = buffer.room(range.len()) else {
        return Ok(());
    };
    if let Some((items, _)) = array.in_place() {
        // SAFETY: the range lies in the array.
        slots.write_copy_of_slice(unsafe {
            std::slice::from_raw_parts(items.add(range.start), range.len())
        });
        return Ok(());
    }
    for (slot, index) in slots.iter_mut().zip(range) {
        slot.write(array.peek(index)?.as_ptr());
    }
    Ok(())
}
