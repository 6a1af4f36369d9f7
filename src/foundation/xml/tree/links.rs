//! Joining nodes, parting them, and moving between them.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::document::Document;
use super::element::Element;
use super::node::{Kind, Node};
use crate::foundation::{MethodTable, method};
use crate::object::{NoMemory, Retained, View, traced};
use crate::sys::mutex::Mutex;
use crate::values::collection::{Array, Items};
use crate::values::{Cause, Error, Result};

type List = Mutex<VecDeque<Retained<Node>>>;

/// What an element or a document holds. Other nodes have no room for it.
#[derive(Default)]
pub(super) struct Lists {
    by_role: [List; 3],
    /// Where to start renumbering one of them. It is only a hint.
    first_stale: AtomicUsize,
}
traced! { Lists { by_role } }

impl Lists {
    fn of(&self, role: Role) -> &List {
        &self.by_role[role as usize]
    }
}

/// Which of its parent's lists a node is in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Child,
    Attribute,
    Namespace,
}

/// A stop on a walk in document order. Every node has both.
pub(super) enum Visit {
    Enter(Retained<Node>),
    Leave(Retained<Node>),
}

impl Node {
    fn role(&self) -> Role {
        match self.kind() {
            Kind::Attribute => Role::Attribute,
            Kind::Namespace => Role::Namespace,
            _ => Role::Child,
        }
    }

    #[inline]
    fn lists(&self) -> Option<&Lists> {
        match self.kind() {
            Kind::Element => self.cast::<Element>().map(|element| &element.lists),
            Kind::Document => self.cast::<Document>().map(|document| &document.lists),
            _ => None,
        }
    }

    fn lists_to_edit(&self) -> Result<&Lists> {
        self.lists()
            .ok_or_else(|| Error::invalid("a node of that kind cannot hold others"))
    }

    pub(super) fn count(&self, role: Role) -> usize {
        self.lists().map_or(0, |lists| lists.of(role).lock().len())
    }

    pub(super) fn members(&self, role: Role) -> Vec<Retained<Node>> {
        self.lists().map_or_else(Vec::new, |lists| {
            lists.of(role).lock().iter().cloned().collect()
        })
    }

    /// The members one at a time, for a caller that leaves the list alone.
    #[inline]
    pub(super) fn each(&self, role: Role) -> impl Iterator<Item = Retained<Node>> {
        let list = self.lists().map(|lists| lists.of(role));
        (0..).map_while(move |index| list?.lock().get(index).cloned())
    }

    #[inline]
    pub(super) fn child(&self, index: usize) -> Option<Retained<Node>> {
        self.lists()?.of(Role::Child).lock().get(index).cloned()
    }

    fn last_child(&self) -> Option<Retained<Node>> {
        self.lists()?.of(Role::Child).lock().back().cloned()
    }

    /// Its parent, and its index there. An edit leaves the later indexes stale, and each question renumbers only
    /// as far as it needs to, so that a pass that edits as it goes takes linear time.
    pub(super) fn place(&self) -> Option<(Retained<Node>, usize)> {
        let parent = self.owner.get()?;
        let lists = parent.lists()?;
        let siblings = lists.of(self.role()).lock();
        let is_at = |&index: &usize| siblings.get(index).is_some_and(|node| node.is(self));
        let guesses = [self.index.load(Relaxed), 0, siblings.len().wrapping_sub(1)];
        let index = guesses.into_iter().find(is_at).or_else(|| {
            let start = lists.first_stale.load(Relaxed).min(siblings.len());
            ((start..siblings.len()).chain(0..start))
                .inspect(|&index| siblings[index].index.store(index, Relaxed))
                .find(is_at)
                .inspect(|&index| lists.first_stale.store(index, Relaxed))
        });
        drop(siblings);
        Some((parent, index?))
    }

    /// Itself, its parent, and so on.
    pub(super) fn lineage(&self) -> impl Iterator<Item = Retained<Node>> + use<> {
        std::iter::successors(Some(self.retain()), |node| node.owner.get())
    }

