//! nauty's graph6: a graph on each line, with six bits in each character.
//!
//! A line has the number of vertices, and then the upper triangle of the adjacency matrix, column by column.

use gridsweep_base::Refusal;

use super::builder::{Graph, GraphBuilder};
use crate::{line::Line, table::MAX_LINES_ABOVE};

pub const HEADER: &str = ">>graph6<<";
/// The character for six zero bits.
pub const ZERO: u8 = 63;

pub fn read(lines: &[Line]) -> Option<Result<Vec<Graph>, Refusal>> {
    let first = lines.iter().find(|line| !line.is_blank())?;
    let is_coded =
        |text: &str| text.len() > 1 && text.bytes().all(|byte| (ZERO..=126).contains(&byte));
    let is_of_kind = |header: &str, mark: char| {
        first.text.starts_with(header) || code_of(first).strip_prefix(mark).is_some_and(is_coded)
    };
    if is_of_kind(">>digraph6<<", '&') {
        return Some(Err(
            first.refuse("it is digraph6, and only undirected graphs are read")
        ));
    }
    if is_of_kind(">>sparse6<<", ':') {
        return Some(Err(first.refuse(
            "it is sparse6, which is not read: convert it with `nauty-copyg -g`",
        )));
    }
    is_graph6(lines).then(|| read_lines(lines))
}

pub fn is_graph6(lines: &[Line]) -> bool {
    let Some(first) = lines.iter().find(|line| !line.is_blank()) else {
        return false;
    };
    // A title of one word can have just the right length.
    let has_table = lines
        .iter()
        .take(MAX_LINES_ABOVE)
        .any(|line| code_of(line).contains([' ', '\t', ',']));
    first.text.starts_with(HEADER) || split(code_of(first)).is_some() && !has_table
}

pub fn read_lines(lines: &[Line]) -> Result<Vec<Graph>, Refusal> {
    let filled = lines.iter().filter(|line| !code_of(line).is_empty());
    filled.map(read_line).collect()
}

fn code_of<'t>(line: &Line<'t>) -> &'t str {
    line.text.trim().trim_start_matches(HEADER)
}

/// The number of vertices and the characters of the matrix, if the line has just as many as that takes.
fn split(code: &str) -> Option<(usize, &[u8])> {
    if !code.bytes().all(|byte| (ZERO..=126).contains(&byte)) {
        return None;
    }
    let (size, matrix) = match code.as_bytes() {
        [126, rest @ ..] => rest.split_at_checked(3)?,
        bytes => bytes.split_at_checked(1)?,
    };
    let vertices = size
        .iter()
        .fold(0, |number, byte| number << 6 | usize::from(byte - ZERO));
    (matrix.len() == (vertices * vertices.saturating_sub(1) / 2).div_ceil(6))
        .then_some((vertices, matrix))
}

fn read_line(line: &Line) -> Result<Graph, Refusal> {
    let Some((vertices, matrix)) = split(code_of(line)) else {
        return Err(line.refuse(format!(
            "{} is not a whole graph in graph6: write the file again",
            line.excerpt()
        )));
    };
    let mut builder = GraphBuilder::numbered(0..vertices)?;
    let pairs = (0..vertices).flat_map(|col| (0..col).map(move |row| [row, col]));
    for (bit, ends) in pairs.enumerate() {
        if (matrix[bit / 6] - ZERO) >> (5 - bit % 6) & 1 == 1 {
            builder.add_edge(ends, "", line.number)?;
        }
    }
    Ok(Graph {
        line: Some(line.number),
        ..builder.finish()?
    })
}
