//! Where a maze begins and ends when no flag says so.
//!
//! Marks come first. Without them, a walk comes in by the first opening in the border and leaves by
//! another. Open border squares that adjoin are one opening, so that a walk cannot finish by
//! stepping sideways in a wide door. Which of the other openings count depends on the format.

use std::collections::BTreeSet;

use super::maze::{EndConvention, Maze, MazeFormat};
use crate::{
    grid::{Side, Size, Square},
    solve::Goal,
};

impl Maze {
    /// The marked starts, or else the first opening.
    pub(crate) fn default_starts(&self, notes: &mut Vec<String>) -> Result<Vec<Square>, String> {
        if let Some(refusal) = &self.unclear_ends {
            return Err(format!("{refusal}: give both --start and --goal"));
        }
        if !self.marks.starts.is_empty() {
            // A wide cell of a drawing can hold several marks.
            let mut starts = self.marks.starts.clone();
            starts.sort_unstable();
            starts.dedup();
            return Ok(starts);
        }
        if let Some(corner) =
            self.corner_of_terrain(Square::new(1, 1), "top left", "start", notes)?
        {
            return Ok(vec![corner]);
        }
        if self.format == MazeFormat::MovingAi {
            return Err(
                "no .scen file beside it or in the sweep names it: give --start and --goal".into(),
            );
        }
        let first_opening = self
            .openings()
            .find(|square| !self.marks.goals.contains(square));
        if let Some(start) = first_opening {
            notes.push("the start is the first opening".into());
            return Ok(vec![start]);
        }
        let Size { rows, cols } = self.grid.size();
        match self.convention() {
            EndConvention::Micromouse | EndConvention::PerhapsMicromouse => {
                notes.push("the start is the bottom left cell".into());
                Ok(vec![Square::new(rows, 1)])
            }
            EndConvention::Pyamaze => {
                notes.push("the start is the bottom right cell".into());
                Ok(vec![Square::new(rows, cols)])
            }
            EndConvention::Unknown => Err(format!(
                "it has no start mark and no opening in its border{}: give --start",
                self.remark_on_padding()
            )),
        }
    }

    /// The marked goals, or else the way out for a walk that came in at `entries`.
    pub(crate) fn default_goal(
        &self,
        entries: &[Square],
        notes: &mut Vec<String>,
    ) -> Result<Goal, String> {
        if let Some(refusal) = &self.unclear_ends {
            return Err(format!("{refusal}: give both --start and --goal"));
        }
        if !self.marks.goals.is_empty() {
            return Ok(Goal::at(self.marks.goals.clone()));
        }
        if let Some(corner) =
            self.corner_of_terrain(self.grid.size().far_corner(), "bottom right", "goal", notes)?
        {
            return Ok(Goal::at(vec![corner]));
        }
        let goal = match self.format {
            MazeFormat::MovingAi => return Err("a map marks no goal: give --goal".into()),
            MazeFormat::ThinWalls { .. } => self.goal_at_gaps(entries, notes),
            MazeFormat::Matrix | MazeFormat::Picture { .. } | MazeFormat::Tiles => {
                self.goal_in_border(entries, notes)
            }
        };
        goal.ok_or_else(|| {
            let remark = self.remark_on_padding();
            format!("it has no goal mark and no second opening{remark}: give --goal")
        })
    }

    /// A route over costs runs from corner to corner. A picture that has a wall there is left to its openings.
    fn corner_of_terrain(
        &self,
        corner: Square,
        place: &str,
        end: &str,
        notes: &mut Vec<String>,
    ) -> Result<Option<Square>, String> {
        if self.grid.terrain().is_none() {
            return Ok(None);
        }
        if self.grid.is_open(corner) {
            notes.push(format!("the {end} is the {place} corner"));
            return Ok(Some(corner));
        }
        match self.format {
            MazeFormat::Picture { .. } => Ok(None),
            _ => Err(format!("the {place} corner is a wall: give --{end}")),
        }
    }

    /// The goal is the other gaps in the outer wall, or else the format's conventional goal.
    fn goal_at_gaps(&self, entries: &[Square], notes: &mut Vec<String>) -> Option<Goal> {
        let exits = self.exits(entries);
        if !exits.squares.is_empty() {
            notes.push("the goal is the other gaps".into());
            return Some(Goal::at(exits.squares));
        }
        match self.convention() {
            EndConvention::Micromouse | EndConvention::PerhapsMicromouse => {
                notes.push("the goal is the centre".into());
                Some(Goal::at(centre(self.grid.size())))
            }
            EndConvention::Pyamaze => {
                notes.push("the goal is the top left cell".into());
                Some(Goal::at(vec![Square::new(1, 1)]))
            }
            EndConvention::Unknown => None,
        }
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
    pub(crate) fn exits(&self, entries: &[Square]) -> Goal {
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

    /// The squares of the opening that holds `square`.
    pub(crate) fn opening_at(&self, square: Square) -> Vec<Square> {
        let others = self.exits(&[square]).squares;
        self.openings()
            .filter(|opening| others.binary_search(opening).is_err())
            .collect()
    }

    /// The squares by which one can come in from outside, in reading order.
    fn openings(&self) -> Box<dyn Iterator<Item = Square> + '_> {
        if let MazeFormat::ThinWalls { gaps, .. } = &self.format {
            return Box::new(gaps.iter().copied());
        }
        let border = self.grid.size().border();
        Box::new(border.filter(|&square| self.grid.is_open(square) && !self.is_padding(square)))
    }

    /// Whether the square lies past the end of a short row. A row that is wholly empty does not
    /// count: it is a corridor whose spaces an editor has trimmed.
    fn is_padding(&self, square: Square) -> bool {
        let MazeFormat::Picture { written, .. } = &self.format else {
            return false;
        };
        let cells_written = written[square.row as usize - 1];
        cells_written > 0 && square.col > cells_written
    }

    fn remark_on_padding(&self) -> &'static str {
        let mut border = self.grid.size().border();
        if border.any(|square| self.is_padding(square)) {
            " (where a row is short, that is none)"
        } else {
            ""
        }
    }

    fn convention(&self) -> EndConvention {
        match self.format {
            // A marked goal shows that the maze is not a micromouse maze.
            MazeFormat::ThinWalls {
                convention: EndConvention::PerhapsMicromouse,
                ..
            } if !self.marks.goals.is_empty() => EndConvention::Unknown,
            MazeFormat::ThinWalls { convention, .. } => convention,
            _ => EndConvention::Unknown,
        }
    }
}

/// The grid's centre: four squares, or fewer where a side is odd.
fn centre(size: Size) -> Vec<Square> {
    let mut squares = Vec::new();
    for row in [size.rows.div_ceil(2), size.rows / 2 + 1] {
        for col in [size.cols.div_ceil(2), size.cols / 2 + 1] {
            squares.push(Square::new(row, col));
        }
    }
    squares
}
