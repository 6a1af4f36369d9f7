//! How the collections are archived. Their members may be of the classes that the caller has allowed.

use super::fields::{List, numbered};
use crate::class::Class;
use crate::foundation::binding::cluster::{Contents, Origin};
use crate::foundation::coder::{Coder, decode_object, key};
use crate::foundation::collection::dictionary::Lists;
use crate::foundation::containers::{MutableOrderedSet, OrderedSet};
use crate::foundation::{MethodTable, method};
use crate::object::{BuiltinClass, Object, Retained, View};
use crate::values::Result;
use crate::values::collection::{
    Array, CountedSet, Dictionary, IndexSet, Items, MutableArray, MutableDictionary, MutableSet,
    Ranges, Set,
};

const OBJECTS: List = List {
    key: Some("NS.objects"),
    prefix: "NS.object.",
    is_hashed: false,
};
const MEMBERS: List = List {
    is_hashed: true,
    ..OBJECTS
};
const ORDERED_MEMBERS: List = List {
    key: None,
    ..MEMBERS
};
const KEYS: List = List {
    key: Some("NS.keys"),
    prefix: "NS.key.",
    is_hashed: true,
};

/// The public class that an instance of a cluster is archived as, even if it is of a program's subclass.
pub(super) fn public_class<Immutable: BuiltinClass, Mutable: BuiltinClass>(
    this: &Object,
) -> &'static Class {
    if this.is_kind_of(Mutable::CLASS) {
        Mutable::CLASS
    } else {
        Immutable::CLASS
    }
}

/// Those that are nil are left out.
fn present(members: Vec<Option<Retained>>) -> Result<Items> {
    let mut items = Items::with_capacity(members.len())?;
    members
        .into_iter()
        .flatten()
        .for_each(|member| items.push_reserved(member));
    Ok(items)
}

/// Out of line, so that a level of nesting takes little stack.
#[inline(never)]
fn finish<C: View>(
    this: Retained<C>,
    coder: &Coder,
    members: Vec<Option<Retained>>,
) -> Option<Retained<C>>
where
    for<'a> &'a [Retained]: Contents<C>,
{
    coder.checked(present(members).and_then(|members| members[..].make(Origin::Init(this))))?
}

pub(super) fn array(table: &mut MethodTable<'_, Array>) {
    table.adopts_secure_coding();
    method!(table, "classForCoder", public_class::<Array, MutableArray>);
    method!(table, "encodeWithCoder:", |this: &Array, coder: &Coder| {
        coder.encode_list(OBJECTS, &this.snapshot()?)
    });
    method!(
        table,
        "initWithCoder:",
        |this: Retained<Array>, coder: &Coder| {
            let members = present(coder.decode_list(OBJECTS)?);
            coder.checked(members.and_then(|members| members.make(Origin::Init(this))))?
        }
    );
}

pub(super) fn set(table: &mut MethodTable<'_, Set>) {
    table.adopts_secure_coding();
    method!(table, "classForCoder", public_class::<Set, MutableSet>);
    method!(table, "encodeWithCoder:", |this: &Set, coder: &Coder| coder
        .encode_list(MEMBERS, &this.items()?));
    method!(
        table,
        "initWithCoder:",
        |this: Retained<Set>, coder: &Coder| finish(this, coder, coder.decode_list(MEMBERS)?)
    );
}

pub(super) fn ordered_set(table: &mut MethodTable<'_, OrderedSet>) {
    table.adopts_secure_coding();
    method!(
        table,
        "classForCoder",
        public_class::<OrderedSet, MutableOrderedSet>
    );
    method!(
        table,
        "encodeWithCoder:",
        |this: &OrderedSet, coder: &Coder| coder.encode_list(ORDERED_MEMBERS, &this.items()?)
    );
    method!(
        table,
        "initWithCoder:",
        |this: Retained<OrderedSet>, coder: &Coder| finish(
            this,
            coder,
            coder.decode_list(MEMBERS)?
        )
    );
}

