//! What every value is: a tagged pointer, or the address of a word that holds a class.

use std::cell::UnsafeCell;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;

use super::{Class, Flags, Sel, tags};
use crate::sys::atomic::{AtomicUsize, Relaxed};
use crate::sys::fatal;
use crate::tagged::live;

/// The bits of an object's first word that are its class: any aligned 48-bit address.
pub(crate) const CLASS_MASK: usize = 0x0000_ffff_ffff_fff8;

/// `&Object` is a borrowed, non-nil `id`. It has no size, so a tagged pointer is a valid one.
#[repr(C)]
pub(crate) struct Object(UnsafeCell<[u8; 0]>);

/// A class's own step in making or destroying an instance, such as `.cxx_destruct`.
pub(crate) type ObjectHook = unsafe extern "C-unwind" fn(&Object, Option<Sel>);

/// What stops the program when a zombie is used, given the message if it was one.
pub(crate) static ON_ZOMBIE_USE: OnceLock<fn(&Object, Option<Sel>) -> !> = OnceLock::new();

impl Object {
    /// Stops if this is a zombie. It matches no class and no fast path, so it is enough to ask
    /// where a value has turned out to be something unexpected.
    #[inline]
    pub(crate) fn refuse_zombie(&self, message: Option<Sel>) {
        #[cold]
        extern "C" fn stop(zombie: &Object, message: Option<Sel>) -> ! {
            match ON_ZOMBIE_USE.get() {
                Some(stop) => stop(zombie, message),
                None => unreachable!("only the switch that sets the hook makes zombies"),
            }
        }
        if self
            .heap_class()
            .is_some_and(|class| class.has(Flags::ZOMBIE))
        {
            stop(self, message);
        }
    }

    /// # Safety
    /// `bits` is 0, a tagged pointer, or the address of an object that outlives `'a`.
    #[inline(always)]
    pub(crate) unsafe fn from_bits<'a>(bits: usize) -> Option<&'a Self> {
        // SAFETY: any address but 0 is valid for a type of no size.
        unsafe { ptr::with_exposed_provenance::<Self>(bits).as_ref() }
    }

    /// The value that `bits` encodes, if it is a tagged pointer.
    #[inline(always)]
    pub(crate) fn tagged(bits: usize) -> Option<&'static Self> {
        // SAFETY: a tagged value refers to no memory.
        live::is_tagged(bits).then(|| unsafe { Self::from_bits(bits).unwrap_unchecked() })
    }

    #[inline(always)]
    pub(crate) fn bits(&self) -> usize {
        ptr::from_ref(self).expose_provenance()
    }

    /// The object's memory, all of it and writable.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> NonNull<u8> {
        // SAFETY: a reference is not null.
        unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(self.bits())) }
    }

    /// Whether the two are one object, or one tagged value.
    #[inline(always)]
    pub(crate) fn is(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }

    #[inline(always)]
    pub(crate) fn is_tagged(&self) -> bool {
        live::is_tagged(self.bits())
    }

    /// The first word, unless the value is tagged.
    #[inline(always)]
    pub(crate) fn word(&self) -> Option<&AtomicUsize> {
        // SAFETY: a value that is not tagged is a live object, and starts with that word.
        (!self.is_tagged()).then(|| unsafe { self.as_ptr().cast().as_ref() })
    }

    /// The class, unless the value is tagged.
    #[inline(always)]
    pub(crate) fn heap_class(&self) -> Option<&'static Class> {
        // SAFETY: it is an object's first word.
        self.word()
            .map(|word| unsafe { Class::in_word(word.load(Relaxed)) })
    }

    /// The class, unless the value has a tag that nobody registered.
    #[inline]
    pub(crate) fn try_class(&self) -> Option<&'static Class> {
        self.heap_class().or_else(|| tags::class_of(self.bits()))
    }

    #[inline]
    pub(crate) fn class(&self) -> &'static Class {
        self.refuse_zombie(None);
        self.try_class().unwrap_or_else(|| self.has_no_class())
    }

    #[cold]
    fn has_no_class(&self) -> ! {
        let tag = live::decode(self.bits()).map_or(0, |(tag, _)| tag.get());
        fatal!(
            "{:#x} has tag {tag}, for which no class is registered",
            self.bits()
        )
    }

    #[inline]
    pub(crate) fn is_kind_of(&self, class: &Class) -> bool {
        let is_kind = self.try_class().is_some_and(|own| own.descends_from(class));
        if !is_kind {
            self.refuse_zombie(None);
        }
        is_kind
    }

    /// The same value as a class, if it is one or a metaclass.
    #[inline]
    pub(crate) fn as_class(&self) -> Option<&'static Class> {
        // SAFETY: the instances of a metaclass are class records, which are never freed.
        self.heap_class()?
            .is_meta()
            .then(|| unsafe { self.as_ptr().cast().as_ref() })
    }
}

/// The class and address, for a diagnostic. It sends no message.
impl std::fmt::Debug for Object {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.try_class() {
            Some(class) => write!(out, "<{class}: {:#x}>", self.bits()),
            None => write!(out, "<unregistered tag: {:#x}>", self.bits()),
        }
    }
}
