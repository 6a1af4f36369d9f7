//! NSProxy, the second root class. Its instances answer as little as they can, and forward the rest.

use super::forwarding;
use crate::class::{
    _objc_msgForward, Arguments, Class, Interface, Protocol, Sel, class_records, sel,
};
use crate::foundation::{MethodTable, exception, method, object};
use crate::object::{BuiltinClass, Object};
use crate::values::Cause;
use crate::values::abi::Unretained;
use crate::values::string::Str;

pub(super) struct Proxy;

// SAFETY: its instances are objects.
unsafe impl BuiltinClass for Proxy {
    const CLASS: &'static Class = class_records!(root "NSProxy");
    type Receiver = Object;
}

/// The instance methods that are the same as NSObject's. So are all the class methods.
const AS_IN_NS_OBJECT: &str = "retain release autorelease retainCount _tryRetain _isDeallocating retainWeakReference \
    allowsWeakReference dealloc zone self class performSelector: performSelector:withObject: \
    performSelector:withObject:withObject: isEqual: hash superclass description debugDescription";

pub(super) fn methods(table: &mut MethodTable<'_, Object>) {
    table.adopts(&[c"NSObject"]);
    let mut root = Interface::default();
    // SAFETY: nothing is described but the value at hand.
    let mut root_table = unsafe { MethodTable::new(&mut root) };
    object::methods(&mut root_table);
    forwarding::methods(&mut root_table);
    let is_shared = |name: &[u8]| {
        AS_IN_NS_OBJECT
            .split(' ')
            .any(|shared| shared.as_bytes() == name)
    };
    root.instance_methods
        .retain(|method| is_shared(method.selector().name().to_bytes()));
    root.properties
        .retain(|property| is_shared(property.name().as_bytes()));
    // SAFETY: NSObject's methods accept any object.
    unsafe { table.add_all(root) };

    method!(table, "isProxy", |_: &Object| true);
    method!(
        table,
        "isKindOfClass:",
        |this: &Object, class: Option<&'static Class>| ask(this, sel!("isKindOfClass:"), class)
    );
    method! { table, "isMemberOfClass:", |this: &Object, class: Option<&'static Class>| ask(
        this,
        sel!("isMemberOfClass:"),
        class
    )}
    method!(
        table,
        "respondsToSelector:",
        |this: &Object, selector: Option<Sel>| ask(this, sel!("respondsToSelector:"), selector)
    );
    method! { table, "conformsToProtocol:", |this: &Object, protocol: Option<&'static Protocol>| ask(
        this,
        sel!("conformsToProtocol:"),
        protocol
    )}

    method!(table, "methodSignatureForSelector:", |_: &Object,
                                                   _: Option<Sel>|
     -> Unretained {
        refuse("methodSignatureForSelector:")
    });
    method!(table, "forwardInvocation:", |_: &Object, _: Unretained| {
        refuse::<()>("forwardInvocation:")
    });
    method!(
        table,
        "doesNotRecognizeSelector:",
        |_: &Object, selector: Sel| refuse::<()>(&format!("doesNotRecognizeSelector:{selector}"))
    );
}

/// Forwards a question, as if the proxy had no method for it.
fn ask<T>(proxy: &Object, question: Sel, argument: T) -> bool {
    // SAFETY: each question takes its one argument and returns a BOOL.
    unsafe { (argument,).call::<i8>(_objc_msgForward, proxy, question) != 0 }
}

/// For a method that a subclass must override.
fn refuse<R>(message: &str) -> R {
    exception::throw(
        Cause::InvalidArgument,
        Str::from_str(&format!("*** -[NSProxy {message}] called!")),
    )
}
