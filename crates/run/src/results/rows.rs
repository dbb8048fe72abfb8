//! A run as the rows of results.csv: one for each query and trial.

use std::ops::RangeInclusive;

use gridsweep_base::Count;
use gridsweep_solve::{
    Answer, Engine, Question, Start, Value, ValueExt,
    grid::{CostRule, Moves, Wrap},
};

use super::{
    agreement,
    outcome::{Check, Outcome, Status},
    run::Run,
    trial::TrialResult,
    unit::UnitResult,
};
use crate::units::{InvalidQuery, Unreadable};

/// One solver's result for one query, as in results.csv.
///
/// The row of a file that could not be read has only an `instance`, a `status` and a `note`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row<'r> {
    /// The board's size, such as `4x5`, or the file's path.
    pub instance: &'r str,
    /// The grid's number of rows. A graph has none.
    pub rows: Option<u32>,
    /// The grid's number of columns.
    pub cols: Option<u32>,
    /// The moves that walks may make.
    pub moves: Option<Moves>,
    /// The question that was asked.
    pub question: Option<Question>,
    /// The start of the walks.
    pub start: Option<Start>,
    /// The goal, such as `r10c8` or `last-row`. It is empty if the question has no goal.
    pub goal: &'r str,
    /// The solver's name.
    pub solver: &'r str,
    /// The number of threads that the solver had.
    pub threads: Option<usize>,
    /// Whether there is an answer.
    pub status: Status,
    /// The answer, if the status is [`Status::Ok`].
    pub value: Option<&'r Value>,
    /// The solver's own measure of its work.
    pub nodes: Option<u64>,
    /// The query's own median time in seconds, and its share of the work done once for all.
    pub time_s: Option<f64>,
    /// The part of `time_s` that is such a share.
    pub shared_s: Option<f64>,
    /// How far the answer can be trusted.
    pub check: Check,
    /// The reason for a missing or wrong answer, and any assumptions made in reading the file.
    pub note: String,
    /// The query's number within its instance, from 1.
    pub query: Option<u32>,
    /// The query's bucket in a scenario file.
    pub bucket: Option<u32>,
    /// The shortest length, where it is known.
    pub optimal: Option<f64>,
    /// The sides of the grid that are joined.
    pub wrap: Wrap,
    /// The range of lengths, in moves, of the walks that were counted. It is `None` if every length counts.
    pub lengths: Option<RangeInclusive<u32>>,
    /// Whether a count for each length was asked for.
    pub by_length: bool,
    /// Whether each walk of a total counts once, and not once from each end.
    pub undirected: bool,
    /// The value of `--costs`, if the route has costs.
    pub costs: Option<&'r str>,
    /// The rule by which the route's costs add up.
    pub cost_rule: Option<CostRule>,
    /// A graph's number of vertices.
    pub vertices: Option<u32>,
    /// A graph's number of edges.
    pub edges: Option<usize>,
    /// The name of the vertex that the walks start on, in a graph.
    pub start_vertex: Option<&'r str>,
    /// Whether walks count as one if a symmetry of the grid or a reversal turns one into the other.
    pub distinct: bool,
    /// The squares or vertices that the walks visit, such as `1,1 last,last`.
    pub via: Option<&'r str>,
}

impl Run {
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let unreadable = self.unreadable.iter().map(Row::of_unreadable);
        self.units.iter().flat_map(rows_of).chain(unreadable)
    }
}

/// A unit's rows, query by query, so that the answers of all solvers stand together. The invalid queries come last.
fn rows_of(unit: &UnitResult) -> impl Iterator<Item = Row<'_>> {
    let shares: Vec<f64> = unit.trials.iter().map(TrialResult::shared_time).collect();
    let asked = (0..unit.queries.len()).flat_map(move |query| {
        let mut rows = Vec::with_capacity(shares.len());
        let label = unit.label(query);
        let optimal = unit.optimal(query);
        for (trial, &share) in unit.trials.iter().zip(&shares) {
            rows.extend(Row::of_query(unit, trial, query, share).map(|row| Row {
                query: Some(label.number),
                bucket: label.bucket,
                optimal,
                ..row
            }));
        }
        rows
    });
    let invalid = unit.invalid_queries.iter().flat_map(move |query| {
        let trials = unit.trials.iter();
        trials.map(move |trial| Row::of_invalid_query(unit, trial, query))
    });
    asked.chain(invalid)
}

