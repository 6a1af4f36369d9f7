//! Classes and messages: records, selectors, methods, the cache and dispatch.

pub(crate) mod attributes;
mod builtin;
mod cache;
mod create;
mod dispatch;
pub(crate) mod encoding;
mod entry;
mod family;
mod id;
mod image;
mod initialize;
mod ivar;
mod kept;
pub(crate) mod late_counting;
mod members;
mod method;
mod pair;
mod property;
mod protocol;
mod record;
mod registry;
mod roster;
mod selector;
mod tables;
pub(crate) mod tags;

pub(crate) use builtin::{
    Builtin, BuiltinMethods, MethodSet, NS_OBJECT, builtin_class, builtin_info,
};
pub(crate) use dispatch::{Arguments, set_forward_handlers};
pub(crate) use entry::*;
pub(crate) use id::{CLASS_MASK, ON_ZOMBIE_USE, Object, ObjectHook};
pub(crate) use image::Image;
pub(crate) use initialize::abandon_initializers;
pub(crate) use ivar::{Ivar, Ownership};
pub(crate) use method::{Imp, List, Method};
pub(crate) use pair::InUse;
pub(crate) use property::Property;
pub(crate) use protocol::{
    DeclaredMethod, MethodDescription, PROTOCOL, Protocol, ProtocolList, Section,
};
pub(crate) use record::{Class, Definition, Flags, Info};
pub(crate) use registry::{REGISTRY, Registry};
pub(crate) use selector::{SELECTORS, Sel, SelectorCache, sel};
