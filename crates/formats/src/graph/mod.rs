//! Reads graphs from the bytes of a file. docs/graphs.md has the rules.
//!
//! The format is detected from the content, unless `--read-as` names it. Each reader hands its edges to a `builder`,
//! each with its `weight`.
//!
//! ```text
//! graph6, dimacs, matrix_market, tsplib   formats that announce themselves
//! adjacency_matrix, adjacency_list        known by having every edge both ways
//! literal                                 a list or a dict of Python, JSON or Mathematica, with its `nesting`
//! edge_list                               any other table: its `top` lines, each `row`, and its `columns`
//! stream                                  graph6 that is read a few lines at a time
//! ```

mod adjacency_list;
mod adjacency_matrix;
mod builder;
mod columns;
mod dimacs;
mod edge_list;
mod graph6;
mod literal;
mod matrix_market;
mod nesting;
mod row;
mod stream;
#[cfg(test)]
mod tests;
mod top;
mod tsplib;
mod weight;

use gridsweep_base::{Refusal, Remedy, RemedyExt};

pub use self::{
    builder::Graph,
    stream::{Graph6Lines, Graph6Stream, GraphText, OpenedGraphs, open_graphs},
};
use crate::{
    hints::{Column, FileFormat, Hints, Layout, Reading},
    line::{Text, decode},
};

type GraphReader = fn(&Text, &Hints) -> Reading<Graph>;

/// Each reader with the formats that it reads. The last one takes any text.
const READERS: [(&[FileFormat], GraphReader); 7] = [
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
        check_not_foreign(&text)?;
    }
    if layout.allows(&[FileFormat::Graph6])
        && let Some(graphs) = graph6::read(&text.lines, layout)
    {
        return graphs;
    }
    for (formats, reader) in READERS {
        if layout.allows(formats)
            && let Some(graph) = reader(&text, hints)
        {
            return Ok(vec![with_wanted_weights(graph?, layout)]);
        }
    }
    let remedy = Remedy::new("to have the graph's format detected").leave_out("read-as");
    Err(Refusal::from("it is not in the format that --read-as names").or(remedy))
}

/// Two `--columns` are the ends alone, so they leave out the weights of any list, also of one that is no table.
fn with_wanted_weights(mut graph: Graph, layout: &Layout) -> Graph {
    let is_matrix = layout.format == Some(FileFormat::AdjacencyMatrix);
    if matches!(
        layout.columns[..],
        [_, Column::Number(_) | Column::Heading(_)]
    ) && !is_matrix
    {
        graph.grid = graph.grid.without_costs();
        graph.unclear_weights = None;
    }
    if let Some(refusal) = graph
        .unclear_weights
        .take_if(|refusal| !refusal.changes("columns") && !graph.takes_walls)
    {
        graph.unclear_weights = Some(refusal.or(columns::without_weights([0, 1])));
    }
    graph
}

/// How many lines of comments and declarations may stand before the one that shows the format.
const MAX_DECLARATIONS: usize = 40;

/// Refuses GML and the like by name, with a line of NetworkX that converts it.
fn check_not_foreign(text: &Text) -> Result<(), Refusal> {
    let lines = Vec::from_iter(
        text.lines
            .iter()
            .take(MAX_DECLARATIONS)
            .map(|line| line.text.trim()),
    );
    for (index, line) in lines.iter().enumerate() {
        let next = lines.get(index + 1).copied().unwrap_or_default();
        if let Some((name, reader)) = format_of(line, next) {
            // A dict of dicts keeps weights, directions and vertices with no edge, which an edge list would lose.
            return Err(format!(
                "it is {name}, which is not read: convert it with python3 -c \"import json, sys, networkx as nx; \
                 print(json.dumps(nx.to_dict_of_dicts(nx.DiGraph(nx.{reader}(sys.argv[1]))), default=str))\" FILE > graph.json"
            )
            .into());
        }
    }
    Ok(())
}

/// The format that a line opens, and the function of NetworkX that reads it.
fn format_of(line: &str, next: &str) -> Option<(&'static str, &'static str)> {
    let keyword = line.trim_start_matches("strict ");
    let is_graph = |word: &str| {
        keyword
            .strip_prefix(word)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '[', '{']))
    };
    let opens = |bracket: char| {
        keyword.contains(bracket)
            && !keyword
                .split(bracket)
                .next()
                .unwrap_or_default()
                .contains('=')
            || next == bracket.to_string()
    };
    if line.contains("<graphml") {
        Some(("GraphML", "read_graphml"))
    } else if line.contains("<gexf") {
        Some(("GEXF", "read_gexf"))
    } else if line.to_lowercase().starts_with("*vertices") {
        Some(("Pajek", "read_pajek"))
    } else if (is_graph("graph") || is_graph("digraph")) && opens('{') {
        Some(("DOT", "nx_pydot.read_dot"))
    } else if is_graph("graph") && opens('[') {
        Some(("GML", "read_gml"))
    } else {
        None
    }
}
