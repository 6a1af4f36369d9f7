//! Data to and from files and Base64.

use super::creation::{Source, finish};
use crate::foundation::cluster::{Maker, constructors};
use crate::foundation::error::ErrorOut;
use crate::foundation::file::{self, Mode};
use crate::foundation::{Owned, Table};
use crate::object::Retained;
use crate::values::data::text::{from_base64, to_base64};
use crate::values::string::{Str, Text};
use crate::values::{Data, Error, Result};

const WRITE_ATOMICALLY: usize = 1;
const WRITE_WITHOUT_OVERWRITING: usize = 2;

pub(super) fn methods(table: &mut Table<'_>) {
    constructors! { table, finish_if_any;
        "dataWithContentsOfFile:", "initWithContentsOfFile:",
            (path: Option<&Str>) => file::read(path, &ErrorOut::NOWHERE, Ok)?;
        "dataWithContentsOfFile:options:error:", "initWithContentsOfFile:options:error:",
            (path: Option<&Str>, _hints: usize, error: ErrorOut) => file::read(path, &error, Ok)?;
    }
    table.method("writeToFile:options:error:", write);
    table.method(
        "writeToFile:atomically:",
        |this: &Data, path: Option<&Str>, atomically: bool| {
            write(
                this,
                path,
                if atomically { WRITE_ATOMICALLY } else { 0 },
                ErrorOut::NOWHERE,
            )
        },
    );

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

fn finish_if_any(maker: Maker, bytes: Option<Vec<u8>>) -> Result<Option<Retained>> {
    bytes.map_or(Ok(None), |bytes| finish(maker, Source::Taken(bytes)))
}

fn write(data: &Data, path: Option<&Str>, options: usize, error: ErrorOut) -> Result<bool> {
    let mode = match options & (WRITE_ATOMICALLY | WRITE_WITHOUT_OVERWRITING) {
        0 => Mode::Overwrite,
        WRITE_ATOMICALLY => Mode::Atomic,
        WRITE_WITHOUT_OVERWRITING => Mode::Keep,
        _ => {
            return Err(Error::invalid(
                "an atomic write cannot be told not to overwrite",
            ));
        }
    };
    file::write(path, mode, &error, || Ok(data.bytes()))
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
    let bytes = from_base64(text, options & IGNORE_UNKNOWN_CHARACTERS != 0);
    Ok(finish_if_any(Maker::Instance(this), bytes)?.map(Owned))
}
