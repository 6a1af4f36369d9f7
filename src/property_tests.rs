//! The settings that every property test shares.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` inputs on every run, and no files left behind.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2001),
        failure_persistence: None,
        ..Config::default()
    }
}
