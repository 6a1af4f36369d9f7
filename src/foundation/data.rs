//! NSData and NSMutableData.

use std::ffi::c_void;
use std::ops::Range;
use std::ptr::{self, NonNull};

use super::cluster::{Maker, abstract_method, alloc_abstract, constructors};
use super::value::copy_out;
use super::{Owned, Table, Zone};
use crate::class::{Class, sel};
use crate::object::block::block_type;
use crate::object::{Object, Retained, View};
use crate::values::data::text::{from_base64, to_base64, write_dump, write_summary};
use crate::values::data::{Lender, MutableData, NS_MUTABLE_DATA, find};
use crate::values::range::{NSRange, items, within};
use crate::values::string::{Str, Text};
use crate::values::{Data, Error, Result};

block_type! {
    struct Deallocator(bytes: *mut c_void, length: usize);
    struct RangeVisitor(bytes: *const u8, range: NSRange, stop: &mut i8);
}

/// Where new data's bytes come from.
enum Source<'a> {
    Copied(&'a [u8]),
    Taken(Vec<u8>),
    /// These stay readable until the lender is dropped.
    Lent(&'a [u8], Lender),
}

pub(super) fn methods(table: &mut Table<'_>) {
    table.adopts(&[c"NSCopying", c"NSMutableCopying"]);
    table.method("length", |_: &Data| abstract_method::<usize>());
    table.method("bytes", |_: &Data| abstract_method::<*const c_void>());
    creation(table);

    // SAFETY: the caller has room for that many bytes.
    table.method(
        "getBytes:length:",
        |this: &Data, out: *mut c_void, most: usize| unsafe {
            copy_out(this.bytes().get(..most).unwrap_or(this.bytes()), out)
        },
    );
    // SAFETY: the caller has room for the range.
    table.method(
        "getBytes:range:",
        |this: &Data, out: *mut c_void, range: Range<usize>| unsafe {
            copy_out(part(this, &range)?, out)
        },
    );
    table.method("subdataWithRange:", |this: &Data, range: Range<usize>| {
        Data::new(part(this, &range)?)
    });
    table.method(
        "enumerateByteRangesUsingBlock:",
        |this: &Data, visitor: &RangeVisitor| {
            let (start, length) = (this.bytes().as_ptr(), this.bytes().len());
            if length > 0 {
                visitor.call(start, (0..length).into(), &mut 0);
            }
        },
    );
    table.method("rangeOfData:options:range:", search);

    for name in ["isEqual:", "isEqualToData:"] {
        table.method(name, |this: &Data, other: Option<&Object>| {
            other.is_some_and(|other| this.equals_object(other))
        });
    }
    table.method("hash", Data::hash);
    table.method("copyWithZone:", |this: &Data, _: Zone| {
        this.copy().map(Owned)
    });
    table.method("mutableCopyWithZone:", |this: &Data, _: Zone| {
        MutableData::new(this.bytes()).map(Owned)
    });
    table.method("description", |this: &Data| {
        Str::build(|out| write_summary(out, this.bytes()))
    });
    table.method("debugDescription", |this: &Data| {
        Str::build(|out| write_dump(out, this.bytes()))
    });

    table.method(
        "base64EncodedStringWithOptions:",
        |this: &Data, options: usize| Str::new(Text::Ascii(&encode(this, options))),
    );
    table.method(
        "base64EncodedDataWithOptions:",
        |this: &Data, options: usize| Data::from_vec(encode(this, options)),
    );
    table.method(
        "initWithBase64EncodedData:options:",
        |this: Retained, text: &Data, options: usize| decode(this, text.bytes(), options),
    );
    table.method(
        "initWithBase64EncodedString:options:",
        |this: Retained, text: &Str, options: usize| {
            decode(this, text.to_string().as_bytes(), options)
        },
    );
}

pub(super) fn mutable_methods(table: &mut Table<'_>) {
    table.method("mutableBytes", |_: &Data| abstract_method::<*mut c_void>());
    table.method("setLength:", |_: &Data, _: usize| abstract_method::<()>());
    table.class_method(
        "dataWithCapacity:",
        |class: &'static Class, capacity: usize| finish(Maker::Class(class), with_room(capacity)),
    );
    table.method("initWithCapacity:", |this: Retained, capacity: usize| {
        designated_init(this, with_room(capacity))
    });
    constructors! { table, finish;
        "dataWithLength:", "initWithLength:", (length: usize) => zeros(length)?;
    }

    // SAFETY: the callers pass as many bytes as they say.
    unsafe {
        table.method(
            "appendBytes:length:",
            |this: &MutableData, bytes: *const c_void, length: usize| {
                this.append(required(bytes, length)?)
            },
        );
        table.method("appendData:", |this: &MutableData, other: Option<&Data>| {
            this.append(bytes_of(other))
        });
        table.method("increaseLengthBy:", |this: &MutableData, extra: usize| {
            this.append(run(ptr::null(), extra))
        });
        table.method("setData:", |this: &MutableData, other: Option<&Data>| {
            this.splice(0..usize::MAX, bytes_of(other))
        });
        table.method(
            "resetBytesInRange:",
            |this: &MutableData, range: NSRange| {
                replace(this, range, run(ptr::null(), range.length))
            },
        );
        table.method(
            "replaceBytesInRange:withBytes:",
            |this: &MutableData, range: NSRange, bytes: *const c_void| {
                replace(this, range, required(bytes, range.length)?)
            },
        );
        table.method(
            "replaceBytesInRange:withBytes:length:",
            |this: &MutableData, range: NSRange, bytes: *const c_void, length: usize| {
                replace(this, range, run(bytes, length))
            },
        );
    }
}

pub(super) fn primitives(table: &mut Table<'_>) {
    table.class_method("allocWithZone:", alloc_abstract);
    table.method("length", |this: &Data| this.bytes().len());
    table.method("bytes", |this: &Data| {
        this.bytes()
            .first()
            .map_or(ptr::null(), |_| this.bytes().as_ptr().cast::<c_void>())
    });
}

pub(super) fn mutable_primitives(table: &mut Table<'_>) {
    primitives(table);
    table.method("mutableBytes", |this: &MutableData| {
        this.start().cast::<c_void>()
    });
    table.method("setLength:", MutableData::set_length);
}

fn creation(table: &mut Table<'_>) {
    table.class_method("data", |class: &'static Class| {
        finish(Maker::Class(class), Source::Copied(&[]))
    });
    table.method("init", |this: Retained| {
        designated_init(this, Source::Copied(&[]))
    });
    // SAFETY: the callers pass as many bytes as they say, and keep lent ones readable.
    unsafe {
        table.class_method(
            "dataWithBytes:length:",
            |class: &'static Class, bytes: *const c_void, length: usize| {
                finish(
                    Maker::Class(class),
                    Source::Copied(&*required(bytes, length)?),
                )
            },
        );
        table.method(
            "initWithBytes:length:",
            |this: Retained, bytes: *const c_void, length: usize| {
                designated_init(this, Source::Copied(&*required(bytes, length)?))
            },
        );
        constructors! { table, finish;
            "dataWithData:", "initWithData:", (other: Option<&Data>) => Source::Copied(&*bytes_of(other));
            "dataWithBytesNoCopy:length:", "initWithBytesNoCopy:length:", (bytes: *mut c_void, length: usize) => adopted(bytes, length, true)?;
            "dataWithBytesNoCopy:length:freeWhenDone:", "initWithBytesNoCopy:length:freeWhenDone:",
                (bytes: *mut c_void, length: usize, free: bool) => adopted(bytes, length, free)?;
        }
        table.method(
            "initWithBytesNoCopy:length:deallocator:",
            |this: Retained,
             bytes: *mut c_void,
             length: usize,
             deallocator: Option<&Deallocator>|
             -> Result<_> {
                let lent = &*required(bytes, length)?;
                let deallocator =
                    deallocator.map(|block| block.0.copy().cast_unchecked::<Deallocator>());
                let lender = Lender::new(move || {
                    deallocator
                        .into_iter()
                        .for_each(|block| block.call(bytes, length))
                });
                Ok(finish(Maker::Instance(this), Source::Lent(lent, lender))?.map(Owned))
            },
        );
    }
}

