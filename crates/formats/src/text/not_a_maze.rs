//! Files that hold no one maze that can be read: other formats, lists of edges, and several mazes together. Each is
//! refused by name, with what to do instead.

use std::collections::HashSet;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

use crate::{hints::FileFormat, line::Line};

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

/// The fewest lines in a maze. An empty line with fewer above or below it is a corridor.
const MIN_LINES: usize = 3;

pub fn several_mazes(line: &Line) -> Refusal {
    line.refuse("the file seems to hold several mazes, and each needs a file of its own")
}

/// Refuses lines that are not rows, if the rows above them and those below are each walled at the top and the bottom.
pub fn check_one_maze(
    lines: &[Line],
    is_row: impl Fn(&Line) -> bool,
    is_outer_wall: impl Fn(&Line) -> bool,
) -> Result<(), Refusal> {
    let mut last_rows_of_mazes = Vec::new();
    for rows in lines.split(|line| !is_row(line)) {
        if let [top, .., bottom] = rows
            && rows.len() >= MIN_LINES
            && is_outer_wall(top)
            && is_outer_wall(bottom)
        {
            last_rows_of_mazes.push(bottom.number);
        }
    }
    let [last_of_first, _, ..] = last_rows_of_mazes[..] else {
        return Ok(());
    };
    let gap = lines.partition_point(|line| line.number <= last_of_first);
    Err(several_mazes(&lines[gap.min(lines.len() - 1)]))
}

/// Whether two thirds of a line or more are wall.
pub fn is_mostly(line: &Line, is_wall: impl Fn(char) -> bool) -> bool {
    let text = line.text.trim();
    let walls = text.chars().filter(|&symbol| is_wall(symbol)).count();
    walls > 0 && walls * 3 >= text.chars().count() * 2
}
