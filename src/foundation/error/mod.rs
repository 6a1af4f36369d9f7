//! NSError. Programs override and swizzle its three getters, so every other method goes through them.

mod cocoa;
mod files;
mod providers;
mod text;

use std::cell::Cell;

pub(crate) use files::{ErrorOut, FileAccess, FileError};

use super::constants::string_constants;
use super::{Copied, MethodTable, class_method, factories, method};
use crate::class::Class;
use crate::object::{BuiltinClass, Object, Retained, View, class};
use crate::sys::stack;
use crate::values::abi::Zone;
use crate::values::collection::{Array, Dictionary, Items, Mutability};
use crate::values::string::{Literal, Str};
use crate::values::{self, Equality, Result, messages};
use providers::Provider;

string_constants! {
    pub(crate) NSCocoaErrorDomain,
    pub(crate) NSPOSIXErrorDomain,
    pub(crate) NSOSStatusErrorDomain,
    pub(crate) NSMachErrorDomain,
    pub(crate) NSLocalizedDescriptionKey = "NSLocalizedDescription",
    pub(crate) NSLocalizedFailureErrorKey = "NSLocalizedFailure",
    pub(crate) NSLocalizedFailureReasonErrorKey = "NSLocalizedFailureReason",
    pub(crate) NSLocalizedRecoverySuggestionErrorKey = "NSLocalizedRecoverySuggestion",
    NSLocalizedRecoveryOptionsErrorKey = "NSLocalizedRecoveryOptions",
    NSRecoveryAttempterErrorKey = "NSRecoveryAttempter",
    NSHelpAnchorErrorKey = "NSHelpAnchor",
    pub(crate) NSDebugDescriptionErrorKey = "NSDebugDescription",
    pub(crate) NSUnderlyingErrorKey = "NSUnderlyingError",
    NSMultipleUnderlyingErrorsKey,
    NSStringEncodingErrorKey = "NSStringEncoding",
    pub(crate) NSFilePathErrorKey = "NSFilePath",
    pub(crate) NSURLErrorKey = "NSURL",
}

/// Chooses among the sentences for a code.
static VARIANT_KEY: Literal = Literal::new(c"NSUserStringVariant");

class! {
    pub(crate) struct ErrorObject("NSError"): Object {
        domain: Copied<Str>,
        code: Cell<isize>,
        user_info: Copied<Dictionary>,
    }
}

messages! {
    fn domain(error: &ErrorObject) -> Option<Retained<Str>> = "domain";
    fn code(error: &ErrorObject) -> isize = "code";
    fn user_info(error: &ErrorObject) -> Option<Retained<Dictionary>> = "userInfo";
    pub(crate) fn failure_reason(error: &ErrorObject) -> Option<Retained<Str>> = "localizedFailureReason";
}

impl ErrorObject {
    /// Through the factory method, which a program may have swizzled.
    pub(crate) fn new(
        domain: &Str,
        code: isize,
        user_info: Option<&Dictionary>,
    ) -> Option<Retained<Self>> {
        messages! {
            fn create(class: &Class, domain: &Str, code: isize, user_info: Option<&Dictionary>) -> Option<Retained<ErrorObject>> = "errorWithDomain:code:userInfo:";
        }
        create(Self::CLASS, domain, code, user_info)
    }

    /// One of `NSCocoaErrorDomain`, with a reason for the programmer.
    #[cold]
    pub(crate) fn cocoa(
        code: isize,
        reason: impl std::fmt::Display,
        more: &[(&str, Retained)],
    ) -> Option<Retained<Self>> {
        let mut keys = vec![NSDebugDescriptionErrorKey.as_str().as_object().retain()];
        let mut values = vec![Str::from_str(&reason.to_string()).into_object()];
        for (key, value) in more {
            keys.push(Str::from_str(key).into_object());
            values.push(value.clone());
        }
        let user_info = Dictionary::new(&keys, &values).ok();
        Self::new(NSCocoaErrorDomain.as_str(), code, user_info.as_deref())
    }

    pub(crate) fn domain(&self) -> Retained<Str> {
        domain(self).unwrap_or_else(Str::empty)
    }

    pub(crate) fn code(&self) -> isize {
        code(self)
    }

    pub(crate) fn user_info(&self) -> Retained<Dictionary> {
        user_info(self).unwrap_or_else(no_user_info)
    }

