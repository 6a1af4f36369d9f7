//! NSDictionary and NSMutableDictionary.

use super::making::{Family, Made, copied_if, items_of};
use super::order::{Comparator, by_block, by_selector};
use super::{each_until_stopped, enumerator, lend};
use crate::arch::VaList;
use crate::class::{Class, Flags, Sel, sel};
use crate::foundation::cluster::{Maker, abstract_method, constructors};
use crate::foundation::{Named, Owned, Table, Unretained, raise};
use crate::object::block::block_type;
use crate::object::{Object, Retained, View};
use crate::values::collection::{
    Array, Dictionary, Hold, Items, Mutability, NS_MUTABLE_DICTIONARY, Set, borrow_raw, copy_of,
};
use crate::values::{Error, Result, equal};

block_type! {
    struct Visitor(key: &Object, value: &Object, stop: &mut i8);
    struct Test(key: &Object, value: &Object, stop: &mut i8) -> i8;
}

struct Dictionaries;

/// Keys, and as many values.
type Lists<'a> = (&'a [Retained], &'a [Retained]);

impl Family for Dictionaries {
    type Contents<'a> = Lists<'a>;

    fn mutable_class() -> &'static Class {
        &NS_MUTABLE_DICTIONARY
    }

    fn designated() -> Sel {
        sel!("initWithObjects:forKeys:count:")
    }

    #[inline]
    fn built_in(class: &'static Class, (keys, values): Lists<'_>) -> Result<Retained> {
        Dictionary::zip(Self::mutability(class), keys, values, copy_of).map(Retained::into_object)
    }

    fn with_room(_: &'static Class, capacity: usize) -> Result<Retained> {
        Ok(Dictionary::empty(Mutability::Mutable, capacity).into_object())
    }

    fn initialize(instance: Retained, (keys, values): Lists<'_>) -> Option<Retained> {
        // SAFETY: it takes two C arrays and their length, consumes its receiver, and returns an object at +1.
        unsafe {
            instance.leak().send(
                Self::designated(),
                (values.as_ptr(), keys.as_ptr(), keys.len()),
            )
        }
    }

    fn fill(instance: &Object, (keys, values): Lists<'_>) -> Result<()> {
        instance
            .cast::<Dictionary>()
            .ok_or_else(Error::abstract_method)?
            .set_all(keys, values)
    }
}

pub(crate) fn methods(table: &mut Table<'_>) {
    super::common_methods(table);
    super::indented_description(table);
    making(table);
    reading(table);
    with_blocks(table);
}

/// Of both concrete classes.
pub(crate) fn primitives(table: &mut Table<'_>) {
    super::common_primitives(table);
    table.method("objectForKey:", value_for);
    table.method("keyEnumerator", |this: &Dictionary| {
        enumerator::forward(this, false)
    });
    table.method("objectEnumerator", |this: &Dictionary| {
        enumerator::forward(this, true)
    });
}

fn from_lists(maker: Maker, (keys, values): (Items, Items)) -> Made {
    if keys.len() != values.len() {
        return Err(Error::invalid(format_args!(
            "count of objects ({}) differs from count of keys ({})",
            values.len(),
            keys.len()
        )));
    }
    Dictionaries::make(maker, (&keys, &values))
}

fn from_dictionary(maker: Maker, other: Option<&Dictionary>) -> Made {
    match other.filter(|_| maker.class().has(Flags::BUILTIN)) {
        Some(other) => {
            let copy = other.duplicate(Dictionaries::mutability(maker.class()))?;
            Ok(Some(copy.into_object()))
        }
        None => from_lists(maker, lists_of(other)?),
    }
}

fn lists_of(other: Option<&Dictionary>) -> Result<(Items, Items)> {
    other.map_or(Ok(Default::default()), Dictionary::keys_and_values)
}

/// Arguments that alternate between a value and its key, up to the nil that ends them.
fn pairs_until_nil(first: Option<&Object>, rest: &mut VaList) -> Result<(Items, Items)> {
    let all = super::making::until_nil(first, rest)?;
    if all.len() % 2 != 0 {
        return Err(Error::invalid("second object of each pair must be non-nil"));
    }
    let every_other = |start| all.iter().skip(start).step_by(2).cloned().collect();
    Ok((every_other(1), every_other(0)))
}

