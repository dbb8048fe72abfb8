//! The run folder. Its journal is the truth: a [`Run`] is the journal replayed, and every other file is derived.

mod agreement;
mod csv_files;
mod folder;
mod machine;
mod merge;
mod record;
mod run;
mod saved;
pub mod statistics;
mod trial;
mod wire;

pub use agreement::Check;
pub use csv_files::{format_length, spreadsheet_safe};
pub use folder::{Folder, fresh_path, newest_run};
pub use machine::Machine;
pub use merge::merge;
pub use record::{
    End, Event, Halt, Limits, Outcome, Record, Sample, Session, Solved, Status, TrialId, Unreadable,
};
pub use run::{Run, UnitResult};
pub use saved::{SavedGrid, SavedRoute};
pub use trial::TrialResult;
