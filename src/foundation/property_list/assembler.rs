//! Making the objects of a list from its parts, which come in the order of a document.

use smallvec::SmallVec;

use super::walk::{Container, Leaf, Visitor, foreign};
use super::{DEEPEST, Mutable, TOO_DEEP};
use crate::object::{NoMemory, Object, Retained, View};
use crate::values::collection::{Array, Dictionary, Mutability};
use crate::values::data::MutableData;
use crate::values::number::Scalar;
use crate::values::string::{Str, Text};
use crate::values::{Data, Date, Error, Number, Result, null};

/// What comes next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// Outside of all containers.
    Top,
    Element,
    Key,
    Value,
}

const REMEMBERED_KEYS: usize = 32;

pub(super) struct Assembler {
    mutable: Mutable,
    /// Whether a copy may hold NSNull, which a binary list can be read with but no list is written with.
    pub(super) keeps_null: bool,
    /// The members so far of all the open containers. In a dictionary, keys and values take turns.
    members: Vec<Retained>,
    /// Each with where its members start.
    open: SmallVec<[(Container, usize); 8]>,
    /// Records repeat their keys, which can then be made and hashed once. Only text forms need it.
    keys: Option<Box<[Option<Retained<Str>>; REMEMBERED_KEYS]>>,
}

impl Assembler {
    #[inline]
    pub(super) fn new(mutable: Mutable) -> Self {
        Self {
            mutable,
            keeps_null: false,
            members: Vec::with_capacity(64),
            open: SmallVec::new(),
            keys: None,
        }
    }

    #[inline]
    pub(super) fn place(&self) -> Place {
        match self.open.last() {
            None => Place::Top,
            Some((Container::Array, _)) => Place::Element,
            Some((_, start)) if (self.members.len() - start).is_multiple_of(2) => Place::Key,
            Some(_) => Place::Value,
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.open.len()
    }

    /// Those of the innermost container.
    pub(super) fn members(&self) -> &[Retained] {
        &self.members[self.open.last().map_or(0, |open| open.1)..]
    }

    #[inline(always)]
    pub(super) fn push<T: View>(&mut self, member: Retained<T>) -> Result<()> {
        if self.members.len() == self.members.capacity() {
            self.members.try_reserve(1)?;
        }
        self.members.push(member.into_object());
        Ok(())
    }

    /// A key or a value.
    #[inline]
    pub(super) fn push_text(&mut self, text: &str) -> Result<()> {
        let make = || Ok::<_, Error>(Str::from_utf8(text.as_bytes())?.ok_or(NoMemory)?);
        let (Place::Key, bytes @ [first, .., last]) = (self.place(), text.as_bytes()) else {
            return self.push_string(make()?);
        };
        let hash = bytes.len() + 3 * usize::from(*first) + 7 * usize::from(*last);
        let slot = &mut self.keys.get_or_insert_default()[hash % REMEMBERED_KEYS];
        let known = (slot.as_ref())
            .filter(|key| matches!(key.immutable_text(), Some(Text::Ascii(own)) if own == bytes));
        let key = match known {
            Some(key) => key.clone(),
            None => slot.insert(make()?).clone(),
        };
        self.push(key)
    }

    /// A key or a value, given as an immutable string.
    #[inline]
    pub(super) fn push_string(&mut self, string: Retained<Str>) -> Result<()> {
        match self.mutable == Mutable::Leaves && self.place() != Place::Key {
            true => self.push(string.mutable_copy()?),
            false => self.push(string),
        }
    }

    pub(super) fn push_data(&mut self, bytes: &[u8]) -> Result<()> {
        match self.mutable {
            Mutable::Leaves => self.push(MutableData::new(bytes.into())?),
            _ => self.push(Data::new(bytes)?),
        }
    }

    #[inline]
    pub(super) fn begin(&mut self, container: Container) -> Result<()> {
        if self.depth() == DEEPEST {
            return Err(Error::invalid(TOO_DEEP));
        }
        self.open.push((container, self.members.len()));
        Ok(())
    }

    /// Turns the innermost container into a member of the next. No key may lack its value.
    #[inline]
    pub(super) fn end(&mut self) -> Result<()> {
        let container = self.take_container()?;
        self.push(container)
    }

    /// The same, but it is the caller's to push.
    pub(super) fn take_container(&mut self) -> Result<Retained> {
        let (container, start) = self.open.pop().expect("a container is open");
        let mutability = Mutability::mutable_if(self.mutable != Mutable::Nothing);
        let members = self.members.drain(start..);
        Ok(match container {
            Container::Array => Array::from_members(mutability, members)?.into_object(),
            Container::Dictionary => {
                Dictionary::from_pairs_keeping(mutability, true, members)?.into_object()
            }
        })
    }

    /// Forgets the innermost container.
    pub(super) fn abandon(&mut self) {
        let (_, start) = self.open.pop().expect("a container is open");
        self.members.truncate(start);
    }

    /// The root, which is complete.
    pub(super) fn finish(mut self) -> Retained {
        debug_assert!(self.open.is_empty() && self.members.len() == 1);
        self.members.pop().expect("there is a root")
    }
}

/// Makes a deep copy.
impl Visitor for Assembler {
    fn leaf(&mut self, leaf: Leaf, object: &Object) -> Result<()> {
        match leaf {
            Leaf::String(string) => self.push_string(string.copy()?),
            Leaf::Data(data) if self.mutable == Mutable::Leaves => self.push(data.mutable_copy()?),
            Leaf::Data(data) => self.push(data.copy()?),
            Leaf::Date(seconds) => self.push(Date::new(seconds)),
            Leaf::Number(number) if Number::stored(object).is_none() => {
                self.push(match number.value {
                    Scalar::Integer(integer) => Number::new(integer),
                    Scalar::Large(large) => Number::new(large),
                    Scalar::Real(real) => Number::new(real),
                })
            }
            Leaf::Number(_) | Leaf::Boolean(_) | Leaf::Uid(_) => self.push(object.retain()),
        }
    }

    fn foreign(&mut self, object: &Object) -> Result<()> {
        match self.keeps_null && object.is(null()) {
            true => self.push(object.retain()),
            false => Err(foreign(object)),
        }
    }

    fn key(&mut self, key: &Str) -> Result<()> {
        self.push(key.retain())
    }

    fn open(&mut self, container: Container, _: usize) -> Result<()> {
        self.begin(container)
    }

    fn close(&mut self, _: Container, _: usize) -> Result<()> {
        self.end()
    }
}
