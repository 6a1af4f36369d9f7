//! Cuts a pointer into its bit fields, and draws them.

use std::io::{self, Write};

use objrt::tagged::{Codec, Layout, date, number, string};

use crate::value::{Content, Value};

/// A run of bits in the unscrambled pointer.
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) low: u32,
    pub(crate) width: u32,
    pub(crate) meaning: String,
}

impl Field {
    fn new(name: &'static str, low: u32, width: u32, meaning: impl ToString) -> Self {
        Self {
            name,
            low,
            width,
            meaning: meaning.to_string(),
        }
    }

    pub(crate) fn high(&self) -> u32 {
        self.low + self.width - 1
    }

    /// The field's bits in `pointer`, as binary digits.
    pub(crate) fn digits(&self, pointer: u64) -> String {
        let bits = pointer >> self.low & ((1 << self.width) - 1);
        format!("{bits:0width$b}", width = self.width as usize)
    }
}

/// The pointer that holds `value` when there is no key.
pub(crate) fn unscrambled(layout: Layout, value: Value) -> u64 {
    Codec::new(layout, 0)
        .encode(value.tag, value.payload)
        .expect("a value's payload fits")
}

/// The fields that cover all 64 bits, the highest first.
pub(crate) fn of(layout: Layout, value: Value) -> Vec<Field> {
    let tag = value.tag;
    let names_tag = format!("tag {}", tag.get());
    let slot = |meaning| Field::new("slot", layout.slot_shift(), Layout::SLOT_BITS, meaning);
    let mut fields = vec![Field::new("flag", layout.flag_bit(), 1, "tagged")];
    if tag.is_extended() {
        let (low, width) = (layout.extended_slot_shift(), Layout::EXTENDED_SLOT_BITS);
        fields.extend([
            slot("extended"),
            Field::new("extended slot", low, width, names_tag),
        ]);
    } else {
        fields.push(slot(&names_tag));
    }
    fields.extend(payload_fields(value, tag.payload_shift(layout)));
    fields.sort_by_key(|field| std::cmp::Reverse(field.low));
    fields
}

fn payload_fields(value: Value, start: u32) -> Vec<Field> {
    let end = start + value.tag.payload_bits();
    let mut next = start;
    // Fields are taken from the bottom up; one without a width takes what is left.
    let mut take = |name, width: Option<u32>, meaning: String| {
        let field = Field::new(name, next, width.unwrap_or(end - next), meaning);
        next += field.width;
        field
    };
    match value.content() {
        Content::Number(ty, number) => vec![
            take("type", Some(number::TYPE_BITS), ty.name().into()),
            take("value", None, number.to_string()),
        ],
        Content::String(text) => {
            let each = string::character_bits(text.len());
            vec![
                take("length", Some(string::LENGTH_BITS), text.len().to_string()),
                take("characters", None, format!("{text:?}, {each} bits each")),
            ]
        }
        Content::Date(seconds) => {
            let magnitude = seconds.abs();
            let power =
                f64::from_bits(magnitude.to_bits() >> date::FRACTION_BITS << date::FRACTION_BITS);
            let (fraction, exponent) = if seconds == 0.0 {
                ("0".into(), "none".into())
            } else {
                (
                    (magnitude / power).to_string(),
                    format!("2^{}", power.log2()),
                )
            };
            vec![
                take("fraction", Some(date::FRACTION_BITS), fraction),
                take("exponent", Some(date::EXPONENT_BITS), exponent),
                take("sign", None, format!("{seconds:+} seconds from 2001")),
            ]
        }
        Content::Opaque => vec![take("payload", None, format!("{:#x}", value.payload))],
    }
}

/// Writes the bits in groups, with a line from each group to its meaning.
pub(crate) fn draw(out: &mut impl Write, layout: Layout, value: Value) -> io::Result<()> {
    let (fields, pointer) = (of(layout, value), unscrambled(layout, value));
    let groups: Vec<_> = fields.iter().map(|field| field.digits(pointer)).collect();
    writeln!(out, "    {}", groups.join(" "))?;
    for (index, field) in fields.iter().enumerate().rev() {
        write!(out, "    ")?;
        for before in &fields[..index] {
            write!(out, "│{:1$}", "", before.width as usize)?;
        }
        let Field {
            name, low, meaning, ..
        } = field;
        match field.width {
            1 => writeln!(out, "└ {low} {name}: {meaning}")?,
            _ => writeln!(out, "└ {}-{low} {name}: {meaning}", field.high())?,
        }
    }
    Ok(())
}
