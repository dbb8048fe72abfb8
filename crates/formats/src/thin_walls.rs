//! Builds a maze of thin walls, for all the readers of such mazes. It begins as an open board.

use std::{cmp::Reverse, collections::BTreeSet};

use gridsweep_base::{ColdSort, Refusal};
use gridsweep_solve::grid::{Grid, Side, Size, Square, SquareExt};

use crate::maze::{EndConvention, MarkedEnds, Maze, MazeFormat, Meaning, NamedMarks, SymbolUse};

pub struct ThinWalls {
    grid: Grid,
    /// The squares at a gap in the outer wall.
    gaps: BTreeSet<Square>,
    marks: MarkedEnds,
    symbols: Vec<SymbolUse>,
}

impl ThinWalls {
    pub fn new(size: Size) -> Self {
        Self {
            grid: Grid::board(size),
            gaps: BTreeSet::new(),
            marks: MarkedEnds::default(),
            symbols: Vec::new(),
        }
    }

    /// Asks for the wall above each cell and the one to its left. The row and the column after the last are asked too.
    pub fn from_fn(
        size: Size,
        has_wall_above: impl Fn(u32, u32) -> bool,
        has_wall_left_of: impl Fn(u32, u32) -> bool,
    ) -> Self {
        let mut maze = Self::new(size);
        for row in 1..=size.rows + 1 {
            for col in 1..=size.cols + 1 {
                if col <= size.cols {
                    maze.set_above(row, col, has_wall_above(row, col));
                }
                if row <= size.rows {
                    maze.set_left_of(row, col, has_wall_left_of(row, col));
                }
            }
        }
        maze
    }

    fn size(&self) -> Size {
        self.grid.size()
    }

    /// Sets whether there is a wall above a cell. The row after the last stands for the bottom of the maze.
    pub fn set_above(&mut self, row: u32, col: u32, is_wall: bool) {
        if row > self.grid.rows() {
            self.set(Square::new(row - 1, col), Side::Down, is_wall);
        } else {
            self.set(Square::new(row, col), Side::Up, is_wall);
        }
    }

    /// Sets whether there is a wall to the left of a cell. The column after the last stands for the right edge.
    pub fn set_left_of(&mut self, row: u32, col: u32, is_wall: bool) {
        if col > self.grid.cols() {
            self.set(Square::new(row, col - 1), Side::Right, is_wall);
        } else {
            self.set(Square::new(row, col), Side::Left, is_wall);
        }
    }

    /// Sets whether `side` of `square` is a wall. An outer side without a wall is recorded as a gap.
    fn set(&mut self, square: Square, side: Side, is_wall: bool) {
        if is_wall {
            self.grid.add_thin_wall(square, side);
        } else if !self.size().contains(square.shifted(side.shift())) {
            self.gaps.insert(square);
        }
    }

    /// Records a symbol that is written in a cell, or in a gap of the outer wall beyond the last row or column.
    pub fn add_symbol(&mut self, row: u32, col: u32, symbol: char, named: &NamedMarks) {
        if symbol == ' ' {
            return;
        }
        let square = Square::new(row.min(self.grid.rows()), col.min(self.grid.cols()));
        let meaning = named
            .meaning_of_letter(symbol)
            .unwrap_or(Meaning::Unexplained);
        self.marks.add(meaning, square);
        let mut known = self.symbols.iter_mut();
        match known.find(|entry| entry.text.starts_with(symbol)) {
            Some(known) => known.count += 1,
            None => self.symbols.push(SymbolUse {
                text: symbol.into(),
                meaning,
                count: 1,
                square,
            }),
        }
    }

    pub fn finish(mut self, convention: EndConvention) -> Maze {
        let mut ignored = BTreeSet::new();
        for symbol in &self.symbols {
            if symbol.meaning == Meaning::Unexplained {
                ignored.insert(symbol.text.as_str());
            }
        }
        let mut notes = Vec::new();
        if !ignored.is_empty() {
            let ignored = String::from_iter(ignored);
            notes.push(format!("ignored inside cells: {ignored}"));
        }
        self.symbols
            .cold_sort_by_key(|symbol| Reverse(symbol.count));
        let gaps = Vec::from_iter(self.gaps);
        Maze {
            marks: self.marks,
            symbols: self.symbols,
            ..Maze::unmarked(self.grid, MazeFormat::ThinWalls { gaps, convention }, notes)
        }
    }
}

/// Builds a maze. `walls_of` gives a square's walls as a sum of [`Side::bit`]s: N, E, S, W = 1, 2, 4, 8.
///
/// Every inner wall is given twice, by the cell on either side, and the two must agree.
pub fn thin_wall_maze(
    size: Size,
    convention: EndConvention,
    walls_of: impl Fn(Square) -> u8,
) -> Result<Maze, Refusal> {
    let has_wall = |square: Square, side: Side| walls_of(square) & side.bit() != 0;
    let mut maze = ThinWalls::new(size);
    for square in size.squares() {
        for side in Side::ALL {
            let is_wall = has_wall(square, side);
            let beyond = square.shifted(side.shift());
            if size.contains(beyond) && is_wall != has_wall(beyond, side.opposite()) {
                return Err(Refusal::from(format!(
                    "the cells {square} and {beyond} disagree on the wall between them: \
                     list it in both"
                )));
            }
            maze.set(square, side, is_wall);
        }
    }
    Ok(maze.finish(convention))
}
