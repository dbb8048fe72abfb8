//! Where a maze begins and ends when no flag says so.
//!
//! Marks come first, and then a format's convention. Otherwise a walk comes in by one opening in the border and leaves
//! by another, if the openings leave no doubt which. docs/ends.md has the rule. Open border squares that adjoin are one
//! opening, so that a walk cannot finish by stepping sideways in a wide door.
//!
//! A refusal here names only its cause. The crate above adds the remedies, as it knows which ends were typed.

use std::collections::BTreeSet;

use gridsweep_base::Refusal;
use gridsweep_solve::{
    Goal,
    grid::{Side, Size, Square, SquareExt},
};

use crate::maze::{EndConvention, Maze, MazeFormat};

const TOP_LEFT: Square = Square::new(1, 1);
const PERHAPS_MICROMOUSE: &str =
    "it is closed all round, as a micromouse maze is, and its ends are not marked";

/// A side with fewer openings could have them on purpose.
const MIN_CROPPED_OPENINGS: usize = 8;

/// A run of open border squares, in reading order.
type Opening = Vec<Square>;

impl Maze {
    /// The marked starts, or else the way in.
    pub fn default_starts(&self, notes: &mut Vec<String>) -> Result<Vec<Square>, Refusal> {
        self.starts_for(&self.marks.goals, notes)
    }

    /// The marked starts, or else the way in for a walk to `goal`, which is empty if it is not known yet.
    pub fn starts_for(
        &self,
        goal: &[Square],
        notes: &mut Vec<String>,
    ) -> Result<Vec<Square>, Refusal> {
        self.starts_or(notes, || self.way_in(goal))
    }

    /// The marked starts, or else the first opening, however many others there are.
    pub fn starts_for_last_row(&self, notes: &mut Vec<String>) -> Result<Vec<Square>, Refusal> {
        self.starts_or(notes, || Ok(self.first_opening()))
    }

    fn starts_or(
        &self,
        notes: &mut Vec<String>,
        way_in: impl FnOnce() -> Result<Option<Square>, Refusal>,
    ) -> Result<Vec<Square>, Refusal> {
        if let Some(refusal) = &self.unclear_ends {
            return Err(refusal.clone());
        }
        if !self.marks.starts.is_empty() {
            // A wide cell of a drawing can hold several marks.
            return Ok(Vec::from_iter(BTreeSet::from_iter(
                self.marks.starts.iter().copied(),
            )));
        }
        if let Some(corner) = self.corner_of_terrain(TOP_LEFT, "top left", "start", notes)? {
            return Ok(vec![corner]);
        }
        if self.format == MazeFormat::MovingAi {
            return Err("no .scen file beside it or in the sweep names it".into());
        }
        if let Some(start) = way_in()? {
            let is_first = self.first_opening() == Some(start);
            notes.push(format!(
                "the start is the {} opening",
                if is_first { "first" } else { "second" }
            ));
            return Ok(vec![start]);
        }
        let Size { rows, cols } = self.grid.size();
        match self.convention() {
            EndConvention::Micromouse => {
                notes.push("the start is the bottom left cell".into());
                Ok(vec![Square::new(rows, 1)])
            }
            EndConvention::Pyamaze => {
                notes.push("the start is the bottom right cell".into());
                Ok(vec![Square::new(rows, cols)])
            }
            EndConvention::PerhapsMicromouse => Err(PERHAPS_MICROMOUSE.into()),
            EndConvention::Unknown => {
                let remark = self.remark_on_padding();
                Err(format!("it has no start mark and no opening to come in by{remark}").into())
            }
        }
    }

