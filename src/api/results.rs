//! A run that has been written, as the library hands it out.

use std::{
    collections::HashSet,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use gridsweep_base::usage_error;
use gridsweep_plan::Field;
use gridsweep_report::{
    self as report, CompareOptions, Comparison, FigureFiles, Format, FormatExt, ReportOptions,
};
use gridsweep_run::results::{
    Check, CsvFile, Folder, OutputFile, OutputKind, Row, Run, TrialResult, newest_run, write_output,
};

use super::error::{Error, Result};

/// The results of a sweep.
#[derive(Debug)]
pub struct Results {
    folder: PathBuf,
    pub(super) run: Run,
}

impl Results {
    /// Reads the run in a folder, whichever release wrote it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_path_buf();
        let run = Run::open(&folder)?;
        Ok(Self { folder, run })
    }

    /// Reads the run in `./results` that was written last.
    pub(crate) fn newest() -> Result<Self, Error> {
        Self::open(newest_run()?)
    }

    /// The run folder, with results.csv and the other files.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The rows of results.csv: one for each query, solver and thread count.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.run.rows()
    }

    /// The text of one of the run's CSV files. It is made afresh, so a sweep that was killed has it too.
    pub fn csv(&self, file: CsvFile) -> Result<String, Error> {
        let mut bytes = Vec::new();
        self.run.write_csv(file, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    /// Whether the solver of this name ran, answered every start, and was confirmed on each.
    pub fn agreed(&self, solver: &str) -> bool {
        let mut has_run = false;
        for (_, trial) in self.run.trials() {
            if trial.info.name == solver {
                if trial.checks.iter().any(|&check| check != Check::Agreed) {
                    return false;
                }
                has_run = true;
            }
        }
        has_run
    }

    /// The tables that `gridsweep sweep` prints, for people to read.
    pub fn summary(&self) -> String {
        report::summary(&self.run)
    }

    /// The text that `gridsweep report` prints.
    pub fn report(&self, format: Format, options: &ReportOptions) -> Result<String, Error> {
        report::render(&self.run, format, options).map_err(Error::from)
    }

    /// Writes every chart into `folder` as an SVG file, with its numbers in a CSV file beside it, and returns the paths
    /// of the SVG files. Mazes are drawn only [if asked for](ReportOptions::with_mazes).
    ///
    /// Figures that were written there before are replaced or removed. If any other file is in the way, or a figure that
    /// has been edited, this fails and writes nothing.
    pub fn write_figures(
        &self,
        folder: impl AsRef<Path>,
        options: &ReportOptions,
    ) -> Result<Vec<PathBuf>, Error> {
        write_figures(report::figures(&self.run, options)?, folder.as_ref())
    }

    /// Writes a file of feedback for each outside program into `folder`, and returns the files' paths. Each holds the
    /// report of [`ReportOptions::program`]. Earlier files are treated as [`Results::write_figures`] treats them.
    pub fn write_feedback(
        &self,
        folder: impl AsRef<Path>,
        format: Format,
    ) -> Result<Vec<PathBuf>, Error> {
        write_feedback(&self.run, folder.as_ref(), format)
    }

    /// Whether everything that was asked has been run.
    pub fn is_finished(&self) -> bool {
        self.run.finished
    }

    /// Whether there is a wrong or disputed answer, a conflict, an error, an input that could not be read, or a program
    /// that answered nothing.
    pub fn has_faults(&self) -> bool {
        self.run.has_faults()
    }

    /// The options that turned out to change nothing, and the reasons not to trust the timings.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if let Some(session) = self.run.sessions.last() {
            let options = &session.plan.options;
            let trials = || self.run.trials().map(|(_, trial)| trial);
            if options.threads.is_given() && trials().all(|trial| !trial.info.parallel) {
                warnings.push("--threads had no effect, as no solver was parallel: --jobs runs units side by side".into());
            }
            if options.symmetry && !trials().any(TrialResult::has_copies) {
                warnings.push("--symmetry had no effect: no starts are mirror images, or no solver could rely on that".into());
            }
        }
        warnings.extend(report::warnings(&self.run));
        warnings
    }

    /// Each file that could not be read, with the cause.
    pub(crate) fn unreadable(&self) -> impl Iterator<Item = String> {
        self.run.unreadable.iter().map(ToString::to_string)
    }

    /// Compares this run with a newer one, as `gridsweep compare` does: first their answers, and then their times.
    ///
    /// ```
    /// use gridsweep::{CompareOptions, Request};
    ///
    /// let folder = tempfile::tempdir()?;
    /// let sweep = |name| Request::new().board(3, 4).out(folder.path().join(name)).run();
    /// let (old, new) = (sweep("old")?, sweep("new")?);
    /// let comparison = old.compare(&new, &CompareOptions::new().measure("nodes").fail_slower(0.0))?;
    /// assert!(!comparison.has_failed, "{}", comparison.text);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compare(&self, new: &Results, options: &CompareOptions) -> Result<Comparison, Error> {
        report::compare_runs(&self.run, &new.run, options).map_err(Error::from)
    }

    /// Compares two solvers of this run. They were timed in turns, so smaller differences show than between two runs.
    pub fn compare_solvers(
        &self,
        old: &str,
        new: &str,
        options: &CompareOptions,
    ) -> Result<Comparison, Error> {
        report::compare_solvers(&self.run, old, new, options).map_err(Error::from)
    }

    /// Writes all that is derived from the folder's journal.
    pub(crate) fn publish(folder: Folder) -> Result<Self> {
        folder.derive()?;
        let page = report::render(&folder.run(), Format::Html, &ReportOptions::default())?;
        folder.replace("report.html", |out| out.write_all(page.as_bytes()))?;
        Ok(Self {
            folder: folder.path().into(),
            run: folder.into_run(),
        })
    }
}

