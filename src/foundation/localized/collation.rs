//! A locale's order of texts, by ICU's collators.

use std::cmp::Ordering;

use crate::foundation::locales::text::{Name, Units};
use crate::sys::icu::{self, Failure, Owned};
use crate::sys::once::Once;
use crate::sys::tools;
use crate::values::string::{Options, Text};

icu::objects! { UCollator => ucol_close; }
icu::functions! {
    fn ucol_open(locale: Name; status) -> Option<Owned<UCollator>>;
    fn ucol_setAttribute(collator: &mut UCollator, attribute: i32, value: i32; status);
    unsafe fn ucol_strcoll(collator: &UCollator, left: *const u16, left_length: i32, right: *const u16, right_length: i32) -> i32;
    unsafe fn ucol_strcollUTF8(collator: &UCollator, left: *const u8, left_length: i32, right: *const u8, right_length: i32; status) -> i32;
}

/// The options that a collator is opened with.
const HEEDED: [Options; 4] = [
    Options::IGNORE_CASE,
    Options::IGNORE_DIACRITICS,
    Options::IGNORE_WIDTH,
    Options::NUMERIC,
];

/// One for each combination of [`HEEDED`], opened at its first use.
#[derive(Default)]
pub(super) struct Collators([Once<Collator>; 1 << HEEDED.len()]);

impl Collators {
    #[inline]
    pub(super) fn get<'a>(
        &self,
        options: Options,
        locale: impl FnOnce() -> Name<'a>,
    ) -> Result<&Collator, Failure> {
        let add_bit = |bits, &option| bits << 1 | usize::from(options.has(option));
        let slot = &self.0[HEEDED.iter().fold(0, add_bit)];
        let collator = match slot.get() {
            Some(collator) => collator,
            None => {
                let opened = Collator::open(locale(), options)?;
                tools::note_release(slot);
                slot.get_or_init(|| opened)
            }
        };
        tools::note_acquire(slot);
        Ok(collator)
    }
}

pub(super) struct Collator(Owned<UCollator>);

// SAFETY: it is only compared with, which takes it as `const`. Threads may do that at once.
unsafe impl Sync for Collator {}

impl Collator {
    #[cold]
    fn open(locale: Name, options: Options) -> Result<Self, Failure> {
        const CASE_LEVEL: i32 = 3;
        const NORMALIZATION: i32 = 4;
        const STRENGTH: i32 = 5;
        const NUMERIC: i32 = 7;
        let switch = |is_on: bool| 16 + i32::from(is_on);
        // The levels are letters, accents, and other variants such as width. Case has one apart.
        let strength = match options {
            _ if options.has(Options::IGNORE_DIACRITICS) => 0,
            _ if options.has(Options::IGNORE_CASE | Options::IGNORE_WIDTH) => 1,
            _ => 2,
        };
        let mut collator = icu::opened(ucol_open(locale)?)?;
        ucol_setAttribute(&mut collator, STRENGTH, strength)?;
        ucol_setAttribute(&mut collator, NORMALIZATION, switch(true))?;
        if strength < 2 {
            ucol_setAttribute(
                &mut collator,
                CASE_LEVEL,
                switch(!options.has(Options::IGNORE_CASE)),
            )?;
        }
        if options.has(Options::NUMERIC) {
            ucol_setAttribute(&mut collator, NUMERIC, switch(true))?;
        }
        Ok(Self(collator))
    }

    /// ICU reads the texts where they lie, unless only one of them is wide.
    #[inline]
    pub(super) fn compare(&self, left: Text, right: Text) -> Result<Ordering, Failure> {
        let (left_length, right_length) = (icu::length(left.len())?, icu::length(right.len())?);
        // SAFETY: each text has that many units.
        let wide =
            |left, right| unsafe { ucol_strcoll(&self.0, left, left_length, right, right_length) };
        let sign = match (left, right) {
            // SAFETY: as above.
            (Text::Ascii(left), Text::Ascii(right)) => unsafe {
                ucol_strcollUTF8(
                    &self.0,
                    left.as_ptr(),
                    left_length,
                    right.as_ptr(),
                    right_length,
                )
            },
            (Text::Wide(left), Text::Wide(right)) => wide(left.as_ptr(), right.as_ptr()),
            (Text::Wide(left), _) => wide(left.as_ptr(), Units::new(right)?.as_ptr()),
            (_, Text::Wide(right)) => wide(Units::new(left)?.as_ptr(), right.as_ptr()),
        };
        Ok(sign?.cmp(&0))
    }
}