    /// Adds a node that is new, and so needs no check.
    pub(super) fn append(&self, node: Retained<Node>) -> Result<()> {
        let list = self.lists_to_edit()?.of(node.role());
        node.owner.set(Some(self));
        let mut list = list.lock();
        list.try_reserve(1).map_err(|_| NoMemory)?;
        node.index.store(list.len(), Relaxed);
        list.push_back(node);
        Ok(())
    }

    fn link(&self, list: &List, index: usize, node: &Node) -> Result<()> {
        node.index.store(index, Relaxed);
        let mut list = list.lock();
        list.try_reserve(1).map_err(|_| NoMemory)?;
        list.insert(index, node.retain());
        drop(list);
        node.owner.set(Some(self));
        Ok(())
    }

    /// Puts `nodes` in place of a range. Those in the range may be among them. If one is refused, nothing changes.
    pub(super) fn replace(
        &self,
        role: Role,
        range: Range<usize>,
        nodes: &[Retained<Node>],
    ) -> Result<()> {
        let count = self.count(role);
        if range.start > count || range.end > count {
            return Err(out_of_bounds(range.start, count));
        }
        nodes
            .iter()
            .try_for_each(|node| self.check_member(role, &range, node))?;
        let mut addresses: Vec<_> = nodes.iter().map(|node| node.bits()).collect();
        addresses.sort_unstable();
        if addresses.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid("a node cannot be added twice"));
        }
        self.check_one_root(&range, nodes)?;
        let lists = self.lists_to_edit()?;
        lists.first_stale.fetch_min(range.start, Relaxed);
        let removed: Vec<_> = lists.of(role).lock().drain(range.clone()).collect();
        removed.iter().for_each(|node| node.owner.set(None));
        (range.start..)
            .zip(nodes)
            .try_for_each(|(index, node)| self.link(lists.of(role), index, node))
    }

    fn check_member(&self, role: Role, leaving: &Range<usize>, node: &Node) -> Result<()> {
        if node.role() != role || matches!(node.kind(), Kind::Document | Kind::Invalid) {
            return Err(Error::invalid("a node of that kind cannot go there"));
        }
        if node
            .place()
            .is_some_and(|(parent, index)| !(parent.is(self) && leaving.contains(&index)))
        {
            let reason = "Cannot add a child that has a parent; detach or copy first";
            return Err(Error::new(Cause::InternalInconsistency, reason));
        }
        // An ancestor has more nodes than it is levels away, so the walk of a small node cuts the climb short.
        if (self.lineage().zip(node.walk())).any(|(outer, _)| outer.is(node)) {
            return Err(Error::invalid("a node cannot be inside itself"));
        }
        Ok(())
    }

    fn check_one_root(&self, leaving: &Range<usize>, nodes: &[Retained<Node>]) -> Result<()> {
        let elements = |nodes: &[Retained<Node>]| {
            (nodes.iter().filter(|node| node.kind() == Kind::Element)).count()
        };
        if self.kind() == Kind::Document && elements(nodes) > 0 {
            let mut children = self.members(Role::Child);
            children.drain(leaving.clone());
            if elements(&children) + elements(nodes) > 1 {
                return Err(Error::invalid("a document cannot have two root elements"));
            }
        }
        Ok(())
    }

    pub(super) fn replace_all(&self, role: Role, nodes: &[Retained<Node>]) -> Result<()> {
        self.replace(role, 0..self.count(role), nodes)
    }

    pub(super) fn push(&self, role: Role, node: &Node) -> Result<()> {
        let end = self.count(role);
        self.replace(role, end..end, &[node.retain()])
    }

    pub(super) fn detach(&self) -> Result<()> {
        self.place().map_or(Ok(()), |(parent, index)| {
            parent.replace(self.role(), one(index), &[])
        })
    }

    /// Itself and its descendants.
    pub(super) fn walk(&self) -> impl Iterator<Item = Visit> + use<> {
        let mut entering = Some(self.retain());
        let mut open: Vec<(Retained<Node>, usize)> = Vec::new();
        std::iter::from_fn(move || {
            let next = entering.take().or_else(|| {
                let (parent, passed) = open.last_mut()?;
                *passed += 1;
                parent.child(*passed - 1)
            });
            let Some(node) = next else {
                return open.pop().map(|(node, _)| Visit::Leave(node));
            };
            open.push((node.clone(), 0));
            Some(Visit::Enter(node))
        })
    }

    fn sibling(&self, offset: isize) -> Option<Retained<Node>> {
        let (parent, index) = self.place().filter(|_| self.role() == Role::Child)?;
        parent.child(index.checked_add_signed(offset)?)
    }

    fn next_node(&self) -> Option<Retained<Node>> {
        self.child(0)
            .or_else(|| self.lineage().find_map(|node| node.sibling(1)))
    }

    fn previous_node(&self) -> Option<Retained<Node>> {
        let last_inside = std::iter::successors(self.sibling(-1), |node| node.last_child()).last();
        last_inside.or_else(|| self.owner.get())
    }
}

