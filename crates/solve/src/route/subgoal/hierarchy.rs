//! The finished hierarchy. Nodes are numbered from the most important, so an arc that leads up leads to a lower number.
//!
//! For every shortest path there is an equally short one that only goes up, crosses the core, and only goes down.

use gridsweep_base::{Budget, Lease, Stop};
use rayon::prelude::*;

use super::{
    contraction::Contraction,
    core_table::CoreTable,
    corners::{Corners, Node},
    links::{HalfLink, Links},
};
use crate::grid::{Grid, Moves, Shift, Square, SquareExt};

pub struct Hierarchy {
    pub core: CoreTable,
    pub links: Links,
    /// For each node, the headings with which a route can arrive and go on by an arc up or across the core.
    pub arrivals: Vec<Arrivals>,
    /// Where each node's arcs begin in `upward`. The core's nodes have none.
    firsts: Vec<u32>,
    upward: Vec<HalfLink>,
    _lease: Lease,
}

impl Hierarchy {
    /// Builds the hierarchy, and renumbers the subgoals of `corners` by importance.
    pub fn new(corners: &mut Corners, budget: &Budget) -> Result<Self, Stop> {
        let mut graph = Contraction::new(corners, budget)?;
        graph.leave_only(
            CoreTable::best_size(graph.left.len(), budget),
            corners,
            budget,
        )?;

        let ranked: Vec<Node> = graph
            .left
            .iter()
            .chain(graph.gone.iter().rev())
            .copied()
            .collect();
        let mut numbers = vec![0; ranked.len()];
        for (number, &node) in (0..).zip(&ranked) {
            numbers[node as usize] = number;
        }
        corners.number(
            ranked
                .iter()
                .map(|&node| corners.squares[node as usize])
                .collect(),
        );

        let arrivals_at = |(&node, &subgoal): (&Node, _)| {
            let nexts = graph.arcs[node as usize]
                .iter()
                .map(|arc| graph.links.first_stop(arc.way));
            Arrivals::new(subgoal, nexts, corners.grid, corners.moves)
        };
        let arrivals = ranked
            .par_iter()
            .zip(&corners.squares)
            .map(arrivals_at)
            .collect();

        let mut core_arcs = Vec::new();
        let mut firsts = vec![0];
        let mut upward = Vec::new();
        for node in ranked {
            let mut arcs = std::mem::take(&mut graph.arcs[node as usize]);
            for arc in &mut arcs {
                arc.to = numbers[arc.to as usize];
            }
            if core_arcs.len() < graph.left.len() {
                core_arcs.push(arcs);
            } else {
                upward.append(&mut arcs);
            }
            firsts.push(upward.len() as u32);
        }
        let core = CoreTable::new(&core_arcs, budget)?;
        Ok(Self {
            core,
            links: graph.links,
            arrivals,
            firsts,
            upward,
            _lease: graph.lease,
        })
    }

    #[inline]
    pub fn arcs_up(&self, node: Node) -> &[HalfLink] {
        &self.upward[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }
}

/// The signs of a displacement, and whether it spans more rows or more columns, packed as a number below 27.
#[derive(Clone, Copy)]
struct Heading(u32);

impl Heading {
    const COUNT: u32 = 27;

    #[inline]
    fn of(from: Square, to: Square) -> Self {
        let digit = |one: u32, other: u32| (one.cmp(&other) as i32 + 1) as u32;
        let steepness = digit(to.row.abs_diff(from.row), to.col.abs_diff(from.col));
        Self(9 * digit(to.row, from.row) + 3 * digit(to.col, from.col) + steepness)
    }

    /// The two moves that a path with this heading is made of. They may be the same one.
    fn shifts(self, moves: Moves) -> [Shift; 2] {
        let [down, right, steepness] =
            [self.0 / 9, self.0 / 3 % 3, self.0 % 3].map(|digit| digit as i32 - 1);
        let both = (down, right);
        match steepness {
            _ if down == 0 || right == 0 => [both, both],
            _ if moves != Moves::Eight => [(down, 0), (0, right)],
            1 => [both, (down, 0)],
            -1 => [both, (0, right)],
            _ => [both, both],
        }
    }
}

/// Which subgoals are worth going on from, given where they are seen from.
///
/// A shortest route turns sharply only round a corner. So of the many subgoals along a wall that a square faces, few
/// can begin a shortest route. A path between two squares that see each other may take its two kinds of move in any
/// order, so each move that arrives must suit each move that leaves.
///
/// For one subgoal, a bit for each heading with which a route can arrive and go on.
#[derive(Clone, Copy, Default)]
pub struct Arrivals(u32);

impl Arrivals {
    /// The arrivals of a subgoal from which routes go on to any of `nexts`.
    pub fn new(
        subgoal: Square,
        nexts: impl Iterator<Item = Square>,
        grid: &Grid,
        moves: Moves,
    ) -> Self {
        let departures = nexts.fold(0_u32, |bits, next| bits | 1 << Heading::of(subgoal, next).0);
        let headings = || (0..Heading::COUNT).map(Heading);
        let mut arrivals = 0;
        for departure in headings().filter(|heading| departures >> heading.0 & 1 != 0) {
            let leaving = departure.shifts(moves);
            for arrival in headings() {
                let suits = |&arriving: &Shift| {
                    leaving
                        .iter()
                        .all(|&onward| is_taut(subgoal, arriving, onward, grid, moves))
                };
                arrivals |= u32::from(arrival.shifts(moves).iter().all(suits)) << arrival.0;
            }
        }
        Self(arrivals)
    }

    #[inline]
    pub fn allow(self, from: Square, subgoal: Square) -> bool {
        self.0 >> Heading::of(from, subgoal).0 & 1 != 0
    }
}

/// Whether two moves that meet on `square` can be part of a shortest route. A route that starts there arrives by (0, 0).
fn is_taut(square: Square, arriving: Shift, leaving: Shift, grid: &Grid, moves: Moves) -> bool {
    let agreement = arriving.0 * leaving.0 + arriving.1 * leaving.1;
    if agreement != 0 || arriving == (0, 0) || moves != Moves::Eight {
        return agreement >= 0;
    }
    // A right angle can be cut short, unless there is a wall inside it.
    let is_straight = arriving.0 == 0 || arriving.1 == 0;
    is_straight && !grid.is_open(square.shifted((leaving.0 - arriving.0, leaving.1 - arriving.1)))
}
