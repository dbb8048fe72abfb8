//! The journal's bytes: a line for each record, as a CRC-32 in hex, a space, and JSON.

use std::io::{self, BufRead, Write};

use gridsweep_base::{Context, Result, input_error};

use super::record::Record;

/// The version of the format that is written, and the newest that can be read.
pub const FORMAT: u32 = 1;
/// The length of the checksum's eight hex digits and the space after them.
const CHECKSUM_LENGTH: usize = 9;

pub fn encode(record: &Record) -> io::Result<Vec<u8>> {
    let json = serde_json::to_vec(record)?;
    let mut line = Vec::with_capacity(CHECKSUM_LENGTH + json.len() + 1);
    write!(line, "{:08x} ", crc32fast::hash(&json))?;
    line.extend_from_slice(&json);
    line.push(b'\n');
    Ok(line)
}

/// The JSON of a line that is whole and matches its checksum.
fn intact_json(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_suffix(b"\n")?.trim_ascii_end();
    let (digits, json) = line.split_at_checked(CHECKSUM_LENGTH)?;
    let checksum = u32::from_str_radix(str::from_utf8(digits).ok()?.trim_end(), 16).ok()?;
    (checksum == crc32fast::hash(json)).then_some(json)
}

/// Hands over each record, and returns the length of the journal without its torn tail.
///
/// A crash can tear only the end. So bad lines at the end are dropped, and a good line after a bad one means damage.
pub fn replay(
    mut journal: impl BufRead,
    mut apply: impl FnMut(Record) -> Result<()>,
) -> Result<u64> {
    let mut line = Vec::new();
    let mut intact_length = 0;
    let mut first_bad_line = None;

    for number in 1.. {
        line.clear();
        journal.read_until(b'\n', &mut line)?;
        // A sweep may be writing this line now, and its rest would look like damage.
        if !line.ends_with(b"\n") {
            break;
        }
        let Some(json) = intact_json(&line) else {
            if number == 1 {
                input_error!("its journal is damaged at line 1: sweep again");
            }
            first_bad_line.get_or_insert(number);
            continue;
        };
        if let Some(bad) = first_bad_line {
            input_error!(
                "its journal is damaged at line {bad}: restore it, or cut it off there and --resume"
            );
        }
        let damaged = || format!("its journal is damaged at line {number}");
        apply(parse(json, number)?).with_context(damaged)?;
        intact_length += line.len() as u64;
    }
    Ok(intact_length)
}

fn parse(json: &[u8], number: usize) -> Result<Record> {
    match serde_json::from_slice(json) {
        Ok(Record::Format(format)) if format > FORMAT => input_error!(
            "it has format {format}, and this gridsweep reads up to {FORMAT}: install a newer one"
        ),
        Ok(record) => Ok(record),
        Err(error) => input_error!(
            "line {number} of its journal is not understood ({error}): install a newer gridsweep"
        ),
    }
}
