//! Squares as Python has them: `(row, col)` from 0, or the node of a graph.

use gridsweep::{Grid, Square};
use pyo3::{
    IntoPyObjectExt,
    exceptions::PyValueError,
    prelude::*,
    types::{PyDict, PyList},
};

pub type Index = (u32, u32);

pub fn from_zero(square: Square) -> Index {
    (square.row - 1, square.col - 1)
}

/// `end` is `start` or `goal`.
pub fn square(end: &str, [row, col]: [i64; 2]) -> PyResult<Square> {
    let from_one = |index: i64| u32::try_from(index).ok()?.checked_add(1);
    match (from_one(row), from_one(col)) {
        (Some(row), Some(col)) => Ok(Square::new(row, col)),
        _ => Err(PyValueError::new_err(format!(
            "the {end} {row},{col} is off the grid: rows and columns count from 0, and are never negative"
        ))),
    }
}

/// The names of a graph's vertices, in the order of their squares. A board or a maze has none.
pub struct VertexNames(Vec<String>);

impl VertexNames {
    pub fn of(grid: &Grid) -> Self {
        let names = (1..=grid.cols()).map_while(|col| grid.vertex_name(Square::new(1, col)));
        Self(names.map(String::from).collect())
    }

    /// A vertex that `nodes` does not have comes from a file, and goes by its name.
    pub fn into_places(self, nodes: &Bound<PyDict>) -> PyResult<Places> {
        let mut vertices = Vec::new();
        for name in self.0 {
            vertices.push(match nodes.get_item(&name)? {
                Some(node) => node.unbind(),
                None => name.into_py_any(nodes.py())?,
            });
        }
        Ok(Places { vertices })
    }
}

/// What the squares of one grid stand for.
#[derive(Default)]
pub struct Places {
    vertices: Vec<Py<PyAny>>,
}

impl Places {
    pub fn get(&self, py: Python, square: Square) -> PyResult<Py<PyAny>> {
        match self.vertices.get(square.col as usize - 1) {
            Some(node) => Ok(node.clone_ref(py)),
            None => from_zero(square).into_py_any(py),
        }
    }

    pub fn list<'py>(&self, py: Python<'py>, squares: &[Square]) -> PyResult<Bound<'py, PyList>> {
        let places: PyResult<Vec<_>> = squares.iter().map(|&square| self.get(py, square)).collect();
        PyList::new(py, places?)
    }
}
