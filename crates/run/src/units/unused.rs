//! Finds the settings that no unit of a request can use. One that would change the question is refused, and one that
//! changes no answer gets a warning.

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result};
use gridsweep_formats::{Costs, FileFormat, MazeFormat, Meaning};
use gridsweep_plan::{Field, Pairs, Plan, Table};
use gridsweep_solve::{
    Question, QuestionExt,
    grid::{CellSize, WrapExt},
};

use super::{
    contents::Contents,
    grid_only,
    instance::{Instance, Location},
    setup::Setup,
};

/// What one unit makes of one setting.
enum Use {
    /// The unit uses the setting, or is already as the setting asks.
    Used,
    /// The setting makes no answer wrong. The text is its warning.
    Idle(String),
    Unusable(Refusal),
}

/// A setting that was given. Entries that give it the same value share it.
struct Given {
    key: &'static str,
    value: serde_json::Value,
    /// Whether it stands at the top of a plan file, for the entries that do not override it.
    is_plan_wide: bool,
    /// `Used` if any unit has used it so far, and else what the first unit made of it.
    best: Option<Use>,
}

pub struct UnusedSettings {
    given: Vec<Given>,
    /// For each entry of the plan, the indices of its settings in `given`.
    by_entry: Vec<Vec<usize>>,
}

impl UnusedSettings {
    pub fn of(plan: &Plan) -> Self {
        let mut given: Vec<Given> = Vec::new();
        let mut by_entry = Vec::new();
        for entry in &plan.entries {
            let mut indices = Vec::new();
            for key in entry.settings.given_keys() {
                let value = entry.settings.value_of(key);
                let found = given
                    .iter()
                    .position(|other| other.key == key && other.value == value);
                indices.push(found.unwrap_or(given.len()));
                if found.is_none() {
                    let is_plan_wide = value == plan.settings.value_of(key)
                        && !entry.origin.flag_keys.contains(&key);
                    given.push(Given {
                        is_plan_wide,
                        key,
                        value,
                        best: None,
                    });
                }
            }
            by_entry.push(indices);
        }
        Self { given, by_entry }
    }

    /// Notes the settings that the instance uses. One that is refused for a reason of its own counts as using all.
    pub fn add(&mut self, instance: &Instance, contents: Option<&Contents>) {
        let setup = contents
            .and_then(|contents| Setup::new(instance, &instance.settings, &contents.maze).ok());
        for &index in &self.by_entry[instance.entry] {
            let Given { key, best, .. } = &mut self.given[index];
            let (Some(setup), Some(contents)) = (&setup, contents) else {
                *best = Some(Use::Used);
                continue;
            };
            for &question in setup.settings.questions.iter() {
                match use_of(key, setup, contents, question) {
                    Use::Unusable(_) if instance.origin.stored_keys.contains(key) => {
                        *best = Some(Use::Used)
                    }
                    Use::Used => *best = Some(Use::Used),
                    _ if best.is_some() => {}
                    Use::Unusable(refusal) => {
                        let refusal = refusal.or(Remedy::new("to do without it").leave_out(key));
                        *best = Some(Use::Unusable(
                            instance.phrase(refusal).within(&instance.name),
                        ));
                    }
                    idle => *best = Some(idle),
                }
            }
        }
    }

    /// Refuses the first setting that no unit can use, or else returns the warnings.
    pub fn finish(self) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        let used = self
            .given
            .iter()
            .filter(|given| matches!(given.best, Some(Use::Used)));
        let used_keys = Vec::from_iter(used.map(|given| given.key));
        for given in self.given {
            match given.best {
                // The entries that have a use for it give values of their own.
                _ if given.is_plan_wide && used_keys.contains(&given.key) => {}
                Some(Use::Unusable(refusal)) => return Err(Error::usage(refusal)),
                Some(Use::Idle(warning)) => warnings.push(warning),
                Some(Use::Used) | None => {}
            }
        }
        warnings.dedup();
        Ok(warnings)
    }
}