impl Source<'_> {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Copied(bytes) | Self::Lent(bytes, _) => bytes,
            Self::Taken(bytes) => bytes,
        }
    }

    fn into_data(self, is_mutable: bool) -> Result<Retained> {
        Ok(match (self, is_mutable) {
            (Self::Taken(bytes), true) => MutableData::from_vec(bytes).into_object(),
            (source, true) => MutableData::new(source.bytes())?.into_object(),
            (Self::Copied(bytes), false) => Data::new(bytes)?.into_object(),
            (Self::Taken(bytes), false) => Data::from_vec(bytes).into_object(),
            // SAFETY: that is what this kind of source promises.
            (Self::Lent(bytes, lender), false) => {
                unsafe { Data::borrowing(NonNull::from(bytes), lender) }.into_object()
            }
        })
    }
}

fn finish(maker: Maker, source: Source) -> Result<Option<Retained>> {
    let is_mutable = maker.class().descends_from(&NS_MUTABLE_DATA);
    let Some(instance) = maker.into_subclass_instance()? else {
        return source.into_data(is_mutable).map(Some);
    };
    let bytes = source.bytes();
    // SAFETY: the initialiser takes these two, consumes its receiver and returns an object at +1.
    Ok(unsafe {
        instance
            .leak()
            .send(sel!("initWithBytes:length:"), (bytes.as_ptr(), bytes.len()))
    })
}

