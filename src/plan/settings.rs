//! The settings for one board or maze. `defaults` fills in what the user left unset.

use std::{collections::BTreeMap, mem};

use super::{
    choices::{GoalChoice, SolverChoice, StartChoice},
    limits::Positive,
    pairs::Pairs,
    setting::{Field, Item, List, Setting, Table, is_unset, settings_table},
};
use crate::{
    grid::{CellSize, CostRule, Moves, Numbering, Square, Wrap},
    input::{Column, Costs, FileFormat, Layout, NamedMarks},
    solve::{LengthRange, Lengths, Question, Start},
};

settings_table! {
    pub struct Settings {
        "moves" => moves: Setting<Moves>,
        #[serde(skip_serializing_if = "is_unset")]
        "wrap" => wrap: Setting<Wrap>,
        "question" => questions: List<Question>,
        /// If no start is given, the maze's own starts are used.
        "start" => starts: List<StartChoice>,
        "goal" => goal: Setting<GoalChoice>,
        #[serde(skip_serializing_if = "is_unset")]
        "length" => length: Setting<LengthRange>,
        #[serde(skip_serializing_if = "is_unset")]
        "by-length" => by_length: bool,
        /// Whether a total of paths or tours has each walk once, and not once from each end.
        #[serde(skip_serializing_if = "is_unset")]
        "undirected" => undirected: bool,
        #[serde(skip_serializing_if = "is_unset")]
        "costs" => costs: Option<Costs>,
        #[serde(skip_serializing_if = "is_unset")]
        "cost-rule" => cost_rule: Setting<CostRule>,
        "wall" => walls: List<String>,
        #[serde(skip_serializing_if = "is_unset")]
        "start-mark" => start_marks: List<String>,
        #[serde(skip_serializing_if = "is_unset")]
        "goal-mark" => goal_marks: List<String>,
        /// The distance in pixels from one cell of an image to the next. If it is unset, the reader detects it.
        #[serde(skip_serializing_if = "is_unset")]
        "cell" => cell: Option<CellSize>,
        #[serde(skip_serializing_if = "is_unset")]
        "read-as" => read_as: Option<FileFormat>,
        /// The number of lines at the top of a file that are not data.
        #[serde(skip_serializing_if = "is_unset")]
        "skip" => skip: Option<usize>,
        #[serde(skip_serializing_if = "is_unset")]
        "columns" => columns: List<Column>,
        #[serde(skip_serializing_if = "is_unset")]
        "pairs" => pairs: Option<Pairs>,
        /// The seed of random pairs.
        #[serde(skip_serializing_if = "is_unset")]
        "seed" => seed: Setting<u64>,
        "solver" => solvers: List<SolverChoice>,
        /// The limit on how many of a scenario's queries are asked.
        #[serde(skip_serializing_if = "is_unset")]
        "queries" => queries: Option<Positive>,
        /// Whether every answer to `route` must come with its route.
        #[serde(skip_serializing_if = "is_unset")]
        "with-routes" => with_routes: bool,
        /// The limit on the starts in one unit.
        "block" => block: Option<Positive>,
        ;
        /// Known answers as they were typed. The answer for `all` holds for each start that it was written for, and
        /// that has no answer of its own.
        known: BTreeMap<StartChoice, String>,
        /// The settings that `known` was written for, if flags have been laid over them since.
        #[serde(skip_serializing_if = "Option::is_none")]
        known_for: Option<Box<Settings>>,
        /// How the user numbered `starts`. They are stored as counted from 1, and so is `goal`.
        #[serde(skip)]
        start_numbering: Numbering,
        #[serde(skip)]
        goal_numbering: Numbering,
    }
}

impl Item for Column {}

