//! NSProcessInfo.

use std::env;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rustix::system::uname;
use rustix::time::{ClockId, clock_gettime};

use crate::class::Class;
use crate::foundation::constants::string_constants;
use crate::foundation::file::path_text;
use crate::foundation::string::paths::{full_user_name, user_name};
use crate::foundation::{Copied, MethodTable, method};
use crate::object::block::block_type;
use crate::object::immortal::Immortal;
use crate::object::{BuiltinClass, Object, OpenClass, Retained, View, alloc_init, class};
use crate::values::Result;
use crate::values::abi::encode;
use crate::values::collection::{Array, Dictionary, Items};
use crate::values::string::Str;

string_constants! {
    NSProcessInfoThermalStateDidChangeNotification,
    NSProcessInfoPowerStateDidChangeNotification,
}

class! {
    pub(super) struct ProcessInfo("NSProcessInfo"): Object {
        /// One that the program has set.
        name: Copied<Str>,
        supports_automatic_termination: AtomicBool,
    }
}

block_type! { struct Activity(); }

/// `NSOperatingSystemVersion`.
#[derive(PartialEq, PartialOrd)]
#[repr(C)]
struct Version([isize; 3]);

encode! { Version => "{?=qqq}", }

fn kernel_release() -> String {
    uname().release().to_string_lossy().into_owned()
}

fn kernel_version() -> Version {
    let release = kernel_release();
    let mut numbers = release
        .split(['.', '-', '+'])
        .map_while(|part| part.parse().ok());
    Version([(); 3].map(|()| numbers.next().unwrap_or(0)))
}

fn arguments(_: &ProcessInfo) -> Result<Retained<Array>> {
    static ARGUMENTS: Immortal<Array> = Immortal::new();
    if let Some(known) = ARGUMENTS.get() {
        return Ok(known.retain());
    }
    let strings =
        env::args_os().map(|argument| path_text(argument).finish().map(Retained::into_object));
    let items = Items::collect(strings)?;
    Ok(ARGUMENTS.get_or_make(|| Array::new(items)).retain())
}

fn environment(_: &ProcessInfo) -> Result<Retained<Dictionary>> {
    let (mut names, mut values) = (Vec::new(), Vec::new());
    for (name, value) in env::vars_os() {
        names.push(path_text(name).finish()?.into_object());
        values.push(path_text(value).finish()?.into_object());
    }
    Dictionary::new(&names, &values)
}

fn name(this: &ProcessInfo) -> Result<Retained<Str>> {
    if let Some(name) = this.name.get() {
        return Ok(name);
    }
    static OF_PROGRAM: Immortal<Str> = Immortal::new();
    if let Some(known) = OF_PROGRAM.get() {
        return Ok(known.retain());
    }
    let program = env::args_os().next().unwrap_or_default();
    let name = path_text(Path::new(&program).file_name().unwrap_or_default()).finish()?;
    Ok(OF_PROGRAM.get_or_make(|| name).retain())
}

fn system_value(name: libc::c_int) -> usize {
    // SAFETY: it only looks the value up.
    unsafe { libc::sysconf(name) }.try_into().unwrap_or(1)
}

/// Linux fixes at boot how many there can be, and the C library reads a file to learn it.
fn processor_count(_: &Object) -> usize {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    if COUNT.load(Relaxed) == 0 {
        COUNT.store(system_value(libc::_SC_NPROCESSORS_CONF), Relaxed);
    }
    COUNT.load(Relaxed)
}

fn version_string(_: &Object) -> Result<Retained<Str>> {
    static VERSION: Immortal<Str> = Immortal::new();
    VERSION.cached(|| Ok(Str::from_str(&format!("Linux {}", kernel_release()))))
}

fn uptime(_: &ProcessInfo) -> f64 {
    let time = clock_gettime(ClockId::Monotonic);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

fn unique_string(_: &ProcessInfo) -> Retained<Str> {
    let (uuid, process) = (uuid::Uuid::new_v4(), std::process::id());
    let time = clock_gettime(ClockId::Monotonic);
    let ticks = time.tv_sec * 1_000_000_000 + time.tv_nsec;
    Str::from_str(&format!("{uuid:X}-{process}-{ticks:016X}"))
}

pub(super) fn methods(table: &mut MethodTable<'_, ProcessInfo>) {
    static SHARED: Immortal<ProcessInfo> = Immortal::new();
    let shared = |_: &Class| SHARED.get_or_make(ProcessInfo::allocate).retain();
    table.class_property("processInfo", shared).strong();
    table.property("arguments", arguments).copy();
    table.property("environment", environment).copy();
    (table.property("processName", name).copy())
        .setter(|this: &ProcessInfo, name: Option<&Str>| this.name.set(name));
    table.property("processIdentifier", |_: &Object| {
        std::process::id().cast_signed()
    });
    table.property("globallyUniqueString", unique_string).copy();
    table.property("userName", |_: &Object| user_name()).copy();
    table
        .property("fullUserName", |_: &Object| full_user_name())
        .copy();
    system(table);
    activities(table);
}

fn system(table: &mut MethodTable<'_, ProcessInfo>) {
    let host = |_: &Object| Str::from_str(&uname().nodename().to_string_lossy());
    table.property("hostName", host).copy();
    table
        .property("operatingSystemVersionString", version_string)
        .copy();
    table.property("operatingSystemVersion", |_: &Object| kernel_version());
    method!(table, "operatingSystemName", |_: &Object| Str::from_str(
        "Linux"
    ));
    // NSMACHOperatingSystem, since code that asks is choosing between a Mac's ways and those of Windows.
    method!(table, "operatingSystem", |_: &Object| 5usize);
    let is_at_least = |_: &Object, version: Version| kernel_version() >= version;
    method!(table, "isOperatingSystemAtLeastVersion:", is_at_least);
    table.property("processorCount", processor_count);
    table.property("activeProcessorCount", |_: &Object| {
        std::thread::available_parallelism().map_or(1, usize::from)
    });
    table.property("physicalMemory", |_: &Object| {
        (system_value(libc::_SC_PHYS_PAGES) * system_value(libc::_SC_PAGESIZE)) as u64
    });
    table.property("systemUptime", uptime);
    // Apple documents these answers for a system that does not know its state.
    table.property("thermalState", |_: &Object| 0isize);
    table.property("isLowPowerModeEnabled", |_: &Object| false);
    table.property("isMacCatalystApp", |_: &Object| false);
    table
        .property("isiOSAppOnMac", |_: &Object| false)
        .named("iOSAppOnMac");
}

/// Linux neither naps a process nor ends an idle one, so there is nothing to hold off.
fn activities(table: &mut MethodTable<'_, ProcessInfo>) {
    method!(
        table,
        "disableSuddenTermination" | "enableSuddenTermination",
        |_: &Object| ()
    );
    method!(
        table,
        "disableAutomaticTermination:" | "enableAutomaticTermination:" | "endActivity:",
        |_: &Object, _: Option<&Object>| ()
    );
    table.field("automaticTerminationSupportEnabled", |this| {
        &this.supports_automatic_termination
    });
    let begin = |_: &Object, _: u64, _: Option<&Str>| alloc_init(Object::CLASS);
    method!(table, "beginActivityWithOptions:reason:", begin);
    let perform = |_: &Object, _: u64, _: Option<&Str>, block: &Activity| block.call();
    method!(
        table,
        "performActivityWithOptions:reason:usingBlock:",
        perform
    );
}
