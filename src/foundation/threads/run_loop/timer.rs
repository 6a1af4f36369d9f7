//! NSTimer. Its state is under the lock of the loops, since any thread may invalidate it.

use std::cell::{RefCell, RefMut};
use std::collections::BTreeMap;
use std::time::Instant;

use super::mode::{Mode, Modes};
use super::{Locked, Loops, RunLoop, Running, lock};
use crate::class::{Sel, sel};
use crate::foundation::threads::clock;
use crate::foundation::threads::shared::{Handle, Shared, handle};
use crate::foundation::threads::task::{Callee, Handler, Task, keep};
use crate::foundation::{ClassOf, MethodTable, class_method, method};
use crate::object::pool::Pool;
use crate::object::{Object, OpenClass, Retained, Trace, Tracer, View, class, traced};
use crate::values::date::now;
use crate::values::string::Str;
use crate::values::{Date, messages};

/// What a repeating timer's interval is raised to.
const SHORTEST_INTERVAL: f64 = 0.0001;

class! {
    pub(in crate::foundation::threads) struct Timer("NSTimer"): Object {
        state: RefCell<State>,
    }
}

#[derive(Default)]
struct State {
    /// `None` once the timer is invalid.
    work: Option<Shared<Work>>,
    fire_date: f64,
    deadline: Option<Instant>,
    /// 0 unless it repeats.
    interval: f64,
    tolerance: f64,
    /// A nested run leaves it alone meanwhile.
    is_firing: bool,
    place: Option<Place>,
}

enum Work {
    /// The callee gets the timer, and the task's argument is the user info.
    Callback(Task),
    /// A `performSelector:withObject:afterDelay:`.
    Delayed(Task),
}

impl Work {
    fn run(&self, timer: &Timer) {
        match self {
            Self::Callback(task) => task.callee.call(Some(timer)),
            Self::Delayed(task) => task.run(),
        }
    }

    fn task(&self) -> &Task {
        let (Self::Callback(task) | Self::Delayed(task)) = self;
        task
    }

    /// The address by which a delayed message is cancelled.
    fn delayed_target(&self) -> Option<usize> {
        match self {
            Self::Delayed(task) => task.callee.target().map(Object::bits),
            Self::Callback(_) => None,
        }
    }
}

impl Trace for Work {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.task().trace(tracer);
    }
}

traced! { State { work } }

/// Where a timer is scheduled.
struct Place {
    run_loop: Handle<RunLoop>,
    /// Keeps the timer alive until it is invalidated.
    timer: Handle<Timer>,
    modes: Modes,
    key: Key,
}

/// A deadline, and then a serial number.
type Key = (Instant, u64);

/// A loop's timers. Each handle here is a copy of that in the timer's [`Place`].
#[derive(Default)]
pub(super) struct Timers {
    by_mode: Vec<(Mode, BTreeMap<Key, Handle<Timer>>)>,
    /// The delayed messages, by their target's address and their serial number.
    by_target: BTreeMap<(usize, u64), Handle<Timer>>,
}

impl Timers {
    fn in_mode(&mut self, mode: &Mode) -> &mut BTreeMap<Key, Handle<Timer>> {
        let index = self
            .by_mode
            .iter()
            .position(|entry| entry.0 == *mode)
            .unwrap_or_else(|| {
                self.by_mode.push((mode.clone(), BTreeMap::new()));
                self.by_mode.len() - 1
            });
        &mut self.by_mode[index].1
    }

    fn earliest(&self, running: Running<'_>) -> Option<(&Key, &Handle<Timer>)> {
        (self.by_mode.iter().filter(|entry| running.serves(&entry.0)))
            .filter_map(|entry| entry.1.first_key_value())
            .min_by_key(|entry| entry.0)
    }

    pub(super) fn next_deadline(&self, running: Running<'_>) -> Option<Instant> {
        self.earliest(running).map(|(key, _)| key.0)
    }

    pub(super) fn invalidate_all(self) {
        (self.by_mode.iter().flat_map(|entry| entry.1.values()))
            .for_each(|timer| timer.invalidate());
    }
}

