//! A unit as a run keeps it: its problem without the grid, and the result of each trial.

use std::collections::BTreeMap;

use gridsweep_base::CountExt;
use gridsweep_solve::{
    Answer, Goal, Origin, PlaceNames, Precision, Query, QueryExt, Question, Start, Value, ValueExt,
    grid::{Network, Square},
};
use serde::{Deserialize, Serialize};

use super::{
    outcome::Check,
    trial::{TrialId, TrialResult},
    wire,
};
use crate::units::{InvalidQuery, QueryLabel, Unit, UnitHeader};

#[derive(Debug, Serialize, Deserialize)]
pub struct UnitResult {
    #[serde(flatten)]
    pub header: UnitHeader,
    /// The assumptions made in reading the instance, and the options that had no effect on it.
    pub note: String,
    /// The goals, as results.csv spells them.
    pub goals: Vec<String>,
    /// The names of a graph's vertices.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub vertices: Vec<String>,
    #[serde(with = "wire::queries")]
    pub queries: Vec<Query>,
    /// The known answer to each query, or empty.
    #[serde(with = "wire::known")]
    pub known: Vec<Option<Value>>,
    #[serde(rename = "misfits")]
    pub invalid_queries: Vec<InvalidQuery>,
    /// The label of each query, or empty if they are simply numbered in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<QueryLabel>,
    /// The text of a small maze's file, for the feedback on outside programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contents: Option<String>,
    /// What outside programs were given for some placeholders, by name. For a file it is the text, if that is short.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub given: BTreeMap<String, String>,
    /// Whether there is a walk, for each query on which our own search for one ran to its end.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub has_walk: BTreeMap<usize, bool>,
    #[serde(skip)]
    pub trials: Vec<TrialResult>,
}

impl UnitResult {
    /// A result that has no trials yet.
    pub fn new(unit: &Unit) -> Self {
        let goals = unit.problem.goals.listed().iter();
        Self {
            header: unit.header.clone(),
            note: [&unit.notes[..], &unit.warnings].concat().join("; "),
            goals: goals.map(|goal| goal.label.clone()).collect(),
            vertices: unit.problem.grid.names().0.to_vec(),
            queries: unit.problem.queries.clone(),
            known: unit.known.clone(),
            labels: unit.labels.clone(),
            invalid_queries: unit.invalid_queries.clone(),
            contents: None,
            given: BTreeMap::new(),
            has_walk: BTreeMap::new(),
            trials: Vec::new(),
        }
    }

    /// Whether the two are equal but for their trials.
    pub fn is_described_like(&self, other: &UnitResult) -> bool {
        self.header == other.header
            && self.note == other.note
            && self.goals == other.goals
            && self.queries == other.queries
            && self.known == other.known
            && self.labels == other.labels
            && self.contents == other.contents
            && self.given == other.given
            && self.has_walk == other.has_walk
            && self.invalid_queries == other.invalid_queries
    }

    /// The name of a query's goal. It is empty if the question has no goal.
    pub fn goal(&self, query: usize) -> &str {
        let Some(goal) = self.queries[query].goal_index() else {
            return "";
        };
        self.goals.get(goal as usize).map_or("", String::as_str)
    }

    /// The square of a query's goal, if that is one square.
    pub fn goal_square(&self, query: usize) -> Option<Square> {
        let vertex = self
            .vertices
            .iter()
            .position(|name| name == self.goal(query));
        vertex
            .map(Network::square_of)
            .or_else(|| Goal::square_of(self.goal(query)))
    }

    /// How the user knows a query's start.
    pub fn start_name(&self, query: usize) -> String {
        PlaceNames(&self.vertices).of_start(self.queries[query].start())
    }

    /// The name of the vertex that `start` is on, if the instance is a graph.
    pub fn vertex_at(&self, start: Start) -> Option<&str> {
        Some(self.vertices.get(Network::vertex_of(start.square()?))?)
    }

