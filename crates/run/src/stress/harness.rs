//! Runs one solver on one case, and says whether it failed.
//!
//! The case is written as a maze and a plan, and read back as a sweep reads them. A case that would be refused or
//! misread is passed over, so a solver is never blamed for a file that means something else.

use std::{
    cmp::Ordering,
    fs,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use gridsweep_base::{CountExt, Error, Result, usage_error};
use gridsweep_formats::Costs;
use gridsweep_plan::{
    CallMode, Placeholder, Plan, PlanFile, Program, Purpose, Settings, StartChoice,
};
use gridsweep_solve::{FaultKind, QuestionExt, Rules, Solver, Start, Value};
use toml::Table as Keys;

use super::{
    case::{Ends, TestCase},
    generate::{CaseKind, QueryLoad},
    plan_text::{given_keys, set, solver_keys},
    style::MazeStyle,
    task::Task,
};
use crate::{
    results::{Status, TrialResult},
    sweep::{JudgedPass, PassLimit, Runner},
    units::{InstanceKind, Recorded, Unit, list_units},
};

pub const MAZE_NAME: &str = "maze.txt";
pub const PAIRS_NAME: &str = "pairs.txt";
pub const PLAN_NAME: &str = "plan.toml";

/// The settings that pick an instance's queries and solvers, which a case does for itself.
const KEYS_OF_QUERIES: [&str; 5] = ["pairs", "seed", "queries", "block", "solver"];
/// The settings that say how the user's own files are read.
const KEYS_OF_FILES: [&str; 8] = [
    "wall",
    "start-mark",
    "goal-mark",
    "cell",
    "read-as",
    "skip",
    "columns",
    "costs",
];

#[derive(Clone)]
pub struct Harness<'r> {
    pub runner: &'r Runner,
    pub solver: Arc<dyn Solver>,
    /// The folder that each case is written in.
    folder: &'r Path,
    /// The keys of the plan that all cases share.
    keys: Keys,
    /// A board has no file.
    style: Option<MazeStyle>,
    /// Whether the solver is told each end. If not, that end is marked in the maze, or follows from the settings.
    is_told_start: bool,
    is_told_goal: bool,
    reads_file: bool,
    /// Whether the solver reads the maze's file, and no maze of the user's shows the format.
    pub guesses_format: bool,
    pub kind: CaseKind,
}

/// A case as the files that a sweep reads.
#[derive(Clone)]
pub struct CaseFiles {
    pub maze: String,
    /// The queries, if the plan cannot hold them itself.
    pub pairs: Option<String>,
    pub plan: String,
}

pub enum Verdict {
    Passed(Box<Unit>, Duration),
    Failed(Box<Counterexample>),
    /// The case cannot be given to the solver, for this reason.
    Unusable(String),
    /// The case has too many walks for the reference, or for a plain search.
    TooLarge,
}

/// A case on which a solver fails.
pub struct Counterexample {
    pub(super) case: TestCase,
    pub(super) kind: FailureKind,
    /// Whether the maze is the text of a file of the user's.
    pub(super) is_original: bool,
    pub files: CaseFiles,
    pub unit: Unit,
    pub pass: JudgedPass,
    /// The first query that failed.
    pub query: usize,
}

impl Counterexample {
    /// Whether the failing query starts on its goal. That is a bug of its own, whatever its effect.
    pub(super) fn starts_on_goal(&self) -> bool {
        let query = self.unit.problem.queries[self.query];
        let goal = self.unit.problem.goal(query);
        query
            .start()
            .square()
            .is_some_and(|start| goal.contains(&start))
    }

    /// How many queries the solver was asked before the one that failed.
    pub fn position(&self) -> usize {
        self.pass
            .order
            .iter()
            .take_while(|&&query| query != self.query)
            .count()
    }
}

/// Shrinking keeps a failure's kind, so that it does not slip from one bug to another.
#[derive(Clone, PartialEq)]
pub enum FailureKind {
    /// It has the first word of the last line on standard error, which is often the name of an exception.
    Crash(String),
    NoAnswer(Status),
    Fault(FaultKind),
    WrongLength(Ordering),
    MissedRoute,
    WrongCount,
}

