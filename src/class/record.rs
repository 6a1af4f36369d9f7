//! Class records: the five words that clang emits, and what the runtime hangs on them.

use std::cell::UnsafeCell;
use std::ffi::CStr;
use std::ops::{BitOr, Deref};
use std::ptr;
use std::sync::atomic::{
    AtomicPtr, AtomicU8, AtomicU16, AtomicU32,
    Ordering::{Acquire, Relaxed, Release},
};

use super::cache::{Cache, EMPTY_CACHE};
use super::tables::Tables;
use super::{CLASS_MASK, Ivar, List, Method, Object, ObjectHook, Property, ProtocolList, REGISTRY};
use crate::sys::c_text::CText;

/// A class or metaclass, in Apple's layout. It is never freed.
#[repr(C)]
pub(crate) struct Class {
    /// Changes only as any object's first word does.
    isa: UnsafeCell<*const Class>,
    pub(super) superclass: AtomicPtr<Class>,
    pub(super) cache: AtomicPtr<Cache>,
    // These four share a word that clang leaves zero. The inline C of `<objrt.h>` reads the flags.
    flags: AtomicU16,
    pub(super) kind: AtomicU8,
    /// If not 0, an instance needs no destructor unless its first variable has one of these bits.
    pub(super) owning_bits: u8,
    pub(super) instance_size: AtomicU32,
    /// clang's [`Definition`], until the class is adopted. Then its [`Info`], plus [`HAS_INFO`].
    pub(super) data: AtomicPtr<u8>,
}

// SAFETY: `isa` is read and written as an atomic word once the program runs.
unsafe impl Sync for Class {}

pub(super) const HAS_INFO: usize = 1;

/// What the fast paths need to know about a class. A flag is never cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Flags(u16);

impl Flags {
    pub(crate) const NONE: Self = Self(0);
    /// It overrides `retain`, `release` or one of their kin.
    pub(crate) const CUSTOM_COUNTING: Self = Self(1 << 0);
    pub(crate) const CUSTOM_DEALLOC: Self = Self(1 << 1);
    /// On a metaclass: it overrides `alloc` or `allocWithZone:`.
    pub(crate) const CUSTOM_ALLOC: Self = Self(1 << 2);
    pub(crate) const CUSTOM_INIT: Self = Self(1 << 3);
    /// It overrides `new`, `self`, `class`, `isKindOfClass:` or `respondsToSelector:`.
    pub(crate) const CUSTOM_QUERIES: Self = Self(1 << 4);
    /// It or an ancestor has a constructor.
    pub(crate) const CONSTRUCTS: Self = Self(1 << 5);
    /// It or an ancestor has a destructor.
    pub(crate) const DESTRUCTS: Self = Self(1 << 6);
    /// Instances need more than 16-byte alignment.
    pub(crate) const OVER_ALIGNED: Self = Self(1 << 7);
    /// Its methods are indexed, so the flags above are complete.
    pub(crate) const PREPARED: Self = Self(1 << 8);
    /// `+initialize` has returned, here and in every ancestor.
    pub(crate) const INITIALIZED: Self = Self(1 << 9);
    pub(crate) const META: Self = Self(1 << 10);
    pub(crate) const BUILTIN: Self = Self(1 << 11);
    /// Its instances are dead objects that were kept to catch their use.
    pub(crate) const ZOMBIE: Self = Self(1 << 15);
    /// Its `+load` has been called, or is about to be.
    pub(super) const LOADED: Self = Self(1 << 12);
    /// Comes with [`Self::CUSTOM_COUNTING`], if `autorelease` itself is overridden.
    pub(crate) const CUSTOM_AUTORELEASE: Self = Self(1 << 13);
    /// It overrides `isEqual:` or `hash`.
    pub(crate) const CUSTOM_EQUALITY: Self = Self(1 << 14);

