//! Names, their prefixes, and the namespaces that those stand for.

use std::borrow::Cow;

use super::links::Role;
use super::node::{Kind, Node};
use crate::class::Class;
use crate::foundation::xml::namespaces::{XML_URI, split};
use crate::foundation::{MethodTable, class_method};
use crate::object::Retained;
use crate::values::Result;
use crate::values::string::Str;

/// Empty for nil.
pub(super) fn plain(text: Option<&Str>) -> String {
    with_plain(text, str::to_owned)
}

/// The same, with no copy of a text that is ASCII.
#[inline]
pub(super) fn with_plain<R>(text: Option<&Str>, read: impl FnOnce(&str) -> R) -> R {
    let contents = text.map(Str::view);
    let text = contents.as_ref().map(|contents| contents.text());
    read(&text.map_or(Cow::Borrowed(""), |text| {
        text.as_str()
            .map_or_else(|| text.to_string().into(), Cow::Borrowed)
    }))
}

fn prefix_of(name: Option<&Str>) -> Retained<Str> {
    with_plain(name, |name| Str::from_str(split(name).0))
}

fn local_part(name: Option<&Str>) -> Option<Retained<Str>> {
    Some(with_plain(Some(name?), |name| Str::from_str(split(name).1)))
}

impl Node {
    /// Only some kinds have one.
    pub(super) fn visible_name(&self) -> Option<Retained<Str>> {
        (!matches!(self.kind(), Kind::Document | Kind::Comment | Kind::Text))
            .then(|| self.name.get())?
    }

    #[inline]
    pub(super) fn with_name<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        with_plain(self.visible_name().as_deref(), read)
    }

    #[inline]
    pub(super) fn with_value<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        with_plain(self.own_text().as_deref(), read)
    }

    pub(super) fn plain_name(&self) -> String {
        plain(self.visible_name().as_deref())
    }

    pub(super) fn plain_value(&self) -> String {
        plain(self.own_text().as_deref())
    }

    pub(super) fn has_name(&self, name: &Str) -> bool {
        self.visible_name().unwrap_or_else(Str::empty).equals(name)
    }

    pub(super) fn named(&self, role: Role, name: &str) -> Option<Retained<Node>> {
        let name = Str::from_str(name);
        self.each(role).find(|node| node.has_name(&name))
    }

    /// The declaration that is in force here.
    pub(super) fn resolve(&self, prefix: &str) -> Option<Retained<Node>> {
        (self
            .lineage()
            .find_map(|node| node.named(Role::Namespace, prefix)))
        .or_else(|| (prefix == "xml").then(|| predefined(prefix))?)
    }

    pub(super) fn namespace_uri(&self) -> Option<Retained<Str>> {
        let declared = |name: &str| {
            let prefix = split(name).0;
            // The default namespace is not for attributes.
            let has_namespace = self.kind() == Kind::Element
                || self.kind() == Kind::Attribute && !prefix.is_empty();
            let uri = has_namespace.then(|| self.resolve(prefix))??.own_text();
            uri.filter(|uri| uri.len() > 0)
        };
        self.uri.get().or_else(|| self.with_name(declared))
    }

    pub(super) fn has_expanded_name(&self, local: &str, uri: &str) -> bool {
        self.with_name(|name| split(name).1 == local)
            && with_plain(self.namespace_uri().as_deref(), |own| own == uri)
    }

    /// Replaces the attributes or the namespaces. Of several with one name, the one stays that
    /// would if they were added in turn: the last attribute, or the first namespace.
    pub(super) fn set_named(&self, role: Role, mut nodes: Vec<Retained<Node>>) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        let turn = |nodes: &mut [_]| {
            if role == Role::Attribute {
                nodes.reverse();
            }
        };
        turn(&mut nodes);
        nodes.retain(|node| seen.insert(node.plain_name()));
        turn(&mut nodes);
        self.replace_all(role, &nodes)
    }
}

fn predefined(prefix: &str) -> Option<Retained<Node>> {
    let uri = match prefix {
        "xml" => XML_URI,
        "xs" => "http://www.w3.org/2001/XMLSchema",
        "xsi" => "http://www.w3.org/2001/XMLSchema-instance",
        _ => return None,
    };
    let (prefix, uri) = (Str::from_str(prefix), Str::from_str(uri));
    Node::new(Kind::Namespace, Some(&prefix), Some(&uri)).ok()
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Node>) {
    table
        .property("name", Node::visible_name)
        .setter(|this: &Node, name: Option<&Str>| this.name.set(name))
        .copy();
    table
        .property("URI", Node::namespace_uri)
        .setter(|this: &Node, uri: Option<&Str>| this.uri.set(uri))
        .copy();
    table
        .property("localName", |this: &Node| {
            local_part(this.visible_name().as_deref())
        })
        .copy();
    table
        .property("prefix", |this: &Node| {
            prefix_of(this.visible_name().as_deref())
        })
        .copy();
    class_method!(
        table,
        "localNameForName:",
        |_: &Class, name: Option<&Str>| local_part(name)
    );
    class_method!(table, "prefixForName:", |_: &Class, name: Option<&Str>| {
        prefix_of(name)
    });
    class_method! { table, "predefinedNamespaceForPrefix:", |_: &Class, prefix: Option<&Str>| predefined(
        &plain(prefix)
    )}
}
