//! A run folder that this process is writing: its journal, the run so far, and the files that are derived from it.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use gridsweep_base::{
    Context, InvalidValue, Result, sys::files, text_form::unknown_name, usage_error,
};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::{
    csv_files,
    journal::{self, FORMAT, Journal},
    record::Record,
    run::Run,
};

/// A CSV file of a run folder. It parses from its name without `.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case", parse_err_ty = InvalidValue, parse_err_fn = not_a_file)]
#[non_exhaustive]
pub enum CsvFile {
    /// A row for each query, solver and thread count.
    Results,
    /// A row for each solver on each board or maze.
    Summary,
    /// A row for each timed pass.
    Samples,
    /// A row for each metric that came with an answer.
    Metrics,
    /// A row for each length of a count by length.
    Lengths,
}

fn not_a_file(text: &str) -> InvalidValue {
    unknown_name::<CsvFile>(text, "table").into()
}

impl Run {
    pub fn write_csv(&self, file: CsvFile, out: &mut dyn Write) -> io::Result<()> {
        match file {
            CsvFile::Results => csv_files::write_results(self, out),
            CsvFile::Summary => csv_files::write_summary(self, out),
            CsvFile::Samples => csv_files::write_samples(self, out),
            CsvFile::Metrics => csv_files::write_metrics(self, out),
            CsvFile::Lengths => csv_files::write_lengths(self, out),
        }
    }
}

pub struct Folder {
    path: PathBuf,
    journal: Journal,
    run: Mutex<Run>,
}

impl Folder {
    /// Begins a run in a new or empty folder.
    pub fn create(path: &Path) -> Result<Self> {
        if path.join(journal::FILE_NAME).exists() {
            // If a sweep is still writing to the folder, the lock gives the more useful error.
            Journal::lock(path)?;
            usage_error!(
                "{} already holds a run: name a new folder, or add --resume to go on with it",
                path.display()
            );
        }
        Self::reopen(path)
    }

    /// Goes on with the run in a folder, or begins one if the folder is new or empty.
    pub fn reopen(path: &Path) -> Result<Self> {
        let shown = path.display();
        fs::create_dir_all(path).with_context(|| format!("cannot create the folder {shown}"))?;
        if !path.join(journal::FILE_NAME).exists() && fs::read_dir(path)?.next().is_some() {
            usage_error!("{shown} is not empty, and holds no run: name a new or empty folder");
        }
        let journal = Journal::lock(path)?;
        let run = journal.recover();
        files::sync_folder(path);
        Ok(Self {
            path: path.into(),
            run: Mutex::new(run.with_context(|| format!("cannot resume {shown}"))?),
            journal,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// The run so far, without the trials that are running. Its answers are checked only by [`Folder::derive`].
    pub fn run(&self) -> MutexGuard<'_, Run> {
        self.run.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_run(self) -> Run {
        self.run
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a record to both the journal and the run.
    pub fn append(&self, record: Record) -> Result<()> {
        self.journal.append(&record)?;
        self.run().apply(record)
    }

    /// Checks the answers, and writes the CSV files and run.json.
    pub fn derive(&self) -> Result<()> {
        // The files must never hold more than the journal that they come from.
        self.journal.sync()?;
        let mut run = self.run();
        run.judge();
        for &file in <CsvFile as VariantArray>::VARIANTS {
            let is_needed = match file {
                CsvFile::Metrics => csv_files::has_metrics(&run),
                CsvFile::Lengths => csv_files::has_lengths(&run),
                _ => true,
            };
            if is_needed {
                self.replace(&format!("{file}.csv"), |out| run.write_csv(file, out))?;
            }
        }
        drop(run);
        self.describe()?;
        files::sync_folder(&self.path);
        Ok(())
    }

    /// Writes run.json.
    pub fn describe(&self) -> Result<()> {
        let run = self.run();
        let json = serde_json::json!({ "format": FORMAT, "finished": run.finished, "sessions": run.sessions });
        self.replace("run.json", |out| writeln!(out, "{json:#}"))
    }

    /// Replaces a file atomically: a reader sees the old file or the new one, never a part.
    pub fn replace(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<()> {
        files::replace(&self.path, name, write)
            .with_context(|| format!("cannot write {}", self.path.join(name).display()))
    }
}