    pub(super) const OVERRIDES: Self = Self(0x1f)
        .with(Self::CUSTOM_AUTORELEASE)
        .with(Self::CUSTOM_EQUALITY);
    pub(super) const INHERITED: Self = Self(0xff).with(Self::OVERRIDES);

    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    pub(crate) const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) const fn only(self, mask: Self) -> Self {
        Self(self.0 & mask.0)
    }

    pub(super) const fn without(self, mask: Self) -> Self {
        Self(self.0 & !mask.0)
    }

    #[inline(always)]
    pub(crate) const fn any(self, mask: Self) -> bool {
        self.0 & mask.0 != 0
    }
}

impl BitOr for Flags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// What clang knows of a class or metaclass.
#[repr(C)]
pub(crate) struct Definition {
    flags: u32,
    pub(super) instance_start: u32,
    pub(super) instance_size: u32,
    pub(super) strong_layout: Option<CText<'static>>,
    name: CText<'static>,
    pub(super) methods: Option<&'static List<Method>>,
    pub(super) protocols: Option<&'static ProtocolList>,
    ivars: Option<&'static List<Ivar>>,
    pub(super) weak_layout: Option<CText<'static>>,
    pub(super) properties: Option<&'static List<Property>>,
}

impl Definition {
    const META: u32 = 1 << 0;
    const ROOT: u32 = 1 << 1;
    const COMPILED_WITH_ARC: u32 = 1 << 7;

    pub(super) fn is_root(&self) -> bool {
        self.flags & Self::ROOT != 0
    }

    pub(super) fn uses_arc(&self) -> bool {
        self.flags & Self::COMPILED_WITH_ARC != 0
    }

    /// The variables that the class itself declares.
    pub(crate) fn ivars(&self) -> &'static [Ivar] {
        List::entries(self.ivars)
    }
}

/// What the runtime knows of a class or metaclass.
#[repr(C)]
pub(crate) struct Info {
    /// Where the class's own variables start. The inline C of `<objrt.h>` reads it.
    pub(crate) data_offset: AtomicU32,
    /// Of instances, if the class is [`Flags::OVER_ALIGNED`].
    pub(crate) alignment: AtomicU32,
    pub(super) destructor: AtomicPtr<()>,
    pub(super) constructor: AtomicPtr<()>,
    pub(crate) name: &'static CStr,
    pub(crate) definition: Option<&'static Definition>,
    /// The class itself, or for a metaclass its one instance.
    pub(super) class: *const Class,
    /// Guarded by [`REGISTRY`].
    pub(super) tables: UnsafeCell<Option<Box<Tables>>>,
}

// SAFETY: the tables are behind a lock, and the rest is atomic or never changes.
unsafe impl Sync for Info {}

impl Info {
    pub(crate) const fn new(
        name: &'static CStr,
        class: *const Class,
        destructor: Option<ObjectHook>,
    ) -> Self {
        let destructor = match destructor {
            Some(hook) => hook as *mut (),
            None => ptr::null_mut(),
        };
        Self {
            data_offset: AtomicU32::new(0),
            alignment: AtomicU32::new(0),
            destructor: AtomicPtr::new(destructor),
            constructor: AtomicPtr::new(ptr::null_mut()),
            name,
            definition: None,
            class,
            tables: UnsafeCell::new(None),
        }
    }

    #[inline(always)]
    pub(crate) fn destructor(&self) -> Option<ObjectHook> {
        // SAFETY: the field is null or such a function.
        unsafe { std::mem::transmute(self.destructor.load(Relaxed)) }
    }

    /// `.cxx_construct`, which returns its receiver or, on failure, nil.
    pub(crate) fn constructor(&self) -> Option<super::Imp> {
        // SAFETY: the field is null or a function.
        unsafe { std::mem::transmute(self.constructor.load(Relaxed)) }
    }
}

impl Class {
    pub(crate) const fn new(
        isa: *const Self,
        superclass: *const Self,
        info: *const Info,
        flags: Flags,
        kind: u8,
        instance_size: usize,
    ) -> Self {
        Self {
            isa: UnsafeCell::new(isa),
            superclass: AtomicPtr::new(superclass.cast_mut()),
            cache: AtomicPtr::new((&raw const EMPTY_CACHE).cast_mut()),
            flags: AtomicU16::new(flags.0),
            kind: AtomicU8::new(kind),
            owning_bits: 0,
            instance_size: AtomicU32::new(instance_size as u32),
            data: AtomicPtr::new(info.cast::<u8>().wrapping_add(HAS_INFO).cast_mut()),
        }
    }

