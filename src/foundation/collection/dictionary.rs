//! NSDictionary and NSMutableDictionary.

use std::ops::Deref;

use super::making::{
    Capacity, Cluster, Objects, UntilNil, as_made, copied_if, initialize_designated, snapshot_of,
};
use super::order::{Comparator, by_block, by_selector};
use super::{each_until_stopped, enumerator, is_equal_by, required};
use crate::class::{Class, Sel, sel};
use crate::foundation::binding::cluster::{
    Contents, Made, Origin, Placeholders, abstract_method, constructors,
};
use crate::foundation::{ClassOf, MethodTable, Named, class_method, method, raise};
use crate::object::block::block_type;
use crate::object::{Object, Retained, View, class};
use crate::values::abi::Zone;
use crate::values::collection::{
    Array, Cursor, Dictionary, Element, Items, KeepAlive, MutableDictionary, Part, Set, borrow_raw,
    copy_of, messages,
};
use crate::values::{Error, Result, description, equal};

block_type! {
    struct Visitor(key: &Object, value: &Object, stop: &mut i8);
    struct Test(key: &Object, value: &Object, stop: &mut i8) -> i8;
}

crate::values::messages! {
    unsafe fn init_with_pairs(instance: Retained, values: Objects, keys: Objects, count: usize) -> Option<Retained> = "initWithObjects:forKeys:count:";
}

class! { pub(crate) struct Placeholder("__NSPlaceholderDictionary"): MutableDictionary; }

static PLACEHOLDERS: Placeholders =
    Placeholders::new::<Placeholder, Dictionary, MutableDictionary>();

impl Cluster for Dictionary {
    type Mutable = MutableDictionary;
    const PLACEHOLDERS: &'static Placeholders = &PLACEHOLDERS;

    #[inline]
    fn with_room(class: &'static Class, capacity: usize) -> Retained<Self> {
        Self::empty(Self::mutability(class), capacity)
    }
}

/// Keys, and as many values.
pub(crate) struct Lists<'a>(pub(crate) &'a [Retained], pub(crate) &'a [Retained]);

impl<'a> Lists<'a> {
    fn checked<L: Deref<Target = [Retained]>>((keys, values): &'a (L, L)) -> Result<Self> {
        if keys.len() != values.len() {
            return Err(Error::invalid(format_args!(
                "count of objects ({}) differs from count of keys ({})",
                values.len(),
                keys.len()
            )));
        }
        Ok(Self(keys, values))
    }

    /// # Safety
    /// As for [`borrow_raw`], of both.
    #[inline(always)]
    unsafe fn from_raw(values: Objects, keys: Objects, count: usize) -> Result<Self> {
        // SAFETY: as the caller promises.
        unsafe { Ok(Self(borrow_raw(keys, count)?, borrow_raw(values, count)?)) }
    }
}

impl Contents<Dictionary> for Lists<'_> {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    #[inline(always)]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<Dictionary>> {
        Dictionary::zip(Dictionary::mutability(class), self.0, self.1, copy_of)
    }

    fn initialize(self, instance: Retained<Dictionary>) -> Made<Dictionary> {
        let (keys, values) = (self.0.as_ptr().cast(), self.1.as_ptr().cast());
        // SAFETY: both are C arrays of that many objects.
        as_made(unsafe { init_with_pairs(instance.into_object(), values, keys, self.0.len()) })
    }
}

impl Contents<Dictionary> for Option<&Dictionary> {
    const PLACEHOLDERS: Option<&'static Placeholders> = Some(&PLACEHOLDERS);

    #[inline(always)]
    fn into_concrete(self, class: &'static Class) -> Result<Retained<Dictionary>> {
        match self {
            Some(other) => other.duplicate(Dictionary::mutability(class)),
            None => Ok(Dictionary::with_room(class, 0)),
        }
    }

    fn initialize(self, instance: Retained<Dictionary>) -> Made<Dictionary> {
        Lists::checked(&lists_of(self)?)?.initialize(instance)
    }
}

