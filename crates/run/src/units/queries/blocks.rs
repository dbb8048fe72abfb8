//! `--block`: cuts a unit's queries into units of their own, which can go to different shards.

use std::{collections::HashMap, mem, ops::Range};

use gridsweep_solve::{Problem, Query, QueryExt};

use crate::units::unit::{QueryLabel, Unit};

/// Cuts a unit into units of `length` queries each. The invalid queries go with the first unit.
pub fn cut(mut whole: Unit, length: usize) -> Vec<Unit> {
    let count = whole.problem.queries.len();
    if count <= length {
        return vec![whole];
    }
    // The fields that differ between blocks are taken out, so that copying the rest is cheap.
    let queries = mem::take(&mut whole.problem.queries);
    let problem = whole.problem.with_queries(queries);
    let known = mem::take(&mut whole.known);
    let labels = mem::take(&mut whole.labels);

    let mut blocks = Vec::new();
    for first in (0..count).step_by(length) {
        let span = first..count.min(first + length);
        let mut block = whole.clone();
        whole.invalid_queries.clear();
        block.header.block = Some(blocks.len() + 1);
        block.problem = part_of(&problem, span.clone());
        block.known = known.get(span.clone()).unwrap_or_default().to_vec();
        block.labels = span.map(|query| QueryLabel::of(query, &labels)).collect();
        blocks.push(block);
    }
    blocks
}

/// The problem with only these queries, and only the goals that they have.
fn part_of(whole: &Problem, span: Range<usize>) -> Problem {
    let mut part = whole.with_queries(Vec::new());
    part.goals = Default::default();
    let mut new_indices = HashMap::new();
    for query in &whole.queries[span] {
        let goal = query.goal_index().map(|index| {
            let add = || part.add_goal(whole.goals.listed()[index as usize].clone());
            *new_indices.entry(index).or_insert_with(add)
        });
        part.queries.push(Query::new(query.start(), goal));
    }
    part
}
