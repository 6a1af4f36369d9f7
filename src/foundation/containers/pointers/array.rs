//! NSPointerArray. It may hold NULL, and a weak element becomes that.

use std::cell::OnceCell;

use super::functions::PointerFunctions;
use super::item::{Item, Peeked, Word};
use super::policy::{Policy, options};
use super::tables::fill;
use crate::foundation::collection::for_in::State;
use crate::foundation::{ClassOf, MethodTable, class_method, factories, method};
use crate::object::{Object, OpenClass, Retained, Trace, Tracer, class};
use crate::sys::stack;
use crate::values::abi::Zone;
use crate::values::collection::{Array, Deque, Full, KeepAlive, Store, beyond_bounds, too_deep};
use crate::values::{Equality, Result, messages};

class! {
    pub(crate) struct PointerArray("NSPointerArray"): Object {
        items: Store<Deque<Item>>,
        /// Without one it holds objects strongly.
        pub(super) policy: OnceCell<Policy>,
    }
}

impl Trace for Store<Deque<Item>> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        // SAFETY: a tracer sends no message.
        (unsafe { self.borrow() }.iter()).for_each(|item| item.trace(tracer));
    }
}

impl PointerArray {
    #[inline(always)]
    pub(super) fn policy(&self) -> &Policy {
        self.policy.get().unwrap_or(&Policy::STRONG_OBJECTS)
    }

    /// `look` runs no user code.
    #[inline(always)]
    fn read<R>(&self, look: impl FnOnce(&Deque<Item>) -> R) -> R {
        // SAFETY: the borrow ends with the call, which cannot reach the store.
        look(unsafe { self.items.borrow() })
    }

    /// `change` runs no user code, so it returns what it removes.
    #[inline(always)]
    fn write<R>(&self, change: impl FnOnce(&mut Deque<Item>) -> R) -> R {
        // SAFETY: the borrow ends with the call, which cannot reach the store.
        change(unsafe { self.items.borrow_mut() })
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.read(|items| items.len())
    }

    #[inline(always)]
    fn peek(&self, index: usize) -> Option<Peeked> {
        self.read(|items| items.get(index).map(Item::peek))
    }

    /// The pointer at +0, unless the index is beyond the end.
    #[inline(always)]
    fn lend(&self, index: usize) -> Option<Word> {
        // SAFETY: nothing has run since it was read.
        Some(unsafe { self.peek(index)?.lend() }.unwrap_or_default())
    }

    /// All the items, none of them weak.
    pub(super) fn strong_items(&self) -> Vec<Item> {
        self.each_strong_item().collect()
    }

    #[inline]
    fn each_strong_item(&self) -> impl Iterator<Item = Item> {
        let item = |index| {
            Some(
                // SAFETY: nothing has run since it was read.
                unsafe { self.peek(index)?.to_item() }
                    .strengthen()
                    .unwrap_or(Item::NULL),
            )
        };
        (0..self.len()).map_while(item)
    }

    #[inline]
    fn check(&self, index: usize) -> Result<()> {
        if index < self.len() {
            Ok(())
        } else {
            Err(self.beyond(index))
        }
    }

    #[cold]
    fn beyond(&self, index: usize) -> crate::values::Error {
        beyond_bounds(format_args!("index {index}"), self.len())
    }

    /// At `index`, or else at the end.
    #[inline(always)]
    pub(super) fn insert(&self, word: Word, index: Option<usize>) -> Result<()> {
        let check = || match index {
            Some(index) if index > self.len() => Err(self.beyond(index)),
            _ => Ok(index.unwrap_or(self.len())),
        };
        // The first check leaves a refused pointer to its caller. Acquiring it may change the array.
        check()?;
        let _alive = self.policy().guard(self, word);
        let item = self.policy().acquire(self, word)?;
        let inserted = match index {
            None => self.write(
                #[inline(always)]
                |items| items.push(item),
            ),
            Some(_) => check().map(|index| self.write(|items| items.insert(index, item)))?,
        };
        Ok(inserted.map_err(|_| Full)?)
    }

    fn replace(&self, index: usize, word: Word) -> Result<()> {
        self.check(index)?;
        // Giving up the old pointer would free the new one.
        if self.policy().takes_over() && self.read(|items| items[index].word() == word) {
            return Ok(());
        }
        let _alive = self.policy().guard(self, word);
        let item = self.policy().acquire(self, word)?;
        self.check(index)
            .map(|()| drop(self.write(|items| items.set(index, item))))
    }

