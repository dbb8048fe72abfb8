//! Turns an order of the edges into steps: all that a layer needs to know about one edge, worked out beforehand.
//!
//! A vertex gets a slot with its first edge and leaves it with its last. A step names no vertices, only slots.

use gridsweep_base::LengthRange;

use super::{
    key::{Key, SlotStatus, Slots},
    pairing_tables::Pairings,
    slot_layout::{SlotLayout, SlotOrder, SlottedVertex, slots_of_edges},
};
use crate::graph::{Degrees, EdgeId, Multigraph, Vertex};

#[derive(Clone, Hash)]
pub struct Schedule {
    pub steps: Vec<EdgeStep>,
    /// The pairings that can occur in these steps.
    pub pairings: Pairings,
    pub slot_order: SlotOrder,
}

impl Schedule {
    pub fn new(graph: &Multigraph, order: &[EdgeId], slot_order: SlotOrder) -> Self {
        let steps = StepScheduler::new(graph, order, slot_order).steps_until(order.len());
        let is_nested = steps.iter().all(EdgeStep::joins_neighbours);
        Self::of(graph, steps, is_nested, slot_order)
    }

    pub(super) fn of(
        graph: &Multigraph,
        steps: Vec<EdgeStep>,
        is_nested: bool,
        slot_order: SlotOrder,
    ) -> Self {
        let pairings = if is_nested {
            Pairings::Nested
        } else if graph.nearly_planar {
            Pairings::Listed
        } else {
            Pairings::All
        };
        Self {
            steps,
            pairings,
            slot_order,
        }
    }

    /// The frontier before each of the steps `cuts`, which ascend. `graph` is the schedule's own.
    pub fn lines_before(
        &self,
        graph: &Multigraph,
        cuts: impl Iterator<Item = usize>,
    ) -> Vec<Vec<SlottedVertex>> {
        let order = self.edges();
        let mut scheduler = StepScheduler::new(graph, &order, self.slot_order);
        let mut lines = Vec::new();
        for cut in cuts {
            scheduler.steps_until(cut);
            lines.push(scheduler.slot_layout.line().to_vec());
        }
        lines
    }

    /// The steps of another graph's `order` from `cut` on, where both orders have the same edges before `cut`.
    ///
    /// `line` is this schedule's frontier there, with the other graph's numbers for its vertices. The endpoints say what
    /// becomes of each of those. Returns `None` if the new steps need other pairings than this schedule's rows have.
    pub fn branch(
        &self,
        graph: &Multigraph,
        order: &[EdgeId],
        cut: usize,
        line: &[SlottedVertex],
    ) -> Option<(Self, Vec<Endpoint>)> {
        let mut scheduler = StepScheduler::new(graph, order, self.slot_order);
        let endpoints = scheduler.jump_to(cut, line);
        let steps = scheduler.steps_until(order.len());
        let is_possible =
            self.pairings != Pairings::Nested || steps.iter().all(EdgeStep::joins_neighbours);
        is_possible.then_some((Self { steps, ..*self }, endpoints))
    }

    /// The order of the edges.
    pub fn edges(&self) -> Vec<EdgeId> {
        self.steps.iter().map(|step| step.edge).collect()
    }
}

#[derive(Clone, Hash)]
pub struct EdgeStep {
    /// The step's position in the order.
    pub number: usize,
    pub edge: EdgeId,
    pub forced: bool,
    /// Whether no row takes the edge, as in a fork.
    pub is_left_out: bool,
    /// What taking the edge adds to a row's length: 0, unless walks are counted by length.
    pub moves: u32,
    lengths: LengthRange,
    /// The edge's two vertices, in their order in the line of slots.
    pub endpoints: [Endpoint; 2],
    /// The slots of the rest of the frontier.
    others: Slots,
    /// The slots that must be closed for a cycle that closes here to count. `None` if no such cycle can count.
    must_be_closed: Option<Slots>,
}

impl EdgeStep {
    /// The key of a row after it skips the edge, or `None` if it cannot skip it.
    pub fn after_skipping(&self, key: Key) -> Option<Key> {
        if self.forced {
            return None;
        }
        let [first, second] = &self.endpoints;
        second.skip(first.skip(key)?)
    }

    pub fn after_taking(&self, key: Key) -> Option<Key> {
        if self.is_left_out {
            return None;
        }
        let [first, second] = &self.endpoints;
        second.take(first.take(key)?)
    }

    /// Whether the cycle of `length` that the edge closes in the row with `key` is one that counts.
    pub fn completes(&self, key: Key, length: u32) -> bool {
        let passes_required = self
            .must_be_closed
            .is_some_and(|slots| key.closed() & slots == slots);
        passes_required && self.lengths.contains(length)
    }

    /// Whether paths with this total `length` and this many `ends` can only be joined into a cycle that is too long.
    #[inline]
    pub fn is_too_long(&self, length: u32, ends: usize) -> bool {
        // Each gap between two paths takes a move, except for two gaps that an apex may bridge.
        let gaps = (ends as u32 / 2).saturating_sub(2);
        length + gaps > self.lengths.max
    }

    /// Whether the edge's slots are adjacent, if the line is bent into a ring. Such an edge crosses no path.
    pub(super) fn joins_neighbours(&self) -> bool {
        let between = self.endpoints[0].earlier ^ self.endpoints[1].earlier;
        between == 0 || between == self.others
    }
}

/// One of the two vertices of a step.
#[derive(Clone, Copy, Hash)]
pub struct Endpoint {
    pub slot: Slots,
    /// The slots before this one in the line, except the slot of the step's other vertex.
    pub earlier: Slots,
    pub before: Degrees,
    after: Degrees,
}

