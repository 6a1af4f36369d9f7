//! Copying and comparing whole trees.

use super::document::Document;
use super::links::{Role, Visit};
use super::node::{Kind, Node};
use crate::foundation::{ClassOf, MethodTable, method};
use crate::object::{NoMemory, Retained};
use crate::values::abi::Zone;
use crate::values::string::Str;
use crate::values::{Equality, Result, hash_bytes};

/// Names and values, sorted.
type Pairs = Vec<(String, String)>;

impl Node {
    /// Without its children.
    fn copy_alone(&self) -> Result<Retained<Node>> {
        let copy = ClassOf::of(self).alloc().ok_or(NoMemory)?;
        copy.leaf_kind.set(self.leaf_kind.get());
        copy.options.set(self.options.get());
        for (field, original) in [(&copy.name, &self.name), (&copy.uri, &self.uri)] {
            original
                .get()
                .map_or(Ok(()), |text| field.set(Some(&text)))?;
        }
        if let Some(value) = self.value.get() {
            copy.value.set(Some(value));
        }
        for role in [Role::Attribute, Role::Namespace] {
            self.each(role)
                .try_for_each(|member| copy.append(member.copy_alone()?))?;
        }
        if let Some((copy, original)) = copy.cast::<Document>().zip(self.cast::<Document>()) {
            copy.copy_prolog(original)?;
        }
        Ok(copy)
    }

    fn copy_tree(&self) -> Result<Option<Retained<Node>>> {
        let (mut open, mut finished) = (Vec::new(), None);
        for visit in self.walk() {
            match visit {
                Visit::Enter(node) => open.push(node.copy_alone()?),
                Visit::Leave(_) => match (open.pop(), open.last()) {
                    (Some(child), Some(parent)) => parent.append(child)?,
                    (root, _) => finished = root,
                },
            }
        }
        Ok(finished)
    }

    /// All that equality looks at, but for the children. The order of attributes means nothing in XML.
    fn essence(&self) -> (Kind, String, String, [Pairs; 2]) {
        let pairs = [Role::Attribute, Role::Namespace].map(|role| {
            let pair = |member: &Retained<Node>| (member.plain_name(), member.plain_value());
            let mut pairs: Pairs = self.members(role).iter().map(pair).collect();
            pairs.sort_unstable();
            pairs
        });
        (self.kind(), self.plain_name(), self.plain_value(), pairs)
    }

    /// Whether the essences are equal as they stand, which takes no copying or sorting.
    fn is_evidently_like(&self, other: &Self) -> bool {
        let same = |own: Option<Retained<Str>>, other: Option<Retained<Str>>| match (own, other) {
            (Some(own), Some(other)) => own.equals(&other),
            (own, other) => own.is_none() && other.is_none(),
        };
        self.kind() == other.kind()
            && same(self.visible_name(), other.visible_name())
            && same(self.own_text(), other.own_text())
            && [Role::Attribute, Role::Namespace].into_iter().all(|role| {
                let mut others = other.each(role);
                self.each(role).all(|own| {
                    others
                        .next()
                        .is_some_and(|other| own.is_evidently_like(&other))
                }) && others.next().is_none()
            })
    }
}

impl Equality for Node {
    fn equals(&self, other: &Self) -> Result<bool> {
        // Walks that agree at every stop end together.
        Ok(self.walk().zip(other.walk()).all(|visits| match visits {
            (Visit::Enter(own), Visit::Enter(other)) => {
                own.is_evidently_like(&other) || own.essence() == other.essence()
            }
            (Visit::Leave(_), Visit::Leave(_)) => true,
            _ => false,
        }))
    }

    fn hash(&self) -> usize {
        hash_bytes((self.plain_name() + &self.plain_value()).as_bytes())
    }
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Node>) {
    table.adopts(&[c"NSCopying"]);
    method!(table, "copyWithZone:", |this: &Node, _: Zone| this
        .copy_tree());
    table.equality(None);
}
