//! Making the objects of a binary list.
//!
//! An entry is made at most twice, however often it is referred to. But whoever copies, compares or
//! writes the result goes through it as a tree, so the size of that tree is limited too.

use smallvec::SmallVec;

use super::{Entry, Index, Malformed, References, Table};
use crate::foundation::property_list::assembler::Assembler;
use crate::foundation::property_list::uid::Uid;
use crate::foundation::property_list::walk::{Container, walk};
use crate::foundation::property_list::{DEEPEST, Mutable, TOO_DEEP};
use crate::object::{Object, Retained, View};
use crate::values::collection::{Dictionary, Mutability, copy_of};
use crate::values::string::Str;
use crate::values::string::text::vec_with_capacity;
use crate::values::{Data, Date, Error, Number, Result, null};

/// The bytes that a value is reckoned to take. Each byte of a file allows one more value, so a
/// list that shares no container is always within the limit.
const VALUE_WEIGHT: usize = 64;
/// What sharing may add to that.
const MOST_EXPANSION: usize = 256 << 20;
/// From this length on, equal strings become one object, which spares a dictionary comparing them.
const LONG_STRING: usize = 256;

impl From<Malformed> for Error {
    #[cold]
    fn from(malformed: Malformed) -> Self {
        Self::invalid(malformed)
    }
}

pub(in crate::foundation::property_list) fn read(
    file: &[u8],
    mutable: Mutable,
) -> Result<Retained> {
    let table = Table::new(file)?;
    let limit = MOST_EXPANSION + VALUE_WEIGHT * file.len();
    let build = |mutable, weighs_leaves| Reader::new(table, mutable, weighs_leaves)?.read(limit);
    if mutable != Mutable::Leaves
        && let Some(list) = build(mutable, false)?
    {
        return Ok(list);
    }
    // What is mutable cannot be shared. It is copied only once its size is known to be fair.
    let list = build(Mutable::Nothing, mutable == Mutable::Leaves)?;
    let mut copy = Assembler::new(mutable);
    copy.keeps_null = true;
    walk(&list.expect("immutable objects can be shared"), &mut copy)?;
    Ok(copy.finish())
}

/// The extent of an entry as a tree.
#[derive(Clone, Copy)]
struct Extent {
    weight: usize,
    /// How many containers nest in it.
    height: usize,
}

/// Most entries are used once, so an object is kept only from the second use of its entry on.
#[derive(Clone, Copy)]
enum Slot {
    Unread,
    Open,
    UsedOnce,
    /// With its place in [`Reader::kept`].
    Kept(Index),
}

/// What has become of an entry.
enum Step<'a> {
    Made(Retained, Extent),
    /// A container whose members are still to be made.
    Unmade(Frame<'a>),
}

/// A container whose members are being made.
struct Frame<'a> {
    index: Index,
    is_repeated: bool,
    keys: Option<References<'a>>,
    values: References<'a>,
    /// How many of the values have been begun.
    position: usize,
    extent: Extent,
}

