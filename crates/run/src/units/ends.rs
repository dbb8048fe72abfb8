//! An instance's starts and goal: those that were typed, or else its own.

use std::collections::{BTreeSet, HashMap};

use gridsweep_base::{Error, Refusal, Remedy, RemedyExt, Result};
use gridsweep_plan::{GoalChoice, StartChoice};
use gridsweep_solve::{
    Goal, Problem, Query, QueryExt, Question, QuestionExt, Start,
    grid::{Grid, Square},
};
use rustc_hash::FxHashMap;

use super::{setup::Setup, unit::InstanceKind};

/// With more starts than this, `--start all` would fill the memory with rows.
pub const MAX_STARTS: usize = 20_000_000;

impl Setup<'_> {
    /// The starts that were typed, each once and in order, or else the maze's own. Assumptions are added to `notes`.
    pub fn starts(&self, question: Question, notes: &mut Vec<String>) -> Result<Vec<Start>> {
        let grid = &self.maze.grid;
        let Some(first) = grid.open_squares().next() else {
            let mut refusal = Refusal::from("it has no open square");
            if !self.settings.walls.is_empty() {
                refusal = refusal.or(Remedy::new("for its usual walls").leave_out("wall"));
            }
            return Err(refusal.into());
        };
        if self.starts.is_empty() {
            let squares = self
                .own_starts(notes)
                .map_err(|refusal| self.with_plausible_ends(refusal))?;
            return Ok(squares.into_iter().map(Start::At).collect());
        }
        if self.instance.kind() == InstanceKind::Maze && self.starts == [StartChoice::First] {
            notes.push("the start is the first open square".into());
        }

        let has_all = self.starts.contains(&StartChoice::All);
        let mut seen = BTreeSet::new();
        let mut starts = Vec::new();
        for &choice in self.starts.iter().filter(|&choice| seen.insert(choice)) {
            match choice {
                StartChoice::All => add_every_square(grid, &mut starts)
                    .map_err(|refusal| self.or_one_start(refusal))?,
                StartChoice::First => starts.push(Start::At(first)),
                StartChoice::One(Start::Any) if !question.has_total() => {
                    let cause = format!(
                        "--start any is for cycles, paths, tours and closed-tours, not {question}"
                    );
                    let refusal =
                        Refusal::from(cause).or(Remedy::new("for each start").give("start", "all"));
                    return Err(Error::Usage(refusal));
                }
                StartChoice::One(Start::At(_)) if has_all => {}
                StartChoice::One(start) => starts.push(start),
            }
        }
        Ok(starts)
    }

    /// Adds the remedy for too many starts.
    pub fn or_one_start(&self, refusal: Refusal) -> Refusal {
        let first = self
            .maze
            .grid
            .open_squares()
            .take(1)
            .map(|square| self.as_typed(square));
        refusal.or(Remedy::new("for one start").give_all("start", first))
    }

    pub fn own_starts(&self, notes: &mut Vec<String>) -> Result<Vec<Square>, Refusal> {
        let maze = self.maze;
        if let Some(recorded) = &self.instance.recorded
            && self.starts.is_empty()
            && maze.marks.starts.is_empty()
            && recorded
                .starts
                .iter()
                .all(|&start| maze.grid.is_open(start))
        {
            return Ok(recorded.starts.clone());
        }
        if self.goals.is_empty() {
            return maze.default_starts(notes);
        }
        let mut squares = Vec::new();
        for goal in &self.goals {
            match goal {
                GoalChoice::At(square) => squares.push(*square),
                GoalChoice::LastRow => return maze.starts_for_last_row(notes),
                GoalChoice::Border => {}
            }
        }
        maze.starts_for(&squares, notes)
    }

    /// Finds the goal for `start`. Assumptions are added to `notes`.
    ///
    /// The opening by which a walk comes into a maze is no way out of it, so a goal can depend on the start. It never
    /// depends on which other starts are asked.
    pub fn goal_of(&self, start: Square, notes: &mut Vec<String>) -> Result<Goal, Refusal> {
        let goal_of = |choice: &GoalChoice| match *choice {
            GoalChoice::At(square) => Goal::at(vec![square]),
            GoalChoice::LastRow => Goal::last_row(&self.maze.grid),
            // A board has no openings to come in by.
            GoalChoice::Border if self.instance.kind() == InstanceKind::Board => {
                self.maze.exits(&[])
            }
            GoalChoice::Border => self.maze.exits(&[start]),
        };
        match &self.goals[..] {
            [] => self
                .own_goal(start, notes)
                .map_err(|refusal| self.with_plausible_ends(refusal)),
            [only] => Ok(goal_of(only)),
            several => Ok(Goal::at(
                several
                    .iter()
                    .flat_map(|choice| goal_of(choice).squares)
                    .collect(),
            )),
        }
    }

    fn own_goal(&self, start: Square, notes: &mut Vec<String>) -> Result<Goal, Refusal> {
        let maze = self.maze;
        match self.instance.kind() {
            InstanceKind::Graph => return Err("a route on a graph needs a goal".into()),
            InstanceKind::Board => return Err("a route on a board needs a goal".into()),
            InstanceKind::Maze => {}
        }
        let mut entries = vec![start];
        if !self.depends_on_start() {
            entries = self.own_starts(&mut Vec::new()).unwrap_or_default();
        }
        if let Some(recorded) = &self.instance.recorded
            && maze.marks.goals.is_empty()
        {
            if entries.is_empty() {
                entries.extend(maze.first_opening());
            }
            if let Some(goal) = recorded.goal(start, &entries, maze) {
                return Ok(goal);
            }
        }
        maze.default_goal(&entries, notes)
    }

    /// The maze's own starts, and a map of distances from every square, have the maze's own way out as their goal.
    fn depends_on_start(&self) -> bool {
        if self.goals.is_empty() {
            return !self.starts.is_empty() && !self.starts.contains(&StartChoice::All);
        }
        self.goals.contains(&GoalChoice::Border) && self.instance.kind() == InstanceKind::Maze
    }

    /// Adds a query for each start. Starts that have the same goal share it, so that solvers can share their work.
    pub fn add_queries(
        &self,
        starts: &[Start],
        problem: &mut Problem,
        notes: &mut Vec<String>,
    ) -> Result<(), Refusal> {
        let mut openings = Vec::new();
        if self.depends_on_start() {
            openings = self.maze.exits(&[]).squares;
        }
        let mut by_goal = HashMap::new();
        let mut by_entrance: FxHashMap<Option<Square>, u32> = FxHashMap::default();
        problem.queries.reserve(starts.len());
        for square in starts.iter().filter_map(|start| start.square()) {
            let entrance = openings.binary_search(&square).is_ok().then_some(square);
            if !by_entrance.contains_key(&entrance) {
                let mut assumed = Vec::new();
                let goal = self.goal_of(square, &mut assumed)?;
                assumed.retain(|note| !notes.contains(note));
                notes.append(&mut assumed);
                let index = *by_goal
                    .entry(goal)
                    .or_insert_with_key(|goal| problem.add_goal(goal.clone()));
                by_entrance.insert(entrance, index);
                // A wide opening has thousands of squares, which all have this goal.
                for square in entrance
                    .iter()
                    .flat_map(|&square| self.maze.opening_at(square))
                {
                    by_entrance.insert(Some(square), index);
                }
            }
            let goal = Some(by_entrance[&entrance]);
            problem.queries.push(Query::new(Start::At(square), goal));
        }
        Ok(())
    }
}

fn add_every_square(grid: &Grid, starts: &mut Vec<Start>) -> Result<(), Refusal> {
    let count = grid.open_count();
    if count > MAX_STARTS {
        return Err(format!("{count} starts are too many to list").into());
    }
    starts.reserve(count);
    starts.extend(grid.open_squares().map(Start::At));
    Ok(())
}
