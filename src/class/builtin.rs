//! Classes that the library defines. Their records are statics, so they cost nothing at start-up.

use std::ffi::CStr;

use super::record::TraceHook;
use super::{Class, Flags, Info, Method, Object, ObjectHook, Section, Sel};

/// What the runtime calls on the fields that a built-in class adds to its parent's.
pub(crate) struct FieldHooks {
    /// Gives the object back, or `None` if only the library can make one.
    pub(crate) construct: Option<Constructor>,
    pub(crate) destruct: Option<ObjectHook>,
    pub(crate) trace: Option<TraceHook>,
}

pub(crate) type Constructor = unsafe extern "C-unwind" fn(&Object, Sel) -> Option<&Object>;

impl FieldHooks {
    pub(crate) const NONE: Self = Self {
        construct: None,
        destruct: None,
        trace: None,
    };
}

/// Defines the records of a built-in class and its metaclass, under the symbols that clang links to,
/// and gives the class's. `$flags` says what its instances need, its ancestors' fields included.
macro_rules! class_records {
    // A root's metaclass descends from it, and is its own metaclass.
    (root $name:literal) => {
        $crate::class::class_records!(
            @both $name, &raw const META, &raw const RECORD, std::ptr::null(),
            $crate::class::Flags::NONE, 0, size_of::<usize>(), $crate::class::FieldHooks::NONE
        )
    };
    ($name:literal $(as $symbol:literal)?: $superclass:expr, $flags:expr, $kind:expr, $size:expr, $hooks:expr) => {
        $crate::class::class_records!(
            @both $name $($symbol)?, $crate::class::NS_OBJECT_CLASS.metaclass(), $superclass.metaclass(), $superclass,
            $flags, $kind, $size, $hooks
        )
    };
    (
        @both $name:literal $($symbol:literal)?, $meta_isa:expr, $meta_superclass:expr,
        $superclass:expr, $flags:expr, $kind:expr, $size:expr, $hooks:expr
    ) => {{
        use $crate::class::{Class, FieldHooks, Flags, Info};
        const NAME: &str = concat!($name, "\0");
        static INFO: Info = Info::of_builtin(NAME, &raw const RECORD, $hooks);
        static META_INFO: Info = Info::of_builtin(NAME, &raw const RECORD, FieldHooks::NONE);
        #[unsafe(export_name = concat!("OBJC_METACLASS_$_", $name))]
        static META: Class = Class::new(
            $meta_isa,
            $meta_superclass,
            &META_INFO,
            Flags::BUILTIN.with(Flags::META),
            0,
            size_of::<Class>(),
        );
        #[unsafe(export_name = $crate::class::class_records!(@symbol $name $($symbol)?))]
        static RECORD: Class =
            Class::new(&META, $superclass, &INFO, Flags::BUILTIN.with($flags), $kind, $size);
        &RECORD
    }};
    (@symbol $name:literal) => { concat!("OBJC_CLASS_$_", $name) };
    (@symbol $name:literal $symbol:literal) => { $symbol };
}
pub(crate) use class_records;

/// The root of the library's classes.
pub(crate) const NS_OBJECT_CLASS: &Class = class_records!(root "NSObject");

impl Info {
    /// `name` ends in its only NUL.
    pub(crate) const fn of_builtin(
        name: &'static str,
        class: *const Class,
        hooks: FieldHooks,
    ) -> Self {
        let Ok(name) = CStr::from_bytes_with_nul(name.as_bytes()) else {
            panic!("a class name ends at its first NUL")
        };
        let mut info = Self::new(name, class, hooks.destruct);
        if let Some(construct) = hooks.construct {
            info.constructor = std::sync::atomic::AtomicPtr::new(construct as *mut ());
        }
        info.trace = hooks.trace;
        info
    }
}

type Describe = fn(&mut Interface);

/// One area of Foundation.
pub(crate) struct Area {
    /// Each class, with a function that describes it. That runs under the registry's lock, when the
    /// class is first needed. Any area may add to a class, and a later method hides an earlier one.
    pub(crate) classes: &'static [(&'static Class, Describe)],
    pub(crate) protocols: &'static [BuiltinProtocol],
}

