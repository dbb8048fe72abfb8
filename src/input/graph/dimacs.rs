//! The DIMACS format, with the two lines that the competition on graph counting adds. Vertices count from 1.
//!
//! ```text
//! c a comment
//! p edge 3 2      the numbers of vertices and of edges
//! e 1 2
//! e 2 3
//! l 2             the most moves of a walk
//! t 1 3           its two ends
//! ```

use super::{
    DIRECTED, Graph, Task,
    builder::{GraphBuilder, check_size},
};
use crate::refusal::Refusal;
use crate::{
    grid::{Network, Vertex},
    input::text::line::Line,
};

struct DimacsGraph {
    builder: GraphBuilder,
    vertices: usize,
    edge_lines: usize,
    task: Task,
}

pub fn read(lines: &[Line]) -> Option<Result<Graph, Refusal>> {
    let mut lines = lines
        .iter()
        .filter(|line| !matches!(words(line)[..], ["c", ..]) && !line.text.starts_with(['#', '%']));
    let header = lines.next()?;
    let ["p", kind, vertices, edges] = words(header)[..] else {
        return None;
    };
    if kind == "sp" || kind == "max" {
        return Some(Err(header.refuse(DIRECTED)));
    }
    let (Ok(vertices), Ok(edges)) = (vertices.parse(), edges.parse()) else {
        return Some(Err(header.refuse(
            "write `p edge`, and then the numbers of vertices and of edges",
        )));
    };
    Some(read_body(header, vertices, edges, lines))
}

fn words<'t>(line: &Line<'t>) -> Vec<&'t str> {
    line.text.split_whitespace().collect()
}

fn read_body<'l>(
    header: &Line,
    vertices: usize,
    edges: usize,
    lines: impl Iterator<Item = &'l Line<'l>>,
) -> Result<Graph, Refusal> {
    let builder =
        check_size(vertices, edges).and_then(|()| GraphBuilder::numbered(1..vertices + 1));
    let mut read = DimacsGraph {
        builder: builder.map_err(|cause| header.refuse(cause))?,
        vertices,
        edge_lines: 0,
        task: Task::default(),
    };
    for line in lines {
        read.add_line(line).map_err(|cause| line.refuse(cause))?;
    }
    let listed = read.edge_lines;
    let mut graph = read.builder.finish()?;
    let distinct = graph.grid.network().map_or(0, Network::edge_count);
    // Some files count each edge in both directions, or list it so.
    if ![listed, 2 * listed, distinct].contains(&edges) {
        return Err(header.refuse(format!("it announces {edges} edges, and the file has {listed}: mend that number, or the file if it is cut off")));
    }
    if edges != listed && edges != distinct {
        graph.notes.push(format!(
            "it announces {edges} edges, and the file has half as many: see that it is not cut off"
        ));
    }
    graph.task = read.task;
    Ok(graph)
}

impl DimacsGraph {
    fn add_line(&mut self, line: &Line) -> Result<(), String> {
        match words(line)[..] {
            ["e", one, other, ref weight @ ..] if weight.len() <= 1 => {
                self.builder.has_weights |= !weight.is_empty();
                self.edge_lines += 1;
                self.builder
                    .add_edge([self.vertex(one)?, self.vertex(other)?])?;
            }
            ["t", start, goal] if self.task.ends.is_none() => {
                self.task.ends =
                    Some([self.vertex(start)?, self.vertex(goal)?].map(Network::square_of));
            }
            ["l", moves]
                if self.task.most_moves.is_none()
                    && let Ok(moves) = moves.parse() =>
            {
                self.task.most_moves = Some(moves)
            }
            ["n", _, _] => self.builder.has_weights = true,
            ["a", ..] => return Err(DIRECTED.into()),
            _ => {
                return Err(format!(
                    "{} is not a line of DIMACS: write `e A B` for an edge, and at most one `l MOVES` and one `t A B`",
                    line.excerpt()
                ));
            }
        }
        Ok(())
    }

    fn vertex(&self, word: &str) -> Result<Vertex, String> {
        match word.parse::<usize>() {
            Ok(number) if (1..=self.vertices).contains(&number) => Ok(number - 1),
            _ => Err(format!(
                "{word:?} is not a vertex: they are numbered from 1 to {}",
                self.vertices
            )),
        }
    }
}
