//! NSArray.

use std::ffi::c_void;
use std::ops::Range;

use super::making::{
    Capacity, Cluster, UntilNil, copied_if, initialize_designated, initialize_with, items_of,
    with_objects,
};
use super::order::{Comparator, Function, by_block, by_function, by_selector};
use super::{array_blocks, copy_out, enumerator, for_in, is_equal_by, or_not_found};
use crate::class::{Class, Sel, sel};
use crate::foundation::binding::cluster::{
    Contents, Made, Origin, Placeholders, abstract_method, constructors,
};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{Object, Retained, View, class};
use crate::values::abi::Pair;
use crate::values::abi::Zone;
use crate::values::c_array::{CObjects, RangeBuffer};
use crate::values::collection::{
    Array, Element, IndexSet, Items, KeepAlive, MutableArray, Part, messages, sorted,
};
use crate::values::string::{Str, Text};
use crate::values::{Error, Result, has_stock_class};

class! { pub(crate) struct Placeholder("__NSPlaceholderArray"): MutableArray; }

static PLACEHOLDERS: Placeholders = Placeholders::new::<Placeholder, Array, MutableArray>();

impl Cluster for Array {
    type Mutable = MutableArray;
    const PLACEHOLDERS: &'static Placeholders = &PLACEHOLDERS;

    #[inline]
    fn with_room(class: &'static Class, capacity: usize) -> Retained<Self> {
        Self::make(Self::mutability(class), Items::expecting(capacity))
    }
}

impl Contents<Array> for Items {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    #[inline(always)]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<Array>> {
        Ok(Array::make(Array::mutability(class), self))
    }

    fn initialize(self, instance: Retained<Array>) -> Made<Array> {
        initialize_with(instance, &self)
    }
}

impl Contents<Array> for &[Retained] {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    #[inline(always)]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<Array>> {
        match self {
            [] => Items::new().into_concrete(class),
            _ => Items::from_slice(self)?.into_concrete(class),
        }
    }

    fn initialize(self, instance: Retained<Array>) -> Made<Array> {
        initialize_with(instance, self)
    }
}

pub(crate) fn methods(table: &mut MethodTable<'_, Array>) {
    making(table);
    reading(table);
    searching(table);
    deriving(table);
    array_blocks::methods(table);
}

/// Of both concrete classes.
pub(crate) fn primitives(table: &mut MethodTable<'_, Array>) {
    method!(table, "count", Array::len);
    method!(table, "objectAtIndex:", Array::peek);
    method!(table, "objectAtIndexedSubscript:", Array::peek);
    method!(table, "getObjects:range:", copy_out);
    method!(
        table,
        "countByEnumeratingWithState:objects:count:",
        for_in::whole_array,
    );
}

/// The placeholder has these of its own too, as Apple's has, so that a program can swizzle them.
pub(crate) fn initializers(table: &mut MethodTable<'_, Array>) {
    method!(table, "init", |this: Retained<Array>| Capacity(0)
        .make_designated(this));
    method!(
        table,
        "initWithObjects:count:",
        |this: Retained<Array>, objects: CObjects<'_>| {
            let items = objects.handles()?;
            initialize_designated(
                this,
                items,
                sel!("initWithObjects:count:"),
                |array, items| items.iter().try_for_each(|item| array.push(item.clone())),
            )
        }
    );
}

fn making(table: &mut MethodTable<'_, Array>) {
    initializers(table);
    class_method!(table, "allocWithZone:", |class: ClassOf<Array>, _: Zone| {
        PLACEHOLDERS.alloc(class.get())
    });
    class_method!(table, "array", |class: ClassOf<Array>| Contents::make(
        &[][..],
        Origin::Factory(class)
    ));
    class_method!(
        table,
        "arrayWithObject:",
        |class: ClassOf<Array>, item: Option<&Object>| with_objects(class, [item][..].into())
    );
    class_method!(table, "arrayWithObjects:count:", with_objects::<Array>);
    class_method!(
        table,
        "arrayWithObjects:",
        |class: ClassOf<Array>, objects: UntilNil<'_>| objects
            .items()?
            .make(Origin::Factory(class))
    );
    method!(
        table,
        "initWithObjects:",
        |this: Retained<Array>, objects: UntilNil<'_>| objects.items()?.make(Origin::Init(this))
    );
    method!(
        table,
        "initWithArray:copyItems:",
        |this: Retained<Array>, other: Option<&Array>, copy_items: bool| copied_if(
            copy_items,
            items_of(other)?
        )?
        .make(Origin::Init(this))
    );
    constructors! { table, Array;
        "arrayWithArray:", "initWithArray:", (other: Option<&Array>) => items_of(other)?;
    }
}

