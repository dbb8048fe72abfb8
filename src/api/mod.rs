//! The library's public interface. The command line does all its work through it too.
//!
//! ```text
//! request   the settings, by their flags' names; `load` turns them into `cases`, which a `monitor` can follow
//! cases     all that was asked. A sweep of them gives `results`, and needs `supervision` for outside programs
//! case      one of them: its values and routes, and its `walks`
//! router    routes on one grid, between squares that come later
//! maze      reads one maze file; `problem` makes one problem by hand
//! ```
//!
//! The boards of a `strip` share their work. Only the command line uses `drawing`, `export` with its `answer_text`, `generate`, `memo`, `scenario` and `sequence`.

mod answer_text;
mod case;
mod cases;
mod drawing;
mod error;
mod export;
mod generate;
mod load;
mod maze;
mod memo;
mod monitor;
mod problem;
mod request;
mod results;
mod router;
mod scenario;
mod sequence;
mod strip;
mod supervision;
mod walks;

pub use self::{
    case::{Case, Route},
    cases::Cases,
    drawing::ImageFormat,
    error::{Error, ErrorKind},
    export::{TestFolder, TestFormat},
    generate::{FileFormat, check_maze_size, maze_file},
    memo::Memo,
    monitor::Monitor,
    request::Request,
    results::Results,
    router::Router,
    supervision::{init, init_with},
    walks::Walks,
};
// These items from the lower layers are re-exported for the callers of this module.
pub use crate::{
    grid::{Size, Square, generate::Kind},
    plan::{CallOptions, Field, Options, Positive, Purpose},
    report::{CompareOptions, Format, GroupBy, ReportOptions, counted, printable},
    results::{OutputFile, OutputKind, write_output},
    solve::{LengthCounts, Listed, Problem, Query, Question, Solver, Start, Value},
};
pub(crate) use crate::{
    plan::usage_error,
    refusal::{Refusal, Remedy},
};
pub(crate) use supervision::supervise_if_asked;
