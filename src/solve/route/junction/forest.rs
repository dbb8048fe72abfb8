//! Peels dead ends until none is left. The peeled cells form trees that hang from the rest of the maze, the core, and
//! a route within a tree needs no search. A perfect maze is all tree.

use crate::{
    grid::{Cell, Cost, Grid, Steps},
    solve::{Budget, Stop, route::marks::Marks},
};

#[derive(Clone, Copy, Default)]
struct Twig {
    /// Steps to the root: zero for a cell of the core.
    depth: u32,
    parent: Cell,
    /// An ancestor, chosen as in a skew-binary list, so that any other is a logarithmic number of leaps away.
    leap: Cell,
    root: Cell,
    to_root: Cost,
}

pub struct Forest(Vec<Twig>);

impl Forest {
    pub const BYTES_PER_CELL: usize = size_of::<Twig>() + size_of::<(Cell, u8)>();

    /// Cuts the trees out of `steps`. Cells that are `pinned` stay in the core.
    pub fn peel(
        grid: &Grid,
        steps: &mut Steps,
        pinned: &Marks,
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
        let mut forest = Self(vec![Twig::default(); grid.cell_count()]);
        for (done, (cell, direction)) in peeled.into_iter().rev().enumerate() {
            budget.check_sometimes(done as u64)?;
            let parent = steps.target(cell, direction);
            let above = forest.twig(parent);
            let (once, twice) = (
                forest.twig(above.leap),
                forest.twig(forest.twig(above.leap).leap),
            );
            let leap = if above.depth - once.depth == once.depth - twice.depth {
                once.leap
            } else {
                parent
            };
            let to_root = above.to_root + steps.cost(direction);
            forest.0[cell as usize] = Twig {
                depth: above.depth + 1,
                parent,
                leap,
                root: above.root,
                to_root,
            };
        }
        Ok(forest)
    }

    fn twig(&self, cell: Cell) -> Twig {
        let twig = self.0[cell as usize];
        if twig.depth == 0 {
            Twig {
                parent: cell,
                leap: cell,
                root: cell,
                ..twig
            }
        } else {
            twig
        }
    }

    /// Where `cell` meets the core, and what it costs to get there.
    pub fn root(&self, cell: Cell) -> (Cell, Cost) {
        (self.twig(cell).root, self.twig(cell).to_root)
    }

    /// Where the ways to the root from two cells of one tree meet.
    pub fn fork(&self, mut a: Cell, mut b: Cell) -> Cell {
        while a != b {
            if self.twig(a).depth < self.twig(b).depth {
                std::mem::swap(&mut a, &mut b);
            }
            let (deep, other) = (self.twig(a), self.twig(b));
            if deep.depth > other.depth {
                a = if self.twig(deep.leap).depth >= other.depth {
                    deep.leap
                } else {
                    deep.parent
                };
            } else {
                (a, b) = if deep.leap == other.leap {
                    (deep.parent, other.parent)
                } else {
                    (deep.leap, other.leap)
                };
            }
        }
        a
    }

    /// The cells from `cell` up to its `ancestor`, which is left out.
    pub fn climb(&self, cell: Cell, ancestor: Cell) -> Vec<Cell> {
        std::iter::successors(Some(cell), |&cell| Some(self.twig(cell).parent))
            .take_while(|&at| at != ancestor)
            .collect()
    }
}
