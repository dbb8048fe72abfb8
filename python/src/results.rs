//! The results of a sweep.

use std::{path::PathBuf, sync::Arc};

use gridsweep::{CompareOptions, Error, Monitor, Percent, ReportOptions, Row, Start, Value, Wrap};
use pyo3::{prelude::*, types::PyList};

use crate::{
    counts::integer,
    messages::parse,
    places::{Index, from_zero},
    work,
};

#[pyclass(frozen)]
pub struct Results(pub Arc<gridsweep::Results>);

/// The keywords of the package's `Results.report`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Shown {
    tables: Vec<String>,
    solvers: Vec<String>,
    renames: Vec<(String, String)>,
    baseline: Option<String>,
    measure: Option<String>,
    program: Option<String>,
    groups_by_folder: bool,
    with_mazes: bool,
}

impl Shown {
    fn options(&self) -> ReportOptions {
        let mut options = ReportOptions::new();
        for table in &self.tables {
            options = options.table(table);
        }
        for solver in &self.solvers {
            options = options.solver(solver);
        }
        for (solver, new_name) in &self.renames {
            options = options.rename(solver, new_name);
        }
        if let Some(solver) = &self.baseline {
            options = options.baseline(solver);
        }
        if let Some(measure) = &self.measure {
            options = options.measure(measure);
        }
        if let Some(program) = &self.program {
            options = options.program(program);
        }
        if self.groups_by_folder {
            options = options.group_by_folder();
        }
        if self.with_mazes {
            options = options.with_mazes();
        }
        options
    }
}

/// What a run is compared with: a newer run, or itself for two of its solvers.
#[derive(FromPyObject)]
enum Rival {
    Run(Py<Results>),
    Solvers(String, String),
}

impl Results {
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&gridsweep::Results) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let results = self.0.clone();
        work::run(py, &Monitor::new(), move |_| work(&results))
    }
}

#[pymethods]
impl Results {
    #[new]
    fn open(py: Python, folder: PathBuf) -> PyResult<Self> {
        let results = work::run(py, &Monitor::new(), |_| gridsweep::Results::open(folder))?;
        Ok(Self(results.into()))
    }

    fn folder(&self) -> PathBuf {
        self.0.folder().into()
    }

    fn agreed(&self, solver: &str) -> bool {
        self.0.agreed(solver)
    }

    fn has_faults(&self) -> bool {
        self.0.has_faults()
    }

    fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let rows = PyList::empty(py);
        for row in self.0.rows() {
            py.check_signals()?;
            rows.append(RowFields::of(py, row)?)?;
        }
        Ok(rows)
    }

    fn csv(&self, py: Python, name: &str) -> PyResult<String> {
        let file = parse(name)?;
        self.run(py, move |results| results.csv(file))
    }

    fn summary(&self, py: Python) -> PyResult<String> {
        self.run(py, |results| Ok(results.summary()))
    }

    fn report(&self, py: Python, format: &str, shown: Shown) -> PyResult<String> {
        let format = parse(format)?;
        self.run(py, move |results| results.report(format, &shown.options()))
    }

    fn figures(&self, py: Python, folder: PathBuf, shown: Shown) -> PyResult<Vec<PathBuf>> {
        self.run(py, move |results| {
            results.write_figures(folder, &shown.options())
        })
    }

    /// The comparison's text, its verdict, and whether it has failed.
    fn compare(
        &self,
        py: Python,
        rival: Rival,
        format: &str,
        measure: Option<&str>,
        fail_slower: Option<&str>,
    ) -> PyResult<(String, String, bool)> {
        let mut options = CompareOptions::new().format(parse(format)?);
        if let Some(measure) = measure {
            options = options.measure(measure);
        }
        if let Some(limit) = fail_slower {
            options = options.fail_slower(parse::<Percent>(limit)?.share());
        }
        let comparison = self.run(py, move |results| match &rival {
            Rival::Run(new) => results.compare(&new.get().0, &options),
            Rival::Solvers(old, new) => results.compare_solvers(old, new, &options),
        })?;
        Ok((comparison.text, comparison.verdict, comparison.has_failed))
    }
}

/// A row as a dict: the columns of results.csv in their order, and then the start as Python counts it.
#[derive(IntoPyObject)]
struct RowFields<'r> {
    instance: &'r str,
    rows: Option<u32>,
    cols: Option<u32>,
    moves: String,
    question: String,
    start_row: Option<u32>,
    start_col: Option<u32>,
    goal: &'r str,
    solver: &'r str,
    threads: Option<usize>,
    status: String,
    count: Option<Py<PyAny>>,
    length: Option<f64>,
    nodes: Option<u64>,
    time_s: Option<f64>,
    shared_s: Option<f64>,
    check: String,
    note: String,
    query: Option<u32>,
    bucket: Option<u32>,
    optimal: Option<f64>,
    wrap: String,
    lengths: Option<(u32, Option<u32>)>,
    by_length: bool,
    vertices: Option<u32>,
    edges: Option<usize>,
    undirected: bool,
    costs: &'r str,
    cost_rule: String,
    start_vertex: &'r str,
    distinct: bool,
    via: &'r str,
    start: Option<Index>,
}

impl<'r> RowFields<'r> {
    fn of(py: Python, row: Row<'r>) -> PyResult<Self> {
        let square = row.start.and_then(Start::square);
        let square = square.filter(|_| row.vertices.is_none());
        let bounds = row.lengths.clone().map(|range| range.into_inner());
        Ok(Self {
            instance: row.instance,
            rows: row.rows,
            cols: row.cols,
            moves: text(row.moves),
            question: text(row.question),
            start_row: square.map(|square| square.row),
            start_col: square.map(|square| square.col),
            goal: row.goal,
            solver: row.solver,
            threads: row.threads,
            status: row.status.to_string(),
            count: row.count().map(|count| integer(py, &count)).transpose()?,
            length: row.value.and_then(Value::length),
            nodes: row.nodes,
            time_s: row.time_s,
            shared_s: row.shared_s,
            check: row.check.to_string(),
            query: row.query,
            bucket: row.bucket,
            optimal: row.optimal,
            wrap: text(Some(row.wrap).filter(|&wrap| wrap != Wrap::None)),
            lengths: bounds.map(|(min, max)| (min, Some(max).filter(|&max| max < u32::MAX))),
            by_length: row.by_length,
            vertices: row.vertices,
            edges: row.edges,
            undirected: row.undirected,
            costs: row.costs.unwrap_or(""),
            cost_rule: text(row.cost_rule),
            start_vertex: row.start_vertex.unwrap_or(""),
            distinct: row.distinct,
            via: row.via.unwrap_or(""),
            // A file of pairs can name a square before the first row.
            start: square.filter(|at| at.row.min(at.col) > 0).map(from_zero),
            note: row.note,
        })
    }
}

fn text(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}
