//! Writing a binary list, an entry at a time.

use super::{HEADER, Index, TRAILER_SIZE, marker};
use crate::object::NoMemory;
use crate::storage::HashTable;
use crate::tagged::number::Type;
use crate::values::number::{Scalar, Typed};
use crate::values::string::Text;
use crate::values::{Result, hash_bytes, spread};

/// The most that a marker and its count, or a number, can take.
const LONGEST_HEAD: usize = 17;

/// Each method adds an entry and returns its index. As in Apple's files, equal strings, numbers,
/// dates and data share one. Only memory can fail.
pub(crate) struct Writer {
    /// The header and the scalars. Containers follow at the end, when a reference's width is known.
    file: Vec<u8>,
    /// Of each entry.
    offsets: Vec<usize>,
    containers: Vec<Container>,
    /// Those of all the containers, in a row.
    references: Vec<Index>,
    /// The shared scalars, by the hash of their bytes.
    scalars: HashTable<Index>,
    is_sharing: bool,
}

struct Container {
    index: Index,
    marker: u8,
    count: usize,
}

impl Writer {
    pub(crate) fn new() -> Self {
        let mut file = Vec::with_capacity(512);
        file.extend_from_slice(HEADER);
        Self {
            file,
            offsets: Vec::with_capacity(64),
            containers: Vec::with_capacity(8),
            references: Vec::with_capacity(64),
            scalars: HashTable::with_capacity(64).unwrap_or_default(),
            is_sharing: true,
        }
    }

    /// Gives what `write` adds an entry of its own, even if an equal one is there.
    #[cfg(feature = "archives")]
    pub(crate) fn unshared(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<Index>,
    ) -> Result<Index> {
        self.is_sharing = false;
        let index = write(self);
        self.is_sharing = true;
        index
    }

    pub(crate) fn boolean(&mut self, value: bool) -> Result<Index> {
        let first = if value { marker::TRUE } else { marker::FALSE };
        self.shared(0, |file| file.push(first))
    }

    pub(crate) fn integer(&mut self, value: i64) -> Result<Index> {
        self.shared(0, |file| push_integer(file, value as u64))
    }

    pub(crate) fn unsigned(&mut self, value: u64) -> Result<Index> {
        match value.try_into() {
            Ok(signed) => self.integer(signed),
            Err(_) => self.fixed(marker::INTEGER | 4, u128::from(value).to_be_bytes()),
        }
    }

    pub(crate) fn float(&mut self, value: f32) -> Result<Index> {
        self.fixed(marker::FLOAT, value.to_be_bytes())
    }

    pub(crate) fn double(&mut self, value: f64) -> Result<Index> {
        self.fixed(marker::DOUBLE, value.to_be_bytes())
    }

    /// The contents of any number but a boolean.
    pub(crate) fn number(&mut self, number: Typed) -> Result<Index> {
        match (number.ty, number.value) {
            (Type::Float, value) => self.float(value.to_f32()),
            (Type::Double, value) => self.double(value.to_f64()),
            (_, Scalar::Large(large)) => self.unsigned(large),
            (_, value) => self.integer(value.to_i64()),
        }
    }

    /// Seconds since 2001.
    pub(crate) fn date(&mut self, seconds: f64) -> Result<Index> {
        self.fixed(marker::DATE, seconds.to_be_bytes())
    }

    pub(crate) fn data(&mut self, bytes: &[u8]) -> Result<Index> {
        self.counted(marker::DATA, bytes)
    }

    #[inline]
    pub(crate) fn string(&mut self, text: Text) -> Result<Index> {
        match text {
            Text::Ascii(ascii) => self.counted(marker::NARROW_STRING, ascii),
            Text::Wide(units) if text.is_ascii() => self.shared(units.len(), |file| {
                push_head(file, marker::NARROW_STRING, units.len());
                file.extend(units.iter().map(|&unit| unit as u8));
            }),
            Text::Wide(units) => self.shared(size_of_val(units), |file| {
                push_head(file, marker::WIDE_STRING, units.len());
                file.extend(units.iter().flat_map(|unit| unit.to_be_bytes()));
            }),
        }
    }

    /// Never shared: a caller that repeats one can keep its index for less than a search costs.
    pub(crate) fn uid(&mut self, value: u32) -> Result<Index> {
        self.file.try_reserve(LONGEST_HEAD)?;
        let (index, width) = (self.add(self.file.len())?, width_of(value.into()));
        self.file.push(marker::UID | (width - 1));
        push_unsigned(&mut self.file, value.into(), width);
        Ok(index)
    }

    pub(crate) fn array(&mut self, items: &[Index]) -> Result<Index> {
        self.container(marker::ARRAY, items, &[])
    }

    /// Panics unless there are as many values as keys.
    pub(crate) fn dictionary(&mut self, keys: &[Index], values: &[Index]) -> Result<Index> {
        assert_eq!(keys.len(), values.len());
        self.container(marker::DICTIONARY, keys, values)
    }

