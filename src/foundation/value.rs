//! NSValue and NSNull.

use std::ffi::{CStr, c_char, c_void};
use std::slice;

use super::cluster::{Maker, abstract_method, alloc_abstract};
use super::{Owned, Table, Unretained, Zone};
use crate::class::{Class, Flags, sel};
use crate::object::{Object, Retained, View};
use crate::values::boxed::size_of_encoded;
use crate::values::string::Builder;
use crate::values::string::Literal;
use crate::values::{Boxed, Error, Result, null};

pub(super) fn methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying"]);
    table.method("objCType", |_: &Boxed| abstract_method::<*const c_char>());
    table.method("getValue:", |_: &Boxed, _: *mut c_void| {
        abstract_method::<()>()
    });
    // SAFETY: the caller has room for `size` bytes.
    table.method(
        "getValue:size:",
        |this: &Boxed, out: *mut c_void, size: usize| unsafe {
            copy_out(&this.bytes_of_size(size)?, out)
        },
    );

    // A value without contents makes no sense, so only a subclass gets one.
    table.method("init", |this: Retained| {
        (!this.class().has(Flags::BUILTIN)).then_some(Owned(this))
    });
    table.method("initWithBytes:objCType:", init);
    table.class_method("valueWithBytes:objCType:", factory);
    table.class_method("value:withObjCType:", factory);

    table.class_method(
        "valueWithPointer:",
        |_: &'static Class, pointer: *const c_void| box_address(pointer.expose_provenance()),
    );
    table.class_method(
        "valueWithNonretainedObject:",
        |_: &'static Class, object: Option<&Object>| box_address(object.map_or(0, Object::bits)),
    );
    table.method("pointerValue", |this: &Boxed| {
        unbox(this).map(std::ptr::with_exposed_provenance_mut::<c_void>)
    });
    table.method("nonretainedObjectValue", |this: &Boxed| -> Result<_> {
        // SAFETY: the caller knows that the pointer is nil or a live object.
        Ok(unsafe { Object::from_bits(unbox(this)?) }.map(Unretained::new))
    });

    for name in ["isEqual:", "isEqualToValue:"] {
        table.method(name, |this: &Boxed, other: Option<&Object>| {
            other.is_some_and(|other| this.equals_object(other))
        });
    }
    table.method("hash", Boxed::hash);
    table.method("copyWithZone:", |this: &Object, _: Zone| {
        Owned(this.retain())
    });
    table.method("description", |this: &Boxed| {
        let mut text = Builder::new();
        this.describe(&mut text).map(|()| text.finish())
    });
}

pub(super) fn primitives(table: &mut Table<'_>) {
    table.class_method("allocWithZone:", alloc_abstract);
    table.method("objCType", |this: &Boxed| {
        this.contents().map(|contents| contents.encoding.as_ptr())
    });
    // SAFETY: the caller has room for a value of the boxed type.
    table.method("getValue:", |this: &Boxed, out: *mut c_void| unsafe {
        copy_out(&this.contents()?.bytes, out)
    });
}

pub(super) fn null_methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying"]);
    table.class_method("null", |_: &'static Class| null());
    table.class_method("allocWithZone:", |_: &'static Class, _: Zone| null());
    table.method("copyWithZone:", |_: &Object, _: Zone| null());
    table.method("description", |_: &Object| {
        static DESCRIPTION: Literal = Literal::new(c"<null>");
        DESCRIPTION.as_str()
    });
}

fn factory(
    class: &'static Class,
    value: *const c_void,
    encoding: *const c_char,
) -> Result<Option<Retained>> {
    match Maker::Class(class).into_subclass_instance()? {
        // SAFETY: the initialiser takes these two, consumes its receiver and returns an object at +1.
        Some(instance) => Ok(unsafe {
            instance
                .leak()
                .send(sel!("initWithBytes:objCType:"), (value, encoding))
        }),
        // SAFETY: the method's caller passes a C string, and a value of that type.
        None => unsafe { box_encoded(value, encoding) }.map(Some),
    }
}

fn box_address(address: usize) -> Result<Retained<Boxed>> {
    Boxed::new(address.bytes(), c"^v")
}

fn init(this: Retained, value: *const c_void, encoding: *const c_char) -> Result<Owned> {
    // SAFETY: as in `factory`.
    let boxed = || unsafe { box_encoded(value, encoding) };
    Maker::Instance(this)
        .into_subclass_instance()?
        .map_or_else(boxed, Ok)
        .map(Owned)
}

/// # Safety
/// Each is null, or else a C string and a value of that type.
unsafe fn box_encoded(value: *const c_void, encoding: *const c_char) -> Result<Retained> {
    if value.is_null() || encoding.is_null() {
        return Err(Error::invalid("NULL argument"));
    }
    // SAFETY: as the caller promises.
    unsafe {
        let encoding = CStr::from_ptr(encoding);
        Ok(Boxed::new(
            slice::from_raw_parts(value.cast(), size_of_encoded(encoding)?),
            encoding,
        )?
        .into_object())
    }
}

/// # Safety
/// `out` is null, or has room for the bytes.
pub(super) unsafe fn copy_out(bytes: &[u8], out: *mut c_void) -> Result<()> {
    if !bytes.is_empty() {
        if out.is_null() {
            return Err(Error::invalid("NULL buffer"));
        }
        // SAFETY: as the caller promises.
        unsafe { out.cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
    }
    Ok(())
}

/// A C type that has no padding, and for which any bytes are a value.
///
/// # Safety
/// It must be so.
pub(super) unsafe trait Plain: Copy {
    fn bytes(&self) -> &[u8] {
        // SAFETY: with no padding, every byte is initialised.
        unsafe { slice::from_raw_parts(std::ptr::from_ref(self).cast(), size_of::<Self>()) }
    }
}

// SAFETY: it is one word, of any value.
unsafe impl Plain for usize {}

pub(super) fn unbox<T: Plain>(value: &Boxed) -> Result<T> {
    let bytes = value.bytes_of_size(size_of::<T>())?;
    // SAFETY: there are that many bytes, and any make a `T`.
    Ok(unsafe { bytes.as_ptr().cast::<T>().read_unaligned() })
}
