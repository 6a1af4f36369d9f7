//! What the criterion benchmarks share.

use std::time::Duration;

use criterion::Criterion;

/// Operations of a few nanoseconds need far less than criterion's default eight seconds each.
pub(crate) fn quick_criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(200))
        .nresamples(2000)
        .configure_from_args()
}
