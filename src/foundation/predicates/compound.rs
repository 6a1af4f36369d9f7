//! NSCompoundPredicate.

use std::sync::OnceLock;

use super::predicate::Predicate;
use super::scope::Scope;
use super::{already_initialized, array_of, list_of, room, uninitialized};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::{OpenClass, Retained, Strong, View, class, traced};
use crate::values::collection::Array;
use crate::values::{Error, Result, equal, hash, hash_word, messages};

class! {
    pub(crate) struct CompoundPredicate("NSCompoundPredicate"): Predicate {
        parts: OnceLock<Compound>,
        /// The terms as an array, once that has been asked for.
        subpredicates: Strong<Array>,
    }
}

/// With the values of `NSCompoundPredicateType`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Connective {
    Not,
    And,
    Or,
}

pub(crate) struct Compound {
    pub(super) connective: Connective,
    /// A negation has exactly one.
    pub(super) terms: Vec<Retained<Predicate>>,
}
traced! { Compound { terms } }

impl Compound {
    pub(super) fn into_predicate(self) -> Retained<Predicate> {
        let predicate = CompoundPredicate::allocate();
        predicate.parts.get_or_init(|| self);
        predicate.upcast()
    }

    pub(super) fn holds(&self, scope: &Scope) -> Result<bool> {
        let _room = room()?;
        // A term with this answer settles the whole.
        let decisive = self.connective != Connective::And;
        for term in &self.terms {
            if term.holds(scope)? == decisive {
                return Ok(self.connective == Connective::Or);
            }
        }
        Ok(self.connective != Connective::Or)
    }

    pub(super) fn substituted(&self, scope: &Scope) -> Result<Self> {
        let terms = self.terms.iter().map(|term| term.substituted(scope));
        Ok(Self {
            connective: self.connective,
            terms: terms.collect::<Result<_>>()?,
        })
    }

    pub(super) fn equals(&self, other: &Self) -> bool {
        (self.connective, self.terms.len()) == (other.connective, other.terms.len())
            && (self.terms.iter().zip(&other.terms)).all(|(own, other)| equal(own, other))
    }

    /// It leaves out the terms that are compounds too, and so never recurses.
    pub(super) fn hash(&self) -> usize {
        let simple = self
            .terms
            .iter()
            .filter(|term| term.cast::<CompoundPredicate>().is_none());
        simple.fold(self.connective as usize, |all, term| {
            hash_word((all ^ hash(term)) as u64)
        })
    }
}

impl CompoundPredicate {
    #[inline]
    pub(super) fn parts(&self) -> Result<&Compound> {
        self.parts.get().ok_or_else(uninitialized)
    }
}

pub(super) fn init(
    this: Retained<CompoundPredicate>,
    kind: usize,
    terms: Option<&Array>,
) -> Result<Retained<CompoundPredicate>> {
    let terms = list_of(terms)?;
    let connective = match kind {
        0 if terms.len() == 1 => Connective::Not,
        0 => {
            return Err(Error::invalid(
                "a NOT predicate takes exactly one subpredicate",
            ));
        }
        1 => Connective::And,
        2 => Connective::Or,
        _ => {
            return Err(Error::invalid(format_args!(
                "unknown compound predicate type {kind}"
            )));
        }
    };
    (this.parts.set(Compound { connective, terms })).map_err(|_| already_initialized())?;
    Ok(this)
}

pub(super) fn methods(table: &mut MethodTable<'_, CompoundPredicate>) {
    type Instance = Retained<CompoundPredicate>;
    type Subclass = ClassOf<CompoundPredicate>;
    messages! {
        fn send_init(this: Instance, kind: usize, terms: Option<&Array>) -> Option<Instance> = "initWithType:subpredicates:";
    }
    fn create(class: Subclass, connective: Connective, terms: Option<&Array>) -> Option<Instance> {
        send_init(class.alloc()?, connective as usize, terms)
    }
    method!(table, "initWithType:subpredicates:", init);
    class_method!(
        table,
        "andPredicateWithSubpredicates:",
        |class: Subclass, terms: Option<&Array>| { create(class, Connective::And, terms) }
    );
    class_method! { table, "orPredicateWithSubpredicates:", |class: Subclass, terms: Option<&Array>| {
        create(class, Connective::Or, terms)
    }}
    class_method!(
        table,
        "notPredicateWithSubpredicate:",
        |class: Subclass, term: &Predicate| {
            create(class, Connective::Not, Some(&array_of(&[term.retain()])))
        }
    );
    table.property("compoundPredicateType", |this: &CompoundPredicate| {
        this.parts().map(|parts| parts.connective as usize)
    });
    let terms = |this: &CompoundPredicate| {
        if this.subpredicates.get().is_none() {
            this.subpredicates.set(Some(array_of(&this.parts()?.terms)));
        }
        Result::Ok(this.subpredicates.get())
    };
    table.property("subpredicates", terms).copy();
}
