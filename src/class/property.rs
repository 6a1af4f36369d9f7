//! Declared properties, which are only descriptions: their accessors are ordinary methods.

use std::ffi::{CStr, c_char};
use std::sync::atomic::{
    AtomicPtr,
    Ordering::{Acquire, Release},
};

use super::kept::Kept;
use super::{Class, Registry};
use crate::sys::c_text::CText;

/// A property, as clang lays it out.
#[repr(C)]
pub(crate) struct Property {
    pub(crate) name: CText<'static>,
    attributes: AtomicPtr<c_char>,
}

impl Property {
    pub(super) fn new(kept: &mut Kept, name: &CStr, attributes: &CStr) -> &'static Self {
        let attributes = AtomicPtr::new(kept.text(attributes).as_ptr().cast_mut());
        let name = kept.text(name);
        kept.keep(Self { name, attributes })
    }

    pub(super) fn find(among: &[&'static Self], name: &CStr) -> Option<&'static Self> {
        among
            .iter()
            .copied()
            .find(|property| property.name.get() == name)
    }

    /// The string that [`super::attributes`] takes apart.
    pub(crate) fn attributes(&self) -> &'static CStr {
        // Acquire: sees the string that `set_property` stored.
        // SAFETY: it is a C string that lives as long as the class, even once replaced.
        unsafe { CStr::from_ptr(self.attributes.load(Acquire)) }
    }
}

impl Registry {
    /// The property of that name in the class or an ancestor.
    pub(crate) fn find_property(
        &mut self,
        class: &'static Class,
        name: &CStr,
    ) -> Option<&'static Property> {
        class
            .lineage()
            .find_map(|ancestor| self.members(ancestor).properties.named(name))
    }

    /// Changes the attributes of the class's own property, which is added if need be.
    pub(crate) fn set_property(&mut self, class: &'static Class, name: &CStr, attributes: &CStr) {
        let members = self.members(class);
        match members.properties.named(name) {
            Some(property) => property
                .attributes
                .store(members.kept.text(attributes).as_ptr().cast_mut(), Release),
            None => {
                let property = Property::new(&mut members.kept, name, attributes);
                members.properties.add(property.name, property);
            }
        }
    }
}
