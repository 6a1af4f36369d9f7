//! NSError. Subclasses override its three getters, so every other method asks a subclass through them.

mod files;

use std::cell::OnceCell;
use std::fmt::Write;

pub(crate) use files::{ErrorOut, FileAccess};

use super::constants::string_constants;
use super::{Owned, Table, Unretained, Zone};
use crate::class::{Class, builtin_class, sel};
use crate::object::{self, Object, Retained, View, view_type};
use crate::sys::stack;
use crate::values::collection::{Array, Dictionary, Items, Mutability};
use crate::values::string::{Builder, Literal, Str};
use crate::values::{self, Result};

string_constants! {
    NSCocoaErrorDomain,
    NSPOSIXErrorDomain,
    NSOSStatusErrorDomain,
    NSMachErrorDomain,
    NSLocalizedDescriptionKey = "NSLocalizedDescription",
    NSLocalizedFailureErrorKey = "NSLocalizedFailure",
    NSLocalizedFailureReasonErrorKey = "NSLocalizedFailureReason",
    NSLocalizedRecoverySuggestionErrorKey = "NSLocalizedRecoverySuggestion",
    NSLocalizedRecoveryOptionsErrorKey = "NSLocalizedRecoveryOptions",
    NSRecoveryAttempterErrorKey = "NSRecoveryAttempter",
    NSHelpAnchorErrorKey = "NSHelpAnchor",
    NSDebugDescriptionErrorKey = "NSDebugDescription",
    NSUnderlyingErrorKey = "NSUnderlyingError",
    NSMultipleUnderlyingErrorsKey,
    NSStringEncodingErrorKey = "NSStringEncoding",
    NSFilePathErrorKey = "NSFilePath",
}

builtin_class! {
    pub(super) static NS_ERROR = "NSError": NS_OBJECT, holds OnceCell<Box<Parts>>;
}

pub(super) struct Parts {
    domain: Retained<Str>,
    code: isize,
    user_info: Retained<Dictionary>,
}

view_type! {
    struct ErrorObject("NSError") = |object| object.is_kind_of(&NS_ERROR);
}

impl ErrorObject {
    /// Empty if the object was made by a plain `init`.
    fn parts(&self) -> &OnceCell<Box<Parts>> {
        // SAFETY: it is an NSError.
        unsafe { self.payload() }
    }

    /// What the getters would give, unless the class is a subclass.
    #[inline]
    fn stock_parts(&self) -> Option<&Parts> {
        let parts = self.parts().get().map(|parts| &**parts);
        parts.filter(|_| self.heap_class().is_some_and(|class| class.is(&NS_ERROR)))
    }

    fn domain(&self) -> Retained<Str> {
        match self.stock_parts() {
            Some(parts) => parts.domain.clone(),
            None => self.property(sel!("domain")).unwrap_or_else(Str::empty),
        }
    }

    fn code(&self) -> isize {
        // SAFETY: `code` takes no argument and returns an NSInteger.
        let ask = || unsafe { self.send(sel!("code"), ()) };
        self.stock_parts().map_or_else(ask, |parts| parts.code)
    }

    fn user_info(&self) -> Retained<Dictionary> {
        match self.stock_parts() {
            Some(parts) => parts.user_info.clone(),
            None => self.property(sel!("userInfo")).unwrap_or_else(no_user_info),
        }
    }

    /// The user info's value for `key`, if it is a `T`.
    fn detail<T: View>(&self, key: &'static Literal) -> Result<Option<Retained<T>>> {
        let look_up = |user_info: &Dictionary| {
            let value = user_info.get(key.as_str())?;
            Ok(value.and_then(Object::cast).map(T::retain))
        };
        self.stock_parts().map_or_else(
            || look_up(&self.user_info()),
            |parts| look_up(&parts.user_info),
        )
    }

    fn hash(&self) -> usize {
        let of = |domain: &Str, code| values::hash(domain).wrapping_add_signed(code);
        self.stock_parts().map_or_else(
            || of(&self.domain(), self.code()),
            |parts| of(&parts.domain, parts.code),
        )
    }

    fn is_in(&self, domain: &'static Literal) -> bool {
        let matches = |own: &Str| own.equals(domain.as_str());
        self.stock_parts()
            .map_or_else(|| matches(&self.domain()), |parts| matches(&parts.domain))
    }

    fn failure_reason(&self) -> Result<Option<Retained<Str>>> {
        let from_errno = || {
            self.is_in(NSPOSIXErrorDomain)
                .then(|| files::errno_text(self.code()))?
        };
        Ok(self
            .detail(NSLocalizedFailureReasonErrorKey)?
            .or_else(from_errno))
    }

    /// A whole description, if the user info or a file error's code gives one.
    fn own_description(&self) -> Result<Option<Retained<Str>>> {
        if let Some(description) = self.detail(NSLocalizedDescriptionKey)? {
            return Ok(Some(description));
        }
        let Some(failure) = self.detail::<Str>(NSLocalizedFailureErrorKey)? else {
            return files::description(self);
        };
        let with_reason =
            |reason: Retained<Str>| Str::from_str(&format!("{} {}", &*failure, &*reason));
        Ok(self
            .property(sel!("localizedFailureReason"))
            .map(with_reason)
            .or(Some(failure)))
    }