impl<'r> Harness<'r> {
    /// Fails if no case could be given to the solver.
    pub fn new(
        runner: &'r Runner,
        solver: Arc<dyn Solver>,
        task: &Task,
        folder: &'r Path,
    ) -> Result<Self> {
        let Task {
            settings, question, ..
        } = task;
        let program = runner.roster.program_of(&solver.info());
        let moves = task
            .sample
            .as_ref()
            .map_or(*settings.moves, |unit| unit.problem.rules.moves);
        // A solver within this process sees the whole problem.
        let is_told = |placeholders: &[Placeholder]| {
            let Some(program) = program else { return true };
            let input = program.input(*question, moves);
            let is_used = |&one: &Placeholder| {
                program.uses(one) || input.as_ref().is_some_and(|text| text.uses(one))
            };
            placeholders.iter().any(is_used)
        };
        let reads_file = program.is_some() && is_told(&[Placeholder::File, Placeholder::Contents]);
        let is_told_start = is_told(&Placeholder::OF_START) && !asks_for_total(settings);
        let is_told_goal = is_told(&Placeholder::OF_GOAL) && question.needs_goal();
        let sees_grid = reads_file || is_told(&[Placeholder::Map, Placeholder::Costs]);
        let [has_rows, has_cols] =
            [Placeholder::Rows, Placeholder::Cols].map(|side| is_told(&[side]));
        let has_graph = task
            .sample
            .as_ref()
            .is_some_and(|unit| unit.problem.grid.is_graph());
        if has_graph || program.is_some() && is_told(&Placeholder::OF_GRAPH) {
            usage_error!("stress makes mazes and boards, and no graphs");
        }
        if !sees_grid && !has_rows && !has_cols {
            usage_error!(
                "it is given no grid, so stress cannot give it another: use {{map}}, {{file}}, or {{rows}} and {{cols}}"
            );
        }

        let mut keys = given_keys(settings);
        keys.retain(|key, _| !KEYS_OF_QUERIES.contains(&key));
        set(&mut keys, "moves", moves.to_string());
        set(&mut keys, "question", question.to_string());
        let style = match &task.sample {
            _ if task.is_board => None,
            Some(sample) if reads_file => Some(style_of(sample, settings)?),
            _ => {
                let mut style = plain_style(task, &mut keys);
                if reads_file && settings.costs.is_none() {
                    style.start_mark = (!is_told_start).then(|| "S".into());
                    style.goal_mark = (!is_told_goal && question.needs_goal()).then(|| "G".into());
                }
                Some(style)
            }
        };
        let is_started_for_each =
            program.is_some_and(|program| program.call.mode == CallMode::EachQuery);
        let kind = CaseKind {
            question: *question,
            has_walls: style.as_ref().is_some_and(MazeStyle::has_walls),
            costs: style.as_ref().map_or(vec![1.0], MazeStyle::costs),
            needs_square: style.as_ref().is_some_and(|style| style.needs_square)
                || !sees_grid && has_rows != has_cols,
            queries: match (is_told_start, is_started_for_each) {
                (false, _) => QueryLoad::One,
                (true, true) => QueryLoad::Few,
                (true, false) => QueryLoad::Many,
            },
        };
        Ok(Self {
            runner,
            solver,
            folder,
            keys,
            style,
            is_told_start,
            is_told_goal,
            reads_file,
            guesses_format: reads_file && task.sample.is_none(),
            kind,
        })
    }

    /// The harness for the same solver under other moves, or another cost rule.
    pub fn with_rules(&self, rules: Rules) -> Self {
        let mut harness = self.clone();
        set(&mut harness.keys, "moves", rules.moves.to_string());
        if let Some(rule) = rules.cost_rule {
            set(&mut harness.keys, "cost-rule", rule.to_string());
        }
        harness
    }

