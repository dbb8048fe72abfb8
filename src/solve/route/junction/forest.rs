//! Peels dead ends until none is left. The peeled cells form trees that hang from the rest of the maze, the core, and
//! a route within a tree needs no search. A perfect maze is all tree.

use crate::{
    grid::{Cell, Cost, Grid, Steps},
    solve::{Budget, Stop, route::cell_set::CellSet},
};

#[derive(Clone, Copy, Default)]
struct TreeCell {
    /// Steps to the root: zero for a cell of the core.
    depth: u32,
    parent: Cell,
    /// An ancestor, chosen as in a skew-binary list, so that any other is a logarithmic number of leaps away.
    jump: Cell,
    root: Cell,
    to_root: Cost,
}

pub struct Forest(Vec<TreeCell>);

impl Forest {
    pub const BYTES_PER_CELL: usize = size_of::<TreeCell>() + size_of::<(Cell, u8)>();

    /// Cuts the trees out of `steps`. Cells that are `pinned` stay in the core.
    pub fn peel(
        grid: &Grid,
        steps: &mut Steps,
        pinned: &CellSet,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut peeled = Vec::new();
        for mut cell in 0..grid.cell_count() as Cell {
            budget.check_sometimes(cell.into())?;
            while steps.exits(cell).is_power_of_two() && !pinned.has(cell) {
                let direction = steps.exits(cell).trailing_zeros() as u8;
                steps.cut(cell, direction);
                peeled.push((cell, direction));
                cell = steps.target(cell, direction);
            }
        }
        let mut forest = Self(vec![TreeCell::default(); grid.cell_count()]);
        for (done, (cell, direction)) in peeled.into_iter().rev().enumerate() {
            budget.check_sometimes(done as u64)?;
            let parent = steps.target(cell, direction);
            let above = forest.tree_cell(parent);
            let (once, twice) = (
                forest.tree_cell(above.jump),
                forest.tree_cell(forest.tree_cell(above.jump).jump),
            );
            let jump = if above.depth - once.depth == once.depth - twice.depth {
                once.jump
            } else {
                parent
            };
            let to_root = above.to_root + steps.cost(direction);
            forest.0[cell as usize] = TreeCell {
                depth: above.depth + 1,
                parent,
                jump,
                root: above.root,
                to_root,
            };
        }
        Ok(forest)
    }

    fn tree_cell(&self, cell: Cell) -> TreeCell {
        let tree_cell = self.0[cell as usize];
        if tree_cell.depth == 0 {
            TreeCell {
                parent: cell,
                jump: cell,
                root: cell,
                ..tree_cell
            }
        } else {
            tree_cell
        }
    }

    /// Where `cell` meets the core, and what it costs to get there.
    pub fn root(&self, cell: Cell) -> (Cell, Cost) {
        (self.tree_cell(cell).root, self.tree_cell(cell).to_root)
    }

    /// Where the ways to the root from two cells of one tree meet.
    pub fn common_ancestor(&self, mut a: Cell, mut b: Cell) -> Cell {
        while a != b {
            if self.tree_cell(a).depth < self.tree_cell(b).depth {
                std::mem::swap(&mut a, &mut b);
            }
            let (deep, other) = (self.tree_cell(a), self.tree_cell(b));
            if deep.depth > other.depth {
                a = if self.tree_cell(deep.jump).depth >= other.depth {
                    deep.jump
                } else {
                    deep.parent
                };
            } else {
                (a, b) = if deep.jump == other.jump {
                    (deep.parent, other.parent)
                } else {
                    (deep.jump, other.jump)
                };
            }
        }
        a
    }

    /// The cells from `cell` up to its `ancestor`, which is left out.
    pub fn climb(&self, cell: Cell, ancestor: Cell) -> Vec<Cell> {
        std::iter::successors(Some(cell), |&cell| Some(self.tree_cell(cell).parent))
            .take_while(|&at| at != ancestor)
            .collect()
    }
}