impl Endpoint {
    /// `key` if the vertex takes no edge, or `None` if it cannot do without one.
    pub(super) fn skip(&self, key: Key) -> Option<Key> {
        let status = key.status(self.slot);
        // With one edge left a free vertex can never get two, so it is as good as closed.
        if status == SlotStatus::Free && !self.after.possibilities().free && !self.after.required {
            return self.turn(key, SlotStatus::Closed);
        }
        self.turn(key, status)
    }

    fn take(&self, key: Key) -> Option<Key> {
        match key.status(self.slot) {
            SlotStatus::Free => self.turn(key, SlotStatus::End),
            SlotStatus::End => self.turn(key, SlotStatus::Closed),
            SlotStatus::Closed => None,
        }
    }

    /// `key` with the vertex set to `status`, or `None` if it cannot have that status after the step.
    fn turn(&self, key: Key, status: SlotStatus) -> Option<Key> {
        let stays = self.after.is_on_frontier();
        let is_possible = match status {
            SlotStatus::Free => self.after.possibilities().free,
            // A path end needs another edge, so it cannot leave the frontier.
            SlotStatus::End => stays,
            SlotStatus::Closed => self.after.possibilities().closed,
        };
        let slot_status = if stays { status } else { SlotStatus::Free };
        is_possible.then(|| key.with(self.slot, slot_status))
    }
}

/// The first step at which a cycle can close and count. Such a cycle takes no later edge, so no required vertex or forced
/// edge may lie ahead.
pub fn first_closing_step(graph: &Multigraph, order: &[EdgeId]) -> usize {
    let mut is_reached = vec![false; graph.vertices.len()];
    let mut first = 0;
    for (step, &edge) in order.iter().enumerate() {
        let edge = graph.edges[edge];
        for end in edge.ends {
            if edge.forced || graph.vertices[end].required && !is_reached[end] {
                first = step;
            }
            is_reached[end] = true;
        }
    }
    first
}

/// The frontier, as it moves through the order.
pub(super) struct StepScheduler<'a> {
    graph: &'a Multigraph,
    order: &'a [EdgeId],
    slots: Vec<[Slots; 2]>,
    pub slot_layout: SlotLayout<'a>,
    pub degrees: Vec<Degrees>,
    first_closing_step: usize,
    /// The number of edges that are decided.
    position: usize,
}

impl<'a> StepScheduler<'a> {
    pub fn new(graph: &'a Multigraph, order: &'a [EdgeId], slot_order: SlotOrder) -> Self {
        Self {
            graph,
            order,
            slots: slots_of_edges(graph, order),
            slot_layout: SlotLayout::new(graph, order, slot_order),
            degrees: Degrees::all(graph),
            first_closing_step: first_closing_step(graph, order),
            position: 0,
        }
    }

    pub fn steps_until(&mut self, end: usize) -> Vec<EdgeStep> {
        (self.position..end).map(|_| self.step()).collect()
    }

    /// Decides the edges before `cut` without steps, and lines the frontier up as `line` is. Returns an endpoint for each
    /// vertex of `line`.
    fn jump_to(&mut self, cut: usize, line: &[SlottedVertex]) -> Vec<Endpoint> {
        let mut slot_of = vec![0; self.degrees.len()];
        for (&id, slots) in self.order[..cut].iter().zip(&self.slots) {
            let edge = self.graph.edges[id];
            for (end, &slot) in edge.ends.into_iter().zip(slots) {
                self.degrees[end] = self.degrees[end].decide(edge.forced);
                slot_of[end] = slot;
            }
        }
        self.position = cut;

        let mut endpoints = Vec::new();
        for old in line {
            let degrees = self.degrees[old.vertex];
            let slot = slot_of[old.vertex];
            if degrees.is_on_frontier() {
                self.slot_layout.push(SlottedVertex { slot, ..*old });
            }
            endpoints.push(Endpoint {
                slot,
                earlier: 0,
                before: degrees,
                after: degrees,
            });
        }
        endpoints
    }

    fn step(&mut self) -> EdgeStep {
        let id = self.order[self.position];
        let edge = self.graph.edges[id];
        for (end, slot) in edge.ends.into_iter().zip(self.slots[self.position]) {
            if self.degrees[end].decided == 0 {
                self.slot_layout.insert(end, slot, id);
            }
        }

        let mut endpoints = Vec::new();
        let mut others = 0;
        let mut required = 0;
        for slotted in self.slot_layout.line() {
            let before = self.degrees[slotted.vertex];
            if edge.ends.contains(&slotted.vertex) {
                endpoints.push(Endpoint {
                    slot: slotted.slot,
                    earlier: others,
                    before,
                    after: before.decide(edge.forced),
                });
            } else {
                others |= slotted.slot;
                if before.required {
                    required |= slotted.slot;
                }
            }
        }
        for end in edge.ends {
            self.decide_edge_at(end, edge.forced);
        }
        let number = self.position;
        self.position += 1;
        EdgeStep {
            number,
            edge: id,
            forced: edge.forced,
            is_left_out: false,
            moves: self.graph.lengths.map_or(0, |_| edge.moves),
            lengths: self.graph.lengths.unwrap_or_default(),
            endpoints: [endpoints[0], endpoints[1]],
            others,
            must_be_closed: (number >= self.first_closing_step).then_some(required),
        }
    }

    /// Decides one edge of `vertex`. After its last edge, the vertex leaves its slot.
    fn decide_edge_at(&mut self, vertex: Vertex, forced: bool) {
        self.degrees[vertex] = self.degrees[vertex].decide(forced);
        if !self.degrees[vertex].is_on_frontier() {
            self.slot_layout.remove(vertex);
        }
    }
}
