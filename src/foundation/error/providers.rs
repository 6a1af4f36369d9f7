//! The blocks through which a program supplies a domain's user info on demand.

use std::collections::BTreeMap;

use super::ErrorObject;
use crate::object::block::block_type;
use crate::object::{Object, Retained, View};
use crate::sys::mutex::Mutex;
use crate::values::string::Str;

block_type! {
    pub(super) struct Provider(error: &ErrorObject, key: &Str) -> Option<&'static Object>;
}

struct Shared(Retained<Provider>);

// SAFETY: any thread may count and call a block on the heap.
unsafe impl Send for Shared {}

static PROVIDERS: Mutex<BTreeMap<String, Shared>> = Mutex::new(BTreeMap::new());

pub(super) fn get(domain: &Str) -> Option<Retained<Provider>> {
    // Most programs have none, and need not convert the name.
    if PROVIDERS.lock().is_empty() {
        return None;
    }
    let domain = domain.to_string();
    Some(PROVIDERS.lock().get(&domain)?.0.clone())
}

pub(super) fn set(domain: String, provider: Option<&Provider>) {
    let copy = provider.and_then(|provider| provider.0.copy().downcast().ok());
    // Releasing the old block runs the program's code, so that waits until the lock is free.
    let _old = match copy {
        Some(copy) => PROVIDERS.lock().insert(domain, Shared(copy)),
        None => PROVIDERS.lock().remove(&domain),
    };
}

impl Provider {
    pub(super) fn value(&self, error: &ErrorObject, key: &Str) -> Option<Retained> {
        self.call(error, key).map(View::retain)
    }
}
