//! As much of a program's output as a note can hold.

use gridsweep_solve::Printed;
use gridsweep_supervisor::QUOTED_BYTES;
pub use gridsweep_supervisor::last_line;

/// This much of standard error holds the end of a traceback.
const LAST_LINES: usize = 12;
const LAST_LINES_BYTES: usize = 1200;

pub fn last_lines(output: &str) -> String {
    let output = output.trim_end().trim_start_matches(['\r', '\n']);
    let end = &output[output.ceil_char_boundary(output.len().saturating_sub(LAST_LINES_BYTES))..];
    let lines = Vec::from_iter(end.lines());
    lines[lines.len().saturating_sub(LAST_LINES)..].join("\n")
}

/// The beginning of the output, on one line.
pub fn beginning(output: &str) -> String {
    Vec::from_iter(first_lines(output.trim(), QUOTED_BYTES).lines()).join(" / ")
}

/// The beginning of the output, with its line ends, in about `bytes` bytes at most.
pub fn first_lines(output: &str, bytes: usize) -> String {
    let output = output.trim_end();
    let kept = &output[..output.floor_char_boundary(bytes)];
    let more = if kept.len() < output.len() {
        " ..."
    } else {
        ""
    };
    format!("{kept}{more}")
}

/// What a run keeps of the output that an answer was read from.
pub fn kept(output: &str) -> Box<Printed> {
    Box::new(Printed {
        line: beginning(output).into(),
        ..Printed::default()
    })
}
