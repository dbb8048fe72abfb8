//! Grids to and from NumPy's arrays.

use gridsweep::{Case, Error, Grid, Maze, Moves, Problem, Question, Square};
use numpy::{IntoPyArray, PyReadonlyArray2, ndarray::Array2};
use pyo3::{prelude::*, types::PyDict};

use crate::{messages::with_keywords, places::from_zero};

type Index = (usize, usize);

pub fn grid_of_walls(walls: PyReadonlyArray2<bool>) -> Result<Grid, Error> {
    let walls = walls.as_array();
    Grid::new(side(walls.nrows()), side(walls.ncols()), |square| {
        !walls[index(square)]
    })
}

pub fn grid_of_costs(costs: PyReadonlyArray2<f64>) -> Result<Grid, Error> {
    let costs = costs.as_array();
    Grid::with_costs(side(costs.nrows()), side(costs.ncols()), |square| {
        costs[index(square)]
    })
}

/// A side that is too long stays too long, and the library refuses it.
fn side(length: usize) -> u32 {
    length.try_into().unwrap_or(u32::MAX)
}

fn index(square: Square) -> Index {
    let (row, col) = from_zero(square);
    (row as usize, col as usize)
}

fn array_of<T>(grid: &Grid, value: impl Fn(Square) -> T) -> Array2<T> {
    let shape = (grid.rows() as usize, grid.cols() as usize);
    Array2::from_shape_fn(shape, |(row, col)| {
        value(Square::new(row as u32 + 1, col as u32 + 1))
    })
}

/// The length of the route from each start of `case`, and infinity elsewhere.
pub fn distances(case: &Case) -> Result<Array2<f64>, Error> {
    let mut distances = array_of(case.problem().grid(), |_| f64::INFINITY);
    for (query, value) in case.problem().queries().iter().zip(case.values()?) {
        if let (Some(start), Some(length)) = (query.start().square(), value.length()) {
            distances[index(start)] = length;
        }
    }
    Ok(distances)
}

/// The fields of the package's `Maze`.
pub struct MazeArrays {
    walls: Array2<bool>,
    costs: Option<Array2<f64>>,
    starts: Vec<Index>,
    goals: Vec<Index>,
    notes: Vec<String>,
}

impl MazeArrays {
    pub fn of(maze: &Maze) -> Self {
        let grid = maze.grid();
        let has_costs = grid
            .open_squares()
            .next()
            .and_then(|square| grid.cost_of(square))
            .is_some();
        let mut arrays = Self {
            walls: array_of(grid, |square| !grid.is_open(square)),
            costs: has_costs
                .then(|| array_of(grid, |square| grid.cost_of(square).unwrap_or(f64::INFINITY))),
            starts: maze.starts().iter().copied().map(index).collect(),
            goals: maze.goals().iter().copied().map(index).collect(),
            notes: maze
                .notes()
                .iter()
                .map(|note| with_keywords(note))
                .collect(),
        };
        if grid.has_thin_walls() {
            arrays.give_thin_walls_cells(grid);
        }
        arrays
    }

    /// An array has no walls between its cells, so each of those becomes a cell.
    fn give_thin_walls_cells(&mut self, grid: &Grid) {
        let spread = |(row, col): Index| (2 * row + 1, 2 * col + 1);
        let steps = Problem::new(grid.clone(), Moves::Four, Question::Route);
        self.walls = Array2::from_elem(spread(self.walls.dim()), true);
        for from in grid.open_squares() {
            let (row, col) = spread(index(from));
            self.walls[(row, col)] = false;
            for (to_row, to_col) in steps.moves_from(from).map(index).map(spread) {
                self.walls[(row.midpoint(to_row), col.midpoint(to_col))] = false;
            }
        }
        for end in self.starts.iter_mut().chain(&mut self.goals) {
            *end = spread(*end);
        }
        self.notes.push(
            "each thin wall has become a cell, so routes are twice as long as in the file".into(),
        );
    }

    pub fn into_dict(self, py: Python) -> PyResult<Bound<PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item("walls", self.walls.into_pyarray(py))?;
        fields.set_item("costs", self.costs.map(|costs| costs.into_pyarray(py)))?;
        fields.set_item("starts", self.starts)?;
        fields.set_item("goals", self.goals)?;
        fields.set_item("notes", self.notes)?;
        Ok(fields)
    }
}
