//! Which rows of a block add into which rows of the next layer.
//!
//! A row has a bit for each seat that is no path end and can be either free or closed, in seat order. A step changes
//! only the bits of its own two vertices, and may add or remove them. A [`RowMap`] says what happens to those two.

use super::{
    bits::OwnBits,
    schedule::{EdgeStep, Endpoint, When, closed_bit},
};
use crate::solve::frontier::graph::Degrees;

/// What a state does with the edge of a step.
#[derive(Clone, Copy, PartialEq)]
pub enum EdgeChoice {
    Skip,
    Take,
}

/// Rows with the bits `from` add into the rows with the bits `to`.
#[derive(Clone, Copy, Debug)]
pub struct RowMap {
    pub from: OwnBits,
    pub to: OwnBits,
    /// What the step's vertices add to the balance in those rows, before it and after it alike.
    pub surplus: i32,
}

/// The part that a step's two vertices have in the rows of a block.
#[derive(Clone, Copy, Debug, Default)]
pub struct OwnPart {
    pub bits: u32,
    /// What they add to the balance when those bits are 0.
    pub least_surplus: i32,
}

impl OwnPart {
    fn add(&mut self, vertex: Degrees, is_end: bool) {
        if is_end {
            self.least_surplus += vertex.surplus().as_end;
        } else {
            self.least_surplus += vertex.surplus().least;
            self.bits += u32::from(vertex.possibilities().is_twofold());
        }
    }
}

/// What a step does to the rows of a block, given which of its vertices are path ends there.
#[derive(Debug)]
pub struct RowRule {
    pub skipping: Vec<RowMap>,
    /// There is one at most, since a vertex that is no end must be free to take the edge.
    pub taking: Option<RowMap>,
    /// In such a block of the layer before the step.
    pub own_before: OwnPart,
    /// In such a block of the layer after it.
    pub own_after: OwnPart,
}

impl RowRule {
    pub fn new(step: &EdgeStep, is_end: [bool; 2]) -> Self {
        let mut rule = Self {
            skipping: Vec::new(),
            taking: row_maps(step, is_end, EdgeChoice::Take).pop(),
            own_before: OwnPart::default(),
            own_after: OwnPart::default(),
        };
        if !step.forced {
            rule.skipping = row_maps(step, is_end, EdgeChoice::Skip);
        }
        for (endpoint, is_end) in step.endpoints.iter().zip(is_end) {
            rule.own_before.add(endpoint.before, is_end);
            rule.own_after.add(endpoint.after, is_end);
        }
        rule
    }

    /// Whether skipping the edge leaves every row where it is.
    pub fn keeps_rows(&self) -> bool {
        self.skipping.len() == 1 << self.own_before.bits
            && self.skipping.iter().all(|map| map.from == map.to)
    }
}

/// Every combination of what can happen to the two vertices.
fn row_maps(step: &EdgeStep, is_end: [bool; 2], choice: EdgeChoice) -> Vec<RowMap> {
    let firsts = bit_changes(step.endpoints[0], is_end[0], choice);
    let seconds = bit_changes(step.endpoints[1], is_end[1], choice);
    let mut maps = Vec::new();
    for first in &firsts {
        for second in &seconds {
            maps.push(RowMap {
                from: [first.from, second.from],
                to: [first.to, second.to],
                surplus: first.surplus_before + second.surplus_before,
            });
        }
    }
    maps
}

/// The row bit of one vertex before a step and after it, where it has one.
struct BitChange {
    from: Option<bool>,
    to: Option<bool>,
    surplus_before: i32,
}

/// One for each status that the vertex can have before the step, and that survives it.
fn bit_changes(endpoint: Endpoint, is_end: bool, choice: EdgeChoice) -> Vec<BitChange> {
    let mut changes = Vec::new();
    for status in [VertexStatus::Free, VertexStatus::End, VertexStatus::Closed] {
        if status.is_possible_before(endpoint, is_end)
            && let Some(next) = status.next(endpoint, choice)
            && next.is_possible_after(endpoint)
        {
            changes.push(BitChange {
                from: status.row_bit(endpoint.before),
                to: next.row_bit(endpoint.after),
                surplus_before: endpoint.before.surplus_with(status as i32),
            });
        }
    }
    changes
}

/// What a vertex is in one state. The numbers are its taken edges, if it is required.
#[derive(Clone, Copy, PartialEq)]
enum VertexStatus {
    Free = 0,
    End = 1,
    Closed = 2,
}

impl VertexStatus {
    fn is_possible_before(self, endpoint: Endpoint, is_end: bool) -> bool {
        match self {
            Self::Free => !is_end && endpoint.before.possibilities().free,
            Self::End => is_end,
            Self::Closed => !is_end && endpoint.before.possibilities().closed,
        }
    }

    fn is_possible_after(self, endpoint: Endpoint) -> bool {
        match self {
            Self::Free => endpoint.after.possibilities().free,
            // A path end needs another edge, so it cannot leave the frontier.
            Self::End => endpoint.is_seated(When::After),
            Self::Closed => endpoint.after.possibilities().closed,
        }
    }

    fn next(self, endpoint: Endpoint, choice: EdgeChoice) -> Option<Self> {
        match (self, choice) {
            (Self::Free, EdgeChoice::Take) => Some(Self::End),
            (Self::End, EdgeChoice::Take) => Some(Self::Closed),
            (Self::Closed, EdgeChoice::Take) => None,
            // With one edge left a free vertex can never get two, so it is as good as closed.
            (Self::Free, EdgeChoice::Skip)
                if !endpoint.after.possibilities().free && !endpoint.after.required =>
            {
                Some(Self::Closed)
            }
            (status, EdgeChoice::Skip) => Some(status),
        }
    }

    fn row_bit(self, vertex: Degrees) -> Option<bool> {
        if !vertex.possibilities().is_twofold() {
            return None;
        }
        match self {
            Self::Free => Some(!closed_bit(vertex)),
            Self::End => None,
            Self::Closed => Some(closed_bit(vertex)),
        }
    }
}
