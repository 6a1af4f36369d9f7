//! Which weak slots point to each object.

use smallvec::SmallVec;

use crate::sys::heap::Note;
use crate::sys::striped::{AddressMap, Hidden, address_map, remove_and_trim, striped};

/// A search through this many slots is faster than hashing, and they fit a cache line.
const MOST_SEARCHED: usize = if cfg!(tiny) { 2 } else { 6 };

/// The slots that point to one object, in a word: 0 for none, or one hidden slot, which is odd, or
/// else a boxed [`Several`].
#[derive(Default)]
#[repr(transparent)]
pub(super) struct Referrers(usize);

enum Several {
    Few(SmallVec<[Hidden; MOST_SEARCHED]>),
    Many(AddressMap<Hidden, ()>),
}

impl Referrers {
    #[inline(always)]
    fn only(&self) -> Option<Hidden> {
        (self.0 % 2 == 1).then(|| Hidden::new(!self.0))
    }

    #[inline(always)]
    fn several(&mut self) -> Option<&mut Several> {
        let several = self.only().is_none().then_some(self.0)?;
        // SAFETY: an even word is null or the box.
        unsafe { std::ptr::with_exposed_provenance_mut::<Several>(several).as_mut() }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, slot: Hidden) {
        // A packed structure can put a slot at an odd address.
        if self.0 == 0 && slot.address().is_multiple_of(2) {
            self.0 = !slot.address();
        } else {
            self.add_another(slot);
        }
    }

    #[inline(never)]
    fn add_another(&mut self, slot: Hidden) {
        match self.several() {
            Some(Several::Few(few)) if few.len() < MOST_SEARCHED => few.push(slot),
            Some(Several::Many(many)) => _ = many.insert(slot, ()),
            _ => self.grow_and_add(slot),
        }
    }

    #[inline(never)]
    fn grow_and_add(&mut self, slot: Hidden) {
        if let Some(several) = self.several() {
            let mut many = address_map();
            many.reserve(2 * MOST_SEARCHED);
            several.each(|listed| _ = many.insert(listed, ()));
            many.insert(slot, ());
            *several = Several::Many(many);
        } else {
            let mut few = SmallVec::new();
            self.each(|listed| few.push(listed));
            few.push(slot);
            self.0 = Box::into_raw(Box::new(Several::Few(few))).expose_provenance();
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, slot: Hidden) {
        if self.only() == Some(slot) {
            self.0 = 0;
        } else {
            self.remove_another(slot);
        }
    }

    #[inline(never)]
    fn remove_another(&mut self, slot: Hidden) {
        match self.several() {
            Some(Several::Few(few)) => {
                // The latest to be listed tend to be the first to go.
                if let Some(index) = few.iter().rposition(|listed| *listed == slot) {
                    few.swap_remove(index);
                }
                if let [last] = few[..] {
                    *self = Self::default();
                    self.add(last);
                }
            }
            Some(Several::Many(many)) => _ = remove_and_trim(many, slot),
            None => {}
        }
    }

    #[inline(always)]
    pub(super) fn each(&mut self, mut visit: impl FnMut(Hidden)) {
        if let Some(slot) = self.only() {
            visit(slot);
        } else if let Some(several) = self.several() {
            several.each(visit);
        }
    }

    pub(super) fn contains(&mut self, slot: Hidden) -> bool {
        match self.several() {
            Some(Several::Few(few)) => few.contains(&slot),
            Some(Several::Many(many)) => many.contains_key(&slot),
            None => self.only() == Some(slot),
        }
    }
}

impl Drop for Referrers {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(several) = self.several() {
            // SAFETY: that is the box, which only this word refers to.
            drop(unsafe { Box::from_raw(several) });
        }
    }
}

impl Several {
    #[inline(always)]
    fn each(&self, visit: impl FnMut(Hidden)) {
        match self {
            Self::Few(few) => few.iter().copied().for_each(visit),
            Self::Many(many) => many.keys().copied().for_each(visit),
        }
    }
}

/// The referrers of one stripe's objects. Those of a cell are in its [`Note`], which this lock guards
/// since a page has one stripe. Only the other objects are hashed.
pub(in crate::object) struct Table(AddressMap<Hidden, Referrers>);

striped! {
    pub(in crate::object) static REFERRERS: Table = Table(address_map());
}

#[inline(always)]
fn in_note(word: &mut usize) -> &mut Referrers {
    // SAFETY: it is a transparent wrapper, and no other table uses the notes.
    unsafe { &mut *std::ptr::from_mut(word).cast() }
}

/// Each method takes the address of a live object of this stripe.
impl Table {
    #[inline(always)]
    fn note(&mut self, address: usize) -> Option<Note> {
        // SAFETY: the object is live, and the stripe is locked for as long as a result is borrowed.
        unsafe { Note::of(address) }
    }

    #[inline(always)]
    pub(super) fn find(&mut self, address: usize) -> Option<&mut Referrers> {
        match self.note(address) {
            Some(note) => note.find().map(in_note),
            None => self.find_hashed(address),
        }
    }

    #[inline(always)]
    pub(super) fn find_or_add(&mut self, address: usize) -> &mut Referrers {
        match self.note(address) {
            Some(note) => in_note(note.find_or_add()),
            None => self.find_or_add_hashed(address),
        }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, address: usize) -> Option<Referrers> {
        match self.note(address) {
            Some(note) => note.find().map(in_note).map(std::mem::take),
            None => self.take_hashed(address),
        }
    }

    #[cold]
    fn find_hashed(&mut self, address: usize) -> Option<&mut Referrers> {
        self.0.get_mut(&Hidden::new(address))
    }

    #[cold]
    fn find_or_add_hashed(&mut self, address: usize) -> &mut Referrers {
        self.0.entry(Hidden::new(address)).or_default()
    }

    #[cold]
    fn take_hashed(&mut self, address: usize) -> Option<Referrers> {
        remove_and_trim(&mut self.0, Hidden::new(address))
    }

    /// Empties the table, and says whether it was empty already.
    #[cfg(loom)]
    pub(in crate::object) fn reset(&mut self) -> bool {
        self.0.drain().count() == 0
    }
}
