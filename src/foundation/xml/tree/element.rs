//! NSXMLElement.

use super::document::Document;
use super::links::{Lists, Role, from_array, one, to_array};
use super::names::{plain, with_plain};
use super::node::{Kind, Node};
use super::options::IS_CDATA;
use crate::foundation::error::ErrorOut;
use crate::foundation::xml::namespaces::split;
use crate::foundation::{MethodTable, method};
use crate::object::{OpenClass, Retained, View, class};
use crate::values::collection::{Array, Dictionary};
use crate::values::string::Str;
use crate::values::{self, Result};

class! { pub(in crate::foundation::xml) struct Element("NSXMLElement"): Node { pub(super) lists: Lists } }

impl Element {
    fn elements(&self, test: impl Fn(&Node) -> bool) -> Result<Retained<Array>> {
        to_array(
            (self.members(Role::Child).into_iter())
                .filter(|child| child.kind() == Kind::Element && test(child)),
        )
    }

    fn members_or_nil(&self, role: Role) -> Result<Option<Retained<Array>>> {
        (self.count(role) > 0)
            .then(|| to_array(self.members(role)))
            .transpose()
    }

    fn remove_named(&self, role: Role, name: Option<&Str>) -> Result<()> {
        self.named(role, &plain(name))
            .map_or(Ok(()), |node| node.detach())
    }

    /// It takes the place of one with its name.
    fn add_attribute(&self, attribute: &Node) -> Result<()> {
        match (self.named(Role::Attribute, &attribute.plain_name())).and_then(|old| old.place()) {
            Some((_, index)) => self.replace(Role::Attribute, one(index), &[attribute.retain()]),
            None => self.push(Role::Attribute, attribute),
        }
    }

    /// One that has its prefix already stays.
    fn add_namespace(&self, namespace: &Node) -> Result<()> {
        match self.named(Role::Namespace, &namespace.plain_name()) {
            Some(_) => Ok(()),
            None => self.push(Role::Namespace, namespace),
        }
    }

    fn set_attributes_from(&self, dictionary: Option<&Dictionary>) -> Result<()> {
        let (names, values) = dictionary
            .map(Dictionary::keys_and_values)
            .transpose()?
            .unwrap_or_default();
        let attribute = |(name, value): (&Retained, &Retained)| {
            Node::new(
                Kind::Attribute,
                Some(&values::description(name)),
                Some(&values::description(value)),
            )
        };
        let attributes: Result<_> = names.iter().zip(values.iter()).map(attribute).collect();
        self.set_named(Role::Attribute, attributes?)
    }

    fn prefix_for(&self, uri: Option<&Str>) -> Option<Retained<Str>> {
        let uri = plain(uri);
        let is_in_force = |namespace: &Node| {
            self.resolve(&namespace.plain_name())
                .is_some_and(|found| found.is(namespace))
        };
        let mut declared = self
            .lineage()
            .flat_map(|node| node.members(Role::Namespace));
        declared
            .find(|namespace| namespace.plain_value() == uri && is_in_force(namespace))?
            .name
            .get()
    }

    /// Joins adjacent texts and drops empty ones, here and below.
    fn normalize(&self, keeps_cdata: bool) -> Result<()> {
        let mut pending = vec![self.retain()];
        while let Some(element) = pending.pop() {
            // A Mac leaves an only child as it is.
            if element.count(Role::Child) > 1 {
                let mut children = element.members(Role::Child);
                if children.iter().any(|child| child.kind() == Kind::Text) {
                    children = join_texts(&children, keeps_cdata)?;
                }
                if children.len() != element.count(Role::Child) {
                    element.replace_all(Role::Child, &children)?;
                }
                pending.extend(
                    children
                        .into_iter()
                        .filter_map(|child| child.downcast().ok()),
                );
            }
        }
        Ok(())
    }
}

fn join_texts(nodes: &[Retained<Node>], keeps_cdata: bool) -> Result<Vec<Retained<Node>>> {
    let is_joinable = |node: &Node| node.kind() == Kind::Text && !(keeps_cdata && node.is_cdata());
    let mut joined = Vec::new();
    for run in nodes.chunk_by(|first, second| is_joinable(first) && is_joinable(second)) {
        let first = &run[0];
        if is_joinable(first) {
            let parts = run.iter().filter_map(|node| node.own_text());
            let text = Str::build(|text| parts.for_each(|part| text.push_string(&part)))?;
            if text.len() == 0 {
                continue;
            }
            if run.len() > 1 {
                first.set_text(Some(&text))?;
            }
            first.options.update(|options| options & !IS_CDATA);
        }
        joined.push(first.clone());
    }
    Ok(joined)
}

