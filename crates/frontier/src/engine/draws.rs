//! Finds the edges of the cycles that have given ranks, by following them back through every phase.

use gridsweep_base::{CountExt, Stop};
use num_bigint::BigUint;

use super::{Counting, WorkProgress};
use crate::{
    graph::EdgeId,
    layers::{self, Draw, PhaseWorkers},
};

impl Counting<'_, PhaseWorkers<'_>> {
    /// For each of `ranks`, which are below the total, the edges of the cycle with that rank. The forward pass is done.
    pub fn cycles(
        mut self,
        ranks: Vec<BigUint>,
        progress: &mut WorkProgress,
    ) -> Result<Vec<Vec<EdgeId>>, Stop> {
        let graph = self.graph;
        if graph.is_ring() || ranks.is_empty() {
            return Ok(vec![
                (0..graph.component.edges.len()).collect();
                ranks.len()
            ]);
        }
        let mut by_phase = self.draws_by_closing_phase(ranks);
        let mut draws = Vec::new();
        for phase in graph.order.estimate.rewound().rev() {
            draws.append(&mut by_phase[phase]);
            let before = self.take_layer_before(phase, progress)?;
            draws = layers::trace_back(draws, before, graph.steps_of(phase), &self.store)?;
            self.add_backward_progress(progress, phase);
        }
        draws.sort_unstable_by_key(|draw| draw.number);
        let corridors = &graph.order.shrunk.corridors;
        let unshrunk = |draw: Draw| {
            draw.edges
                .iter()
                .flat_map(|&edge| &corridors[edge])
                .copied()
                .collect()
        };
        Ok(draws.into_iter().map(unshrunk).collect())
    }

    fn draws_by_closing_phase(&self, ranks: Vec<BigUint>) -> Vec<Vec<Draw>> {
        // Each task that closes cycles, with its phase and the rank of its first cycle.
        let mut tasks = Vec::new();
        let mut first_rank = BigUint::ZERO;
        for (phase, closed) in self.closed.iter().enumerate() {
            for of_task in closed.chunk_by(|one, next| one.far == next.far) {
                tasks.push((first_rank.clone(), phase, &of_task[0]));
                first_rank += of_task
                    .iter()
                    .map(|closed| closed.count.as_big())
                    .sum::<BigUint>();
            }
        }
        let mut by_phase: Vec<Vec<Draw>> = self.closed.iter().map(|_| Vec::new()).collect();
        for (number, rank) in ranks.into_iter().enumerate() {
            let (first_rank, phase, closed) =
                &tasks[tasks.partition_point(|(first, ..)| *first <= rank) - 1];
            by_phase[*phase].push(Draw::new(number, closed, rank - first_rank));
        }
        by_phase
    }
}