impl State {
    /// A date that has passed counts as now, so that is where a repeating timer's beat starts.
    fn set_fire_date(&mut self, fire_date: f64) {
        let delay = (fire_date - now()).max(0.0);
        (self.fire_date, self.deadline) = (fire_date, Some(clock::after(delay)));
    }

    fn set_delay(&mut self, seconds: f64) {
        (self.fire_date, self.deadline) = (now() + seconds, Some(clock::after(seconds)));
    }

    /// Takes the timer out of its loop's tables, makes a change, and puts it back if it is still valid.
    fn change<R>(&mut self, loops: &Loops, change: impl FnOnce(&mut Self) -> R) -> R {
        self.visit_tables(loops, false);
        let result = change(self);
        if let (Some(place), Some(deadline)) = (&mut self.place, self.deadline) {
            place.key.0 = if self.is_firing {
                clock::after(f64::INFINITY)
            } else {
                deadline
            };
        }
        self.visit_tables(loops, true);
        result
    }

    fn visit_tables(&self, loops: &Loops, is_adding: bool) {
        fn update<K: Ord>(
            table: &mut BTreeMap<K, Handle<Timer>>,
            key: K,
            timer: Option<&Handle<Timer>>,
        ) {
            match timer {
                Some(timer) => table.insert(key, timer.clone()),
                None => table.remove(&key),
            };
        }
        let (Some(place), Some(work)) = (&self.place, &self.work) else {
            return;
        };
        let timers = &mut place.run_loop.state(loops).timers;
        let timer = is_adding.then_some(&place.timer);
        (place.modes.iter()).for_each(|mode| update(timers.in_mode(mode), place.key, timer));
        if let Some(target) = work.delayed_target() {
            update(&mut timers.by_target, (target, place.key.1), timer);
        }
    }
}

impl Timer {
    fn state(&self, _: &Loops) -> RefMut<'_, State> {
        self.state.borrow_mut()
    }

    fn with_state<R>(&self, use_it: impl FnOnce(&mut State) -> R) -> R {
        let loops = lock();
        use_it(&mut self.state(&loops))
    }

    /// Makes a change that the timer's loop must hear of, and unlocks.
    fn change<R>(&self, loops: Locked, change: impl FnOnce(&mut State) -> R) -> R {
        let mut state = self.state(&loops);
        let former_loop = state.place.as_ref().map(|place| place.run_loop.clone());
        let result = state.change(&loops, change);
        let run_loop = former_loop.or_else(|| Some(state.place.as_ref()?.run_loop.clone()));
        drop(state);
        if let Some(run_loop) = run_loop {
            run_loop.wake(loops);
        }
        result
    }

    fn invalidate(&self) {
        self.change(lock(), |state| (state.work.take(), state.place.take()));
    }

    fn fire(&self) {
        let (work, repeats) = self.with_state(|state| (state.work.clone(), state.interval > 0.0));
        let Some(work) = work else { return };
        let _alive = self.retain();
        work.run(self);
        if !repeats {
            self.invalidate();
        }
    }

    /// A timer that is invalid, or in another loop, stays as it is.
    pub(super) fn schedule(&self, run_loop: &RunLoop, modes: Modes) {
        let (loop_handle, timer) = (handle(run_loop), handle(self));
        let mut loops = lock();
        if run_loop.state(&loops).is_closed {
            return;
        }
        let serial = loops.next_serial();
        self.change(loops, |state| {
            state.work.as_ref()?;
            let key = (state.deadline?, serial);
            let place = state.place.get_or_insert_with(|| Place {
                run_loop: loop_handle.clone(),
                timer: timer.clone(),
                modes: Modes::new(),
                key,
            });
            for mode in modes {
                if place.run_loop.is(run_loop) && !place.modes.contains(&mode) {
                    place.modes.push(mode);
                }
            }
            Some(())
        });
    }
}

/// Ends or reschedules a timer after its call, also when that throws.
struct Firing {
    timer: Handle<Timer>,
    fire_date: f64,
}

