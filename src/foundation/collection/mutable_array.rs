//! NSMutableArray.

use std::ffi::c_void;
use std::ops::Range;

use super::array::Arrays;
use super::making::{Family, items_of};
use super::order::{Comparator, Function, by_block, by_function, by_selector};
use crate::class::Sel;
use crate::foundation::Table;
use crate::foundation::cluster::abstract_method;
use crate::object::{Object, View};
use crate::values::Result;
use crate::values::collection::{Array, IndexSet, Items};

pub(crate) fn methods(table: &mut Table<'_>) {
    table.class_method("arrayWithCapacity:", Arrays::with_capacity);
    table.method("initWithCapacity:", Arrays::init_with_capacity);
    table.method(
        "insertObject:atIndex:",
        |_: &Object, _: Option<&Object>, _: usize| abstract_method::<()>(),
    );
    table.method("removeObjectAtIndex:", |_: &Object, _: usize| {
        abstract_method::<()>()
    });
    table.method(
        "replaceObjectAtIndex:withObject:",
        |_: &Object, _: usize, _: Option<&Object>| abstract_method::<()>(),
    );

    table.method("addObject:", |this: &Array, item: &Object| {
        this.insert(this.len(), item.retain())
    });
    table.method(
        "addObjectsFromArray:",
        |this: &Array, other: Option<&Array>| other.map_or(Ok(()), |other| this.extend(other)),
    );
    table.method(
        "insertObjects:atIndexes:",
        |this: &Array, new: Option<&Array>, indexes: &IndexSet| {
            this.insert_at(&indexes.snapshot(), &items_of(new)?)
        },
    );
    table.method(
        "exchangeObjectAtIndex:withObjectAtIndex:",
        |this: &Array, first: usize, second: usize| this.swap(first, second),
    );
    removing(table);
    replacing(table);

    table.method(
        "sortUsingSelector:",
        |this: &Array, selector: Option<Sel>| this.sort(by_selector(selector)?),
    );
    table.method(
        "sortUsingComparator:",
        |this: &Array, block: &Comparator| this.sort(by_block(block)),
    );
    table.method(
        "sortWithOptions:usingComparator:",
        |this: &Array, _: usize, block: &Comparator| this.sort(by_block(block)),
    );
    table.method(
        "sortUsingFunction:context:",
        |this: &Array, function: Function, context: *mut c_void| {
            this.sort(by_function(function, context)?)
        },
    );
}

pub(crate) fn primitives(table: &mut Table<'_>) {
    super::array::primitives(table);
    table.method("addObject:", |this: &Array, item: &Object| {
        this.push(item.retain())
    });
    table.method(
        "insertObject:atIndex:",
        |this: &Array, item: &Object, index: usize| this.insert(index, item.retain()),
    );
    table.method("removeObjectAtIndex:", |this: &Array, index: usize| {
        this.remove(index)
    });
    table.method(
        "replaceObjectAtIndex:withObject:",
        |this: &Array, index: usize, item: &Object| this.set(index, item.retain()),
    );
}

fn removing(table: &mut Table<'_>) {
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
    table.method("removeLastObject", |this: &Array| {
        this.len()
            .checked_sub(1)
            .map_or(Ok(()), |last| this.remove(last))
    });
    table.method("removeAllObjects", |this: &Array| {
        this.replace_all(Items::new())
    });
    table.method(
        "removeObjectsAtIndexes:",
        |this: &Array, indexes: &IndexSet| this.remove_at(&indexes.snapshot()),
    );
    table.method(
        "removeObjectsInRange:",
        |this: &Array, range: Range<usize>| this.splice(range, Items::new()),
    );
    table.method(
        "removeObjectsInArray:",
        |this: &Array, other: Option<&Array>| {
            other.map_or(Ok(()), |other| this.remove_where(other.membership_test()))
        },
    );
    table.method("removeObject:", remove::<false>);
    table.method("removeObject:inRange:", remove_in::<false>);
    table.method("removeObjectIdenticalTo:", remove::<true>);
    table.method("removeObjectIdenticalTo:inRange:", remove_in::<true>);
}

fn replacing(table: &mut Table<'_>) {
    table.method(
        "setObject:atIndexedSubscript:",
        |this: &Array, item: &Object, index: usize| {
            if index == this.len() {
                this.push(item.retain())
            } else {
                this.set(index, item.retain())
            }
        },
    );
    table.method("setArray:", |this: &Array, other: Option<&Array>| {
        this.replace_all(items_of(other)?)
    });
    table.method(
        "replaceObjectsAtIndexes:withObjects:",
        |this: &Array, indexes: &IndexSet, new: Option<&Array>| {
            this.set_at(&indexes.snapshot(), &items_of(new)?)
        },
    );
    table.method(
        "replaceObjectsInRange:withObjectsFromArray:",
        |this: &Array, range: Range<usize>, other: Option<&Array>| {
            this.splice(range, items_of(other)?)
        },
    );
    table.method(
        "replaceObjectsInRange:withObjectsFromArray:range:",
        |this: &Array, range: Range<usize>, other: &Array, other_range: Range<usize>| {
            this.splice(range, other.slice(other_range, 0)?)
        },
    );
}
