//! A plain breadth-first search, for all that needs one and is no solver: checks of input and of answers, and `--pairs`.

use std::{collections::VecDeque, mem};

use super::{
    cells::Grid,
    moves::Moves,
    square::{Cell, Square},
    steps::Steps,
};

/// A cell that a flood has come to.
#[derive(Clone, Copy)]
struct Reached {
    cell: Cell,
    /// The fewest moves from a start.
    moves: u32,
}

/// An iterator over the cells that can be reached from its starts, the nearest first. It gives each cell once, even if
/// more starts are added after it has ended.
struct Flood<Neighbours> {
    neighbours: Neighbours,
    is_seen: Vec<bool>,
    queue: VecDeque<Reached>,
}

impl<Neighbours> Flood<Neighbours> {
    /// `neighbours` gives the cells that are one move from a cell.
    fn new(grid: &Grid, neighbours: Neighbours) -> Self {
        Self {
            neighbours,
            is_seen: vec![false; grid.cell_count()],
            queue: VecDeque::new(),
        }
    }

    fn add_start(&mut self, cell: Cell) {
        self.visit(Reached { cell, moves: 0 });
    }

    #[inline]
    fn visit(&mut self, reached: Reached) {
        if !mem::replace(&mut self.is_seen[reached.cell as usize], true) {
            self.queue.push_back(reached);
        }
    }
}

impl<Neighbours, Cells> Iterator for Flood<Neighbours>
where
    Neighbours: Fn(Cell) -> Cells,
    Cells: Iterator<Item = Cell>,
{
    type Item = Reached;

    #[inline]
    fn next(&mut self) -> Option<Reached> {
        let here = self.queue.pop_front()?;
        let moves = here.moves + 1;
        for cell in (self.neighbours)(here.cell) {
            self.visit(Reached { cell, moves });
        }
        Some(here)
    }
}

impl Grid {
    /// Whether any of `starts` leads to a square of `goal`.
    pub fn has_route(&self, moves: Moves, starts: &[Square], goal: &[Square]) -> bool {
        let steps = Steps::new(self, moves);
        let mut flood = Flood::new(self, |cell| steps.neighbours(cell));
        for &start in starts {
            flood.add_start(self.cell(start));
        }
        while flood.next().is_some() {}
        goal.iter()
            .any(|&square| flood.is_seen[self.cell(square) as usize])
    }

    /// The connected components that have two squares or more. They and their cells are in reading order.
    pub fn components(&self, moves: Moves) -> Vec<Vec<Cell>> {
        let steps = Steps::new(self, moves);
        let mut flood = Flood::new(self, |cell| steps.neighbours(cell));
        let mut components = Vec::new();
        for square in self.open_squares() {
            flood.add_start(self.cell(square));
            let mut cells = Vec::from_iter(flood.by_ref().map(|reached| reached.cell));
            if cells.len() > 1 {
                cells.sort_unstable();
                components.push(cells);
            }
        }
        components
    }

    /// Each square that `start` leads to through squares that `may_enter` allows, with its fewest moves, the nearest
    /// first. It checks the answers of solvers, so it asks the rules for each move and uses no table of theirs.
    pub fn squares_reached(
        &self,
        moves: Moves,
        start: Square,
        may_enter: &dyn Fn(Square) -> bool,
    ) -> impl Iterator<Item = (Square, u32)> {
        let mut flood = Flood::new(self, move |cell| {
            let targets = moves.targets(self, self.square(cell));
            targets
                .filter(move |&to| may_enter(to))
                .map(|to| self.cell(to))
        });
        if may_enter(start) {
            flood.add_start(self.cell(start));
        }
        flood.map(|reached| (self.square(reached.cell), reached.moves))
    }
}
