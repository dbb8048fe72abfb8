//! Whether a route exists. A maze is checked before any solver runs, so that needs this small search of its own.

use std::collections::VecDeque;

use gridsweep_solve::grid::{Grid, Moves, Square, Steps};

pub fn has_route(grid: &Grid, moves: Moves, starts: &[Square], goal: &[Square]) -> bool {
    let steps = Steps::new(grid, moves);
    let mut is_reached = vec![false; grid.cell_count()];
    let mut queue = VecDeque::from_iter(starts.iter().map(|&start| grid.cell(start)));
    for &cell in &queue {
        is_reached[cell as usize] = true;
    }
    while let Some(cell) = queue.pop_front() {
        for neighbour in steps.neighbours(cell) {
            if !is_reached[neighbour as usize] {
                is_reached[neighbour as usize] = true;
                queue.push_back(neighbour);
            }
        }
    }
    goal.iter()
        .any(|&square| is_reached[grid.cell(square) as usize])
}
