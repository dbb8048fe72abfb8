//! Answers the queries of a problem.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{
    order::OrderVariant,
    progress::WorkProgress,
    reduction::{OrderedReduction, Reducer},
};
use crate::solve::{Answer, Budget, Count, Lease, Prepared, Problem, Query, Question, Start, Stop};

pub struct PreparedFrontier<'p> {
    pub problem: &'p Problem,
    pub reducer: Reducer<'p>,
    pub variant: OrderVariant,
    pub answers: FxHashMap<Query, Answer>,
    /// When starts are counted one by one: the query that stands for each query's class, and its job until it has run.
    pub classes: FxHashMap<Query, Query>,
    pub pending: FxHashMap<Query, OrderedReduction>,
    /// What the jobs of cycles that avoid a start are subtracted from.
    pub all_cycles: BigUint,
    pub progress: WorkProgress,
    pub _lease: Lease,
}

impl PreparedFrontier<'_> {
    /// Answers every query from one pass. False if that does not fit, but counting them one by one might.
    pub fn count_all_at_once(&mut self, budget: &Budget) -> Result<bool, Stop> {
        match self.count_in_batches(budget) {
            Ok(()) => Ok(true),
            Err(Stop::Memory { .. })
                if self.problem.queries.len() > 1
                    && self.problem.question != Question::ClosedTours =>
            {
                Ok(false)
            }
            Err(stop) => Err(stop),
        }
    }

    /// The whole grid's total is another reduction than the counts from squares, so each is a batch of its own.
    fn count_in_batches(&mut self, budget: &Budget) -> Result<(), Stop> {
        let is_total = |query: &Query| {
            query.start == Start::Any && self.problem.question != Question::ClosedTours
        };
        let (totals, from_squares): (Vec<Query>, Vec<Query>) =
            self.problem.queries.iter().copied().partition(is_total);
        let mut batches = Vec::new();
        for queries in [from_squares, totals] {
            let job = OrderedReduction::plan(self.reducer.reduce(&queries), self.variant, budget)?;
            batches.push((queries, job));
        }
        self.progress = WorkProgress::of(batches.iter().map(|(_, job)| job.work()).sum());
        for (queries, job) in batches {
            let (counts, states) = job.run(&mut self.progress, budget)?;
            let share = states.div_ceil(queries.len().max(1) as u64);
            for (query, count) in queries.into_iter().zip(counts) {
                self.answers
                    .insert(query, Answer::count(Count(count)).with_nodes(share));
            }
        }
        Ok(())
    }

    /// A total needs only one layer at a time, so plan one for each class of starts.
    pub fn plan_classes(&mut self, budget: &Budget) -> Result<(), Stop> {
        let queries = &self.problem.queries;
        let plan = |reduction| OrderedReduction::plan(reduction, self.variant, budget);
        let whole = self
            .subtracts()
            .then(|| plan(self.reducer.cycles_avoiding(Start::Any)))
            .transpose()?;
        for (&query, leader) in queries.iter().zip(self.problem.class_leaders()) {
            self.classes.insert(query, queries[leader]);
            if query == queries[leader] {
                let reduction = if self.subtracts() && query.start != Start::Any {
                    self.reducer.cycles_avoiding(query.start)
                } else {
                    self.reducer.reduce(&[query])
                };
                self.pending.insert(query, plan(reduction)?);
            }
        }
        self.progress = WorkProgress::of(
            whole
                .iter()
                .chain(self.pending.values())
                .map(OrderedReduction::work)
                .sum(),
        );
        if let Some(whole) = whole {
            self.all_cycles = whole.run(&mut self.progress, budget)?.0.remove(0);
        }
        Ok(())
    }

    /// The cycles through a square are all cycles less those that avoid it, and the graph without it is much easier.
    fn subtracts(&self) -> bool {
        matches!(
            self.problem.question,
            Question::Cycles | Question::RoundTrips
        )
    }
}

impl Prepared for PreparedFrontier<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let leader = self.classes.get(&query).copied().unwrap_or(query);
        if let Some(job) = self.pending.get(&leader) {
            let (mut counts, states) = job.run(&mut self.progress, budget)?;
            let count = match counts.remove(0) {
                avoiding if self.subtracts() && leader.start != Start::Any => self
                    .reducer
                    .answer_from_cycles(leader, &self.all_cycles - avoiding),
                count => count,
            };
            self.pending.remove(&leader);
            self.answers
                .insert(leader, Answer::count(Count(count)).with_nodes(states));
        }
        let answer = self.answers[&leader].clone();
        Ok(if leader == query {
            answer
        } else {
            Answer {
                nodes: None,
                ..answer
            }
        })
    }
}
