//! Routes, and the router that finds many on one grid.

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
    time::Instant,
};

use gridsweep::{Error, LazyGrid, Square};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyList};

use crate::{
    arrays::{GivenArray, GridArray, side},
    messages::exception,
    places::{Places, square},
    work::{SIGNAL_POLL, panicked},
};

/// A search of this many squares ends so soon that it needs no thread of its own to hear Ctrl-C.
const MAX_SQUARES_ON_THIS_THREAD: usize = 1 << 20;

/// A shortest route.
#[pyclass(frozen, module = "gridsweep")]
pub struct Route {
    /// The route's cost. Without costs that is its number of moves, with √2 for a diagonal of `moves=8`.
    #[pyo3(get)]
    length: f64,
    squares: Squares,
}

enum Squares {
    /// Making Python's tuples takes longer than a quick search does, so they wait until they are asked for.
    Found(gridsweep::Route, Places),
    Unpickled(Vec<Py<PyAny>>),
}

impl Route {
    pub fn of(found: gridsweep::Route, places: Places) -> Option<Self> {
        Some(Self {
            length: found.length()?,
            squares: Squares::Found(found, places),
        })
    }
}

#[pymethods]
impl Route {
    #[new]
    fn new(length: f64, squares: Vec<Py<PyAny>>) -> Self {
        let squares = Squares::Unpickled(squares);
        Self { length, squares }
    }

    /// Every square from the start to the goal, as a new list.
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        match &self.squares {
            Squares::Found(found, places) => places.list(py, found.squares()),
            Squares::Unpickled(squares) => PyList::new(py, squares),
        }
    }

    fn __reduce__(&self, py: Python) -> PyResult<Py<PyAny>> {
        (py.get_type::<Self>(), (self.length, self.squares(py)?)).into_py_any(py)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (length, squares) = (self.length, self.squares(py)?.len());
        Ok(format!("<Route of length {length} over {squares} squares>"))
    }
}

/// Why [`route_in_parts`] has no answer.
enum Declined {
    /// A request will find the route, or say what is wrong.
    ForRequest,
    Raised(PyErr),
}

impl From<Error> for Declined {
    fn from(_: Error) -> Self {
        Self::ForRequest
    }
}

/// A route on an array, of which `read(top, bottom, left, right)` gives a part. It returns `NotImplemented` for a large
/// search and for any mistake, so that a request decides on those.
#[pyfunction]
pub fn route_in_parts(
    py: Python,
    shape: (usize, usize),
    read: Py<PyAny>,
    start: Bound<PyAny>,
    goal: Bound<PyAny>,
    moves: &str,
    cost_rule: Option<&str>,
) -> PyResult<Py<PyAny>> {
    let cost_rule = cost_rule.map(str::parse).transpose();
    let (Some(start), Some(goal), Ok(moves), Ok(cost_rule)) = (
        plain_square(&start),
        plain_goal(&goal),
        moves.parse(),
        cost_rule,
    ) else {
        return Ok(py.NotImplemented());
    };
    let read = |rows: Range<u32>, cols: Range<u32>| {
        if rows.len() * cols.len() > MAX_SQUARES_ON_THIS_THREAD {
            return Err(Declined::ForRequest);
        }
        let bounds = (rows.start, rows.end, cols.start, cols.end);
        Python::attach(|py| read.bind(py).call1(bounds)?.extract::<GivenArray>()?.grid())
            .map_err(Declined::Raised)
    };
    let found = py.detach(|| {
        let grid = LazyGrid::new(side(shape.0), side(shape.1), moves, read)?;
        grid.with_cost_rule(cost_rule.unwrap_or_default())
            .route(start, &goal)
    });
    match found {
        Ok(found) => Route::of(found, Places::default()).into_py_any(py),
        Err(Declined::ForRequest) => Ok(py.NotImplemented()),
        Err(Declined::Raised(error)) => Err(error),
    }
}

fn plain_square(end: &Bound<PyAny>) -> Option<Square> {
    square("end", end.extract().ok()?).ok()
}

/// One square, or a list of them.
fn plain_goal(goal: &Bound<PyAny>) -> Option<Vec<Square>> {
    if let Some(square) = plain_square(goal) {
        return Some(vec![square]);
    }
    let ends: Vec<Bound<PyAny>> = goal.extract().ok()?;
    let squares: Option<Vec<Square>> = ends.iter().map(plain_square).collect();
    squares.filter(|squares| !squares.is_empty())
}

#[pyclass(frozen)]
pub struct Router(pub Mutex<gridsweep::Router>);

impl Router {
    /// A query is too quick for a thread of its own, so it runs on this one, without the GIL.
    fn ask<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&mut gridsweep::Router) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let locked = || self.0.lock().ok().map(|mut router| work(&mut router));
        let result = py.detach(|| catch_unwind(AssertUnwindSafe(locked)).ok().flatten());
        result.ok_or_else(panicked)?.map_err(exception)
    }
}

#[pymethods]
impl Router {
    fn route(&self, py: Python, start: [i64; 2], goal: [i64; 2]) -> PyResult<Option<Route>> {
        let (start, goal) = (square("start", start)?, square("goal", goal)?);
        let found = self.ask(py, |router| router.route(start, goal))?;
        Ok(Route::of(found, Places::default()))
    }

    fn array(&self, py: Python) -> PyResult<GridArray> {
        self.ask(py, |router| Ok(GridArray::of(router.grid())))
    }

    /// Each row of `pairs` is a start and a goal.
    fn lengths<'py>(
        &self,
        py: Python<'py>,
        pairs: PyReadonlyArray2<i64>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let mut ends = Vec::new();
        for pair in pairs.as_array().rows() {
            ends.push((
                square("start", [pair[0], pair[1]])?,
                square("goal", [pair[2], pair[3]])?,
            ));
        }
        let mut lengths = Vec::new();
        while lengths.len() < ends.len() {
            let began = Instant::now();
            self.ask(py, |router| {
                for &(start, goal) in &ends[lengths.len()..] {
                    lengths.push(router.route(start, goal)?.length().unwrap_or(f64::INFINITY));
                    if began.elapsed() > SIGNAL_POLL {
                        break;
                    }
                }
                Ok(())
            })?;
            py.check_signals()?;
        }
        Ok(lengths.into_pyarray(py))
    }
}