    /// The square by which a walk to `goal` comes in, or `None` if the border has no opening for that.
    fn way_in(&self, goal: &[Square]) -> Result<Option<Square>, Refusal> {
        let corner = self.grid.size().far_corner();
        if goal == [corner] && self.first_opening() == Some(TOP_LEFT) {
            return Ok(Some(TOP_LEFT));
        }
        let mut openings = self.openings();
        let count = openings.len();
        openings.retain(|opening| !holds_any(opening, goal));
        let Some((first, others)) = openings.split_first() else {
            return Ok(None);
        };
        if count > 2 && !self.are_in_last_row(others) {
            return Err(format!("it has no start mark, and {count} openings in its border").into());
        }
        let is_corner_in_doubt = match goal {
            [] => first.contains(&corner) && first.len() > 1,
            _ => goal != [corner] && self.is_on_opening(corner),
        };
        if is_corner_in_doubt {
            return Err("it has no start mark, and its border is open at the far corner".into());
        }
        Ok(Some(first[0]))
    }

    /// The marked goals, or else the way out for a walk that starts at `entries`.
    pub fn default_goal(
        &self,
        entries: &[Square],
        notes: &mut Vec<String>,
    ) -> Result<Goal, Refusal> {
        if let Some(refusal) = &self.unclear_ends {
            return Err(refusal.clone());
        }
        if !self.marks.goals.is_empty() {
            return Ok(Goal::at(self.marks.goals.clone()));
        }
        let corner = self.grid.size().far_corner();
        if let Some(corner) = self.corner_of_terrain(corner, "bottom right", "goal", notes)? {
            return Ok(Goal::at(vec![corner]));
        }
        if self.format == MazeFormat::MovingAi {
            return Err("a map marks no goal".into());
        }
        let mut squares = self.ways_out(entries)?.concat();
        squares.sort_unstable();
        let has_gaps = matches!(self.format, MazeFormat::ThinWalls { .. });
        let ends_in_last_row =
            !has_gaps && squares.last().is_some_and(|last| last.row == corner.row);
        if ends_in_last_row {
            squares.retain(|square| square.row == corner.row);
        }
        let is_corner_in_doubt = self.is_on_opening(corner) && !entries.contains(&corner);
        if is_corner_in_doubt && squares != [corner] {
            return Err(
                "it has no goal mark, and the open far corner is not its only way out".into(),
            );
        }
        if squares.is_empty() {
            return self.conventional_goal(notes);
        }
        if has_gaps {
            notes.push("the goal is the other gaps".into());
            return Ok(Goal::at(squares));
        }
        let label = if ends_in_last_row {
            Goal::LAST_ROW.into()
        } else {
            notes.push("the goal is the other opening".into());
            Goal::BORDER.into()
        };
        Ok(Goal { label, squares })
    }

    /// The openings by which a walk from `entries` leaves: the only other one, or those of the last row.
    fn ways_out(&self, entries: &[Square]) -> Result<Vec<Opening>, Refusal> {
        let mut openings = self.openings();
        let count = openings.len();
        openings.retain(|opening| !holds_any(opening, entries));
        if openings.len() <= 1 || self.are_in_last_row(&openings) {
            return Ok(openings);
        }
        // A start that was typed inside the maze does not make its entrance a way out.
        let is_inside = openings.len() == count;
        if is_inside && self.marks.starts.is_empty() && self.are_in_last_row(&openings[1..]) {
            return Ok(openings.split_off(1));
        }
        Err(format!("it has no goal mark, and {count} openings in its border").into())
    }

    fn conventional_goal(&self, notes: &mut Vec<String>) -> Result<Goal, Refusal> {
        match self.convention() {
            EndConvention::Micromouse => {
                notes.push("the goal is the centre".into());
                Ok(self.centre())
            }
            EndConvention::Pyamaze => {
                notes.push("the goal is the top left cell".into());
                Ok(Goal::at(vec![TOP_LEFT]))
            }
            EndConvention::PerhapsMicromouse => Err(PERHAPS_MICROMOUSE.into()),
            EndConvention::Unknown => {
                let remark = self.remark_on_padding();
                Err(format!("it has no goal mark and no second opening{remark}").into())
            }
        }
    }

