//! Counts walks by their lengths. Each row of states has a length too, so one pass forward counts them all. It takes a
//! pass for each class of symmetric starts.

use std::mem;

use gridsweep_base::{Budget, Lease, Stop};
use gridsweep_frontier::{
    engine::WorkProgress, graph::Wanted, order::OrderVariant, ordered_graph::OrderedGraph,
};

use super::reduction::{Reducer, graph_bytes};
use crate::{Answer, ClassAnswers, Prepared, Problem, Query};

pub struct PreparedFrontierByLength<'p> {
    problem: &'p Problem,
    reducer: Reducer<'p>,
    variant: OrderVariant,
    classes: ClassAnswers,
    class_count: usize,
    progress: Option<WorkProgress>,
    _lease: Lease,
}

impl<'p> PreparedFrontierByLength<'p> {
    pub fn new(problem: &'p Problem, variant: OrderVariant, budget: &Budget) -> Result<Self, Stop> {
        let classes = ClassAnswers::of(problem);
        let leaders = problem
            .queries
            .iter()
            .filter(|&&query| classes.is_leader(query));
        Ok(Self {
            _lease: budget.reserve(graph_bytes(problem) as u64)?,
            problem,
            reducer: Reducer::new(problem),
            variant,
            class_count: leaders.count(),
            classes,
            progress: None,
        })
    }

    fn count(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        self.reducer.check_time(budget)?;
        let sum = self.reducer.cycle_sum(query);
        let graphs = OrderedGraph::all(sum.graphs, &Wanted::Total, self.variant, budget)?;
        // The other classes are taken to be like the first.
        let progress = self.progress.get_or_insert_with(|| {
            WorkProgress::new(
                graphs.iter().map(OrderedGraph::work).sum::<f64>() * self.class_count as f64,
            )
        });

        let mut parts = Vec::new();
        for graph in &graphs {
            parts.push(graph.count(progress, budget)?);
        }
        let counts = sum
            .formula
            .evaluate(&parts, self.problem.rules.lengths.range);
        let states = parts.iter().map(|part| part.states).sum();
        Ok(self.problem.answer_by_length(counts).with_nodes(states))
    }
}

impl Prepared for PreparedFrontierByLength<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        // The classes are taken out for the call, since counting borrows all of `self`.
        let mut classes = mem::take(&mut self.classes);
        let answer = classes.answer(query, |leader| self.count(leader, budget));
        self.classes = classes;
        answer
    }
}
