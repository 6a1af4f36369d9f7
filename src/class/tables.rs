//! Each class's methods: indexing them, finding one, and keeping caches and flags right as they change.

use std::ffi::CStr;
use std::sync::atomic::Ordering::Relaxed;

use super::cache::CacheMemory;
use super::initialize::Initialization;
use super::members::Members;
use super::protocol::Adoption;
use super::{
    Class, Flags, Imp, Method, MethodSet, NS_OBJECT, Registry, SELECTORS, Sel, late_counting,
};
use crate::sys::striped::AddressMap;

#[derive(Default)]
pub(crate) struct Tables {
    /// The class's own methods, oldest list first, with those that a category hides. Until the
    /// class is prepared, only its categories' lists, whose names are not yet interned.
    lists: Vec<&'static [Method]>,
    /// The one that answers each selector.
    methods: AddressMap<Sel, &'static Method>,
    /// Only those that are prepared.
    pub(super) subclasses: Vec<&'static Class>,
    /// Where the class is among its superclass's.
    pub(super) place: usize,
    caches: CacheMemory,
    pub(super) initialization: Initialization,
    pub(super) members: Option<Box<Members>>,
}

/// The fast path that a method of this name closes.
fn flag_for(name: &[u8]) -> Flags {
    match name {
        b"retain"
        | b"release"
        | b"retainCount"
        | b"_tryRetain"
        | b"_isDeallocating"
        | b"retainWeakReference"
        | b"allowsWeakReference" => Flags::CUSTOM_COUNTING,
        b"autorelease" => Flags::CUSTOM_COUNTING | Flags::CUSTOM_AUTORELEASE,
        b"dealloc" => Flags::CUSTOM_DEALLOC,
        b"alloc" | b"allocWithZone:" => Flags::CUSTOM_ALLOC,
        b"init" => Flags::CUSTOM_INIT,
        b"new" | b"self" | b"class" | b"isKindOfClass:" | b"respondsToSelector:" => {
            Flags::CUSTOM_QUERIES
        }
        b"isEqual:" | b"hash" => Flags::CUSTOM_EQUALITY,
        b".cxx_construct" => Flags::CONSTRUCTS,
        b".cxx_destruct" => Flags::DESTRUCTS,
        _ => Flags::NONE,
    }
}

/// The library's own values live and die the same way whatever a program does to their ancestors.
fn inherit(class: &Class, flags: Flags) {
    let lifetime = Flags::CUSTOM_COUNTING
        | Flags::CUSTOM_AUTORELEASE
        | Flags::CUSTOM_DEALLOC
        | Flags::CONSTRUCTS
        | Flags::DESTRUCTS;
    let is_sealed = class.has(Flags::BUILTIN) && class.kind() != 0;
    class.set(
        flags
            .only(Flags::INHERITED)
            .without(if is_sealed { lifetime } else { Flags::NONE }),
    );
}

impl Registry {
    #[inline]
    pub(super) fn tables(&mut self, class: &'static Class) -> &mut Tables {
        // SAFETY: the registry is locked, and stays borrowed for as long as the result.
        unsafe { &mut *self.info(class).tables.get() }.get_or_insert_default()
    }

    /// The class itself, or for a metaclass its one instance.
    pub(crate) fn instance_side(&mut self, class: &'static Class) -> &'static Class {
        // SAFETY: an info points to a class record.
        unsafe { &*self.info(class).class }
    }

    /// Prepares a class together with its metaclass, after their ancestors.
    pub(crate) fn prepare(&mut self, class: &'static Class) {
        let lineage = self.instance_side(class).lineage();
        let waiting: Vec<_> = lineage
            .take_while(|class| !class.has(Flags::PREPARED))
            .collect();
        for class in waiting.into_iter().rev() {
            let mut builtin = MethodSet::default();
            if class.has(Flags::BUILTIN) {
                self.builtins
                    .iter()
                    .filter(|entry| entry.0.is(class))
                    .for_each(|entry| entry.1(&mut builtin));
            }
            if !builtin.protocols.is_empty() {
                self.members(class)
                    .protocols
                    .extend(builtin.protocols.into_iter().map(Adoption::Named));
            }
            self.prepare_one(class, builtin.instance_methods);
            self.prepare_one(class.metaclass(), builtin.class_methods);
            class.metaclass().set(Flags::PREPARED);
            class.set(Flags::PREPARED);
        }
    }

    fn prepare_one(&mut self, class: &'static Class, builtin_methods: Vec<Method>) {
        let is_stock = self.instance_side(class).is(&NS_OBJECT);
        match class.superclass() {
            Some(superclass) => {
                if !class.has(Flags::BUILTIN) {
                    class.kind.store(
                        if class.is_meta() {
                            0
                        } else {
                            superclass.kind()
                        },
                        Relaxed,
                    );
                }
                inherit(class, superclass.flags());
            }
            // The fast paths stand in for NSObject's methods, not for another root's.
            None if !is_stock => class.set(Flags::OVERRIDES),
            None => {}
        }
        self.join_superclass(class);
        let methods = match self
            .info(class)
            .definition
            .and_then(|definition| definition.methods)
        {
            Some(list) => intern_names(list.as_slice()),
            None => builtin_methods.leak(),
        };
        let categories = std::mem::take(&mut self.tables(class).lists);
        self.index(class, methods);
        if !is_stock {
            methods
                .iter()
                .for_each(|method| self.note_override(class, method));
        }
        for methods in categories {
            self.add_methods(class, intern_names(methods));
        }
    }

    fn index(&mut self, class: &'static Class, methods: &'static [Method]) {
        if !methods.is_empty() {
            self.owners.insert(methods.as_ptr().addr(), class);
            let tables = self.tables(class);
            tables.lists.push(methods);
            tables
                .methods
                .extend(methods.iter().map(|method| (method.selector(), method)));
        }
    }

    /// For a class that is about to be freed.
    pub(super) fn disown_methods(&mut self, class: &'static Class) {
        for methods in std::mem::take(&mut self.tables(class).lists) {
            self.owners.remove(&methods.as_ptr().addr());
        }
    }

    fn note_override(&mut self, class: &'static Class, method: &Method) {
        let flag = flag_for(method.selector().name().to_bytes());
        match flag {
            Flags::NONE => return,
            Flags::CONSTRUCTS => self
                .info(class)
                .constructor
                .store(method.imp() as *mut (), Relaxed),
            Flags::DESTRUCTS => self
                .info(class)
                .destructor
                .store(method.imp() as *mut (), Relaxed),
            _ => {}
        }
        class.set(flag);
        self.family(class)
            .into_iter()
            .for_each(|member| inherit(member, flag));
    }

    /// The method that the class itself has for `selector`.
    pub(crate) fn own_method(
        &mut self,
        class: &'static Class,
        selector: Sel,
    ) -> Option<&'static Method> {
        if !class.has(Flags::PREPARED) {
            self.prepare(class);
        }
        self.tables(class).methods.get(&selector).copied()
    }

