//! One board or file with its setup, and how it becomes units: reading it, and settling its defaults.

use std::{collections::BTreeSet, fs, sync::Arc};

use super::{
    GoalChoice, Head, Known, Misfit, Setup, StartChoice, Unit, UnitKey, WrongCall, bundled::Bundled, unit::content_hash,
};
use crate::{
    grid::{Grid, Moves, Size, Square},
    input::{self, Format, Found, Hints, Maze, MazeFile, Scenario},
    solve::{Goal, Problem, Query, Question, Start},
};

/// `--start all` beyond this would fill the memory with rows.
const MOST_STARTS: usize = 20_000_000;

pub enum Origin {
    Board { size: Size, range: Option<usize> },
    File(Found),
    Bundled(&'static Bundled),
}

pub struct Case {
    pub instance: String,
    pub origin: Origin,
    pub setup: Setup,
}

pub enum Failure {
    /// It stops the sweep before it begins.
    Call(WrongCall),
    /// It becomes an `error` row.
    Input(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Failure::Input(cause)
    }
}

/// The queries of one question.
#[derive(Default)]
struct Asked {
    queries: Vec<Query>,
    goals: Vec<Goal>,
    known: Vec<Option<Known>>,
    misfits: Vec<Misfit>,
    notes: Vec<String>,
}

impl Case {
    /// Its units, in order. Their keys and positions are not yet set apart from those of other cases.
    pub fn units(&self) -> Result<Vec<Unit>, Failure> {
        match (self.build(), &self.origin) {
            (Err(Failure::Input(cause)), Origin::Board { .. }) => Err(Failure::Call(WrongCall(cause))),
            (built, _) => built,
        }
    }

    fn build(&self) -> Result<Vec<Unit>, Failure> {
        let maze = self.read()?;
        let moves = self.setup.moves.unwrap_or(match (&self.origin, &maze.format) {
            (Origin::Board { .. }, _) => Moves::KNIGHT,
            (_, Format::MovingAi) => Moves::Eight,
            _ => Moves::Four,
        });
        let mut questions = Vec::new();
        for &question in match (&self.setup.questions[..], &self.origin) {
            ([], _) if self.is_board(moves) => &[Question::RoundTrips][..],
            ([], Origin::Bundled(bundled)) if moves == Moves::Four && self.setup.starts.is_empty() => bundled.questions,
            ([], _) => &[Question::Route],
            (named, _) => named,
        } {
            if !questions.contains(&question) {
                questions.push(question);
            }
        }
        if questions.len() > 1 && !self.setup.known.is_empty() {
            return Err(self.wrong_call("has a known answer, so it must have just one question".into()));
        }
        let asked: Vec<Asked> =
            questions.iter().map(|&question| self.ask(&maze, moves, question)).collect::<Result<_, _>>()?;

        let (fingerprint, grid) = (format!("{:016x}", maze.grid.fingerprint()), Arc::new(maze.grid));
        let mut units = Vec::new();
        for (question, asked) in questions.into_iter().zip(asked) {
            let (file, goals) = (self.file().map(|file| file.path.clone()), asked.goals.as_slice().into());
            let whole = Problem { grid: grid.clone(), file, moves, question, goals, queries: Vec::new() };
            let note = [&maze.notes[..], &asked.notes].concat().join("; ");
            units.extend(self.blocks(&whole, &asked, &fingerprint, &note));
        }
        Ok(units)
    }

