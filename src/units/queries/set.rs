//! The queries of one unit, with what the input says about them.

use std::{mem, ops::Range, sync::Arc};

use crate::{
    input::{Maze, Placement},
    solve::{Problem, Question, Value},
    units::{
        instance::Instance,
        unit::{InvalidQuery, QueryLabel},
    },
};

pub struct QuerySet {
    pub problem: Problem,
    /// For each query, or empty.
    pub known: Vec<Option<Value>>,
    pub labels: Vec<QueryLabel>,
    pub invalid_queries: Vec<InvalidQuery>,
    pub placement: Option<Placement>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// From 1, if the queries were cut into blocks.
    pub block: Option<usize>,
}

impl QuerySet {
    pub(super) fn empty(instance: &Instance, maze: &Maze, question: Question) -> Self {
        let mut grid = Arc::clone(&maze.grid);
        if !instance.wrap().is_none() {
            grid = Arc::new(Arc::unwrap_or_clone(grid).wrapped(instance.wrap()));
        }
        Self {
            problem: Problem {
                grid,
                file: instance.file().map(|file| file.path.clone()),
                moves: instance.moves(maze),
                question,
                goals: Arc::default(),
                queries: Vec::new(),
                wants_routes: instance.settings.with_routes && question == Question::Route,
                lengths: instance.lengths(question),
            },
            known: Vec::new(),
            labels: Vec::new(),
            invalid_queries: Vec::new(),
            placement: maze.placement.clone(),
            notes: maze.notes.clone(),
            warnings: Vec::new(),
            block: None,
        }
    }

    /// Cuts it into sets of `length` queries. The invalid queries go with the first.
    pub(super) fn into_blocks(mut self, length: usize) -> Vec<QuerySet> {
        let queries = self.problem.queries.len();
        if queries <= length {
            return vec![self];
        }
        let mut blocks = Vec::new();
        for first in (0..queries).step_by(length) {
            let span = first..queries.min(first + length);
            blocks.push(QuerySet {
                problem: self.problem_of(span.clone()),
                labels: span
                    .clone()
                    .map(|it| QueryLabel::of(it, &self.labels))
                    .collect(),
                known: self.known.get(span).unwrap_or_default().to_vec(),
                invalid_queries: mem::take(&mut self.invalid_queries),
                placement: self.placement.clone(),
                notes: self.notes.clone(),
                warnings: self.warnings.clone(),
                block: Some(blocks.len() + 1),
            });
        }
        blocks
    }

    fn problem_of(&self, span: Range<usize>) -> Problem {
        let whole = &self.problem;
        let mut part = whole.with_queries(whole.queries[span.clone()].to_vec());
        // A scenario has a goal for each query, and a block needs only its own.
        if whole.goals.len() > 1 {
            part.goals = Arc::new(whole.goals[span].to_vec());
            for (index, query) in part.queries.iter_mut().enumerate() {
                query.goal = Some(index as u32);
            }
        }
        part
    }
}