/// A nil is left for the initialiser to refuse, since a program may have replaced that to drop it.
fn with_pairs(
    class: ClassOf<Dictionary>,
    values: Objects,
    keys: Objects,
    count: usize,
) -> Made<Dictionary> {
    // SAFETY: the method's caller passes that many of each.
    unsafe {
        match Lists::from_raw(values, keys, count) {
            Ok(lists) => lists.make(Origin::Factory(class)),
            Err(_) => as_made(
                class
                    .alloc()
                    .and_then(|new| init_with_pairs(new.into_object(), values, keys, count)),
            ),
        }
    }
}

/// The placeholder has these of its own too, as Apple's has, so that a program can swizzle them.
pub(crate) fn initializers(table: &mut MethodTable<'_, Dictionary>) {
    method!(table, "init", |this: Retained<Dictionary>| Capacity(0)
        .make_designated(this));
    method!(
        table,
        "initWithObjects:forKeys:count:",
        |this: Retained<Dictionary>, values: Objects, keys: Objects, count: usize| {
            // SAFETY: the caller passes that many of each.
            let lists = unsafe { Lists::from_raw(values, keys, count) }?;
            let fill = |this: &Dictionary, Lists(keys, values)| this.set_all(keys, values);
            initialize_designated(this, lists, sel!("initWithObjects:forKeys:count:"), fill)
        }
    );
}

pub(crate) fn methods(table: &mut MethodTable<'_, Dictionary>) {
    making(table);
    reading(table);
    with_blocks(table);
}

/// Of both concrete classes.
pub(crate) fn primitives(table: &mut MethodTable<'_, Dictionary>) {
    method!(table, "count", |this: &Dictionary| this.len());
    method!(table, "objectForKey:", value_for);
    method!(table, "objectForKeyedSubscript:", value_for);
    method!(table, "keyEnumerator", |this: &Dictionary| {
        enumerator::forward(this, Part::Key)
    });
    method!(table, "objectEnumerator", |this: &Dictionary| {
        enumerator::forward(this, Part::Value)
    });
}

fn lists_of(other: Option<&Dictionary>) -> Result<(Items, Items)> {
    other.map_or(Ok(Default::default()), Dictionary::keys_and_values)
}

/// Arguments that alternate between a value and its key, up to the nil that ends them.
fn pairs_until_nil(objects: UntilNil<'_>) -> Result<(Items, Items)> {
    let all = objects.items()?;
    if all.len() % 2 != 0 {
        return Err(Error::invalid(
            "second object of each pair must be non-nil.  Or, did you forget to nil-terminate your parameter list?",
        ));
    }
    let every_other = |start| all.iter().skip(start).step_by(2).cloned().collect();
    Ok((every_other(1), every_other(0)))
}

fn making(table: &mut MethodTable<'_, Dictionary>) {
    initializers(table);
    class_method!(
        table,
        "allocWithZone:",
        |class: ClassOf<Dictionary>, _: Zone| PLACEHOLDERS.alloc(class.get())
    );
    class_method!(table, "dictionary", |class: ClassOf<Dictionary>| Lists(
        &[],
        &[]
    )
    .make(Origin::Factory(class)));
    class_method! { table, "dictionaryWithObject:forKey:",
        |class: ClassOf<Dictionary>, value: Option<&Object>, key: Option<&Object>| with_pairs(
            class,
            (&raw const value).cast(),
            (&raw const key).cast(),
            1
        )
    }
    class_method!(table, "dictionaryWithObjects:forKeys:count:", with_pairs);
    class_method!(
        table,
        "dictionaryWithObjectsAndKeys:",
        |class: ClassOf<Dictionary>, objects: UntilNil<'_>| Lists::checked(&pairs_until_nil(
            objects
        )?)?
        .make(Origin::Factory(class))
    );
    method!(
        table,
        "initWithObjectsAndKeys:",
        |this: Retained<Dictionary>, objects: UntilNil<'_>| Lists::checked(&pairs_until_nil(
            objects
        )?)?
        .make(Origin::Init(this))
    );
    constructors! { table, Dictionary;
        "dictionaryWithObjects:forKeys:", "initWithObjects:forKeys:",
            (values: Option<&Array>, keys: Option<&Array>) => Lists::checked(&(snapshot_of(keys)?, snapshot_of(values)?))?;
        "dictionaryWithDictionary:", "initWithDictionary:", (other: Option<&Dictionary>) => other;
    }
    method!(
        table,
        "initWithDictionary:copyItems:",
        |this: Retained<Dictionary>, other: Option<&Dictionary>, copy_items: bool| {
            let (keys, values) = lists_of(other)?;
            Lists(&keys, &copied_if(copy_items, values)?).make(Origin::Init(this))
        }
    );
}