impl Settings {
    /// Returns these settings, with the unset ones taken from `base`.
    pub fn over(&self, base: &Settings) -> Settings {
        let mut settings = self.or(base);
        if !self.starts.is_given() {
            settings.start_numbering = base.start_numbering;
        }
        if !self.goal.is_given() {
            settings.goal_numbering = base.goal_numbering;
        }
        if self.known.is_empty() && !base.known.is_empty() {
            settings.known = base.known.clone();
            settings.known_for = base.known_for.clone();
            if settings != *base {
                settings
                    .known_for
                    .get_or_insert_with(|| Box::new(base.clone()));
            }
        }
        settings
    }

    pub fn marks(&self) -> NamedMarks {
        NamedMarks {
            starts: self.start_marks.to_vec(),
            goals: self.goal_marks.to_vec(),
        }
    }

    pub fn layout(&self) -> Layout {
        Layout {
            format: self.read_as,
            skip: self.skip,
            columns: self.columns.to_vec(),
        }
    }

    /// The shortest routes have one length, so lengths are set only for the other questions.
    pub fn lengths(&self, question: Question) -> Lengths {
        if !question.counts_walks() {
            return Lengths::default();
        }
        Lengths {
            range: *self.length,
            by_length: self.by_length,
        }
    }

    /// Whether `--undirected` has an effect on the question.
    pub fn is_undirected(&self, question: Question) -> bool {
        self.undirected
            && question.has_directed_total()
            && *self.starts == [StartChoice::One(Start::Any)]
    }

    /// Refuses the name of a vertex, where there is no graph to have it.
    pub fn check_has_no_vertex(&self) -> Result<(), String> {
        for start in self.starts.iter().chain(self.known.keys()) {
            if let StartChoice::Vertex(text) = start {
                return Err(format!(
                    "--start: {text:?} is not a start: write all, any, or ROW,COL such as 2,3 or last,last"
                ));
            }
        }
        match &*self.goal {
            GoalChoice::Vertex(text) => Err(format!(
                "--goal: {text:?} is not a goal: write last-row, border, or ROW,COL such as 2,3 or last,last"
            )),
            _ => Ok(()),
        }
    }

    /// Refuses a symbol that is to be both a wall and open.
    pub fn check_costs(&self) -> Result<(), String> {
        if let Some(Costs::Symbols(costs)) = &self.costs
            && let Some(symbol) = self.walls.iter().find(|wall| costs.contains_key(*wall))
        {
            return Err(format!(
                "{symbol:?} is a wall in --wall, and has a cost in --costs: take it out of one"
            ));
        }
        Ok(())
    }

    pub fn needs_goal(&self) -> bool {
        self.questions.iter().any(|question| question.needs_goal())
    }

    /// Whether any square was typed.
    pub fn has_squares(&self) -> bool {
        let mut starts = self.starts.iter().chain(self.known.keys());
        starts.any(|start| start.is_square())
            || matches!(*self.goal, GoalChoice::At(_) | GoalChoice::Far(_))
            || matches!(self.pairs, Some(Pairs::File { .. }))
    }

    /// Puts the row and the column of `far_corner` in place of each `last`.
    pub fn resolve_last(&mut self, far_corner: Square) {
        *self.goal.value_mut() = GoalChoice::clone(&self.goal).without_last(far_corner);
        self.change_starts(|start| start.without_last(far_corner));
        if let Some(written) = &mut self.known_for {
            written.resolve_last(far_corner);
        }
    }

    /// Renumbers squares that were typed from 0.
    pub fn count_from_zero(&mut self) {
        self.start_numbering = Numbering::FromZero;
        self.goal_numbering = Numbering::FromZero;
        *self.goal.value_mut() = GoalChoice::clone(&self.goal).counted_from_zero();
        self.change_starts(StartChoice::counted_from_zero);
        if let Some(Pairs::File { numbering, .. }) = &mut self.pairs {
            *numbering = Numbering::FromZero;
        }
    }

    /// Changes each start, and the start of each known answer.
    fn change_starts(&mut self, change: impl Fn(StartChoice) -> StartChoice) {
        for start in self.starts.items_mut() {
            *start = change(start.clone());
        }
        for (start, answer) in mem::take(&mut self.known) {
            self.known.insert(change(start), answer);
        }
    }
}
