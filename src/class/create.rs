//! Making classes at run time.

use std::ffi::CStr;
use std::sync::atomic::Ordering::Relaxed;

use super::{Class, Flags, Info, ObjectHook, Registry};

impl Registry {
    /// A new class and metaclass, each followed by `extra_bytes` of zeros, that no name finds yet.
    pub(crate) fn create_class(
        &mut self,
        name: &CStr,
        superclass: Option<&'static Class>,
        extra_bytes: usize,
    ) -> &'static Class {
        let bytes = name.to_bytes_with_nul();
        let copy = self.memory.take(bytes.len());
        // SAFETY: the memory is new, has room for the name, and is never freed.
        let name = unsafe {
            copy.as_ptr()
                .copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            CStr::from_ptr(copy.as_ptr().cast())
        };
        let [class, metaclass] = [(); 2].map(|()| {
            self.memory
                .take(size_of::<Class>() + extra_bytes)
                .cast::<Class>()
                .as_ptr()
        });
        let [info, meta_info] = [(); 2].map(|()| self.keep(Info::new(name, class, None)));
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
                None => (std::ptr::null(), class, metaclass, size_of::<usize>()),
            };
        // SAFETY: the memory is new, fits a record, and is never freed.
        unsafe {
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
        }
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
        if self.class_named(name).is_some() || superclass.is_meta() || superclass.kind() != 0 {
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
