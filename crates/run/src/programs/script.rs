//! Explains why a script would not start. The system's own message, "No such file", names no file.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::Path,
};

/// Linux reads only this many bytes of a `#!` line.
const LONGEST_FIRST_LINE: u64 = 256;

pub fn first_line(script: &Path) -> Option<String> {
    // Opening a named pipe would never end.
    if !script.is_file() {
        return None;
    }
    let mut line = String::new();
    let start = File::open(script).ok()?.take(LONGEST_FIRST_LINE);
    BufReader::new(start).read_line(&mut line).ok()?;
    Some(line)
}

/// The fault in a script's `#!` line, if it has such a line and the line has a fault.
pub fn fault_in_first_line(script: &Path) -> Option<String> {
    let line = first_line(script)?;
    if line.starts_with("\u{feff}#!") {
        return Some("it has a byte-order mark before its #!: save it without one".into());
    }
    let command = line.strip_prefix("#!")?;
    if command.ends_with("\r\n") {
        return Some("its #! line ends in CRLF: save it with Unix line ends (LF)".into());
    }
    let interpreter = command.split_whitespace().next()?;
    if !Path::new(interpreter).exists() {
        return Some(format!(
            "its #! line names {interpreter}, which is not on this machine"
        ));
    }
    None
}
