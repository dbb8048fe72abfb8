//! An instance's answers by start square, gathered from all the blocks that its starts were cut into.

use std::{collections::HashMap, hash::Hash};

use super::{table::Cell, words};
use crate::{
    grid::Square,
    plan::Head,
    results::{Run, Solved, UnitRun},
    solve::{Question, Start},
};

/// Gathers items by a key, in the order in which the keys first come.
pub fn grouped<T, Key: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> Key,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[place].push(item);
    }
    groups
}

pub struct Sheet<'r> {
    pub head: &'r Head,
    pub blocks: Vec<&'r UnitRun>,
}

/// One query of a run.
#[derive(Clone, Copy)]
pub struct Spot<'r> {
    pub unit: &'r UnitRun,
    pub query: usize,
}

impl<'r> Sheet<'r> {
    pub fn all(run: &'r Run) -> Vec<Self> {
        let asked = run
            .units
            .iter()
            .filter(|unit| !unit.head.queries.is_empty());
        let key = |unit: &&'r UnitRun| {
            let head = &unit.head;
            (
                &head.instance,
                head.moves,
                head.question,
                head.goal(0),
                head.block.is_none().then_some(&head.key),
            )
        };
        grouped(asked, key)
            .into_iter()
            .map(|blocks| Self {
                head: &blocks[0].head,
                blocks,
            })
            .collect()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot<'r>> {
        self.blocks
            .iter()
            .flat_map(|&unit| (0..unit.head.queries.len()).map(move |query| Spot { unit, query }))
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, Spot<'r>)> {
        self.spots()
            .filter_map(|spot| Some((spot.start().square()?, spot)))
    }

    /// Whether its starts share a goal and fill enough of the grid to be laid out as one.
    pub fn is_map(&self) -> bool {
        let starts = self.squares().count();
        starts > 2
            && starts * 8 > self.head.size.area()
            && self.blocks.iter().all(|unit| unit.head.goals.len() <= 1)
    }

    pub fn title(&self) -> String {
        let goal = Some(self.head.goal(0))
            .filter(|goal| !goal.is_empty())
            .map_or(String::new(), |goal| format!(", to {goal}"));
        format!(
            "{}: {}{goal}",
            self.head.instance,
            words::problem(self.head)
        )
    }

    pub fn measure(&self) -> &'static str {
        if self.head.question == Question::Route {
            "length"
        } else {
            "count"
        }
    }
}

impl<'r> Spot<'r> {
    pub fn start(self) -> Start {
        self.unit.head.queries[self.query].0
    }

    pub fn trusted(self) -> Option<&'r Solved> {
        self.unit.trusted(self.query)
    }

    /// The answer, or why there is none to show.
    pub fn cell(self) -> Cell {
        if let Some(solved) = self.trusted() {
            return words::answer(solved, self.unit.head.question).into();
        }
        let lanes = || self.unit.lanes.iter();
        let check = lanes()
            .filter(|lane| lane.answer(self.query).is_some())
            .map(|lane| lane.checks[self.query])
            .max();
        match (
            check,
            lanes()
                .filter_map(|lane| lane.halt(self.query))
                .map(|halt| halt.status)
                .min(),
        ) {
            (Some(check), _) if check.is_fault() => Cell::bad(check.to_string()),
            (Some(_), _) => Cell::bad("disputed"),
            (None, Some(status)) => Cell::bad(status.to_string()),
            (None, None) => "?".into(),
        }
    }
}
