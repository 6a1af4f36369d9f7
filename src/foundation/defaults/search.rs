//! An instance's search list, and telling its observers of a change.

use std::path::PathBuf;

use smallvec::SmallVec;

use super::store::Store;
use super::volatile::{self, NSArgumentDomain, NSRegistrationDomain};
use crate::class::Class;
use crate::foundation::constants::string_constants;
use crate::foundation::files::bundle::Bundle;
use crate::foundation::keys::is_observed;
use crate::foundation::threads::post_by_default;
use crate::object::{BuiltinClass, Object, Retained, Strong, View, Weak, class, traced};
use crate::sys::mutex::Mutex;
use crate::sys::once::Once;
use crate::values::collection::{Array, Dictionary, Items, Mutability, copy_of};
use crate::values::string::Str;
use crate::values::{Result, equal, messages};

string_constants! { pub(super) NSGlobalDomain, NSUserDefaultsDidChangeNotification }

class! {
    pub(super) struct Defaults("NSUserDefaults"): Object {
        /// Set at the first use, if a subclass has not called `init`.
        fixed: Once<Fixed>,
        /// The names of the added suites. It is replaced whole, so a reader takes no lock.
        suites: Strong<Array>,
        changing_suites: Mutex<()>,
    }
}

/// The persistent domains that every search list has.
#[derive(Clone, Copy)]
pub(super) struct Fixed {
    own: &'static Store,
    global: &'static Store,
}

traced! { Fixed {} }

messages! {
    fn main_bundle(class: &Class) -> Option<Retained> = "mainBundle";
    fn identifier(bundle: &Object) -> Option<Retained<Str>> = "bundleIdentifier";
    fn will_change(defaults: &Object, key: &Object) = "willChangeValueForKey:";
    fn did_change(defaults: &Object, key: &Object) = "didChangeValueForKey:";
}

/// Every instance, since a change through one shows in all that search the same domain.
static INSTANCES: Mutex<Vec<Weak<Defaults>>> = Mutex::new(Vec::new());

/// A place in a search list.
#[derive(Clone, Copy)]
pub(super) enum Domain<'a> {
    Persistent(&'static Store),
    Volatile(&'a Str),
}

impl Domain<'_> {
    pub(super) fn contents(self) -> Result<Option<Retained<Dictionary>>> {
        match self {
            Self::Persistent(store) => store.contents(),
            Self::Volatile(name) => volatile::named(name),
        }
    }

    fn get(self, key: &Str) -> Result<Option<Retained>> {
        match self {
            Self::Persistent(store) => store.get(key),
            Self::Volatile(name) => volatile::named(name)?.map_or(Ok(None), |all| all.get(key)),
        }
    }

    fn is(self, other: Domain) -> bool {
        match (self, other) {
            (Self::Persistent(own), Domain::Persistent(other)) => own.is(other),
            (Self::Volatile(own), Domain::Volatile(other)) => own.equals(other),
            _ => false,
        }
    }
}

/// The name of the program's own domain.
pub(super) fn application() -> Retained<Str> {
    let identifier = main_bundle(Bundle::CLASS).and_then(|bundle| identifier(&bundle));
    identifier.unwrap_or_else(|| {
        let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
        Str::from_str(&program.file_name().unwrap_or_default().to_string_lossy())
    })
}

impl Defaults {
    /// Without a suite, it writes to the program's own domain.
    pub(super) fn set_up(&self, suite: Option<&Str>) -> Fixed {
        let own = suite.map_or_else(|| Store::named(&application()), Store::named);
        let global = Store::named(NSGlobalDomain.as_str());
        let fixed = Fixed { own, global };
        if self.fixed.set(fixed).is_ok() {
            let mut instances = INSTANCES.lock();
            instances.retain(|instance| instance.address() != 0);
            instances.push(Weak::new(Some(self)));
        }
        fixed
    }

    fn fixed(&self) -> Fixed {
        (self.fixed.get().copied()).unwrap_or_else(|| self.set_up(None))
    }

