//! What a for-in loop does when its collection changes under it.

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::exception;
use crate::object::Object;
use crate::values::Cause;
use crate::values::string::Str;

type Handler = extern "C-unwind" fn(Option<&Object>);

static HANDLER: AtomicPtr<()> = AtomicPtr::new(std::ptr::null_mut());

#[unsafe(no_mangle)]
extern "C" fn objc_setEnumerationMutationHandler(handler: Option<Handler>) {
    HANDLER.store(
        handler.map_or(std::ptr::null_mut(), |handler| handler as *mut ()),
        Release,
    );
}

#[unsafe(no_mangle)]
extern "C-unwind" fn objc_enumerationMutation(collection: Option<&Object>) {
    // Acquire: sees what the program set up before it stored the handler.
    // SAFETY: the static is null or a handler.
    let handler = unsafe { std::mem::transmute::<*mut (), Option<Handler>>(HANDLER.load(Acquire)) };
    if let Some(handler) = handler {
        return handler(collection);
    }
    let name = collection.map_or("nil".into(), |collection| format!("{collection:?}"));
    let reason = format!("*** Collection {name} was mutated while being enumerated.");
    exception::throw(Cause::Generic, Str::from_str(&reason))
}
