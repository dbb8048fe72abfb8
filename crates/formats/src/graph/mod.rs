//! Reads graphs from the bytes of a file. docs/graphs.md has the rules.
//!
//! The format is detected from the content, unless `--read-as` names it. Each reader hands its edges to a `builder`.
//!
//! ```text
//! graph6, dimacs, matrix_market, tsplib   formats that announce themselves; the `foreign` ones are refused by name
//! adjacency_matrix, adjacency_list        known by having every edge both ways
//! literal                                 a list or a dict of Python, JSON or Mathematica, with its `nesting`
//! edge_list                               any other table: its `top` lines, its `columns`, and their `weights`
//! ```

mod adjacency_list;
mod adjacency_matrix;
mod builder;
mod columns;
mod dimacs;
mod edge_list;
mod foreign;
mod graph6;
mod literal;
mod matrix_market;
mod nesting;
mod row;
#[cfg(test)]
mod tests;
mod top;
mod tsplib;
mod weights;

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::{Grid, Square};

use super::{
    layout::FileFormat,
    reader::Hints,
    text::{decode::decode, line::Text},
};

/// A graph as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub grid: Grid,
    /// The line that held it, if the file can hold several.
    pub line: Option<usize>,
    pub task: Task,
    /// Whether it is an adjacency matrix, in which `--wall` names the numbers that mean no edge.
    pub takes_walls: bool,
    /// The assumptions that were made in reading it.
    pub notes: Vec<String>,
    /// Why the weights cannot serve as costs. Counts of walks have no use for them, so only `route` is refused.
    pub unclear_weights: Option<Refusal>,
}

/// What a DIMACS file asks about its graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Task {
    pub most_moves: Option<u32>,
    pub ends: Option<[Square; 2]>,
}

/// A reader's result: `None` if the file is not in its format, so that the next reader is tried.
type Reading = Option<Result<Graph, Refusal>>;
type Reader = fn(&Text, &Hints) -> Reading;

/// Each reader with the formats that it reads. The last one takes any text.
const READERS: [(&[FileFormat], Reader); 7] = [
    (&[FileFormat::Dimacs], dimacs::read),
    (&[FileFormat::MatrixMarket], matrix_market::read),
    (&[FileFormat::Tsplib], tsplib::read),
    (&[FileFormat::AdjacencyMatrix], adjacency_matrix::read),
    (
        &[FileFormat::Edges, FileFormat::AdjacencyList],
        literal::read,
    ),
    (
        &[FileFormat::AdjacencyList],
        adjacency_list::read_with_colons,
    ),
    (
        &[FileFormat::Edges, FileFormat::AdjacencyList],
        edge_list::read,
    ),
];

pub fn read(bytes: &[u8], hints: &Hints) -> Result<Vec<Graph>, Refusal> {
    let layout = &hints.layout;
    super::text::check_start(bytes)?;
    let text = decode(bytes)?;
    let text = Text::new(&text, layout)?;
    if layout.format.is_none() {
        foreign::check_format(&text)?;
    }
    if layout.allows(&[FileFormat::Graph6])
        && let Some(graphs) = graph6::read(&text.lines)
    {
        return graphs;
    }
    for (formats, reader) in READERS {
        if layout.allows(formats)
            && let Some(graph) = reader(&text, hints)
        {
            return Ok(vec![graph?]);
        }
    }
    let remedy = Remedy::new("to have the graph's format detected").leave_out("read-as");
    Err(Refusal::from("it is not in the format that --read-as names").or(remedy))
}
