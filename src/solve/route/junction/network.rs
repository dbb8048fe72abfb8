//! The core of a maze as a graph: its junctions, and the corridors between them.

use crate::{
    grid::{Cell, Cost, Grid, Square, Steps, directions},
    solve::{Budget, Stop, route::cell_set::CellSet},
};

/// The way from some cell to a junction.
#[derive(Clone, Copy)]
pub struct Corridor {
    pub cost: Cost,
    pub to: u32,
    /// Its first step.
    pub direction: u8,
}

pub struct Network {
    steps: Steps,
    /// For each cell, one more than its number as a junction, or zero.
    numbers: Vec<u32>,
    pub junctions: Vec<(Cell, Square)>,
    firsts: Vec<usize>,
    corridors: Vec<Corridor>,
}

impl Network {
    pub const BYTES_PER_JUNCTION: usize = size_of::<(Cell, Square, usize)>();

    pub fn is_junction(steps: &Steps, pinned: &CellSet, cell: Cell) -> bool {
        steps.exits(cell).count_ones() > 2 || pinned.has(cell)
    }

    pub fn new(grid: &Grid, steps: Steps, pinned: &CellSet, budget: &Budget) -> Result<Self, Stop> {
        let numbers = vec![0; grid.cell_count()];
        let mut network = Self {
            steps,
            numbers,
            junctions: Vec::new(),
            firsts: vec![0],
            corridors: Vec::new(),
        };
        for cell in (0..grid.cell_count() as Cell)
            .filter(|&cell| Self::is_junction(&network.steps, pinned, cell))
        {
            network.junctions.push((cell, grid.square(cell)));
            network.numbers[cell as usize] = network.junctions.len() as u32;
        }
        let mut corridors = Vec::new();
        for (number, &(cell, _)) in network.junctions.iter().enumerate() {
            budget.check_sometimes(number as u64)?;
            corridors.extend(network.ways_out(cell));
            network.firsts.push(corridors.len());
        }
        Ok(Self {
            corridors,
            ..network
        })
    }

    pub fn number(&self, cell: Cell) -> Option<u32> {
        self.numbers[cell as usize].checked_sub(1)
    }

    pub fn corridors(&self, junction: u32) -> &[Corridor] {
        &self.corridors[self.firsts[junction as usize]..self.firsts[junction as usize + 1]]
    }

    /// The cells after `from` in `direction`, each with its cost, as far as a junction or once round a ring.
    pub fn walk(&self, from: Cell, direction: u8) -> impl Iterator<Item = (Cell, Cost)> {
        let first = (
            self.steps.target(from, direction),
            self.steps.cost(direction),
            direction,
        );
        let onward = move |&(cell, cost, came): &(Cell, Cost, u8)| {
            let direction =
                (self.steps.exits(cell) & !(1 << Steps::reverse(came))).trailing_zeros() as u8;
            (cell != from && self.number(cell).is_none()).then(|| {
                (
                    self.steps.target(cell, direction),
                    cost + self.steps.cost(direction),
                    direction,
                )
            })
        };
        std::iter::successors(Some(first), onward).map(|(cell, cost, _)| (cell, cost))
    }

    pub fn directions(&self, cell: Cell) -> impl Iterator<Item = u8> + use<> {
        directions(self.steps.exits(cell))
    }

    /// The corridors that lead from `cell` to a junction.
    pub fn ways_out(&self, cell: Cell) -> impl Iterator<Item = Corridor> {
        self.directions(cell).filter_map(move |direction| {
            let (end, cost) = self.walk(cell, direction).last()?;
            Some(Corridor {
                cost,
                to: self.number(end)?,
                direction,
            })
        })
    }
}
