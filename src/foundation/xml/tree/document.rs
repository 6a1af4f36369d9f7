//! NSXMLDocument.

use std::cell::Cell;

use super::element::Element;
use super::links::{Lists, Role};
use super::node::Node;
use super::reading::TreeBuilder;
use super::writing::{Destination, write};
use crate::class::Class;
use crate::foundation::error::ErrorOut;
use crate::foundation::xml::parser::{error_at, read_bytes};
use crate::foundation::xml::source::Decoding;
use crate::foundation::{Copied, MethodTable, method};
use crate::object::{BuiltinClass, Object, Retained, View, class};
use crate::values::string::Str;
use crate::values::{Data, Result, messages};

class! {
    pub(in crate::foundation::xml) struct Document("NSXMLDocument"): Node {
        pub(super) lists: Lists,
        pub(super) version: Copied<Str>,
        pub(super) encoding: Copied<Str>,
        pub(super) is_standalone: Cell<bool>,
        /// What stands between `<!DOCTYPE` and the internal subset.
        pub(super) doctype: Copied<Str>,
        mime_type: Copied<Str>,
    }
}

messages! {
    optional fn absolute_string(url: &Object) -> Option<Retained<Str>> = "absoluteString";
    fn data_at(class: &Class, url: &Object, options: usize, error: ErrorOut<'_>) -> Option<Retained<Data>> = "dataWithContentsOfURL:options:error:";
}

impl Document {
    pub(super) fn root(&self) -> Option<Retained<Element>> {
        self.each(Role::Child)
            .find_map(|child| child.downcast().ok())
    }

    /// It becomes the only child.
    pub(super) fn set_root(&self, root: Option<&Element>) -> Result<()> {
        self.replace_all(
            Role::Child,
            root.map(|root| root.retain().upcast()).as_slice(),
        )
    }

    pub(super) fn version(&self) -> Retained<Str> {
        self.version.get().unwrap_or_else(|| Str::from_str("1.0"))
    }

    pub(super) fn copy_prolog(&self, other: &Self) -> Result<()> {
        self.is_standalone.set(other.is_standalone.get());
        self.version.set(other.version.get().as_deref())?;
        self.encoding.set(other.encoding.get().as_deref())?;
        self.doctype.set(other.doctype.get().as_deref())?;
        self.mime_type.set(other.mime_type.get().as_deref())
    }

    fn to_data(&self, options: usize) -> Result<Retained<Data>> {
        Ok(Data::from_vec(
            write(self, options, Destination::Utf8)?.into_bytes(),
        ))
    }
}

impl Retained<Document> {
    fn read(
        self,
        bytes: &[u8],
        decoding: Decoding,
        options: usize,
        error: &ErrorOut,
    ) -> Result<Option<Self>> {
        let mut builder = TreeBuilder::new(&self, options);
        let Err(fault) = read_bytes(bytes, decoding, &mut builder) else {
            return Ok(Some(self));
        };
        if let Some(failure) = error_at(fault, builder.position)? {
            error.set(failure.into_object().autorelease());
        }
        Ok(None)
    }

    pub(super) fn read_string(
        self,
        text: &Str,
        options: usize,
        error: &ErrorOut,
    ) -> Result<Option<Self>> {
        self.read(text.to_string().as_bytes(), Decoding::Utf8, options, error)
    }
}

fn with_data(
    this: Retained<Document>,
    data: &Data,
    options: usize,
    error: ErrorOut,
) -> Result<Option<Retained<Document>>> {
    this.read(&data.copy()?.bytes(), Decoding::AsDeclared, options, &error)
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Document>) {
    method!(table, "initWithData:options:error:", with_data);
    method!(
        table,
        "initWithXMLString:options:error:",
        |this: Retained<Document>, text: &Str, options: usize, error: ErrorOut| {
            this.read_string(text, options, &error)
        }
    );
    method!(
        table,
        "initWithContentsOfURL:options:error:",
        |this: Retained<Document>, url: &Object, options: usize, error: ErrorOut| {
            this.uri.set(absolute_string(url).flatten().as_deref())?;
            data_at(Data::CLASS, url, 0, error)
                .map_or(Ok(None), |data| with_data(this, &data, options, error))
        }
    );
    method!(
        table,
        "initWithRootElement:",
        |this: Retained<Document>, root: Option<&Element>| { this.set_root(root).map(|()| this) }
    );
    method!(table, "rootElement", Document::root);
    method!(table, "setRootElement:", Document::set_root);

    table
        .property("version", Document::version)
        .setter(|this: &Document, version: Option<&Str>| this.version.set(version))
        .copy();
    table.field("characterEncoding", |this| &this.encoding);
    table.field("isStandalone", |this| &this.is_standalone);
    table.field("MIMEType", |this| &this.mime_type);
    table
        .property("XMLData", |this: &Document| this.to_data(0))
        .copy();
    method!(table, "XMLDataWithOptions:", Document::to_data);
}