    fn resize(&self, count: usize) -> Result<()> {
        let (len, mut other) = (self.len(), Deque::new());
        other.reserve(count.saturating_sub(len))?;
        (len..count).for_each(|_| other.push_reserved(Item::NULL));
        Ok(self.write(|items| items.splice(count.min(len)..len, &mut other))?)
    }

    fn compact(&self) -> Result<()> {
        let mut removed = Deque::new();
        Ok(self.write(|items| {
            let nulls = (0..items.len()).filter(|&index| items[index].word() == Word::NULL);
            let runs = Vec::from_iter(nulls.map(|index| index..index + 1));
            items.remove_runs(&runs, &mut removed)
        })?)
    }

    fn duplicate(&self) -> Result<Retained<Self>> {
        let (copy, policy) = (Self::allocate(), *self.policy());
        _ = copy.policy.set(policy);
        let items = Deque::collect(
            (self.strong_items().into_iter()).map(|item| policy.duplicate(&copy, item)),
        )?;
        copy.write(|empty| empty.replace(items));
        Ok(copy)
    }
}

impl Equality for PointerArray {
    fn equals(&self, other: &Self) -> Result<bool> {
        let _room = stack::room().ok_or_else(too_deep)?;
        let (_alive, policy) = ([KeepAlive::new(self), KeepAlive::new(other)], self.policy());
        Ok(self.len() == other.len()
            && policy.is_like(other.policy())
            && (self.each_strong_item().zip(other.each_strong_item()))
                .all(|(first, second)| policy.are_equal(self, first.word(), second.word())))
    }

    fn hash(&self) -> usize {
        self.len()
    }
}

type Made = Option<Retained<PointerArray>>;

messages! {
    fn init(this: Retained<PointerArray>, options: usize) -> Made = "initWithOptions:";
}

pub(crate) fn methods(table: &mut MethodTable<'_, PointerArray>) {
    table.adopts(&[c"NSCopying", c"NSFastEnumeration"]);
    table.equality(None);
    method!(
        table,
        "initWithOptions:",
        |this: Retained<PointerArray>, options: usize| {
            Policy::from_options(options)
                .map(|policy| _ = this.policy.set(policy))
                .map(|()| this)
        }
    );
    method!(
        table,
        "initWithPointerFunctions:",
        |this: Retained<PointerArray>, functions: &PointerFunctions| {
            _ = this.policy.set(functions.policy.get());
            this
        }
    );
    factories! { table, PointerArray;
        "pointerArrayWithOptions:" => "initWithOptions:" (options: usize);
        "pointerArrayWithPointerFunctions:" => "initWithPointerFunctions:" (functions: &PointerFunctions);
    }
    class_method!(
        table,
        "strongObjectsPointerArray" | "pointerArrayWithStrongObjects",
        |class: ClassOf<PointerArray>| init(class.alloc()?, options::STRONG)
    );
    class_method!(
        table,
        "weakObjectsPointerArray" | "pointerArrayWithWeakObjects",
        |class: ClassOf<PointerArray>| init(class.alloc()?, options::WEAK)
    );
    method!(table, "copyWithZone:", |this: &PointerArray, _: Zone| this
        .duplicate());
    (table.property("pointerFunctions", |this: &PointerArray| {
        PointerFunctions::new(this.policy())
    }))
    .copy();

    table
        .property("count", PointerArray::len)
        .setter(PointerArray::resize);
    (table.property("allObjects", |this: &PointerArray| {
        this.policy().objects(this.strong_items()).map(Array::new)
    }))
    .copy();
    method!(
        table,
        "pointerAtIndex:",
        |this: &PointerArray, index: usize| this.lend(index).ok_or_else(|| this.beyond(index))
    );
    method!(table, "addPointer:", |this: &PointerArray, word: Word| this
        .insert(word, None));
    method!(
        table,
        "insertPointer:atIndex:",
        |this: &PointerArray, word: Word, index: usize| this.insert(word, Some(index))
    );
    method!(
        table,
        "replacePointerAtIndex:withPointer:",
        PointerArray::replace
    );
    method!(
        table,
        "removePointerAtIndex:",
        |this: &PointerArray, index: usize| {
            (this.check(index)).map(|()| drop(this.write(|items| items.remove(index))))
        }
    );
    method!(table, "compact", PointerArray::compact);
    method!(
        table,
        "countByEnumeratingWithState:objects:count:",
        |this: &PointerArray, state: &mut State, buffer: *mut *mut Object, capacity: usize| {
            let index = state.position_for(buffer, this.read(Deque::version_word));
            fill(buffer, capacity, || {
                this.lend(*index).inspect(|_| *index += 1)
            })
        }
    );
}
