//! TSPLIB's form for Hamiltonian cycle problems, `.hcp`. Vertices count from 1.
//!
//! ```text
//! TYPE : HCP
//! DIMENSION : 3
//! EDGE_DATA_FORMAT : EDGE_LIST      or ADJ_LIST, where each vertex has its neighbours and then -1
//! EDGE_DATA_SECTION
//! 1 2
//! 2 3
//! -1
//! ```

use gridsweep_base::Refusal;

use super::builder::{Graph, GraphBuilder};
use crate::{
    hints::{Hints, Reading},
    line::{Line, Text},
};

const MAX_HEADER_LINES: usize = 32;
const END_OF_LIST: &str = "-1";

pub fn read(text: &Text, _: &Hints) -> Reading<Graph> {
    let begins_section = |line: &Line| {
        line.text
            .trim()
            .trim_end_matches([' ', ':'])
            .ends_with("_SECTION")
    };
    let section = text
        .lines
        .iter()
        .take(MAX_HEADER_LINES)
        .position(begins_section)?;
    let (header, body) = text.lines.split_at(section);
    let vertices = value_of("DIMENSION", header)?.parse().ok()?;
    if !body[0].text.contains("EDGE_DATA") {
        let cause = "it is a TSPLIB file that lists no edges: only those of the type HCP are read";
        return Some(Err(body[0].refuse(cause)));
    }
    let has_lists = value_of("EDGE_DATA_FORMAT", header) == Some("ADJ_LIST");
    Some(read_edges(vertices, has_lists, &body[1..]))
}

fn value_of<'t>(key: &str, header: &[Line<'t>]) -> Option<&'t str> {
    let value = header
        .iter()
        .find_map(|line| line.text.trim().strip_prefix(key))?;
    Some(value.trim_start_matches([' ', '\t', ':']))
}

fn read_edges(vertices: usize, has_lists: bool, lines: &[Line]) -> Result<Graph, Refusal> {
    let mut builder = GraphBuilder::numbered(1..vertices.saturating_add(1))?;
    let mut from = None;
    for line in lines {
        for word in line.words() {
            match (word, from) {
                (END_OF_LIST | "EOF", None) => return finish(builder, lines, line),
                (END_OF_LIST, Some(_)) if has_lists => from = None,
                (_, None) => from = Some(builder.numbered_vertex(word, line.number)?),
                (_, Some(vertex)) => {
                    let neighbour = builder.numbered_vertex(word, line.number)?;
                    builder.add_edge([vertex, neighbour], "", line.number)?;
                    from = from.filter(|_| has_lists);
                }
            }
        }
    }
    Err("its edges do not end with -1: mend the file, which may be cut off".into())
}

/// Refuses edges that every cycle must use, which may follow the line `end`.
fn finish(builder: GraphBuilder, lines: &[Line], end: &Line) -> Result<Graph, Refusal> {
    let mut rest = lines.iter().filter(|line| line.number > end.number);
    match rest.find(|line| line.text.contains("FIXED_EDGES")) {
        Some(line) => {
            Err(line
                .refuse("fixed edges are not supported: remove that section to count all walks"))
        }
        None => builder.finish(),
    }
}