fn initialize(
    this: Retained<Element>,
    name: Option<&Str>,
    uri: Option<&Str>,
    text: Option<&Str>,
) -> Result<Retained<Element>> {
    this.name.set(name)?;
    this.uri.set(uri)?;
    this.set_text(text).map(|()| this)
}

fn parse(
    this: Retained<Element>,
    text: &Str,
    error: ErrorOut,
) -> Result<Option<Retained<Element>>> {
    let document = Document::allocate().read_string(text, 0, &error)?;
    let Some(root) = document.and_then(|document| document.root()) else {
        return Ok(None);
    };
    this.name.set(root.name.get().as_deref())?;
    this.uri.set(root.uri.get().as_deref())?;
    for role in [Role::Child, Role::Attribute, Role::Namespace] {
        let members = root.members(role);
        root.replace_all(role, &[])?;
        this.replace_all(role, &members)?;
    }
    Ok(Some(this))
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Element>) {
    method!(
        table,
        "initWithName:",
        |this: Retained<Element>, name: Option<&Str>| initialize(this, name, None, None)
    );
    method!(
        table,
        "initWithName:URI:",
        |this: Retained<Element>, name: Option<&Str>, uri: Option<&Str>| {
            initialize(this, name, uri, None)
        }
    );
    method!(
        table,
        "initWithName:stringValue:",
        |this: Retained<Element>, name: Option<&Str>, text: Option<&Str>| {
            initialize(this, name, None, text)
        }
    );
    method!(table, "initWithXMLString:error:", parse);

    method!(
        table,
        "elementsForName:",
        |this: &Element, name: Option<&Str>| {
            let name = name.map_or_else(Str::empty, Str::retain);
            this.elements(|child| child.has_name(&name))
        }
    );
    method!(
        table,
        "elementsForLocalName:URI:",
        |this: &Element, local: Option<&Str>, uri: Option<&Str>| {
            let (local, uri) = (plain(local), plain(uri));
            this.elements(|child| child.has_expanded_name(&local, &uri))
        }
    );
    method!(
        table,
        "normalizeAdjacentTextNodesPreservingCDATA:",
        Element::normalize
    );

    table
        .property("attributes", |this: &Element| {
            this.members_or_nil(Role::Attribute)
        })
        .setter(|this: &Element, nodes: Option<&Array>| {
            this.set_named(Role::Attribute, from_array(nodes)?)
        })
        .copy();
    method!(
        table,
        "setAttributesWithDictionary:" | "setAttributesAsDictionary:",
        Element::set_attributes_from
    );
    method!(table, "addAttribute:", Element::add_attribute);
    method!(
        table,
        "removeAttributeForName:",
        |this: &Element, name: Option<&Str>| this.remove_named(Role::Attribute, name)
    );
    method!(
        table,
        "attributeForName:",
        |this: &Element, name: Option<&Str>| with_plain(name, |name| this
            .named(Role::Attribute, name))
    );
    method!(
        table,
        "attributeForLocalName:URI:",
        |this: &Element, local: Option<&Str>, uri: Option<&Str>| {
            let (local, uri) = (plain(local), plain(uri));
            this.each(Role::Attribute)
                .find(|attribute| attribute.has_expanded_name(&local, &uri))
        }
    );

    table
        .property("namespaces", |this: &Element| {
            this.members_or_nil(Role::Namespace)
        })
        .setter(|this: &Element, nodes: Option<&Array>| {
            this.set_named(Role::Namespace, from_array(nodes)?)
        })
        .copy();
    method!(table, "addNamespace:", Element::add_namespace);
    method! { table, "removeNamespaceForPrefix:", |this: &Element, prefix: Option<&Str>| this
    .remove_named(Role::Namespace, prefix)}
    method!(
        table,
        "namespaceForPrefix:",
        |this: &Element, prefix: Option<&Str>| this.named(Role::Namespace, &plain(prefix))
    );
    method!(
        table,
        "resolveNamespaceForName:",
        |this: &Element, name: Option<&Str>| this.resolve(split(&plain(name)).0)
    );
    method!(table, "resolvePrefixForNamespaceURI:", Element::prefix_for);
}