struct Reader<'a> {
    table: Table<'a>,
    out: Assembler,
    can_share: bool,
    weighs_leaves: bool,
    slots: Vec<Slot>,
    kept: Vec<(Retained, Extent)>,
    long_strings: Option<Retained<Dictionary>>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn new(table: Table<'a>, mutable: Mutable, weighs_leaves: bool) -> Result<Self> {
        let mut slots = vec_with_capacity(table.len())?;
        slots.resize(table.len(), Slot::Unread);
        Ok(Self {
            table,
            out: Assembler::new(mutable),
            can_share: mutable == Mutable::Nothing,
            weighs_leaves,
            slots,
            kept: Vec::new(),
            long_strings: None,
        })
    }

    /// `None` if a mutable container would be shared.
    fn read(&mut self, limit: usize) -> Result<Option<Retained>> {
        let mut outer = SmallVec::<[Frame; 8]>::new();
        let mut frame = match self.visit(self.table.top())? {
            Step::Made(leaf, _) => return Ok(Some(leaf)),
            Step::Unmade(frame) => frame,
        };
        self.begin(&frame)?;
        loop {
            let (member, extent) = if let Some(value) = frame.values.get(frame.position) {
                if let Some(key) = frame.keys.and_then(|keys| keys.get(frame.position)) {
                    self.push_key(key)?;
                }
                frame.position += 1;
                match self.visit(value)? {
                    Step::Made(member, extent) => (member, extent),
                    Step::Unmade(inner) if inner.is_repeated && !self.can_share => return Ok(None),
                    Step::Unmade(inner) => {
                        self.begin(&inner)?;
                        outer.push(std::mem::replace(&mut frame, inner));
                        continue;
                    }
                }
            } else {
                let (container, extent) = (self.end(&frame)?, frame.extent);
                let Some(parent) = outer.pop() else {
                    return Ok(Some(container));
                };
                frame = parent;
                (container, extent)
            };
            self.out.push(member)?;
            frame.extent.weight += extent.weight;
            frame.extent.height = frame.extent.height.max(extent.height + 1);
            if frame.extent.weight > limit {
                return Err(self.error(frame.index, "Shared objects expand too far"));
            }
        }
    }

    #[inline(always)]
    fn push_key(&mut self, index: Index) -> Result<()> {
        match self.visit(index)? {
            Step::Made(key, _) if Str::is_stored(&key) => self.out.push(key),
            _ => Err(self.error(index, "A key is not a string")),
        }
    }

    #[inline(always)]
    fn visit(&mut self, index: Index) -> Result<Step<'a>> {
        let is_repeated = match self.slots.get(index as usize) {
            None | Some(Slot::Unread) => false,
            Some(Slot::UsedOnce) => true,
            Some(&Slot::Kept(place)) => {
                let (object, extent) = &self.kept[place as usize];
                return Ok(Step::Made(object.clone(), *extent));
            }
            Some(Slot::Open) => return Err(self.error(index, "A container contains itself")),
        };
        let unmade = |keys, values| {
            Ok(Step::Unmade(Frame {
                index,
                is_repeated,
                keys,
                values,
                position: 0,
                extent: Extent {
                    weight: VALUE_WEIGHT,
                    height: 1,
                },
            }))
        };
        let mut size = 0;
        let leaf = match self.table.entry(index)? {
            Entry::Array(values) => return unmade(None, values),
            Entry::Dictionary { keys, values } => return unmade(Some(keys), values),
            Entry::Set(_) => return Err(self.error(index, "A property list has no sets")),
            Entry::Null => null().retain(),
            Entry::Boolean(value) => Number::boolean(value).retain().into_object(),
            Entry::Integer(value) => Number::new(value).into_object(),
            Entry::Large(value) => Number::new(value).into_object(),
            Entry::Float(value) => Number::new(value).into_object(),
            Entry::Double(value) => Number::new(value).into_object(),
            Entry::Date(seconds) => Date::new(seconds).into_object(),
            Entry::Data(bytes) => {
                size = bytes.len();
                Data::new(bytes)?.into_object()
            }
            Entry::Uid(value) => Uid::new(value).into_object(),
            Entry::String(text) => {
                size = text.len();
                match text.to_str()?.into_object() {
                    short if size < LONG_STRING => short,
                    long => self.unique(long)?,
                }
            }
        };
        let weight = VALUE_WEIGHT + if self.weighs_leaves { size } else { 0 };
        let extent = Extent { weight, height: 0 };
        self.note_use(index, is_repeated, &leaf, extent)?;
        Ok(Step::Made(leaf, extent))
    }

    #[inline(always)]
    fn note_use(
        &mut self,
        index: Index,
        is_repeated: bool,
        object: &Object,
        extent: Extent,
    ) -> Result<()> {
        self.slots[index as usize] = match is_repeated {
            true => self.keep(object, extent)?,
            false => Slot::UsedOnce,
        };
        Ok(())
    }

    #[inline(never)]
    fn keep(&mut self, object: &Object, extent: Extent) -> Result<Slot> {
        self.kept.try_reserve(1)?;
        self.kept.push((object.retain(), extent));
        Ok(Slot::Kept(self.kept.len() as Index - 1))
    }

    #[cold]
    fn unique(&mut self, string: Retained) -> Result<Retained> {
        let known =
            (self.long_strings).get_or_insert_with(|| Dictionary::empty(Mutability::Mutable, 0));
        if let Some(equal) = known.get(&string)? {
            return Ok(equal);
        }
        known.set_stored(&string, string.clone(), copy_of)?;
        Ok(string)
    }

    #[inline(always)]
    fn begin(&mut self, frame: &Frame) -> Result<()> {
        if self.out.depth() == DEEPEST {
            return Err(self.error(frame.index, TOO_DEEP));
        }
        self.slots[frame.index as usize] = Slot::Open;
        self.out.begin(match frame.keys {
            Some(_) => Container::Dictionary,
            None => Container::Array,
        })
    }

    #[inline(always)]
    fn end(&mut self, frame: &Frame) -> Result<Retained> {
        if frame.extent.height > DEEPEST {
            return Err(self.error(frame.index, TOO_DEEP));
        }
        let container = self.out.take_container()?;
        self.note_use(frame.index, frame.is_repeated, &container, frame.extent)?;
        Ok(container)
    }

    #[cold]
    fn error(&self, index: Index, problem: &'static str) -> Error {
        self.table.malformed(index, problem).into()
    }
}
