//! The strong references that each live object holds, found without running any of its code.

use std::ffi::CStr;
use std::fmt;
use std::ops::Range;

use super::census::Resident;
use crate::class::{Class, Flags, Object};
use crate::object::block::Block;
use crate::object::{association, weak};

const WORD: usize = size_of::<usize>();

/// Where in its holder a reference lies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Variable(&'static CStr),
    Association,
    Capture,
    SharedVariable,
    /// So many bytes into memory of no known layout.
    Word(usize),
}

/// One kind of reference, which many objects may hold. Those with names come first in a cycle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label {
    place: Place,
    class: &'static CStr,
    /// Nothing says whether the holder owns what it points to.
    is_guess: bool,
}

impl Label {
    pub(super) fn is_guess(self) -> bool {
        self.is_guess
    }

    pub(super) fn holder(self) -> std::borrow::Cow<'static, str> {
        self.class.to_string_lossy()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.holder())?;
        match self.place {
            Place::Variable(name) => write!(out, ".{}", name.to_string_lossy()),
            Place::Association => out.write_str("[association]"),
            Place::Capture => out.write_str("[capture]"),
            Place::SharedVariable => out.write_str("[__block variable]"),
            Place::Word(offset) => write!(out, "[data+{offset}]"),
        }
    }
}

/// Each resident's references to the others, by index. No other thread may be running.
pub(super) fn graph(residents: &[Resident]) -> Vec<Vec<(Label, usize)>> {
    let index_of = |address| {
        residents
            .binary_search_by_key(&address, |resident| resident.address)
            .ok()
    };
    let references_of = |resident: &Resident| {
        let mut finder = Finder {
            class: resident.class,
            found: Vec::new(),
        };
        finder.search(object_of(resident));
        finder
            .found
            .into_iter()
            .filter_map(|(label, to)| Some((label, index_of(to)?)))
            .collect()
    };
    let mut graph: Vec<Vec<(Label, usize)>> = residents.iter().map(references_of).collect();

    // A guess is wrong if the references that are sure already account for its target's count.
    let mut unexplained: Vec<_> = residents
        .iter()
        .map(|resident| object_of(resident).root_count())
        .collect();
    for &(_, to) in graph.iter().flatten().filter(|(label, _)| !label.is_guess) {
        unexplained[to] = unexplained[to].saturating_sub(1);
    }
    for references in &mut graph {
        references.retain(|&(label, to)| !label.is_guess || unexplained[to] > 0);
    }
    graph
}

fn object_of(resident: &Resident) -> &Object {
    // SAFETY: no other thread is running, so it is as alive as when it was listed.
    unsafe { Object::from_bits(resident.address) }.expect("an object has an address")
}

struct Finder {
    class: &'static Class,
    found: Vec<(Label, usize)>,
}

impl Finder {
    fn search(&mut self, object: &Object) {
        for value in association::retained_values(object) {
            self.add(Place::Association, false, value);
        }
        if let Some(block) = object.cast::<Block>() {
            return self.search_block(block);
        }
        for class in self
            .class
            .lineage()
            .filter(|class| !class.has(Flags::BUILTIN))
        {
            self.search_variables(object, class);
        }
    }

    fn search_block(&mut self, block: &Block) {
        let Some([direct, shared]) = block.strong_captures() else {
            return self.guess(block.captures());
        };
        direct
            .into_iter()
            .for_each(|slot| self.add_slot(Place::Capture, false, slot));
        shared
            .into_iter()
            .for_each(|slot| self.add_slot(Place::SharedVariable, false, slot));
    }

    /// The part of `object` that `class` itself declares.
    fn search_variables(&mut self, object: &Object, class: &'static Class) {
        // SAFETY: a class with an instance is adopted.
        let info = unsafe { class.adopted_info() };
        let data_offset = info.data_offset.load(std::sync::atomic::Ordering::Relaxed) as usize;
        // Data that no finalizer releases owns nothing.
        if data_offset != 0 && class.has(Flags::DESTRUCTS) {
            self.guess(object.bits() + data_offset..object.bits() + class.instance_size());
        }
    }

    /// Takes each whole word of `memory` for a reference, if it points to an object.
    fn guess(&mut self, memory: Range<usize>) {
        for offset in (0..memory.len() / WORD).map(|index| index * WORD) {
            self.add_slot(Place::Word(offset), true, memory.start + offset);
        }
    }

    fn add_slot(&mut self, place: Place, is_guess: bool, slot: usize) {
        // SAFETY: the slot is a word of a live object or `__block` variable.
        let value = unsafe { std::ptr::with_exposed_provenance::<usize>(slot).read_unaligned() };
        if !(is_guess && weak::is_slot(slot, value)) {
            self.add(place, is_guess, value);
        }
    }

    fn add(&mut self, place: Place, is_guess: bool, value: usize) {
        self.found.push((
            Label {
                place,
                class: self.class.name(),
                is_guess,
            },
            value,
        ));
    }
}