    /// # Safety
    /// `word` is the first word of an object.
    #[inline(always)]
    pub(crate) unsafe fn in_word(word: usize) -> &'static Self {
        // SAFETY: those bits are the address of a class record.
        unsafe {
            std::hint::assert_unchecked(word & CLASS_MASK != 0);
            &*ptr::with_exposed_provenance(word & CLASS_MASK)
        }
    }

    #[inline(always)]
    pub(crate) fn is(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }

    #[inline(always)]
    pub(crate) const fn metaclass(&self) -> &'static Self {
        // SAFETY: a class's first word is a plain pointer to a record.
        unsafe { &**self.isa.get() }
    }

    #[inline(always)]
    pub(crate) fn superclass(&self) -> Option<&'static Self> {
        // SAFETY: it is null or a record.
        unsafe { self.superclass.load(Relaxed).as_ref() }
    }

    /// This class, then each ancestor.
    #[inline]
    pub(crate) fn lineage(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| class.superclass())
    }

    /// Whether this is `ancestor` or a subclass of it.
    #[inline]
    pub(crate) fn descends_from(&'static self, ancestor: &Self) -> bool {
        self.lineage().any(|class| class.is(ancestor))
    }

    /// For flags that order nothing.
    #[inline(always)]
    pub(crate) fn has(&self, mask: Flags) -> bool {
        Flags(self.flags.load(Relaxed)).any(mask)
    }

    /// Acquire: sees the preparation or `+initialize` that [`Self::set`] published.
    #[inline(always)]
    pub(crate) fn flags(&self) -> Flags {
        Flags(self.flags.load(Acquire))
    }

    pub(crate) fn set(&self, flags: Flags) {
        self.flags.fetch_or(flags.0, Release);
    }

    #[inline]
    pub(crate) fn is_meta(&self) -> bool {
        self.unadopted().map_or_else(
            || self.has(Flags::META),
            |definition| definition.flags & Definition::META != 0,
        )
    }

    /// Which built-in storage its instances have, or 0 for none. Upper layers give the meanings.
    #[inline(always)]
    pub(crate) fn kind(&self) -> u8 {
        self.kind.load(Relaxed)
    }

    /// With the header, and not rounded up.
    #[inline(always)]
    pub(crate) fn instance_size(&self) -> usize {
        self.instance_size.load(Relaxed) as usize
    }

    /// clang's definition, if the runtime has yet to adopt the class.
    #[inline]
    pub(super) fn unadopted(&self) -> Option<&'static Definition> {
        // Acquire: sees the info and flags that adoption published.
        let data = self.data.load(Acquire);
        // SAFETY: without the mark, the word is as clang wrote it.
        (data.addr() & HAS_INFO == 0).then(|| unsafe { &*data.cast() })
    }

    /// # Safety
    /// The class is adopted, as is any that has an instance or is in the registry's hands.
    #[inline(always)]
    pub(crate) unsafe fn adopted_info(&self) -> &'static Info {
        // SAFETY: the word holds a marked info, which is never freed.
        unsafe { &*self.data.load(Relaxed).sub(HAS_INFO).cast() }
    }

    pub(crate) fn name(&self) -> &'static CStr {
        match self.unadopted() {
            Some(definition) => definition.name.get(),
            // SAFETY: just checked.
            None => unsafe { self.adopted_info() }.name,
        }
    }

    /// Makes the flags, the kind and the instance size final. Not for use under [`REGISTRY`].
    #[inline]
    pub(crate) fn prepare(&'static self) {
        if !self.flags().any(Flags::PREPARED) {
            REGISTRY.lock().prepare(self);
        }
    }
}

/// A class is an object too.
impl Deref for Class {
    type Target = Object;

    #[inline(always)]
    fn deref(&self) -> &Object {
        // SAFETY: a record starts with the word that makes it an object.
        unsafe { &*ptr::from_ref(self).cast() }
    }
}

impl std::fmt::Display for Class {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.name().to_string_lossy())
    }
}
