//! Call stacks, as a user wants to see them: from the function of ours that they called, outwards.

use std::backtrace::Backtrace;

use crate::sys::say;

const MOST_FRAMES: usize = 32;

/// The return addresses of a call stack, which are quick to take and tell stacks apart.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Addresses(pub(super) [usize; MOST_FRAMES]);

impl Addresses {
    pub(super) fn here() -> Self {
        let mut addresses = [0; MOST_FRAMES];
        // SAFETY: the buffer holds that many pointers.
        unsafe { libc::backtrace(addresses.as_mut_ptr().cast(), MOST_FRAMES as i32) };
        Self(addresses)
    }
}

/// Each function, with its file and line where there is debug information.
pub(super) struct Frames(Vec<(String, String)>);

impl Frames {
    /// Looks the names up, which is slow. Stable Rust gives them only as text.
    pub(super) fn of(stack: &Backtrace) -> Self {
        let mut frames: Vec<(String, String)> = Vec::new();
        for line in stack.to_string().lines().map(str::trim) {
            match (line.strip_prefix("at "), frames.last_mut()) {
                (Some(place), Some(frame)) => frame.1 = format!(" at {place}"),
                _ => {
                    let name = line.split_once(": ").map_or(line, |(_, name)| name);
                    frames.push((name.to_owned(), String::new()));
                }
            }
        }
        let entry = frames
            .iter()
            .position(|(name, place)| is_exported(name) || !is_rust(name, place));
        frames.drain(..entry.unwrap_or(0));
        // The library's frames further out, as when a `dealloc` releases, and its inline C.
        frames.retain(|(name, _)| !name.contains("objrt::") && !name.starts_with("objrt_"));
        if let Some(main) = frames.iter().position(|(name, _)| name == "main") {
            frames.truncate(main + 1);
        }
        frames.truncate(MOST_FRAMES);
        Self(frames)
    }

    /// The innermost function that is not private to the library.
    pub(super) fn innermost(&self) -> Option<&str> {
        self.0.first().map(|(name, _)| name.as_str())
    }

    pub(super) fn print(&self, heading: &str) {
        say(format_args!("{heading}"));
        for (name, place) in &self.0 {
            say(format_args!("    {name}{place}"));
        }
    }
}

fn is_exported(name: &str) -> bool {
    ["objc_", "object_", "_objc_", "_Block_", "NS"]
        .iter()
        .any(|prefix| name.starts_with(prefix))
}

/// Without debug information, a Rust function is a path with no parameters after it.
fn is_rust(name: &str, place: &str) -> bool {
    place.contains(".rs:") || name.contains("::") && !name.contains('(') || name == "<unknown>"
}