    /// A route over costs runs from corner to corner. A picture that has a wall there is left to its openings.
    fn corner_of_terrain(
        &self,
        corner: Square,
        place: &str,
        end: &str,
        notes: &mut Vec<String>,
    ) -> Result<Option<Square>, Refusal> {
        if self.grid.terrain().is_none() {
            return Ok(None);
        }
        if self.grid.is_open(corner) {
            notes.push(format!("the {end} is the {place} corner"));
            return Ok(Some(corner));
        }
        match self.format {
            MazeFormat::Picture { .. } => Ok(None),
            _ => Err(format!("the {place} corner is a wall").into()),
        }
    }

    /// The open border squares, less the openings that hold `entries`.
    pub fn exits(&self, entries: &[Square]) -> Goal {
        let mut exits: BTreeSet<Square> = self.open_border().collect();
        for &entry in entries {
            self.take_opening(entry, &mut exits);
        }
        Goal {
            label: Goal::BORDER.into(),
            squares: Vec::from_iter(exits),
        }
    }

    /// The squares of the opening that holds `square`.
    pub fn opening_at(&self, square: Square) -> Opening {
        self.take_opening(square, &mut self.open_border().collect())
    }

    /// The first square of the first opening that is not a marked goal.
    pub fn first_opening(&self) -> Option<Square> {
        self.open_border()
            .find(|square| !self.marks.goals.contains(square))
    }

    /// The openings, in the order of their first squares.
    fn openings(&self) -> Vec<Opening> {
        let mut left: BTreeSet<Square> = self.open_border().collect();
        let mut openings = Vec::new();
        while let Some(&first) = left.first() {
            openings.push(self.take_opening(first, &mut left));
        }
        if let Some(col) = self.cropped_side(&openings) {
            openings.retain(|opening| opening[0].col != col);
        }
        openings
    }

    /// The column of a side whose outer wall has been cut off, in a maze that has one door at the top and one at the
    /// bottom. The corridors that end there are no ways out.
    fn cropped_side(&self, openings: &[Opening]) -> Option<u32> {
        let Size { rows, cols } = self.grid.size();
        [1, cols].into_iter().find(|&col| {
            let squares = openings.iter().flatten().copied();
            let (side, doors): (Vec<Square>, Vec<Square>) =
                squares.partition(|square| square.col == col);
            let has_two_doors =
                matches!(doors[..], [top, bottom] if top.row == 1 && bottom.row == rows);
            has_two_doors && side.len() * 2 > rows as usize && openings.len() > MIN_CROPPED_OPENINGS
        })
    }

    /// Takes the opening that holds `square` out of `border`, by a flood fill along the border.
    fn take_opening(&self, square: Square, border: &mut BTreeSet<Square>) -> Opening {
        let mut opening = Vec::new();
        let mut to_visit = vec![square];
        while let Some(square) = to_visit.pop() {
            if !border.remove(&square) {
                continue;
            }
            opening.push(square);
            for side in Side::ALL {
                if !self.grid.has_thin_wall(square, side) {
                    to_visit.push(square.shifted(side.shift()));
                }
            }
        }
        opening.sort_unstable();
        opening
    }

    fn are_in_last_row(&self, openings: &[Opening]) -> bool {
        openings
            .iter()
            .all(|opening| opening[0].row == self.grid.rows())
    }

    fn is_on_opening(&self, square: Square) -> bool {
        self.open_border().any(|open| open == square)
    }

    /// The squares by which one can come in from outside, in reading order.
    fn open_border(&self) -> Box<dyn Iterator<Item = Square> + '_> {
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

    pub fn convention(&self) -> EndConvention {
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

    /// The grid's centre: four squares, or fewer where a side is odd.
    pub fn centre(&self) -> Goal {
        let size = self.grid.size();
        let mut squares = Vec::new();
        for row in [size.rows.div_ceil(2), size.rows / 2 + 1] {
            for col in [size.cols.div_ceil(2), size.cols / 2 + 1] {
                squares.push(Square::new(row, col));
            }
        }
        Goal::at(squares)
    }
}

fn holds_any(opening: &Opening, squares: &[Square]) -> bool {
    squares
        .iter()
        .any(|square| opening.binary_search(square).is_ok())
}
