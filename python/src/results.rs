//! The results of a sweep.

use std::{path::PathBuf, sync::Arc};

use gridsweep::{Format, Monitor, ReportOptions};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::work;

#[pyclass(frozen)]
pub struct Results(pub Arc<gridsweep::Results>);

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

    fn summary(&self, py: Python) -> PyResult<String> {
        let results = self.0.clone();
        work::run(py, &Monitor::new(), move |_| Ok(results.summary()))
    }

    fn report(
        &self,
        py: Python,
        format: &str,
        tables: Vec<String>,
        baseline: Option<&str>,
        measure: Option<&str>,
    ) -> PyResult<String> {
        let format = format.parse::<Format>();
        let format = format.map_err(|error| PyValueError::new_err(error.to_string()))?;
        let mut options = tables
            .iter()
            .map(String::as_str)
            .fold(ReportOptions::new(), ReportOptions::table);
        options = baseline.into_iter().fold(options, ReportOptions::baseline);
        options = measure.into_iter().fold(options, ReportOptions::measure);
        let results = self.0.clone();
        work::run(py, &Monitor::new(), move |_| {
            results.report(format, &options)
        })
    }
}
