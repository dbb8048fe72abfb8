//! Grids to and from NumPy's arrays.

use gridsweep::{Generator, Grid, Maze, Moves, Problem, Question, Square};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2, ndarray::Array2};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    messages::{exception, parse, with_keywords},
    places::from_zero,
};

type Index = (usize, usize);

/// What the package's `ArrayGrid.part` gives. The rows lie one after another in memory.
pub enum GivenArray<'py> {
    Walls(PyReadonlyArray2<'py, u8>),
    Costs(PyReadonlyArray2<'py, f64>),
}

/// A derived one would put into words why costs are not walls, which takes longer than a short route.
impl<'py> FromPyObject<'_, 'py> for GivenArray<'py> {
    type Error = PyErr;

    fn extract(array: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(match array.is_instance_of::<PyArray2<u8>>() {
            true => Self::Walls(array.extract()?),
            false => Self::Costs(array.extract()?),
        })
    }
}

impl GivenArray<'_> {
    pub fn grid(&self) -> PyResult<Grid> {
        let (rows, cols) = match self {
            Self::Walls(walls) => walls.as_array().dim(),
            Self::Costs(costs) => costs.as_array().dim(),
        };
        let place = |square| {
            let (row, col) = index(square);
            row * cols + col
        };
        let grid = match self {
            Self::Walls(walls) => {
                let walls = walls.as_slice()?;
                Grid::new(side(rows), side(cols), |square| walls[place(square)] == 0)
            }
            Self::Costs(costs) => {
                let costs = costs.as_slice()?;
                Grid::with_costs(side(rows), side(cols), |square| costs[place(square)])
            }
        };
        grid.map_err(exception)
    }
}

/// A grid as one array: its costs if it has any, with infinity for a wall, and otherwise its walls.
pub enum GridArray {
    Walls(Array2<bool>),
    Costs(Array2<f64>),
}

impl GridArray {
    pub fn of(grid: &Grid) -> Self {
        costs_of(grid).map_or_else(|| Self::Walls(walls_of(grid)), Self::Costs)
    }
}

impl<'py> IntoPyObject<'py> for GridArray {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(match self {
            Self::Walls(walls) => walls.into_pyarray(py).into_any(),
            Self::Costs(costs) => costs.into_pyarray(py).into_any(),
        })
    }
}

#[pyfunction]
pub fn generate(
    py: Python,
    kind: &str,
    rows: u32,
    cols: u32,
    seed: u64,
    wall_percent: Option<u8>,
) -> PyResult<GridArray> {
    let mut generator = Generator::new(parse(kind)?, rows, cols).map_err(exception)?;
    if let Some(percent) = wall_percent {
        generator = generator.walls(percent).map_err(exception)?;
    }
    Ok(py.detach(|| GridArray::of(&generator.grid(seed))))
}

/// A side that is too long stays too long, and the library refuses it.
pub fn side(length: usize) -> u32 {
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

fn walls_of(grid: &Grid) -> Array2<bool> {
    array_of(grid, |square| !grid.is_open(square))
}

fn costs_of(grid: &Grid) -> Option<Array2<f64>> {
    grid.cost_of(grid.open_squares().next()?)?;
    Some(array_of(grid, |square| {
        grid.cost_of(square).unwrap_or(f64::INFINITY)
    }))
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
        let mut arrays = Self {
            walls: walls_of(grid),
            costs: costs_of(grid),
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
