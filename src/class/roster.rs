//! The variables or the properties of a class, in the order of their adding and by name.

use std::ffi::CStr;
use std::ops::Deref;

use super::registry::{NameMap, name_map};
use crate::sys::c_text::CText;

pub(crate) struct Roster<T: 'static> {
    entries: Vec<&'static T>,
    names: NameMap<&'static T>,
}

impl<T> Roster<T> {
    /// The entry hides any other of its name.
    pub(super) fn add(&mut self, name: CText<'static>, entry: &'static T) {
        self.entries.push(entry);
        self.names.insert(name.get(), entry);
    }

    #[inline]
    pub(super) fn named(&self, name: &CStr) -> Option<&'static T> {
        self.names.get(name).copied()
    }
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            names: name_map(),
        }
    }
}

impl<T> Deref for Roster<T> {
    type Target = [&'static T];

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}