    /// The method that instances would run for `selector`.
    pub(crate) fn find_method(
        &mut self,
        class: &'static Class,
        selector: Sel,
    ) -> Option<&'static Method> {
        class
            .lineage()
            .find_map(|ancestor| self.own_method(ancestor, selector))
    }

    /// Finds the method and, unless a send must still wait for `+initialize`, caches the answer.
    pub(super) fn find_and_remember(
        &mut self,
        class: &'static Class,
        selector: Sel,
    ) -> Option<Imp> {
        let answer = self.find_method(class, selector).map(Method::imp);
        if class.has(Flags::INITIALIZED) {
            class.remember(&mut self.tables(class).caches, selector, answer);
        }
        answer
    }

    /// Every method of the class itself, the latest list first.
    pub(crate) fn own_methods(&mut self, class: &'static Class) -> Vec<&'static Method> {
        self.prepare(class);
        let tables = self.tables(class);
        let mut methods = Vec::with_capacity(tables.methods.len());
        methods.extend(tables.lists.iter().rev().copied().flatten());
        methods
    }

    /// Adds a category's methods, which wait until the class is prepared.
    pub(super) fn add_compiled_methods(
        &mut self,
        class: &'static Class,
        methods: &'static [Method],
    ) {
        if class.has(Flags::PREPARED) {
            self.add_methods(class, intern_names(methods));
        } else {
            self.tables(class).lists.push(methods);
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
        imp: Imp,
        types: &CStr,
    ) -> Result<(), &'static Method> {
        self.own_method(class, selector).map_or(Ok(()), Err)?;
        let kept = &mut self.members(class).kept;
        let types = kept.text(types);
        // SAFETY: the types live as long as the method, and the caller vouches for the code.
        let method = kept.keep(unsafe { Method::new(selector, types.as_ptr(), imp) });
        self.add_methods(class, std::slice::from_ref(method));
        Ok(())
    }

    /// Adds methods with interned names, which hide any of the same names.
    fn add_methods(&mut self, class: &'static Class, methods: &'static [Method]) {
        self.index(class, methods);
        self.methods_changed(class, methods);
    }

    /// Gives a method new code, and returns the old.
    pub(crate) fn replace_imp(&mut self, method: &'static Method, imp: Imp) -> Imp {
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

    /// As [`Self::replace_imp`], without the search for the method's class.
    pub(crate) fn replace_own_imp(
        &mut self,
        class: &'static Class,
        method: &'static Method,
        imp: Imp,
    ) -> Imp {
        let old = method.swap_imp(imp);
        self.methods_changed(class, std::slice::from_ref(method));
        old
    }

    /// Brings the class's family up to date with its new superclass.
    pub(super) fn ancestry_changed(&mut self, class: &'static Class, superclass: &Class) {
        for member in self.family(class) {
            let before = member.flags();
            inherit(member, superclass.flags());
            late_counting::notice(member, before);
            for selector in member.cached_selectors() {
                self.find_and_remember(member, selector);
            }
        }
    }

    fn methods_changed(&mut self, class: &'static Class, methods: &[Method]) {
        let before = class.flags();
        methods
            .iter()
            .for_each(|method| self.note_override(class, method));
        late_counting::notice(class, before);
        for member in self.family(class) {
            for selector in methods
                .iter()
                .map(Method::selector)
                .filter(|&selector| member.cached(selector).is_some())
            {
                self.find_and_remember(member, selector);
            }
        }
    }
}

/// Makes methods that clang emitted fit to join a class.
fn intern_names(methods: &[Method]) -> &[Method] {
    let mut selectors = SELECTORS.lock();
    methods
        .iter()
        .for_each(|method| method.intern_name(&mut selectors));
    methods
}
