//! A persistent domain: what its file had when it was last read, under this process's changes.
//!
//! A change stays pending until it is in the file, and the state is not locked during a write. All
//! keys and values are immutable objects of the library's own classes. They are released outside
//! the lock, since a program may have associated an object of its own with one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

use super::file::{DomainFile, Stamp};
use super::saving;
use crate::object::fork::ForkHandler;
use crate::object::{Object, Retained, View};
use crate::sys::lock::Lock;
use crate::sys::log;
use crate::sys::mutex::{Mutex, MutexGuard};
use crate::values::collection::{Dictionary, Mutability, copy_of};
use crate::values::string::Str;
use crate::values::{Error, Result, null};

/// How long a reader goes without looking for another process's changes. With a tick of
/// [`now`], which is at most 10 ms, that makes a tenth of a second.
const FRESH_FOR: Duration = Duration::from_millis(90);

/// The time of the kernel's last tick. The exact time would cost a third of a look-up.
fn now() -> Duration {
    (clock_gettime(ClockId::MonotonicCoarse).try_into()).unwrap_or_default()
}

static STORES: Lock<BTreeMap<String, &'static Store>> = Lock::new(BTreeMap::new());
static AT_FORK: ForkHandler = ForkHandler::new(&[&STORES], saving::start_child);

pub(super) struct Store {
    file: DomainFile,
    state: Mutex<State>,
    /// Held through a whole save, and before the state.
    saving: Mutex<()>,
    has_complained: AtomicBool,
}

#[derive(Default)]
struct State {
    saved: Option<Retained<Dictionary>>,
    stamp: Option<Stamp>,
    fresh_until: Option<Duration>,
    pending: Option<Changes>,
    /// How often the whole domain has been replaced.
    replacements: usize,
}

struct Changes {
    /// Whether they take the place of all that was saved.
    are_whole: bool,
    /// A mutable dictionary, with NSNull for a removal.
    values: Retained<Dictionary>,
}

impl Changes {
    fn applied_to(&self, saved: Option<&Dictionary>) -> Result<Retained<Dictionary>> {
        let all = match saved.filter(|_| !self.are_whole) {
            Some(saved) => saved.duplicate(Mutability::Mutable)?,
            None => Dictionary::empty(Mutability::Mutable, 0),
        };
        self.values.for_each(|key, value| match value.is(null()) {
            true => all.remove_stored(key).map(drop),
            false => all.set_stored(key, value.retain(), copy_of),
        })?;
        all.duplicate(Mutability::Immutable)
    }
}

