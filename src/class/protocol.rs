//! Protocols. Each image has its own record of one; the first that is loaded stands for them all.

use std::ffi::CStr;
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use super::kept::Kept;
use super::registry::{NameMap, name_map};
use super::{Class, Flags, List, Method, Property, Registry, Sel, builtin_class};
use crate::sys::c_text::CText;
use crate::sys::striped::{AddressMap, address_map};

builtin_class! {
    pub(crate) static PROTOCOL = "Protocol": super::NS_OBJECT;
}

/// A protocol, as clang lays it out. It is an immortal object.
#[repr(C)]
pub(crate) struct Protocol {
    /// clang leaves it null.
    isa: AtomicPtr<Class>,
    pub(crate) name: CText<'static>,
    included: Option<&'static ProtocolList>,
    /// In the order of [`Section::index`].
    methods: [Option<&'static List<Method>>; 4],
    properties: Option<&'static List<Property>>,
    size_and_flags: [u32; 2],
    /// One for each method, in the order of the four lists.
    extended_types: *const CText<'static>,
    swift_name: Option<CText<'static>>,
    class_properties: Option<&'static List<Property>>,
}

impl Protocol {
    /// Whether the two records stand for one protocol.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        // SAFETY: both names are C strings.
        ptr::eq(self, other)
            || unsafe { libc::strcmp(self.name.as_ptr(), other.name.as_ptr()) } == 0
    }
}

/// clang's list of the protocols that something adopts.
#[repr(C)]
pub(crate) struct ProtocolList {
    count: usize,
    first: [&'static Protocol; 0],
}

impl ProtocolList {
    pub(super) fn entries(list: Option<&Self>) -> &[&'static Protocol] {
        // SAFETY: that many entries follow the count.
        list.map_or(&[], |list| unsafe {
            std::slice::from_raw_parts(NonNull::from(&list.first).cast().as_ptr(), list.count)
        })
    }
}

/// A protocol that a class adopts.
pub(super) enum Adoption {
    /// It may never be found: a built-in class adopts protocols that only a program's own images define.
    Named(&'static CStr),
    Found(&'static Protocol),
}

/// One of the four parts of a protocol.
#[derive(Clone, Copy)]
pub(crate) struct Section {
    pub(crate) is_required: bool,
    pub(crate) is_instance: bool,
}

impl Section {
    fn index(self) -> usize {
        usize::from(!self.is_required) * 2 + usize::from(!self.is_instance)
    }
}

/// C's `struct objc_method_description`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct MethodDescription {
    name: Option<Sel>,
    types: Option<CText<'static>>,
}

/// A method that a protocol declares.
#[derive(Clone, Copy)]
pub(crate) struct DeclaredMethod {
    pub(crate) description: MethodDescription,
    /// With the classes of objects and the signatures of blocks.
    pub(crate) extended_types: CText<'static>,
}

impl DeclaredMethod {
    fn new(name: Sel, types: CText<'static>, extended_types: CText<'static>) -> Self {
        let description = MethodDescription {
            name: Some(name),
            types: Some(types),
        };
        Self {
            description,
            extended_types,
        }
    }
}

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
    kept: Kept,
}

impl Declarations {
    pub(crate) fn methods(&self, section: Section) -> &[DeclaredMethod] {
        &self.methods[section.index()]
    }

    pub(crate) fn properties(&self, section: Section) -> &[&'static Property] {
        &self.properties[section.index()]
    }

    pub(crate) fn add_method(&mut self, section: Section, name: Sel, types: &CStr) {
        let types = self.kept.text(types);
        self.methods[section.index()].push(DeclaredMethod::new(name, types, types));
    }

    pub(crate) fn add_property(&mut self, section: Section, name: &CStr, attributes: &CStr) {
        self.properties[section.index()].push(Property::new(&mut self.kept, name, attributes));
    }
}

pub(super) struct Protocols {
    names: NameMap<&'static Protocol>,
    /// By the address of the record.
    declarations: AddressMap<usize, Box<Declarations>>,
    searches: u64,
    /// What [`Registry::conforms_within`] has answered, by its arguments.
    verdicts: AddressMap<(usize, usize, usize), bool>,
}

impl Protocols {
    pub(super) const fn new() -> Self {
        Self {
            names: name_map(),
            declarations: address_map(),
            searches: 0,
            verdicts: address_map(),
        }
    }

    /// For any change to which protocols exist, who adopts them, or who inherits from whom.
    pub(super) fn forget_verdicts(&mut self) {
        self.verdicts.clear();
    }

