//! The walks that one symmetry leaves unchanged. Half or a quarter of such a walk gives the rest, so they are counted in
//! the quotient graph, which has a vertex for each orbit of vertices and an edge for each orbit of edges.
//!
//! The symmetry does one of three things to such a walk.
//!
//! - It moves none of its vertices, as the walk lies on the mirror.
//! - It reverses the walk. Then it has a *pivot*, a vertex that stays or an edge whose ends swap, in the middle of a
//!   path, and two pivots opposite each other in a cycle. Half of the walk is a path in the quotient, from a pivot.
//! - It shifts a cycle along itself. That is a cycle in the quotient which crosses the cut an odd number of times, where
//!   the *cut* is the edges that lead out of the first half or quarter of the board. With an even number, it would come
//!   back to its start too soon, and stand for several shorter cycles.

use gridsweep_base::LengthRange;
use gridsweep_frontier::graph::{Edge, Multigraph, Position};

use super::{
    parts::APEX,
    sum::{CycleSum, Encoding},
    via::blocks_with_required,
};
use crate::grid::{Size, Vertex};

/// The longest walks whose moves can be packed into one length with another number.
pub const MAX_MOVES: u32 = 60_000;
/// The length that stands for one move away from a pivot. The moves of a walk are less.
const PIVOT: u32 = 1 << 20;

/// The image of each vertex.
pub type Permutation = Vec<Vertex>;

/// The cycles or paths of a graph that a symmetry leaves unchanged.
pub struct Unchanged<'g> {
    /// The symmetry keeps its required vertices.
    pub graph: &'g Multigraph,
    /// It is not the identity.
    pub symmetry: &'g Permutation,
    pub size: Size,
    pub is_closed: bool,
}

impl Unchanged<'_> {
    pub fn add_to(&self, sum: &mut CycleSum, weight: i32) {
        sum.add_graphs(self.unmoved(), Encoding::PLAIN, weight);
        let orbits = Orbits::of(self);
        if orbits.order == 2 {
            self.add_reversed(&orbits, sum, weight);
        }
        if self.is_closed {
            self.add_shifted(&orbits, sum, weight);
        }
    }

    fn stays(&self, vertex: Vertex) -> bool {
        self.symmetry[vertex] == vertex
    }

    /// What a move adds to a length: nothing, unless lengths are told apart.
    fn unit(&self) -> u32 {
        self.graph.lengths.is_some().into()
    }

    fn unmoved(&self) -> Vec<Multigraph> {
        let mut graph = self.graph.clone();
        graph
            .edges
            .retain(|edge| edge.ends.iter().all(|&end| self.stays(end)));
        if !self.is_closed {
            let apex = graph.add_vertex(APEX);
            for vertex in (0..apex).filter(|&vertex| self.stays(vertex)) {
                graph.add_edge([apex, vertex], false);
            }
        }
        blocks_with_required(graph)
    }

    /// An apex has a spoke to each pivot. A half may not pass over a vertex that stays, as the other half would meet it
    /// there. So each move from a pivot has a great length, and a half may have just one for each of its pivots.
    fn add_reversed(&self, orbits: &Orbits, sum: &mut CycleSum, weight: i32) {
        let pivots = if self.is_closed { 2 } else { 1 };
        let vertices = self.graph.vertices.iter().enumerate();
        let required = vertices.filter(|&(vertex, info)| info.required && self.stays(vertex));
        if required.count() > pivots as usize {
            return;
        }
        let mut graph = orbits.vertices.clone();
        let apex = graph.add_vertex(APEX);
        for [one, other] in orbits.edges(self) {
            let [from, to] = [orbits.numbers[one], orbits.numbers[other]];
            let (ends, moves) = match (self.stays(one), self.stays(other)) {
                (true, true) => continue,
                _ if from == to => ([apex, from], PIVOT + self.unit()),
                (false, false) => ([from, to], 2 * self.unit()),
                _ => ([from, to], PIVOT + 2 * self.unit()),
            };
            graph.edges.push(optional_edge(ends, moves));
        }
        // The other end of half a path is any vertex that moves.
        let free_end = (!self.is_closed).then(|| graph.add_vertex(APEX));
        if let Some(free_end) = free_end {
            graph.add_edge([apex, free_end], true);
        }
        for (number, &first) in orbits.firsts.iter().enumerate() {
            if self.stays(first) {
                graph.add_edge([apex, number], false);
            } else if let Some(free_end) = free_end {
                graph.add_edge([free_end, number], false);
            }
        }
        let offset = pivots * PIVOT;
        let range = self.graph.lengths.unwrap_or_default();
        graph.lengths = Some(LengthRange {
            min: offset + range.min.min(PIVOT - 1),
            max: offset + range.max.min(PIVOT - 1),
        });
        sum.add_graphs(
            blocks_with_required(graph),
            Encoding::Offset(offset),
            weight,
        );
    }

    /// Whether the quotient gets the places of [`folded`]: for planar cycles under the half turn of a square board.
    fn is_folded(&self) -> bool {
        let Size { rows, cols } = self.size;
        let place = |vertex: Vertex| self.graph.vertices[vertex].place;
        let turned = |place: Position| Position {
            row: rows + 1 - place.row,
            col: cols + 1 - place.col,
        };
        let is_turned = |vertex| place(vertex).map(turned) == place(self.symmetry[vertex]);
        self.is_closed
            && self.graph.nearly_planar
            && rows == cols
            && (0..self.symmetry.len()).all(is_turned)
    }

    fn add_shifted(&self, orbits: &Orbits, sum: &mut CycleSum, weight: i32) {
        let mut graph = orbits.vertices.clone();
        if self.is_folded() {
            for info in &mut graph.vertices {
                info.place = info.place.map(|place| folded(place, self.size.rows));
            }
        }
        let mut base = u32::MAX;
        let mut max = u32::MAX;
        if let Some(range) = self.graph.lengths {
            let most_moves = range.max.min(self.symmetry.len() as u32) / orbits.order;
            base = most_moves + 1;
            max = most_moves * base + most_moves;
        }
        graph.lengths = Some(LengthRange { min: 0, max });
        let required = graph.vertices.iter().filter(|info| info.required).count();
        for [one, other] in orbits.edges(self) {
            if self.stays(one) || self.stays(other) {
                continue;
            }
            let ends = [orbits.numbers[one], orbits.numbers[other]];
            let crossings = (orbits.steps[one] + orbits.steps[other]) % 2;
            if ends[0] != ends[1] {
                let moves = self.unit() * base + crossings;
                graph.edges.push(optional_edge(ends, moves));
            } else if orbits.order == 4
                && crossings == 1
                && required == usize::from(graph.vertices[ends[0]].required)
            {
                // The engine takes no loops. This one is a cycle through the four vertices of an orbit.
                sum.add_walk(4, weight);
            }
        }
        let copies = orbits.order;
        let encoding = Encoding::OddCrossings { base, copies };
        sum.add_graphs(blocks_with_required(graph), encoding, weight);
    }
}

