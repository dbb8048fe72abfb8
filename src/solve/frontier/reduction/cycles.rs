//! Cycles and round trips.

use num_bigint::BigUint;

use super::{parts::Reduction, reducer::Reducer};
use crate::solve::frontier::graph::{CycleCounts, Wanted, components};
use crate::{
    grid::Vertex,
    solve::{Query, Question},
};

impl Reducer<'_> {
    pub fn cycles(&self, starts: Vec<Vertex>, queries: &[Query]) -> Reduction {
        let graph = self.graph(false);
        let mut is_start = vec![false; graph.vertices.len()];
        starts.iter().for_each(|&start| is_start[start] = true);
        // Each part, with the edges in it of each start that it holds.
        let (mut parts, mut readings) = (Vec::new(), Vec::new());
        for component in components(&graph, starts.iter().copied())
            .into_iter()
            .filter(|component| component.edges.len() > 1)
        {
            let (mut part, numbers) = graph.subgraph(&component.edges);
            let incidence = part.incidence();
            let held = numbers.iter().filter(|&(&vertex, _)| is_start[vertex]);
            let held: Vec<_> = held
                .map(|(&vertex, &number)| (vertex, incidence.at(number).to_vec()))
                .collect();
            match held[..] {
                [] => continue,
                [(only, _)] => part.vertices[numbers[&only]].required = true,
                _ => {}
            }
            parts.push((
                part,
                if held.len() == 1 {
                    Wanted::Total
                } else {
                    Wanted::EachEdge
                },
            ));
            readings.push(held);
        }
        let direction_factor = 1 + u8::from(self.problem.question == Question::RoundTrips);
        let without_cycles: Vec<_> = queries
            .iter()
            .map(|&query| self.answer_from_cycles(query, BigUint::ZERO))
            .collect();
        let assemble = move |counts: &[CycleCounts]| {
            let mut through = vec![BigUint::ZERO; is_start.len()];
            for (held, counts) in readings.iter().zip(counts) {
                for (start, edges) in held {
                    through[*start] += match held.len() {
                        1 => counts.total.clone(),
                        _ => {
                            edges
                                .iter()
                                .map(|&edge| &counts.edges[edge])
                                .sum::<BigUint>()
                                / 2u8
                        }
                    };
                }
            }
            starts
                .iter()
                .zip(&without_cycles)
                .map(|(&start, rest)| &through[start] * direction_factor + rest)
                .collect()
        };
        Reduction {
            parts,
            assemble: Box::new(assemble),
        }
    }
}
