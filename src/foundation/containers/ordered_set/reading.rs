//! NSOrderedSet's methods that leave it as it is. Most are those of the array of its members.

use std::ops::Range;

use super::{OrderedSet, views};
use crate::foundation::binding::cluster::abstract_method;
use crate::foundation::collection::or_not_found;
use crate::foundation::{MethodTable, method};
use crate::object::block::Block;
use crate::object::{Object, Retained};
use crate::values::collection::{Array, Element, IndexSet, KeepAlive, Mutability, Set, messages};
use crate::values::{Result, send_localized_description};

/// Of both concrete classes.
pub(crate) fn primitives(table: &mut MethodTable<'_, OrderedSet>) {
    method!(table, "count", OrderedSet::len);
    method!(
        table,
        "objectAtIndex:",
        |this: &OrderedSet, index: usize| this.members().array().peek(index)
    );
    method!(
        table,
        "indexOfObject:",
        |this: &OrderedSet, item: Option<&Object>| {
            item.map_or(Ok(None), |item| this.members().index_of(this, item))
                .map(or_not_found)
        }
    );
}

pub(crate) fn methods(table: &mut MethodTable<'_, OrderedSet>) {
    table.adopts(&[c"NSFastEnumeration"]);
    table.property("count", |_: &Object| abstract_method::<usize>());
    method!(table, "objectAtIndex:", |_: &Object, _: usize| {
        abstract_method::<Element>()
    });
    method!(table, "indexOfObject:", |_: &Object, _: Option<&Object>| {
        abstract_method::<usize>()
    });

    method!(table, "objectAtIndexedSubscript:", messages::peek_at_index);
    table
        .property("firstObject", |this: &OrderedSet| {
            (this.len() != 0)
                .then(|| messages::peek_at_index(this, 0))
                .flatten()
        })
        .nonatomic();
    table
        .property("lastObject", |this: &OrderedSet| {
            messages::peek_at_index(this, this.len().checked_sub(1)?)
        })
        .nonatomic();
    method!(
        table,
        "countByEnumeratingWithState:objects:count:",
        views::next_batch
    );
    table.property("array", views::array);
    table.property("set", views::set);
    table
        .property("reversedOrderedSet", |this: &OrderedSet| {
            let mut items = this.items()?;
            items.edit().reverse();
            OrderedSet::from_items(Mutability::Immutable, &items)
        })
        .copy();

    method!(table, "description", |this: &OrderedSet| {
        send_localized_description(this, None).flatten()
    });
    method! { table, "descriptionWithLocale:", |this: &OrderedSet, locale: Option<&Object>| {
        messages::description_with_indent(this, locale, 0)
    }}
    method!(
        table,
        "descriptionWithLocale:indent:",
        |this: &OrderedSet, locale: Option<&Object>, level: usize| {
            views::set(this).describe(locale, level)
        }
    );
    comparing(table);
    as_array(table);
}

fn comparing(table: &mut MethodTable<'_, OrderedSet>) {
    fn intersects(this: &OrderedSet, other: Option<&Set>) -> Result<bool> {
        other.map_or(Ok(false), |other| views::set(this).intersects(other))
    }
    fn is_subset(this: &OrderedSet, other: Option<&Set>) -> Result<bool> {
        other.map_or(Ok(this.len() == 0), |other| {
            views::set(this).is_subset(other)
        })
    }
    method!(
        table,
        "containsObject:",
        |this: &OrderedSet, item: Option<&Object>| item
            .map_or(Ok(false), |item| this.contains(item))
    );
    method!(table, "hash", OrderedSet::len);
    method!(
        table,
        "isEqual:" | "isEqualToOrderedSet:",
        |this: &OrderedSet, other: Option<&Object>| {
            (other.and_then(Object::cast_or_proxy::<OrderedSet>)).map_or(Ok(false), |other| {
                if this.is(other) {
                    Ok(true)
                } else {
                    this.elements().equals(&other.elements())
                }
            })
        }
    );
    method!(table, "intersectsSet:", intersects);
    method!(table, "isSubsetOfSet:", is_subset);
    method! { table, "intersectsOrderedSet:", |this: &OrderedSet, other: Option<&OrderedSet>| intersects(
        this,
        other.map(views::set).as_deref()
    )}
    method! { table, "isSubsetOfOrderedSet:", |this: &OrderedSet, other: Option<&OrderedSet>| {
        let Some(other) = other.filter(|other| other.stock_members().is_some()) else {
            return is_subset(this, other.map(views::set).as_deref());
        };
        let _alive = (KeepAlive::new(this), KeepAlive::new(other));
        let is_missing = |item: &Object, _| Ok((!other.contains(item)?).then_some(()));
        Ok(this.elements().search_at(0..this.len(), is_missing)?.is_none())
    }}
}

/// Adds methods that pass their message on to the array of the members.
macro_rules! passed_on {
    ($table:ident; $($selector:literal ($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$({
        crate::values::messages! { fn send(array: &Array $(, $argument: $type)*) -> $result = $selector; }
        method!($table, $selector, |this: &OrderedSet $(, $argument: $type)*| {
            let _alive = KeepAlive::new(this);
            send(&this.elements() $(, $argument)*)
        });
    })*};
}

fn as_array(table: &mut MethodTable<'_, OrderedSet>) {
    type Found = Option<Retained>;
    passed_on! { table;
        "getObjects:range:" (buffer: *mut *mut Object, range: Range<usize>) -> ();
        "objectsAtIndexes:" (indexes: &IndexSet) -> Found;
        "objectEnumerator" () -> Found;
        "reverseObjectEnumerator" () -> Found;
        "enumerateObjectsUsingBlock:" (block: &Block) -> ();
        "enumerateObjectsWithOptions:usingBlock:" (options: usize, block: &Block) -> ();
        "enumerateObjectsAtIndexes:options:usingBlock:" (indexes: &IndexSet, options: usize, block: &Block) -> ();
        "indexOfObjectPassingTest:" (test: &Block) -> usize;
        "indexOfObjectWithOptions:passingTest:" (options: usize, test: &Block) -> usize;
        "indexOfObjectAtIndexes:options:passingTest:" (indexes: &IndexSet, options: usize, test: &Block) -> usize;
        "indexesOfObjectsPassingTest:" (test: &Block) -> Found;
        "indexesOfObjectsWithOptions:passingTest:" (options: usize, test: &Block) -> Found;
        "indexesOfObjectsAtIndexes:options:passingTest:" (indexes: &IndexSet, options: usize, test: &Block) -> Found;
        "indexOfObject:inSortedRange:options:usingComparator:"
            (item: &Object, range: Range<usize>, options: usize, comparator: &Block) -> usize;
        "sortedArrayUsingComparator:" (comparator: &Block) -> Found;
        "sortedArrayWithOptions:usingComparator:" (options: usize, comparator: &Block) -> Found;
    }
}