/// The slow path raises for itself, so that the fast one needs no stack frame.
#[inline(always)]
fn value_for(this: &Dictionary, key: Option<&Object>) -> Option<Element> {
    #[inline(never)]
    extern "C-unwind" fn slowly(this: &Dictionary, key: &Object) -> Option<Element> {
        this.peek(key)
            .unwrap_or_else(|error| raise(error, Named::Receiver(this), sel!("objectForKey:")))
    }
    let key = key?;
    Dictionary::peek_quickly(this, key).unwrap_or_else(|| slowly(this, key))
}

fn reading(table: &mut MethodTable<'_, Dictionary>) {
    fn get_objects(
        this: &Dictionary,
        value_buffer: *mut *mut Object,
        key_buffer: *mut *mut Object,
        count: usize,
    ) -> Result<()> {
        let mut indexes = 0..count.min(this.len());
        let mut put = |key: *const Object, value: *const Object| {
            let index = indexes.next()?;
            for (buffer, item) in [(key_buffer, key), (value_buffer, value)] {
                if !buffer.is_null() {
                    // SAFETY: the caller gives room for `count`, or for all.
                    unsafe { buffer.add(index).write(item.cast_mut()) };
                }
            }
            Some(())
        };
        if !this.has_positions() {
            // A subclass may have made these objects on the spot, so the pool keeps them.
            let kept = |item: &Object| item.retain().autorelease();
            return this.for_each(|key, value| {
                put(kept(key), kept(value));
                Ok(())
            });
        }
        let mut cursor = Cursor::new(this);
        while let Some((key, value)) = cursor.next_by_position(this)?
            && put(key.as_ptr(), value.as_ptr()).is_some()
        {}
        Ok(())
    }
    method!(table, "objectForKey:", |_: &Object, _: Option<&Object>| {
        abstract_method::<Element>()
    });
    method!(table, "keyEnumerator", |_: &Object| abstract_method::<
        Element,
    >());
    method!(table, "objectEnumerator", |this: &Dictionary| {
        (this.values()).map(|values| enumerator::forward(&Array::new(values), Part::Key))
    });
    method!(table, "objectForKeyedSubscript:", messages::peek_for_key);
    method!(
        table,
        "isEqual:",
        |this: &Dictionary, other: Option<&Object>| {
            is_equal_by::<Dictionary>(this, other, messages::is_equal_to_dictionary)
        }
    );
    method!(table, "isEqualToDictionary:", super::is_equal);
    table
        .property("allKeys", |this: &Dictionary| this.items().map(Array::new))
        .copy();
    table
        .property("allValues", |this: &Dictionary| {
            this.values().map(Array::new)
        })
        .copy();
    method!(
        table,
        "allKeysForObject:",
        |this: &Dictionary, wanted: Option<&Object>| {
            let wanted = wanted.map(View::retain);
            this.filter(|_, value| Ok(wanted.as_ref().is_some_and(|wanted| equal(value, wanted))))
                .map(Array::new)
        },
    );
    method!(
        table,
        "objectsForKeys:notFoundMarker:",
        |this: &Dictionary, keys: Option<&Array>, marker: &Object| {
            Items::collect(snapshot_of(keys)?.iter().map(|key| {
                this.get(key)
                    .map(|value| value.unwrap_or_else(|| marker.retain()))
            }))
            .map(Array::new)
        },
    );
    method!(table, "getObjects:andKeys:count:", get_objects);
    method!(
        table,
        "getObjects:andKeys:",
        |this: &Dictionary, values: *mut *mut Object, keys: *mut *mut Object| {
            get_objects(this, values, keys, usize::MAX)
        },
    );
}

