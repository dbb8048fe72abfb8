//! Peels dead ends until none is left. The peeled cells form trees that hang from the rest of the maze, the core, and
//! a route within a tree needs no search. A perfect maze is all tree.
//!
//! ```text
//! o-o-o
//! |   |            o  the core
//! o-o-R-t-t-t      t  a tree, whose root R is in the core
//!         |
//!         t
//! ```
//!
//! The route between two cells of one tree turns at their lowest common ancestor. To find it without climbing cell by
//! cell, each cell has a jump pointer beside its parent. The jumps have the lengths of a skew-binary number's digits
//! (1, 3, 7, 15...), so any ancestor is a logarithmic number of jumps and steps away.

use gridsweep_base::{Budget, Stop};

use crate::{
    grid::{Cell, Cost, Direction, Grid, Steps},
    route::cell_set::CellSet,
};

/// A cell's place in its tree.
#[derive(Clone, Copy, Default)]
struct TreeCell {
    /// Steps to the root: zero for a cell of the core.
    depth: u32,
    parent: Cell,
    /// The parent or a higher ancestor.
    jump: Cell,
    root: Cell,
    to_root: Cost,
}

/// A cell that was peeled, with the one exit that it had left.
struct DeadEnd {
    cell: Cell,
    exit: Direction,
}

/// The trees of a maze. A cell of the core is the root of its own, which may have no other cell.
pub struct Forest(Vec<TreeCell>);

impl Forest {
    pub const BYTES_PER_CELL: usize = size_of::<TreeCell>() + size_of::<DeadEnd>();

    /// Cuts the trees out of `steps`. Cells that are `pinned` stay in the core.
    pub fn peel(
        grid: &Grid,
        steps: &mut Steps,
        pinned: &CellSet,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let dead_ends = cut_dead_ends(grid, steps, pinned, budget)?;
        let mut forest = Self(vec![TreeCell::default(); grid.cell_count()]);
        // A cell is peeled before its parent, so in reverse each finds its parent in place.
        for (done, DeadEnd { cell, exit }) in dead_ends.into_iter().rev().enumerate() {
            budget.check_sometimes(done as u64)?;
            forest.attach(cell, steps.flat_target(cell, exit), steps.cost(exit));
        }
        Ok(forest)
    }

    /// Hangs `cell` from `parent`, by a move of `step_cost`.
    fn attach(&mut self, cell: Cell, parent: Cell, step_cost: Cost) {
        let above = self.tree_cell(parent);
        let after_one_jump = self.tree_cell(above.jump);
        let after_two_jumps = self.tree_cell(after_one_jump.jump);
        // Where the parent's next two jumps are equally long, one jump covers both and the step to the parent.
        let first_length = above.depth - after_one_jump.depth;
        let second_length = after_one_jump.depth - after_two_jumps.depth;
        let jump = if first_length == second_length {
            after_one_jump.jump
        } else {
            parent
        };
        self.0[cell as usize] = TreeCell {
            depth: above.depth + 1,
            parent,
            jump,
            root: above.root,
            to_root: above.to_root + step_cost,
        };
    }

    /// The entry of `cell`. The entries of the core are never written, so this makes them point to themselves.
    fn tree_cell(&self, cell: Cell) -> TreeCell {
        let stored = self.0[cell as usize];
        if stored.depth == 0 {
            TreeCell {
                parent: cell,
                jump: cell,
                root: cell,
                ..stored
            }
        } else {
            stored
        }
    }

    /// The root of the tree of `cell`, where it meets the core.
    pub fn root(&self, cell: Cell) -> Cell {
        self.tree_cell(cell).root
    }

    pub fn cost_to_root(&self, cell: Cell) -> Cost {
        self.tree_cell(cell).to_root
    }

    /// Where the ways to the root from two cells of one tree meet.
    pub fn common_ancestor(&self, mut a: Cell, mut b: Cell) -> Cell {
        while a != b {
            if self.tree_cell(a).depth < self.tree_cell(b).depth {
                std::mem::swap(&mut a, &mut b);
            }
            let deeper = self.tree_cell(a);
            let other = self.tree_cell(b);
            if deeper.depth > other.depth {
                // Climb to the other's depth, and not past it.
                let can_jump = self.tree_cell(deeper.jump).depth >= other.depth;
                a = if can_jump { deeper.jump } else { deeper.parent };
            } else if deeper.jump == other.jump {
                // The ways meet where the jumps land or before, so a jump could overshoot.
                a = deeper.parent;
                b = other.parent;
            } else {
                a = deeper.jump;
                b = other.jump;
            }
        }
        a
    }

    /// The cells from `cell` up to its `ancestor`, which is left out.
    pub fn climb(&self, mut cell: Cell, ancestor: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        while cell != ancestor {
            cells.push(cell);
            cell = self.tree_cell(cell).parent;
        }
        cells
    }
}

/// Cuts off cells with one exit until none is left, and lists them in that order.
fn cut_dead_ends(
    grid: &Grid,
    steps: &mut Steps,
    pinned: &CellSet,
    budget: &Budget,
) -> Result<Vec<DeadEnd>, Stop> {
    let mut dead_ends = Vec::new();
    for mut cell in 0..grid.cell_count() as Cell {
        budget.check_sometimes(cell.into())?;
        // A cut can make a dead end only of the cell that it leads to, so following the cuts finds them all in one
        // pass.
        while has_one_exit(steps, cell) && !pinned.has(cell) {
            let exit = steps.exits(cell).trailing_zeros() as Direction;
            steps.cut(cell, exit);
            dead_ends.push(DeadEnd { cell, exit });
            cell = steps.flat_target(cell, exit);
        }
    }
    Ok(dead_ends)
}

fn has_one_exit(steps: &Steps, cell: Cell) -> bool {
    steps.exits(cell).is_power_of_two()
}
