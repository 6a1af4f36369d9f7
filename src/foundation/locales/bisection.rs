//! Finding where a stretch of days or seconds ends.

use crate::values::Result;

/// The first number after `inside` that fails the test, as `outside` does. None after it may pass.
pub(super) fn first_outside(
    mut inside: i64,
    mut outside: i64,
    mut is_inside: impl FnMut(i64) -> Result<bool>,
) -> Result<i64> {
    while outside - inside > 1 {
        let middle = inside.midpoint(outside);
        if is_inside(middle)? {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    Ok(outside)
}
