//! Diagnostics: zombies, the live-object report, memory regions, and what debuggers read.
//!
//! With no switch on and no AddressSanitizer there is no observer, and none of this runs.

mod census;
mod contents;
mod cycles;
mod debuggers;
mod grouping;
mod leaks;
mod references;
mod region;
mod report;
mod sanitizer;
mod snapshot;
mod stacks;
mod variables;
mod zombies;

use std::ffi::c_int;
use std::fs::File;
use std::os::fd::BorrowedFd;
use std::ptr::NonNull;

pub(crate) use region::{Region, region_of};

use crate::class::{Class, ON_ZOMBIE_USE, Object};
use crate::object::observer::{OBSERVER, Observer};
use crate::sys::lock::ForkLock;
use crate::sys::switches::{Switch, is_tracking};
use crate::sys::{heap, say};

static LOCKS: [&dyn ForkLock; 3] = [&census::CENSUS, &stacks::STACKS, &zombies::GRAVES];

/// Call it once, after the switches are read and before the heap starts.
pub(crate) fn start() {
    if is_tracking() || Switch::Zombies.is_on() || sanitizer::is_present() {
        let allocate = if sanitizer::is_present() {
            sanitizer::allocate
        } else {
            heap::allocate
        };
        OBSERVER.get_or_init(|| Observer {
            allocate,
            born,
            died,
            locks: &LOCKS,
        });
        ON_ZOMBIE_USE.get_or_init(|| zombies::stop);
    }
    if Switch::ReportAtExit.is_on() {
        // Registered before any handler of the program's, so it runs after them all.
        // SAFETY: the library is never unloaded, so the handler stays callable.
        unsafe { libc::atexit(report_at_exit) };
    }
}

fn born(object: &Object, size: usize) {
    if is_tracking() {
        census::add(
            object,
            size,
            Switch::TrackOrigins.is_on().then(stacks::here),
        );
    }
}

fn died(object: NonNull<Object>) -> bool {
    // SAFETY: its memory and header are still there.
    let object = unsafe { object.as_ref() };
    if is_tracking() {
        census::remove(object);
    }
    if Switch::Zombies.is_on() {
        zombies::bury(object);
    } else if sanitizer::is_present() && !sanitizer::starts_block(object) {
        // SAFETY: it is destroyed, and the sanitizer's `allocate` made it.
        unsafe { sanitizer::free(object) };
    } else {
        return false;
    }
    true
}

extern "C" fn report_at_exit() {
    report_to(libc::STDERR_FILENO);
}

/// Writes the live-object report, or else says why not and returns false.
pub(crate) fn report_to(descriptor: c_int) -> bool {
    let write = || {
        if !is_tracking() {
            return Err(std::io::Error::other(
                "start the program with OBJC_TRACK_OBJECTS=YES",
            ));
        }
        if descriptor < 0 {
            return Err(std::io::Error::from_raw_os_error(libc::EBADF));
        }
        // SAFETY: it is only duplicated, which fails if it is not open.
        let file = unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned()?;
        report::write(&mut File::from(file))
    };
    write()
        .inspect_err(|why| say(format_args!("cannot report live objects: {why}")))
        .is_ok()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How many live objects descend from `ancestor`, if they are being tracked.
pub(crate) fn count_live(ancestor: Option<&Class>) -> Option<usize> {
    let residents = is_tracking().then(census::residents)?;
    let counts =
        |class: &'static Class| ancestor.is_none_or(|ancestor| class.descends_from(ancestor));
    Some(
        residents
            .iter()
            .filter(|resident| counts(resident.class))
            .count(),
    )
}