    fn localized_description(&self) -> Result<Retained<Str>> {
        Ok(self.own_description()?.unwrap_or_else(|| {
            let cause = match self.property::<Str>(sel!("localizedFailureReason")) {
                Some(reason) => reason.to_string(),
                None if self.is_in(NSCocoaErrorDomain) => format!("(Cocoa error {}.)", self.code()),
                None => format!("({} error {}.)", &*self.domain(), self.code()),
            };
            Str::from_str(&format!("The operation couldn’t be completed. {cause}"))
        }))
    }

    fn description(&self) -> Result<Retained<Str>> {
        let _room = expect_room()?;
        let summary = self
            .own_description()?
            .or(self.failure_reason()?)
            .or(self.detail(NSDebugDescriptionErrorKey)?);
        let summary = summary.map_or_else(|| "(null)".into(), |summary| summary.to_string());
        let mut text = Builder::new();
        let _ = write!(
            text,
            "Error Domain={} Code={} \"{summary}\"",
            &*self.domain(),
            self.code()
        );
        let (keys, details) = self.user_info().keys_and_values()?;
        for (index, (key, detail)) in keys.iter().zip(details.iter()).enumerate() {
            text.push_str(if index == 0 { " UserInfo={" } else { ", " });
            values::describe(key, &mut text);
            text.push_str("=");
            values::describe(detail, &mut text);
        }
        text.push_str(if keys.is_empty() { "" } else { "}" });
        Ok(text.finish())
    }

    fn underlying_errors(&self) -> Result<Retained<Array>> {
        let mut errors: Items = self
            .detail::<Object>(NSUnderlyingErrorKey)?
            .into_iter()
            .collect();
        if let Some(more) = self.detail::<Array>(NSMultipleUnderlyingErrorsKey)? {
            more.items()?
                .iter()
                .try_for_each(|error| errors.add(error.clone()))?;
        }
        Ok(Array::new(errors))
    }

    fn equals(&self, other: Option<&Object>) -> Result<bool> {
        if other.is_some_and(|other| self.is(other)) {
            return Ok(true);
        }
        let _room = expect_room()?;
        Ok(other.and_then(Object::cast::<Self>).is_some_and(|other| {
            self.code() == other.code()
                && self.domain().equals(&other.domain())
                && values::equal(&self.user_info(), &other.user_info())
        }))
    }
}

/// Errors nest through their user info, as deep as a program likes.
fn expect_room() -> Result<stack::Room> {
    stack::room().ok_or_else(|| values::Error::invalid("the errors are nested too deeply"))
}

fn no_user_info() -> Retained<Dictionary> {
    Dictionary::empty(Mutability::Immutable, 0)
}

fn initialize(
    this: Retained<ErrorObject>,
    domain: &Str,
    code: isize,
    user_info: Option<&Dictionary>,
) -> Result<Owned<ErrorObject>> {
    let copy = user_info
        .map(|info| info.copy(Mutability::Immutable))
        .transpose()?;
    let user_info = copy
        .and_then(|copy| copy.downcast().ok())
        .unwrap_or_else(no_user_info);
    let parts = Box::new(Parts {
        domain: domain.copy(),
        code,
        user_info,
    });
    this.parts().get_or_init(|| parts);
    Ok(Owned(this))
}

/// Through the initialiser, which a subclass may override.
fn new(
    class: &'static Class,
    domain: &Str,
    code: isize,
    user_info: Option<&Dictionary>,
) -> Option<Retained> {
    // SAFETY: it takes those arguments, consumes its receiver and returns an object at +1.
    unsafe {
        object::alloc(class)?.leak().send(
            sel!("initWithDomain:code:userInfo:"),
            (domain, code, user_info),
        )
    }
}

pub(super) fn methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying"]);
    table.class_method("errorWithDomain:code:userInfo:", new);
    table.method("initWithDomain:code:userInfo:", initialize);
    table.method("domain", |this: &ErrorObject| {
        this.parts()
            .get()
            .map(|parts| Unretained::new(&*parts.domain))
    });
    table.method("code", |this: &ErrorObject| {
        this.parts().get().map_or(0, |parts| parts.code)
    });
    table.method("userInfo", |this: &ErrorObject| {
        this.parts()
            .get()
            .map(|parts| Unretained::new(&*parts.user_info))
    });
    table.method("localizedDescription", ErrorObject::localized_description);
    table.method("localizedFailureReason", ErrorObject::failure_reason);
    table.method("localizedRecoverySuggestion", |this: &ErrorObject| {
        this.detail::<Str>(NSLocalizedRecoverySuggestionErrorKey)
    });
    table.method("localizedRecoveryOptions", |this: &ErrorObject| {
        this.detail::<Array>(NSLocalizedRecoveryOptionsErrorKey)
    });
    table.method("recoveryAttempter", |this: &ErrorObject| {
        this.detail::<Object>(NSRecoveryAttempterErrorKey)
    });
    table.method("helpAnchor", |this: &ErrorObject| {
        this.detail::<Str>(NSHelpAnchorErrorKey)
    });
    table.method("underlyingErrors", ErrorObject::underlying_errors);
    table.method("description", ErrorObject::description);
    table.method("isEqual:", ErrorObject::equals);
    table.method("hash", ErrorObject::hash);
    table.method("copyWithZone:", |this: &ErrorObject, _: Zone| {
        Owned(this.retain())
    });
}
