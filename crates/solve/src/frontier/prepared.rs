//! Answers the queries of a problem, in one of two ways.
//!
//! The fast way counts every start in one pass, while preparing. That needs a goal that all queries share, no `--via`,
//! and memory for two layers. Otherwise each class of symmetric starts is counted alone, when it is first asked for. That
//! takes a pass for each class, but a tour or a path from one start has far fewer states than one from anywhere.

use std::mem;

use gridsweep_base::{Budget, Count, CountExt, Lease, Stop};
use gridsweep_frontier::{engine::WorkProgress, graph::bytes_of, order::OrderVariant};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::reduction::{OrderedReduction, Reducer, graph_bytes};
use crate::{Answer, ClassAnswers, Prepared, Problem, Query, Question, Start};

/// The graphs of classes that wait to be counted take at most this much. Later classes are ordered in their turn.
const MAX_WAITING_BYTES: usize = 8 << 20;
/// A class that needs this many times the memory is refused before the others are priced.
const HOPELESS_FACTOR: u64 = 16;

pub struct PreparedFrontier<'p> {
    problem: &'p Problem,
    reducer: Reducer<'p>,
    variant: OrderVariant,
    answers: FxHashMap<Query, Answer>,
    /// The classes of symmetric starts. It is empty unless they are counted one by one.
    classes: ClassAnswers,
    /// The class leaders whose edges are ordered, and that are still to be counted.
    waiting: FxHashMap<Query, OrderedReduction>,
    progress: WorkProgress,
    /// The memory reserved for the graphs and the answers.
    lease: Lease,
}

impl<'p> PreparedFrontier<'p> {
    pub fn new(problem: &'p Problem, variant: OrderVariant, budget: &Budget) -> Result<Self, Stop> {
        let lease = budget.reserve(graph_bytes(problem) as u64)?;
        let mut prepared = Self {
            problem,
            reducer: Reducer::new(problem),
            variant,
            answers: FxHashMap::default(),
            classes: ClassAnswers::default(),
            waiting: FxHashMap::default(),
            progress: WorkProgress::default(),
            lease,
        };
        if problem.has_one_goal() && !problem.filters_walks() {
            match prepared.count_all_at_once(budget) {
                Ok(()) => return Ok(prepared),
                Err(Stop::Memory { .. }) if prepared.classes_need_less_memory(budget) => {}
                Err(stop) => return Err(stop),
            }
        }
        prepared.prepare_classes(budget)?;
        Ok(prepared)
    }

    /// A single query is its own class, and closed tours are one total for every start. On disk, the memory that a count
    /// needs hardly depends on its size.
    fn classes_need_less_memory(&self, budget: &Budget) -> bool {
        self.problem.queries.len() > 1
            && self.problem.rules.question != Question::ClosedTours
            && budget.spill().is_none()
    }

    fn count_all_at_once(&mut self, budget: &Budget) -> Result<(), Stop> {
        // The whole grid's total needs a different reduction from the counts for single squares.
        let is_total = |query: &Query| {
            query.start == Start::Any && self.problem.rules.question != Question::ClosedTours
        };
        let (totals, from_squares): (Vec<Query>, Vec<Query>) =
            self.problem.queries.iter().copied().partition(is_total);
        let for_squares = self.order(&from_squares, budget)?;
        let for_totals = self.order(&totals, budget)?;

        self.progress = WorkProgress::new(for_squares.work() + for_totals.work());
        self.count_together(&from_squares, for_squares, budget)?;
        self.count_together(&totals, for_totals, budget)
    }

    /// Answers `queries` from their reduction, and shares out its states evenly among them.
    fn count_together(
        &mut self,
        queries: &[Query],
        reduction: OrderedReduction,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let counted = reduction.count(&mut self.progress, budget)?;
        for (&query, count) in queries.iter().zip(counted.counts) {
            let states = counted.states.div_ceil(queries.len() as u64);
            self.store_answer(query, count, states)?;
        }
        Ok(())
    }

    /// Orders each class's edges before any class is counted, so that a refusal comes at once, and names the memory
    /// that is enough for them all.
    fn prepare_classes(&mut self, budget: &Budget) -> Result<(), Stop> {
        let most_waiting = (MAX_WAITING_BYTES / graph_bytes(self.problem).max(1)).max(1);
        let mut classes = 0;
        self.classes = ClassAnswers::of(self.problem);
        let mut greatest_need = None;
        for &leader in &self.problem.queries {
            if !self.classes.is_leader(leader) {
                continue;
            }
            classes += 1;
            if classes > most_waiting {
                continue;
            }
            match self.order(&[leader], budget) {
                Ok(reduction) => _ = self.waiting.insert(leader, reduction),
                Err(Stop::Memory { needs: Some(bytes) })
                    if bytes / HOPELESS_FACTOR < budget.memory_limit() =>
                {
                    greatest_need = greatest_need.max(Some(bytes));
                }
                Err(stop) => return Err(stop),
            }
        }
        if greatest_need.is_some() {
            return Err(Stop::Memory {
                needs: greatest_need,
            });
        }

        // The classes that are not ordered yet are assumed to cost as much as the ordered ones.
        let waiting_work: f64 = self.waiting.values().map(OrderedReduction::work).sum();
        let class_work = waiting_work / self.waiting.len() as f64 * classes as f64;
        self.progress = WorkProgress::new(class_work);
        Ok(())
    }

    fn answer_leader(&mut self, leader: Query, budget: &Budget) -> Result<Answer, Stop> {
        if !self.answers.contains_key(&leader) {
            self.count_class(leader, budget)?;
        }
        Ok(self.answers[&leader].clone())
    }

    fn count_class(&mut self, leader: Query, budget: &Budget) -> Result<(), Stop> {
        let reduction = match self.waiting.remove(&leader) {
            Some(reduction) => reduction,
            None => self.order(&[leader], budget)?,
        };
        let mut counted = reduction.count(&mut self.progress, budget)?;
        self.store_answer(leader, counted.counts.remove(0), counted.states)
    }

    fn order(&self, queries: &[Query], budget: &Budget) -> Result<OrderedReduction, Stop> {
        self.reducer.check_time(budget)?;
        OrderedReduction::new(self.reducer.reduce(queries), self.variant, budget)
    }

    fn store_answer(&mut self, query: Query, count: BigUint, states: u64) -> Result<(), Stop> {
        self.lease.grow(bytes_of(&count))?;
        let answer = self
            .problem
            .answer_of(Count::from_big(count))
            .with_nodes(states);
        self.answers.insert(query, answer);
        Ok(())
    }
}

impl Prepared for PreparedFrontier<'_> {
    fn answer(&mut self, query: Query, budget: &Budget) -> Result<Answer, Stop> {
        // The classes are taken out for the call, since counting borrows all of `self`.
        let mut classes = mem::take(&mut self.classes);
        let answer = classes.answer(query, |leader| self.answer_leader(leader, budget));
        self.classes = classes;
        answer
    }
}
