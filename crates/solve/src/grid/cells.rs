//! The grid: one byte per cell in a flat array, inside a ring of wall so that neighbours need no bounds check.
//!
//! ```text
//!  0  1  2  3  4
//!  5 [6  7  8] 9      The cells of a 2x3 grid, with its squares in brackets. The stride is 5.
//! 10[11 12 13]14      Squares count from 1, so a square's cell is `row * stride + col`.
//! 15 16 17 18 19
//! ```

use std::sync::Arc;

use gridsweep_base::{InvalidValue, invalid_value};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    network::Network,
    size::Size,
    square::{Cell, Numbering, Shift, Side, Square},
    terrain::{COST_LIMIT, CellCosts, Terrain},
    wrap::Wrap,
};
use crate::grid::{SquareExt, WrapExt};

/// The bit of an open cell. The four below it are its thin walls: see [`Side::bit`].
pub(super) const OPEN: u8 = 0b1_0000;

/// A board or a maze: a rectangle of open squares and walls, with thin walls between squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    cells: Vec<u8>,
    wrap: Wrap,
    /// The graph that the squares stand for, if any.
    network: Option<Arc<Network>>,
    terrain: Option<Arc<Terrain>>,
    // These two are cached from `cells`: each unit of a sweep asks for them, and a large grid can have
    // thousands of units.
    open_count: usize,
    has_thin_walls: bool,
}

