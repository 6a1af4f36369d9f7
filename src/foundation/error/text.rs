//! An error in words. The order in which its sources are tried is Core Foundation's.

use std::fmt::Write;
use std::io;

use super::{
    ErrorObject, NSCocoaErrorDomain, NSDebugDescriptionErrorKey, NSFilePathErrorKey,
    NSLocalizedDescriptionKey, NSLocalizedFailureErrorKey, NSLocalizedFailureReasonErrorKey,
    NSPOSIXErrorDomain, NSStringEncodingErrorKey, NSUnderlyingErrorKey, VARIANT_KEY, cocoa,
    expect_room, failure_reason, providers,
};
use crate::object::{Object, Retained};
use crate::values::string::text::encoding::catalog;
use crate::values::string::{Builder, Literal, Str};
use crate::values::{self, Number, Result};

/// A description that is not localised.
static DESCRIPTION_KEY: Literal = Literal::new(c"NSDescription");

impl ErrorObject {
    /// What the domain itself says for `key`, where the user info is silent.
    pub(super) fn domain_detail(&self, key: &'static Literal) -> Result<Option<Retained>> {
        let domain = self.domain();
        if let Some(value) =
            providers::get(&domain).and_then(|provider| provider.value(self, key.as_str()))
        {
            return Ok(Some(value));
        }
        let is = |other: &'static Literal| std::ptr::eq(key, other);
        let is_reason = is(NSLocalizedFailureReasonErrorKey);
        let is_in = |other: &'static Literal| domain.equals(other.as_str());
        let text = if (is_reason || is(&DESCRIPTION_KEY)) && is_in(NSPOSIXErrorDomain) {
            errno_text(self.code())
        } else if is_reason && is_in(NSCocoaErrorDomain) {
            cocoa::failure_reason(self.code()).map(Into::into)
        } else if is(NSLocalizedDescriptionKey) && is_in(NSCocoaErrorDomain) {
            cocoa::description(self.code(), &self.subject()?)
        } else {
            None
        };
        Ok(text.map(|text| Str::from_str(&text).into_object()))
    }

    fn subject(&self) -> Result<cocoa::Subject> {
        let text = |key| Result::<_>::Ok(self.own_detail::<Str>(key)?.map(|text| text.to_string()));
        let encoding = self.own_detail::<Number>(NSStringEncodingErrorKey)?;
        Ok(cocoa::Subject {
            path: text(NSFilePathErrorKey)?,
            is_folder: text(&VARIANT_KEY)?.is_some_and(|variant| variant == "Folder"),
            encoding: encoding
                .and_then(|number| catalog::name_of(number.value().ok()?.to_exact_integer()?)),
        })
    }

    pub(super) fn localized_description(&self) -> Result<Retained<Str>> {
        let reason = || failure_reason(self);
        for look_up in [Self::own_detail::<Str>, Self::detail::<Str>] {
            if let Some(description) = look_up(self, NSLocalizedDescriptionKey)? {
                return Ok(description);
            }
            if let Some(failure) = look_up(self, NSLocalizedFailureErrorKey)? {
                let whole = reason().map(|reason| format!("{} {}", &*failure, &*reason));
                return Ok(whole.map_or(failure, |whole| Str::from_str(&whole)));
            }
        }
        let cause = match reason() {
            Some(reason) => reason.to_string(),
            None => {
                let (domain, code) = (self.domain().to_string(), self.code());
                let domain = short_name(&domain);
                match self.detail::<Str>(&DESCRIPTION_KEY)? {
                    Some(description) => format!("({domain} error {code} - {})", &*description),
                    None => format!("({domain} error {code}.)"),
                }
            }
        };
        Ok(Str::from_str(&format!(
            "The operation couldn’t be completed. {cause}"
        )))
    }

    pub(super) fn description(&self) -> Result<Retained<Str>> {
        let mut text = Builder::new();
        self.describe(0, &mut text)?;
        text.finish()
    }

    /// `depth` counts the errors that this one underlies.
    fn describe(&self, depth: usize, text: &mut Builder) -> Result<()> {
        const MOST_USER_INFOS: usize = 3;
        let _room = expect_room()?;
        let debug = self.detail::<Str>(NSDebugDescriptionErrorKey)?;
        let mut summary = self.detail(&DESCRIPTION_KEY)?.or_else(|| debug.clone());
        for key in [NSLocalizedDescriptionKey, NSLocalizedFailureReasonErrorKey] {
            if summary.is_none() {
                summary = self.detail(key)?;
            }
        }
        let summary = summary.unwrap_or_else(|| Str::from_str("(null)"));
        _ = write!(
            text,
            "Error Domain={} Code={} \"{}\"",
            &*self.domain(),
            self.code(),
            &*summary
        );
        if let Some(debug) = debug.filter(|debug| debug.len() > 0 && !debug.equals(&summary)) {
            _ = write!(text, " ({})", &*debug);
        }

        let user_info = self.user_info();
        let (keys, details) = user_info.keys_and_values()?;
        if keys.is_empty() {
            return Ok(());
        }
        if depth == MOST_USER_INFOS {
            _ = write!(text, " UserInfo={:#x} (not displayed)", user_info.bits());
            return Ok(());
        }
        for (index, (key, detail)) in keys.iter().zip(details.iter()).enumerate() {
            text.push_str(if index == 0 { " UserInfo={" } else { ", " });
            values::describe(key, text);
            text.push_str("=");
            match Object::cast::<Self>(detail) {
                Some(error) if values::equal(key, NSUnderlyingErrorKey.as_str()) => {
                    _ = write!(text, "{:#x} {{", error.bits());
                    error.describe(depth + 1, text)?;
                    text.push_str("}");
                }
                _ => values::describe(detail, text),
            }
        }
        text.push_str("}");
        Ok(())
    }
}

fn short_name(domain: &str) -> &str {
    match domain {
        "NSCocoaErrorDomain" => "Cocoa",
        "NSPOSIXErrorDomain" => "POSIX",
        "NSOSStatusErrorDomain" => "OSStatus",
        "NSMachErrorDomain" => "Mach",
        "NSCoreFoundationErrorDomain" => "Core Foundation",
        other => other,
    }
}

/// What `strerror` says.
fn errno_text(code: isize) -> Option<String> {
    let text = io::Error::from_raw_os_error(code.try_into().ok()?).to_string();
    Some(
        text.rsplit_once(" (os error")
            .map_or(&*text, |(text, _)| text)
            .into(),
    )
}