/// What a subclass's own initialiser calls. A mutable one is given the bytes through its primitives.
fn designated_init(this: Retained, source: Source) -> Result<Owned> {
    let is_mutable = MutableData::matches(&this);
    let Some(instance) = Maker::Instance(this).into_subclass_instance()? else {
        return source.into_data(is_mutable).map(Owned);
    };
    if !source.bytes().is_empty() {
        let data = instance
            .cast::<MutableData>()
            .ok_or_else(Error::abstract_method)?;
        // SAFETY: the source is a slice.
        unsafe { data.append(source.bytes()) }?;
    }
    Ok(Owned(instance))
}

/// A capacity is only a hint, so one that cannot be had is ignored.
fn with_room(capacity: usize) -> Source<'static> {
    let mut bytes = Vec::new();
    _ = bytes.try_reserve(capacity);
    Source::Taken(bytes)
}

fn zeros(length: usize) -> Result<Source<'static>> {
    let mut bytes = Vec::new();
    bytes.try_reserve(length)?;
    bytes.resize(length, 0);
    Ok(Source::Taken(bytes))
}

/// # Safety
/// The bytes outlive the data, and come from `malloc` if they are to be freed.
unsafe fn adopted<'a>(bytes: *mut c_void, length: usize, free: bool) -> Result<Source<'a>> {
    let allocation = if free { bytes } else { ptr::null_mut() };
    // SAFETY: as the caller promises.
    unsafe {
        Ok(Source::Lent(
            &*required(bytes, length)?,
            Lender::new(move || libc::free(allocation)),
        ))
    }
}

fn run(bytes: *const c_void, length: usize) -> *const [u8] {
    ptr::slice_from_raw_parts(bytes.cast(), length)
}

/// A caller's bytes, where NULL does not stand for zeros.
///
/// # Safety
/// Unless it is null, the pointer has that many.
unsafe fn required(bytes: *const c_void, length: usize) -> Result<*const [u8]> {
    // SAFETY: as the caller promises.
    let bytes = unsafe { items(bytes.cast::<u8>(), length) };
    Ok(bytes
        .ok_or_else(|| Error::invalid(format_args!("NULL bytes, or an absurd length: {length}")))?)
}

fn bytes_of(data: Option<&Data>) -> *const [u8] {
    data.map(Data::bytes).unwrap_or_default()
}

fn part<'a>(data: &'a Data, range: &Range<usize>) -> Result<&'a [u8]> {
    let bytes = data.bytes();
    Ok(&bytes[within(range, bytes.len())?])
}

/// # Safety
/// As for [`MutableData::splice`].
unsafe fn replace(data: &MutableData, range: NSRange, source: *const [u8]) -> Result<()> {
    within(&(range.location..), data.bytes().len())?;
    let range = within(&Range::from(range), isize::MAX as usize)?;
    // SAFETY: as the caller promises.
    unsafe { data.splice(range, source) }
}

fn search(
    data: &Data,
    needle: &Data,
    options: usize,
    range: Range<usize>,
) -> Result<Option<Range<usize>>> {
    const BACKWARDS: usize = 1;
    const ANCHORED: usize = 2;
    let found = find(
        part(data, &range)?,
        needle.bytes(),
        options & BACKWARDS != 0,
        options & ANCHORED != 0,
    );
    Ok(found.map(|found| range.start + found.start..range.start + found.end))
}

fn encode(data: &Data, options: usize) -> Vec<u8> {
    const LINES_OF_64: usize = 1;
    const LINES_OF_76: usize = 2;
    const CARRIAGE_RETURN: usize = 16;
    const LINE_FEED: usize = 32;
    let line_length = match options & (LINES_OF_64 | LINES_OF_76) {
        LINES_OF_64 => Some(64),
        LINES_OF_76 => Some(76),
        _ => None,
    };
    let line_end: &[u8] = match options & (CARRIAGE_RETURN | LINE_FEED) {
        CARRIAGE_RETURN => b"\r",
        LINE_FEED => b"\n",
        _ => b"\r\n",
    };
    to_base64(data.bytes(), line_length, line_end)
}

fn decode(this: Retained, text: &[u8], options: usize) -> Result<Option<Owned>> {
    const IGNORE_UNKNOWN_CHARACTERS: usize = 1;
    let Some(bytes) = from_base64(text, options & IGNORE_UNKNOWN_CHARACTERS != 0) else {
        return Ok(None);
    };
    Ok(finish(Maker::Instance(this), Source::Taken(bytes))?.map(Owned))
}