    fn blocks(&self, whole: &Problem, asked: &Asked, fingerprint: &str, note: &str) -> Vec<Unit> {
        let length = self.setup.block.map_or(usize::MAX, |block| block.get()).min(asked.queries.len()).max(1);
        let count = asked.queries.len().div_ceil(length).max(1);
        let unit = |block: usize| {
            let span = block * length..((block + 1) * length).min(asked.queries.len());
            let mut problem = whole.with_queries(asked.queries[span.clone()].to_vec());
            if asked.goals.len() > 1 {
                // A scenario has a goal for each query, and a block needs only its own.
                problem.goals = asked.goals[span.clone()].into();
                (0..).zip(&mut problem.queries).for_each(|(index, query)| query.goal = Some(index));
            }
            let head = Head {
                key: UnitKey(format!("{:016x}", content_hash(&problem, fingerprint))),
                position: 0,
                instance: self.instance.clone(),
                size: problem.grid.size(),
                grid: fingerprint.into(),
                moves: problem.moves,
                question: problem.question,
                block: (count > 1).then_some(block + 1),
                note: note.into(),
                goals: problem.goals.iter().map(|goal| goal.label.clone()).collect(),
                queries: problem.queries.iter().map(|query| (query.start, query.goal)).collect(),
                known: asked.known.get(span).unwrap_or_default().to_vec(),
                misfits: if block == 0 { asked.misfits.clone() } else { Vec::new() },
            };
            let range = if let Origin::Board { range, .. } = self.origin { range } else { None };
            Unit { head, problem, solvers: self.setup.solvers.clone(), range }
        };
        (0..count).map(unit).collect()
    }

    fn read(&self) -> Result<Maze, String> {
        let Setup { starts, goal, questions, moves, .. } = &self.setup;
        let needs_no_goal = match &questions[..] {
            [] => moves.is_some_and(Moves::leaps),
            named => !named.iter().any(|question| question.needs_goal()),
        };
        let hints = Hints {
            walls: self.setup.walls.clone(),
            ends_given: !starts.is_empty() && (goal.is_some() || needs_no_goal),
            squares_typed: matches!(goal, Some(GoalChoice::At(_)))
                || starts.iter().any(|start| matches!(start, StartChoice::One(Start::At(_)))),
        };
        let read = |bytes: &[u8]| input::read(bytes, &hints).map_err(|refusal| refusal.to_string());
        match &self.origin {
            Origin::Board { size, .. } => Ok(Maze::board(*size)),
            Origin::Bundled(bundled) => read(bundled.bytes),
            Origin::File(Found::Bad { cause, .. }) => Err(cause.clone()),
            Origin::File(Found::Maze(file)) => {
                read(&fs::read(&file.path).map_err(|error| format!("cannot read it: {error}"))?)
            }
        }
    }

    fn ask(&self, maze: &Maze, moves: Moves, question: Question) -> Result<Asked, Failure> {
        let has_scenario =
            maze.format == Format::MovingAi && self.file().is_some_and(|file| !file.scenarios.is_empty());
        if has_scenario && question.needs_goal() && self.setup.starts.is_empty() {
            return Ok(self.ask_scenario(&maze.grid, moves, question)?);
        }
        let mut asked = Asked::default();
        let starts = self.starts(maze, moves, question, &mut asked.notes)?;
        if question.needs_goal() {
            asked.goals.push(self.goal(maze, &starts, &mut asked.notes)?);
        }
        let goal = question.needs_goal().then_some(0);
        asked.queries = starts.iter().map(|&start| Query { start, goal }).collect();
        if !self.setup.known.is_empty() {
            let typed =
                |&start| [StartChoice::One(start), StartChoice::All].iter().find_map(|key| self.setup.known.get(key));
            let known = starts.iter().map(|start| typed(start).map(|text| Known::parse(text, question)).transpose());
            asked.known = known
                .collect::<Result<_, _>>()
                .map_err(|cause| self.wrong_call(format!("has a bad `known`: {cause}")))?;
        }
        Ok(asked)
    }

