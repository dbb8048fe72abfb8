//! The core of a maze as a graph: its junctions, and the corridors between them.
//!
//! A junction is a cell of the core with three exits or more, or one that is pinned. Every other cell of the core that
//! has an exit has exactly two, so a walk that enters it has one way on. A corridor of any length is thus one edge.

use gridsweep_base::{Budget, Stop};

use crate::{
    grid::{Cell, Cost, Direction, Grid, Square, Steps, directions},
    route::cell_set::CellSet,
};

/// The number of a junction, from 0 in reading order.
pub type JunctionId = u32;

/// The way from some cell to a junction.
#[derive(Clone, Copy)]
pub struct Corridor {
    pub cost: Cost,
    pub to: JunctionId,
    /// The corridor's first step.
    pub direction: Direction,
}

/// A junction by which a route from some cell of the core can enter the network.
#[derive(Clone, Copy)]
pub struct Gate {
    pub junction: JunctionId,
    /// The cost from the cell to the junction.
    pub cost: Cost,
    /// The first step toward the junction, or `None` if the cell is the junction.
    pub first_step: Option<Direction>,
}

/// A cell on the way along a corridor.
#[derive(Clone, Copy)]
pub struct CorridorCell {
    pub cell: Cell,
    /// The cost from where the walk began.
    pub cost: Cost,
    entered_by: Direction,
}

/// Where a junction is. The heuristic needs the square, which would take a division to get from the cell.
struct JunctionSite {
    cell: Cell,
    square: Square,
}

pub struct JunctionGraph {
    /// The moves within the core.
    steps: Steps,
    /// For each cell, one more than its number as a junction, or zero, so that a new table costs nothing.
    numbers: Vec<u32>,
    sites: Vec<JunctionSite>,
    /// The corridors of junction `j` are those from `first_corridors[j]` up to `first_corridors[j + 1]`.
    first_corridors: Vec<usize>,
    corridors: Vec<Corridor>,
}

impl JunctionGraph {
    /// The size of a junction's entries in `sites` and `first_corridors`.
    pub const BYTES_PER_JUNCTION: usize = size_of::<(JunctionSite, usize)>();

    pub fn is_junction(steps: &Steps, pinned: &CellSet, cell: Cell) -> bool {
        steps.exits(cell).count_ones() > 2 || pinned.has(cell)
    }

    /// Builds the network of the core. The dead ends must have been cut out of `steps`.
    pub fn new(grid: &Grid, steps: Steps, pinned: &CellSet, budget: &Budget) -> Result<Self, Stop> {
        let mut numbers = vec![0; grid.cell_count()];
        let mut sites = Vec::new();
        for cell in 0..grid.cell_count() as Cell {
            if Self::is_junction(&steps, pinned, cell) {
                let square = grid.square(cell);
                sites.push(JunctionSite { cell, square });
                numbers[cell as usize] = sites.len() as u32;
            }
        }
        // With the junctions numbered, the network can be walked to find its corridors.
        let mut network = Self {
            steps,
            numbers,
            sites,
            first_corridors: vec![0],
            corridors: Vec::new(),
        };
        let mut corridors = Vec::new();
        for (junction, site) in network.sites.iter().enumerate() {
            budget.check_sometimes(junction as u64)?;
            corridors.extend(network.ways_out(site.cell));
            network.first_corridors.push(corridors.len());
        }
        network.corridors = corridors;
        Ok(network)
    }

    pub fn junction_count(&self) -> usize {
        self.sites.len()
    }

    pub fn junction_at(&self, cell: Cell) -> Option<JunctionId> {
        self.numbers[cell as usize].checked_sub(1)
    }

    pub fn cell(&self, junction: JunctionId) -> Cell {
        self.sites[junction as usize].cell
    }

    pub fn square(&self, junction: JunctionId) -> Square {
        self.sites[junction as usize].square
    }

    pub fn corridors(&self, junction: JunctionId) -> &[Corridor] {
        let first = self.first_corridors[junction as usize];
        let end = self.first_corridors[junction as usize + 1];
        &self.corridors[first..end]
    }

    /// The directions that lead from `cell` to another cell of the core.
    pub fn directions(&self, cell: Cell) -> impl Iterator<Item = Direction> + use<> {
        directions(self.steps.exits(cell))
    }

    /// The cells after `from` in `direction`, as far as a junction or once round a ring.
    pub fn walk(&self, from: Cell, direction: Direction) -> impl Iterator<Item = CorridorCell> {
        let first = self.step(from, Cost::ZERO, direction);
        std::iter::successors(Some(first), move |here| {
            if here.cell == from || self.junction_at(here.cell).is_some() {
                return None;
            }
            let way_back = 1 << Steps::reverse(here.entered_by);
            let way_on = self.steps.exits(here.cell) & !way_back;
            Some(self.step(here.cell, here.cost, way_on.trailing_zeros() as Direction))
        })
    }

    fn step(&self, from: Cell, cost_so_far: Cost, direction: Direction) -> CorridorCell {
        CorridorCell {
            cell: self.steps.flat_target(from, direction),
            cost: cost_so_far + self.steps.cost(direction),
            entered_by: direction,
        }
    }

    /// The corridors that lead from `cell` to a junction. A ring without a junction has none.
    pub fn ways_out(&self, cell: Cell) -> impl Iterator<Item = Corridor> {
        self.directions(cell).filter_map(move |direction| {
            let end = self.walk(cell, direction).last()?;
            let to = self.junction_at(end.cell)?;
            Some(Corridor {
                cost: end.cost,
                to,
                direction,
            })
        })
    }

    /// The ways from a cell of the core to its nearest junctions.
    pub fn gates(&self, cell: Cell) -> Vec<Gate> {
        if let Some(junction) = self.junction_at(cell) {
            return vec![Gate {
                junction,
                cost: Cost::ZERO,
                first_step: None,
            }];
        }
        let mut gates = Vec::new();
        for corridor in self.ways_out(cell) {
            gates.push(Gate {
                junction: corridor.to,
                cost: corridor.cost,
                first_step: Some(corridor.direction),
            });
        }
        gates
    }
}