    /// The record that stands for every one of this name.
    pub(super) fn unify(&mut self, record: &'static Protocol) -> &'static Protocol {
        self.names.entry(record.name.get()).or_insert_with(|| {
            record
                .isa
                .store(ptr::from_ref(PROTOCOL.class()).cast_mut(), Relaxed);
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
}

impl Registry {
    pub(crate) fn protocol_named(&self, name: &CStr) -> Option<&'static Protocol> {
        self.protocols.names.get(name).copied()
    }

    pub(crate) fn all_protocols(&self) -> impl Iterator<Item = &'static Protocol> {
        self.protocols.names.values().copied()
    }

    pub(crate) fn declarations(&mut self, protocol: &'static Protocol) -> &mut Declarations {
        let key = ptr::from_ref(protocol).addr();
        if !self.protocols.declarations.contains_key(&key) {
            self.protocols.gather(protocol);
        }
        (self.protocols.declarations.get_mut(&key)).expect("they are gathered")
    }

    /// The declarations of a protocol that may still change.
    pub(crate) fn unfinished_declarations(
        &mut self,
        protocol: &'static Protocol,
    ) -> Option<&mut Declarations> {
        Some(self.declarations(protocol)).filter(|declarations| declarations.is_unfinished)
    }

    /// The first answer from `roots` or what they include, depth first. Each is asked only once.
    fn search_protocols<T>(
        &mut self,
        mut roots: ProtocolStack,
        ask: impl Fn(&Protocol, &Declarations) -> Option<T>,
    ) -> Option<T> {
        self.protocols.searches += 1;
        let search = self.protocols.searches;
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

    pub(crate) fn protocol_method(
        &mut self,
        protocol: &'static Protocol,
        section: Section,
        name: Sel,
    ) -> Option<DeclaredMethod> {
        self.search_protocols(smallvec::smallvec![protocol], |_, declared| {
            declared
                .methods(section)
                .iter()
                .copied()
                .find(|method| method.description.name == Some(name))
        })
    }

    pub(crate) fn protocol_property(
        &mut self,
        protocol: &'static Protocol,
        section: Section,
        name: &CStr,
    ) -> Option<&'static Property> {
        self.search_protocols(smallvec::smallvec![protocol], |_, declared| {
            Property::find(declared.properties(section), name)
        })
    }

    /// Whether one of `protocols` is `wanted`, or includes it at any depth.
    pub(crate) fn protocols_include(
        &mut self,
        protocols: ProtocolStack,
        wanted: &Protocol,
    ) -> bool {
        self.search_protocols(protocols, |protocol, _| protocol.is(wanted).then_some(()))
            .is_some()
    }

    /// The protocols that the class itself adopts, as far as some image defines them.
    pub(crate) fn adopted_protocols(&mut self, class: &'static Class) -> ProtocolStack {
        if class.has(Flags::BUILTIN) {
            self.prepare(class);
        }
        let mut adoptions = std::mem::take(&mut self.members(class).protocols);
        let mut protocols = ProtocolStack::with_capacity(adoptions.len());
        protocols.extend(adoptions.iter_mut().filter_map(|adoption| {
            let protocol = match *adoption {
                Adoption::Named(name) => self.protocol_named(name)?,
                Adoption::Found(protocol) => protocol,
            };
            *adoption = Adoption::Found(protocol);
            Some(protocol)
        }));
        self.members(class).protocols = adoptions;
        protocols
    }

    /// Whether the class itself, rather than an ancestor, conforms.
    pub(crate) fn adopts(&mut self, class: &'static Class, wanted: &Protocol) -> bool {
        self.conforms_within(1, class, wanted)
    }

    /// Whether the class or an ancestor conforms.
    pub(crate) fn conforms(&mut self, class: &'static Class, wanted: &Protocol) -> bool {
        self.conforms_within(usize::MAX, class, wanted)
    }

    /// Whether any of that many classes, from this one up, conforms.
    #[inline]
    fn conforms_within(&mut self, levels: usize, class: &'static Class, wanted: &Protocol) -> bool {
        let question = (levels, class.bits(), ptr::from_ref(wanted).addr());
        let known = self.protocols.verdicts.get(&question).copied();
        known.unwrap_or_else(|| {
            let verdict = class.lineage().take(levels).any(|ancestor| {
                let adopted = self.adopted_protocols(ancestor);
                self.protocols_include(adopted, wanted)
            });
            self.protocols.verdicts.insert(question, verdict);
            verdict
        })
    }

    /// Returns false if the class itself conforms already.
    pub(crate) fn add_protocol(&mut self, class: &'static Class, protocol: &Protocol) -> bool {
        let is_new = !self.adopts(class, protocol);
        if is_new {
            self.members(class)
                .protocols
                .push(Adoption::Named(protocol.name.get()));
            self.protocols.forget_verdicts();
        }
        is_new
    }

    /// Does nothing unless `protocol` is unfinished, and `addition` finished.
    pub(crate) fn include_protocol(
        &mut self,
        protocol: &'static Protocol,
        addition: &'static Protocol,
    ) {
        if self.unfinished_declarations(addition).is_none()
            && let Some(declarations) = self.unfinished_declarations(protocol)
        {
            declarations.included.push(addition);
        }
    }

    /// A protocol that no name finds until [`Self::finish_protocol`]. `None` if the name is taken.
    pub(crate) fn begin_protocol(&mut self, name: &CStr) -> Option<&'static Protocol> {
        if self.protocol_named(name).is_some() {
            return None;
        }
        let mut declarations = Declarations {
            is_unfinished: true,
            ..Declarations::default()
        };
        let name = declarations.kept.text(name);
        let protocol = declarations.kept.keep(Protocol {
            isa: AtomicPtr::new(ptr::from_ref(PROTOCOL.class()).cast_mut()),
            name,
            included: None,
            methods: [None; 4],
            properties: None,
            size_and_flags: [0; 2],
            extended_types: ptr::null(),
            swift_name: None,
            class_properties: None,
        });
        self.protocols.declare(protocol, declarations);
        Some(protocol)
    }

    pub(crate) fn finish_protocol(&mut self, protocol: &'static Protocol) {
        self.declarations(protocol).is_unfinished = false;
        self.protocols.unify(protocol);
        self.protocols.forget_verdicts();
    }
}

/// A few protocols, which seldom need the heap.
pub(crate) type ProtocolStack = smallvec::SmallVec<[&'static Protocol; 8]>;
