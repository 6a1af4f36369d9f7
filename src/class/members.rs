//! What only reflection asks of a class. It is gathered from clang's records on first use.

use std::ffi::c_int;

use super::kept::Kept;
use super::protocol::Adoption;
use super::roster::Roster;
use super::{Class, Definition, Ivar, List, NS_OBJECT, Property, ProtocolList, Registry, ivar};
use crate::sys::c_text::CText;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Origin {
    /// From clang, from the library, or from its C interface.
    #[default]
    Permanent,
    /// A pair that is allocated, and not yet registered.
    Unfinished,
    Registered,
}

#[derive(Default)]
pub(crate) struct Members {
    pub(crate) ivars: Roster<Ivar>,
    /// In the reverse of the order in which programs see them, which puts a category's first.
    pub(crate) properties: Roster<Property>,
    pub(super) protocols: Vec<Adoption>,
    pub(crate) strong_layout: Option<CText<'static>>,
    pub(crate) weak_layout: Option<CText<'static>>,
    pub(crate) version: c_int,
    pub(super) origin: Origin,
    pub(super) kept: Kept,
}

impl Members {
    #[cold]
    fn gather(class: &Class, definition: Option<&Definition>) -> Box<Self> {
        let mut members = Box::<Self>::default();
        if let Some(definition) = definition {
            for ivar in definition.ivars() {
                members.ivars.add(ivar.name, ivar);
            }
            members.declare(definition.protocols, definition.properties);
            (members.strong_layout, members.weak_layout) =
                (definition.strong_layout, definition.weak_layout);
        } else if class.is(&NS_OBJECT) {
            members.ivars.add(ivar::ISA.name, &ivar::ISA);
        }
        members
    }

    /// Adds what a class or a category declares.
    pub(super) fn declare(
        &mut self,
        protocols: Option<&ProtocolList>,
        properties: Option<&'static List<Property>>,
    ) {
        self.protocols.extend(
            ProtocolList::entries(protocols)
                .iter()
                .map(|protocol| Adoption::Named(protocol.name.get())),
        );
        for property in List::entries(properties).iter().rev() {
            self.properties.add(property.name, property);
        }
    }

    /// A copy that lives as long as the class.
    pub(crate) fn keep_text(&mut self, text: CText<'_>) -> CText<'static> {
        self.kept.text(text.get())
    }
}

impl Registry {
    #[inline]
    pub(crate) fn members(&mut self, class: &'static Class) -> &mut Members {
        let definition = self.info(class).definition;
        let members = &mut self.tables(class).members;
        members.get_or_insert_with(|| Members::gather(class, definition))
    }

    /// The members of a class whose layout may still change.
    pub(crate) fn unfinished_members(&mut self, class: &'static Class) -> Option<&mut Members> {
        Some(self.members(class)).filter(|members| members.origin == Origin::Unfinished)
    }
}
