//! The descriptions of properties.

use std::ffi::{CString, c_char, c_uint};
use std::ptr;

use super::copies::{self, Count};
use crate::class::{Class, Property, REGISTRY, attributes};
use crate::sys::c_text::CText;

/// C's `objc_property_attribute_t`.
#[repr(C)]
#[derive(Clone, Copy)]
pub(super) struct Attribute<'a> {
    name: Option<CText<'a>>,
    value: Option<CText<'a>>,
}

/// The attribute string for a caller's list. An entry with no value is left out.
///
/// # Safety
/// The list is null, or has that many entries.
pub(super) unsafe fn compose(list: *const Attribute<'_>, count: c_uint) -> CString {
    let list = if list.is_null() {
        &[]
    } else {
        // SAFETY: as the caller promises.
        unsafe { std::slice::from_raw_parts(list, count as usize) }
    };
    attributes::compose(
        list.iter()
            .filter_map(|entry| Some((entry.name?.bytes(), entry.value?.bytes()))),
    )
}

fn attributes_of(
    property: Option<&Property>,
) -> impl Iterator<Item = attributes::Attribute<'static>> {
    attributes::parse(property.map_or(c"", Property::attributes).to_bytes())
}

#[unsafe(no_mangle)]
extern "C" fn property_getName(property: Option<&Property>) -> Option<CText<'static>> {
    Some(property?.name)
}

#[unsafe(no_mangle)]
extern "C" fn property_getAttributes(property: Option<&Property>) -> Option<CText<'static>> {
    Some(CText::new(property?.attributes()))
}

#[unsafe(no_mangle)]
extern "C" fn property_copyAttributeValue(
    property: Option<&Property>,
    name: Option<CText<'_>>,
) -> *mut c_char {
    let found =
        name.and_then(|name| attributes_of(property).find(|attribute| attribute.0 == name.bytes()));
    copies::text(found.map(|attribute| attribute.1))
}

#[unsafe(no_mangle)]
extern "C" fn property_copyAttributeList(
    property: Option<&Property>,
    count: Count<'_>,
) -> *mut [*mut u8; 2] {
    let texts: Vec<_> = attributes_of(property).flat_map(<[_; 2]>::from).collect();
    let entries = vec![[ptr::null_mut(); 2]; texts.len() / 2];
    let list = copies::list_with_room(
        &entries,
        texts.iter().map(|text| text.len() + 1).sum(),
        count,
    );
    let mut room = list.wrapping_add(entries.len() + 1).cast::<u8>();
    for (index, text) in texts.into_iter().enumerate() {
        // SAFETY: the list has a pointer for each text, and after its end zeroed room for them all.
        unsafe {
            list.cast::<*mut u8>().add(index).write(room);
            room.copy_from_nonoverlapping(text.as_ptr(), text.len());
            room = room.add(text.len() + 1);
        }
    }
    list
}

#[unsafe(no_mangle)]
extern "C" fn class_getProperty(
    class: Option<&'static Class>,
    name: Option<CText<'_>>,
) -> Option<&'static Property> {
    REGISTRY.lock().find_property(class?, name?.get())
}

#[unsafe(no_mangle)]
extern "C" fn class_copyPropertyList(
    class: Option<&'static Class>,
    count: Count<'_>,
) -> *mut &'static Property {
    copies::list(
        class.map(|class| REGISTRY.lock().members(class).properties.clone()),
        count,
    )
}

#[unsafe(no_mangle)]
unsafe extern "C" fn class_addProperty(
    class: Option<&'static Class>,
    name: Option<CText<'_>>,
    list: *const Attribute<'_>,
    count: c_uint,
) -> bool {
    let (Some(class), Some(name)) = (class, name) else {
        return false;
    };
    let mut registry = REGISTRY.lock();
    let is_new = registry.find_property(class, name.get()).is_none();
    if is_new {
        // SAFETY: the caller's list has that many entries.
        registry.set_property(class, name.get(), &unsafe { compose(list, count) });
    }
    is_new
}

#[unsafe(no_mangle)]
unsafe extern "C" fn class_replaceProperty(
    class: Option<&'static Class>,
    name: Option<CText<'_>>,
    list: *const Attribute<'_>,
    count: c_uint,
) {
    if let (Some(class), Some(name)) = (class, name) {
        // SAFETY: the caller's list has that many entries.
        REGISTRY
            .lock()
            .set_property(class, name.get(), &unsafe { compose(list, count) });
    }
}
