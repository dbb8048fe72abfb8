//! The starts and goals of a case: typed, taken from a scenario, or the maze's own.

use std::collections::BTreeSet;

use super::{
    GoalChoice, InvalidQuery, Known, Settings, StartChoice, UsageError,
    instance::{Failure, Instance, Origin},
};
use crate::{
    grid::{Grid, Moves, Square},
    input::{Format, Maze, MazeFile, Scenario},
    solve::{Goal, Query, Question, Start},
};

/// `--start all` beyond this would fill the memory with rows.
const MOST_STARTS: usize = 20_000_000;

/// The queries of one question.
#[derive(Default)]
pub struct Asked {
    pub queries: Vec<Query>,
    pub goals: Vec<Goal>,
    pub known: Vec<Option<Known>>,
    pub invalid_queries: Vec<InvalidQuery>,
    pub notes: Vec<String>,
}

impl Instance {
    pub(super) fn ask(
        &self,
        maze: &Maze,
        moves: Moves,
        question: Question,
    ) -> Result<Asked, Failure> {
        let has_scenario = maze.format == Format::MovingAi
            && self.file().is_some_and(|file| !file.scenarios.is_empty());
        if has_scenario && question.needs_goal() && self.settings.starts.is_empty() {
            return Ok(self.ask_scenario(&maze.grid, moves, question)?);
        }
        let mut asked = Asked::default();
        let starts = self.starts(maze, moves, question, &mut asked.notes)?;
        if question.needs_goal() {
            asked
                .goals
                .push(self.goal(maze, &starts, &mut asked.notes)?);
        }
        let goal = question.needs_goal().then_some(0);
        asked.queries = starts.iter().map(|&start| Query { start, goal }).collect();
        if !self.settings.known.is_empty() {
            let typed = |&start| {
                [StartChoice::One(start), StartChoice::All]
                    .iter()
                    .find_map(|key| self.settings.known.get(key))
            };
            let known = starts.iter().map(|start| {
                typed(start)
                    .map(|text| Known::parse(text, question))
                    .transpose()
            });
            asked.known = known
                .collect::<Result<_, _>>()
                .map_err(|cause| self.usage_error(format!("has a bad `known`: {cause}")))?;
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
        let choices = match &self.settings.starts[..] {
            [] if self.is_board(moves) => &[StartChoice::All],
            [] => {
                return Ok(maze
                    .default_starts(notes)?
                    .into_iter()
                    .map(Start::At)
                    .collect());
            }
            choices => choices,
        };
        let mut starts = Vec::new();
        let mut seen = BTreeSet::new();
        for choice in choices.iter().filter(|&&choice| seen.insert(choice)) {
            match *choice {
                StartChoice::All => match maze.grid.open_count() {
                    0 => return Err("it has no open square: check --wall".to_string().into()),
                    1..=MOST_STARTS => starts.extend(maze.grid.open_squares().map(Start::At)),
                    count => {
                        return Err(format!(
                            "{count} starts are too many to list: give --start ROW,COL"
                        )
                        .into());
                    }
                },
                StartChoice::One(Start::Any) if !question.has_total() => {
                    let cause = format!(
                        "--start any is for cycles, tours and closed-tours, not {question}: change --question"
                    );
                    return Err(Failure::Call(UsageError(cause)));
                }
                StartChoice::One(start) => {
                    start
                        .square()
                        .map_or(Ok(()), |square| maze.grid.check_end("start", square))?;
                    starts.extend(
                        (start == Start::Any || !choices.contains(&StartChoice::All))
                            .then_some(start),
                    );
                }
            }
        }
        Ok(starts)
    }

    fn goal(&self, maze: &Maze, starts: &[Start], notes: &mut Vec<String>) -> Result<Goal, String> {
        let is_board = matches!(self.origin, Origin::Board { .. });
        let entries = || match self.settings.starts.contains(&StartChoice::All)
            || starts.len() == maze.grid.open_count()
        {
            _ if is_board => Vec::new(),
            true => maze.default_starts(&mut Vec::new()).unwrap_or_default(),
            false => starts.iter().filter_map(|start| start.square()).collect(),
        };
        match self.settings.goal {
            Some(GoalChoice::At(square)) => maze
                .grid
                .check_end("goal", square)
                .map(|()| Goal::at(vec![square])),
            Some(GoalChoice::LastRow) => Ok(last_row(&maze.grid)),
            Some(GoalChoice::Border) => Ok(maze.exits(&entries())),
            None if is_board => Err(
                "a route on a board needs a goal: give --goal ROW,COL, last-row or border".into(),
            ),
            None => maze.default_goal(&entries(), notes),
        }
    }

    fn ask_scenario(&self, grid: &Grid, moves: Moves, question: Question) -> Result<Asked, String> {
        let MazeFile { path, scenarios } = self.file().expect("only files have scenarios");
        let map = path.file_name().unwrap_or_default().to_string_lossy();
        let Settings { goal, walls, .. } = &self.settings;
        let lengths_hold = question == Question::Route
            && moves == Moves::Eight
            && goal.is_none()
            && walls.is_empty();
        let mut asked = Asked::default();
        for path in scenarios {
            let name = path.file_name().unwrap_or_default().display();
            for trip in Scenario::open(path)
                .map_err(|refusal| format!("{name}: {refusal}"))?
                .trips_on(&map)
            {
                let goal = match goal {
                    None => Goal::at(vec![trip.goal]),
                    Some(GoalChoice::At(square)) => Goal::at(vec![*square]),
                    Some(GoalChoice::LastRow) => last_row(grid),
                    Some(GoalChoice::Border) => {
                        open_among(grid, Goal::BORDER, grid.size().border())
                    }
                };
                let mut ends = [("start", trip.start)]
                    .into_iter()
                    .chain(goal.squares.iter().map(|&at| ("goal", at)));
                if let Err(cause) = ends.try_for_each(|(name, square)| grid.check_end(name, square))
                {
                    asked.invalid_queries.push(InvalidQuery {
                        start: trip.start,
                        goal: goal.label,
                        cause,
                    });
                    continue;
                }
                asked.queries.push(Query {
                    start: Start::At(trip.start),
                    goal: Some(asked.goals.len() as u32),
                });
                asked.goals.push(goal);
                asked
                    .known
                    .extend(lengths_hold.then(|| Some(Known::route(trip.length))));
            }
            asked.notes.push(format!("queries from {name}"));
        }
        Ok(asked)
    }
}

fn last_row(grid: &Grid) -> Goal {
    open_among(
        grid,
        Goal::LAST_ROW,
        (1..=grid.cols()).map(|col| Square::new(grid.rows(), col)),
    )
}

fn open_among(grid: &Grid, label: &str, squares: impl Iterator<Item = Square>) -> Goal {
    Goal {
        label: label.into(),
        squares: squares.filter(|&square| grid.is_open(square)).collect(),
    }
}
