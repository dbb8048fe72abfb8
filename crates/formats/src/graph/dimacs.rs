//! The DIMACS format, with the two lines that the competition on graph counting adds. Vertices count from 1.
//!
//! ```text
//! c a comment
//! p edge 3 2      the numbers of vertices and of edges
//! e 1 2           an edge, and perhaps its weight
//! a 2 3 7         an arc, which must also be listed the other way
//! l 2             the most moves of a walk
//! t 1 3           its two ends
//! ```

use gridsweep_base::{Refusal, Remedy, RemedyExt};
use gridsweep_solve::grid::Network;

use super::builder::{DimacsTask, Graph, GraphBuilder, check_size};
use crate::{
    hints::{FileFormat, Hints, Layout, Reading},
    line::{Line, Text},
};

struct DimacsGraph {
    builder: GraphBuilder,
    has_arcs: bool,
    task: DimacsTask,
}

pub fn read(text: &Text, hints: &Hints) -> Reading<Graph> {
    let layout = &hints.layout;
    let is_comment = |line: &Line| {
        line.is_blank()
            || line.text.starts_with(['#', '%'])
            || line.text.split_whitespace().next() == Some("c")
    };
    let mut lines = text.lines.iter().filter(|line| !is_comment(line));
    let header = lines.next()?;
    let ["p", _kind, vertices, edges] = header.words()[..] else {
        return None;
    };
    let (Ok(vertices), Ok(edges)) = (vertices.parse(), edges.parse()) else {
        return Some(Err(header.refuse(
            "write `p edge`, and then the numbers of vertices and of edges",
        )));
    };
    Some(read_body(header, [vertices, edges], lines, layout))
}

fn read_body<'l>(
    header: &Line,
    [vertices, edges]: [usize; 2],
    lines: impl Iterator<Item = &'l Line<'l>>,
    layout: &Layout,
) -> Result<Graph, Refusal> {
    check_size(vertices, edges / 2).map_err(|refusal| header.refuse(refusal.reason()))?;
    let mut read = DimacsGraph {
        builder: GraphBuilder::numbered(1..vertices + 1)?,
        has_arcs: false,
        task: DimacsTask::default(),
    };
    for line in lines {
        read.add_line(line)?;
    }
    if read.has_arcs {
        read.builder.check_both_ways()?;
    }
    let listed = read.builder.listed_edges();
    let mut graph = read.builder.finish()?;
    graph.task = read.task;
    let distinct = graph.grid.network().map_or(0, Network::edge_count);
    // Some files list each edge in both directions, and some only count it so.
    let counts_twice = edges == 2 * listed;
    if edges == listed || edges == distinct || counts_twice && layout.format.is_some() {
        return Ok(graph);
    }
    let refusal = header.refuse(format!(
        "it announces {edges} edges and has {listed}, as if it were cut off"
    ));
    Err(if counts_twice {
        refusal.or(Remedy::new("if it counts each edge twice").give("read-as", FileFormat::Dimacs))
    } else {
        refusal.and(": mend that number, or the file")
    })
}

impl DimacsGraph {
    fn add_line(&mut self, line: &Line) -> Result<(), Refusal> {
        let vertex = |word| self.builder.numbered_vertex(word, line.number);
        match line.words()[..] {
            [kind @ ("e" | "a"), from, to, ref weight @ ..] if weight.len() <= 1 => {
                let ends = [vertex(from)?, vertex(to)?];
                self.has_arcs |= kind == "a";
                let weight = weight.first().copied().unwrap_or_default();
                self.builder.add_edge(ends, weight, line.number)?;
            }
            ["t", start, goal] if self.task.ends.is_none() => {
                self.task.ends = Some([vertex(start)?, vertex(goal)?].map(Network::square_of));
            }
            ["l", moves]
                if self.task.most_moves.is_none()
                    && let Ok(moves) = moves.parse() =>
            {
                self.task.most_moves = Some(moves)
            }
            // The weight of a vertex is for colouring it, and no question here has a use for it.
            ["n", _, _] => {}
            _ => {
                return Err(line.refuse(format!(
                    "{} is not a line of DIMACS: write `e A B` for an edge, and at most one `l MOVES` and one `t A B`",
                    line.excerpt()
                )));
            }
        }
        Ok(())
    }
}
