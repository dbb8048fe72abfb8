//! Gives each frontier vertex a slot, and keeps the slots in a line. A slot is only a bit in a key, while the line
//! numbers the path ends of a pairing. Any line gives the right count, but a good one needs few column maps.

use std::cmp::{Ordering, Reverse};

use super::key::Slots;
use crate::graph::{EdgeId, Involution, Multigraph, Position, Vertex};

/// Two slots are kept spare, because a step may bring two more vertices onto the frontier.
pub const MAX_FRONTIER_WIDTH: usize = Slots::BITS as usize - 2;
/// A forced edge that spans more squares than this may reach a vertex long before the frontier does.
const MAX_FORCED_SPAN: f64 = 4.0;

/// For each edge of `order`, the slots of its two vertices. The frontier must not be wider than
/// [`MAX_FRONTIER_WIDTH`].
///
/// A vertex takes the most recently freed slot, so that a run of steps touches few slots.
pub fn slots_of_edges(graph: &Multigraph, order: &[EdgeId]) -> Vec<[Slots; 2]> {
    let last_use = last_uses(graph, order);
    let mut empty: Vec<Slots> = (0..Slots::BITS).map(|slot| 1 << slot).collect();
    let mut slot_of = vec![None; graph.vertices.len()];
    let mut all = Vec::with_capacity(order.len());
    for (position, &edge) in order.iter().enumerate() {
        let ends = graph.edges[edge].ends;
        let slots = ends.map(|end| {
            *slot_of[end].get_or_insert_with(|| empty.pop().expect("the frontier is narrow enough"))
        });
        for (end, slot) in ends.into_iter().zip(slots) {
            if last_use[end] == position {
                empty.push(slot);
            }
        }
        all.push(slots);
    }
    all
}

/// For each vertex, the position of its last edge in the order.
fn last_uses(graph: &Multigraph, order: &[EdgeId]) -> Vec<usize> {
    let mut last_use = vec![0; graph.vertices.len()];
    for (position, &edge) in order.iter().enumerate() {
        for end in graph.edges[edge].ends {
            last_use[end] = position;
        }
    }
    last_use
}

/// The lines of a board that an order finishes one after another.
#[derive(Clone, Copy, Hash)]
pub enum SweepDirection {
    Rows,
    Columns,
}

impl SweepDirection {
    /// The line of `position`, and its place in that line.
    pub fn locate(self, position: Position) -> (u32, u32) {
        match self {
            SweepDirection::Rows => (position.row, position.col),
            SweepDirection::Columns => (position.col, position.row),
        }
    }
}

#[derive(Clone, Copy, Hash)]
pub enum SlotOrder {
    /// The vertex that will leave the frontier first comes first.
    ByLastUse,
    /// The slots follow the frontier across the board, so that paths tend to nest like brackets.
    AlongFrontier,
    /// Like `AlongFrontier`, for an order that goes line by line, which guarantees that planar paths nest.
    Across(SweepDirection),
}

impl SlotOrder {
    /// The slot order for an edge order that need not go line by line.
    pub fn for_graph(graph: &Multigraph) -> Self {
        if graph.nearly_planar {
            Self::AlongFrontier
        } else {
            Self::ByLastUse
        }
    }
}

pub struct SlotLayout<'a> {
    graph: &'a Multigraph,
    slot_order: SlotOrder,
    last_use: Vec<usize>,
    line: Vec<SlottedVertex>,
}

#[derive(Clone, Copy)]
pub struct SlottedVertex {
    pub vertex: Vertex,
    pub slot: Slots,
    /// The vertex's position on the line across the board. Vertices that have none come last.
    pub place: Option<Position>,
}

impl<'a> SlotLayout<'a> {
    /// The empty frontier before the first edge of `order`.
    pub fn new(graph: &'a Multigraph, order: &[EdgeId], slot_order: SlotOrder) -> Self {
        Self {
            graph,
            slot_order,
            last_use: last_uses(graph, order),
            line: Vec::new(),
        }
    }

    /// Lines up the vertices that outlast the first half so that `involution` reverses their order, as far as it can. Then
    /// the rows of the join match their ends in few different ways, and share their maps and lanes.
    pub fn mirror_middle(&mut self, involution: &Involution) {
        let end = self.graph.edges.len();
        let last_uses = self.last_use.clone();
        for (own, &image) in self.last_use.iter_mut().zip(&involution.vertices) {
            if *own >= involution.half_len() {
                *own = match (*own).cmp(&last_uses[image]) {
                    Ordering::Less => *own,
                    Ordering::Equal => end,
                    Ordering::Greater => 2 * end - last_uses[image],
                };
            }
        }
    }

    pub fn line(&self) -> &[SlottedVertex] {
        &self.line
    }

    /// Inserts `vertex` into the line with its `slot`. The frontier reaches it by `edge`.
    pub fn insert(&mut self, vertex: Vertex, slot: Slots, edge: EdgeId) {
        let place = self.place_on_line(vertex, edge);
        let position = match (self.slot_order, place) {
            (SlotOrder::ByLastUse, _) => self
                .line
                .partition_point(|other| self.last_use[other.vertex] <= self.last_use[vertex]),
            (SlotOrder::AlongFrontier, Some(place)) => self.least_detour(place),
            (SlotOrder::Across(direction), Some(place)) => self.position_across(direction, place),
            (_, None) => self.line.len(),
        };
        let slotted = SlottedVertex {
            vertex,
            slot,
            place,
        };
        self.line.insert(position, slotted);
    }

    /// Adds a vertex at the end of the line.
    pub fn push(&mut self, slotted: SlottedVertex) {
        self.line.push(slotted);
    }

    pub fn remove(&mut self, vertex: Vertex) {
        self.line.retain(|slotted| slotted.vertex != vertex);
    }

    /// The place of `vertex`, unless it is so far from the frontier that it would only bend the line.
    fn place_on_line(&self, vertex: Vertex, edge: EdgeId) -> Option<Position> {
        let place = self.graph.vertices[vertex].place?;
        let edge = self.graph.edges[edge];
        if matches!(self.slot_order, SlotOrder::AlongFrontier)
            && edge.forced
            && !self.line.is_empty()
        {
            let neighbour = self.graph.vertices[edge.other_end(vertex)].place?;
            if distance(place, neighbour) > MAX_FORCED_SPAN {
                return None;
            }
        }
        Some(place)
    }

    /// The position at which inserting `place` lengthens the line least.
    fn least_detour(&self, place: Position) -> usize {
        let line: Vec<Position> = self
            .line
            .iter()
            .map_while(|slotted| slotted.place)
            .collect();
        let detour = |position: usize| match (line[..position].last(), line.get(position)) {
            (Some(&before), Some(&after)) => {
                distance(before, place) + distance(place, after) - distance(before, after)
            }
            (Some(&end), None) | (None, Some(&end)) => distance(end, place),
            (None, None) => 0.0,
        };
        (0..=line.len())
            .min_by(|&a, &b| detour(a).total_cmp(&detour(b)))
            .unwrap_or(0)
    }

    /// The part of the frontier that is already in the next line comes first.
    fn position_across(&self, direction: SweepDirection, place: Position) -> usize {
        let rank = |position| {
            let (line, along) = direction.locate(position);
            (along, Reverse(line))
        };
        self.line
            .partition_point(|slotted| slotted.place.is_some_and(|other| rank(other) < rank(place)))
    }
}

fn distance(a: Position, b: Position) -> f64 {
    f64::from(a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)).sqrt()
}