impl Store {
    /// It lasts as long as the process.
    pub(super) fn named(name: &Str) -> &'static Self {
        AT_FORK.register();
        let name = name.to_string();
        if let Some(&known) = STORES.lock().get(&name) {
            return known;
        }
        let new = Self {
            file: DomainFile::named(&name),
            state: Mutex::default(),
            saving: Mutex::default(),
            has_complained: AtomicBool::new(false),
        };
        (STORES.lock().entry(name)).or_insert_with(|| Box::leak(Box::new(new)))
    }

    pub(super) fn all() -> Vec<&'static Self> {
        STORES.lock().values().copied().collect()
    }

    /// Of those that have a file, or that this process has used.
    pub(super) fn names() -> BTreeSet<String> {
        AT_FORK.register();
        let mut names = BTreeSet::from_iter(DomainFile::names());
        names.extend(STORES.lock().keys().cloned());
        names
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }

    pub(super) fn get(&self, key: &Str) -> Result<Option<Retained>> {
        let state = self.fresh_state();
        if let Some(changes) = &state.pending {
            let value = changes.values.get(key)?;
            if value.is_some() || changes.are_whole {
                return Ok(value.filter(|value| !value.is(null())));
            }
        }
        (state.saved.as_ref()).map_or(Ok(None), |saved| saved.get(key))
    }

    /// Everything, as an immutable dictionary.
    pub(super) fn contents(&self) -> Result<Option<Retained<Dictionary>>> {
        let state = self.fresh_state();
        match &state.pending {
            Some(changes) => changes.applied_to(state.saved.as_deref()).map(Some),
            None => Ok(state.saved.clone()),
        }
    }

    pub(super) fn set(&self, key: &Str, value: Option<&Object>) -> Result<()> {
        let mut state = self.state.lock();
        let changes = state.pending.get_or_insert_with(|| Changes {
            are_whole: false,
            values: Dictionary::empty(Mutability::Mutable, 0),
        });
        let _old = changes.values.get(key)?;
        (changes.values).set_stored(key, value.unwrap_or(null()).retain(), copy_of)?;
        drop(state);
        saving::soon();
        Ok(())
    }

    pub(super) fn replace(&self, contents: &Dictionary) -> Result<()> {
        let changes = Changes {
            are_whole: true,
            values: contents.duplicate(Mutability::Mutable)?,
        };
        let mut state = self.state.lock();
        let _old = state.pending.replace(changes);
        state.replacements += 1;
        drop(state);
        saving::soon();
        Ok(())
    }

    /// Keeps those that could not be saved, which exist nowhere else.
    pub(super) fn forget_changes(&self) {
        let can_be_saved = !self.has_complained.load(Relaxed);
        let _old = self.state.lock().pending.take_if(|_| can_be_saved);
    }

    /// Saves, and has the next reader look at the file. Says whether nothing was left unsaved.
    pub(super) fn synchronize(&self) -> bool {
        self.state.lock().fresh_until = None;
        self.save()
    }

    pub(super) fn save(&self) -> bool {
        let saved = self.try_save();
        saved
            .inspect_err(|error| self.complain("save", error))
            .is_ok()
    }

    fn try_save(&self) -> Result<()> {
        let (_old, changes, replacements);
        let _saving = self.saving.lock();
        {
            let state = self.state.lock();
            let Some(pending) = &state.pending else {
                return Ok(());
            };
            let values = pending.values.duplicate(Mutability::Immutable)?;
            changes = Changes { values, ..*pending };
            replacements = state.replacements;
        }
        let saved = self.file.update(|old| changes.applied_to(Some(old)))?;
        self.has_complained.store(false, Relaxed);

        let mut state = self.state.lock();
        _old = state.saved.replace(saved);
        state.stamp = None;
        if state.replacements == replacements
            && let Some(pending) = &mut state.pending
        {
            // What other threads have changed meanwhile stays pending.
            changes.values.for_each(|key, value| {
                if pending.values.get(key)?.is_some_and(|now| now.is(value)) {
                    pending.values.remove_stored(key)?;
                }
                Ok(())
            })?;
            pending.are_whole = false;
            state.pending.take_if(|pending| pending.values.len() == 0);
        }
        Ok(())
    }

    /// If the file has become unreadable, what it last had is kept.
    fn fresh_state(&self) -> MutexGuard<'_, State> {
        let mut state = self.state.lock();
        if state.fresh_until.is_some_and(|end| now() < end) {
            return state;
        }
        let (stamp, mut old) = (self.file.stamp(), None);
        if stamp.is_none() || stamp != state.stamp {
            match self.file.read() {
                Ok(saved) => (old, state.stamp) = (state.saved.replace(saved), stamp),
                Err(error) => self.complain("read", &error),
            }
        }
        state.fresh_until = Some(now() + FRESH_FOR);
        drop(state);
        drop(old);
        self.state.lock()
    }

    /// Once, until the next success. Most programs have no other way to learn of it.
    fn complain(&self, verb: &str, error: &Error) {
        if !self.has_complained.swap(true, Relaxed) {
            let (prefix, path, reason) = (log::prefix(), self.file.0.display(), error.reason());
            let line = format!(
                "{prefix} Cannot {verb} the defaults in {path}, which stays as it is: {reason}\n"
            );
            log::write(line.as_bytes(), 0);
        }
    }
}
