//! Keeping an object alive between a lock and its own `retain` method, which cannot run under it.
//!
//! A reader that finds such an object takes a [`Loan`] while it still holds the lock. Whoever would
//! then release or free the object leaves that to the last borrower. Nobody waits for user code.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::{Object, Retained};
use crate::sys::lock::Lock;

type Action = unsafe fn(&Object);

pub(super) struct Lent {
    address: usize,
    borrowers: usize,
    owed: Vec<Action>,
}

pub(super) static LOANS: Lock<Vec<Lent>> = Lock::new(Vec::new());

/// How many objects are lent. Their class cannot tell, since it may change during the loan.
static LENT: AtomicUsize = AtomicUsize::new(0);

/// Acquire: sees the last borrower's use of an object, by way of the Release that ends its loan.
#[inline(always)]
pub(super) fn is_any_open() -> bool {
    LENT.load(Acquire) != 0
}

pub(super) struct Loan<'a>(pub(super) &'a Object);

impl<'a> Loan<'a> {
    /// The caller holds the lock of the place where it found the object.
    #[cold]
    pub(super) fn new(object: &'a Object) -> Self {
        let mut loans = LOANS.lock();
        match loans.iter_mut().find(|lent| lent.address == object.bits()) {
            Some(lent) => lent.borrowers += 1,
            None => loans.push(Lent {
                address: object.bits(),
                borrowers: 1,
                owed: Vec::new(),
            }),
        }
        LENT.store(loans.len(), Release);
        Self(object)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        let mut loans = LOANS.lock();
        let index = loans
            .iter()
            .position(|lent| lent.address == self.0.bits())
            .expect("a loan is on the list");
        loans[index].borrowers -= 1;
        if loans[index].borrowers == 0 {
            let owed = loans.swap_remove(index).owed;
            LENT.store(loans.len(), Release);
            drop(loans);
            // SAFETY: `after_loans`' callers vouched for each, once no loan was left.
            owed.into_iter()
                .for_each(|action| unsafe { action(self.0) });
        }
    }
}

/// Runs `action` now, or when the object's last loan ends.
///
/// # Safety
/// Only loans stand in the way of `action`, and the object is no longer where borrowers found it.
#[inline]
pub(super) unsafe fn after_loans(object: &Object, action: Action) {
    if !(is_any_open() && leave_to_borrower(object, action)) {
        // SAFETY: there is no loan.
        unsafe { action(object) }
    }
}

#[cold]
fn leave_to_borrower(object: &Object, action: Action) -> bool {
    LOANS
        .lock()
        .iter_mut()
        .find(|lent| lent.address == object.bits())
        .map(|lent| lent.owed.push(action))
        .is_some()
}

/// Retains a value that stays alive for as long as `guard` holds its lock, and unlocks.
#[inline(always)]
pub(super) fn retain_and_unlock<G>(value: &Object, guard: G) -> Retained {
    if value.counts_itself() {
        return unlock_and_send_retain(value, guard);
    }
    value.root_retain();
    // SAFETY: the reference was added just now.
    unsafe { Retained::adopt(value) }
}

#[cold]
#[inline(never)]
fn unlock_and_send_retain<G>(value: &Object, guard: G) -> Retained {
    let loan = Loan::new(value);
    drop(guard);
    super::View::retain(loan.0)
}

/// Releases a value that was taken from where [`retain_and_unlock`] may have found it.
#[inline]
pub(super) fn release_after_loans(value: Retained) {
    // SAFETY: the handle's reference is the one released.
    unsafe { after_loans(value.leak(), |value| drop(Retained::adopt(value))) }
}