impl Grid {
    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.size.rows
    }

    /// The number of columns.
    pub fn cols(&self) -> u32 {
        self.size.cols
    }

    /// Whether `square` is on the grid and is not a wall.
    #[inline]
    pub fn is_open(&self, square: Square) -> bool {
        self.size.contains(square) && self.cells[self.cell(square) as usize] & OPEN != 0
    }

    /// The open squares, in reading order.
    pub fn open_squares(&self) -> impl Iterator<Item = Square> {
        self.size.squares().filter(|&square| self.is_open(square))
    }

    /// The same grid with these sides joined.
    #[must_use]
    pub fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Which sides of the grid are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// What the open square `square` costs, if the grid has costs. [`Problem::cost`](crate::Problem::cost) has the cost of a move.
    pub fn cost_of(&self, square: Square) -> Option<f64> {
        let terrain = self.terrain()?;
        self.is_open(square)
            .then(|| terrain.cost(self.cell(square)))
    }

    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        self.terrain.as_ref()
    }

    /// How dark each square is drawn, in reading order, if the grid has costs.
    pub fn shades(&self) -> Option<Vec<u8>> {
        let terrain = self.terrain()?;
        Some(
            self.size
                .squares()
                .map(|square| (terrain.shade(self.cell(square)) * 255.0) as u8)
                .collect(),
        )
    }

    /// Whether its cells have costs, or its edges have weights.
    pub fn has_costs(&self) -> bool {
        self.terrain().is_some() || self.network().is_some_and(Network::has_weights)
    }

    pub fn without_costs(self) -> Self {
        let without_weights =
            |network| Arc::new(Network::without_weights(Arc::unwrap_or_clone(network)));
        Self {
            terrain: None,
            network: self.network.map(without_weights),
            ..self
        }
    }

    /// Asks `cost_of` about every square, in reading order. A negative or infinite cost is a wall.
    pub fn from_costs<E: From<InvalidValue>>(
        size: Size,
        mut cost_of: impl FnMut(Square) -> Result<f64, E>,
    ) -> Result<Self, E> {
        let stride = size.cols + 2;
        let cell_count = (size.rows as usize + 2) * stride as usize;
        let mut cells = vec![0; cell_count];
        let mut costs = CellCosts::zeros(cell_count);
        let (mut least, mut most) = (COST_LIMIT, 0.0);
        for row in 1..size.rows + 1 {
            for col in 1..size.cols + 1 {
                let cost = cost_of(Square::new(row, col))?;
                if (0.0..COST_LIMIT).contains(&cost) {
                    let cell = row * stride + col;
                    cells[cell as usize] = OPEN;
                    // Adding 0 turns -0 into 0.
                    costs.set(cell, cost + 0.0);
                    if cost < least {
                        least = cost;
                    }
                    if cost > most {
                        most = cost;
                    }
                } else if !(cost < 0.0 || cost == f64::INFINITY) {
                    return Err(invalid_value!("{cost} is not a cost: it must be a number below {COST_LIMIT}, or inf or negative for a wall").into());
                }
            }
        }
        Ok(Self {
            terrain: Some(Arc::new(Terrain::new(costs, cell_count, least, most))),
            ..Self::of_cells(size, cells)
        })
    }

    /// The memory of the cells and their costs.
    pub fn heap_bytes(&self) -> usize {
        self.cells.len() + self.terrain().map_or(0, |terrain| terrain.bytes())
    }

    /// Where `shift` leads from `square`, which may be off the grid.
    #[inline]
    pub fn shifted(&self, square: Square, shift: Shift) -> Square {
        if self.wrap.is_none() {
            return square.shifted(shift);
        }
        self.wrap.shifted(square, shift, self.size)
    }

    /// Whether the squares are the vertices of a graph. They then lie in one row, whose order means nothing.
    pub fn is_graph(&self) -> bool {
        self.network.is_some()
    }

    #[inline]
    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    pub fn of_network(network: Network) -> Result<Self, InvalidValue> {
        let board = Self::board(Size::new(1, network.names().len())?);
        Ok(Self {
            network: Some(Arc::new(network)),
            ..board
        })
    }

    /// A grid without walls.
    pub fn board(size: Size) -> Self {
        Self::from_fn(size, |_| true)
    }

    /// Asks `is_open` about every square, in reading order.
    pub fn from_fn(size: Size, mut is_open: impl FnMut(Square) -> bool) -> Self {
        let stride = size.cols as usize + 2;
        let mut cells = vec![0; (size.rows as usize + 2) * stride];
        for (row, line) in (1..=size.rows).zip(cells.chunks_mut(stride).skip(1)) {
            for (col, cell) in (1..size.cols + 1).zip(&mut line[1..]) {
                *cell = if is_open(Square::new(row, col)) {
                    OPEN
                } else {
                    0
                };
            }
        }
        Self::of_cells(size, cells)
    }

    /// Builds a grid row by row. `row_of` takes a row number, from 1, and yields whether each of its squares is open.
    pub fn from_rows<Row: Iterator<Item = bool>>(size: Size, row_of: impl Fn(u32) -> Row) -> Self {
        let stride = size.cols as usize + 2;
        let mut cells = vec![0; (size.rows as usize + 2) * stride];
        for (row, line) in (1..=size.rows).zip(cells.chunks_mut(stride).skip(1)) {
            for (cell, is_open) in line[1..stride - 1].iter_mut().zip(row_of(row)) {
                *cell = if is_open { OPEN } else { 0 };
            }
        }
        Self::of_cells(size, cells)
    }

    fn of_cells(size: Size, cells: Vec<u8>) -> Self {
        let mut open_count = 0;
        let mut bits_in_use = 0;
        // The count of a 128-cell chunk fits in a byte, which lets the compiler vectorise the loop.
        for chunk in cells.chunks(128) {
            let mut open: u8 = 0;
            for cell in chunk {
                open += u8::from(cell & OPEN != 0);
                bits_in_use |= cell;
            }
            open_count += usize::from(open);
        }
        Self {
            size,
            cells,
            wrap: Wrap::None,
            network: None,
            terrain: None,
            open_count,
            has_thin_walls: bits_in_use & !OPEN != 0,
        }
    }

    /// The inverse of [`Grid::bytes`].
    pub fn from_bytes(size: Size, cells: Vec<u8>) -> Option<Self> {
        let cell_count = (size.rows as usize + 2) * (size.cols as usize + 2);
        if cells.len() != cell_count {
            return None;
        }
        Some(Self::of_cells(size, cells))
    }

    /// The byte of every cell, the ring included.
    pub fn bytes(&self) -> &[u8] {
        &self.cells
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// How far apart two cells are when one is below the other.
    pub fn stride(&self) -> u32 {
        self.size.cols + 2
    }

    /// The length of a table with an entry for each [`Cell`].
    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn open_count(&self) -> usize {
        self.open_count
    }

    pub fn cell(&self, square: Square) -> Cell {
        square.row * self.stride() + square.col
    }

    pub fn square(&self, cell: Cell) -> Square {
        Square::new(cell / self.stride(), cell % self.stride())
    }

    pub fn open(&mut self, square: Square) {
        let cell = self.cell(square) as usize;
        self.open_count += usize::from(self.cells[cell] & OPEN == 0);
        self.cells[cell] |= OPEN;
    }

    /// A copy of the grid in which every square that fails `stays` is a wall.
    pub fn with_only(&self, stays: impl Fn(Square) -> bool) -> Self {
        let mut cells = self.cells.clone();
        for square in self.open_squares().filter(|&square| !stays(square)) {
            cells[self.cell(square) as usize] &= !OPEN;
        }
        Self {
            wrap: self.wrap,
            network: self.network.clone(),
            terrain: self.terrain.clone(),
            ..Self::of_cells(self.size, cells)
        }
    }

    /// Puts a thin wall between two squares. The outer edge needs none, and gets none.
    pub fn add_thin_wall(&mut self, square: Square, side: Side) {
        let beyond = square.shifted(side.shift());
        if self.size.contains(beyond) {
            let here = self.cell(square);
            let there = self.cell(beyond);
            self.cells[here as usize] |= side.bit();
            self.cells[there as usize] |= side.opposite().bit();
            self.has_thin_walls = true;
        }
    }

    pub fn has_thin_wall(&self, square: Square, side: Side) -> bool {
        self.cells[self.cell(square) as usize] & side.bit() != 0
    }

    /// Whether `square` has a thin wall on a side by which `shift` leaves it.
    #[inline]
    pub(super) fn has_thin_wall_toward(&self, square: Square, shift: Shift) -> bool {
        self.cells[self.cell(square) as usize] & Side::bits_toward(shift) != 0
    }

    /// Whether any two neighbouring squares have a wall between them, as in a drawn maze.
    pub fn has_thin_walls(&self) -> bool {
        self.has_thin_walls
    }

    /// A hash of the grid's content. Run folders store it, so the hash function must never change.
    pub fn fingerprint(&self) -> u64 {
        let of_cells = xxh3_64_with_seed(&self.cells, self.size.cols.into());
        if let Some(terrain) = self.terrain() {
            return terrain.fingerprint(of_cells);
        }
        let Some(network) = self.network() else {
            return of_cells;
        };
        let mut bytes = network.names().join("\n").into_bytes();
        for vertex in network.edges().flatten() {
            bytes.extend((vertex as u32).to_le_bytes());
        }
        for [one, other] in network.edges().map(|ends| ends.map(Network::square_of)) {
            if let Some(weight) = network.weight(one, other) {
                bytes.extend(weight.to_le_bytes());
            }
        }
        xxh3_64_with_seed(&bytes, of_cells)
    }

    /// Why a walk cannot begin or end on `square`, if it cannot.
    pub fn check_end(
        &self,
        name: &str,
        square: Square,
        numbering: Numbering,
    ) -> Result<(), InvalidValue> {
        if self.is_open(square) {
            return Ok(());
        }
        let place = if self.size.contains(square) {
            "on a wall".into()
        } else {
            format!("off the {} grid", self.size)
        };
        let typed = numbering.as_typed(square);
        Err(invalid_value!(
            "the {name} {typed} is {place} (squares are ROW,COL, {numbering})"
        ))
    }
}
