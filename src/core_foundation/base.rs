//! What any object can do, null, and allocators.

use std::any::Any;
use std::ffi::c_void;
use std::io::Write;
use std::mem::MaybeUninit;
use std::ptr;

use super::types::*;
use crate::c_api::counts::{objc_release, objc_retain, objc_retain_count};
use crate::foundation::error::ErrorObject;
use crate::object::pool::Pool;
use crate::object::{Object, Retained, Untraced, View};
use crate::values::allocator::{self, Allocator, CustomAllocator, Source};
use crate::values::charset::CharSet;
use crate::values::collection::words::{Bag, BinaryHeap};
use crate::values::collection::{Array, Dictionary, Set};
use crate::values::string::Str;
use crate::values::{self, Data, Date, Number, null};

/// Adds a reference, and returns the object. NULL comes back as it is.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFRetain(object: CFTypeRef) -> CFTypeRef {
    objc_retain(object.object()).into()
}

/// Gives up a reference that you own. NULL does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFRelease(object: CFTypeRef) {
    // SAFETY: the caller owns a reference.
    unsafe { objc_release(object.object()) }
}

/// Gives your reference to the innermost autorelease pool.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFAutorelease(object: ConsumedRef) -> CFTypeRef {
    let result = object.as_deref().map_or(Ref::NULL, Ref::borrowed);
    _ = object.map(Retained::autorelease);
    result
}

/// Returns the object. It did more only under the garbage collector.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFMakeCollectable(object: CFTypeRef) -> CFTypeRef {
    object
}

/// The largest CFIndex if the object is tagged or immortal.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFGetRetainCount(object: CFTypeRef) -> CFIndex {
    objc_retain_count(Some(object.get())).min(isize::MAX as usize)
}

/// NULL equals only NULL.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFEqual(first: CFTypeRef, second: CFTypeRef) -> Boolean {
    crate::c_api::values::objc_equal(first.object(), second.object()).into()
}

/// What the object's `hash` method gives.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFHash(object: CFTypeRef) -> CFHashCode {
    object.object().map_or(0, values::hash)
}

/// What `%@` shows. NULL for NULL.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFCopyDescription(object: CFTypeRef) -> CFStringRef {
    let _pool = Pool::new();
    object.object().map(values::description).into()
}

/// Writes the description and a new line to standard error.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFShow(object: CFTypeRef) {
    let _pool = Pool::new();
    let line = (object.object()).map_or("(null)\n".into(), |object| {
        format!("{}\n", *values::description(object))
    });
    _ = std::io::stderr().write_all(line.as_bytes());
}

/// Each type, with its name and the test for its instances. The first that passes counts.
type TypeRow = (TypeId, &'static str, fn(&Object) -> bool);
const TYPES: &[TypeRow] = &[
    (TypeId::String, "CFString", Str::matches),
    (TypeId::Boolean, "CFBoolean", |object| {
        Number::of(object).is_some_and(Number::is_boolean)
    }),
    (TypeId::Number, "CFNumber", Number::matches),
    (TypeId::Dictionary, "CFDictionary", Dictionary::matches),
    (TypeId::Array, "CFArray", Array::matches),
    (TypeId::Null, "CFNull", |object| object.is(null())),
    (TypeId::Data, "CFData", Data::matches),
    (TypeId::Date, "CFDate", Date::matches),
    (TypeId::Set, "CFSet", Set::matches),
    (TypeId::CharacterSet, "CFCharacterSet", CharSet::matches),
    (TypeId::Error, "CFError", ErrorObject::matches),
    #[cfg(feature = "urls")]
    (TypeId::Url, "CFURL", crate::foundation::urls::Url::matches),
    (TypeId::Bag, "CFBag", Bag::matches),
    (TypeId::BinaryHeap, "CFBinaryHeap", BinaryHeap::matches),
    (TypeId::Allocator, "CFAllocator", Allocator::matches),
    #[cfg(feature = "locales")]
    (
        TypeId::Locale,
        "CFLocale",
        crate::foundation::locales::Locale::matches,
    ),
    #[cfg(feature = "locales")]
    (
        TypeId::TimeZone,
        "CFTimeZone",
        crate::foundation::locales::TimeZone::matches,
    ),
    #[cfg(feature = "locales")]
    (
        TypeId::StringTokenizer,
        "CFStringTokenizer",
        crate::foundation::locales::Tokenizer::matches,
    ),
    (TypeId::Other, "CFType", Object::matches),
];

/// A number to compare with CFStringGetTypeID() and its kin. A subclass has its cluster's.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFGetTypeID(object: CFTypeRef) -> CFTypeID {
    use crate::values::Kind;
    let object = object.get();
    (match object.kind() {
        Kind::Dictionary | Kind::MutableDictionary => TypeId::Dictionary,
        Kind::Array | Kind::MutableArray => TypeId::Array,
        Kind::TaggedString | Kind::String | Kind::ConstantString => TypeId::String,
        _ => (TYPES.iter().find(|row| row.2(object))).map_or(TypeId::Other, |row| row.0),
    }) as CFTypeID
}