    /// The whole file, with `top` as its root.
    pub(crate) fn finish(mut self, top: Index) -> Result<Vec<u8>> {
        let (file, count) = (&mut self.file, self.offsets.len());
        let reference_width = width_of(count as u64);
        let mut references = &self.references[..];
        file.try_reserve(
            self.containers.len() * LONGEST_HEAD + references.len() * usize::from(reference_width),
        )?;
        for container in &self.containers {
            self.offsets[container.index as usize] = file.len();
            push_head(file, container.marker, container.count);
            let lists = 1 + usize::from(container.marker == marker::DICTIONARY);
            let own;
            (own, references) = references.split_at(lists * container.count);
            for &index in own {
                push_unsigned(file, index.into(), reference_width);
            }
        }
        let start = file.len() as u64;
        let offset_width = width_of(start);
        file.try_reserve_exact(count * usize::from(offset_width) + TRAILER_SIZE)?;
        for &offset in &self.offsets {
            push_unsigned(file, offset as u64, offset_width);
        }
        file.extend_from_slice(&[0, 0, 0, 0, 0, 0, offset_width, reference_width]);
        for word in [count as u64, top.into(), start] {
            push_unsigned(file, word, 8);
        }
        Ok(self.file)
    }

    #[inline]
    fn add(&mut self, offset: usize) -> Result<Index> {
        let next = Index::try_from(self.offsets.len() + 1).map_err(|_| NoMemory)?;
        self.offsets.try_reserve(1)?;
        self.offsets.push(offset);
        Ok(next - 1)
    }

    fn container(&mut self, marker: u8, first: &[Index], second: &[Index]) -> Result<Index> {
        self.references.try_reserve(first.len() + second.len())?;
        self.containers.try_reserve(1)?;
        let (index, count) = (self.add(0)?, first.len());
        self.references.extend_from_slice(first);
        self.references.extend_from_slice(second);
        self.containers.push(Container {
            index,
            marker,
            count,
        });
        Ok(index)
    }

    fn fixed<const N: usize>(&mut self, marker: u8, bytes: [u8; N]) -> Result<Index> {
        self.shared(0, |file| {
            file.push(marker);
            file.extend_from_slice(&bytes);
        })
    }

    fn counted(&mut self, marker: u8, bytes: &[u8]) -> Result<Index> {
        self.shared(bytes.len(), |file| {
            push_head(file, marker, bytes.len());
            file.extend_from_slice(bytes);
        })
    }

    /// Appends a scalar with `size` bytes after its head, and takes it back if it is there already.
    #[inline(always)]
    fn shared(&mut self, size: usize, write: impl FnOnce(&mut Vec<u8>)) -> Result<Index> {
        self.file.try_reserve(LONGEST_HEAD + size)?;
        let start = self.file.len();
        write(&mut self.file);
        self.share_from(start)
    }

    fn share_from(&mut self, start: usize) -> Result<Index> {
        if !self.is_sharing {
            return self.add(start);
        }
        let written = &self.file[start..];
        let hash = spread(hash_bytes(written));
        // An entry's head gives its length, so one that starts with another is equal to it.
        let is_equal =
            |_, &index: &Index| self.file[self.offsets[index as usize]..].starts_with(written);
        if let Some((_, &index)) = self.scalars.find(hash, is_equal) {
            self.file.truncate(start);
            return Ok(index);
        }
        let index = self.add(start)?;
        self.scalars.push(hash, index).map_err(|_| NoMemory)?;
        Ok(index)
    }
}

/// The fewest of 1, 2, 4 and 8 bytes that hold `value`.
#[inline]
fn width_of(value: u64) -> u8 {
    match value {
        0..=0xff => 1,
        0x100..=0xffff => 2,
        0x1_0000..=0xffff_ffff => 4,
        _ => 8,
    }
}

#[inline(always)]
fn push_unsigned(file: &mut Vec<u8>, value: u64, width: u8) {
    match width {
        1 => file.push(value as u8),
        2 => file.extend_from_slice(&(value as u16).to_be_bytes()),
        4 => file.extend_from_slice(&(value as u32).to_be_bytes()),
        _ => file.extend_from_slice(&value.to_be_bytes()),
    }
}

#[inline]
fn push_integer(file: &mut Vec<u8>, bits: u64) {
    let width = width_of(bits);
    file.push(marker::INTEGER | width.ilog2() as u8);
    push_unsigned(file, bits, width);
}

#[inline]
fn push_head(file: &mut Vec<u8>, marker: u8, count: usize) {
    if count < marker::LONG_COUNT.into() {
        return file.push(marker | count as u8);
    }
    file.push(marker | marker::LONG_COUNT);
    push_integer(file, count as u64);
}
