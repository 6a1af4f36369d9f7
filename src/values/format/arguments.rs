//! Finding a format's arguments in a C variable argument list.

use std::ptr::NonNull;
use std::slice;

use smallvec::SmallVec;

use super::spec::{Length, Parser, Position, Spec, Unit};
use super::{LARGEST_FIELD, Refusal};
use crate::arch::{LongDouble, VaList};
use crate::object::Object;
use crate::values::string::Text;

type Few<T> = SmallVec<[T; 8]>;

/// How an argument is passed, which decides how to step over it.
#[derive(Clone, Copy, PartialEq)]
enum Passed {
    Word,
    Double,
    LongDouble,
}

impl Passed {
    /// How the value of a conversion is passed, if it has one.
    #[inline(always)]
    fn of(spec: &Spec) -> Option<Self> {
        match spec.letter() {
            b'd' | b'i' | b'D' | b'u' | b'U' | b'o' | b'O' | b'x' | b'X' | b'p' | b'c' | b'C'
            | b's' | b'S' | b'@' | b'n' => Some(Self::Word),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Some(match spec.length {
                Length::LongDouble => Self::LongDouble,
                _ => Self::Double,
            }),
            _ => None,
        }
    }
}

/// An argument, as its conversion describes it. A null pointer is `None`.
pub(super) enum Value<'a> {
    /// The conversion takes no argument.
    None,
    Word(u64),
    Double(f64),
    LongDouble(LongDouble),
    Object(Option<&'a Object>),
    Bytes(Option<&'a [u8]>),
    Units(Option<&'a [u16]>),
}

/// Reads a format and its arguments in step. Arguments without a number are taken in order, whatever numbered ones
/// stand between them.
pub(super) struct Arguments<'a, U> {
    format: &'a [U],
    parser: Parser<'a, U>,
    first: VaList,
    next: &'a mut VaList,
    /// The list as it stands before each argument. Only a format with an `n$` fills this.
    numbered: Vec<VaList>,
    /// The copy from which a numbered argument is being read.
    chosen: Option<VaList>,
}

impl<'a, U: Unit> Arguments<'a, U> {
    /// # Safety
    /// The list must hold the arguments that the format describes.
    #[inline]
    pub(super) unsafe fn new(format: &'a [U], list: &'a mut VaList) -> Self {
        Self {
            format,
            parser: Parser(format),
            first: list.clone(),
            next: list,
            numbered: Vec::new(),
            chosen: None,
        }
    }

    /// Takes the text before the next `%`.
    #[inline(always)]
    pub(super) fn literal(&mut self) -> Text<'a> {
        self.parser.literal()
    }

    #[inline(always)]
    pub(super) fn has_options(&self) -> bool {
        self.parser.has_options()
    }

    /// Takes the next specification, with the values of its stars filled in, and its argument. The
    /// caller has asked [`Self::has_options`].
    #[inline(always)]
    pub(super) fn next_field(
        &mut self,
        has_options: bool,
    ) -> Result<Option<(Spec, Value<'a>)>, Refusal> {
        let Some(mut spec) = self.parser.read_spec(has_options) else {
            return Ok(None);
        };
        // SAFETY: `new` was promised these arguments, and that of a star is an `int`.
        let mut star = |position| Ok(unsafe { self.at(position)?.next_word::<i32>() });
        if let Some(position) = spec.width_from {
            let width = star(position)?;
            spec.style.width = width.unsigned_abs();
            spec.style.align_left |= width < 0;
        }
        if let Some(position) = spec.precision_from {
            spec.style.precision = star(position)?.try_into().ok();
        }
        // The precision of a string only limits it.
        let (letter, precision) = (spec.letter(), spec.style.precision);
        let digits = precision.filter(|_| !matches!(letter, b's' | b'S'));
        if spec.style.width.max(digits.unwrap_or(0)) > LARGEST_FIELD {
            return Err(Refusal::LargeField);
        }
        let Some(passed) = Passed::of(&spec) else {
            return Ok(Some((spec, Value::None)));
        };
        let list = self.at(spec.position)?;
        let most = precision.map_or(isize::MAX as usize, |most| most as usize);
        // SAFETY: `new` was promised this argument. A string is readable up to its terminator or its precision.
        let value = unsafe {
            match (passed, letter) {
                (Passed::Double, _) => Value::Double(list.next_double()),
                (Passed::LongDouble, _) => Value::LongDouble(list.next_long_double()),
                (_, b'n') => return Err(Refusal::Store),
                (_, b'@') => Value::Object(list.next_word()),
                (_, b's') => Value::Bytes(list.next_word::<Option<NonNull<u8>>>().map(|start| {
                    slice::from_raw_parts(
                        start.as_ptr(),
                        libc::strnlen(start.as_ptr().cast(), most),
                    )
                })),
                (_, b'S') => Value::Units(list.next_word::<Option<NonNull<u16>>>().map(|start| {
                    let units = (0..most).take_while(|&index| start.add(index).read() != 0);
                    slice::from_raw_parts(start.as_ptr(), units.count())
                })),
                _ => Value::Word(list.next_word()),
            }
        };
        Ok(Some((spec, value)))
    }

    /// A list whose next argument is the one at `position`.
    #[inline(always)]
    fn at(&mut self, position: Position) -> Result<&mut VaList, Refusal> {
        match position {
            None => Ok(self.next),
            Some(number) => self.seek(number.get() as usize - 1),
        }
    }

    #[cold]
    fn seek(&mut self, index: usize) -> Result<&mut VaList, Refusal> {
        if self.numbered.is_empty() {
            let mut list = self.first.clone();
            let signature = signature(self.format)?;
            self.numbered = Vec::with_capacity(signature.len());
            for &passed in &signature {
                self.numbered.push(list.clone());
                // SAFETY: `new` was promised the arguments that the format describes.
                unsafe {
                    match passed {
                        Passed::Word => _ = list.next_word::<usize>(),
                        Passed::Double => _ = list.next_double(),
                        Passed::LongDouble => _ = list.next_long_double(),
                    }
                }
            }
        }
        Ok(self.chosen.insert(self.numbered[index].clone()))
    }
}

/// How each argument of `format` is passed, in order.
fn signature(format: &[impl Unit]) -> Result<Few<Passed>, Refusal> {
    let mut uses = Few::new();
    let mut unnumbered = 0;
    let mut parser = Parser(format);
    loop {
        parser.literal();
        let Some(spec) = parser.spec() else { break };
        let stars = [spec.width_from, spec.precision_from].into_iter().flatten();
        let value = Passed::of(&spec).map(|passed| (spec.position, passed));
        for (position, passed) in stars.map(|star| (star, Passed::Word)).chain(value) {
            unnumbered += usize::from(position.is_none());
            uses.push((
                position.map_or(unnumbered, |number| number.get() as usize),
                passed,
            ));
        }
    }

    let mut signature = Few::from_elem(None, uses.len());
    let count = uses.iter().map(|&(number, _)| number).max().unwrap_or(0);
    for &(number, passed) in &uses {
        let known = signature
            .get_mut(number - 1)
            .ok_or(Refusal::SkippedArgument)?;
        if *known.get_or_insert(passed) != passed {
            return Err(Refusal::ArgumentOfTwoTypes);
        }
    }
    signature[..count]
        .iter()
        .map(|passed| passed.ok_or(Refusal::SkippedArgument))
        .collect()
}
