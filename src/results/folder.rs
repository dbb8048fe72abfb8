//! A run folder on disk: locking it, appending to its journal, and replacing the files that are derived from that.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufReader, BufWriter, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result, bail};

use super::{
    Record, Run, UnitResult, csv_files,
    wire::{self, journal},
};
use crate::plan::usage_error;

const JOURNAL: &str = "journal";
const DEFAULT_PARENT: &str = "results";
/// The most work that a power cut can lose. A crash of the program alone loses none that was recorded.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// A run folder that this process alone may write.
pub struct Folder {
    path: PathBuf,
    journal: File,
    synced: Instant,
    run: Run,
}

impl Folder {
    /// Takes a new or empty folder.
    pub fn create(path: &Path) -> Result<Self> {
        if path.join(JOURNAL).exists() {
            Self::lock(path)?;
            usage_error!(
                "{} already holds a run: name a new folder, or add --resume to go on with it",
                path.display()
            );
        }
        Self::reopen(path)
    }

    /// Takes up the run in a folder, or begins one if the folder is new or empty.
    pub fn reopen(path: &Path) -> Result<Self> {
        fs::create_dir_all(path)
            .with_context(|| format!("cannot create the folder {}", path.display()))?;
        if !path.join(JOURNAL).exists() && fs::read_dir(path)?.next().is_some() {
            usage_error!(
                "{} is not empty, and holds no run: name a new or empty folder",
                path.display()
            );
        }
        let (journal, mut run) = (Self::lock(path)?, Run::default());
        let intact = journal::replay(BufReader::new(&journal), |record| run.apply(record));
        let intact = intact.with_context(|| format!("cannot resume {}", path.display()))?;
        journal.set_len(intact)?;
        let mut folder = Self {
            path: path.into(),
            journal,
            synced: Instant::now(),
            run,
        };
        if intact == 0 {
            folder.write(&journal::first_line()?)?;
        }
        Ok(folder)
    }

    fn lock(path: &Path) -> Result<File> {
        let journal = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(path.join(JOURNAL));
        let journal = journal.with_context(|| format!("cannot write in {}", path.display()))?;
        match journal.try_lock() {
            Err(TryLockError::WouldBlock) => {
                usage_error!(
                    "another sweep is writing {}: wait for it, or name another folder",
                    path.display()
                )
            }
            // Some cluster file systems have no locks, and a sweep is still of use there.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(journal),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The run so far. Its answers are checked only by [`Folder::derive`].
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn into_run(self) -> Run {
        self.run
    }

    pub fn append(&mut self, records: impl IntoIterator<Item = Record>) -> Result<()> {
        let mut bytes = Vec::new();
        for record in records {
            bytes.extend(journal::encode(&record)?);
            self.run.apply(record)?;
        }
        self.write(&bytes)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.journal.write_all(bytes);
        written.with_context(|| {
            format!(
                "cannot write {} (mend the cause, then --resume)",
                self.path.join(JOURNAL).display()
            )
        })
    }

    /// To be called between units, where the wait for the disk disturbs no timing.
    pub fn sync_sometimes(&mut self) -> io::Result<()> {
        if self.synced.elapsed() > SYNC_EVERY {
            self.journal.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// Checks the answers, and writes the CSV files and run.json.
    pub fn derive(&mut self) -> Result<()> {
        self.run.settle();
        self.replace("results.csv", |out| {
            csv_files::write_results(&self.run, out)
        })?;
        self.replace("summary.csv", |out| {
            csv_files::write_summary(&self.run, out)
        })?;
        self.replace("samples.csv", |out| {
            csv_files::write_samples(&self.run, out)
        })?;
        self.describe()?;
        Ok(self.journal.sync_data()?)
    }

    /// Writes run.json.
    pub fn describe(&self) -> Result<()> {
        let json = wire::describe(&self.run.sessions, self.run.finished);
        self.replace("run.json", |out| Ok(out.write_all(json.as_bytes())?))
    }

    /// A reader sees the old file or the new one, never a part.
    pub fn replace(
        &self,
        name: &str,
        write: impl FnOnce(&mut BufWriter<File>) -> Result<()>,
    ) -> Result<()> {
        let (draft, path) = (
            self.path.join(format!(".{name}.part")),
            self.path.join(name),
        );
        let written = File::create(&draft)
            .map_err(anyhow::Error::from)
            .and_then(|file| {
                let mut out = BufWriter::new(file);
                write(&mut out)?;
                out.flush()?;
                Ok(fs::rename(&draft, &path)?)
            });
        written
            .inspect_err(|_| _ = fs::remove_file(&draft))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Run {
    /// Reads and checks the run in a folder.
    pub fn open(path: &Path) -> Result<Run> {
        let read = || {
            let journal = match File::open(path.join(JOURNAL)) {
                Err(_) if !path.exists() => bail!("there is no such folder"),
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                    ) =>
                {
                    bail!("it has no journal: name a folder that `gridsweep sweep` wrote")
                }
                journal => journal?,
            };
            let mut run = Run::default();
            journal::replay(BufReader::new(journal), |record| run.apply(record))?;
            if run.sessions.is_empty() {
                bail!("its journal is empty or damaged: sweep again");
            }
            run.settle();
            Ok(run)
        };
        read().with_context(|| format!("cannot open the run {}", path.display()))
    }

    fn settle(&mut self) {
        self.sort();
        self.units.iter_mut().for_each(UnitResult::judge);
    }
}

/// Makes `results/<date-time>`, with a number after it if another sweep began in the same second.
pub fn fresh_path() -> Result<PathBuf> {
    let cannot = || format!("cannot create a folder in ./{DEFAULT_PARENT}: name one with --out");
    fs::create_dir_all(DEFAULT_PARENT).with_context(cannot)?;
    let now = humantime::format_rfc3339_seconds(SystemTime::now())
        .to_string()
        .replace(':', "-");
    let mut path = Path::new(DEFAULT_PARENT).join(&now);
    let mut attempt = 1;
    loop {
        attempt += 1;
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                path.set_file_name(format!("{now}-{attempt}"))
            }
            created => return created.map(|()| path).with_context(cannot),
        }
    }
}

/// The run in `results` that was written last.
pub fn newest_run() -> Result<PathBuf> {
    let folders = fs::read_dir(DEFAULT_PARENT)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let dated = folders.filter_map(|path| {
        Some((
            fs::metadata(path.join(JOURNAL)).ok()?.modified().ok()?,
            path,
        ))
    });
    dated
        .max()
        .map(|(_, path)| path)
        .context("there is no run in ./results: name a run folder, or run `gridsweep sweep`")
}
