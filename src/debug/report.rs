//! The live-object report: counts and bytes by class, then the retain cycles among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use super::census::{self, Resident};
use super::cycles::{self, Cycle};
use super::references::{self, Label};
use crate::sys::thread;

/// A longer cycle is cut short, after runs of one step have been folded.
const MOST_STEPS: usize = 24;

pub(crate) fn write(out: &mut impl Write) -> io::Result<()> {
    out.write_all(classes(&census::residents()).as_bytes())?;
    let mut write_cycles = || out.write_all(retain_cycles().as_bytes());
    if thread::is_alone() {
        write_cycles()
    } else {
        in_snapshot(write_cycles)
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn classes(residents: &[Resident]) -> String {
    let mut totals = BTreeMap::<_, (usize, usize)>::new();
    for resident in residents {
        let (count, bytes) = totals.entry(resident.class.name()).or_default();
        *count += 1;
        *bytes += resident.size;
    }
    let mut rows: Vec<_> = totals.into_iter().collect();
    rows.sort_by_key(|&(_, (_, bytes))| Reverse(bytes));
    let bytes = counted(residents.iter().map(|resident| resident.size).sum(), "byte");
    let mut text = format!(
        "objrt: {}, {bytes}\n",
        counted(residents.len(), "live object")
    );
    if !rows.is_empty() {
        text += &format!("{:>10} {:>12}  class\n", "count", "bytes");
    }
    for (name, (count, bytes)) in rows {
        text += &format!("{count:10} {bytes:12}  {}\n", name.to_string_lossy());
    }
    text
}

/// Cycles of the same shape share a line, with the address of one object of one of them.
fn retain_cycles() -> String {
    let residents = census::residents();
    let mut shapes = BTreeMap::<_, (usize, usize)>::new();
    for cycle in cycles::find(&references::graph(&residents)) {
        let is_guess = cycle.iter().any(|(_, label)| label.is_guess());
        let example = residents[cycle[0].0].address;
        shapes
            .entry((is_guess, shape(&cycle)))
            .or_insert((0, example))
            .0 += 1;
    }
    if shapes.is_empty() {
        return "objrt: no retain cycles\n".into();
    }
    let lines = shapes
        .into_iter()
        .map(|((is_guess, shape), (count, example))| {
            let noun = if is_guess {
                "possible retain cycle"
            } else {
                "retain cycle"
            };
            format!(
                "objrt: {}: {shape} (as at {example:#x})\n",
                counted(count, noun)
            )
        });
    lines.collect()
}

fn shape(cycle: &Cycle<Label>) -> String {
    let mut text = String::new();
    for (index, run) in cycle.chunk_by(|a, b| a.1 == b.1).enumerate() {
        match (index, run.len()) {
            (MOST_STEPS, _) => {
                text += &format!("... ({} objects in all) -> ", cycle.len());
                break;
            }
            (_, 1) => text += &format!("{} -> ", run[0].1),
            (_, times) => text += &format!("{} x {times} -> ", run[0].1),
        }
    }
    text + cycle[0].1.holder().as_ref()
}

/// Runs `work` in a forked copy of the process, where no other thread can change or free what it
/// reads. If one was halfway through a change and `work` trips on that, only the copy is lost.
fn in_snapshot(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    let mut status = 0;
    // SAFETY: the runtime's locks are held across a fork, and the child never returns.
    unsafe {
        let child = libc::fork();
        match child {
            -1 => return Err(io::Error::last_os_error()),
            0 => libc::_exit(work().is_err().into()),
            _ => {}
        }
        // A program that reaps children itself makes this fail, but only once the child is done.
        while libc::waitpid(child, &mut status, 0) == -1
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
        {}
    }
    if libc::WIFSIGNALED(status) || libc::WEXITSTATUS(status) == 1 {
        return Err(io::Error::other(
            "the search for cycles failed in its copy of the process",
        ));
    }
    Ok(())
}
