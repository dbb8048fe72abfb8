//! Where a maze begins and ends when no flag says so.
//!
//! Marks come first. Without them, a walk comes in by the first opening in the border and leaves by
//! another. Open border squares that adjoin are one opening, so that a walk cannot finish by
//! stepping sideways in a wide door. Which of the other openings count depends on the format.

use std::collections::BTreeSet;

use super::maze::{Maze, MazeFormat};
use crate::{
    grid::{Side, Square},
    solve::Goal,
};

impl Maze {
    /// The marked starts, or else the first opening.
    pub fn default_starts(&self, notes: &mut Vec<String>) -> Result<Vec<Square>, String> {
        if !self.marks.starts.is_empty() {
            // A wide cell of a drawing can hold several marks.
            let mut starts = self.marks.starts.clone();
            starts.sort_unstable();
            starts.dedup();
            return Ok(starts);
        }
        if self.format == MazeFormat::MovingAi {
            return Err("no .scen file beside it names it: give --start and --goal".into());
        }
        let first_opening = self
            .openings()
            .find(|square| !self.marks.goals.contains(square));
        match first_opening {
            Some(start) if self.is_padding(start) => Err(format!(
                "its first opening, {start}, exists only because a row is short: give --start"
            )),
            Some(start) => {
                notes.push("the start is the first opening".into());
                Ok(vec![start])
            }
            None if self.is_micromouse() => {
                notes.push("the start is the bottom left cell".into());
                Ok(vec![Square::new(self.grid.rows(), 1)])
            }
            None => Err("it has no start mark and no opening in its border: give --start".into()),
        }
    }

    /// The marked goals, or else the way out for a walk that came in at `entries`.
    pub fn default_goal(
        &self,
        entries: &[Square],
        notes: &mut Vec<String>,
    ) -> Result<Goal, String> {
        if !self.marks.goals.is_empty() {
            return Ok(Goal::at(self.marks.goals.clone()));
        }
        let goal = match self.format {
            MazeFormat::MovingAi => return Err("a map marks no goal: give --goal".into()),
            MazeFormat::ThinWalls { .. } => self.goal_at_gaps(entries, notes),
            MazeFormat::Matrix | MazeFormat::Picture { .. } | MazeFormat::Image => {
                self.goal_in_border(entries, notes)
            }
        };
        goal.ok_or_else(|| "it has no goal mark and no second opening: give --goal".into())
    }

    /// The other gaps in the outer wall, or else the centre of a micromouse maze.
    fn goal_at_gaps(&self, entries: &[Square], notes: &mut Vec<String>) -> Option<Goal> {
        let exits = self.exits(entries);
        if !exits.squares.is_empty() {
            notes.push("the goal is the other gaps".into());
            return Some(Goal::at(exits.squares));
        }
        if self.is_micromouse() {
            notes.push("the goal is the centre four".into());
            let half = self.grid.rows() / 2;
            return Some(Goal::at(vec![
                Square::new(half, half),
                Square::new(half, half + 1),
                Square::new(half + 1, half),
                Square::new(half + 1, half + 1),
            ]));
        }
        None
    }

    /// The exits in the last row, or else those on the other sides.
    fn goal_in_border(&self, entries: &[Square], notes: &mut Vec<String>) -> Option<Goal> {
        let exits = self.exits(entries);
        let mut last_row = Goal {
            label: Goal::LAST_ROW.into(),
            squares: exits.squares.clone(),
        };
        last_row
            .squares
            .retain(|square| square.row == self.grid.rows());
        if !last_row.squares.is_empty() {
            return Some(last_row);
        }
        // A matrix asks whether its last row can be reached, and "no route" is an answer to that.
        if self.format == MazeFormat::Matrix {
            notes.push(
                "the last row has no exit but the start's own opening: \
                 try --goal border or --goal ROW,COL"
                    .into(),
            );
            return Some(last_row);
        }
        if !exits.squares.is_empty() {
            notes.push("the goal is the other openings".into());
            return Some(exits);
        }
        None
    }

    /// The open border squares, less the openings that hold `entries`.
    pub fn exits(&self, entries: &[Square]) -> Goal {
        let mut exits: BTreeSet<Square> = self.openings().collect();
        // A flood fill along the border, from each entry that is on it.
        let mut to_visit = entries.to_vec();
        while let Some(square) = to_visit.pop() {
            if !exits.remove(&square) {
                continue;
            }
            for side in Side::ALL {
                if !self.grid.has_thin_wall(square, side) {
                    to_visit.push(square.shifted(side.shift()));
                }
            }
        }
        Goal {
            label: Goal::BORDER.into(),
            squares: Vec::from_iter(exits),
        }
    }

    /// The squares by which one can come in from outside, in reading order.
    fn openings(&self) -> Box<dyn Iterator<Item = Square> + '_> {
        if let MazeFormat::ThinWalls { gaps } = &self.format {
            return Box::new(gaps.iter().copied());
        }
        let border = self.grid.size().border();
        Box::new(border.filter(|&square| self.grid.is_open(square)))
    }

    /// Whether the square lies past the end of a short row. A row that is wholly empty does not
    /// count: it is a corridor whose spaces an editor has trimmed.
    fn is_padding(&self, square: Square) -> bool {
        let MazeFormat::Picture { written } = &self.format else {
            return false;
        };
        let cells_written = written[square.row as usize - 1];
        cells_written > 0 && square.col > cells_written
    }

    /// Whether it has thin walls and one of the two sizes that contests use.
    fn is_micromouse(&self) -> bool {
        matches!(self.format, MazeFormat::ThinWalls { .. })
            && matches!((self.grid.rows(), self.grid.cols()), (16, 16) | (32, 32))
    }
}
