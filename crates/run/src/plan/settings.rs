//! The settings for one board or maze. `defaults` fills in what the user left unset.

use std::collections::BTreeMap;

use gridsweep_base::{Change, LengthRange, Lengths, Refusal, Remedy, RemedyExt};
use gridsweep_formats::{Column, Costs, FileFormat, Layout, NamedMarks};
use gridsweep_solve::{
    Question, QuestionExt,
    grid::{CellSize, CostRule, Moves, Numbering, Wrap},
};

use super::{
    choices::{SolverChoice, StartChoice, TypedEnd},
    limits::Positive,
    pairs::Pairs,
    setting::{Item, List, Setting, Table, is_unset, one_or_many, settings_table},
};

settings_table! {
    pub struct Settings {
        "moves" => moves: Setting<Moves>,
        #[serde(skip_serializing_if = "is_unset")]
        "wrap" => wrap: Setting<Wrap>,
        "question" => questions: List<Question>,
        "start" => starts: List<TypedEnd>,
        /// A route ends at the nearest of these.
        #[serde(with = "one_or_many")]
        "goal" => goal: List<TypedEnd>,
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
        known: BTreeMap<TypedEnd, String>,
        /// The settings that `known` was written for, if flags have been laid over them since.
        #[serde(skip_serializing_if = "Option::is_none")]
        known_for: Option<Box<Settings>>,
        /// The start if none is given. Without either, the maze's own starts are used.
        #[serde(skip)]
        default_start: Option<StartChoice>,
    }
}

impl Item for Column {}

impl Settings {
    /// Returns these settings, with the unset ones taken from `base`.
    pub fn over(&self, base: &Settings) -> Settings {
        let mut settings = self.or(base);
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

    /// Refuses a symbol that is to be both a wall and open.
    pub fn check_costs(&self) -> Result<(), Refusal> {
        if let Some(Costs::Symbols(costs)) = &self.costs
            && let Some(symbol) = self.walls.iter().find(|wall| costs.contains_key(*wall))
        {
            let others =
                Vec::from_iter(self.walls.iter().filter(|wall| !costs.contains_key(*wall)));
            let open = Remedy::new("if it is open");
            let open = match others[..] {
                [] => open.leave_out("wall"),
                _ => open.give_all("wall", others),
            };
            let cause = format!("{symbol:?} is a wall in --wall, and has a cost in --costs");
            return Err(Refusal::from(cause).or(open));
        }
        Ok(())
    }

    pub fn needs_goal(&self) -> bool {
        self.questions.iter().any(|question| question.needs_goal())
    }

    /// Whether any square was typed.
    pub fn has_squares(&self) -> bool {
        let mut ends = self
            .starts
            .iter()
            .chain(&*self.goal)
            .chain(self.known.keys());
        ends.any(|end| end.square().is_some()) || matches!(self.pairs, Some(Pairs::File { .. }))
    }

    /// Says how the squares that were typed are numbered.
    pub fn set_numbering(&mut self, numbering: Numbering) {
        for end in self
            .starts
            .items_mut()
            .iter_mut()
            .chain(self.goal.items_mut())
        {
            end.numbering = numbering;
        }
        let known = std::mem::take(&mut self.known).into_iter();
        self.known = known
            .map(|(end, answer)| (TypedEnd { numbering, ..end }, answer))
            .collect();
        if let Some(Pairs::File {
            numbering: of_pairs,
            ..
        }) = &mut self.pairs
        {
            *of_pairs = numbering;
        }
        if let Some(written) = &mut self.known_for {
            written.set_numbering(numbering);
        }
    }

    /// These settings with a remedy's changes, unless it changes something else.
    pub fn following(&self, remedy: &Remedy) -> Option<Settings> {
        let mut settings = self.clone();
        for change in remedy.changes() {
            let (key, values) = match change {
                Change::Give(key, values) => (key, &values[..]),
                Change::LeaveOut(key) => (key, &[][..]),
            };
            settings.copy_from(&Settings::default(), key);
            let field = settings.field_mut(key)?;
            for value in values {
                field.read(value).ok()?;
            }
        }
        Some(settings)
    }
}
