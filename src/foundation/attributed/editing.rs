//! What NSMutableAttributedString derives from its two primitives.

use std::ops::Range;

use super::storage::{Attributes, Run};
use super::{AttributedStr, ConcreteMutable, MutableAttributedStr, immutable};
use crate::foundation::binding::cluster::abstract_method;
use crate::foundation::{MethodTable, method};
use crate::object::{Object, View};
use crate::values::collection::{Dictionary, Mutability, copy_of};
use crate::values::string::Str;
use crate::values::{Error, Result, messages};

type This = MutableAttributedStr;

messages! {
    pub(super) fn replace_characters(text: &This, range: Range<usize>, string: &Str) = "replaceCharactersInRange:withString:";
    fn set_attributes(text: &This, attributes: &Dictionary, range: Range<usize>) = "setAttributes:range:";
    fn replace_with_attributed(text: &This, range: Range<usize>, other: Option<&AttributedStr>) = "replaceCharactersInRange:withAttributedString:";
    fn begin_editing(text: &This) = "beginEditing";
    fn end_editing(text: &This) = "endEditing";
}

impl This {
    /// Tells a subclass that the changes which `edit` makes belong together.
    fn editing<R>(&self, edit: impl FnOnce() -> Result<R>) -> Result<R> {
        let _alive = self.retain();
        if self.stock_storage().is_some() {
            return edit();
        }
        begin_editing(self);
        let result = edit();
        end_editing(self);
        result
    }

    fn set(&self, range: Range<usize>, attributes: Attributes) -> Result<()> {
        match self.stock_storage() {
            Some(storage) => storage.set_attributes(range, attributes),
            None => {
                set_attributes(self, &attributes, range);
                Ok(())
            }
        }
    }

    /// Applies `change` to a copy of the attributes of each run in `range`.
    fn change(
        &self,
        range: Range<usize>,
        change: impl Fn(&Dictionary) -> Result<()>,
    ) -> Result<()> {
        self.check_range(&range)?;
        self.editing(|| {
            let mut next = range.start;
            while next < range.end {
                let (attributes, run) = self.run_at(next)?;
                let (changed, end) = (
                    attributes.duplicate(Mutability::Mutable)?,
                    run.end.min(range.end),
                );
                change(&changed)?;
                self.set(next..end, changed.take_contents()?)?;
                next = end;
            }
            Ok(())
        })
    }

    pub(super) fn replace(&self, range: Range<usize>, string: &Str, runs: Vec<Run>) -> Result<()> {
        self.check_range(&range)?;
        self.editing(|| {
            let mut runs = runs.into_iter();
            match self.stock_storage() {
                Some(storage) => {
                    storage.replace(range.clone(), string, runs.next().map(|run| run.0))?
                }
                None => replace_characters(self, range.clone(), string),
            }
            runs.try_for_each(|(attributes, run)| {
                self.set(range.start + run.start..range.start + run.end, attributes)
            })
        })
    }
}

fn replace_by(this: &This, range: Range<usize>, other: Option<&AttributedStr>) -> Result<()> {
    let (string, runs) = other
        .ok_or_else(|| Error::invalid("nil argument"))?
        .snapshot()?;
    this.replace(range, &string, runs)
}

pub(super) fn methods(table: &mut MethodTable<'_, This>) {
    method!(
        table,
        "replaceCharactersInRange:withString:",
        |_: &This, _: Range<usize>, _: &Str| abstract_method::<()>()
    );
    method!(
        table,
        "setAttributes:range:",
        |_: &This, _: Option<&Dictionary>, _: Range<usize>| abstract_method::<()>()
    );
    // For a subclass to override.
    method!(table, "beginEditing" | "endEditing", |_: &This| ());
    table
        .property("mutableString", super::proxy::Proxy::of_owner)
        .strong();

    method!(
        table,
        "addAttribute:value:range:",
        |this: &This, name: &Str, value: Option<&Object>, range: Range<usize>| {
            let value = value.ok_or_else(|| Error::invalid("nil value"))?;
            this.change(range, |attributes| {
                attributes.set(name, value.retain(), copy_of)
            })
        }
    );
    method!(
        table,
        "addAttributes:range:",
        |this: &This, added: &Dictionary, range: Range<usize>| {
            let (names, values) = added.keys_and_values()?;
            this.change(range, |attributes| attributes.set_all(&names, &values))
        }
    );
    method!(
        table,
        "removeAttribute:range:",
        |this: &This, name: &Str, range: Range<usize>| {
            this.change(range, |attributes| attributes.remove(name).map(drop))
        }
    );
    method!(
        table,
        "replaceCharactersInRange:withAttributedString:",
        replace_by
    );
    method!(
        table,
        "insertAttributedString:atIndex:",
        |this: &This, other: Option<&AttributedStr>, index: usize| {
            replace_with_attributed(this, index..index, other)
        }
    );
    method! { table, "appendAttributedString:", |this: &This, other: Option<&AttributedStr>| {
        let end = this.len();
        replace_with_attributed(this, end..end, other)
    }}
    method! { table, "setAttributedString:", |this: &This, other: Option<&AttributedStr>| {
        replace_with_attributed(this, 0..this.len(), other)
    }}
    method!(
        table,
        "deleteCharactersInRange:",
        |this: &This, range: Range<usize>| { replace_characters(this, range, &Str::empty()) }
    );
}

pub(super) fn primitives(table: &mut MethodTable<'_, ConcreteMutable>) {
    method!(
        table,
        "replaceCharactersInRange:withString:",
        |this: &ConcreteMutable, range: Range<usize>, string: &Str| {
            this.retain().storage.replace(range, string, None)
        }
    );
    method!(
        table,
        "setAttributes:range:",
        |this: &ConcreteMutable, attributes: Option<&Dictionary>, range: Range<usize>| {
            this.retain()
                .storage
                .set_attributes(range, immutable(attributes)?)
        }
    );
}
