//! Finding, adding and replacing the methods of any class, which is realized first if need be.

use std::ffi::CStr;
use std::sync::atomic::Ordering::Acquire;

use super::method_table::intern_names;
use super::{Class, Flags, Imp, Method, Registry, Sel};

impl Class {
    /// A number that changes whenever a method of the class or an ancestor is added or replaced.
    /// No other class ever has the same one, so it alone can key a cache of what was looked up in the
    /// class. Read it before looking up.
    #[inline]
    pub(crate) fn method_generation(&'static self) -> u64 {
        self.realize();
        // Acquire: sees the methods as `advance_generation` left them.
        // SAFETY: a realized class is laid out.
        unsafe { self.info_unchecked() }
            .method_generation
            .load(Acquire)
    }
}

impl Registry {
    /// The method that the class itself has for `selector`.
    pub(crate) fn own_method(
        &mut self,
        class: &'static Class,
        selector: Sel,
    ) -> Option<&'static Method> {
        self.realize(class);
        self.state(class).methods.get(&selector).copied()
    }

    /// The method that instances would run for `selector`.
    pub(crate) fn find_method(
        &mut self,
        class: &'static Class,
        selector: Sel,
    ) -> Option<&'static Method> {
        self.realize(class);
        self.resolve(class, selector).map(|found| found.1)
    }

    /// Every method of the class itself, the latest list first.
    pub(crate) fn own_methods(&mut self, class: &'static Class) -> Vec<&'static Method> {
        super::link_all_classes();
        self.realize(class);
        let state = self.state(class);
        let mut methods = Vec::with_capacity(state.methods.len());
        methods.extend(state.method_lists.iter().rev().copied().flatten());
        methods
    }

    /// A method whose code starts at `address`, and its class. It searches every realized class.
    pub(crate) fn method_at(&mut self, address: usize) -> Option<(&'static Class, Sel)> {
        self.all_realized().into_iter().find_map(|class| {
            let mut methods = self.state(class).method_lists.iter().copied().flatten();
            let method =
                methods.find(|method| method.imp().is_some_and(|imp| imp as usize == address))?;
            Some((class, method.selector()))
        })
    }

    /// Adds a category's methods, which wait until the class is realized.
    pub(super) fn add_compiled_methods(
        &mut self,
        class: &'static Class,
        methods: &'static [Method],
    ) {
        // Whether they patch a built-in class must be known before any fast path runs.
        if class.has(Flags::BUILTIN) {
            self.realize(class);
        }
        if class.has(Flags::REALIZED) {
            self.add_methods(class, intern_names(methods));
        } else {
            self.state(class).method_lists.push(methods);
        }
    }

    /// Adds a method, unless the class itself has one of that name: then it gives that one.
    ///
    /// # Safety
    /// `imp` takes and returns what senders of the selector expect.
    pub(crate) unsafe fn add_method(
        &mut self,
        class: &'static Class,
        selector: Sel,
        imp: Option<Imp>,
        types: &CStr,
    ) -> Result<(), &'static Method> {
        self.own_method(class, selector).map_or(Ok(()), Err)?;
        let arena = &mut self.metadata(class).arena;
        let types = arena.text(types);
        // SAFETY: the types live as long as the method, and the caller vouches for the code.
        let method = arena.store(unsafe { Method::new(selector, types.as_ptr(), imp) });
        self.add_methods(class, std::slice::from_ref(method));
        Ok(())
    }

    /// Gives a method new code, and returns the old.
    pub(crate) fn replace_imp(&mut self, method: &'static Method, imp: Option<Imp>) -> Option<Imp> {
        let address = std::ptr::from_ref(method).addr();
        let owner = self
            .owners
            .range(..=address)
            .next_back()
            .map(|list| *list.1);
        // A method that a category hides answers nothing.
        let answering = owner.filter(|&class| {
            (self.own_method(class, method.selector())).is_some_and(|own| std::ptr::eq(own, method))
        });
        match answering {
            Some(class) => self.replace_own_imp(class, method, imp),
            None => method.swap_imp(imp),
        }
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use crate::class::{NS_OBJECT_CLASS, REGISTRY, sel};

    #[test]
    fn a_generation_follows_the_class_and_its_ancestors_alone() {
        let make = |parent| REGISTRY.lock().create_class(c"Made", Some(parent), 0);
        let parent = make(NS_OBJECT_CLASS);
        let classes = [parent, make(parent), make(parent)];
        let changed_by_adding_to = |class| {
            let before = classes.map(|class| class.method_generation());
            assert!(before[0] != before[1] && before[1] != before[2]);
            // SAFETY: the method has no code.
            let added = unsafe { REGISTRY.lock().add_method(class, sel!("added"), None, c"") };
            assert!(added.is_ok());
            [0, 1, 2].map(|index| classes[index].method_generation() != before[index])
        };
        assert_eq!(changed_by_adding_to(classes[1]), [false, true, false]);
        assert_eq!(changed_by_adding_to(parent), [true; 3]);
    }
}
