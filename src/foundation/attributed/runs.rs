//! A sequence of runs, each a length and a value, in which any lookup or edit takes logarithmic time.
//!
//! It is a treap: a search tree by position that is also a heap by pseudo-random priority. A node
//! knows only the length of its subtree, so an edit moves no other run. Nothing here drops a value:
//! an edit hands back what it took out.

use std::ops::Range;

use crate::object::{Trace, Tracer};
use crate::values::hash_word;

pub(super) struct Runs<V> {
    root: Tree<V>,
    /// Counts the edits, and seeds the priorities.
    version: u64,
}

type Tree<V> = Option<Box<Node<V>>>;

struct Node<V> {
    value: V,
    /// Never 0.
    length: usize,
    /// With those of both subtrees.
    total: usize,
    priority: usize,
    left: Tree<V>,
    right: Tree<V>,
}

/// The values that an edit took out, for the caller to drop when that is safe.
#[must_use]
pub(super) struct Removed<V>((Option<V>, Tree<V>));

fn total<V>(tree: &Tree<V>) -> usize {
    tree.as_ref().map_or(0, |node| node.total)
}

fn summed<V>(mut node: Box<Node<V>>) -> Tree<V> {
    node.total = total(&node.left) + node.length + total(&node.right);
    Some(node)
}

fn join<V>(left: Tree<V>, right: Tree<V>) -> Tree<V> {
    match (left, right) {
        (Some(mut left), Some(right)) if left.priority > right.priority => {
            left.right = join(left.right.take(), Some(right));
            summed(left)
        }
        (left @ Some(_), Some(mut right)) => {
            right.left = join(left, right.left.take());
            summed(right)
        }
        (left, right) => left.or(right),
    }
}

/// The runs that start before `index`, and the others.
fn split<V>(tree: Tree<V>, index: usize) -> (Tree<V>, Tree<V>) {
    let Some(mut node) = tree else {
        return (None, None);
    };
    let start = total(&node.left);
    let outside;
    if index <= start {
        (outside, node.left) = split(node.left.take(), index);
        (outside, summed(node))
    } else {
        (node.right, outside) = split(node.right.take(), index.saturating_sub(start + node.length));
        (summed(node), outside)
    }
}

/// Puts a lone node between the runs that meet at `index`.
fn insert<V>(mut tree: &mut Tree<V>, mut index: usize, mut new: Box<Node<V>>) {
    while tree
        .as_ref()
        .is_some_and(|node| node.priority > new.priority)
    {
        let node = tree.as_mut().expect("it has a priority");
        node.total += new.length;
        let start = total(&node.left);
        if index <= start {
            tree = &mut node.left;
        } else {
            index -= start + node.length;
            tree = &mut node.right;
        }
    }
    (new.left, new.right) = split(tree.take(), index);
    *tree = summed(new);
}

impl<V> Default for Runs<V> {
    fn default() -> Self {
        Self {
            root: None,
            version: 0,
        }
    }
}

impl<V: Clone> Runs<V> {
    pub(super) fn len(&self) -> usize {
        total(&self.root)
    }

    pub(super) fn version(&self) -> u64 {
        self.version
    }

    /// The run that holds `index`.
    pub(super) fn at(&self, index: usize) -> Option<(&V, Range<usize>)> {
        let (mut node, mut offset) = (self.root.as_deref()?, 0);
        loop {
            let start = offset + total(&node.left);
            if index < start {
                node = node.left.as_deref()?;
            } else if index < start + node.length {
                return Some((&node.value, start..start + node.length));
            } else {
                (node, offset) = (node.right.as_deref()?, start + node.length);
            }
        }
    }

    /// Puts one run, or none if `length` is 0, in the place of `range`, which lies within the runs.
    pub(super) fn replace(&mut self, range: Range<usize>, length: usize, value: V) -> Removed<V> {
        let Range { start, mut end } = range;
        self.version += 1;
        // The runs at the two ends shrink to what they keep, which leaves only whole runs to take out.
        match self.at(start) {
            Some((_, run)) if run == range && length > 0 => {
                let old = std::mem::replace(self.resize(run, length), value);
                return Removed((Some(old), None));
            }
            Some((first, run)) if run.start < start => {
                let tail = (run.end > end).then(|| (first.clone(), run.end - end));
                end -= run.end.min(end) - start;
                self.resize(run.clone(), start - run.start);
                if let Some((first, length)) = tail {
                    self.add(start, length, first);
                }
            }
            _ => {}
        }
        if start < end
            && let Some((_, run)) = self.at(end).filter(|(_, run)| run.start < end)
        {
            self.resize(run.clone(), run.end - end);
            end = run.start;
        }
        let mut removed = None;
        if start < end {
            let (before, rest) = split(self.root.take(), start);
            let after;
            (removed, after) = split(rest, end - start);
            self.root = join(before, after);
        }
        if length == 0 {
            return Removed((Some(value), removed));
        }
        self.add(start, length, value);
        Removed((None, removed))
    }

    /// Makes a new run between those that meet at `index`.
    fn add(&mut self, index: usize, length: usize, value: V) {
        self.version += 1;
        let node = Node {
            value,
            length,
            total: length,
            priority: hash_word(hash_word(self.version) as u64),
            left: None,
            right: None,
        };
        insert(&mut self.root, index, Box::new(node));
    }

    /// Gives the run at exactly `run` a new length.
    fn resize(&mut self, run: Range<usize>, length: usize) -> &mut V {
        let (mut tree, mut index) = (&mut self.root, run.start);
        loop {
            let node = tree.as_deref_mut().expect("the run is in the tree");
            node.total = node.total - run.len() + length;
            let start = total(&node.left);
            if index == start {
                node.length = length;
                return &mut node.value;
            } else if index < start {
                tree = &mut node.left;
            } else {
                index -= start + node.length;
                tree = &mut node.right;
            }
        }
    }
}

impl<V: Trace> Trace for Runs<V> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.root.trace(tracer);
    }
}

impl<V: Trace> Trace for Node<V> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.left.trace(tracer);
        self.value.trace(tracer);
        self.right.trace(tracer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn depth<V>(tree: &Tree<V>) -> usize {
        tree.as_ref()
            .map_or(0, |node| 1 + depth(&node.left).max(depth(&node.right)))
    }

    #[test]
    fn edits_agree_with_a_vector() {
        let (mut runs, mut model) = (Runs::default(), Vec::new());
        let mut state = 1_usize;
        let mut random = |limit: usize| {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            (state >> 33) % (limit + 1)
        };
        for step in 0..2000 {
            let start = random(model.len());
            let (range, length) = (
                start..start + random((model.len() - start).min(4)),
                random(4),
            );
            drop(runs.replace(range.clone(), length, step));
            model.splice(range, vec![step; length]);
            assert_eq!(runs.len(), model.len());
            for (index, expected) in model.iter().enumerate() {
                let (value, run) = runs.at(index).unwrap();
                assert!(value == expected && run.contains(&index));
            }
        }
    }

    #[test]
    fn appending_keeps_the_tree_shallow() {
        let mut runs = Runs::default();
        (0..50_000).for_each(|end| drop(runs.replace(end..end, 1, ())));
        assert!(depth(&runs.root) < 80);
    }
}
