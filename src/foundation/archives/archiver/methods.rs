//! NSKeyedArchiver's methods.

use std::ffi::{CStr, c_void};

use super::{Archiver, BINARY, XML};
use crate::foundation::archives::key::Key;
use crate::foundation::archives::{NSKeyedArchiveRootObjectKey, SYSTEM_VERSION, c_values};
use crate::foundation::coder::base::{
    NSInvalidArchiveOperationException, error_from, raise_failure, report,
};
use crate::foundation::coder::{Coder, Failure};
use crate::foundation::error::{ErrorObject, ErrorOut};
use crate::foundation::file::{self, Mode};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{Object, Retained, View};
use crate::values::c_array::{CArray, CBytes};
use crate::values::data::MutableData;
use crate::values::string::Str;
use crate::values::{Data, Error, Result, messages};

type Instance = Retained<Archiver>;

messages! {
    fn init(archiver: Instance, is_secure: bool) -> Option<Instance> = "initRequiringSecureCoding:";
    fn finish_encoding(archiver: &Archiver) = "finishEncoding";
    fn encoded_data(archiver: &Archiver) -> Option<Retained<Data>> = "encodedData";
}

fn archive(
    class: &ClassOf<Archiver>,
    root: Option<&Object>,
    is_secure: bool,
) -> Option<Retained<Data>> {
    let archiver = init(class.alloc()?, is_secure)?;
    Coder::encode(&archiver, NSKeyedArchiveRootObjectKey.as_str(), root);
    encoded_data(&archiver)
}

pub(in crate::foundation::archives) fn methods(table: &mut MethodTable<'_, Archiver>) {
    lifetime(table);
    encoding(table);
    table.property("allowsKeyedCoding", |_: &Archiver| true);
    table.property("systemVersion", |_: &Archiver| SYSTEM_VERSION);
    table.field("delegate", |this| &this.delegate);
    (table.property("requiresSecureCoding", |this: &Archiver| {
        this.is_secure.get()
    }))
    .setter(|this: &Archiver, is_secure: bool| this.is_secure.set(is_secure));
    (table.property("outputFormat", |this: &Archiver| this.format.get())).setter(
        |this: &Archiver, format: usize| match format {
            XML | BINARY => {
                this.format.set(format);
                Ok(())
            }
            _ => Err(Error::invalid(
                "an archive is a binary or an XML property list",
            )),
        },
    );
    method!(table, "failWithError:", |_: &Archiver,
                                      error: &ErrorObject|
     -> () {
        raise_failure(NSInvalidArchiveOperationException, Some(error))
    });
}

fn lifetime(table: &mut MethodTable<'_, Archiver>) {
    type Subclass = ClassOf<Archiver>;
    type Id<'a> = Option<&'a Object>;
    method!(
        table,
        "initRequiringSecureCoding:",
        |this: Instance, is_secure: bool| {
            this.is_secure.set(is_secure);
            this
        }
    );
    method!(
        table,
        "initForWritingWithMutableData:",
        |this: Instance, data: &MutableData| {
            this.data.set(Some(data.retain().upcast()));
            this
        }
    );
    method!(table, "finishEncoding", Archiver::finish);
    let data = |this: &Archiver| {
        if this.work.borrow().is_some() {
            finish_encoding(this);
        }
        this.data.get()
    };
    table.property("encodedData", data).strong();

    class_method!(
        table,
        "archivedDataWithRootObject:",
        |class: Subclass, root: Id| archive(&class, root, false)
    );
    class_method!(
        table,
        "archivedDataWithRootObject:requiringSecureCoding:error:",
        |class: Subclass, root: Id, is_secure: bool, error: ErrorOut| {
            let mut data = None;
            report(
                error,
                error_from(Failure::InvalidValue, || {
                    data = archive(&class, root, is_secure)
                }),
            );
            data
        }
    );
    class_method!(
        table,
        "archiveRootObject:toFile:",
        |class: Subclass, root: Id, path: Option<&Str>| {
            archive(&class, root, false).map_or(Ok(false), |data| {
                file::write(path, Mode::Atomic, &ErrorOut::NOWHERE, || Ok(data.bytes()))
            })
        }
    );
}

fn encoding(table: &mut MethodTable<'_, Archiver>) {
    macro_rules! numbers {
        ($($($selector:literal)|+ $type:ty => $write:ident;)*) => {$(
            method!(table, $($selector)|+, |this: &Archiver, value: $type, key: &Str| {
                this.put(Key::Named(key), |writer| writer.$write(value.into()))
            });
        )*};
    }
    numbers! {
        "encodeBool:forKey:" bool => boolean;
        "encodeInt:forKey:" | "encodeInt32:forKey:" i32 => integer;
        "encodeInt64:forKey:" i64 => integer;
        "encodeFloat:forKey:" f32 => float;
        "encodeDouble:forKey:" f64 => double;
    }
    type Id<'a> = Option<&'a Object>;
    fn present<'a, Declared>(bytes: &CArray<'a, u8, Declared>) -> Result<&'a [u8]> {
        bytes.items().ok_or_else(|| Error::invalid("NULL bytes"))
    }
    method!(
        table,
        "encodeObject:forKey:",
        |this: &Archiver, object: Id, key: &Str| this.put_object(Key::Named(key), object)
    );
    method!(
        table,
        "encodeConditionalObject:forKey:",
        |this: &Archiver, object: Id, key: &Str| this.put_conditional(Key::Named(key), object)
    );
    method!(
        table,
        "encodeBytes:length:forKey:",
        |this: &Archiver, bytes: CArray<u8>, key: &Str| this
            .put_bytes(Key::Named(key), present(&bytes)?)
    );
    method!(
        table,
        "encodeObject:" | "encodeDataObject:",
        |this: &Archiver, object: Id| this.put_object(Key::Next, object)
    );
    method!(
        table,
        "encodeConditionalObject:",
        |this: &Archiver, object: Id| this.put_conditional(Key::Next, object)
    );
    method!(
        table,
        "encodeBytes:length:",
        |this: &Archiver, bytes: CBytes| this.put_bytes(Key::Next, present(&bytes)?)
    );
    method!(
        table,
        "encodeValueOfObjCType:at:",
        |this: &Archiver, encoding: &CStr, value: *const c_void| {
            // SAFETY: the caller passes a value of that type.
            unsafe { c_values::encode(this, encoding, value) }
        }
    );
}