/// The areas that this program was linked with, in groups.
#[derive(Clone, Copy)]
pub(super) struct Builtins(pub(super) &'static [&'static &'static [Area]]);

impl Builtins {
    fn areas(self) -> impl Iterator<Item = &'static Area> {
        self.0.iter().flat_map(|group| group.iter())
    }

    /// A class comes once for each function that describes it.
    pub(super) fn classes(self) -> impl Iterator<Item = &'static Class> {
        (self.areas().flat_map(|area| area.classes)).map(|entry| entry.0)
    }

    pub(super) fn protocols(self) -> impl Iterator<Item = &'static BuiltinProtocol> {
        self.areas().flat_map(|area| area.protocols)
    }

    /// Empty unless `class` is built in.
    pub(super) fn interface(self, class: &Class) -> Interface {
        let mut interface = Interface::default();
        if class.has(Flags::BUILTIN) {
            (self.areas().flat_map(|area| area.classes))
                .filter(|entry| entry.0.is(class))
                .for_each(|entry| entry.1(&mut interface));
        }
        interface
    }
}

/// What a built-in class has.
#[derive(Default)]
pub(crate) struct Interface {
    pub(crate) instance_methods: Vec<Method>,
    pub(crate) class_methods: Vec<Method>,
    pub(crate) properties: Vec<BuiltinProperty>,
    /// The names of those that it adopts.
    pub(crate) protocols: Vec<&'static CStr>,
}

/// A declared property, whose attribute string is written only if reflection asks for it.
pub(crate) struct BuiltinProperty {
    /// If it does not follow from the getter's.
    pub(crate) name: Option<&'static str>,
    getter: &'static str,
    pub(super) is_on_class: bool,
    encoding: &'static str,
    /// The class of an object, if it is declared with one.
    class: Option<&'static Class>,
    is_readonly: bool,
    /// `C` for copy, `&` for strong or `W` for weak.
    pub(crate) ownership: Option<char>,
    pub(crate) is_atomic: bool,
}

impl Interface {
    /// Declares an atomic, read-only property.
    #[inline(never)]
    pub(crate) fn add_property(
        &mut self,
        getter: &'static str,
        is_on_class: bool,
        encoding: &'static str,
        class: Option<&'static Class>,
    ) {
        self.properties.push(BuiltinProperty {
            name: None,
            getter,
            is_on_class,
            encoding,
            class,
            is_readonly: true,
            ownership: None,
            is_atomic: true,
        });
    }
}

impl BuiltinProperty {
    pub(crate) fn name(&self) -> String {
        match (self.name, self.getter.strip_prefix("is")) {
            (Some(name), _) => name.into(),
            (_, Some(rest)) if rest.starts_with(char::is_uppercase) => {
                rest[..1].to_ascii_lowercase() + &rest[1..]
            }
            _ => self.getter.into(),
        }
    }

    /// Gives the setter's selector.
    pub(crate) fn make_writable(&mut self) -> String {
        self.is_readonly = false;
        let name = self.name();
        format!("set{}{}:", name[..1].to_ascii_uppercase(), &name[1..])
    }

    /// In clang's order.
    pub(super) fn attributes(&self) -> String {
        let class = self.class.map(|class| format!("\"{class}\""));
        let mut parts = vec![format!("T{}{}", self.encoding, class.unwrap_or_default())];
        parts.extend(self.is_readonly.then(|| "R".into()));
        // clang does not record `strong` on a read-only property.
        let ownership = self
            .ownership
            .filter(|&kind| kind != '&' || !self.is_readonly);
        parts.extend(ownership.map(String::from));
        parts.extend((!self.is_atomic).then(|| "N".into()));
        parts.extend((self.getter != self.name()).then(|| format!("G{}", self.getter)));
        parts.join(",")
    }
}

/// A protocol that built-in classes adopt. It stands in until an image brings clang's record of it.
pub(crate) struct BuiltinProtocol {
    pub(crate) name: &'static CStr,
    pub(crate) includes: &'static [&'static CStr],
    /// Each with its selector and type encoding.
    pub(crate) methods: &'static [(Section, &'static str, &'static CStr)],
    /// Each with its name and attributes.
    pub(crate) properties: &'static [(Section, &'static CStr, &'static CStr)],
}
