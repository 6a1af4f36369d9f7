//! The tree of prepared classes, which carries a change to a class down to its descendants.

use smallvec::SmallVec;

use super::{Class, Registry};

/// Most classes have few descendants.
pub(super) type Family = SmallVec<[&'static Class; 8]>;

impl Registry {
    /// The list that holds the class once it is prepared.
    fn siblings(&mut self, class: &Class) -> &mut Vec<&'static Class> {
        match class.superclass() {
            Some(superclass) => &mut self.tables(superclass).subclasses,
            None => &mut self.roots,
        }
    }

    pub(super) fn join_superclass(&mut self, class: &'static Class) {
        self.tables(class).place = self.siblings(class).len();
        self.siblings(class).push(class);
    }

    /// The last of its siblings takes its place.
    pub(super) fn leave_superclass(&mut self, class: &'static Class) {
        let place = self.tables(class).place;
        let siblings = self.siblings(class);
        assert!(siblings.swap_remove(place).is(class));
        if let Some(&moved) = siblings.get(place) {
            self.tables(moved).place = place;
        }
    }

    /// The class and all its prepared descendants.
    pub(super) fn family(&mut self, class: &'static Class) -> Family {
        self.with_descendants(Family::from_slice(&[class]))
    }

    /// Every prepared class and metaclass.
    pub(super) fn all_prepared(&mut self) -> Family {
        self.with_descendants(Family::from_slice(&self.roots))
    }

    fn with_descendants(&mut self, mut family: Family) -> Family {
        let mut visited = 0;
        while let Some(&member) = family.get(visited) {
            family.extend_from_slice(&self.tables(member).subclasses);
            visited += 1;
        }
        family
    }
}