pub(super) fn dictionary(table: &mut MethodTable<'_, Dictionary>) {
    table.adopts_secure_coding();
    method!(
        table,
        "classForCoder",
        public_class::<Dictionary, MutableDictionary>
    );
    method!(
        table,
        "encodeWithCoder:",
        |this: &Dictionary, coder: &Coder| {
            let (keys, values) = this.keys_and_values()?;
            coder.encode_list(KEYS, &keys)?;
            coder.encode_list(OBJECTS, &values)
        }
    );
    method!(
        table,
        "initWithCoder:",
        |this: Retained<Dictionary>, coder: &Coder| {
            finish_dictionary(
                this,
                coder,
                coder.decode_list(KEYS)?,
                coder.decode_list(OBJECTS)?,
            )
        }
    );
}

#[inline(never)]
fn finish_dictionary(
    this: Retained<Dictionary>,
    coder: &Coder,
    mut keys: Vec<Option<Retained>>,
    mut values: Vec<Option<Retained>>,
) -> Option<Retained<Dictionary>> {
    if keys.len() != values.len() {
        return coder.corrupt(format_args!(
            "a dictionary has {} keys and {} values",
            keys.len(),
            values.len()
        ));
    }
    for (key, value) in keys
        .iter_mut()
        .zip(&mut values)
        .filter(|(key, value)| key.is_none() || value.is_none())
    {
        (*key, *value) = (None, None);
    }
    let (keys, values) = (
        coder.checked(present(keys))?,
        coder.checked(present(values))?,
    );
    coder.checked(Lists(&keys, &values).make(Origin::Init(this)))?
}

pub(super) fn counted_set(table: &mut MethodTable<'_, CountedSet>) {
    table.archives_subclasses_as_itself();
    method!(table, "encodeWithCoder:", |this: &CountedSet,
                                        coder: &Coder|
     -> Result<()> {
        let members = this.counts().items()?;
        coder.encode_integer(key!("NS.count"), members.len() as isize);
        for (position, member) in members.iter().enumerate() {
            coder.encode(&numbered("NS.object", position), Some(&**member));
            coder.encode_integer(
                &numbered("NS.count", position),
                this.count_of(member)? as isize,
            );
        }
        Ok(())
    });
    method!(
        table,
        "initWithCoder:",
        |this: Retained<CountedSet>, coder: &Coder| {
            for position in 0..coder.expect_count(coder.decode_i64(key!("NS.count")))? {
                let member = decode_object(coder, &numbered("NS.object", position));
                coder.expect_hashable()?;
                let count @ 1.. = coder.decode_i64(&numbered("NS.count", position)) else {
                    return coder.corrupt("a member of a counted set has no count");
                };
                coder.checked(
                    member.map_or(Ok(()), |member| this.add_times(&member, count as usize)),
                )?;
            }
            Some(this)
        }
    );
}

pub(super) fn index_set(table: &mut MethodTable<'_, IndexSet>) {
    table.adopts_secure_coding();
    method!(
        table,
        "encodeWithCoder:",
        |this: &IndexSet, coder: &Coder| {
            let runs = Vec::from_iter(this.all_runs());
            coder.encode_integer(key!("NSRangeCount"), runs.len() as isize);
            match &runs[..] {
                [] => {}
                [run] => {
                    coder.encode_integer(key!("NSLocation"), run.start as isize);
                    coder.encode_integer(key!("NSLength"), run.len() as isize);
                }
                _ => coder.encode_packed(
                    key!("NSRangeData"),
                    runs.iter().flat_map(|run| [run.start, run.len()]),
                ),
            }
        }
    );
    method!(
        table,
        "initWithCoder:",
        |this: Retained<IndexSet>, coder: &Coder| {
            let numbers = match coder.decode_integer(key!("NSRangeCount")) as usize {
                0 => Vec::new(),
                1 => [key!("NSLocation"), key!("NSLength")]
                    .map(|key| coder.decode_integer(key) as usize)
                    .into(),
                count => coder.decode_packed(key!("NSRangeData"), count.saturating_mul(2))?,
            };
            let mut ranges = Ranges::default();
            for &[start, length] in numbers.as_chunks().0 {
                ranges.insert(coder.checked(IndexSet::check(start..start.saturating_add(length)))?);
            }
            this.ranges().replace(ranges);
            Some(this)
        }
    );
}
