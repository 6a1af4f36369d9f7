//! Every known protocol. Each image has its own record of one; the first that is loaded stands for them all.

use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::arena::Arena;
use super::linkage::builtins;
use super::named_list::{NameMap, name_map};
use super::{
    BuiltinProtocol, Class, DeclaredMethod, List, Method, Property, Protocol, ProtocolList,
    Section, Sel, class_records,
};
use crate::sys::c_text::CText;
use crate::sys::striped::{AddressMap, address_map};

pub(crate) const PROTOCOL: &Class = class_records!("Protocol": super::NS_OBJECT_CLASS, Flags::NONE, 0, size_of::<usize>(), FieldHooks::NONE);

/// Makes the record an object.
fn set_class(protocol: &Protocol) {
    let class = ptr::from_ref(PROTOCOL);
    protocol.isa.store(class.cast_mut().cast(), Relaxed);
}

/// A few protocols, which seldom need the heap.
pub(crate) type ProtocolStack = smallvec::SmallVec<[&'static Protocol; 8]>;

/// What one protocol declares, gathered on first use.
#[derive(Default)]
pub(crate) struct Declarations {
    pub(crate) included: Vec<&'static Protocol>,
    methods: [Vec<DeclaredMethod>; 4],
    /// clang lists every property as required.
    properties: [Vec<&'static Property>; 4],
    is_unfinished: bool,
    /// The number of the last search that came by.
    last_search: u64,
    arena: Arena,
}

impl Declarations {
    pub(crate) fn methods(&self, section: Section) -> &[DeclaredMethod] {
        &self.methods[section.index()]
    }

    pub(crate) fn properties(&self, section: Section) -> &[&'static Property] {
        &self.properties[section.index()]
    }

    pub(crate) fn add_method(&mut self, section: Section, name: Sel, types: &CStr) {
        let types = self.arena.text(types);
        self.methods[section.index()].push(DeclaredMethod::new(name, types, types));
    }

    pub(crate) fn add_property(&mut self, section: Section, name: &CStr, attributes: &CStr) {
        self.properties[section.index()].push(Property::new(&mut self.arena, name, attributes));
    }
}

pub(crate) struct ProtocolTable {
    names: NameMap<&'static Protocol>,
    /// By the address of the record.
    declarations: AddressMap<usize, Box<Declarations>>,
    searches: u64,
    /// Whether a class conforms, by the number of ancestors searched, the class and the protocol.
    pub(super) conformance_cache: AddressMap<(usize, usize, usize), bool>,
}

static CHANGES: AtomicU64 = AtomicU64::new(0);

/// A number that changes with the protocols of any class. Read it before locking the registry to look.
#[cfg(feature = "invocation")]
pub(crate) fn protocol_generation() -> u64 {
    CHANGES.load(Relaxed)
}

impl ProtocolTable {
    pub(super) const fn new() -> Self {
        Self {
            names: name_map(),
            declarations: address_map(),
            searches: 0,
            conformance_cache: address_map(),
        }
    }

    /// For any change to which protocols exist, who adopts them, or who inherits from whom.
    pub(super) fn clear_conformance_cache(&mut self) {
        self.conformance_cache.clear();
        CHANGES.fetch_add(1, Relaxed);
    }

    /// The record that stands for every one of this name.
    pub(super) fn unify(&mut self, record: &'static Protocol) -> &'static Protocol {
        self.names.entry(record.name.get()).or_insert_with(|| {
            set_class(record);
            record
        })
    }

    #[cold]
    fn gather(&mut self, protocol: &'static Protocol) {
        let mut extended_types = protocol.extended_types;
        let mut describe = |method: &Method| {
            // SAFETY: there is one for each method, and this visits the methods in order.
            let extended = unsafe { extended_types.read() };
            extended_types = extended_types.wrapping_add(1);
            DeclaredMethod::new(
                Sel::new(method.selector().name().to_bytes()),
                CText::new(method.types()),
                extended,
            )
        };
        let properties = [protocol.properties, protocol.class_properties, None, None];
        let declarations = Declarations {
            included: ProtocolList::entries(protocol.included)
                .iter()
                .map(|included| self.unify(included))
                .collect(),
            methods: protocol
                .methods
                .map(|list| List::entries(list).iter().map(&mut describe).collect()),
            properties: properties.map(|list| List::entries(list).iter().collect()),
            ..Declarations::default()
        };
        self.declare(protocol, declarations);
    }

    fn declare(&mut self, protocol: &Protocol, declarations: Declarations) {
        self.declarations
            .insert(ptr::from_ref(protocol).addr(), Box::new(declarations));
    }

    /// For a program that asks by name, and so may want any built-in protocol.
    pub(crate) fn named(&mut self, name: &CStr) -> Option<&'static Protocol> {
        super::link_all_classes();
        self.among_linked(name)
    }

    /// For a name from a built-in declaration, whose area is linked already.
    pub(super) fn among_linked(&mut self, name: &CStr) -> Option<&'static Protocol> {
        self.names.get(name).copied().or_else(|| {
            let builtin = builtins()
                .protocols()
                .find(|builtin| builtin.name == name)?;
            Some(self.define_builtin(builtin))
        })
    }

    pub(crate) fn all(&mut self) -> impl Iterator<Item = &'static Protocol> {
        for builtin in builtins().protocols() {
            self.named(builtin.name);
        }
        self.names.values().copied()
    }

    #[cold]
    fn define_builtin(&mut self, builtin: &BuiltinProtocol) -> &'static Protocol {
        let protocol = self.allocate(builtin.name);
        let included = (builtin
            .includes
            .iter()
            .filter_map(|name| self.among_linked(name)))
        .collect();
        let declarations = self.declarations(protocol);
        declarations.included = included;
        for &(section, name, types) in builtin.methods {
            declarations.add_method(section, Sel::new(name.as_bytes()), types);
        }
        for &(section, name, attributes) in builtin.properties {
            declarations.add_property(section, name, attributes);
        }
        self.finish(protocol);
        protocol
    }

    pub(crate) fn declarations(&mut self, protocol: &'static Protocol) -> &mut Declarations {
        let key = ptr::from_ref(protocol).addr();
        if !self.declarations.contains_key(&key) {
            self.gather(protocol);
        }
        (self.declarations.get_mut(&key)).expect("they are gathered")
    }

    /// The declarations of a protocol that may still change.
    pub(crate) fn unfinished_declarations(
        &mut self,
        protocol: &'static Protocol,
    ) -> Option<&mut Declarations> {
        Some(self.declarations(protocol)).filter(|declarations| declarations.is_unfinished)
    }

    /// The first answer from `roots` or what they include, depth first. Each is asked only once.
    fn search<T>(
        &mut self,
        mut roots: ProtocolStack,
        ask: impl Fn(&Protocol, &Declarations) -> Option<T>,
    ) -> Option<T> {
        self.searches += 1;
        let search = self.searches;
        while let Some(protocol) = roots.pop() {
            let declarations = self.declarations(protocol);
            if std::mem::replace(&mut declarations.last_search, search) != search {
                if let Some(answer) = ask(protocol, declarations) {
                    return Some(answer);
                }
                roots.extend(declarations.included.iter().rev().copied());
            }
        }
        None
    }

    pub(crate) fn find_method(
        &mut self,
        protocol: &'static Protocol,
        section: Section,
        name: Sel,
    ) -> Option<DeclaredMethod> {
        self.search(smallvec::smallvec![protocol], |_, declared| {
            declared
                .methods(section)
                .iter()
                .copied()
                .find(|method| method.description.name == Some(name))
        })
    }

    pub(crate) fn find_property(
        &mut self,
        protocol: &'static Protocol,
        section: Section,
        name: &CStr,
    ) -> Option<&'static Property> {
        self.search(smallvec::smallvec![protocol], |_, declared| {
            Property::find(declared.properties(section), name)
        })
    }

    /// Whether one of `protocols` is `wanted`, or includes it at any depth.
    pub(crate) fn any_includes(&mut self, protocols: ProtocolStack, wanted: &Protocol) -> bool {
        self.search(protocols, |protocol, _| protocol.is(wanted).then_some(()))
            .is_some()
    }

    /// Does nothing unless `protocol` is unfinished, and `addition` finished.
    pub(crate) fn include(&mut self, protocol: &'static Protocol, addition: &'static Protocol) {
        if self.unfinished_declarations(addition).is_none()
            && let Some(declarations) = self.unfinished_declarations(protocol)
        {
            declarations.included.push(addition);
        }
    }

    /// A protocol that no name finds until [`Self::finish`]. `None` if the name is taken.
    pub(crate) fn begin(&mut self, name: &CStr) -> Option<&'static Protocol> {
        self.named(name).is_none().then(|| self.allocate(name))
    }

    fn allocate(&mut self, name: &CStr) -> &'static Protocol {
        let mut declarations = Declarations {
            is_unfinished: true,
            ..Declarations::default()
        };
        let name = declarations.arena.text(name);
        let protocol = declarations.arena.store(Protocol::empty(name));
        set_class(protocol);
        self.declare(protocol, declarations);
        protocol
    }

    pub(crate) fn finish(&mut self, protocol: &'static Protocol) {
        self.declarations(protocol).is_unfinished = false;
        self.unify(protocol);
        self.clear_conformance_cache();
    }
}
