//! A hexadecimal digit for each cell, or a number up to 15, whose four bits are the cell's four sides.
//!
//! ```text
//! D53      13  5  3
//! D56      13  5  6
//! ```
//!
//! Programs differ on which bit is which side, and on whether it means a wall or a way through. But each inner side is
//! given by both its cells, so the right order is the one in which all neighbours agree, and outer sides are mostly walls.

use gridsweep_base::Refusal;
use gridsweep_solve::grid::{Side, Size, Square, SquareExt};

use crate::{
    hints::{FileFormat, Hints, Reading},
    line::Line,
    margins::Margins,
    maze::{EndConvention, Maze},
    table::{Delimiter, Splitter},
    thin_walls::thin_wall_maze,
};

/// The rows begin within this many lines of the top.
const MAX_TITLE_LINES: usize = 4;
/// Other mazes have at most this many symbols: wall, floor, start and goal.
const MAX_OTHER_SYMBOLS: u32 = 4;

struct HexGrid {
    size: Size,
    cells: Vec<u8>,
}

pub fn read(lines: &[Line], hints: &Hints) -> Reading<Maze> {
    let top = &lines[..lines.len().min(2 * MAX_TITLE_LINES)];
    let splitter = Splitter::new(Delimiter::of(top));
    let cells_of = |line: &Line| cells_of(line, &splitter);
    let may_be_first = |line: &Line| {
        cells_of(line).is_some_and(|cells| cells.len() > 2 && cells.iter().any(|&cell| cell > 3))
    };
    let first = lines.iter().take(MAX_TITLE_LINES).position(may_be_first)?;
    let width = cells_of(&lines[first])?.len();
    let rows = Vec::from_iter(
        lines[first..]
            .iter()
            .map_while(|line| cells_of(line).filter(|cells| cells.len() == width)),
    );
    let grid = HexGrid {
        size: Size::new(rows.len(), width).ok()?,
        cells: rows.concat(),
    };
    let values = grid
        .cells
        .iter()
        .fold(0_u16, |values, cell| values | 1 << cell);
    let is_named = hints.layout.format == Some(FileFormat::Hex);
    let looks_like_hex = values.count_ones() > MAX_OTHER_SYMBOLS && hints.walls.is_empty();
    if rows.len() < 2 || !looks_like_hex && !is_named {
        return None;
    }
    let Some(maze) = grid.maze() else {
        // Numbers may be something else, such as costs.
        let has_letters = splitter.delimiter() == Delimiter::Nothing && values >> 10 != 0;
        let cause = "it looks like a hexadecimal digit of walls for each cell, but neighbours disagree on the walls between them: list each wall in both its cells";
        return (has_letters || is_named).then(|| Err(cause.into()));
    };
    let margins = Margins::around(lines, first, first + rows.len() - 1);
    Some(maze.map(|maze| margins.account_for(maze)))
}

fn cells_of(line: &Line, splitter: &Splitter) -> Option<Vec<u8>> {
    let value = |cell: &str| match cell.len() {
        1 => u8::from_str_radix(cell, 16).ok(),
        _ => cell.parse().ok().filter(|&value| value < 16),
    };
    let fields = splitter.split(line.text);
    fields.filled().into_iter().map(value).collect()
}

impl HexGrid {
    /// `None` if no order of the bits makes the neighbours agree.
    fn maze(&self) -> Option<Result<Maze, Refusal>> {
        let [down, up] = self.bits_towards(Side::Down, 0)?;
        let [right, left] = self.bits_towards(Side::Right, down | up)?;
        let set_sides = |square: Square| {
            let sides = Side::ALL.into_iter().zip([up, right, down, left]);
            sides
                .filter(move |&(_, bit)| self.at(square) & bit != 0)
                .map(|(side, _)| side)
        };
        let set_outer_sides: usize = self
            .size
            .squares()
            .map(|square| {
                set_sides(square)
                    .filter(|side| !self.size.contains(square.shifted(side.shift())))
                    .count()
            })
            .sum();
        let are_walls = set_outer_sides > (self.size.rows + self.size.cols) as usize;
        let walls_of = |square| {
            let bits: u8 = set_sides(square).map(Side::bit).sum();
            if are_walls { bits } else { !bits }
        };
        let meaning = if are_walls { "walls" } else { "openings" };
        let note = format!(
            "each cell is a hexadecimal digit, with the {meaning} N, E, S, W as {up}, {right}, {down}, {left}"
        );
        Some(
            thin_wall_maze(self.size, EndConvention::Unknown, walls_of).map(|mut maze| {
                maze.notes.push(note);
                maze
            }),
        )
    }

    /// The bit for `side` and that for the opposite side, among the bits that are not `taken`.
    fn bits_towards(&self, side: Side, taken: u8) -> Option<[u8; 2]> {
        let free = || [1, 2, 4, 8].into_iter().filter(|bit| bit & taken == 0);
        let agree = |&[own, opposite]: &[u8; 2]| {
            own != opposite
                && self.size.squares().all(|square| {
                    let beyond = square.shifted(side.shift());
                    !self.size.contains(beyond)
                        || (self.at(square) & own == 0) == (self.at(beyond) & opposite == 0)
                })
        };
        free()
            .flat_map(|own| free().map(move |opposite| [own, opposite]))
            .find(agree)
    }

    fn at(&self, square: Square) -> u8 {
        self.cells[((square.row - 1) * self.size.cols + square.col - 1) as usize]
    }
}
