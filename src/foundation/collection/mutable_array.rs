//! NSMutableArray.

use std::ffi::c_void;
use std::ops::Range;

use super::making::{Capacity, items_of, snapshot_of};
use super::order::{Comparator, Function, by_block, by_function, by_selector};
use super::required;
use crate::class::Sel;
use crate::foundation::binding::cluster::{Contents, Origin, abstract_method};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{Object, Retained, View};
use crate::values::collection::{Array, IndexSet, Items, messages};
use crate::values::{Result, has_stock_class};

pub(crate) fn methods(table: &mut MethodTable<'_, Array>) {
    class_method!(
        table,
        "arrayWithCapacity:",
        |class: ClassOf<Array>, capacity: usize| Capacity(capacity).make(Origin::Factory(class))
    );
    method!(
        table,
        "initWithCapacity:",
        |this: Retained<Array>, capacity: usize| Capacity(capacity).make_designated(this)
    );
    method!(
        table,
        "insertObject:atIndex:",
        |_: &Object, _: Option<&Object>, _: usize| abstract_method::<()>(),
    );
    method!(table, "removeObjectAtIndex:", |_: &Object, _: usize| {
        abstract_method::<()>()
    });
    method! { table, "replaceObjectAtIndex:withObject:", |_: &Object, _: usize, _: Option<&Object>| {
        abstract_method::<()>()
    },}

    method!(table, "addObject:", add_by_inserting);
    method!(
        table,
        "addObjectsFromArray:",
        |this: &Array, other: Option<&Array>| other.map_or(Ok(()), |other| this.extend(other)),
    );
    method!(
        table,
        "insertObjects:atIndexes:",
        |this: &Array, new: Option<&Array>, indexes: &IndexSet| {
            this.insert_at(&indexes.ranges().snapshot(), &snapshot_of(new)?)
        },
    );
    method!(
        table,
        "exchangeObjectAtIndex:withObjectAtIndex:",
        |this: &Array, first: usize, second: usize| this.swap(first, second),
    );
    removing(table);
    replacing(table);

    method!(
        table,
        "sortUsingSelector:",
        |this: &Array, selector: Sel| this.sort(by_selector(selector)),
    );
    method!(
        table,
        "sortUsingComparator:",
        |this: &Array, block: &Comparator| this.sort(by_block(block)),
    );
    method!(
        table,
        "sortWithOptions:usingComparator:",
        |this: &Array, _: usize, block: &Comparator| this.sort(by_block(block)),
    );
    method!(
        table,
        "sortUsingFunction:context:",
        |this: &Array, function: Function, context: *mut c_void| {
            this.sort(by_function(function, context)?)
        },
    );
}

#[cold]
fn add_by_inserting(this: &Array, item: Option<&Object>) {
    messages::insert_object_at_index(this, item, this.len());
}

/// Those that Apple's concrete class has of its own, which are the ones that programs swizzle.
pub(crate) fn primitives(table: &mut MethodTable<'_, Array>) {
    method!(
        table,
        "addObject:",
        |this: &Array, item: Option<&Object>| {
            match item.filter(|_| has_stock_class(this)) {
                Some(item) => return this.push_stored(item.retain()),
                None => add_by_inserting(this, item),
            }
            Ok(())
        }
    );
    method!(
        table,
        "insertObject:atIndex:",
        |this: &Array, item: Option<&Object>, index: usize| {
            this.insert_stored(index, required(item, "object")?.retain())
        },
    );
    method!(table, "removeObjectAtIndex:", Array::remove_stored);
    method! { table, "replaceObjectAtIndex:withObject:", |this: &Array, index: usize, item: Option<&Object>| {
        this.set_stored(index, required(item, "object")?.retain())
    },}
    method!(
        table,
        "setObject:atIndexedSubscript:",
        |this: &Array, item: Option<&Object>, index: usize| {
            let item = required(item, "object")?.retain();
            if index == this.len() {
                this.push_stored(item)
            } else {
                this.set_stored(index, item)
            }
        },
    );
    removing_ranges(table);
}

fn removing_ranges(table: &mut MethodTable<'_, Array>) {
    method!(table, "removeLastObject", |this: &Array| {
        this.len()
            .checked_sub(1)
            .map_or(Ok(()), |last| this.remove(last))
    });
    method!(table, "removeAllObjects", |this: &Array| {
        this.replace_all(Items::new())
    });
    method!(
        table,
        "removeObjectsInRange:",
        |this: &Array, range: Range<usize>| this.splice(range, Items::new()),
    );
}

fn removing(table: &mut MethodTable<'_, Array>) {
    fn remove_in<const BY_IDENTITY: bool>(
        this: &Array,
        wanted: Option<&Object>,
        range: Range<usize>,
    ) -> Result<()> {
        wanted.map_or(Ok(()), |wanted| {
            this.remove_matches(wanted, range, BY_IDENTITY)
        })
    }
    fn remove<const BY_IDENTITY: bool>(this: &Array, wanted: Option<&Object>) -> Result<()> {
        remove_in::<BY_IDENTITY>(this, wanted, 0..this.len())
    }
    removing_ranges(table);
    method!(
        table,
        "removeObjectsAtIndexes:",
        |this: &Array, indexes: &IndexSet| this.remove_at(&indexes.ranges().snapshot()),
    );
    method!(
        table,
        "removeObjectsInArray:",
        |this: &Array, other: Option<&Array>| {
            other.map_or(Ok(()), |other| this.remove_where(other.membership_test()))
        },
    );
    method!(table, "removeObject:", remove::<false>);
    method!(table, "removeObject:inRange:", remove_in::<false>);
    method!(table, "removeObjectIdenticalTo:", remove::<true>);
    method!(table, "removeObjectIdenticalTo:inRange:", remove_in::<true>);
}

fn replacing(table: &mut MethodTable<'_, Array>) {
    method!(
        table,
        "setObject:atIndexedSubscript:",
        |this: &Array, item: Option<&Object>, index: usize| {
            if index == this.len() {
                messages::insert_object_at_index(this, item, index);
            } else {
                messages::replace_object_at_index(this, index, item);
            }
        },
    );
    method!(table, "setArray:", |this: &Array, other: Option<&Array>| {
        this.replace_all(items_of(other)?)
    });
    method!(
        table,
        "replaceObjectsAtIndexes:withObjects:",
        |this: &Array, indexes: &IndexSet, new: Option<&Array>| {
            this.set_at(&indexes.ranges().snapshot(), &snapshot_of(new)?)
        },
    );
    method!(
        table,
        "replaceObjectsInRange:withObjectsFromArray:",
        |this: &Array, range: Range<usize>, other: Option<&Array>| {
            this.splice(range, items_of(other)?)
        },
    );
    method!(
        table,
        "replaceObjectsInRange:withObjectsFromArray:range:",
        |this: &Array, range: Range<usize>, other: &Array, other_range: Range<usize>| {
            this.splice(range, other.slice(other_range, 0)?)
        },
    );
}
