//! Finding how a class gives and takes the value for a key, in Apple's order, and doing so.

use std::slice;

use super::boxing::{Format, Place, value_encoding};
use super::names::{self, Search};
use super::relationship::Relation;
use super::{observing, proxies, thread_state};
use crate::class::encoding::Type;
use crate::class::{Class, Ivar, Ownership, Sel};
use crate::foundation::invocation::{Invocation, MethodSignature};
use crate::object::variables::Variable;
use crate::object::{Object, Retained, View};
use crate::values::string::Str;
use crate::values::{Boxed, Error, Result, messages};

const GETTERS: [&str; 5] = ["get<Key>", "<key>", "is<Key>", "_get<Key>", "_<key>"];
const VARIABLES: [&str; 4] = ["_<key>", "_is<Key>", "<key>", "is<Key>"];

messages! {
    pub(super) fn allows_variables(class: &Class) -> bool = "accessInstanceVariablesDirectly";
    fn value_for_undefined_key(object: &Object, key: &Str) -> Option<Retained> = "valueForUndefinedKey:";
    fn set_undefined_key(object: &Object, value: Option<&Object>, key: &Str) = "setValue:forUndefinedKey:";
    fn set_nil(object: &Object, key: &Str) = "setNilValueForKey:";
}

#[derive(Clone, Copy)]
pub(super) enum Getter {
    Method(Format, Sel),
    /// A collection that reads through `countOf<Key>` and its kin.
    Proxy(Relation),
    Variable(Format, &'static Ivar),
    Undefined,
}

#[derive(Clone, Copy)]
pub(super) enum Setter {
    Method(Format, Sel),
    Variable(Format, &'static Ivar),
    Undefined,
}

impl Getter {
    /// The usual answer of [`Self::find`], if this thread knows it. Unlike a whole getter, it comes in registers.
    #[inline(always)]
    pub(super) fn known_method(object: &Object, key: &Str) -> Option<(Format, Sel)> {
        let generation = object.class().method_generation();
        thread_state::with(
            #[inline(always)]
            |state| {
                state.getters.peek(generation, key, |getter| match *getter {
                    Self::Method(format, selector) => Some((format, selector)),
                    _ => None,
                })
            },
        )
    }

    #[inline(always)]
    pub(super) fn find(object: &Object, key: &Str) -> Result<Self> {
        let class = object.class();
        thread_state::with(
            #[inline(always)]
            |state| {
                (state.getters).get(class.method_generation(), key, || {
                    Ok(Self::search(class, key))
                })
            },
        )
    }

    fn search(class: &'static Class, key: &Str) -> Self {
        let search = Search::new(class, key);
        let method = |pattern| {
            let method = search.method(pattern)?;
            Some(Self::Method(
                Format::of(&names::signature(method)?.result)?,
                method.selector(),
            ))
        };
        (GETTERS.into_iter().find_map(method))
            .or_else(|| Relation::readable(&search).map(Self::Proxy))
            .or_else(|| find_variable(&search).map(|(format, ivar)| Self::Variable(format, ivar)))
            .unwrap_or(Self::Undefined)
    }

    /// # Safety
    /// The getter was found for this object.
    #[inline(always)]
    pub(super) unsafe fn get(self, object: &Object, key: &Str) -> Result<Option<Retained>> {
        // SAFETY: the format is the method's own.
        unsafe {
            match self {
                Self::Method(Format::Object, getter) => Ok(object.send_and_claim(getter, ())),
                Self::Method(Format::Number(numeric), getter) => {
                    Ok(Some(numeric.read(Place::Accessor(object, getter))))
                }
                _ => self.get_slowly(object, key),
            }
        }
    }

    #[inline(never)]
    unsafe fn get_slowly(self, object: &Object, key: &Str) -> Result<Option<Retained>> {
        // SAFETY: the method or variable is the object's, and has that format.
        unsafe {
            match self {
                Self::Method(_, getter) => {
                    let (invocation, signature) = invocation(object, getter)?;
                    invocation.invoke()?;
                    let result = &*invocation.place(Invocation::RESULT)?;
                    Ok(Some(
                        Boxed::new(result, signature.result_type())?.into_object(),
                    ))
                }
                Self::Proxy(relation) => proxies::read_only(relation, object, key).map(Some),
                Self::Variable(format, ivar) if allows_variables(object.class()) => {
                    read_variable(object, ivar, format)
                }
                _ => Ok(value_for_undefined_key(object, key)),
            }
        }
    }
}

/// The selector of the class's `validate<Key>:error:`, if it has one.
pub(super) fn find_validator(class: &'static Class, key: &Str) -> Result<Option<Sel>> {
    let search = || Ok(Search::new(class, key).selector("validate<Key>:error:"));
    thread_state::with(|state| state.validators.get(class.method_generation(), key, search))
}

impl Setter {
    #[inline(always)]
    pub(super) fn find(object: &Object, key: &Str) -> Result<Self> {
        let class = object.class();
        thread_state::with(
            #[inline(always)]
            |state| {
                (state.setters).get(class.method_generation(), key, || {
                    Ok(Self::search(class, key))
                })
            },
        )
    }

    fn search(class: &'static Class, key: &Str) -> Self {
        let search = Search::new(class, key);
        let method = |pattern| {
            let method = search.method(pattern)?;
            let signature = names::signature(method)?;
            // A result that does not come in a register changes how the method is called.
            let format = Format::of(&signature.arguments.get(2)?.ty)
                .filter(|_| Format::of(&signature.result) != Some(Format::Bytes))?;
            Some(Self::Method(format, method.selector()))
        };
        (names::SETTERS.into_iter().find_map(method))
            .or_else(|| find_variable(&search).map(|(format, ivar)| Self::Variable(format, ivar)))
            .unwrap_or(Self::Undefined)
    }

