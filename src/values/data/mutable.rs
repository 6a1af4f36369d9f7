//! Bytes that can change. Any change can be made as one splice, over the primitives that a subclass also has.

use std::cell::UnsafeCell;
use std::ops::{Deref, Range};

use super::buffer::Buffer;
use super::{Data, NS_DATA};
use crate::class::{builtin_class, sel};
use crate::object::{Object, Retained, View};
use crate::values::{Cause, Error, Kind, Result};

builtin_class! {
    pub(crate) static NS_MUTABLE_DATA = "NSMutableData": NS_DATA;
    pub(crate) static CONCRETE_MUTABLE_DATA = "NSConcreteMutableData": NS_MUTABLE_DATA, holds UnsafeCell<Buffer>, kind Kind::MutableData;
}

#[repr(transparent)]
pub(crate) struct MutableData(Data);

// SAFETY: it is a transparent wrapper, and NSMutableData descends from NSData.
unsafe impl View for MutableData {
    const NAME: &str = "NSMutableData";

    fn matches(object: &Object) -> bool {
        object.kind() == Kind::MutableData || object.is_kind_of(&NS_MUTABLE_DATA)
    }
}

impl Deref for MutableData {
    type Target = Data;

    fn deref(&self) -> &Data {
        &self.0
    }
}

#[inline]
pub(super) fn stored_bytes(data: &Data) -> Option<*const [u8]> {
    // SAFETY: one thread uses mutable data at a time, and no borrow of the buffer outlasts its function.
    let buffer = unsafe { &*CONCRETE_MUTABLE_DATA.payload(data)?.get() };
    Some(&raw const **buffer)
}

impl MutableData {
    pub(crate) fn from_vec(bytes: Vec<u8>) -> Retained<Self> {
        // SAFETY: the class descends from NSMutableData.
        unsafe {
            CONCRETE_MUTABLE_DATA
                .make(UnsafeCell::new(Buffer::new(bytes)))
                .cast_unchecked()
        }
    }

    pub(crate) fn new(bytes: &[u8]) -> Result<Retained<Self>> {
        Ok(Self::from_vec(try_to_vec(bytes)?))
    }

    /// Runs `change` on the buffer, unless the data is a subclass's.
    #[inline]
    fn with_buffer<R>(&self, change: impl FnOnce(&mut Buffer) -> R) -> Option<R> {
        // SAFETY: as in `stored_bytes`. No caller's closure runs user code.
        Some(change(unsafe {
            &mut *CONCRETE_MUTABLE_DATA.payload(self)?.get()
        }))
    }

    pub(crate) fn start(&self) -> *mut u8 {
        // SAFETY: a subclass's primitive takes no argument and returns a pointer.
        self.with_buffer(Buffer::start)
            .unwrap_or_else(|| unsafe { self.send(sel!("mutableBytes"), ()) })
    }

    /// The start of `length` bytes, which a subclass may have failed to provide.
    fn start_of(&self, length: usize) -> Result<*mut u8> {
        let (is_long_enough, start) = (self.bytes().len() >= length, self.start());
        if is_long_enough && (length == 0 || !start.is_null()) {
            Ok(start)
        } else {
            Err(Error::new(
                Cause::InternalInconsistency,
                "the subclass lacks the bytes that setLength: asked for",
            ))
        }
    }

    /// Cuts the bytes short, or adds zeros.
    pub(crate) fn set_length(&self, length: usize) -> Result<()> {
        if isize::try_from(length).is_err() {
            return Err(Error::invalid(format_args!("absurd length: {length}")));
        }
        let resize = |buffer: &mut Buffer| Ok(buffer.resize(length)?);
        // SAFETY: a subclass's primitive takes an NSUInteger.
        self.with_buffer(resize).unwrap_or_else(|| unsafe {
            self.send::<()>(sel!("setLength:"), (length,));
            Ok(())
        })
    }

    /// # Safety
    /// As for [`Self::splice`].
    #[inline(always)]
    pub(crate) unsafe fn append(&self, source: *const [u8]) -> Result<()> {
        // With room to spare nothing moves, so the source may even be this data.
        let fits = self.with_buffer(|buffer| buffer.room() >= source.len());
        // SAFETY: the caller vouches for the source.
        unsafe {
            if let (Some(true), Some(source)) = (fits, source.as_ref()) {
                self.with_buffer(|buffer| buffer.extend(source));
                return Ok(());
            }
            self.append_slowly(source)
        }
    }

    #[cold]
    unsafe fn append_slowly(&self, source: *const [u8]) -> Result<()> {
        let end = self.bytes().len();
        if source.is_null() && self.kind() == Kind::MutableData {
            return self.set_length(end.saturating_add(source.len()));
        }
        // SAFETY: the caller vouches for the source.
        unsafe { self.splice_in_steps(end..end, source) }
    }

    /// Puts `source` in the place of `range`, which starts within the data and may end beyond it.
    ///
    /// # Safety
    /// `source` is readable, or null for that many zeros. It may lie in this data.
    #[inline(always)]
    pub(crate) unsafe fn splice(&self, range: Range<usize>, source: *const [u8]) -> Result<()> {
        let quickly = |buffer: &mut Buffer| {
            let old = buffer.get(range.clone())?.len();
            if old == source.len() && !source.is_null() {
                // SAFETY: the range lies in the buffer, and the caller vouches for the source.
                unsafe {
                    buffer
                        .start()
                        .add(range.start)
                        .copy_from(source.cast(), old)
                };
                return Some(());
            }
            (range.start == 0 && source.is_empty()).then(|| buffer.remove_front(old))
        };
        // SAFETY: the caller vouches for the source.
        let in_steps = || unsafe { self.splice_in_steps(range.clone(), source) };
        self.with_buffer(quickly)
            .flatten()
            .map_or_else(in_steps, Ok)
    }

    unsafe fn splice_in_steps(&self, range: Range<usize>, source: *const [u8]) -> Result<()> {
        let (old_length, own) = (self.bytes().len(), self.bytes().as_ptr_range());
        assert!(range.start <= old_length && range.start <= range.end);
        let rest = range.end.min(old_length)..old_length;
        let length = (range.start + rest.len()).saturating_add(source.len());
        // SAFETY: the caller vouches for the source, and the data is as long as each step needs.
        unsafe {
            if own.contains(&source.cast()) {
                let copy = try_to_vec(&*source)?;
                return self.splice_in_steps(range, copy.as_slice());
            }
            if length > old_length {
                self.set_length(length)?;
            }
            let start = self.start_of(length.max(old_length))?;
            let gap = start.add(range.start);
            gap.add(source.len())
                .copy_from(start.add(rest.start), rest.len());
            if source.is_null() {
                gap.write_bytes(0, source.len());
            } else {
                gap.copy_from_nonoverlapping(source.cast(), source.len());
            }
        }
        if length < old_length {
            self.set_length(length)
        } else {
            Ok(())
        }
    }
}

fn try_to_vec(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(bytes.len())?;
    vector.extend_from_slice(bytes);
    Ok(vector)
}
