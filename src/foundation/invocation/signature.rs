//! NSMethodSignature.

use std::ffi::{CStr, CString};
use std::fmt::Write;
use std::sync::OnceLock;

use super::c_types;
use crate::arch::frame::{CType, Convention};
use crate::class::encoding::{Kind, Signature, Type};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{BuiltinClass, Object, Untraced, class};
use crate::sys::once::Once;
use crate::values::string::Str;
use crate::values::{Equality, Error, Result, hash_bytes};

/// The most bytes that a result and its arguments may take together, since they go on the stack.
const LARGEST_CALL: usize = 1 << 20;

class! {
    pub(crate) struct MethodSignature("NSMethodSignature"): Object {
        pub(super) types: Untraced<OnceLock<Types>>,
    }
}

/// What a signature knows.
pub(super) struct Types {
    /// The result, and then the arguments.
    pub(super) values: Vec<Value>,
    pub(super) convention: Convention,
    is_oneway: bool,
}

/// A result or an argument.
#[derive(PartialEq)]
pub(super) struct Value {
    encoding: CString,
    pub(super) size: usize,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Object,
    Block,
    CString,
    Selector,
    Other,
}

impl Value {
    fn new(ty: &Type<'_>, passed: &CType) -> Self {
        Self {
            encoding: CString::new(ty.text).expect("it is part of a C string"),
            size: passed.layout.size(),
            role: match ty.kind {
                Kind::Object(_) => Role::Object,
                Kind::Block(_) => Role::Block,
                Kind::CString => Role::CString,
                Kind::Selector => Role::Selector,
                _ => Role::Other,
            },
        }
    }
}

impl Types {
    pub(super) fn parse(text: &CStr) -> Result<Self> {
        if text.is_empty() {
            return Err(Error::invalid("type signature is empty."));
        }
        let Signature { result, arguments } = Signature::parse(text.to_bytes())
            .map_err(|error| Error::invalid(format_args!("the type encoding {text:?} {error}")))?;
        let unsupported = |ty: &Type<'_>| {
            Error::invalid(format_args!(
                "unsupported type encoding spec '{}' in {text:?}: it does not say how the value is passed",
                String::from_utf8_lossy(ty.text)
            ))
        };
        // Offsets that were written by hand, or for a 32-bit processor, say nothing of sizes.
        let has_true_sizes = arguments
            .first()
            .is_some_and(|first| first.stated_size == Some(size_of::<usize>()));
        let mut passed = vec![c_types::of_result(&result).ok_or_else(|| unsupported(&result))?];
        let mut values = vec![Value::new(&result, &passed[0])];
        for argument in &arguments {
            let ty = c_types::of_argument(
                &argument.ty,
                argument.stated_size.filter(|_| has_true_sizes),
            )
            .ok_or_else(|| unsupported(&argument.ty))?;
            values.push(Value::new(&argument.ty, &ty));
            passed.push(ty);
        }
        if values
            .iter()
            .map(|value| value.size.max(size_of::<usize>()))
            .fold(0, usize::saturating_add)
            > LARGEST_CALL
        {
            return Err(Error::invalid(format_args!(
                "the values of {text:?} take more than {} MiB",
                LARGEST_CALL >> 20
            )));
        }
        Ok(Self {
            values,
            convention: Convention::new(&passed[0], &passed[1..]),
            is_oneway: result.qualifiers.contains(&b'V'),
        })
    }

    /// What a signature or an invocation has if it came from `alloc`.
    #[cold]
    pub(super) fn none() -> &'static Self {
        static NONE: Once<Types> = Once::new();
        NONE.get_or_init(|| Types::parse(c"v").expect("it is valid"))
    }
}

impl MethodSignature {
    #[inline]
    pub(super) fn types(&self) -> &Types {
        self.types.0.get().unwrap_or_else(|| Types::none())
    }

    /// With the receiver and the selector.
    pub(crate) fn argument_count(&self) -> usize {
        self.types().values.len() - 1
    }

    pub(crate) fn argument_type(&self, index: usize) -> Result<&CStr> {
        let argument = self.types().values[1..].get(index).ok_or_else(|| {
            let last = self.argument_count().cast_signed() - 1;
            Error::invalid(format_args!("index ({index}) out of bounds [0, {last}]"))
        })?;
        Ok(&argument.encoding)
    }

    pub(crate) fn result_type(&self) -> &CStr {
        &self.types().values[0].encoding
    }

    pub(crate) fn result_size(&self) -> usize {
        self.types().values[0].size
    }

    /// Whether a message of this signature goes through the `stret` entries.
    pub(crate) fn is_stret(&self) -> bool {
        self.types().convention.is_stret()
    }

    /// Mocking libraries search this text to learn whether they need `_objc_msgForward_stret`.
    fn debug_description(&self) -> String {
        let mut text = format!(
            "<{}: {:#x}>\n    number of arguments = {}\n    frame size = {}\n    is special struct return? {}\n    return value: {}\n",
            self.class(),
            self.bits(),
            self.argument_count(),
            self.types().convention.frame_size(),
            if self.is_stret() { "YES" } else { "NO" },
            self.result_type().to_string_lossy(),
        );
        for (index, argument) in self.types().values[1..].iter().enumerate() {
            _ = writeln!(
                text,
                "    argument {index}: {}",
                argument.encoding.to_string_lossy()
            );
        }
        text
    }
}

impl Equality for MethodSignature {
    fn equals(&self, other: &Self) -> Result<bool> {
        Ok(self.types().values == other.types().values)
    }

    fn hash(&self) -> usize {
        let hashes = self
            .types()
            .values
            .iter()
            .map(|value| hash_bytes(value.encoding.to_bytes()));
        hashes.fold(0, |all, one| all.rotate_left(5) ^ one)
    }
}

pub(super) fn methods(table: &mut MethodTable<'_, MethodSignature>) {
    class_method!(
        table,
        "signatureWithObjCTypes:",
        |class: ClassOf<MethodSignature>, text: &CStr| {
            match class.is(MethodSignature::CLASS) {
                true => MethodSignature::parse(text).map(Some),
                false => Types::parse(text)
                    .map(|types| class.alloc().inspect(|new| _ = new.types.0.set(types))),
            }
        }
    );
    table.property("numberOfArguments", MethodSignature::argument_count);
    method!(
        table,
        "getArgumentTypeAtIndex:",
        MethodSignature::argument_type
    );
    table.property("methodReturnType", MethodSignature::result_type);
    table.property("methodReturnLength", MethodSignature::result_size);
    table.property("frameLength", |this: &MethodSignature| {
        this.types().convention.frame_size()
    });
    method!(table, "isOneway", |this: &MethodSignature| this
        .types()
        .is_oneway);
    method!(table, "debugDescription", |this: &MethodSignature| {
        Str::from_str(&this.debug_description())
    });
    table.equality(None);
}
