//! What a document's reader tells: a delegate's [`Reporter`](super::delegate::Reporter), or the builder of a tree.

use std::borrow::Cow;

use super::declarations::{Definition, Identifier};
use super::fault::{Fault, Step};
use super::markup::Header;
use super::source::Position;
use crate::object::Retained;
use crate::values::string::Str;

/// An error from any of these ends the reading.
pub(super) trait Events {
    /// What a node that comes from an entity counts towards the limit on expansion, if nodes are kept.
    const COST_OF_NODE: usize = 0;

    /// The next event, or fault, ends here.
    fn move_to(&mut self, position: Position);

    fn start_document(&mut self, header: &Header) -> Step;
    fn start_element(&mut self, name: &str, attributes: &[(&str, Cow<str>)]) -> Step;
    fn end_element(&mut self, name: &str) -> Step;
    fn text(&mut self, text: &str) -> Step;
    fn cdata(&mut self, text: &str) -> Step;
    fn comment(&mut self, comment: &str) -> Step;
    fn instruction(&mut self, target: &str, data: Option<&str>) -> Step;

    fn end_document(&mut self) -> Step {
        Ok(())
    }

    /// May supply the text of an entity that is undeclared, or external with that identifier. Says whether it did.
    fn resolve(&mut self, _name: &str, _system: Option<&str>) -> Step<bool> {
        Ok(false)
    }

    /// `heading` is the root's name and the external identifier, as they are written.
    fn start_doctype(&mut self, _heading: &str) -> Step {
        Ok(())
    }

    fn end_doctype(&mut self) {}

    fn element_declaration(&mut self, _name: &str) -> Step {
        Ok(())
    }

    fn attribute_declaration(
        &mut self,
        _name: &str,
        _element: &str,
        _default: Option<&str>,
    ) -> Step {
        Ok(())
    }

    fn notation(&mut self, _name: &str, _identifier: Identifier) -> Step {
        Ok(())
    }

    fn entity(&mut self, _name: &str, _definition: &Definition) -> Step {
        Ok(())
    }
}

pub(super) fn string(text: &str) -> Step<Retained<Str>> {
    string_of(text.as_bytes())
}

pub(super) fn string_of(utf8: &[u8]) -> Step<Retained<Str>> {
    Str::from_utf8(utf8)?.ok_or(Fault::UTF8)
}

pub(super) fn optional(text: Option<&str>) -> Step<Option<Retained<Str>>> {
    text.map(string).transpose()
}
