//! The order in which a trial asks a unit's queries, and which of them `--symmetry` lets it copy.

use gridsweep_solve::{Info, Problem, QueryExt, QuestionExt};

/// A query to solve, and the queries that take its answer by symmetry. All are indices into the unit's queries.
#[derive(Debug)]
pub struct QueryClass {
    pub leader: usize,
    pub copies: Vec<usize>,
}

pub struct QueryOrder {
    /// Each query as a class of its own.
    singly: Vec<QueryClass>,
    /// The classes of symmetric queries, if `--symmetry` is given.
    by_class: Option<Vec<QueryClass>>,
}

impl QueryOrder {
    pub fn new(problem: &Problem, symmetry: bool) -> Self {
        let mut order = problem.order_by_goal();
        let mut by_class = None;
        if symmetry || problem.rules.question.counts_walks() {
            // A counter may answer a whole class at once. With the class in one piece, a resumed sweep seldom has to
            // do that again.
            let leaders = problem.class_leaders();
            order.sort_by_key(|&query| (problem.queries[query].goal_index(), leaders[query]));
            if symmetry {
                by_class = Some(classes_in(&order, &leaders));
            }
        }
        let alone = |leader| QueryClass {
            leader,
            copies: Vec::new(),
        };
        Self {
            singly: order.into_iter().map(alone).collect(),
            by_class,
        }
    }

    pub fn for_solver(&self, solver: &Info) -> &[QueryClass] {
        match &self.by_class {
            Some(classes) if solver.respects_symmetry() => classes,
            _ => &self.singly,
        }
    }
}

/// Splits `order`, which has the queries of each class together, into classes.
fn classes_in(order: &[usize], leaders: &[usize]) -> Vec<QueryClass> {
    let mut classes = Vec::new();
    for class in order.chunk_by(|&one, &next| leaders[one] == leaders[next]) {
        classes.push(QueryClass {
            leader: class[0],
            copies: class[1..].to_vec(),
        });
    }
    classes
}
