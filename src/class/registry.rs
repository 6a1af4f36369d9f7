//! The registry of classes, whose one lock guards every class's tables. No user code runs under it.
//!
//! A class is *adopted* when it gets an [`Info`] and its final layout, and *prepared* when its
//! methods are indexed, which waits until somebody needs them.

use std::collections::BTreeMap;
use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::Ordering::{Relaxed, Release};

use foldhash::fast::FixedState;

use super::create::RecordMemory;
use super::protocol::Protocols;
use super::record::HAS_INFO;
use super::{BuiltinMethods, CLASS_MASK, Class, Definition, Flags, Info};
use crate::sys::fatal;
use crate::sys::hash_tables::{HashMap, TableMemory};
use crate::sys::lock::Lock;
use crate::sys::striped::{AddressMap, address_map};

pub(super) type NameMap<T> = HashMap<&'static CStr, T, FixedState>;

pub(super) const fn name_map<T>() -> NameMap<T> {
    HashMap::with_hasher_in(FixedState::with_seed(0), TableMemory)
}

pub(crate) struct Registry {
    names: NameMap<&'static Class>,
    pub(super) protocols: Protocols,
    pub(super) builtins: &'static [BuiltinMethods],
    /// The infos of compiled classes and their metaclasses. It is the reference that leak checkers see.
    #[expect(clippy::vec_box, reason = "class records point into the boxes")]
    adopted: Vec<Box<[Info; 2]>>,
    /// Likewise for classes that are made at run time, by address.
    pub(super) created: AddressMap<usize, Box<[Info; 2]>>,
    /// The prepared classes that have no superclass. All others descend from them.
    pub(super) roots: Vec<&'static Class>,
    /// The prepared class that has each list of methods, by the list's address.
    pub(super) owners: BTreeMap<usize, &'static Class>,
    pub(super) memory: RecordMemory,
}

pub(crate) static REGISTRY: Lock<Registry> = Lock::new(Registry {
    names: name_map(),
    protocols: Protocols::new(),
    builtins: &[],
    adopted: Vec::new(),
    created: address_map(),
    roots: Vec::new(),
    owners: BTreeMap::new(),
    memory: RecordMemory::new(),
});

impl Registry {
    /// Says which classes the library defines, and where their methods are.
    pub(crate) fn start(&mut self, builtins: &'static [BuiltinMethods]) {
        self.builtins = builtins;
    }

    pub(super) fn names(&mut self) -> &mut NameMap<&'static Class> {
        if self.names.is_empty() {
            self.names.extend(
                self.builtins
                    .iter()
                    .map(|&(class, _)| (class.name(), class)),
            );
        }
        &mut self.names
    }

    pub(crate) fn class_named(&mut self, name: &CStr) -> Option<&'static Class> {
        self.names().get(name).copied()
    }

    /// Every class that a name finds.
    pub(crate) fn published(&mut self) -> impl Iterator<Item = &'static Class> {
        self.names().values().copied()
    }

    /// Makes the class findable by name, unless another has that name: then it gives the other.
    pub(crate) fn publish(&mut self, class: &'static Class) -> Result<(), &'static Class> {
        let holder = *self.names().entry(class.name()).or_insert(class);
        if holder.is(class) {
            Ok(())
        } else {
            Err(holder)
        }
    }

    /// The info of a class or metaclass, which is adopted first if need be.
    #[inline]
    pub(crate) fn info(&mut self, class: &'static Class) -> &'static Info {
        if let Some(definition) = class.unadopted() {
            self.adopt(class, definition);
        }
        // SAFETY: it is adopted now.
        unsafe { class.adopted_info() }
    }

    #[inline(never)]
    fn adopt(&mut self, class: &'static Class, definition: &'static Definition) {
        if class.is_meta() {
            fatal!("the metaclass of {class} is in use before its image was loaded");
        }
        if class.bits() & !CLASS_MASK != 0 {
            fatal!(
                "{class} lies at {:#x}, beyond the 48 bits that an object's header holds",
                class.bits()
            );
        }
        if let Some(superclass) = class.superclass() {
            self.info(superclass);
        }
        let metaclass = class.metaclass();
        metaclass
            .instance_size
            .store(size_of::<Class>() as u32, Relaxed);
        metaclass.set(Flags::META);
        let records = [metaclass, class];
        self.adopted.push(Box::new(records.map(|record| {
            let mut info = Info::new(class.name(), ptr::from_ref(class), None);
            info.definition = record.unadopted();
            info
        })));
        let infos = &self.adopted[self.adopted.len() - 1];
        infos[1].lay_out(class, definition);
        for (record, info) in records.into_iter().zip(infos.iter()) {
            let marked = ptr::from_ref(info).cast::<u8>().wrapping_add(HAS_INFO);
            record.data.store(marked.cast_mut(), Release);
        }
    }
}
