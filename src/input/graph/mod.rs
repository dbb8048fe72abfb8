//! Reads graphs from the bytes of a file. docs/graphs.md has the rules.
//!
//! The format is detected from the content: `dimacs`, `graph6`, a `listing` in brackets, or else an `edge_list`. Each
//! hands its edges to a `builder`, and the last two split their text into `names`.

mod builder;
mod dimacs;
mod edge_list;
mod graph6;
mod listing;
mod names;
#[cfg(test)]
mod tests;

use super::text::{decode::decode, line};
use crate::grid::{Grid, Square};
use crate::refusal::Refusal;

const DIRECTED: &str = "the graph is directed, and only undirected ones are counted: list each edge without its direction";

/// A graph as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub grid: Grid,
    /// The line that held it, if the file can hold several.
    pub line: Option<usize>,
    pub task: Task,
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

pub fn read(bytes: &[u8], _layout: &super::Layout) -> Result<Vec<Graph>, Refusal> {
    let text = decode(bytes)?;
    let mut lines = line::lines(&text);
    lines.retain(|line| !line.is_blank());
    if let Some(graphs) = graph6::read(&lines) {
        return graphs;
    }
    let graph = dimacs::read(&lines).or_else(|| listing::read(&text, &lines));
    Ok(vec![graph.unwrap_or_else(|| edge_list::read(&lines))?])
}
