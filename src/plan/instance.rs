//! One board or file with its settings, and how it is read and cut into units.

use std::{fs, sync::Arc};

use super::{
    GoalChoice, Settings, StartChoice, Unit, UnitHeader, UnitKey, UsageError, bundled::Bundled,
    queries::Asked, unit::content_hash,
};
use crate::{
    grid::{Moves, Size},
    input::{self, Format, Found, Hints, Maze, MazeFile},
    solve::{Problem, Question, Start},
};

pub enum Origin {
    Board { size: Size, range: Option<usize> },
    File(Found),
    Bundled(&'static Bundled),
}

pub struct Instance {
    pub instance: String,
    pub origin: Origin,
    pub settings: Settings,
}

pub enum Failure {
    /// It stops the sweep before it begins.
    Call(UsageError),
    /// It becomes an `error` row.
    Input(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Failure::Input(cause)
    }
}

impl Instance {
    /// Its units, in order. Their keys and positions are not yet set apart from those of other cases.
    pub fn units(&self) -> Result<Vec<Unit>, Failure> {
        match (self.build(), &self.origin) {
            (Err(Failure::Input(cause)), Origin::Board { .. }) => {
                Err(Failure::Call(UsageError(cause)))
            }
            (built, _) => built,
        }
    }

    fn build(&self) -> Result<Vec<Unit>, Failure> {
        let maze = self.read()?;
        let moves = self
            .settings
            .moves
            .unwrap_or(match (&self.origin, &maze.format) {
                (Origin::Board { .. }, _) => Moves::KNIGHT,
                (_, Format::MovingAi) => Moves::Eight,
                _ => Moves::Four,
            });
        let mut questions = Vec::new();
        for &question in match (&self.settings.questions[..], &self.origin) {
            ([], _) if self.is_board(moves) => &[Question::RoundTrips][..],
            ([], Origin::Bundled(bundled))
                if moves == Moves::Four && self.settings.starts.is_empty() =>
            {
                bundled.questions
            }
            ([], _) => &[Question::Route],
            (named, _) => named,
        } {
            if !questions.contains(&question) {
                questions.push(question);
            }
        }
        if questions.len() > 1 && !self.settings.known.is_empty() {
            return Err(
                self.usage_error("has a known answer, so it must have just one question".into())
            );
        }
        let asked: Vec<Asked> = questions
            .iter()
            .map(|&question| self.ask(&maze, moves, question))
            .collect::<Result<_, _>>()?;

        let (fingerprint, grid) = (
            format!("{:016x}", maze.grid.fingerprint()),
            Arc::new(maze.grid),
        );
        let mut units = Vec::new();
        for (question, asked) in questions.into_iter().zip(asked) {
            let (file, goals) = (
                self.file().map(|file| file.path.clone()),
                asked.goals.as_slice().into(),
            );
            let whole = Problem {
                grid: grid.clone(),
                file,
                moves,
                question,
                goals,
                queries: Vec::new(),
            };
            let note = [&maze.notes[..], &asked.notes].concat().join("; ");
            units.extend(self.blocks(&whole, &asked, &fingerprint, &note));
        }
        Ok(units)
    }

    fn blocks(&self, whole: &Problem, asked: &Asked, fingerprint: &str, note: &str) -> Vec<Unit> {
        let length = self
            .settings
            .block
            .map_or(usize::MAX, |block| block.get())
            .min(asked.queries.len())
            .max(1);
        let count = asked.queries.len().div_ceil(length).max(1);
        let unit = |block: usize| {
            let span = block * length..((block + 1) * length).min(asked.queries.len());
            let mut problem = whole.with_queries(asked.queries[span.clone()].to_vec());
            if asked.goals.len() > 1 {
                // A scenario has a goal for each query, and a block needs only its own.
                problem.goals = asked.goals[span.clone()].into();
                (0..)
                    .zip(&mut problem.queries)
                    .for_each(|(index, query)| query.goal = Some(index));
            }
            let header = UnitHeader {
                key: UnitKey(format!("{:016x}", content_hash(&problem, fingerprint))),
                position: 0,
                instance: self.instance.clone(),
                size: problem.grid.size(),
                grid: fingerprint.into(),
                moves: problem.moves,
                question: problem.question,
                block: (count > 1).then_some(block + 1),
                note: note.into(),
                goals: problem
                    .goals
                    .iter()
                    .map(|goal| goal.label.clone())
                    .collect(),
                queries: problem
                    .queries
                    .iter()
                    .map(|query| (query.start, query.goal))
                    .collect(),
                known: asked.known.get(span).unwrap_or_default().to_vec(),
                invalid_queries: if block == 0 {
                    asked.invalid_queries.clone()
                } else {
                    Vec::new()
                },
            };
            let range = if let Origin::Board { range, .. } = self.origin {
                range
            } else {
                None
            };
            Unit {
                header,
                problem,
                solvers: self.settings.solvers.clone(),
                range,
            }
        };
        (0..count).map(unit).collect()
    }

    fn read(&self) -> Result<Maze, String> {
        let Settings {
            starts,
            goal,
            questions,
            moves,
            ..
        } = &self.settings;
        let needs_no_goal = match &questions[..] {
            [] => moves.is_some_and(Moves::leaps),
            named => !named.iter().any(|question| question.needs_goal()),
        };
        let hints = Hints {
            walls: self.settings.walls.clone(),
            ends_given: !starts.is_empty() && (goal.is_some() || needs_no_goal),
            squares_typed: matches!(goal, Some(GoalChoice::At(_)))
                || starts
                    .iter()
                    .any(|start| matches!(start, StartChoice::One(Start::At(_)))),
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

    pub(super) fn file(&self) -> Option<&MazeFile> {
        if let Origin::File(Found::Maze(file)) = &self.origin {
            Some(file)
        } else {
            None
        }
    }

    /// Whether it takes a board's defaults.
    pub(super) fn is_board(&self, moves: Moves) -> bool {
        moves.leaps() || matches!(self.origin, Origin::Board { .. })
    }

    pub(super) fn usage_error(&self, cause: String) -> Failure {
        Failure::Call(UsageError(format!("{} {cause}", self.instance)))
    }
}
