//! A request's settings, and each thing that can be asked with them.

use std::{mem, path::PathBuf, sync::Mutex};

use gridsweep::{Error, Monitor, Purpose};
use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    arrays::{self, MazeArrays},
    counts::CaseCounts,
    messages::{Warnings, exception},
    places::VertexNames,
    results::Results,
    route::{Route, Router},
    walks::{Draw, Walks},
    work,
};

/// A request is used up by the first thing that is asked of it.
#[pyclass]
pub struct Request {
    settings: gridsweep::Request,
    monitor: Monitor,
    /// The nodes of a graph that came from Python, by their names.
    nodes: Py<PyDict>,
}

impl Request {
    fn change(&mut self, change: impl FnOnce(gridsweep::Request) -> gridsweep::Request) {
        self.settings = change(mem::take(&mut self.settings));
    }

    fn run<T: Send + 'static>(
        &mut self,
        py: Python,
        work: impl FnOnce(gridsweep::Request, &mut Warnings) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let request = mem::take(&mut self.settings).monitor(&self.monitor);
        work::run(py, &self.monitor, |warnings| work(request, warnings))
    }
}

#[pymethods]
impl Request {
    #[new]
    fn new(py: Python) -> Self {
        Self {
            settings: gridsweep::Request::new(),
            monitor: Monitor::new(),
            nodes: PyDict::new(py).unbind(),
        }
    }

    fn set(&mut self, flag: &str, value: &str) {
        self.change(|request| request.set(flag, value));
    }

    fn add_instance(&mut self, name: PathBuf) {
        self.change(|request| request.instance(name));
    }

    fn add_walls(&mut self, walls: PyReadonlyArray2<bool>) -> PyResult<()> {
        let grid = arrays::grid_of_walls(walls).map_err(exception)?;
        self.change(|request| request.grid(grid));
        Ok(())
    }

    fn add_costs(&mut self, costs: PyReadonlyArray2<f64>) -> PyResult<()> {
        let grid = arrays::grid_of_costs(costs).map_err(exception)?;
        self.change(|request| request.grid(grid));
        Ok(())
    }

    /// Each edge is two indices into `nodes`.
    fn add_graph(
        &mut self,
        nodes: Bound<PyDict>,
        edges: Vec<[usize; 2]>,
        weights: Option<Vec<f64>>,
    ) -> PyResult<()> {
        let names: Vec<String> = nodes.keys().extract()?;
        self.change(|request| match weights {
            Some(weights) => request.weighted_graph(&names, &edges, &weights),
            None => request.graph(&names, &edges),
        });
        self.nodes = nodes.unbind();
        Ok(())
    }

    /// Raises what `route` would be refused for, and searches for nothing.
    fn check(&mut self, py: Python) -> PyResult<()> {
        self.run(py, |request, _| {
            request.load(Purpose::Count)?.only().map(drop)
        })
    }

    fn count(&mut self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
        let counts = self.run(py, |request, warnings| {
            let cases = request.load(Purpose::Count)?;
            warnings.extend(cases.warnings());
            let mut counts = Vec::new();
            for case in cases.iter() {
                let case = case?;
                warnings.extend(case.warnings());
                counts.push(CaseCounts::of(&case)?);
            }
            Ok(counts)
        })?;
        counts
            .into_iter()
            .map(|case| case.into_python(self.nodes.bind(py)))
            .collect()
    }

    fn walks(&mut self, py: Python, draw: Option<Draw>) -> PyResult<Walks> {
        let (cases, names) = self.run(py, |request, warnings| {
            let cases = request.load(Purpose::List)?;
            let names = VertexNames::of(warnings.only_case(&cases)?.problem().grid());
            Ok((cases, names))
        })?;
        Walks::start(
            cases,
            draw,
            names.into_places(self.nodes.bind(py))?,
            self.monitor.clone(),
        )
    }

    fn route(&mut self, py: Python) -> PyResult<Option<Route>> {
        let (found, names) = self.run(py, |request, warnings| {
            let cases = request.load(Purpose::Count)?;
            let case = warnings.only_case(&cases)?;
            Ok((case.route()?, VertexNames::of(case.problem().grid())))
        })?;
        Ok(Route::of(found, names.into_places(self.nodes.bind(py))?))
    }

    fn distances<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let distances = self.run(py, |request, warnings| {
            arrays::distances(&warnings.only_case(&request.load(Purpose::Count)?)?)
        })?;
        Ok(distances.into_pyarray(py))
    }

    fn router(&mut self, py: Python) -> PyResult<Router> {
        self.run(py, |request, warnings| {
            let router = request.router()?;
            warnings.extend(router.warnings().to_vec());
            Ok(Router(Mutex::new(router)))
        })
    }

    fn read<'py>(&mut self, py: Python<'py>, path: PathBuf) -> PyResult<Bound<'py, PyDict>> {
        self.run(py, |request, _| {
            Ok(MazeArrays::of(&request.read_maze(path)?))
        })?
        .into_dict(py)
    }

    fn sweep(&mut self, py: Python) -> PyResult<Results> {
        self.run(py, |request, warnings| {
            let cases = request.load(Purpose::Sweep)?;
            warnings.extend(cases.warnings());
            let results = cases.sweep()?;
            warnings.extend(results.warnings());
            Ok(Results(results.into()))
        })
    }
}