    /// The user info's value for `key`, if it is a `T`.
    fn own_detail<T: View>(&self, key: &'static Literal) -> Result<Option<Retained<T>>> {
        let user_info = self.user_info();
        Ok(user_info
            .get(key.as_str())?
            .and_then(Retained::downcast_or_proxy))
    }

    /// The same, or else the domain's.
    fn detail<T: View>(&self, key: &'static Literal) -> Result<Option<Retained<T>>> {
        match self.own_detail(key)? {
            None => Ok(self
                .domain_detail(key)?
                .and_then(Retained::downcast_or_proxy)),
            found => Ok(found),
        }
    }

    fn underlying_errors(&self) -> Result<Retained<Array>> {
        let mut errors: Items = self
            .own_detail::<Object>(NSUnderlyingErrorKey)?
            .into_iter()
            .collect();
        if let Some(more) = self.own_detail::<Array>(NSMultipleUnderlyingErrorsKey)? {
            more.items()?
                .iter()
                .try_for_each(|error| errors.add(error.clone()))?;
        }
        Ok(Array::new(errors))
    }
}

impl Equality for ErrorObject {
    fn equals(&self, other: &Self) -> Result<bool> {
        let _room = expect_room()?;
        Ok(self.code() == other.code()
            && values::equal(&self.domain(), &other.domain())
            && values::equal(&self.user_info(), &other.user_info()))
    }

    fn hash(&self) -> usize {
        values::hash(&self.domain()).wrapping_add_signed(self.code())
    }
}

/// Errors and exceptions nest through their user info, as deep as a program likes.
pub(super) fn expect_room() -> Result<stack::Room> {
    stack::room().ok_or_else(|| values::Error::invalid("the user info is nested too deeply"))
}

fn no_user_info() -> Retained<Dictionary> {
    Dictionary::empty(Mutability::Immutable, 0)
}

pub(super) fn initialize(
    this: Retained<ErrorObject>,
    domain: &Str,
    code: isize,
    user_info: Option<&Dictionary>,
) -> Result<Retained<ErrorObject>> {
    this.domain.set(Some(domain))?;
    this.code.set(code);
    this.user_info.set(user_info)?;
    Ok(this)
}

/// Adds read-only properties that each look a key up.
macro_rules! details {
    ($table:ident; $($getter:literal $ownership:ident: $type:ty = $key:ident;)*) => {$(
        $table.property($getter, |this: &ErrorObject| this.detail::<$type>($key)).$ownership();
    )*};
}

pub(super) fn methods(table: &mut MethodTable<'_, ErrorObject>) {
    table.adopts(&[c"NSCopying"]);
    method!(table, "initWithDomain:code:userInfo:", initialize);
    factories! { table, ErrorObject;
        "errorWithDomain:code:userInfo:" => "initWithDomain:code:userInfo:" (domain: &Str, code: isize, user_info: Option<&Dictionary>);
    }
    table
        .property("domain", |this: &ErrorObject| this.domain.get())
        .copy();
    table.property("code", |this: &ErrorObject| this.code.get());
    table
        .property("userInfo", |this: &ErrorObject| {
            this.user_info.get().unwrap_or_else(no_user_info)
        })
        .copy();
    table
        .property("localizedDescription", ErrorObject::localized_description)
        .copy();
    table
        .property("underlyingErrors", ErrorObject::underlying_errors)
        .copy();
    details! { table;
        "localizedFailureReason" copy: Str = NSLocalizedFailureReasonErrorKey;
        "localizedRecoverySuggestion" copy: Str = NSLocalizedRecoverySuggestionErrorKey;
        "localizedRecoveryOptions" copy: Array = NSLocalizedRecoveryOptionsErrorKey;
        "recoveryAttempter" strong: Object = NSRecoveryAttempterErrorKey;
        "helpAnchor" copy: Str = NSHelpAnchorErrorKey;
    }
    class_method!(
        table,
        "setUserInfoValueProviderForDomain:provider:",
        |_: &Class, domain: &Str, provider: Option<&Provider>| {
            providers::set(domain.to_string(), provider)
        }
    );
    class_method!(
        table,
        "userInfoValueProviderForDomain:",
        |_: &Class, domain: &Str| providers::get(domain)
    );
    method!(table, "description", ErrorObject::description);
    method!(table, "copyWithZone:", |this: &ErrorObject, _: Zone| this
        .retain());
    table.equality(None);
}