fn making(table: &mut Table<'_>) {
    type Objects = *const *mut Object;
    table.class_method("dictionary", |class: &'static Class| {
        Dictionaries::make(Maker::Class(class), (&[], &[]))
    });
    table.method("init", Dictionaries::init);
    table.class_method(
        "dictionaryWithObject:forKey:",
        |class: &'static Class, value: &Object, key: &Object| {
            Dictionaries::make(Maker::Class(class), (&[key.retain()], &[value.retain()]))
        },
    );
    table.class_method(
        "dictionaryWithObjects:forKeys:count:",
        |class: &'static Class, values: Objects, keys: Objects, count: usize| {
            // SAFETY: the caller passes that many of each.
            Dictionaries::make(Maker::Class(class), unsafe {
                (borrow_raw(keys, count)?, borrow_raw(values, count)?)
            })
        },
    );
    table.method(
        "initWithObjects:forKeys:count:",
        |this: Retained, values: Objects, keys: Objects, count: usize| {
            // SAFETY: the caller passes that many of each.
            Dictionaries::init_with(this, unsafe {
                (borrow_raw(keys, count)?, borrow_raw(values, count)?)
            })
        },
    );
    table.variadic_class_method(
        "dictionaryWithObjectsAndKeys:",
        |class: &'static Class, first: Option<&Object>, rest: &mut VaList| {
            from_lists(Maker::Class(class), pairs_until_nil(first, rest)?)
        },
    );
    table.variadic_method(
        "initWithObjectsAndKeys:",
        |this: Retained, first: Option<&Object>, rest: &mut VaList| {
            from_lists(Maker::Instance(this), pairs_until_nil(first, rest)?)
                .map(|made| made.map(Owned))
        },
    );
    constructors! { table, from_lists;
        "dictionaryWithObjects:forKeys:", "initWithObjects:forKeys:",
            (values: Option<&Array>, keys: Option<&Array>) => (items_of(keys)?, items_of(values)?);
    }
    constructors! { table, from_dictionary;
        "dictionaryWithDictionary:", "initWithDictionary:", (other: Option<&Dictionary>) => other;
    }
    table.method(
        "initWithDictionary:copyItems:",
        |this: Retained, other: Option<&Dictionary>, copy_items: bool| {
            let (keys, values) = lists_of(other)?;
            from_lists(
                Maker::Instance(this),
                (keys, copied_if(copy_items, values)?),
            )
            .map(|made| made.map(Owned))
        },
    );
}

/// The rare part raises for itself, so that the rest needs no frame.
#[inline(always)]
fn value_for<'a>(this: &'a Dictionary, key: Option<&Object>) -> Option<&'a Object> {
    #[inline(never)]
    extern "C-unwind" fn get<'a>(this: &'a Dictionary, key: &Object) -> Option<&'a Object> {
        this.get(key)
            .unwrap_or_else(|error| raise(error, Named::Receiver(this), sel!("objectForKey:")))
    }
    let key = key?;
    Dictionary::get_quickly(this, key).unwrap_or_else(|| get(this, key))
}

fn reading(table: &mut Table<'_>) {
    fn get_objects(
        this: &Dictionary,
        value_buffer: *mut *mut Object,
        key_buffer: *mut *mut Object,
        count: usize,
    ) -> Result<()> {
        let (keys, values) = this.keys_and_values()?;
        for (buffer, list) in [(key_buffer, keys), (value_buffer, values)] {
            // A subclass may have made these objects on the spot, so the pool keeps them.
            let list = Array::new(list).autorelease();
            // SAFETY: the caller gives room for `count`, or for all.
            unsafe {
                lend(
                    buffer,
                    (0..list.len().min(count)).map(|index| list.get(index)),
                )
            }?;
        }
        Ok(())
    }
    table.method("objectForKey:", |_: &Object, _: Option<&Object>| {
        abstract_method::<Unretained>()
    });
    table.method("keyEnumerator", |_: &Object| {
        abstract_method::<Unretained>()
    });
    table.method("objectEnumerator", |this: &Dictionary| {
        enumerator::forward(&Array::new(this.values()?), false)
    });
    table.method("objectForKeyedSubscript:", value_for);
    table.method("valueForKey:", value_for);
    table.method("isEqualToDictionary:", super::is_equal);
    table.method("allKeys", |this: &Dictionary| this.items().map(Array::new));
    table.method("allValues", |this: &Dictionary| {
        this.values().map(Array::new)
    });
    table.method(
        "allKeysForObject:",
        |this: &Dictionary, wanted: Option<&Object>| {
            let wanted = wanted.map(View::retain);
            this.filter(|_, value| Ok(wanted.as_ref().is_some_and(|wanted| equal(value, wanted))))
                .map(Array::new)
        },
    );
    table.method(
        "objectsForKeys:notFoundMarker:",
        |this: &Dictionary, keys: Option<&Array>, marker: &Object| {
            Items::collect(
                items_of(keys)?
                    .iter()
                    .map(|key| this.get(key).map(|value| value.unwrap_or(marker).retain())),
            )
            .map(Array::new)
        },
    );
    table.method("getObjects:andKeys:count:", get_objects);
    table.method(
        "getObjects:andKeys:",
        |this: &Dictionary, values: *mut *mut Object, keys: *mut *mut Object| {
            get_objects(this, values, keys, usize::MAX)
        },
    );
}