fn write_feedback(run: &Run, folder: &Path, format: Format) -> Result<Vec<PathBuf>> {
    let names = report::program_names(run);
    if names.is_empty() {
        usage_error!(
            "--feedback is for outside programs, and the run has none: sweep with --programs DIR"
        );
    }
    if !Format::FOR_TABLES.contains(&format) {
        usage_error!(
            "feedback cannot be written as {format}: use text, markdown, latex, csv or html"
        );
    }
    let mut files = Vec::new();
    let mut paths = Vec::new();
    let mut taken = HashSet::new();
    for name in names {
        let stem = free_stem(name, &mut taken);
        for other in Format::FOR_TABLES {
            let file_name = format!("{stem}.{}", other.extension());
            let path = folder.join(&file_name);
            if other != format && !path.is_file() {
                continue;
            }
            let text = report::render(run, other, &ReportOptions::new().program(name))?;
            // Feedback in another format is not stale while it says what this run does.
            if other == format || fs::read(&path).is_ok_and(|there| there == text.as_bytes()) {
                files.push(OutputFile {
                    name: file_name,
                    bytes: text.into(),
                });
            }
            paths.extend((other == format).then_some(path));
        }
    }
    write_output(folder, OutputKind::Feedback, &files)?;
    Ok(paths)
}

/// A program's name as a file name that is not yet `taken`, even on a file system that ignores case.
pub(super) fn free_stem(name: &str, taken: &mut HashSet<String>) -> String {
    let is_barred = |symbol: char| symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol);
    let safe = name.trim_start_matches('.').replace(is_barred, "_");
    let mut stem = safe.clone();
    let mut copies = 1;
    while stem.is_empty() || !taken.insert(stem.to_lowercase()) {
        copies += 1;
        stem = format!("{safe}_{copies}");
    }
    stem
}

fn write_figures(figures: Vec<FigureFiles>, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut paths = Vec::new();
    for FigureFiles { stem, svg, csv } in figures {
        paths.push(folder.join(format!("{stem}.svg")));
        for (extension, bytes) in [("svg", svg.into()), ("csv", csv)] {
            let name = format!("{stem}.{extension}");
            files.push(OutputFile { name, bytes });
        }
    }
    write_output(folder, OutputKind::Figures, &files)?;
    Ok(paths)
}
