//! An instance's answers by start square, gathered from all the blocks that its starts were cut into.

use super::{grouping::grouped, table::TableCell, words};
use crate::{
    grid::Square,
    plan::UnitHeader,
    results::{Run, Solved, UnitResult},
    solve::{Question, Start},
};

pub struct AnswerSet<'r> {
    pub header: &'r UnitHeader,
    pub blocks: Vec<&'r UnitResult>,
}

/// One query of a run.
#[derive(Clone, Copy)]
pub struct QueryResult<'r> {
    pub unit: &'r UnitResult,
    pub query: usize,
}

impl<'r> AnswerSet<'r> {
    pub fn all(run: &'r Run) -> Vec<Self> {
        let asked = run.units.iter().filter(|unit| !unit.queries.is_empty());
        let key = |unit: &&'r UnitResult| {
            let header = &unit.header;
            (
                &header.instance,
                header.moves,
                header.question,
                unit.goal(0),
                header.block.is_none().then_some(&header.key),
            )
        };
        grouped(asked, key)
            .into_iter()
            .map(|blocks| Self {
                header: &blocks[0].header,
                blocks,
            })
            .collect()
    }

    pub fn queries(&self) -> impl Iterator<Item = QueryResult<'r>> {
        self.blocks
            .iter()
            .flat_map(|&unit| (0..unit.queries.len()).map(move |query| QueryResult { unit, query }))
    }

    pub fn squares(&self) -> impl Iterator<Item = (Square, QueryResult<'r>)> {
        self.queries()
            .filter_map(|result| Some((result.start().square()?, result)))
    }

    /// Whether its starts share a goal and fill enough of the grid to be laid out as one.
    pub fn is_map(&self) -> bool {
        let starts = self.squares().count();
        starts > 2
            && starts * 8 > self.header.size.area()
            && self.blocks.iter().all(|unit| unit.goals.len() <= 1)
    }

    pub fn title(&self) -> String {
        let goal = Some(self.blocks[0].goal(0))
            .filter(|goal| !goal.is_empty())
            .map_or(String::new(), |goal| format!(", to {goal}"));
        format!(
            "{}: {}{goal}",
            self.header.instance,
            words::problem(self.header)
        )
    }

    pub fn measure(&self) -> &'static str {
        if self.header.question == Question::Route {
            "length"
        } else {
            "count"
        }
    }
}

impl<'r> QueryResult<'r> {
    pub fn start(self) -> Start {
        self.unit.queries[self.query].start
    }

    pub fn trusted(self) -> Option<&'r Solved> {
        self.unit.trusted(self.query)
    }

    /// The answer, or why there is none to show.
    pub fn cell(self) -> TableCell {
        if let Some(solved) = self.trusted() {
            return solved.value.to_string().into();
        }
        let trials = || self.unit.trials.iter();
        let check = trials()
            .filter(|trial| trial.answer(self.query).is_some())
            .map(|trial| trial.checks[self.query])
            .max();
        match (
            check,
            trials()
                .filter_map(|trial| trial.halt(self.query))
                .map(|halt| halt.status)
                .min(),
        ) {
            (Some(check), _) if check.is_fault() => TableCell::bad(check.to_string()),
            (Some(_), _) => TableCell::bad("disputed"),
            (None, Some(status)) => TableCell::bad(status.to_string()),
            (None, None) => "?".into(),
        }
    }
}