/// A place for a square's orbit under the half turn of a square board, such that going row by row keeps paths nested.
///
/// The quotient is two quarters of the board, joined along both their inner sides. The rows are the diagonals of one
/// quarter from its corner to the centre, and then those of the other from the centre to its corner. So the frontier
/// is as wide as the board only at the centre.
fn folded(place: Position, side: u32) -> Position {
    let side = side as i32;
    // These are doubled, so that they are whole on an even board too.
    let [up, left] = [place.row, place.col].map(|line| side + 1 - 2 * line as i32);
    let mut row = -(up.abs() + left.abs());
    let mut col = left.abs() - up.abs();
    if up.signum() * left.signum() < 0 {
        row = -row;
        // The second quarter reaches the frontier just outside of the first.
        col += col.signum();
    }
    Position {
        row: (2 * side + row) as u32,
        col: (2 * side + col) as u32,
    }
}

fn optional_edge(ends: [Vertex; 2], moves: u32) -> Edge {
    Edge {
        ends,
        forced: false,
        moves,
    }
}

/// The orbits of the vertices.
struct Orbits {
    /// The quotient, with no edges yet.
    vertices: Multigraph,
    /// The first vertex of each orbit. Together they are the first half or quarter of the board.
    firsts: Vec<Vertex>,
    /// The number of each vertex's orbit.
    numbers: Vec<Vertex>,
    /// How often the symmetry is applied to the first of its orbit to give each vertex.
    steps: Vec<u32>,
    /// The size of the largest orbit: 2 or 4.
    order: u32,
}

impl Orbits {
    fn of(walks: &Unchanged) -> Self {
        let vertices = &walks.graph.vertices;
        let mut in_order = Vec::from_iter(0..vertices.len());
        let place = |vertex: Vertex| vertices[vertex].place;
        if walks.is_folded() {
            // The cut is then the diagonal that the frontier follows last, so its widest layers have few lengths.
            in_order.sort_by_key(|&vertex| place(vertex).map(|place| place.row + place.col));
        } else if walks.size.cols > walks.size.rows {
            // A short cut keeps the frontier narrow.
            in_order.sort_by_key(|&vertex| place(vertex).map(|place| place.col));
        }
        let mut orbits = Self {
            vertices: walks.graph.emptied(),
            firsts: Vec::new(),
            numbers: vec![Vertex::MAX; vertices.len()],
            steps: vec![0; vertices.len()],
            order: 0,
        };
        for first in in_order {
            if orbits.numbers[first] != Vertex::MAX {
                continue;
            }
            let number = orbits.vertices.add_vertex(vertices[first]);
            orbits.firsts.push(first);
            let (mut vertex, mut steps) = (first, 0);
            while orbits.numbers[vertex] != number {
                orbits.numbers[vertex] = number;
                orbits.steps[vertex] = steps;
                vertex = walks.symmetry[vertex];
                steps += 1;
            }
            orbits.order = orbits.order.max(steps);
        }
        orbits
    }

    /// The least edge of each orbit of edges.
    fn edges(&self, walks: &Unchanged) -> Vec<[Vertex; 2]> {
        let sorted = |[one, other]: [Vertex; 2]| [one.min(other), one.max(other)];
        let mut edges = Vec::from_iter(walks.graph.edges.iter().map(|edge| sorted(edge.ends)));
        edges.retain(|&edge| {
            let mut image = edge;
            (1..self.order).all(|_| {
                image = sorted(image.map(|end| walks.symmetry[end]));
                edge <= image
            })
        });
        edges
    }
}