    /// # Safety
    /// The setter was found for this object.
    #[inline(always)]
    pub(super) unsafe fn set(
        self,
        object: &Object,
        value: Option<&Object>,
        key: &Str,
    ) -> Result<()> {
        // SAFETY: the format is the method's own.
        unsafe {
            match (self, value) {
                (Self::Method(Format::Object, setter), _) => object.send(setter, (value,)),
                (Self::Method(Format::Number(numeric), setter), Some(value)) => {
                    numeric.write(Place::Accessor(object, setter), value)
                }
                _ => return self.set_slowly(object, value, key),
            }
        }
        Ok(())
    }

    #[inline(never)]
    unsafe fn set_slowly(self, object: &Object, value: Option<&Object>, key: &Str) -> Result<()> {
        // SAFETY: the method or variable is the object's, and has that format.
        unsafe {
            match (self, value) {
                (Self::Method(..), None) => set_nil(object, key),
                (Self::Method(_, setter), Some(value)) => {
                    let (invocation, _) = invocation(object, setter)?;
                    unbox_bytes(value, invocation.place(Invocation::SELECTOR + 1)?)?;
                    invocation.invoke()?;
                }
                (Self::Variable(format, ivar), _) if allows_variables(object.class()) => {
                    let write = || write_variable(object, ivar, format, value, key);
                    return observing::automatically(
                        object,
                        key,
                        &observing::Change::Setting,
                        write,
                    );
                }
                _ => {
                    let write = || {
                        set_undefined_key(object, value, key);
                        Ok(())
                    };
                    return observing::automatically(
                        object,
                        key,
                        &observing::Change::Setting,
                        write,
                    );
                }
            }
        }
        Ok(())
    }
}

fn find_variable(search: &Search) -> Option<(Format, &'static Ivar)> {
    let ivar = search.variable(&VARIABLES)?;
    Some((variable_format(ivar)?, ivar))
}

/// `None` too if the encoding is not the whole truth, as for a packed structure.
pub(super) fn variable_format(ivar: &Ivar) -> Option<Format> {
    let ty = Type::parse(ivar.types.get().to_bytes()).ok()?;
    Format::of(&ty).filter(|_| {
        ty.likely_layout()
            .is_some_and(|it| it.size() == ivar.size())
    })
}

fn invocation(
    object: &Object,
    selector: Sel,
) -> Result<(Retained<Invocation>, &'static MethodSignature)> {
    let signature = MethodSignature::of_method(object.class(), selector)?;
    let signature = signature.ok_or_else(|| Error::invalid("the accessor has no types"))?;
    let invocation = Invocation::new(signature);
    // SAFETY: every method starts with these two.
    unsafe {
        invocation.set_pointer(Invocation::TARGET, object)?;
        invocation.set_pointer(Invocation::SELECTOR, selector)?;
    }
    Ok((invocation, signature))
}

/// # Safety
/// The place is writable.
unsafe fn unbox_bytes(value: &Object, place: *mut [u8]) -> Result<()> {
    let bytes = value.expect::<Boxed>()?.bytes_of_size(place.len())?;
    // SAFETY: the two have one length.
    unsafe { place.cast::<u8>().copy_from(bytes.as_ptr(), place.len()) };
    Ok(())
}

fn address(object: &Object, ivar: &Ivar) -> *mut u8 {
    object.as_ptr().as_ptr().wrapping_add(ivar.offset())
}

/// # Safety
/// The object has the variable, which has that format.
pub(super) unsafe fn read_variable(
    object: &Object,
    ivar: &Ivar,
    format: Format,
) -> Result<Option<Retained>> {
    // A tagged value has no variables, whatever its class declares.
    let Some(variable) = Variable::new(object, ivar) else {
        return Ok(None);
    };
    // SAFETY: as the caller promises.
    unsafe {
        Ok(match format {
            Format::Object => variable.get().map(View::retain),
            Format::Number(numeric) => Some(numeric.read(Place::Memory(address(object, ivar)))),
            Format::Bytes => {
                let ty = Type::parse(ivar.types.get().to_bytes()).map_err(Error::invalid)?;
                let bytes = slice::from_raw_parts(address(object, ivar), ivar.size());
                Some(Boxed::new(bytes, &value_encoding(&ty))?.into_object())
            }
        })
    }
}

/// # Safety
/// The object has the variable, which has that format.
pub(super) unsafe fn write_variable(
    object: &Object,
    ivar: &Ivar,
    format: Format,
    value: Option<&Object>,
    key: &Str,
) -> Result<()> {
    let variable = Variable::new(object, ivar).ok_or_else(Error::immutable)?;
    let place = address(object, ivar);
    // SAFETY: as the caller promises.
    unsafe {
        match (format, value) {
            (Format::Object, _) => {
                // Code without ARC may go on using the old value until its pool ends.
                if !variable.has_declared_ownership() {
                    variable.get().map(|old| old.retain().autorelease());
                }
                variable.set(value, Ownership::Strong);
            }
            (_, None) => set_nil(object, key),
            (Format::Number(numeric), Some(value)) => numeric.write(Place::Memory(place), value),
            (Format::Bytes, Some(value)) => unbox_bytes(
                value,
                std::ptr::slice_from_raw_parts_mut(place, ivar.size()),
            )?,
        }
    }
    Ok(())
}
