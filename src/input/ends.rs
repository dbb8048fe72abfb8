//! Where a maze begins and ends when no flag says so.

use std::collections::BTreeSet;

use super::maze::{Format, Maze};
use crate::{
    grid::{Side, Square},
    solve::Goal,
};

impl Maze {
    /// The marked starts, or else the first opening.
    pub fn default_starts(&self, notes: &mut Vec<String>) -> Result<Vec<Square>, String> {
        if !self.marks.starts.is_empty() {
            return Ok(Vec::from_iter(BTreeSet::from_iter(
                self.marks.starts.iter().copied(),
            )));
        }
        let first = self
            .openings()
            .find(|square| !self.marks.goals.contains(square));
        let (start, note) = match (first, &self.format) {
            (_, Format::MovingAi) => {
                return Err("no .scen file beside it names it: give --start and --goal".into());
            }
            (Some(at), Format::Picture { written })
                if (1..at.col).contains(&written[at.row as usize - 1]) =>
            {
                return Err(format!(
                    "its first opening, {at}, exists only because a row is short: give --start"
                ));
            }
            (Some(at), _) => (at, "the start is the first opening"),
            (None, _) if self.is_micromouse() => (
                Square::new(self.grid.rows(), 1),
                "the start is the bottom left cell",
            ),
            (None, _) => {
                return Err(
                    "it has no start mark and no opening in its border: give --start".into(),
                );
            }
        };
        notes.push(note.into());
        Ok(vec![start])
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
        let exits = self.exits(entries);
        let in_last_row = exits
            .squares
            .iter()
            .copied()
            .filter(|square| square.row == self.grid.rows());
        let last_row = Goal {
            label: Goal::LAST_ROW.into(),
            squares: in_last_row.collect(),
        };
        let (goal, note) = match self.format {
            Format::MovingAi => return Err("a map marks no goal: give --goal".into()),
            Format::ThinWalls { .. } if !exits.squares.is_empty() => {
                (Goal::at(exits.squares), "the goal is the other gaps")
            }
            Format::ThinWalls { .. } if self.is_micromouse() => {
                let half = self.grid.rows() / 2;
                let centre = [(0, 0), (0, 1), (1, 0), (1, 1)]
                    .map(|shift| Square::new(half, half).shifted(shift));
                (Goal::at(centre.into()), "the goal is the centre four")
            }
            _ if !last_row.squares.is_empty()
                && !matches!(self.format, Format::ThinWalls { .. }) =>
            {
                return Ok(last_row);
            }
            Format::Matrix => (
                last_row,
                "the last row has no exit but the start's own opening: try --goal border or --goal ROW,COL",
            ),
            _ if !exits.squares.is_empty() => (exits, "the goal is the other openings"),
            _ => return Err("it has no goal mark and no second opening: give --goal".into()),
        };
        notes.push(note.into());
        Ok(goal)
    }

    /// The open border squares, less the openings that hold `entries`.
    pub fn exits(&self, entries: &[Square]) -> Goal {
        let mut exits: BTreeSet<Square> = self.openings().collect();
        let mut entered: Vec<Square> = entries
            .iter()
            .copied()
            .filter(|entry| exits.remove(entry))
            .collect();
        while let Some(square) = entered.pop() {
            let sides = Side::ALL
                .into_iter()
                .filter(|&side| !self.grid.has_thin_wall(square, side));
            entered.extend(
                sides
                    .map(|side| square.shifted(side.shift()))
                    .filter(|beside| exits.remove(beside)),
            );
        }
        Goal {
            label: Goal::BORDER.into(),
            squares: Vec::from_iter(exits),
        }
    }

    /// The squares by which one can come in from outside, in reading order.
    fn openings(&self) -> Box<dyn Iterator<Item = Square> + '_> {
        match &self.format {
            Format::ThinWalls { gaps } => Box::new(gaps.iter().copied()),
            _ => Box::new(
                self.grid
                    .size()
                    .border()
                    .filter(|&square| self.grid.is_open(square)),
            ),
        }
    }

    fn is_micromouse(&self) -> bool {
        matches!(self.format, Format::ThinWalls { .. })
            && matches!((self.grid.rows(), self.grid.cols()), (16, 16) | (32, 32))
    }
}
