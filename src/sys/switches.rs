//! The environment switches, read once at start-up.

use std::ffi::CStr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::say;

macro_rules! switches {
    ($($switch:ident $name:literal $help:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Switch {
            $(#[doc = $help] $switch,)*
        }

        const TABLE: &[(Switch, &CStr, &str)] = &[$((Switch::$switch, $name, $help),)*];
    };
}

switches! {
    Help c"OBJC_HELP" "print this table",
    Zombies c"NSZombieEnabled" "never free an object, and stop at any use of a dead one",
    TrackObjects c"OBJC_TRACK_OBJECTS" "keep the list of live objects that objc_report_live_objects needs",
    TrackOrigins c"OBJC_TRACK_ORIGINS" "track objects, and show in the report where each was made",
    ReportAtExit c"OBJC_PRINT_LIVE_OBJECTS" "track objects, and report those alive at exit with their retain cycles",
    DisableTaggedPointers c"OBJC_DISABLE_TAGGED_POINTERS" "put every value on the heap",
    DisableTagObfuscation c"OBJC_DISABLE_TAG_OBFUSCATION" "make tagged pointers without a key",
    MissingPools c"OBJC_DEBUG_MISSING_POOLS" "warn of an autorelease with no pool in place",
    NilSync c"OBJC_DEBUG_NIL_SYNC" "warn of @synchronized on nil",
}

static ON: AtomicU32 = AtomicU32::new(0);

impl Switch {
    #[inline]
    pub(crate) fn is_on(self) -> bool {
        ON.load(Relaxed) & 1 << self as u32 != 0
    }
}

/// Whether the list of live objects is kept.
pub(crate) fn is_tracking() -> bool {
    Switch::TrackObjects.is_on() || Switch::TrackOrigins.is_on() || Switch::ReportAtExit.is_on()
}

unsafe extern "C" {
    /// As `getenv`, but a set-user-ID program sees nothing.
    fn secure_getenv(name: *const std::ffi::c_char) -> *const std::ffi::c_char;
}

pub(crate) fn start() {
    for &(switch, name, _) in TABLE {
        // SAFETY: the result is null or a string of the environment, which is not changing yet.
        let Some(value) = (unsafe {
            secure_getenv(name.as_ptr())
                .as_ref()
                .map(|text| CStr::from_ptr(text))
        }) else {
            continue;
        };
        match value
            .to_bytes()
            .trim_ascii()
            .to_ascii_lowercase()
            .as_slice()
        {
            b"yes" | b"1" | b"true" | b"on" => drop(ON.fetch_or(1 << switch as u32, Relaxed)),
            b"no" | b"0" | b"false" | b"off" | b"" => {}
            _ => say(format_args!(
                "{} is {value:?}, which is neither YES nor NO; it stays off",
                name.to_string_lossy()
            )),
        }
    }
    if Switch::Help.is_on() {
        say(format_args!("set any of these to YES:"));
        for (_, name, help) in TABLE {
            say(format_args!("  {:30} {help}", name.to_string_lossy()));
        }
    }
}