    /// Whether all queries have a goal of one name. The squares of `border` differ with the start's own opening.
    pub fn has_one_goal(&self) -> bool {
        self.goals.iter().all(|goal| *goal == self.goals[0])
    }

    pub fn known(&self, query: usize) -> Option<&Value> {
        self.known.get(query)?.as_ref()
    }

    pub fn label(&self, query: usize) -> QueryLabel {
        QueryLabel::of(query, &self.labels)
    }

    pub fn trial(&self, id: &TrialId) -> Option<&TrialResult> {
        self.trials.iter().find(|trial| trial.is(id))
    }

    pub(super) fn trial_mut(&mut self, id: &TrialId) -> Option<&mut TrialResult> {
        self.trials.iter_mut().find(|trial| trial.is(id))
    }

    /// The shortest length, if a built-in solver, a known answer or two external solvers vouch for it.
    pub fn optimal(&self, query: usize) -> Option<f64> {
        let length_from = |is_vouched_for: &dyn Fn(&TrialResult) -> bool| {
            let mut trials = self
                .trials
                .iter()
                .filter(|trial| trial.info.finds_shortest() && is_vouched_for(trial));
            trials.find_map(|trial| trial.answer(query)?.value.length())
        };
        let is_built_in_and_sound = |trial: &TrialResult| {
            trial.info.origin == Origin::BuiltIn && !trial.has_own_fault(query)
        };
        length_from(&is_built_in_and_sound)
            .or_else(|| self.known(query)?.length())
            .or_else(|| length_from(&|trial| trial.checks[query] == Check::Agreed))
    }

    /// The length of a trial's route over the shortest. `None` if the answer is wrong for anything but being too long.
    pub fn length_over_optimal(&self, trial: &TrialResult, query: usize) -> Option<f64> {
        let answer = trial.answer(query)?;
        let (length, optimal) = (answer.value.length()?, self.optimal(query)?);
        if trial.faults.contains_key(&query) || self.header.rules.question != Question::Route {
            return None;
        }
        let stated = (length, answer.precision(&trial.info));
        let is_shortest =
            length <= optimal || Precision::can_be_equal(stated, (optimal, Precision::Computed));
        if !trial.has_own_fault(query) && (is_shortest || trial.info.finds_shortest()) {
            return Some(1.0);
        }
        (!is_shortest && optimal > 0.0).then(|| length / optimal)
    }

    /// Fills in [`TrialResult::has_only_long_routes`], once every answer has its check.
    pub(super) fn find_long_routes(&mut self) {
        for index in 0..self.trials.len() {
            let trial = &self.trials[index];
            let mut faults = trial
                .remarks
                .keys()
                .filter(|&&query| trial.has_own_fault(query));
            let are_long = faults.all(|&query| self.length_over_optimal(trial, query).is_some());
            self.trials[index].has_only_long_routes = are_long && trial.is_faulty();
        }
    }

    /// Whether the query is known to have a walk, counted or not.
    pub fn is_known_to_have_walk(&self, query: usize) -> bool {
        let shows_one = |trial: &TrialResult| {
            let answer = trial.answer(query);
            trial.is_trusted(query) && answer.is_some_and(|answer| !answer.value.count().is(0))
        };
        self.has_walk.get(&query) == Some(&true) || self.trials.iter().any(shows_one)
    }

    /// The answer to publish for a query. A shortest route is preferred to any other, and then a built-in solver's
    /// answer to an external solver's.
    pub fn trusted(&self, query: usize) -> Option<&Answer> {
        let is_sound = |trial: &&TrialResult| {
            trial
                .answer(query)
                .is_some_and(|answer| answer.value.has_count(self.header.rules.question))
                && trial.is_trusted(query)
        };
        let rank = |trial: &&TrialResult| {
            let is_external = trial.info.origin != Origin::BuiltIn;
            (!trial.info.finds_shortest(), is_external)
        };
        let best = self.trials.iter().filter(is_sound).min_by_key(rank)?;
        best.answer(query)
    }
}