fn with_blocks(table: &mut MethodTable<'_, Dictionary>) {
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
        let _alive = KeepAlive::new(this);
        this.keys_sorted_by_value(belongs_after).map(Array::new)
    }
    crate::values::messages! {
        fn send_enumerate(this: &Dictionary, options: usize, block: &Visitor) = "enumerateKeysAndObjectsWithOptions:usingBlock:";
    }
    method!(
        table,
        "enumerateKeysAndObjectsUsingBlock:",
        |this: &Dictionary, block: &Visitor| send_enumerate(this, 0, block)
    );
    method!(
        table,
        "enumerateKeysAndObjectsWithOptions:usingBlock:",
        |this: &Dictionary, _: usize, block: &Visitor| enumerate(this, block),
    );
    method!(table, "keysOfEntriesPassingTest:", keys_passing);
    method!(
        table,
        "keysOfEntriesWithOptions:passingTest:",
        |this: &Dictionary, _: usize, test: &Test| keys_passing(this, test),
    );
    method!(
        table,
        "keysSortedByValueUsingSelector:",
        |this: &Dictionary, selector: Sel| sorted_keys(this, by_selector(selector)),
    );
    method!(
        table,
        "keysSortedByValueUsingComparator:",
        |this: &Dictionary, block: &Comparator| sorted_keys(this, by_block(block)),
    );
    method!(
        table,
        "keysSortedByValueWithOptions:usingComparator:",
        |this: &Dictionary, _: usize, block: &Comparator| sorted_keys(this, by_block(block)),
    );
}

pub(crate) fn mutable_methods(table: &mut MethodTable<'_, Dictionary>) {
    fn set_or_remove(this: &Dictionary, value: Option<&Object>, key: Option<&Object>) {
        match value {
            Some(value) => messages::set_object_for_key(this, value, key),
            None => messages::remove_object_for_key(this, key),
        }
    }
    class_method!(
        table,
        "dictionaryWithCapacity:",
        |class: ClassOf<Dictionary>, capacity: usize| Capacity(capacity)
            .make(Origin::Factory(class))
    );
    method!(
        table,
        "initWithCapacity:",
        |this: Retained<Dictionary>, capacity: usize| Capacity(capacity).make_designated(this)
    );
    method!(
        table,
        "setObject:forKey:",
        |_: &Object, _: Option<&Object>, _: Option<&Object>| abstract_method::<()>(),
    );
    method!(
        table,
        "removeObjectForKey:",
        |_: &Object, _: Option<&Object>| { abstract_method::<()>() }
    );
    method!(table, "setObject:forKeyedSubscript:", set_or_remove);
    method!(table, "setValue:forKey:", set_or_remove);
    method! { table, "addEntriesFromDictionary:", |this: &Dictionary, other: Option<&Dictionary>| {
        lists_of(other).and_then(|(keys, values)| this.set_all(&keys, &values))
    },}
    method!(
        table,
        "setDictionary:",
        |this: &Dictionary, other: Option<&Dictionary>| {
            other.map_or_else(|| this.clear(), |other| this.assign(other))
        },
    );
    method!(
        table,
        "removeObjectsForKeys:",
        |this: &Dictionary, keys: Option<&Array>| this.remove_all(&snapshot_of(keys)?),
    );
    method!(table, "removeAllObjects", |this: &Dictionary| this.clear());
}

/// Those that Apple's concrete class has of its own, which are the ones that programs swizzle.
pub(crate) fn mutable_primitives(table: &mut MethodTable<'_, Dictionary>) {
    #[cold]
    fn nil_value(key: &Object) -> Error {
        Error::invalid(format_args!(
            "object cannot be nil (key: {})",
            description(key).view().text()
        ))
    }
    fn remove(this: &Dictionary, key: Option<&Object>) -> Result<()> {
        this.remove_stored(required(key, "key")?).map(drop)
    }
    method!(
        table,
        "setObject:forKey:",
        |this: &Dictionary, value: Option<&Object>, key: Option<&Object>| {
            let key = required(key, "key")?;
            this.set_stored(key, value.ok_or_else(|| nil_value(key))?.retain(), copy_of)
        },
    );
    method!(
        table,
        "setObject:forKeyedSubscript:",
        |this: &Dictionary, value: Option<&Object>, key: Option<&Object>| match value {
            Some(value) => this.set_stored(required(key, "key")?, value.retain(), copy_of),
            None => remove(this, key),
        },
    );
    method!(table, "removeObjectForKey:", remove);
    method!(table, "removeAllObjects", Dictionary::clear);
}
