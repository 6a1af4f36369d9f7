//! A value that threads share, and that is worked out at its first use.

use once_cell::race::OnceBox;

/// As `OnceLock`, but no thread waits for another, so a fork cannot strand it half filled. Threads
/// that race each make a value, and all get the first.
pub(crate) struct Once<T>(OnceBox<T>);

impl<T> Once<T> {
    pub(crate) const fn new() -> Self {
        Self(OnceBox::new())
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<&T> {
        self.0.get()
    }

    /// Gives the value back if there is one already.
    pub(crate) fn set(&self, value: T) -> Result<(), T> {
        self.0.set(Box::new(value)).map_err(|refused| *refused)
    }

    #[inline]
    pub(crate) fn get_or_init(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Box::new(make()))
    }
}

impl<T> Default for Once<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::Once;

    #[test]
    fn nobody_waits_for_a_value_that_is_being_made() {
        let once = Once::new();
        let other_thread =
            || std::thread::scope(|scope| scope.spawn(|| *once.get_or_init(|| 1)).join());
        assert_eq!(*once.get_or_init(|| other_thread().unwrap() + 1), 1);
    }
}