fn reading(table: &mut MethodTable<'_, Array>) {
    /// The element at the index that `choose` makes of a count that is not zero.
    #[inline(always)]
    fn end(this: &Array, choose: fn(usize) -> usize) -> Result<Option<Element>> {
        if has_stock_class(this) {
            return (this.len() != 0)
                .then(|| this.peek(choose(this.len())))
                .transpose();
        }
        let count = Some(messages::count(this)).filter(|&count| count != 0);
        Ok(count.and_then(|count| messages::peek_at_index(this, choose(count))))
    }
    method!(table, "objectAtIndex:", |_: &Object, _: usize| {
        abstract_method::<Element>()
    });
    method!(table, "objectAtIndexedSubscript:", messages::peek_at_index);
    table
        .property("firstObject", |this: &Array| end(this, |_| 0))
        .nonatomic();
    table
        .property("lastObject", |this: &Array| end(this, |count| count - 1))
        .nonatomic();
    method!(
        table,
        "getObjects:",
        |this: &Array, buffer: *mut *mut Object| {
            // SAFETY: the caller has room for the whole array.
            copy_out(this, unsafe { RangeBuffer::join(buffer, 0..this.len()) })
        }
    );
    method!(table, "getObjects:range:", copy_out);
    method!(table, "isEqual:", |this: &Array, other: Option<&Object>| {
        is_equal_by::<Array>(this, other, messages::is_equal_to_array)
    });
    method!(table, "isEqualToArray:", super::is_equal);
    method!(table, "objectEnumerator", |this: &Array| {
        enumerator::forward(this, Part::Key)
    });
    method!(table, "reverseObjectEnumerator", enumerator::backward);
    method! { table, "componentsJoinedByString:", |this: &Array, separator: Option<&Str>| match separator {
        Some(separator) => this.join(separator.try_view()?.text()),
        None => this.join(Text::Ascii(&[])),
    },}
}

fn searching(table: &mut MethodTable<'_, Array>) {
    fn index_in<const BY_IDENTITY: bool>(
        this: &Array,
        wanted: Option<&Object>,
        range: Range<usize>,
    ) -> Result<usize> {
        Ok(or_not_found(match wanted {
            Some(wanted) => this.position(wanted, range, BY_IDENTITY)?,
            None => None,
        }))
    }
    fn index<const BY_IDENTITY: bool>(this: &Array, wanted: Option<&Object>) -> Result<usize> {
        index_in::<BY_IDENTITY>(this, wanted, 0..this.len())
    }
    method!(
        table,
        "containsObject:",
        |this: &Array, wanted: Option<&Object>| {
            index::<false>(this, wanted).map(|index| index != or_not_found(None))
        },
    );
    method!(table, "indexOfObject:", index::<false>);
    method!(table, "indexOfObject:inRange:", index_in::<false>);
    method!(table, "indexOfObjectIdenticalTo:", index::<true>);
    method!(table, "indexOfObjectIdenticalTo:inRange:", index_in::<true>);
    method!(
        table,
        "indexOfObject:inSortedRange:options:usingComparator:",
        binary_search,
    );
    method! { table, "firstObjectCommonWithArray:", |this: &Array, other: Option<&Array>| {
        let Some(mut is_in) = other.map(Array::membership_test) else {
            return Ok(None);
        };
        this.search(|item, _| Ok(is_in(item)?.then(|| item.retain())))
    },}
}

fn binary_search(
    this: &Array,
    wanted: &Object,
    range: Range<usize>,
    options: usize,
    comparator: &Comparator,
) -> Result<usize> {
    const FIRST_EQUAL: usize = 1 << 8;
    const LAST_EQUAL: usize = 1 << 9;
    const INSERTION_INDEX: usize = 1 << 10;
    let (wanted, has) = (wanted.retain(), |option| options & option != 0);
    if has(FIRST_EQUAL) && has(LAST_EQUAL) {
        return Err(Error::invalid(
            "both NSBinarySearchingFirstEqual and NSBinarySearchingLastEqual options cannot be specified",
        ));
    }
    // The search ends beside the first or the last equal element, so it meets one if there is any.
    let mut is_present = false;
    let place = this.partition_point(range, |item| {
        let order = comparator.call(item, &wanted);
        is_present |= order == 0;
        order < 0 || order == 0 && has(LAST_EQUAL)
    })?;
    Ok(if has(INSERTION_INDEX) {
        place
    } else {
        or_not_found(is_present.then(|| place - usize::from(has(LAST_EQUAL))))
    })
}

fn deriving(table: &mut MethodTable<'_, Array>) {
    fn sorted_array(
        this: &Array,
        belongs_after: impl Fn(&Object, &Object) -> bool,
    ) -> Result<Retained<Array>> {
        let _alive = KeepAlive::new(this);
        Ok(Array::new(sorted(&this.snapshot()?, belongs_after)))
    }
    method! { table, "arrayByAddingObject:", |this: &Array, item: Option<&Object>| -> Result<_> {
        let item = super::required(item, "object")?.retain();
        let mut items = this.slice(0..this.len(), 1)?;
        items.add(item).map(|()| Array::new(items))
    }}
    method! { table, "arrayByAddingObjectsFromArray:", |this: &Array, other: Option<&Array>| {
        this.followed_by(other.unwrap_or(Array::empty())).map(Array::new)
    }}
    method!(
        table,
        "subarrayWithRange:",
        |this: &Array, range: Range<usize>| { this.slice(range, 0).map(Array::new) }
    );
    method!(
        table,
        "objectsAtIndexes:",
        |this: &Array, indexes: &IndexSet| {
            this.check_indexes(indexes.ranges().span())?;
            Items::collect(indexes.all_runs().flatten().map(|index| this.get(index)))
                .map(Array::new)
        }
    );
    method!(
        table,
        "sortedArrayUsingSelector:",
        |this: &Array, selector: Sel| sorted_array(this, by_selector(selector)),
    );
    method!(
        table,
        "sortedArrayUsingComparator:",
        |this: &Array, block: &Comparator| sorted_array(this, by_block(block)),
    );
    method!(
        table,
        "sortedArrayWithOptions:usingComparator:",
        |this: &Array, _: usize, block: &Comparator| sorted_array(this, by_block(block)),
    );
    method!(
        table,
        "sortedArrayUsingFunction:context:",
        |this: &Array, function: Function, context: *mut c_void| {
            sorted_array(this, by_function(function, context)?)
        },
    );
}