/// The name of a type, such as "CFString". NULL if there is no such type.
#[unsafe(no_mangle)]
pub extern "C" fn CFCopyTypeIDDescription(type_id: CFTypeID) -> CFStringRef {
    (TYPES.iter().find(|row| row.0 as CFTypeID == type_id))
        .map(|row| Str::from_str(row.1))
        .into()
}

#[unsafe(no_mangle)]
// SAFETY: it is an immortal instance.
pub static kCFNull: CFNullRef = unsafe { Ref::constant(&null::NULL) };

#[unsafe(no_mangle)]
pub extern "C" fn CFNullGetTypeID() -> CFTypeID {
    TypeId::Null as CFTypeID
}

/// NULL, which stands for `malloc`. Objects come from objrt's heap whichever allocator you name.
#[unsafe(no_mangle)]
pub static kCFAllocatorDefault: CFAllocatorRef = Ref::NULL;
#[unsafe(no_mangle)]
pub static kCFAllocatorSystemDefault: CFAllocatorRef = SYSTEM;
#[unsafe(no_mangle)]
pub static kCFAllocatorMalloc: CFAllocatorRef = SYSTEM;
#[unsafe(no_mangle)]
pub static kCFAllocatorMallocZone: CFAllocatorRef = SYSTEM;
/// For CFAllocatorCreate only.
#[unsafe(no_mangle)]
pub static kCFAllocatorUseContext: CFAllocatorRef = SYSTEM;
/// Allocates and frees nothing.
#[unsafe(no_mangle)]
// SAFETY: it is an immortal instance.
pub static kCFAllocatorNull: CFAllocatorRef = unsafe { Ref::constant(&allocator::NOTHING) };

// SAFETY: it is an immortal instance.
const SYSTEM: CFAllocatorRef = unsafe { Ref::constant(&allocator::SYSTEM) };

pub(super) fn or_default(given: &CFAllocatorRef) -> &Allocator {
    given.optional().unwrap_or(allocator::SYSTEM.get())
}

pub type CFAllocatorRetainCallBack =
    Option<unsafe extern "C-unwind" fn(info: *const c_void) -> *const c_void>;
pub type CFAllocatorReleaseCallBack = Option<unsafe extern "C-unwind" fn(info: *const c_void)>;
pub type CFAllocatorCopyDescriptionCallBack =
    Option<unsafe extern "C-unwind" fn(info: *const c_void) -> CFStringRef>;
pub type CFAllocatorAllocateCallBack = Option<
    unsafe extern "C-unwind" fn(
        size: CFIndex,
        hint: CFOptionFlags,
        info: *mut c_void,
    ) -> *mut c_void,
>;
pub type CFAllocatorReallocateCallBack = Option<
    unsafe extern "C-unwind" fn(
        block: *mut c_void,
        size: CFIndex,
        hint: CFOptionFlags,
        info: *mut c_void,
    ) -> *mut c_void,
>;
pub type CFAllocatorDeallocateCallBack =
    Option<unsafe extern "C-unwind" fn(block: *mut c_void, info: *mut c_void)>;
pub type CFAllocatorPreferredSizeCallBack = Option<
    unsafe extern "C-unwind" fn(size: CFIndex, hint: CFOptionFlags, info: *mut c_void) -> CFIndex,
>;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct CFAllocatorContext {
    pub version: CFIndex,
    pub info: *mut c_void,
    pub retain: CFAllocatorRetainCallBack,
    pub release: CFAllocatorReleaseCallBack,
    pub copyDescription: CFAllocatorCopyDescriptionCallBack,
    pub allocate: CFAllocatorAllocateCallBack,
    pub reallocate: CFAllocatorReallocateCallBack,
    pub deallocate: CFAllocatorDeallocateCallBack,
    pub preferredSize: CFAllocatorPreferredSizeCallBack,
}

