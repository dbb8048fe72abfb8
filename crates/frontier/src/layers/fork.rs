//! Counts the cycles through a vertex or an edge with no backward pass. A *fork* is a copy of a layer that runs to the end
//! without that vertex or edge, so it counts the cycles that avoid it. The others are those that pass it.
//!
//! The later a fork begins, the less it costs. A vertex's fork must begin before its second-last edge, since after that
//! edge a row no longer tells whether the vertex was passed or left out.

use super::{key::Slots, schedule::EdgeStep, task::ClosedCycles};
use crate::graph::{EdgeId, Multigraph, Target};

/// The share of a layer's work that a fork does while its vertex is on the frontier, where it has only one status.
const SHARE_ON_FRONTIER: f64 = 0.3;
/// What a step costs a fork however small its layer is, in the units of the estimates.
const WORK_PER_STEP: f64 = 3000.0;

#[derive(Clone, Copy, Hash)]
pub struct Fork {
    /// The number of the class of targets that have the fork's count.
    pub class: usize,
    pub target: Target,
    /// The step before which the fork begins.
    pub step: usize,
    /// The target's first and last steps.
    first_step: usize,
    pub last_step: usize,
    /// The slot of the target, if that is a vertex.
    pub slot: Slots,
}

impl Fork {
    /// The latest fork of each class, sorted by step. `slots` has the slots of each edge of `order`.
    pub fn all(
        graph: &Multigraph,
        order: &[EdgeId],
        slots: &[[Slots; 2]],
        classes: &[Vec<Target>],
    ) -> Vec<Fork> {
        let mut positions = vec![0; order.len()];
        for (position, &edge) in order.iter().enumerate() {
            positions[edge] = position;
        }
        let incidence = graph.incidence();
        let fork_at = |class: usize, target: Target| {
            let (edges, side) = match &target {
                Target::Edge(edge) => (std::slice::from_ref(edge), None),
                &Target::Vertex(vertex) => {
                    let edges = incidence.at(vertex);
                    let ends = graph.edges[edges[0]].ends;
                    (edges, ends.iter().position(|&end| end == vertex))
                }
            };
            let mut steps = Vec::from_iter(edges.iter().map(|&edge| positions[edge]));
            steps.sort_unstable();
            Fork {
                class,
                target,
                step: steps[steps.len().saturating_sub(2)],
                first_step: steps[0],
                last_step: steps[steps.len() - 1],
                slot: side.map_or(0, |side| slots[positions[edges[0]]][side]),
            }
        };
        let mut forks = Vec::new();
        for (class, targets) in classes.iter().enumerate() {
            let of_class = targets.iter().map(|&target| fork_at(class, target));
            forks.extend(of_class.max_by_key(|fork| fork.step));
        }
        forks.sort_by_key(|fork| fork.step);
        forks
    }

    /// The work of a fork that has `steps` to go. The main pass has `from_fork` work left where the fork begins, and
    /// `from_last` before the target's last step.
    pub fn work(steps: usize, from_fork: f64, from_last: f64) -> f64 {
        from_last + SHARE_ON_FRONTIER * (from_fork - from_last) + WORK_PER_STEP * steps as f64
    }

    /// Whether `closed`, which the main pass closed before the fork, passes the target.
    pub fn is_passed_by(&self, closed: &ClosedCycles) -> bool {
        closed.step > self.first_step && !closed.key.is_free_at(self.slot)
    }

    /// The steps of the whole order, as the fork takes them.
    pub fn steps(&self, all: &[EdgeStep]) -> Vec<EdgeStep> {
        let mut steps = all.to_vec();
        for step in [self.step, self.last_step] {
            steps[step].is_left_out = true;
        }
        steps
    }
}