impl Drop for Firing {
    fn drop(&mut self) {
        self.timer.change(lock(), |state| {
            state.is_firing = false;
            if state.interval == 0.0 {
                return (state.work.take(), state.place.take());
            }
            // Unless the call put it off, it keeps its beat and skips the times that it missed.
            if state.fire_date <= self.fire_date {
                let late = state
                    .deadline
                    .map_or(0.0, |deadline| deadline.elapsed().as_secs_f64());
                state.set_delay(state.interval - late % state.interval);
            }
            (None, None)
        });
    }
}

impl RunLoop {
    pub(super) fn has_timer_due(&self, running: Running<'_>) -> bool {
        (self.with_state(|state| state.timers.next_deadline(running)))
            .is_some_and(|next| next <= Instant::now())
    }

    pub(super) fn next_fire_date(&self, running: Running<'_>) -> Option<f64> {
        let loops = lock();
        let state = self.state(&loops);
        Some(state.timers.earliest(running)?.1.state(&loops).fire_date)
    }

    /// Fires the timers that are due now, the earliest first.
    pub(super) fn fire_timers(&self, running: Running<'_>) {
        let (start, last_serial) = (Instant::now(), lock().last_serial);
        loop {
            let loops = lock();
            let is_due = |(key, _): &(&Key, _)| key.0 <= start && key.1 <= last_serial;
            let due = (self.state(&loops).timers.earliest(running).filter(is_due))
                .map(|(_, timer)| timer.clone());
            let Some(timer) = due else { return };
            let begin = |state: &mut State| {
                state.is_firing = true;
                (state.work.clone(), state.fire_date)
            };
            if let (Some(work), fire_date) = timer.change(loops, begin) {
                let _pool = Pool::new();
                let (firing, work) = (Firing { timer, fire_date }, work);
                work.run(&firing.timer);
            }
        }
    }

    pub(super) fn perform_after(&self, delay: f64, task: Task, modes: Modes) {
        let (timer, work) = (Timer::allocate(), Shared::new(Work::Delayed(task)));
        timer.with_state(|state| {
            state.work = Some(work);
            state.set_delay(delay.max(0.0));
        });
        if !modes.is_empty() {
            timer.schedule(self, modes);
        }
    }

    pub(super) fn cancel_delayed(&self, target: &Object, is_doomed: impl Fn(&Task) -> bool) {
        let range = (target.bits(), 0)..=(target.bits(), u64::MAX);
        let timers: Vec<_> = self.with_state(|state| {
            state
                .timers
                .by_target
                .range(range)
                .map(|(_, timer)| timer.clone())
                .collect()
        });
        for timer in timers {
            if (timer.with_state(|state| state.work.clone()))
                .is_some_and(|work| is_doomed(work.task()))
            {
                timer.invalidate();
            }
        }
    }
}

fn initialize(
    this: Retained<Timer>,
    date: Option<&Date>,
    interval: f64,
    repeats: bool,
    task: Task,
) -> Retained<Timer> {
    let (fire_date, work) = (
        date.map_or_else(now, Date::seconds),
        Shared::new(Work::Callback(task)),
    );
    this.change(lock(), |state| {
        state.set_fire_date(fire_date);
        state.interval = if repeats {
            at_least_shortest(interval)
        } else {
            0.0
        };
        state.work.replace(work)
    });
    this
}

fn at_least_shortest(interval: f64) -> f64 {
    if interval > 0.0 {
        interval
    } else {
        SHORTEST_INTERVAL
    }
}

messages! {
    fn init_with_target(timer: Retained<Timer>, date: &Date, interval: f64, target: Option<&Object>, selector: Sel, user_info: Option<&Object>, repeats: bool) -> Option<Retained<Timer>> = "initWithFireDate:interval:target:selector:userInfo:repeats:";
    fn init_with_block(timer: Retained<Timer>, date: &Date, interval: f64, repeats: bool, block: &Handler) -> Option<Retained<Timer>> = "initWithFireDate:interval:repeats:block:";
    fn retain_arguments(invocation: &Object) = "retainArguments";
    fn add_timer(run_loop: &RunLoop, timer: &Timer, mode: &Str) = "addTimer:forMode:";
}