fn use_of(key: &str, setup: &Setup, contents: &Contents, question: Question) -> Use {
    let (settings, maze) = (&setup.instance.settings, setup.maze);
    let is_image = maze.placement.is_some();
    let is_text = match setup.instance.location {
        Location::Board { .. } | Location::Grid(_) => false,
        _ => !is_image,
    };
    let has_file_of_pairs = matches!(settings.pairs, Some(Pairs::File { .. }));
    let unusable = |cause: &str| Use::Unusable(format!("--{key} {cause}").into());
    let names_weights =
        key == "costs" && maze.grid.has_costs() && settings.costs == Some(Costs::Numbers);
    if let Location::Graph { graph, .. } = &setup.instance.location
        && graph.takes_walls
        && key == "wall"
    {
        return Use::Used;
    }
    if maze.grid.is_graph() {
        // `--costs numbers` is already true of a graph with weights.
        if names_weights {
            return Use::Used;
        }
        if let Some(cause) = grid_only::why_unusable(key, settings) {
            return unusable(cause);
        }
    }
    match key {
        "goal" | "pairs" if !question.needs_goal() => {
            let (reading, other) = match question {
                _ if key == "pairs" => ("for the shortest route of each pair", Question::Route),
                Question::Tours | Question::ClosedTours => {
                    ("to count the tours that end there", Question::FullRoutes)
                }
                _ => ("to count the walks that end there", Question::Routes),
            };
            for_other_question(key, question, reading, other)
        }
        "length" | "by-length" if !question.counts_walks() => for_other_question(
            key,
            question,
            "to count routes by their lengths",
            Question::Routes,
        ),
        "length" if question.covers_grid() => use_of_length_of_tours(setup, question),
        "via" if !question.counts_walks() => for_other_question(
            key,
            question,
            "for the routes that visit it, of any length",
            Question::Routes,
        ),
        "distinct" => use_of_distinct(setup, question),
        "undirected" => use_of_undirected(setup, question),
        "costs" if !maze.grid.has_costs() => {
            unusable("is for a matrix, a picture in text or a Moving AI map")
        }
        "cost-rule" if !maze.grid.has_costs() => {
            unusable("is for a maze that is read with --costs")
        }
        "costs" | "cost-rule" if question != Question::Route => {
            for_other_question(key, question, "for the cheapest route", Question::Route)
        }
        // The reader of images refuses a word that names no shade.
        "wall" if is_image => Use::Used,
        "wall" if !is_text => {
            unusable("names symbols in a file, and a board with holes is a file with --moves")
        }
        "wall" => use_of_walls(setup),
        "read-as" if is_image && settings.read_as == Some(FileFormat::Picture) => Use::Used,
        "start-mark" | "goal-mark" | "read-as" if !is_text => unusable("is for a file of text"),
        "skip" | "columns" if !is_text && !has_file_of_pairs => unusable("is for a file of text"),
        "start-mark" if maze.marks.starts.is_empty() => {
            unusable("names no symbol of its open cells")
        }
        "goal-mark" if maze.marks.goals.is_empty() => unusable("names no symbol of its open cells"),
        // A character of a text is a cell, as `--cell 1` asks.
        "cell" if !is_image && (!is_text || settings.cell != Some(CellSize::PIXEL)) => {
            unusable("is for an image")
        }
        "queries" if contents.scenarios.is_empty() || !question.needs_goal() => {
            unusable("picks from a scenario, and no scenario gives its queries")
        }
        "with-routes" if question != Question::Route => {
            Use::Idle("--with-routes has no effect here: it is for --question route".into())
        }
        "seed" if !matches!(settings.pairs, Some(Pairs::Random(_))) => {
            Use::Idle("--seed has no effect without random pairs, such as --pairs 100".into())
        }
        _ => Use::Used,
    }
}

fn for_other_question(key: &str, question: Question, reading: &str, other: Question) -> Use {
    let refusal = Refusal::from(format!("the question {question} has no use for --{key}"));
    Use::Unusable(refusal.or(Remedy::new(reading).give("question", other)))
}

fn use_of_length_of_tours(setup: &Setup, question: Question) -> Use {
    let moves = question.tour_length(setup.maze.grid.open_count());
    if setup.settings.length.contains(moves) {
        return Use::Used;
    }
    Use::Idle(format!(
        "--length rules out all {question}, which have {moves} moves here: paths and cycles have any length"
    ))
}

fn use_of_undirected(setup: &Setup, question: Question) -> Use {
    if question == Question::RoundTrips {
        return for_other_question(
            "undirected",
            question,
            "to count each loop once",
            Question::Cycles,
        );
    }
    // Cycles and routes are never counted in both directions.
    if !question.has_directed_total() || setup.asks_only_for_total() {
        return Use::Used;
    }
    let refusal = Refusal::from(format!("--undirected is for the total of all {question}"));
    Use::Unusable(refusal.or(Remedy::new("for that").give("start", "any")))
}

fn use_of_distinct(setup: &Setup, question: Question) -> Use {
    if setup.is_distinct(question) {
        return Use::Used;
    }
    let total = |reading: &str| Remedy::new(reading).give("start", "any");
    Use::Unusable(if !setup.settings.wrap.is_none() {
        Refusal::from("--distinct is for a board that does not wrap")
            .or(Remedy::new("for the flat board").leave_out("wrap"))
    } else if question.has_total() {
        Refusal::from(format!("--distinct is for the total of all {question}"))
            .or(total("for that"))
    } else {
        let mut refusal = Refusal::from(format!(
            "--distinct is for a total of cycles, closed-tours, paths or tours, and the question is {question}"
        ));
        if !setup.settings.goal.is_given() && setup.settings.pairs.is_none() {
            refusal = refusal.or(total("for the cycles").give("question", Question::Cycles));
        }
        refusal
    })
}

fn use_of_walls(setup: &Setup) -> Use {
    let maze = setup.maze;
    if matches!(maze.format, MazeFormat::ThinWalls { .. }) {
        return Use::Unusable("--wall names cells, and its walls are lines between cells".into());
    }
    let has_walls = maze.grid.open_count() < maze.grid.size().area();
    // An empty room is no sign of a mistake, if the usual wall is named.
    let is_empty_room = maze
        .symbols
        .iter()
        .all(|symbol| symbol.meaning != Meaning::Unexplained)
        && setup
            .settings
            .walls
            .iter()
            .all(|wall| wall == "1" || wall == "#");
    if has_walls || is_empty_room {
        return Use::Used;
    }
    Use::Unusable("--wall names no symbol that it has".into())
}