    pub(super) fn own_store(&self) -> &'static Store {
        self.fixed().own
    }

    /// A suite that is added again moves to the end.
    pub(super) fn set_is_searched(&self, name: &Str, is_searched: bool) -> Result<()> {
        let suite = name.copy()?;
        let _changing = self.changing_suites.lock();
        let old = self.suites.get().unwrap_or(Array::empty().retain());
        let mut names = old.filter(|name, _| Ok(!suite.equals_object(name)))?;
        if is_searched {
            names.add(suite.into_object())?;
        }
        self.suites.set(Some(Array::new(names)));
        Ok(())
    }

    pub(super) fn searches(&self, store: &'static Store) -> bool {
        (self.domains().iter()).any(|domain| domain.is(Domain::Persistent(store)))
    }

    /// In the order of searching.
    fn domains(&self) -> SmallVec<[Domain<'static>; 6]> {
        let (Fixed { own, global }, mut domains) = (self.fixed(), SmallVec::new());
        domains.push(Domain::Volatile(NSArgumentDomain.as_str()));
        domains.push(Domain::Persistent(own));
        if let Some(suites) = self.suites.get() {
            let names = (0..suites.len())
                .filter_map(|index| suites.get(index).ok()?.downcast::<Str>().ok());
            domains.extend(names.map(|name| Domain::Persistent(Store::named(&name))));
        }
        domains.push(Domain::Persistent(global));
        domains.push(Domain::Volatile(NSRegistrationDomain.as_str()));
        domains
    }

    /// The key is immutable, and of the library's own class.
    pub(super) fn find(&self, key: &Str) -> Result<Option<Retained>> {
        (self
            .domains()
            .iter()
            .find_map(|domain| domain.get(key).transpose()))
        .transpose()
    }

    pub(super) fn merged(&self) -> Result<Retained<Dictionary>> {
        let mut merged = Dictionary::empty(Mutability::Immutable, 0);
        for domain in self.domains().iter().rev() {
            if let Some(contents) = domain.contents()? {
                merged = overlay(Some(&merged), &contents)?;
            }
        }
        Ok(merged)
    }

    /// Runs `work`, which gives these keys of `domain` their values in `new`, or none. Observers
    /// hear of each key whose value that changes. Without observers, the keys are not worked out.
    pub(super) fn change(
        &self,
        domain: Domain,
        keys: impl FnOnce() -> Result<Items>,
        new: &Dictionary,
        work: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let _alive = self.retain();
        let mut instances: SmallVec<[_; 4]> =
            INSTANCES.lock().iter().filter_map(Weak::get).collect();
        instances.retain(|instance| is_observed(instance));
        let keys = (!instances.is_empty()).then(keys).transpose()?;
        let mut announced = Vec::new();
        for instance in &instances {
            for key in keys.iter().flat_map(|keys| keys.iter()) {
                if instance.would_see(domain, key.expect()?, new.get(key)?)? {
                    announced.push((instance, key));
                }
            }
        }
        announced.iter().for_each(|(it, key)| will_change(it, key));
        let result = work();
        (announced.iter().rev()).for_each(|(it, key)| did_change(it, key));
        post_by_default(NSUserDefaultsDidChangeNotification.as_str(), Some(self));
        result
    }

    /// Whether it would find another value for the key if `changed` had this one.
    fn would_see(&self, changed: Domain, key: &Str, value: Option<Retained>) -> Result<bool> {
        let after = self
            .domains()
            .into_iter()
            .find_map(|domain| match domain.is(changed) {
                true => value.clone().map(Ok),
                false => domain.get(key).transpose(),
            });
        Ok(match (self.find(key)?, after.transpose()?) {
            (Some(before), Some(after)) => !equal(&before, &after),
            (before, after) => before.is_some() || after.is_some(),
        })
    }
}

/// An immutable dictionary with the entries of both, which are immutable too.
pub(super) fn overlay(
    below: Option<&Dictionary>,
    above: &Dictionary,
) -> Result<Retained<Dictionary>> {
    let below = match below.filter(|below| below.len() > 0) {
        None => return Ok(above.retain()),
        Some(below) if above.len() == 0 => return Ok(below.retain()),
        Some(below) => below,
    };
    let both = below.duplicate(Mutability::Mutable)?;
    above.for_each(|key, value| both.set_stored(key, value.retain(), copy_of))?;
    both.duplicate(Mutability::Immutable)
}
