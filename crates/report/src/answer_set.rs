//! An instance's answers by start square, gathered from all the blocks that its starts were cut into.

use std::collections::HashSet;

use gridsweep_base::{ColdSort, LengthCounts};
use gridsweep_run::{
    results::{Check, CheckExt, TrialResult, UnitResult},
    units::UnitHeader,
};
use gridsweep_solve::{Question, QuestionExt, Start, ValueExt, grid::Square};

use super::{
    grouping::{grouped, in_reading_order},
    table::TableCell,
    view::View,
    words,
};

/// A grid with fewer starts is not laid out as a map.
const MIN_MAPPED_STARTS: usize = 3;
/// Nor is one with so many squares for each start.
const SPARSE_SQUARES_PER_START: usize = 8;

pub struct AnswerSet<'r> {
    /// That of the first block.
    pub header: &'r UnitHeader,
    pub blocks: Vec<&'r UnitResult>,
    pub name: String,
}

/// One query of a run.
#[derive(Clone, Copy)]
pub struct QueryResult<'r> {
    pub unit: &'r UnitResult,
    pub query: usize,
}

impl<'r> AnswerSet<'r> {
    pub fn all(view: &View<'r>) -> Vec<Self> {
        let asked = view
            .run
            .units
            .iter()
            .filter(|unit| !unit.queries.is_empty());
        let key = |unit: &&'r UnitResult| {
            let header = &unit.header;
            // Only blocks are joined: a whole unit's own key keeps it apart.
            let whole_unit = header.block.is_none().then_some(&header.key);
            (
                &header.instance,
                header.problem_kind(),
                unit.goal(0),
                whole_unit,
            )
        };
        let mut sets = Vec::new();
        for blocks in grouped(asked, key) {
            let header = &blocks[0].header;
            let name = view.names.path(&header.instance);
            sets.push(Self {
                header,
                blocks,
                name,
            });
        }
        sets.cold_sort_by(|one, other| in_reading_order(one.header, other.header));
        sets
    }

    pub fn queries(&self) -> impl Iterator<Item = QueryResult<'r>> {
        self.blocks
            .iter()
            .flat_map(|&unit| (0..unit.queries.len()).map(move |query| QueryResult { unit, query }))
    }

    /// The queries that start on a square.
    pub fn squares(&self) -> impl Iterator<Item = (Square, QueryResult<'r>)> {
        self.queries()
            .filter_map(|result| Some((result.start().square()?, result)))
    }

    /// Each list of counts by length that has any walks, with the first start that has it.
    pub fn different_length_counts(&self) -> Vec<(String, &'r LengthCounts)> {
        let mut seen = HashSet::new();
        let mut different = Vec::new();
        for result in self.queries() {
            let solved = result.unit.trusted(result.query);
            if let Some(counts) = solved.and_then(|answer| answer.value.by_length())
                && counts.iter().next().is_some()
                && seen.insert(counts)
            {
                different.push((result.start_name(), counts));
            }
        }
        different
    }

    /// Whether its starts share a goal and fill enough of the grid to be laid out as one.
    pub fn is_map(&self) -> bool {
        let starts = self.squares().count();
        self.header.rules.question.depends_on_start()
            && self.header.grid_size().is_some()
            && starts >= MIN_MAPPED_STARTS
            && starts * SPARSE_SQUARES_PER_START > self.header.size.area()
            && self.blocks.iter().all(|unit| unit.has_one_goal())
    }

    /// That of the first query. Empty if the question has no goal.
    pub fn goal(&self) -> &'r str {
        self.blocks[0].goal(0)
    }

    pub fn title(&self) -> String {
        let title = format!("{}: {}", self.name, words::problem(self.header));
        match self.goal() {
            "" => title,
            goal => format!("{title}, to {goal}"),
        }
    }

    /// What its answers are.
    pub fn measure(&self) -> &'static str {
        if self.header.rules.question == Question::Route {
            "length"
        } else {
            "count"
        }
    }
}

impl<'r> QueryResult<'r> {
    pub fn start(self) -> Start {
        self.unit.queries[self.query].start()
    }

    pub fn start_name(self) -> String {
        self.unit.start_name(self.query)
    }

    /// The answer, or why there is none to show.
    pub fn cell(self) -> TableCell {
        if let Some(solved) = self.unit.trusted(self.query) {
            return solved.value.to_string().into();
        }
        let mut disputing = self
            .unit
            .trials
            .iter()
            .filter(|trial| trial.disputed.contains(&self.query));
        if disputing.next().is_some() {
            return TableCell::bad("disputed");
        }
        if self.unit.is_known_to_have_walk(self.query) {
            return "some".into();
        }
        let has_remark = |trial: &TrialResult| trial.remarks.contains_key(&self.query);
        // There are answers, and all are in doubt.
        match self.worst_check() {
            Some(check) if check.is_fault() => return TableCell::bad(check.to_string()),
            Some(_) if self.unit.trials.iter().any(has_remark) => {
                return TableCell::bad("disputed");
            }
            Some(_) => return "unchecked".into(),
            None => {}
        }
        let trials = self.unit.trials.iter();
        let failures = trials.filter_map(|trial| trial.failure(self.query));
        match failures.map(|failure| failure.status).min() {
            Some(status) => TableCell::bad(status.to_string()),
            None => "?".into(),
        }
    }

    /// `None` if no trial answered it.
    fn worst_check(self) -> Option<Check> {
        let trials = self.unit.trials.iter();
        let answered = trials.filter(|trial| trial.answer(self.query).is_some());
        answered.map(|trial| trial.checks[self.query]).max()
    }
}
