//! From a document's events to its tree.

use std::borrow::Cow;

use super::document::Document;
use super::node::{Kind, Node};
use super::options::{IS_CDATA, PRESERVE_CDATA, PRESERVE_WHITESPACE};
use crate::foundation::xml::cursor::is_space;
use crate::foundation::xml::events::{Events, optional, string};
use crate::foundation::xml::fault::{Fault, Step, append, push};
use crate::foundation::xml::markup::Header;
use crate::foundation::xml::namespaces::{Namespaces, declared_by, split};
use crate::foundation::xml::source::Position;
use crate::object::Retained;

pub(super) struct TreeBuilder<'a> {
    document: &'a Document,
    options: usize,
    pub(super) position: Position,
    /// Each element, and whether `xml:space` is "preserve" in it.
    open: Vec<(Retained<Node>, bool)>,
    namespaces: Namespaces,
    /// Text comes in pieces, which make one node.
    text: String,
    has_cdata: bool,
    is_in_doctype: bool,
}

impl<'a> TreeBuilder<'a> {
    pub(super) fn new(document: &'a Document, options: usize) -> Self {
        Self {
            document,
            options,
            position: Position::default(),
            open: Vec::new(),
            namespaces: Namespaces::default(),
            text: String::new(),
            has_cdata: false,
            is_in_doctype: false,
        }
    }

    fn keeps_space(&self) -> bool {
        self.open
            .last()
            .is_some_and(|&(_, keeps_space)| keeps_space)
    }

    fn end_text(&mut self) -> Step {
        let keeps_space = std::mem::take(&mut self.has_cdata)
            || self.keeps_space()
            || self.options & PRESERVE_WHITESPACE != 0;
        if self
            .text
            .chars()
            .any(|character| keeps_space || !is_space(character))
        {
            self.parent()
                .append(node(Kind::Text, None, Some(&self.text))?)?;
        }
        self.text.clear();
        Ok(())
    }

    fn parent(&self) -> &Node {
        match self.open.last() {
            Some((element, _)) => element,
            None => self.document,
        }
    }

    /// A node keeps the URI of its prefix, so that it still has one when it is copied or detached.
    fn qualified(&self, kind: Kind, name: &str, value: Option<&str>) -> Step<Retained<Node>> {
        let (node, prefix) = (node(kind, Some(name), value)?, split(name).0);
        // The default namespace is not for attributes.
        if (kind == Kind::Element || !prefix.is_empty())
            && let Some(uri) = self.namespaces.uri(prefix).filter(|uri| uri.len() > 0)
        {
            node.uri.set(Some(&uri))?;
        }
        Ok(node)
    }

    fn add(&mut self, child: Retained<Node>) -> Step {
        self.end_text()?;
        if !self.is_in_doctype {
            self.parent().append(child)?;
        }
        Ok(())
    }
}

fn node(kind: Kind, name: Option<&str>, value: Option<&str>) -> Step<Retained<Node>> {
    Ok(Node::new(
        kind,
        optional(name)?.as_deref(),
        optional(value)?.as_deref(),
    )?)
}

impl Events for TreeBuilder<'_> {
    const COST_OF_NODE: usize = 64;

    fn move_to(&mut self, position: Position) {
        self.position = position;
    }

    fn start_document(&mut self, header: &Header) -> Step {
        self.document.is_standalone.set(header.is_standalone);
        self.document
            .version
            .set(optional(header.version)?.as_deref())?;
        Ok(self
            .document
            .encoding
            .set(optional(header.encoding)?.as_deref())?)
    }

    fn start_doctype(&mut self, heading: &str) -> Step {
        self.is_in_doctype = true;
        Ok(self.document.doctype.set(Some(&*string(heading)?))?)
    }

    fn end_doctype(&mut self) {
        self.is_in_doctype = false;
    }

    fn start_element(&mut self, name: &str, attributes: &[(&str, Cow<str>)]) -> Step {
        for (name, value) in attributes {
            if let Some(prefix) = declared_by(name) {
                self.namespaces
                    .bind(prefix, string(value)?, self.open.len())?;
            }
        }
        let element = self.qualified(Kind::Element, name, None)?;
        let mut keeps_space = self.keeps_space();
        for (name, value) in attributes {
            if *name == "xml:space" {
                keeps_space = value == "preserve";
            }
            element.append(match declared_by(name) {
                Some(prefix) => node(Kind::Namespace, Some(prefix), Some(value))?,
                None => self.qualified(Kind::Attribute, name, Some(value))?,
            })?;
        }
        self.add(element.clone())?;
        push(&mut self.open, (element, keeps_space))
    }

    fn end_element(&mut self, _name: &str) -> Step {
        self.end_text()?;
        self.open.pop();
        while self.namespaces.unbind(self.open.len()).is_some() {}
        Ok(())
    }

    fn text(&mut self, text: &str) -> Step {
        append(&mut self.text, text)
    }

    fn cdata(&mut self, text: &str) -> Step {
        if self.options & PRESERVE_CDATA == 0 {
            self.has_cdata = true;
            return self.text(text);
        }
        let section = node(Kind::Text, None, Some(text))?;
        section.options.set(IS_CDATA);
        self.add(section)
    }

    fn comment(&mut self, comment: &str) -> Step {
        self.add(node(Kind::Comment, None, Some(comment))?)
    }

    fn instruction(&mut self, target: &str, data: Option<&str>) -> Step {
        self.add(node(Kind::Instruction, Some(target), data)?)
    }

    /// A tree has no node for a reference, and to skip one would lose text unseen.
    fn resolve(&mut self, _name: &str, _system: Option<&str>) -> Step<bool> {
        Err(Fault::UNDECLARED)
    }
}
