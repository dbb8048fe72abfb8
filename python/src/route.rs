//! Routes, and the router that finds many on one grid.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
    time::Instant,
};

use gridsweep::Error;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::{prelude::*, types::PyList};

use crate::{
    messages::exception,
    places::{Places, square},
    work::{SIGNAL_POLL, panicked},
};

/// A shortest route.
#[pyclass(frozen, module = "gridsweep")]
pub struct Route {
    /// The route's cost. Without costs that is its number of moves, with √2 for a diagonal of `moves=8`.
    #[pyo3(get)]
    length: f64,
    found: gridsweep::Route,
    places: Places,
}

impl Route {
    pub fn of(found: gridsweep::Route, places: Places) -> Option<Self> {
        Some(Self {
            length: found.length()?,
            found,
            places,
        })
    }
}

#[pymethods]
impl Route {
    /// Every square from the start to the goal, as a new list.
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.places.list(py, self.found.squares())
    }

    fn __repr__(&self) -> String {
        format!(
            "<Route of length {} over {} squares>",
            self.length,
            self.found.squares().len()
        )
    }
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
