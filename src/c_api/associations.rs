//! Associated objects.

use std::ffi::c_void;

use super::properties::copied;
use super::types::{AssociationPolicy, Id, RawId};
use crate::object::View;
use crate::object::association::{self, Value};
use crate::object::handoff::{self, Caller};
use crate::sys::fatal;
use crate::sys::hook::Hook;

/// Hangs `value` on `object` under `key`, which is compared as a pointer, until the object dies or
/// the key is set again. NULL takes the key away. `policy` is an OBJC_ASSOCIATION constant, and any
/// other is fatal. Equal tagged values are one object, which never dies.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_setAssociatedObject(
    object: Id<'_>,
    key: *const c_void,
    value: Id<'_>,
    policy: AssociationPolicy,
) {
    match SET_ASSOCIATION.custom() {
        Some(hook) => hook(object, key, value, policy),
        None => set(object, key, value, policy),
    }
}

pub(crate) type AssociationHook =
    extern "C-unwind" fn(Id<'_>, *const c_void, Id<'_>, AssociationPolicy);

pub(crate) static SET_ASSOCIATION: Hook<AssociationHook> = Hook::new(set);

#[inline(always)]
extern "C-unwind" fn set(
    object: Id<'_>,
    key: *const c_void,
    value: Id<'_>,
    policy: AssociationPolicy,
) {
    if let Some(object) = object {
        association::set(object, key.addr(), hold(value, policy));
    }
}

#[inline(always)]
fn hold(value: Id<'_>, policy: AssociationPolicy) -> Option<Value> {
    let value = value?;
    match policy {
        0 => Some(Value::Assigned(value.bits())),
        1 => Some(Value::Retained(value.retain())),
        3 => copied(value, false).map(Value::Retained),
        0o1401 => Some(Value::Atomic(value.retain())),
        0o1403 => copied(value, false).map(Value::Atomic),
        _ => fatal!("objc_setAssociatedObject: {policy:#o} is not an association policy"),
    }
}

/// The value that hangs on `object` under `key`, borrowed, or NULL. With the two atomic policies it
/// is autoreleased, so it may race with a setter.
#[unsafe(no_mangle)]
#[unsafe(naked)]
pub extern "C-unwind" fn objc_getAssociatedObject(object: Id<'_>, key: *const c_void) -> RawId {
    extern "C-unwind" fn get(object: Id<'_>, key: *const c_void) -> RawId {
        // SAFETY: only the entry below leads here, and this returns the result at once.
        object.map_or(std::ptr::null(), |object| unsafe {
            association::get(object, key.addr(), Caller::of_entry())
        })
    }
    handoff::entry!(get)
}

/// Takes away everything that hangs on `object`.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_removeAssociatedObjects(object: Id<'_>) {
    if let Some(object) = object {
        association::remove_all_but_reserved(object);
    }
}