/// A context that owns its `info`, and whose functions accept it.
struct Owned(CFAllocatorContext);

impl Source for Owned {
    fn allocate(&self, size: usize, hint: usize) -> *mut c_void {
        // SAFETY: as the type says.
        (self.0.allocate).map_or(ptr::null_mut(), |allocate| unsafe {
            allocate(size, hint, self.0.info)
        })
    }

    unsafe fn reallocate(&self, block: *mut c_void, size: usize, hint: usize) -> *mut c_void {
        // SAFETY: as the type says, and the caller promises.
        (self.0.reallocate).map_or(ptr::null_mut(), |reallocate| unsafe {
            reallocate(block, size, hint, self.0.info)
        })
    }

    unsafe fn deallocate(&self, block: *mut c_void) {
        if let Some(deallocate) = self.0.deallocate {
            // SAFETY: as the type says, and the caller promises.
            unsafe { deallocate(block, self.0.info) }
        }
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        if let Some(release) = self.0.release {
            // SAFETY: as the type says.
            unsafe { release(self.0.info) }
        }
    }
}

fn context_of(allocator: &CFAllocatorRef) -> CFAllocatorContext {
    let source = or_default(allocator)
        .source()
        .map(|source| source as &dyn Any);
    source
        .and_then(<dyn Any>::downcast_ref::<Owned>)
        .map(|owned| owned.0)
        .unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn CFAllocatorGetTypeID() -> CFTypeID {
    TypeId::Allocator as CFTypeID
}

#[unsafe(no_mangle)]
pub extern "C" fn CFAllocatorGetDefault() -> CFAllocatorRef {
    SYSTEM
}

/// Always kCFAllocatorSystemDefault.
#[unsafe(no_mangle)]
pub extern "C" fn CFGetAllocator(_object: CFTypeRef) -> CFAllocatorRef {
    SYSTEM
}

/// An allocator for the functions below, for the callbacks of collections, and for freeing the
/// buffers of the NoCopy functions.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFAllocatorCreate(
    _allocator: CFAllocatorRef,
    context: Option<&CFAllocatorContext>,
) -> CFAllocatorRef {
    let mut context = *context.unwrap_or_else(|| misuse("expected a context, but got NULL"));
    if let Some(retain) = context.retain {
        // SAFETY: the context's functions accept its `info`.
        context.info = unsafe { retain(context.info) }.cast_mut();
    }
    CustomAllocator::make(Untraced(Box::new(Owned(context)))).into()
}

/// All zeros for the predefined allocators.
#[unsafe(no_mangle)]
pub extern "C" fn CFAllocatorGetContext(
    allocator: CFAllocatorRef,
    context: Option<&mut MaybeUninit<CFAllocatorContext>>,
) {
    store(Some(context_of(&allocator)), context);
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFAllocatorAllocate(
    allocator: CFAllocatorRef,
    size: CFIndex,
    hint: CFOptionFlags,
) -> *mut c_void {
    // SAFETY: there is no block.
    unsafe { CFAllocatorReallocate(allocator, ptr::null_mut(), size, hint) }
}

/// Allocates if the block is NULL, and frees if the size is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFAllocatorReallocate(
    allocator: CFAllocatorRef,
    block: *mut c_void,
    size: CFIndex,
    hint: CFOptionFlags,
) -> *mut c_void {
    if size.cast_signed() < 0 {
        return ptr::null_mut();
    }
    // SAFETY: the caller passes one of the allocator's blocks.
    unsafe { or_default(&allocator).resize(block, size, hint) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn CFAllocatorDeallocate(
    allocator: CFAllocatorRef,
    block: *mut c_void,
) {
    // SAFETY: the caller passes one of the allocator's blocks.
    unsafe { CFAllocatorReallocate(allocator, block, 0, 0) };
}

#[unsafe(no_mangle)]
pub extern "C-unwind" fn CFAllocatorGetPreferredSizeForSize(
    allocator: CFAllocatorRef,
    size: CFIndex,
    hint: CFOptionFlags,
) -> CFIndex {
    let context = context_of(&allocator);
    (context.preferredSize).map_or(size, |prefer| {
        // SAFETY: the context's functions accept its `info`.
        unsafe { prefer(size, hint, context.info) }.max(size)
    })
}
