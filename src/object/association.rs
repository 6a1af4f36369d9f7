//! Associated objects: values that hang on an object, each under a key, until it dies.
//!
//! Values are retained before the stripe is locked and released after it is unlocked.

use super::handoff::Caller;
use super::header::{ASSOCIATED, Boxed, COUNTED};
use super::{Object, Retained, hazard};
use crate::sys::striped::{AddressMap, Hidden, address_map, remove_and_trim, striped};

/// A value, and how its object holds it.
pub(crate) enum Value {
    /// Not retained. It is the program's business that it is still alive when read.
    Assigned(usize),
    Retained(Retained),
    /// A reader gets a reference of its own, so it may race with a writer.
    Atomic(Retained),
}

impl Value {
    #[inline(always)]
    fn release(self) {
        if let Self::Retained(value) | Self::Atomic(value) = self {
            hazard::release_when_unprotected(value);
        }
    }
}

/// One object's values. Most have a single key.
#[derive(Default)]
pub(super) struct Values {
    first: Option<(usize, Value)>,
    more: Option<Box<AddressMap<usize, Value>>>,
}

striped! {
    pub(super) static ASSOCIATIONS: AddressMap<Hidden, Values> = address_map();
}

impl Values {
    #[inline(always)]
    fn get(&self, key: usize) -> Option<&Value> {
        match &self.first {
            Some((first, value)) if *first == key => Some(value),
            _ => self.more.as_ref()?.get(&key),
        }
    }

    #[inline(always)]
    fn get_mut(&mut self, key: usize) -> Option<&mut Value> {
        match &mut self.first {
            Some((first, value)) if *first == key => Some(value),
            _ => self.more.as_mut()?.get_mut(&key),
        }
    }

    #[inline(always)]
    fn replace(&mut self, key: usize, value: Option<Value>) -> Option<Value> {
        let old = match self.first.take_if(|(first, _)| *first == key) {
            Some((_, old)) => Some(old),
            None => self.more.as_mut().and_then(|more| more.remove(&key)),
        };
        match (value, &self.first) {
            (None, _) => {}
            (Some(value), None) => self.first = Some((key, value)),
            (Some(value), Some(_)) => drop(self.more.get_or_insert_default().insert(key, value)),
        }
        old
    }

    fn release(self) {
        let more = self.more.into_iter().flat_map(|more| *more);
        (self.first.into_iter().chain(more)).for_each(|(_, value)| value.release());
    }

    fn is_empty(&self) -> bool {
        self.first.is_none() && self.more.as_ref().is_none_or(|more| more.is_empty())
    }
}

/// Puts a value under `key`, or with `None` takes the key away.
#[inline(always)]
pub(crate) fn set(object: &Object, key: usize, value: Option<Value>) {
    object.mark(ASSOCIATED);
    let mut table = ASSOCIATIONS.lock(object.bits());
    let owner = Hidden::new(object.bits());
    let old = match (
        table.get_mut(&owner).and_then(|values| values.get_mut(key)),
        value,
    ) {
        (Some(place), Some(value)) => Some(std::mem::replace(place, value)),
        (None, None) => None,
        (_, value) => add_or_remove(&mut table, owner, key, value),
    };
    drop(table);
    if let Some(old) = old {
        old.release();
    }
}

#[inline(never)]
fn add_or_remove(
    table: &mut AddressMap<Hidden, Values>,
    owner: Hidden,
    key: usize,
    value: Option<Value>,
) -> Option<Value> {
    let values = table.entry(owner).or_default();
    let old = values.replace(key, value);
    if values.is_empty() {
        remove_and_trim(table, owner);
    }
    old
}

/// The value under `key`, or null. An atomic one is offered.
///
/// # Safety
/// As for [`Caller::offer`].
#[inline(always)]
pub(crate) unsafe fn get(object: &Object, key: usize, caller: Caller) -> *const Object {
    let table = ASSOCIATIONS.lock(object.bits());
    let bits = match table
        .get(&Hidden::new(object.bits()))
        .and_then(|values| values.get(key))
    {
        None => {
            object.refuse_zombie(None);
            0
        }
        Some(Value::Assigned(bits)) => *bits,
        Some(Value::Retained(value)) => value.bits(),
        Some(Value::Atomic(value)) => {
            // SAFETY: the table keeps the value alive while it is locked.
            let value = unsafe { &*std::ptr::from_ref::<Object>(value) };
            // SAFETY: as the caller promises.
            return unsafe { caller.offer(Some(hazard::retain_and_unlock(value, table))) };
        }
    };
    std::ptr::with_exposed_provenance(bits)
}

/// The library has one value of its own, under this static's address. It stays until the object dies.
static RESERVED: u8 = 0;

fn reserved_key() -> usize {
    (&raw const RESERVED).addr()
}

#[inline]
pub(crate) fn reserved_value(object: &Object) -> Option<&Object> {
    let header = object.boxed().map(Boxed::header);
    if header.is_some_and(|header| header.has(COUNTED) && !header.has(ASSOCIATED)) {
        return None;
    }
    let table = ASSOCIATIONS.lock(object.bits());
    match table
        .get(&Hidden::new(object.bits()))?
        .get(reserved_key())?
    {
        // SAFETY: the value is never replaced.
        Value::Retained(value) => unsafe { Object::from_bits(value.bits()) },
        _ => None,
    }
}

/// For an object that has none yet.
pub(crate) fn set_reserved_value(object: &Object, value: Retained) {
    debug_assert!(reserved_value(object).is_none());
    set(object, reserved_key(), Some(Value::Retained(value)));
}

/// As [`remove_all`], for an object that lives on.
pub(crate) fn remove_all_but_reserved(object: &Object) {
    let take = || {
        let (mut table, key) = (ASSOCIATIONS.lock(object.bits()), Hidden::new(object.bits()));
        let mut values = remove_and_trim(&mut table, key)?;
        if let Some(reserved) = values.replace(reserved_key(), None) {
            (table.entry(key).or_default()).replace(reserved_key(), Some(reserved));
        }
        (!values.is_empty()).then_some(values)
    };
    std::iter::from_fn(take).for_each(Values::release);
}

/// The bits of each value that the object owns.
pub(crate) fn retained_values(object: &Object) -> Vec<usize> {
    let table = ASSOCIATIONS.lock(object.bits());
    let Some(Values { first, more }) = table.get(&Hidden::new(object.bits())) else {
        return Vec::new();
    };
    let values = first
        .iter()
        .map(|(_, value)| value)
        .chain(more.iter().flat_map(|more| more.values()));
    let retained = values.filter_map(|value| match value {
        Value::Assigned(_) => None,
        Value::Retained(value) | Value::Atomic(value) => Some(value.bits()),
    });
    retained.collect()
}

/// Takes every value away, also those that the first ones' deaths add.
pub(crate) fn remove_all(object: &Object) {
    let take = || {
        remove_and_trim(
            &mut ASSOCIATIONS.lock(object.bits()),
            Hidden::new(object.bits()),
        )
    };
    std::iter::from_fn(take).for_each(Values::release);
}