    pub fn program(&self) -> Option<&'r Program> {
        self.runner.roster.program_of(&self.solver.info())
    }

    /// The generated case of this number, for the plan's seed.
    pub fn generated_case(&self, number: usize) -> Option<TestCase> {
        let seed = self.runner.plan.settings.seed.given().copied();
        self.kind.case(seed.unwrap_or(1), number)
    }

    /// The text of the user's own maze, if the solver reads it. A copy loses such details as its line ends.
    pub fn original_of(&self, unit: &Unit) -> Option<String> {
        let file = unit.file.as_ref().filter(|_| self.reads_file)?;
        fs::read_to_string(&file.path).ok()
    }

    pub fn test(&self, case: &TestCase, limit: PassLimit) -> Result<Verdict> {
        self.test_with(case, None, limit)
    }

    /// Tests a case with the `original` text of its maze, if it has one.
    pub fn test_with(
        &self,
        case: &TestCase,
        original: Option<&str>,
        limit: PassLimit,
    ) -> Result<Verdict> {
        let Some(mut files) = self.files_of(case) else {
            return Ok(Verdict::Unusable(
                "its mazes cannot be written as yours are".into(),
            ));
        };
        if let Some(original) = original {
            files.maze = original.into();
        }
        let unit = match self.load(&files, case) {
            Ok(unit) => unit,
            Err(Error::Usage(refusal) | Error::Input(refusal)) => {
                return Ok(Verdict::Unusable(refusal.to_string()));
            }
            Err(error) => return Err(error),
        };
        let solver = self.runner.roster.for_unit(&self.solver, &unit);
        if let Err(unsupported) = solver.fits(&unit.problem) {
            return Ok(Verdict::Unusable(unsupported.0));
        }
        let began = Instant::now();
        let Some(pass) = self.runner.judged_pass(&unit, &*solver, limit)? else {
            return Ok(Verdict::TooLarge);
        };
        let Some((query, kind)) = first_failure(&pass) else {
            return Ok(Verdict::Passed(unit.into(), began.elapsed()));
        };
        let is_at_limit = matches!(
            kind,
            FailureKind::NoAnswer(Status::Timeout | Status::Memory)
        );
        if is_at_limit && self.runner.has_many_walks(&unit)? {
            return Ok(Verdict::TooLarge);
        }
        files.plan +=
            &solver_keys(&self.solver.info(), self.program(), &self.runner.plan).to_string();
        let case = TestCase::of(&unit.problem, &pass.order).expect("it was read from a case");
        Ok(Verdict::Failed(Box::new(Counterexample {
            case,
            kind,
            is_original: original.is_some(),
            files,
            unit,
            pass,
            query,
        })))
    }

    fn files_of(&self, case: &TestCase) -> Option<CaseFiles> {
        let last = *case.queries.last()?;
        if self.kind.needs_square && case.size.rows != case.size.cols {
            return None;
        }
        let mut keys = self.keys.clone();
        let mut pairs = None;
        if self.is_told_start && self.is_told_goal && case.queries.len() > 1 {
            let line = |Ends { start, goal }: &Ends| {
                format!("{} {} {} {}\n", start.row, start.col, goal.row, goal.col)
            };
            pairs = Some(case.queries.iter().map(line).collect());
            keys.retain(|key, _| key != "start" && key != "goal");
            set(&mut keys, "pairs", PAIRS_NAME);
        } else {
            if self.is_told_start {
                set(
                    &mut keys,
                    "start",
                    Vec::from_iter(case.queries.iter().map(|ends| ends.start.to_string())),
                );
            }
            if self.is_told_goal {
                set(&mut keys, "goal", last.goal.to_string());
            }
        }
        let maze = match &self.style {
            Some(style) => {
                // Two marks cannot share a square.
                if last.start == last.goal && style.goal_mark.is_some() {
                    return None;
                }
                set(&mut keys, "mazes", MAZE_NAME);
                style.write(case, last)?
            }
            None => {
                set(&mut keys, "boards", case.size.to_string());
                MazeStyle::plain(false).write(case, last)?
            }
        };
        Some(CaseFiles {
            maze,
            pairs,
            plan: keys.to_string(),
        })
    }

    fn load(&self, files: &CaseFiles, case: &TestCase) -> Result<Unit> {
        for (name, text) in [
            (MAZE_NAME, Some(&files.maze)),
            (PAIRS_NAME, files.pairs.as_ref()),
            (PLAN_NAME, Some(&files.plan)),
        ] {
            // Some file systems write a file to the disk at once if it overwrites another.
            _ = fs::remove_file(self.folder.join(name));
            if let Some(text) = text {
                fs::write(self.folder.join(name), text)?;
            }
        }
        let options = &self.runner.plan.options;
        let file = PlanFile::read(&self.folder.join(PLAN_NAME), &options.input_limits())?;
        let plan = Plan::default()
            .over(file.plan)?
            .with_defaults(Purpose::Sweep);
        let units = list_units(&plan, None, &Recorded::default())?;
        let unit = match units.load().next() {
            Some(Ok(unit)) => unit,
            Some(Err(file)) => usage_error!("{}", file.cause),
            None => usage_error!("the maze holds nothing"),
        };
        let grid = &unit.problem.grid;
        let is_alike = |(square, cost): (_, &Option<f64>)| grid.is_open(square) == cost.is_some();
        let is_as_written =
            grid.size() == case.size && case.size.squares().zip(&case.squares).all(is_alike);
        if !is_as_written || grid.has_thin_walls() || unit.problem.queries.is_empty() {
            usage_error!("its mazes are not read back as they were written");
        }
        Ok(unit)
    }
}

