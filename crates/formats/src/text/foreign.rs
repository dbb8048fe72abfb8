//! Formats that people keep mazes in and that are not read. Each is refused by name, with what to export instead.

use std::collections::HashSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use super::line::Line;
use crate::layout::FileFormat;

const AS_CSV: &str = "export the sheet as CSV";
const AS_PNG: &str = "export it as PNG";

/// Refuses a file whose first bytes show one of these formats.
pub fn check_format(bytes: &[u8]) -> Result<(), Refusal> {
    let has = |part: &[u8]| memchr::memmem::find(bytes, part).is_some();
    let (name, remedy) = match bytes {
        [b'P', b'K', 3, 4, ..] => (
            "a workbook or another zip archive",
            "unpack it, or export the sheet as CSV",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("an old Excel workbook or another Office file", AS_CSV),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
            ("a NumPy array", "save it as CSV, with savetxt")
        }
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF", AS_PNG),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => ("a TIFF image", AS_PNG),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'E',
            b'B',
            b'P',
            ..,
        ] => ("a WebP image", AS_PNG),
        [b'<', ..] if has(b"<svg") => ("an SVG drawing", AS_PNG),
        _ => return Ok(()),
    };
    Err(format!("it is {name}, which is not read: {remedy}").into())
}

/// Refuses lines that each name a different pair, among more names than a maze has symbols in two columns.
pub fn check_not_edge_list(lines: &[Line]) -> Result<(), Refusal> {
    let mut edges = HashSet::new();
    for line in lines
        .iter()
        .filter(|line| !line.is_blank() && !line.text.starts_with("# "))
    {
        let mut names = line
            .text
            .split(|symbol: char| symbol.is_whitespace() || ",;{}\"".contains(symbol))
            .filter(|name| !name.is_empty());
        let is_name = |name: &str| {
            name.chars()
                .all(|symbol| symbol.is_alphanumeric() || symbol == '_')
        };
        match (names.next(), names.next(), names.next()) {
            (Some(from), Some(to), None)
                if is_name(from) && is_name(to) && edges.insert([from, to]) => {}
            _ => return Ok(()),
        }
    }
    let names: HashSet<&str> = edges.iter().flatten().copied().collect();
    // Each vertex of a connected graph but the first takes an edge, and a maze's symbols are at most 0, 1 and two marks.
    let is_connected = edges.len() + 1 >= names.len();
    let has_two_of = |name: &str| edges.iter().filter(|edge| edge.contains(&name)).count() > 1;
    if edges.len() > 2 && is_connected && (names.len() > 4 || has_two_of("3")) {
        let cause = "it looks like a list of a graph's edges, which is named with --graph, or in a sweep with --graphs";
        let remedy = Remedy::new("if it is a maze").give("read-as", FileFormat::Matrix);
        return Err(Refusal::from(cause).or(remedy));
    }
    Ok(())
}

/// Whether the text has JSON's objects, which can hold a maze in any number of ways.
pub fn is_json_object(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) && text.contains("\":")
}

pub fn unread_json(refusal: Refusal) -> Refusal {
    Refusal::from(format!(
        "it is JSON that is not read as it is ({}): export the grid alone, as rows of 0 and 1",
        refusal.reason()
    ))
}
