//! What is asked of a board or a maze. Whatever is left unsaid falls to that instance's defaults.

use std::{
    collections::BTreeMap,
    mem,
    num::{NonZeroU32, NonZeroUsize},
};

use super::choices::{GoalChoice, SolverChoice, StartChoice};
use crate::{
    grid::{Moves, Numbering, Square, Wrap},
    input::NamedMarks,
    solve::{LengthRange, Question},
};

/// An empty list is unsaid, as `None` is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub moves: Option<Moves>,
    pub wrap: Option<Wrap>,
    pub questions: Vec<Question>,
    pub length: Option<LengthRange>,
    pub by_length: bool,
    pub starts: Vec<StartChoice>,
    pub goal: Option<GoalChoice>,
    pub walls: Vec<String>,
    pub marks: NamedMarks,
    /// The pixels from one cell of an image to the next.
    pub cell: Option<NonZeroU32>,
    pub solvers: Vec<SolverChoice>,
    /// Whether every answer to `route` must come with its route.
    pub with_routes: bool,
    /// How many of a scenario's queries are asked.
    pub queries: Option<NonZeroUsize>,
    /// The most starts in one unit.
    pub block: Option<NonZeroUsize>,
    /// Known answers as they were typed. That of `all` holds for each start that it was written for, and
    /// that has none of its own.
    pub known: BTreeMap<StartChoice, String>,
    /// The settings that `known` was written for, if others have been laid over them since.
    pub known_for: Option<Box<Settings>>,
    /// How `starts` and `goal` were typed. They are held as counted from 1.
    pub start_numbering: Numbering,
    pub goal_numbering: Numbering,
}

impl Settings {
    /// These settings, with what they leave unsaid taken from `base`.
    pub fn over(&self, base: &Settings) -> Settings {
        let known_by = if self.known.is_empty() { base } else { self };
        let mut known_for = known_by.known_for.clone();
        if self.known.is_empty() && !base.known.is_empty() && self.changes_problem_of(base) {
            known_for.get_or_insert_with(|| Box::new(base.clone()));
        }
        let starts_by = if self.starts.is_empty() { base } else { self };
        let goal_by = if self.goal.is_none() { base } else { self };
        Settings {
            moves: self.moves.or(base.moves),
            wrap: self.wrap.or(base.wrap),
            questions: first_said(&self.questions, &base.questions),
            length: self.length.or(base.length),
            by_length: self.by_length || base.by_length,
            starts: starts_by.starts.clone(),
            start_numbering: starts_by.start_numbering,
            goal: goal_by.goal,
            goal_numbering: goal_by.goal_numbering,
            walls: first_said(&self.walls, &base.walls),
            marks: NamedMarks {
                starts: first_said(&self.marks.starts, &base.marks.starts),
                goals: first_said(&self.marks.goals, &base.marks.goals),
            },
            cell: self.cell.or(base.cell),
            solvers: first_said(&self.solvers, &base.solvers),
            with_routes: self.with_routes || base.with_routes,
            queries: self.queries.or(base.queries),
            block: self.block.or(base.block),
            known: known_by.known.clone(),
            known_for,
        }
    }

    fn changes_problem_of(&self, base: &Settings) -> bool {
        (self.moves.is_some() && self.moves != base.moves)
            || (self.wrap.is_some() && self.wrap != base.wrap)
            || (self.length.is_some() && self.length != base.length)
            || (!self.starts.is_empty() && self.starts != base.starts)
            || (self.goal.is_some() && self.goal != base.goal)
            || (!self.questions.is_empty() && self.questions != base.questions)
            || (!self.walls.is_empty() && self.walls != base.walls)
            || (!self.marks.is_empty() && self.marks != base.marks)
            || (self.cell.is_some() && self.cell != base.cell)
    }

    pub fn solvers_or_all(&self) -> Vec<SolverChoice> {
        first_said(&self.solvers, &[SolverChoice::All])
    }

    /// Whether any square was typed.
    pub fn has_squares(&self) -> bool {
        let mut starts = self.starts.iter().chain(self.known.keys());
        starts.any(|start| start.is_square())
            || matches!(self.goal, Some(GoalChoice::At(_) | GoalChoice::Far(_)))
    }

    /// Puts the row and the column of `far_corner` in place of each `last`.
    pub fn resolve_last(&mut self, far_corner: Square) {
        self.goal = self.goal.map(|goal| goal.given(far_corner));
        for start in &mut self.starts {
            *start = start.given(far_corner);
        }
        for (start, answer) in mem::take(&mut self.known) {
            self.known.insert(start.given(far_corner), answer);
        }
        if let Some(written) = &mut self.known_for {
            written.resolve_last(far_corner);
        }
    }

    /// Renumbers squares that were typed from 0.
    pub fn count_from_zero(&mut self) {
        self.start_numbering = Numbering::FromZero;
        self.goal_numbering = Numbering::FromZero;
        self.goal = self.goal.map(GoalChoice::counted_from_zero);
        for start in &mut self.starts {
            *start = start.counted_from_zero();
        }
        for (start, answer) in mem::take(&mut self.known) {
            self.known.insert(start.counted_from_zero(), answer);
        }
    }
}

pub fn first_said<T: Clone>(ours: &[T], base: &[T]) -> Vec<T> {
    if ours.is_empty() {
        base.to_vec()
    } else {
        ours.to_vec()
    }
}

/// Splits a list such as that of `--wall 0,4`. A comma on its own is the symbol.
pub fn symbols_in(lists: &[String]) -> Vec<String> {
    let mut symbols = Vec::new();
    for list in lists {
        if list == "," {
            symbols.push(list.clone());
        }
        for symbol in list.split(',').filter(|symbol| !symbol.is_empty()) {
            symbols.push(symbol.into());
        }
    }
    symbols
}
