//! nauty's graph6: a graph on each line, with six bits in each character.
//!
//! A line has the number of vertices, and then the upper triangle of the adjacency matrix, column by column.

use gridsweep_base::Refusal;

use super::builder::{Graph, GraphBuilder};
use crate::{hints::Layout, line::Line, table::MAX_LINES_ABOVE};

pub const HEADER: &str = ">>graph6<<";
/// The character for six zero bits.
pub const ZERO: u8 = 63;

pub fn read(lines: &[Line], layout: &Layout) -> Option<Result<Vec<Graph>, Refusal>> {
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
    (layout.format.is_some() || is_graph6(lines)).then(|| read_lines(lines))
}

pub fn is_graph6(lines: &[Line]) -> bool {
    let Some(first) = lines.iter().find(|line| !line.is_blank()) else {
        return false;
    };
    first.text.starts_with(HEADER) || split(code_of(first)).is_some() && !has_title(lines)
}

/// Whether the first line is a word above a table. Such a title can have just the length of a graph.
fn has_title(lines: &[Line]) -> bool {
    let filled = lines.iter().filter(|line| !line.is_blank());
    let top = Vec::from_iter(filled.take(MAX_LINES_ABOVE).map(code_of));
    let [first, second, ..] = top[..] else {
        return false;
    };
    let is_of_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    let is_word = first.len() > 2 && first.bytes().all(is_of_word);
    is_word && split(second).is_none() && top.iter().any(|line| line.contains([' ', '\t', ',']))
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
    if vertices == 0 {
        return Err(line.refuse("its graph has no vertices: leave it out"));
    }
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
