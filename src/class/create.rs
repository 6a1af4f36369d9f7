//! Making classes at run time.

use std::ffi::CStr;
use std::ptr::{self, NonNull};
use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Flags, Info, ObjectHook, Registry};
use crate::sys::permanent::Permanent;
use crate::sys::striped::{AddressMap, address_map};

/// Blocks that each hold a class record, its metaclass's and their name, in that order.
pub(super) struct RecordMemory {
    fresh: Permanent,
    /// Those of classes that were disposed of, zeroed, by size.
    spare: AddressMap<usize, Vec<NonNull<u8>>>,
}

impl RecordMemory {
    const STEP: usize = 16;

    pub(super) const fn new() -> Self {
        Self {
            fresh: Permanent::new(),
            spare: address_map(),
        }
    }

    fn block_size(record_size: usize, name: &CStr) -> usize {
        (2 * record_size + name.count_bytes() + 1).next_multiple_of(Self::STEP)
    }

    /// Zeroed room for the two records, and a copy of the name.
    fn take(&mut self, extra_bytes: usize, name: &CStr) -> ([*mut Class; 2], &'static CStr) {
        let record_size = (size_of::<Class>() + extra_bytes).next_multiple_of(Self::STEP);
        let size = Self::block_size(record_size, name);
        let spare = self.spare.get_mut(&size).and_then(Vec::pop);
        let block = spare.unwrap_or_else(|| self.fresh.take(size)).as_ptr();
        // SAFETY: the block is zeroed, has room for all three, and lives as long as the class.
        unsafe {
            let copy = block.add(2 * record_size).cast();
            ptr::copy_nonoverlapping(name.as_ptr(), copy, name.count_bytes());
            (
                [block.cast(), block.add(record_size).cast()],
                CStr::from_ptr(copy),
            )
        }
    }
}

impl Registry {
    /// # Safety
    /// The class came from [`Self::create_class`], and nothing refers to it any more.
    pub(super) unsafe fn free_class(&mut self, class: &'static Class) {
        let size = RecordMemory::block_size(class.metaclass().bits() - class.bits(), class.name());
        self.created.remove(&class.bits());
        let block = class.as_ptr();
        // SAFETY: the class starts a block of that size.
        unsafe { block.write_bytes(0, size) };
        self.memory.spare.entry(size).or_default().push(block);
    }

    /// A new class and metaclass, each followed by `extra_bytes` of zeros, that no name finds yet.
    pub(crate) fn create_class(
        &mut self,
        name: &CStr,
        superclass: Option<&'static Class>,
        extra_bytes: usize,
    ) -> &'static Class {
        let ([class, metaclass], name) = self.memory.take(extra_bytes, name);
        let infos = Box::new([(); 2].map(|()| Info::new(name, class, None)));
        let infos = self.created.entry(class.addr()).or_insert(infos);
        let [info, meta_info] = infos.each_ref().map(ptr::from_ref);
        let (parent, meta_parent, root_meta, size): (*const Class, *const Class, *const Class, _) =
            match superclass {
                Some(superclass) => {
                    self.info(superclass);
                    (
                        superclass,
                        superclass.metaclass(),
                        superclass.metaclass().metaclass(),
                        superclass.instance_size(),
                    )
                }
                None => (ptr::null(), class, metaclass, size_of::<usize>()),
            };
        // SAFETY: the memory is new, fits a record, and lives as long as the class.
        let class = unsafe {
            metaclass.write(Class::new(
                root_meta,
                meta_parent,
                meta_info,
                Flags::META,
                0,
                size_of::<Class>(),
            ));
            class.write(Class::new(metaclass, parent, info, Flags::NONE, 0, size));
            &*class
        };
        self.info(class).data_offset.store(size as u32, Relaxed);
        // Its superclass must know of it, or could be disposed of.
        self.prepare(class);
        class
    }

    /// Publishes a subclass whose instances have `data_size` more bytes, aligned for any type of that
    /// size. `None` if the name is taken, the size impossible, or the superclass not open to it.
    pub(crate) fn define_class(
        &mut self,
        name: &CStr,
        superclass: &'static Class,
        data_size: usize,
        finalizer: Option<ObjectHook>,
    ) -> Option<&'static Class> {
        self.prepare(superclass);
        if self.class_named(name).is_some()
            || !self.can_be_superclass(superclass)
            || superclass.kind() != 0
        {
            return None;
        }
        // A type's size is a multiple of its alignment.
        let alignment = if data_size != 0 && data_size.is_multiple_of(16) {
            16
        } else {
            8
        };
        let data_offset = superclass.instance_size().next_multiple_of(alignment);
        let size = u32::try_from(data_offset.checked_add(data_size)?).ok()?;

        let class = self.create_class(name, Some(superclass), 0);
        class.instance_size.store(size, Relaxed);
        let info = self.info(class);
        info.data_offset.store(data_offset as u32, Relaxed);
        if let Some(finalizer) = finalizer {
            info.destructor.store(finalizer as *mut (), Relaxed);
            class.set(Flags::DESTRUCTS);
        }
        self.publish(class).ok().map(|()| class)
    }
}
