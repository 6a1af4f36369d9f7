//! Telling the compiler which way a hot branch goes, so that the usual path is a straight line.

#[cold]
#[inline(always)]
fn cold() {}

#[inline(always)]
pub(crate) fn likely(condition: bool) -> bool {
    if !condition {
        cold();
    }
    condition
}

#[inline(always)]
pub(crate) fn unlikely(condition: bool) -> bool {
    !likely(!condition)
}
