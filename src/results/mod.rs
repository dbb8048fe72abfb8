//! The run folder. Its journal is the truth: a [`Run`] is the journal replayed, and every other file is derived.

mod agreement;
mod csv_files;
mod folder;
mod lane;
mod machine;
mod merge;
mod record;
mod run;
mod sketch;
pub mod statistics;
mod wire;

pub use agreement::Check;
pub use csv_files::{format_length, spreadsheet_safe};
pub use folder::{Folder, fresh_path, newest_run};
pub use lane::Lane;
pub use machine::Machine;
pub use merge::merge;
pub use record::{
    End, Event, Halt, LaneId, Limits, Outcome, Record, Sample, Session, Solved, Status, Unreadable,
};
pub use run::{Run, UnitRun};
pub use sketch::{GridSketch, RouteSketch};