fn with_blocks(table: &mut Table<'_>) {
    fn enumerate(this: &Dictionary, block: &Visitor) -> Result<()> {
        each_until_stopped(this, |key, value, stop| {
            block.call(key, value, stop);
            Ok(())
        })
    }
    fn keys_passing(this: &Dictionary, test: &Test) -> Result<Retained<Set>> {
        super::set::keys_passing(this, |key, value, stop| test.call(key, value, stop))
    }
    fn sorted_keys(
        this: &Dictionary,
        belongs_after: impl Fn(&Object, &Object) -> bool,
    ) -> Result<Retained<Array>> {
        let _hold = Hold::new(this);
        this.keys_sorted_by_value(belongs_after).map(Array::new)
    }
    table.method("enumerateKeysAndObjectsUsingBlock:", enumerate);
    table.method(
        "enumerateKeysAndObjectsWithOptions:usingBlock:",
        |this: &Dictionary, _: usize, block: &Visitor| enumerate(this, block),
    );
    table.method("keysOfEntriesPassingTest:", keys_passing);
    table.method(
        "keysOfEntriesWithOptions:passingTest:",
        |this: &Dictionary, _: usize, test: &Test| keys_passing(this, test),
    );
    table.method(
        "keysSortedByValueUsingSelector:",
        |this: &Dictionary, selector: Option<Sel>| sorted_keys(this, by_selector(selector)?),
    );
    table.method(
        "keysSortedByValueUsingComparator:",
        |this: &Dictionary, block: &Comparator| sorted_keys(this, by_block(block)),
    );
    table.method(
        "keysSortedByValueWithOptions:usingComparator:",
        |this: &Dictionary, _: usize, block: &Comparator| sorted_keys(this, by_block(block)),
    );
}

pub(crate) fn mutable_methods(table: &mut Table<'_>) {
    fn set_or_remove(this: &Dictionary, value: Option<&Object>, key: &Object) -> Result<()> {
        match value {
            Some(value) => this.set(key, value.retain()),
            None => this.remove(key).map(drop),
        }
    }
    table.class_method("dictionaryWithCapacity:", Dictionaries::with_capacity);
    table.method("initWithCapacity:", Dictionaries::init_with_capacity);
    table.method(
        "setObject:forKey:",
        |_: &Object, _: Option<&Object>, _: Option<&Object>| abstract_method::<()>(),
    );
    table.method("removeObjectForKey:", |_: &Object, _: Option<&Object>| {
        abstract_method::<()>()
    });
    table.method("setObject:forKeyedSubscript:", set_or_remove);
    table.method("setValue:forKey:", set_or_remove);
    table.method(
        "addEntriesFromDictionary:",
        |this: &Dictionary, other: Option<&Dictionary>| {
            lists_of(other).and_then(|(keys, values)| this.set_all(&keys, &values))
        },
    );
    table.method(
        "setDictionary:",
        |this: &Dictionary, other: Option<&Dictionary>| {
            other.map_or_else(|| this.clear(), |other| this.assign(other))
        },
    );
    table.method(
        "removeObjectsForKeys:",
        |this: &Dictionary, keys: Option<&Array>| this.remove_all(&items_of(keys)?),
    );
    table.method("removeAllObjects", |this: &Dictionary| this.clear());
}

pub(crate) fn mutable_primitives(table: &mut Table<'_>) {
    primitives(table);
    table.method(
        "setObject:forKey:",
        |this: &Dictionary, value: &Object, key: &Object| this.set(key, value.retain()),
    );
    table.method("removeObjectForKey:", |this: &Dictionary, key: &Object| {
        this.remove(key).map(drop)
    });
}
