//! From a tree to XML. No name or value can become markup.

use super::document::Document;
use super::links::{Role, Visit};
use super::node::{Kind, Node};
use super::options::{COMPACT_EMPTY_ELEMENT, PRETTY_PRINT, USE_SINGLE_QUOTES};
use crate::foundation::xml::cursor::{Cursor, is_allowed};
use crate::foundation::{MethodTable, method};
use crate::object::{NoMemory, Retained};
use crate::sys::stack;
use crate::values::string::Str;
use crate::values::{Error, Result};

const INDENT: &str = "    ";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Destination {
    String,
    /// For people, so a name that XML forbids is shown too.
    Description,
    /// The text declares this encoding in place of the document's.
    Utf8,
}

struct Writer {
    text: String,
    options: usize,
    destination: Destination,
    /// For each open node, whether its children go on lines of their own.
    open: Vec<bool>,
    depth: usize,
}

pub(super) fn write(node: &Node, options: usize, destination: Destination) -> Result<String> {
    // A node's object value may be a node, or describe one.
    let _room =
        stack::room().ok_or_else(|| Error::invalid("an XML node's value is nested too deeply"))?;
    let mut writer = Writer {
        text: String::new(),
        options,
        destination,
        open: Vec::new(),
        depth: 0,
    };
    node.walk().try_for_each(|visit| match visit {
        Visit::Enter(node) => writer.enter(&node),
        Visit::Leave(node) => writer.leave(&node),
    })?;
    Ok(writer.text)
}

impl Writer {
    #[inline]
    fn put(&mut self, parts: &[&str]) -> Result<()> {
        let length = parts.iter().map(|part| part.len()).sum();
        self.text.try_reserve(length).map_err(|_| NoMemory)?;
        self.text.extend(parts.iter().copied());
        Ok(())
    }

    fn has(&self, option: usize, node: &Node) -> bool {
        (self.options | node.options.get()) & option != 0
    }

    fn new_line(&mut self) -> Result<()> {
        if self.text.is_empty() {
            return Ok(());
        }
        self.put(&["\n", &INDENT.repeat(self.depth)])
    }

    fn is_compact(&self, element: &Node) -> bool {
        self.has(COMPACT_EMPTY_ELEMENT, element) && element.count(Role::Child) == 0
    }

    fn enter(&mut self, node: &Node) -> Result<()> {
        let has_own_line = self.open.last().copied();
        if has_own_line == Some(true) {
            self.new_line()?;
        }
        let is_pretty = has_own_line.unwrap_or(self.options & PRETTY_PRINT != 0);
        self.open.push(is_pretty && !space_is_text_in(node));

        match node.kind() {
            Kind::Invalid => Ok(()),
            Kind::Document => node.cast().map_or(Ok(()), |document| self.prolog(document)),
            Kind::Element => self.start_tag(node),
            Kind::Attribute | Kind::Namespace => self.attribute(node),
            Kind::Text if node.is_cdata() => {
                let value = node.plain_value().replace("]]>", "]]]]><![CDATA[>");
                self.put(&["<![CDATA[", &value, "]]>"])
            }
            Kind::Text => node.with_value(|value| self.escaped(value, None)),
            Kind::Comment => {
                // Twice, since three hyphens hold two pairs.
                let value = node.plain_value().replace("--", "- -").replace("--", "- -");
                self.put(&[
                    "<!--",
                    &value,
                    if value.ends_with('-') { " -->" } else { "-->" },
                ])
            }
            Kind::Instruction => {
                let value = node.plain_value().replace("?>", "? >");
                let gap = if value.is_empty() { "" } else { " " };
                node.with_name(|name| self.put(&["<?", self.checked(name)?, gap, &value, "?>"]))
            }
        }
    }

    fn leave(&mut self, node: &Node) -> Result<()> {
        let had_lines = self.open.pop() == Some(true) && node.count(Role::Child) > 0;
        if node.kind() != Kind::Element {
            return Ok(());
        }
        self.depth -= 1;
        if had_lines {
            self.new_line()?;
        }
        if self.is_compact(node) {
            return Ok(());
        }
        node.with_name(|name| self.put(&["</", name, ">"]))
    }

