//! NSXMLNode: a node's kind and value, and the factories of every kind.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;

use super::document::Document;
use super::element::Element;
use super::links::{Role, Visit, from_array};
use super::options::IS_CDATA;
use crate::class::Class;
use crate::foundation::{Copied, MethodTable, class_method, method};
use crate::object::{Object, OpenClass, Retained, Strong, View, Weak, class};
use crate::values::collection::Array;
use crate::values::string::Str;
use crate::values::{self, Result};

/// `NSXMLNodeKind`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Invalid,
    Document,
    Element,
    Attribute,
    Namespace,
    Instruction,
    Comment,
    Text,
}

class! {
    pub(in crate::foundation::xml) struct Node("NSXMLNode"): Object {
        /// That of a node whose class does not say.
        pub(super) leaf_kind: Cell<Kind>,
        pub(super) options: Cell<usize>,
        pub(super) name: Copied<Str>,
        /// One that was given or read, which comes before any that is declared now.
        pub(super) uri: Copied<Str>,
        pub(super) value: Strong,
        /// Its parent.
        pub(super) owner: Weak<Node>,
        pub(super) index: AtomicUsize,
    }
}

impl Node {
    pub(super) fn new(
        kind: Kind,
        name: Option<&Str>,
        value: Option<&Str>,
    ) -> Result<Retained<Self>> {
        let node = match kind {
            Kind::Document => Document::allocate().upcast(),
            Kind::Element => Element::allocate().upcast(),
            _ => Self::allocate(),
        };
        node.leaf_kind.set(kind);
        name.map_or(Ok(()), |name| node.name.set(Some(name)))?;
        value.map_or(Ok(()), |value| node.set_text(Some(value)))?;
        Ok(node)
    }

    #[inline]
    pub(super) fn kind(&self) -> Kind {
        match self.leaf_kind.get() {
            Kind::Invalid if self.cast::<Element>().is_some() => Kind::Element,
            Kind::Invalid if self.cast::<Document>().is_some() => Kind::Document,
            kind => kind,
        }
    }

    pub(super) fn is_container(&self) -> bool {
        matches!(self.kind(), Kind::Document | Kind::Element)
    }

    pub(super) fn is_cdata(&self) -> bool {
        self.options.get() & IS_CDATA != 0
    }

    /// Its own value, which is nil for a container.
    pub(super) fn own_text(&self) -> Option<Retained<Str>> {
        let value = (!self.is_container()).then(|| self.value.get())??;
        Some((value.downcast()).unwrap_or_else(|value| values::description(&value)))
    }

    fn text(&self) -> Result<Option<Retained<Str>>> {
        if !self.is_container() {
            return Ok(self.own_text());
        }
        let parts = self.walk().filter_map(|visit| match visit {
            Visit::Enter(node) => node.own_text(),
            Visit::Leave(_) => None,
        });
        Str::build(|text| parts.for_each(|part| text.push_string(&part))).map(Some)
    }

    pub(super) fn set_text(&self, text: Option<&Str>) -> Result<()> {
        self.set_value(text.map(|text| text.as_object()))
    }

    fn object_value(&self) -> Result<Option<Retained>> {
        let only_child = self.child(0).filter(|_| self.count(Role::Child) == 1);
        match self.value.get().or_else(|| only_child?.value.get()) {
            None => Ok(self.text()?.map(Retained::into_object)),
            value => Ok(value),
        }
    }

    /// That of a container becomes its only child.
    fn set_value(&self, value: Option<&Object>) -> Result<()> {
        let value = match value.and_then(Object::cast::<Str>) {
            Some(text) => Some(text.copy()?.into_object()),
            None => value.map(View::retain),
        };
        if !self.is_container() {
            self.value.set(value);
            return Ok(());
        }
        let child = value.map(|value| {
            let child = Self::allocate();
            child.leaf_kind.set(Kind::Text);
            child.value.set(Some(value));
            child
        });
        self.replace_all(Role::Child, child.as_slice())
    }
}

/// A plain node that is to be an element or a document gives way to one. The kinds of a DTD give nil.
fn with_kind(this: Retained<Node>, kind: usize, options: usize) -> Result<Option<Retained<Node>>> {
    use Kind::*;
    let kinds = [
        Invalid,
        Document,
        Element,
        Attribute,
        Namespace,
        Instruction,
        Comment,
        Text,
    ];
    let node = match kinds.get(kind) {
        None => return Ok(None),
        Some(_) if this.is_container() => this,
        Some(&kind @ (Document | Element)) => Node::new(kind, None, None)?,
        Some(&kind) => {
            this.leaf_kind.set(kind);
            this
        }
    };
    node.options.set(options);
    Ok(Some(node))
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Node>) {
    method!(table, "initWithKind:options:", with_kind);
    method!(
        table,
        "initWithKind:",
        |this: Retained<Node>, kind: usize| with_kind(this, kind, 0)
    );
    table.property("kind", |this: &Node| this.kind() as usize);
    table
        .property("stringValue", Node::text)
        .setter(Node::set_text)
        .copy();
    table
        .property("objectValue", Node::object_value)
        .setter(Node::set_value)
        .strong();
    table
        .property("rootDocument", |this: &Node| {
            this.lineage().last()?.downcast::<Document>().ok()
        })
        .strong();
}

fn with_uri(node: Retained<Node>, uri: Option<&Str>) -> Result<Retained<Node>> {
    node.uri.set(uri).map(|()| node)
}

pub(in crate::foundation::xml) fn factories(table: &mut MethodTable<'_, Node>) {
    macro_rules! named_with_value {
        ($($selector:literal => $kind:ident),*) => {$(
            class_method!(table, $selector, |_: &Class, name: Option<&Str>, value: Option<&Str>| Node::new(Kind::$kind, name, value));
        )*};
    }
    named_with_value! {
        "elementWithName:stringValue:" => Element,
        "attributeWithName:stringValue:" => Attribute,
        "namespaceWithName:stringValue:" => Namespace,
        "processingInstructionWithName:stringValue:" => Instruction
    }
    class_method!(
        table,
        "textWithStringValue:",
        |_: &Class, text: Option<&Str>| Node::new(Kind::Text, None, text)
    );
    class_method!(
        table,
        "commentWithStringValue:",
        |_: &Class, text: Option<&Str>| Node::new(Kind::Comment, None, text)
    );
    class_method!(
        table,
        "attributeWithName:URI:stringValue:",
        |_: &Class, name: Option<&Str>, uri: Option<&Str>, value: Option<&Str>| {
            with_uri(Node::new(Kind::Attribute, name, value)?, uri)
        }
    );
    class_method!(
        table,
        "elementWithName:",
        |_: &Class, name: Option<&Str>| Node::new(Kind::Element, name, None)
    );
    class_method!(
        table,
        "elementWithName:URI:",
        |_: &Class, name: Option<&Str>, uri: Option<&Str>| {
            with_uri(Node::new(Kind::Element, name, None)?, uri)
        }
    );
    class_method!(
        table,
        "elementWithName:children:attributes:",
        |_: &Class, name: Option<&Str>, children: Option<&Array>, attributes: Option<&Array>| {
            let element = Node::new(Kind::Element, name, None)?;
            element.replace_all(Role::Child, &from_array(children)?)?;
            element
                .set_named(Role::Attribute, from_array(attributes)?)
                .map(|()| element)
        }
    );
    class_method!(table, "document", |_: &Class| Document::allocate());
    class_method! { table, "documentWithRootElement:", |_: &Class, root: Option<&Element>| {
        let document = Document::allocate();
        document.set_root(root).map(|()| document)
    }}
}