pub(super) fn one(index: usize) -> Range<usize> {
    index..index.saturating_add(1)
}

fn out_of_bounds(index: usize, count: usize) -> Error {
    Error::new(
        Cause::Range,
        format_args!("index {index} is beyond the {count} children"),
    )
}

pub(super) fn to_array(nodes: impl IntoIterator<Item = Retained<Node>>) -> Result<Retained<Array>> {
    let mut items = Items::new();
    nodes
        .into_iter()
        .try_for_each(|node| items.add(node.into_object()))?;
    Ok(Array::new(items))
}

pub(super) fn from_array(array: Option<&Array>) -> Result<Vec<Retained<Node>>> {
    let array = array.unwrap_or(Array::empty());
    let node = |index| {
        (array.get(index)?.downcast())
            .map_err(|other| Error::invalid(format_args!("{:?} is no XML node", &*other)))
    };
    (0..array.len()).map(node).collect()
}

pub(in crate::foundation::xml) fn methods(table: &mut MethodTable<'_, Node>) {
    table
        .property("parent", |this: &Node| this.owner.get())
        .copy();
    table.property("index", |this: &Node| {
        this.place().map_or(0, |(_, index)| index)
    });
    table.property("level", |this: &Node| this.lineage().count() - 1);
    table.property("childCount", |this: &Node| this.count(Role::Child));
    let children = |this: &Node| {
        (this
            .is_container()
            .then(|| to_array(this.members(Role::Child))))
        .transpose()
    };
    table.property("children", children).copy();
    method!(table, "childAtIndex:", |this: &Node, index: usize| {
        this.child(index)
            .ok_or_else(|| out_of_bounds(index, this.count(Role::Child)))
    });
    table
        .property("previousSibling", |this: &Node| this.sibling(-1))
        .copy();
    table
        .property("nextSibling", |this: &Node| this.sibling(1))
        .copy();
    table.property("previousNode", Node::previous_node).copy();
    table.property("nextNode", Node::next_node).copy();
    method!(table, "detach", Node::detach);
}

/// For elements and documents.
pub(in crate::foundation::xml) fn editing(table: &mut MethodTable<'_, Node>) {
    method!(table, "addChild:", |this: &Node, child: Option<&Node>| {
        child.map_or(Ok(()), |child| this.push(Role::Child, child))
    });
    method!(
        table,
        "insertChild:atIndex:",
        |this: &Node, child: &Node, index: usize| {
            this.replace(Role::Child, index..index, &[child.retain()])
        }
    );
    method!(
        table,
        "insertChildren:atIndex:",
        |this: &Node, children: Option<&Array>, index: usize| {
            this.replace(Role::Child, index..index, &from_array(children)?)
        }
    );
    method!(table, "removeChildAtIndex:", |this: &Node, index: usize| {
        this.replace(Role::Child, one(index), &[])
    });
    method!(
        table,
        "replaceChildAtIndex:withNode:",
        |this: &Node, index: usize, child: &Node| {
            this.replace(Role::Child, one(index), &[child.retain()])
        }
    );
    method!(
        table,
        "setChildren:",
        |this: &Node, children: Option<&Array>| {
            this.replace_all(Role::Child, &from_array(children)?)
        }
    );
}