fn first_fire_date(interval: f64) -> Retained<Date> {
    Date::new(now() + at_least_shortest(interval))
}

/// Adds a factory, and its twin that also adds the timer to the current loop.
macro_rules! factories {
    ($table:expr; $($unscheduled:literal, $scheduled:literal ($($argument:ident: $type:ty),*) => |$new:ident| $make:expr;)*) => {$({
        fn make(class: ClassOf<Timer>, $($argument: $type),*) -> Option<Retained<Timer>> {
            let $new = class.alloc()?;
            $make
        }
        class_method!($table, $unscheduled, make);
        class_method!($table, $scheduled, |class: ClassOf<Timer>, $($argument: $type),*| {
            make(class, $($argument),*).inspect(|timer| add_timer(&RunLoop::current(), timer, &Mode::Default.name()))
        });
    })*};
}

fn creation(table: &mut MethodTable<'_, Timer>) {
    method!(
        table,
        "initWithFireDate:interval:target:selector:userInfo:repeats:",
        |this: Retained<Timer>,
         date: Option<&Date>,
         interval: f64,
         target: Option<&Object>,
         selector: Sel,
         user_info: Option<&Object>,
         repeats: bool| {
            let callee = target.map_or(Callee::Function(|_| ()), |target| {
                Callee::Method(target.retain(), selector)
            });
            initialize(this, date, interval, repeats, Task::new(callee, user_info))
        }
    );
    method!(
        table,
        "initWithFireDate:interval:repeats:block:",
        |this: Retained<Timer>,
         date: Option<&Date>,
         interval: f64,
         repeats: bool,
         block: &Handler| {
            initialize(
                this,
                date,
                interval,
                repeats,
                Task::new(Callee::Handler(keep(block)), None),
            )
        }
    );
    factories! { table;
        "timerWithTimeInterval:target:selector:userInfo:repeats:",
        "scheduledTimerWithTimeInterval:target:selector:userInfo:repeats:"
        (interval: f64, target: Option<&Object>, selector: Sel, user_info: Option<&Object>, repeats: bool) => |new| {
            init_with_target(new, &first_fire_date(interval), interval, target, selector, user_info, repeats)
        };
        "timerWithTimeInterval:repeats:block:", "scheduledTimerWithTimeInterval:repeats:block:"
        (interval: f64, repeats: bool, block: &Handler) => |new| {
            init_with_block(new, &first_fire_date(interval), interval, repeats, block)
        };
        "timerWithTimeInterval:invocation:repeats:", "scheduledTimerWithTimeInterval:invocation:repeats:"
        (interval: f64, invocation: &Object, repeats: bool) => |new| {
            retain_arguments(invocation);
            init_with_target(new, &first_fire_date(interval), interval, Some(invocation), sel!("invoke"), None, repeats)
        };
    }
}

pub(in crate::foundation::threads) fn methods(table: &mut MethodTable<'_, Timer>) {
    creation(table);
    method!(table, "fire", Timer::fire);
    method!(table, "invalidate", Timer::invalidate);
    table.property("isValid", |this: &Timer| {
        this.with_state(|state| state.work.is_some())
    });
    table.property("timeInterval", |this: &Timer| {
        this.with_state(|state| state.interval)
    });
    let user_info = |this: &Timer| {
        this.with_state(|state| state.work.clone())?
            .task()
            .argument
            .clone()
    };
    table.property("userInfo", user_info).strong();
    (table.property("tolerance", |this: &Timer| {
        this.with_state(|state| state.tolerance)
    }))
    .setter(|this: &Timer, seconds: f64| {
        this.with_state(|state| state.tolerance = seconds.max(0.0))
    });
    (table.property("fireDate", |this: &Timer| {
        Date::new(this.with_state(|state| state.fire_date))
    }))
    .setter(|this: &Timer, date: Option<&Date>| {
        let fire_date = date.map_or_else(now, Date::seconds);
        this.change(lock(), |state| state.set_fire_date(fire_date));
    })
    .copy();
}