    fn starts(
        &self,
        maze: &Maze,
        moves: Moves,
        question: Question,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Start>, Failure> {
        let choices = match &self.setup.starts[..] {
            [] if self.is_board(moves) => &[StartChoice::All],
            [] => return Ok(maze.default_starts(notes)?.into_iter().map(Start::At).collect()),
            choices => choices,
        };
        let mut starts = Vec::new();
        let mut seen = BTreeSet::new();
        for choice in choices.iter().filter(|&&choice| seen.insert(choice)) {
            match *choice {
                StartChoice::All => match maze.grid.open_count() {
                    0 => return Err("it has no open square: check --wall".to_string().into()),
                    1..=MOST_STARTS => starts.extend(maze.grid.open_squares().map(Start::At)),
                    count => return Err(format!("{count} starts are too many to list: give --start ROW,COL").into()),
                },
                StartChoice::One(Start::Any) if !question.has_total() => {
                    let cause =
                        format!("--start any is for cycles, tours and closed-tours, not {question}: change --question");
                    return Err(Failure::Call(WrongCall(cause)));
                }
                StartChoice::One(start) => {
                    start.square().map_or(Ok(()), |square| maze.grid.check_end("start", square))?;
                    starts.extend((start == Start::Any || !choices.contains(&StartChoice::All)).then_some(start));
                }
            }
        }
        Ok(starts)
    }

    fn goal(&self, maze: &Maze, starts: &[Start], notes: &mut Vec<String>) -> Result<Goal, String> {
        let is_board = matches!(self.origin, Origin::Board { .. });
        let entries = || match self.setup.starts.contains(&StartChoice::All) || starts.len() == maze.grid.open_count() {
            _ if is_board => Vec::new(),
            true => maze.default_starts(&mut Vec::new()).unwrap_or_default(),
            false => starts.iter().filter_map(|start| start.square()).collect(),
        };
        match self.setup.goal {
            Some(GoalChoice::At(square)) => maze.grid.check_end("goal", square).map(|()| Goal::at(vec![square])),
            Some(GoalChoice::LastRow) => Ok(last_row(&maze.grid)),
            Some(GoalChoice::Border) => Ok(maze.exits(&entries())),
            None if is_board => Err("a route on a board needs a goal: give --goal ROW,COL, last-row or border".into()),
            None => maze.default_goal(&entries(), notes),
        }
    }

    fn ask_scenario(&self, grid: &Grid, moves: Moves, question: Question) -> Result<Asked, String> {
        let MazeFile { path, scenarios } = self.file().expect("only files have scenarios");
        let map = path.file_name().unwrap_or_default().to_string_lossy();
        let Setup { goal, walls, .. } = &self.setup;
        let lengths_hold = question == Question::Route && moves == Moves::Eight && goal.is_none() && walls.is_empty();
        let mut asked = Asked::default();
        for path in scenarios {
            let name = path.file_name().unwrap_or_default().display();
            for trip in Scenario::open(path).map_err(|refusal| format!("{name}: {refusal}"))?.trips_on(&map) {
                let goal = match goal {
                    None => Goal::at(vec![trip.goal]),
                    Some(GoalChoice::At(square)) => Goal::at(vec![*square]),
                    Some(GoalChoice::LastRow) => last_row(grid),
                    Some(GoalChoice::Border) => open_among(grid, Goal::BORDER, grid.size().border()),
                };
                let mut ends = [("start", trip.start)].into_iter().chain(goal.squares.iter().map(|&at| ("goal", at)));
                if let Err(cause) = ends.try_for_each(|(name, square)| grid.check_end(name, square)) {
                    asked.misfits.push(Misfit { start: trip.start, goal: goal.label, cause });
                    continue;
                }
                asked.queries.push(Query { start: Start::At(trip.start), goal: Some(asked.goals.len() as u32) });
                asked.goals.push(goal);
                asked.known.extend(lengths_hold.then(|| Some(Known::route(trip.length))));
            }
            asked.notes.push(format!("queries from {name}"));
        }
        Ok(asked)
    }

    fn file(&self) -> Option<&MazeFile> {
        if let Origin::File(Found::Maze(file)) = &self.origin { Some(file) } else { None }
    }

    /// Whether it takes a board's defaults.
    fn is_board(&self, moves: Moves) -> bool {
        moves.leaps() || matches!(self.origin, Origin::Board { .. })
    }

    fn wrong_call(&self, cause: String) -> Failure {
        Failure::Call(WrongCall(format!("{} {cause}", self.instance)))
    }
}

fn last_row(grid: &Grid) -> Goal {
    open_among(grid, Goal::LAST_ROW, (1..=grid.cols()).map(|col| Square::new(grid.rows(), col)))
}

fn open_among(grid: &Grid, label: &str, squares: impl Iterator<Item = Square>) -> Goal {
    Goal { label: label.into(), squares: squares.filter(|&square| grid.is_open(square)).collect() }
}
