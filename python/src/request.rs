//! A request's settings, and each thing that can be asked with them.

use std::{
    mem,
    path::PathBuf,
    sync::{Mutex, mpsc::Sender},
};

use gridsweep::{Error, Monitor, Purpose};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    arrays::{GivenArray, MazeArrays},
    counts::CaseCounts,
    functions::{Function, FunctionSolver},
    messages::Warnings,
    places::VertexNames,
    results::Results,
    route::{Route, Router},
    stress::Findings,
    walks::{Draw, Walks},
    work::{self, Interrupt, Job},
};

#[pyclass]
pub struct Request {
    settings: gridsweep::Request,
    /// The nodes of a graph that came from Python, by their names.
    nodes: Py<PyDict>,
}

impl Request {
    fn change(&mut self, change: impl FnOnce(gridsweep::Request) -> gridsweep::Request) {
        self.settings = change(mem::take(&mut self.settings));
    }

    /// The settings, with a monitor that nothing has cancelled yet.
    fn monitored(&self) -> (gridsweep::Request, Monitor) {
        let monitor = Monitor::new();
        (self.settings.clone().monitor(&monitor), monitor)
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(gridsweep::Request, &mut Warnings) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (request, monitor) = self.monitored();
        work::run(py, &monitor, |warnings| work(request, warnings))
    }
}

fn with_functions(
    mut request: gridsweep::Request,
    functions: Vec<Function>,
    jobs: &Sender<Job>,
) -> gridsweep::Request {
    for function in functions {
        request = request.solver(FunctionSolver::new(function, jobs));
    }
    request
}

#[pymethods]
impl Request {
    #[new]
    fn new(py: Python) -> Self {
        Self {
            settings: gridsweep::Request::new().counting_from_zero(),
            nodes: PyDict::new(py).unbind(),
        }
    }

    fn set(&mut self, flag: &str, value: &str) {
        self.change(|request| request.set(flag, value));
    }

    fn add_instance(&mut self, name: PathBuf) {
        self.change(|request| request.instance(name));
    }

    fn add_grid(&mut self, name: &str, array: GivenArray) -> PyResult<()> {
        let grid = array.grid()?;
        self.change(|request| request.named_grid(name, grid));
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
    fn check(&self, py: Python) -> PyResult<()> {
        self.run(py, |request, _| {
            request.load(Purpose::Count)?.only().map(drop)
        })
    }

    fn count(&self, py: Python) -> PyResult<Vec<Py<PyAny>>> {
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

    fn walks(&self, py: Python, draw: Option<Draw>) -> PyResult<Walks> {
        let (request, monitor) = self.monitored();
        let (cases, names) = work::run(py, &monitor, |warnings| {
            let cases = request.load(Purpose::List)?;
            let names = VertexNames::of(warnings.only_case(&cases)?.problem().grid());
            Ok((cases, names))
        })?;
        Walks::start(
            cases,
            draw,
            names.into_places(self.nodes.bind(py))?,
            monitor,
        )
    }

    fn route(&self, py: Python) -> PyResult<Option<Route>> {
        let (found, names) = self.run(py, |request, warnings| {
            let cases = request.load(Purpose::Count)?;
            let case = warnings.only_case(&cases)?;
            Ok((case.route()?, VertexNames::of(case.problem().grid())))
        })?;
        Ok(Route::of(found, names.into_places(self.nodes.bind(py))?))
    }

    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let distances = self.run(py, |request, warnings| {
            let mut distances = request.distances()?;
            warnings.extend(mem::take(&mut distances.warnings));
            Ok(distances)
        })?;
        let cols = distances.cols as usize;
        let shape = [distances.lengths.len() / cols, cols];
        distances.lengths.into_pyarray(py).reshape(shape)
    }

    fn router(&self, py: Python) -> PyResult<Router> {
        self.run(py, |request, warnings| {
            let router = request.router()?;
            warnings.extend(router.warnings().to_vec());
            Ok(Router(Mutex::new(router)))
        })
    }

    fn read<'py>(&self, py: Python<'py>, path: PathBuf) -> PyResult<Bound<'py, PyDict>> {
        self.run(py, |request, _| {
            Ok(MazeArrays::of(&request.read_maze(path)?))
        })?
        .into_dict(py)
    }

    fn sweep(&self, py: Python, functions: Vec<Function>) -> PyResult<(Results, Interrupt)> {
        let (request, monitor) = self.monitored();
        work::run_with_jobs(py, &monitor, |warnings, jobs| {
            let names = Vec::from_iter(functions.iter().map(|function| function.name.clone()));
            let cases = with_functions(request, functions, jobs).load(Purpose::Sweep)?;
            warnings.extend(cases.warnings());
            let results = cases.sweep()?;
            warnings.extend(results.warnings());
            for name in names {
                if results.rows().all(|row| row.solver != name) {
                    warnings.extend([format!(
                        "{name} was not run: add it to `solver`, for rows that say why"
                    )]);
                }
            }
            Ok(Results(results.into()))
        })
    }

    fn stress(
        &self,
        py: Python,
        functions: Vec<Function>,
        run: Option<PathBuf>,
    ) -> PyResult<(Findings, Interrupt)> {
        let (request, monitor) = self.monitored();
        work::run_with_jobs(py, &monitor, |_, jobs| {
            let request = with_functions(request, functions, jobs);
            Ok(Findings::of(&match run {
                Some(folder) => request.stress_run(folder)?,
                None => request.stress()?,
            }))
        })
    }
}
