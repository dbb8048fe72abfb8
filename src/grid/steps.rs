//! The legal moves of every cell as one byte: what searches on the flat grid read in their inner loops.

use super::{
    cells::{Cell, Grid, OPEN},
    cost::Cost,
    moves::Moves,
    side::Side,
};

/// An offset table, and for each cell the set of its entries that are legal there.
#[derive(Clone)]
pub struct Steps {
    offsets: [i32; 8],
    costs: [Cost; 8],
    exits: Vec<u8>,
}

impl Steps {
    pub fn new(grid: &Grid, moves: Moves) -> Self {
        let mut steps = Self {
            offsets: [0; 8],
            costs: [Cost::STRAIGHT; 8],
            exits: vec![0; grid.cell_count()],
        };
        for (direction, (down, right)) in moves.shifts().into_iter().enumerate() {
            steps.offsets[direction] = down * grid.stride() as i32 + right;
            if moves.has_long_diagonals() && down != 0 && right != 0 {
                steps.costs[direction] = Cost::DIAGONAL;
            }
            steps.mark_exits(grid, moves, direction, (down, right));
        }
        steps
    }

    /// [`Moves::allows`] for a whole row at a time, in a form that the compiler vectorises.
    fn mark_exits(
        &mut self,
        grid: &Grid,
        moves: Moves,
        direction: usize,
        (down, right): (i32, i32),
    ) {
        let (rows, cols, stride) = (grid.rows() as i32, grid.cols() as i32, grid.stride() as i32);
        let (first_col, width) = (1 + (-right).max(0), cols - right.abs());
        if width <= 0 {
            return;
        }
        let (leaving, entering) = Side::crossed_by((down, right))
            .filter(|_| !moves.leaps())
            .fold((OPEN, OPEN), |(leaving, entering), side| {
                (leaving | side.bit(), entering | side.opposite().bit())
            });
        let corners = if moves == Moves::Eight {
            [down * stride, right]
        } else {
            [0, 0]
        };
        for row in 1 + (-down).max(0)..=rows - down.max(0) {
            let first = row * stride + first_col;
            let line = |offset: i32| &grid.bytes()[(first + offset) as usize..][..width as usize];
            let (from, to, one, other) = (
                line(0),
                line(down * stride + right),
                line(corners[0]),
                line(corners[1]),
            );
            for (i, exits) in self.exits[first as usize..][..width as usize]
                .iter_mut()
                .enumerate()
            {
                let legal = (from[i] & leaving == OPEN)
                    & (to[i] & entering == OPEN)
                    & (one[i] & other[i] & OPEN != 0);
                *exits |= u8::from(legal) << direction;
            }
        }
    }

    /// The legal directions from `cell`, a bit each.
    #[inline]
    pub fn exits(&self, cell: Cell) -> u8 {
        self.exits[cell as usize]
    }

    /// [`Steps::exits`] for every cell.
    pub fn all_exits(&self) -> &[u8] {
        &self.exits
    }

    #[inline]
    pub fn target(&self, cell: Cell, direction: u8) -> Cell {
        cell.wrapping_add_signed(self.offsets[usize::from(direction & 7)])
    }

    #[inline]
    pub fn cost(&self, direction: u8) -> Cost {
        self.costs[usize::from(direction & 7)]
    }

    /// The direction that undoes `direction`.
    #[inline]
    pub fn reverse(direction: u8) -> u8 {
        direction ^ 2
    }

    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        directions(self.exits(cell)).map(move |direction| self.target(cell, direction))
    }

    /// Forbids one move, both ways.
    pub fn cut(&mut self, cell: Cell, direction: u8) {
        let target = self.target(cell, direction);
        self.exits[cell as usize] &= !(1 << direction);
        self.exits[target as usize] &= !(1 << Self::reverse(direction));
    }
}

/// The directions in a set, lowest first.
#[inline]
pub fn directions(mut set: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
