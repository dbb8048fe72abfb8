//! The journal file: a line for each record, as a CRC-32 in hex, a space, and JSON.

use std::io::{self, BufRead};

use anyhow::{Result, bail};

use super::{Record, record::FORMAT};

pub fn encode(record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
    let json = serde_json::to_vec(record)?;
    out.extend(
        format!("{:08x} ", crc32fast::hash(&json))
            .bytes()
            .chain(json)
            .chain([b'\n']),
    );
    Ok(())
}

fn intact_json(line: &[u8]) -> Option<&[u8]> {
    let (sum, json) = line
        .strip_suffix(b"\n")?
        .trim_ascii_end()
        .split_at_checked(9)?;
    (u32::from_str_radix(str::from_utf8(sum).ok()?.trim_end(), 16).ok()? == crc32fast::hash(json))
        .then_some(json)
}

/// Hands over each record, and returns the length of the journal without its torn tail.
pub fn replay(
    mut journal: impl BufRead,
    mut each: impl FnMut(Record) -> Result<()>,
) -> Result<u64> {
    let (mut line, mut intact_length, mut torn) = (Vec::new(), 0, None);
    for number in 1.. {
        line.clear();
        if journal.read_until(b'\n', &mut line)? == 0 {
            break;
        }
        match (intact_json(&line).map(serde_json::from_slice), torn) {
            (None, _) if number == 1 && line.ends_with(b"\n") => {
                bail!("its journal is damaged at line 1: sweep again")
            }
            (None, _) => torn = torn.or(Some(number)),
            (Some(_), Some(torn)) => {
                bail!(
                    "its journal is damaged at line {torn}: restore it, or cut it off there and --resume"
                )
            }
            (Some(Ok(Record::Format(format))), _) if format > FORMAT => {
                bail!(
                    "it has format {format}, and this gridsweep reads up to {FORMAT}: install a newer one"
                )
            }
            (Some(Err(error)), _) => {
                bail!(
                    "line {number} of its journal is not understood ({error}): install a newer gridsweep"
                )
            }
            (Some(Ok(record)), _) => {
                each(record).map_err(|error| {
                    error.context(format!("its journal is damaged at line {number}"))
                })?;
                intact_length += line.len() as u64;
            }
        }
    }
    Ok(intact_length)
}
