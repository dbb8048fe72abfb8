//! Counts walks without listing them. docs/frontier.md teaches the method.
//!
//! ```text
//! questions   a question about squares becomes "count the cycles of these graphs"
//! blocks      ... split at their cut vertices
//! corridors   ... and with every corridor shrunk to one edge
//! order       finds an order of the edges that keeps the frontier narrow
//! schedule    turns the order into steps
//! engine      runs the steps forward, and backward to count the cycles on each edge
//! layer       one step: from the states before an edge to those after it; `tape` undoes it
//! group       the arithmetic of a step; `rows` says which rows add into which
//! pairing     which path ends belong together; `catalogue` keeps the tables of how that changes
//! counters    exact counts of any size
//! ```
//!
//! Only this file and `questions` know about squares.

mod engine;
mod graph;
mod layers;
mod order;
mod questions;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::{
    engine::{Gauge, Task},
    order::Variant,
    questions::{Asker, Assemble, Reduction},
};
use super::{
    Answer, Budget, Count, Info, Lease, Prepared, Problem, Query, Question, Solver, Start, Stop,
    Unsupported,
};
use crate::grid::Square;

/// What the graphs and their copies take, for each open square and kind of move.
const GRAPH_BYTES: usize = 100;

#[derive(Clone, Copy)]
pub enum Frontier {
    Usual,
    /// Takes the edges in another order, so that no layer is the same: a check on counts that nothing else reaches.
    Recount,
}

impl Solver for Frontier {
    fn info(&self) -> Info {
        let name = match self {
            Frontier::Usual => "frontier",
            Frontier::Recount => "frontier-recount",
        };
        Info::built_in(name).parallel()
    }

    fn supports(&self, problem: &Problem) -> Result<(), Unsupported> {
        Unsupported::unless(
            problem.question.counts_walks(),
            "frontier does not look for the shortest routes",
        )
    }

    fn prepare<'p>(
        &'p self,
        problem: &'p Problem,
        budget: &Budget,
    ) -> Result<Box<dyn Prepared + 'p>, Stop> {
        let _lease = budget.reserve(
            (problem.grid.open_count() * problem.moves.shifts().len() * GRAPH_BYTES) as u64,
        )?;
        let variant = match self {
            Frontier::Usual => Variant::First,
            Frontier::Recount => Variant::Second,
        };
        let mut counter = Counter {
            problem,
            asker: Asker::new(problem),
            variant,
            answers: FxHashMap::default(),
            classes: FxHashMap::default(),
            pending: FxHashMap::default(),
            all_cycles: BigUint::ZERO,
            gauge: Gauge::default(),
            _lease,
        };
        if !problem.has_one_goal() || !counter.count_all_at_once(budget)? {
            counter.plan_classes(budget)?;
        }
        Ok(Box::new(counter))
    }
}

/// The moves of `problem` in the order in which the solver decides them, less those that no walk can use.
pub fn edge_order(problem: &Problem, budget: &Budget) -> Result<Vec<[Square; 2]>, Stop> {
    let reduction = Asker::new(problem).reduce(&problem.queries[..1]);
    Ok(Job::plan(reduction, Variant::First, budget)?
        .tasks
        .iter()
        .flat_map(Task::edges_in_order)
        .collect())
}

/// A reduction whose graphs are ready to be counted.
struct Job {
    tasks: Vec<Task>,
    assemble: Assemble,
}

impl Job {
    fn plan(reduction: Reduction, variant: Variant, budget: &Budget) -> Result<Self, Stop> {
        let tasks = reduction
            .parts
            .into_iter()
            .map(|(graph, want)| Task::plan(graph, want, variant, budget));
        Ok(Self {
            tasks: tasks.collect::<Result<_, _>>()?,
            assemble: reduction.assemble,
        })
    }

    fn work(&self) -> f64 {
        self.tasks.iter().map(Task::work).sum()
    }

    /// A count for each query of the reduction, and the number of states that it took.
    fn run(&self, gauge: &mut Gauge, budget: &Budget) -> Result<(Vec<BigUint>, u64), Stop> {
        let counts: Vec<_> = self
            .tasks
            .iter()
            .map(|task| task.run(gauge, budget))
            .collect::<Result<_, _>>()?;
        Ok((
            (self.assemble)(&counts),
            counts.iter().map(|counts| counts.states).sum(),
        ))
    }
}

struct Counter<'p> {
    problem: &'p Problem,
    asker: Asker<'p>,
    variant: Variant,
    answers: FxHashMap<Query, Answer>,
    /// When starts are counted one by one: the query that stands for each query's class, and its job until it has run.
    classes: FxHashMap<Query, Query>,
    pending: FxHashMap<Query, Job>,
    /// What the jobs of cycles that avoid a start are subtracted from.
    all_cycles: BigUint,
    gauge: Gauge,
    _lease: Lease,
}

impl Counter<'_> {
    /// Answers every query from one pass. False if that does not fit, but counting them one by one might.
    fn count_all_at_once(&mut self, budget: &Budget) -> Result<bool, Stop> {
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
            let job = Job::plan(self.asker.reduce(&queries), self.variant, budget)?;
            batches.push((queries, job));
        }
        self.gauge = Gauge::of(batches.iter().map(|(_, job)| job.work()).sum());
        for (queries, job) in batches {
            let (counts, states) = job.run(&mut self.gauge, budget)?;
            let share = states.div_ceil(queries.len().max(1) as u64);
            for (query, count) in queries.into_iter().zip(counts) {
                self.answers
                    .insert(query, Answer::count(Count(count)).with_nodes(share));
            }
        }
        Ok(())
    }

    /// A total needs only one layer at a time, so plan one for each class of starts.
    fn plan_classes(&mut self, budget: &Budget) -> Result<(), Stop> {
        let queries = &self.problem.queries;
        let plan = |reduction| Job::plan(reduction, self.variant, budget);
        let whole = self
            .subtracts()
            .then(|| plan(self.asker.cycles_avoiding(Start::Any)))
            .transpose()?;
        for (&query, leader) in queries.iter().zip(self.problem.class_leaders()) {
            self.classes.insert(query, queries[leader]);
            if query == queries[leader] {
                let reduction = if self.subtracts() && query.start != Start::Any {
                    self.asker.cycles_avoiding(query.start)
                } else {
                    self.asker.reduce(&[query])
                };
                self.pending.insert(query, plan(reduction)?);
            }
        }
        self.gauge = Gauge::of(
            whole
                .iter()
                .chain(self.pending.values())
                .map(Job::work)
                .sum(),
        );
        if let Some(whole) = whole {
            self.all_cycles = whole.run(&mut self.gauge, budget)?.0.remove(0);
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

impl Prepared for Counter<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        let leader = self.classes.get(&query).copied().unwrap_or(query);
        if let Some(job) = self.pending.get(&leader) {
            let (mut counts, states) = job.run(&mut self.gauge, budget)?;
            let count = match counts.remove(0) {
                avoiding if self.subtracts() && leader.start != Start::Any => self
                    .asker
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
