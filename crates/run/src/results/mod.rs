//! The run folder. Its journal is the truth: a [`Run`] is the journal replayed, and every other file is derived.
//!
//! ```text
//! folder     the folder on disk; `journal` appends `record`s, as lines of JSON
//! run        the records gathered: its `session`s, each `unit`, and each `trial` with the `outcome` of each query
//! agreement  checks every answer
//! estimate   ratios between samples, with their intervals; `statistics` has the plain summaries
//! rows       a row for each query and trial; `csv_files` writes them in `csv_columns`
//! merge      joins shards
//! ```
//!
//! Files that are made from a run or a plan, and go elsewhere, are written by `output_folder`.

mod agreement;
mod csv_columns;
mod csv_files;
mod default_folder;
pub mod estimate;
mod folder;
mod journal;
mod merge;
mod outcome;
mod output_folder;
mod record;
mod rows;
mod run;
mod saved;
mod session;
pub mod statistics;
mod trial;
mod unit;
mod wire;

pub(crate) use agreement::judge;
pub use csv_columns::spreadsheet_safe;
pub use default_folder::{fresh_path, newest_run};
pub use folder::{CsvFile, Folder};
pub use journal::Journal;
pub use merge::{Findings, merge};
pub use outcome::{Check, CheckExt, Failure, Outcome, Status};
pub use output_folder::{OutputFile, OutputKind, write_output};
pub use record::Record;
pub use rows::Row;
pub use run::Run;
pub use saved::{Detour, Diagnosis, SavedGrid, SavedRoute};
pub use session::Session;
pub use trial::{End, Limits, Sample, TrialId, TrialResult, answering_time, has_many_routes};
pub use unit::UnitResult;
