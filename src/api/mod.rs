//! The library's public interface. The command line does all its work through it too.
//!
//! ```text
//! request   the settings, by their flags' names; `load` turns them into `cases`, which a `monitor` can follow
//! cases     all that was asked. A sweep of them gives `results`, and needs `supervision` for outside programs
//! case      one of them: its values and routes, and its `walks`
//! stress    the smallest input on which a solver of a request fails
//! router    routes on one grid, between squares that come later; `lazy_grid` is for one that changes
//! distances the route from every square at once
//! maze      reads one maze file; `problem` makes one problem by hand
//! solver    the traits of a custom solver, with its `answer`, `budget` and `grid`; `adapters` hands it to the runner
//! ```
//!
//! The boards of a `strip` share their work. `export`, `scenario`, `generate` and `merge` do what the commands of those names do.
//! Only the command line uses `drawing` and `memo`.

mod adapters;
mod answer;
mod answer_text;
mod budget;
mod bundled;
mod case;
mod cases;
mod distances;
mod drawing;
mod error;
mod export;
mod generate;
mod grid;
mod lazy_grid;
mod load;
mod maze;
mod memo;
mod merge;
mod monitor;
mod problem;
mod request;
mod results;
mod router;
mod scenario;
mod solver;
mod stress;
mod strip;
mod supervision;
mod walks;

pub use adapters::built_in_solver;
pub use answer::{Answer, Trace};
pub use budget::{Budget, Lease};
pub use case::{Case, Route};
pub use cases::Cases;
pub use distances::Distances;
pub use drawing::ImageFormat;
pub use error::{Error, ErrorKind, Result};
pub use export::{TestFolder, TestFormat};
pub use generate::{Generator, MazeFormat, MazeKind};
pub use grid::Grid;
pub use gridsweep_base::LengthCounts;
pub use gridsweep_plan::{Field, Options, Positive, Purpose};
pub use gridsweep_report::{CompareOptions, Format, GroupBy, ReportOptions, counted, printable};
pub use gridsweep_run::results::{OutputFile, OutputKind, write_output};
pub use gridsweep_solve::{
    Query, Question, Start, Value, WalkLines,
    grid::{Size, Square},
};
pub use lazy_grid::LazyGrid;
pub use maze::Maze;
pub use memo::Memo;
pub use merge::Merged;
pub use monitor::Monitor;
pub use problem::Problem;
pub use request::Request;
pub use results::Results;
pub use router::Router;
pub use solver::{Info, Prepared, Solver};
pub use stress::{StressFailure, StressResults};
pub use supervision::{init, init_with};
pub use walks::Walks;

pub(crate) use gridsweep_base::{Refusal, Remedy};
pub(crate) use supervision::supervise_if_asked;