    fn prolog(&mut self, document: &Document) -> Result<()> {
        let (encoding, is_standalone) = (document.encoding.get(), document.is_standalone.get());
        if document.version.get().is_some() || encoding.is_some() || is_standalone {
            self.put(&["<?xml version="])?;
            self.quoted(&document.version().to_string(), document)?;
            if let Some(encoding) = encoding {
                self.put(&[" encoding="])?;
                match self.destination {
                    Destination::Utf8 => self.quoted("UTF-8", document)?,
                    _ => self.quoted(&encoding.to_string(), document)?,
                }
            }
            if is_standalone {
                self.put(&[" standalone="])?;
                self.quoted("yes", document)?;
            }
            self.put(&["?>"])?;
        }
        if let Some(doctype) = document.doctype.get() {
            if self.options & PRETTY_PRINT != 0 {
                self.new_line()?;
            }
            self.put(&["<!DOCTYPE ", &doctype.to_string(), ">"])?;
        }
        Ok(())
    }

    fn start_tag(&mut self, element: &Node) -> Result<()> {
        self.depth += 1;
        element.with_name(|name| self.put(&["<", self.checked(name)?]))?;
        for role in [Role::Namespace, Role::Attribute] {
            for member in element.each(role) {
                self.put(&[" "])?;
                self.attribute(&member)?;
            }
        }
        self.put(&[if self.is_compact(element) { "/>" } else { ">" }])
    }

    fn attribute(&mut self, node: &Node) -> Result<()> {
        node.with_name(|name| {
            if node.kind() == Kind::Namespace {
                self.put(&[if name.is_empty() { "xmlns" } else { "xmlns:" }])?;
            }
            self.put(&[self.checked(name)?, "="])
        })?;
        node.with_value(|value| self.quoted(value, node))
    }

    fn quoted(&mut self, value: &str, owner: &Node) -> Result<()> {
        let quote = if self.has(USE_SINGLE_QUOTES, owner) {
            "'"
        } else {
            "\""
        };
        self.put(&[quote])?;
        self.escaped(value, quote.chars().next())?;
        self.put(&[quote])
    }

    /// A reader would change a literal carriage return, and in quotes any space but the plain one.
    fn escaped(&mut self, text: &str, quote: Option<char>) -> Result<()> {
        let mut start = 0;
        for (index, character) in text.char_indices() {
            let reference = match character {
                '&' => "&amp;",
                '<' => "&lt;",
                '>' => "&gt;",
                '"' if quote == Some('"') => "&quot;",
                '\'' if quote == Some('\'') => "&apos;",
                _ if character == '\r'
                    || !is_allowed(character)
                    || quote.is_some() && character < ' ' =>
                {
                    &format!("&#x{:X};", u32::from(character))
                }
                _ => continue,
            };
            self.put(&[&text[start..index], reference])?;
            start = index + character.len_utf8();
        }
        self.put(&[&text[start..]])
    }

    /// There is no way to escape a name.
    fn checked<'a>(&self, name: &'a str) -> Result<&'a str> {
        if name.is_empty()
            || (Cursor { rest: name })
                .name()
                .is_ok_and(|start| start.len() == name.len())
            || self.destination == Destination::Description
        {
            return Ok(name);
        }
        Err(Error::invalid(format_args!(
            "XML does not allow the name {name:?}"
        )))
    }
}

/// Whether a reader would keep a new line between its children.
fn space_is_text_in(node: &Node) -> bool {
    node.each(Role::Child)
        .any(|child| child.kind() == Kind::Text)
        || (node.named(Role::Attribute, "xml:space"))
            .is_some_and(|space| space.plain_value() == "preserve")
}

fn to_string(node: &Node, options: usize, destination: Destination) -> Result<Retained<Str>> {
    Ok(Str::from_str(&write(node, options, destination)?))
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Node>) {
    method!(
        table,
        "XMLStringWithOptions:",
        |this: &Node, options: usize| to_string(this, options, Destination::String)
    );
    table
        .property("XMLString", |this: &Node| {
            to_string(this, 0, Destination::String)
        })
        .copy();
    table
        .property("description", |this: &Node| {
            to_string(this, 0, Destination::Description)
        })
        .copy();
}