fn asks_for_total(settings: &Settings) -> bool {
    match settings.starts.first() {
        Some(start) => start.text.parse() == Ok(Start::Any),
        None => settings.default_start == Some(StartChoice::One(Start::Any)),
    }
}

/// The style for a solver that never sees the user's files. It replaces the keys that read those.
fn plain_style(task: &Task, keys: &mut Keys) -> MazeStyle {
    let has_costs = match &task.sample {
        Some(sample) => sample.problem.has_costs(),
        None => task.settings.costs.is_some(),
    };
    keys.retain(|key, _| !KEYS_OF_FILES.contains(&key));
    if has_costs {
        set(keys, "read-as", "matrix");
        set(keys, "costs", Costs::Numbers.to_string());
    } else {
        set(keys, "read-as", "picture");
        keys.remove("cost-rule");
    }
    MazeStyle::plain(has_costs)
}

fn style_of(sample: &Unit, settings: &Settings) -> Result<MazeStyle> {
    let style = || {
        let text = fs::read_to_string(&sample.file.as_ref()?.path).ok()?;
        let case = TestCase::of(&sample.problem, &[0])?;
        MazeStyle::of_sample(&text, &case, settings.costs == Some(Costs::Numbers))
    };
    match style().filter(|_| sample.header.kind() == InstanceKind::Maze) {
        Some(style) => Ok(style),
        None => usage_error!(
            "it reads the maze's own file, and stress cannot write one like {}: name a picture, a matrix or a Moving AI map, with a free square besides its ends",
            sample.header.instance
        ),
    }
}

fn first_failure(pass: &JudgedPass) -> Option<(usize, FailureKind)> {
    let trial = pass.trial();
    let query = *pass.order.iter().find(|&&query| trial.has_failed(query))?;
    Some((query, kind_of(pass, trial, query)))
}

fn kind_of(pass: &JudgedPass, trial: &TrialResult, query: usize) -> FailureKind {
    if let Some(failure) = trial.failure(query) {
        let Some(stderr) = &failure.stderr else {
            return FailureKind::NoAnswer(failure.status);
        };
        let last_line = stderr.lines().last().unwrap_or("").trim_start();
        return FailureKind::Crash(
            last_line
                .chars()
                .take_while(char::is_ascii_alphabetic)
                .collect(),
        );
    }
    if let Some(fault) = pass.faults.get(&query) {
        return FailureKind::Fault(fault.kind());
    }
    let [given, right] =
        [trial.answer(query), pass.result.trusted(query)].map(|answer| Some(&answer?.value));
    match (given, right) {
        (Some(Value::Route(given)), Some(Value::Route(right))) => {
            FailureKind::WrongLength(given.total_cmp(right))
        }
        (Some(given), Some(Value::Route(_))) if given.count().is(0) => FailureKind::MissedRoute,
        _ => FailureKind::WrongCount,
    }
}