impl<'r> Row<'r> {
    /// The `count` of results.csv. A row that only shows that some walk exists has none.
    pub fn count(&self) -> Option<Count> {
        let value = self.value?;
        value.has_count(self.question?).then(|| value.count())
    }

    fn error(instance: &'r str) -> Self {
        Self {
            instance,
            rows: None,
            cols: None,
            moves: None,
            question: None,
            start: None,
            goal: "",
            solver: "",
            threads: None,
            status: Status::Error,
            value: None,
            nodes: None,
            time_s: None,
            shared_s: None,
            check: Check::Unchecked,
            note: String::new(),
            query: None,
            bucket: None,
            optimal: None,
            wrap: Wrap::None,
            lengths: None,
            by_length: false,
            undirected: false,
            costs: None,
            cost_rule: None,
            vertices: None,
            edges: None,
            start_vertex: None,
            distinct: false,
            via: None,
        }
    }

    fn of_unreadable(file: &'r Unreadable) -> Self {
        let mut row = Self::error(&file.instance);
        row.add_note(&file.cause);
        row
    }

    fn of_trial(unit: &'r UnitResult, trial: &'r TrialResult, start: Start, goal: &'r str) -> Self {
        let header = &unit.header;
        Self {
            rows: header.grid_size().map(|size| size.rows),
            cols: header.grid_size().map(|size| size.cols),
            undirected: header.rules.is_undirected,
            costs: header.costs.as_deref(),
            cost_rule: header.rules.cost_rule,
            vertices: header.vertices(),
            edges: header.edges,
            start_vertex: unit.vertex_at(start),
            distinct: header.rules.is_distinct,
            via: header.via.as_deref(),
            moves: Some(header.rules.moves),
            question: Some(header.rules.question),
            wrap: header.wrap,
            lengths: header
                .rules
                .lengths
                .limit()
                .map(|range| range.min..=range.max),
            by_length: header.rules.lengths.by_length,
            start: Some(start),
            goal,
            solver: &trial.info.name,
            threads: Some(trial.threads),
            ..Self::error(&header.instance)
        }
    }

    fn of_invalid_query(
        unit: &'r UnitResult,
        trial: &'r TrialResult,
        query: &'r InvalidQuery,
    ) -> Self {
        let mut row = Self::of_trial(unit, trial, Start::At(query.start), &query.goal);
        row.add_note(&query.cause);
        row.add_note(&unit.note);
        row
    }

    /// The row of one query in one trial, or `None` if an interrupted sweep did not reach the query.
    fn of_query(
        unit: &'r UnitResult,
        trial: &'r TrialResult,
        query: usize,
        share: f64,
    ) -> Option<Self> {
        let mut row = Self::of_trial(unit, trial, unit.queries[query].start(), unit.goal(query));
        if let Some(solved) = trial.answer(query) {
            row.status = Status::Ok;
            row.value = Some(&solved.value);
            row.check = trial.checks[query];
            if let Some(own_time) = trial.own_time(query) {
                row.nodes = solved.nodes;
                row.time_s = Some(own_time + share);
                row.shared_s = (share > 0.0).then_some(share);
            }
            row.add_notes_on_answer(unit, trial, query);
        } else {
            let failure = trial.failure(query)?;
            row.status = failure.status;
            row.add_note(&failure.note);
        }
        row.add_note(&unit.note);
        Some(row)
    }

    fn add_notes_on_answer(&mut self, unit: &UnitResult, trial: &TrialResult, query: usize) {
        if let Some(remark) = trial.remarks.get(&query) {
            self.add_note(remark);
        } else if let Some(engine) = agreement::only_engine(unit, trial, query) {
            self.add_note(match engine {
                Engine::Frontier => "checked only by another edge order of the same engine",
                Engine::CostSearch => {
                    "checked only by a solver with the same search, and not by plain-dijkstra"
                }
            });
        }
        if let Some(note) = trial.answer(query).and_then(Answer::note) {
            self.add_note(note);
        }
        if let Some(&Outcome::Copy(leader)) = trial.outcome(query) {
            let from = unit.start_name(leader);
            self.add_note(&format!("copied by symmetry from {from}"));
        }
    }

    fn add_note(&mut self, note: &str) {
        if !self.note.is_empty() && !note.is_empty() {
            self.note += "; ";
        }
        self.note += note;
    }
}
