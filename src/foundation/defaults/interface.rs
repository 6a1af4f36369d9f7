//! NSUserDefaults' methods. As on a Mac, the typed ones go through `objectForKey:` and `setObject:forKey:`.

use super::search::{Defaults, Domain, NSGlobalDomain, application, overlay};
use super::store::Store;
use super::urls;
use super::volatile::{self, NSRegistrationDomain};
use crate::class::Class;
use crate::foundation::property_list::{Mutable, deep_copy};
use crate::foundation::urls::Url;
use crate::foundation::{MethodTable, class_method, method};
use crate::object::immortal::Immortal;
use crate::object::{Object, OpenClass, Retained, View};
use crate::values::collection::{Array, Dictionary, Items, Mutability};
use crate::values::number::{Primitive, Scalar};
use crate::values::string::text::parse;
use crate::values::string::{Str, Text};
use crate::values::{Cause, Data, Error, Number, Result, description, messages};

type Id<'a> = Option<&'a Object>;
type Key<'a> = Option<&'a Str>;

messages! {
    fn init_with_suite(defaults: Retained<Defaults>, name: Key<'_>) -> Option<Retained<Defaults>> = "initWithSuiteName:";
    fn object_for_key(defaults: &Defaults, key: Key<'_>) -> Option<Retained> = "objectForKey:";
    fn set_object(defaults: &Defaults, value: Id<'_>, key: Key<'_>) = "setObject:forKey:";
}

pub(super) fn methods(table: &mut MethodTable<'_, Defaults>) {
    static STANDARD: Immortal<Defaults> = Immortal::new();
    let standard = |_: &Class| {
        let defaults = STANDARD.get_or_make(Defaults::allocate);
        defaults.own_store();
        defaults.retain()
    };
    table
        .class_property("standardUserDefaults", standard)
        .strong();
    class_method!(table, "resetStandardUserDefaults", |_: &Class| _ =
        synchronize());
    method!(table, "init", |this: Retained<Defaults>| init_with_suite(
        this, None
    ));
    method!(
        table,
        "initWithSuiteName:",
        |this: Retained<Defaults>, name: Key| {
            let is_reserved =
                |name: &Str| name.equals(NSGlobalDomain.as_str()) || name.equals(&application());
            (!name.is_some_and(is_reserved)).then(|| this.set_up(name))?;
            Some(this)
        }
    );
    method!(table, "synchronize", |this: &Defaults| !synchronize()
        .into_iter()
        .any(|store| this.searches(store)));
    method!(table, "dictionaryRepresentation", Defaults::merged);
    method!(table, "addSuiteNamed:", |this: &Defaults, name: &Str| {
        this.set_is_searched(name, true)
    });
    method!(table, "removeSuiteNamed:", |this: &Defaults, name: &Str| {
        this.set_is_searched(name, false)
    });
    // Nothing on Linux forces a value.
    method!(table, "objectIsForcedForKey:", |_: &Defaults, _: Key| false);
    method!(
        table,
        "objectIsForcedForKey:inDomain:",
        |_: &Defaults, _: Key, _: Key| false
    );
    getters(table);
    setters(table);
    domains(table);
}

/// Covers every domain, since any instance can replace any. Returns those that could not be saved.
fn synchronize() -> Vec<&'static Store> {
    let mut stores = Store::all();
    stores.retain(|store| !store.synchronize());
    stores
}

fn getters(table: &mut MethodTable<'_, Defaults>) {
    method!(table, "objectForKey:", |this: &Defaults, key: Key| {
        key.map_or(Ok(None), |key| this.find(&*key.copy()?))
    });
    method!(table, "URLForKey:", |this: &Defaults, key: Key| {
        object_for_key(this, key).map_or(Ok(None), |value| urls::from_stored(&value))
    });
    method!(table, "valueForKey:", object_for_key);
    method!(table, "arrayForKey:", of_class::<Array>);
    method!(table, "dictionaryForKey:", of_class::<Dictionary>);
    method!(table, "dataForKey:", of_class::<Data>);
    method!(table, "stringForKey:", |this: &Defaults, key: Key| {
        let value = object_for_key(this, key)?;
        match Number::matches(&value) {
            true => Some(description(&value)),
            false => value.downcast_or_proxy(),
        }
    });
    method!(table, "stringArrayForKey:", |this: &Defaults,
                                          key: Key|
     -> Result<_> {
        let Some(array) = of_class::<Array>(this, key) else {
            return Ok(None);
        };
        let other = array.search(|item, _| Ok((!Str::matches(item)).then_some(())))?;
        Ok(other.is_none().then_some(array))
    });
    method!(table, "integerForKey:", |this: &Defaults, key: Key| {
        converted(this, key, Scalar::to_i64, parse::integer)
    });
    method!(table, "floatForKey:", |this: &Defaults, key: Key| {
        converted(this, key, Scalar::to_f32, |text| parse::double(text) as f32)
    });
    method!(table, "doubleForKey:", |this: &Defaults, key: Key| {
        converted(this, key, Scalar::to_f64, parse::double)
    });
    method!(table, "boolForKey:", |this: &Defaults, key: Key| {
        converted(this, key, Scalar::is_nonzero, parse::boolean)
    });
}

fn of_class<T: View>(this: &Defaults, key: Key) -> Option<Retained<T>> {
    object_for_key(this, key)?.downcast_or_proxy()
}

/// Zero unless the value is a number or a string.
fn converted<T: Default>(
    this: &Defaults,
    key: Key,
    of_number: fn(Scalar) -> T,
    of_text: fn(Text) -> T,
) -> Result<T> {
    let value = object_for_key(this, key);
    Ok(
        if let Some(number) = value.as_deref().and_then(Number::of) {
            of_number(number.value()?)
        } else if let Some(string) = value.as_deref().and_then(Str::of) {
            of_text(string.try_view()?.text())
        } else {
            T::default()
        },
    )
}

fn setters(table: &mut MethodTable<'_, Defaults>) {
    fn set_number<T: Primitive>(this: &Defaults, value: T, key: Key) {
        set_object(this, Some(&Number::new(value)), key);
    }
    method!(table, "setObject:forKey:", set);
    method!(table, "setValue:forKey:", set_object);
    method!(table, "removeObjectForKey:", |this: &Defaults, key: Key| {
        key.map_or(Ok(()), |key| set(this, None, key))
    });
    method!(
        table,
        "setURL:forKey:",
        |this: &Defaults, url: Option<&Url>, key: Key| set_object(
            this,
            url.and_then(urls::to_stored).as_deref(),
            key
        )
    );
    method!(table, "setInteger:forKey:", set_number::<i64>);
    method!(table, "setFloat:forKey:", set_number::<f32>);
    method!(table, "setDouble:forKey:", set_number::<f64>);
    method!(
        table,
        "setBool:forKey:",
        |this: &Defaults, value: bool, key: Key| {
            set_object(this, Some(Number::boolean(value)), key)
        }
    );
}

fn set(this: &Defaults, value: Id, key: &Str) -> Result<()> {
    let (key, store) = (key.copy()?, this.own_store());
    let keys = [key.clone().into_object()];
    // The value is checked inside a dictionary, since that is how deep it will lie in the file.
    let new = match value {
        Some(value) => snapshot(Some(&*Dictionary::new(&keys, &[value.retain()])?), &key)?,
        None => snapshot(None, &key)?,
    };
    let work = || store.set(&key, new.get(&key)?.as_deref());
    this.change(
        Domain::Persistent(store),
        || Ok(Items::from_iter(keys)),
        &new,
        work,
    )
}

/// An immutable deep copy of what is to be stored under `name`.
fn snapshot(values: Option<&Dictionary>, name: &Str) -> Result<Retained<Dictionary>> {
    let Some(values) = values else {
        return Ok(Dictionary::empty(Mutability::Immutable, 0));
    };
    match deep_copy(values, Mutable::Nothing) {
        Err(error) if error.cause() == Cause::InvalidArgument => Err(Error::invalid(format_args!(
            "Attempt to insert non-property list object for key {name}: {}",
            error.reason()
        ))),
        copy => Ok(copy?.expect::<Dictionary>()?.retain()),
    }
}

fn domains(table: &mut MethodTable<'_, Defaults>) {
    method!(
        table,
        "registerDefaults:",
        |this: &Defaults, values: Option<&Dictionary>| {
            let name = NSRegistrationDomain.as_str();
            let values = values.map(urls::with_stored_forms).transpose()?;
            let new = snapshot(values.as_deref(), name)?;
            let work = || volatile::update(name, |old| overlay(old, &new).map(Some));
            this.change(Domain::Volatile(name), || new.items(), &new, work)
        }
    );
    let names = |_: &Defaults| -> Result<_> { Ok(Array::new(volatile::all()?.items()?)) };
    table.property("volatileDomainNames", names).copy();
    method!(
        table,
        "volatileDomainForName:",
        |_: &Defaults, name: &Str| {
            volatile::named(name)?.map_or_else(|| snapshot(None, name), Ok)
        }
    );
    method!(
        table,
        "setVolatileDomain:forName:",
        |this: &Defaults, values: Option<&Dictionary>, name: &Str| {
            replace(this, Domain::Volatile(name), values, name)
        }
    );
    method!(
        table,
        "removeVolatileDomainForName:",
        |this: &Defaults, name: &Str| { replace(this, Domain::Volatile(name), None, name) }
    );

    method!(
        table,
        "persistentDomainForName:",
        |_: &Defaults, name: &Str| persistent_domain(name)
    );
    method!(table, "persistentDomainNames", persistent_names);
    method!(
        table,
        "setPersistentDomain:forName:",
        |this: &Defaults, values: Option<&Dictionary>, name: &Str| {
            replace(this, Domain::Persistent(Store::named(name)), values, name)
        }
    );
    // Programs pass their bundle's identifier, which may be nil.
    method!(
        table,
        "removePersistentDomainForName:",
        |this: &Defaults, name: Key| {
            name.map_or(Ok(()), |name| {
                replace(this, Domain::Persistent(Store::named(name)), None, name)
            })
        }
    );
}

/// `None` if it is empty.
fn persistent_domain(name: &Str) -> Result<Option<Retained<Dictionary>>> {
    Ok(Store::named(name).contents()?.filter(|all| all.len() > 0))
}

fn persistent_names(_: &Defaults) -> Result<Retained<Array>> {
    let names = Store::names().into_iter().filter_map(|name| {
        let name = Str::from_str(&name);
        Some(
            persistent_domain(&name)
                .transpose()?
                .map(|_| name.into_object()),
        )
    });
    Items::collect(names).map(Array::new)
}

fn replace(this: &Defaults, domain: Domain, values: Option<&Dictionary>, name: &Str) -> Result<()> {
    let new = snapshot(values, name)?;
    let keys = || overlay(domain.contents()?.as_deref(), &new)?.items();
    this.change(domain, keys, &new, || match domain {
        Domain::Persistent(store) => store.replace(&new),
        Domain::Volatile(name) => volatile::update(name, |_| Ok(values.map(|_| new.clone()))),
    })
}
