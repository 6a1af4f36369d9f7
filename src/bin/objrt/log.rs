//! Copies a log, adding what each tagged pointer in it holds.

use std::io::{self, BufRead, BufReader, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::json;

use crate::process::Process;
use crate::reading::{Status, Verdict};
use crate::{pointers, report};

/// Works a line at a time, so that it can follow a running program. Bytes that are not UTF-8
/// pass through; a byte-order mark makes the input UTF-8 first.
pub(crate) fn annotate(
    input: impl Read,
    out: &mut impl Write,
    processes: &[Process],
    json: bool,
) -> io::Result<()> {
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    let (mut lines, mut line) = (BufReader::new(text), Vec::new());
    for number in 1u64.. {
        line.clear();
        if lines.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let mut copied = 0;
        for (end, bits) in pointers::find(&line) {
            let verdict = Verdict::on(bits, processes);
            if json && verdict.status != Status::NotTagged {
                let mut object = report::verdict_json(&verdict);
                object["line"] = json!(number);
                writeln!(out, "{object}")?;
            } else if let Some(note) = report::annotation(&verdict) {
                out.write_all(&line[copied..end])?;
                write!(out, " [{note}]")?;
                copied = end;
            }
        }
        if !json {
            out.write_all(&line[copied..])?;
        }
    }
    out.flush()
}
