//! What only reflection asks of a class. It is gathered from clang's records on first use.

use std::ffi::{CStr, c_int};

use super::kept::Kept;
use super::{Class, Ivar, List, NS_OBJECT, Property, ProtocolList, Registry, ivar};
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
    pub(crate) ivars: Vec<&'static Ivar>,
    /// The latest first, since it hides any other of its name.
    pub(crate) properties: Vec<&'static Property>,
    /// By name: a built-in class adopts protocols that only a program's own images define.
    pub(crate) protocols: Vec<&'static CStr>,
    pub(crate) strong_layout: Option<CText<'static>>,
    pub(crate) weak_layout: Option<CText<'static>>,
    pub(crate) version: c_int,
    pub(super) origin: Origin,
    pub(super) kept: Kept,
}

impl Members {
    /// Adds what a class or a category declares.
    pub(super) fn declare(
        &mut self,
        protocols: Option<&ProtocolList>,
        properties: Option<&'static List<Property>>,
    ) {
        self.protocols.extend(
            ProtocolList::entries(protocols)
                .iter()
                .map(|protocol| protocol.name.get()),
        );
        self.properties.splice(0..0, List::entries(properties));
    }

    /// A copy that lives as long as the class.
    pub(crate) fn keep_text(&mut self, text: CText<'_>) -> CText<'static> {
        self.kept.text(text.get())
    }
}

impl Registry {
    pub(crate) fn members(&mut self, class: &'static Class) -> &mut Members {
        let definition = self.info(class).definition;
        self.tables(class).members.get_or_insert_with(|| {
            let mut members = Box::<Members>::default();
            if let Some(definition) = definition {
                members.ivars.extend(definition.ivars());
                members.declare(definition.protocols, definition.properties);
                (members.strong_layout, members.weak_layout) =
                    (definition.strong_layout, definition.weak_layout);
            } else if class.is(&NS_OBJECT) {
                members.ivars.push(&ivar::ISA);
            }
            members
        })
    }

    /// The members of a class whose layout may still change.
    pub(crate) fn unfinished_members(&mut self, class: &'static Class) -> Option<&mut Members> {
        Some(self.members(class)).filter(|members| members.origin == Origin::Unfinished)
    }
}
